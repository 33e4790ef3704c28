//! The numbers of vertices that an edge list may state above its edges.
//!
//! They matter because no row shows a vertex without edges, and each such vertex needs a ghost of its own.

use std::collections::HashSet;

use super::super::table::{self, Row, integer};
use super::super::vertices::Vertices;
use super::super::{Document, Format, Offer, Reading};
use super::Ends;
use crate::base::words::counted;
use crate::board::admit;

/// The vertices and edges that a row such as `10 15` or `10 10 15` would count.
fn pair(row: &Row) -> Option<(i64, i64)> {
    match row.values().take(4).map(integer).collect::<Option<Vec<_>>>()?[..] {
        [vertices, edges] => Some((vertices, edges)),
        [vertices, again, edges] if vertices == again => Some((vertices, edges)),
        _ => None,
    }
}

/// Whether `edges` counts `rows`, which may give each edge from both ends.
fn counts_rows(edges: i64, rows: usize) -> bool {
    edges > 0 && (edges == rows as i64 || edges.saturating_mul(2) == rows as i64)
}

/// If `row` may count the vertices and edges `below`, whether it is plausible as an edge too.
pub(super) fn may_count(row: &Row, below: &[Row], ends: &Ends) -> Option<bool> {
    let (first, second) = pair(row).filter(|_| !below.is_empty())?;
    let names: HashSet<i64> =
        below.iter().flat_map(|row| ends.of(row)).filter_map(|end| integer(&end)).collect();
    let most = *names.iter().max()?;
    let is_far = |number: i64| number > most.saturating_add(1);
    let is_usual = first >= most && counts_rows(second, below.len());
    let is_swapped = second >= most && is_far(first) && counts_rows(first, below.len());
    let is_miscounted = first == names.len() as i64 && first >= most && is_far(second);
    (is_usual || is_swapped || is_miscounted).then_some(
        !is_far(first) && !is_far(second) && first != second && row.fields.len() == below[0].fields.len(),
    )
}

/// Adds the vertices that a row of counts tells of, and refuses a title or comment that counts more than there are.
pub(super) fn apply(above: &[Row], rows: &[&Row], vertices: &mut Vertices, file: &Document) -> Reading<()> {
    let found = vertices.count() as i64;
    check_remarks(above, rows[0].line(), found, file)?;
    let count = |row: &Row| match pair(row) {
        Some((count, edges)) if counts_rows(edges, rows.len()) || count == found => Some(count),
        Some((edges, count)) if counts_rows(edges, rows.len()) => Some(count),
        _ => integer(row.field(0)).filter(|_| row.fields.len() == 1),
    };
    let Some((row, count)) = above.iter().find_map(|row| Some((row, count(row)?))) else { return Ok(()) };
    let first = match vertices.range() {
        _ if count == found => return Ok(()),
        Some((0, most)) if most < count => 0,
        Some((1.., most)) if most <= count => 1,
        _ if count == rows.len() as i64 || row.field(0) == "0" => return Ok(()),
        _ => {
            let cause = format!("this says {count} vertices, which does not fit the {found} below");
            return Err(file.error(row.line(), cause));
        }
    };
    admit(&file.name, count as u128, rows.len() as u128, file.budget)?;
    let lone = counted((count - found) as u64, "vertex");
    if file.options.header_rows.is_none() {
        let stop = file.error(
            row.line(),
            format!("{count} may be the number of vertices, and the edges have only {found}"),
        );
        let offer = Offer::new(format!("adds {lone} without edges"), |options| {
            options.header_rows = Some(above.len() as u16)
        });
        // A number that counts the rows is more likely the number of edges.
        let is_edges = above.len() == 1 && count == rows.len() as i64;
        return Err(stop.offering((!is_edges).then_some(offer)));
    }
    for name in first..first + count {
        vertices.cell(&name.to_string(), row.line());
    }
    file.note(format!("line {} gives {count} vertices, so {lone} without edges were added", row.line));
    Ok(())
}

/// Refuses a list that lacks vertices which its titles or comments count, as those of SNAP, KONECT and TNTP do.
fn check_remarks(above: &[Row], first_edge: usize, found: i64, file: &Document) -> Reading<()> {
    let comments = table::comments(file).take_while(|&(line, _)| line < first_edge);
    if let Some((line, _)) = comments.clone().find(|(_, comment)| comment.starts_with("% bip ")) {
        let cause =
            "this marks a bipartite graph of KONECT, in which one number stands for a vertex on each side";
        return Err(
            file.error(line, format!("{cause}: give the two sides different names, and remove this line"))
        );
    }
    let stating = |line: usize, text: &str| Some((line, stated_vertices(text)?));
    let in_titles = above.iter().filter_map(|row| stating(row.line(), row.text));
    let stated: Vec<(usize, i64)> =
        comments.filter_map(|(line, text)| stating(line, text)).chain(in_titles).collect();
    match stated.iter().min_by_key(|&&(_, count)| count) {
        Some(&(line, count)) if count > found && file.options.input_format != Some(Format::Edges) => {
            let cure = "write each vertex without edges twice on a row, as in `7 7`, or remove this line";
            Err(file
                .error(line, format!("this says {count} vertices, and the edges have only {found}: {cure}")))
        }
        _ => Ok(()),
    }
}

/// The number in `Nodes: 10`, `<NUMBER OF NODES> 10`, `10 vertices`, or KONECT's `% 15 10 10`.
fn stated_vertices(remark: &str) -> Option<i64> {
    let words: Vec<&str> = remark
        .split(|c: char| c.is_whitespace() || "#%:=<>,;()".contains(c))
        .filter(|word| !word.is_empty())
        .take(100)
        .collect();
    if let [edges, vertices, again] = words[..]
        && remark.starts_with('%')
        && integer(edges).is_some()
        && vertices == again
    {
        return integer(vertices);
    }
    let at = words
        .iter()
        .position(|word| ["nodes", "vertices"].iter().any(|noun| word.eq_ignore_ascii_case(noun)))?;
    let is_label = remark.split_once(words[at])?.1.trim_start().starts_with([':', '=', '>']);
    integer(words.get(if is_label { at + 1 } else { at.checked_sub(1)? })?)
}
