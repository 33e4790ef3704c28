//! Euclid's game: a move subtracts a multiple of the smaller of two numbers from the larger.

use super::{Impartial, Position, read_numbers};
use crate::base::{Budget, Error, Limit, Result};

#[derive(Debug, Clone, Copy)]
pub struct Euclid {
    pub pair: [u64; 2],
    /// Whether a move may reach 0, which ends the game.
    pub allow_zero: bool,
    /// Whether a search also covers every pair of smaller numbers.
    pub all_pairs: bool,
}

impl Euclid {
    pub fn read(text: &str) -> Result<Self> {
        match read_numbers(text, "a positive number")?[..] {
            [a, b] if a > 0 && b > 0 => Ok(Self { pair: [a, b], allow_zero: false, all_pairs: false }),
            _ => Err(Error::input("Euclid's game takes two positive numbers, such as 7,38")),
        }
    }

    /// The moves from `pair` after which the changed number, divided by the other, has one of these increasing `quotients`.
    fn moves(&self, pair: &[u64], quotients: impl Iterator<Item = u64>) -> impl Iterator<Item = Position> {
        let (small, large, first_is_large) = (pair[0].min(pair[1]), pair[0].max(pair[1]), pair[0] > pair[1]);
        let times = large.checked_div(small).unwrap_or(0);
        let left = quotients
            .take_while(move |&quotient| quotient < times)
            .map(move |quotient| quotient * small + large % small);
        left.filter(|&left| left > 0 || self.allow_zero)
            .map(move |left| if first_is_large { vec![left, small] } else { vec![small, left] })
    }
}

impl Impartial for Euclid {
    fn start(&self) -> Position {
        self.pair.to_vec()
    }

    fn each_move(&self, pair: &[u64], each: &mut dyn FnMut(Position)) {
        self.moves(pair, 0..).for_each(each);
    }

    fn size(&self) -> (u128, u128) {
        let [mut a, mut b] = self.pair.map(u128::from);
        let (mut positions, mut moves) = (1, 1);
        while b > 0 {
            (positions, moves) = (positions + a / b, moves.max(a / b));
            (a, b) = (b, a % b);
        }
        (positions, if self.all_pairs { self.pair[0].max(self.pair[1]).into() } else { moves })
    }

    fn other_starts(&self) -> Box<dyn Iterator<Item = Position> + '_> {
        let [first, second] = if self.all_pairs { self.pair } else { [0, 0] };
        Box::new((1..=first).flat_map(move |a| (1..=second).map(move |b| vec![a, b])))
    }

    fn theorem(&self) -> Option<&'static str> {
        (!self.allow_zero)
            .then_some("the formula for the Grundy value of (n, m), the whole part of |n/m - m/n|")
    }

    fn grundy(&self, pair: &[u64]) -> u64 {
        let (a, b) = (u128::from(pair[0]), u128::from(pair[1]));
        ((a * a).abs_diff(b * b) / (a * b)) as u64
    }

    fn moves_to(&self, value: u64, _: &Budget) -> Result<Vec<Position>, Limit> {
        // A position whose quotient is q > 0 has the value q or q - 1.
        let quotients = std::iter::once(0).chain(value.max(1)..=value.saturating_add(1));
        Ok(self.moves(&self.pair, quotients).filter(|next| self.grundy(next) == value).collect())
    }
}
