//! The result of verifying a strategy on one board.

use super::{LemmaOutcome, LemmaResult, Trace};
use crate::chase::{Rules, Verdict};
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
    pub(crate) lemmas: Option<Vec<LemmaResult>>,
    /// The starts in words.
    pub(crate) covered: String,
    /// The ghosts' names.
    pub(crate) ghosts: Vec<String>,
    pub(crate) rules: Rules,
}

impl Verification {
    pub(super) fn new(verdict: Verdict, covered: String, interpreter: &Interpreter) -> Self {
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
        let lemmas = self.lemmas.iter().flatten();
        lemmas
            .filter(|lemma| matches!(lemma.outcome, LemmaOutcome::False(_)))
            .map(|lemma| lemma.name.as_str())
    }
}
