//! Adjacency lists: `1: 2 5 6` as House of Graphs writes them, or without the colon.

use std::collections::HashSet;

use super::rows::{self, Row, integer};
use super::vertices::{Vertices, first_one_way};
use super::{Input, quoted};
use crate::base::Result;
use crate::board::{Cell, Graph};

/// The vertex and the neighbours of a line like `1: 2 5 6`.
fn at_colon(line: &str) -> Option<(&str, &str)> {
    let (head, rest) = line.split_once(':')?;
    let head = head.trim();
    // The colons of `a b {'weight': 3}`, `1 2 10:30` and `http://a http://b` are not this one.
    let is_spaced = rest.is_empty() || rest.starts_with(char::is_whitespace);
    let is_one_name = !head.contains([' ', '\t', ',', ';']) && !rest.contains(':');
    let fits = is_one_name || (is_spaced && !head.contains(['{', '\t', ',', ';']));
    (fits && !head.is_empty()).then(|| (head.trim_matches('"'), rest))
}

/// Whether most lines are like `1: 2 5 6`.
pub fn has_colons(text: &str) -> bool {
    let lines = || rows::data_lines(text).take(200);
    2 * lines().filter(|(_, line)| at_colon(line).is_some()).count() > lines().count()
}

/// Whether rows without colons make as much sense as adjacency lists as they do as edges with extra columns.
pub fn may_be(rows: &[Row]) -> bool {
    let is_numbers = |row: &Row| row.fields.iter().all(|field| integer(field).is_some());
    // Titles above rows of numbers do not count.
    let titles = rows.iter().take(10).position(is_numbers).unwrap_or(0);
    let rows = &rows[titles..];
    let extras = || rows.iter().flat_map(|row| row.fields.iter().skip(2));
    if extras().next().is_none() {
        return false;
    }
    if let [row] = rows {
        return row.fields.len() > 3 && !row.field(2).starts_with('{');
    }
    let is_ragged = rows.iter().any(|row| row.fields.len() != rows[0].fields.len());
    let heads: HashSet<&str> = rows.iter().map(|row| row.field(0)).collect();
    if rows.iter().all(is_numbers) {
        let arcs = arcs(rows, &mut Vertices::default());
        return heads.len() == rows.len() && (is_ragged || first_one_way(&arcs).is_none());
    }
    let seconds: HashSet<&str> = rows.iter().map(|row| row.field(1)).collect();
    extras().any(|extra| {
        rows::number(extra).is_none() && (heads.contains(&**extra) || seconds.contains(&**extra))
    })
}

/// Whether the rows would be symmetric adjacency lists if each began with its own number, from 0 or from 1.
pub fn lacks_heads(rows: &[Row]) -> bool {
    let is_symmetric = |first: Cell| {
        let row_arcs = |(head, row): (Cell, &Row)| -> Option<Vec<(Cell, Cell)>> {
            row.fields
                .iter()
                .map(|field| Some((head, field.parse().ok().filter(|&other| other != head)?)))
                .collect()
        };
        let arcs: Option<Vec<_>> = (first..).zip(rows).map(row_arcs).collect();
        arcs.is_some_and(|arcs| first_one_way(&arcs.concat()).is_none())
    };
    rows.iter().any(|row| row.fields.len() > 2) && (is_symmetric(0) || is_symmetric(1))
}

/// Reads one graph, or several: a new one begins where a vertex gets a second list after a gap.
pub fn read(input: &mut Input) -> Result<Vec<Graph>> {
    let rows = if has_colons(input.text) {
        rows_with_colons(input)?
    } else {
        let mut rows = rows::split(input)?;
        rows.drain(..rows.len().min(input.options.header_rows.unwrap_or(0).into()));
        rows
    };
    let mut graphs = Vec::new();
    let mut heads = HashSet::new();
    let mut start = 0;
    for (index, row) in rows.iter().enumerate() {
        if row.fields.iter().any(|field| field.is_empty()) {
            return Err(input.error(row.line, "a vertex is missing between two separators"));
        }
        if !heads.insert(row.field(0)) {
            if row.line == rows[index - 1].line + 1 {
                let cure = "a blank line goes between two graphs";
                return Err(
                    input.error(row.line, format!("{} has a second list ({cure})", quoted(row.field(0))))
                );
            }
            graphs.push(graph(&rows[start..index], input)?);
            (start, heads) = (index, HashSet::from([row.field(0)]));
        }
    }
    if start < rows.len() {
        graphs.push(graph(&rows[start..], input)?);
    }
    Ok(graphs)
}

fn rows_with_colons<'a>(input: &mut Input<'a>) -> Result<Vec<Row<'a>>> {
    let lines: Vec<(usize, &str)> =
        rows::data_lines(input.text).skip(input.options.header_rows.unwrap_or(0).into()).collect();
    let lists = || lines.iter().filter_map(|(_, line)| at_colon(line));
    let has_spaced_names = lists().any(|(head, _)| head.contains(' '));
    let separates =
        |mark: &char| lists().any(|(_, rest)| rest.trim().trim_end_matches(*mark).contains(*mark));
    let separator = [',', ';'].into_iter().find(separates).or(has_spaced_names.then_some('\t'));
    let mut rows = Vec::new();
    for &(line, text) in &lines {
        let Some((head, rest)) = at_colon(text) else {
            // nauty's showg puts such a line above each graph.
            if text.starts_with("Graph ") {
                continue;
            } else if rows.is_empty() && !text.trim_start().starts_with(|first: char| first.is_ascii_digit())
            {
                input.note(format!("line {line}, {}, is taken as a title", quoted(text.trim())));
                continue;
            }
            return Err(input.error(line, "this row lacks the colon after its vertex, as in `1: 2 5 6`"));
        };
        let rest = rows::unbracketed(rest).trim().trim_end_matches(';');
        let separator = separator.filter(|&mark| has_spaced_names || rest.contains(mark));
        let mut fields = rows::fields(rest, separator)
            .ok_or_else(|| input.error(line, "a quotation mark is not closed"))?;
        fields.insert(0, head.into());
        rows.push(Row { line, fields });
    }
    Ok(rows)
}

fn arcs(rows: &[Row], vertices: &mut Vertices) -> Vec<(Cell, Cell)> {
    let heads: Vec<Cell> = rows.iter().map(|row| vertices.cell(row.field(0), row.line)).collect();
    let mut arcs = Vec::new();
    for (row, head) in rows.iter().zip(heads) {
        arcs.extend(row.fields[1..].iter().map(|field| (head, vertices.cell(field, row.line))));
    }
    arcs
}

fn graph(rows: &[Row], input: &Input) -> Result<Graph> {
    input.budget.check_time()?;
    let mut vertices = Vertices::default();
    let arcs = arcs(rows, &mut vertices);
    vertices.check_spellings(input)?;
    if let Some(index) = first_one_way(&arcs) {
        let (from, to) = arcs[index];
        let mut lines = rows.iter().flat_map(|row| row.fields[1..].iter().map(|_| row.line));
        let lack = if to as usize >= rows.len() { "has no list" } else { "does not list it back" };
        let sign = format!("{} lists {}, which {lack}", vertices.quoted(from), vertices.quoted(to));
        input.directed(lines.nth(index).unwrap_or_default(), sign)?;
    }
    vertices.graph(arcs, input)
}
