//! The widths and heights that a proof is about.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Linear, Stop};

/// The lengths that one side of the board may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideRange {
    /// The least length, which is 1 or more.
    pub from: u32,
    /// The greatest length, if there is one.
    pub to: Option<u32>,
}

/// A set of sizes. The default is every width and height from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sizes {
    /// The widths.
    pub width: SideRange,
    /// The heights.
    pub height: SideRange,
    /// Whether only the sizes with equal sides are meant. The two ranges are then the same.
    pub squares: bool,
}

impl Default for SideRange {
    fn default() -> Self {
        Self { from: 1, to: None }
    }
}

impl Sizes {
    /// What the sizes say of the symbols 0 and 1, the width and the height.
    pub(crate) fn facts(&self) -> Result<Vec<Linear>, Stop> {
        let mut facts = Vec::new();
        for (axis, SideRange { from, to }) in [self.width, self.height].into_iter().enumerate() {
            if from == 0 || to.is_some_and(|to| to < from) || self.squares && self.width != self.height {
                return Err(Stop::Rejected("its sizes are malformed".into()));
            }
            let side = Linear::symbol(axis);
            facts.extend((from > 1).then_some(side.shifted(-i64::from(from))?));
            facts.extend(to.map(|to| Linear::from(i64::from(to)).minus(&side)).transpose()?);
            facts.extend(self.squares.then_some(side.minus(&Linear::symbol(1 - axis))?));
        }
        Ok(facts)
    }
}

/// As a command line writes it: `4..`, `2..9` or `2`.
impl fmt::Display for SideRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to {
            Some(to) if to == self.from => write!(out, "{to}"),
            Some(to) => write!(out, "{}..{to}", self.from),
            None => write!(out, "{}..", self.from),
        }
    }
}
