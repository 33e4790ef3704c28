//! The tree that cuts the states into regions, and the symbolic steps that start in each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::decision::Turn;
use super::{Measure, Simplex};
use crate::base::Budget;
use crate::certificate::proof::{
    Cases, Linear, Model, Node, Oracle, Parent, State, Stop, TEST_COST, Then, locate, path_to,
};

/// Stands for the starts where a region is expected.
pub const STARTS: usize = usize::MAX;

/// One case of a step, as [`Partition::walk`] reports it.
pub enum Case<'a> {
    Arrives { reply: usize, state: &'a [Linear], target: usize },
    Fault(Stop),
}

/// What is known of one node of the tree. Its children inherit the first two fields.
#[derive(Default)]
pub struct Knowledge {
    pub turn: Option<Turn>,
    /// Whether [`Partition::prepare`] has nothing left to do here.
    pub is_prepared: bool,
    values: OnceLock<Vec<Option<Linear>>>,
}

/// The regions are the leaves of `tree`, and are named by their place in it.
pub struct Partition<'a> {
    pub model: Model<'a>,
    pub measures: Vec<Measure>,
    pub tree: Vec<Node>,
    pub nodes: Vec<Knowledge>,
    pub parents: Vec<Parent>,
    pub budget: &'a Budget,
    /// Counts the changes to what a state lists, each of which outdates every step walked before.
    pub layout: usize,
    /// The constants with which the strategy tests each sum of terms.
    thresholds: BTreeMap<Linear, BTreeSet<i64>>,
    /// The work of all symbolic runs so far: a clock that does not depend on the machine.
    steps: AtomicU64,
}

/// False if the current case is shown to have no integer point.
pub fn holds_a_point(cases: &mut Cases<Simplex>) -> bool {
    cases.oracle.has_integer_vertex(&cases.facts) || !cases.is_empty()
}

impl<'a> Partition<'a> {
    pub fn new(model: Model<'a>, budget: &'a Budget) -> Self {
        Self {
            measures: if model.claim.goal.needs_ranks() { Measure::all(&model) } else { Vec::new() },
            model,
            tree: vec![Node::Unreached],
            nodes: vec![Knowledge::default()],
            parents: vec![None],
            budget,
            layout: 0,
            thresholds: BTreeMap::new(),
            steps: AtomicU64::new(0),
        }
    }

    pub fn is_leaf(&self, node: usize) -> bool {
        !matches!(self.tree[node], Node::Split { .. })
    }

    /// Whether no play goes on from `region`: the ghosts' turn catches Pac-Man there, or it holds no position.
    pub fn is_final(&self, region: usize) -> bool {
        self.nodes[region].turn == Some(Turn::Gives(None))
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

    /// Cases whose first symbols stand for any state of `region`.
    pub fn cases(&self, region: usize) -> Result<Cases<Simplex>, Stop> {
        let mut cases = Cases::new(Simplex::default(), self.budget);
        self.model.declare(&mut cases)?;
        cases.facts.extend(self.facts(region)?);
        Ok(cases)
    }

    /// Runs `body` on the [cases](Self::cases) of `region`, on the clock.
    pub fn within<T>(
        &self,
        region: usize,
        body: impl FnOnce(&mut Cases<Simplex>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let mut cases = self.cases(region)?;
        let result = body(&mut cases);
        // Each test reads the facts, so it costs more deep in the tree.
        self.spend((2 * cases.steps / TEST_COST + 10).saturating_mul(1 + cases.facts.len() as u64 / 64));
        result
    }

    /// Goes through the steps from where `supposed` holds in `region`, or through the starts, always in one order.
    pub fn steps_from(
        &self,
        region: usize,
        supposed: &[Linear],
        then: Then<Simplex, (usize, State)>,
    ) -> Result<(), Stop> {
        self.within(region, |cases| {
            cases.facts.extend_from_slice(supposed);
            if region == STARTS {
                return self.model.starts(cases, &mut |cases, start| {
                    start.transpose().map_or(Ok(()), |start| then(cases, start.map(|state| (0, state))))
                });
            }
            let mut go_on = |cases: &mut Cases<Simplex>, moved: Result<Option<State>, Stop>| match moved {
                Ok(moved) => moved.map_or(Ok(()), |moved| self.model.replies(cases, &moved, then)),
                Err(stop) => then(cases, Err(stop)),
            };
            match &self.nodes[region].turn {
                Some(Turn::Gives(moved)) => go_on(cases, Ok(moved.clone())),
                _ => self.model.turn(cases, &mut go_on),
            }
        })
    }

    /// Like [`Self::steps_from`], with the region that each step arrives in.
    pub fn walk(
        &self,
        region: usize,
        supposed: &[Linear],
        mut each: impl FnMut(&mut Cases<Simplex>, Case) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.steps_from(region, supposed, &mut |cases, step| match step {
            Ok((reply, state)) => cases.each(|cases| {
                let target = locate(cases, &self.tree, &state)?;
                if holds_a_point(cases) {
                    each(cases, Case::Arrives { reply, state: &state, target })
                } else {
                    Ok(())
                }
            }),
            Err(stop @ Stop::Limit(_)) => Err(stop),
            Err(stop) if holds_a_point(cases) => each(cases, Case::Fault(stop)),
            Err(_) => Ok(()),
        })
    }

    /// The tests that the current case assumes, where they read only the state.
    pub fn guard(&self, cases: &Cases<Simplex>) -> Vec<Linear> {
        let assumed = cases.assumed.iter().map(|&place| &cases.facts[place]);
        assumed.filter(|test| test.is_below(self.model.dimension())).cloned().collect()
    }

    /// The value on `region` of each of [`Self::measures`].
    pub fn values(&self, region: usize) -> Result<&[Option<Linear>], Stop> {
        if let Some(values) = self.nodes[region].values.get() {
            return Ok(values);
        }
        // Two threads may both get here, so this work stays off the clock.
        let mut cases = self.cases(region)?;
        let values = self.measures.iter().map(|measure| measure.value(&self.model, &mut cases));
        let values = values.collect::<Result<_, _>>()?;
        Ok(self.nodes[region].values.get_or_init(|| values))
    }

    /// Cuts the leaf `region` in two, and gives the part where `test` holds and then the other.
    pub fn split(&mut self, region: usize, test: Linear) -> [usize; 2] {
        self.layout += usize::from(self.model.will_read(&test));
        let [yes, no] = [self.tree.len(), self.tree.len() + 1];
        self.tree[region] = Node::Split { test, yes, no };
        let Knowledge { turn, is_prepared, .. } = std::mem::take(&mut self.nodes[region]);
        for _ in [yes, no] {
            self.tree.push(Node::Unreached);
            self.parents.push(Some(region));
            self.nodes.push(Knowledge { turn: turn.clone(), is_prepared, values: OnceLock::new() });
        }
        [yes, no]
    }

    /// Like [`Self::split`], unless one part would be empty. That part is then `None`, and the other is `region`.
    pub fn split_if_open(&mut self, region: usize, test: &Linear) -> Result<[Option<usize>; 2], Stop> {
        let value = self.within(region, |cases| {
            if let Some(value) = cases.oracle.settle(&cases.facts, test)? {
                return Ok(Some(value));
            }
            for (value, other) in [(true, test.negation()?), (false, test.clone())] {
                cases.facts.push(other);
                if !holds_a_point(cases) {
                    return Ok(Some(value));
                }
                cases.facts.pop();
            }
            Ok(None)
        })?;
        Ok(match value {
            Some(value) => [value.then_some(region), (!value).then_some(region)],
            None => self.split(region, test.clone()).map(Some),
        })
    }

    /// Cuts `region` by each of `tests` in turn, wherever that leaves states on both sides, and gives its leaves.
    pub fn split_by(&mut self, region: usize, tests: &[Linear]) -> Result<Vec<usize>, Stop> {
        let mut leaves = vec![region];
        for test in tests {
            for leaf in std::mem::take(&mut leaves) {
                leaves.extend(self.split_if_open(leaf, test)?.into_iter().flatten());
            }
        }
        Ok(leaves)
    }

    /// Notes that the strategy itself makes `test`.
    pub fn note_threshold(&mut self, test: &Linear) -> Result<(), Stop> {
        for mut form in [test.negation()?, test.clone()] {
            let constant = std::mem::take(&mut form.constant);
            self.thresholds.entry(form).or_default().insert(constant);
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
}
