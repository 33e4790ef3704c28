//! The checker: goes through a proof's obligations, leaving out only the cases that a witness shows impossible.

use rayon::prelude::*;

use super::witness::Sceptic;
use super::{Bound, Cases, Covered, Linear, Node, Obligations, Proof, Solver, Stop};
use crate::base::words::{listed, printable};
use crate::base::{Budget, Result};
use crate::board::Surface;
use crate::chase::Rules;
use crate::strategy::Strategy;
use crate::strategy::ir::{Program, Topology};

/// What the checker made of a proof.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Checked {
    Accepted(Established),
    /// The reason, as a clause.
    Rejected(String),
}

/// The theorem that an accepted proof establishes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Established {
    pub surface: Surface,
    pub rules: Rules,
    /// The ghosts' starts, in words.
    pub starts: String,
    /// False if the file or its starts may be bad input on some sizes, which then have no play.
    pub every_size: bool,
    pub rounds: Bound,
    pub regions: usize,
}

impl Established {
    /// The sizes that it covers, in words.
    pub fn sizes(&self) -> &'static str {
        match self.every_size {
            true => "every width and height from 1",
            false => {
                "only those where the top level runs, memory begins in range and the starts are on the board"
            }
        }
    }

    /// The theorem in full.
    pub fn sentences(&self) -> Vec<String> {
        let (surface, memory) = (self.surface.name(), self.rounds.gloss());
        let claim = "every move is legal and every play ends in capture";
        vec![
            match self.every_size {
                true => format!("On a {surface} of {}, {claim}.", self.sizes()),
                false => format!(
                    "On some sizes of {surface}, which may be few or none, {claim}: {}.",
                    self.sizes()
                ),
            },
            format!("Starts: {}; Pac-Man on every free cell.", self.starts),
            format!("Rules: {}. Integers are unbounded, as in Python. Lemmas are not covered.", self.rules),
            format!("The rounds of a play are at most {}{memory}.", self.rounds),
        ]
    }
}

/// Checks that `proof` holds of `strategy`. An error is a limit, or a strategy that cannot play on the surface.
pub fn check<S: Solver>(proof: &Proof, strategy: &Strategy, budget: &Budget) -> Result<Checked> {
    let (wraps_x, wraps_y) = proof.surface.wraps();
    let program = strategy.lower(Topology::Lattice(wraps_x, wraps_y))?.program;
    match establish::<S>(proof, &program, budget) {
        Ok(established) => Ok(Checked::Accepted(established)),
        Err(Stop::Limit(limit)) => Err(limit.into()),
        Err(stop) => Ok(Checked::Rejected(stop.to_string())),
    }
}

fn establish<S: Solver>(proof: &Proof, program: &Program, budget: &Budget) -> Result<Established, Stop> {
    let obligations = Obligations::new(proof, program)?;
    let cases = || Cases::new(Sceptic(S::default()), budget);
    let skips_sizes = obligations.starts(&mut cases())?;

    let regions = proof.tree.iter().enumerate().filter_map(|(index, node)| match node {
        Node::Region { rank, .. } => Some((index, &rank[..])),
        _ => None,
    });
    let regions: Vec<_> = regions.collect();
    budget.begin("regions checked", Some(regions.len() as u64));
    let failure = regions.par_iter().find_map_first(|&(index, rank)| {
        budget.advance(1);
        match obligations.round(&mut cases(), index, rank).err()? {
            Stop::Limit(limit) => Some(Stop::Limit(limit)),
            stop => Some(Stop::Rejected(format!("{stop}, in region {index}"))),
        }
    });
    if let Some(stop) = failure {
        return Err(stop);
    }
    let ranks: Vec<&[Linear]> = regions.iter().map(|&(_, rank)| rank).collect();
    Ok(Established {
        surface: proof.surface,
        rules: proof.rules,
        starts: describe(&proof.starts, program),
        every_size: !skips_sizes,
        rounds: Bound::count(&obligations.game, &ranks, 0),
        regions: regions.len(),
    })
}

fn describe(starts: &Covered, program: &Program) -> String {
    let places = program.ghosts.iter().enumerate().map(|(index, ghost)| {
        let name = printable(&ghost.name);
        match (starts, ghost.start) {
            (Covered::Cells(cells), _) => format!("{name} at ({}, {})", cells[index][0], cells[index][1]),
            (_, Some(_)) => format!("{name} at its declared start"),
            (_, None) => format!("{name} anywhere"),
        }
    });
    match starts {
        Covered::Any => "every placement of the ghosts".into(),
        _ => listed(&places.collect::<Vec<_>>()),
    }
}
