//! The report on a game on a graph. Vertices are given by the ids of their file, and players as 0 and 1.

use serde::Serialize;

use super::Winner;
use crate::report::{Exit, Header};

/// An arena under one winning condition: its solution, or the verdict on a claimed solution.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ArenaReport {
    /// The name of the file.
    #[serde(flatten)]
    pub header: Header,
    /// The winning condition.
    pub objective: Condition,
    /// The number of vertices.
    pub vertices: usize,
    /// What was found.
    #[serde(flatten)]
    pub finding: ArenaFinding,
    /// Signs that the file or the condition is not what the user meant.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) edges: usize,
    #[serde(skip)]
    pub(crate) names: VertexNames,
}

impl ArenaReport {
    /// A refuted strategy is a refutation. A solved game is a success, whoever wins.
    pub fn exit(&self) -> Exit {
        match self.finding {
            ArenaFinding::Checked(StrategyCheck { verdict: StrategyVerdict::Refuted, .. }) => Exit::Refuted,
            _ => Exit::Success,
        }
    }

    /// The solution, unless a claimed one was checked instead.
    pub fn solution(&self) -> Option<&ArenaSolution> {
        if let ArenaFinding::Solved(solution) = &self.finding { Some(solution) } else { None }
    }
}

/// What player 0 must achieve. A set lists ids, labels or `priority:N`, with commas. JSON gives only the kind.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// The highest priority that recurs is even.
    #[default]
    MaxParity,
    /// The lowest priority that recurs is even.
    MinParity,
    /// The play visits the set.
    Reach(String),
    /// The play never visits the set.
    Avoid(String),
    /// The play visits the set again and again.
    Buchi(String),
    /// The play ends, and its labels, joined, match a regular expression.
    Regex {
        /// The expression.
        pattern: String,
        /// Whether it is enough that some beginning of the play matches.
        prefix: bool,
    },
}

impl Serialize for Condition {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::MaxParity => "max-parity",
            Self::MinParity => "min-parity",
            Self::Reach(_) => "reach",
            Self::Avoid(_) => "avoid",
            Self::Buchi(_) => "buchi",
            Self::Regex { .. } => "regex",
        })
    }
}

/// The two kinds of result about an arena.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum ArenaFinding {
    /// The game was solved.
    Solved(Box<ArenaSolution>),
    /// Claimed strategies were checked.
    Checked(StrategyCheck),
}

/// The winning regions and strategies. Lists with an entry for each vertex are in order of id.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ArenaSolution {
    /// The number of edges.
    pub edges: usize,
    /// Where the play begins.
    pub start: u32,
    /// Who wins from the start.
    pub winner: Winner,
    /// The moves from the start that win for its owner.
    pub winning_moves: Vec<u32>,
    /// The number of moves of `play`.
    pub plies: Option<u32>,
    /// The best play, if the winner can force it to end.
    pub play: Option<Vec<u32>>,
    /// Who wins from each vertex.
    pub winners: Vec<u8>,
    /// The ids, if they have gaps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ids: Option<Vec<u32>>,
    /// Both players' winning strategies.
    #[serde(flatten)]
    pub strategies: Strategies,
    /// In a reachability, safety or regular game: whether the player who must prevent the goal never has a choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_player: Option<bool>,
    /// In such a game: the moves that force the goal from each vertex.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distances: Option<Vec<Option<u32>>>,
    /// Present if the strategies were verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<StrategyVerdict>,
    /// The vertices of the arena or of the product, if the request asked for a file that needs them.
    #[serde(skip)]
    pub(crate) graph: Vec<GraphVertex>,
}

/// Winning strategies, with or without memory.
#[derive(Debug, Clone, Serialize)]
pub enum Strategies {
    /// For each vertex, the owner's move if the owner wins there.
    #[serde(rename = "strategy")]
    Positional(Vec<Option<u32>>),
    /// The states of the arena's product with the automaton of a regular expression. The arena's vertices come first.
    #[serde(rename = "product")]
    Product(Vec<ProductState>),
}

/// A vertex together with a state of the automaton.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ProductState {
    /// The vertex.
    pub id: u32,
    /// The automaton's state.
    pub memory: u32,
    /// Who wins from here.
    pub winner: u8,
    /// The owner's move if the owner wins, as an index in the list of states.
    pub next: Option<u32>,
}

/// A vertex as drawings and written games need it. Moves are indices in the list of these vertices.
#[derive(Debug, Clone)]
pub(crate) struct GraphVertex {
    /// The owner in the file.
    pub owner: u8,
    /// The owner in the max-parity game that was solved. It differs only where the play ends.
    pub solved_owner: u8,
    /// The file's priority under a parity condition, and else that of the game that was solved.
    pub priority: u32,
    pub successors: Vec<u32>,
    pub winning_move: Option<u32>,
    pub distance: Option<u32>,
}

/// The verdict on claimed strategies.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct StrategyCheck {
    /// How many vertices have a claimed winner.
    pub vertices_claimed: usize,
    /// Whether the strategies win from all of them.
    pub verdict: StrategyVerdict,
    /// If they do: the claimed winner of each vertex, in order of id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winners: Option<Vec<Option<u8>>>,
    /// If they do not: a play that shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<LosingPlay>,
}

/// Whether strategies win.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StrategyVerdict {
    /// Each wins from every vertex that is claimed for its player.
    Valid,
    /// One fails.
    Refuted,
}

/// A play that follows a player's strategy from a vertex claimed for that player, and is not won.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct LosingPlay {
    /// The player whose strategy fails.
    pub player: u8,
    /// The vertices of the play.
    pub play: Vec<u32>,
    /// What happens at the last vertex.
    #[serde(flatten)]
    pub ending: Ending,
}

/// How a losing play ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "ending", rename_all = "snake_case")]
pub enum Ending {
    /// The play is over, and the opponent has won.
    Lost,
    /// The strategy gives no move.
    NoMove,
    /// The strategy's move follows no edge.
    Illegal {
        /// The vertex that it moves to.
        #[serde(skip)]
        to: u32,
    },
    /// The play returns to an earlier vertex, and repeats for ever.
    Loop {
        /// The index of that vertex in the play.
        loop_start: usize,
    },
}

/// The id and the label that a file gives to each vertex.
#[derive(Debug, Clone, Default)]
pub(crate) struct VertexNames {
    /// In increasing order, once the file is read.
    pub ids: Vec<u32>,
    /// All the labels, concatenated.
    pub labels: String,
    /// Where each vertex's label lies in `labels`.
    pub spans: Vec<(u32, u32)>,
}

impl VertexNames {
    /// The label of the vertex with this index. It is empty if the vertex has none.
    pub fn label(&self, vertex: u32) -> &str {
        let (start, end) = self.spans[vertex as usize];
        &self.labels[start as usize..end as usize]
    }

    #[inline]
    pub fn has_gaps(&self) -> bool {
        self.ids.last().is_some_and(|&highest| highest as usize + 1 != self.ids.len())
    }

    /// The index of the vertex with this id.
    #[inline]
    pub fn vertex(&self, id: u32) -> Option<u32> {
        if self.has_gaps() {
            return self.ids.binary_search(&id).ok().map(|vertex| vertex as u32);
        }
        ((id as usize) < self.ids.len()).then_some(id)
    }
}
