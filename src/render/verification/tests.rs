//! What a trace shows of printed text and of memories that are tuples.

use std::sync::Arc;

use serde_json::json;

use super::{python, text};
use crate::base::Budget;
use crate::jobs::{VerifyRequest, verify};
use crate::report::{Finding, VerifyReport};
use crate::strategy::Strategy;

/// A refutation whose first round printed `lines`.
fn printing(strategy: &str, board: &str, lines: &[&str]) -> VerifyReport {
    let request = VerifyRequest::new(Strategy::load(strategy).unwrap());
    let mut report = verify(&request, board.parse().unwrap(), &Budget::default()).unwrap();
    let trace = match &mut report.finding {
        Finding::Ghosts(verification) => &mut verification.trace,
        Finding::Pacman(evasion) => {
            evasion.hiding.as_mut().unwrap().explanation.printed = vec!["hidden".into()];
            &mut evasion.trace
        }
    };
    let explanation = Arc::make_mut(&mut trace.as_mut().unwrap().turns[0].explanation);
    explanation.printed = lines.iter().map(|&line| line.into()).collect();
    report
}

fn plain_text(report: &VerifyReport) -> String {
    anstream::adapter::strip_str(&text(report, 100)).to_string()
}

#[test]
fn printed_text_goes_with_the_step_of_the_side_that_printed_it() {
    let ghosts = json!(printing("chaser", "grid:2x2", &["left"]));
    let steps = &ghosts["trace"]["steps"];
    assert_eq!((&steps[0]["printed"], steps[1].get("printed")), (&json!(["left"]), None));

    let report = printing("keep_away", "torus:4x3", &["run"]);
    let trace = &json!(report)["trace"];
    assert_eq!((trace["steps"][0].get("printed"), &trace["steps"][1]["printed"]), (None, &json!(["run"])));
    assert_eq!(trace["printed_by_hide"], json!(["hidden"]));
    let shown = plain_text(&report);
    assert!(shown.contains(".\n    prints hidden\n") && shown.contains("\n    prints run\n  2 "), "{shown}");
}

#[test]
fn printed_text_cannot_drive_or_flood_a_terminal() {
    let shown = plain_text(&printing("chaser", "grid:2x2", &["\u{1b}[2J"; 12]));
    assert_eq!(shown.matches("prints \\u{1b}[2J").count(), 10);
    assert!(shown.contains("… 2 lines more; --json has them all"), "{shown}");
}

#[test]
fn a_memory_that_is_a_tuple_is_written_as_python_writes_it() {
    assert_eq!(python(&json!([[3, 4], null, [true]])), "((3, 4), None, (True,))");
}
