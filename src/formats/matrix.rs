//! Adjacency matrices, with or without separators, and with or without names beside and above them.

use super::rows::{self, Row, integer, number};
use super::vertices::{Vertices, first_one_way};
use super::{Input, quoted};
use crate::base::Result;
use crate::base::words::counted;
use crate::board::{Cell, Graph};

/// The entries of a row. A lone run of digits has one entry for each.
fn entries<'a>(row: &'a Row) -> Vec<&'a str> {
    match &row.fields[..] {
        [run] if run.starts_with(['0', '1']) && run.is_ascii() && !run.contains(['.', ' ']) => {
            (0..run.len()).map(|at| &run[at..=at]).collect()
        }
        fields => fields.iter().map(AsRef::as_ref).collect(),
    }
}

fn is_bit(entry: &str) -> bool {
    matches!(entry, "0" | "1") || number(entry).is_some_and(|value| value == 0.0 || value == 1.0)
}

/// Whether `names` are the numbers from 0, or from 1.
fn counts_up(names: &[&str]) -> bool {
    [0, 1].into_iter().any(|first| (first..).zip(names).all(|(number, name)| integer(name) == Some(number)))
}

/// The rows of the matrix, if `rows` end with one whose rows each begin with a name.
fn named_rows<'a, 'b>(rows: &'a [Row<'b>]) -> Option<&'a [Row<'b>]> {
    let size = rows.last()?.fields.len() - 1;
    let (above, body) = rows.split_at(rows.len().checked_sub(size).filter(|_| size > 1)?);
    let names: Vec<&str> = body.iter().map(|row| row.field(0)).collect();
    let is_named = match above.last() {
        // A symmetric matrix repeats its first column in its first row too, but with a number in the corner.
        Some(header) => {
            let is_corner = header.fields.len() == size || number(header.field(0)).is_none();
            is_corner
                && header.fields.len() >= size
                && header.fields[header.fields.len() - size..] == names[..]
        }
        None => size > 2 && counts_up(&names),
    };
    let are_words = size > 2 && names.iter().all(|name| number(name).is_none());
    (is_named || are_words).then_some(body)
}

/// Whether the rows are a matrix rather than edges. `None` means that they could be either.
pub fn looks_like(rows: &[Row]) -> Option<bool> {
    let is_bits = |row: &Row| {
        let entries = entries(row);
        let name = usize::from(entries.len() > 3 && number(entries[0]).is_none());
        (entries.len() > 2 || row.fields.len() == 1) && entries.into_iter().skip(name).all(is_bit)
    };
    let sample = &rows[..rows.len().min(50)];
    if 2 * sample.iter().filter(|row| is_bits(row)).count() > sample.len() {
        return Some(true);
    }
    if let [one, other] = rows
        && rows.iter().all(|row| row.fields.len() == 2 && row.fields.iter().all(|field| is_bit(field)))
    {
        // Only `0 1` above `1 0` is surely the same graph both ways.
        return (one.fields == ["0", "1"] && other.fields == ["1", "0"]).then_some(true);
    }
    let named = named_rows(rows);
    if named.is_some() && rows[0].field(0).is_empty() {
        return Some(true);
    }
    let is_numbers = |row: &Row| row.fields.iter().all(|field| number(field).is_some());
    let titles = rows.iter().take_while(|row| row.fields.len() < 3 || !is_numbers(row)).count();
    let body = named.unwrap_or(&rows[titles.min(10)..]);
    let body = if named.is_none() && has_numbered_header(body) { &body[1..] } else { body };
    let value = |row: usize, column: usize| number(body[row].field(column + usize::from(named.is_some())));
    let width = body.first().map_or(0, |row| row.fields.len() - usize::from(named.is_some()));
    let height = body.len();
    if height > width || (named.is_none() && height < 3) {
        return Some(false);
    }
    let has_zero_diagonal = (0..height).all(|at| value(at, at) == Some(0.0));
    let is_symmetric = height == width
        && (0..height).all(|row| {
            (0..=row).all(|column| value(row, column).is_some_and(|entry| Some(entry) == value(column, row)))
        });
    let is_certain = width > 3 || titles > 0 || body.len() < rows.len();
    match (has_zero_diagonal, is_symmetric) {
        (true, true) if is_certain => Some(true),
        (true, false) | (false, true) if width > 3 => Some(true),
        (_, true) => None,
        (true, false) if named.is_some() => is_certain.then_some(true),
        _ => Some(false),
    }
}

/// Whether the first row numbers the columns of the square below it.
fn has_numbered_header(rows: &[Row]) -> bool {
    rows.first().is_some_and(|row| {
        row.fields.len() > 2 && rows.len() == row.fields.len() + 1 && counts_up(&entries(row))
    })
}

/// Reads one matrix, or several that follow each other.
pub fn read(input: &mut Input) -> Result<Vec<Graph>> {
    let rows = rows::split(input)?;
    let mut rest = rows.get(input.options.header_rows.unwrap_or(0).into()..).unwrap_or_default();
    if let Some(body) = named_rows(rest) {
        let above = &rest[..rest.len() - body.len()];
        let names: Vec<&str> = body.iter().map(|row| row.field(0)).collect();
        check_above_named(above, &names, input)?;
        return Ok(vec![graph(body, 1, Some(&names), input)?]);
    }
    let mut graphs = Vec::new();
    while let Some(first) = rest.first() {
        let Some(titles) = (0..rest.len()).find(|&index| !is_title(&rest[index..])) else {
            return Err(input
                .error(first.line, format!("{} is not a row of a matrix", quoted(&first.fields.join(" ")))));
        };
        let size = entries(&rest[titles]).len();
        let names = rest[..titles]
            .last()
            .map(entries)
            .filter(|names| names.len() == size && rest[titles].fields.len() > 1);
        let (body, after) = rest[titles..].split_at(size.min(rest.len() - titles));
        if body.len() < size {
            let (rows, columns) = (counted(body.len() as u64, "row"), counted(size as u64, "column"));
            let cause =
                format!("the matrix that begins here has {columns} and {rows}, and it must be square");
            return Err(input.error(body[0].line, cause + " (for an edge list, give --input-format edges)"));
        }
        graphs.push(graph(body, 0, names.as_deref(), input)?);
        rest = after;
    }
    Ok(graphs)
}

/// Whether the first of `rows` is words, names of columns, or the size of the matrix below it.
fn is_title(rows: &[Row]) -> bool {
    let words = entries(&rows[0]).into_iter().filter(|entry| number(entry).is_none()).count();
    let width_below = rows.get(1).map(|row| entries(row).len() as i64).filter(|&width| width > 2);
    let is_size =
        rows[0].fields.len() <= 2 && width_below.is_some() && integer(rows[0].field(0)) == width_below;
    2 * words >= entries(&rows[0]).len() || is_size || has_numbered_header(rows)
}

/// Above a matrix with named rows there may be titles, and the same names in the same order.
fn check_above_named(above: &[Row], names: &[&str], input: &Input) -> Result<()> {
    for row in above.iter().filter(|row| row.fields.len() >= names.len()) {
        let last = &row.fields[row.fields.len() - names.len()..];
        let is_data = last.iter().all(|field| number(field).is_some());
        if last != names && (is_data || last.iter().any(|field| names.contains(&&**field))) {
            return Err(
                input.error(row.line, "the matrix must be square, with its columns in the order of its rows")
            );
        }
    }
    Ok(())
}

/// The graph of a square matrix, whose entries begin in column `margin`.
fn graph(body: &[Row], margin: usize, names: Option<&[&str]>, input: &mut Input) -> Result<Graph> {
    let mut vertices = Vertices::default();
    let mut arcs = Vec::new();
    let mut weighted = None;
    for (index, row) in (0..).zip(body) {
        input.budget.check_time()?;
        let name = names.map_or_else(|| index.to_string(), |names| names[index as usize].into());
        if vertices.cell(&name, row.line) != index {
            return Err(input.error(row.line, format!("two vertices are named {}", quoted(&name))));
        }
        let entries = &entries(row)[margin..];
        if entries.len() != body.len() {
            let found = counted(entries.len() as u64, "column");
            return Err(
                input.error(row.line, format!("this row has {found}, and the matrix has {}", body.len()))
            );
        }
        for (column, &entry) in (0 as Cell..).zip(entries).filter(|&(_, &entry)| entry != "0") {
            let value = number(entry).filter(|&value| value >= 0.0 || column == index).ok_or_else(|| {
                input.error(
                    row.line,
                    format!("{} in column {} is neither 0 nor a positive number", quoted(entry), column + 1),
                )
            })?;
            if value != 0.0 && column != index {
                arcs.push((index, column));
                weighted = weighted.or((value != 1.0).then_some(row.line));
            }
        }
    }
    if let Some((from, to)) = first_one_way(&arcs).map(|index| arcs[index]) {
        let (a, b) = (vertices.quoted(from), vertices.quoted(to));
        input.directed(
            body[from as usize].line,
            format!("the matrix is not symmetric: it leads from {a} to {b} and not back"),
        )?;
    }
    if let Some(line) = weighted {
        input.note(format!("line {line} has a weight; every entry but 0 is an edge of one step"));
    }
    arcs.retain(|&(from, to)| input.options.undirected || from < to);
    vertices.graph(arcs, input)
}
