//! What `solve` prints: a report on one board, a line for each of many, or their tally.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::style::STRONG;
use crate::base::words::{counted, grouped, listed};
use crate::board::{Board, Cell, Shape};
use crate::chase::Rules;
use crate::solve::{Question, Solution};

/// The widest and highest board that a report draws.
const LARGEST_PICTURE: (u32, u32) = (50, 40);

/// The fields of a board's JSON object.
#[derive(Debug, Serialize)]
pub struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    cop_number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ghosts: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capture_time: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placement: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    per_tile: bool,
    rules: Rules,
}

/// A solution, with what it answers.
#[derive(Debug, Clone, Copy)]
pub struct Finding<'a> {
    /// `None` for a graph of a stream, whose vertices are called by their numbers.
    pub board: Option<&'a Board>,
    pub question: &'a Question,
    pub solution: &'a Solution,
}

impl Finding<'_> {
    pub fn fields(self) -> Fields {
        let Self { board, question, solution } = self;
        let cell = |&cell: &Cell| board.map_or(cell.into(), |board| board.cell_json(cell));
        Fields {
            cop_number: question.ghosts.is_none().then_some(solution.ghosts),
            ghosts: question.ghosts,
            winner: question.ghosts.map(|_| if solution.ghosts_win { "ghosts" } else { "pacman" }),
            capture_time: solution.capture_time,
            placement: solution.placement.as_ref().map(|cells| cells.iter().map(cell).collect()),
            per_tile: board.is_some_and(Board::is_plane),
            rules: question.rules,
        }
    }

    /// The cop number, or who wins.
    fn verdict(self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ghosts = self.solution.ghosts;
        let (plural, singular) = if ghosts == 1 { ("", "es") } else { ("s", "") };
        let tile = if self.board.is_some_and(Board::is_plane) { " per tile" } else { "" };
        match (self.question.ghosts, self.solution.ghosts_win) {
            (None, _) => write!(out, "cop number {ghosts}{tile}"),
            (_, true) => write!(out, "{ghosts} ghost{plural}{tile} catch{singular} Pac-Man"),
            (_, false) => write!(out, "Pac-Man escapes {ghosts} ghost{plural}{tile}"),
        }
    }

    /// The report on a board that was asked about alone.
    pub fn report(self, board: &Board) -> String {
        let verdict = fmt::from_fn(|out| self.verdict(out));
        let mut text = format!("{}: {STRONG}{verdict}{STRONG:#}\n", board.title());
        text += &format!("  rules         {}\n", self.question.rules);
        if let Some(rounds) = self.solution.capture_time {
            let why =
                if rounds == 0 { "the ghosts leave him no cell" } else { "with best play on both sides" };
            text += &format!("  capture time  {} ({why})\n", counted(rounds, "round"));
        }
        if let Some(placement) = &self.solution.placement {
            // Names such as `2,3` would run together in a list with commas.
            let label = |&cell: &Cell| match (board.shape(), board.label(cell)) {
                (Shape::Graph(_), name) if name.contains(',') => format!("({name})"),
                (_, name) => name,
            };
            text +=
                &format!("  placement     {}\n", listed(&placement.iter().map(label).collect::<Vec<_>>()));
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
}

/// What follows a board's name on its line of a sweep or a stream.
impl fmt::Display for Finding<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.verdict(out)?;
        if let Some(rounds) = self.solution.capture_time {
            write!(out, ", capture time {rounds}")?;
        }
        if self.board.is_some_and(Board::is_plane) {
            write!(out, " (on its torus: the ghosts of all tiles move alike)")?;
        }
        if self.question.rules != Rules::default() {
            write!(out, " ({})", self.question.rules)?;
        }
        Ok(())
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

/// How many boards gave each answer. Shard files store it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    rules: Rules,
    /// The number of ghosts asked about, if the question was who wins.
    ghosts: Option<u32>,
    /// From cop number to number of boards.
    counts: BTreeMap<u32, u64>,
    ghosts_win: u64,
    pacman_wins: u64,
    /// Boards that reached a limit.
    pub unknown: u64,
    /// Boards that could not be read.
    pub errors: u64,
}

impl Tally {
    pub fn new(question: &Question) -> Self {
        let (rules, ghosts) = (question.rules, question.ghosts);
        Self { rules, ghosts, counts: BTreeMap::new(), ghosts_win: 0, pacman_wins: 0, unknown: 0, errors: 0 }
    }

    pub fn count(&mut self, solution: &Solution) {
        *match (self.ghosts, solution.ghosts_win) {
            (None, _) => self.counts.entry(solution.ghosts).or_default(),
            (_, true) => &mut self.ghosts_win,
            (_, false) => &mut self.pacman_wins,
        } += 1;
    }

    pub fn add(&mut self, other: &Self) {
        let add = |sum: &mut u64, more: u64| *sum = sum.saturating_add(more);
        other
            .counts
            .iter()
            .for_each(|(&ghosts, &boards)| add(self.counts.entry(ghosts).or_default(), boards));
        add(&mut self.ghosts_win, other.ghosts_win);
        add(&mut self.pacman_wins, other.pacman_wins);
        add(&mut self.unknown, other.unknown);
        add(&mut self.errors, other.errors);
    }

    /// The fields of its JSON object.
    pub fn fields(&self) -> Value {
        let mut fields = match self.ghosts {
            None => json!({"counts": self.counts}),
            Some(ghosts) => {
                json!({"ghosts": ghosts, "winners": {"ghosts": self.ghosts_win, "pacman": self.pacman_wins}})
            }
        };
        fields["rules"] = json!(self.rules);
        if self.errors > 0 {
            fields["errors"] = self.errors.into();
        }
        if self.unknown > 0 {
            fields["unknown"] = self.unknown.into();
            fields["verdict"] = "unknown".into();
            fields["reason"] = "the counts are incomplete: a limit was reached".into();
        }
        fields
    }

    pub fn table(&self) -> String {
        let (heading, mut rows): (String, Vec<(String, u128)>) = match self.ghosts {
            None => (
                "cop number".into(),
                self.counts.iter().map(|(ghosts, &boards)| (ghosts.to_string(), boards.into())).collect(),
            ),
            Some(ghosts) => (
                format!("winner with {}", counted(ghosts, "ghost")),
                vec![("ghosts".into(), self.ghosts_win.into()), ("Pac-Man".into(), self.pacman_wins.into())],
            ),
        };
        let failures = [("no answer", self.unknown), ("bad input", self.errors)];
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
        text + &format!("rules: {}\n", self.rules)
    }
}
