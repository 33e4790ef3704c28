//! The part of a board's packed data that the viewer plays from.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::pack::{List, Packer, code, values};
use crate::board::Cell;
use crate::report::{GameGraph, TurnAccount};
use crate::strategy::Position;

impl<'a> Packer<'a> {
    /// The game graph in columns, sorted and with small numbers, so that it compresses well.
    pub(super) fn game(self, game: &'a GameGraph) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Fields<R, M, E, S> {
            stride: i64,
            rows: R,
            memories: M,
            explanations: E,
            move_sets: S,
            has_long_moves: bool,
            gaps: Vec<i64>,
            row_shifts: Vec<Option<i32>>,
            pacman_shifts: Vec<i32>,
            explanation_of: Vec<u32>,
            move_set_of: Vec<u32>,
            outlooks: Vec<i64>,
        }
        let memories = &self.pictures.memories;
        let row_of = |position: &'a Position| (&position.ghosts[..], memories.get_index_of(&position.memory));
        let mut rows = BTreeSet::new();
        rows.extend(game.answers.iter().flat_map(|answer| &answer.after).chain(&game.positions).map(row_of));
        let rows = Vec::from_iter(rows);
        let row = |position| rows.binary_search(&row_of(position)).expect("every row is listed") as i32;
        let column = |position: &Position| position.pacman.min(self.board.cells()) as i32;
        let stride = i64::from(self.board.cells()) + 1;
        let key = |position| i64::from(row(position)) * stride + i64::from(column(position));
        let mut entries: Vec<_> =
            game.positions.iter().zip(&game.answers).map(|(at, answer)| (key(at), at, answer)).collect();
        entries.sort_unstable_by_key(|entry| entry.0);

        let mut last = 0;
        let afters =
            || entries.iter().map(|&(_, before, answer)| answer.after.as_ref().map(|after| (before, after)));
        let explain = move |TurnAccount { explanation, fault }: &TurnAccount| {
            self.explanation(
                explanation,
                fault.as_ref().map(|(fault, at)| (fault, self.pieces(&game.positions[*at]))),
            )
        };
        Fields {
            stride,
            memories: List(|| memories.values().map(values)),
            explanations: List(move || game.accounts.iter().map(explain)),
            move_sets: List(|| {
                game.move_sets.iter().map(|set| set.iter().map(|steps| &steps[..]).collect::<Vec<_>>())
            }),
            has_long_moves: game.has_long_moves,
            gaps: entries.iter().map(|entry| entry.0 - std::mem::replace(&mut last, entry.0)).collect(),
            row_shifts: afters().map(|turn| turn.map(|(before, after)| row(after) - row(before))).collect(),
            pacman_shifts: afters()
                .map(|turn| turn.map_or(0, |(before, after)| column(after) - column(before)))
                .collect(),
            explanation_of: entries.iter().map(|entry| entry.2.account).collect(),
            move_set_of: entries.iter().map(|entry| entry.2.move_set).collect(),
            outlooks: entries.iter().map(|entry| code(entry.2.outlook)).collect(),
            rows: Rows(rows),
        }
    }
}

/// Each row's cells of the ghosts, and the index of its memory.
struct Rows<'a>(Vec<(&'a [Cell], Option<usize>)>);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let flat = |(ghosts, memory): &(&[Cell], Option<usize>)| -> Vec<usize> {
            ghosts.iter().map(|&cell| cell as usize).chain(*memory).collect()
        };
        out.collect_seq(self.0.iter().map(flat))
    }
}
