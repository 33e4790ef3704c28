//! The solver for small graphs in bulk, where setting up a table would cost more than solving it.

mod bits;
mod kernel;

use self::bits::{Lane, Subgraph, component, first, members};
use self::kernel::Kernel;
use super::engine::Tuning;
use super::shortcuts::{assume_components_and_domination, implied_outcome, one_round_needs_domination};
use super::{Capture, Question, Solution, components};
use crate::base::{Budget, Error, Limit, Result};
use crate::board::{Board, Cell, Graph, Shape};
use crate::chase::Rules;

/// Solves graphs of up to 64 vertices one after another, on the calling thread.
///
/// It gives the same answers as [`solve`](super::solve). Unless the time is asked for, it allocates nothing for a
/// graph that needs at most 2 ghosts, 3 on up to 32 vertices or 4 on up to 13.
#[derive(Debug, Default)]
pub struct SmallSolver {
    kernel: Kernel,
}

impl SmallSolver {
    /// Answers `question` for the graph whose adjacency matrix has these rows. It must be symmetric, without loops.
    pub fn solve(&mut self, rows: &[u64], question: &Question, budget: &Budget) -> Result<Solution> {
        if rows.len() > 64 {
            return Err(Error::input("a small graph has at most 64 vertices"));
        }
        question.rules.validate_switches()?;
        assume_components_and_domination(question.rules);
        budget.check_time()?;
        Ok(if question.with_time {
            self.timed(rows, question, budget)?
        } else {
            self.decided(rows, question, budget)?
        })
    }

    /// How many connected components the graph has.
    pub fn components(rows: &[u64]) -> u32 {
        let (mut left, mut count) = (first(rows.len()), 0);
        while left != 0 {
            left &= !component(rows, left);
            count += 1;
        }
        count
    }

    fn decided(&mut self, rows: &[u64], question: &Question, budget: &Budget) -> Result<Solution, Limit> {
        let most = question.ghosts.unwrap_or(u32::MAX);
        let (mut left, mut needed) = (first(rows.len()), 0);
        if question.ghosts.is_some_and(|ghosts| ghosts as usize >= rows.len()) {
            left = 0;
        }
        while left != 0 {
            let vertices = component(rows, left);
            left &= !vertices;
            let fewest = if vertices == first(rows.len()) {
                self.fewest(rows, most, question, budget)?
            } else {
                let mut own = [0; 64];
                let place = |vertex: usize| (vertices & first(vertex)).count_ones();
                for (own, vertex) in own.iter_mut().zip(members(vertices)) {
                    *own = members(rows[vertex]).fold(0, |row, next| row | 1 << place(next));
                }
                self.fewest(&own[..vertices.count_ones() as usize], most - needed, question, budget)?
            };
            let Some(fewest) = fewest else { return Ok(Solution::decided(most, false)) };
            needed += fewest;
        }
        Ok(Solution::decided(question.ghosts.unwrap_or(needed), true))
    }

    /// The fewest ghosts that win on a connected graph, unless that is more than `most`.
    fn fewest(
        &mut self,
        rows: &[u64],
        most: u32,
        question: &Question,
        budget: &Budget,
    ) -> Result<Option<u32>, Limit> {
        let (least, enough) = bounds(rows, question.rules, true);
        for ghosts in least..=most {
            let wins = if ghosts >= enough {
                true
            } else if Kernel::takes(rows.len(), ghosts as usize) {
                self.kernel.solve(rows, ghosts as usize, question.rules, budget)?.is_some()
            } else {
                // The main engine starts again from one ghost, which costs little next to the last table.
                let asked = Question { ghosts: Some(ghosts), ..*question };
                solve_in_main_engine(rows, &asked, budget)?.ghosts_win
            };
            if wins {
                return Ok(Some(ghosts));
            }
        }
        Ok(None)
    }

    fn timed(&mut self, rows: &[u64], question: &Question, budget: &Budget) -> Result<Solution, Limit> {
        let (size, rules) = (rows.len(), question.rules);
        if size < 2 || component(rows, first(size)) != first(size) {
            return solve_in_main_engine(rows, question, budget);
        }
        let mut ghosts = question.ghosts.unwrap_or_else(|| bounds(rows, rules, false).0) as usize;
        while ghosts < size && Kernel::takes(size, ghosts) {
            if let Some(pair) =
                (ghosts == 2 && one_round_needs_domination(rules)).then(|| dominating_pair(rows)).flatten()
            {
                return Ok(Solution::from(Capture { rounds: 1, placement: pair.to_vec() }));
            }
            if let Some(win) = self.kernel.solve(rows, ghosts, rules, budget)? {
                return Ok(Solution::from(Capture { rounds: win.rounds, placement: win.placement(ghosts) }));
            }
            if let Some(asked) = question.ghosts {
                return Ok(Solution::decided(asked, false));
            }
            ghosts += 1;
        }
        solve_in_main_engine(rows, question, budget)
    }
}

/// A lower and an upper bound on the cop number of a connected graph. `try_two` also looks for a quick win by two.
#[inline]
fn bounds(rows: &[u64], rules: Rules, try_two: bool) -> (u32, u32) {
    #[inline]
    fn with<L: Lane, const SIZE: usize>(rows: &[u64], rules: Rules, try_two: bool) -> (u32, u32) {
        let mut core = Subgraph::<L, SIZE>::new(rows, first(rows.len()));
        core.dismantle();
        let least = match implied_outcome(core.is_single(), rules) {
            Some(true) => return (1, 1),
            Some(false) => 2,
            None => 1,
        };
        let two_win = try_two
            && implied_outcome(true, rules).is_some()
            && (core.has_dominating_pair() || core.has_guard());
        (least, if two_win { 2 } else { rows.len() as u32 })
    }
    match rows.len() {
        ..=16 => with::<u16, 16>(rows, rules, try_two),
        17..=32 => with::<u32, 32>(rows, rules, try_two),
        _ => with::<u64, 64>(rows, rules, try_two),
    }
}

/// The first two vertices that have every vertex within one step.
fn dominating_pair(rows: &[u64]) -> Option<[Cell; 2]> {
    (0..rows.len()).find_map(|a| {
        let beyond = first(rows.len()) & !(rows[a] | 1 << a);
        let partners =
            members(beyond).fold(first(rows.len()), |partners, far| partners & (rows[far] | 1 << far));
        // An earlier partner would have been found first, with `a` as its own.
        members(partners).next().map(|b| [a.min(b) as Cell, a.max(b) as Cell])
    })
}

/// Gives a game that is too large for the kernel to the main engine.
fn solve_in_main_engine(rows: &[u64], question: &Question, budget: &Budget) -> Result<Solution, Limit> {
    components::solve(&board(rows), question, &Tuning::one_thread(), budget)
}

fn board(rows: &[u64]) -> Board {
    let edges =
        (0..).zip(rows).flat_map(|(a, &row)| members(row & first(a as usize)).map(move |b| (a, b as Cell)));
    Board::new("", Shape::Graph(Graph::new(rows.len() as u32, edges)))
}
