//! The quantities that ranks are built from: distances, offsets round a wrapping axis, coordinates and counters.

use super::Simplex;
use crate::certificate::proof::{Cases, Linear, Model, Stop};
use crate::strategy::ir::MemoryKind;

/// A quantity that is linear on small enough regions. Piece 0 is Pac-Man, and the ghosts follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    /// `abs(piece - pacman)`, on an axis with walls.
    Gap {
        piece: usize,
        axis: usize,
    },
    /// `(to - from) % side`, on a wrapping axis. A coordinate is no measure there, since a lap does not sum to 0.
    Ahead {
        from: usize,
        to: usize,
        axis: usize,
    },
    Coordinate {
        piece: usize,
        axis: usize,
    },
    /// The greater of a ghost's two gaps, on a grid.
    Reach {
        piece: usize,
    },
    /// An integer memory, by its index.
    Counter(usize),
}

impl Measure {
    pub(super) fn all(model: &Model) -> Vec<Self> {
        let pieces = model.program.ghosts.len() + 1;
        let mut all = Vec::new();
        for axis in 0..2 {
            for piece in 0..pieces {
                if model.wraps[axis] {
                    all.extend((0..pieces).filter(|&to| to != piece).map(|to| Self::Ahead {
                        from: piece,
                        to,
                        axis,
                    }));
                } else {
                    all.push(Self::Coordinate { piece, axis });
                    all.extend((piece > 0).then_some(Self::Gap { piece, axis }));
                }
            }
        }
        all.extend((1..pieces).filter(|_| model.wraps == [false; 2]).map(|piece| Self::Reach { piece }));
        let counters =
            model.program.memory.iter().enumerate().filter(|(_, it)| it.kind == MemoryKind::Integer);
        all.extend(counters.map(|(index, _)| Self::Counter(index)));
        all.sort();
        all
    }

    /// Its value where the facts of `cases` hold, if one linear expression gives it.
    pub(super) fn value(self, model: &Model, cases: &mut Cases<Simplex>) -> Result<Option<Linear>, Stop> {
        let mut values = Vec::new();
        cases.each(|cases| {
            let pieces = model.pieces(cases, &model.current())?;
            let cell = |piece: usize| if piece == 0 { &pieces.pacman } else { &pieces.ghosts[piece - 1] };
            let gap = |cases: &mut Cases<Simplex>, piece: usize, axis: usize| {
                let offset = model.offset(cases, cell(0), cell(piece), axis)?;
                greater(cases, offset.times(-1)?, offset)
            };
            values.push(match self {
                Self::Gap { piece, axis } => gap(cases, piece, axis)?,
                Self::Reach { piece } => {
                    let (across, down) = (gap(cases, piece, 0)?, gap(cases, piece, 1)?);
                    greater(cases, across, down)?
                }
                Self::Ahead { from, to, axis } => model.offset(cases, cell(from), cell(to), axis)?,
                Self::Coordinate { piece, axis } => cell(piece)[axis].clone(),
                Self::Counter(index) => pieces.memory[index].clone(),
            });
            Ok(())
        })?;
        Ok(values.pop().filter(|value| values.is_empty() && value.is_below(model.memory().end)))
    }
}

/// The greater of two values, with no split into cases where they may only be equal.
fn greater(cases: &mut Cases<Simplex>, a: Linear, b: Linear) -> Result<Linear, Stop> {
    Ok(if cases.surely(a.minus(&b)?)? || !cases.holds(b.minus(&a)?)? { a } else { b })
}
