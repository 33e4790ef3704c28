//! Pac-Man's turn: he is safe where some move of his leads to a safe cell.

use super::Tuning;
use super::relation::{BATCH, Relation};
use super::vectors::{Vectors, Words, intersect};
use crate::base::{Budget, Limit};
use crate::chase::Rules;
use crate::solve::field::Field;

#[derive(Debug)]
pub struct PacmanTurn {
    step: Relation,
    rules: Rules,
    words: usize,
    vectors: Vectors,
    /// The cells without a neighbour, where he stays even if he must move.
    stranded: Vec<u64>,
}

/// One thread's room for a batch of rows.
#[derive(Debug)]
pub struct Room {
    /// The cells without a ghost, for each row of the batch.
    pub open: Words,
    pub relation: Words,
    /// Two more batches for a fast Pac-Man, and nothing otherwise.
    spare: Words,
}

impl Room {
    fn sizes(words: usize, rules: Rules) -> [usize; 3] {
        [BATCH * words, Relation::room(words), if rules.pacman_speed > 1 { 2 * BATCH * words } else { 0 }]
    }

    pub fn words(words: usize, rules: Rules) -> usize {
        Self::sizes(words, rules).iter().sum()
    }

    pub fn new(words: usize, rules: Rules, budget: &Budget) -> Result<Self, Limit> {
        let [open, relation, spare] = Self::sizes(words, rules).map(|size| Words::zeroed(size, budget));
        Ok(Self { open: open?, relation: relation?, spare: spare? })
    }
}

impl PacmanTurn {
    pub fn new(field: &Field, rules: Rules, tuning: &Tuning) -> Self {
        let (graph, words) = (&field.graph, field.words());
        let is_stranded = |cell| graph.neighbours(cell).is_empty();
        let may_stay = !rules.pacman_must_move || rules.pacman_speed > 1;
        let steps = (0..graph.vertices()).flat_map(|cell| {
            let ends =
                graph.neighbours(cell).iter().copied().chain((may_stay || is_stranded(cell)).then_some(cell));
            ends.map(move |end| (field.bit(cell), field.bit(end)))
        });
        let stranded = field.row((0..graph.vertices()).filter(|&cell| is_stranded(cell)));
        Self { step: Relation::new(words, steps, tuning), rules, words, vectors: tuning.vectors, stranded }
    }

    /// How many rows it is best to hand to [`Self::play`].
    pub fn batch(&self) -> usize {
        self.step.batch()
    }

    /// Turns rows of cells that are safe with the ghosts to move into those that are safe with Pac-Man to move.
    ///
    /// Returns their weight: a sum that falls whenever a bit is cleared. Rows only ever lose bits, so an equal
    /// weight proves that nothing has changed.
    pub fn play(&self, rows: &mut [u64], room: &mut Room, budget: &Budget) -> Result<u64, Limit> {
        let open = &room.open[..rows.len()];
        if self.rules.pacman_speed == 1 {
            self.step.apply(rows, &mut room.relation);
        } else {
            let (part, reached) = room.spare[..2 * rows.len()].split_at_mut(rows.len());
            if self.rules.pacman_must_move {
                self.run_elsewhere(rows, open, [part, reached], &mut room.relation, budget)?;
            } else {
                self.run(rows, open, &mut room.relation, budget)?;
            }
        }
        Ok(self.keep_open(rows, open))
    }

    fn keep_open(&self, rows: &mut [u64], open: &[u64]) -> u64 {
        self.vectors.run(
            #[inline(always)]
            || {
                intersect(rows, open);
                rows.iter().fold(0_u64, |sum, word| sum.wrapping_add((word >> 32) + (word & 0xffff_ffff)))
            },
        )
    }

    /// Spreads `rows` by up to his speed, never through a ghost.
    fn run(&self, rows: &mut [u64], open: &[u64], room: &mut [u64], budget: &Budget) -> Result<(), Limit> {
        let mut weight = None;
        for _ in 0..self.rules.pacman_speed {
            budget.check_time()?;
            self.step.apply(rows, room);
            let before = weight.replace(self.keep_open(rows, open));
            if before == weight {
                break;
            }
        }
        Ok(())
    }

    /// The same, but a safe cell does not count for itself, or he could go out and come back.
    ///
    /// Two cells differ in some digit of their bits' numbers. So for each digit, the safe cells on one side of
    /// it are spread, and kept on the other side only.
    fn run_elsewhere(
        &self,
        rows: &mut [u64],
        open: &[u64],
        [part, reached]: [&mut [u64]; 2],
        room: &mut [u64],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let places = || (0..self.words).cycle();
        for ((reached, safe), place) in reached.iter_mut().zip(&*rows).zip(places()) {
            *reached = safe & self.stranded[place];
        }
        for digit in 0..=(64 * self.words - 1).ilog2() {
            for flip in [0, u64::MAX] {
                let side = |place: usize| match digit {
                    ..6 => flip ^ (u64::MAX / ((1 << (1 << digit)) + 1)),
                    _ => flip ^ (place as u64 >> (digit - 6) & 1).wrapping_neg(),
                };
                let side: Vec<u64> = (0..self.words).map(side).collect();
                for ((part, safe), side) in part.iter_mut().zip(&*rows).zip(side.iter().cycle()) {
                    *part = safe & side;
                }
                self.run(part, open, room, budget)?;
                for ((reached, part), side) in reached.iter_mut().zip(&*part).zip(side.iter().cycle()) {
                    *reached |= part & !side;
                }
            }
        }
        rows.copy_from_slice(reached);
        Ok(())
    }
}
