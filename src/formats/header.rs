//! Finds the title, header and count rows above an edge list, or stops where a row may be an edge as well.

use super::rows::{Row, integer, number};
use super::{Input, quoted};
use crate::base::{Error, Result};

/// How far down a header may stand.
const MAX_ROWS: usize = 10;

const SOURCES: [&str; 9] = ["source", "src", "from", "origin", "start", "tail", "node1", "vertex1", "id1"];
const TARGETS: [&str; 11] =
    ["target", "dst", "dest", "destination", "to", "end", "head", "node2", "vertex2", "id2", "sink"];

/// The columns that `row` names as the two ends, if it does.
pub fn end_columns(row: &Row) -> Option<[usize; 2]> {
    let column = |words: &[&str]| {
        row.fields.iter().position(|field| {
            let plain = field.to_lowercase().replace([' ', '_', '-', '.'], "");
            let stem = ["id", "node", "vertex", "name"].iter().find_map(|ending| plain.strip_suffix(ending));
            words.contains(&plain.as_str()) || stem.is_some_and(|stem| words.contains(&stem))
        })
    };
    Some([column(&SOURCES)?, column(&TARGETS)?])
}

pub fn is_numeric(row: &Row, columns: [usize; 2]) -> bool {
    columns.iter().all(|&column| number(row.field(column)).is_some())
}

/// How many of `rows` stand above the edges.
pub fn length(rows: &[Row], input: &Input) -> Result<usize> {
    if let Some(given) = input.options.header_rows {
        return Ok(rows.len().min(given.into()));
    }
    let by_names = (0..rows.len().min(MAX_ROWS)).find(|&index| {
        let (row, below) = (&rows[index], &rows[index + 1..]);
        let is_alone = |column: usize| {
            // `node1` is a vertex if there is a `node3`.
            let stem = row.field(column).trim_end_matches(['1', '2']);
            let same_stem = |field: &str| field.trim_end_matches(|last: char| last.is_ascii_digit()) == stem;
            !below.iter().flat_map(|other| &other.fields).any(|field| same_stem(field))
        };
        end_columns(row).is_some_and(|columns| columns.into_iter().all(is_alone))
    });
    let first_numeric = rows.iter().take(MAX_ROWS).position(|row| is_numeric(row, [0, 1]));
    let mostly_numeric = |first: &usize| {
        2 * rows[*first..].iter().filter(|row| is_numeric(row, [0, 1])).count() > rows.len() - first
    };
    match (by_names, first_numeric.filter(mostly_numeric)) {
        (Some(index), _) => {
            // If a row above it has a vertex of the graph, both may be edges.
            if (0..index).any(|above| rows[above].fields.len() > 1 && recurring(rows, above) > 0) {
                Err(doubt(rows, index, "a header", input))
            } else {
                Ok(index + 1)
            }
        }
        (None, Some(first)) => above_numbers(rows, first, input),
        (None, None) => above_names(rows, input),
    }
}

/// Rows of words above rows of numbers are titles, unless they have a vertex in common with another row.
fn above_numbers(rows: &[Row], first: usize, input: &Input) -> Result<usize> {
    let may_be_edge = |index: usize| rows[index].fields.len() > 1 && recurring(rows, index) > 0;
    if let Some(index) = (0..first).find(|&index| may_be_edge(index)) {
        return Err(doubt(rows, index, "a title", input));
    }
    // Many programs begin with the numbers of vertices and of edges.
    let (row, below) = (&rows[first], &rows[first + 1..]);
    if let (2, Some(vertices), Some(edges)) = (row.fields.len(), integer(row.field(0)), integer(row.field(1)))
        && edges == below.len() as i64
        && edges > 0
        && below
            .iter()
            .flat_map(|row| row.fields.iter().take(2))
            .all(|end| integer(end).is_some_and(|end| end <= vertices))
    {
        return Err(doubt(rows, first, "the numbers of vertices and edges", input));
    }
    Ok(first)
}

/// Among rows of names, a header shows by having no name in common with the others.
fn above_names(rows: &[Row], input: &Input) -> Result<usize> {
    let first = rows.iter().take(MAX_ROWS).take_while(|row| row.fields.len() == 1).count();
    let Some((row, below)) = rows[first..].split_first().filter(|(_, below)| !below.is_empty()) else {
        return Ok(first.min(rows.len().saturating_sub(1)));
    };
    let heads_numbers = |column: usize| {
        number(row.field(column)).is_none() && below.iter().all(|other| number(other.field(column)).is_some())
    };
    let is_odd = below.iter().all(|other| other.fields.len() != row.fields.len());
    match recurring(rows, first) {
        0 if (2..row.fields.len().min(MAX_ROWS)).any(heads_numbers) => Ok(first + 1),
        0 => Err(doubt(rows, first, "a header", input)),
        1 if is_odd => Err(doubt(rows, first, "a title", input)),
        _ => Ok(first),
    }
}

/// How many of the first two fields of `rows[index]` stand among the first two of a later row.
fn recurring(rows: &[Row], index: usize) -> usize {
    let later = || rows[index + 1..].iter().flat_map(|row| row.fields.iter().take(2));
    rows[index].fields.iter().take(2).filter(|&name| later().any(|other| other == name)).count()
}

fn doubt(rows: &[Row], index: usize, what: &str, input: &Input) -> Error {
    let (shown, through) = (quoted(&rows[index].fields.join(" ")), index + 1);
    input.error(
        rows[index].line,
        format!(
            "{shown} could be {what}, or an edge: give --header-rows {through} if the edges begin after it, or \
             --header-rows {index} if it is one"
        ),
    )
}
