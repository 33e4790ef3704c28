//! Finds the columns of a table that could plausibly be the ends of its edges, to offer them to the user.

use std::collections::{HashMap, HashSet};

use petgraph::unionfind::UnionFind;

use super::super::table::{Row, integer, is_attributes, is_fraction, is_missing, number};
use super::{Ends, Header};

/// How many columns are looked at.
const MAX_COLUMNS: usize = 12;

/// How many readings are offered.
const MAX_OFFERS: usize = 3;

/// Names in a header that rule a column out.
const MEASURES: [&str; 12] =
    ["weight", "cost", "length", "distance", "capacity", "km", "time", "value", "type", "toll", "speed", "w"];

/// How much two columns look like edges, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// They have names in common, and give a connected graph without loops.
    Simple,
    /// They have names in common, and few loops and repeats.
    Linked,
    /// They have no name in common, and give a connected graph without repeats.
    TwoSided,
}

pub(super) struct Candidate {
    pub ends: Ends,
    pub rank: Rank,
    /// The share of the names that stand in both columns.
    shared: f64,
}

/// Whether `column` goes up by one from row to row.
pub(super) fn counts_rows(rows: &[&Row], column: usize) -> bool {
    let first = integer(rows[0].field(column)).filter(|first| (0..=1).contains(first));
    first.is_some_and(|first| {
        (first..).zip(rows).all(|(number, row)| integer(row.field(column)) == Some(number))
    })
}

/// The edges of the rows that have both ends, and how many vertices they have.
fn edges(ends: &Ends, rows: &[&Row]) -> (Vec<[usize; 2]>, usize) {
    let mut numbers = HashMap::new();
    let mut number = |name| {
        let next = numbers.len();
        *numbers.entry(name).or_insert(next)
    };
    let whole = rows
        .iter()
        .map(|row| ends.of(row))
        .filter(|names| names.iter().all(|name| !name.is_empty() && !is_attributes(name)));
    (whole.map(|names| names.map(&mut number)).collect(), numbers.len())
}

fn count_components(edges: &[[usize; 2]], vertices: usize) -> usize {
    let mut parts = UnionFind::new(vertices);
    vertices - edges.iter().filter(|&&[a, b]| parts.union(a, b)).count()
}

pub(super) fn components(ends: &Ends, rows: &[&Row]) -> usize {
    let (edges, vertices) = edges(ends, rows);
    count_components(&edges, vertices)
}

impl Candidate {
    /// Ranks these columns, unless they are not plausible as ends at all.
    pub fn new(ends: Ends, header: Option<&Header>, rows: &[&Row]) -> Option<Self> {
        let name = |column: usize| header.and_then(|header| header.name(column)).map(str::to_lowercase);
        let is_measure = |&column: &usize| name(column).is_some_and(|name| MEASURES.contains(&name.as_str()));
        let has_fraction = |&column: &usize| rows.iter().any(|row| is_fraction(row.field(column)));
        let is_pair = ends.0.len() == 2;
        if ends.0.iter().any(is_measure) || (is_pair && ends.0.iter().any(has_fraction)) {
            return None;
        }
        let (edges, vertices) = edges(&ends, rows);
        let side = |end: usize| edges.iter().map(|edge| edge[end]).collect::<HashSet<_>>().len();
        let shared = (side(0) + side(1) - vertices) as f64 / vertices as f64;
        let loops = edges.iter().filter(|[a, b]| a == b).count();
        let repeats = edges.len() - edges.iter().collect::<HashSet<_>>().len();
        let is_connected = count_components(&edges, vertices) == 1;
        // A column that counts the rows is an end only in a path or a tree, which has no loop.
        let counters: Vec<usize> =
            ends.0.iter().copied().filter(|&column| rows.len() > 2 && counts_rows(rows, column)).collect();
        let is_index =
            |&column: &usize| name(column).is_some_and(|name| name.is_empty() || name.ends_with("id"));
        let is_star = side(0) == 1 && counters != [ends.0[0]];
        let is_ruled_out = !counters.is_empty()
            && (loops > 0 || !is_connected || (shared == 0.0 && !is_star) || counters.iter().any(is_index));
        let rank = if edges.is_empty() || 10 * (rows.len() - edges.len()) > rows.len() + 10 || is_ruled_out {
            return None;
        } else if shared > 0.0 && loops == 0 && is_connected && 2 * repeats <= edges.len() {
            Rank::Simple
        } else if shared > if is_pair { 0.0 } else { 0.3 }
            && 3 * loops <= edges.len()
            && 2 * repeats <= edges.len()
        {
            Rank::Linked
        } else if shared == 0.0 && is_pair && repeats == 0 && is_connected {
            Rank::TwoSided
        } else {
            return None;
        };
        Some(Self { ends, rank, shared })
    }
}

/// The most plausible choices of ends, best first.
pub(super) fn candidates(header: Option<&Header>, rows: &[&Row], width: usize) -> Vec<Candidate> {
    let width = width.min(MAX_COLUMNS);
    let ranked = |steps: &[usize]| -> Vec<Candidate> {
        let placed = (0..width).map(|first| Ends(steps.iter().map(|step| first + step).collect()));
        placed
            .filter(|ends| ends.0.iter().all(|&column| column < width))
            .filter_map(|ends| Candidate::new(ends, header, rows))
            .collect()
    };
    let values: Vec<HashSet<&str>> =
        (0..width).map(|column| rows.iter().map(|row| row.field(column)).collect()).collect();
    let is_weight = |column: usize| {
        values[column]
            .iter()
            .all(|value| is_missing(value) || is_attributes(value) || number(value).is_some())
    };
    let left_out = |ends: &Ends| (0..width).filter(|column| !ends.0.contains(column)).collect::<Vec<_>>();

    // Only a header such as `x1,x2,y1,y2` shows that the parts of two pairs alternate.
    let initial = |column: usize| header?.name(column)?.chars().next();
    let alternates = (1..width).any(|column| [initial(column - 1), initial(column)] == [Some('x'); 2]);
    let mut found = ranked(if alternates { &[0, 2, 1, 3] } else { &[0, 1, 2, 3] });
    found.retain(|pairs| pairs.shared > if pairs.rank == Rank::Simple { 0.3 } else { 0.5 });
    if !found.iter().any(|pairs| pairs.rank == Rank::Simple) {
        found.extend(ranked(&[0, 1]));
        // SIF puts the kind of an edge between its ends.
        let is_kind = |column: usize| !is_weight(column) && values[column].len() <= 3.max(rows.len() / 4);
        let is_sif = |apart: &Candidate| {
            is_kind(apart.ends.0[0] + 1)
                && (apart.shared > 0.0
                    || values[apart.ends.0[0] + 1].iter().all(|kind| kind.starts_with(char::is_lowercase)))
        };
        let apart: Vec<Candidate> = ranked(&[0, 2]).into_iter().filter(is_sif).collect();
        found.retain(|other| apart.is_empty() || other.rank != Rank::TwoSided);
        found.extend(apart);
    }
    // Without a header that fits, words that are left out may be the rest of names that spaces split, as in `Ana Vale E1`.
    let is_harmless = |other: &Candidate, column: usize| {
        let is_apart = other.ends.0.iter().all(|&end| values[end].is_disjoint(&values[column]));
        is_weight(column)
            || (is_apart
                && (other.rank != Rank::TwoSided
                    || values[column].len() == 1
                    || other.ends.0[0] + 2 == other.ends.0[1]))
    };
    found.retain(|other| {
        header.is_some_and(|header| header.is_aligned)
            || left_out(&other.ends).into_iter().all(|column| is_harmless(other, column))
    });
    found.sort_by(|a, b| a.rank.cmp(&b.rank).then(b.shared.total_cmp(&a.shared)));
    let Some(best) = found.first().map(|best| best.rank) else { return found };
    // A graph may well have loops, several components or two sides, so the usual columns are offered even then.
    let is_usual = |other: &Candidate| {
        other.ends == Ends::first_two()
            && (other.shared > 0.2 || (other.rank == Rank::TwoSided && values[0].len() == 1))
    };
    found.retain(|other| other.rank == best || is_usual(other));
    // Names are likelier ends than numbers are, and a first column that counts the rows and has no name is no end.
    let has_row_names = header.is_some_and(|header| header.names.len() < width) && counts_rows(rows, 0);
    let is_likelier = |other: &Candidate| match best {
        Rank::TwoSided => other.ends.0.iter().all(|&column| !is_weight(column)),
        _ => has_row_names && other.rank == Rank::Simple && other.ends.0[0] > 0,
    };
    if found.iter().any(is_likelier) {
        found.retain(is_likelier);
    }
    found.truncate(MAX_OFFERS);
    found
}
