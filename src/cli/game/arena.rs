//! `game arena`.

use std::path::PathBuf;

use super::{Context, Exit, print, show_each};
use crate::base::{Error, Result};
use crate::jobs::game::{ArenaRequest, arena};
use crate::render::games::{arena as render, arena_files as files};
use crate::report::game::arena::Condition;

/// A game on a graph in PGSolver's format: parity, reachability, safety, Büchi or a regular expression
///
/// Each line of the file is ID PRIORITY OWNER SUCCESSOR,SUCCESSOR "label"; and by default player 0 wins if the highest
/// priority that recurs is even. A SET lists ids, labels or priority:N, with commas between them.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck game arena examples/arenas/parity.pg --write-solution parity.sol --dot parity.dot
  ghostcheck game arena examples/arenas/parity.pg --check-solution parity.sol
  ghostcheck game arena examples/arenas/parity.pg --reach 4 --verify
  ghostcheck game arena examples/arenas/memory.pg --regex 'sacx|sbcy'")]
pub struct Args {
    /// The arena, or - for standard input
    file: PathBuf,
    /// The lowest priority that recurs decides
    #[arg(long, group = "objective", help_heading = "Winning conditions")]
    min_parity: bool,
    /// Player 0 must visit SET
    #[arg(long, value_name = "SET", group = "objective", help_heading = "Winning conditions")]
    reach: Option<String>,
    /// Player 0 must never visit SET
    #[arg(long, value_name = "SET", group = "objective", help_heading = "Winning conditions")]
    avoid: Option<String>,
    /// Player 0 must visit SET again and again
    #[arg(
        long,
        value_name = "SET",
        group = "objective",
        alias = "büchi",
        help_heading = "Winning conditions"
    )]
    buchi: Option<String>,
    /// The play must end, and its labels must spell a word of PATTERN
    #[arg(long, value_name = "PATTERN", group = "objective", help_heading = "Winning conditions")]
    regex: Option<String>,
    /// With --regex: player 0 wins as soon as the labels so far spell a word of it
    #[arg(long, requires = "regex", conflicts_with_all = OTHER_OBJECTIVES, help_heading = "Winning conditions")]
    prefix: bool,
    /// The vertex where the play begins [default: the file's, or the lowest id]
    #[arg(long, value_name = "ID")]
    start: Option<u32>,
    /// Verify the two strategies that were found
    #[arg(long)]
    verify: bool,
    /// Verify the strategies of a paritysol file, instead of solving
    #[arg(long, value_name = "FILE", conflicts_with_all = ["verify", "write_solution", "write_product", "dot"])]
    check_solution: Option<PathBuf>,
    /// Write the regions and strategies as a paritysol file
    #[arg(long, value_name = "FILE")]
    write_solution: Option<PathBuf>,
    /// With --regex: write the product with the automaton as a parity game
    #[arg(long, value_name = "FILE", requires = "regex", conflicts_with_all = OTHER_OBJECTIVES)]
    write_product: Option<PathBuf>,
    /// Draw the regions and strategies for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
}

const OTHER_OBJECTIVES: [&str; 4] = ["min_parity", "reach", "avoid", "buchi"];

impl Args {
    fn condition(&self) -> Condition {
        match (self.reach.clone(), self.avoid.clone(), self.buchi.clone(), self.regex.clone()) {
            (Some(set), ..) => Condition::Reach(set),
            (_, Some(set), ..) => Condition::Avoid(set),
            (_, _, Some(set), _) => Condition::Buchi(set),
            (.., Some(pattern)) => Condition::Regex { pattern, prefix: self.prefix },
            _ if self.min_parity => Condition::MinParity,
            _ => Condition::MaxParity,
        }
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Exit> {
    let request = ArenaRequest {
        file: context.input(&args.file),
        condition: args.condition(),
        start: args.start,
        verify: args.verify,
        check_solution: args.check_solution.as_ref().map(|path| context.input(path)),
        for_drawing: args.dot.is_some(),
        keep_product: args.write_product.is_some(),
    };
    let work = || {
        if args.regex.is_some() && args.write_solution.is_some() && args.write_product.is_none() {
            return Err(Error::input(
                "a strategy for --regex needs memory, so its solution is the product's: add --write-product FILE",
            ));
        }
        let outputs = [
            context.output("--write-product", args.write_product.as_ref())?,
            context.output("--write-solution", args.write_solution.as_ref())?,
            context.output("--dot", args.dot.as_ref())?,
        ];
        let report = arena(&request, &context.budget)?;
        for (output, write) in outputs.into_iter().zip([files::product, files::solution, files::dot]) {
            if let Some((mut output, solution)) = output.zip(report.solution()) {
                let written = write(&report, solution, &mut output).map_err(Error::Output);
                output.finish(written)?;
            }
        }
        Ok(report)
    };
    show_each(context, [(request.header(), work())], |report| {
        report.notes.iter().for_each(|note| context.warn(note));
        print(context, &report, render::text).map(|_| report.exit())
    })
}
