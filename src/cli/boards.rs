//! The BOARD argument and its flags.

use std::path::PathBuf;

use super::Context;
use crate::base::Result;
use crate::formats::{Boards, Format, ReadOptions};

const FILES: &str = "Reading a board from a file";

#[derive(Debug, clap::Args)]
pub struct BoardArgs {
    /// A board (grid:8x5, torus:6, petersen), a sweep (grid:2..12x2..8), a file, or - for standard input
    ///
    /// Width comes first, one number gives a square, and any number may be a range.
    ///   Lattices  grid:WxH  cylinder:WxH  torus:WxH  plane:WxH
    ///   Families  path:N  cycle:N  complete:N  hypercube:N  grid:AxBxC  torus:AxBxC  gp:N,K
    ///             king:WxH  queen:WxH  knight:WxH  rook:WxH
    ///   Graphs    petersen  dodecahedron  heawood  robertson
    ///   Files     graph6, sparse6, edge lists, adjacency lists, matrices, DOT,
    ///             mazes, Moving AI maps
    #[arg(value_name = "BOARD", verbatim_doc_comment)]
    board: PathBuf,
    /// The file's format [default: what its contents show]
    #[arg(long, help_heading = FILES, value_name = "FORMAT", ignore_case = true)]
    input_format: Option<InputFormat>,
    /// Join the opposite edges of a maze, so that its tunnels lead round
    #[arg(long, help_heading = FILES)]
    wrap: bool,
    /// The characters that are walls in a maze; all others are open [default: #%█]
    #[arg(long, help_heading = FILES, value_name = "CHARS", allow_hyphen_values = true)]
    walls: Option<String>,
    /// How many title and header rows come before the data [default: what the contents show]
    #[arg(long, help_heading = FILES, value_name = "N")]
    header_rows: Option<u16>,
    /// Read each arc of a directed graph as an edge
    #[arg(long, help_heading = FILES)]
    undirected: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum InputFormat {
    #[value(alias = "g6")]
    Graph6,
    #[value(alias = "s6")]
    Sparse6,
    #[value(aliases = ["edgelist", "edge-list"])]
    Edges,
    #[value(aliases = ["adjlist", "adjacency-list"])]
    Adjacency,
    Matrix,
    Dot,
    #[value(alias = "lay")]
    Maze,
    Map,
}

impl From<InputFormat> for Format {
    fn from(format: InputFormat) -> Self {
        match format {
            InputFormat::Graph6 | InputFormat::Sparse6 => Self::Graph6,
            InputFormat::Edges => Self::Edges,
            InputFormat::Adjacency => Self::Adjacency,
            InputFormat::Matrix => Self::Matrix,
            InputFormat::Dot => Self::Dot,
            InputFormat::Maze => Self::Maze,
            InputFormat::Map => Self::Map,
        }
    }
}

impl BoardArgs {
    /// The argument as it was given, to name it where it could not be opened.
    pub fn name(&self) -> String {
        self.board.to_string_lossy().into_owned()
    }

    /// Opens the boards, and prints the notes on how a file was read.
    pub fn open(&self, context: &Context) -> Result<Boards> {
        let options = ReadOptions {
            format: self.input_format.map(Format::from),
            wrap: self.wrap,
            walls: self.walls.clone(),
            header_rows: self.header_rows,
            undirected: self.undirected,
        };
        let boards = Boards::open(&context.input(&self.board), &options, &context.budget)?;
        boards.notes().iter().for_each(|note| context.note(note));
        Ok(boards)
    }
}
