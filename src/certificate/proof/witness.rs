//! The checker's use of a solver that it does not trust: each answer comes with a witness, which is added up here.

use super::{Linear, Oracle, Stop};

/// Shows that a test has one value: with the other value, a sum of facts would be a negative constant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Witness {
    pub value: bool,
    /// The place of each fact, and its multiplier. The place after the last fact is the test with the other value.
    pub sum: Vec<(usize, i64)>,
}

/// Linear arithmetic from outside the trusted base. A wrong answer can only make the checker reject a proof.
pub trait Solver: Default {
    /// A witness that `test` has one value wherever all the `facts` hold.
    fn witness(&mut self, facts: &[Linear], test: &Linear) -> Result<Option<Witness>, Stop>;

    /// See [`Oracle::cut`].
    fn cut(&mut self, facts: &[Linear]) -> Option<Linear>;

    /// See [`Oracle::floor`].
    fn floor(&mut self, facts: &[Linear], value: &Linear) -> Option<i64>;
}

/// Passes on those answers of a solver whose witnesses add up.
#[derive(Default)]
pub struct Sceptic<S>(pub S);

impl<S: Solver> Oracle for Sceptic<S> {
    fn settle(&mut self, facts: &[Linear], test: &Linear) -> Result<Option<bool>, Stop> {
        let Some(witness) = self.0.witness(facts, test)? else { return Ok(None) };
        let wrong = || Stop::Rejected("a witness does not show that its case is impossible".into());
        let other_value = if witness.value { test.negation()? } else { test.clone() };
        let mut sum = Linear::default();
        for &(place, multiplier) in &witness.sum {
            let fact = if place == facts.len() { Some(&other_value) } else { facts.get(place) };
            sum.add(multiplier, fact.filter(|_| multiplier > 0).ok_or_else(wrong)?)?;
        }
        if sum.as_constant().is_some_and(|sum| sum < 0) { Ok(Some(witness.value)) } else { Err(wrong()) }
    }

    fn cut(&mut self, facts: &[Linear]) -> Option<Linear> {
        self.0.cut(facts)
    }

    fn floor(&mut self, facts: &[Linear], value: &Linear) -> Option<i64> {
        self.0.floor(facts, value)
    }
}
