//! What `verify` finds on one board.

mod evasion;
mod json;
mod placements;
mod summary;
mod trace;
mod verification;

pub use evasion::{Evasion, Hiding};
pub use placements::Placements;
pub use summary::{BoardOutcome, VerifySummary};
pub use trace::{Ending, Memory, Scene, Trace, TraceRecorder, Turn, unless_limit};
pub use verification::{LemmaOutcome, LemmaResult, Verification};

use super::Exit;
use crate::base::Error;
use crate::board::{Board, Cells};
use crate::chase::Rules;
use crate::strategy::{Diagnostic, Starts, Strategy};

/// All that was asked about a strategy on one board.
#[derive(Debug)]
#[non_exhaustive]
pub struct VerifyReport {
    /// The board that was played on.
    pub board: Board,
    /// The strategy that was verified.
    pub strategy: Strategy,
    /// The verdict, with its figures and counterexamples.
    pub finding: Finding,
    /// Which placements win, if that was asked for.
    pub placements: Option<Placements>,
    /// The capture time of as many optimal ghosts, if it was asked for. The inner value is `None` if they cannot win.
    pub optimal_rounds: Option<Option<u32>>,
    /// Warnings about code in the strategy that is legal but suspicious.
    pub warnings: Vec<Diagnostic>,
    /// Why something that was asked for beside the verdict is missing. The verdict stands.
    pub failures: Vec<Error>,
    pub(crate) starts: Starts,
    /// A play to draw when the verdict has no counterexample, if the request keeps one. For the ghosts' strategy it
    /// is a longest chase. For Pac-Man's it is a lasso against ghosts that head straight for him.
    pub(crate) longest_chase: Option<Trace>,
    /// For the placement that each play begins with, the most rounds that Pac-Man lasts from each cell. It is `None`
    /// where he escapes or a ghost stands. The list is empty unless the request keeps a play, the strategy is the
    /// ghosts', the search was complete, and the board has at most 10,000 cells.
    pub(crate) heat: Vec<(Cells, Vec<Option<u32>>)>,
}

/// The verdict on a strategy, by the side that it plays.
#[derive(Debug, Clone, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a report holds one")]
pub enum Finding {
    /// The strategy has `move()`.
    Ghosts(Verification),
    /// The strategy has `hide()` and `flee()`.
    Pacman(Evasion),
}

impl VerifyReport {
    /// Whether the strategy wins for its side, with all its lemmas true.
    pub fn holds(&self) -> bool {
        match &self.finding {
            Finding::Ghosts(verification) => verification.holds(),
            Finding::Pacman(evasion) => evasion.holds(),
        }
    }

    /// The verdict's name in JSON.
    pub fn verdict(&self) -> &'static str {
        match &self.finding {
            Finding::Ghosts(verification) => verification.verdict.name(),
            Finding::Pacman(evasion) => evasion.verdict.name(),
        }
    }

    /// How the command ends, with the [failures](Self::failures) counted.
    pub fn exit(&self) -> Exit {
        let exit = if self.holds() { Exit::Success } else { Exit::Refuted };
        self.failures.iter().map(Exit::from).fold(exit, Exit::max)
    }

    /// The reachable states, if the search counted them all.
    pub fn states(&self) -> Option<u64> {
        match &self.finding {
            Finding::Ghosts(Verification { states, .. }) | Finding::Pacman(Evasion { states, .. }) => *states,
        }
    }

    /// The longest chase by the ghosts' strategy, or the shortest capture of Pac-Man under his.
    pub fn rounds(&self) -> Option<u32> {
        match &self.finding {
            Finding::Ghosts(Verification { rounds, .. }) | Finding::Pacman(Evasion { rounds, .. }) => *rounds,
        }
    }

    /// The ghosts' names.
    pub fn ghosts(&self) -> &[String] {
        match &self.finding {
            Finding::Ghosts(Verification { ghosts, .. }) | Finding::Pacman(Evasion { ghosts, .. }) => ghosts,
        }
    }

    /// The rules that the verdict is about.
    pub fn rules(&self) -> Rules {
        match &self.finding {
            Finding::Ghosts(Verification { rules, .. }) | Finding::Pacman(Evasion { rules, .. }) => *rules,
        }
    }

    /// The play that a figure shows: the first counterexample, or else the play that the request kept.
    pub(crate) fn play(&self) -> Option<&Trace> {
        self.plays().next()
    }

    /// The verdict's counterexample, those of the lemmas, and the play that the request kept.
    pub(crate) fn plays(&self) -> impl Iterator<Item = &Trace> {
        let (trace, lemmas) = match &self.finding {
            Finding::Ghosts(verification) => (&verification.trace, Some(verification.lemma_traces())),
            Finding::Pacman(evasion) => (&evasion.trace, None),
        };
        trace.iter().chain(lemmas.into_iter().flatten().map(|(_, trace)| trace)).chain(&self.longest_chase)
    }
}
