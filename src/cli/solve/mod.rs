//! The `solve` command: one board in full, or a line for each board of a sweep or a stream.

mod results;
mod stream;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde_json::json;

use super::boards::BoardArgs;
use super::check::certify;
use super::options::RuleArgs;
use super::shard::{self, ShardArgs};
use super::{Context, Exit, output_file};
use crate::base::{Budget, Error, Result};
use crate::board::Board;
use crate::formats::Boards;
use crate::render::page::Page;
use crate::render::solution::Finding;
use crate::solve::{self, Question, Solution};
use results::{Form, Job, Printer, Subject};

const FILES: &str = "Files to write";

/// Compute the cop number and the optimal capture time of a board, a sweep or a stream of graphs
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  ghostcheck solve torus:3x4
  ghostcheck solve grid:2..8x2..8 --ghosts 2 --lazy
  ghostcheck solve maze.lay --wrap
  geng -c 9 | ghostcheck solve - --count
  geng -c 10 | ghostcheck solve - --only 3..")]
pub struct Args {
    /// Ask whether K ghosts win, instead of how many are needed
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    ghosts: Option<u32>,
    /// Only decide: compute no capture time
    #[arg(long)]
    no_time: bool,
    /// Print only how many graphs have each cop number (with --ghosts, each winner)
    #[arg(long)]
    count: bool,
    /// Print only the graphs with this cop number, as graph6; a range such as 3.. or 2..4 works too
    #[arg(long, value_name = "N", conflicts_with = "ghosts", value_parser = read_range)]
    only: Option<RangeInclusive<u32>>,
    /// A page on which to watch and play the solved game; for a sweep, a clickable table
    #[arg(long, value_name = "FILE", help_heading = FILES, conflicts_with_all = ["shard", "count", "only"])]
    html: Option<PathBuf>,
    /// Evidence for the answer on one board, which `ghostcheck check` re-checks without the engines
    #[arg(long, value_name = "FILE", help_heading = FILES, conflicts_with_all = ["shard", "count", "only"])]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    board: BoardArgs,
}

fn read_range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let bound = |text: &str, open: u32| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = match text.split_once("..") {
        Some((first, last)) => bound(first, 1).zip(bound(last.trim_start_matches('='), u32::MAX)),
        None => text.parse().ok().map(|number| (number, number)),
    };
    range
        .filter(|&(first, last)| first <= last && last > 0)
        .map(|(first, last)| first..=last)
        .ok_or_else(|| "write a cop number from 1, or a range such as 3.., ..2 or 2..4".into())
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let boards = match args.board.open(context) {
        Ok(boards) => boards,
        Err(error) => return context.unanswered(&args.board.name(), error),
    };
    let sifts = args.count || args.only.is_some();
    let question =
        Question { ghosts: args.ghosts, rules: args.rules.rules(), with_time: !args.no_time && !sifts };
    if sifts && boards.is_plane() {
        return Err(Error::input("a plane has no cop number to count or filter by: ask about its torus"));
    }
    let mut page = args.html.as_ref().map(|_| Page::new(boards.name()));
    context.outlast_closed_pipe(page.is_some() || args.certificate.is_some());
    let exit = if args.certificate.is_none() && (boards.is_sweep() || sifts || args.shard.share().is_some()) {
        many(boards, question, &args, page.as_mut(), context)?
    } else {
        one(boards, &question, &args, page.as_mut(), context)?
    };
    if let Some((path, page)) = args.html.as_ref().zip(page) {
        output_file::write(path, page.html())?;
    }
    Ok(exit)
}

fn solution(board: &Board, question: &Question, budget: &Budget) -> Result<Solution> {
    budget.check_time()?;
    solve::solve(board, question, budget)
}

/// Solves a board that was asked about alone.
fn one(
    boards: Boards,
    question: &Question,
    args: &Args,
    page: Option<&mut Page>,
    context: &Context,
) -> Result<Exit> {
    let name = boards.name().to_owned();
    let board = match (boards.is_sweep(), boards.one()) {
        (true, Err(Error::Input(message))) => Err(Error::Input(format!("--certificate: {message}"))),
        (_, board) => board,
    };
    let (name, lattice) = board.as_ref().map_or((name, None), |board| (board.name().into(), board.lattice()));
    let (solution, board) =
        match board.and_then(|board| Ok((solution(&board, question, &context.budget)?, board))) {
            Ok(solved) => solved,
            Err(error) => {
                if let Some(page) = page {
                    page.add_unanswered(&name, lattice, &error);
                }
                return context.unanswered(&name, error);
            }
        };
    // The answer comes first, so that it is not lost if a file cannot be made.
    let finding = Finding { board: Some(&board), question, solution: &solution };
    if context.json {
        context.print_json(&name, json!(finding.fields()))?;
    } else {
        context.print(&finding.report(&board))?;
    }
    if let Some(page) = page {
        page.add_solution(&board, question, &solution, &context.budget)?;
    }
    let certified =
        args.certificate.as_ref().map(|path| certify::solution(path, &board, question, &solution, context));
    Ok(match certified {
        Some(Err(error)) => context.error(&error),
        _ => Exit::Success,
    })
}

fn many(
    mut boards: Boards,
    question: Question,
    args: &Args,
    mut page: Option<&mut Page>,
    context: &Context,
) -> Result<Exit> {
    let share = args.shard.share();
    if let Some(share) = share {
        let job = json!({
            "command": "solve",
            "ghosts": question.ghosts,
            "rules": question.rules,
            "count": args.count,
            "only": args.only.as_ref().map(|range| [range.start(), range.end()]),
            "time": question.with_time,
        });
        shard::begin(share, job, &mut boards, context)?;
    }
    let form = match share {
        Some(_) => Form::Shard,
        None if context.json => Form::Json,
        None => Form::Text,
    };
    let job = Job { question, only: args.only.clone(), count: args.count, form };
    let mut printer = Printer::new(&job, context);
    let name = boards.name().to_owned();
    // A page needs each graph as a board, which the fast way through a stream never builds.
    if let Some(stream) = boards.stream().filter(|_| page.is_none()) {
        stream::solve_all(stream, &name, &job, &mut printer, &context.budget)?;
    }
    while let Some((name, board)) = boards.next() {
        let position = boards.position();
        let lattice = board.as_ref().ok().and_then(Board::lattice);
        let solved = board.and_then(|board| {
            let solution = solution(&board, &question, &context.budget)?;
            printer.results.add(Subject::Board(position, &board), &solution, &context.budget)?;
            Ok((board, solution))
        });
        if let Err(error) = &solved {
            printer.fail(position, &name, None, error)?;
        }
        printer.flush()?;
        match (&mut page, solved) {
            (Some(page), Ok((board, solution))) => {
                page.add_solution(&board, &question, &solution, &context.budget)?
            }
            (Some(page), Err(error)) => page.add_unanswered(&name, lattice, &error),
            (None, _) => {}
        }
    }
    let (exit, records, tally) = printer.finish()?;
    match (share, tally) {
        (Some(share), tally) => shard::end(share, records, tally, &boards, context)?,
        (None, Some(tally)) => shard::print_tally(&name, &tally, context)?,
        (None, None) => {}
    }
    Ok(exit)
}
