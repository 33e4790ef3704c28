//! Chooses how the paged store groups states, from a sample of the search.
//!
//! A ghost that follows Pac-Man has few offsets from him, each in many places. Counting its cell from his puts those
//! states in one page. A ghost that minds a post is better counted from the corner. Either way every state has its
//! own slot, so the choice changes memory and speed, and never a result.

use super::product::{OnFault, Product};
use crate::search::{FastSet, Key, System, Tiling};
use crate::strategy::Starts;

/// States in the sample.
const SAMPLE: usize = 30_000;

/// Starts that they are reached from.
const ROOTS: usize = 3;

/// What to take from a state's row for each unit of its column, so that the sample fills the fewest pages.
pub fn best_shear(product: &Product, starts: &Starts, tiling: &Tiling) -> u64 {
    if product.machine.teams().is_none() {
        return 0;
    }
    let sample = sample(product, starts);
    let pages = |shear| sample.iter().map(|&key| tiling.page_of(key, shear)).collect::<FastSet<_>>().len();
    // A team's number has a digit for each ghost's cell, and Pac-Man's cell is taken from the chosen ones.
    let digits =
        (0..starts.0.len() as u32).map(|digit| u64::from(product.interpreter.board.cells()).pow(digit));
    let all: u64 = digits.clone().sum();
    let shears = [0, all].into_iter().chain(digits.filter(|_| starts.0.len() > 1).map(|digit| all - digit));
    shears.take(8).min_by_key(|&shear| pages(shear)).unwrap_or(0)
}

/// The first states of a depth-first search from a few starts. It goes straight to the end of the chase and spreads
/// out there. Near the starts every strategy looks as if its ghosts kept their posts, since Pac-Man starts everywhere:
/// a breadth-first sample chose pages that took three times the memory. A fault or a limit only makes it smaller.
fn sample(product: &Product, starts: &Starts) -> FastSet<Key> {
    let (board, mut dice) = (product.interpreter.board, fastrand::Rng::with_seed(0));
    let (mut walker, mut seen) = (product.walker(OnFault::End, None), FastSet::default());
    for root in 1..=ROOTS {
        let ghosts = starts.placement(board, dice.u64(..));
        let (Ok(row), column) = (product.start_row(&ghosts), dice.u32(..board.cells())) else { break };
        let mut pending = vec![Key { row, column }];
        while seen.len() < SAMPLE * root / ROOTS
            && product.budget.check_time().is_ok()
            && let Some(key) = pending.pop()
        {
            let _ = walker.successors(key, |next| pending.extend(seen.insert(next).then_some(next)));
        }
    }
    seen
}
