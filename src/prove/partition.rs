//! The tree that cuts the states into regions, and the symbolic rounds that start in each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Measure, Simplex};
use crate::base::Budget;
use crate::certificate::proof::{
    Cases, Covered, Game, Linear, Node, Oracle, Parent, Quotient, Remark, Stop, Symbol, locate, path_to,
};

/// The most quotients that a state may list.
const MAX_QUOTIENTS: usize = 8;

/// The most tests that the strategy's own comparisons may add at one time.
const MAX_GROWTH: usize = 200_000;

/// Stands for the starts where a region is expected.
pub const STARTS: usize = usize::MAX;

/// One case of a round, as [`Partition::walk`] reports it.
pub enum Case<'a> {
    Arrives { route: usize, state: &'a [Linear], target: usize },
    Illegal(Remark),
}

/// The regions are the leaves of `tree`, and are named by their place in it.
pub struct Partition<'a> {
    pub game: Game<'a>,
    pub starts: Covered,
    pub measures: Vec<Measure>,
    pub tree: Vec<Node>,
    pub budget: &'a Budget,
    /// Counts the changes to what a state lists, each of which outdates every round walked before.
    pub layout: usize,
    parents: Vec<Parent>,
    /// The constants with which the strategy tests each sum of terms.
    thresholds: BTreeMap<Linear, BTreeSet<i64>>,
    values: Vec<OnceLock<Vec<Option<Linear>>>>,
    /// The steps of all symbolic runs so far: a clock that does not depend on the machine.
    steps: AtomicU64,
}

impl<'a> Partition<'a> {
    pub fn new(game: Game<'a>, starts: Covered, budget: &'a Budget) -> Self {
        Self {
            measures: Measure::all(&game),
            game,
            starts,
            tree: vec![Node::Unreached],
            budget,
            layout: 0,
            parents: vec![None],
            thresholds: BTreeMap::new(),
            values: vec![OnceLock::new()],
            steps: AtomicU64::new(0),
        }
    }

    pub fn is_leaf(&self, node: usize) -> bool {
        !matches!(self.tree[node], Node::Split { .. })
    }

    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    pub fn spend(&self, steps: u64) {
        self.steps.fetch_add(steps, Relaxed);
    }

    pub fn facts(&self, region: usize) -> Result<Vec<Linear>, Stop> {
        if region == STARTS { Ok(Vec::new()) } else { path_to(&self.tree, &self.parents, region) }
    }

    /// Runs `body` with the first symbols standing for any state of `region`.
    pub fn within<T>(
        &self,
        region: usize,
        body: impl FnOnce(&mut Cases<Simplex>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let mut cases = Cases::new(Simplex::default(), self.budget);
        self.game.declare(&mut cases)?;
        cases.facts.extend(self.facts(region)?);
        let result = body(&mut cases);
        // Each step reads the facts, so it costs more deep in the tree.
        self.spend((cases.steps + 10).saturating_mul(1 + cases.facts.len() as u64 / 64));
        result
    }

    /// Calls `each` on every case of a round from where `supposed` holds in `region`, always in the same order.
    pub fn walk(
        &self,
        region: usize,
        supposed: &[Linear],
        mut each: impl FnMut(&mut Cases<Simplex>, Case) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.within(region, |cases| {
            cases.facts.extend_from_slice(supposed);
            cases.each(|cases| {
                if region == STARTS {
                    let Some(state) = self.game.start(cases, &self.starts)? else { return Ok(()) };
                    let target = locate(cases, &self.tree, &state)?;
                    return each(cases, Case::Arrives { route: 0, state: &state, target });
                }
                let moved = match self.game.ghosts_turn(cases) {
                    Ok(Some(moved)) => moved,
                    Err(Stop::Illegal(why)) => return each(cases, Case::Illegal(*why)),
                    other => return other.map(drop),
                };
                self.game.routes.iter().enumerate().try_for_each(|(route, strides)| {
                    cases.each(|cases| {
                        let Some(state) = self.game.pacman_turn(cases, &moved, strides)? else {
                            return Ok(());
                        };
                        cases.each(|cases| {
                            let target = locate(cases, &self.tree, &state)?;
                            each(cases, Case::Arrives { route, state: &state, target })
                        })
                    })
                })
            })
        })
    }

    /// The tests that the current case assumes, where they read only the state.
    pub fn guard(&self, cases: &Cases<Simplex>) -> Vec<Linear> {
        let assumed = cases.assumed.iter().map(|&place| &cases.facts[place]);
        assumed.filter(|test| test.is_below(self.game.dimension())).cloned().collect()
    }

    /// The value on `region` of each of [`Self::measures`].
    pub fn values(&self, region: usize) -> Result<&[Option<Linear>], Stop> {
        if let Some(values) = self.values[region].get() {
            return Ok(values);
        }
        // Two threads may both get here, so these steps stay off the clock.
        let mut cases = Cases::new(Simplex::default(), self.budget);
        self.game.declare(&mut cases)?;
        cases.facts.extend(self.facts(region)?);
        let values = self.measures.iter().map(|measure| measure.value(&self.game, &mut cases));
        let values = values.collect::<Result<_, _>>()?;
        Ok(self.values[region].get_or_init(|| values))
    }

    /// Cuts the leaf `region` in two, and gives the part where `test` holds and then the other.
    pub fn split(&mut self, region: usize, test: Linear) -> [usize; 2] {
        self.layout += usize::from(self.game.will_read(&test));
        let [yes, no] = [self.tree.len(), self.tree.len() + 1];
        self.tree[region] = Node::Split { test, yes, no };
        self.values[region].take();
        for _ in [yes, no] {
            self.tree.push(Node::Unreached);
            self.parents.push(Some(region));
            self.values.push(OnceLock::new());
        }
        [yes, no]
    }

    /// Cuts `region` by each of `tests` in turn, wherever that leaves states on both sides.
    pub fn split_by(&mut self, region: usize, tests: &[Linear]) -> Result<(), Stop> {
        let mut leaves = vec![region];
        for test in tests {
            for leaf in std::mem::take(&mut leaves) {
                if self.within(leaf, |cases| cases.oracle.settle(&cases.facts, test))?.is_none() {
                    leaves.extend(self.split(leaf, test.clone()));
                } else {
                    leaves.push(leaf);
                }
            }
        }
        Ok(())
    }

    /// Cuts `region` along the strategy's own comparisons, until the ghosts' turn takes one path in each part.
    /// It stops at a test of the memory, since most combinations of values are never reached.
    pub fn follow_strategy(&mut self, region: usize) -> Result<(), Stop> {
        let (mut pending, most) = (vec![region], self.tree.len() + 2 * MAX_GROWTH);
        'leaves: while let Some(mut leaf) = pending.pop() {
            if self.tree.len() > most {
                return Err(Stop::unsupported("a turn with too many cases to go through"));
            }
            let (guard, quotient) = self.first_open_path(leaf)?;
            if let Some(quotient) = quotient {
                self.game.will_read(&quotient.inner);
                self.game.quotients.push(quotient);
                self.layout += 1;
            } else if guard.is_empty() {
                continue;
            } else {
                for test in guard {
                    let reads_memory = test.terms().iter().all(|term| self.game.memory().contains(&term.0));
                    for mut form in [test.negation()?, test.clone()] {
                        let constant = std::mem::take(&mut form.constant);
                        self.thresholds.entry(form).or_default().insert(constant);
                    }
                    let [yes, no] = self.split(leaf, test);
                    if reads_memory {
                        continue 'leaves;
                    }
                    pending.push(no);
                    leaf = yes;
                }
            }
            pending.push(leaf);
        }
        Ok(())
    }

    /// How far `test` lies from the strategy's nearest test of the same sum, or else from 0.
    pub fn remoteness(&self, test: &Linear) -> u64 {
        let mut form = test.clone();
        let constant = std::mem::take(&mut form.constant);
        let distances =
            self.thresholds.get(&form).into_iter().flatten().map(|other| other.abs_diff(constant));
        distances.min().unwrap_or(constant.unsigned_abs() + 1)
    }

    /// Whether [`Self::follow_strategy`] has nothing left to do in `region`.
    pub fn is_followed(&self, region: usize) -> Result<bool, Stop> {
        Ok(self.first_open_path(region)? == (Vec::new(), None))
    }

    /// The guard of the first path through the ghosts' turn that has one, or a quotient that states should list.
    fn first_open_path(&self, region: usize) -> Result<(Vec<Linear>, Option<Quotient>), Stop> {
        let mut found = (Vec::new(), None);
        let ended = self.within(region, |cases| {
            cases.each(|cases| {
                // What the evaluator cannot follow matters only if a play gets there, which `walk` finds out.
                if let Err(stop @ Stop::Limit(_)) = self.game.ghosts_turn(cases) {
                    return Err(stop);
                }
                cases.step()?;
                found = (self.guard(cases), self.unlisted_quotient(cases));
                if found == (Vec::new(), None) { Ok(()) } else { Err(Stop::Rejected(String::new())) }
            })
        });
        match ended {
            Ok(()) | Err(Stop::Rejected(_)) => Ok(found),
            Err(stop) => Err(stop),
        }
    }

    fn unlisted_quotient(&self, cases: &Cases<Simplex>) -> Option<Quotient> {
        let tested = cases.assumed.iter().flat_map(|&place| cases.facts[place].terms());
        let mut unlisted = tested.filter(|term| term.0 >= self.game.dimension());
        let quotient = unlisted.find_map(|term| match &cases.symbols[term.0] {
            Symbol::Quotient { inner, divisor } if inner.is_below(self.game.memory().end) => {
                Some(Quotient { inner: inner.clone(), divisor: *divisor })
            }
            _ => None,
        });
        quotient.filter(|_| self.game.quotients.len() < MAX_QUOTIENTS)
    }
}
