//! Graphviz's language: its vertices and edges, through chains, subgraphs and ports. Attributes are skipped.

mod tokens;

use std::collections::{BTreeSet, HashMap};

use super::vertices::Vertices;
use super::{Input, quoted};
use crate::base::{Error, Result};
use crate::board::{Cell, Graph, graph};
use tokens::{Token, Tokens};

/// How deep subgraphs may nest.
const MAX_DEPTH: usize = 100;

/// Whether the text begins as in `strict graph G {`.
pub fn looks_like(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    let opening: [Token; 4] = std::array::from_fn(|_| tokens.next());
    let opening = &opening[usize::from(opening[0].is("strict"))..];
    (opening[0].is("graph") || opening[0].is("digraph")) && opening[1..3].contains(&Token::Mark('{'))
}

/// Reads one graph, or several that follow each other.
pub fn read(input: &Input) -> Result<Vec<Graph>> {
    let mut tokens = Tokens::new(input.text);
    let mut parser = Parser { input, token: tokens.next(), tokens, found: Found::default(), all_edges: 0 };
    let mut graphs = Vec::new();
    while parser.token != Token::End {
        graphs.push(parser.graph()?);
    }
    Ok(graphs)
}

/// What the current graph has so far.
#[derive(Default)]
struct Found {
    vertices: Vertices,
    edges: Vec<(Cell, Cell)>,
    /// A named subgraph may be opened again, and then still has its vertices.
    subgraphs: HashMap<String, BTreeSet<Cell>>,
}

struct Parser<'a> {
    input: &'a Input<'a>,
    tokens: Tokens<'a>,
    token: Token,
    found: Found,
    /// Counts the whole file, since an edge between two subgraphs stands for many.
    all_edges: u128,
}

impl Parser<'_> {
    fn advance(&mut self) -> Token {
        std::mem::replace(&mut self.token, self.tokens.next())
    }

    fn take(&mut self, mark: char) -> bool {
        self.token == Token::Mark(mark) && self.advance() == Token::Mark(mark)
    }

    fn take_keyword(&mut self, keyword: &str) -> bool {
        self.token.is(keyword) && self.advance().is(keyword)
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let found = match &self.token {
            Token::Broken(why) => return self.input.error(self.tokens.line, why),
            Token::Word(text) | Token::Quoted(text) => quoted(text),
            Token::Mark(mark) => quoted(&mark.to_string()),
            Token::Edge => "`--`".into(),
            Token::Arrow => "`->`".into(),
            Token::End => "the end of the file".into(),
        };
        self.input.error(self.tokens.line, format!("DOT needs {wanted} here, not {found}"))
    }

    fn name(&mut self) -> Result<String> {
        let mut name = String::new();
        loop {
            let is_keyword =
                ["graph", "digraph", "subgraph", "node", "edge"].iter().any(|word| self.token.is(word));
            match &self.token {
                Token::Word(text) | Token::Quoted(text) if !is_keyword => name.push_str(text),
                _ => return Err(self.unexpected("a name")),
            }
            if !(matches!(self.advance(), Token::Quoted(_)) && self.take('+')) {
                return Ok(name);
            }
        }
    }

    fn graph(&mut self) -> Result<Graph> {
        let line = self.tokens.line;
        self.take_keyword("strict");
        if self.take_keyword("digraph") {
            self.input.directed(line, "it says `digraph`")?;
        } else if !self.take_keyword("graph") {
            return Err(self.unexpected("`graph`"));
        }
        if self.token != Token::Mark('{') {
            self.name()?;
        }
        if self.block(0)?.is_empty() {
            return Err(self.input.error(line, "this graph has no vertices"));
        }
        self.take(';');
        let found = std::mem::take(&mut self.found);
        found.vertices.graph(found.edges, self.input)
    }

    /// Reads statements in braces, and gives the vertices that they name.
    fn block(&mut self, depth: usize) -> Result<BTreeSet<Cell>> {
        if depth > MAX_DEPTH {
            return Err(self
                .input
                .error(self.tokens.line, format!("subgraphs may nest {MAX_DEPTH} deep at most")));
        }
        if !self.take('{') {
            return Err(self.unexpected("`{`"));
        }
        let mut members = BTreeSet::new();
        while !self.take('}') {
            self.input.budget.check_time()?;
            if self.token == Token::End {
                return Err(self.unexpected("`}`"));
            }
            if !["graph", "node", "edge"].iter().any(|keyword| self.take_keyword(keyword)) {
                self.chain(depth, &mut members)?;
            } else if self.token != Token::Mark('[') {
                return Err(
                    self.unexpected("`[` after a keyword (a vertex of that name needs double quotes)")
                );
            }
            self.attributes()?;
            self.take(';');
        }
        Ok(members)
    }

    /// Reads `a -- b -- {c d}`, a lone vertex or subgraph, or `name = value`.
    fn chain(&mut self, depth: usize, members: &mut BTreeSet<Cell>) -> Result<()> {
        let mut before = BTreeSet::new();
        loop {
            let ends = self.ends(depth)?;
            self.all_edges += before.len() as u128 * ends.len() as u128;
            graph::admit(&self.input.name, 0, self.all_edges, self.input.budget)?;
            self.found.edges.extend(before.iter().flat_map(|&a| ends.iter().map(move |&b| (a, b))));
            members.extend(&ends);
            match self.token {
                Token::Arrow => self.input.directed(self.tokens.line, "`->` is an arrow")?,
                Token::Edge => {}
                _ => return Ok(()),
            }
            self.advance();
            before = ends;
        }
    }

    /// Reads a subgraph, or vertices with commas between them.
    fn ends(&mut self, depth: usize) -> Result<BTreeSet<Cell>> {
        if self.take_keyword("subgraph") && self.token != Token::Mark('{') {
            let name = self.name()?;
            let members = self.block(depth + 1)?;
            let all = self.found.subgraphs.entry(name).or_default();
            all.extend(members);
            return Ok(all.clone());
        }
        if self.token == Token::Mark('{') {
            return self.block(depth + 1);
        }
        let mut ends = BTreeSet::new();
        loop {
            let (line, name) = (self.tokens.line, self.name()?);
            if self.take('=') {
                return self.name().map(|_| ends);
            }
            ends.insert(self.found.vertices.cell(&name, line));
            while self.take(':') {
                self.name()?;
            }
            if !self.take(',') {
                return Ok(ends);
            }
        }
    }

    fn attributes(&mut self) -> Result<()> {
        while self.take('[') {
            while !self.take(']') {
                let key = self.name()?;
                if self.take('=') {
                    let (line, value) = (self.tokens.line, self.name()?);
                    if key == "dir" && (value == "forward" || value == "back") {
                        self.input.directed(line, format!("`dir={value}` draws an arrow"))?;
                    }
                }
                let _ = self.take(',') || self.take(';');
            }
        }
        Ok(())
    }
}
