//! Games on explicit graphs. Every winning condition is reduced to one: the owner of a dead end loses, and an endless
//! play goes to the player whom its highest recurring priority favours.

mod attractor;
pub mod objective;
pub mod pgsolver;
pub mod product;
#[cfg(test)]
mod tests;
pub mod verify;
mod zielonka;

use super::Player;
use crate::base::{Budget, Lease, Limit};

pub type Vertex = u32;

/// No vertex, or no distance.
const NONE: u32 = u32::MAX;

/// The bytes that a vertex and an edge take while a graph is solved or a strategy verified.
const VERTEX_BYTES: usize = 88;
const EDGE_BYTES: usize = 8;

#[cfg(test)]
thread_local!(static STEPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

/// Counts the vertices that a loop visits, so that tests can bound the work without a clock.
#[inline(always)]
fn count_steps(_vertices: usize) {
    #[cfg(test)]
    STEPS.set(STEPS.get() + _vertices);
}

/// Adjacency lists, concatenated in one array.
#[derive(Debug)]
struct Edges {
    /// Where each vertex's list begins, and where the last one ends.
    first: Vec<u32>,
    ends: Vec<Vertex>,
}

impl Edges {
    #[inline]
    fn of(&self, vertex: Vertex) -> &[Vertex] {
        &self.ends[self.first[vertex as usize] as usize..self.first[vertex as usize + 1] as usize]
    }

    fn reversed(&self) -> Self {
        let mut first = vec![0_u32; self.first.len()];
        self.ends.iter().for_each(|&end| first[end as usize] += 1);
        for vertex in 1..first.len() {
            first[vertex] += first[vertex - 1];
        }
        let mut ends = vec![0; self.ends.len()];
        for vertex in (0..self.first.len() as Vertex - 1).rev() {
            for &end in self.of(vertex) {
                first[end as usize] -= 1;
                ends[first[end as usize] as usize] = vertex;
            }
        }
        Self { first, ends }
    }
}

/// An arena with numbered vertices. Its lease covers the solvers' tables too.
#[derive(Debug)]
pub struct Graph {
    pub owner: Vec<Player>,
    pub priority: Vec<u32>,
    edges: Edges,
    lease: Lease,
}

impl Graph {
    pub fn new(budget: &Budget) -> Self {
        let edges = Edges { first: vec![0], ends: Vec::new() };
        Self { owner: Vec::new(), priority: Vec::new(), edges, lease: budget.lease() }
    }

    /// Adds the next vertex. Its successors may be vertices that come later.
    #[inline]
    pub fn push(&mut self, owner: Player, priority: u32, successors: &[Vertex]) -> Result<(), Limit> {
        let edges = self.edge_count() + successors.len();
        if edges.max(self.len() + 1) >= NONE as usize {
            return Err(Limit::Other("an arena may have four thousand million vertices and edges".into()));
        }
        self.lease.cover(
            self.len().saturating_mul(VERTEX_BYTES).saturating_add(edges.saturating_mul(EDGE_BYTES)),
        )?;
        self.owner.push(owner);
        self.priority.push(priority);
        self.edges.ends.extend_from_slice(successors);
        self.edges.first.push(edges as u32);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.owner.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.ends.len()
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    #[inline]
    pub fn successors(&self, vertex: Vertex) -> &[Vertex] {
        self.edges.of(vertex)
    }

    /// Whether `player` ever has two different moves.
    pub fn has_choices(&self, player: Player) -> bool {
        let forks = |vertex| self.successors(vertex).windows(2).any(|pair| pair[0] != pair[1]);
        self.vertices().any(|vertex| self.owner[vertex as usize] == player && forks(vertex))
    }
}

/// The winning regions and a positional strategy for each player, as computed or as a file claims them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Regions {
    pub winner: Vec<Option<Player>>,
    choice: Vec<Vertex>,
    distance: Vec<u32>,
}

impl Regions {
    fn undecided(vertices: usize) -> Self {
        Self { winner: vec![None; vertices], choice: vec![NONE; vertices], distance: vec![NONE; vertices] }
    }

    /// The owner's move. An owner who loses has one only if the winner can force the play to end: it delays the end most.
    pub fn choice(&self, vertex: Vertex) -> Option<Vertex> {
        Some(self.choice[vertex as usize]).filter(|&next| next != NONE)
    }

    /// The owner's move, where the owner wins.
    pub fn winning_choice(&self, graph: &Graph, vertex: Vertex) -> Option<Vertex> {
        self.choice(vertex).filter(|_| self.winner[vertex as usize] == Some(graph.owner[vertex as usize]))
    }

    /// In how many moves the winner forces the play to end.
    pub fn distance(&self, vertex: Vertex) -> Option<u32> {
        Some(self.distance[vertex as usize]).filter(|&distance| distance != NONE)
    }

    /// The play from `start` when the winner hurries and the loser delays, if its end is forced.
    pub fn forced_play(&self, start: Vertex) -> Option<Vec<Vertex>> {
        self.distance(start).map(|_| std::iter::successors(Some(start), |&at| self.choice(at)).collect())
    }
}

/// Decides every vertex.
pub fn solve(graph: &Graph, budget: &Budget) -> Result<Regions, Limit> {
    let predecessors = graph.edges.reversed();
    let mut regions = attractor::attract_to_ends(graph, &predecessors, budget)?;
    zielonka::solve_the_rest(graph, &predecessors, &mut regions, budget)?;
    Ok(regions)
}

/// Decides the vertices from which a player can force the play to end in a win.
pub fn solve_ends(graph: &Graph, budget: &Budget) -> Result<Regions, Limit> {
    attractor::attract_to_ends(graph, &graph.edges.reversed(), budget)
}
