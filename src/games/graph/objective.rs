//! Winning conditions on an arena's own vertices, each reduced to the one that the solver knows.

use super::Graph;
use crate::base::{Budget, Limit};
use crate::games::Player;

/// What player 0 wants. A set holds one flag for each vertex.
#[derive(Debug, Clone)]
pub enum Objective {
    MaxParity,
    MinParity,
    /// To visit the set. Any other play is lost, whoever is stuck at its end.
    Reach(Vec<bool>),
    /// Never to visit the set.
    Avoid(Vec<bool>),
    /// To visit the set again and again.
    Buchi(Vec<bool>),
}

impl Objective {
    /// In a reachability or safety game, the player who must reach the set.
    pub fn reaching_player(&self) -> Option<Player> {
        match self {
            Self::Reach(_) => Some(Player::First),
            Self::Avoid(_) => Some(Player::Second),
            _ => None,
        }
    }

    /// The max-parity game with the same vertices and winners, unless `graph` is that already.
    pub fn reduce(&self, graph: &Graph, budget: &Budget) -> Result<Option<Graph>, Limit> {
        if let Self::MaxParity = self {
            return Ok(None);
        }
        let ceiling = graph.priority.iter().max().map_or(0, |highest| highest.next_multiple_of(2));
        let reaching_player = self.reaching_player().unwrap_or(Player::First);
        let mut reduced = Graph::new(budget);
        for vertex in graph.vertices() {
            let (at, moves) = (vertex as usize, graph.successors(vertex));
            let (owner, priority) = (graph.owner[at], graph.priority[at]);
            match self {
                Self::MaxParity | Self::MinParity => reduced.push(owner, ceiling - priority, moves),
                Self::Buchi(set) => reduced.push(owner, 1 + u32::from(set[at]), moves),
                Self::Reach(set) | Self::Avoid(set) if set[at] => {
                    reduced.push(reaching_player.opponent(), 0, &[])
                }
                _ => reduced.push(
                    if moves.is_empty() { reaching_player } else { owner },
                    reaching_player.opponent() as u32,
                    moves,
                ),
            }?;
        }
        Ok(Some(reduced))
    }
}
