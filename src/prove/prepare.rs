//! The first cuts of a region that plays have reached: along the strategy's own comparisons, and round its faults.

use rayon::prelude::*;

use super::decision::{Decision, Paths, Turn};
use super::partition::{Partition, holds_a_point};
use super::{Measure, Simplex};
use crate::certificate::proof::{Cases, Goal, Linear, Quotient, Stop, Symbol};

/// The most quotients that a state may list.
const MAX_QUOTIENTS: usize = 8;

/// The most tests in the paths through one turn.
const MAX_PATH_NODES: usize = 1_000_000;

/// The most tests on one path that regions follow. Each takes room on the stack.
const MAX_PATH_LENGTH: usize = 400;

/// The next thing to do with a region.
enum Plan {
    /// States must list this quotient before regions can test it.
    List(Quotient),
    /// Cut by a test of the memory, and go no further until a play gets there: most of its values are never reached.
    CutMemory(Linear),
    Follow(Decision),
    /// Cut off the states that pass these tests, where a step has a fault.
    Isolate(Vec<Linear>),
    Done,
}

/// Ends a walk early.
const FOUND: Stop = Stop::Rejected(String::new());

impl Partition<'_> {
    /// Prepares the `pending` regions, or as many as it can before the clock passes `allowance`.
    pub fn prepare(&mut self, mut pending: Vec<usize>, allowance: u64) -> Result<(), Stop> {
        while !pending.is_empty() && self.steps() <= allowance {
            let batch = pending.split_off(pending.len().saturating_sub(64));
            let plans: Vec<_> = batch.par_iter().map(|&region| self.plan(region)).collect();
            for (region, plan) in batch.into_iter().zip(plans) {
                self.apply(region, plan?, &mut pending)?;
            }
        }
        Ok(())
    }

    fn apply(&mut self, mut region: usize, plan: Plan, pending: &mut Vec<usize>) -> Result<(), Stop> {
        match plan {
            Plan::List(quotient) => {
                if !self.model.quotients.contains(&quotient) {
                    self.model.will_read(&quotient.inner);
                    self.model.quotients.push(quotient);
                    self.layout += 1;
                }
                pending.push(region);
            }
            Plan::CutMemory(test) => {
                self.note_threshold(&test)?;
                self.split(region, test);
            }
            Plan::Follow(Decision::Fork(test, sides)) => {
                self.note_threshold(&test)?;
                for (leaf, side) in self.split_if_open(region, &test)?.into_iter().zip(*sides) {
                    leaf.map_or(Ok(()), |leaf| self.apply(leaf, Plan::Follow(side), pending))?;
                }
            }
            Plan::Follow(Decision::Leaf(turn)) => {
                let signs = if turn == Turn::Gives(None) { Vec::new() } else { self.sign_tests(region)? };
                self.nodes[region].turn = Some(turn);
                // Every fault of a plain capture lies in the turn, which the regions now follow.
                self.nodes[region].is_prepared = self.model.claim.goal == Goal::Capture;
                let leaves = self.split_by(region, &signs)?;
                pending.extend(leaves.into_iter().filter(|&leaf| !self.nodes[leaf].is_prepared));
            }
            Plan::Isolate(guard) => {
                for test in guard {
                    let [yes, no] = self.split(region, test);
                    pending.push(no);
                    region = yes;
                }
                pending.push(region);
            }
            Plan::Done => self.nodes[region].is_prepared = true,
        }
        Ok(())
    }

    /// Tests that make each distance from a ghost to Pac-Man linear in `region`.
    fn sign_tests(&self, region: usize) -> Result<Vec<Linear>, Stop> {
        let mut tests = Vec::new();
        for (measure, value) in self.measures.iter().zip(self.values(region)?) {
            if let (Measure::Gap { piece, axis }, None) = (measure, value) {
                let offset = Linear::symbol(2 + 2 * piece + axis).minus(&Linear::symbol(2 + axis))?;
                tests.extend([offset.shifted(-1)?, offset]);
            }
        }
        Ok(tests)
    }

    fn plan(&self, region: usize) -> Result<Plan, Stop> {
        let mut plan = Plan::Done;
        let walked = match (&self.nodes[region].turn, self.model.mover()) {
            (Some(_), _) => self.steps_from(region, &[], &mut |cases, step| {
                if step.is_ok() || !holds_a_point(cases) {
                    return Ok(());
                }
                let guard = Some(self.guard(cases)).filter(|guard| !guard.is_empty());
                plan = self
                    .unlisted_quotient(cases)
                    .map(Plan::List)
                    .or(guard.map(Plan::Isolate))
                    .unwrap_or(Plan::Done);
                Err(FOUND)
            }),
            // An invariant need not tell Pac-Man's many cases apart, so regions do not follow them.
            (None, Some(mover)) => {
                let sides = [Turn::Varies, Turn::Varies].map(Decision::Leaf);
                return Ok(Plan::Follow(Decision::Fork(Linear::symbol(mover).shifted(-1)?, sides.into())));
            }
            (None, None) => self.within(region, |cases| self.plan_turn(cases, &mut plan)),
        };
        match walked {
            Err(stop @ Stop::Limit(_)) => Err(stop),
            // What the evaluator cannot follow matters only if a play gets there, which a later walk finds out.
            Err(stop) if stop != FOUND && self.nodes[region].turn.is_none() => {
                Ok(Plan::Follow(Decision::Leaf(Turn::Fails)))
            }
            _ => Ok(plan),
        }
    }

    fn plan_turn(&self, cases: &mut Cases<Simplex>, plan: &mut Plan) -> Result<(), Stop> {
        let (mut paths, mut lease, dimension) =
            (Paths::default(), self.budget.lease(), self.model.dimension());
        self.model.turn(cases, &mut |cases, moved| {
            if !holds_a_point(cases) {
                return Ok(());
            }
            let assumed = cases.assumed.iter().map(|&place| &cases.facts[place]);
            let reads_memory =
                |test: &&Linear| test.terms().iter().all(|term| self.model.memory().contains(&term.0));
            let first = assumed.clone().find(reads_memory).cloned().map(Plan::CutMemory);
            if let Some(first) = first.or_else(|| self.unlisted_quotient(cases).map(Plan::List)) {
                *plan = first;
                return Err(FOUND);
            }
            if paths.len() > MAX_PATH_NODES || assumed.len() > MAX_PATH_LENGTH {
                return Err(Stop::unsupported("a turn with too many cases to go through"));
            }
            lease.cover(paths.len() * 800).map_err(Stop::Limit)?;
            let turn = match moved {
                Ok(moved) if moved.iter().flatten().all(|number| number.is_below(dimension)) => {
                    Turn::Gives(moved)
                }
                Ok(_) => Turn::Varies,
                Err(stop @ Stop::Limit(_)) => return Err(stop),
                Err(_) => Turn::Fails,
            };
            paths.insert(assumed, turn);
            Ok(())
        })?;
        *plan = Plan::Follow(paths.reduced(&cases.facts, dimension)?);
        Ok(())
    }

    /// A quotient that the current case tests, and that states could list.
    fn unlisted_quotient(&self, cases: &Cases<Simplex>) -> Option<Quotient> {
        let tested = cases.assumed.iter().flat_map(|&place| cases.facts[place].terms());
        let mut unlisted = tested.filter(|term| term.0 >= self.model.dimension());
        let quotient = unlisted.find_map(|term| match &cases.symbols[term.0] {
            Symbol::Quotient { inner, divisor } if inner.is_below(self.model.memory().end) => {
                Some(Quotient { inner: inner.clone(), divisor: *divisor })
            }
            _ => None,
        });
        quotient.filter(|_| self.model.quotients.len() < MAX_QUOTIENTS)
    }
}
