//! One self-contained HTML page: a board's plays, heat map and game, or a table of boards that each open theirs.
//!
//! The verdicts and the source are plain HTML. What the scripts draw and play from is packed by [`pack`].

mod exhibit;
mod pack;
mod summary;
mod table;

use std::collections::BTreeMap;

use serde_json::json;

use self::exhibit::{Allowance, Exhibit};
use self::summary::{Summary, Tone};
use crate::automaton::Automaton;
use crate::base::words::{counted, printable};
use crate::base::{Budget, Error, Result};
use crate::board::{Board, Lattice};
use crate::solve::{Question, Solution};
use crate::strategy::Strategy;

/// Boards beyond this many are only counted, unless they fail; failures have as many places again.
const MAX_BOARDS: usize = 2000;

/// Packed bytes after which a page takes no more games, then only failures, and then no more pictures.
const ROOM_FOR_GAMES: usize = 3 << 20;
const ROOM_FOR_SUCCESSES: usize = 6 << 20;
const ROOM: usize = 8 << 20;

const SCRIPTS: [&str; 7] = [
    include_str!("web/geometry.js"),
    include_str!("web/board.js"),
    include_str!("web/panel.js"),
    include_str!("web/replay.js"),
    include_str!("web/starts.js"),
    include_str!("web/game.js"),
    include_str!("web/main.js"),
];

/// Collects the results of a run. One board gives a plain page, and several give a table.
#[derive(Debug)]
pub struct Page {
    title: String,
    /// The strategy's name and source.
    strategy: Option<(String, String)>,
    boards: Vec<Summary>,
    /// How many boards had each kind of result, listed or not.
    tally: BTreeMap<String, u64>,
    packed_bytes: usize,
}

impl Page {
    pub fn new(title: impl AsRef<str>) -> Self {
        Self {
            title: printable(title.as_ref()),
            strategy: None,
            boards: Vec::new(),
            tally: BTreeMap::new(),
            packed_bytes: 0,
        }
    }

    /// Adds a verified board. A picture that does not fit in the budget is left out, and the page says so.
    pub fn add_verification(
        &mut self,
        strategy: &Strategy,
        automaton: &Automaton,
        budget: &Budget,
    ) -> Result<()> {
        self.strategy.get_or_insert_with(|| (printable(strategy.name()), strategy.source().to_owned()));
        let summary =
            Summary::of_verification(strategy, &automaton.verification, automaton.interpreter().board);
        self.add(summary, |allowance| Exhibit::of_verification(automaton)?.packed(allowance, budget))
    }

    /// Adds a solved board, and solves it again to play it out if it is small enough.
    pub fn add_solution(
        &mut self,
        board: &Board,
        question: &Question,
        solution: &Solution,
        budget: &Budget,
    ) -> Result<()> {
        self.add(Summary::of_solution(board, question, solution), |allowance| {
            Exhibit::of_solution(board, question, solution, allowance, budget)?.packed(allowance, budget)
        })
    }

    /// Adds a board that got no answer.
    pub fn add_unanswered(&mut self, name: &str, lattice: Option<Lattice>, error: &Error) {
        let summary = Summary::of_error(name, lattice, error);
        if self.admits(&summary) {
            self.boards.push(summary);
        }
    }

    /// Counts a board, and tells whether there is room to list it.
    fn admits(&mut self, summary: &Summary) -> bool {
        *self.tally.entry(summary.kind.clone()).or_default() += 1;
        self.boards.len() < MAX_BOARDS * if summary.tone == Tone::Bad { 2 } else { 1 }
    }

    fn add(
        &mut self,
        mut summary: Summary,
        pack: impl FnOnce(Allowance) -> Result<pack::Packed>,
    ) -> Result<()> {
        if !self.admits(&summary) {
            return Ok(());
        }
        if self.packed_bytes >= if summary.tone == Tone::Bad { ROOM } else { ROOM_FOR_SUCCESSES } {
            summary
                .notes
                .push("The page is full, so this board has no pictures. Run it alone to see them.".into());
        } else {
            match pack(Allowance {
                is_first: self.boards.is_empty(),
                has_game: self.packed_bytes < ROOM_FOR_GAMES,
            }) {
                Ok(packed) => {
                    self.packed_bytes += packed.data.len();
                    (summary.pack, summary.notes) = (packed.data, packed.notes);
                }
                Err(Error::Limit(limit)) => {
                    summary.notes.push(format!("There are no pictures of this board: {limit}."))
                }
                Err(error) => return Err(error),
            }
        }
        self.boards.push(summary);
        Ok(())
    }

    /// The whole page. It loads nothing from anywhere.
    pub fn html(&self) -> String {
        let total: u64 = self.tally.values().sum();
        let unlisted = total - self.boards.len() as u64;
        let tally: Vec<_> = self
            .tally
            .iter()
            .map(|(kind, &count)| json!({"kind": kind, "count": counted(count, "board")}))
            .collect();
        let context = json!({
            "title": self.title,
            "version": env!("CARGO_PKG_VERSION"),
            "strategy": self.strategy.as_ref().map(|(name, source)| json!({"name": name, "lines": source.lines().collect::<Vec<_>>()})),
            "boards": self.boards,
            "sweep": (total != 1).then(|| json!({
                "total": counted(total, "board"),
                "tally": tally,
                "unlisted": (unlisted > 0).then(|| counted(unlisted, "board")),
                "grid": table::grid(&self.boards),
            })),
            "opening": table::opening(&self.boards),
            "style": concat!(include_str!("web/page.css"), include_str!("web/viewer.css")),
            "script": SCRIPTS.concat(),
        });
        // The name's extension turns on escaping.
        minijinja::Environment::new()
            .render_named_str("page.html", include_str!("web/page.html"), template_value(&context))
            .expect("the page's template is valid")
    }
}

fn template_value(value: &serde_json::Value) -> minijinja::Value {
    use serde_json::Value as Json;
    match value {
        Json::Null => ().into(),
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_u64().into(),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(template_value).collect::<Vec<_>>().into(),
        Json::Object(fields) => fields
            .iter()
            .map(|(name, field)| (name.clone(), template_value(field)))
            .collect::<BTreeMap<_, _>>()
            .into(),
    }
}
