//! The `prove` command.

use std::path::PathBuf;

use super::options::RuleArgs;
use super::{Context, Exit};
use crate::base::{Error, Result};
use crate::jobs::{self, ProveRequest};
use crate::render;
use crate::report::{Lattices, ProveFinding};
use crate::strategy::{Start, Strategy};

/// Prove that a strategy wins on every width and height, or find the smallest board where it fails
///
/// The strategy may be the ghosts' or Pac-Man's, and its lemmas are decided too. Without --timeout it gives up after a
/// fixed amount of work; with it, it goes on until the time is over.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck prove staircase grid --latex staircase.tex
  ghostcheck prove keep_away torus:4..x4.. --certificate torus.proof
  ghostcheck prove my_strategy.py cylinder:3..x2 --start any --timeout 600")]
pub struct Args {
    /// A Python file, or a bundled name (`ghostcheck strategies` lists them)
    strategy: String,
    /// grid, cylinder or torus, alone or with sizes: torus:4..x4.., grid:3.. (the squares), cylinder:3..x2
    #[arg(value_name = "BOARDS")]
    lattices: Lattices,
    /// The starts to cover at least: declared (a ghost without a start goes everywhere), any, or cells such as "1,1 5,5"
    #[arg(long, default_value = "declared")]
    start: Start,
    /// List every phase of the proof, not just the first ten
    #[arg(long)]
    all_phases: bool,
    /// Write the proof, or the counterexample, for `ghostcheck check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Write the proof's obligations in SMT-LIB, for a solver such as z3
    #[arg(long, value_name = "FILE")]
    smtlib: Option<PathBuf>,
    /// Write the theorem and its proof as a document for pdflatex
    #[arg(long, value_name = "FILE")]
    latex: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let strategy = Strategy::open(&context.input(&args.strategy))?;
    let certificate = context.output("--certificate", args.certificate.as_ref())?;
    let smtlib = context.output("--smtlib", args.smtlib.as_ref())?;
    let latex = context.output("--latex", args.latex.as_ref())?;
    let (start, rules, keep_play) = (args.start, args.rules.rules(), latex.is_some());
    let request = ProveRequest { start, rules, keep_play, ..ProveRequest::new(strategy, args.lattices) };
    let report = match jobs::prove(&request, &context.budget) {
        Ok(report) => report,
        Err(error) => return context.unanswered(&args.lattices.to_string(), error),
    };
    report.warnings.iter().for_each(|warning| context.warn(&warning.to_string()));

    let (mut failures, mut unwritten): (Vec<Error>, Vec<String>) = Default::default();
    match (certificate, &report.finding) {
        (Some(file), ProveFinding::Unknown(_)) => unwritten.push(file.name().into()),
        (Some(mut file), _) => {
            let written = jobs::certify_proof(&report, &mut file, &context.budget);
            failures.extend(file.finish(written).err());
        }
        (None, _) => {}
    }
    let documents =
        [smtlib.map(|file| (file, report.to_smtlib())), latex.map(|file| (file, report.to_latex().map(Ok)))];
    for (file, document) in documents.into_iter().flatten() {
        match document {
            Some(document) => failures.extend(document.and_then(|text| file.save(text)).err()),
            None => unwritten.push(file.name().into()),
        }
    }
    match context.json {
        true => context.print_line(&report)?,
        false => context.print(&render::proof::text(&report, args.all_phases, context.width()))?,
    }
    unwritten.iter().for_each(|name| context.note(&format!("there is no proof, so {name} was not written")));
    Ok(failures.iter().map(|failure| context.error(failure)).fold(report.exit(), Exit::max))
}
