//! Finds tests that every play passes in a region (the Houdini algorithm): suppose them all, and drop each one that
//! a start or a round breaks. Cutting by what is left adds no region, since no play comes to the other side.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::decision::Turn;
use super::graph::Graph;
use super::partition::{Case, Partition, STARTS};
use super::refine::{Cuts, oriented};
use crate::certificate::proof::{Linear, Oracle, Stop, TEST_COST};

/// The candidates are the tests that a region's own rounds assume, and the `hints`.
pub fn find(partition: &Partition, graph: &Graph, hints: &[Linear]) -> Result<Cuts, Stop> {
    let candidates =
        graph.reached.par_iter().map(|&region| Ok((region, candidates(partition, graph, region, hints)?)));
    let candidates: Vec<Result<_, Stop>> = candidates.collect();
    let mut supposed: BTreeMap<usize, Vec<Linear>> = candidates.into_iter().collect::<Result<_, _>>()?;
    let (mut pending, mut entered) = (BTreeSet::from([STARTS]), BTreeSet::new());
    while !pending.is_empty() {
        let sources = std::mem::take(&mut pending);
        let arrivals: Vec<_> =
            sources.par_iter().map(|&region| arrivals(partition, graph, region, &supposed)).collect();
        for arrivals in arrivals {
            for (target, broken) in arrivals? {
                let tests = supposed.entry(target).or_default();
                let before = tests.len();
                tests.retain(|test| !broken.contains(test));
                if entered.insert(target) || tests.len() < before {
                    pending.insert(target);
                }
            }
        }
    }
    supposed.retain(|region, tests| entered.contains(region) && !tests.is_empty());
    let cuts = supposed
        .into_iter()
        .map(|(region, tests)| Ok((region, tests.into_iter().map(oriented).collect::<Result<_, _>>()?)));
    cuts.collect()
}

/// Both sides of each candidate that `region` leaves open.
fn candidates(
    partition: &Partition,
    graph: &Graph,
    region: usize,
    hints: &[Linear],
) -> Result<Vec<Linear>, Stop> {
    let mut tests = BTreeSet::new();
    if graph.from(region).fault.is_none() {
        partition.walk(region, &[], |cases, _| {
            tests.extend(partition.guard(cases));
            Ok(())
        })?;
    }
    partition.within(region, |cases| {
        for hint in hints {
            tests.extend(cases.oracle.settle(&cases.facts, hint)?.is_none().then(|| hint.clone()));
        }
        Ok(())
    })?;
    let negations = tests.iter().map(Linear::negation).collect::<Result<Vec<_>, _>>()?;
    tests.extend(negations);
    Ok(tests.into_iter().collect())
}

/// Where rounds from `region` lead while its own `supposed` tests hold, and which tests they may break there.
fn arrivals(
    partition: &Partition,
    graph: &Graph,
    region: usize,
    supposed: &BTreeMap<usize, Vec<Linear>>,
) -> Result<BTreeMap<usize, BTreeSet<Linear>>, Stop> {
    let mut arrivals: BTreeMap<usize, BTreeSet<Linear>> = BTreeMap::new();
    if region != STARTS && graph.from(region).fault.is_some() {
        return Ok(arrivals);
    }
    partition.walk(region, supposed.get(&region).map_or(&[], Vec::as_slice), |cases, case| {
        let Case::Arrives { state, target, .. } = case else { return Ok(()) };
        let Some(tests) = supposed.get(&target) else { return Ok(()) };
        let broken = arrivals.entry(target).or_default();
        for test in tests {
            cases.step(TEST_COST)?;
            if !broken.contains(test) && !cases.oracle.implies(&cases.facts, &test.at(state)?.tightened()) {
                broken.insert(test.clone());
            }
        }
        Ok(())
    })?;
    Ok(arrivals)
}

/// Tests that may keep holding because they hold at the starts: how each ghost's start compares with its
/// coordinate, with Pac-Man's and with those of the other ghosts. A memory that is set to a coordinate may
/// also stay within a step of it.
pub fn hints(partition: &Partition) -> Result<Vec<Linear>, Stop> {
    let mut hints = BTreeSet::new();
    let mut both_ways = |difference: Linear| {
        hints.extend([difference.times(-1)?, difference]);
        Ok(())
    };
    partition.walk(STARTS, &[], |_, case| {
        let Case::Arrives { state, .. } = case else { return Ok(()) };
        for number in (4..partition.model.memory().start).filter(|&number| state[number].is_below(2)) {
            let ghost = Linear::symbol(number);
            both_ways(ghost.minus(&state[number])?)?;
            for other in
                (2 + number % 2..partition.model.memory().start).step_by(2).filter(|&other| other != number)
            {
                both_ways(ghost.minus(&Linear::symbol(other))?)?;
            }
        }
        Ok(())
    })?;
    for node in &partition.nodes {
        let Some(Turn::Gives(Some(moved))) = &node.turn else { continue };
        for memory in partition.model.memory().filter(|&memory| {
            moved[memory].terms().iter().any(|term| term.0 < partition.model.memory().start)
        }) {
            let lag = Linear::symbol(memory).minus(&moved[memory])?;
            hints.extend([lag.shifted(1)?, lag.times(-1)?.shifted(1)?]);
        }
    }
    hints.retain(|hint| hint.as_constant().is_none());
    Ok(hints.into_iter().collect())
}
