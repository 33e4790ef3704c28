//! The product of a strategy and a board: verdicts and lemmas.
//!
//! Only positions with the ghosts to move and Pac-Man free are states. One edge is a whole round, so the automaton
//! has a cycle exactly when Pac-Man can last for ever, and a state's height is the rounds that he can hold out.

mod explore;
mod lemmas;
mod marks;
mod moves;
mod placements;
mod product;
mod quick;
mod shear;
#[cfg(test)]
mod tests;
mod trace;
mod verification;

pub use crate::chase::Verdict;
use explore::{Explored, Summary};
pub use lemmas::{LemmaOutcome, LemmaResult};
use marks::{Marks, with_store};
pub use placements::Placements;
use product::{OnFault, Product, Stop};
pub use trace::{Ending, Scene, Trace, Turn, unless_limit};
pub use verification::Verification;

use crate::base::{Budget, Limit, Result};
use crate::board::Board;
use crate::chase::Rules;
use crate::search::{self, Key, Lasso, Shared};
use crate::strategy::{Interpreter, Position, Start, Starts, Strategy};

/// What to verify, beyond the strategy and the board.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where the ghosts start.
    pub start: Start,
    /// The rules of the chase.
    pub rules: Rules,
    /// Stop at the first fault found. It then gives no counts, and the trace may not be the shortest.
    pub first: bool,
}

/// Decides whether `strategy` always catches Pac-Man on `board`, in time linear in the reachable states.
pub fn verify(
    strategy: &Strategy,
    board: &Board,
    options: &Options,
    budget: &Budget,
) -> Result<Verification> {
    let interpreter = Interpreter::new(strategy.lower(board.into())?.program, board, options.rules, budget)?;
    let starts = Starts::new(&interpreter, &options.start)?;
    Ok(Automaton::explore(&interpreter, starts, options.first, budget)?.verification)
}

/// An explored automaton, which can still be asked about its states.
pub struct Automaton<'a> {
    pub verification: Verification,
    pub starts: Starts,
    product: Product<'a>,
    /// Absent if the search stopped early.
    marks: Option<Marks>,
}

impl<'a> Automaton<'a> {
    /// Explores everything that `starts` reach; with `first`, only until a fault shows.
    pub fn explore(
        interpreter: &'a Interpreter<'a>,
        starts: Starts,
        first: bool,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        Self::explore_product(Product::new(interpreter, budget)?, starts, first)
    }

    fn explore_product(product: Product<'a>, starts: Starts, first: bool) -> Result<Self, Limit> {
        let blank =
            |verdict| Verification::new(verdict, starts.describe(product.interpreter), product.interpreter);
        let (verification, marks) = match explore::explore(&product, &starts, OnFault::Stop, None, first)? {
            Explored::Whole(marks, summary) => {
                (whole(&product, &starts, &marks, summary, blank)?, Some(marks))
            }
            Explored::Fault { start } => {
                let path = if first {
                    product.path_to_fault(|| [start].into_iter())?
                } else {
                    product.number_starts(&starts)?;
                    product.path_to_fault(|| product.start_keys(&starts))?
                };
                let stem_rounds = (!first).then(|| path.len() as u64 - 1);
                let trace = Trace::to_fault(&product, &path)?;
                (Verification { stem_rounds, trace: Some(trace), ..blank(Verdict::Illegal) }, None)
            }
            Explored::Cycle { start, knot } => {
                let trace = Trace::of_lasso(&product, &lasso_through(&product, start, knot)?)?;
                (Verification { trace: Some(trace), ..blank(Verdict::Escapes) }, None)
            }
        };
        Ok(Self { verification, starts, product, marks })
    }

    /// The result, without the memory that the states hold.
    pub fn into_verification(self) -> Verification {
        self.verification
    }

    pub fn interpreter(&self) -> &'a Interpreter<'a> {
        self.product.interpreter
    }

    /// The most rounds that Pac-Man lasts from a reachable `position`, with the ghosts to move. It is `None` where he
    /// escapes, for any other position, and after a search that stopped early.
    pub fn rounds(&self, position: &Position) -> Option<u32> {
        self.marks.as_ref()?.mark(self.product.key(position).ok()?).height()
    }

    /// Calls `each` on every reachable position from which capture is certain, with its rounds, in no fixed order.
    pub fn for_each_state(
        &self,
        mut each: impl FnMut(&Position, u32) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let Some(marks) = &self.marks else { return Ok(()) };
        with_store!(marks, store => (0..store.parts()).flat_map(|part| store.part(part)).try_for_each(|key| {
            self.product.budget.check_time()?;
            store.mark(key).height().map_or(Ok(()), |rounds| each(&self.product.position(key), rounds))
        }))
    }

    /// The play to show: the counterexample, or else a longest chase. There is none if Pac-Man has nowhere to start.
    pub fn play(&self) -> Result<Option<Trace>, Limit> {
        let (Some(start), Some(marks)) = (&self.verification.worst_start, &self.marks) else {
            return Ok(self.verification.trace.clone());
        };
        let mut walker = self.product.walker(OnFault::End, None);
        let mut path = vec![self.product.key(start)?];
        while let Some(next) =
            walker.collect(path[path.len() - 1])?.into_iter().rev().max_by_key(|&key| marks.mark(key))
        {
            path.push(next);
        }
        Trace::new(&self.product, &path, Ending::Capture).map(Some)
    }
}

/// The verdict of a search that met no fault.
fn whole(
    product: &Product,
    starts: &Starts,
    marks: &Marks,
    summary: Summary,
    blank: impl Fn(Verdict) -> Verification,
) -> Result<Verification, Limit> {
    let verification = if summary.escaping == 0 {
        let worst_start = summary.worst.map(|(_, key)| product.position(key));
        let rounds = summary.worst.map_or(0, |(rounds, _)| rounds);
        Verification { rounds: Some(rounds), worst_start, ..blank(Verdict::Captures) }
    } else {
        let lasso = product.shortest_lasso(starts, marks, None)?;
        Verification {
            escaping_starts: Some(summary.escaping),
            stem_rounds: Some(lasso.loop_start as u64),
            trace: Some(Trace::of_lasso(product, &lasso)?),
            ..blank(Verdict::Escapes)
        }
    };
    let lemmas = lemmas::check(product, starts, marks, summary.escaping > 0)?;
    Ok(Verification {
        states: Some(marks.count()),
        starts: Some(summary.starts),
        lemmas: Some(lemmas),
        ..verification
    })
}

/// A lasso from `start` whose cycle is a shortest one through `knot`.
fn lasso_through(product: &Product, start: Key, knot: Key) -> Result<Lasso<Key>, Limit> {
    let mut walker = product.walker(OnFault::End, None);
    let stem =
        search::shortest_path(&mut walker, || [start].into_iter(), |key| Ok(key == knot), product.budget);
    let cycle = search::shortest_cycle(&mut walker, knot, product.budget);
    let found = stem.map_err(Stop::into_limit)?.zip(cycle.map_err(Stop::into_limit)?);
    let (stem, cycle) = found.expect("the search reached this cycle from this start");
    Ok(Lasso::new(stem, cycle))
}
