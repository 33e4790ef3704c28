//! Virtual connections between one player's sides: wins by a chain of bridges, and distances for ordering the moves.
//!
//! A bridge is two empty cells that each join the same two things. If the opponent takes one, the player takes the other.

use smallvec::SmallVec;

use super::Hex;
use crate::games::bits::{self, Set};
use crate::games::stones::Colour;

/// Groups of stones, each given by the empty cells next to it. A side is a group, with the stones that touch it.
type Groups = SmallVec<[Set; 12]>;

pub(super) struct Connections<'a> {
    hex: &'a Hex,
    empty: Set,
    sides: [Set; 2],
    others: Groups,
}

impl<'a> Connections<'a> {
    /// The stones must not join the colour's sides yet.
    pub fn new(hex: &'a Hex, colour: Colour, stones: Set, empty: Set) -> Self {
        let step = |set| hex.grid.hex_step(set);
        let mut left = stones;
        let sides = hex.sides(colour).map(|side| {
            let group = bits::flood(side, stones, step);
            left &= !group;
            (side | step(group)) & empty
        });
        let mut others = Groups::new();
        while let Some(stone) = bits::singles(left).next() {
            let group = bits::flood(stone, stones, step);
            left &= !group;
            others.push(step(group) & empty);
        }
        Self { hex, empty, sides, others }
    }

    /// The empty cells that a stone on `cell` would touch, by itself or through its neighbours.
    fn around(&self, cell: Set) -> Set {
        let touched = self.others.iter().filter(|&&group| group & cell != 0);
        touched.fold(self.hex.grid.hex_step(cell) & self.empty, |around, group| around | group) & !cell
    }

    /// For each cell where a stone completes a chain of bridges, that cell and those of the bridges.
    pub fn wins(&self) -> impl Iterator<Item = Set> {
        bits::singles(self.empty).filter_map(|cell| {
            let around = self.around(cell);
            let mut used = cell;
            for side in self.sides.into_iter().filter(|side| side & cell == 0) {
                let mut groups: Groups =
                    self.others.iter().copied().filter(|group| group & cell == 0).collect();
                used = bridge(around, side, &mut groups, used)?;
            }
            Some(used)
        })
    }

    /// For each empty cell, the sum of its distances to the two sides if the opponent always blocks the best step.
    pub fn two_distances(&self) -> [u16; Set::BITS as usize] {
        const CUT_OFF: u16 = 4;
        let around: SmallVec<[(Set, Set); 32]> =
            bits::singles(self.empty).map(|cell| (cell, self.around(cell))).collect();
        let mut two_distances = [0; Set::BITS as usize];
        for mut reached in self.sides {
            loop {
                let has_two_ways = |&&(_, around): &&(Set, Set)| two_of(around & reached).is_some();
                let further =
                    around.iter().filter(has_two_ways).fold(reached, |further, (cell, _)| further | cell);
                for cell in bits::singles(self.empty & !reached) {
                    two_distances[cell.trailing_zeros() as usize] +=
                        if further == reached { CUT_OFF } else { 1 };
                }
                if further == reached {
                    break;
                }
                reached = further;
            }
        }
        two_distances
    }
}

fn two_of(cells: Set) -> Option<Set> {
    bits::singles(cells).nth(1).map(|second| cells & (second | (second - 1)))
}

/// Adds to `used` a chain of bridges from `from` to `to` that shares no cell with it. Each group is tried once.
fn bridge(from: Set, to: Set, groups: &mut Groups, used: Set) -> Option<Set> {
    if let Some(pair) = two_of(from & to & !used) {
        return Some(used | pair);
    }
    for index in 0..groups.len() {
        if let Some(pair) = two_of(from & groups[index] & !used) {
            let group = std::mem::take(&mut groups[index]);
            if let Some(used) = bridge(from | group, to, groups, used | pair) {
                return Some(used);
            }
        }
    }
    None
}
