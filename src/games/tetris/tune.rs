//! A seeded search for the heuristic player's weights, by the cross-entropy method: draw weights around a mean, keep
//! those that play longest, and move the mean and the spread to theirs.

use rayon::prelude::*;

use super::heuristic::Heuristic;
use crate::base::{Budget, Limit};
use crate::report::game::tetris::{Generation, Weights};

const CANDIDATES: usize = 40;
const KEPT: usize = 8;
const GAMES: usize = 6;

/// Set in the seed of every game that tuning plays, so that smaller seeds are held out.
pub const TUNING_SEEDS: u64 = 1 << 63;

/// The pieces that a candidate placed, and its five weights and discount.
type Trial = (u64, [f64; 6]);

/// Runs the search. No game goes beyond `most` pieces, so a low well tells good weights apart soonest.
pub fn tune(
    player: &Heuristic,
    seed: u64,
    generations: u32,
    most: u64,
    budget: &Budget,
) -> Result<Vec<Generation>, Limit> {
    budget.begin("pieces", None);
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut mean, mut spread) = ([1.0, 2.0, 3.0, 4.0, 5.0, 0.7], [3.0, 3.0, 3.0, 3.0, 3.0, 0.3]);
    let mut history = Vec::new();
    for _ in 0..generations {
        // A sum of twelve uniform draws is nearly normal, and needs no function that differs between systems.
        let mut normal = || (0..12).map(|_| random.f64()).sum::<f64>() - 6.0;
        let candidates: Vec<[f64; 6]> =
            (0..CANDIDATES).map(|_| std::array::from_fn(|at| mean[at] + spread[at] * normal())).collect();
        let seeds: [u64; GAMES] = std::array::from_fn(|_| random.u64(..) | TUNING_SEEDS);
        let trial = |candidate: [f64; 6]| {
            let games = seeds
                .iter()
                .map(|&seed| Ok(player.play(&weights(candidate), seed, most, budget)?.pieces_placed));
            Ok((games.sum::<Result<u64, Limit>>()?, candidate))
        };
        let mut trials = candidates.into_par_iter().map(trial).collect::<Result<Vec<_>, Limit>>()?;
        trials.sort_by_key(|&(pieces, _)| std::cmp::Reverse(pieces));
        let average = |of: &dyn Fn(&Trial) -> f64| trials[..KEPT].iter().map(of).sum::<f64>() / KEPT as f64;
        for at in 0..6 {
            mean[at] = average(&|(_, candidate)| candidate[at]);
            let variance = average(&|(_, candidate)| (candidate[at] - mean[at]) * (candidate[at] - mean[at]));
            // Half of the old spread is kept, or a lucky generation would end the search.
            spread[at] = spread[at].midpoint(variance.sqrt());
        }
        history.push(Generation {
            weights: weights(mean),
            mean_pieces: average(&|&(pieces, _)| pieces as f64) / GAMES as f64,
        });
    }
    Ok(history)
}

/// Rounded, so that the weights that are printed are the ones that played.
fn weights(numbers: [f64; 6]) -> Weights {
    let [features @ .., discount] = numbers.map(|number| (number * 100.0).round() / 100.0);
    Weights { features, discount: discount.clamp(0.01, 1.0) }
}
