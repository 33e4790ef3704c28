//! A program set up on one board: it plays the ghosts' turns by the rules, through the plain interpreter.

use std::collections::BTreeSet;
use std::ops::Range;

use smallvec::SmallVec;

use super::evaluate::{BoardQueries, Fault, Observer, Run};
use super::ir::{self, Lemma, MemoryKind, Op, Program, Query, Statement, Step, Var};
use crate::base::{Budget, Error, Lease, Limit, Result};
use crate::board::{Board, Cell, Cells, Shape};
use crate::chase::Rules;

/// Where every piece stands, and what the strategy remembers. Whose turn it is depends on the context.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub ghosts: Cells,
    pub pacman: Cell,
    /// In the order of [`Program::memory`].
    pub memory: SmallVec<[i64; 4]>,
}

impl Position {
    pub fn is_capture(&self) -> bool {
        self.ghosts.contains(&self.pacman)
    }
}

/// What the source did in one turn, legal or not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Explanation {
    /// The lines that ran.
    pub lines: BTreeSet<u32>,
    /// For each ghost, the lines that changed its place, in order.
    pub moved_by: Vec<Vec<u32>>,
    /// Where an illegal turn left each ghost. Empty if the turn is legal, or failed before its end.
    pub aims: Vec<(i64, i64)>,
}

/// A lemma's value at one position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reading {
    pub value: i64,
    /// See [`Lemma::tested`].
    pub tested: bool,
}

/// A program that has run its set-up on a board.
#[derive(Debug)]
pub struct Interpreter<'a> {
    pub program: Program,
    pub board: &'a Board,
    pub rules: Rules,
    pub queries: BoardQueries<'a>,
    /// Every variable as the set-up left it.
    pub initial: Vec<i64>,
    /// The values that each memory may hold between turns. None is empty.
    pub ranges: Vec<Range<i64>>,
    _distances: Lease,
}

impl<'a> Interpreter<'a> {
    /// Runs the set-up of `program`, which must have been lowered for the topology of `board`.
    pub fn new(program: Program, board: &'a Board, rules: Rules, budget: &Budget) -> Result<Self> {
        rules.validate(board)?;
        let mut measures = false;
        for body in
            [&program.setup, &program.turn].into_iter().chain(program.lemmas.iter().map(|lemma| &lemma.body))
        {
            ir::visit(body, &mut |s| {
                measures |= matches!(s.step, Step::Set(_, Op::Query(Query::Distance(..))))
            });
        }
        let distances = budget.reserve(if measures { 4 * u128::from(board.cells()).pow(2) } else { 0 })?;
        let queries = BoardQueries::new(board, measures);

        let mut initial = vec![0; program.variables as usize];
        let (width, height) = board.size();
        initial[Var::WIDTH.index()] = width.into();
        initial[Var::HEIGHT.index()] = height.into();
        let mut run = Run { queries: &queries, values: &mut initial, observer: &mut (), iterations: 0 };
        if let Err(fault) = run.body(&program.setup) {
            let message = format!("the strategy's top level fails on {}: {fault}", board.name());
            return Err(if fault.is_limit { Limit::Other(message).into() } else { Error::Input(message) });
        }

        let mut ranges = Vec::new();
        for memory in &program.memory {
            let range = memory.range.start.value(&initial)..memory.range.end.value(&initial);
            let value = initial[memory.var.index()];
            if !range.contains(&value) {
                return Err(Error::input(format!(
                    "on {}, `{}` starts at {value}, outside its range({}, {}) (line {})",
                    board.name(),
                    memory.name,
                    range.start,
                    range.end,
                    memory.line
                )));
            }
            ranges.push(range);
        }
        Ok(Self { program, board, rules, queries, initial, ranges, _distances: distances })
    }

    /// The memory at the start of a play.
    pub fn initial_memory(&self) -> SmallVec<[i64; 4]> {
        self.program.memory.iter().map(|memory| self.initial[memory.var.index()]).collect()
    }

    /// The position after the ghosts' turn.
    pub fn answer(&self, position: &Position) -> Result<Position, Fault> {
        self.observed_answer(position, &mut ())
    }

    /// The positions that Pac-Man can move to from `moved` and stay free. None if he is already caught.
    pub fn replies(&self, moved: &Position) -> Vec<Position> {
        if moved.is_capture() {
            return Vec::new();
        }
        let cells = self.rules.pacman_moves(self.board, &moved.ghosts, moved.pacman);
        cells.into_iter().map(|pacman| Position { pacman, ..moved.clone() }).collect()
    }

    /// The ghosts' turn, with the source lines behind it.
    pub fn explain(&self, position: &Position) -> (Result<Position, Fault>, Explanation) {
        let explanation =
            Explanation { moved_by: vec![Vec::new(); position.ghosts.len()], ..Explanation::default() };
        let mut recorder = Recorder { program: &self.program, explanation };
        let after = self.observed_answer(position, &mut recorder);
        if after.is_err()
            && let Ok(values) = self.run(&self.program.turn, position, &mut ())
        {
            let aim = |ghost: &ir::Ghost| (values[ghost.x.index()], values[ghost.y.index()]);
            recorder.explanation.aims = self.program.ghosts.iter().map(aim).collect();
        }
        (after, recorder.explanation)
    }

    /// Reads a lemma at a position that the ghosts have just moved to.
    pub fn read(&self, lemma: &Lemma, moved: &Position) -> Result<Reading, Fault> {
        let values = self.run(&lemma.body, moved, &mut ())?;
        Ok(Reading { value: values[lemma.value.index()], tested: values[lemma.tested.index()] != 0 })
    }

    /// Each memory's name and value: a bool, an integer, a string, a ghost's name, or null for `None`.
    pub fn memory_json(&self, position: &Position) -> serde_json::Map<String, serde_json::Value> {
        let shown = self.program.memory.iter().zip(&position.memory).map(|(memory, &value)| {
            let value = match memory.kind {
                MemoryKind::Bool => (value != 0).into(),
                MemoryKind::Integer => value.into(),
                MemoryKind::Text => self.program.texts[value as usize].as_str().into(),
                MemoryKind::Ghost if value == 0 => serde_json::Value::Null,
                MemoryKind::Ghost => self.program.ghosts[value as usize - 1].name.as_str().into(),
            };
            (memory.name.clone(), value)
        });
        shown.collect()
    }

    fn run(
        &self,
        body: &[Statement],
        position: &Position,
        observer: &mut impl Observer,
    ) -> Result<Vec<i64>, Fault> {
        let mut values = self.initial.clone();
        let pieces = self.program.ghosts.iter().map(|ghost| (ghost.x, ghost.y)).zip(&position.ghosts);
        for ((x, y), &cell) in pieces.chain([((Var::PACMAN_X, Var::PACMAN_Y), &position.pacman)]) {
            (values[x.index()], values[y.index()]) = self.board.coordinates(cell);
        }
        for (memory, &value) in self.program.memory.iter().zip(&position.memory) {
            values[memory.var.index()] = value;
        }
        Run { queries: &self.queries, values: &mut values, observer, iterations: 0 }.body(body)?;
        Ok(values)
    }

    fn observed_answer(&self, position: &Position, observer: &mut impl Observer) -> Result<Position, Fault> {
        let values = self.run(&self.program.turn, position, observer)?;
        let mut after = position.clone();
        let mut mover: Option<&str> = None;
        for (ghost, cell) in self.program.ghosts.iter().zip(&mut after.ghosts) {
            let to = self.step(&ghost.name, *cell, (values[ghost.x.index()], values[ghost.y.index()]))?;
            if std::mem::replace(cell, to) != to
                && let Some(first) = mover.replace(&ghost.name)
                && self.rules.lazy
            {
                let why = format!("{first} and {} both move, but only one lazy ghost may", ghost.name);
                return Err(Fault::illegal(why));
            }
        }
        for ((memory, range), kept) in self.program.memory.iter().zip(&self.ranges).zip(&mut after.memory) {
            *kept = values[memory.var.index()];
            if !range.contains(kept) {
                let why = format!(
                    "{} becomes {kept}, outside its range({}, {})",
                    memory.name, range.start, range.end
                );
                return Err(Fault::illegal(why));
            }
        }
        Ok(after)
    }

    /// The cell at `(x, y)`, if the ghost called `name` may go there from `from`.
    fn step(&self, name: &str, from: Cell, (x, y): (i64, i64)) -> Result<Cell, Fault> {
        let board = self.board;
        let (width, height) = board.size();
        let inside = (1..=width.into()).contains(&x) && (1..=height.into()).contains(&y);
        let (how, target) = match board.cell_at(x, y) {
            Some(to) if to == from || board.neighbours(from).contains(&to) => return Ok(to),
            Some(to) => ("jumps", format!("{}, which is not a neighbour", board.label(to))),
            None if inside && matches!(board.shape(), Shape::Maze(_)) => {
                ("walks into a wall,", format!("({x}, {y})"))
            }
            None => ("walks off the board,", format!("({x}, {y})")),
        };
        Err(Fault::illegal(format!("{name} {how} from {} to {target}", board.label(from))))
    }
}

struct Recorder<'a> {
    program: &'a Program,
    explanation: Explanation,
}

impl Observer for Recorder<'_> {
    fn ran(&mut self, line: u32) {
        self.explanation.lines.insert(line);
    }

    fn changed(&mut self, line: u32, var: Var) {
        if let Some(ghost) = self.program.ghosts.iter().position(|ghost| var == ghost.x || var == ghost.y) {
            let lines = &mut self.explanation.moved_by[ghost];
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
}
