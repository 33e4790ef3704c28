//! Reads arenas in PGSolver's format, and solutions in its `paritysol` format.

mod scanner;

use super::{Graph, NONE, Regions, Vertex};
use crate::base::text::Text;
use crate::base::{Budget, Error, Lease, Result, words};
use crate::games::Player;
use crate::report::game::arena::VertexNames;
use crate::search::FastMap;
use scanner::Scanner;

const MAX_ID: u32 = NONE - 1;
const MAX_PRIORITY: u32 = NONE - 1;

/// An arena with the names that its file gave. Vertices are numbered in order of id.
#[derive(Debug)]
pub struct ArenaFile {
    pub graph: Graph,
    pub names: VertexNames,
    pub start: Vertex,
    /// The number in the header, if it promises more vertices than there are.
    pub excessive_header: Option<u32>,
    /// Covers the labels.
    lease: Lease,
}

impl ArenaFile {
    /// The flags of the vertices that a list names, by id, by label or as `priority:N`.
    pub fn select(&self, list: &str) -> Result<Vec<bool>> {
        let items = || list.split(',').map(str::trim);
        let number = |text: &str| text.parse::<u32>().ok();
        let priority = |item: &str| item.strip_prefix("priority:").and_then(number);
        fn label(item: &str) -> &str {
            item.strip_prefix("label:").unwrap_or(item)
        }
        // One pass finds the vertices of every label and priority, since the list may be as long as the arena.
        let mut by_label: FastMap<&str, Vec<Vertex>> =
            items().map(label).filter(|label| !label.is_empty()).map(|label| (label, Vec::new())).collect();
        let mut by_priority: FastMap<u32, bool> =
            items().filter_map(priority).map(|at| (at, false)).collect();
        let mut set = vec![false; self.graph.len()];
        for vertex in self.graph.vertices() {
            if let Some(vertices) = by_label.get_mut(self.names.label(vertex)) {
                vertices.push(vertex);
                set[vertex as usize] = true;
            }
            if let Some(is_found) = by_priority.get_mut(&self.graph.priority[vertex as usize]) {
                (*is_found, set[vertex as usize]) = (true, true);
            }
        }
        for item in items() {
            let by_id = number(item.strip_prefix("id:").unwrap_or(item)).and_then(|id| self.names.vertex(id));
            let (labelled, shown) =
                (by_label.get(label(item)).map_or(&[][..], Vec::as_slice), words::printable(item));
            if by_id.is_none() && labelled.is_empty() && !priority(item).is_some_and(|at| by_priority[&at]) {
                return Err(Error::input(format!(
                    "`{shown}` names no vertex: give ids, labels or priority:N"
                )));
            }
            if number(item).is_some()
                && by_id.is_some_and(|vertex| labelled.iter().any(|&other| other != vertex))
            {
                let cure = format!("write id:{shown} or label:{shown}");
                return Err(Error::input(format!(
                    "`{shown}` is one vertex's id and another's label: {cure}"
                )));
            }
            by_id.into_iter().for_each(|vertex| set[vertex as usize] = true);
        }
        Ok(set)
    }

    /// Renumbers the vertices in order of id. Until then, edges hold ids.
    fn renumber(&mut self, name: &str, budget: &Budget) -> Result<()> {
        let names = &mut self.names;
        if !names.ids.is_sorted_by(|before, after| before < after) {
            let mut order: Vec<Vertex> = self.graph.vertices().collect();
            order.sort_unstable_by_key(|&vertex| names.ids[vertex as usize]);
            let mut sorted = Graph::new(budget);
            for &vertex in &order {
                budget.check_time()?;
                let at = vertex as usize;
                sorted.push(self.graph.owner[at], self.graph.priority[at], self.graph.successors(vertex))?;
            }
            self.graph = sorted;
            names.ids = order.iter().map(|&vertex| names.ids[vertex as usize]).collect();
            names.spans = order.iter().map(|&vertex| names.spans[vertex as usize]).collect();
            if let Some(pair) = names.ids.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(Error::input(format!("{name} defines vertex {} twice", pair[0])));
            }
        }
        let edges = &mut self.graph.edges;
        for (edge, end) in edges.ends.iter_mut().enumerate() {
            budget.check_time()?;
            *end = names.vertex(*end).ok_or_else(|| {
                let from = names.ids[edges.first.partition_point(|&first| first as usize <= edge) - 1];
                Error::input(format!("{name}: vertex {from} leads to vertex {end}, which is not defined"))
            })?;
        }
        Ok(())
    }
}

/// Reads `KEYWORD NUMBER;` if it comes next.
fn header(scanner: &mut Scanner, keyword: &str, what: &str) -> Result<Option<u32>> {
    if !scanner.keyword(keyword) {
        return Ok(None);
    }
    let number = scanner.number(what, NONE)?;
    scanner.end_statement()?;
    Ok(Some(number))
}

fn player(scanner: &mut Scanner, what: &str) -> Result<Player> {
    Ok(Player::favoured_by(scanner.number(what, 1)?))
}

/// Reads an arena from a text of less than 4 GiB, which messages call `name`.
pub fn read_arena(text: &Text, name: &str, budget: &Budget) -> Result<ArenaFile> {
    let mut scanner = Scanner::new(&text.content, name);
    if scanner.keyword("paritysol") {
        return Err(Error::input(format!("{name} is a solution, not an arena: give it to --check-solution")));
    }
    let hint = header(&mut scanner, "parity", "the highest id")?;
    let start = header(&mut scanner, "start", "the id of the start")?;
    let (graph, names) = (Graph::new(budget), VertexNames::default());
    let mut arena = ArenaFile { graph, names, start: 0, excessive_header: None, lease: budget.lease() };
    let mut successors = Vec::new();
    while scanner.peek().is_some() {
        budget.check_time()?;
        if !scanner.has_number() {
            return Err(scanner.expected("a vertex, as `ID PRIORITY OWNER SUCCESSOR,SUCCESSOR \"label\";`"));
        }
        arena.names.ids.push(scanner.number("an id", MAX_ID)?);
        let priority = scanner.number("a priority", MAX_PRIORITY)?;
        let owner = player(&mut scanner, "an owner")?;
        successors.clear();
        let mut more = scanner.has_number();
        while more {
            successors.push(scanner.number("a successor", MAX_ID)?);
            more = scanner.take(b',');
        }
        let label = scanner.label()?;
        if let Some(why) = text.undecodable(label) {
            return Err(scanner.error(&format!("the label cannot be read, since {why}")));
        }
        arena.lease.cover(arena.names.labels.len() + label.len())?;
        let label_start = arena.names.labels.len() as u32;
        arena.names.labels.push_str(label);
        arena.names.spans.push((label_start, arena.names.labels.len() as u32));
        scanner.end_statement()?;
        arena.graph.push(owner, priority, &successors)?;
    }
    arena.renumber(name, budget)?;
    let highest = *arena.names.ids.last().ok_or_else(|| Error::input(format!("{name} has no vertex")))?;
    arena.excessive_header = hint.filter(|&hint| hint > highest + 1);
    if let Some(id) = start {
        let undefined = || Error::input(format!("{name} starts at vertex {id}, which is not defined"));
        arena.start = arena.names.vertex(id).ok_or_else(undefined)?;
    }
    Ok(arena)
}

/// Reads lines of `ID WINNER [MOVE];`. They need not cover the arena, and the number in the header is not used.
pub fn read_solution(text: &Text, name: &str, arena: &ArenaFile, budget: &Budget) -> Result<Regions> {
    let mut scanner = Scanner::new(&text.content, name);
    if scanner.keyword("parity") {
        return Err(Error::input(format!(
            "{name} is an arena, not a solution: its header should be `paritysol`"
        )));
    }
    header(&mut scanner, "paritysol", "the highest id")?;
    let vertex = |scanner: &mut Scanner, what| {
        let id = scanner.number(what, MAX_ID)?;
        arena.names.vertex(id).ok_or_else(|| scanner.error(&format!("the arena has no vertex {id}")))
    };
    let mut claims = Regions::undecided(arena.graph.len());
    while scanner.peek().is_some() {
        budget.check_time()?;
        let at = vertex(&mut scanner, "a vertex, as `ID WINNER MOVE;` or `ID WINNER;`")? as usize;
        if claims.winner[at].replace(player(&mut scanner, "a winner")?).is_some() {
            return Err(scanner.error(&format!("vertex {} is given twice", arena.names.ids[at])));
        }
        if scanner.has_number() {
            claims.choice[at] = vertex(&mut scanner, "a move")?;
        }
        scanner.end_statement()?;
    }
    if claims.winner.iter().all(Option::is_none) {
        return Err(Error::input(format!("{name} gives the winner of no vertex")));
    }
    Ok(claims)
}
