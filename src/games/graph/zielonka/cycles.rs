//! Settles cycles that one player can keep the play on, and wins. On large sparse arenas one such cycle often attracts
//! most of that player's region, which then costs one attractor.

use super::{NONE, Player, Solver, Task, Vertex};
use crate::base::Limit;

/// The search for a long cycle gives up after the number of vertices divided by this many steps.
const VERTICES_PER_STEP: usize = 8;

impl Solver<'_> {
    /// Gives each loop that favours its owner, and at most one longer cycle for each player, to that player with its
    /// attractor. The remaining vertices become the next task.
    pub(super) fn settle_cycles(&mut self) -> Result<(), Limit> {
        let mut cycles = Vec::new();
        for player in [Player::First, Player::Second] {
            cycles.push((player, self.controlled_cycle(player)?));
        }
        let (graph, all, pass) = (self.graph, 0..self.order.len() as u32, self.new_pass()?);
        for (player, cycle) in cycles {
            for (&vertex, &next) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                self.award(vertex, player, next, pass);
            }
        }
        for place in all.clone() {
            let vertex = self.order[place as usize];
            let favoured = Player::favoured_by(graph.priority[vertex as usize]);
            if favoured == graph.owner[vertex as usize]
                && graph.successors(vertex).contains(&vertex)
                && !self.nodes[vertex as usize].taken_in(pass)
            {
                self.award(vertex, favoured, vertex, pass);
            }
        }
        self.spread(&all, 0, pass)?;
        let rest = self.partition(all.clone(), |node| node.taken_in(pass));
        self.tasks.push(Task::Split(rest..all.end));
        Ok(())
    }

    /// A cycle whose highest priority favours `player`, and on which the opponent has no choice. It is empty if a
    /// short depth-first search meets none.
    fn controlled_cycle(&mut self, player: Player) -> Result<Vec<Vertex>, Limit> {
        let (graph, pass) = (self.graph, self.new_pass()?);
        // A cycle through a priority above the player's highest is lost, so the search avoids those vertices.
        let ceiling =
            graph.priority.iter().filter(|&&priority| Player::favoured_by(priority) == player).max();
        let mut steps_left = self.order.len() / VERTICES_PER_STEP + 8;
        // The roots are the successors of an imaginary vertex below the path.
        let (mut path, mut untried) = (Vec::<Vertex>::new(), vec![self.order.iter()]);
        while let Some(moves) = untried.last_mut()
            && steps_left > 0
        {
            self.budget.check_time()?;
            steps_left -= 1;
            let Some(&next) = moves.next() else {
                untried.pop();
                path.pop().into_iter().for_each(|left| self.nodes[left as usize].count = NONE);
                continue;
            };
            let node = &mut self.nodes[next as usize];
            if node.pass == pass {
                // While a vertex is on the path, its count is its index there.
                let cycle = path.get(node.count as usize..).unwrap_or_default();
                let highest = cycle.iter().map(|&vertex| graph.priority[vertex as usize]).max();
                if highest.map(Player::favoured_by) == Some(player) {
                    return Ok(cycle.to_vec());
                }
                steps_left = steps_left.saturating_sub(cycle.len());
            } else if node.place != NONE
                && Some(&graph.priority[next as usize]) <= ceiling
                && (node.owner == player || graph.successors(next).len() == 1)
            {
                (node.pass, node.count) = (pass, path.len() as u32);
                path.push(next);
                untried.push(graph.successors(next).iter());
            }
        }
        Ok(Vec::new())
    }
}
