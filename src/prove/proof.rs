//! Turns a ranked partition into a proof.

use super::deadline::Timed;
use super::graph::Graph;
use super::partition::Partition;
use crate::certificate::proof::{Claim, Linear, Node, Proof, Unread};

/// `ranks` has an entry for each node of the partition's tree.
pub fn assembled(
    partition: &Partition,
    graph: &Graph,
    mut ranks: Vec<Vec<Linear>>,
    timed: Option<Timed>,
) -> Proof {
    let Claim { goal, surface, sizes, starts, rules } = partition.model.claim.clone();
    let (deadline, mut potentials) =
        timed.map(|timed| (Some(timed.deadline), timed.potentials)).unwrap_or_default();
    let tree = pruned(partition, graph, |region| Node::Region {
        rank: std::mem::take(&mut ranks[region]),
        potential: potentials.remove(&region).unwrap_or_default(),
        answers: Unread,
    });
    let quotients = partition.model.quotients.clone();
    Proof {
        goal,
        surface,
        sizes,
        starts,
        rules,
        quotients,
        tree,
        deadline,
        witnesses: Unread,
        start_answers: Unread,
    }
}

/// The tree with `region` for each reached leaf, and one leaf for each subtree that no play enters.
fn pruned(partition: &Partition, graph: &Graph, mut region: impl FnMut(usize) -> Node) -> Vec<Node> {
    let mut is_reached = vec![false; partition.tree.len()];
    for &leaf in &graph.reached {
        std::iter::successors(Some(leaf), |&node| partition.parents[node])
            .for_each(|node| is_reached[node] = true);
    }
    let (mut kept, mut pruned) = (vec![0], Vec::new());
    while let Some(&index) = kept.get(pruned.len()) {
        pruned.push(match &partition.tree[index] {
            _ if !is_reached[index] => Node::Unreached,
            Node::Split { test, yes, no } => {
                kept.extend([yes, no]);
                Node::Split { test: test.clone(), yes: kept.len() - 2, no: kept.len() - 1 }
            }
            _ => region(index),
        });
    }
    pruned
}
