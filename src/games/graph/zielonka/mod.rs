//! Zielonka's algorithm, without recursion and without copying subgames.
//!
//! All vertices are kept in one array, and a subgame is a range of it. An attractor swaps its vertices to the front of
//! the range, and the rest of the range is the next subgame. A *level* is one player's attractor to the highest
//! priorities of a subgame.
//!
//! A subgame is split into strongly connected components at the start, whenever it must be solved again, and whenever
//! it has halved, so the splits cost no more than the attractors do.

mod ascend;
mod components;
mod cycles;

use std::collections::BinaryHeap;
use std::ops::Range;

use super::{Edges, Graph, NONE, Regions, Vertex, count_steps};
use crate::base::{Budget, Limit};
use crate::games::Player;
use components::Components;

/// A range of places in [`Solver::order`]. Each of its vertices has a successor in it.
type Subgame = Range<u32>;

/// A step of the algorithm that is still to do. The stack of tasks replaces recursion.
enum Task {
    /// Solve the subgame, one strongly connected component at a time.
    Split(Subgame),
    /// Go on to the next component of a subgame.
    Components(Components),
    /// Solve the subgame by removing its levels from the top.
    Descend(Subgame),
    /// Finish a subgame that holds a level of `player` before `rest`, and a solved subgame from `rest` on.
    Ascend { subgame: Subgame, rest: u32, player: Player },
}

/// The solver's data for one vertex. It takes 16 bytes, so that an attractor has one cache miss for each edge.
#[derive(Clone, Copy)]
struct Node {
    /// The vertex's index in [`Solver::order`].
    place: u32,
    /// The traversal that last wrote `count`. Numbering the traversals saves clearing the counts between them.
    pass: u32,
    /// In an attractor, the owner's moves that do not lead into it yet. In a depth-first search, a stack index.
    count: u32,
    owner: Player,
    winner: Player,
    /// Whether the vertex was a target of the last attractor that took it.
    top: bool,
}

struct Solver<'a> {
    graph: &'a Graph,
    predecessors: &'a Edges,
    budget: &'a Budget,
    order: Vec<Vertex>,
    nodes: Vec<Node>,
    choice: &'a mut [Vertex],
    tasks: Vec<Task>,
    queue: Vec<Vertex>,
    passes: u32,
}

/// Decides the vertices that `regions` leaves undecided. Each must have an undecided successor.
pub(super) fn solve_the_rest(
    graph: &Graph,
    predecessors: &Edges,
    regions: &mut Regions,
    budget: &Budget,
) -> Result<(), Limit> {
    let order: Vec<Vertex> =
        graph.vertices().filter(|&vertex| regions.winner[vertex as usize].is_none()).collect();
    let outside = |&owner| Node { place: NONE, pass: 0, count: 0, owner, winner: owner, top: false };
    let mut nodes: Vec<Node> = graph.owner.iter().map(outside).collect();
    (0..).zip(&order).for_each(|(place, &vertex)| nodes[vertex as usize].place = place);
    let (choice, tasks, queue) = (&mut regions.choice[..], Vec::new(), Vec::new());
    let mut solver = Solver { graph, predecessors, budget, order, nodes, choice, tasks, queue, passes: 0 };

    budget.begin("subgames", None);
    solver.settle_cycles()?;
    while let Some(task) = solver.tasks.pop() {
        budget.check_time()?;
        budget.advance(1);
        match task {
            Task::Split(subgame) => solver.split(subgame)?,
            Task::Components(components) => solver.next_component(components)?,
            Task::Descend(subgame) => solver.descend(subgame)?,
            Task::Ascend { subgame, rest, player } => solver.ascend(subgame, rest, player)?,
        }
    }
    for &vertex in &solver.order {
        let node = solver.nodes[vertex as usize];
        regions.winner[vertex as usize] = Some(node.winner);
        if node.winner != node.owner {
            solver.choice[vertex as usize] = NONE;
        }
    }
    Ok(())
}

impl Solver<'_> {
    fn new_pass(&mut self) -> Result<u32, Limit> {
        let exhausted = || Limit::Other("the arena needs more than four thousand million subgames".into());
        self.passes = self.passes.checked_add(1).ok_or_else(exhausted)?;
        Ok(self.passes)
    }

    fn vertices(&self, range: &Range<u32>) -> &[Vertex] {
        &self.order[range.start as usize..range.end as usize]
    }

    fn moves_within<'s>(&'s self, vertex: Vertex, subgame: &'s Subgame) -> impl Iterator<Item = Vertex> + 's {
        let successors = self.graph.successors(vertex).iter().copied();
        successors.filter(move |&next| subgame.contains(&self.nodes[next as usize].place))
    }

    fn move_to(&mut self, vertex: Vertex, place: u32) {
        let (old, other) = (self.nodes[vertex as usize].place, self.order[place as usize]);
        self.order.swap(old as usize, place as usize);
        self.nodes[other as usize].place = old;
        self.nodes[vertex as usize].place = place;
    }

    /// Moves the chosen vertices of `range` to its front, and gives the place after them.
    fn partition(&mut self, range: Range<u32>, chosen: impl Fn(&Node) -> bool) -> u32 {
        count_steps(range.len());
        let mut front = range.start;
        for place in range {
            let vertex = self.order[place as usize];
            if chosen(&self.nodes[vertex as usize]) {
                self.move_to(vertex, front);
                front += 1;
            }
        }
        front
    }

    /// Records that one more move of `vertex` leads into the attractor, and tells whether all its moves now do.
    /// `moves` counts them when this pass first meets the vertex.
    #[inline]
    fn loses_last_move(&mut self, vertex: Vertex, pass: u32, moves: impl FnOnce(&Self) -> usize) -> bool {
        if self.nodes[vertex as usize].pass != pass {
            self.nodes[vertex as usize].count = moves(self) as u32;
            self.nodes[vertex as usize].pass = pass;
        }
        self.nodes[vertex as usize].count -= 1;
        self.nodes[vertex as usize].count == 0
    }

    fn count_moves_within(&self, vertex: Vertex, subgame: &Subgame) -> usize {
        if subgame.len() == self.graph.len() {
            return self.graph.successors(vertex).len();
        }
        self.moves_within(vertex, subgame).count()
    }

    /// Peels off attractors to the highest priorities. Those that favour the same player in a row make one level.
    fn descend(&mut self, subgame: Subgame) -> Result<(), Limit> {
        count_steps(subgame.len());
        let by_priority =
            |&vertex: &Vertex| u64::from(self.graph.priority[vertex as usize]) << 32 | u64::from(vertex);
        let mut highest: BinaryHeap<u64> = self.vertices(&subgame).iter().map(by_priority).collect();
        let pass = self.new_pass()?;
        let (mut level, mut front) = (subgame.start, subgame.start);
        let mut player = Player::First;
        while front < subgame.end
            && let Some(key) = highest.pop()
        {
            let (top, favoured) = (key as Vertex, Player::favoured_by((key >> 32) as u32));
            if self.nodes[top as usize].place < front {
                continue;
            }
            if favoured != player && front > level {
                self.tasks.push(Task::Ascend { subgame: level..subgame.end, rest: front, player });
                level = front;
                if (subgame.end - front) as usize <= subgame.len() / 2 {
                    self.tasks.push(Task::Split(front..subgame.end));
                    return Ok(());
                }
            }
            player = favoured;
            front = self.attract(top, player, front, &subgame, pass)?;
        }
        self.tasks.push(Task::Ascend { subgame: level..subgame.end, rest: front, player });
        Ok(())
    }

    /// Moves `player`'s attractor to `top` to the places from `front` on, and returns the place after it.
    fn attract(
        &mut self,
        top: Vertex,
        player: Player,
        mut front: u32,
        subgame: &Subgame,
        pass: u32,
    ) -> Result<u32, Limit> {
        let mut done = front;
        self.move_to(top, front);
        front += 1;
        while done < front {
            self.budget.check_time()?;
            let vertex = self.order[done as usize];
            done += 1;
            self.nodes[vertex as usize].winner = player;
            self.nodes[vertex as usize].top = vertex == top;
            for &before in self.predecessors.of(vertex) {
                let node = self.nodes[before as usize];
                if (front..subgame.end).contains(&node.place)
                    && (node.owner == player
                        || self.loses_last_move(before, pass, |solver| {
                            solver.count_moves_within(before, subgame)
                        }))
                {
                    self.choice[before as usize] = vertex;
                    self.move_to(before, front);
                    front += 1;
                }
            }
        }
        Ok(front)
    }

    /// Queues `vertex` as won by `winner`, who moves to `next` if it is the owner.
    fn award(&mut self, vertex: Vertex, winner: Player, next: Vertex, pass: u32) {
        self.nodes[vertex as usize].winner = winner;
        self.choice[vertex as usize] = next;
        self.enqueue(vertex, pass);
    }

    fn enqueue(&mut self, vertex: Vertex, pass: u32) {
        let node = &mut self.nodes[vertex as usize];
        (node.pass, node.count) = (pass, 0);
        self.queue.push(vertex);
    }
}

impl Node {
    fn taken_in(&self, pass: u32) -> bool {
        self.pass == pass && self.count == 0
    }
}
