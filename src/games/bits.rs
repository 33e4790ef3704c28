//! Sets of the cells of a small board, one bit for each.

use super::stones::{Cell, Colour, Stones};
use crate::base::Limit;

pub type Set = u128;

/// The most empty cells that an exhaustive search takes.
pub const EXHAUSTIVE_CELLS: usize = 16;

/// The sets of all the cells of a board, and of each of its sides.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    width: u32,
    pub all: Set,
    pub top: Set,
    pub bottom: Set,
    pub left: Set,
    pub right: Set,
}

impl Grid {
    pub fn of(stones: &Stones) -> Result<Self, Limit> {
        let (width, cells) = (stones.width, stones.cells.len());
        if cells > Set::BITS as usize {
            return Err(Limit::Other(format!(
                "the board has {cells} cells, and the solver takes up to {}",
                Set::BITS
            )));
        }
        let set =
            |holds: &dyn Fn(Cell) -> bool| (0..cells).filter(|&cell| holds(cell)).map(|cell| 1 << cell).sum();
        Ok(Self {
            width: width as u32,
            all: set(&|_| true),
            top: set(&|cell| cell < width),
            bottom: set(&|cell| cell + width >= cells),
            left: set(&|cell| cell % width == 0),
            right: set(&|cell| cell % width == width - 1),
        })
    }

    /// The set with its four-way neighbours.
    #[inline]
    pub fn square_step(&self, set: Set) -> Set {
        (set | (set & !self.left) >> 1 | (set & !self.right) << 1 | set >> self.width | set << self.width)
            & self.all
    }

    /// The set with its six-way neighbours: those of a square, and the cells up right and down left.
    #[inline]
    pub fn hex_step(&self, set: Set) -> Set {
        let (west, east) = (set | (set & !self.left) >> 1, set | (set & !self.right) << 1);
        (west | east | east >> self.width | west << self.width) & self.all
    }

    /// Twice the distance of `cell` from the centre, across and down.
    pub fn offset(&self, cell: Set) -> (i32, i32) {
        let (cell, width) = (cell.trailing_zeros() as i32, self.width as i32);
        (2 * (cell % width) - width + 1, 2 * (cell / width) - self.left.count_ones() as i32 + 1)
    }
}

/// The cells of `within` that steps inside it reach from `seeds`.
#[inline]
pub fn flood(seeds: Set, within: Set, step: impl Fn(Set) -> Set) -> Set {
    let mut reached = seeds & within;
    loop {
        let further = step(reached) & within;
        if further == reached {
            return reached;
        }
        reached = further;
    }
}

/// Each cell of `set` as a set of its own, in order.
#[inline]
pub fn singles(mut set: Set) -> impl Iterator<Item = Set> {
    std::iter::from_fn(move || {
        let single = set & set.wrapping_neg();
        set ^= single;
        (single != 0).then_some(single)
    })
}

pub fn set_of(stones: &Stones, stone: Option<Colour>) -> Set {
    (0..stones.cells.len()).filter(|&cell| stones.cells[cell] == stone).map(|cell| 1 << cell).sum()
}

/// The cells that are empty at the start. A subset of them takes 16 bits, which keeps stored positions small.
pub struct EmptyCells {
    pub cells: Vec<Set>,
    /// The set that each value of the low byte and of the high byte stands for.
    bytes: [Vec<Set>; 2],
}

impl EmptyCells {
    pub fn of(stones: &Stones) -> Result<Self, Limit> {
        let cells: Vec<Set> = singles(set_of(stones, None)).collect();
        if cells.len() > EXHAUSTIVE_CELLS {
            let free = cells.len();
            return Err(Limit::Other(format!(
                "the board has {free} empty cells, and the exhaustive search takes up to {EXHAUSTIVE_CELLS}"
            )));
        }
        let set = |bits: usize| {
            (0..cells.len()).filter(|index| bits >> index & 1 == 1).map(|index| cells[index]).sum()
        };
        let bytes = [0, 8].map(|shift| (0..256).map(|byte| set(byte << shift)).collect());
        Ok(Self { cells, bytes })
    }

    #[inline]
    pub fn expand(&self, subset: u16) -> Set {
        self.bytes[0][usize::from(subset & 0xFF)] | self.bytes[1][usize::from(subset >> 8)]
    }

    /// Each cell that is not in `taken`, as a subset and as a set.
    #[inline]
    pub fn outside(&self, taken: u16) -> impl Iterator<Item = (u16, Set)> {
        self.cells
            .iter()
            .enumerate()
            .map(|(index, &cell)| (1 << index, cell))
            .filter(move |(bit, _)| taken & bit == 0)
    }
}
