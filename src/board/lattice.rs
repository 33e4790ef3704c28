//! Grids, cylinders and tori.

use std::fmt;

use super::{Cell, Cells, MAX_CELLS};
use crate::base::{Error, Limit, Result, words};

/// Which edges of a lattice are joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    Grid,
    /// x wraps.
    Cylinder,
    /// Both axes wrap.
    Torus,
    /// The plane tiled with copies of the ghosts. It is played as a torus, and shown unrolled.
    Plane,
}

impl Surface {
    pub const ALL: [Self; 4] = [Self::Grid, Self::Cylinder, Self::Torus, Self::Plane];

    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
            Self::Plane => "plane",
        }
    }

    /// Whether x wraps, and whether y does.
    pub fn wraps(self) -> (bool, bool) {
        (self != Self::Grid, matches!(self, Self::Torus | Self::Plane))
    }
}

/// A rectangle of cells. Its neighbours are computed, so its size costs no memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Lattice {
    surface: Surface,
    width: u32,
    height: u32,
}

impl Lattice {
    pub fn new(surface: Surface, width: u64, height: u64) -> Result<Self> {
        let name = || format!("{}:{width}x{height}", surface.name());
        let cells = u128::from(width) * u128::from(height);
        if cells == 0 {
            return Err(Error::input(format!("{} has no cells: each side must be at least 1", name())));
        }
        if cells > MAX_CELLS.into() {
            return Err(Limit::Other(format!(
                "{} has {} cells, and a board may have {}; one ghost against Pac-Man there would need at least {} of memory",
                name(),
                words::grouped(cells),
                words::grouped(MAX_CELLS),
                words::bytes(cells.saturating_mul(cells / 8)),
            ))
            .into());
        }
        Ok(Self { surface, width: width as u32, height: height as u32 })
    }

    pub fn surface(self) -> Surface {
        self.surface
    }

    pub fn width(self) -> u32 {
        self.width
    }

    pub fn height(self) -> u32 {
        self.height
    }

    pub fn cells(self) -> u32 {
        self.width * self.height
    }

    pub(super) fn neighbours(self, cell: Cell) -> Cells {
        let (wraps_x, wraps_y) = self.surface.wraps();
        let (x, y) = (cell % self.width, cell / self.width);
        let beside = |at: u32, side: u32, wraps: bool| {
            let before = if at > 0 { Some(at - 1) } else { wraps.then_some(side - 1) };
            let after = if at + 1 < side { Some(at + 1) } else { wraps.then_some(0) };
            before.into_iter().chain(after)
        };
        let across = beside(x, self.width, wraps_x).map(|x| y * self.width + x);
        let down = beside(y, self.height, wraps_y).map(|y| y * self.width + x);
        let mut cells: Cells = across.chain(down).filter(|&other| other != cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}x{}", self.surface.name(), self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_wrapping_sides_give_no_loops_or_double_edges() {
        let neighbours =
            |surface, width, height| Lattice::new(surface, width, height).unwrap().neighbours(0).to_vec();
        assert_eq!(neighbours(Surface::Torus, 1, 1), [0; 0]);
        assert_eq!(neighbours(Surface::Torus, 2, 2), [1, 2]);
        assert_eq!(neighbours(Surface::Torus, 3, 3), [1, 2, 3, 6]);
        assert_eq!(neighbours(Surface::Cylinder, 3, 3), [1, 2, 3]);
        assert_eq!(neighbours(Surface::Grid, 3, 3), [1, 3]);
    }
}
