//! `game hex` and `game go`.

use super::{Context, Exit, print, show_each};
use crate::base::Result;
use crate::jobs::game::{self, GoRequest, HexRequest, SearchMethod, StonesPosition};
use crate::render::games::stones as render;
use crate::report::game::stones::Colour;

#[derive(Debug, clap::Args)]
struct PositionArgs {
    /// A size, with ranges for a sweep; a file, or - for standard input; or rows of B, W and . with / between them
    board: String,
    /// Whose turn it is on that board [default: as the file says, or else black's, or white's if black has one stone more]
    #[arg(long, value_name = "COLOUR")]
    to_move: Option<Colour>,
    /// Moves to play first, such as b2,c3; a1 is the top left
    #[arg(long, value_name = "CELLS")]
    moves: Option<String>,
    /// How to solve it [default: search if at most 16 cells are empty]
    #[arg(long)]
    method: Option<SearchMethod>,
    /// Let the pruned search go on after the first winning move, even on a large board
    #[arg(long)]
    all_moves: bool,
}

impl PositionArgs {
    fn position(&self, context: &Context) -> StonesPosition {
        let &Self { to_move, method, all_moves, .. } = self;
        StonesPosition {
            board: context.input(&self.board),
            to_move,
            moves: self.moves.clone(),
            method,
            all_moves,
        }
    }
}

/// Hex: black joins the top row to the bottom one, and white joins the left column to the right one
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck game hex 4
  ghostcheck game hex 5 --moves c3,b4
  ghostcheck game hex .B./.W./...")]
pub struct HexArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Either player wins by joining any two opposite sides
    #[arg(long)]
    any_sides: bool,
}

pub fn hex(args: &HexArgs, context: &Context) -> Result<Exit> {
    let request = HexRequest { position: args.position.position(context), any_sides: args.any_sides };
    show_each(context, game::hex(&request, &context.budget), |report| {
        report.notes.iter().for_each(|note| context.note(note));
        print(context, &report, render::hex)
    })
}

/// Go: chains, liberties and captures of a board, and the winner of first-capture Go
///
/// A board may also be a nested list of 0, 1 (black) and -1 (white), or an SGF file.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck game go 4x4
  ghostcheck game go 4x4 --moves b2,c2
  ghostcheck game go game.sgf --at d4
  ghostcheck game go '[[0,1,0],[1,-1,1],[0,1,0]]'")]
pub struct GoArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Describe the stone on this cell, given as d4 or as ROW,COLUMN from 0,0
    #[arg(long, value_name = "CELL")]
    at: Option<String>,
    /// Solve first-capture Go from the board, even if more than 16 cells are empty
    #[arg(long)]
    solve: bool,
    /// Suicide is legal, and loses at once
    #[arg(long)]
    suicide: bool,
    /// A player may pass, and two passes in a row are a draw
    #[arg(long)]
    pass: bool,
    /// Count the positions of this size in which every chain has a liberty
    #[arg(long, conflicts_with_all = ["at", "solve", "suicide", "pass", "moves", "method"])]
    count_legal: bool,
}

pub fn go(args: &GoArgs, context: &Context) -> Result<Exit> {
    let position = args.position.position(context);
    if args.count_legal {
        let reports = game::count_go_positions(&position.board, &context.budget);
        return show_each(context, reports, |report| print(context, &report, render::go_count));
    }
    let &GoArgs { solve, suicide, pass, .. } = args;
    let request = GoRequest { position, at: args.at.clone(), solve, suicide, pass };
    show_each(context, game::go(&request, &context.budget), |report| {
        report.notes.iter().chain(&report.why_unsolved).for_each(|note| context.note(note));
        print(context, &report, render::go)
    })
}
