//! One attempt at a proof of one claim: rank the graph, refine where that fails, and go round again.

use super::graph::Graph;
use super::obstacle::Blockage;
use super::partition::{Partition, STARTS};
use super::ranking::Ranking;
use super::refine::{self, Cuts};
use super::subgraph::EdgeName;
use super::{Simplex, deadline, invariants, phases, proof, wording};
use crate::base::Budget;
use crate::certificate::proof::{Covered, Goal, Model, Proof, Stop, Theorem, check};
use crate::report::{Condition, Obstacle, Outline};

/// The work that may go into lowering the bound of a finished proof.
const TIGHTENING_STEPS: u64 = 2_000_000;

/// A search for a proof, which can be taken up again with more work allowed.
pub struct Attempt<'a> {
    /// No refinement is left to try.
    pub is_over: bool,
    polishes: bool,
    partition: Partition<'a>,
    graph: Graph,
    /// What stood in the way most recently.
    blockage: Option<Blockage>,
    refinements: usize,
    /// Invariants are dear, so they are sought again only once the regions have doubled to this many.
    invariants_due: usize,
}

/// A proof, and the theorem that the checker drew from it.
#[derive(Debug, Clone)]
pub struct Found {
    pub proof: Proof,
    pub theorem: Theorem,
    /// The argument for a reader. A lemma has none, and nor does a proof whose phases could not be worked out.
    pub outline: Option<Outline>,
}

impl<'a> Attempt<'a> {
    /// With `polishes`, a proof gets an outline and as low a bound on rounds as can be found.
    pub fn new(model: Model<'a>, polishes: bool, budget: &'a Budget) -> Self {
        let partition = Partition::new(model, budget);
        let graph = Graph::new(&partition);
        Self { is_over: false, polishes, partition, graph, blockage: None, refinements: 0, invariants_due: 0 }
    }

    /// Works until the checker accepts a proof, the attempt is over, or its clock passes `allowance`.
    ///
    /// An error ends the attempt. A limit becomes its obstacle only if it has met no other.
    pub fn advance(&mut self, allowance: u64) -> Result<Option<Found>, Stop> {
        let found = self
            .rank(allowance)
            .and_then(|ranking| ranking.map(|ranking| self.conclude(ranking)).transpose());
        if let Err(stop) = &found {
            self.is_over = true;
            if self.blockage.is_none() || !matches!(stop, Stop::Limit(_)) {
                self.blockage = Some(stop.clone().into());
            }
        }
        found
    }

    /// Why there is no proof yet.
    pub fn obstacle(&self) -> Obstacle {
        let explained =
            |blockage: &Blockage| blockage.explained(&self.partition).unwrap_or_else(Obstacle::from);
        self.blockage.as_ref().map_or(Obstacle::TooManyCases, explained)
    }

    /// A condition on the sides that holds wherever the file or its starts are bad input.
    pub fn bad_sizes(&self) -> Result<Condition, Stop> {
        let (model, mut alternatives) = (&self.partition.model, Vec::new());
        model.starts(&mut self.partition.cases(STARTS)?, &mut |cases, start| {
            if start == Ok(None) && !cases.is_empty() {
                let mut guard = self.partition.guard(cases);
                guard.retain(|test| test.is_below(2));
                alternatives.push(wording::conjunction(model, &guard)?);
            }
            Ok(())
        })?;
        Ok(Condition::any_of(alternatives))
    }

    /// Makes a proof of `ranking`, and has the checker confirm it.
    fn conclude(&mut self, ranking: Ranking) -> Result<Found, Stop> {
        let (program, budget) = (self.partition.model.program, self.partition.budget);
        let is_explained = self.polishes && self.partition.model.lemma.is_none();
        let plain = proof::assembled(&self.partition, &self.graph, ranking.ranks.clone(), None);
        // The plain proof is checked first, so that a limit in the search for a lower bound does not cost it.
        let mut found =
            Found { theorem: check::<Simplex>(&plain, program, budget)?, proof: plain, outline: None };
        found.outline = is_explained.then(|| phases::outline(&self.partition, &self.graph).ok()).flatten();
        let mut timed = Vec::new();
        if self.polishes && found.proof.goal == Goal::Capture {
            drop(self.tighten(ranking, &mut timed));
        }
        let accepted = timed
            .into_iter()
            .rev()
            .find_map(|proof| Some((check::<Simplex>(&proof, program, budget).ok()?, proof)));
        if let Some(better) = accepted {
            (found.theorem, found.proof) = better;
        }
        Ok(found)
    }

    /// Adds proofs with ever lower bounds on rounds. A bound above the first degree often comes from cycles that no
    /// play can follow, so the regions are refined against those for a while.
    fn tighten(&mut self, ranking: Ranking, proofs: &mut Vec<Proof>) -> Result<(), Stop> {
        let allowance = TIGHTENING_STEPS + 2 * self.partition.steps();
        let (mut ranking, mut best, mut slow_at_first) = (Some(ranking), f64::INFINITY, None);
        loop {
            let slow = deadline::slow_components(&self.partition, &self.graph)?;
            let slow_edges: usize = slow.iter().map(Vec::len).sum();
            // After a refinement that took away most of those cycles, the few that are left are likely to be real.
            let is_last = self.partition.steps() > allowance
                || slow_edges <= *slow_at_first.get_or_insert(slow_edges) / 5;
            let cuts = if is_last { Cuts::new() } else { self.against_cycles(&slow)? };
            if (cuts.is_empty() || ranking.is_some())
                && let Some(timed) =
                    deadline::find(&self.partition, &self.graph)?.filter(|timed| timed.typical() < best)
            {
                let ranking =
                    ranking.take().map_or_else(|| Ranking::new(&self.partition, &self.graph), Ok)?;
                best = timed.typical();
                proofs.extend(
                    ranking
                        .stuck
                        .is_empty()
                        .then(|| proof::assembled(&self.partition, &self.graph, ranking.ranks, Some(timed))),
                );
            }
            if cuts.is_empty() {
                return Ok(());
            }
            ranking = None;
            self.cut(cuts)?;
            self.graph.update(&mut self.partition, u64::MAX)?;
        }
    }

    fn cut(&mut self, cuts: Cuts) -> Result<(), Stop> {
        cuts.into_iter()
            .try_for_each(|(region, tests)| self.partition.split_by(region, &Vec::from_iter(tests)).map(drop))
    }

    fn rank(&mut self, allowance: u64) -> Result<Option<Ranking>, Stop> {
        self.partition.budget.begin("regions", None);
        while !self.is_over && self.graph.update(&mut self.partition, allowance)? {
            let (partition, graph) = (&self.partition, &self.graph);
            partition.spend(10 * graph.reached.len() as u64);
            let has_fault = |region: &usize| graph.from(*region).fault.is_some();
            let faulty: Vec<usize> = graph.reached.iter().copied().filter(has_fault).collect();
            let mut stuck = Vec::new();
            if faulty.is_empty() {
                let ranking = Ranking::new(partition, graph)?;
                let Some(smallest) = ranking.stuck.iter().min_by_key(|edges| edges.len()) else {
                    return Ok(Some(ranking));
                };
                self.blockage = Some(Blockage::cycle(graph, smallest));
                stuck = ranking.stuck;
            } else {
                self.blockage = Blockage::fault(graph, faulty.clone());
            }

            let mut cuts = Cuts::new();
            if graph.reached.len() >= self.invariants_due {
                cuts = invariants::find(partition, graph, &invariants::hints(partition)?)?;
                self.invariants_due = 2 * graph.reached.len();
            }
            if cuts.is_empty() {
                cuts = if stuck.is_empty() {
                    refine::toward(partition, graph, faulty)?
                } else {
                    self.against_cycles(&stuck)?
                };
                self.refinements += 1;
            }
            self.is_over = cuts.is_empty();
            self.cut(cuts)?;
        }
        Ok(None)
    }

    fn against_cycles(&self, components: &[Vec<EdgeName>]) -> Result<Cuts, Stop> {
        let mut cuts = Cuts::new();
        for stuck in components {
            let mut more = refine::within(&self.partition, stuck)?;
            // From chosen starts, the cycle may well be real and out of reach.
            if more.is_empty()
                || self.partition.model.claim.starts != Covered::Any && self.refinements.is_multiple_of(2)
            {
                let toward = refine::toward(&self.partition, &self.graph, stuck.iter().map(|edge| edge.0))?;
                if !toward.is_empty() {
                    more = toward;
                } else if more.is_empty() {
                    return Ok(Cuts::new());
                }
            }
            for (region, tests) in more {
                cuts.entry(region).or_default().extend(tests);
            }
        }
        Ok(cuts)
    }
}
