//! Tries to prove the best edit for the sizes beyond the sweep.

use super::rank::{self, Survivor};
use super::trial::Trial;
use crate::jobs::{ProveRequest, prove};
use crate::report::{Caveat, Lattices, ProofAttempt, ProveFinding, ProveReport, Proved};
use crate::strategy::Strategy;

/// The most edits that a proof is tried on.
const ATTEMPTS: usize = 3;

/// Tries to prove the first of the sorted `survivors`. One that loses on a larger board is ranked lower, and the new
/// first is tried.
pub fn try_best(trial: &Trial, survivors: &mut [Survivor]) {
    for _ in 0..ATTEMPTS {
        let Some(best) = survivors.first_mut().filter(|best| best.proof.is_none()) else { break };
        best.proof = attempt(trial, &best.strategy);
        if best.proof.as_ref().is_none_or(|proof| proof.board.is_none()) {
            break;
        }
        best.caveats.push(Caveat::LosesElsewhere);
        rank::sort(survivors);
    }
}

/// Asks for every size from the least width and the least height of the sweep. It is `None` unless the boards are
/// lattices of one surface that `prove` takes.
fn attempt(trial: &Trial, strategy: &Strategy) -> Option<ProofAttempt> {
    let surface = trial.boards[0].lattice()?.surface();
    let (mut width, mut height) = (u32::MAX, u32::MAX);
    for board in trial.boards {
        let lattice = board.lattice().filter(|lattice| lattice.surface() == surface && !board.is_plane())?;
        (width, height) = (width.min(lattice.width()), height.min(lattice.height()));
    }
    let lattices = Lattices::from_least(surface, width, height);
    let mut request = ProveRequest::new(strategy.clone(), lattices);
    (request.start, request.rules) = (trial.request.start.clone(), trial.request.rules);
    (request.effort, request.verdict_only) = (Some(1), true);
    // The edit stands on the sweep whatever `prove` says, so a refusal only leaves the larger sizes unknown.
    let report = prove(&request, trial.budget).ok();
    let board = report.as_ref().and_then(|report| match &report.finding {
        ProveFinding::Refuted(found) => Some(found.board.name().to_owned()),
        _ => None,
    });
    Some(ProofAttempt {
        sizes: request.lattices.to_string(),
        verdict: report.as_ref().map_or("unknown", ProveReport::verdict),
        every_size: report.as_ref().and_then(ProveReport::proved).map(Proved::every_size),
        board,
    })
}
