//! The `bench` command.

use std::path::PathBuf;
use std::time::Instant;

use super::boards::BoardArgs;
use super::options::RuleArgs;
use super::{Context, Exit, output_file};
use crate::automaton::Automaton;
use crate::base::Result;
use crate::board::Board;
use crate::render::scaling::{self, Measurement};
use crate::solve::{self, Question};
use crate::strategy::{Start, Starts, Strategy};

/// Measure how states, time and memory grow over a sweep of boards
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck bench verify bands grid:4..24 --start any --svg bands.svg
  ghostcheck bench solve torus:4..24 --ghosts 3 --csv tori.csv")]
pub struct Args {
    #[command(subcommand)]
    job: Job,
    /// Also write the table as CSV
    #[arg(long, global = true, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also draw log-log plots as SVG
    #[arg(long, global = true, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Run each board this many times, and keep the fastest
    #[arg(long, global = true, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Measure only every Nth board of the sweep, from the first
    #[arg(long, global = true, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

#[derive(Debug, clap::Subcommand)]
enum Job {
    /// Measure the verification of a strategy
    #[command(after_help = "Example:\n  ghostcheck bench verify bands grid:4..24 --start any")]
    Verify {
        /// A Python file, or a bundled name
        strategy: String,
        /// Where the ghosts start: declared, any, or cells such as "1,1 5,5"
        #[arg(long, default_value = "declared")]
        start: Start,
        #[command(flatten)]
        boards: BoardArgs,
        #[command(flatten)]
        rules: RuleArgs,
    },
    /// Measure the solver
    #[command(after_help = "Example:\n  ghostcheck bench solve grid:4..32 --ghosts 2")]
    Solve {
        /// How many ghosts play [default: the cop number]
        #[arg(long, value_name = "K")]
        ghosts: Option<u32>,
        /// Decide who wins, without the capture time
        #[arg(long)]
        no_time: bool,
        #[command(flatten)]
        boards: BoardArgs,
        #[command(flatten)]
        rules: RuleArgs,
    },
}

/// What one run found.
struct Run {
    ghosts: u32,
    states: Option<u128>,
    result: &'static str,
    rounds: Option<u32>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    context.outlast_closed_pipe(args.csv.is_some() || args.svg.is_some());
    match &args.job {
        Job::Verify { strategy, start, boards, rules } => {
            let strategy = Strategy::load(strategy)?;
            sweep(&args, &format!("verify {}", strategy.name()), boards, context, |board| {
                let interpreter = context.interpreter(&strategy, board, rules.rules())?;
                let found = Automaton::explore(
                    &interpreter,
                    Starts::new(&interpreter, start)?,
                    false,
                    &context.budget,
                )?
                .into_verification();
                Ok(Run {
                    ghosts: found.ghosts.len() as u32,
                    states: found.states.map(u128::from),
                    result: found.verdict.name(),
                    rounds: found.rounds,
                })
            })
        }
        Job::Solve { ghosts, no_time, boards, rules } => {
            let question = Question { ghosts: *ghosts, rules: rules.rules(), with_time: !no_time };
            sweep(&args, "solve", boards, context, |board| {
                let solution = solve::solve(board, &question, &context.budget)?;
                // The solver decides every position in which Pac-Man is free, however few it has to store.
                let cells = u128::from(board.cells());
                let states = cells
                    .saturating_sub(1)
                    .checked_pow(solution.ghosts)
                    .and_then(|free| free.checked_mul(cells));
                let result = if solution.ghosts_win { "ghosts" } else { "pacman" };
                Ok(Run { ghosts: solution.ghosts, states, result, rounds: solution.capture_time })
            })
        }
    }
}

fn sweep(
    args: &Args,
    job: &str,
    boards: &BoardArgs,
    context: &Context,
    run: impl Fn(&Board) -> Result<Run>,
) -> Result<Exit> {
    let boards = boards.open(context)?;
    let title = format!("{job} {}", boards.name());
    let (mut measurements, mut worst) = (Vec::new(), Exit::Success);
    if !context.json {
        context.print(&scaling::heading())?;
    }
    for (name, board) in boards.step_by(args.every as usize) {
        match board.and_then(|board| measure(&board, args.runs, &run)) {
            Ok(measurement) => {
                if context.json {
                    context.print_json(&name, scaling::json(&measurement))?;
                } else {
                    context.print(&scaling::row(&measurement))?;
                }
                measurements.push(measurement);
            }
            Err(error) => worst = worst.max(context.unanswered(&name, error)?),
        }
    }
    if let Some(path) = &args.csv {
        output_file::write(path, scaling::csv(&measurements))?;
    }
    if let Some(path) = &args.svg {
        output_file::write(path, scaling::plot(&title, &measurements))?;
    }
    Ok(worst)
}

fn measure(board: &Board, runs: u32, run: impl Fn(&Board) -> Result<Run>) -> Result<Measurement> {
    // Linux restarts the high-water mark of resident memory on this request.
    let restarted = std::fs::write("/proc/self/clear_refs", "5").is_ok();
    let timed = || {
        let began = Instant::now();
        run(board).map(|found| (found, began.elapsed().as_secs_f64()))
    };
    let (Run { ghosts, states, result, rounds }, mut seconds) = timed()?;
    for _ in 1..runs {
        seconds = seconds.min(timed()?.1);
    }
    let peak_bytes = peak_resident_bytes().filter(|_| restarted);
    Ok(Measurement {
        board: board.name().into(),
        cells: board.cells(),
        ghosts,
        result,
        rounds,
        states,
        seconds,
        peak_bytes,
    })
}

fn peak_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kibibytes * 1024)
}
