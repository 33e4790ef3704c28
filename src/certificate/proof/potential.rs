//! Potentials: polynomials in the sides whose coefficients are linear in the state. They bound the rounds of a play.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Cases, Linear, Oracle, Stop};

/// The greatest number of sides in one product.
const MAX_DEGREE: usize = 12;

/// A sum of terms. Each is a linear expression times a product of sides, which its key spells with `w` and `h`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Potential(pub BTreeMap<String, Linear>);

impl From<i64> for Potential {
    fn from(constant: i64) -> Self {
        Self(BTreeMap::from([(String::new(), constant.into())]))
    }
}

impl Potential {
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether each key is a product of sides, and each coefficient reads only the symbols below `end`.
    pub(super) fn is_well_formed(&self, end: usize) -> bool {
        self.0.iter().all(|(sides, linear)| {
            sides.len() <= MAX_DEGREE && sides.chars().all(|side| "wh".contains(side)) && linear.is_below(end)
        })
    }

    /// Adds `factor` times `linear` to the coefficient of `sides`.
    pub fn add(&mut self, sides: &str, factor: i64, linear: &Linear) -> Result<(), Stop> {
        self.0.entry(sides.into()).or_default().add(factor, linear)
    }

    /// Whether it is shown to exceed `other`, read at `state`, by `margin` or more.
    ///
    /// From the longest products down, each coefficient is replaced by a constant that it is shown not to go below.
    /// That constant times the product's last side then joins the coefficient of the rest of the product.
    pub(super) fn exceeds(
        &self,
        cases: &mut Cases<impl Oracle>,
        other: &Self,
        state: &[Linear],
        margin: i64,
    ) -> Result<bool, Stop> {
        let mut rest = self.clone();
        rest.add("", -1, &margin.into())?;
        for (sides, linear) in &other.0 {
            rest.add(sides, -1, &linear.at(state)?)?;
        }
        // A key sorts after its prefixes, so the empty one comes last.
        while let Some((mut sides, coefficient)) = rest.0.pop_last() {
            let Some(side) = sides.pop() else { return cases.implies(coefficient) };
            let least = cases.oracle.floor(&cases.facts, &coefficient).unwrap_or(0);
            if !cases.implies(coefficient.minus(&least.into())?)? {
                break;
            }
            rest.add(&sides, least, &Linear::symbol((side == 'h').into()))?;
        }
        Ok(false)
    }
}
