//! The `verify` command.

mod files;

use std::cell::RefCell;

use files::FileArgs;
use serde_json::{Value, json};

use super::boards::BoardArgs;
use super::options::RuleArgs;
use super::shard::{self, ShardArgs};
use super::{Context, Exit, output_file};
use crate::automaton::{Automaton, Verification};
use crate::base::words::printable;
use crate::base::{Error, Limit, Result};
use crate::board::Board;
use crate::formats::Boards;
use crate::render::page::Page;
use crate::render::style::{STRONG, paint};
use crate::render::verification::{self as render, Outcome, Screen, Sweep};
use crate::solve::{self, Question};
use crate::strategy::{Start, Starts, Strategy};

/// What one winning placement takes as JSON before it is written.
const JSON_BYTES_PER_PLACEMENT: u128 = 1024;

/// Check whether a strategy always catches Pac-Man, and show his escape if not
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck verify bands grid:8x8
  ghostcheck verify my_strategy.py torus:2..6x2..6 --start any
  ghostcheck verify bands_archive grid:4x4 --html escape.html")]
pub struct Args {
    /// A Python file, or a bundled name (`ghostcheck strategies` lists them)
    strategy: String,
    /// Where the ghosts start: declared (a ghost without a start goes everywhere), any, or cells such as "1,1 5,5"
    #[arg(long, default_value = "declared")]
    start: Start,
    /// Stop at the first fault found, and give no counts
    #[arg(long)]
    first: bool,
    /// Also tell which placements of the ghosts win, and the fastest
    #[arg(long)]
    placements: bool,
    /// Also compute the capture time of optimal ghosts
    #[arg(long)]
    optimal: bool,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let strategy = Strategy::load(&args.strategy)?;
    let boards = match args.board.open(context) {
        Ok(boards) => boards,
        Err(error) => return context.unanswered(&args.board.name(), error),
    };
    let page = args
        .files
        .html
        .as_ref()
        .map(|_| RefCell::new(Page::new(format!("{} on {}", strategy.name(), boards.name()))));
    context.outlast_closed_pipe(page.is_some());
    let job = Job { args: &args, strategy: &strategy, context, page };
    if let Some(share) = args.shard.share() {
        return shard::run(share, job.identity(), boards, context, |board| {
            let found = job.examine(board, true)?;
            let text = anstream::adapter::strip_str(&found.line(board)).to_string();
            Ok(shard::Answer { exit: found.exit(context), fields: found.fields, text })
        });
    }
    let exit = match args.files.for_one_board() {
        Some(flag) => {
            let name = boards.name().to_owned();
            let board = boards.one().map_err(|error| match error {
                Error::Input(message) => Error::Input(format!("{flag}: {message}")),
                other => other,
            });
            job.each(std::iter::once((board.as_ref().map_or(name, |board| board.name().into()), board)))
        }
        None if boards.is_sweep() && !context.json => job.sweep(boards),
        None => job.each(boards),
    }?;
    if let Some((path, page)) = args.files.html.as_ref().zip(job.page) {
        output_file::write(path, page.into_inner().html())?;
    }
    Ok(exit)
}

struct Job<'a> {
    args: &'a Args,
    strategy: &'a Strategy,
    context: &'a Context,
    /// What `--html` has collected.
    page: Option<RefCell<Page>>,
}

/// All that was asked about one board.
struct Found {
    verification: Verification,
    /// Null unless JSON was asked for.
    fields: Value,
    /// The text for `--placements` and `--optimal`.
    extras: String,
    /// What went wrong after the verdict was known. The verdict is printed all the same.
    shortfalls: Vec<Error>,
}

impl Found {
    /// Reports the shortfalls, and gives the exit.
    fn exit(&self, context: &Context) -> Exit {
        let exit = if self.verification.holds() { Exit::Success } else { Exit::Refuted };
        context.record(exit);
        self.shortfalls.iter().map(|error| context.error(error)).fold(exit, Exit::max)
    }

    fn line(&self, board: &Board) -> String {
        format!("{}: {}", board.title(), render::headline(&self.verification))
    }
}

impl Job<'_> {
    /// All that decides the results, the boards aside.
    fn identity(&self) -> Value {
        let Args { start, first, placements, optimal, rules, .. } = self.args;
        let start = match start {
            Start::Declared => json!("declared"),
            Start::Any => json!("any"),
            Start::Cells(cells) => json!(cells),
        };
        let (strategy, rules) = (self.strategy.source(), rules.rules());
        json!({"command": "verify", "strategy": strategy, "start": start, "rules": rules, "first": first, "placements": placements, "optimal": optimal})
    }

    fn examine(&self, board: &Board, as_json: bool) -> Result<Found> {
        let (args, budget) = (self.args, &self.context.budget);
        let interpreter = self.context.interpreter(self.strategy, board, args.rules.rules())?;
        let automaton =
            Automaton::explore(&interpreter, Starts::new(&interpreter, &args.start)?, args.first, budget)?;
        let mut fields = if as_json { render::json(&automaton.verification, board) } else { Value::Null };
        let mut shortfalls = args.files.write(self.strategy, &automaton, self.context);
        if let Some(page) = &self.page {
            shortfalls.extend(page.borrow_mut().add_verification(self.strategy, &automaton, budget).err());
        }
        let mut extras = String::new();
        if args.placements {
            shortfalls.extend(self.placements(&automaton, &mut fields).map(|text| extras += &text).err());
        }
        let verification = automaton.into_verification();
        if args.optimal {
            shortfalls
                .extend(self.optimum(&verification, board, &mut fields).map(|text| extras += &text).err());
        }
        Ok(Found { verification, fields, extras, shortfalls })
    }

    /// Examines the next of several boards. The page hears of one that gets no answer, too.
    fn attempt(&self, name: &str, board: Result<Board>) -> Result<(Found, Board)> {
        let lattice = board.as_ref().ok().and_then(Board::lattice);
        let outcome = board.and_then(|board| Ok((self.examine(&board, self.context.json)?, board)));
        if let (Some(page), Err(error)) = (&self.page, &outcome) {
            page.borrow_mut().add_unanswered(name, lattice, error);
        }
        outcome
    }

    /// Answers `--placements` in words, and in `fields` if they are wanted.
    fn placements(&self, automaton: &Automaton, fields: &mut Value) -> Result<String> {
        let (placements, board) = (automaton.placements()?, automaton.interpreter().board);
        if fields.is_object() {
            self.context
                .budget
                .require(placements.winning(board).count() as u128 * JSON_BYTES_PER_PLACEMENT)?;
            fields["placements"] = render::placements_json(&placements, board);
        }
        Ok(render::placements(&placements, &automaton.verification, board))
    }

    /// Answers `--optimal` in words, and in `fields` if they are wanted.
    fn optimum(&self, verification: &Verification, board: &Board, fields: &mut Value) -> Result<String> {
        let question = Question {
            ghosts: Some(verification.ghosts.len() as u32),
            rules: verification.rules,
            with_time: true,
        };
        let optimal = solve::solve(board, &question, &self.context.budget)?.capture_time;
        if fields.is_object() {
            fields["optimal_rounds"] = json!(optimal);
        }
        Ok(render::optimum(optimal, verification))
    }

    /// Prints the whole result for each board.
    fn each(&self, boards: impl Iterator<Item = (String, Result<Board>)>) -> Result<Exit> {
        let context = self.context;
        let mut worst = Exit::Success;
        for (name, board) in boards {
            let answer = |(mut found, board): (Found, Board)| {
                if context.json {
                    context.print_json(&name, found.fields.take())?;
                } else {
                    context
                        .print(&(render::report(&found.verification, self.screen(&board)) + &found.extras))?;
                }
                Ok(found.exit(context))
            };
            worst = worst.max(
                self.attempt(&name, board)
                    .and_then(answer)
                    .or_else(|error| context.unanswered(&name, error))?,
            );
        }
        Ok(worst)
    }

    /// Prints a table or a line for each board, and then the smallest failure in full.
    fn sweep(&self, boards: Boards) -> Result<Exit> {
        let (args, context) = (self.args, self.context);
        let start = match &args.start {
            Start::Declared => "declared starts (a ghost without one starts everywhere)".into(),
            Start::Any => "every placement of the ghosts".into(),
            Start::Cells(cells) => format!("the ghosts at {}", printable(&cells.join(" "))),
        };
        let (name, rules) = (paint(STRONG, printable(self.strategy.name())), args.rules.rules());
        context.print(&format!(
            "{name} on {}\n  rules   {rules}\n  starts  {start}\n",
            printable(boards.name())
        ))?;

        let (mut sweep, mut worst) = (Sweep::default(), Exit::Success);
        let mut smallest: Option<(Board, Verification)> = None;
        for (name, board) in boards {
            let lattice = board.as_ref().ok().and_then(Board::lattice);
            let (found, board) = match self.attempt(&name, board) {
                Ok(answered) => answered,
                Err(error) => {
                    sweep.add(lattice, Outcome::Unanswered);
                    worst = worst.max(context.error(&named(&name, error)));
                    continue;
                }
            };
            sweep.add(lattice, Outcome::from(&found.verification));
            worst = worst.max(found.exit(context));
            if lattice.is_none() || !found.extras.is_empty() {
                context.print(&format!("{}{}\n", found.line(&board), found.extras))?;
            }
            if !found.verification.holds()
                && smallest.as_ref().is_none_or(|(least, _)| board.cells() < least.cells())
            {
                smallest = Some((board, found.verification));
            }
        }
        context.print(&(sweep.table(context.width()) + &sweep.summary()))?;
        if let Some((board, verification)) = &smallest {
            context.print(&format!(
                "The smallest failure:\n\n{}",
                render::report(verification, self.screen(board))
            ))?;
        }
        Ok(worst)
    }

    fn screen<'a>(&'a self, board: &'a Board) -> Screen<'a> {
        Screen { board, strategy: self.strategy, width: self.context.width() }
    }
}

/// A limit that says which board of a sweep met it. A time-out is the whole run's.
fn named(board: &str, error: Error) -> Error {
    match error {
        Error::Limit(limit)
            if !matches!(limit, Limit::Timeout { .. }) && !limit.to_string().contains(board) =>
        {
            Limit::Other(format!("{}: {limit}", printable(board))).into()
        }
        other => other,
    }
}
