//! The worst case of a strategy from each placement of the ghosts.

use crate::base::Table;
use crate::board::{Board, Cells};
use crate::strategy::Starts;

/// Which placements of the ghosts win, and in how many rounds. It takes four bytes for each placement.
#[derive(Debug)]
pub struct Placements {
    /// The starts in which every ghost goes everywhere.
    pub(crate) every: Starts,
    /// The worst case of each placement, in lexicographic order, or [`Self::LOSES`].
    pub(crate) rounds: Table<u32>,
}

impl Placements {
    /// Stands for a placement from which Pac-Man can escape or provoke an illegal move.
    pub(crate) const LOSES: u32 = u32::MAX;

    /// How many placements there are.
    pub fn total(&self) -> u64 {
        self.rounds.len() as u64
    }

    /// How many of them win.
    pub fn wins(&self) -> u64 {
        self.numbered_winners().count() as u64
    }

    /// Each placement that wins with its worst case, in lexicographic order.
    pub(crate) fn winning(&self, board: &Board) -> impl Iterator<Item = (Cells, u32)> {
        self.numbered_winners().map(|(index, rounds)| (self.every.placement(board, index), rounds))
    }

    /// The first of the fastest.
    pub(crate) fn fastest(&self, board: &Board) -> Option<(Cells, u32)> {
        let (index, rounds) = self.numbered_winners().min_by_key(|&(_, rounds)| rounds)?;
        Some((self.every.placement(board, index), rounds))
    }

    fn numbered_winners(&self) -> impl Iterator<Item = (u64, u32)> {
        (0..).zip(self.rounds.iter().copied()).filter(|&(_, rounds)| rounds != Self::LOSES)
    }
}
