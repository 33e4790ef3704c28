//! Decides which columns of an edge list are the ends, and whether the others may be left out.

use std::collections::HashSet;

use super::super::table::{Row, integer, is_attributes, is_fraction, is_missing, number};
use super::super::{Columns, Document, Offer, Reading, Stop, quoted};
use super::candidates::{Candidate, Rank, candidates, counts_rows};
use super::{Ends, Header};
use crate::base::words::{listed, shortened};

/// What a field says in a column of yes and no. A number is yes unless it is 0.
pub fn truth(field: &str) -> Option<bool> {
    let is = |words: &[&str]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    if is(&["yes", "y", "true", "t", "x", "oui", "vrai", "ja", "wahr"]) {
        Some(true)
    } else if is_missing(field) || is(&["no", "n", "false", "f", "non", "faux", "nein", "falsch", "inf"]) {
        Some(false)
    } else {
        number(field).map(|value| value != 0.0)
    }
}

/// The rows of an edge list, while its columns are chosen.
struct Layout<'t, 'd> {
    header: Option<&'t Header<'t>>,
    rows: &'t [&'t Row<'t>],
    /// The most fields in a row.
    width: usize,
    file: &'t Document<'d>,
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
    fn find(&self, names: &[String]) -> Result<Vec<usize>, String> {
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
    fn spelled(&self, columns: &[usize]) -> Vec<String> {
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

    fn offer(&self, ends: &Ends) -> Offer {
        Offer::new(ends.edge(self.rows[0]), |options| options.columns = Some(Columns(self.spelled(&ends.0))))
    }

    fn condition(&self, name: &str) -> Reading<usize> {
        let column = self.find(&[name.to_owned()]).map_err(|why| self.file.error(0, why))?[0];
        match self.rows.iter().find(|row| truth(row.field(column)).is_none()) {
            Some(row) => Err(self
                .file
                .error(row.line(), format!("{} is neither yes, no nor a number", quoted(row.field(column))))),
            None => Ok(column),
        }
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
            let stop = self.file.error(self.rows[0].line(), format!("it is not clear which columns are the ends of an edge (--columns gives them), since {cause}"));
            let found = candidates(self.header, self.rows, self.width);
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

    /// The readings with these ends: of every row, and of the rows that a column marks.
    fn offers(&self, ends: &Ends, condition: Option<usize>) -> Vec<Offer> {
        let Some(column) = self.yes_or_no(ends).filter(|_| condition.is_none()) else {
            return vec![self.offer(ends)];
        };
        let marked = self.rows.iter().find(|row| truth(row.field(column)) == Some(true)).map(|row| {
            Offer::new(
                format!("keeps the rows that column {} marks, and {}", column + 1, ends.edge(row)),
                |options| {
                    options.columns = Some(Columns(self.spelled(&ends.0)));
                    options.edges_if = self.spelled(&[column]).pop();
                },
            )
        });
        // Nobody lists every pair of vertices, with a yes or a no, to give a complete graph.
        marked.into_iter().chain((!self.has_every_pair(ends)).then(|| self.offer(ends))).collect()
    }

    fn has_every_pair(&self, ends: &Ends) -> bool {
        let pairs: HashSet<_> = self
            .rows
            .iter()
            .map(|row| ends.of(row))
            .filter(|[a, b]| a != b)
            .map(|[a, b]| if a < b { [a, b] } else { [b, a] })
            .collect();
        let side = |end: usize| self.rows.iter().map(|row| ends.of(row)[end].clone()).collect::<HashSet<_>>();
        let (firsts, seconds) = (side(0), side(1));
        let all = firsts.union(&seconds).count();
        let is_two_sided = firsts.len().min(seconds.len()) > 1 && firsts.is_disjoint(&seconds);
        all > 3
            && pairs.len() == if is_two_sided { firsts.len() * seconds.len() } else { all * (all - 1) / 2 }
    }

    /// A further column of yes and no, or of weights that are 0 for some of all pairs. If it says yes throughout,
    /// both readings agree.
    fn yes_or_no(&self, ends: &Ends) -> Option<usize> {
        let has_every_pair = std::cell::LazyCell::new(|| self.has_every_pair(ends));
        let filled: HashSet<usize> = self
            .rows
            .iter()
            .flat_map(|row| row.values().enumerate())
            .filter(|(_, value)| !value.is_empty())
            .map(|(column, _)| column)
            .collect();
        let is_index = |column: usize| {
            self.header
                .and_then(|header| header.name(column))
                .is_some_and(|name| name.is_empty() || name.eq_ignore_ascii_case("id"))
                && counts_rows(self.rows, column)
        };
        let marks = |column: usize| {
            // The last row may be a total.
            let values = || {
                self.rows[..self.rows.len() - usize::from(self.rows.len() > 3)]
                    .iter()
                    .map(|row| row.field(column))
            };
            let is_bit = |value: &str| number(value).is_none_or(|number| number == 0.0 || number == 1.0);
            values().all(|value| truth(value).is_some())
                && self.rows.iter().any(|row| truth(row.field(column)) == Some(false))
                && (values().all(is_bit) || *has_every_pair)
        };
        let columns =
            (0..self.width.min(1000)).filter(|column| !ends.0.contains(column) && filled.contains(column));
        let is_mixed = |column: usize| self.rows.iter().any(|row| truth(row.field(column)) == Some(true));
        columns.filter(|&column| marks(column) && !is_index(column)).min_by_key(|&column| !is_mixed(column))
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
