//! Tetris against an adversary, and the heuristic player.

use rayon::prelude::*;

use super::{Reports, SearchMethod};
use crate::base::{Budget, Error, Limit, Result, words};
use crate::games::tetris::arena::{Cells, Landing, MAX_VISION};
use crate::games::tetris::heuristic::Heuristic;
use crate::games::tetris::pieces::{Piece, PieceSource, spell};
use crate::games::tetris::tune::{TUNING_SEEDS, tune};
use crate::games::tetris::{Reply, StrategyState, Survival, Tetris};
use crate::report::game::Method;
use crate::report::game::tetris::{
    Features, HeuristicGames, Lifetime, LostGame, Overflow, Pieces, Placement, Score, Spread, TetrisFinding,
    TetrisReply, TetrisReport, TetrisRules, TetrisSolution, TetrisState, TetrisVerdict, Tuning, Weights,
};

/// About the bytes that one state of a strategy takes in a report and in its JSON.
const STATE_BYTES: u128 = 2048;

/// The same for one game of the heuristic player.
const GAME_BYTES: u128 = 256;

/// A well of Tetris, its rules, and what to find out.
#[derive(Debug, Clone)]
pub struct TetrisRequest {
    /// A size or a range of sizes.
    pub well: String,
    /// Which pieces come.
    pub pieces: Pieces,
    /// How many pieces the player sees, counting the one to place.
    pub vision: u8,
    /// When a piece that sticks out loses.
    pub overflow: Overflow,
    /// What to do.
    pub task: TetrisTask,
}

impl Default for TetrisRequest {
    /// The usual well, with all seven pieces, is solved.
    fn default() -> Self {
        Self {
            well: "10x20".into(),
            pieces: Pieces::Any { pieces: "all".into(), max_squares: None },
            vision: 1,
            overflow: Overflow::Before,
            task: TetrisTask::Solve(None),
        }
    }
}

/// What to find out about a well.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum TetrisTask {
    /// Decide whether the player survives an adversary. By default the whole arena is built too, if it is small.
    Solve(Option<SearchMethod>),
    /// Let the heuristic player play random pieces.
    Play {
        /// The player's weights.
        weights: Weights,
        /// The seed of the first game. Each further game takes the next.
        seed: u64,
        /// How many games to play.
        games: u64,
        /// The number of pieces after which a game is stopped.
        max_pieces: u64,
    },
    /// Search for weights by the cross-entropy method.
    Tune {
        /// How many generations to run.
        generations: u32,
        /// The seed of the search.
        seed: u64,
        /// The number of pieces after which a game is stopped.
        max_pieces: u64,
    },
    /// Score one placement from its features.
    Score(Weights, Features),
}

/// Does the request's task on each well.
///
/// ```
/// use ghostcheck::Budget;
/// use ghostcheck::jobs::game::{TetrisRequest, tetris};
/// use ghostcheck::report::game::tetris::{Pieces, TetrisFinding};
///
/// let pieces = Pieces::Any { pieces: "OI".into(), max_squares: None };
/// let request = TetrisRequest { well: "2x8".into(), pieces, ..Default::default() };
/// let report = tetris(&request, &Budget::default()).single()?;
/// assert!(matches!(report.finding, TetrisFinding::Solved(solution) if solution.least_height == Some(6)));
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn tetris<'a>(request: &'a TetrisRequest, budget: &'a Budget) -> Reports<'a, TetrisReport> {
    Reports::of_sizes("tetris", &request.well, budget, move |header, size| {
        let game = game(request, size)?;
        let finding = match request.task {
            TetrisTask::Solve(method) => TetrisFinding::Solved(solve(&game, method, budget)?),
            TetrisTask::Play { weights, seed, games, max_pieces } => {
                let seeds = seed..seed.saturating_add(games);
                TetrisFinding::Played(play(&game, checked(weights)?, seeds, max_pieces, budget)?)
            }
            TetrisTask::Tune { generations, seed, max_pieces } => {
                let generations = tune(&Heuristic::new(&game)?, seed, generations, max_pieces, budget)?;
                let last =
                    generations.last().ok_or_else(|| Error::input("tune for at least one generation"))?;
                TetrisFinding::Tuned(Tuning { rules: rules(&game), weights: last.weights, generations })
            }
            TetrisTask::Score(weights, features) => {
                let score = (checked(weights)?.score(features) * 1e9).round() / 1e9;
                TetrisFinding::Scored(Score { score, features, weights })
            }
        };
        Ok(TetrisReport { header, finding })
    })
}

fn game(request: &TetrisRequest, (width, height): (u64, u64)) -> Result<Tetris> {
    let source = match &request.pieces {
        Pieces::Any { pieces, max_squares } => PieceSource::any(pieces, *max_squares)?,
        Pieces::Repeat { repeat } => PieceSource::repeat(repeat)?,
    };
    let (Ok(width), Ok(height)) = (width.try_into(), height.try_into()) else {
        return Err(Limit::Other(format!("a side of the well may be {}", words::grouped(u32::MAX))).into());
    };
    if !(1..=MAX_VISION).contains(&request.vision) {
        return Err(Error::input(format!("the player sees from 1 to {MAX_VISION} pieces")));
    }
    Ok(Tetris { width, height, source, vision: request.vision, overflow: request.overflow })
}

fn rules(&Tetris { width, height, ref source, vision, overflow }: &Tetris) -> TetrisRules {
    let pieces = match source {
        PieceSource::Any { pieces, max_squares } => {
            Pieces::Any { pieces: spell(pieces), max_squares: *max_squares }
        }
        PieceSource::Repeat(word) => Pieces::Repeat { repeat: spell(word) },
    };
    TetrisRules { width, height, vision, overflow, pieces }
}

fn solve(game: &Tetris, method: Option<SearchMethod>, budget: &Budget) -> Result<TetrisSolution> {
    let (survival, counts) = game.solve(method.map(|method| method == SearchMethod::Search), budget)?;
    let mut solution = TetrisSolution {
        rules: rules(game),
        verdict: TetrisVerdict::Survives,
        lifetime: Lifetime::Exactly(None),
        least_height: None,
        strategy: None,
        loss: None,
        method: if counts.is_some() { Method::Search } else { Method::Pruned },
        counts,
    };
    match survival {
        Survival::Survives { least_height, strategy } => {
            budget.require(strategy.len() as u128 * STATE_BYTES)?;
            solution.least_height = Some(least_height);
            solution.strategy = Some(strategy.iter().map(|node| state(game.width, node)).collect());
        }
        Survival::Loses(defeat) => {
            let placed = defeat.landings.len();
            let boards = defeat.landings.iter().map(|&(board, _)| board).chain([defeat.last_board]);
            solution.verdict = TetrisVerdict::Loses;
            solution.lifetime =
                if counts.is_some() { Lifetime::Exactly(Some(placed)) } else { Lifetime::AtMost(placed) };
            solution.loss = Some(LostGame {
                sequence: spell(&defeat.sequence),
                placements: defeat
                    .landings
                    .iter()
                    .map(|&(_, landing)| placement(game.width, landing))
                    .collect(),
                wells: boards.map(|board| rows(game.width, board)).collect(),
            });
        }
    }
    Ok(solution)
}

fn state(width: u32, node: &StrategyState) -> TetrisState {
    let reply = |reply: &Reply| TetrisReply {
        announced: reply.announced.letter(),
        placement: reply.landing.map(|landing| placement(width, landing)),
        next: reply.next,
    };
    TetrisState {
        rows: rows(width, node.state.board()),
        waiting: node.state.announced().map(Piece::letter).collect(),
        replies: node.replies.iter().map(reply).collect(),
    }
}

/// The rows that hold something, from the top.
fn rows(width: u32, board: Cells) -> Vec<String> {
    let cell = |index: u32| if board >> index & 1 == 1 { '#' } else { '.' };
    let height = (Cells::BITS - board.leading_zeros()).div_ceil(width);
    (0..height).rev().map(|row| (0..width).map(|column| cell(row * width + column)).collect()).collect()
}

fn placement(width: u32, Landing { piece, mut cells }: Landing) -> Placement {
    let next_cell = |_| {
        let index = cells.trailing_zeros();
        cells &= cells - 1;
        [index % width, index / width]
    };
    Placement { piece: piece.letter(), cells: std::array::from_fn(next_cell) }
}

fn checked(weights: Weights) -> Result<Weights> {
    if weights.features.iter().all(|weight| weight.abs() <= 1e6) && (0.0..=1.0).contains(&weights.discount) {
        return Ok(weights);
    }
    Err(Error::input("a weight lies between -1000000 and 1000000, and the discount between 0 and 1"))
}

fn play(
    game: &Tetris,
    weights: Weights,
    seeds: std::ops::Range<u64>,
    max_pieces: u64,
    budget: &Budget,
) -> Result<HeuristicGames> {
    if seeds.is_empty() || seeds.end > TUNING_SEEDS {
        return Err(Error::input("play at least one game, with seeds below 2^63"));
    }
    let (player, count) = (Heuristic::new(game)?, seeds.end - seeds.start);
    let _lease = budget.reserve(u128::from(count) * GAME_BYTES)?;
    budget.begin("pieces", count.checked_mul(max_pieces));
    let games = seeds.into_par_iter().map(|seed| player.play(&weights, seed, max_pieces, budget));
    let games = games.collect::<Result<Vec<_>, Limit>>()?;
    let mut lengths: Vec<u64> = games.iter().map(|game| game.pieces_placed).collect();
    lengths.sort_unstable();
    let (least, most) = (lengths[0], lengths[lengths.len() - 1]);
    let median = lengths[(lengths.len() - 1) / 2].midpoint(lengths[lengths.len() / 2]);
    Ok(HeuristicGames {
        rules: rules(game),
        weights,
        max_pieces,
        games_at_limit: lengths.iter().filter(|&&pieces| pieces == max_pieces).count(),
        pieces_placed: least,
        spread: Spread { least, median, most },
        games,
    })
}
