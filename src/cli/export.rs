//! The `export` command.

use std::path::PathBuf;

use serde_json::json;

use super::boards::BoardArgs;
use super::options::RuleArgs;
use super::{Context, Exit, output_file};
use crate::base::Result;
use crate::render::{dot, promela};
use crate::strategy::{Start, Starts, Strategy};

/// Write the product automaton of a strategy and a board for Graphviz or SPIN
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck export bands_archive grid:4x4 --format dot | dot -Tsvg > automaton.svg
  ghostcheck export bands grid:8x8 --start any --format promela --output model.pml")]
pub struct Args {
    /// A Python file, or a bundled name
    strategy: String,
    /// What to write
    #[arg(long)]
    format: Format,
    /// Write to this file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Where the ghosts start: declared, any, or cells such as "1,1 5,5"
    #[arg(long, default_value = "declared")]
    start: Start,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    /// Every state and move, for small boards
    Dot,
    /// A model for SPIN
    Promela,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let strategy = Strategy::load(&args.strategy)?;
    let export = || {
        let board = args.board.open(context)?.one()?;
        let interpreter = context.interpreter(&strategy, &board, args.rules.rules())?;
        let starts = Starts::new(&interpreter, &args.start)?;
        let text = match args.format {
            Format::Dot => dot::dot(strategy.name(), &interpreter, &starts, &context.budget)?,
            Format::Promela => promela::promela(strategy.name(), &interpreter, &starts)?,
        };
        match &args.output {
            Some(path) => output_file::write(path, &text)?,
            None if !context.json => context.print_raw(text.as_bytes())?,
            None => {}
        }
        if context.json {
            context.print_json(
                board.name(),
                json!({"export": args.format, "text": args.output.is_none().then_some(text)}),
            )?;
        }
        Ok(Exit::Success)
    };
    export().or_else(|error| context.unanswered(&args.board.name(), error))
}
