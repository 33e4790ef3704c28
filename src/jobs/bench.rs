//! The `bench` job: how states, time and memory grow over a sweep.

use std::time::Instant;

use super::{Sweep, VerifyRequest, verify};
use crate::base::{Budget, Error, Result};
use crate::board::Board;
use crate::formats::{Boards, Share};
use crate::report::{Header, Measurement, Question};
use crate::solve;
use crate::strategy::Diagnostic;

/// The work that is measured.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Workload {
    /// Verifying a strategy.
    Verify(VerifyRequest),
    /// Solving the game.
    Solve(Question),
}

/// What to measure, and how often.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BenchRequest {
    /// The work on each board.
    pub workload: Workload,
    /// Each board is run this many times, and the fastest run counts.
    pub runs: u32,
    /// Only one board in this many is measured, from the first.
    pub every: u32,
}

impl BenchRequest {
    /// Measures every board once.
    pub fn new(workload: Workload) -> Self {
        Self { workload, runs: 1, every: 1 }
    }
}

/// Measures a workload on each board. It needs a clock, which a browser does not give to Rust.
///
/// ```
/// use ghostcheck::jobs::{self, BenchRequest, Workload};
/// use ghostcheck::{Boards, Budget, Question};
///
/// let (request, budget) = (BenchRequest::new(Workload::Solve(Question::default())), Budget::default());
/// let grid = Boards::open(&"grid:4".into(), &Default::default(), &budget)?;
/// let measured = jobs::bench(grid, request, &budget)?.single()?;
/// assert_eq!((measured.ghosts, measured.states), (2, Some(16 * 15 * 15)));
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn bench(
    mut boards: Boards,
    request: BenchRequest,
    budget: &Budget,
) -> Result<Sweep<'static, Measurement>> {
    if cfg!(target_family = "wasm") {
        return Err(Error::input("bench needs a clock, and there is none here"));
    }
    if request.every > 1 {
        boards.keep(Share { index: 1, of: request.every });
    }
    let shared = budget.clone();
    Ok(Sweep::new(boards, budget, move |board| measure(&board, &request, &shared)))
}

/// What one run found.
struct Run {
    ghosts: u32,
    states: Option<u128>,
    result: &'static str,
    rounds: Option<u32>,
    warnings: Vec<Diagnostic>,
}

impl Workload {
    fn run(&self, board: Board, budget: &Budget) -> Result<Run> {
        Ok(match self {
            Self::Verify(request) => {
                let report = verify(request, board, budget)?;
                Run {
                    ghosts: report.ghosts().len() as u32,
                    states: report.states().map(u128::from),
                    result: report.verdict(),
                    rounds: report.rounds(),
                    warnings: report.warnings,
                }
            }
            Self::Solve(question) => {
                let solution = solve::solve(&board, question, budget)?;
                // The solver decides every position in which Pac-Man is free, however few it has to store.
                let cells = u128::from(board.cells());
                let placements = cells.saturating_sub(1).checked_pow(solution.ghosts);
                Run {
                    ghosts: solution.ghosts,
                    states: placements.and_then(|placements| placements.checked_mul(cells)),
                    result: solution.winner(),
                    rounds: solution.capture_time,
                    warnings: Vec::new(),
                }
            }
        })
    }
}

fn measure(board: &Board, request: &BenchRequest, budget: &Budget) -> Result<Measurement> {
    // Writing 5 there makes Linux reset the process's peak of resident memory.
    let is_reset = std::fs::write("/proc/self/clear_refs", "5").is_ok();
    let timed = || {
        let (board, began) = (board.clone(), Instant::now());
        request.workload.run(board, budget).map(|found| (found, began.elapsed().as_secs_f64()))
    };
    let (Run { ghosts, states, result, rounds, warnings }, mut seconds) = timed()?;
    for _ in 1..request.runs {
        seconds = seconds.min(timed()?.1);
    }
    Ok(Measurement {
        header: Header::from(board),
        cells: board.cells(),
        ghosts,
        result,
        rounds,
        states,
        bound: u128::from(board.cells()).checked_pow(ghosts.saturating_add(1)),
        seconds,
        states_per_second: states.map(|states| (states as f64 / seconds.max(1e-9)) as u128),
        peak_bytes: peak_resident_bytes().filter(|_| is_reset),
        warnings,
    })
}

fn peak_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kibibytes * 1024)
}
