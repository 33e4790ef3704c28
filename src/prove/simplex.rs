//! An exact simplex method for the small systems that arise along one symbolic run.
//!
//! It keeps a vertex: as many rows as there are symbols, each 0 there, with the inverse of their matrix in integers
//! over one denominator. Consecutive questions share most of their facts, so most take no pivot at all. Where a
//! number overflows it answers that anything is possible, which only costs precision.

use crate::certificate::proof::{Linear, Oracle, Solver, Stop, Witness};

/// Bland's rule cannot cycle, so this only bounds the work on a hostile system.
const MAX_PIVOTS: usize = 1000;

/// The most cuts spent on finding an integer point.
const MAX_CUTS: usize = 40;

#[derive(Debug, Clone)]
pub struct Simplex {
    /// The expression that is 0 on each row, after its place among the facts. A row with no place may take any value.
    rows: Vec<(Option<usize>, Linear)>,
    /// For each symbol: its value at the vertex, and then its coefficient on each row, all times `denominator`.
    inverse: Vec<Vec<i64>>,
    denominator: i64,
}

impl Default for Simplex {
    fn default() -> Self {
        Self { rows: Vec::new(), inverse: Vec::new(), denominator: 1 }
    }
}

impl Solver for Simplex {
    /// It finds a witness whenever there is one over the rationals.
    fn witness(&mut self, facts: &[Linear], test: &Linear) -> Result<Option<Witness>, Stop> {
        for (value, other) in [(true, &test.negation()?), (false, test)] {
            match self.contradiction(facts, other) {
                Some(Some(sum)) => return Ok(Some(Witness { value, sum })),
                Some(None) => {}
                None => *self = Self::default(),
            }
        }
        Ok(None)
    }

    /// Gomory's cut, for the first symbol that is fractional at the vertex.
    fn cut(&mut self, facts: &[Linear]) -> Option<Linear> {
        if !self.find_vertex(facts) {
            return None;
        }
        let entries = self.inverse.iter().find(|entries| entries[0] % self.denominator != 0)?;
        // Every coefficient of this sum is a multiple of the denominator, and its constant is not.
        let mut sum = Linear::default();
        for ((_, row), entry) in self.rows.iter().zip(&entries[1..]) {
            sum.add(entry.checked_neg()?.rem_euclid(self.denominator), row).ok()?;
        }
        Some(sum.tightened())
    }

    fn floor(&mut self, facts: &[Linear], value: &Linear) -> Option<i64> {
        self.ceiling(facts, &value.times(-1).ok()?)?.checked_neg()
    }
}

impl Simplex {
    /// Moves to a vertex where all the `facts` hold, and says whether it found one.
    fn find_vertex(&mut self, facts: &[Linear]) -> bool {
        let found = self.contradiction(facts, &Linear::default());
        if found.is_none() {
            *self = Self::default();
        }
        found == Some(None)
    }

    /// Whether the next vertex where the `facts` hold is a point in integers.
    pub fn has_integer_vertex(&mut self, facts: &[Linear]) -> bool {
        self.find_vertex(facts) && self.inverse.iter().all(|entries| entries[0] % self.denominator == 0)
    }

    /// Integers where the `facts` hold, up to the last symbol that they mention. It adds cuts to the facts.
    pub fn integer_point(&mut self, facts: &mut Vec<Linear>) -> Option<Vec<i64>> {
        for _ in 0..MAX_CUTS {
            let Some(cut) = Solver::cut(self, facts) else {
                return self
                    .find_vertex(facts)
                    .then(|| self.inverse.iter().map(|entries| entries[0] / self.denominator).collect());
            };
            facts.push(if self.implies(facts, &cut.negation().ok()?) { cut.negation().ok()? } else { cut });
        }
        None
    }

    /// Whether `facts` are shown to give `test`.
    pub fn implies(&mut self, facts: &[Linear], test: &Linear) -> bool {
        matches!(self.settle(facts, test), Ok(Some(true)))
    }

    /// An integer that `objective` cannot exceed, even at a rational point, where `facts` hold.
    pub fn ceiling(&mut self, facts: &[Linear], objective: &Linear) -> Option<i64> {
        if let Some(constant) = objective.as_constant() {
            return Some(constant);
        }
        self.maximum(facts, objective).unwrap_or_else(|| {
            *self = Self::default();
            None
        })
    }

    /// The outer `None` is an overflow.
    fn maximum(&mut self, facts: &[Linear], objective: &Linear) -> Option<Option<i64>> {
        self.make_room(objective);
        if self.contradiction(facts, &Linear::default())?.is_some() {
            return Some(Some(i64::MIN));
        }
        for _ in 0..MAX_PIVOTS {
            let gains = self.express(objective)?;
            let Some(row) = self.row_that_raises(&gains) else {
                return Some(Some(num_integer::div_ceil(gains[0], self.denominator)));
            };
            // Move along that row until the first fact reaches 0.
            let mut first: Option<(usize, i128, i128)> = None;
            for (place, fact) in facts.iter().enumerate() {
                let speed = -i128::from(self.entry(fact, row + 1)?) * i128::from(gains[row + 1].signum());
                if speed > 0 {
                    let room = i128::from(self.entry(fact, 0)?);
                    if first.is_none_or(|(_, least, its_speed)| room * its_speed < least * speed) {
                        first = Some((place, room, speed));
                    }
                }
            }
            let Some((place, ..)) = first else { return Some(None) };
            self.pivot(row, place, &facts[place], &self.express(&facts[place])?)?;
        }
        None
    }

    /// Multipliers that add `facts` and `last` up to a negative constant. The outer `None` is an overflow.
    fn contradiction(&mut self, facts: &[Linear], last: &Linear) -> Option<Option<Vec<(usize, i64)>>> {
        let all = || facts.iter().chain([last]);
        all().for_each(|fact| self.make_room(fact));
        for (place, fact) in &mut self.rows {
            place.take_if(|place| all().nth(*place) != Some(fact));
        }
        for _ in 0..MAX_PIVOTS {
            let broken =
                all().enumerate().find(|(_, fact)| self.entry(fact, 0).is_none_or(|value| value < 0));
            let Some((place, fact)) = broken else { return Some(None) };
            let gains = self.express(fact)?;
            let Some(row) = self.row_that_raises(&gains) else {
                let mut sum = vec![(place, self.denominator)];
                for (row, gain) in self.rows.iter().zip(&gains[1..]).filter(|(_, gain)| **gain != 0) {
                    sum.push((row.0?, gain.checked_neg()?));
                }
                sum.sort_unstable();
                return Some(Some(sum));
            };
            self.pivot(row, place, fact, &gains)?;
        }
        None
    }

    fn make_room(&mut self, fact: &Linear) {
        while !fact.is_below(self.rows.len()) {
            self.rows.push((None, Linear::symbol(self.rows.len())));
            self.inverse.iter_mut().for_each(|entries| entries.push(0));
            let mut entries = vec![0; self.rows.len()];
            entries.push(self.denominator);
            self.inverse.push(entries);
        }
    }

    /// One entry of [`Self::express`].
    fn entry(&self, fact: &Linear, column: usize) -> Option<i64> {
        let constant = if column == 0 { fact.constant.checked_mul(self.denominator)? } else { 0 };
        fact.terms().iter().try_fold(constant, |sum, &(symbol, coefficient)| {
            sum.checked_add(self.inverse[symbol][column].checked_mul(coefficient)?)
        })
    }

    /// The value of `fact` at the vertex, and then its coefficient on each row, all times the denominator.
    fn express(&self, fact: &Linear) -> Option<Vec<i64>> {
        (0..=self.rows.len()).map(|column| self.entry(fact, column)).collect()
    }

    /// A free row if there is one, else the earliest fact, whose change raises the expression with these `gains`.
    fn row_that_raises(&self, gains: &[i64]) -> Option<usize> {
        let raises = |&row: &usize| gains[row + 1] > 0 || gains[row + 1] < 0 && self.rows[row].0.is_none();
        (0..self.rows.len()).filter(raises).min_by_key(|&row| self.rows[row].0)
    }

    /// Puts `fact` in the place of `row`. The divisions are exact (Bareiss).
    fn pivot(&mut self, row: usize, place: usize, fact: &Linear, gains: &[i64]) -> Option<()> {
        let pivot = gains[row + 1];
        let (size, sign) = (pivot.checked_abs()?, pivot.signum());
        for entries in &mut self.inverse {
            let along = entries[row + 1].checked_mul(sign)?;
            if along == 0 && size == self.denominator {
                continue;
            }
            for (entry, gain) in entries.iter_mut().zip(gains) {
                let scaled = entry.checked_mul(size)?.checked_sub(along.checked_mul(*gain)?)?;
                *entry = if self.denominator == 1 { scaled } else { scaled / self.denominator };
            }
            entries[row + 1] = along;
        }
        self.denominator = size;
        self.rows[row] = (Some(place), fact.clone());
        Some(())
    }
}

impl Oracle for Simplex {
    fn settle(&mut self, facts: &[Linear], test: &Linear) -> Result<Option<bool>, Stop> {
        Ok(self.witness(facts, test)?.map(|witness| witness.value))
    }

    fn cut(&mut self, facts: &[Linear]) -> Option<Linear> {
        Solver::cut(self, facts)
    }

    fn floor(&mut self, facts: &[Linear], value: &Linear) -> Option<i64> {
        Solver::floor(self, facts, value)
    }
}

#[cfg(test)]
mod tests {
    use microlp::{ComparisonOp, OptimizationDirection, Problem};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// The maximum in floating point, which is minus infinity where the facts contradict each other.
    fn plain_maximum(facts: &[Linear], objective: &Linear) -> f64 {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let symbols =
            [0, 1, 2].map(|symbol| problem.add_var(objective.coefficient(symbol) as f64, (-1e5, 1e5)));
        for fact in facts {
            let terms = [0, 1, 2].map(|symbol| (symbols[symbol], fact.coefficient(symbol) as f64));
            problem.add_constraint(terms, ComparisonOp::Ge, -fact.constant as f64);
        }
        problem.solve().map_or(f64::NEG_INFINITY, |solved| {
            solved.solution().unwrap().objective() + objective.constant as f64
        })
    }

    proptest! {
        #![proptest_config(crate::base::seeded(200))]

        #[test]
        fn it_agrees_with_a_floating_point_solver_as_facts_come_and_go(rows in vec(vec(-3..=3_i64, 4), 3..10)) {
            let rows: Vec<Linear> = rows.into_iter().map(Linear::from).filter(|row| !row.is_below(0)).collect();
            let mut simplex = Simplex::default();
            for end in (0..rows.len()).chain((0..rows.len()).rev()) {
                let (facts, test) = (&rows[..end], &rows[end]);
                let maximum = plain_maximum(facts, test);
                let expected = (maximum < 2000.0).then(|| (maximum - 1e-6).ceil() as i64);
                prop_assert_eq!(simplex.ceiling(facts, test), expected);

                let negation = test.negation().unwrap();
                let witness = simplex.witness(facts, test).unwrap();
                prop_assert_eq!(witness.is_some(), maximum.min(plain_maximum(facts, &negation)) < -1e-6);
                if let Some(Witness { value, sum }) = witness {
                    let mut total = Linear::default();
                    for (place, multiplier) in sum {
                        prop_assert!(multiplier > 0);
                        let last = if value { &negation } else { test };
                        total.add(multiplier, facts.get(place).unwrap_or(last)).unwrap();
                    }
                    prop_assert!(total.as_constant().is_some_and(|total| total < 0));
                }
            }
        }
    }
}
