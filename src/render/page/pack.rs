//! One board's data for the page's scripts: JSON, gzipped, in base64. `web/types.d.ts` describes its fields.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use base64::Engine;
use serde_json::{Map, Value, json};

use crate::automaton::{Ending, Scene, Trace};
use crate::board::{Board, Cell, Cells};
use crate::render::arcade::{Opponent, Outlook, Playbook};
use crate::render::figure::{Point, Stage, cells_of, number, sprites, story, themed};
use crate::render::verification::python;
use crate::strategy::{Explanation, Fault, Position};

/// The side of a cell in the page's SVG.
const UNIT: f64 = 100.0;

pub struct Packed {
    /// Empty if there is nothing to show.
    pub data: String,
    pub notes: Vec<String>,
}

pub struct Contents<'a> {
    pub opponent: &'a Opponent<'a>,
    pub stage: Option<&'a Stage<'a>>,
    pub plays: &'a [(String, Trace)],
    /// Placements, each with Pac-Man's outlook from every free cell.
    pub heats: &'a [(Cells, Vec<Outlook>)],
    pub book: Option<&'a Playbook>,
}

/// How many cells of a plane are in view, across and down.
pub fn plane_view(board: &Board) -> i64 {
    (2 * i64::from(board.size().0.max(board.size().1)) + 1).clamp(7, 17)
}

pub fn pack(contents: &Contents) -> String {
    if contents.plays.is_empty() && contents.heats.is_empty() {
        return String::new();
    }
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    let bytes = encoder.write_all(contents.json().to_string().as_bytes()).and_then(|()| encoder.finish());
    base64::engine::general_purpose::STANDARD.encode(bytes.expect("writing to memory does not fail"))
}

fn point(point: Point) -> [f64; 2] {
    [number(point.0 * UNIT), number(point.1 * UNIT)]
}

/// Rounds until he is caught; -1 for ever; or -1 less the rounds until an illegal move.
fn code(outlook: Outlook) -> i64 {
    match outlook {
        Outlook::Caught(rounds) => rounds.into(),
        Outlook::Escapes => -1,
        Outlook::Fault(rounds) => -1 - i64::from(rounds),
    }
}

fn team(ghosts: &[Cell], memory: &Map<String, Value>) -> Value {
    json!({"ghosts": ghosts, "memory": memory.values().map(python).collect::<Vec<_>>()})
}

impl Contents<'_> {
    fn json(&self) -> Value {
        let Opponent { board, rules, names, .. } = self.opponent;
        let ghost = |(name, ghost): (&String, sprites::Ghost)| json!({"name": name, "colour": ghost.ink.themed(), "sprite": themed(&ghost.sprite(), UNIT)});
        let heat = |(ghosts, outlooks): &(Cells, Vec<Outlook>)| {
            let mut outlooks = outlooks.iter().copied().map(code);
            let heat: Vec<i64> = (0..board.cells())
                .filter_map(|cell| if ghosts.contains(&cell) { Some(0) } else { outlooks.next() })
                .collect();
            json!({"team": team(ghosts, &self.opponent.memory(&self.opponent.start(ghosts, 0))), "heat": heat})
        };
        json!({
            "ghosts": names.iter().zip(sprites::ghosts(names)).map(ghost).collect::<Vec<_>>(),
            "memory": self.opponent.memory(&self.opponent.start(&[], 0)).keys().collect::<Vec<_>>(),
            "sprites": {
                "pacman": themed(&sprites::pacman(Point::default()), UNIT),
                "burst": themed(&sprites::burst(), UNIT),
                "cross": themed(&sprites::cross(), UNIT),
                "crowds": (1..=names.len()).map(crowd).collect::<Vec<_>>(),
            },
            "speed": rules.pacman_speed,
            "mustMove": rules.pacman_must_move,
            "stage": self.stage.map(stage),
            "cells": self.cells(),
            "plays": self.plays.iter().map(|(title, trace)| self.play(title, trace)).collect::<Vec<_>>(),
            "placements": self.heats.iter().map(heat).collect::<Vec<_>>(),
            "book": self.book.map(|book| self.book(book)),
        })
    }

    /// Every cell if there is a heat map, or else only those of the plays.
    fn cells(&self) -> Map<String, Value> {
        let board = self.opponent.board;
        let cells: BTreeSet<Cell> = match self.heats {
            [] => self.plays.iter().flat_map(|(_, trace)| cells_of(trace)).collect(),
            _ => (0..board.cells()).collect(),
        };
        let describe = |&cell: &Cell| {
            let near: Vec<Cell> = board
                .neighbours(cell)
                .into_iter()
                .filter(|next| self.stage.is_some() && cells.contains(next))
                .collect();
            let at = self.stage.map(|stage| stage.spot(cell)).unwrap_or_default();
            (cell.to_string(), json!({"name": board.label(cell), "at": point(at), "near": near}))
        };
        cells.iter().map(describe).collect()
    }

    fn play(&self, title: &str, trace: &Trace) -> Value {
        let scene = |scene: &Scene| team(&scene.position.ghosts, &scene.memory.entries());
        let turns = trace.turns.iter().map(|turn| {
            let before = &turn.before.position;
            let fault = match &trace.ending {
                Ending::Illegal(fault) if turn.after.is_none() => Some((fault, &before.ghosts[..])),
                _ => None,
            };
            json!({
                "pacman": before.pacman,
                "before": scene(&turn.before),
                "after": turn.after.as_ref().map(scene),
                "reason": self.reason(&turn.explanation, fault),
            })
        });
        let (ending, loop_start) = match trace.ending {
            Ending::Capture | Ending::Collision(_) => ("capture", None),
            Ending::Loop(start) => ("loop", Some(start)),
            Ending::Illegal(_) | Ending::IllegalFlight(_) => ("illegal", None),
            Ending::Reading(_) => ("lemma", None),
        };
        let mut story = story(trace, self.opponent.board);
        if title.starts_with("Lemma") && loop_start.is_some() {
            story.insert_str(0, "The lemma is never true on this play. ");
        }
        json!({"title": title, "story": story, "ending": ending, "loopStart": loop_start, "turns": turns.collect::<Vec<_>>()})
    }

    fn reason(&self, explanation: &Explanation, fault: Option<(&Fault, &[Cell])>) -> Value {
        let fault = fault.map(|(fault, ghosts)| {
            let attempts =
                self.stage.map(|stage| stage.attempts(ghosts, &explanation.aims)).unwrap_or_default();
            let attempts = attempts
                .iter()
                .map(|attempt| json!({"legal": attempt.to.is_some(), "way": point(attempt.way)}));
            json!({"why": fault.to_string(), "line": fault.line, "attempts": attempts.collect::<Vec<_>>()})
        });
        json!({"lines": explanation.lines, "movedBy": explanation.moved_by, "fault": fault})
    }

    /// The playbook in columns, sorted and with small numbers, so that it compresses well.
    fn book(&self, book: &Playbook) -> Value {
        let without_pacman = |position: &Position| Position { pacman: 0, ..position.clone() };
        let positions = book.entries.iter().flat_map(|entry| entry.moved.iter().chain([&entry.position]));
        let teams: BTreeSet<Position> = positions.map(without_pacman).collect();
        let numbers: BTreeMap<&Position, i64> = teams.iter().zip(0..).collect();
        let number = |position: &Position| numbers[&without_pacman(position)];
        let cells = i64::from(self.opponent.board.cells());
        let mut entries: Vec<_> = book
            .entries
            .iter()
            .map(|entry| (number(&entry.position) * cells + i64::from(entry.position.pacman), entry))
            .collect();
        entries.sort_unstable_by_key(|&(key, _)| key);

        let mut last = 0;
        let reasons = book.reasons.iter().map(|reason| {
            self.reason(
                &reason.explanation,
                reason.fault.as_ref().map(|(fault, ghosts)| (fault, &ghosts[..])),
            )
        });
        json!({
            "teams": teams.iter().map(|position| team(&position.ghosts, &self.opponent.memory(position))).collect::<Vec<_>>(),
            "reasons": reasons.collect::<Vec<_>>(),
            "gaps": entries.iter().map(|&(key, _)| key - std::mem::replace(&mut last, key)).collect::<Vec<_>>(),
            "shifts": entries.iter().map(|(key, entry)| entry.moved.as_ref().map(|moved| number(moved) - key / cells)).collect::<Vec<_>>(),
            "reasonOf": entries.iter().map(|(_, entry)| entry.reason).collect::<Vec<_>>(),
            "outlooks": entries.iter().map(|(_, entry)| code(entry.outlook)).collect::<Vec<_>>(),
        })
    }
}

fn stage(stage: &Stage) -> Value {
    let (board, is_plane) = (stage.board, stage.board.is_plane());
    let period = |side: u32, wraps: bool| if wraps { f64::from(side) * UNIT } else { 0.0 };
    json!({
        "backdrop": themed(&stage.backdrop, UNIT),
        "corner": point(stage.bounds.0),
        "size": point(stage.bounds.1 - stage.bounds.0),
        "piece": if is_plane { 1.0 } else { number(stage.piece) },
        "period": [period(board.size().0, board.wraps().0), period(board.size().1, board.wraps().1)],
        "isGraph": stage.window.is_none(),
        "planeView": is_plane.then(|| plane_view(board) as f64 * UNIT),
    })
}

/// The offset and size of each of `count` ghosts on one cell.
fn crowd(count: usize) -> Vec<Value> {
    let places = (0..count).map(|rank| sprites::in_crowd(rank, count));
    places.map(|(offset, size)| json!({"offset": point(offset), "size": size})).collect()
}
