//! A rectangle of black and white stones, which Hex and Go share.

use crate::base::{Error, Result, words};
pub use crate::report::game::stones::Colour;
use crate::report::game::stones::{Point, point_name};

/// Each column is named by a letter.
const MAX_SIDE: usize = 26;

/// A cell's number: they run row by row from the top left.
pub type Cell = usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stones {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<Option<Colour>>,
}

impl Stones {
    pub fn empty(width: u64, height: u64) -> Result<Self> {
        if width.min(height) == 0 || width.max(height) > MAX_SIDE as u64 {
            return Err(Error::input(format!(
                "the board is {width} wide and {height} high, and a side must be from 1 to {MAX_SIDE}"
            )));
        }
        let (width, height) = (width as usize, height as usize);
        Ok(Self { width, height, cells: vec![None; width * height] })
    }

    pub fn from_rows(rows: &[Vec<Option<Colour>>]) -> Result<Self> {
        let width = rows.first().ok_or_else(|| Error::input("the board has no row"))?.len();
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            let cells = words::counted(rows[row].len() as u64, "cell");
            return Err(Error::input(format!(
                "row {} of the board has {cells}, and the first has {width}",
                row + 1
            )));
        }
        Ok(Self { cells: rows.concat(), ..Self::empty(width as u64, rows.len() as u64)? })
    }

    /// Reads a diagram.
    #[cfg(any(test, fuzzing))]
    pub fn read(text: &str) -> Result<Self> {
        let text = crate::base::text::Text::decode("the board", text.as_bytes(), None)?;
        Ok(super::diagram::read_signs(&text)?.board)
    }

    /// The rows, with slashes between them.
    pub fn text(&self) -> String {
        let row = |row: &[Option<Colour>]| row.iter().map(|&stone| sign(stone)).collect::<String>();
        self.cells.chunks(self.width).map(row).collect::<Vec<_>>().join("/")
    }

    /// The column's letter and the row's number, from `a1` at the top left.
    pub fn name(&self, cell: Cell) -> String {
        point_name(self.point(cell))
    }

    pub fn point(&self, cell: Cell) -> Point {
        [cell / self.width, cell % self.width]
    }

    /// The cell with this name, or at this `row,column` counted from 0.
    pub fn cell(&self, name: &str) -> Result<Cell> {
        let name = name.trim().to_lowercase();
        let is_at =
            |cell: Cell| name.replace(' ', "") == format!("{},{}", cell / self.width, cell % self.width);
        (0..self.cells.len()).find(|&cell| self.name(cell) == name || is_at(cell)).ok_or_else(|| {
            let last = self.name(self.cells.len() - 1);
            Error::input(format!("`{}` is not a cell: they run from a1 to {last}", words::printable(&name)))
        })
    }

    /// Like [`Self::cell`], for a cell that must be empty.
    pub fn free_cell(&self, name: &str) -> Result<Cell> {
        let cell = self.cell(name)?;
        if self.cells[cell].is_some() {
            return Err(Error::input(format!("{} already holds a stone", self.name(cell))));
        }
        Ok(cell)
    }

    pub fn count(&self, stone: Option<Colour>) -> usize {
        self.cells.iter().filter(|&&found| found == stone).count()
    }

    /// Whose turn it is, if Black began and no stone has left the board.
    pub fn turn(&self) -> Result<Colour> {
        match (self.count(Some(Colour::Black)), self.count(Some(Colour::White))) {
            (black, white) if black == white => Ok(Colour::Black),
            (black, white) if black == white + 1 => Ok(Colour::White),
            (black, white) => Err(Error::input(format!(
                "with {black} black and {white} white stones it is not clear whose turn it is: add --to-move black or --to-move white"
            ))),
        }
    }
}

/// A board in the course of a game, as a file or a size gives it.
#[derive(Debug, Clone)]
pub struct Record {
    pub board: Stones,
    /// Whose turn it is, if the record says.
    pub mover: Option<Colour>,
    /// The black stones and the white stones that moves have captured.
    pub prisoners: [usize; 2],
    /// How many passes in a row end the record.
    pub passes: usize,
    /// The parts of the file that were skipped.
    pub notes: Vec<String>,
}

impl Record {
    pub fn new(board: Stones) -> Self {
        Self { board, mover: None, prisoners: [0, 0], passes: 0, notes: Vec::new() }
    }

    pub fn mover(&self) -> Result<Colour> {
        self.mover.map_or_else(|| self.board.turn(), Ok)
    }
}

fn sign(stone: Option<Colour>) -> char {
    match stone {
        Some(Colour::Black) => 'B',
        Some(Colour::White) => 'W',
        None => '.',
    }
}

/// How a position of Hex or Go turns out for the player to move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub mover_wins: Option<bool>,
    pub winning_moves: Vec<Cell>,
    /// Whether every move was tried. If not, the search stopped at the first that wins.
    pub complete: bool,
    /// The length of the game with best play. Only the exhaustive search gives it.
    pub plies: Option<u32>,
    /// All the reachable positions for the exhaustive search, and those it visited for the pruned one.
    pub positions: u64,
}
