//! Tetris as a safety game: can the player go on for ever, whatever the source sends?
//!
//! A player who survives in a well survives in any higher one, and one who loses to a source loses to any that may send
//! more. So the search climbs from height 1, and tries weaker sources first, since their games are far smaller.

pub mod arena;
pub mod heuristic;
pub mod pieces;
mod pruned;
#[cfg(test)]
mod tests;
pub mod tune;

use super::solution::solve_within;
use super::{Arena, Player};
use crate::base::{Budget, Limit};
use crate::report::game::tetris::{Overflow, StateCounts};
use arena::{Cells, Landing, State, TetrisArena};
use pieces::{Piece, PieceSource};
use pruned::Search;

/// The whole arena is built by default if it has at most this many positions.
const SMALL: usize = 4_500_000;

/// A well and its rules.
#[derive(Debug, Clone)]
pub struct Tetris {
    pub width: u32,
    pub height: u32,
    pub source: PieceSource,
    /// How many pieces the player sees, counting the one it must place.
    pub vision: u8,
    pub overflow: Overflow,
}

/// A state of a surviving strategy, with the adversary to move.
#[derive(Debug, Clone)]
pub struct StrategyState {
    pub state: State,
    pub replies: Vec<Reply>,
}

#[derive(Debug, Clone, Copy)]
pub struct Reply {
    pub announced: Piece,
    /// Nothing lands until the player sees enough pieces.
    pub landing: Option<Landing>,
    pub next: usize,
}

/// A lost game.
#[derive(Debug, Clone)]
pub struct Defeat {
    /// Every piece announced, in order.
    pub sequence: Vec<Piece>,
    /// Each piece that was placed, with the board that it fell on.
    pub landings: Vec<(Cells, Landing)>,
    /// The board on which the next piece does not fit.
    pub last_board: Cells,
}

#[derive(Debug, Clone)]
pub enum Survival {
    Survives {
        least_height: u32,
        strategy: Vec<StrategyState>,
    },
    /// After an exhaustive search both sides play best. After a pruned one, the adversary may have a quicker win.
    Loses(Defeat),
}

impl Tetris {
    /// Solves the game. `exhaustive` says whether to build the whole arena too; by default it is built if it is small.
    pub fn solve(
        &self,
        exhaustive: Option<bool>,
        budget: &Budget,
    ) -> Result<(Survival, Option<StateCounts>), Limit> {
        let fits = self.height <= TetrisArena::most_height(self.width);
        if exhaustive == Some(true) && !fits {
            return Err(self.too_large());
        }
        let search = self.climb(budget)?;
        let mut verdict = match search.survives() {
            true => Survival::Survives {
                least_height: search.rules.game.height,
                strategy: search.strategy(budget)?,
            },
            false => Survival::Loses(defeat(&search.rules, &search.losing_play())),
        };
        if !exhaustive.unwrap_or(fits && search.states() <= SMALL / 8) {
            return Ok((verdict, None));
        }
        drop(search);
        let rules = TetrisArena::new(self.clone());
        let solution =
            match solve_within(&rules, if exhaustive.is_some() { usize::MAX } else { SMALL }, budget) {
                Ok(Some(solution)) => solution,
                Err(limit) if exhaustive.is_some() || limit == Limit::Cancelled => return Err(limit),
                // The verdict stands without the counts.
                _ => return Ok((verdict, None)),
            };
        let survives = solution.winner() == Some(Player::First);
        assert_eq!(survives, matches!(verdict, Survival::Survives { .. }), "the two solvers must agree");
        if !survives {
            let next = |state: &State| solution.best_move(state, rules.owner(state)?).copied();
            verdict = Survival::Loses(defeat(
                &rules,
                &std::iter::successors(Some(State::START), next).collect::<Vec<_>>(),
            ));
        }
        let mut counts = StateCounts { states: 0, safe_states: 0 };
        for (_, _, winner) in
            solution.positions().filter(|(state, ..)| state.seen() + 1 == u32::from(self.vision))
        {
            counts.states += 1;
            counts.safe_states += u64::from(winner == Some(Player::First));
        }
        Ok((verdict, Some(counts)))
    }

    /// Searches ever higher wells. Returns the search that survives at the least height, or one that loses at full height.
    fn climb(&self, budget: &Budget) -> Result<Search, Limit> {
        /// A source, the greatest height at which it is known to win, and the states that it took to show that.
        struct SourceProgress {
            source: PieceSource,
            height: u32,
            states: usize,
        }

        budget.begin("states", None);
        let sources = self.source.weaker().into_iter().chain([self.source.clone()]);
        let mut sources_left: Vec<SourceProgress> =
            sources.map(|source| SourceProgress { source, height: 0, states: 1 }).collect();
        let mut lost_up_to = 0;
        loop {
            if lost_up_to >= TetrisArena::most_height(self.width) {
                return Err(self.too_large());
            }
            // Try the source that looks cheapest. Its search grows about threefold for each row that it lags behind.
            let cost = |progress: &SourceProgress| {
                progress.states as f64 * 3_f64.powi((lost_up_to - progress.height) as i32)
            };
            let next = (0..sources_left.len())
                .min_by(|&a, &b| cost(&sources_left[a]).total_cmp(&cost(&sources_left[b])));
            let next = next.expect("the source itself is never dropped");
            let progress = &mut sources_left[next];
            let height = progress.height + 1;
            let rules = TetrisArena::new(Self { height, source: progress.source.clone(), ..*self });
            let search = Search::run(rules, budget).map_err(|limit| {
                if lost_up_to == 0 || limit == Limit::Cancelled {
                    return limit;
                }
                Limit::Other(format!("{limit}; the player loses up to height {lost_up_to}"))
            })?;
            if !search.survives() {
                if height == self.height {
                    return Ok(search);
                }
                (progress.height, progress.states, lost_up_to) =
                    (height, search.states(), lost_up_to.max(height));
            } else if progress.source == self.source {
                return Ok(search);
            } else {
                sources_left.remove(next);
            }
        }
    }

    fn too_large(&self) -> Limit {
        let (width, most) = (self.width, TetrisArena::most_height(self.width));
        Limit::Other(format!(
            "the exact solver takes wells {width} wide up to height {most}, and that does not settle this one"
        ))
    }
}

/// Reads the pieces and the placements off the states of a play.
fn defeat(rules: &TetrisArena, play: &[State]) -> Defeat {
    let (mut sequence, mut landings) = (Vec::new(), Vec::new());
    for step in play.windows(2) {
        if rules.player_moves(&step[0]) {
            let landing = rules.landings(step[0]).find(|(_, next)| *next == step[1]);
            landings.extend(landing.map(|(landing, _)| (step[0].board(), landing)));
        } else {
            sequence.extend(step[1].announced().last());
        }
    }
    Defeat { sequence, landings, last_board: play.last().map_or(0, State::board) }
}
