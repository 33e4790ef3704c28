//! The report on Tetris. Pieces are the letters `OILJSZT`, and a well is its rows from the top, in `#` and `.`.

use serde::Serialize;

use super::Method;
use crate::report::Header;

/// What was found about one well.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct TetrisReport {
    /// The name of the well.
    #[serde(flatten)]
    pub header: Header,
    /// The result of the task that the request gave.
    #[serde(flatten)]
    pub finding: TetrisFinding,
}

/// The result of each task.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum TetrisFinding {
    /// The game against an adversary was solved.
    Solved(TetrisSolution),
    /// The heuristic player played random pieces.
    Played(HeuristicGames),
    /// The heuristic player's weights were tuned.
    Tuned(Tuning),
    /// One placement was scored.
    Scored(Score),
}

/// The rules of a game of Tetris.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct TetrisRules {
    /// The well's width.
    #[serde(skip)]
    pub width: u32,
    /// The well's height.
    #[serde(skip)]
    pub height: u32,
    /// How many pieces the player sees, counting the one to place.
    pub vision: u8,
    /// When a piece that sticks out loses.
    pub overflow: Overflow,
    /// Which pieces come.
    #[serde(flatten)]
    pub pieces: Pieces,
}

/// When a piece that sticks out of the well loses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Overflow {
    /// A piece that lands above the top loses
    #[default]
    Before,
    /// Full rows are cleared first
    After,
}

/// Which pieces come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Pieces {
    /// Any of some pieces may come each time.
    Any {
        /// Their letters. A request may also say `all`.
        pieces: String,
        /// The most squares that come in a row.
        max_squares: Option<u16>,
    },
    /// The pieces come in a fixed order, again and again.
    Repeat {
        /// Their letters.
        repeat: String,
    },
}

/// Whether the player can go on for ever against an adversary.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct TetrisSolution {
    /// The rules.
    #[serde(flatten)]
    pub rules: TetrisRules,
    /// Whether the player survives.
    pub verdict: TetrisVerdict,
    /// How long the player lasts.
    #[serde(flatten)]
    pub lifetime: Lifetime,
    /// The least height at which the player survives.
    pub least_height: Option<u32>,
    /// A surviving strategy for that height. Its first state is the empty well.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Vec<TetrisState>>,
    /// The play against the longest defence, if the player loses.
    #[serde(flatten)]
    pub loss: Option<LostGame>,
    /// How the result was found.
    pub method: Method,
    /// What the exhaustive search counted, if it ran.
    #[serde(flatten)]
    pub counts: Option<StateCounts>,
}

/// Whether the player survives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TetrisVerdict {
    /// The player can go on for ever.
    Survives,
    /// The player loses, at this height and at every lower one.
    Loses,
}

/// The most pieces that the player can be sure to place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Lifetime {
    /// The exact number, or `None` if there is no end.
    #[serde(rename = "pieces_placed")]
    Exactly(Option<usize>),
    /// An upper bound, from the pruned search.
    #[serde(rename = "pieces_placed_at_most")]
    AtMost(usize),
}

/// A state of a surviving strategy, with the adversary to move.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct TetrisState {
    /// The rows that hold something.
    pub rows: Vec<String>,
    /// The pieces that are announced and not yet placed.
    pub waiting: String,
    /// The player's reply to each piece that may be announced.
    pub replies: Vec<TetrisReply>,
}

/// What the player does when a piece is announced.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct TetrisReply {
    /// The new piece.
    pub announced: char,
    /// Where the oldest piece goes. Nothing is placed until the player sees enough pieces.
    pub placement: Option<Placement>,
    /// The index of the state that follows.
    pub next: usize,
}

/// A piece where it lands, before any row is cleared.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// Its letter.
    pub piece: char,
    /// Its cells as `[column, row]`, from the bottom left.
    pub cells: [[u32; 2]; 4],
}

/// A play that the player loses.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct LostGame {
    /// Every piece that was announced, in order.
    pub sequence: String,
    /// The pieces that were placed.
    pub placements: Vec<Placement>,
    /// The well before each placement, and then the well in which the next piece does not fit.
    #[serde(skip)]
    pub(crate) wells: Vec<Vec<String>>,
}

/// The states of the whole arena that have the adversary to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StateCounts {
    /// All of them.
    pub states: u64,
    /// Those from which the player survives.
    pub safe_states: u64,
}

/// The features of a placement: filled cells or floor right below it, filled cells or walls beside it, rows cleared,
/// the height of its lowest row, and the empty cells that it covers.
pub type Features = [u32; 5];

/// How the heuristic player scores placements.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Weights {
    /// One for each of the [`Features`]. The first three count for a placement, and the last two against it.
    #[serde(rename = "weights")]
    pub features: [f64; 5],
    /// What a placement counts for, compared with the one before it.
    pub discount: f64,
}

impl Default for Weights {
    /// The weights that `game tetris 10x8 --tune 12 --vision 2 --max-pieces 5000` finds.
    fn default() -> Self {
        Self { features: [4.38, 4.74, 6.71, 0.63, 4.83], discount: 1.0 }
    }
}

/// Games of the heuristic player.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct HeuristicGames {
    /// The rules.
    #[serde(flatten)]
    pub rules: TetrisRules,
    /// The player's weights.
    #[serde(flatten)]
    pub weights: Weights,
    /// The number of pieces after which a game is stopped.
    pub max_pieces: u64,
    /// How many games lasted that long.
    pub games_at_limit: usize,
    /// The length of the shortest game.
    pub pieces_placed: u64,
    /// The lengths of the games.
    pub spread: Spread,
    /// Each game.
    pub games: Vec<HeuristicGame>,
}

/// The numbers of pieces that several games placed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Spread {
    /// The minimum.
    pub least: u64,
    /// The median, rounded down.
    pub median: u64,
    /// The maximum.
    pub most: u64,
}

/// One game of the heuristic player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HeuristicGame {
    /// The seed of its random pieces.
    pub seed: u64,
    /// The pieces that were placed.
    pub pieces_placed: u64,
    /// The rows that were cleared.
    pub rows_cleared: u64,
    /// The greatest height that the stack had between two pieces.
    pub peak_height: u8,
}

/// A search for weights.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The rules.
    #[serde(flatten)]
    pub rules: TetrisRules,
    /// The weights of the last generation.
    #[serde(flatten)]
    pub weights: Weights,
    /// Each generation.
    pub generations: Vec<Generation>,
}

/// The best candidates of one generation.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Generation {
    /// The mean of their weights.
    #[serde(flatten)]
    pub weights: Weights,
    /// The pieces that they placed in a game, on average.
    pub mean_pieces: f64,
}

/// The score of one placement.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The score, to nine decimals.
    #[serde(serialize_with = "whole_if_possible")]
    pub score: f64,
    #[serde(skip)]
    pub(crate) features: Features,
    #[serde(skip)]
    pub(crate) weights: Weights,
}

fn whole_if_possible<S: serde::Serializer>(&number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        serializer.serialize_i64(number as i64)
    } else {
        serializer.serialize_f64(number)
    }
}
