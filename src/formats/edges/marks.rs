//! A column that says which rows of a table are edges, such as `connected` with its 0 and 1.

use std::collections::HashSet;

use super::super::table::{is_missing, number};
use super::super::{Columns, Offer, Reading, quoted};
use super::candidates::counts_rows;
use super::columns::Layout;
use super::{Ends, Header};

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

impl Layout<'_, '_> {
    /// The column that `--edges-if` names.
    pub fn condition(&self, name: &str) -> Reading<usize> {
        let column = self.find(&[name.to_owned()]).map_err(|why| self.file.error(0, why))?[0];
        match self.rows.iter().find(|row| truth(row.field(column)).is_none()) {
            Some(row) => Err(self
                .file
                .error(row.line(), format!("{} is neither yes, no nor a number", quoted(row.field(column))))),
            None => Ok(column),
        }
    }

    /// The readings with these ends: of every row, and of the rows that a column marks.
    pub fn offers(&self, ends: &Ends, condition: Option<usize>) -> Vec<Offer> {
        let Some(column) = self.yes_or_no(ends).filter(|_| condition.is_none()) else {
            return vec![self.offer(ends)];
        };
        let is_named = self.header.and_then(Header::ends).is_some_and(|(named, _)| named == *ends);
        let marked = self.rows.iter().find(|row| truth(row.field(column)) == Some(true)).map(|row| {
            Offer::new(
                format!("keeps the rows that column {} marks, and {}", column + 1, ends.edge(row)),
                |options| {
                    options.columns = (!is_named).then(|| Columns(self.spelled(&ends.0)));
                    options.edges_if = self.spelled(&[column]).pop();
                },
            )
        });
        // Nobody lists every pair of vertices, with a yes or a no, to give a complete graph.
        marked.into_iter().chain((!self.has_every_pair(ends)).then(|| self.offer(ends))).collect()
    }

    /// Whether the rows pair every vertex with every other, or with every one of the other side.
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
    pub fn yes_or_no(&self, ends: &Ends) -> Option<usize> {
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
}
