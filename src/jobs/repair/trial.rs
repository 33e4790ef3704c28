//! Tries strategies on the boards of a sweep, and remembers which boards refuted them.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::RepairRequest;
use super::plays::finds_fault;
use crate::base::{Budget, Error, Limit, Result};
use crate::board::Board;
use crate::jobs::{VerifyRequest, verify};
use crate::report::VerifyReport;
use crate::strategy::{Interpreter, Position, Starts, Strategy};

/// How many refutations are kept to try first.
const KEPT_REFUTATIONS: usize = 4;

/// A board that refuted some strategy, by its index, and the start of the play that did.
type Refutation = (usize, Option<Position>);

/// The boards of a sweep, and the rules and starts to play them with.
pub struct Trial<'a> {
    pub request: &'a RepairRequest,
    /// From the smallest to the largest.
    pub boards: &'a [Board],
    pub budget: &'a Budget,
    /// The latest first. Their order depends on the threads, but it decides only how soon an edit is refuted.
    refutations: Mutex<Vec<Refutation>>,
}

/// How a strategy that wins on every board does it.
#[derive(Debug, Default)]
pub struct Wins {
    /// The rounds of the longest chase on each board, for a strategy of the ghosts.
    pub rounds: Vec<u32>,
    pub has_false_lemma: bool,
}

/// Whether the strategy is to blame for `error`, and not the time or the memory that the job has.
pub fn is_own_fault(error: &Error) -> bool {
    matches!(error, Error::Input(_) | Error::Limit(Limit::Other(_)))
}

fn wins(report: &VerifyReport) -> bool {
    matches!(report.verdict(), "captures" | "survives")
}

impl<'a> Trial<'a> {
    pub fn new(request: &'a RepairRequest, boards: &'a [Board], budget: &'a Budget) -> Self {
        Self { request, boards, budget, refutations: Mutex::default() }
    }

    pub fn set_up(&self, strategy: &Strategy, board: usize) -> Result<(Interpreter<'a>, Starts)> {
        let RepairRequest { rules, start, .. } = self.request;
        let (interpreter, _) =
            strategy.set_up_for(self.request.strategy.side(), &self.boards[board], *rules, self.budget)?;
        let starts = Starts::new(&interpreter, start)?;
        Ok((interpreter, starts))
    }

    pub fn verify(&self, strategy: &Strategy, board: usize, first: bool) -> Result<VerifyReport> {
        let (start, rules) = (self.request.start.clone(), self.request.rules);
        let request = VerifyRequest { start, rules, first, ..VerifyRequest::new(strategy.clone()) };
        verify(&request, self.boards[board].clone(), self.budget)
    }

    /// The boards on which the unedited strategy does not win, and whether it has a false lemma on the others.
    pub fn survey(&self) -> Result<(Vec<usize>, bool)> {
        let outcomes =
            on_all_cores(self.boards.len(), |board| match self.verify(&self.request.strategy, board, true) {
                Ok(report) if wins(&report) => Ok(Ok(report.holds())),
                Ok(report) => Ok(Err(first_position(&report))),
                Err(error) if is_own_fault(&error) => Ok(Err(None)),
                Err(error) => Err(error.at(self.boards[board].name())),
            });
        let (mut failing, mut has_false_lemma) = (Vec::new(), false);
        for (board, outcome) in outcomes.into_iter().enumerate() {
            match outcome? {
                Ok(holds) => has_false_lemma |= !holds,
                Err(start) => {
                    if failing.is_empty() {
                        self.remember((board, start));
                    }
                    failing.push(board);
                }
            }
        }
        Ok((failing, has_false_lemma))
    }

    /// How `strategy` wins on every board, if it does. A board that is bad input for it counts as lost.
    pub fn judge(&self, strategy: &Strategy) -> Result<Option<Wins>> {
        self.play_every_board(strategy)
            .or_else(|error| if is_own_fault(&error) { Ok(None) } else { Err(error) })
    }

    fn play_every_board(&self, strategy: &Strategy) -> Result<Option<Wins>> {
        let refutations = self.refutations.lock().unwrap_or_else(PoisonError::into_inner).clone();
        for (board, start) in &refutations {
            let (interpreter, starts) = self.set_up(strategy, *board)?;
            if finds_fault(&interpreter, &starts, start.as_ref()) {
                return Ok(None);
            }
        }
        let suspects: Vec<usize> = refutations.iter().map(|(board, _)| *board).collect();
        let others = (0..self.boards.len()).filter(|board| !suspects.contains(board));
        let mut found = Wins::default();
        for board in suspects.iter().copied().chain(others) {
            let report = self.verify(strategy, board, true)?;
            if !wins(&report) {
                self.remember((board, first_position(&report)));
                return Ok(None);
            }
            found.rounds.extend(report.rounds());
            found.has_false_lemma |= !report.holds();
        }
        Ok(Some(found))
    }

    fn remember(&self, refutation: Refutation) {
        let mut refutations = self.refutations.lock().unwrap_or_else(PoisonError::into_inner);
        refutations.retain(|(board, _)| *board != refutation.0);
        refutations.truncate(KEPT_REFUTATIONS - 1);
        refutations.insert(0, refutation);
    }
}

fn first_position(report: &VerifyReport) -> Option<Position> {
    report.play().map(|trace| trace.turns[0].before.position.clone())
}

/// Runs `work` on each index below `count`. Work that runs out of memory beside the rest is run again alone, so that
/// the results do not depend on the number of threads.
pub fn on_all_cores<T: Send>(count: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Vec<Result<T>> {
    let mut results: Vec<Result<T>> = (0..count).into_par_iter().map(&work).collect();
    for (index, result) in results.iter_mut().enumerate() {
        if matches!(result, Err(Error::Limit(Limit::Memory { .. } | Limit::Outgrew { .. }))) {
            *result = work(index);
        }
    }
    results
}
