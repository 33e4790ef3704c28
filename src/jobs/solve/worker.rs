//! Solves one board after another on one thread. A small graph of a stream goes from its code straight to the solver.

use std::sync::Arc;

use super::{Counted, SolveRequest, certificate};
use crate::base::{Budget, Result};
use crate::board::graph6;
use crate::board::{Board, Provenance};
use crate::formats::Code;
use crate::jobs::sweep::Item;
use crate::report::{Header, Question, Solution, Solved};
use crate::solve::{self, SmallSolver};

pub struct Worker {
    request: SolveRequest,
    question: Question,
    /// The reader's notes on the stream, which each of its graphs repeats.
    notes: Vec<String>,
    /// Whether boards of up to 64 cells go to the small solver too, since other threads are busy with other boards.
    takes_small_boards: bool,
    budget: Budget,
    solver: SmallSolver,
    rows: [u64; 64],
}

/// A graph as it was given to the solver.
enum Decoded<'a> {
    /// The adjacency matrix, one word a vertex.
    Rows(&'a [u64]),
    Board(Arc<Board>),
}

impl Decoded<'_> {
    fn provenance(&self, notes: &[String]) -> Option<Provenance> {
        match *self {
            Self::Board(ref board) => board.provenance().cloned(),
            Self::Rows(rows) => Some(Provenance {
                vertices: rows.len() as u32,
                edges: u64::from(rows.iter().map(|row| row.count_ones()).sum::<u32>() / 2),
                components: SmallSolver::components(rows),
                notes: notes.to_vec(),
            }),
        }
    }
}

impl Worker {
    pub fn new(request: SolveRequest, notes: &[String], budget: &Budget) -> Self {
        let (question, notes, budget) = (request.question(), notes.to_vec(), budget.clone());
        let solver = SmallSolver::default();
        Self { request, question, notes, takes_small_boards: false, budget, solver, rows: [0; 64] }
    }

    pub fn with_small_boards(self) -> Self {
        Self { takes_small_boards: true, ..self }
    }

    /// A worker on the same request, for another thread.
    pub fn another(&self) -> Self {
        let worker = Self::new(self.request.clone(), &self.notes, &self.budget);
        Self { takes_small_boards: self.takes_small_boards, ..worker }
    }

    /// The report on a board, unless the filter leaves it out.
    pub fn report(&mut self, item: &Item) -> Result<Option<Solved>> {
        self.solve(item, |worker, solution, decoded| {
            let (name, line) = match item {
                Item::Board(_, board) => (board.name().to_owned(), None),
                Item::Line(entry) => (entry.name().into_owned(), Some(entry.line)),
            };
            let mut header = Header::named(name);
            header.provenance = decoded.provenance(&worker.notes);
            let board = match (decoded, item) {
                (Decoded::Board(board), _) => Some(board),
                // A sparse6 code is rewritten as graph6 from its board.
                (_, Item::Line(entry)) if worker.request.only.is_some() && entry.word.starts_with(b":") => {
                    Some(Arc::new(entry.board(&worker.budget)?))
                }
                _ => None,
            };
            let graph6 = match (&worker.request.only, item, &board) {
                (Some(_), Item::Line(entry), _) if !entry.word.starts_with(b":") => {
                    Some(String::from_utf8_lossy(entry.word).into_owned())
                }
                (Some(_), _, Some(board)) => {
                    // This covers the code and its copies on the way out.
                    worker.budget.require(u128::from(board.cells()).pow(2) / 2)?;
                    Some(graph6::encode(board))
                }
                _ => None,
            };
            Ok(Solved { header, line, question: worker.question, solution, graph6, board })
        })
    }

    /// What a count needs to know of a board, unless the filter leaves it out.
    pub fn count(&mut self, item: &Item) -> Result<Option<Counted>> {
        self.solve(item, |_, solution, decoded| {
            // The size is shown only where there is one board, so the later graphs of a stream are not measured.
            let is_later = matches!(item, Item::Line(entry) if entry.position > 0);
            let read = if is_later { None } else { decoded.provenance(&[]) };
            Ok((solution, read.map(|read| (read.vertices, read.edges, read.components))))
        })
    }

    /// Solves a board, and hands it to `finish` if it passes the filter.
    #[inline]
    fn solve<R>(
        &mut self,
        item: &Item,
        finish: impl FnOnce(&Self, Solution, Decoded) -> Result<R>,
    ) -> Result<Option<R>> {
        let (solution, decoded) = match *item {
            Item::Board(_, board) => (self.solve_board(board)?, Decoded::Board(Arc::clone(board))),
            Item::Line(entry) => {
                let code = if self.request.keep_boards { None } else { Code::parse(entry.word).ok() };
                if let Some(rows) = code.and_then(|code| code.rows(&mut self.rows)) {
                    let (solution, size) =
                        (self.solver.solve(rows, &self.question, &self.budget)?, rows.len());
                    (solution, Decoded::Rows(&self.rows[..size]))
                } else {
                    self.budget.check_time()?;
                    let board = entry.board(&self.budget)?;
                    (self.solve_board(&board)?, Decoded::Board(Arc::new(board)))
                }
            }
        };
        if self.request.only.as_ref().is_some_and(|only| !only.contains(&solution.ghosts)) {
            return Ok(None);
        }
        finish(self, solution, decoded).map(Some)
    }

    fn solve_board(&mut self, board: &Board) -> Result<Solution> {
        self.question.rules.validate(board)?;
        if self.request.for_certificate {
            certificate::admit(board, &self.question, &self.budget)?;
        }
        match self.rows.get_mut(..board.cells() as usize).filter(|_| self.takes_small_boards) {
            Some(rows) => {
                for (cell, row) in (0..).zip(rows.iter_mut()) {
                    *row = board.neighbours(cell).iter().map(|next| 1 << next).sum();
                }
                self.solver.solve(rows, &self.question, &self.budget)
            }
            None => solve::solve(board, &self.question, &self.budget),
        }
    }
}
