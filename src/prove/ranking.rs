//! Ranks the abstract graph (after Kosaraju and Sullivan): order its components, find a quantity in each that never
//! rises, drop the edges that lower it, and begin again on what is left.

use super::graph::Graph;
use super::partition::Partition;
use super::subgraph::{EdgeName, Subgraph};
use super::weights;
use crate::certificate::proof::{Linear, Stop};

/// The most quantities nested in one rank.
const MAX_DEPTH: usize = 12;

#[derive(Debug)]
pub struct Ranking {
    /// For each node of the tree. They fall in every round if nothing is `stuck`.
    pub ranks: Vec<Vec<Linear>>,
    /// The edges of each component that no quantity was found for.
    pub stuck: Vec<Vec<EdgeName>>,
}

impl Ranking {
    /// Every rank is empty if the goal needs none.
    pub fn new(partition: &Partition, graph: &Graph) -> Result<Self, Stop> {
        let mut ranking = Self { ranks: vec![Vec::new(); partition.tree.len()], stuck: Vec::new() };
        if partition.model.claim.goal.needs_ranks() {
            ranking.extend(partition, &Subgraph::of(graph, |_| true), 0)?;
        }
        Ok(ranking)
    }

    /// Adds each region's height among the components to its rank, and then ranks each component.
    fn extend(&mut self, partition: &Partition, graph: &Subgraph, depth: usize) -> Result<(), Stop> {
        let numbers = graph.component_numbers();
        for (component, height) in graph.parts(&numbers).into_iter().zip(graph.heights(&numbers)) {
            component.regions.iter().for_each(|&region| self.ranks[region].push(height.into()));
            if component.links.is_empty() {
                continue;
            }
            let Some(found) = weights::find(partition, &component)?.filter(|_| depth < MAX_DEPTH) else {
                self.stuck.push(component.links.iter().map(|link| link.name).collect());
                continue;
            };
            for (&region, entry) in component.regions.iter().zip(found.values(partition, &component)?) {
                self.ranks[region].push(entry);
            }
            self.extend(partition, &component.with_links(&found.level), depth + 1)?;
        }
        Ok(())
    }
}
