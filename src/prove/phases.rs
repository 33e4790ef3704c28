//! A proof for a reader: the regions are merged into a few phases, each with one quantity that never increases.

use super::conditions::Describer;
use super::graph::Graph;
use super::partition::Partition;
use super::subgraph::Subgraph;
use super::weights::{self, Weighting};
use super::wording;
use crate::certificate::proof::Stop;
use crate::report::{Correction, Outline, Phase};

/// The deepest nesting of phases.
const MAX_DEPTH: usize = 40;

/// Components that have been put into one phase.
struct Group {
    /// `None` while the group has no cycle.
    weighting: Option<Weighting>,
    /// Whether more components may join: the quantity has no correction, and falls on every cycle.
    is_open: bool,
}

struct Outliner<'a> {
    partition: &'a Partition<'a>,
    describer: Describer<'a>,
}

/// The argument of a finished proof, in the strategy's own names.
pub fn outline(partition: &Partition, graph: &Graph) -> Result<Outline, Stop> {
    let mut describer = Describer::new(partition)?;
    let invariant = describer.invariant(graph)?;
    let live = Subgraph::of(graph, |region| !partition.is_final(region));
    let has_phases = partition.model.claim.goal.needs_ranks() && !live.regions.is_empty();
    let phases = if has_phases { Outliner { partition, describer }.phases(&live, 0)? } else { Vec::new() };
    Ok(Outline { invariant, phases })
}

impl Outliner<'_> {
    /// Phases that share out the regions of `graph`, so that no link leads to an earlier one.
    fn phases(&mut self, graph: &Subgraph, depth: usize) -> Result<Vec<Phase>, Stop> {
        let (numbers, groups) = self.grouped(graph)?;
        let parts = graph.parts(&numbers);
        let conditions = self
            .describer
            .decision_list(&parts.iter().rev().map(|part| part.regions.clone()).collect::<Vec<_>>())?;
        let mut phases = Vec::new();
        for ((part, group), condition) in parts.iter().zip(groups).rev().zip(conditions) {
            let mut phase = Phase { condition, regions: part.regions.len(), ..Phase::default() };
            let mut level = part.clone();
            if let Some(weighting) = group.weighting {
                phase.measure = Some(wording::quantity(
                    &self.partition.model,
                    &self.partition.measures,
                    &weighting.net(),
                ));
                if weighting.potential.iter().any(|&constant| constant != 0) {
                    phase.corrections = self.corrections(part, &weighting.potential)?;
                    level = part.with_links(&weighting.level);
                } else {
                    level.links.retain(|link| weighting.rise(link) == 0);
                }
            }
            phase.rounds = level.longest_path();
            if phase.rounds.is_none() {
                if depth == MAX_DEPTH || phase.measure.is_none() {
                    return Err(Stop::unsupported("phases that cannot be told apart"));
                }
                phase.within = self.phases(&level, depth + 1)?;
            }
            phases.push(phase);
        }
        Ok(phases)
    }

    /// The constants that are added to a quantity, with the commonest one last and made 0.
    fn corrections(&mut self, graph: &Subgraph, constants: &[i64]) -> Result<Vec<Correction>, Stop> {
        let mut classes = std::collections::BTreeMap::<i64, Vec<usize>>::new();
        graph
            .regions
            .iter()
            .zip(constants)
            .for_each(|(&region, &constant)| classes.entry(constant).or_default().push(region));
        let mut classes: Vec<_> = classes.into_iter().collect();
        classes.sort_by_key(|(_, regions)| regions.len());
        let (constants, classes): (Vec<i64>, Vec<_>) = classes.into_iter().unzip();
        let Some((usual, others)) = constants.split_last() else { return Ok(Vec::new()) };
        let corrections = others.iter().zip(self.describer.decision_list(&classes)?);
        Ok(corrections.map(|(constant, condition)| Correction { add: constant - usual, condition }).collect())
    }

    /// The group of each region, and the groups. No link leads to a higher number.
    fn grouped(&self, graph: &Subgraph) -> Result<(Vec<usize>, Vec<Group>), Stop> {
        let components = graph.component_numbers();
        if let Some(weighting) = weights::uncorrected(self.partition, graph)?
            && graph
                .links
                .iter()
                .any(|link| components[link.from] == components[link.to] && weighting.rise(link) < 0)
        {
            return Ok((
                vec![0; components.len()],
                vec![Group { weighting: Some(weighting), is_open: false }],
            ));
        }
        let mut exits = vec![Vec::new(); components.len()];
        graph.links.iter().for_each(|link| exits[components[link.from]].push(link));
        let (mut group_of, mut groups) = (Vec::<usize>::new(), Vec::<Group>::new());
        for (number, component) in graph.parts(&components).iter().enumerate() {
            let target = |to: usize| group_of.get(components[to]).copied();
            let earliest = exits[number].iter().filter_map(|link| target(link.to)).max().unwrap_or(0);
            let mut joined = None;
            for (index, group) in
                groups.iter_mut().enumerate().skip(earliest).filter(|(_, group)| group.is_open)
            {
                if component.links.is_empty() {
                    let mut entering = exits[number].iter().filter(|link| target(link.to) == Some(index));
                    if group
                        .weighting
                        .as_ref()
                        .is_none_or(|weighting| entering.all(|link| weighting.rise(link) <= 0))
                    {
                        joined = Some(index);
                        break;
                    }
                    continue;
                }
                let is_outside =
                    |&other: &usize| usize::from(other != number && group_of.get(other) != Some(&index));
                let union =
                    graph.parts(&components.iter().map(is_outside).collect::<Vec<_>>()).swap_remove(0);
                if let Some(weighting) = self.ending(&union)? {
                    (group.weighting, joined) = (Some(weighting), Some(index));
                    break;
                }
            }
            group_of.push(joined.unwrap_or(groups.len()));
            if joined.is_none() {
                groups.push(self.group_of_one(component)?);
            }
        }
        Ok((components.iter().map(|&component| group_of[component]).collect(), groups))
    }

    /// A quantity without corrections that never rises in `graph`, and falls on each of its cycles.
    fn ending(&self, graph: &Subgraph) -> Result<Option<Weighting>, Stop> {
        let found = weights::uncorrected(self.partition, graph)?;
        Ok(found.filter(|weighting| graph.with_links(&weighting.level).longest_path().is_some()))
    }

    fn group_of_one(&self, component: &Subgraph) -> Result<Group, Stop> {
        if component.links.is_empty() {
            return Ok(Group { weighting: None, is_open: true });
        }
        Ok(match weights::uncorrected(self.partition, component)? {
            Some(found) => Group {
                is_open: component.with_links(&found.level).longest_path().is_some(),
                weighting: Some(found),
            },
            None => Group { weighting: weights::find(self.partition, component)?, is_open: false },
        })
    }
}
