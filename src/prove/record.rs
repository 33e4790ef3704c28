//! Turns a ranked partition into a proof.

use super::partition::Partition;
use crate::board::Surface;
use crate::certificate::proof::{Linear, Node, Proof, Unread};

/// `ranks` has an entry for each node, which is empty unless the node is a reached region.
pub fn record(partition: &Partition, surface: Surface, ranks: Vec<Vec<Linear>>) -> Proof {
    Proof {
        surface,
        starts: partition.starts.clone(),
        rules: partition.game.rules,
        quotients: partition.game.quotients.clone(),
        tree: pruned(&partition.tree, ranks),
        witnesses: Unread,
        start_answers: Unread,
    }
}

/// The tree with ranks in its reached leaves, and one leaf for each subtree that no play enters.
fn pruned(tree: &[Node], mut ranks: Vec<Vec<Linear>>) -> Vec<Node> {
    let mut is_reached: Vec<bool> = ranks.iter().map(|rank| !rank.is_empty()).collect();
    for (index, node) in tree.iter().enumerate().rev() {
        if let Node::Split { yes, no, .. } = node {
            is_reached[index] = is_reached[*yes] || is_reached[*no];
        }
    }
    let (mut kept, mut pruned) = (vec![0], Vec::new());
    while let Some(&index) = kept.get(pruned.len()) {
        pruned.push(match &tree[index] {
            _ if !is_reached[index] => Node::Unreached,
            Node::Split { test, yes, no } => {
                kept.extend([yes, no]);
                Node::Split { test: test.clone(), yes: kept.len() - 2, no: kept.len() - 1 }
            }
            _ => Node::Region { rank: std::mem::take(&mut ranks[index]), answers: Unread },
        });
    }
    pruned
}
