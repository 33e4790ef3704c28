//! Verifies positional strategies with the search that verifies the ghosts', and finds a losing play if there is one.
//!
//! A player's strategy leaves a graph in which only the opponent chooses. It wins if no path there reaches a vertex
//! where the player has no move, or a cycle whose highest priority favours the opponent.

mod bisection;

use super::{Graph, Regions, Vertex, count_steps};
use crate::base::{Budget, Limit};
use crate::games::Player;
use crate::report::game::arena::Ending;
use crate::search::{self, Lasso, Mark, Store, Tarjan};

/// Dropping the highest priorities is fastest on usual games, and quadratic at worst. Once it has visited each vertex
/// this many times on average, bisection takes over.
const PASSES_BEFORE_BISECTION: usize = 64;

/// A play that follows a player's strategy from a vertex claimed for that player, and is not won.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refutation {
    pub player: Player,
    pub play: Vec<Vertex>,
    pub ending: Ending,
}

/// Checks that each player wins from every vertex that `claims` gives to that player.
pub fn verify(graph: &Graph, claims: &Regions, budget: &Budget) -> Result<Option<Refutation>, Limit> {
    budget.begin("vertices", None);
    for player in [Player::First, Player::Second] {
        if let Some(refutation) = (StrategyGraph { graph, claims, player, budget }).refute()? {
            return Ok(Some(refutation));
        }
    }
    Ok(None)
}

/// The graph that one player's strategy leaves.
struct StrategyGraph<'a> {
    graph: &'a Graph,
    claims: &'a Regions,
    player: Player,
    budget: &'a Budget,
}

/// A store that records the order in which Tarjan's algorithm finishes the vertices.
struct FinishingOrder<'a> {
    marks: &'a mut [Mark],
    on_cycles: &'a mut Vec<Vertex>,
}

impl Store<Vertex> for FinishingOrder<'_> {
    fn locate(&mut self, vertex: Vertex) -> Result<usize, Limit> {
        Ok(vertex as usize)
    }

    fn read(&self, slot: usize) -> Mark {
        self.marks[slot]
    }

    fn publish(&mut self, slot: usize, mark: Mark) -> Result<(), Limit> {
        self.marks[slot] = mark;
        self.on_cycles.extend((mark == Mark::ON_CYCLE).then_some(slot as Vertex));
        Ok(())
    }
}

impl StrategyGraph<'_> {
    fn fault(&self, vertex: Vertex) -> Option<Ending> {
        let moves = self.graph.successors(vertex);
        match self.claims.choice(vertex) {
            _ if self.graph.owner[vertex as usize] != self.player => None,
            _ if moves.is_empty() => Some(Ending::Lost),
            None => Some(Ending::NoMove),
            Some(next) => (!moves.contains(&next)).then_some(Ending::Illegal { to: next }),
        }
    }

    fn moves(&self, vertex: Vertex) -> &[Vertex] {
        if self.graph.owner[vertex as usize] != self.player {
            self.graph.successors(vertex)
        } else if self.fault(vertex).is_some() {
            &[]
        } else {
            std::slice::from_ref(&self.claims.choice[vertex as usize])
        }
    }

    fn within(&self, keep: impl Fn(Vertex) -> bool) -> impl search::System<State = Vertex, Error = Limit> {
        search::from_fn(move |vertex, each| {
            self.moves(vertex).iter().copied().filter(|&next| keep(next)).for_each(each);
            Ok(())
        })
    }

    fn claimed(&self) -> impl Iterator<Item = Vertex> {
        self.graph.vertices().filter(|&vertex| self.claims.winner[vertex as usize] == Some(self.player))
    }

    fn path_to(&self, goal: impl Fn(Vertex) -> bool) -> Result<Vec<Vertex>, Limit> {
        let path = search::shortest_path(
            &mut self.within(|_| true),
            || self.claimed(),
            |at| Ok(goal(at)),
            self.budget,
        )?;
        Ok(path.expect("the goal was reached before"))
    }

    fn refute(&self) -> Result<Option<Refutation>, Limit> {
        let mut inside = vec![false; self.graph.len()];
        let reached = self.flood(self.claimed().collect(), &mut inside, true);
        if reached.iter().any(|&vertex| self.fault(vertex).is_some()) {
            let play = self.path_to(|vertex| self.fault(vertex).is_some())?;
            let ending = play.last().and_then(|&last| self.fault(last));
            return Ok(ending.map(|ending| Refutation { player: self.player, play, ending }));
        }
        inside.fill(false);
        let Some(cycle) = self.losing_cycle(reached, &mut inside)? else { return Ok(None) };
        let Lasso { states, loop_start } = Lasso::new(self.path_to(|vertex| vertex == cycle[0])?, cycle);
        Ok(Some(Refutation { player: self.player, play: states, ending: Ending::Loop { loop_start } }))
    }

    /// Sets the flag of all that `found` reaches through vertices whose flag is not yet `to`, and lists them.
    fn flood(&self, mut found: Vec<Vertex>, flags: &mut [bool], to: bool) -> Vec<Vertex> {
        found.iter().for_each(|&vertex| flags[vertex as usize] = to);
        let mut done = 0;
        while let Some(&vertex) = found.get(done) {
            done += 1;
            let new = |&&next: &&Vertex| std::mem::replace(&mut flags[next as usize], to) != to;
            found.extend(self.moves(vertex).iter().filter(new));
        }
        found
    }

    /// A losing cycle among the vertices of `part`, which are those that `inside` flags.
    fn losing_cycle_by_bisection(
        &self,
        part: &[Vertex],
        inside: &[bool],
    ) -> Result<Option<Vec<Vertex>>, Limit> {
        let edges = part.iter().flat_map(|&from| self.moves(from).iter().map(move |&to| [from, to]));
        let edges = edges.filter(|&[_, to]| inside[to as usize]);
        let Some(top) = bisection::top_of_cycle(self.graph, edges, self.player.opponent(), self.budget)?
        else {
            return Ok(None);
        };
        let is_allowed = |at: Vertex| {
            inside[at as usize] && self.graph.priority[at as usize] <= self.graph.priority[top as usize]
        };
        search::shortest_cycle(&mut self.within(is_allowed), top, self.budget)
    }

    /// Finds a cycle whose highest priority favours the opponent. In each component it drops the vertices above the
    /// opponent's highest priority, which no such cycle visits, and splits the rest into components again.
    fn losing_cycle(&self, reached: Vec<Vertex>, inside: &mut [bool]) -> Result<Option<Vec<Vertex>>, Limit> {
        let priority = |vertex: Vertex| self.graph.priority[vertex as usize];
        let mut marks = vec![Mark::UNKNOWN; self.graph.len()];
        let mut visits_left = reached.len().saturating_mul(PASSES_BEFORE_BISECTION);
        // Each part, and whether it is known to be one component with a cycle.
        let mut parts = vec![(reached, false)];
        while let Some((mut part, is_component)) = parts.pop() {
            self.budget.check_time()?;
            count_steps(part.len());
            let hostile =
                part.iter().copied().filter(|&vertex| Player::favoured_by(priority(vertex)) != self.player);
            let Some(worst) = hostile.max_by_key(|&vertex| priority(vertex)) else { continue };
            let size = part.len();
            part.retain(|&vertex| priority(vertex) <= priority(worst));
            for &vertex in &part {
                (inside[vertex as usize], marks[vertex as usize]) = (true, Mark::UNKNOWN);
            }
            visits_left = visits_left.saturating_sub(size);
            if visits_left == 0 {
                if let Some(cycle) = self.losing_cycle_by_bisection(&part, inside)? {
                    return Ok(Some(cycle));
                }
                part.iter().for_each(|&vertex| inside[vertex as usize] = false);
                continue;
            }
            let mut system = self.within(|vertex| inside[vertex as usize]);
            if is_component && part.len() == size {
                return search::shortest_cycle(&mut system, worst, self.budget);
            }
            let mut on_cycles = Vec::new();
            let mut tarjan = Tarjan::new(
                system,
                FinishingOrder { marks: &mut marks, on_cycles: &mut on_cycles },
                self.budget,
            );
            part.iter().try_for_each(|&root| tarjan.explore(root).map(drop))?;
            drop(tarjan);
            part.iter()
                .for_each(|&vertex| inside[vertex as usize] = marks[vertex as usize] == Mark::ON_CYCLE);
            // Whatever else a component reaches was finished before it, so a flood in that order stays inside it.
            for vertex in on_cycles {
                if inside[vertex as usize] {
                    parts.push((self.flood(vec![vertex], inside, false), true));
                }
            }
        }
        Ok(None)
    }
}
