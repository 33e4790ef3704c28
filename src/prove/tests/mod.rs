//! Forged proofs, strategies that must never be proved, and the truth of what is printed.

mod forgeries;
mod sentences;
mod soundness;

use crate::base::Budget;
use crate::jobs::{ProveRequest, prove};
use crate::report::{ProveFinding, ProveReport, Proved};
use crate::strategy::Strategy;

const STAIRCASE: &str = include_str!("../../../verify/staircase.py");
const CYLINDER: &str = include_str!("../../../verify/cylinder.py");
const SIDESTEP: &str = include_str!("../../../verify/sidestep.py");

/// `STAIRCASE` with `lines` at the start of its turn.
fn staircase_after(lines: &str) -> String {
    STAIRCASE.replace("def move():\n", &format!("def move():\n{lines}\n"))
}

fn parsed(source: &str) -> Strategy {
    Strategy::parse("sample.py", source).unwrap_or_else(|error| panic!("{error}"))
}

fn budget() -> Budget {
    Budget::new(Some(1 << 30), None)
}

/// The report after `effort` stages. With one, the search for a counterexample sees only the smallest boards.
fn report(source: &str, lattices: &str, effort: u32, verdict_only: bool) -> ProveReport {
    let request = ProveRequest::new(parsed(source), lattices.parse().unwrap());
    prove(&ProveRequest { effort: Some(effort), verdict_only, ..request }, &budget()).unwrap()
}

#[track_caller]
fn proved(source: &str, lattices: &str, verdict_only: bool) -> Proved {
    match report(source, lattices, 3, verdict_only).finding {
        ProveFinding::Proved(proved) => *proved,
        other => panic!("{other:?}\n{source}"),
    }
}
