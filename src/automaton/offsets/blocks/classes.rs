//! The classes of positions with Pac-Man free, and one representative for each of their orbits under a group.
//!
//! A class is numbered by its two spreads, and the least class of an orbit represents it. The representatives then lie
//! in a few large sectors, so most successors of a representative are representatives too.

use rayon::prelude::*;

use super::axis::{Axis, MAX_GHOSTS, NO_SPREAD, Offsets, Spread};
use super::geometry::{Motion, Point};
use super::player::Placed;
use super::symmetry::Symmetry;
use crate::automaton::offsets::ones;
use crate::base::{Budget, Limit, Table};

/// A spread along x and one along y.
pub type Class = [u32; 2];

pub struct Classes {
    pub axes: [Axis; 2],
    pub sides: [i32; 2],
    pub ghosts: usize,
    /// The identity comes first.
    pub group: Vec<Symmetry>,
    /// For each axis, spread and symmetry, what that spread adds to the number of the image of a class.
    terms: [Table<u32>; 2],
    /// For each 32 classes, which are representatives, as bits, and how many representatives come before them.
    ranks: Table<[u32; 2]>,
    /// Their numbers, in increasing order.
    representatives: Table<u32>,
}

impl Classes {
    /// There must be fewer than 2^32 pairs of spreads.
    pub fn new(axes: [Axis; 2], ghosts: usize, group: Vec<Symmetry>, budget: &Budget) -> Result<Self, Limit> {
        let terms = [terms(&axes, 0, &group, budget)?, terms(&axes, 1, &group, budget)?];
        let (sides, count) = ([axes[0].side, axes[1].side], axes[0].spreads.len() * axes[1].spreads.len());
        let mut ranks = Table::<[u32; 2]>::zeroed(count.div_ceil(32) as u128, budget)?;
        let (no_ranks, representatives) = (Table::zeroed(0, budget)?, Table::zeroed(0, budget)?);
        let classes = Self { axes, sides, ghosts, group, terms, ranks: no_ranks, representatives };
        ranks.par_iter_mut().enumerate().with_min_len(256).try_for_each(|(word, [bits, _])| {
            let [mut x, mut y] = classes.class(32 * word as u32);
            for number in (32 * word..count).take(32) {
                let is_least = classes.images([x, y]).all(|image| image as usize >= number);
                *bits |= u32::from(is_least && classes.is_free([x, y])) << (number % 32);
                (x, y) = if x as usize + 1 < classes.axes[0].spreads.len() { (x + 1, y) } else { (0, y + 1) };
            }
            budget.check_time()
        })?;
        let total: u32 = ranks.iter().map(|[bits, _]| bits.count_ones()).sum();
        let (mut representatives, mut rank) = (Table::zeroed(total.into(), budget)?, 0);
        let numbers: &mut [u32] = &mut representatives;
        for (word, [bits, before]) in ranks.iter_mut().enumerate() {
            *before = rank as u32;
            for bit in ones((*bits).into()) {
                numbers[rank] = (32 * word + bit) as u32;
                rank += 1;
            }
        }
        Ok(Self { ranks, representatives, ..classes })
    }

    /// How many representatives there are.
    pub fn count(&self) -> usize {
        self.representatives.len()
    }

    #[inline(always)]
    pub fn representative(&self, rank: usize) -> Class {
        self.class(self.representatives[rank])
    }

    #[inline(always)]
    fn class(&self, number: u32) -> Class {
        let across = self.axes[0].spreads.len() as u32;
        [number % across, number / across]
    }

    #[inline(always)]
    fn number(&self, [x, y]: Class) -> u32 {
        y * self.axes[0].spreads.len() as u32 + x
    }

    #[inline(always)]
    pub fn spreads(&self, [x, y]: Class) -> [&Spread; 2] {
        [&self.axes[0].spreads[x as usize], &self.axes[1].spreads[y as usize]]
    }

    #[inline(always)]
    fn is_free(&self, class: Class) -> bool {
        let [x, y] = self.spreads(class);
        x.level & y.level == 0
    }

    /// The numbers of the images of `class`, in the order of the group.
    #[inline(always)]
    fn images(&self, [x, y]: Class) -> impl Iterator<Item = u32> {
        let size = self.group.len();
        let (across, down) =
            (&self.terms[0][x as usize * size..][..size], &self.terms[1][y as usize * size..][..size]);
        across.iter().zip(down).map(|(a, b)| a + b)
    }

    #[inline(always)]
    fn rank(&self, number: u32) -> Option<u32> {
        let ([bits, before], bit) = (self.ranks[number as usize / 32], 1 << (number % 32));
        (bits & bit != 0).then(|| before + (bits & (bit - 1)).count_ones())
    }

    /// The rank of the representative of `class`, and a motion that leads there. `None` if Pac-Man is caught in the
    /// class, or if it does not fit on the board.
    #[inline(always)]
    pub fn locate(&self, class: Class) -> Option<(u32, Motion)> {
        if class[0] == NO_SPREAD || class[1] == NO_SPREAD {
            return None;
        }
        if let Some(rank) = self.rank(self.number(class)) {
            return Some((rank, Motion::IDENTITY));
        }
        let (least, symmetry) = self.images(class).zip(&self.group).min_by_key(|&(image, _)| image)?;
        Some((self.rank(least)?, symmetry.motion))
    }

    /// The motions of the symmetries that map a representative to itself, as bits, and the size of its orbit.
    pub fn stabiliser(&self, rank: usize) -> (u8, u64) {
        let number = self.representatives[rank];
        let fixing = self.images(self.class(number)).zip(&self.group).filter(|&(image, _)| image == number);
        let (motions, count) = fixing
            .fold((0, 0), |(motions, count), (_, symmetry)| (motions | 1 << symmetry.motion.0, count + 1));
        (motions, self.group.len() as u64 / count)
    }

    #[inline(always)]
    pub fn class_of(&self, position: &Placed) -> Class {
        let along = |axis: usize| {
            let offsets = std::array::from_fn(|ghost| position.ghosts[ghost][axis] - position.pacman[axis]);
            self.axes[axis].index(offsets)
        };
        [along(0), along(1)]
    }

    /// The position of `class` that has Pac-Man on this cell.
    #[inline(always)]
    pub fn place(&self, class: Class, memory: u64, pacman: Point) -> Placed {
        let [x, y] = self.spreads(class);
        let ghosts =
            std::array::from_fn(|ghost| [pacman[0] + x.offsets[ghost], pacman[1] + y.offsets[ghost]]);
        Placed { memory, ghosts, pacman }
    }
}

fn terms(axes: &[Axis; 2], axis: usize, group: &[Symmetry], budget: &Budget) -> Result<Table<u32>, Limit> {
    let mut terms = Table::zeroed((axes[axis].spreads.len() * group.len()) as u128, budget)?;
    for (spread, terms) in axes[axis].spreads.iter().zip(terms.chunks_mut(group.len())) {
        budget.check_time()?;
        for (Symmetry { motion, order, .. }, term) in group.iter().zip(terms) {
            let mut image = Offsets::default();
            for ghost in 0..MAX_GHOSTS {
                image[order[ghost]] = spread.offsets[ghost] * if motion.reflects(axis) { -1 } else { 1 };
            }
            let onto = axis ^ usize::from(motion.transposes());
            *term = axes[onto].index(image) * [1, axes[0].spreads.len() as u32][onto];
        }
    }
    Ok(terms)
}
