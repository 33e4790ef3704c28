//! Numbers for positions. A row numbers the ghosts' cells together with the memory.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::base::{Budget, Lease, Limit};
use crate::board::Cell;
use crate::strategy::{Interpreter, Position};

/// A position, as a row and Pac-Man's cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Numbered {
    pub row: u64,
    pub pacman: Cell,
}

pub(super) enum Numbering {
    /// Mixed radix, with the first memory as the highest digit and the last ghost as the lowest. Memory values that
    /// never occur then leave whole stretches of a dense table untouched.
    Packed { rows: u64, ranges: Vec<Range<i64>>, cells: u32, ghosts: usize },
    /// In order of appearance, where there are too many possible rows for 63 bits.
    Listed(Mutex<List>),
}

pub(super) struct List {
    /// Pac-Man stands on cell 0 in each.
    rows: Vec<Position>,
    numbers: HashMap<Position, u64>,
    lease: Lease,
}

impl Numbering {
    pub fn new(interpreter: &Interpreter, budget: &Budget) -> Self {
        let (cells, ghosts) = (interpreter.board.cells(), interpreter.program.ghosts.len());
        match rows(interpreter) {
            Some(rows) => Self::Packed { rows, ranges: interpreter.ranges.clone(), cells, ghosts },
            None => Self::listed(budget),
        }
    }

    pub fn listed(budget: &Budget) -> Self {
        Self::Listed(Mutex::new(List { rows: Vec::new(), numbers: HashMap::new(), lease: budget.lease() }))
    }

    pub fn rows(&self) -> Option<u64> {
        match self {
            Self::Packed { rows, .. } => Some(*rows),
            Self::Listed(_) => None,
        }
    }

    pub fn number(&self, position: &Position) -> Result<Numbered, Limit> {
        let row = match self {
            Self::Packed { ranges, cells, .. } => {
                let memory = ranges.iter().zip(&position.memory);
                let memory =
                    memory.fold(0, |row, (range, value)| row * radix(range) + value.abs_diff(range.start));
                position.ghosts.iter().fold(memory, |row, &cell| row * u64::from(*cells) + u64::from(cell))
            }
            Self::Listed(list) => {
                let List { rows, numbers, lease } = &mut *list.lock().unwrap_or_else(PoisonError::into_inner);
                match numbers.entry(Position { pacman: 0, ..position.clone() }) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let each = size_of::<Position>()
                            + size_of_val(&position.ghosts[..])
                            + size_of_val(&position.memory[..]);
                        lease.cover((rows.len() + 1) * each * 4)?;
                        rows.push(new.key().clone());
                        *new.insert(rows.len() as u64 - 1)
                    }
                }
            }
        };
        Ok(Numbered { row, pacman: position.pacman })
    }

    pub fn position(&self, Numbered { mut row, pacman }: Numbered) -> Position {
        match self {
            Self::Packed { ranges, cells, ghosts, .. } => {
                let mut digit = |radix: u64| {
                    let digit = row % radix;
                    row /= radix;
                    digit
                };
                let ghosts = (0..*ghosts).map(|_| digit((*cells).into()) as Cell).collect();
                let memory =
                    ranges.iter().rev().map(|range| range.start + digit(radix(range)) as i64).collect();
                let mut position = Position { ghosts, pacman, memory };
                position.ghosts.reverse();
                position.memory.reverse();
                position
            }
            Self::Listed(list) => Position {
                pacman,
                ..list.lock().unwrap_or_else(PoisonError::into_inner).rows[row as usize].clone()
            },
        }
    }
}

/// How many rows there can be, if they pack into 63 bits.
pub fn rows(interpreter: &Interpreter) -> Option<u64> {
    let ghosts = std::iter::repeat_n(interpreter.board.cells().into(), interpreter.program.ghosts.len());
    interpreter
        .ranges
        .iter()
        .map(radix)
        .chain(ghosts)
        .try_fold(1, u64::checked_mul)
        .filter(|&rows| rows < 1 << 63)
}

/// How many values a memory has.
pub fn radix(range: &Range<i64>) -> u64 {
    range.end.abs_diff(range.start)
}
