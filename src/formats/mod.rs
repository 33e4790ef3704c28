//! Reads boards from files, in the format that their contents show.

mod adjacency;
mod detect;
mod dot;
mod edges;
mod header;
mod lines;
mod map;
mod matrix;
mod maze;
mod options;
mod regions;
mod rows;
mod source;
mod stream;
#[cfg(test)]
mod tests;
mod vertices;

use std::fmt::Display;

pub use source::{Boards, Fingerprint, Share};

use crate::base::{Budget, Error, Result, text, words};
pub use crate::board::graph6::Code;
use crate::board::{Board, Shape};
use lines::Lines;
pub use options::{Columns, Format, ReadOptions, Regions};
pub use stream::{Batch, Entry, Stream};

/// The memory that a reader may use for each byte of its file.
const SWELLING: u128 = 64;

/// What a file holds.
pub(super) enum Contents {
    Stream(Box<Stream>),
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
        let format = match self.options.input_format {
            Some(format) => format,
            None if self.options.walls.is_some() => Format::Maze,
            None => detect::format(self)?,
        };
        let graphs = match format {
            Format::Maze => return Ok(vec![Shape::Maze(maze::read(self)?)]),
            Format::Map => return Ok(vec![Shape::Maze(map::read(self)?)]),
            _ if self.options.wrap == Some(true) || self.options.walls.is_some() => {
                return Err(no_maze(&self.name));
            }
            Format::Edges => vec![edges::read(self)?],
            Format::Adjacency => adjacency::read(self)?,
            Format::Matrix => matrix::read(self)?,
            Format::Dot => dot::read(self)?,
            other => return Err(self.refusal(format!("cannot be read as {}", other.name()))),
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

/// Opens a file, or standard input for `-`.
pub(super) fn open(
    input: &crate::base::Input,
    options: &ReadOptions,
    budget: &Budget,
    notes: &mut Vec<String>,
) -> Result<Contents> {
    let name = input.shown();
    let encoding = options.encoding.as_deref().map(text::encoding_named).transpose()?.or(input.encoding());
    let mut chunks = Lines::open(input, encoding, budget)?;
    let header_rows = options.header_rows.unwrap_or(0).into();
    let mut bytes = Vec::new();
    let is_stream = match options.input_format {
        Some(format) => format == Format::Graph6,
        None => options.walls.is_none() && detect::is_graph6(&name, &mut chunks, header_rows, &mut bytes)?,
    };
    if is_stream {
        if options.wrap == Some(true) || options.walls.is_some() {
            return Err(no_maze(&name));
        }
        return Stream::new(input, bytes, chunks, header_rows, budget).map(Box::new).map(Contents::Stream);
    }
    let bytes = chunks.into_bytes(SWELLING)?;
    let _lease = budget.reserve(bytes.len() as u128 * SWELLING)?;
    let text = &text::Text::decode(&name, &bytes, encoding)?.content;
    let shapes = Input { name, text, options, budget, notes }.shapes()?;
    let count = shapes.len();
    let named = |(number, shape)| match count {
        1 => Board::new(input.name(), shape).read_from_file(notes.clone()),
        _ => Board::new(format!("{}#{number}", input.name()), shape).read_from_file(notes.clone()),
    };
    Ok(Contents::Boards((1..).zip(shapes).map(named).collect()))
}
