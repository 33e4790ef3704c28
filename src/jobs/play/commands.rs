//! What a person can ask of a session, and how that is written on a line.

use super::Session;
use crate::base::words::shortened;
use crate::base::{Error, Result};
use crate::board::{Board, Cell, Shape};
use crate::report::PlayState;

/// A step on a lattice or in a maze.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// Towards a smaller x.
    Left,
    /// Towards a greater x.
    Right,
    /// Towards a smaller y.
    Up,
    /// Towards a greater y.
    Down,
}

/// One thing that a person asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayCommand {
    /// Start the piece to move on this cell, or move it there.
    Go(Cell),
    /// Move it by one step.
    Step(Direction),
    /// Leave it where it is.
    Stay,
    /// Ask for a best move.
    Hint,
    /// Take back the latest choice.
    Undo,
    /// Take back every choice.
    Restart,
    /// Stop playing. The session itself does nothing.
    Quit,
}

impl Direction {
    /// The direction of a key of WASD or hjkl.
    pub fn of_key(key: char) -> Option<Self> {
        match key.to_ascii_lowercase() {
            'a' | 'h' => Some(Self::Left),
            'd' | 'l' => Some(Self::Right),
            'w' | 'k' => Some(Self::Up),
            's' | 'j' => Some(Self::Down),
            _ => None,
        }
    }

    /// The square one step from `(x, y)`, round a joined edge if need be. It may be a wall, or off the board.
    pub(crate) fn beside(self, board: &Board, (x, y): (i64, i64)) -> (i64, i64) {
        let along =
            |at: i64, side: u32, wraps: bool| if wraps { (at - 1).rem_euclid(side.into()) + 1 } else { at };
        let (x, y) = match self {
            Self::Left => (x - 1, y),
            Self::Right => (x + 1, y),
            Self::Up => (x, y - 1),
            Self::Down => (x, y + 1),
        };
        (along(x, board.size().0, board.wraps().0), along(y, board.size().1, board.wraps().1))
    }
}

impl Session {
    /// Reads a typed line. It gives nothing for a blank line or a comment.
    ///
    /// A vertex's name outranks a command, unless a colon comes before the command.
    pub fn read(&self, line: &str) -> Result<Option<PlayCommand>> {
        let line = line.trim();
        let unknown = match self.cell_named(line) {
            Ok(cell) => return Ok(Some(PlayCommand::Go(cell))),
            Err(error) => error,
        };
        let is_graph = matches!(self.opponent().board.shape(), Shape::Graph(_));
        let word = line.strip_prefix(':').unwrap_or(line).to_lowercase();
        let direction = match word.as_str() {
            "left" => Some(Direction::Left),
            "right" => Some(Direction::Right),
            "up" => Some(Direction::Up),
            "down" => Some(Direction::Down),
            key => key.parse().ok().and_then(Direction::of_key),
        };
        Ok(Some(match (direction.filter(|_| !is_graph), word.as_str()) {
            (Some(direction), _) => PlayCommand::Step(direction),
            (_, "stay" | ".") => PlayCommand::Stay,
            (_, "hint" | "?") => PlayCommand::Hint,
            (_, "undo" | "u") => PlayCommand::Undo,
            (_, "restart" | "r") => PlayCommand::Restart,
            (_, "quit" | "q") => PlayCommand::Quit,
            _ if line.is_empty() || line.starts_with('#') => return Ok(None),
            _ => {
                let steps =
                    if is_graph { "a vertex's name" } else { "a cell such as 3,4, up, down, left, right" };
                return Err(Error::input(format!(
                    "{unknown}. Write {steps}, stay, hint, undo, restart or quit"
                )));
            }
        }))
    }

    /// Carries out a command, and gives the game as it then stands. A command that is refused changes nothing.
    pub fn apply(&mut self, command: PlayCommand) -> Result<PlayState> {
        let mut hint = None;
        match command {
            PlayCommand::Go(cell) => self.go(cell)?,
            PlayCommand::Step(direction) => {
                let board = self.opponent().board;
                let (x, y) = direction.beside(board, board.coordinates(self.mover()?));
                let wall = || Error::input(format!("a wall is in the way to ({x}, {y})"));
                self.go(board.cell_at(x, y).ok_or_else(wall)?)?;
            }
            PlayCommand::Stay => self.go(self.mover()?)?,
            PlayCommand::Hint => hint = self.hint()?,
            PlayCommand::Undo => self.undo(),
            PlayCommand::Restart => self.restart()?,
            PlayCommand::Quit => {}
        }
        Ok(PlayState { hint, ..self.state() })
    }

    /// The cell written `text`: a vertex's name, or else `3,4`, `3 4` or `(3, 4)`.
    pub fn cell_named(&self, text: &str) -> Result<Cell> {
        cell_named(self.opponent().board, text)
    }

    fn mover(&self) -> Result<Cell> {
        let state = self.state();
        let why = if state.is_decided() { "the game is over" } else { "choose a cell to start on first" };
        state.mover().ok_or_else(|| Error::input(why))
    }
}

pub fn cell_named(board: &Board, text: &str) -> Result<Cell> {
    let cell = if let Shape::Graph(graph) = board.shape() {
        graph.vertex_named(text).or_else(|| graph.vertex_named(&format!("({text})")))
    } else {
        let numbers = text.split(['(', ')', '[', ']', ',', ' ', '\t']).filter(|part| !part.is_empty());
        match numbers.map(str::parse).collect::<Result<Vec<i64>, _>>().as_deref() {
            Ok(&[x, y]) => board.cell_at(x, y),
            _ => None,
        }
    };
    cell.ok_or_else(|| Error::input(format!("`{}` is no cell of {}", shortened(text, 80), board.title())))
}
