//! Solves any [`Arena`]: builds the graph of its reachable positions, and finds the winning regions.

use std::hash::Hash;

use super::graph::{self, Graph, Regions, Vertex};
use super::numbering::Numbering;
use super::{Arena, Player};
use crate::base::{Budget, Lease, Limit, Result};

/// Who wins from every reachable position of an [`Arena`], and how.
#[derive(Debug)]
pub struct Solution<Position> {
    /// Each position with the player who moves there. The start comes first.
    vertices: Numbering<(Position, Player)>,
    graph: Graph,
    regions: Regions,
    _heap: Lease,
}

/// Solves `arena` from its start. It takes time linear in the number of moves, unless priorities of both parities
/// call for Zielonka's algorithm, which is exponential at worst.
///
/// # Errors
/// The game outgrew the memory or the time of `budget`.
pub fn solve<A: Arena>(arena: &A, budget: &Budget) -> Result<Solution<A::Position>> {
    Ok(solve_within(arena, usize::MAX, budget)?.expect("no list is longer than usize::MAX"))
}

/// Like [`solve`], but gives up once it has met more than `most` positions.
pub(super) fn solve_within<A: Arena>(
    arena: &A,
    most: usize,
    budget: &Budget,
) -> Result<Option<Solution<A::Position>>, Limit> {
    budget.begin("positions", None);
    let mut vertices = Numbering::new(budget);
    let start = arena.start();
    let mover = arena.owner(&start).unwrap_or(Player::First);
    vertices.number((start, mover))?;

    let mut graph = Graph::new(budget);
    let (mut moves, mut successors) = (Vec::new(), Vec::new());
    let (mut heap, mut heap_bytes, mut has_priorities) = (budget.lease(), 0, false);
    while let Some((position, mover)) = vertices.get(graph.len()) {
        budget.check_time()?;
        budget.advance(1);
        if vertices.len() > most {
            return Ok(None);
        }
        arena.moves(position, &mut moves);
        let (waiting, priority) = (mover.opponent(), arena.priority(position));
        // In a graph, the owner of a dead end always loses.
        let owner = if moves.is_empty() && arena.wins_when_stuck(position) { waiting } else { *mover };
        has_priorities |= priority.is_some();
        successors.clear();
        for next in moves.drain(..) {
            let (mover, bytes) = (arena.owner(&next).unwrap_or(waiting), arena.heap_bytes(&next));
            let known = vertices.len();
            successors.push(vertices.number((next, mover))?);
            heap_bytes += (vertices.len() - known) * bytes;
        }
        heap.cover(heap_bytes)?;
        graph.push(owner, priority.unwrap_or(0), &successors)?;
    }
    let regions =
        if has_priorities { graph::solve(&graph, budget)? } else { graph::solve_ends(&graph, budget)? };
    Ok(Some(Solution { vertices, graph, regions, _heap: heap }))
}

impl<Position: Clone + Eq + Hash> Solution<Position> {
    /// Who wins from the start. `None` is a draw.
    pub fn winner(&self) -> Option<Player> {
        self.regions.winner[0]
    }

    /// The length of the play when the winner hurries and the loser delays, if the winner can force it to end.
    pub fn plies(&self) -> Option<u32> {
        self.regions.distance(0)
    }

    /// The moves from the start after which the player who made them still wins.
    pub fn winning_moves(&self) -> Vec<&Position> {
        let still_wins = |&&next: &&Vertex| self.regions.winner[next as usize] == Some(self.vertices[0].1);
        self.graph
            .successors(0)
            .iter()
            .filter(still_wins)
            .map(|&next| &self.vertices[next as usize].0)
            .collect()
    }

    /// Every reachable position, with the player who moves there and the one who wins from there.
    pub fn positions(&self) -> impl Iterator<Item = (&Position, Player, Option<Player>)> {
        self.vertices
            .iter()
            .zip(&self.regions.winner)
            .map(|((position, mover), &winner)| (position, *mover, winner))
    }

    /// Where `mover` should go from `position`. Always following it wins every won position and holds every draw; in a
    /// lost one it delays the end. `None` if there is no move, or if no play reaches the position with `mover` to move.
    pub fn best_move(&self, position: &Position, mover: Player) -> Option<&Position> {
        let vertex = self.vertices.find(&(position.clone(), mover))?;
        let successors = self.graph.successors(vertex);
        let undecided = successors.iter().find(|&&next| self.regions.winner[next as usize].is_none());
        let next = self.regions.choice(vertex).or(undecided.or(successors.first()).copied())?;
        Some(&self.vertices[next as usize].0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A token on the vertices of a small graph, moved by each player in turn.
    struct Token(&'static [&'static [usize]], Option<u32>);

    impl Arena for Token {
        type Position = usize;

        fn start(&self) -> usize {
            0
        }

        fn moves(&self, &at: &usize, moves: &mut Vec<usize>) {
            moves.extend(self.0[at]);
        }

        fn priority(&self, _: &usize) -> Option<u32> {
            self.1
        }
    }

    #[test]
    fn an_endless_play_is_a_draw_unless_priorities_decide_it() {
        let edges: &[&[usize]] = &[&[1, 0], &[2], &[]];
        let solved = |priority| solve(&Token(edges, priority), &Budget::default()).unwrap();
        let drawn = solved(None);
        assert_eq!((drawn.winner(), drawn.plies()), (None, None));
        assert_eq!(drawn.best_move(&0, Player::First), Some(&0));
        assert_eq!(solved(Some(0)).winning_moves(), [&0]);
        assert_eq!(solved(Some(1)).winner(), Some(Player::Second));
    }

    #[test]
    fn a_game_without_end_outgrows_its_budget() {
        struct Counting;
        impl Arena for Counting {
            type Position = u64;

            fn start(&self) -> u64 {
                0
            }

            fn moves(&self, count: &u64, moves: &mut Vec<u64>) {
                moves.push(count + 1);
            }
        }
        let error = solve(&Counting, &Budget::new(Some(1 << 20), None)).unwrap_err();
        assert!(error.to_string().contains("outgrew"));
    }
}
