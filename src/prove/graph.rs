//! The abstract graph: the regions that plays may reach, and the rounds between them.

use rayon::prelude::*;

use super::Simplex;
use super::partition::{Case, Partition, STARTS};
use crate::base::Lease;
use crate::certificate::proof::{Cases, Linear, Remark, Stop, Symbol};

/// The rise of a measure that has no small bound, or no linear expression.
pub const UNBOUNDED: i16 = i16::MAX;

/// How many regions are walked between two looks at the allowance.
const BATCH: usize = 512;

/// One case of a round.
#[derive(Debug)]
pub struct Edge {
    pub target: usize,
    /// The other side's move, as an index of the model's routes or ghost moves.
    pub reply: usize,
    /// For each measure, the most that it rises, and then the most that it falls.
    pub rises: Box<[i16]>,
}

/// Every case of a round from one region, the edges in the order of [`Partition::walk`].
#[derive(Debug, Default)]
pub struct Rounds {
    pub edges: Vec<Edge>,
    /// An illegal move, or a construct that the evaluator cannot follow.
    pub fault: Option<Stop>,
    /// An operation whose result was guessed at in a test.
    pub guess: Option<Remark>,
}

pub struct Graph {
    /// The regions that a play may reach, in breadth-first order.
    pub reached: Vec<usize>,
    /// How many of those, at the front, hold a start.
    pub starting: usize,
    rounds: Vec<Option<Rounds>>,
    layout: usize,
    lease: Lease,
}

impl Graph {
    pub fn new(partition: &Partition) -> Self {
        let lease = partition.budget.lease();
        Self { reached: Vec::new(), starting: 0, rounds: Vec::new(), layout: partition.layout, lease }
    }

    /// The rounds from a reached region.
    pub fn from(&self, region: usize) -> &Rounds {
        self.rounds[region].as_ref().expect("every reached region has been walked")
    }

    /// Brings the graph up to date with `partition`. Returns false if the clock passes `allowance` first.
    pub fn update(&mut self, partition: &mut Partition, allowance: u64) -> Result<bool, Stop> {
        while partition.steps() <= allowance {
            self.forget_outdated(partition);
            let unprepared = self.explore(partition, allowance)?;
            if unprepared.is_empty() && partition.steps() <= allowance {
                return Ok(true);
            }
            partition.prepare(unprepared, allowance)?;
        }
        Ok(false)
    }

    fn forget_outdated(&mut self, partition: &Partition) {
        if std::mem::replace(&mut self.layout, partition.layout) != partition.layout {
            self.rounds.clear();
        }
        self.rounds.resize_with(partition.tree.len(), || None);
        for (region, rounds) in self.rounds.iter_mut().enumerate() {
            rounds.take_if(|rounds| {
                !partition.is_leaf(region) || rounds.edges.iter().any(|edge| !partition.is_leaf(edge.target))
            });
        }
    }

    /// Searches from the starts, and gives the regions met that are not yet prepared.
    fn explore(&mut self, partition: &Partition, allowance: u64) -> Result<Vec<usize>, Stop> {
        let mut seen = vec![false; partition.tree.len()];
        let mut is_new = |region: usize| !std::mem::replace(&mut seen[region], true);
        self.reached.clear();
        partition.walk(STARTS, &[], |_, case| {
            match case {
                Case::Arrives { target, .. } => self.reached.extend(is_new(target).then_some(target)),
                Case::Fault(stop) => return Err(stop),
            }
            Ok(())
        })?;
        self.starting = self.reached.len();
        let (mut next, mut edges, mut unprepared) = (0, 0, Vec::new());
        while next < self.reached.len() && partition.steps() <= allowance {
            let batch = next..self.reached.len().min(next + BATCH);
            let missing =
                self.reached[batch.clone()].par_iter().filter(|&&region| self.rounds[region].is_none());
            let walked: Vec<_> = missing.map(|&region| (region, rounds_from(partition, region))).collect();
            partition.budget.advance(walked.len() as u64);
            for (region, rounds) in walked {
                self.rounds[region] = rounds?;
            }
            for index in batch.clone() {
                let Some(rounds) = &self.rounds[self.reached[index]] else {
                    unprepared.push(self.reached[index]);
                    continue;
                };
                edges += rounds.edges.len();
                self.reached.extend(rounds.edges.iter().map(|edge| edge.target).filter(|&to| is_new(to)));
            }
            // Ranking and the certificate take about as much again as the graph.
            let measures = partition.measures.len();
            let bytes = edges * (64 + 4 * measures) + partition.tree.len() * (200 + 48 * measures);
            self.lease.cover(2 * bytes).map_err(Stop::Limit)?;
            next = batch.end;
        }
        Ok(unprepared)
    }
}

/// `None` if `region` is not yet prepared.
fn rounds_from(partition: &Partition, region: usize) -> Result<Option<Rounds>, Stop> {
    if !partition.nodes[region].is_prepared {
        return Ok(None);
    }
    let mut rounds = Rounds::default();
    let before = partition.values(region)?;
    let walked = partition.walk(region, &[], |cases, case| {
        rounds.guess = rounds.guess.take().or_else(|| guess(cases));
        match case {
            Case::Fault(stop) => drop(rounds.fault.get_or_insert(stop)),
            Case::Arrives { reply, state, target } => {
                let rises = rises(cases, before, partition.values(target)?, state)?;
                rounds.edges.push(Edge { target, reply, rises });
            }
        }
        Ok(())
    });
    match walked {
        Err(stop @ Stop::Unsupported(_)) => rounds = Rounds { fault: Some(stop), ..Rounds::default() },
        other => other?,
    }
    Ok(Some(rounds))
}

fn rises(
    cases: &mut Cases<Simplex>,
    before: &[Option<Linear>],
    after: &[Option<Linear>],
    state: &[Linear],
) -> Result<Box<[i16]>, Stop> {
    let mut rises = vec![UNBOUNDED; 2 * before.len()];
    for (index, pair) in before.iter().zip(after).enumerate() {
        let (Some(before), Some(after)) = pair else { continue };
        let change = after.at(state)?.minus(before)?;
        for (slot, change) in [(2 * index + 1, change.times(-1)?), (2 * index, change)] {
            if let Some(most) = cases.oracle.ceiling(&cases.facts, &change) {
                rises[slot] = most.clamp(-1000, UNBOUNDED.into()) as i16;
            }
        }
    }
    Ok(rises.into())
}

fn guess(cases: &Cases<Simplex>) -> Option<Remark> {
    let mut tested = cases.assumed.iter().flat_map(|&place| cases.facts[place].terms());
    tested.find_map(|term| match cases.symbols[term.0] {
        Symbol::Unknown { what, line, .. } => {
            Some(Remark { text: what.into(), line: (line > 0).then_some(line) })
        }
        Symbol::Product { line, .. } => {
            Some(Remark { text: "a product of two variables".into(), line: Some(line) })
        }
        _ => None,
    })
}
