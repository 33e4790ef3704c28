//! Chooses where to cut the regions further, when a cycle has no rank or an illegal move seems reachable.
//!
//! Each cut is a test that a troublesome edge assumes, so it is a test of the tree seen from one round earlier.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::graph::Graph;
use super::partition::{Case, Partition};
use super::subgraph::EdgeName;
use crate::certificate::proof::{Linear, Oracle, Stop, TEST_COST};

/// The tests to cut each region by.
pub type Cuts = BTreeMap<usize, BTreeSet<Linear>>;

/// The places of some edges, for each region that they leave.
type Edges = BTreeMap<usize, BTreeSet<usize>>;

fn by_region(edges: impl IntoIterator<Item = EdgeName>) -> Edges {
    let mut grouped = Edges::new();
    for (region, index) in edges {
        grouped.entry(region).or_default().insert(index);
    }
    grouped
}

/// One of a test and its negation, which cut alike.
pub fn oriented(test: Linear) -> Result<Linear, Stop> {
    if test.terms().first().is_some_and(|term| term.1 < 0) { test.negation() } else { Ok(test) }
}

/// The tests that one edge assumes.
type Guard = Vec<Linear>;

fn guards(partition: &Partition, edges: &Edges) -> Result<Vec<(usize, Vec<Guard>)>, Stop> {
    let guards = edges.par_iter().map(|(&region, chosen)| {
        let (mut places, mut guards) = (0.., Vec::new());
        partition.walk(region, &[], |cases, case| {
            if matches!(case, Case::Arrives { .. })
                && places.next().is_some_and(|place| chosen.contains(&place))
            {
                guards.push(partition.guard(cases).into_iter().map(oriented).collect::<Result<_, _>>()?);
            }
            Ok(())
        })?;
        Ok((region, guards))
    });
    guards.collect::<Vec<_>>().into_iter().collect()
}

/// Cuts that may part the starts from the `doomed` regions. None if a start cannot avoid a path to one.
pub fn toward(
    partition: &Partition,
    graph: &Graph,
    doomed: impl IntoIterator<Item = usize>,
) -> Result<Cuts, Stop> {
    let mut entering: BTreeMap<usize, Vec<EdgeName>> = BTreeMap::new();
    for &region in &graph.reached {
        for (index, edge) in graph.from(region).edges.iter().enumerate() {
            entering.entry(edge.target).or_default().push((region, index));
        }
    }
    let (mut latest, mut cuts): (Vec<usize>, _) = (doomed.into_iter().collect(), Cuts::new());
    let mut doomed: BTreeSet<usize> = latest.iter().copied().collect();
    while !latest.is_empty() {
        let edges = latest.drain(..).flat_map(|region| entering.remove(&region).unwrap_or_default());
        for (region, guards) in guards(partition, &by_region(edges.filter(|edge| !doomed.contains(&edge.0))))?
        {
            if guards.iter().any(Vec::is_empty) {
                cuts.remove(&region);
                doomed.insert(region);
                latest.push(region);
            } else if let Some(shortest) = guards.into_iter().min_by_key(Vec::len) {
                cuts.entry(region).or_insert_with(|| shortest.into_iter().collect());
            }
        }
    }
    if graph.reached[..graph.starting].iter().any(|region| doomed.contains(region)) {
        cuts.clear();
    }
    Ok(cuts)
}

/// What is known of one candidate test, over the edges that enter the regions which it could cut.
#[derive(Default)]
struct Tally {
    edges: u32,
    /// The edges that settle the test. Only after one of those does a cut remove a path.
    settling: u32,
    /// Where those lead.
    regions: BTreeSet<usize>,
}

/// Cuts that may break the cycles among `stuck`, the edges of one component.
///
/// Making every cut would multiply the regions by a factor for each ghost. So the component grows by about half at
/// a time, taking first the tests that are settled most often and lie nearest to the strategy's own.
pub fn within(partition: &Partition, stuck: &[EdgeName]) -> Result<Cuts, Stop> {
    let edges = by_region(stuck.iter().copied());
    let guards = guards(partition, &edges)?.into_iter();
    let mut candidates: Cuts =
        guards.map(|(region, guards)| (region, guards.into_iter().flatten().collect())).collect();
    let scored = tallies(partition, &edges, &candidates)?.into_iter().map(|(test, tally)| {
        let score =
            f64::from(tally.settling) / f64::from(tally.edges) / (1.0 + partition.remoteness(test) as f64);
        (score, test, tally.regions)
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut cuts, mut room) = (Cuts::new(), edges.len() / 2 + 4);
    for (_, test, regions) in scored {
        room = room.saturating_sub(regions.len());
        for region in regions {
            cuts.entry(region).or_default().insert(test.clone());
        }
        if room == 0 {
            break;
        }
    }
    // Several tests together may still be settled where none is alone.
    candidates.retain(|_, tests| !tests.is_empty());
    Ok(if cuts.is_empty() { candidates } else { cuts })
}

fn tallies<'a>(
    partition: &Partition,
    edges: &Edges,
    candidates: &'a Cuts,
) -> Result<BTreeMap<&'a Linear, Tally>, Stop> {
    let trials = edges.par_iter().map(|(&region, chosen)| {
        let (mut places, mut trials) = (0.., Vec::new());
        partition.walk(region, &[], |cases, case| {
            let Case::Arrives { state, target, .. } = case else { return Ok(()) };
            if places.next().is_some_and(|place| chosen.contains(&place)) {
                for test in &candidates[&target] {
                    cases.step(TEST_COST)?;
                    let witness = cases.oracle.settle(&cases.facts, &test.at(state)?.tightened())?;
                    trials.push((target, test, witness.is_some()));
                }
            }
            Ok(())
        })?;
        Ok(trials)
    });
    let mut tallies: BTreeMap<&Linear, Tally> = BTreeMap::new();
    for trials in trials.collect::<Vec<Result<_, Stop>>>() {
        for (region, test, is_settled) in trials? {
            let tally = tallies.entry(test).or_default();
            tally.edges += 1;
            tally.settling += u32::from(is_settled);
            tally.regions.extend(is_settled.then_some(region));
        }
    }
    Ok(tallies)
}
