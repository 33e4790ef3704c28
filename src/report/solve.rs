//! What the solver is asked, and what it answers about one board.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Header;
use crate::board::{Board, Cell};
use crate::chase::Rules;

/// What to find out about a board. The default asks for the cop number and its capture time, under the standard rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// How many ghosts play. `None` asks for the fewest that win.
    pub ghosts: Option<u32>,
    /// The rules of the chase.
    pub rules: Rules,
    /// Whether the capture time and a best placement are wanted.
    pub with_time: bool,
}

impl Default for Question {
    fn default() -> Self {
        Self { ghosts: None, rules: Rules::default(), with_time: true }
    }
}

/// The answer to a [`Question`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The cop number, or the number that was asked about.
    pub ghosts: u32,
    /// Whether that many ghosts catch Pac-Man.
    pub ghosts_win: bool,
    /// Rounds from a best placement, if the ghosts win and the time was asked for.
    pub capture_time: Option<u32>,
    /// A best placement, as the numbers of its cells (see [`Board::label`]) in increasing order, the same on every run.
    /// It comes with the time, except on a board without cells and for more than a million ghosts that outnumber the
    /// cells.
    pub placement: Option<Vec<Cell>>,
}

impl Solution {
    /// Who wins, without the time.
    pub(crate) fn decided(ghosts: u32, ghosts_win: bool) -> Self {
        Self { ghosts, ghosts_win, capture_time: None, placement: None }
    }

    /// The winner's name in JSON: `ghosts` or `pacman`.
    pub fn winner(&self) -> &'static str {
        if self.ghosts_win { "ghosts" } else { "pacman" }
    }
}

/// The report of [`jobs::solve`](crate::jobs::solve) on one board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solved {
    /// The board's name, and what was read if it came from a file.
    pub header: Header,
    /// For a graph of a stream, the number of its line, from 1.
    pub line: Option<u64>,
    /// What was asked.
    pub question: Question,
    /// The answer.
    pub solution: Solution,
    /// The board's graph6 code, if the request filters by cop number.
    pub graph6: Option<String>,
    pub(crate) board: Option<Arc<Board>>,
}

impl Solved {
    /// The board. A small graph of a stream is solved without one, unless the request says to keep boards.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_deref()
    }
}

impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { header, line, question, solution, graph6, board: _ } = self;
        let placement = solution.placement.as_deref().map(|cells| match self.board() {
            Some(board) => Placement::Names(cells.iter().map(|&cell| board.cell_json(cell)).collect()),
            None => Placement::Numbers(cells),
        });
        let fields = Fields {
            header,
            line: *line,
            cop_number: question.ghosts.is_none().then_some(solution.ghosts),
            ghosts: question.ghosts,
            winner: question.ghosts.map(|_| solution.winner()),
            capture_time: solution.capture_time,
            placement,
            per_tile: self.board().is_some_and(Board::is_plane),
            rules: question.rules,
            graph6: graph6.as_deref(),
        };
        fields.serialize(out)
    }
}

/// The JSON object of a [`Solved`].
#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    header: &'a Header,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cop_number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ghosts: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capture_time: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placement: Option<Placement<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    per_tile: bool,
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph6: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Placement<'a> {
    /// The vertices of a graph6 code are called by their numbers.
    Numbers(&'a [Cell]),
    Names(Vec<serde_json::Value>),
}
