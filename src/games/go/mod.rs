//! Go: chains, liberties and captures on any board.

pub mod first_capture;
mod pruned;
pub mod sgf;

use super::diagram;
use super::stones::{Cell, Colour, Record, Stones};
use crate::base::text::Text;
use crate::base::{Budget, Error, Result};

/// Stones of one colour joined along the lines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chain {
    pub colour: Colour,
    /// In the order of a depth-first search that looks down, up, right and left.
    pub stones: Vec<Cell>,
    /// In reading order, each of them once.
    pub liberties: Vec<Cell>,
}

fn neighbours(board: &Stones, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
    let (width, row, column) = (board.width, cell / board.width, cell % board.width);
    let down = (row + 1 < board.height).then_some(cell + width);
    let right = (column + 1 < width).then_some(cell + 1);
    [down, cell.checked_sub(width), right, (column > 0).then(|| cell - 1)].into_iter().flatten()
}

/// The empty cells next to `stones`.
pub fn liberties(board: &Stones, stones: &[Cell]) -> Vec<Cell> {
    let around = stones.iter().flat_map(|&stone| neighbours(board, stone));
    let mut liberties: Vec<Cell> = around.filter(|&cell| board.cells[cell].is_none()).collect();
    liberties.sort_unstable();
    liberties.dedup();
    liberties
}

/// The chain of the stone on `cell`, if there is one.
pub fn chain_at(board: &Stones, cell: Cell) -> Option<Chain> {
    let colour = board.cells[cell]?;
    let (mut stones, mut seen, mut stack) = (Vec::new(), vec![false; board.cells.len()], vec![cell]);
    while let Some(stone) = stack.pop() {
        if board.cells[stone] == Some(colour) && !std::mem::replace(&mut seen[stone], true) {
            stones.push(stone);
            let first = stack.len();
            stack.extend(neighbours(board, stone));
            stack[first..].reverse();
        }
    }
    Some(Chain { colour, liberties: liberties(board, &stones), stones })
}

/// Every chain, in the reading order of their first stones.
pub fn chains(board: &Stones) -> Vec<Chain> {
    let chains = (0..board.cells.len()).filter_map(|cell| chain_at(board, cell));
    chains.filter(|chain| chain.stones.iter().min() == chain.stones.first()).collect()
}

/// Takes the chain on `cell` off the board if it has no liberty, and gives the number of stones taken.
fn remove_if_captured(board: &mut Stones, cell: Cell) -> usize {
    let Some(chain) = chain_at(board, cell).filter(|chain| chain.liberties.is_empty()) else { return 0 };
    chain.stones.iter().for_each(|&stone| board.cells[stone] = None);
    chain.stones.len()
}

/// Reads an SGF record, rows of numbers or a diagram.
pub fn read(text: &Text, budget: &Budget) -> Result<Record> {
    match sgf::find_tree(&text.content) {
        Some(start) => sgf::read(text, start, budget),
        None => diagram::read_numbers_or_signs(text),
    }
}

/// The moves of Go.
impl Record {
    fn pass(&mut self, colour: Colour) {
        (self.mover, self.passes) = (Some(colour.other()), self.passes + 1);
    }

    /// Plays on an empty cell and removes what that captures. Tells whether the stone took its own chain's last liberty.
    fn place(&mut self, colour: Colour, cell: Cell) -> bool {
        self.board.cells[cell] = Some(colour);
        for next in neighbours(&self.board, cell) {
            if self.board.cells[next] == Some(colour.other()) {
                self.prisoners[colour.other() as usize] += remove_if_captured(&mut self.board, next);
            }
        }
        let lost = remove_if_captured(&mut self.board, cell);
        self.prisoners[colour as usize] += lost;
        (self.mover, self.passes) = (Some(colour.other()), 0);
        lost > 0
    }

    /// Plays the named cell for the player to move.
    pub fn play(&mut self, name: &str) -> Result<()> {
        let cell = self.board.free_cell(name)?;
        if self.place(self.mover()?, cell) {
            return Err(Error::input(format!(
                "{} is suicide: it leaves its own chain no liberty",
                self.board.name(cell)
            )));
        }
        Ok(())
    }
}
