//! Hex: Black joins the top row to the bottom one, and White joins the left column to the right one.

mod connections;
mod pruned;

use super::bits::{self, EmptyCells, Grid, Set};
use super::stones::{Colour, Outcome, Stones};
use super::{Arena, backward};
use crate::base::{Budget, Error, Limit, Result};
use crate::report::game::stones::HexCounts;

#[derive(Debug, Clone)]
pub struct Hex {
    pub stones: Stones,
    pub mover: Colour,
    /// Whether either player may join either pair of opposite sides.
    pub any_sides: bool,
    grid: Grid,
}

impl Hex {
    pub fn new(stones: Stones, mover: Colour, any_sides: bool) -> Result<Self> {
        Ok(Self { grid: Grid::of(&stones)?, stones, mover, any_sides })
    }

    pub fn play(&mut self, name: &str) -> Result<()> {
        if let Some(winner) = self.joined() {
            return Err(Error::input(format!(
                "the game is over before the last move: {} has joined two sides",
                winner.name()
            )));
        }
        let cell = self.stones.free_cell(name)?;
        self.stones.cells[cell] = Some(self.mover);
        self.mover = self.mover.other();
        Ok(())
    }

    /// Who has won already.
    pub fn joined(&self) -> Option<Colour> {
        [self.mover.other(), self.mover].into_iter().find(|&colour| self.joins(colour, self.set(colour)))
    }

    pub fn is_small(&self) -> bool {
        self.stones.count(None) <= bits::EXHAUSTIVE_CELLS
    }

    fn set(&self, colour: Colour) -> Set {
        bits::set_of(&self.stones, Some(colour))
    }

    fn sides(&self, colour: Colour) -> [Set; 2] {
        if colour == Colour::Black {
            [self.grid.top, self.grid.bottom]
        } else {
            [self.grid.left, self.grid.right]
        }
    }

    #[inline]
    fn joins(&self, colour: Colour, stones: Set) -> bool {
        let spans = |[from, to]: [Set; 2]| bits::flood(from, stones, |set| self.grid.hex_step(set)) & to != 0;
        spans(self.sides(colour)) || (self.any_sides && spans(self.sides(colour.other())))
    }

    /// The outcome of a game that is over.
    fn finished(&self) -> Option<Outcome> {
        let mover_wins = Some(self.joined()? == self.mover);
        Some(Outcome { mover_wins, winning_moves: Vec::new(), complete: true, plies: Some(0), positions: 1 })
    }

    pub fn search(&self, budget: &Budget) -> Result<(Outcome, Option<HexCounts>), Limit> {
        if let Some(outcome) = self.finished() {
            return Ok((outcome, None));
        }
        let sets = [self.mover, self.mover.other()].map(|colour| (colour, self.set(colour)));
        let arena = HexArena { hex: self, free: EmptyCells::of(&self.stones)?, sets };
        let values = backward::evaluate(&arena, [arena.start()].into_iter(), budget)?;
        let full = ((1_u32 << arena.free.cells.len()) - 1) as u16;
        let winners = |added: [u16; 2]| (0..2).filter(|&side| arena.has_joined(side, added[side])).count();
        let counts = HexCounts {
            moves: values.moves,
            terminal_positions: values.ends,
            draws: values
                .of
                .keys()
                .filter(|&&added| added[0] | added[1] == full && winners(added) == 0)
                .count() as u64,
            bad_colourings: (0..=full).filter(|&mine| winners([mine, full ^ mine]) != 1).count() as u64,
        };
        let winning = arena.free.outside(0).filter(|&(bit, _)| !values.of[&[bit, 0]].wins);
        let value = values.of[&arena.start()];
        let outcome = Outcome {
            mover_wins: Some(value.wins),
            winning_moves: winning.map(|(_, cell)| cell.trailing_zeros() as usize).collect(),
            complete: true,
            plies: Some(value.plies),
            positions: values.of.len() as u64,
        };
        Ok((outcome, Some(counts)))
    }
}

/// The game as an arena. A position is the stones added by the player who moved first, and by the other.
struct HexArena<'a> {
    hex: &'a Hex,
    free: EmptyCells,
    sets: [(Colour, Set); 2],
}

impl HexArena<'_> {
    fn has_joined(&self, side: usize, added: u16) -> bool {
        let (colour, stones) = self.sets[side];
        self.hex.joins(colour, stones | self.free.expand(added))
    }
}

impl Arena for HexArena<'_> {
    type Position = [u16; 2];

    fn start(&self) -> [u16; 2] {
        [0, 0]
    }

    fn moves(&self, &[first, second]: &[u16; 2], moves: &mut Vec<[u16; 2]>) {
        let free = self.free.outside(first | second);
        if first.count_ones() > second.count_ones() {
            if !self.has_joined(0, first) {
                moves.extend(free.map(|(bit, _)| [first, second | bit]));
            }
        } else if !self.has_joined(1, second) {
            moves.extend(free.map(|(bit, _)| [first | bit, second]));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded(150))]

        #[test]
        fn the_pruned_search_finds_the_same_winning_moves(rows in "([BW.]{5}/){5}|([BW.]{4}/){4}", black: bool) {
            let stones = Stones::read(&rows).unwrap();
            prop_assume!(stones.count(None) <= 10);
            let hex = Hex::new(stones, if black { Colour::Black } else { Colour::White }, false).unwrap();
            let budget = Budget::new(Some(1 << 30), None);
            let (plain, pruned) = (hex.search(&budget).unwrap().0, hex.prune(true, &budget).unwrap());
            prop_assert_eq!((plain.mover_wins, plain.winning_moves), (pruned.mover_wins, pruned.winning_moves));
        }
    }
}
