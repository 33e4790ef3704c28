//! The header of an edge list: the names of its columns, and which of them name the ends.

use std::collections::HashSet;

use super::super::Document;
use super::super::table::{self, Row, integer, number};
use super::Ends;

/// Words for the two ends. A row with such a pair is a header. The first pair can mean nothing else.
pub const END_WORDS: [(&str, &[&str]); 11] = [
    ("source", &["target", "destination", "dest", "sink"]),
    ("src", &["dst", "dest", "tgt", "trg", "target"]),
    ("from", &["to"]),
    ("origin", &["destination", "dest"]),
    ("init", &["term"]),
    ("tail", &["head"]),
    ("start", &["end"]),
    ("node1", &["node2"]),
    ("vertex1", &["vertex2"]),
    ("id1", &["id2"]),
    ("nodea", &["nodeb"]),
];

/// Pairs that name the ends in a header, but are too like vertices' names to show that a row is one.
const END_LETTERS: [(&str, &[&str]); 3] = [("u", &["v"]), ("v1", &["v2"]), ("var1", &["var2"])];

/// What may stand before or after both words, as in `FromNodeId`.
const AFFIXES: [&str; 6] = ["", "id", "nodeid", "node", "vertex", "name"];

/// The two columns whose names are one of `pairs`.
pub(super) fn find_pair<'n>(names: impl Iterator<Item = &'n str>, pairs: &[(&str, &[&str])]) -> Option<Ends> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-', '.'], "");
    let names: Vec<String> = names.take(100).map(plain).collect();
    let column = |word: &str, affix: &str| {
        names
            .iter()
            .position(|name| name.strip_suffix(affix) == Some(word) || name.strip_prefix(affix) == Some(word))
    };
    let is_series = |one: &str| one.strip_suffix('1').is_some_and(|stem| names.contains(&format!("{stem}3")));
    pairs.iter().filter(|(one, _)| !is_series(one)).find_map(|(one, others)| {
        let pair = |affix: &&str| {
            Some(Ends(vec![column(one, affix)?, others.iter().find_map(|other| column(other, affix))?]))
        };
        AFFIXES.iter().find_map(pair)
    })
}

pub fn names_ends(row: &Row) -> bool {
    find_pair(row.values(), &END_WORDS).is_some()
}

/// Whether a row is like `x1,y1,x2,y2`.
pub fn names_coordinates(row: &Row) -> bool {
    let count =
        |axis: char| row.values().filter(|name| name.starts_with([axis, axis.to_ascii_uppercase()])).count();
    row.fields.len() == 4 && count('x') == 2 && count('y') == 2
}

/// Whether a row is `0 1 2`, as pandas heads the columns that have no names.
pub fn is_numbering(row: &Row) -> bool {
    (0..).zip(row.values()).all(|(column, field)| integer(field) == Some(column))
}

/// The names of the columns.
pub(super) struct Header<'t> {
    pub row: &'t Row<'t>,
    pub names: Vec<&'t str>,
    /// Whether each name surely stands above its column.
    pub is_aligned: bool,
}

impl<'t> Header<'t> {
    /// The header in `row`, unless that is a title.
    pub fn new(row: &'t Row<'t>, below: &[Row], has_separator: bool) -> Option<Self> {
        let mut names: Vec<&str> = row.values().collect();
        let data = || below.iter().filter(|other| other.fields != row.fields);
        let width = |other: &Row| {
            other.fields.len() - usize::from(other.values().next_back().is_some_and(table::is_attributes))
        };
        let fits = |other: &Row| {
            other.fields.len() == names.len()
                || width(other) == names.len()
                || (has_separator && width(other) < row.width as usize)
        };
        let mut is_aligned = data().any(fits);
        // R gives no name to its column of row names. The last column may just as well be the one without.
        let mut firsts = HashSet::new();
        if data().all(|other| other.width == row.width + 1)
            && data().all(|other| firsts.insert(other.field(0)))
        {
            is_aligned = row.text.starts_with('"') && data().all(|other| other.text.starts_with('"'));
            names.splice(0..0, is_aligned.then_some(""));
        }
        (row.fields.len() > 1).then_some(Self { row, names, is_aligned })
    }

    /// The columns that it names as the ends, and whether those names can mean nothing else.
    pub fn ends(&self) -> Option<(Ends, bool)> {
        let find = |pairs| find_pair(self.names.iter().copied(), pairs);
        let ends = find(&END_WORDS[..]).or_else(|| find(&END_LETTERS[..])).filter(|_| self.is_aligned)?;
        Some((ends, find(&END_WORDS[..1]).is_some()))
    }

    /// The name of `column`, if it is known.
    pub fn name(&self, column: usize) -> Option<&'t str> {
        self.names.get(column).copied().filter(|_| self.is_aligned)
    }
}

/// The rows that do not repeat the header, as rows do where two exports were joined.
pub(super) fn without_repeats<'t>(
    header: Option<&Header>,
    rows: &'t [Row<'t>],
    file: &Document,
) -> Vec<&'t Row<'t>> {
    let Some(header) = header.map(|header| header.row) else { return rows.iter().collect() };
    let (repeats, others): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| row.fields == header.fields);
    // Under the header `A,B`, a row `A,B` is an edge if other rows have those vertices.
    let is_edge = || {
        let names: HashSet<&str> = header.values().take(2).collect();
        let is_numbers = header.values().all(|name| number(name).is_some());
        let has_vertex = || others.iter().any(|row| row.values().take(2).any(|field| names.contains(field)));
        others.is_empty() || is_numbers || (!header.field(0).is_empty() && has_vertex())
    };
    match repeats.first() {
        Some(first) if !is_edge() => {
            let count = crate::base::words::counted(repeats.len() as u64, "repeat");
            file.note(format!("skipped {count} of the header, from line {}", first.line));
            others
        }
        _ => rows.iter().collect(),
    }
}
