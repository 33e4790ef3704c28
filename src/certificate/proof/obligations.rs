//! What a proof must show: every start lies in a region, and a step from a region has no fault and leads to a region.
//!
//! Where plays must end, each step also lowers the rank. A board has finitely many positions, so no play is endless.

use super::{Cases, Goal, Linear, Model, Node, Oracle, Potential, Proof, State, Stop};
use crate::strategy::ir::Program;

/// The most entries in a rank.
const MAX_RANK: usize = 64;

/// The split above a node, if it is not the root.
pub type Parent = Option<usize>;

/// A proof whose shape is sound.
#[derive(Debug)]
pub struct Obligations<'a> {
    pub model: Model<'a>,
    proof: &'a Proof,
    parents: Vec<Parent>,
}

/// The leaf of `tree` that holds `state` in this case.
pub fn locate(cases: &mut Cases<impl Oracle>, tree: &[Node], state: &[Linear]) -> Result<usize, Stop> {
    let mut node = 0;
    while let Node::Split { test, yes, no } = &tree[node] {
        node = if cases.holds(test.at(state)?)? { *yes } else { *no };
    }
    Ok(node)
}

/// The facts that define `node`, from the root down.
pub fn path_to(tree: &[Node], parents: &[Parent], mut node: usize) -> Result<Vec<Linear>, Stop> {
    let mut facts = Vec::new();
    while let Some(parent) = parents[node] {
        if let Node::Split { test, yes, .. } = &tree[parent] {
            facts.push(if *yes == node { test.clone() } else { test.negation()? });
        }
        node = parent;
    }
    facts.reverse();
    Ok(facts)
}

impl<'a> Obligations<'a> {
    /// Checks the shape of `proof`. `program` must have been lowered for its surface.
    pub fn new(proof: &'a Proof, program: &'a Program) -> Result<Self, Stop> {
        let mut model = Model::new(program, proof.claim())?;
        model.quotients.clone_from(&proof.quotients);
        for quotient in &proof.quotients {
            model.will_read(&quotient.inner);
        }
        if let Some(deadline) = &proof.deadline {
            let is_sound =
                proof.goal == Goal::Capture && deadline.unit > 0 && deadline.most.is_well_formed(0);
            Stop::unless(is_sound, "its bound on rounds is malformed")?;
        }
        let mut parents: Vec<Parent> = vec![None; proof.tree.len()];
        Stop::unless(!proof.tree.is_empty(), "its tree is empty")?;
        for (index, node) in proof.tree.iter().enumerate() {
            Stop::unless(index == 0 || parents[index].is_some(), "a node of its tree has no parent")?;
            match node {
                Node::Split { test, yes, no } => {
                    Stop::unless(
                        test.is_below(model.dimension()),
                        "a test reads a number that no state has",
                    )?;
                    model.will_read(test);
                    for &child in [yes, no] {
                        let is_free = child > index && parents.get(child) == Some(&None);
                        Stop::unless(is_free, "its nodes do not form a tree")?;
                        parents[child] = Some(index);
                    }
                }
                Node::Region { rank, potential, .. } => {
                    Stop::unless(rank.len() <= MAX_RANK, "a rank is too long")?;
                    Stop::unless(potential.is_well_formed(model.memory().end), "a potential is malformed")?;
                    for entry in rank.iter().chain(potential.0.values()) {
                        Stop::unless(
                            entry.is_below(model.memory().end),
                            "a rank reads a number that it may not",
                        )?;
                        model.will_read(entry);
                    }
                }
                Node::Unreached => {}
            }
        }
        Ok(Self { model, proof, parents })
    }

    /// Shows that every start lies in a region. Says whether some size may be bad input, and so have no start.
    pub fn starts(&self, cases: &mut Cases<impl Oracle>) -> Result<bool, Stop> {
        let mut skips_sizes = false;
        self.model.declare(cases)?;
        self.model.starts(cases, &mut |cases, state| {
            let Some(state) = state? else {
                skips_sizes = skips_sizes || !cases.is_empty();
                return Ok(());
            };
            let (_, potential) = self.region_of(cases, &state, "a start lies outside its regions")?;
            let Some(deadline) = &self.proof.deadline else { return Ok(()) };
            Stop::unless(
                deadline.most.exceeds(cases, potential, &state, 0)?,
                "a start exceeds its bound on rounds",
            )
        })?;
        Ok(skips_sizes)
    }

    /// Shows that no step from the region `node` has a fault, and that each ends the play or leads to a region.
    pub fn steps<O: Oracle>(&self, cases: &mut Cases<O>, node: usize) -> Result<(), Stop> {
        let Node::Region { rank, potential, .. } = &self.proof.tree[node] else { return Ok(()) };
        let unit = self.proof.deadline.as_ref().map(|deadline| deadline.unit);
        self.model.declare(cases)?;
        cases.facts.extend(path_to(&self.proof.tree, &self.parents, node)?);
        if let Some(unit) = unit {
            cases.each(|cases| {
                Stop::unless(
                    potential.exceeds(cases, &Potential::default(), &[], unit)?,
                    "a potential is less than one round",
                )
            })?;
        }
        let mut go_on = |cases: &mut Cases<O>, moved: Result<Option<State>, Stop>| {
            let Some(moved) = moved? else { return Ok(()) };
            self.model.replies(cases, &moved, &mut |cases, reply| {
                let (_, state) = reply?;
                cases.each(|cases| {
                    let (next_rank, next_potential) =
                        self.region_of(cases, &state, "a round leads outside its regions")?;
                    if self.proof.goal.needs_ranks() {
                        Stop::unless(
                            falls(cases, rank, next_rank, &state)?,
                            "a round does not lower the rank",
                        )?;
                    }
                    let Some(unit) = unit else { return Ok(()) };
                    Stop::unless(
                        potential.exceeds(cases, next_potential, &state, unit)?,
                        "a round does not lower the potential",
                    )
                })
            })
        };
        match self.only_turn(cases)? {
            Some(moved) => go_on(cases, Ok(moved)),
            None => self.model.turn(cases, &mut go_on),
        }
    }

    /// The result of the strategy's turn, if it is the same in every case. The replies are then walked only once.
    fn only_turn(&self, cases: &mut Cases<impl Oracle>) -> Result<Option<Option<State>>, Stop> {
        let mut only = None;
        let walked = self.model.turn(cases, &mut |_, moved| {
            let moved = moved?;
            let reads_state = moved.iter().flatten().all(|number| number.is_below(self.model.dimension()));
            Stop::unless(
                reads_state && *only.get_or_insert_with(|| moved.clone()) == moved,
                "the turn has several results",
            )
        });
        match walked {
            Err(stop @ Stop::Limit(_)) => Err(stop),
            other => Ok(other.ok().and(only)),
        }
    }

    fn region_of(
        &self,
        cases: &mut Cases<impl Oracle>,
        state: &[Linear],
        fault: &str,
    ) -> Result<(&[Linear], &Potential), Stop> {
        match &self.proof.tree[locate(cases, &self.proof.tree, state)?] {
            Node::Region { rank, potential, .. } => Ok((rank, potential)),
            _ => Err(Stop::Rejected(fault.into())),
        }
    }
}

/// Whether `next`, read at `state`, is below `rank`, read at the state that the first symbols stand for.
fn falls(
    cases: &mut Cases<impl Oracle>,
    rank: &[Linear],
    next: &[Linear],
    state: &[Linear],
) -> Result<bool, Stop> {
    let zero = Linear::default();
    for level in 0..rank.len().max(next.len()) {
        let fall = rank.get(level).unwrap_or(&zero).minus(&next.get(level).unwrap_or(&zero).at(state)?)?;
        if cases.holds(fall.shifted(-1)?)? {
            return Ok(true);
        }
        if !cases.holds(fall)? {
            return Ok(false);
        }
    }
    Ok(false)
}
