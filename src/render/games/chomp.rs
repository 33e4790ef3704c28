//! A solved bar of Chomp.

use super::{GOOD, SHOWN, headline, some_of};
use crate::base::words::counted;
use crate::report::game::impartial::ChompReport;

pub fn text(chomp: &ChompReport) -> String {
    let (rows, moves) = (&chomp.rows, &chomp.winning_moves);
    let mut text = format!("Chomp, {} wide, {} high\n", rows[0], rows.len());
    if rows.len().max(rows[0] as usize) <= SHOWN {
        text += &format!("    {}\n", (0..rows[0]).map(|column| format!("{column:>3}")).collect::<String>());
        for (row, &length) in rows.iter().enumerate() {
            let square = |column| match (row, column) {
                (0, 0) => "  X".to_owned(),
                square if moves.contains(&square) => format!("  {GOOD}*{GOOD:#}"),
                _ => "  #".to_owned(),
            };
            text += &format!("{row:>4}{}\n", (0..length).map(square).collect::<String>());
        }
    }
    text += &headline(chomp.winner, Some(chomp.plies));
    text += &format!("Grundy value: {}\n", chomp.grundy);
    if !moves.is_empty() {
        let squares = moves.iter().map(|(row, column)| format!("row {row}, column {column}"));
        text += &format!("Winning moves: {}\n", some_of(squares, String::from, "; "));
    }
    text += &format!(
        "Found by exhaustive search of {} and {}; the mover loses in {}.\n",
        counted(chomp.positions, "position"),
        counted(chomp.moves, "move"),
        counted(chomp.losing_positions, "position")
    );
    text
}
