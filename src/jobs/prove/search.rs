//! The search for a proof of one goal, from every placement if that can be, and else from the starts asked for.

use crate::base::{Budget, Limit};
use crate::certificate::proof::{Claim, Covered, Model, Stop};
use crate::prove::{Attempt, Found};
use crate::report::{Condition, Obstacle};
use crate::strategy::ir::Program;

pub struct Search<'a> {
    /// A proof from every placement says more, and is usually the easier one, so it goes first while it may exist.
    pub wider: Option<Attempt<'a>>,
    asked: Result<Attempt<'a>, Stop>,
    /// The proof, and a condition on the sizes that it leaves out.
    pub found: Option<(Found, Condition)>,
    /// The time-out or the memory budget, if one of them ended an attempt.
    pub limit: Option<Limit>,
}

impl<'a> Search<'a> {
    /// With `polishes`, a proof gets an outline and as low a bound on rounds as can be found.
    pub fn new(program: &'a Program, claim: Claim, polishes: bool, budget: &'a Budget) -> Self {
        let attempt = |claim| Model::new(program, claim).map(|model| Attempt::new(model, polishes, budget));
        let wider = (claim.starts != Covered::Any).then(|| Claim { starts: Covered::Any, ..claim.clone() });
        Self {
            wider: wider.and_then(|claim| attempt(claim).ok()),
            asked: attempt(claim),
            found: None,
            limit: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.found.is_some() || self.wider.iter().chain(&self.asked).all(|attempt| attempt.is_over)
    }

    /// Lets the first live attempt go on up to `steps` on its clock, and the second up to a quarter of that.
    pub fn advance(&mut self, mut steps: u64) {
        for attempt in self.wider.iter_mut().chain(&mut self.asked).filter(|attempt| !attempt.is_over) {
            if self.found.is_some() {
                return;
            }
            match attempt.advance(steps) {
                Ok(found) => self.found = found.map(|found| (found, attempt.bad_sizes().unwrap_or_default())),
                Err(Stop::Limit(limit)) => self.limit = Some(limit),
                Err(_) => {}
            }
            steps /= if attempt.is_over { 1 } else { 4 };
        }
    }

    pub fn obstacle(&self) -> Obstacle {
        self.asked.as_ref().map_or_else(|stop| stop.clone().into(), Attempt::obstacle)
    }
}
