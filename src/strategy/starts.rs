//! Which positions a play may begin from.

use super::{Interpreter, Position};
use crate::base::words::{counted, listed, printable};
use crate::base::{Error, Result};
use crate::board::{Board, Cell, Cells, Shape};

/// Where the ghosts start. Pac-Man starts on every free cell.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Where the strategy declares, or else on the maze's markers, or else everywhere.
    #[default]
    Declared,
    /// Everywhere.
    Any,
    /// On these cells, one for each ghost, written `x,y` or as a vertex's name.
    Cells(Vec<String>),
}

impl std::str::FromStr for Start {
    type Err = Error;

    /// Reads `declared`, `any`, or cells such as `1,1 5,5` and `(1, 1) (5, 5)`. A name with spaces goes in double
    /// quotes.
    fn from_str(text: &str) -> Result<Self> {
        let mut cells = vec![String::new()];
        let (mut quoted, mut bracketed) = (false, false);
        for character in text.chars() {
            let cell = cells.last_mut().expect("there is always a cell being read");
            match character {
                '"' => quoted = !quoted,
                _ if quoted => cell.push(character),
                '(' => bracketed = true,
                ')' => {
                    bracketed = false;
                    cells.push(String::new());
                }
                ',' if cell.is_empty() => {}
                ' ' | '\t' if bracketed || cell.ends_with(',') => {}
                ' ' | '\t' | ';' => cells.push(String::new()),
                _ => cell.push(character),
            }
        }
        cells.retain(|cell| !cell.is_empty());
        match text.trim() {
            "declared" => Ok(Self::Declared),
            "any" => Ok(Self::Any),
            _ if cells.is_empty() => Err(Error::input("write declared, any, or cells such as \"1,1 5,5\"")),
            _ => Ok(Self::Cells(cells)),
        }
    }
}

/// The starts on one board: for each ghost, its cell, or `None` if it starts everywhere.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Starts(pub Vec<Option<Cell>>);

impl Starts {
    pub fn new(interpreter: &Interpreter, start: &Start) -> Result<Self> {
        let ghosts = interpreter.program.ghosts.len();
        match start {
            Start::Any => Ok(Self(vec![None; ghosts])),
            Start::Declared => Self::declared(interpreter),
            Start::Cells(cells) => {
                let places = cells.iter().map(|cell| read_cell("--start", interpreter.board, cell).map(Some));
                let places = places.collect::<Result<Vec<_>>>()?;
                if places.len() != ghosts {
                    let (given, wanted) =
                        (counted(cells.len() as u64, "cell"), counted(ghosts as u64, "ghost"));
                    return Err(Error::input(format!(
                        "--start gives {given}, but the strategy has {wanted}"
                    )));
                }
                Ok(Self(places))
            }
        }
    }

    fn declared(interpreter: &Interpreter) -> Result<Self> {
        let board = interpreter.board;
        let markers = match board.shape() {
            Shape::Maze(maze) => maze.ghost_markers(),
            _ => &[],
        };
        let mut markers = markers.iter().copied();
        let places = interpreter.program.ghosts.iter().map(|ghost| {
            let Some(start) = ghost.start else { return Ok(markers.next()) };
            let [x, y] = start.map(|atom| atom.value(&interpreter.initial));
            board.cell_at(x, y).map(Some).ok_or_else(|| {
                Error::input(format!(
                    "{} starts at ({x}, {y}) (line {}), which is no cell of {}. Cells count from (1, 1). Change its start, or pass --start any",
                    ghost.name,
                    ghost.line,
                    board.title()
                ))
            })
        });
        places.collect::<Result<_>>().map(Self)
    }

    /// How many placements of the ghosts there are, or `u128::MAX` for more.
    pub fn placements(&self, board: &Board) -> u128 {
        self.0
            .iter()
            .filter(|place| place.is_none())
            .fold(1, |count, _| count.saturating_mul(board.cells().into()))
    }

    /// The placement numbered `index`, in lexicographic order.
    pub fn placement(&self, board: &Board, mut index: u64) -> Cells {
        let cells = u64::from(board.cells());
        let mut next_digit = || {
            let digit = index % cells;
            index /= cells;
            digit as Cell
        };
        let mut placement: Cells =
            self.0.iter().rev().map(|place| place.unwrap_or_else(&mut next_digit)).collect();
        placement.reverse();
        placement
    }

    /// Every starting position, in lexicographic order of the ghosts and then Pac-Man.
    pub fn positions<'a>(&'a self, interpreter: &'a Interpreter) -> impl Iterator<Item = Position> + 'a {
        let board = interpreter.board;
        (0..u64::try_from(self.placements(board)).unwrap_or(u64::MAX)).flat_map(move |index| {
            let (ghosts, memory) = (self.placement(board, index), interpreter.initial_memory());
            (0..board.cells())
                .map(move |pacman| Position { ghosts: ghosts.clone(), pacman, memory: memory.clone() })
                .filter(|position| !interpreter.is_caught(position))
        })
    }

    /// Whether a play may begin at `position`.
    pub fn contains(&self, interpreter: &Interpreter, position: &Position) -> bool {
        !interpreter.is_caught(position)
            && position.memory == interpreter.initial_memory()
            && self
                .0
                .iter()
                .zip(&position.ghosts)
                .all(|(place, &cell)| place.is_none_or(|start| start == cell))
    }

    /// The starts in words: `red at (5, 1) and blue anywhere; Pac-Man on every free cell`.
    pub fn describe(&self, interpreter: &Interpreter) -> String {
        let places = interpreter.program.ghosts.iter().zip(&self.0).map(|(ghost, place)| match place {
            Some(cell) => format!("{} at {}", ghost.name, interpreter.board.label(*cell)),
            None => format!("{} anywhere", ghost.name),
        });
        let ghosts = if self.0.iter().all(Option::is_none) {
            "every placement of the ghosts".into()
        } else {
            listed(&places.collect::<Vec<_>>())
        };
        match interpreter.side() {
            super::Side::Ghosts => format!("{ghosts}; Pac-Man on every free cell"),
            super::Side::Pacman => format!("{ghosts}; Pac-Man where hide() puts him"),
        }
    }
}

/// The cell that `text` names, which the user gave to `flag`.
pub fn read_cell(flag: &str, board: &Board, text: &str) -> Result<Cell> {
    let shown = printable(text);
    let cell = if let Shape::Graph(graph) = board.shape() {
        [text.to_owned(), format!("({text})")].iter().find_map(|name| graph.vertex_named(name))
    } else {
        let point = text.split_once(',').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
        let (x, y) = point.ok_or_else(|| {
            let example = if flag == "--start" {
                "declared, any, or cells such as \"1,1 5,5\""
            } else {
                "a cell such as 3,3"
            };
            Error::input(format!("{flag} cannot read `{shown}`: write {example}"))
        })?;
        board.cell_at(x, y)
    };
    cell.ok_or_else(|| Error::input(format!("{flag} names `{shown}`, which is no cell of {}", board.title())))
}

#[cfg(test)]
mod tests {
    use super::Start;

    #[test]
    fn cells_are_read_however_they_are_spaced() {
        for text in ["1,1 5,5", "1, 1  5, 5", "(1, 1) (5, 5)", "(1,1),(5,5)", "1,1;5,5"] {
            assert_eq!(
                text.parse::<Start>().unwrap(),
                Start::Cells(vec!["1,1".into(), "5,5".into()]),
                "{text}"
            );
        }
        assert_eq!(
            "\"Le Mans\" b".parse::<Start>().unwrap(),
            Start::Cells(vec!["Le Mans".into(), "b".into()])
        );
    }
}
