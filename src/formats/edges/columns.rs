//! Decides which columns of an edge list are the ends, and whether the others may be left out.

use std::collections::HashSet;

use super::super::table::{Row, integer, is_attributes, is_fraction, is_missing, number};
use super::super::{Columns, Document, Offer, Reading, Stop, quoted};
use super::candidates::{Candidate, Rank, candidates, counts_rows};
use super::{Ends, Header};
use crate::base::words::{listed, shortened};

/// The rows of an edge list, while its columns are chosen.
pub(super) struct Layout<'t, 'd> {
    pub header: Option<&'t Header<'t>>,
    pub rows: &'t [&'t Row<'t>],
    /// The most fields in a row.
    pub width: usize,
    pub file: &'t Document<'d>,
}

/// The columns of the ends, and the column that says which rows are edges if there is one.
pub(super) fn choose(
    header: Option<&Header>,
    rows: &[&Row],
    file: &Document,
) -> Reading<(Ends, Option<usize>)> {
    let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
    let layout = Layout { header, rows, width, file };
    let condition = file.options.edges_if.as_ref().map(|name| layout.condition(name)).transpose()?;
    let ends = match &file.options.columns {
        Some(given) => layout.given(given)?,
        None => layout.unasked(condition)?,
    };
    let mut left_out = (0..width).filter(|&column| !ends.0.contains(&column) && Some(column) != condition);
    let mut shown: Vec<String> = left_out.by_ref().take(10).map(|column| layout.shown(column)).collect();
    shown.extend(left_out.next().map(|_| "more".into()));
    if !shown.is_empty() {
        file.note(format!("left out column{} {}", if shown.len() > 1 { "s" } else { "" }, listed(&shown)));
    }
    Ok((ends, condition))
}

impl Layout<'_, '_> {
    fn shown(&self, column: usize) -> String {
        match self.header.and_then(|header| header.name(column)) {
            Some(name) if !name.is_empty() => format!("{} ({})", column + 1, quoted(name)),
            _ => (column + 1).to_string(),
        }
    }

    /// The columns that `names` stand for: all by number from 1, or all by their names in the header.
    pub fn find(&self, names: &[String]) -> Result<Vec<usize>, String> {
        let by_number = |name: &String| {
            name.parse::<usize>()
                .ok()
                .filter(|number| (1..=self.width).contains(number))
                .map(|number| number - 1)
        };
        let by_name = |name: &String| {
            let header = self.header.filter(|header| header.is_aligned)?;
            let only = |is_named: &dyn Fn(&str) -> bool| {
                let mut found = (0..header.names.len()).filter(|&column| is_named(header.names[column]));
                found.next().filter(|_| found.next().is_none())
            };
            only(&|other| other == name).or_else(|| only(&|other| other.eq_ignore_ascii_case(name)))
        };
        let numbered: Option<Vec<usize>> = names.iter().map(by_number).collect();
        let named: Option<Vec<usize>> = names.iter().map(by_name).collect();
        let shown = quoted(&names.join(","));
        match (numbered, named) {
            (Some(one), Some(other)) if one != other => {
                Err(format!("{shown} gives other columns by number than by name: rename them in the header"))
            }
            (Some(columns), _) | (_, Some(columns)) => Ok(columns),
            _ => Err(match self.header {
                Some(header) if header.is_aligned => format!(
                    "{shown} is not among its {} columns, which are named {}",
                    self.width,
                    shortened(&header.names.join(", "), 200)
                ),
                _ => format!("{shown} is not among its columns, which go by the numbers 1 to {}", self.width),
            }),
        }
    }

    /// How a flag should spell `columns`: by name if that works, and else by number.
    pub fn spelled(&self, columns: &[usize]) -> Vec<String> {
        let is_usable = |name: &&str| {
            !name.is_empty()
                && !name.contains([',', '\u{FFFD}'])
                && !name.starts_with('-')
                && name.trim() == *name
        };
        let names =
            columns.iter().map(|&column| self.header?.name(column).filter(is_usable).map(str::to_owned));
        let names = names
            .collect::<Option<Vec<_>>>()
            .filter(|names| self.find(names).is_ok_and(|found| found == columns));
        names.unwrap_or_else(|| columns.iter().map(|column| (column + 1).to_string()).collect())
    }

    pub fn offer(&self, ends: &Ends) -> Offer {
        Offer::new(ends.edge(self.rows[0]), |options| options.columns = Some(Columns(self.spelled(&ends.0))))
    }

    fn names(&self, columns: &[usize]) -> HashSet<&str> {
        self.rows.iter().flat_map(|row| columns.iter().map(|&column| row.field(column))).collect()
    }

    fn given(&self, given: &Columns) -> Reading<Ends> {
        let ends = Ends(self.find(&given.0).map_err(|why| self.file.error(0, why))?);
        if ends.0.iter().collect::<HashSet<_>>().len() < ends.0.len() {
            return Err(self.file.error(0, format!("{} gives one column twice", quoted(&given.to_string()))));
        }
        // SIF may list several neighbours on a row, and a name with a space pushes the other end along.
        if let Some(narrow) = self.ragged() {
            let names = self.names(&ends.0);
            let is_vertex = |field: &str| field.contains(char::is_alphabetic) && names.contains(field);
            let after = narrow.fields.len().max(ends.0.iter().max().map_or(0, |last| last + 1));
            if let Some(row) = self.rows.iter().find(|row| row.values().skip(after).any(is_vertex)) {
                return Err(self.uneven(row, narrow));
            }
        }
        Ok(ends)
    }

    fn unasked(&self, condition: Option<usize>) -> Reading<Ends> {
        let named = self.header.and_then(Header::ends);
        let ends = named.as_ref().map_or_else(Ends::first_two, |(ends, _)| ends.clone());
        if self.width <= 2 && self.header.is_none_or(|header| header.name(0) != Some("")) {
            return Ok(ends);
        }
        if self.header.is_none()
            && self.rows.len() <= 2
            && self.width > self.rows.len() + 2
            && !is_attributes(self.rows[0].field(2))
        {
            let cause =
                "has far more columns than rows, so a row may hold many edges: write one edge on each line";
            return Err(self.file.refusal(cause));
        }
        self.check_widths(&ends, named.is_some())?;
        let doubt = match named {
            Some((_, true)) => None,
            Some(_) => self.rival(&ends),
            None => self.objection(condition),
        };
        if let Some(cause) = doubt {
            let found = candidates(self.header, self.rows, self.width);
            let cure = if found.is_empty() {
                ": put names that hold a separator in double quotes, or give the ends with --columns"
            } else {
                ""
            };
            let cause = format!("it is not clear which columns are the ends of an edge, since {cause}{cure}");
            let stop = self.file.error(self.rows[0].line(), cause);
            let named =
                named.map(|(ends, _)| ends).filter(|ends| found.iter().all(|other| other.ends != *ends));
            return Err(stop.offering(
                named
                    .iter()
                    .chain(found.iter().map(|found| &found.ends))
                    .flat_map(|ends| self.offers(ends, condition)),
            ));
        }
        match self.yes_or_no(&ends).filter(|_| condition.is_none()) {
            None => Ok(ends),
            Some(column) => {
                let cause = format!("column {} may say which rows are edges", self.shown(column));
                Err(self.file.error(self.rows[0].line(), cause).offering(self.offers(&ends, condition)))
            }
        }
    }

    /// The narrowest row that has both ends, if others are wider.
    fn ragged(&self) -> Option<&Row<'_>> {
        let width = |row: &Row| row.width - u32::from(row.values().next_back().is_some_and(is_attributes));
        let rows = || self.rows.iter().copied().filter(|row| row.fields.len() > 1);
        let narrow = rows().min_by_key(|row| width(row))?;
        rows()
            .any(|row| row.fields.len() > narrow.width as usize && width(row) > width(narrow))
            .then_some(narrow)
    }

    fn uneven(&self, wide: &Row, narrow: &Row) -> Stop {
        let cause = format!(
            "{} has more fields than line {}, so a name may have been split",
            wide.quoted(),
            narrow.line
        );
        self.file.error(wide.line(), format!("{cause}: write one edge on each line, and put names that hold a space or a comma in double quotes"))
    }

    /// Stops where rows differ in width, unless what the wider ones add can only be a weight or a remark.
    fn check_widths(&self, ends: &Ends, is_named: bool) -> Reading<()> {
        let Some(narrow) = self.ragged() else { return Ok(()) };
        let fits_header =
            |row: &Row| is_named && self.header.is_some_and(|header| row.fields.len() <= header.names.len());
        let are_numbers = self.rows.iter().filter(|row| ends.are_numbers(row)).count() * 2 > self.rows.len();
        let has_separator = self.file.table()?.separator.is_some();
        let added = |row: &Row| row.field(narrow.width as usize).to_owned();
        let is_clear = |row: &Row| match added(row) {
            added if row.fields.len() <= narrow.width as usize || is_attributes(&added) => true,
            _ if fits_header(row) && (has_separator || are_numbers) => true,
            added => {
                *ends == Ends::first_two()
                    && (is_fraction(&added) || (are_numbers && integer(&added).is_none()))
            }
        };
        let Some(wide) = self.rows.iter().find(|row| !is_clear(row)) else { return Ok(()) };
        let adds_numbers = self
            .rows
            .iter()
            .all(|row| row.fields.len() <= 3 && row.values().skip(2).all(|field| number(field).is_some()));
        Err(self.uneven(wide, narrow).offering(adds_numbers.then(|| self.offer(ends))))
    }

    /// Why columns that the header names, perhaps as times or places, may not be the ends.
    fn rival(&self, named: &Ends) -> Option<String> {
        let is_rival = |other: &Candidate| {
            other.ends.0.iter().all(|&column| !named.0.contains(&column) && !counts_rows(self.rows, column))
                && (other.rank == Rank::Simple
                    || (other.rank == Rank::Linked && other.ends.0[0] < named.0[0]))
        };
        let pairs = (1..self.width.min(12)).map(|column| Ends(vec![column - 1, column]));
        let apart = pairs.filter(|other| other.0.iter().all(|column| !named.0.contains(column)));
        let rival = apart.filter_map(|other| Candidate::new(other, self.header, self.rows)).find(is_rival)?;
        Some(format!(
            "columns {} and {} also form a graph",
            self.shown(rival.ends.0[0]),
            self.shown(rival.ends.0[1])
        ))
    }

    /// Why the first two columns may not be the ends, where no header names them.
    fn objection(&self, condition: Option<usize>) -> Option<String> {
        let is_index = |name: &str| {
            ["", "id", "index", "edge", "edge_id", "no", "nr", "row"].contains(&name.to_lowercase().as_str())
        };
        if self.header.is_some_and(|header| {
            (header.names.len() + 1 == self.width && counts_rows(self.rows, 0))
                || header.name(0).is_some_and(is_index)
        }) {
            return Some("the first column seems to number the rows".into());
        }
        let further = || {
            let values = self.rows.iter().flat_map(|row| row.values().enumerate().skip(2));
            values.filter(|&(column, value)| {
                Some(column) != condition && !value.is_empty() && !(column == 2 && is_attributes(value))
            })
        };
        further().next()?;
        let (firsts, seconds) = (self.names(&[0]), self.names(&[1]));
        if let Some((column, value)) =
            further().find(|(_, value)| firsts.contains(value) || seconds.contains(value))
        {
            return Some(format!(
                "{} in column {} is also a name in the first two",
                quoted(value),
                column + 1
            ));
        }
        if super::candidates::components(&Ends::first_two(), self.rows) > 1 {
            return Some("the first two do not give a connected graph".into());
        }
        // Any two columns of labels give a graph with two sides, so that is no sign of the ends.
        let are_words = firsts.union(&seconds).all(|name| number(name).is_none());
        let is_weight = |value: &str| {
            is_missing(value) || (number(value).is_some() && (are_words || value.contains(['.', ','])))
        };
        if firsts.is_disjoint(&seconds) && !further().all(|(_, value)| is_weight(value)) {
            return Some("the first two have no name in common".into());
        }
        further()
            .any(|(_, value)| is_attributes(value))
            .then(|| "more than two fields stand before an edge's attributes".into())
    }
}
