//! Proofs for every board size: their format, and their checker.
//!
//! A proof cuts the states into regions with a tree of linear tests, and gives each region a rank. The checker runs
//! the strategy symbolically from each region, and requires that the move is legal and that the rank falls. It
//! solves nothing: for each case that it leaves out, a [`Solver`] must give a witness, which it checks by adding up
//! integers. A proof holds no witness, so it does not depend on how the strategy is translated.

mod bound;
mod cases;
mod check;
mod game;
mod linear;
mod obligations;
mod run;
#[cfg(test)]
mod tests;
mod values;
mod witness;

use serde::{Deserialize, Serialize};

pub use bound::Bound;
pub use cases::{Cases, Oracle};
pub use check::{Checked, Established, check};
pub use game::{Game, Stride};
pub(crate) use linear::Linear;
use obligations::Obligations;
pub use obligations::{Parent, locate, path_to};
pub use values::Symbol;
pub use witness::{Solver, Witness};

use crate::base::Limit;
use crate::base::words::printable;
use crate::board::Surface;
use crate::chase::Rules;

/// A proof that a strategy catches Pac-Man on every size of one surface.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    pub surface: Surface,
    pub starts: Covered,
    pub rules: Rules,
    /// Numbers that a state lists after its memory.
    pub quotients: Vec<Quotient>,
    /// The root comes first, and each node before its children.
    pub tree: Vec<Node>,
    #[serde(default, skip_serializing)]
    pub witnesses: Unread,
    #[serde(default, skip_serializing)]
    pub start_answers: Unread,
}

/// A field that stored proofs may have, and that the checker does not need.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Unread;

impl<'de> Deserialize<'de> for Unread {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde::de::IgnoredAny::deserialize(deserializer).map(|_| Self)
    }
}

/// The ghosts' starts that a proof covers. Pac-Man starts on every free cell.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Covered {
    Any,
    /// A ghost without a declared start goes everywhere.
    Declared,
    /// The `(x, y)` of each ghost.
    Cells(Vec<[i64; 2]>),
}

/// `inner // divisor`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quotient {
    pub inner: Linear,
    pub divisor: i64,
}

/// A set of states: those that pass the tests on the way down to it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Node {
    /// States where `test` is at least 0 go on to the node `yes`, and the others to `no`.
    Split { test: Linear, yes: usize, no: usize },
    /// Ranks are compared in lexicographic order, a short one being padded with zeros.
    Region {
        rank: Vec<Linear>,
        #[serde(default, skip_serializing)]
        answers: Unread,
    },
    /// No play comes here.
    Unreached,
}

/// A clause about the strategy, and the source line behind it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark {
    pub text: String,
    pub line: Option<u32>,
}

impl std::fmt::Display for Remark {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&printable(&self.text))?;
        self.line.map_or(Ok(()), |line| write!(out, " (line {line})"))
    }
}

/// Why a symbolic run ended early.
#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    /// The move is illegal in this case.
    Illegal(Box<Remark>),
    /// The evaluator cannot follow this construct.
    Unsupported(Box<Remark>),
    /// The proof is wrong.
    Rejected(String),
    Limit(Limit),
}

impl Stop {
    fn illegal(why: impl Into<String>) -> Self {
        Self::Illegal(Box::new(Remark { text: why.into(), line: None }))
    }

    pub fn unsupported(what: impl Into<String>) -> Self {
        Self::Unsupported(Box::new(Remark { text: what.into(), line: None }))
    }

    /// Blames `line`, unless a line is blamed already.
    fn at(mut self, line: u32) -> Self {
        if let Self::Illegal(remark) | Self::Unsupported(remark) = &mut self {
            remark.line.get_or_insert(line);
        }
        self
    }
}

impl std::fmt::Display for Stop {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Illegal(why) => write!(out, "it does not rule out that {why}"),
            Self::Unsupported(what) => write!(out, "a proof cannot follow {what}"),
            Self::Rejected(why) => out.write_str(why),
            Self::Limit(limit) => limit.fmt(out),
        }
    }
}
