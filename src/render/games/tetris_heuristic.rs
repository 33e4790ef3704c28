//! The games of the heuristic Tetris player, and the search for its weights.

use super::tetris::rules;
use super::{SHOWN, STRONG};
use crate::base::words::{counted, grouped};
use crate::report::game::tetris::{Generation, HeuristicGames, Score, Spread, Tuning, Weights};

/// The flags that select these weights.
fn flags(weights: &Weights) -> String {
    let features = weights.features.map(|weight| weight.to_string()).join(",");
    format!("--weights {features} --discount {}", weights.discount)
}

pub(super) fn games(played: &HeuristicGames) -> String {
    let mut text =
        format!("{}Heuristic player with {}\n", rules(&played.rules, "chance"), flags(&played.weights));
    text += &format!("{:>8} {:>13} {:>13} {:>12}\n", "seed", "pieces", "rows cleared", "peak height");
    for game in played.games.iter().take(SHOWN) {
        let (pieces, rows) = (grouped(game.pieces_placed), grouped(game.rows_cleared));
        let end = if game.pieces_placed < played.max_pieces { "  lost" } else { "" };
        text += &format!("{:>8} {pieces:>13} {rows:>13} {:>12}{end}\n", game.seed, game.peak_height);
    }
    let Spread { least, median, most } = played.spread;
    let [least, median, most] = [least, median, most].map(grouped);
    let (games, limit) = (counted(played.games.len() as u64, "game"), counted(played.max_pieces, "piece"));
    text += &format!("{STRONG}{} of {games} reached the limit of {limit}.{STRONG:#} ", played.games_at_limit);
    text + &format!("Pieces placed: least {least}, median {median}, most {most}.\n")
}

pub(super) fn tuning(tuning: &Tuning) -> String {
    let mut text = rules(&tuning.rules, "chance");
    for (number, Generation { weights, mean_pieces }) in (1..).zip(&tuning.generations) {
        let pieces = counted(*mean_pieces as u64, "piece");
        text += &format!("  generation {number:>2}: the best placed {pieces} a game; {}\n", flags(weights));
    }
    text + &format!("{STRONG}Play with {}{STRONG:#}\n", flags(&tuning.weights))
}

pub(super) fn score(Score { score, features, weights }: &Score) -> String {
    let terms = ["", " + ", " + ", " - ", " - "].iter().zip(features).zip(weights.features);
    let sum: String = terms.map(|((sign, feature), weight)| format!("{sign}{feature} × {weight}")).collect();
    format!("{sum} = {STRONG}{score}{STRONG:#}\n")
}
