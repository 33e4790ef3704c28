//! Finds the rows and names of an edge list that are more likely something else: a total, a second header, a slip.

use std::borrow::Cow;
use std::collections::HashSet;

use super::super::table::{self, Row, fields, integer, is_attributes, is_fraction, is_missing, number};
use super::super::{Document, Format, Offer, Reading, quoted};
use super::candidates::counts_rows;
use super::{Header, Listing, header};
use crate::board::Cell;

/// More words than this among numbered vertices are a second table, and are not offered as vertices.
const MAX_WORDS: usize = 3;

fn is_total(name: &str) -> bool {
    let words = [
        "total", "totals", "totaux", "totale", "subtotal", "sum", "somme", "summe", "gesamt", "count",
        "mean", "average",
    ];
    name.split([' ', ':']).any(|word| words.iter().any(|total| word.eq_ignore_ascii_case(total)))
}

fn skipping(rows: usize, from: &Row) -> Offer {
    let meaning = format!("ends the edges above line {}", from.line);
    Offer::new(meaning, |options| options.footer_rows = u16::try_from(rows).ok())
}

/// Refuses ends that show that a row is no edge, or was split in the wrong place.
pub(super) fn check_ends([a, b]: &[Cow<str>; 2], row: &Row, is_last: bool, file: &Document) -> Reading<()> {
    if a.is_empty() || b.is_empty() {
        let cause = format!("an edge needs two vertices, and {} lacks one", row.quoted());
        let stop =
            file.error(row.line(), format!("{cause} (a vertex without edges is written twice, as in `7 7`)"));
        let is_footer = a == b
            || is_total(row.field(0))
            || row.field(0).split(' ').count() > 3
            || row.field(0).contains(": ");
        let rows = usize::from(file.options.footer_rows.unwrap_or(0)) + 1;
        return Err(stop.offering((is_last && is_footer).then(|| skipping(rows, row))));
    }
    if is_attributes(b) && !a.starts_with('{') {
        let cause = "is the attributes of an edge, where a vertex is needed: save the graph with one edge on each line";
        return Err(file.error(row.line(), format!("{} {cause}", quoted(b))));
    }
    for name in [a, b].into_iter().filter(|name| integer(name).is_none() && !row.text.contains('"')) {
        let is_open =
            name.len() > 1 && name.matches(['(', '[', '{']).count() > name.matches([')', ']', '}']).count();
        let is_several =
            name.contains(' ') && name.split(' ').all(|word| word.is_empty() || integer(word).is_some());
        if is_open || is_several || name.ends_with([',', ';']) {
            let cure = "write one edge on each line, and put names that hold a separator in double quotes";
            return Err(
                file.error(row.line(), format!("{} does not look like one vertex: {cure}", quoted(name)))
            );
        }
    }
    Ok(())
}

pub(super) fn check(listing: &Listing, header: Option<&Header>, file: &Document) -> Reading<()> {
    let mut rows_with = vec![0_u32; listing.vertices.count()];
    for &(a, b) in &listing.edges {
        rows_with[a as usize] += 1;
        rows_with[b as usize] += u32::from(a != b);
    }
    let is_apart = |index: usize| matches!(listing.edges[index], (a, b) if rows_with[a as usize] + rows_with[b as usize] == 2);
    check_second_header(listing, header, file)?;
    check_comments(listing, file)?;
    check_totals(listing, &is_apart, file)?;
    check_kinds(listing, file)
}

/// Refuses a header in the middle that is not a copy of the first, since its columns may be in another order.
fn check_second_header(listing: &Listing, header: Option<&Header>, file: &Document) -> Reading<()> {
    let is_word = |name: &str| name.starts_with(char::is_alphabetic);
    // Only the two names of a header's row are in no other row, however often that header is repeated.
    let mut partner: Vec<Option<Cell>> = vec![None; listing.vertices.count()];
    let mut has_several = vec![false; listing.vertices.count()];
    for (a, b) in listing.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
        has_several[a as usize] |= partner[a as usize].replace(b).is_some_and(|earlier| earlier != b);
    }
    let known: HashSet<&str> =
        header.iter().flat_map(|header| header.row.values()).filter(|name| is_word(name)).collect();
    let asked = usize::from(file.options.header_rows.is_some());
    for (row, &(a, b)) in listing.rows.iter().zip(&listing.edges).skip(asked) {
        let is_apart = a != b && !has_several[a as usize] && !has_several[b as usize];
        let names = listing.ends.of(row);
        let is_numbered = || names[0].ends_with(|last: char| last.is_ascii_digit()) && header.is_none();
        if is_apart
            && is_word(&names[0])
            && (names.iter().all(|name| known.contains(&**name))
                || (header::names_ends(row) && !is_numbered()))
        {
            return Err(file.error(
                row.line(),
                format!("{} is a header in the middle of the edges: keep one table in a file", row.quoted()),
            ));
        }
    }
    Ok(())
}

/// Refuses a comment that may be data: it begins like a vertex's name or a spreadsheet's error, or is part of TGF or LGL.
fn check_comments(listing: &Listing, file: &Document) -> Reading<()> {
    let comments = table::comments(file);
    let begins_a_name = |sign: &char| {
        listing
            .rows
            .iter()
            .any(|row| listing.ends.0.iter().any(|&column| row.field(column).starts_with(*sign)))
    };
    let signs: Vec<char> = ['#', '%'].into_iter().filter(begins_a_name).collect();
    let is_doubtful = |comment: &str| {
        comment.strip_prefix(&signs[..]).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
            || fields::is_spreadsheet_error(comment)
    };
    if let Some((line, comment)) = comments.clone().find(|(_, comment)| is_doubtful(comment)) {
        let cure = "put a name in double quotes, or a space after the comment's sign";
        return Err(file.error(line, format!("{} could be a comment or an edge: {cure}", quoted(comment))));
    }
    // The Trivial Graph Format lists the vertices with their labels, then `#`, and then the edges.
    if let Some((line, _)) =
        comments.clone().find(|&(line, comment)| comment == "#" && line > listing.rows[0].line())
        && let (above @ [_, _, ..], [_, ..]) =
            listing.rows.split_at(listing.rows.partition_point(|row| row.line() < line))
        && counts_rows(above, 0)
        && comments.clone().count() == 1
    {
        return Err(file.refusal(
            "looks like TGF, which ghostcheck does not read: save the graph as GraphML or an edge list",
        ));
    }
    let names: Option<Vec<&str>> = comments
        .map(|(_, comment)| comment.strip_prefix("# ").filter(|name| !name.contains([' ', '\t', ','])))
        .collect();
    let is_vertex = |name: &&str| listing.vertices.find(name).is_some() || integer(name).is_some();
    let is_weighted =
        || listing.rows.iter().all(|row| row.fields.len() == 2 && number(row.field(1)).is_some());
    if names.is_some_and(|names| names.len() > 1 && names.iter().any(is_vertex))
        && file.text.starts_with('#')
        && is_weighted()
        && file.options.input_format.is_none()
    {
        return Err(file.refusal(
            "looks like LGL, which ghostcheck does not read: save the graph as GraphML or an edge list",
        ));
    }
    Ok(())
}

/// Stops at a total, and at last rows that share no name with any other.
fn check_totals(listing: &Listing, is_apart: &dyn Fn(usize) -> bool, file: &Document) -> Reading<()> {
    let Listing { rows, ends, edges, vertices } = listing;
    let is_total_row = |index: usize| is_total(rows[index].field(0)) || is_total(&ends.of(rows[index])[0]);
    // A loop is how a vertex without edges is written, but `0 0` and `-1 -1` also close lists.
    let is_lone =
        |index: usize| edges[index].0 == edges[index].1 && !["0", "-1"].contains(&&*ends.of(rows[index])[0]);
    let count = (0..rows.len()).rev().take_while(|&index| is_apart(index) && !is_lone(index)).count();
    let first = rows.len() - count;
    if let Some(index) = (0..first).find(|&index| is_apart(index) && is_total_row(index)) {
        return Err(file.error(
            rows[index].line(),
            format!("{} looks like a total among the edges: remove it", rows[index].quoted()),
        ));
    }
    let total = (first.max(1)..rows.len()).find(|&index| is_total_row(index));
    let is_asked = file.options.footer_rows.is_some()
        || (total.is_none() && file.options.input_format == Some(Format::Edges));
    if count == 0 || rows.len() == 1 || is_asked {
        return Ok(());
    }
    let (top, last) = (ends.of(rows[0]), rows[rows.len() - 1]);
    let is_like_the_top = |end: &Cow<str>| {
        top.iter().any(|name| name.starts_with(char::is_numeric) == end.starts_with(char::is_numeric))
    };
    let may_be_edge = total.is_none() && ends.of(last).iter().all(|end| is_like_the_top(end) && end != "-1");
    // Numbers that fill the range of the others are vertices, not sums.
    let is_in_range =
        vertices.range().is_some_and(|(least, most)| most.abs_diff(least) < vertices.count() as u64);
    let is_closing = edges[rows.len() - 1].0 == edges[rows.len() - 1].1;
    let from = total.unwrap_or(if may_be_edge { rows.len() - 1 } else { first.max(1) });
    let skip = (first > 0 && (is_closing || !is_in_range)).then(|| skipping(rows.len() - from, rows[from]));
    let keep = may_be_edge.then(|| Offer::new(ends.edge(last), |options| options.footer_rows = Some(0)));
    let cause = "shares no name with any other row, so it could be a total rather than an edge";
    Err(file
        .error(rows[from].line(), format!("{} {cause}", rows[from].quoted()))
        .offering(skip)
        .offering(keep))
}

/// Stops at a name that is not of the kind of the others: a missing value, a weight, or a word among numbers.
fn check_kinds(Listing { rows, ends, vertices, .. }: &Listing, file: &Document) -> Reading<()> {
    if file.options.input_format == Some(Format::Edges) || vertices.range().is_some() {
        return Ok(());
    }
    let names: Vec<(String, usize)> = vertices.names().collect();
    let are_codes =
        names.iter().all(|(name, _)| name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_uppercase()));
    if let Some((name, line)) = names.iter().find(|(name, _)| is_missing(name) && !are_codes) {
        let cure = "remove the row, or write the other vertex twice if it has no edge";
        return Err(file.error(
            *line,
            format!("{} marks a missing value, where a vertex is needed: {cure}", quoted(name)),
        ));
    }
    let &[one, other] = &ends.0[..] else {
        return match rows.iter().find(|row| ends.are_numbers(row) != ends.are_numbers(rows[0])) {
            Some(row) => {
                Err(file.error(row.line(), format!("{} mixes words with coordinates", row.quoted())))
            }
            None => Ok(()),
        };
    };
    let count = |column: usize, test: &dyn Fn(&str) -> bool| {
        rows.iter().filter(|row| test(row.field(column))).count()
    };
    if file.options.columns.is_none()
        && (count(one, &is_fraction) == 0) != (count(other, &is_fraction) == 0)
        && let Some((name, line)) = names.iter().find(|(name, _)| is_fraction(name))
    {
        return Err(
            file.error(*line, format!("{} looks like a weight, where a vertex is needed", quoted(name)))
        );
    }
    let numbers = [one, other].map(|column| count(column, &|field| number(field).is_some()));
    let words: Vec<&(String, usize)> = names.iter().filter(|(name, _)| number(name).is_none()).collect();
    let is_mixed = numbers.iter().any(|&numbers| numbers > 0 && numbers < rows.len());
    if !is_mixed || (2 * words.len() > names.len() && !numbers.contains(&rows.len())) {
        return Ok(());
    }
    let (word, line) = words[0];
    let stop = file.error(*line, format!("{} is not a number, as other vertices here are", quoted(word)));
    let row = rows.iter().find(|row| row.line() == *line).expect("a row has named it");
    if is_total(word) || word.ends_with(':') {
        let after = rows.iter().filter(|row| row.line() >= *line).count();
        return Err(stop.offering(
            (after <= MAX_WORDS && file.options.footer_rows.is_none()).then(|| skipping(after, row)),
        ));
    }
    // The user has said that the first row is an edge.
    if file.options.header_rows.is_some() && words.iter().all(|(_, line)| *line == rows[0].line()) {
        return Ok(());
    }
    let are_names =
        words.len() <= MAX_WORDS && words.iter().all(|(word, _)| word.chars().all(char::is_alphanumeric));
    Err(stop.offering(
        are_names.then(|| Offer::new(ends.edge(row), |options| options.input_format = Some(Format::Edges))),
    ))
}
