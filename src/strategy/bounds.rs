//! Interval arithmetic, which lets the compiler drop the checks that cannot fail.

use super::ir::{Binary, Unary};

/// Every value that something may take lies in `low..=high`. The ends are wider than the values, so that a result
/// that may overflow shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub low: i128,
    pub high: i128,
}

impl Bounds {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low: low as i128, high: high as i128 }
    }

    pub fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low as i64)
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value.into())
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn may_overflow(self) -> bool {
        self.union(Self::ANY) != Self::ANY
    }

    /// What is left once overflow has been checked for.
    pub fn clamped(self) -> Self {
        let clamp = |end: i128| end.clamp(Self::ANY.low, Self::ANY.high);
        Self { low: clamp(self.low), high: clamp(self.high) }
    }

    pub fn unary(op: Unary, a: Self) -> Self {
        match op {
            Unary::Abs => Self { low: 0, high: a.magnitude() },
            Unary::Sign => Self { low: a.low.signum(), high: a.high.signum() },
        }
    }

    pub fn binary(op: Binary, a: Self, b: Self) -> Self {
        let (low, high) = match op {
            Binary::Add => (a.low + b.low, a.high + b.high),
            Binary::Sub => (a.low - b.high, a.high - b.low),
            Binary::Mul => {
                let corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
                corners
                    .into_iter()
                    .fold((i128::MAX, i128::MIN), |(low, high), end| (low.min(end), high.max(end)))
            }
            Binary::FloorDiv if b.low > 0 => (a.low.min(0), a.high.max(0)),
            Binary::FloorDiv => (-a.magnitude(), a.magnitude()),
            Binary::FloorMod => ((b.low + 1).min(0), (b.high - 1).max(0)),
            Binary::Min => (a.low.min(b.low), a.high.min(b.high)),
            Binary::Max => (a.low.max(b.low), a.high.max(b.high)),
            Binary::Less | Binary::LessOrEqual | Binary::Equal | Binary::NotEqual => (0, 1),
        };
        Self { low, high }
    }

    fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::compile::tests::{BINARY, integers};

    /// A value, and bounds that hold it.
    fn bounded() -> impl Strategy<Value = (i64, Bounds)> {
        [integers(), integers(), integers()].prop_map(|mut three| {
            three.sort_unstable();
            (three[1], Bounds::new(three[0], three[2]))
        })
    }

    proptest! {
        #![proptest_config(crate::base::seeded(3000))]

        #[test]
        fn bounds_hold_every_result_and_show_every_overflow((a, around_a) in bounded(), (b, around_b) in bounded()) {
            let holds = |result: Option<i64>, bounds: Bounds| result.map_or(bounds.may_overflow(), |value| bounds.contains(value));
            for op in BINARY.into_iter().filter(|op| b != 0 || !matches!(op, Binary::FloorDiv | Binary::FloorMod)) {
                prop_assert!(holds(op.apply(a, b), Bounds::binary(op, around_a, around_b)), "{op:?}");
            }
            for op in [Unary::Abs, Unary::Sign] {
                prop_assert!(holds(op.apply(a), Bounds::unary(op, around_a)), "{op:?}");
            }
        }
    }
}
