//! The second half of a step of Zielonka's algorithm, once the subgame below a level is solved.
//!
//! The opponent keeps its region of the lower subgame, with its attractor. The textbook algorithm then solves all the
//! other vertices again. Here only those whose strategy leads into that attractor are solved again, and no other
//! vertex is read, so a chain of many small levels takes linear time.

use super::{NONE, Player, Solver, Subgame, Task, Vertex, count_steps};
use crate::base::Limit;

impl Solver<'_> {
    /// `subgame` holds a level of `player` before `rest`, and is solved from `rest` on.
    pub(super) fn ascend(&mut self, subgame: Subgame, rest: u32, player: Player) -> Result<(), Limit> {
        let mut broken = self.attract_for_opponent(&subgame, rest, player)?;
        broken.retain(|&vertex| {
            let node = self.nodes[vertex as usize];
            // At a target of the level, any move within the player's region wins.
            let is_target = node.top && node.place < rest;
            node.winner == player && !(is_target && self.choose_won_by(player, vertex, &subgame))
        });
        if broken.is_empty() {
            return Ok(());
        }
        let doubtful = subgame.start..self.gather_dependants(&broken, &subgame, player)?;

        // No play by the strategy leaves the player's other vertices. They stay won, and so does their attractor.
        let (others, pass) = (doubtful.end..subgame.end, self.new_pass()?);
        self.queue.clear();
        for place in doubtful.clone() {
            let vertex = self.order[place as usize];
            if self.nodes[vertex as usize].owner == player && self.choose_won_by(player, vertex, &others) {
                self.enqueue(vertex, pass);
            }
        }
        self.spread(&doubtful, doubtful.start, pass)?;
        let unsolved = self.partition(doubtful.clone(), |node| node.taken_in(pass));
        self.tasks.push(Task::Split(unsolved..doubtful.end));
        Ok(())
    }

    /// Makes `vertex` move to a vertex of `range` that `winner` wins, and tells whether it has such a move.
    fn choose_won_by(&mut self, winner: Player, vertex: Vertex, range: &Subgame) -> bool {
        let next = self.moves_within(vertex, range).find(|&next| self.nodes[next as usize].winner == winner);
        self.choice[vertex as usize] = next.unwrap_or(NONE);
        next.is_some()
    }

    /// Gives the opponent its attractor to what it has won. Returns the player's vertices that had chosen a move into it.
    fn attract_for_opponent(
        &mut self,
        subgame: &Subgame,
        rest: u32,
        player: Player,
    ) -> Result<Vec<Vertex>, Limit> {
        let pass = self.new_pass()?;
        self.queue.clear();
        // The level's other vertices lead to its targets by force, so the attractor can only begin at a target.
        for place in subgame.start..rest {
            let vertex = self.order[place as usize];
            let node = self.nodes[vertex as usize];
            if node.top && self.choose_won_by(node.owner, vertex, subgame) != (node.owner == player) {
                self.enqueue(vertex, pass);
            }
        }
        let (mut done, mut broken) = (0, Vec::new());
        while let Some(&vertex) = self.queue.get(done) {
            self.budget.check_time()?;
            done += 1;
            for &before in self.predecessors.of(vertex) {
                let node = self.nodes[before as usize];
                if !subgame.contains(&node.place) || node.winner != player || node.taken_in(pass) {
                    continue;
                }
                let winning_moves = |solver: &Self| {
                    let moves = solver.moves_within(before, subgame);
                    moves.filter(|&next| solver.nodes[next as usize].winner == player).count()
                };
                if node.owner != player || self.loses_last_move(before, pass, winning_moves) {
                    self.choice[before as usize] = vertex;
                    self.enqueue(before, pass);
                } else if self.choice[before as usize] == vertex {
                    self.choice[before as usize] = NONE;
                    broken.push(before);
                }
            }
        }
        count_steps((rest - subgame.start) as usize + done);
        self.queue.iter().for_each(|&vertex| self.nodes[vertex as usize].winner = player.opponent());
        Ok(broken)
    }

    /// Moves to the front of `subgame` the player's vertices from which a play by its strategy can reach one of
    /// `broken`. Returns the place after them.
    fn gather_dependants(
        &mut self,
        broken: &[Vertex],
        subgame: &Subgame,
        player: Player,
    ) -> Result<u32, Limit> {
        (subgame.start..).zip(broken).for_each(|(place, &vertex)| self.move_to(vertex, place));
        let (mut done, mut front) = (subgame.start, subgame.start + broken.len() as u32);
        while done < front {
            self.budget.check_time()?;
            let vertex = self.order[done as usize];
            done += 1;
            for &before in self.predecessors.of(vertex) {
                let node = self.nodes[before as usize];
                if (front..subgame.end).contains(&node.place)
                    && node.winner == player
                    && (node.owner != player || self.choice[before as usize] == vertex)
                {
                    self.move_to(before, front);
                    front += 1;
                }
            }
        }
        Ok(front)
    }
}
