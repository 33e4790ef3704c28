//! Finds a cycle whose highest priority favours a given player, in O(m log d) time for m edges and d priorities.
//!
//! An edge has the priority of the vertex that it leaves. A cycle either keeps to the lower half of the priorities, and
//! then lies in a strongly connected component of those edges, or it is a cycle of the graph in which these components
//! are contracted. Each edge belongs to only one of the two smaller problems.

use super::FinishingOrder;
use crate::base::{Budget, Limit};
use crate::games::Player;
use crate::games::graph::{Graph, NONE, Vertex, count_steps};
use crate::games::numbering::Numbering;
use crate::search::{self, Mark, Tarjan};

/// About the bytes that the search needs for each edge.
const EDGE_BYTES: u128 = 96;

#[derive(Clone, Copy)]
struct Edge {
    /// Its two ends in the contracted graph.
    ends: [u32; 2],
    /// The vertex that it leaves in the original graph.
    source: Vertex,
}

/// A vertex whose priority favours `player`, and which is on a cycle of `edges` with no higher priority.
pub(super) fn top_of_cycle(
    graph: &Graph,
    edges: impl Iterator<Item = [Vertex; 2]> + Clone,
    player: Player,
    budget: &Budget,
) -> Result<Option<Vertex>, Limit> {
    let _lease = budget.reserve(edges.clone().count() as u128 * EDGE_BYTES)?;
    let edges: Vec<Edge> = edges.map(|ends| Edge { ends, source: ends[0] }).collect();
    let priority = |edge: &Edge| graph.priority[edge.source as usize];
    let mut priorities: Vec<u32> = edges.iter().map(priority).collect();
    priorities.sort_unstable();
    priorities.dedup();
    // In each problem, the edges below its priorities form no cycle.
    let mut problems = vec![(edges, &priorities[..])];
    while let Some((mut edges, priorities)) = problems.pop() {
        if edges.is_empty() || priorities.iter().all(|&priority| Player::favoured_by(priority) != player) {
            continue;
        }
        count_steps(edges.len());
        let (lower, upper) = priorities.split_at(priorities.len().div_ceil(2));
        let is_low = |edge: &Edge| priority(edge) <= lower[lower.len() - 1];
        let component = components(&mut edges, is_low, budget)?;
        let contracted = |edge: &Edge| edge.ends.map(|end| component[end as usize]);
        let (inner, mut outer): (Vec<Edge>, Vec<Edge>) =
            edges.into_iter().partition(|edge| is_low(edge) && matches!(contracted(edge), [a, b] if a == b));
        if !upper.is_empty() {
            outer.iter_mut().for_each(|edge| edge.ends = contracted(edge));
            problems.extend([(inner, lower), (outer, upper)]);
        } else if let Some(edge) = inner.iter().find(|edge| priority(edge) == lower[0]) {
            return Ok(Some(edge.source));
        }
    }
    Ok(None)
}

/// Renumbers the ends of `edges` from 0, and returns each end's strongly connected component under the chosen edges.
fn components(
    edges: &mut [Edge],
    is_chosen: impl Fn(&Edge) -> bool,
    budget: &Budget,
) -> Result<Vec<u32>, Limit> {
    let mut numbers = Numbering::new(budget);
    for end in edges.iter_mut().flat_map(|edge| &mut edge.ends) {
        *end = numbers.number(*end)?;
    }
    let mut successors = vec![Vec::new(); numbers.len()];
    edges
        .iter()
        .filter(|edge| is_chosen(edge))
        .for_each(|edge| successors[edge.ends[0] as usize].push(edge.ends[1]));
    let system = search::from_fn(|vertex: u32, each| {
        successors[vertex as usize].iter().copied().for_each(each);
        Ok::<(), Limit>(())
    });
    let (mut marks, mut on_cycles) = (vec![Mark::UNKNOWN; numbers.len()], Vec::new());
    let mut tarjan =
        Tarjan::new(system, FinishingOrder { marks: &mut marks, on_cycles: &mut on_cycles }, budget);
    (0..numbers.len() as u32)
        .try_for_each(|root| budget.check_time().and_then(|()| tarjan.explore(root).map(drop)))?;
    drop(tarjan);
    let mut component: Vec<u32> =
        (0..).zip(marks).map(|(at, mark)| if mark == Mark::ON_CYCLE { NONE } else { at }).collect();
    // Whatever else a component reaches was finished before it, so a flood in that order stays inside it.
    let mut stack = Vec::new();
    for root in on_cycles {
        stack.push(root);
        while let Some(vertex) = stack.pop() {
            if component[vertex as usize] == NONE {
                component[vertex as usize] = root;
                stack.extend(&successors[vertex as usize]);
            }
        }
    }
    Ok(component)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded(300))]

        #[test]
        fn a_vertex_is_found_exactly_when_one_reaches_itself_below_its_priority(
            priorities: [u8; 12],
            edges in prop::collection::vec([0..12_u32, 0..12_u32], 0..20),
        ) {
            let budget = Budget::new(Some(1 << 30), None);
            let mut graph = Graph::new(&budget);
            priorities.iter().for_each(|priority| graph.push(Player::First, u32::from(priority % 9), &[]).unwrap());
            let is_top = |top: Vertex| {
                let priority = |vertex: Vertex| graph.priority[vertex as usize];
                let mut reached = [false; 12];
                for &[from, to] in edges.iter().cycle().take(12 * edges.len()) {
                    reached[to as usize] |= (from == top || reached[from as usize]) && priority(to) <= priority(top);
                }
                reached[top as usize] && priority(top) % 2 == 1
            };
            let found = top_of_cycle(&graph, edges.iter().copied(), Player::Second, &budget).unwrap();
            prop_assert_eq!(found.map(is_top), graph.vertices().any(is_top).then_some(true));
        }
    }
}
