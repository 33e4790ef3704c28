//! The files that `verify` can write beside its verdict.

use std::path::PathBuf;

use crate::automaton::{Automaton, LemmaOutcome};
use crate::base::{Error, Result};
use crate::cli::check::certify;
use crate::cli::{Context, output_file};
use crate::render::figure;
use crate::strategy::Strategy;

const HEADING: &str = "Files to write";

#[derive(Debug, clap::Args)]
pub struct FileArgs {
    /// A page that animates the escape or the longest chase, and lets you play; for a sweep, a clickable table
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with = "shard")]
    pub html: Option<PathBuf>,
    /// The counterexample, or else the longest chase, as an SVG figure
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with = "shard")]
    svg: Option<PathBuf>,
    /// The same figure as TikZ
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with = "shard")]
    tikz: Option<PathBuf>,
    /// Evidence for the verdict, which `ghostcheck check` re-checks without the engines
    #[arg(long, value_name = "FILE", help_heading = HEADING, conflicts_with = "shard")]
    certificate: Option<PathBuf>,
}

impl FileArgs {
    /// A flag that was given, of those that take a single board.
    pub fn for_one_board(&self) -> Option<&'static str> {
        let flags = [("--certificate", &self.certificate), ("--svg", &self.svg), ("--tikz", &self.tikz)];
        flags.into_iter().find_map(|(flag, path)| path.as_ref().map(|_| flag))
    }

    /// Writes the files for a single board, and gives the errors of those that it could not write.
    pub fn write(&self, strategy: &Strategy, automaton: &Automaton, context: &Context) -> Vec<Error> {
        let certificate =
            self.certificate.as_ref().map(|path| certify::verification(path, strategy, automaton, context));
        let figures = (self.svg.is_some() || self.tikz.is_some()).then(|| self.figures(automaton));
        [certificate, figures].into_iter().flatten().filter_map(Result::err).collect()
    }

    fn figures(&self, automaton: &Automaton) -> Result<()> {
        let (verification, board) = (&automaton.verification, automaton.interpreter().board);
        let against_lemmas = verification.lemmas.iter().flatten().filter_map(|lemma| match &lemma.outcome {
            LemmaOutcome::False(trace) => Some(trace),
            _ => None,
        });
        let trace = match verification.trace.iter().chain(against_lemmas).next() {
            Some(counterexample) => counterexample.clone(),
            None => automaton.play()?.ok_or_else(|| {
                Error::input("there is no play to draw, since Pac-Man has nowhere to start")
            })?,
        };
        if let Some(path) = &self.svg {
            output_file::write(path, figure::svg(&trace, board, &verification.ghosts))?;
        }
        if let Some(path) = &self.tikz {
            output_file::write(path, figure::tikz(&trace, board, &verification.ghosts))?;
        }
        Ok(())
    }
}
