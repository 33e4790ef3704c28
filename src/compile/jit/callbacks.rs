//! The functions that compiled code calls to ask about the board. Each gives [`NO`] where it has no answer.

use crate::base::{Budget, Lease, Limit};
use crate::board::{Board, Cell, Shape};
use crate::strategy::BoardQueries;

pub const NO: i64 = -1;

/// A board, with the tables that make a maze as quick as a lattice.
pub struct BoardTables<'a> {
    queries: &'a BoardQueries<'a>,
    /// For a maze, the cell on each square, or `u32::MAX` for a wall.
    cells: Vec<Cell>,
    _lease: Lease,
}

/// What every callback looks like to compiled code.
pub type Callback = extern "C" fn(&BoardTables, i64, i64) -> i64;

impl<'a> BoardTables<'a> {
    pub fn new(queries: &'a BoardQueries<'a>, budget: &Budget) -> Result<Self, Limit> {
        let (squares, open) = match queries.board.shape() {
            Shape::Maze(maze) => (maze.size().0 as usize * maze.size().1 as usize, Some(maze)),
            _ => (0, None),
        };
        let lease = budget.reserve(4 * squares as u128)?;
        let mut cells = vec![Cell::MAX; squares];
        if let Some(maze) = open {
            (0..queries.board.cells()).for_each(|cell| cells[maze.square(cell) as usize] = cell);
        }
        Ok(Self { queries, cells, _lease: lease })
    }

    fn board(&self) -> &Board {
        self.queries.board
    }

    fn with_neighbours<T>(&self, cell: i64, read: impl FnOnce(&[Cell]) -> T) -> T {
        match self.board().shape() {
            Shape::Lattice(_) => read(&self.board().neighbours(cell as Cell)),
            Shape::Maze(maze) => read(maze.graph().neighbours(cell as Cell)),
            Shape::Graph(graph) => read(graph.neighbours(cell as Cell)),
        }
    }
}

/// The cell on a maze's square, which is inside the maze.
pub extern "C" fn cell_on(tables: &BoardTables, square: i64, _: i64) -> i64 {
    match tables.cells[square as usize] {
        Cell::MAX => NO,
        cell => cell.into(),
    }
}

/// The square of a maze's cell.
pub extern "C" fn square_of(tables: &BoardTables, cell: i64, _: i64) -> i64 {
    match tables.board().shape() {
        Shape::Maze(maze) => maze.square(cell as Cell).into(),
        _ => cell,
    }
}

pub extern "C" fn distance(tables: &BoardTables, from: i64, to: i64) -> i64 {
    tables.queries.distance(from as Cell, to as Cell).into()
}

pub extern "C" fn degree(tables: &BoardTables, cell: i64, _: i64) -> i64 {
    tables.with_neighbours(cell, <[Cell]>::len) as i64
}

pub extern "C" fn neighbour(tables: &BoardTables, cell: i64, index: i64) -> i64 {
    tables.with_neighbours(cell, |cells| cells.get(index as usize).map_or(NO, |&found| found.into()))
}

/// `to`, if a piece may go there from `from`.
pub extern "C" fn step(tables: &BoardTables, from: i64, to: i64) -> i64 {
    let allowed =
        from == to || tables.with_neighbours(from, |cells| cells.binary_search(&(to as Cell)).is_ok());
    if allowed { to } else { NO }
}
