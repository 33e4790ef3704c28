//! Proofs for every board size: their format, and their checker.
//!
//! A proof cuts the states into regions with a tree of linear tests. The checker runs the strategy symbolically from
//! each region, and requires that each step is legal, leads to a region, and lowers a rank where plays must end. It
//! solves nothing: for each case that it leaves out, a [`Solver`] must give a witness, which it checks by adding up
//! integers. A proof holds no witness, so it does not depend on how the strategy is translated.

mod bound;
mod cases;
mod check;
mod linear;
mod model;
mod obligations;
mod potential;
mod rounds;
mod run;
mod sizes;
#[cfg(test)]
mod tests;
mod values;
mod witness;

use serde::{Deserialize, Serialize};

pub use bound::Bound;
pub use cases::{Cases, Oracle, TEST_COST, Then};
pub use check::{Theorem, check, check_lemmas};
pub(crate) use linear::Linear;
pub use model::{Model, State, Stride};
pub use obligations::{Parent, locate, path_to};
pub use potential::Potential;
pub use sizes::{SideRange, Sizes};
pub use values::Symbol;
pub use witness::{Solver, Witness};

use crate::base::Limit;
use crate::base::words::printable;
use crate::board::Surface;
use crate::chase::Rules;

/// A proof about a strategy on many sizes of one surface. The first five fields are its [`Claim`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    #[serde(default)]
    pub goal: Goal,
    pub surface: Surface,
    #[serde(default)]
    pub sizes: Sizes,
    pub starts: Covered,
    pub rules: Rules,
    /// Numbers that a state lists last.
    pub quotients: Vec<Quotient>,
    /// The root comes first, and each node before its children.
    pub tree: Vec<Node>,
    /// Without this, the bound on rounds counts the values of the ranks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Deadline>,
    #[serde(default, skip_serializing)]
    pub witnesses: Unread,
    #[serde(default, skip_serializing)]
    pub start_answers: Unread,
}

/// What is to be shown of a strategy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Claim {
    pub goal: Goal,
    pub surface: Surface,
    pub sizes: Sizes,
    pub starts: Covered,
    pub rules: Rules,
}

impl Proof {
    pub fn claim(&self) -> Claim {
        let Self { surface, sizes, rules, .. } = *self;
        Claim { goal: self.goal.clone(), surface, sizes, starts: self.starts.clone(), rules }
    }
}

/// What holds of every play, beside that the strategy's moves are legal.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The ghosts catch Pac-Man.
    #[default]
    Capture,
    /// Pac-Man, whose strategy it is, is never caught.
    Survival,
    /// No reading of this lemma fails to run or breaks it. That is all of a lemma, unless it is an `eventually`.
    Lemma(String),
    /// The play comes to a true reading of this lemma, or to a capture.
    Reach(String),
}

impl Goal {
    /// Whether it says that plays end, which needs ranks.
    pub fn needs_ranks(&self) -> bool {
        matches!(self, Self::Capture | Self::Reach(_))
    }
}

/// A bound on rounds: each region's potential is at least `unit`, falls by that much in every round, and is at most
/// `most` at a start.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deadline {
    pub unit: i64,
    /// Its coefficients are constants.
    pub most: Potential,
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
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rank: Vec<Linear>,
        #[serde(default, skip_serializing_if = "Potential::is_zero")]
        potential: Potential,
        #[serde(default, skip_serializing)]
        answers: Unread,
    },
    /// No play comes here.
    Unreached,
}

/// A clause about the strategy, and the source line behind it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Remark {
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
pub(crate) enum Stop {
    /// In this case a move is illegal, or the play goes against the goal.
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

    /// Rejects the proof for `reason` unless `condition` holds.
    fn unless(condition: bool, reason: &str) -> Result<(), Self> {
        if condition { Ok(()) } else { Err(Self::Rejected(reason.into())) }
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
