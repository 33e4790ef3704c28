//! Edge lists: the two ends of one edge on each row, and any columns after them.

use super::rows::{self, Row, integer, number};
use super::vertices::{Vertices, first_one_way};
use super::{Input, header, quoted};
use crate::base::words::grouped;
use crate::base::{Result, text};
use crate::board::{Graph, graph};

const DASHES: [&str; 5] = ["-", "--", "–", "—", "<->"];
const ARROWS: [&str; 5] = ["->", "<-", "=>", "→", "←"];

pub fn read(input: &mut Input) -> Result<Graph> {
    let mut rows = rows::split(input)?;
    for row in &mut rows {
        remove_connector(row, input)?;
    }
    let (above, body) = rows.split_at(header::length(&rows, input)?);
    if body.is_empty() {
        return Err(input.refusal("holds no edge, and is in no other format that ghostcheck reads"));
    }
    if let (Some(last), None) = (above.last(), input.options.header_rows) {
        // A title has a letter and a count is one number. Anything else is an edge with the wrong separator.
        let is_title = |row: &&Row| {
            row.fields.iter().any(|field| field.contains(char::is_alphabetic))
                || (row.fields.len() == 1 && integer(row.field(0)).is_some())
        };
        if let Some(row) = above.iter().find(|row| !is_title(row)) {
            let cure = "use one separator throughout, or count the rows above the edges with --header-rows";
            return Err(input.error(
                row.line,
                format!("{} is neither an edge nor a title: {cure}", quoted(&row.fields.join(" "))),
            ));
        }
        input.note(format!("the edges begin after line {}, {}", last.line, quoted(&last.fields.join(" "))));
    }
    let columns = end_columns(above.last(), input)?;
    let mut vertices = Vertices::default();
    let mut edges = Vec::with_capacity(body.len());
    for row in body {
        input.budget.check_time()?;
        let [a, b] = columns.map(|column| row.field(column));
        check_ends(a, b, row.line, input)?;
        edges.push((vertices.cell(a, row.line), vertices.cell(b, row.line)));
    }
    check_stray_words(body, columns, input)?;
    check_split_names(body, input)?;
    check_comments(body, columns, input)?;
    vertices.check_spellings(input)?;
    vertices.note_look_alikes(input);
    if let Some((line, sign)) = sign_of_direction(above.last(), body, input.text)
        && first_one_way(&edges).is_some()
    {
        input.directed(line, sign)?;
    }
    add_counted_vertices(above, body.len(), &mut vertices, input)?;
    if let Some((least, most)) = vertices.range()
        && most.abs_diff(least) >= vertices.count() as u64
    {
        let count = grouped(vertices.count() as u64);
        input.note(format!(
            "only {count} of the numbers from {least} to {most} appear, and only those are vertices"
        ));
    }
    vertices.graph(edges, input)
}

/// Whether the row is like `a -- b` or `a -> b`.
pub fn has_connector(row: &Row) -> bool {
    row.fields.len() > 2 && (ARROWS.contains(&row.field(1)) || DASHES.contains(&row.field(1)))
}

/// Turns `a -- b`, `a--b` and `1-2` into two fields.
fn remove_connector(row: &mut Row, input: &Input) -> Result<()> {
    if let [only] = &row.fields[..]
        && let Some(arrow) = ARROWS.iter().find(|arrow| only.contains(**arrow))
    {
        input.directed(row.line, format!("`{arrow}` is an arrow"))?;
        row.fields = only.splitn(2, arrow).map(|end| end.trim().to_owned().into()).collect();
    } else if let [only] = &row.fields[..]
        && let Some((a, b)) = only
            .split_once("--")
            .or_else(|| only.split_once('-').filter(|(a, b)| integer(a).and(integer(b)).is_some()))
        && !b.contains("--")
    {
        row.fields = [a, b].map(|end| end.trim().to_owned().into()).into();
    } else if has_connector(row) {
        if ARROWS.contains(&row.field(1)) {
            input.directed(row.line, format!("`{}` is an arrow", row.field(1)))?;
        }
        if row.fields.len() > 3 && (number(row.field(3)).is_none() || row.field(2).ends_with(',')) {
            return Err(input.error(row.line, "this seems to be more than one edge: write one on each line"));
        }
        row.fields.remove(1);
    }
    Ok(())
}

fn end_columns(header: Option<&Row>, input: &Input) -> Result<[usize; 2]> {
    let Some(header) = header else { return Ok([0, 1]) };
    let is_index = ["", "id", "index", "edge", "edge_id", "no", "nr", "row"]
        .contains(&header.field(0).to_lowercase().as_str());
    match header::end_columns(header) {
        None if is_index && header.fields.len() > 2 => Err(input.error(
            header.line,
            "the first column seems to number the rows: head the ends `source` and `target`",
        )),
        columns => Ok(columns.unwrap_or([0, 1])),
    }
}

/// Refuses ends that show a row was split in the wrong place.
fn check_ends(a: &str, b: &str, line: usize, input: &Input) -> Result<()> {
    if a.is_empty() || b.is_empty() {
        let shown = quoted(if a.is_empty() { b } else { a });
        return Err(input.error(
            line,
            format!("an edge needs two vertices, and this row has only {shown} (a vertex without edges is written twice)"),
        ));
    }
    for name in [a, b].into_iter().filter(|name| integer(name).is_none()) {
        let is_unbalanced = name.matches(['(', '[', '{']).count() != name.matches([')', ']', '}']).count();
        let is_several = name.contains(' ') && name.split_whitespace().all(|word| integer(word).is_some());
        if (is_unbalanced && name.len() > 1) || is_several {
            let cure = "write one edge on each line, and put names that hold a separator in double quotes";
            return Err(input.error(line, format!("{} does not look like one vertex: {cure}", quoted(name))));
        }
    }
    Ok(())
}

/// Refuses a comment that may be an edge: it begins like a vertex's name, or with a spreadsheet's error.
fn check_comments(body: &[Row], columns: [usize; 2], input: &Input) -> Result<()> {
    let begins_a_name =
        |sign: char| body.iter().any(|row| columns.iter().any(|&column| row.field(column).starts_with(sign)));
    let signs: Vec<char> = ['#', '%'].into_iter().filter(|&sign| begins_a_name(sign)).collect();
    let is_doubtful = |line: &str| {
        let is_name =
            line.strip_prefix(&signs[..]).is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        is_name || text::begins_with_spreadsheet_error(line)
    };
    match (1..).zip(input.text.lines().map(str::trim)).find(|(_, line)| is_doubtful(line)) {
        None => Ok(()),
        Some((number, line)) => {
            let cure = "put a name in double quotes, or a space after the comment's sign";
            Err(input.error(number, format!("{} could be a comment or an edge: {cure}", quoted(line))))
        }
    }
}

/// A word among numbers is more often a slip, a total or a second header than a vertex.
fn check_stray_words(body: &[Row], columns: [usize; 2], input: &Input) -> Result<()> {
    let worded: Vec<&Row> = body.iter().filter(|row| !header::is_numeric(row, columns)).collect();
    let is_settled = |row: &Row| {
        input.options.input_format.is_some()
            || (input.options.header_rows.is_some() && row.line == body[0].line)
    };
    match worded.first() {
        Some(row) if 2 * worded.len() <= body.len() && !is_settled(row) => {
            let word = columns.map(|column| row.field(column)).into_iter().find(|end| number(end).is_none());
            let cause =
                "is not a number, as most vertices here are: if it is a vertex, give --input-format edges";
            Err(input.error(row.line, format!("{} {cause}", quoted(word.unwrap_or_default()))))
        }
        _ => Ok(()),
    }
}

/// Where spaces separate names, a third word on only some rows may be the rest of a name such as `New York`.
fn check_split_names(body: &[Row], input: &Input) -> Result<()> {
    let is_word = |field: &str| field.starts_with(char::is_alphabetic);
    let Some(row) = body.iter().find(|row| {
        is_word(row.field(0))
            && row.fields.iter().skip(2).any(|field| is_word(field))
            && !row.field(2).starts_with('{')
    }) else {
        return Ok(());
    };
    let is_ragged = body.iter().any(|other| other.fields.len() != row.fields.len());
    if is_ragged && input.options.input_format.is_none() && rows::separator(input.text).is_none() {
        let cure = "put such names in double quotes, or give --input-format edges if it is an extra column";
        return Err(input.error(
            row.line,
            format!("{} may have a name with a space: {cure}", quoted(&row.fields.join(" "))),
        ));
    }
    Ok(())
}

/// Where the file says that it is directed, as SNAP, KONECT and Gephi do.
fn sign_of_direction(header: Option<&Row>, body: &[Row], text: &str) -> Option<(usize, &'static str)> {
    let says_so = |line: &str| {
        let comment = line.strip_prefix(['#', '%']).unwrap_or_default().trim_start().to_lowercase();
        comment.starts_with("directed") || comment.starts_with("asym ")
    };
    let by_comment = (1..body[0].line).zip(text.lines()).find(|(_, line)| says_so(line));
    let by_column = || {
        let column = header?.fields.iter().position(|field| field.eq_ignore_ascii_case("type"))?;
        body.iter().find(|row| row.field(column).eq_ignore_ascii_case("directed"))
    };
    by_comment
        .map(|(line, _)| (line, "this comment speaks of arcs"))
        .or_else(|| Some((by_column()?.line, "this edge's type is `Directed`")))
}

/// A row of counts above the edges tells of vertices that no edge has, and each of those needs a ghost.
fn add_counted_vertices(
    above: &[Row],
    edges: usize,
    vertices: &mut Vertices,
    input: &mut Input,
) -> Result<()> {
    let counts = |row: &Row| match row.fields.len() {
        1 => integer(row.field(0)),
        2 if integer(row.field(1)) == Some(edges as i64) => integer(row.field(0)),
        _ => None,
    };
    let Some((row, count)) = above.iter().find_map(|row| Some((row, counts(row)?))) else { return Ok(()) };
    let found = vertices.count() as i64;
    let first = match vertices.range() {
        _ if count == found => return Ok(()),
        Some((0, most)) if most < count => 0,
        Some((1.., most)) if most <= count => 1,
        _ if count == edges as i64 => return Ok(()),
        _ => {
            return Err(input.error(
                row.line,
                format!("this says {count} vertices, which does not fit the {found} below"),
            ));
        }
    };
    graph::admit(&input.name, count as u128, edges as u128, input.budget)?;
    if input.options.header_rows.is_none() {
        return Err(input.error(
            row.line,
            format!(
                "if {count} is the number of vertices, {} of them have no edge: give --header-rows {} if so, and \
                 remove the line if not",
                count - found,
                above.len()
            ),
        ));
    }
    for name in first..first + count {
        vertices.cell(&name.to_string(), row.line);
    }
    input.note(format!("line {} gives {count} vertices, of which {} have no edge", row.line, count - found));
    Ok(())
}
