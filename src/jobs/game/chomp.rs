//! Chomp.

use super::Reports;
use crate::base::{Budget, Error, Result, words};
use crate::games::chomp::{Chomp, bitten};
use crate::games::impartial::{Impartial, read_numbers};
use crate::report::Header;
use crate::report::game::impartial::ChompReport;
use crate::report::game::{Method, Winner};

/// A bar of Chomp.
#[derive(Debug, Clone, Default)]
pub struct ChompRequest {
    /// A size or a range of sizes, or the lengths of two or more rows from the top, such as `5,5,3`.
    pub bar: String,
    /// Squares to eat first, each as `ROW,COLUMN` from the poison at `0,0`.
    pub moves: Option<String>,
}

/// Solves Chomp on each bar.
///
/// ```
/// use ghostcheck::Budget;
/// use ghostcheck::jobs::game::{ChompRequest, chomp};
///
/// let request = ChompRequest { bar: "2..5".into(), moves: None };
/// for (_, report) in chomp(&request, &Budget::default()) {
///     assert_eq!(report?.winning_moves, [(1, 1)]);
/// }
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn chomp<'a>(request: &'a ChompRequest, budget: &'a Budget) -> Reports<'a, ChompReport> {
    let solve = move |header, rows| solve(header, after_moves(rows, request.moves.as_deref())?, budget);
    if request.bar.contains(',') {
        let name = format!("chomp:{}", words::printable(&request.bar));
        return Reports::of_one(name, budget, move |header| solve(header, Chomp::read(&request.bar)?));
    }
    Reports::of_sizes("chomp", &request.bar, budget, move |header, (width, height)| {
        solve(header, Chomp::rectangle(width, height)?)
    })
}

fn after_moves(mut rows: Vec<u64>, moves: Option<&str>) -> Result<Vec<u64>> {
    for square in moves.map_or(Ok(Vec::new()), |moves| read_numbers(moves, "a row or a column"))?.chunks(2) {
        let &[row, column] = square else {
            return Err(Error::input("each move is a row and a column, such as 2,3"));
        };
        if (row, column) == (0, 0) || row >= rows.len() as u64 || column >= rows[row as usize] {
            return Err(Error::input(format!("there is no square to eat at row {row}, column {column}")));
        }
        rows = bitten(&rows, (row as usize, column));
    }
    Ok(rows)
}

fn solve(header: Header, rows: Vec<u64>, budget: &Budget) -> Result<ChompReport> {
    let chomp = Chomp::solve(rows, budget)?;
    let winning_moves = chomp.winning_moves();
    Ok(ChompReport {
        header,
        winner: Winner::first_if(!winning_moves.is_empty()),
        winning_moves,
        grundy: chomp.grundy(&chomp.rows),
        plies: chomp.plies().into(),
        method: Method::Search,
        positions: chomp.positions(),
        moves: chomp.moves,
        losing_positions: chomp.losing_positions(),
        theorem_exceptions: chomp.exceptions(),
        rows: chomp.rows,
    })
}
