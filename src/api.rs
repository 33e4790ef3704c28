//! Public methods of the crate's root types that need several folders, and so cannot live with their types.

use std::path::Path;

use crate::base::{Budget, Error, Result};
use crate::board::{Board, Graph, Shape, admit};
use crate::formats::{Boards, ReadOptions};
use crate::render::verification::{self as render, Screen};
use crate::report::{Header, Verification};
use crate::strategy::Strategy;

impl Board {
    /// The graph on the vertices `0..vertices` with these edges. Loops and repeated edges are dropped.
    ///
    /// ```
    /// use ghostcheck::{Board, Budget, Question, solve};
    ///
    /// let square = Board::from_edges("square", 4, [(0, 1), (1, 2), (2, 3), (3, 0)])?;
    /// assert_eq!(solve(&square, &Question::default(), &Budget::default())?.ghosts, 2);
    /// assert!(Board::from_edges("broken", 2, [(0, 2)]).is_err());
    /// # Ok::<(), ghostcheck::Error>(())
    /// ```
    pub fn from_edges(
        name: &str,
        vertices: u32,
        edges: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self> {
        let edges: Vec<(u32, u32)> = edges.into_iter().collect();
        if let Some((a, b)) = edges.iter().find(|(a, b)| a.max(b) >= &vertices) {
            return Err(Error::input(format!(
                "the edge ({a}, {b}) of {name} ends outside the vertices 0..{vertices}"
            )));
        }
        admit(name, vertices.into(), edges.len() as u128, &Budget::new(Some(u64::MAX), None))?;
        Ok(Self::new(name, Shape::Graph(Graph::new(vertices, edges))))
    }

    /// The one board in a file, in any format that the command line reads.
    pub fn load(path: impl AsRef<Path>, budget: &Budget) -> Result<Self> {
        Boards::open(&(&path).into(), &ReadOptions::default(), budget)?.one()
    }
}

impl Verification {
    /// The report that `ghostcheck verify` prints, without colour. It takes the strategy and board that were verified.
    pub fn to_text(&self, strategy: &Strategy, board: &Board) -> String {
        let report = render::report(self, Screen { board, strategy, width: render::USUAL_WIDTH });
        anstream::adapter::strip_str(&report).to_string()
    }

    /// The line that `ghostcheck verify --json` prints, traces included. It takes the board that was verified.
    pub fn to_json(&self, board: &Board) -> String {
        #[derive(serde::Serialize)]
        struct Line<F> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            fields: F,
        }

        let line = Line { header: board.into(), fields: self.fields(board) };
        serde_json::to_string(&line).expect("a result has only text for keys")
    }
}
