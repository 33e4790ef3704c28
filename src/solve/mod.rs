//! Cop numbers and capture times by backward induction.

mod components;
mod engine;
mod field;
#[cfg(test)]
mod plain;
mod ranks;
mod shortcuts;
mod small;
#[cfg(test)]
mod tests;

pub use ranks::Ranks;
pub use small::SmallSolver;

use crate::base::{Budget, Result};
use crate::board::{Board, Cell};
use crate::chase::Rules;

/// What to find out about a board. The default asks for the cop number and its capture time, under the standard rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// How many ghosts play. `None` asks for the fewest that win.
    pub ghosts: Option<u32>,
    /// The rules of the chase.
    pub rules: Rules,
    /// Whether the capture time and a best placement are wanted.
    pub with_time: bool,
}

impl Default for Question {
    fn default() -> Self {
        Self { ghosts: None, rules: Rules::default(), with_time: true }
    }
}

/// The answer to a [`Question`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The cop number, or the number that was asked about.
    pub ghosts: u32,
    /// Whether that many ghosts catch Pac-Man.
    pub ghosts_win: bool,
    /// Rounds from a best placement, if the ghosts win and the time was asked for.
    pub capture_time: Option<u32>,
    /// A best placement, as the numbers of its cells (see [`Board::label`]) in increasing order, the same on every run.
    /// It comes with the time, except on a board without cells and for more than a million ghosts that outnumber the
    /// cells.
    pub placement: Option<Vec<Cell>>,
}

impl Solution {
    fn decided(ghosts: u32, ghosts_win: bool) -> Self {
        Self { ghosts, ghosts_win, capture_time: None, placement: None }
    }

    fn timed(capture: Capture) -> Self {
        let (ghosts, capture_time) = (capture.ghosts(), Some(capture.rounds));
        Self { ghosts, ghosts_win: true, capture_time, placement: Some(capture.placement) }
    }
}

/// A placement, and the rounds that it needs against Pac-Man's best play.
#[derive(Debug, PartialEq, Eq)]
struct Capture {
    rounds: u32,
    placement: Vec<Cell>,
}

impl Capture {
    fn ghosts(&self) -> u32 {
        self.placement.len() as u32
    }
}

/// Answers `question` exactly, on the threads of the current rayon pool.
///
/// A round costs about `ghosts * degree` operations for each 64 positions, where a position is a cell of Pac-Man
/// with a placement of the ghosts, up to their order and the board's symmetries.
pub fn solve(board: &Board, question: &Question, budget: &Budget) -> Result<Solution> {
    question.rules.validate(board)?;
    Ok(components::solve(board, question, &engine::Tuning::shared(), budget)?)
}
