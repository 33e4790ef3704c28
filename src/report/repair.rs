//! What `repair` finds.

use serde::Serialize;

use super::{Exit, Header, VerifyReport};
use crate::base::{Limit, Result};
use crate::chase::Rules;
use crate::strategy::{Diagnostic, Start, Strategy};

/// The edits that mend a strategy on a sweep. `--json` prints each of its [suggestions](Self::suggestions).
#[derive(Debug)]
#[non_exhaustive]
pub struct RepairReport {
    /// The name of the sweep, and what was read if it is one board from a file.
    pub header: Header,
    /// The strategy as it was given.
    pub strategy: Strategy,
    /// Where the ghosts start.
    pub start: Start,
    /// The rules of the chase.
    pub rules: Rules,
    /// How many boards the sweep has.
    pub boards: usize,
    /// On how many of them the strategy does not win. No edit is tried if there are none.
    pub failing: usize,
    /// The verdict on the smallest of those boards, or why there is none.
    pub first_failure: Option<Result<VerifyReport>>,
    /// Whether one of its lemmas is false on a board where it wins.
    pub has_false_lemma: bool,
    /// How many edits were tried.
    pub tried: usize,
    /// How many of them the time or the memory left undecided, and the first limit that was reached.
    pub undecided: Option<(usize, Limit)>,
    /// The edits that win on every board, the likeliest first.
    pub suggestions: Vec<Suggestion>,
    /// Warnings about code in the strategy that is legal but suspicious.
    pub warnings: Vec<Diagnostic>,
}

impl RepairReport {
    /// Success if the strategy needs no edit, or one was found.
    pub fn exit(&self) -> Exit {
        if self.failing == 0 || !self.suggestions.is_empty() { Exit::Success } else { Exit::NoAnswer }
    }
}

/// One edit, verified on every board of the sweep.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The name of the sweep.
    #[serde(flatten)]
    pub header: Header,
    /// The first line that changes, counted from 1.
    pub line: u32,
    /// The whole lines that change, with their indentation and without the last line end.
    pub before: String,
    /// What takes their place.
    pub after: String,
    /// What the edit changes.
    pub kind: EditKind,
    /// On how many boards it was verified.
    pub boards: usize,
    /// The rules that it was verified under.
    pub rules: Rules,
    /// The longest chase on any of the boards, for a strategy of the ghosts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    /// Why it is ranked behind the edits that have none.
    pub caveats: Vec<Caveat>,
    /// What `prove` made of it, if that was tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<ProofAttempt>,
    /// The whole mended file.
    pub source: String,
}

/// What an edit changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EditKind {
    /// `x` for `y`, `width` for `height`, or `dx` for `dy`.
    Axis,
    /// One ghost, or Pac-Man, for another.
    Piece,
    /// One variable for another.
    Variable,
    /// The axis or a piece, throughout an expression or a statement.
    Throughout,
    /// One comparison for another.
    Comparison,
    /// `+` for `-`, or `b - a` for `a - b`.
    Sign,
    /// A number one higher or lower.
    OffByOne,
    /// `*`, `//` or `%` for another, or `=` for `+=`.
    Arithmetic,
    /// A `not` added or removed, or `True` for `False`.
    Negation,
    /// `and` for `or`.
    Connective,
    /// One string, or one member of an `Enum`, for another.
    Constant,
    /// One function for another, such as `min` for `max`.
    Function,
    /// Two arguments, or the parts of a pair, exchanged.
    Order,
    /// `if` for `elif`, `break` for `continue`, or a missing `return` or `break`.
    Flow,
    /// A missing `+ 1`, `- 1`, `abs`, `sign` or minus.
    Insertion,
}

/// A reason to doubt that a winning edit is what the author meant. The later ones weigh more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Caveat {
    /// One of the file's lemmas is false after it.
    FalseLemma,
    /// It changes where the ghosts start, or how many there are.
    MovesStarts,
    /// It loses on a larger board than the sweep has.
    LosesElsewhere,
    /// In a sample of plays, a line no longer runs or moves a piece, or a condition no longer matters.
    SwitchesOff,
}

/// What a short run of `prove` made of an edit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ProofAttempt {
    /// The sizes that were asked for, as `prove` takes them.
    pub sizes: String,
    /// The verdict of `prove`.
    pub verdict: &'static str,
    /// Whether a proof covers all those sizes. It leaves out any on which the file is bad input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every_size: Option<bool>,
    /// The smallest board on which the edit loses, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}
