//! Reads boards from files, in the format that their contents show.

mod adjacency;
mod chunks;
mod detect;
mod dot;
mod edges;
mod header;
mod map;
mod matrix;
mod maze;
mod regions;
mod rows;
mod source;
mod stream;
#[cfg(test)]
mod tests;
mod vertices;

use std::fmt::Display;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

pub use source::{Boards, Fingerprint, Share};

use crate::base::{Budget, Error, Limit, Result, text, words};
use crate::board::{Board, Shape};
use chunks::Chunks;
pub use stream::{Batch, Entry, Stream};

/// The largest file in any format but graph6, which is never held whole.
const MAX_BYTES: usize = 64 << 20;

/// The memory that a reader may use for each byte of its file.
const SWELLING: u128 = 64;

/// The formats of board files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// graph6 and sparse6, one graph a line.
    Graph6,
    /// One edge a row.
    Edges,
    /// One vertex a row, and then its neighbours.
    Adjacency,
    /// An adjacency matrix.
    Matrix,
    /// Graphviz's language.
    Dot,
    /// A maze drawn with characters.
    Maze,
    /// A Moving AI map.
    Map,
}

/// How to read a file. The default reads it as its contents show, and stops where they are ambiguous.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, where it should not be detected.
    pub format: Option<Format>,
    /// Join the opposite edges of a maze.
    pub wrap: bool,
    /// The characters that are walls in a maze. All others are then open.
    pub walls: Option<String>,
    /// How many rows come before the data, not counting blank lines and comments.
    pub header_rows: Option<u16>,
    /// Read each arc of a directed graph as an edge.
    pub undirected: bool,
}

/// What a file holds.
pub(super) enum Contents {
    Stream(Stream),
    Boards(Vec<Board>),
}

/// A text that is being read, and what its reader may need.
struct Input<'a> {
    /// What messages call it.
    name: String,
    text: &'a str,
    options: &'a ReadOptions,
    budget: &'a Budget,
    notes: &'a mut Vec<String>,
}

impl Input<'_> {
    fn error(&self, line: usize, cause: impl Display) -> Error {
        Error::input(format!("{}, line {line}: {cause}", self.name))
    }

    /// An error that no one line causes. `predicate` follows the file's name.
    fn refusal(&self, predicate: impl Display) -> Error {
        Error::input(format!("{} {predicate}", self.name))
    }

    fn note(&mut self, note: impl Display) {
        self.notes.push(format!("{}: {note}", self.name));
    }

    /// Refuses the sign of a directed graph at `line`, unless its arcs are to be read as edges.
    fn directed(&self, line: usize, sign: impl Display) -> Result<()> {
        if self.options.undirected {
            return Ok(());
        }
        let cure = "boards are undirected: --undirected reads each arc as an edge";
        Err(self.error(line, format!("{sign}, so this is a directed graph, and {cure}")))
    }

    fn shapes(&mut self) -> Result<Vec<Shape>> {
        let format = match self.options.format {
            Some(format) => format,
            None if self.options.walls.is_some() => Format::Maze,
            None => detect::format(self)?,
        };
        let graphs = match format {
            Format::Maze => return Ok(vec![Shape::Maze(maze::read(self)?)]),
            Format::Map => return Ok(vec![Shape::Maze(map::read(self)?)]),
            _ if self.options.wrap || self.options.walls.is_some() => return Err(no_maze(&self.name)),
            Format::Edges => vec![edges::read(self)?],
            Format::Adjacency => adjacency::read(self)?,
            Format::Matrix => matrix::read(self)?,
            Format::Dot => dot::read(self)?,
            Format::Graph6 => unreachable!("graph6 is read as a stream"),
        };
        if graphs.is_empty() {
            return Err(self.refusal("holds no graph"));
        }
        Ok(graphs.into_iter().map(Shape::Graph).collect())
    }
}

fn no_maze(name: &str) -> Error {
    Error::input(format!(
        "{name} is read as a graph, and --wrap and --walls are for mazes (--input-format maze)"
    ))
}

/// Users' text for a message: in backquotes, harmless and short.
fn quoted(text: &str) -> String {
    format!("`{}`", words::shortened(text, 40))
}

/// One spelling for names that look the same: with accents joined to their letters, plain spaces, and nothing unseen.
fn as_it_looks(text: &str) -> String {
    let seen = text.nfc().filter(|character| !matches!(character, '\u{200B}' | '\u{FEFF}' | '\u{AD}'));
    seen.map(|character| if matches!(character, '\u{A0}' | '\u{202F}') { ' ' } else { character }).collect()
}

/// Opens a file, or standard input for `-`.
pub(super) fn open(
    path: &Path,
    options: &ReadOptions,
    budget: &Budget,
    notes: &mut Vec<String>,
) -> Result<Contents> {
    let name = text::name(path);
    let chunks = Chunks::open(path, budget)?;
    let header_rows = options.header_rows.unwrap_or(0).into();
    let mut bytes = Vec::new();
    let is_stream = match options.format {
        Some(format) => format == Format::Graph6,
        None => options.walls.is_none() && detect::is_graph6(&name, &chunks, header_rows, &mut bytes)?,
    };
    if is_stream {
        if options.wrap || options.walls.is_some() {
            return Err(no_maze(&name));
        }
        return Stream::new(path, bytes, chunks, header_rows, budget).map(Contents::Stream);
    }
    while chunks.append_to(&mut bytes)? {
        if bytes.len() > MAX_BYTES {
            let most = words::bytes(MAX_BYTES as u128);
            return Err(
                Limit::Other(format!("{name} is larger than {most}, which only graph6 may be")).into()
            );
        }
    }
    let _lease = budget.reserve(bytes.len() as u128 * SWELLING)?;
    let text = text::decode(&bytes).map_err(|why| Error::input(format!("{name} {why}")))?;
    let text = if text.is_ascii() { text } else { as_it_looks(&text) };
    // The reader ended the last line, which may have been only a DOS end-of-file mark.
    let text = text.trim_end_matches(['\n', '\u{1A}']);
    let shapes = Input { name, text, options, budget, notes }.shapes()?;
    let count = shapes.len();
    let named = |(number, shape)| match count {
        1 => Board::new(path.to_string_lossy(), shape),
        _ => Board::new(format!("{}#{number}", path.display()), shape),
    };
    Ok(Contents::Boards((1..).zip(shapes).map(named).collect()))
}
