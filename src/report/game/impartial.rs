//! The reports on impartial games: Nim and its variants, Euclid's game, the strip, their sums, and Chomp.

use serde::Serialize;

use super::{Method, Winner};
use crate::report::Header;

/// A solved position of Nim, Euclid's game, the strip or a sum.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ImpartialReport {
    /// The name of the position.
    #[serde(flatten)]
    pub header: Header,
    /// Who wins.
    pub winner: Winner,
    /// The positions that winning moves lead to, up to 1,000 of them.
    pub winning_moves: Vec<Position>,
    /// Whether those are all.
    pub winning_moves_complete: bool,
    /// The Grundy value, in normal play.
    pub grundy: Option<u64>,
    /// Whether the player who moves last loses.
    pub misere: bool,
    /// The length of the game when the winner hurries and the loser delays. Only the search gives it.
    pub plies: Option<u32>,
    /// How the result was found.
    pub method: Method,
    /// What the search counted, if it ran.
    #[serde(flatten)]
    pub search: Option<SearchCounts>,
    /// What is particular to the game.
    #[serde(flatten)]
    pub details: Details,
    /// The name of the theorem that covers these rules.
    #[serde(skip)]
    pub(crate) theorem: Option<&'static str>,
}

/// A position, in the form that suits its game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Position {
    /// The heaps of Nim, or Euclid's two numbers.
    Numbers(Vec<u64>),
    /// The cells of a strip, such as `.oo.o`.
    Cells(String),
    /// The terms of a sum, such as `nim:1,3`.
    Terms(Vec<String>),
}

/// What the exhaustive search counts.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct SearchCounts {
    /// The positions that it reached.
    pub positions: u64,
    /// The moves from the start.
    pub first_moves: u64,
    /// The positions on which the theorem and the search disagree, if there is a theorem.
    pub theorem_exceptions: Option<u64>,
}

/// The start of a game, and the facts that only this game has.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Details {
    /// Nim or a variant.
    Nim {
        /// The heaps.
        #[serde(skip)]
        heaps: Vec<u64>,
        /// What a move may take.
        #[serde(skip)]
        rule: NimRule,
        /// The values of single heaps, for a variant in normal play.
        #[serde(flatten)]
        sequence: Option<NimSequence>,
    },
    /// Euclid's game.
    Euclid {
        /// The two numbers.
        #[serde(skip)]
        pair: [u64; 2],
        /// Whether a move may reach 0.
        #[serde(skip)]
        allow_zero: bool,
    },
    /// Stones on a strip.
    Strip {
        /// The cells.
        #[serde(skip)]
        cells: String,
        /// The stones on even cells, counting cells from 1.
        even_stones: usize,
        /// The stones on odd cells.
        odd_stones: usize,
    },
    /// A sum of games.
    Sum {
        /// The terms.
        #[serde(skip)]
        terms: Vec<String>,
        /// The Grundy value of each term.
        term_values: Vec<u64>,
    },
}

/// What a move may take from one heap.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NimRule {
    /// Any number of matches.
    #[default]
    Any,
    /// One of these numbers, such as `1,2,3`.
    Subtract(String),
    /// At least half of the heap, rounded up.
    AtLeastHalf,
    /// At least half of the heap, rounded down, and at least one match.
    AtLeastHalfRoundedDown,
    /// What this octal code allows, such as `0.77`.
    Octal(String),
}

/// The Grundy values of single heaps.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct NimSequence {
    /// The values from the empty heap to the largest one of the position, or to 1,024.
    pub heap_values: Vec<u64>,
    /// Their period, if one is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<Period>,
    /// The first 32 values, however small the heaps are.
    #[serde(skip)]
    pub(crate) first_values: Vec<u64>,
}

/// How the values of single heaps repeat for ever.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Period {
    /// The first heap of the periodic part.
    pub start: u64,
    /// The number of heaps after which the values repeat.
    pub length: u64,
}

/// A solved bar of Chomp.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ChompReport {
    /// The name of the bar.
    #[serde(flatten)]
    pub header: Header,
    /// Who wins.
    pub winner: Winner,
    /// The winning squares as `(row, column)`, counted from the poison at `(0, 0)`.
    pub winning_moves: Vec<(usize, u64)>,
    /// The Grundy value.
    pub grundy: u64,
    /// The length of the game when the winner hurries and the loser delays.
    pub plies: u32,
    /// Always the exhaustive search.
    pub method: Method,
    /// The positions that can be reached.
    pub positions: u64,
    /// The moves between them.
    pub moves: u64,
    /// The positions in which the player to move loses.
    pub losing_positions: u64,
    /// The positions where "the player to move loses exactly if the Grundy value is 0" fails.
    pub theorem_exceptions: u64,
    /// The lengths of the rows, from the top.
    #[serde(skip)]
    pub rows: Vec<u64>,
}
