//! Both players' attractors to the dead ends, with distances, in time linear in the size of the graph.

use super::{Edges, Graph, Regions, Vertex};
use crate::base::{Budget, Limit};

pub(super) fn attract_to_ends(
    graph: &Graph,
    predecessors: &Edges,
    budget: &Budget,
) -> Result<Regions, Limit> {
    let mut regions = Regions::undecided(graph.len());
    // The moves of each vertex that are not yet known to lose.
    let mut open_moves: Vec<u32> =
        graph.vertices().map(|vertex| graph.successors(vertex).len() as u32).collect();
    let mut queue: Vec<Vertex> =
        graph.vertices().filter(|&vertex| open_moves[vertex as usize] == 0).collect();
    for &end in &queue {
        regions.winner[end as usize] = Some(graph.owner[end as usize].opponent());
        regions.distance[end as usize] = 0;
    }
    // Vertices leave the queue in order of distance, so a winner takes the nearest move and a loser the farthest.
    let mut done = 0;
    while let Some(&vertex) = queue.get(done) {
        budget.check_time()?;
        done += 1;
        let winner = regions.winner[vertex as usize];
        for &before in predecessors.of(vertex) {
            let at = before as usize;
            if regions.winner[at].is_some() {
                continue;
            }
            open_moves[at] -= 1;
            if winner == Some(graph.owner[at]) || open_moves[at] == 0 {
                regions.winner[at] = winner;
                regions.choice[at] = vertex;
                regions.distance[at] = regions.distance[vertex as usize] + 1;
                queue.push(before);
            }
        }
    }
    Ok(regions)
}
