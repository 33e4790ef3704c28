//! Impartial games: both players have the same moves, so each position has a Grundy value.
//!
//! Each game gives its moves, for the exhaustive search, and a theorem, for positions too large to search. Whenever
//! the search runs, it also compares the theorem with every position that it met.

pub mod euclid;
pub mod heap_rule;
pub mod nim;
pub mod strip;
pub mod sum;
#[cfg(test)]
mod tests;

use super::{Arena, backward};
use crate::base::{Budget, Error, Limit, Result};
use crate::report::game::impartial::SearchCounts;

/// A position as a list of numbers: heaps, cells or the lengths of rows.
pub type Position = Vec<u64>;

/// The most winning moves that a report lists.
pub const MAX_LISTED: usize = 1000;

/// A position is searched by default if that takes at most about this many moves.
const SMALL: u128 = 3_000_000;

/// An impartial game with its starting position.
pub trait Impartial {
    fn start(&self) -> Position;

    fn each_move(&self, position: &[u64], each: &mut dyn FnMut(Position));

    /// A normal form, so that the search stores equivalent positions once: heaps in order, for example.
    fn canonical(&self, position: Position) -> Position {
        position
    }

    /// Upper estimates of the positions that a search meets, and of the moves from one of them.
    fn size(&self) -> (u128, u128);

    /// More positions for the search to begin from, so that the theorem is compared on them too.
    fn other_starts(&self) -> Box<dyn Iterator<Item = Position> + '_> {
        Box::new(std::iter::empty())
    }

    /// The name of the theorem that [`Self::grundy`] applies, if one covers these rules.
    fn theorem(&self) -> Option<&'static str>;

    fn grundy(&self, position: &[u64]) -> u64;

    /// The moves from the start to positions of Grundy value `value`. It may stop once it has more than [`MAX_LISTED`].
    fn moves_to(&self, value: u64, budget: &Budget) -> Result<Vec<Position>, Limit> {
        let (mut moves, mut has_room) = (Vec::new(), Ok(true));
        self.each_move(&self.start(), &mut |next| {
            if has_room == Ok(true) && self.grundy(&next) == value {
                has_room = list_move(&mut moves, next, budget);
            }
        });
        budget.check_time()?;
        has_room.map(|_| moves)
    }

    /// The position as the command line takes it.
    fn show(&self, position: &[u64]) -> String {
        joined_by_commas(position)
    }

    /// The theorem for misère play, if the game has one.
    fn misere(&self) -> Option<&dyn MisereTheorem> {
        None
    }
}

/// A theorem for the variant in which the player who moves last loses.
pub trait MisereTheorem {
    fn wins(&self, position: &[u64]) -> bool;

    fn winning_moves(&self) -> Vec<Position>;
}

/// Who wins from the start of a game, and how.
#[derive(Debug, Clone)]
pub struct Evaluation {
    pub first_wins: bool,
    /// The positions that the winning moves lead to. A list longer than [`MAX_LISTED`] may be incomplete.
    pub winning_moves: Vec<Position>,
    pub grundy: Option<u64>,
    pub plies: Option<u32>,
    pub search: Option<SearchCounts>,
}

/// Solves `game` by search if `exhaustive` says so, and else by its theorem. By default it is searched if it is small
/// or has no theorem.
pub fn solve(
    game: &dyn Impartial,
    misere: bool,
    exhaustive: Option<bool>,
    budget: &Budget,
) -> Result<Evaluation> {
    let has_theorem = if misere { game.misere().is_some() } else { game.theorem().is_some() };
    let (start, (positions, moves)) = (game.start(), game.size());
    let work = positions.saturating_mul(moves).saturating_mul(1 + start.len() as u128 / 16);
    if exhaustive.unwrap_or(!has_theorem || work <= SMALL) {
        return Ok(search(&ImpartialArena { game, misere }, has_theorem, budget)?);
    }
    if !has_theorem {
        return Err(Error::input("no theorem covers these rules: use --method search"));
    }
    let grundy = (!misere).then(|| game.grundy(&start));
    let (first_wins, winning_moves) = match game.misere().filter(|_| misere) {
        Some(theorem) => (theorem.wins(&start), theorem.winning_moves()),
        None => (grundy != Some(0), game.moves_to(0, budget)?),
    };
    Ok(Evaluation { first_wins, winning_moves, grundy, plies: None, search: None })
}

/// Adds `next` to a list of moves, if the budget allows. Returns whether the list has room for another.
fn list_move(moves: &mut Vec<Position>, next: Position, budget: &Budget) -> Result<bool, Limit> {
    budget.require((moves.len() as u128 + 1) * size_of_val(&next[..]) as u128)?;
    moves.push(next);
    Ok(moves.len() <= MAX_LISTED)
}

struct ImpartialArena<'a> {
    game: &'a dyn Impartial,
    misere: bool,
}

impl Arena for ImpartialArena<'_> {
    type Position = Position;

    fn start(&self) -> Position {
        self.game.canonical(self.game.start())
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Position>) {
        self.game.each_move(position, &mut |next| moves.push(self.game.canonical(next)));
    }

    fn wins_when_stuck(&self, _: &Position) -> bool {
        self.misere
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        // The allocator adds a header to each block.
        position.capacity() * size_of::<u64>() + 16
    }
}

fn search(arena: &ImpartialArena, has_theorem: bool, budget: &Budget) -> Result<Evaluation, Limit> {
    let &ImpartialArena { game, misere } = arena;
    let start = arena.start();
    // All the successors of one position are in memory at once.
    budget.require(game.size().1.saturating_mul(64 + arena.heap_bytes(&start) as u128))?;
    let values =
        backward::evaluate(arena, std::iter::once(start.clone()).chain(game.other_starts()), budget)?;

    let disagrees = |(position, value): &(&Position, &backward::Value)| match game.misere().filter(|_| misere)
    {
        Some(theorem) => theorem.wins(position) != value.wins,
        None => game.grundy(position) != u64::from(value.grundy) || value.wins != (value.grundy != 0),
    };
    let theorem_exceptions = has_theorem.then(|| values.of.iter().filter(disagrees).count() as u64);
    let (mut winning_moves, mut first_moves) = (Vec::new(), 0);
    game.each_move(&game.start(), &mut |next| {
        first_moves += 1;
        if !values.of[&game.canonical(next.clone())].wins {
            winning_moves.push(next);
        }
    });
    let value = values.of[&start];
    Ok(Evaluation {
        first_wins: value.wins,
        winning_moves,
        grundy: (!misere).then_some(value.grundy.into()),
        plies: Some(value.plies),
        search: Some(SearchCounts { positions: values.of.len() as u64, first_moves, theorem_exceptions }),
    })
}

pub fn joined_by_commas(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(",")
}

/// Reads numbers that commas, spaces or plus signs separate. Messages call one of them `what`.
pub fn read_numbers(text: &str, what: &str) -> Result<Vec<u64>> {
    const MOST: usize = 1000;
    let items = text.split(|sign: char| ",;+()[]*".contains(sign) || sign.is_whitespace());
    let number = |item: &str| {
        let shown = crate::base::words::printable(item);
        item.parse().map_err(|_| {
            Error::input(format!("`{shown}` is not {what}: write a whole number from 0 to 2^64 - 1"))
        })
    };
    let numbers: Vec<u64> = items.filter(|item| !item.is_empty()).map(number).collect::<Result<_>>()?;
    if numbers.is_empty() || numbers.len() > MOST {
        return Err(Error::input(format!(
            "give from 1 to {MOST} numbers, separated by commas, each of them {what}"
        )));
    }
    Ok(numbers)
}
