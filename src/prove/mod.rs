//! Proofs for every board size.
//!
//! The states are cut into regions along the strategy's own comparisons, and the rounds between regions form a
//! finite graph. A rank that falls along every edge shows that no play is endless. Where none is found the regions
//! are cut further, and in between small boards are searched for a real counterexample. Nothing here is trusted:
//! a proof counts only once [`crate::certificate::proof::check`] has accepted it.

mod attempt;
mod graph;
mod invariants;
mod measure;
mod obstacle;
mod partition;
mod phases;
mod ranking;
mod record;
mod refine;
mod simplex;
mod sweep;
#[cfg(test)]
mod tests;
mod weights;
mod wording;

use attempt::Attempt;
use measure::Measure;
pub use obstacle::Obstacle;
pub use phases::Phase;
pub use simplex::Simplex;
use sweep::Sweep;
pub use wording::legend;

use crate::automaton::{self, Verification};
use crate::base::words::{counted, printable};
use crate::base::{Budget, Error, Limit, Result};
use crate::board::{Board, Surface};
use crate::certificate::proof::{Checked, Covered, Established, Game, Proof, Stop, check};
use crate::chase::Rules;
use crate::strategy::ir::{Program, Topology};
use crate::strategy::{Start, Strategy};

/// The states that the search for a counterexample may visit before any proof is tried.
const GLANCE: u64 = 300_000;

/// The states that it may have visited by each later stage, and the symbolic steps that an attempt may have taken
/// by each stage: these numbers, times four for each stage gone before.
const STATES: u64 = 3_000_000;
const STEPS: u64 = 750_000;

/// What to prove, beyond the strategy and the surface.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The starts that a proof must cover at least, and that a counterexample must begin from.
    pub start: Start,
    /// The rules of the chase.
    pub rules: Rules,
    /// How many stages to go through before giving up. Each takes about four times as long as the one before.
    pub effort: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { start: Start::default(), rules: Rules::default(), effort: 4 }
    }
}

/// The answer to "does it catch him on every size?".
#[derive(Debug)]
pub enum Outcome {
    Proved(Box<Theorem>),
    /// The smallest board on which Pac-Man escapes or a move is illegal.
    Refuted(Box<Board>, Box<Verification>),
    Unknown(Box<Unknown>),
}

/// A proof that the checker has accepted.
#[derive(Debug)]
pub struct Theorem {
    pub proof: Proof,
    pub established: Established,
    /// The proof in outline.
    pub phases: Vec<Phase>,
    /// The smallest board that the strategy loses on from some placement outside the proof's starts, if one was met.
    pub fails_elsewhere: Option<String>,
    /// The small boards that were met and that the theorem leaves out, from the smallest.
    pub left_out: Vec<String>,
}

/// Neither a proof nor a counterexample was found.
#[derive(Debug)]
pub struct Unknown {
    pub obstacle: Obstacle,
    /// The strategy captures on every board of up to this many cells that is not bad input.
    pub cells: u64,
    /// How many boards those are.
    pub boards: u64,
    /// Whether some board of that size was bad input.
    pub skipped: bool,
    /// The time-out or the memory budget, if one of them cut the work short.
    pub limit: Option<Limit>,
}

/// Tries to prove that `strategy` moves legally and catches Pac-Man on `surface`, for every width and height.
pub fn prove(strategy: &Strategy, surface: Surface, options: &Options, budget: &Budget) -> Result<Outcome> {
    if surface == Surface::Plane {
        return Err(Error::input("a plane is decided on its torus: prove the strategy on `torus`"));
    }
    if options.rules.pacman_speed == 0 {
        return Err(Error::input("Pac-Man's speed must be at least 1"));
    }
    let (wraps_x, wraps_y) = surface.wraps();
    let program = strategy.lower(Topology::Lattice(wraps_x, wraps_y))?.program;
    let asked = covered(&options.start, &program)?;
    let sweep_from = |start: Start| {
        let options = automaton::Options { start, rules: options.rules, ..Default::default() };
        Sweep::new(strategy, surface, options, program.ghosts.len())
    };
    let mut sweep = sweep_from(options.start.clone());
    let game = Game::new(&program, surface, options.rules);
    let attempt_from = |starts| game.as_ref().ok().map(|game| Attempt::new(game.clone(), starts, budget));
    // A proof from every placement says more, and is usually the easier one, so it goes first while it may exist.
    let mut wider = attempt_from(Covered::Any).filter(|_| asked != Covered::Any);
    let mut wider_sweep = sweep_from(Start::Any);
    let mut narrow = attempt_from(asked.clone());
    let (mut fails_elsewhere, mut limit) = (None, None);

    for stage in 0..options.effort {
        let growth = 4_u64.saturating_pow(stage);
        let states = if stage == 0 { GLANCE } else { STATES.saturating_mul(growth) };
        if let Some((board, verification)) = sweep.advance(states, budget) {
            return Ok(Outcome::Refuted(board.into(), verification.into()));
        }
        if wider.is_some()
            && let Some((board, _)) = wider_sweep.advance(states / 4, budget)
        {
            (wider, fails_elsewhere) = (None, Some(board.name().to_owned()));
        }
        let mut steps = STEPS.saturating_mul(growth);
        for attempt in wider.iter_mut().chain(&mut narrow).filter(|attempt| !attempt.is_over) {
            match conclude(attempt, steps, strategy, surface) {
                Ok(None) => {}
                // With no start on any size there is no play to speak of.
                Ok(Some(theorem)) if theorem.established.regions == 0 => {
                    let unsuited = || Error::input("no board suits this file and its starts");
                    return Err(sweep.refusal.unwrap_or_else(unsuited));
                }
                Ok(Some(theorem)) => {
                    let is_wider = theorem.proof.starts != asked;
                    let skipped = if is_wider { wider_sweep.skipped } else { sweep.skipped };
                    let left_out = if theorem.established.every_size { Vec::new() } else { skipped };
                    return Ok(Outcome::Proved(Theorem { fails_elsewhere, left_out, ..theorem }.into()));
                }
                Err(Stop::Limit(reached)) => {
                    attempt.give_up(Obstacle::Limit(reached.clone()));
                    limit = Some(reached);
                }
                Err(stop) => (attempt.obstacle, attempt.is_over) = (stop.into(), true),
            }
            steps /= if attempt.is_over { 1 } else { 4 };
        }
        if sweep.limit.is_some() && wider.iter().chain(&narrow).all(|attempt| attempt.is_over) {
            break;
        }
    }
    let obstacle = narrow.map(|attempt| attempt.obstacle).or_else(|| game.err().map(Obstacle::from));
    let (obstacle, limit) = (obstacle.unwrap_or(Obstacle::TooManyCases), limit.or(sweep.limit));
    Ok(Outcome::Unknown(
        Unknown {
            obstacle,
            cells: sweep.cells,
            boards: sweep.boards,
            skipped: sweep.refusal.is_some(),
            limit,
        }
        .into(),
    ))
}

/// Advances `attempt`, and if it finds a proof, has the checker confirm it.
fn conclude(
    attempt: &mut Attempt,
    allowance: u64,
    strategy: &Strategy,
    surface: Surface,
) -> Result<Option<Theorem>, Stop> {
    let Some(ranking) = attempt.advance(allowance)? else { return Ok(None) };
    let partition = &attempt.partition;
    let proof = record::record(partition, surface, ranking.ranks);
    let established = match check::<Simplex>(&proof, strategy, partition.budget) {
        Ok(Checked::Accepted(established)) => established,
        Ok(Checked::Rejected(why)) => return Err(Stop::Rejected(why)),
        Err(Error::Limit(limit)) => return Err(Stop::Limit(limit)),
        Err(error) => return Err(Stop::Rejected(error.to_string())),
    };
    let phases = phases::outline(partition, &ranking.components)?;
    Ok(Some(Theorem { proof, established, phases, fails_elsewhere: None, left_out: Vec::new() }))
}

fn covered(start: &Start, program: &Program) -> Result<Covered> {
    let cells = match start {
        Start::Declared if program.ghosts.iter().any(|ghost| ghost.start.is_some()) => {
            return Ok(Covered::Declared);
        }
        Start::Declared | Start::Any => return Ok(Covered::Any),
        Start::Cells(cells) => cells,
    };
    let cell = |text: &String| {
        let point = text.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
        point.filter(|point: &[i64; 2]| point.iter().all(|&at| at >= 1)).ok_or_else(|| {
            let text = printable(text);
            Error::input(format!(
                "--start cannot read `{text}`: write declared, any, or cells from 1,1 on, such as \"1,1 5,5\""
            ))
        })
    };
    let cells = cells.iter().map(cell).collect::<Result<Vec<_>>>()?;
    if cells.len() != program.ghosts.len() {
        let (given, wanted) =
            (counted(cells.len() as u64, "cell"), counted(program.ghosts.len() as u64, "ghost"));
        return Err(Error::input(format!("--start gives {given}, but the strategy has {wanted}")));
    }
    Ok(Covered::Cells(cells))
}
