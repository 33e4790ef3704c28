//! What `solve` prints: a report on one board, a line for each of many, or their count.

use std::fmt::Write;

use super::style::STRONG;
use crate::base::words::{counted, grouped, listed, printable};
use crate::board::{Board, Cell, Shape};
use crate::chase::Rules;
use crate::report::{Count, Solved};

/// The widest and highest board that a report draws.
const LARGEST_PICTURE: (u32, u32) = (50, 40);

/// The report on a board that was asked about alone.
pub fn report(solved: &Solved) -> String {
    let Solved { question, solution, .. } = solved;
    let title = solved.board().map_or_else(|| printable(&solved.header.board), Board::title);
    let mut text = format!("{title}: {STRONG}");
    push_verdict(&mut text, solved);
    text += &format!("{STRONG:#}\n  rules         {}\n", question.rules);
    if let Some(rounds) = solution.capture_time {
        let why = if rounds == 0 { "the ghosts leave him no cell" } else { "with best play on both sides" };
        text += &format!("  capture time  {} ({why})\n", counted(rounds, "round"));
    }
    let Some(board) = solved.board() else { return text };
    if let Some(placement) = &solution.placement {
        // Names such as `2,3` would run together in a list with commas.
        let label = |&cell: &Cell| match (board.shape(), board.label(cell)) {
            (Shape::Graph(_), name) if name.contains(',') => format!("({name})"),
            (_, name) => name,
        };
        text += &format!("  placement     {}\n", listed(&placement.iter().map(label).collect::<Vec<_>>()));
        text += &picture(board, placement).unwrap_or_default();
    }
    if board.is_plane() {
        let (width, height) = board.size();
        text += &format!(
            "\nThis is the game on torus:{width}x{height}: every tile has its own copy of the ghosts, and all \
             copies move alike.\nIt says nothing about ghosts that move differently from tile to tile.\n"
        );
    }
    text
}

/// Appends a board's line of a sweep or a stream, without colour or a line end. Under a filter it is the graph6 code.
pub fn push_line(text: &mut String, solved: &Solved) {
    if let Some(code) = &solved.graph6 {
        return text.push_str(code);
    }
    let name = &solved.header.board;
    match solved.board().filter(|_| solved.line.is_none()) {
        Some(board) => text.push_str(&board.title()),
        None if name.bytes().all(|byte| byte.is_ascii_graphic()) => text.push_str(name),
        None => text.push_str(&printable(name)),
    }
    text.push_str(": ");
    push_verdict(text, solved);
    if let Some(rounds) = solved.solution.capture_time {
        text.push_str(", capture time ");
        push_number(text, rounds);
    }
    if solved.board().is_some_and(Board::is_plane) {
        text.push_str(" (on its torus: the ghosts of all tiles move alike)");
    }
    if solved.question.rules != Rules::default() {
        write!(text, " ({})", solved.question.rules).expect("a string takes any write");
    }
}

/// Appends the cop number, or who wins.
fn push_verdict(text: &mut String, solved: &Solved) {
    let ghosts = solved.solution.ghosts;
    let (noun, verb) =
        if ghosts == 1 { (" ghost", " catches Pac-Man") } else { (" ghosts", " catch Pac-Man") };
    let (before, noun, after) = match (solved.question.ghosts, solved.solution.ghosts_win) {
        (None, _) => ("cop number ", "", ""),
        (_, true) => ("", noun, verb),
        (_, false) => ("Pac-Man escapes ", noun, ""),
    };
    text.push_str(before);
    push_number(text, ghosts);
    text.extend([noun, if solved.board().is_some_and(Board::is_plane) { " per tile" } else { "" }, after]);
}

/// A stream has millions of lines, and nearly all their numbers have one digit, which needs no formatter.
fn push_number(text: &mut String, number: u32) {
    match char::from_digit(number, 10) {
        Some(digit) => text.push(digit),
        None => text.push_str(&number.to_string()),
    }
}

/// A lattice or a maze with the ghosts on it, if it fits a terminal.
fn picture(board: &Board, ghosts: &[Cell]) -> Option<String> {
    let (width, height) = board.size();
    if matches!(board.shape(), Shape::Graph(_)) || width > LARGEST_PICTURE.0 || height > LARGEST_PICTURE.1 {
        return None;
    }
    let square = |x: u32, y: u32| match board.cell_at(x.into(), y.into()) {
        None => " #".into(),
        Some(cell) => match ghosts.iter().filter(|&&ghost| ghost == cell).count() {
            0 => " .".into(),
            count @ 2..=9 => format!(" {STRONG}{count}{STRONG:#}"),
            _ => format!(" {STRONG}G{STRONG:#}"),
        },
    };
    let row = |y| format!("\n {}", (1..=width).map(|x| square(x, y)).collect::<String>());
    Some((1..=height).map(row).collect::<String>() + "\n")
}

/// How many boards gave each answer.
pub fn table(count: &Count) -> String {
    let tally = &count.tally;
    let (heading, mut rows): (String, Vec<(String, u128)>) = match tally.ghosts {
        None => (
            "cop number".into(),
            tally.counts.iter().map(|(ghosts, &boards)| (ghosts.to_string(), boards.into())).collect(),
        ),
        Some(ghosts) => (
            format!("winner with {}", counted(ghosts, "ghost")),
            vec![("ghosts".into(), tally.ghosts_win.into()), ("Pac-Man".into(), tally.pacman_wins.into())],
        ),
    };
    let failures = [("no answer", tally.unknown), ("bad input", tally.errors)];
    rows.extend(
        failures
            .into_iter()
            .filter(|&(_, boards)| boards > 0)
            .map(|(label, boards)| (label.into(), boards.into())),
    );
    let total: u128 = rows.iter().map(|(_, boards)| boards).sum();
    rows.push(("total".into(), total));
    let (left, right) = (heading.len(), grouped(total).len().max("graphs".len()));
    let mut text = format!("{STRONG}{heading}  {:>right$}{STRONG:#}\n", "graphs");
    for (label, boards) in rows {
        text += &format!("{label:>left$}  {:>right$}\n", grouped(boards));
    }
    text + &format!("rules: {}\n", tally.rules)
}
