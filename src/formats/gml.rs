//! The Graph Modelling Language, as networkx, igraph and Gephi write it: keys with values, and lists in brackets.

use std::collections::HashSet;

use super::vertices::Vertices;
use super::{Document, Fit, Reader, Reading, quoted};
use crate::board::Shape;

pub struct Gml;

/// The words, quoted strings and brackets of a text. A string keeps its quotes.
struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token.
    line: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let first = self.rest.chars().next()?;
            let length = match first {
                '#' => self.rest.find('\n'),
                '"' => self.rest[1..].find('"').map(|end| end + 2),
                _ if first.is_whitespace() || first == '[' || first == ']' => Some(first.len_utf8()),
                _ => self.rest.find(|next: char| next.is_whitespace() || "[]\"".contains(next)),
            };
            let (token, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
            (self.rest, self.line) = (rest, self.line + token.matches('\n').count());
            if first != '#' && !first.is_whitespace() {
                return Some(token);
            }
        }
    }
}

/// A `node` or an `edge`, with those of its values that are not lists.
struct Item<'a> {
    line: usize,
    values: Vec<(&'a str, &'a str)>,
}

impl<'a> Item<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.values.iter().find(|(other, _)| *other == key).map(|&(_, value)| value)
    }

    fn only(&self, key: &str, file: &Document) -> Reading<String> {
        match self.values.iter().filter(|(other, _)| *other == key).collect::<Vec<_>>()[..] {
            [(_, value)] => Ok(unquoted(value)),
            _ => Err(file.error(self.line, format!("this needs one `{key}`"))),
        }
    }
}

struct Parser<'a, 'd> {
    tokens: Tokens<'a>,
    file: &'a Document<'d>,
}

impl<'a> Parser<'a, '_> {
    /// The next key and its value, which is `[` for a list. Gives `None` at the end of a list, or of the file.
    fn entry(&mut self, is_in_list: bool) -> Reading<Option<(&'a str, &'a str)>> {
        self.file.budget.check_time()?;
        let cause = match self.tokens.next() {
            None if !is_in_list => return Ok(None),
            Some("]") if is_in_list => return Ok(None),
            None => "the file ends before a `[` is closed".into(),
            Some(key) if key.starts_with(|first: char| first.is_alphabetic() || first == '_') => {
                match self.tokens.next() {
                    Some(value) if value.starts_with('"') && !value[1..].ends_with('"') => {
                        "a quotation mark is not closed".into()
                    }
                    Some(value) if value != "]" => return Ok(Some((key, value))),
                    _ => format!("{} has no value", quoted(key)),
                }
            }
            Some(other) => format!("GML needs a key here, not {}", quoted(other)),
        };
        Err(self.file.error(self.tokens.line, cause))
    }

    /// Reads the rest of a list, and skips the lists inside it.
    fn item(&mut self) -> Reading<Item<'a>> {
        let (mut item, mut depth) = (Item { line: self.tokens.line, values: Vec::new() }, 1_usize);
        while depth > 0 {
            match self.entry(true)? {
                None => depth -= 1,
                Some(("node" | "edge", "[")) => {
                    return Err(self
                        .file
                        .error(self.tokens.line, "a node or an edge must stand directly in its graph"));
                }
                Some((_, "[")) => depth += 1,
                Some(entry) if depth == 1 => item.values.push(entry),
                Some(_) => {}
            }
        }
        Ok(item)
    }

    fn graph(&mut self) -> Reading<Shape> {
        let (file, mut nodes, mut links, mut is_directed) = (self.file, Vec::new(), Vec::new(), false);
        while let Some(entry) = self.entry(true)? {
            match entry {
                ("node", "[") => nodes.push(self.item()?),
                ("edge", "[") => links.push(self.item()?),
                (_, "[") => drop(self.item()?),
                ("directed", value) => is_directed = value != "0",
                _ => {}
            }
        }
        let mut ids = Vertices::default();
        for node in &nodes {
            if node.get("isGroup") == Some("1") {
                return Err(file.error(node.line, "this node is a group, which has no place in a board"));
            } else if !ids.declare(&node.only("id", file)?, node.line) {
                return Err(file.error(node.line, "an earlier node has the same id"));
            }
        }
        let (mut edges, mut arcs) = (Vec::new(), Vec::new());
        for link in &links {
            let end = |key| {
                let id = link.only(key, file)?;
                ids.find(&id).ok_or_else(|| {
                    file.error(link.line, format!("this edge ends at {}, which is no node's id", quoted(&id)))
                })
            };
            let is_arc = link.get("directed").map_or(is_directed, |value| value != "0");
            if is_arc { &mut arcs } else { &mut edges }.push((end("source")?, end("target")?));
        }
        let labels = ["label", "name"].iter().find_map(|key| {
            let labels: Vec<String> =
                nodes.iter().map(|node| node.get(key).map(unquoted)).collect::<Option<_>>()?;
            (labels.iter().filter(|label| !label.is_empty()).collect::<HashSet<_>>().len() == nodes.len())
                .then_some(labels)
        });
        let Some(labels) = labels else {
            if nodes.iter().any(|node| node.get("label").is_some()) {
                file.note("labels are missing or repeated, so the vertices are called by their ids");
            }
            return ids.mixed_graph(edges, arcs, file);
        };
        let mut vertices = Vertices::default();
        labels.iter().zip(&nodes).for_each(|(label, node)| _ = vertices.cell(label, node.line));
        vertices.mixed_graph(edges, arcs, file)
    }
}

/// A value without its quotes, and with `&amp;` and `&#238;` as the characters that they stand for.
fn unquoted(value: &str) -> String {
    let entity = |name: &str| match name {
        "amp" => Some('&'),
        "quot" => Some('"'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    };
    let mut pieces = value.trim_matches('"').split('&');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        match piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((character, rest)) => text + character.encode_utf8(&mut [0; 4]) + rest,
            None => text + "&" + piece,
        }
    })
}

impl Reader for Gml {
    fn fit(&self, file: &Document) -> Fit {
        let opening: Vec<&str> = Tokens { rest: file.text, line: 1 }.take(12).collect();
        opening.chunks(2).any(|entry| entry == ["graph", "["]).into()
    }

    fn read(&self, file: &Document) -> Reading<Vec<Shape>> {
        let mut parser = Parser { tokens: Tokens { rest: file.text, line: 1 }, file };
        let mut graphs = Vec::new();
        while let Some(entry) = parser.entry(false)? {
            match entry {
                ("graph", "[") => graphs.push(parser.graph()?),
                ("node" | "edge", "[") => {
                    return Err(file.error(parser.tokens.line, "this stands outside any graph"));
                }
                (_, "[") => drop(parser.item()?),
                _ => {}
            }
        }
        Ok(graphs)
    }
}
