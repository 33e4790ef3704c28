//! Symmetries of positions: a motion of the board, with a renaming of the ghosts. They leave the memory alone.
//!
//! Random plays only rule symmetries out. Those that are left are checked on every class before a verdict uses them.

use super::axis::{Axis, MAX_GHOSTS};
use super::geometry::{Indexing, Motion, Point, STEPS, Span, plus};
use super::player::{Placed, Player};
use crate::base::Limit;
use crate::compile::Outcome;
use crate::search::Key;

/// How many random plays are made, and the most rounds of each.
const PLAYS: usize = 48;
const ROUNDS: usize = 24;

const ORDERS: [[usize; MAX_GHOSTS]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];

#[derive(Debug, Clone, Copy)]
pub struct Symmetry {
    pub motion: Motion,
    /// The ghost that takes the place of each ghost.
    pub order: [usize; MAX_GHOSTS],
    /// The cell of a point's image.
    cells: Indexing,
    /// What the cell of each ghost's image is worth in the number of a row. 0 beyond the last ghost.
    digits: [u64; MAX_GHOSTS],
}

impl PartialEq for Symmetry {
    fn eq(&self, other: &Self) -> bool {
        (self.motion, self.order) == (other.motion, other.order)
    }
}

impl Symmetry {
    pub fn identity(sides: [i32; 2], ghosts: usize) -> Self {
        Self::new(Motion::IDENTITY, ORDERS[0], sides, ghosts)
    }

    fn new(motion: Motion, order: [usize; MAX_GHOSTS], sides: [i32; 2], ghosts: usize) -> Self {
        let cells = sides[0] as u64 * sides[1] as u64;
        let digits =
            order.map(|place| if place < ghosts { cells.pow((ghosts - 1 - place) as u32) } else { 0 });
        Self { motion, order, cells: motion.indexing(sides.map(|end| Span { first: 0, end }), sides), digits }
    }

    /// The product's key for the image of a position.
    #[inline(always)]
    pub fn key(&self, position: &Placed) -> Key {
        let mut row = position.memory;
        for ghost in 0..MAX_GHOSTS {
            row += self.cells.of(position.ghosts[ghost]) as u64 * self.digits[ghost];
        }
        Key { row, column: self.cells.of(position.pacman) as u32 }
    }
}

/// The symmetries that map the zones onto themselves, the identity first.
pub fn candidates([x, y]: &[Axis; 2], ghosts: usize) -> Vec<Symmetry> {
    let fits = |motion: &Motion| {
        (!motion.reflects(0) || x.has_symmetric_cuts())
            && (!motion.reflects(1) || y.has_symmetric_cuts())
            && (!motion.transposes() || (x.side, &x.zones) == (y.side, &y.zones))
    };
    let orders = ORDERS.into_iter().filter(|order| (ghosts..MAX_GHOSTS).all(|ghost| order[ghost] == ghost));
    let with_orders =
        |motion| orders.clone().map(move |order| Symmetry::new(motion, order, [x.side, y.side], ghosts));
    (0..8).map(Motion).filter(fits).flat_map(with_orders).collect()
}

/// Drops the candidates that some random plays refute. It gives how many values of the memory those plays met.
pub fn weed(candidates: &mut Vec<Symmetry>, player: &Player) -> Result<usize, Limit> {
    let (mut dice, sides, mut memories) =
        (fastrand::Rng::with_seed(0), player.sides, vec![player.first_memory]);
    let clamped = |point: Point| [0, 1].map(|axis| point[axis].clamp(0, sides[axis] - 1));
    for play in 0..PLAYS {
        let pacman = sides.map(|side| dice.i32(0..side));
        // Ties, which break most symmetries, are common only when the ghosts are near.
        let reach = if play % 2 == 0 { 3 } else { sides[0].max(sides[1]) };
        let ghosts = [(); MAX_GHOSTS].map(|()| clamped(pacman.map(|at| at + dice.i32(-reach..=reach))));
        let mut position = Placed { memory: player.first_memory, ghosts, pacman };
        for _ in 0..ROUNDS {
            player.product.budget.check_time()?;
            if position.ghosts[..player.ghosts].contains(&position.pacman) {
                break;
            }
            let (answer, moved) = player.play(&position)?;
            for index in (1..candidates.len()).rev() {
                if !player.respects(&candidates[index], &position, answer, &moved)? {
                    candidates.remove(index);
                }
            }
            if !matches!(answer, Outcome::Moved(_)) {
                break;
            }
            if !memories.contains(&moved.memory) {
                memories.push(moved.memory);
            }
            position =
                Placed { pacman: clamped(plus(moved.pacman, STEPS[dice.usize(..STEPS.len())])), ..moved };
        }
    }
    Ok(memories.len())
}

/// A group of `candidates` that no other candidate can extend, the identity first.
pub fn subgroup(candidates: &[Symmetry]) -> Vec<Symmetry> {
    let product = |a: &Symmetry, b: &Symmetry| {
        let wanted = (a.motion.then(b.motion), a.order.map(|ghost| b.order[ghost]));
        candidates.iter().find(|candidate| (candidate.motion, candidate.order) == wanted).copied()
    };
    let generated = |generators: &[Symmetry]| {
        let (mut group, mut next) = (vec![candidates[0]], 0);
        while let Some(&element) = group.get(next) {
            for generator in generators {
                let found = product(&element, generator)?;
                if !group.contains(&found) {
                    group.push(found);
                }
            }
            next += 1;
        }
        Some(group)
    };
    candidates.iter().fold(vec![candidates[0]], |group, &candidate| {
        if group.contains(&candidate) {
            group
        } else {
            generated(&[&group[..], &[candidate]].concat()).unwrap_or(group)
        }
    })
}
