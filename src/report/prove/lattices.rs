//! The boards that a proof is asked about: `grid`, `torus:4..x4..`, `grid:3..`, `cylinder:3..x2`.

use std::fmt;
use std::str::FromStr;

use crate::base::words::{did_you_mean, printable};
use crate::base::{Error, Result};
use crate::board::{Surface, TIMES};
use crate::certificate::proof::{SideRange, Sizes};

/// Some sizes of one surface. A range may have no end, and a single range stands for the squares.
///
/// ```
/// let lattices: ghostcheck::report::Lattices = "torus:4..x2..9".parse()?;
/// assert_eq!((lattices.sizes.width.to, lattices.sizes.height.to), (None, Some(9)));
/// # Ok::<(), ghostcheck::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lattices {
    pub(crate) surface: Surface,
    /// The widths and heights.
    pub sizes: Sizes,
}

impl Lattices {
    /// Every size of `surface` with at least this width and height.
    pub(crate) fn from_least(surface: Surface, width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|from| SideRange { from, to: None });
        Self { surface, sizes: Sizes { width, height, squares: false } }
    }

    /// The sizes in words: `every width from 3, and height 2`.
    pub fn sizes_in_words(&self) -> String {
        let words = |name: &str, range: SideRange| match range.to {
            Some(to) if to == range.from => format!("{name} {to}"),
            Some(to) => format!("every {name} from {} to {to}", range.from),
            None => format!("every {name} from {}", range.from),
        };
        match self.sizes {
            Sizes { width, squares: true, .. } => {
                format!("equal width and height, with {}", words("side", width))
            }
            Sizes { width, height, .. } if width == height => words("width and height", width),
            Sizes { width, height, .. } => {
                format!("{} and {}", words("width", width), words("height", height))
            }
        }
    }

    /// `every grid`, or `every torus:4..x4..`.
    pub(crate) fn every(&self) -> String {
        format!("every {self}")
    }
}

impl fmt::Display for Lattices {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.surface.name();
        match self.sizes {
            sizes if sizes == Sizes::default() => out.write_str(name),
            Sizes { width, squares: true, .. } => write!(out, "{name}:{width}"),
            Sizes { width, height, .. } => write!(out, "{name}:{width}x{height}"),
        }
    }
}

impl FromStr for Lattices {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let (name, sides) = lower.split_once(':').unwrap_or((&lower, "1..x1.."));
        let refusal = |why: String| {
            Error::input(format!(
                "`{}` is no set of sizes: {why} Write it like grid, torus:4..x4.., grid:3.. (the squares) or cylinder:3..x2",
                printable(text)
            ))
        };
        let surface = match Surface::ALL.into_iter().find(|surface| surface.name() == name.trim()) {
            Some(Surface::Plane) => {
                return Err(Error::input("a plane is decided on its torus: prove the strategy on `torus`"));
            }
            Some(surface) => surface,
            None => {
                let hint = did_you_mean(name, ["grid", "cylinder", "torus"]);
                return Err(refusal(format!("a proof is about a grid, a cylinder or a torus.{hint}")));
            }
        };
        let sizes = match sides.split(TIMES).map(side).collect::<Result<Vec<_>, _>>().map_err(refusal)?[..] {
            [side] => Sizes { width: side, height: side, squares: true },
            [width, height] => Sizes { width, height, squares: false },
            _ => return Err(refusal("a board has only a width and a height.".into())),
        };
        Ok(Self { surface, sizes })
    }
}

fn side(text: &str) -> Result<SideRange, String> {
    let number = |text: &str| match text.trim().parse() {
        Ok(number @ 1..) => Ok(number),
        _ if text.trim().is_empty() => Err("a number is missing.".into()),
        _ => Err(format!("`{}` is not a whole number from 1 to {}.", printable(text.trim()), u32::MAX)),
    };
    let (from, to) = text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    let (from, to) = (number(from)?, (!to.trim().is_empty()).then(|| number(to)).transpose()?);
    match to {
        Some(to) if to < from => Err(format!("the range {from}..{to} runs backwards.")),
        _ => Ok(SideRange { from, to }),
    }
}
