//! The value of every position, for those who play the game out or explain it.

use rayon::prelude::*;

use super::engine::teams::{self, Teams};
use super::engine::{Induction, Tuning, row_words};
use super::field::Field;
use crate::base::{Budget, Limit, Result, Table, words::grouped};
use crate::board::{Board, Cell, Cells};
use crate::chase::Rules;

/// The engine goes one call deeper for each ghost. Only on a board of a few cells does memory allow more.
const MAX_GHOSTS: u32 = 64;

/// How long Pac-Man lasts from every position, when both sides play their best.
#[derive(Debug)]
pub struct Ranks {
    ghosts: usize,
    rules: Rules,
    teams: Teams,
    spots: Vec<u32>,
    /// For each team and each of Pac-Man's cells: one more than the rounds, or 0 where he lasts for ever.
    table: Table<u16>,
}

impl Ranks {
    /// Refuses a game whose ranks are sure not to fit.
    pub fn admit(cells: u32, ghosts: u32, budget: &Budget) -> Result<(), Limit> {
        // Beside the ranks there are four tables of bits: two in the engine, and two in `fill`.
        let row = 2 * u128::from(cells) + 4 * 8 * row_words(cells as usize) as u128;
        budget.require(teams::count(cells as usize, ghosts as usize).saturating_mul(row))?;
        if ghosts > MAX_GHOSTS {
            return Err(Limit::Other(format!("a game is played out with at most {MAX_GHOSTS} ghosts")));
        }
        Ok(())
    }

    /// Solves every position of `ghosts` ghosts on `board`. It takes two bytes for each.
    pub fn new(board: &Board, ghosts: u32, rules: Rules, budget: &Budget) -> Result<Self> {
        rules.validate(board)?;
        Self::admit(board.cells(), ghosts, budget)?;
        let cells = board.cells() as usize;
        let rows = teams::count(cells, ghosts as usize);
        let _copies = Field::reserve(board, budget)?;
        let (ghosts, table) = (ghosts as usize, Table::zeroed(rows * cells as u128, budget)?);
        let mut ranks =
            Self { ghosts, rules, teams: Teams::new(cells, ghosts), spots: vec![0; cells], table };
        if ghosts > 0 && cells > 0 {
            ranks.fill(&Field::whole(board), rows, budget)?;
        }
        Ok(ranks)
    }

    fn fill(&mut self, field: &Field, rows: u128, budget: &Budget) -> Result<(), Limit> {
        let (cells, words) = (self.spots.len(), field.words());
        let bits = || Table::<u64>::zeroed(rows * words as u128, budget);
        let (mut safe, mut ranked) = (bits()?, bits()?);
        let tuning = Tuning { symmetry_from: None, ..Tuning::shared() };
        let mut induction = Induction::new(field, self.ghosts, self.rules, &tuning, budget)?;
        self.spots.copy_from_slice(induction.spots());
        let every_cell = field.row(0..cells as Cell);
        let mut cell_of = vec![0; 64 * words];
        (0..cells).for_each(|cell| cell_of[field.bit(cell as Cell) as usize] = cell);
        for rank in 1..=u16::MAX {
            let changed = induction.play_round(Some(&mut safe))?;
            let rows = self
                .table
                .par_chunks_mut(cells)
                .zip(ranked.par_chunks_mut(words))
                .zip(safe.par_chunks(words));
            rows.with_min_len(1024).for_each(|((ranks, ranked), safe)| {
                for (place, ranked) in ranked.iter_mut().enumerate() {
                    let mut new = every_cell[place] & !safe[place] & !*ranked;
                    *ranked |= new;
                    while new != 0 {
                        ranks[cell_of[64 * place + new.trailing_zeros() as usize]] = rank;
                        new &= new - 1;
                    }
                }
            });
            if !changed {
                return Ok(());
            }
        }
        Err(Limit::Other(format!("a game is played out for fewer than {} rounds", grouped(u16::MAX))))
    }

    /// Rounds until the capture with the ghosts to move: 0 on a ghost, `None` where he lasts for ever.
    ///
    /// The ghosts may come in any order. Panics unless there are as many as the game was solved for.
    pub fn rounds(&self, ghosts: &[Cell], pacman: Cell) -> Option<u32> {
        u32::from(self.row(ghosts)[pacman as usize]).checked_sub(1)
    }

    fn row(&self, ghosts: &[Cell]) -> &[u16] {
        assert_eq!(ghosts.len(), self.ghosts, "the game was solved for another number of ghosts");
        let mut team: Cells = ghosts.iter().map(|&cell| self.spots[cell as usize]).collect();
        team.sort_unstable();
        &self.table[self.teams.number(&team) * self.spots.len()..][..self.spots.len()]
    }

    /// A move that catches Pac-Man soonest, with the ghosts in the same order.
    ///
    /// Where he lasts for ever, each ghost that may move steps towards him, so that he has to keep running.
    pub fn best_ghost_move(&self, board: &Board, ghosts: &[Cell], pacman: Cell) -> Cells {
        let mut moved = Cells::from_slice(ghosts);
        if ghosts.contains(&pacman) {
            return moved;
        }
        // A ghost beside him takes him, though he might also be forced to walk into one in the same round.
        if let Some(beside) = ghosts.iter().position(|&cell| board.neighbours(cell).contains(&pacman)) {
            moved[beside] = pacman;
            return moved;
        }
        if let Some(rounds) = self.rounds(ghosts, pacman) {
            let in_time = |moved: &[Cell]| {
                let row = self.row(moved);
                let caught = |to: &Cell| (1..=rounds).contains(&row[*to as usize].into());
                self.rules.pacman_moves(board, moved, pacman).iter().all(caught)
            };
            let found = self.try_moves(board, &mut moved, 0, &in_time);
            debug_assert!(found, "a position has its rank through some move");
            return moved;
        }
        let distances = board.distances_from(pacman);
        let distance = |cell: &Cell| distances[*cell as usize];
        let nearest = (0..ghosts.len()).min_by_key(|&ghost| distance(&ghosts[ghost]));
        for (_, cell) in
            moved.iter_mut().enumerate().filter(|(ghost, _)| !self.rules.lazy || Some(*ghost) == nearest)
        {
            *cell =
                std::iter::once(*cell).chain(board.neighbours(*cell)).min_by_key(distance).unwrap_or(*cell);
        }
        moved
    }

    /// Tries the moves of the ghosts from `ghost` on, staying first, and leaves the first good one in `moved`.
    fn try_moves(
        &self,
        board: &Board,
        moved: &mut [Cell],
        ghost: usize,
        good: &impl Fn(&[Cell]) -> bool,
    ) -> bool {
        let Some(&from) = moved.get(ghost) else { return good(moved) };
        if self.try_moves(board, moved, ghost + 1, good) {
            return true;
        }
        for to in board.neighbours(from) {
            moved[ghost] = to;
            if self.try_moves(board, moved, if self.rules.lazy { moved.len() } else { ghost + 1 }, good) {
                return true;
            }
        }
        moved[ghost] = from;
        false
    }
}
