//! Judges a strategy from each placement of the ghosts in turn.

use rayon::prelude::*;

use super::Automaton;
use super::explore::{Explored, explore};
use super::marks::{Marks, with_store};
use super::product::{OnFault, Product};
use super::trace::unless_limit;
use crate::base::Limit;
use crate::board::{Board, Cells};
use crate::compile::Answer;
use crate::search::{Key, Mark, Shared};
use crate::strategy::Starts;

/// What the worst case of a placement takes while the list is collected.
const BYTES_PER_PLACEMENT: u128 = 16;

/// The worst case of every placement.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placements {
    every: Starts,
    /// In the order of [`Starts::placement`]. `None` where Pac-Man can escape or provoke an illegal move.
    rounds: Vec<Option<u32>>,
}

impl Placements {
    pub fn total(&self) -> u64 {
        self.rounds.len() as u64
    }

    /// Each placement that wins with its worst case, in lexicographic order.
    pub fn winning<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = (Cells, u32)> + 'a {
        (0..)
            .zip(&self.rounds)
            .filter_map(|(index, rounds)| rounds.map(|rounds| (self.every.placement(board, index), rounds)))
    }

    /// The first of the fastest.
    pub fn fastest(&self, board: &Board) -> Option<(Cells, u32)> {
        self.winning(board).min_by_key(|&(_, rounds)| rounds)
    }
}

impl Automaton<'_> {
    /// Which placements win, whatever starts were verified.
    pub fn placements(&self) -> Result<Placements, Limit> {
        let product = &self.product;
        let every = Starts(vec![None; self.starts.0.len()]);
        let searched;
        let marks = match &self.marks {
            Some(marks) if self.starts == every => marks,
            _ => {
                let Explored::Whole(marks, _) = explore(product, &every, OnFault::Loop, None, false)? else {
                    unreachable!("this search stops at neither faults nor cycles")
                };
                refuse_limits(product, &marks)?;
                searched = marks;
                &searched
            }
        };
        let board = product.interpreter.board;
        let total = every.placements(board);
        product.budget.require(total * BYTES_PER_PLACEMENT)?;
        let worst_case = |index| {
            product.budget.check_time()?;
            let ghosts = every.placement(board, index);
            let row = product.start_row(&ghosts)?;
            let mut free = (0..board.cells()).filter(|cell| !ghosts.contains(cell));
            Ok(free.try_fold(0, |worst, column| Some(marks.mark(Key { row, column }).height()?.max(worst))))
        };
        let rounds = (0..total as u64).into_par_iter().map(worst_case).collect::<Result<_, Limit>>()?;
        Ok(Placements { every, rounds })
    }
}

/// Fails if some turn went wrong by reaching a limit: that must not count as a loss.
fn refuse_limits(product: &Product, marks: &Marks) -> Result<(), Limit> {
    with_store!(marks, store => (0..store.parts()).into_par_iter().try_for_each(|part| {
        let mut walker = product.walker(OnFault::End, None);
        for key in store.part(part).filter(|&key| store.mark(key) == Mark::ON_CYCLE) {
            product.budget.check_time()?;
            if walker.answer(key)? == Answer::Fault
                && let Err(fault) = product.interpreter.answer(&product.position(key))
            {
                unless_limit(fault)?;
            }
        }
        Ok(())
    }))
}
