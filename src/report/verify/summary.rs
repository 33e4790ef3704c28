//! What is kept of a sweep: each lattice's outcome, the count of each kind, and the smallest failure.

use std::collections::BTreeMap;

use super::{Finding, VerifyReport};
use crate::board::Lattice;
use crate::chase::{EvasionVerdict, Verdict};

/// The kinds of outcome on one board, in the order in which a summary lists them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BoardOutcome {
    Captures,
    /// The ghosts capture, and a lemma is false.
    FalseLemma,
    Escapes,
    Survives,
    Caught,
    Illegal,
    Unanswered,
}

/// The outcomes of a sweep so far.
#[derive(Debug, Default)]
pub struct VerifySummary {
    /// Each lattice's outcome and rounds, by its height and width.
    pub lattices: BTreeMap<(u32, u32), (BoardOutcome, u32)>,
    pub counts: BTreeMap<BoardOutcome, u64>,
    /// The first failure among those with the fewest cells.
    pub smallest_failure: Option<VerifyReport>,
}

impl From<&VerifyReport> for BoardOutcome {
    fn from(report: &VerifyReport) -> Self {
        match &report.finding {
            Finding::Ghosts(verification) => match verification.verdict {
                Verdict::Captures if verification.holds() => Self::Captures,
                Verdict::Captures => Self::FalseLemma,
                Verdict::Escapes => Self::Escapes,
                Verdict::Illegal => Self::Illegal,
            },
            Finding::Pacman(evasion) => match evasion.verdict {
                EvasionVerdict::Survives => Self::Survives,
                EvasionVerdict::Caught => Self::Caught,
                EvasionVerdict::Illegal => Self::Illegal,
            },
        }
    }
}

impl VerifySummary {
    pub fn add(&mut self, report: VerifyReport) {
        self.count(report.board.lattice(), (&report).into(), report.rounds().unwrap_or(0), 1);
        let cells = report.board.cells();
        if !report.holds() && self.smallest_failure.as_ref().is_none_or(|least| cells < least.board.cells()) {
            // Only the verdict is shown again, so the rest need not stay charged to the budget.
            self.smallest_failure = Some(VerifyReport { placements: None, longest_chase: None, ..report });
        }
    }

    /// Counts `boards` that got no answer. The first of them may be a lattice.
    pub fn add_unanswered(&mut self, lattice: Option<Lattice>, boards: u64) {
        self.count(lattice, BoardOutcome::Unanswered, 0, boards);
    }

    fn count(&mut self, lattice: Option<Lattice>, outcome: BoardOutcome, rounds: u32, boards: u64) {
        self.lattices.extend(lattice.map(|lattice| ((lattice.height(), lattice.width()), (outcome, rounds))));
        *self.counts.entry(outcome).or_default() += boards;
    }
}
