//! The sweep behind `verify --shard`. A shard's line is built in memory, so it must fit in the budget.

use std::io::{self, Write};

use super::{VerifyRequest, verify};
use crate::base::{Budget, Limit};
use crate::formats::Boards;
use crate::jobs::Sweep;
use crate::report::VerifyReport;

/// A report with at most this many rounds and placements is not measured. Its line takes about a megabyte at most.
const SHORT: u64 = 10_000;

/// Like [`verify_each`](super::verify_each). Placements whose JSON does not fit are left out, as a failure in the
/// report, and a trace whose JSON does not fit is a limit.
pub fn verify_shard<'a>(
    request: &'a VerifyRequest,
    boards: Boards,
    budget: &'a Budget,
) -> Sweep<'a, VerifyReport> {
    Sweep::new(boards, budget, |board| {
        let mut report = verify(request, board, budget)?;
        while let Err(limit) = require_room_for_json(&report, budget) {
            report.placements.take().ok_or_else(|| limit.clone())?;
            report.failures.push(limit.into());
        }
        Ok(report)
    })
}

fn require_room_for_json(report: &VerifyReport, budget: &Budget) -> Result<(), Limit> {
    let rounds: u64 = report.plays().map(|trace| trace.turns.len() as u64).sum();
    if rounds + report.placements.as_ref().map_or(0, |placements| placements.total()) <= SHORT {
        return Ok(());
    }
    let mut length = Length(0);
    serde_json::to_writer(&mut length, report).expect("a report is JSON, and counting does not fail");
    // The line's buffer doubles as it grows.
    budget.require(2 * length.0)
}

/// Counts the bytes that are written to it.
struct Length(u128);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u128;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
