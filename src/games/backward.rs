//! Backward induction for an [`Arena`] whose players take turns and whose plays all end.
//!
//! It stores no moves and no side to move, so about ten times as many positions fit in memory as with
//! [`solve`](super::solve). It also gives Grundy values.

use super::Arena;
use super::numbering::cover_map;
use crate::base::{Budget, Lease, Limit};
use crate::search::FastMap;

/// What a position is worth to the player who moves there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Value {
    pub wins: bool,
    /// The length of the play when the winner hurries and the loser delays.
    pub plies: u32,
    /// The least number that is not the Grundy value of a successor.
    pub grundy: u32,
}

/// The values of all the positions that some roots reach.
pub struct Values<Position> {
    pub of: FastMap<Position, Value>,
    pub moves: u64,
    /// Positions without a move.
    pub ends: u64,
    _lease: Lease,
}

/// A position on the depth-first path. Its successors begin at these indices of the stacks `unvalued` and `valued`.
struct Frame<Position> {
    position: Position,
    unvalued: usize,
    valued: usize,
}

pub fn evaluate<A: Arena>(
    arena: &A,
    roots: impl Iterator<Item = A::Position>,
    budget: &Budget,
) -> Result<Values<A::Position>, Limit> {
    budget.begin("positions", None);
    let mut of = FastMap::<A::Position, Value>::default();
    let (mut lease, mut heap_bytes, mut move_count, mut ends) = (budget.lease(), 0, 0, 0);
    let mut path: Vec<Frame<A::Position>> = Vec::new();
    let (mut unvalued, mut valued, mut moves, mut seen) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for root in roots {
        unvalued.push(root);
        valued.clear();
        loop {
            if let Some(frame) = path.pop_if(|frame| frame.unvalued == unvalued.len()) {
                let value = match &valued[frame.valued..] {
                    [] => Value { wins: arena.wins_when_stuck(&frame.position), plies: 0, grundy: 0 },
                    successors => best_of(successors, &mut seen),
                };
                valued.truncate(frame.valued);
                valued.push(value);

                heap_bytes += arena.heap_bytes(&frame.position);
                cover_map(&mut lease, &of, heap_bytes)?;
                of.insert(frame.position, value);
                budget.advance(1);
                continue;
            }
            let Some(position) = unvalued.pop() else { break };
            if let Some(&value) = of.get(&position) {
                valued.push(value);
                continue;
            }
            budget.check_time()?;
            arena.moves(&position, &mut moves);
            move_count += moves.len() as u64;
            ends += u64::from(moves.is_empty());
            let each = size_of::<Frame<A::Position>>() + arena.heap_bytes(&position);
            path.push(Frame { position, unvalued: unvalued.len(), valued: valued.len() });
            // Looking all of them up in one loop lets the cache misses overlap.
            for next in moves.drain(..) {
                match of.get(&next) {
                    Some(&value) => valued.push(value),
                    None => unvalued.push(next),
                }
            }
            let stacks = (path.len() + unvalued.len()) * each + size_of_val(&valued[..]);
            cover_map(&mut lease, &of, heap_bytes + stacks)?;
        }
    }
    Ok(Values { of, moves: move_count, ends, _lease: lease })
}

fn best_of(successors: &[Value], seen: &mut Vec<bool>) -> Value {
    let quickest_win = successors.iter().filter(|next| !next.wins).map(|next| next.plies).min();
    let longest = successors.iter().map(|next| next.plies).max();
    Value {
        wins: quickest_win.is_some(),
        plies: quickest_win.or(longest).unwrap_or(0) + 1,
        grundy: least_missing(successors.iter().map(|next| next.grundy), successors.len(), seen),
    }
}

/// The least number that is not among `values`, which is known to be `most` at most. `seen` is scratch space.
pub fn least_missing(values: impl Iterator<Item = u32>, most: usize, seen: &mut Vec<bool>) -> u32 {
    seen.clear();
    seen.resize(most + 1, false);
    values.for_each(|value| seen[most.min(value as usize)] = true);
    seen.iter().position(|&present| !present).unwrap_or(most) as u32
}
