//! The reports on Hex and Go. A position is its rows from the top, in `B`, `W` and `.`, with `/` between them.

use serde::Serialize;

use super::{Method, Winner};
use crate::report::Header;

/// A cell as `[row, column]`, from `[0, 0]` at the top left.
pub type Point = [usize; 2];

/// The column's letter and the row's number, from `a1` at the top left.
pub(crate) fn point_name([row, column]: Point) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// The colour of a stone or of a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// Moves first on an empty board
    Black,
    /// Moves second
    White,
}

impl Colour {
    pub(crate) fn other(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::Black { "black" } else { "white" }
    }
}

/// Who wins a position of Hex or of first-capture Go, and how.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct StonesSolution {
    /// Whose turn it is.
    pub to_move: Colour,
    /// Who wins. The first player is the one to move.
    pub winner: Winner,
    /// The winner's colour, unless the game is a draw.
    pub winning_colour: Option<Colour>,
    /// The cells where the player to move wins, such as `b2`.
    pub winning_moves: Vec<String>,
    /// Whether those are all. If not, the search stopped at the first.
    pub winning_moves_complete: bool,
    /// The length of the game when the winner hurries and the loser delays. Only the exhaustive search gives it.
    pub plies: Option<u32>,
    /// How the result was found.
    pub method: Method,
    /// The reachable positions, after an exhaustive search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<u64>,
    /// The positions that a pruned search visited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions_visited: Option<u64>,
}

/// A solved position of Hex.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct HexReport {
    /// The name of the board.
    #[serde(flatten)]
    pub header: Header,
    /// The position that was solved.
    pub position: String,
    /// Who wins.
    #[serde(flatten)]
    pub solution: StonesSolution,
    /// What the exhaustive search counted, if it ran.
    #[serde(flatten)]
    pub counts: Option<HexCounts>,
    /// The parts of the input that were skipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) any_sides: bool,
}

/// What the exhaustive search of Hex counts.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct HexCounts {
    /// The moves between reachable positions.
    pub moves: u64,
    /// The reachable positions in which the game is over.
    pub terminal_positions: u64,
    /// Those of them that nobody has won.
    pub draws: u64,
    /// The ways to fill the board, reachable or not, that do not have exactly one winner.
    pub bad_colourings: u64,
}

/// The chains of a Go board, and the winner of first-capture Go from it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct GoReport {
    /// The name of the board.
    #[serde(flatten)]
    pub header: Header,
    /// The position, after any moves.
    pub position: String,
    /// Who wins first-capture Go, if that was solved.
    #[serde(flatten)]
    pub solution: Option<StonesSolution>,
    /// Every chain, in the reading order of their first stones.
    pub chains: Vec<GoChain>,
    /// The stones of the chains that have no liberty.
    pub captured: Vec<Point>,
    /// The position without those stones, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_captures: Option<String>,
    /// The stones that the moves captured.
    pub prisoners: Prisoners,
    /// The stone that the request asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stone: Option<GoStone>,
    /// The parts of the input that were skipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Why first-capture Go was not solved, on a board where a user might expect it.
    #[serde(skip)]
    pub why_unsolved: Option<String>,
    #[serde(skip)]
    pub(crate) suicide: bool,
    #[serde(skip)]
    pub(crate) pass: bool,
}

/// Stones of one colour that are joined along the lines.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct GoChain {
    /// Their colour.
    pub colour: Colour,
    /// Their cells.
    pub stones: Vec<Point>,
    /// The empty cells next to them, in reading order.
    pub liberties: Vec<Point>,
    /// The number of liberties.
    pub liberty_count: usize,
}

/// One stone of a Go board.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct GoStone {
    /// Its colour.
    pub colour: Colour,
    /// The empty cells next to this stone itself.
    pub liberties: Vec<Point>,
    /// Its chain, in depth-first order from this stone.
    pub chain: GoChain,
}

/// The numbers of captured stones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Prisoners {
    /// Black stones that were captured.
    pub black: usize,
    /// White stones that were captured.
    pub white: usize,
}

/// The number of legal Go positions on a board of one size.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct GoCountReport {
    /// The name of the board.
    #[serde(flatten)]
    pub header: Header,
    /// The ways to place stones so that every chain has a liberty.
    pub legal_positions: u64,
    /// The board's width and height.
    #[serde(skip)]
    pub(crate) size: (usize, usize),
}
