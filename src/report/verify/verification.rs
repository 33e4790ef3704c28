//! The verdict on a strategy of the ghosts, on one board.

use super::Trace;
use crate::chase::{Rules, Verdict};
use crate::strategy::ir::LemmaKind;
use crate::strategy::{Interpreter, Position};

/// A verdict with its figures and its evidence. A figure that does not apply is `None`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Verification {
    /// What becomes of the strategy.
    pub verdict: Verdict,
    /// Reachable positions with the ghosts to move and Pac-Man free, memory included.
    pub states: Option<u64>,
    /// The rounds of the longest chase.
    pub rounds: Option<u32>,
    /// How many starting positions there are.
    pub starts: Option<u64>,
    /// Starting positions from which Pac-Man can last for ever.
    pub escaping_starts: Option<u64>,
    /// The fewest rounds from a start to a position on a cycle, or to one where the move is illegal.
    pub stem_rounds: Option<u64>,
    /// The first start of a longest chase.
    pub(crate) worst_start: Option<Position>,
    /// The escape, or the way to the illegal move.
    pub(crate) trace: Option<Trace>,
    /// Absent if the search stopped before it had seen every state.
    pub(crate) lemmas: Option<Vec<LemmaResult>>,
    /// The starts in words.
    pub(crate) covered: String,
    /// The ghosts' names.
    pub(crate) ghosts: Vec<String>,
    pub(crate) rules: Rules,
}

/// What became of one lemma.
#[derive(Debug, Clone, PartialEq)]
pub struct LemmaResult {
    pub name: String,
    pub kind: LemmaKind,
    pub outcome: LemmaOutcome,
}

#[derive(Debug, Clone, PartialEq)]
pub enum LemmaOutcome {
    True,
    /// True, but only because its condition never arises.
    Vacuous,
    /// With a shortest play that shows it.
    False(Trace),
}

impl Verification {
    /// A verdict that has no figures yet.
    pub(crate) fn new(verdict: Verdict, covered: String, interpreter: &Interpreter) -> Self {
        Self {
            verdict,
            states: None,
            rounds: None,
            starts: None,
            escaping_starts: None,
            stem_rounds: None,
            worst_start: None,
            trace: None,
            lemmas: None,
            covered,
            ghosts: interpreter.program.ghosts.iter().map(|ghost| ghost.name.clone()).collect(),
            rules: interpreter.rules,
        }
    }

    /// Whether the strategy captures and all its lemmas are true.
    pub fn holds(&self) -> bool {
        self.verdict == Verdict::Captures && self.false_lemmas().next().is_none()
    }

    /// The names of the lemmas that are false.
    pub fn false_lemmas(&self) -> impl Iterator<Item = &str> {
        self.lemma_traces().map(|(name, _)| name)
    }

    /// The names of the lemmas that are true only because their condition never arises.
    pub fn vacuous_lemmas(&self) -> impl Iterator<Item = &str> {
        let lemmas = self.lemmas.iter().flatten();
        lemmas.filter(|lemma| lemma.outcome == LemmaOutcome::Vacuous).map(|lemma| lemma.name.as_str())
    }

    /// Each false lemma's name, with the play that refutes it.
    pub(crate) fn lemma_traces(&self) -> impl Iterator<Item = (&str, &Trace)> {
        self.lemmas.iter().flatten().filter_map(|lemma| match &lemma.outcome {
            LemmaOutcome::False(trace) => Some((lemma.name.as_str(), trace)),
            _ => None,
        })
    }
}
