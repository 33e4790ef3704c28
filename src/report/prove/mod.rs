//! What `prove` finds.

mod json;
mod lattices;
mod outline;
mod statement;

use std::sync::Arc;

pub use lattices::Lattices;
pub use outline::{Condition, Correction, Example, Leg, Obstacle, Outline, Phase};

use super::{Exit, VerifyReport};
use crate::base::Limit;
use crate::base::words::{counted, printable};
use crate::certificate::proof::{Covered, Proof, Theorem};
pub use crate::certificate::proof::{SideRange, Sizes};
use crate::chase::Rules;
use crate::strategy::ir::Program;
use crate::strategy::{Diagnostic, Start, Strategy};

/// What became of a strategy and its lemmas on all the sizes asked for.
#[derive(Debug)]
#[non_exhaustive]
pub struct ProveReport {
    /// The strategy.
    pub strategy: Strategy,
    /// The sizes asked for.
    pub lattices: Lattices,
    /// The starts asked for.
    pub start: Start,
    /// The rules of the chase.
    pub rules: Rules,
    /// Whether the strategy wins for its side.
    pub finding: ProveFinding,
    /// Each lemma's name and what became of it, in the order of the file.
    pub lemmas: Vec<(String, LemmaFinding)>,
    /// Warnings about code in the strategy that is legal but suspicious.
    pub warnings: Vec<Diagnostic>,
    pub(crate) program: Program,
}

/// The answer to "does the strategy win on every size?".
#[derive(Debug)]
pub enum ProveFinding {
    /// The checker has accepted a proof.
    Proved(Box<Proved>),
    /// The verdict on the smallest board where the strategy fails: fewest cells, then narrowest.
    Refuted(Arc<VerifyReport>),
    /// Neither a proof nor a counterexample was found.
    Unknown(Box<Unproved>),
}

/// The answer to "does the lemma hold on every size?".
#[derive(Debug)]
#[non_exhaustive]
pub enum LemmaFinding {
    /// The checker has accepted a proof for every size asked for that is good input.
    #[non_exhaustive]
    Proved {
        /// Whether the proof covers every placement of the ghosts. If not, it covers the starts asked for.
        from_every_placement: bool,
        /// Whether its condition arose on none of the small boards that were verified.
        seems_vacuous: bool,
    },
    /// The verdict on the smallest board where the lemma is false.
    False(Arc<VerifyReport>),
    /// Why it is undecided, as a clause.
    Unknown(String),
}

/// A theorem that the checker has accepted.
#[derive(Debug)]
#[non_exhaustive]
pub struct Proved {
    /// The argument for a reader, unless it was not asked for or could not be worked out.
    pub outline: Option<Outline>,
    /// The sizes that the theorem does not cover, because the file or its starts are bad input there.
    pub left_out: Option<LeftOut>,
    /// The smallest board that the strategy loses on from some placement outside the proof's starts, if one was met.
    pub fails_elsewhere: Option<String>,
    pub(crate) theorem: Theorem,
    /// The proof of the theorem, and then those of the lemmas.
    pub(crate) proofs: Vec<Proof>,
    /// A play on a small board, if the request keeps one.
    pub(crate) sample: Option<VerifyReport>,
}

/// The sizes that a theorem leaves out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Every size that is left out meets this condition on `width` and `height`.
    pub condition: Condition,
    /// The smallest such boards that were met.
    pub boards: Vec<String>,
}

/// Why there is no proof, and how far the search for a counterexample went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unproved {
    /// What stood in the way.
    pub obstacle: Obstacle,
    /// The strategy wins on every board asked for with up to this many cells, bad input aside.
    pub cells: u64,
    /// How many boards those are.
    pub boards: u64,
    /// Whether some board of that size was bad input.
    pub skipped: bool,
    /// Whether those are all the boards asked for.
    pub is_exhaustive: bool,
    /// The time-out or the memory budget, if one of them cut the work short.
    pub limit: Option<Limit>,
}

impl ProveReport {
    /// The verdict's name in JSON.
    pub fn verdict(&self) -> &'static str {
        match &self.finding {
            ProveFinding::Proved(_) => "proved",
            ProveFinding::Refuted(report) => report.verdict(),
            ProveFinding::Unknown(_) => "unknown",
        }
    }

    /// How the command ends. A false lemma is a refutation, and an undecided one is no answer.
    pub fn exit(&self) -> Exit {
        let lemmas = self.lemmas.iter().map(|(_, finding)| match finding {
            LemmaFinding::Proved { .. } => Exit::Success,
            LemmaFinding::False(_) => Exit::Refuted,
            LemmaFinding::Unknown(_) => Exit::NoAnswer,
        });
        let own = match self.finding {
            ProveFinding::Proved(_) => Exit::Success,
            ProveFinding::Refuted(_) => Exit::Refuted,
            ProveFinding::Unknown(_) => Exit::NoAnswer,
        };
        lemmas.fold(own, Exit::max)
    }

    /// The theorem, if there is one.
    pub fn proved(&self) -> Option<&Proved> {
        if let ProveFinding::Proved(proved) = &self.finding { Some(proved) } else { None }
    }
}

impl Proved {
    /// Whether the theorem covers all the sizes asked for.
    pub fn every_size(&self) -> bool {
        self.theorem.every_size
    }

    /// Whether it covers every placement of the ghosts. If not, it covers the starts asked for.
    pub fn covers_every_placement(&self) -> bool {
        self.theorem.claim.starts == Covered::Any
    }

    /// For the ghosts' strategy, a bound on the rounds of a play: a Python expression in `width`, `height` and `m`,
    /// the greatest absolute value that a memory may hold.
    pub fn rounds_bound(&self) -> Option<String> {
        self.theorem.rounds.as_ref().map(ToString::to_string)
    }
}

impl Unproved {
    /// What stood in the way, as a clause.
    pub fn reason(&self) -> String {
        let later = self.limit.iter().filter(|_| !matches!(self.obstacle, Obstacle::Limit(_)));
        later.fold(self.obstacle.reason(), |text, limit| format!("{text}; then {limit}"))
    }
}

impl Obstacle {
    /// The obstacle as a clause.
    pub fn reason(&self) -> String {
        match self {
            Self::Construct { what, line: None } => format!("a proof cannot follow {}", printable(what)),
            Self::Construct { what, line: Some(line) } => {
                format!("a proof cannot follow {} (line {line})", printable(what))
            }
            Self::Example(Example { board, is_start, fault, .. }) => {
                let what = fault.as_ref().map_or("Pac-Man lasts for ever".into(), |why| {
                    format!("a play comes to an illegal move ({why})")
                });
                match is_start {
                    true => format!("from a start on {board}, {what}; the smallest such board was not found"),
                    false => format!(
                        "from a position on {board} that could not be shown to be out of reach, {what}"
                    ),
                }
            }
            Self::Fault { why, .. } => format!("it could not be ruled out that {why}"),
            Self::Cycle { regions, .. } => format!(
                "no quantity was found that falls as a play goes round in {}",
                counted(*regions as u64, "region")
            ),
            Self::TooManyCases => "the strategy has too many cases".into(),
            Self::Limit(limit) => limit.to_string(),
            Self::Rejected(why) => format!("the checker did not accept the proof that was found: {why}"),
        }
    }

    /// What to try next, as a sentence.
    pub fn advice(&self) -> String {
        match self {
            Self::Construct { line: None, .. } => "Use `ghostcheck verify` on the sizes that matter.".into(),
            Self::Construct { what, .. } if what.contains("product") => {
                "Products are followed where they cancel, as when squared distances from neighbouring cells are compared. \
                 Compare such integers with each other, and not with a large constant, or use `distance`."
                    .into()
            }
            Self::Construct { .. } => {
                "Write that line with integers: sums, comparisons, `abs`, `min`, `max`, `distance`, and `*`, `//` or `%` by a \
                 constant, in loops of a fixed length. Or use `ghostcheck verify` on the sizes that matter."
                    .into()
            }
            Self::Example(Example { board, ghosts, is_start: true, .. }) => {
                let cells: Vec<String> = ghosts.iter().map(|(_, (x, y))| format!("{x},{y}")).collect();
                format!("The strategy fails there. `ghostcheck verify` shows how, on {board} with --start \"{}\" --first.", cells.join(" "))
            }
            Self::Example(_) => "If no play reaches that position, make the strategy win from it too, or ask for fewer sizes.".into(),
            Self::Fault { .. } | Self::Cycle { .. } | Self::TooManyCases | Self::Limit(_) => {
                "A longer --timeout lets both searches go on. Fewer sizes, as in grid:3..x3.., may also make a proof easier.".into()
            }
            Self::Rejected(_) => "This is a fault in ghostcheck, not in the strategy: please report it.".into(),
        }
    }
}
