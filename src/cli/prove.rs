//! The `prove` command.

use std::path::PathBuf;

use super::check::certify;
use super::options::RuleArgs;
use super::{Context, Exit, output_file};
use crate::automaton::Automaton;
use crate::base::Result;
use crate::base::words::did_you_mean;
use crate::board::Surface;
use crate::prove::{self, Options, Outcome};
use crate::render::proof as render;
use crate::render::verification::{self, Screen};
use crate::strategy::ir::Topology;
use crate::strategy::{Interpreter, Start, Starts, Strategy};

/// Prove that a strategy catches Pac-Man on every width and height, or find the smallest board where it fails
///
/// Without --timeout it gives up after a fixed amount of work; with it, it goes on until the time is over.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck prove bands grid
  ghostcheck prove cylinder cylinder --certificate cylinder.proof
  ghostcheck prove my_strategy.py torus --start any --timeout 600")]
pub struct Args {
    /// A Python file, or a bundled name (`ghostcheck strategies` lists them)
    strategy: String,
    /// grid, cylinder or torus, without a size
    #[arg(value_parser = read_surface)]
    surface: Surface,
    /// The starts to cover at least: declared (a ghost without a start goes everywhere), any, or cells such as "1,1 5,5"
    #[arg(long, default_value = "declared")]
    start: Start,
    /// List every phase of the proof, not just the largest
    #[arg(long)]
    all_phases: bool,
    /// Write the proof, or the counterexample, for `ghostcheck check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Write the proof's obligations in SMT-LIB, for a solver such as z3
    #[arg(long, value_name = "FILE")]
    smtlib: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

fn read_surface(text: &str) -> Result<Surface, String> {
    let name = text.trim().to_lowercase();
    Surface::ALL.into_iter().find(|surface| surface.name() == name).ok_or_else(|| {
        if name.contains(|character: char| character.is_ascii_digit()) {
            "a proof covers every size, so write grid, cylinder or torus alone; `ghostcheck verify` checks given sizes".into()
        } else {
            format!("write grid, cylinder or torus.{}", did_you_mean(&name, ["grid", "cylinder", "torus"]))
        }
    })
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let strategy = Strategy::load(&args.strategy)?;
    answer(&args, &strategy, context).or_else(|error| context.unanswered(args.surface.name(), error))
}

fn answer(args: &Args, strategy: &Strategy, context: &Context) -> Result<Exit> {
    let (name, surface, rules) = (strategy.name(), args.surface, args.rules.rules());
    let (wraps_x, wraps_y) = surface.wraps();
    let lowered = strategy.lower(Topology::Lattice(wraps_x, wraps_y))?;
    lowered.warnings.iter().for_each(|warning| context.warn(&warning.to_string()));
    let mut options = Options { start: args.start.clone(), rules, ..Options::default() };
    if context.budget.has_timeout() {
        options.effort = u32::MAX;
    }
    let unwritten = |path: &Option<PathBuf>| {
        path.iter().for_each(|path| {
            context.note(&format!("there is no proof, so {} was not written", crate::base::text::name(path)))
        });
    };
    let show = |board: &str, json: &dyn Fn() -> serde_json::Value, text: &dyn Fn() -> String| {
        if context.json { context.print_json(board, json()) } else { context.print(&text()) }
    };
    match prove::prove(strategy, surface, &options, &context.budget)? {
        Outcome::Proved(theorem) => {
            if let Some(path) = &args.certificate {
                certify::proof(path, strategy, &theorem.proof, context)?;
            }
            if let Some(path) = &args.smtlib {
                output_file::write(path, render::smtlib(name, &theorem.proof, &lowered.program)?)?;
            }
            let text =
                || render::theorem(name, &theorem, &lowered.program.lemmas, args.all_phases, context.width());
            show(surface.name(), &|| render::theorem_json(&theorem), &text)?;
            Ok(Exit::Success)
        }
        Outcome::Refuted(board, found) => {
            if let Some(path) = &args.certificate {
                let interpreter = Interpreter::new(lowered.program, &board, rules, &context.budget)?;
                let automaton = Automaton::explore(
                    &interpreter,
                    Starts::new(&interpreter, &args.start)?,
                    false,
                    &context.budget,
                )?;
                certify::verification(path, strategy, &automaton, context)?;
            }
            let screen = Screen { board: &board, strategy, width: context.width() };
            let text = || render::refuted(name, surface, &board) + &verification::report(&found, screen);
            show(board.name(), &|| verification::json(&found, &board), &text)?;
            unwritten(&args.smtlib);
            Ok(Exit::Refuted)
        }
        Outcome::Unknown(unknown) => {
            let text = || render::unknown(name, surface, &unknown, context.width());
            show(surface.name(), &|| render::unknown_json(&unknown, rules), &text)?;
            [&args.certificate, &args.smtlib].into_iter().for_each(unwritten);
            Ok(Exit::NoAnswer)
        }
    }
}
