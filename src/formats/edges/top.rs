//! Counts the titles and the header above an edge list, or stops where such a row may be an edge as well.

use super::super::table::{self, Row, integer, is_missing, number};
use super::super::{Document, Offer, Reading, Stop};
use super::header::{END_WORDS, find_pair, is_numbering, names_ends};
use super::{Ends, counts};

/// How far down a header may stand.
const MAX_ROWS: usize = 12;

/// The top of a table, while the rows above the edges are counted.
struct Top<'t, 'd> {
    rows: &'t [Row<'t>],
    /// The columns that are taken for the ends until a header says otherwise.
    ends: Ends,
    file: &'t Document<'d>,
}

/// How many of `rows` stand above the edges.
pub fn length(rows: &[Row], file: &Document) -> Reading<usize> {
    if let Some(given) = file.options.header_rows {
        return Ok(rows.len().min(given.into()));
    }
    let given = file.options.columns.as_ref().map_or(&[][..], |columns| &columns.0);
    let numbered: Option<Vec<usize>> =
        given.iter().map(|column| column.parse::<usize>().ok()?.checked_sub(1)).collect();
    if numbered.is_none() {
        let has_all =
            |row: &Row| given.iter().all(|name| row.values().any(|field| field.eq_ignore_ascii_case(name)));
        if let Some(index) = rows.iter().take(MAX_ROWS).position(has_all) {
            return Ok(index + 1);
        }
    }
    let exist = |columns: &Vec<usize>| {
        columns.iter().max().is_some_and(|&last| rows.iter().any(|row| last < row.fields.len()))
    };
    let ends = numbered.filter(exist).map_or_else(Ends::first_two, Ends);
    let top = Top { rows, ends, file };
    let length = match top.named_header()? {
        Some(length) => length,
        None => top.unnamed_header()?,
    };
    // A title has a letter and a count is a number. Anything else is an edge with the wrong separator.
    let is_title = |row: &&Row| {
        row.text.contains(char::is_alphabetic)
            || row.values().all(|field| field.is_empty() || integer(field).is_some())
    };
    match rows[..length].iter().find(|row| !is_title(row)) {
        Some(row) => {
            let cause = "is neither an edge nor a title: use one separator throughout";
            Err(file.error(row.line(), format!("{} {cause}", row.quoted())))
        }
        None => Ok(length),
    }
}

impl Top<'_, '_> {
    /// The length through a row that names the ends.
    fn named_header(&self) -> Reading<Option<usize>> {
        let rows = self.rows;
        let named = rows.iter().take(MAX_ROWS).map(|row| find_pair(row.values(), &END_WORDS));
        let Some((index, ends)) = named.enumerate().find_map(|(index, ends)| Some((index, ends?))) else {
            return Ok(None);
        };
        let is_digit = |character: char| character.is_ascii_digit();
        let words = ends.of(&rows[index]);
        let stems = words.each_ref().map(|word| word.trim_end_matches(is_digit));
        let is_vertex = |row: &Row| {
            ends.0.iter().any(|&column| stems.contains(&row.field(column).trim_end_matches(is_digit)))
                && !names_ends(row)
        };
        if rows.iter().any(is_vertex) {
            // `node1` is a vertex if there is a `node3`, and so is `start` in any row but the first.
            let is_edge = index > 0 || words[0].ends_with(is_digit);
            return if is_edge { Ok(None) } else { Err(self.doubt(0, "a header", true)) };
        }
        let top = Top { ends, ..*self };
        top.check_titles(index, index)?;
        // TNTP gives an older header, then a line that ends its metadata, and then the header that counts.
        let later = (index + 1..rows.len().min(MAX_ROWS)).find(|&later| rows[later].fields.len() > 1);
        Ok(Some(later.filter(|&later| names_ends(&rows[later])).unwrap_or(index) + 1))
    }

    fn unnamed_header(&self) -> Reading<usize> {
        let rows = self.rows;
        let first = rows.iter().take(MAX_ROWS).take_while(|row| row.fields.len() == 1).count();
        if first + 1 >= rows.len() {
            return Ok(first.min(rows.len().saturating_sub(1)));
        }
        // pandas and R leave the corner above their row names empty.
        if rows[first].field(0).is_empty() && !rows[first + 1].field(0).is_empty() {
            return Ok(first + 1);
        }
        let is_mostly = |from: &usize| {
            2 * rows[*from..].iter().filter(|row| self.ends.are_numbers(row)).count() > rows.len() - from
        };
        match rows.iter().take(MAX_ROWS).position(|row| self.ends.are_numbers(row)).filter(is_mostly) {
            Some(from) => self.above_numbers(from),
            None => self.above_names(first),
        }
    }

    /// Rows of words above rows of numbers are titles. The first row of numbers may count or number something.
    fn above_numbers(&self, first: usize) -> Reading<usize> {
        self.check_titles(first, first.saturating_sub(1))?;
        let (row, below) = (&self.rows[first], &self.rows[first + 1..]);
        if let Some(may_be_edge) = counts::may_count(row, below, &self.ends) {
            return Err(self.doubt(first, "the numbers of vertices and edges", may_be_edge));
        }
        if first == 0 && below.len() > 1 && is_numbering(row) {
            let is_narrow = below.iter().all(|other| other.fields.len() > row.fields.len());
            let heads_fractions =
                row.fields.len() > 2 && below.iter().all(|other| other.field(2).contains('.'));
            // As an edge, it would hang a vertex 0 on a graph that is numbered from 1. Only a path is taken so.
            let has_zero = below.iter().any(|other| self.ends.of(other).contains(&"0".into()));
            let is_path = (1..).zip(below).all(|(from, other)| {
                (integer(other.field(0)), integer(other.field(1))) == (Some(from), Some(from + 1))
            });
            let may_be_pandas = row.text.contains(',') && !has_zero && !is_path;
            if is_narrow || heads_fractions || may_be_pandas {
                return Err(self.doubt(first, "the numbers of the columns", !is_narrow && !heads_fractions));
            }
        }
        Ok(first)
    }

    /// Among rows of names, a header has a word above a column of numbers, or no name in common with other rows.
    fn above_names(&self, first: usize) -> Reading<usize> {
        let rows = self.rows;
        let heads_numbers = |index: usize| {
            let heads = |(column, word): (usize, &str)| {
                let values =
                    || rows[index + 1..].iter().map(|row| row.field(column)).filter(|&value| value != word);
                !is_missing(word)
                    && number(word).is_none()
                    && values().next().and_then(number).is_some()
                    && values().all(|value| is_missing(value) || number(value).is_some())
            };
            // Where spaces split a title, it is no header however its words fall.
            rows[index].fields.len() > 2 && rows[index].values().enumerate().take(MAX_ROWS).any(heads)
        };
        let apart = (first..rows.len().min(MAX_ROWS)).take_while(|&index| self.recurring(index) == 0).count();
        if let Some(index) = (first..(first + apart + 1).min(rows.len())).find(|&index| heads_numbers(index))
        {
            return self.check_titles(index + 1, index).map(|()| index + 1);
        }
        self.check_titles(first, first.saturating_sub(1))?;
        let (row, below) = (&rows[first], &rows[first + 1..]);
        let is_odd = below.iter().all(|other| other.fields.len() != row.fields.len());
        let is_repeated = below.iter().any(|other| other.fields == row.fields);
        let is_loop = matches!(self.ends.of(row), [a, b] if a == b);
        match apart {
            _ if is_loop || below.iter().all(|other| other.fields == row.fields) => Ok(first),
            0 if is_odd && below.len() > 1 && self.recurring(first) == 1 => {
                Err(self.doubt(first, "a title", true))
            }
            0 => Ok(first),
            2.. if is_odd && first + apart < rows.len() => Err(self.doubt(first + 1, "a header", false)),
            _ => Err(self.doubt(first, "a header", !is_repeated && !is_numbering(row))),
        }
    }

    /// Stops if one of the first `count` rows has a vertex of the graph. The edges would begin after row `last`.
    fn check_titles(&self, count: usize, last: usize) -> Reading<()> {
        let is_count =
            |index: usize| self.rows[index].fields.len() == 1 && integer(self.rows[index].field(0)).is_some();
        let doubtful: Vec<usize> =
            (0..count).filter(|&index| !is_count(index) && self.recurring(index) > 0).collect();
        let Some(&index) = doubtful.first() else { return Ok(()) };
        let row = &self.rows[index];
        let cause = format!("{} could be a title, but has a vertex of the rows below", row.quoted());
        // Several such rows are a list of vertices, and skipping it would lose those without edges.
        let skip = (doubtful.len() == 1).then(|| self.skipping(last));
        let keep = (row.fields.len() > 1).then(|| self.keeping(index));
        Err(self.file.error(row.line(), cause).offering(skip).offering(keep))
    }

    /// How many ends of row `index` are ends in a later row that is not a copy of it.
    fn recurring(&self, index: usize) -> usize {
        let row = &self.rows[index];
        let later = || self.rows[index + 1..].iter().filter(|other| other.fields != row.fields);
        let recurs = |name: &str| {
            !name.is_empty() && later().any(|other| self.ends.of(other).iter().any(|end| end == name))
        };
        self.ends.of(row).iter().filter(|name| recurs(name) && !table::is_attributes(name)).count()
    }

    fn doubt(&self, index: usize, what: &str, may_be_edge: bool) -> Stop {
        let row = &self.rows[index];
        let stop = self.file.error(row.line(), format!("{} could be {what}, or an edge", row.quoted()));
        stop.offering([self.skipping(index)]).offering(may_be_edge.then(|| self.keeping(index)))
    }

    fn skipping(&self, index: usize) -> Offer {
        let meaning = format!("begins the edges below line {}", self.rows[index].line);
        Offer::new(meaning, |options| options.header_rows = Some(index as u16 + 1))
    }

    fn keeping(&self, index: usize) -> Offer {
        let row = &self.rows[index];
        let meaning = if row.fields.len() > 2 {
            format!("takes line {} as an edge", row.line)
        } else {
            self.ends.edge(row)
        };
        Offer::new(meaning, |options| options.header_rows = Some(index as u16))
    }
}
