//! What `bench` measured: a table, CSV and plots.

mod plot;

pub use plot::plot;
use serde_json::{Value, json};

use super::style::{STRONG, padded, paint};
use crate::base::words::{bytes, grouped, printable};
use crate::report::Measurement;

const COLUMNS: [(&str, usize); 7] = [
    ("result", 9),
    ("rounds", 7),
    ("states", 20),
    ("n^(k+1)", 20),
    ("seconds", 9),
    ("states a second", 19),
    ("peak memory", 12),
];

fn line(board: &str, cells: [String; 7]) -> String {
    let cells: String =
        cells.iter().zip(COLUMNS).map(|(cell, (_, width))| format!(" {cell:>0$}", width - 1)).collect();
    format!("{}{cells}", padded(board, 14))
}

pub fn heading() -> String {
    paint(STRONG, line("board", COLUMNS.map(|column| column.0.into()))) + "\n"
}

pub fn row(measured: &Measurement) -> String {
    let cells = [
        Some(measured.result.into()),
        measured.rounds.map(grouped),
        measured.states.map(grouped),
        measured.bound.map(grouped),
        Some(format!("{:.4}", measured.seconds)),
        measured.states_per_second.map(grouped),
        measured.peak_bytes.map(|peak| bytes(peak.into())),
    ];
    line(&printable(&measured.header.board), cells.map(|cell| cell.unwrap_or("-".into()))) + "\n"
}

/// The columns of the CSV table after the board, named as in JSON.
const FIELDS: [&str; 9] =
    ["cells", "ghosts", "result", "rounds", "states", "bound", "seconds", "states_per_second", "peak_bytes"];

pub fn csv(measurements: &[Measurement]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let rows = measurements.iter().map(|measured| {
        // A spreadsheet would run a name that begins like a formula.
        let quote =
            if measured.header.board.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        let mut object = json!(measured);
        let cells = FIELDS.map(|field| match object[field].take() {
            Value::Null => String::new(),
            Value::String(text) => text,
            number => number.to_string(),
        });
        (format!("{quote}{}", measured.header.board), cells)
    });
    for (board, cells) in std::iter::once(("board".into(), FIELDS.map(String::from))).chain(rows) {
        writer
            .write_record(std::iter::once(board).chain(cells))
            .expect("the rows are equally long, and memory takes them");
    }
    writer.into_inner().expect("memory takes the rows")
}
