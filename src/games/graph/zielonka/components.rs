//! Solves a subgame one strongly connected component at a time, in reverse topological order.

use std::ops::Range;

use super::{NONE, Player, Solver, Subgame, Task, Vertex, count_steps};
use crate::base::Limit;

/// A subgame that is sorted by component. A move from a component stays in it, or leads to an earlier one.
pub(super) struct Components {
    subgame: Subgame,
    /// The end of each component that is still to solve.
    ends: std::vec::IntoIter<u32>,
    /// The places that were solved last. The next component begins after them.
    solved: Range<u32>,
    pass: u32,
}

impl Solver<'_> {
    pub(super) fn split(&mut self, subgame: Subgame) -> Result<(), Limit> {
        count_steps(subgame.len());
        if self.settle_if_one_sided(&subgame) {
            return Ok(());
        }
        let ends = self.sort_by_component(&subgame)?;
        let task = if ends.len() == 1 {
            Task::Descend(subgame)
        } else {
            let solved = subgame.start..subgame.start;
            Task::Components(Components { subgame, ends: ends.into_iter(), solved, pass: self.new_pass()? })
        };
        self.tasks.push(task);
        Ok(())
    }

    /// If every priority of the subgame favours one player, any move that stays in it wins for that player.
    fn settle_if_one_sided(&mut self, subgame: &Subgame) -> bool {
        let mut favoured =
            self.vertices(subgame).iter().map(|&at| Player::favoured_by(self.graph.priority[at as usize]));
        let Some(winner) = favoured.next() else { return true };
        if favoured.any(|player| player != winner) {
            return false;
        }
        for place in subgame.clone() {
            let vertex = self.order[place as usize];
            let next = self.moves_within(vertex, subgame).next();
            self.choice[vertex as usize] = next.unwrap_or(NONE);
            self.nodes[vertex as usize].winner = winner;
        }
        true
    }

    pub(super) fn next_component(&mut self, mut components: Components) -> Result<(), Limit> {
        let Components { ref subgame, ref solved, pass, .. } = components;
        let mut start = solved.end;
        if start == subgame.end {
            return Ok(());
        }
        self.queue.clear();
        self.queue.extend(&self.order[solved.start as usize..solved.end as usize]);
        self.spread(subgame, start, pass)?;
        while let Some(end) = components.ends.next() {
            let rest = self.partition(start..end, |node| node.taken_in(pass));
            if rest < end {
                components.solved = rest..end;
                self.tasks.push(Task::Components(components));
                self.tasks.push(if rest == start {
                    Task::Descend(rest..end)
                } else {
                    Task::Split(rest..end)
                });
                break;
            }
            start = end;
        }
        Ok(())
    }

    /// Extends each player's queued vertices to their attractor, among the places of `subgame` from `open` on.
    pub(super) fn spread(&mut self, subgame: &Subgame, open: u32, pass: u32) -> Result<(), Limit> {
        let mut done = 0;
        while let Some(&vertex) = self.queue.get(done) {
            self.budget.check_time()?;
            done += 1;
            let winner = self.nodes[vertex as usize].winner;
            for &before in self.predecessors.of(vertex) {
                let node = self.nodes[before as usize];
                if (open..subgame.end).contains(&node.place)
                    && !node.taken_in(pass)
                    && (node.owner == winner
                        || self.loses_last_move(before, pass, |solver| {
                            solver.count_moves_within(before, subgame)
                        }))
                {
                    self.award(before, winner, vertex, pass);
                }
            }
        }
        Ok(())
    }

    /// Tarjan's algorithm on the solver's own nodes, so that verifying a strategy shares no search with finding it.
    /// It puts the components in the order in which they complete, and gives the place where each ends.
    fn sort_by_component(&mut self, subgame: &Subgame) -> Result<Vec<u32>, Limit> {
        struct Frame<'a> {
            vertex: Vertex,
            /// Its place in `open`.
            index: u32,
            low: u32,
            moves: std::slice::Iter<'a, Vertex>,
        }

        let (graph, pass) = (self.graph, self.new_pass()?);
        let (mut sorted, mut ends) = (Vec::with_capacity(subgame.len()), Vec::new());
        let (mut path, mut open) = (Vec::<Frame>::new(), Vec::<Vertex>::new());
        for root in subgame.clone() {
            let mut entering =
                Some(self.order[root as usize]).filter(|&root| self.nodes[root as usize].pass != pass);
            loop {
                if let Some(vertex) = entering.take() {
                    self.budget.check_time()?;
                    let (index, node) = (open.len() as u32, &mut self.nodes[vertex as usize]);
                    (node.pass, node.count) = (pass, index);
                    open.push(vertex);
                    path.push(Frame { vertex, index, low: index, moves: graph.successors(vertex).iter() });
                }
                let Some(frame) = path.last_mut() else { break };
                if let Some(&next) = frame.moves.next() {
                    let node = self.nodes[next as usize];
                    if node.pass == pass {
                        frame.low = frame.low.min(node.count);
                    } else if subgame.contains(&node.place) {
                        entering = Some(next);
                    }
                    continue;
                }
                let (index, low) = (frame.index, frame.low);
                debug_assert_eq!(open[index as usize], frame.vertex);
                path.pop();
                if low == index {
                    open[index as usize..]
                        .iter()
                        .for_each(|&member| self.nodes[member as usize].count = NONE);
                    sorted.extend(open.drain(index as usize..));
                    ends.push(subgame.start + sorted.len() as u32);
                } else if let Some(parent) = path.last_mut() {
                    parent.low = parent.low.min(low);
                }
            }
        }
        if ends.len() > 1 {
            for (place, vertex) in subgame.clone().zip(sorted) {
                self.order[place as usize] = vertex;
                self.nodes[vertex as usize].place = place;
            }
        }
        Ok(ends)
    }
}
