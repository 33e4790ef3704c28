//! Short conditions that tell some regions from others: each region is widened for as long as it meets none of those.

use super::graph::Graph;
use super::partition::Partition;
use super::{Simplex, wording};
use crate::certificate::proof::{Linear, Node, Oracle, Stop};
use crate::report::Condition;

/// The tests that may be spent on widening. After that, conditions are still exact, but longer.
const EFFORT: u64 = 600_000;

pub struct Describer<'a> {
    partition: &'a Partition<'a>,
    /// What holds of every state, and then what is supposed of the one in hand.
    facts: Vec<Linear>,
    simplex: Simplex,
    spent: u64,
}

impl<'a> Describer<'a> {
    pub fn new(partition: &'a Partition<'a>) -> Result<Self, Stop> {
        let mut facts = partition.cases(0)?.facts;
        // An invariant of Pac-Man's strategy is stated with the ghosts to move.
        facts.extend(partition.model.mover().map(|mover| Linear::symbol(mover).times(-1)).transpose()?);
        Ok(Self { partition, facts, simplex: Simplex::default(), spent: 0 })
    }

    /// A condition that tells the reached regions from the others, apart from those where the next move captures.
    pub fn invariant(&mut self, graph: &Graph) -> Result<Condition, Stop> {
        let partition = self.partition;
        let mut is_reached = vec![false; partition.tree.len()];
        graph.reached.iter().for_each(|&region| is_reached[region] = true);
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for region in
            (0..partition.tree.len()).filter(|&node| partition.is_leaf(node) && !partition.is_final(node))
        {
            if partition.model.mover().is_none() || self.is_safe_for_a_turn(region)? {
                if is_reached[region] { &mut inside } else { &mut outside }.push(region);
            }
        }
        self.telling(&inside, &outside)
    }

    /// Whether the ghosts are to move in some of `region`, and some move of theirs there is no capture.
    fn is_safe_for_a_turn(&mut self, region: usize) -> Result<bool, Stop> {
        let (mut is_safe, ghosts_to_move) = (true, self.facts[self.facts.len() - 1].clone());
        let mut cases = self.partition.cases(region)?;
        cases.facts.push(ghosts_to_move.clone());
        if cases.is_empty() {
            return Ok(false);
        }
        if self.partition.nodes[region].is_prepared {
            self.partition.steps_from(region, &[ghosts_to_move], &mut |cases, step| {
                is_safe &= step.is_ok() || !cases.assumed.is_empty();
                Ok(())
            })?;
        }
        Ok(is_safe)
    }

    /// A condition for each of `classes`, such that the first one that a state of theirs meets is that of its own.
    pub fn decision_list(&mut self, classes: &[Vec<usize>]) -> Result<Vec<Condition>, Stop> {
        (0..classes.len())
            .map(|index| self.telling(&classes[index], &classes[index + 1..].concat()))
            .collect()
    }

    /// A condition that holds throughout the regions `inside`, and nowhere in those `outside`.
    fn telling(&mut self, inside: &[usize], outside: &[usize]) -> Result<Condition, Stop> {
        if outside.is_empty() {
            return Ok(Condition::default());
        }
        let partition = self.partition;
        let mut is_barred = vec![false; partition.tree.len()];
        for &region in outside {
            for node in std::iter::successors(Some(region), |&node| partition.parents[node]) {
                is_barred[node] = true;
            }
        }
        let mut seeds =
            inside.iter().map(|&region| partition.facts(region)).collect::<Result<Vec<_>, _>>()?;
        seeds.sort_by_key(Vec::len);
        // Each conjunction, with the seeds that it holds throughout.
        let mut found: Vec<(Vec<Linear>, Vec<bool>)> = Vec::new();
        for (index, seed) in seeds.iter().enumerate() {
            partition.budget.check_time().map_err(Stop::Limit)?;
            if !found.iter().any(|(_, covers)| covers[index]) {
                let tests = self.widened(seed.clone(), &is_barred)?;
                let covers = seeds.iter().map(|other| other == seed || self.implies(other, &tests)).collect();
                found.push((tests, covers));
            }
        }
        for index in 0..found.len() {
            let covers = std::mem::replace(&mut found[index].1, vec![false; seeds.len()]);
            if (0..seeds.len()).any(|seed| covers[seed] && !found.iter().any(|other| other.1[seed])) {
                found[index].1 = covers;
            }
        }
        found.retain(|(_, covers)| covers.contains(&true));
        let alternatives = found.iter().map(|(tests, _)| wording::conjunction(&partition.model, tests));
        Ok(Condition::any_of(alternatives.collect::<Result<_, _>>()?))
    }

    /// The conditions that define `region`, none following from the others.
    pub fn region(&mut self, region: usize) -> Result<Vec<String>, Stop> {
        let mut tests = self.partition.facts(region)?;
        self.drop_implied(&mut tests);
        wording::conjunction(&self.partition.model, &tests)
    }

    fn drop_implied(&mut self, tests: &mut Vec<Linear>) {
        // The longest tests go first, so that the plain ones stay.
        tests.sort_by_key(|test| (test.terms().len(), test.terms().last().map(|term| term.0)));
        for index in (0..tests.len()).rev() {
            let test = [tests.remove(index)];
            if !self.implies(tests, &test) {
                tests.splice(index..index, test);
            }
        }
    }

    fn implies(&mut self, supposed: &[Linear], tests: &[Linear]) -> bool {
        let known = self.facts.len();
        self.facts.extend_from_slice(supposed);
        let follows = tests.iter().all(|test| {
            supposed.iter().any(|fact| fact.implies(test)) || self.simplex.implies(&self.facts, test)
        });
        self.facts.truncate(known);
        follows
    }

    /// Drops each of `tests` that can go without letting in a barred leaf.
    fn widened(&mut self, mut tests: Vec<Linear>, is_barred: &[bool]) -> Result<Vec<Linear>, Stop> {
        // The tree makes the most basic tests first, so the latest are tried first.
        for index in (0..tests.len()).rev() {
            if self.spent > EFFORT {
                self.drop_implied(&mut tests);
                break;
            }
            let (known, test) = (self.facts.len(), tests.remove(index));
            self.facts.extend(tests.iter().cloned());
            let is_needed = !self.simplex.implies(&self.facts, &test) && {
                self.facts.push(test.negation()?);
                self.meets(0, is_barred)?
            };
            self.facts.truncate(known);
            tests.splice(index..index, is_needed.then_some(test));
        }
        Ok(tests)
    }

    /// Whether the facts may hold in a barred leaf below `node`.
    fn meets(&mut self, node: usize, is_barred: &[bool]) -> Result<bool, Stop> {
        let (true, Node::Split { test, yes, no }) = (is_barred[node], &self.partition.tree[node]) else {
            return Ok(is_barred[node]);
        };
        self.spent += 1;
        if let Some(value) = self.simplex.settle(&self.facts, test)? {
            return self.meets(if value { *yes } else { *no }, is_barred);
        }
        for (side, fact) in [(*yes, test.clone()), (*no, test.negation()?)] {
            self.facts.push(fact);
            let meets = self.meets(side, is_barred)?;
            self.facts.pop();
            if meets {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
