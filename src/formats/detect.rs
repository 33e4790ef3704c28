//! Tells a file's format from its contents, and stops where two formats would both fit.

use super::lines::Lines;
use super::{Format, Input, adjacency, dot, edges, header, map, matrix, maze, rows, stream};
use crate::base::{Error, Result};
use crate::board::graph6::Code;

/// How many lines, and about how many bytes, decide whether a file is graph6.
const SAMPLE_LINES: usize = 20;
const SAMPLE_BYTES: usize = 1 << 20;

/// How much a line looks like graph6.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Likeness {
    Certain,
    /// A code that is also a word, before another: `CA NY` is a graph with a name, or an edge.
    Wordlike,
    /// One word of graph6's characters that is no code.
    Damaged,
    /// A code in a later column.
    Misplaced,
    None,
}

fn likeness(content: &[u8]) -> Likeness {
    let (word, rest) = stream::split(content);
    let is_wordlike = |word: &[u8]| word.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_');
    let is_code = |word: &[u8]| Code::parse(word.strip_prefix(b"&").unwrap_or(word)).is_ok();
    let in_alphabet = |word: &[u8]| word.iter().all(|byte| (b'?'..=b'~').contains(byte));
    if is_code(word) {
        if rest.is_empty() || !is_wordlike(word) { Likeness::Certain } else { Likeness::Wordlike }
    } else if rest.is_empty() && !word.ends_with(b"{") && in_alphabet(word.strip_prefix(b"&").unwrap_or(word))
    {
        Likeness::Damaged
    } else if rest
        .split(|byte| b" \t,;".contains(byte))
        .any(|word| word.len() > 3 && !is_wordlike(word) && is_code(word))
    {
        Likeness::Misplaced
    } else {
        Likeness::None
    }
}

/// Whether the input is graph6 or sparse6. What had to be read is left in `head`: on a pipe, no more than the first
/// graph if that is beyond doubt.
pub fn is_graph6(name: &str, chunks: &mut Lines, header_rows: usize, head: &mut Vec<u8>) -> Result<bool> {
    let mut sample = Vec::new();
    let mut to_skip = header_rows;
    let mut read = 0;
    while sample.len() < SAMPLE_LINES && head.len() < SAMPLE_BYTES && chunks.append_to(head)? {
        for line in head[read..].split(|&byte| byte == b'\n') {
            let content = stream::content(line);
            if sample.is_empty() && line.windows(3).take(16).any(|three| three == b"6<<") {
                return Ok(true);
            } else if content.is_empty() || sample.len() == SAMPLE_LINES {
                continue;
            } else if to_skip > 0 {
                to_skip -= 1;
                continue;
            }
            sample.push(likeness(content));
            if sample == [Likeness::Certain] {
                return Ok(true);
            }
        }
        read = head.len();
    }
    let count = |kind| sample.iter().filter(|&&likeness| likeness == kind).count();
    let (certain, wordlike, damaged) =
        (count(Likeness::Certain), count(Likeness::Wordlike), count(Likeness::Damaged));
    if sample.is_empty() {
        Ok(false)
    } else if wordlike == sample.len() {
        Err(Error::input(format!(
            "{name} could be graph6 with a name after each graph, or an edge list: --input-format graph6 or \
             --input-format edges says which"
        )))
    } else if 2 * count(Likeness::Misplaced) > sample.len() {
        Err(Error::input(format!(
            "{name} seems to have graph6 codes in a later column: cut that column out or put it first, or give \
             --input-format edges if they are vertices"
        )))
    } else {
        Ok(damaged == sample.len() || (certain > 0 && 2 * (certain + wordlike + damaged) >= sample.len()))
    }
}

/// The format of a text that is not graph6.
pub fn format(input: &Input) -> Result<Format> {
    if input.text.trim().is_empty() {
        return Err(input.refusal("is empty (with --input-format graph6, that is a stream of no graphs)"));
    }
    if dot::looks_like(input.text) {
        return Ok(Format::Dot);
    }
    if map::looks_like(input.text) {
        return Ok(Format::Map);
    }
    if input.text.lines().any(|line| line.starts_with("def move(")) {
        return Err(input.refusal("is a strategy, and a board such as grid:8x8 is needed here"));
    }
    if let Some(other) = other_format(input.text) {
        return Err(input.refusal(format!(
            "looks like {other}, which ghostcheck does not read: save the graph as an edge list, graph6 or DOT \
             (--input-format names the format, if it is one of those)"
        )));
    }
    if maze::looks_like(input.text) {
        return Ok(Format::Maze);
    }
    if adjacency::has_colons(input.text) {
        return Ok(Format::Adjacency);
    }
    let rows = rows::split(input)?;
    let rows = rows.get(input.options.header_rows.unwrap_or(0).into()..).unwrap_or_default();
    let either = |what: &str, flag: &str| {
        input.refusal(format!(
            "could be {what}, or an edge list with extra columns: --input-format {flag} or --input-format edges \
             says which"
        ))
    };
    // The header of a matrix has an empty corner too, and names its rows.
    let heads_ends = |top: &rows::Row| {
        header::end_columns(top).is_some()
            && (!top.field(0).is_empty() || rows.iter().all(|row| row.field(0) != top.field(1)))
    };
    if rows.iter().any(edges::has_connector) || rows.first().is_some_and(heads_ends) {
        return Ok(Format::Edges);
    }
    match matrix::looks_like(rows) {
        Some(true) => Ok(Format::Matrix),
        None => Err(either("an adjacency matrix", "matrix")),
        Some(false) if adjacency::lacks_heads(rows) => Err(input.refusal(
            "could list the neighbours of one vertex on each row, or be an edge list with extra columns: begin \
             each row with its vertex and a colon, or give --input-format edges",
        )),
        Some(false) if adjacency::may_be(rows) => Err(either("adjacency lists", "adjacency")),
        Some(false) => Ok(Format::Edges),
    }
}

/// A format that would otherwise pass for an edge list with odd names.
fn other_format(text: &str) -> Option<&'static str> {
    let opening: Vec<String> = text.lines().take(200).map(|line| line.trim().to_lowercase()).collect();
    let has = |starts: &[&str]| opening.iter().any(|line| starts.iter().any(|start| line.starts_with(start)));
    let first = rows::data_lines(text).next().map_or("", |(_, line)| line.trim());
    let second = rows::data_lines(text).nth(1).and_then(|(_, line)| line.trim().split_once(' '));
    let is_two_counts = second.is_some_and(|(n, m)| rows::integer(n) > Some(1) && rows::integer(m).is_some());
    let formats = [
        (has(&["<?xml", "<graphml", "<gexf", "<!doctype", "<html"]), "XML or HTML"),
        (has(&["%%matrixmarket"]), "Matrix Market"),
        (has(&["*vertices"]), "Pajek"),
        (has(&["p edge ", "p col ", "p tw ", "p sp "]), "DIMACS"),
        (has(&["graph ["]) || has(&["node ["]), "GML"),
        (
            first.starts_with("Graph ") && first.contains(", order ") && is_two_counts,
            "the output of `showg -e`",
        ),
        (first.starts_with(['{', '[']), "JSON or program text"),
    ];
    formats.into_iter().find_map(|(found, format)| found.then_some(format))
}
