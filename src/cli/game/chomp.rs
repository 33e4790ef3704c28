//! `game chomp`.

use super::{Context, Exit, print, show_each};
use crate::base::Result;
use crate::jobs::game::{ChompRequest, chomp};
use crate::render::games::chomp::text;

/// Chomp: eat a square with all those below it and to its right, but never the poisoned corner
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck game chomp 13x12
  ghostcheck game chomp 5,5,3,1
  ghostcheck game chomp 5x4 --moves '2,3 3,1'")]
pub struct Args {
    /// WxH, with ranges for a sweep, or a position as the lengths of its rows from the top, such as 5,5,3
    bar: String,
    /// Squares eaten so far, each as ROW,COLUMN from the poison at 0,0
    #[arg(long, value_name = "SQUARES")]
    moves: Option<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<Exit> {
    let request = ChompRequest { bar: args.bar.clone(), moves: args.moves.clone() };
    show_each(context, chomp(&request, &context.budget), |report| print(context, &report, text))
}
