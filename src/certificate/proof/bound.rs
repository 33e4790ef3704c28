//! The bound on rounds that follows from a proof: its deadline, or else the number of values that its ranks can take.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::{Deadline, Linear, Model};

/// What a bound is written in. `m` is the greatest absolute value that a memory may hold.
const NAMES: [&str; 3] = ["width", "height", "m"];

/// A polynomial, divided by a positive number and rounded down.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bound {
    /// The coefficients, keyed by the power of each of [`NAMES`].
    terms: BTreeMap<[u32; 3], BigInt>,
    divisor: i64,
}

impl From<&Deadline> for Bound {
    fn from(deadline: &Deadline) -> Self {
        let constants = deadline.most.0.values().map(|coefficient| BigInt::from(coefficient.constant));
        let common = constants.fold(BigInt::from(deadline.unit), num_integer::gcd);
        let mut bound =
            Self { terms: BTreeMap::new(), divisor: (deadline.unit / &common).try_into().unwrap_or(1) };
        for (sides, coefficient) in &deadline.most.0 {
            let powers = ['w', 'h', 'm'].map(|side| sides.matches(side).count() as u32);
            *bound.terms.entry(powers).or_default() += coefficient.constant / &common;
        }
        bound.terms.retain(|_, coefficient| !coefficient.is_zero());
        bound
    }
}

/// The multiples of `width - 1`, `height - 1`, `m` and 1. None of the four is negative.
type Affine = [BigInt; 4];

impl Bound {
    /// At least the number of values that `ranks` can take together, from the entry `level` on.
    pub(super) fn count(model: &Model, ranks: &[&[Linear]], level: usize) -> Self {
        if ranks.iter().all(|rank| rank.len() <= level) {
            return Self { terms: BTreeMap::from([([0; 3], BigInt::one())]), divisor: 1 };
        }
        let zero = Linear::default();
        let entries = ranks.iter().map(|rank| rank.get(level).unwrap_or(&zero));
        let mut total = Self { terms: BTreeMap::new(), divisor: 1 };
        if entries.clone().all(|entry| entry.as_constant().is_some()) {
            let mut groups: BTreeMap<i64, Vec<&[Linear]>> = BTreeMap::new();
            for (entry, rank) in entries.zip(ranks) {
                groups.entry(entry.constant).or_default().push(rank);
            }
            for group in groups.values() {
                total.add(&Self::count(model, group, level + 1), None, &BigInt::one());
            }
            return total;
        }
        let distinct: std::collections::BTreeSet<&Linear> = entries.collect();
        let extremes: Vec<[Affine; 2]> = distinct.into_iter().map(|entry| extremes(model, entry)).collect();
        let [width, height, memory, constant] = std::array::from_fn(|part| {
            let least = extremes.iter().map(|[low, _]| &low[part]).min().cloned().unwrap_or_default();
            extremes.iter().map(|[_, high]| &high[part]).max().cloned().unwrap_or_default() - least
        });
        let constant: BigInt = constant + 1 - &width - &height;
        let rest = Self::count(model, ranks, level + 1);
        for (name, factor) in [(Some(0), width), (Some(1), height), (Some(2), memory), (None, constant)] {
            total.add(&rest, name, &factor.max(BigInt::zero()));
        }
        total
    }

    /// Adds `other` times `factor`, and times the variable `name` if there is one.
    fn add(&mut self, other: &Self, name: Option<usize>, factor: &BigInt) {
        for (powers, coefficient) in other.terms.iter().filter(|_| !factor.is_zero()) {
            let powers = std::array::from_fn(|index| powers[index] + u32::from(name == Some(index)));
            *self.terms.entry(powers).or_default() += coefficient * factor;
        }
    }

    /// Its value on one board, where no memory may be further than `memory` from 0.
    #[cfg(test)]
    pub fn at(&self, width: u64, height: u64, memory: u64) -> BigInt {
        let term = |(powers, coefficient): (&[u32; 3], &BigInt)| {
            let factors = [width, height, memory].into_iter().zip(powers);
            factors.map(|(value, &power)| BigInt::from(value).pow(power)).product::<BigInt>() * coefficient
        };
        self.terms.iter().map(term).sum::<BigInt>() / self.divisor
    }

    /// A clause that explains `m` if it occurs, or nothing.
    pub fn gloss(&self) -> &'static str {
        match self.terms.keys().any(|powers| powers[2] > 0) {
            true => ", where m is the greatest absolute value that a memory may hold",
            false => "",
        }
    }
}

/// The least and the greatest value of `entry` over all states.
fn extremes(model: &Model, entry: &Linear) -> [Affine; 2] {
    let mut both: [Affine; 2] = Default::default();
    let mut add = |part: usize, low: i128, high: i128| {
        both[0][part] += low;
        both[1][part] += high;
    };
    add(3, entry.constant.into(), entry.constant.into());
    for &(symbol, coefficient) in entry.terms() {
        let (axis, coefficient) = (symbol % 2, i128::from(coefficient));
        if model.memory().contains(&symbol) {
            add(2, -coefficient.abs(), coefficient.abs());
            continue;
        }
        if symbol < 2 {
            add(axis, coefficient, coefficient);
        } else {
            add(axis, coefficient.min(0), coefficient.max(0));
        }
        let is_offset = symbol >= 4 && model.wraps[axis];
        if !is_offset {
            add(3, coefficient, coefficient);
        }
    }
    both
}

impl fmt::Display for Bound {
    /// Writes it as Python would read it, highest degree first.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terms: Vec<_> = self.terms.iter().collect();
        terms.sort_by_key(|(powers, _)| std::cmp::Reverse((powers.iter().sum::<u32>(), **powers)));
        let mut text = String::new();
        for (powers, coefficient) in terms {
            let number =
                (!coefficient.abs().is_one() || *powers == [0; 3]).then(|| coefficient.abs().to_string());
            let names = NAMES.iter().zip(powers).filter(|(_, power)| **power > 0);
            let names = names
                .map(|(name, &power)| if power == 1 { (*name).into() } else { format!("{name}**{power}") });
            text += if coefficient.is_negative() { " - " } else { " + " };
            text += &number.into_iter().chain(names).collect::<Vec<_>>().join("*");
        }
        let sum = text.strip_prefix(" + ").map_or_else(|| format!("0{text}"), String::from);
        if self.divisor == 1 { out.write_str(&sum) } else { write!(out, "({sum}) // {}", self.divisor) }
    }
}
