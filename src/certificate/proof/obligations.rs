//! What a proof must show: every start lies in a region, and a round from a region is legal and lowers the rank.
//!
//! A board has finitely many positions, so a rank that falls in every round leaves no endless play.

use super::{Cases, Covered, Game, Linear, Node, Oracle, Proof, Stop};
use crate::board::Surface;
use crate::strategy::ir::Program;

/// The most entries in a rank.
const MAX_RANK: usize = 64;

/// The split above a node, if it is not the root.
pub type Parent = Option<usize>;

/// A proof whose shape is sound.
#[derive(Debug)]
pub struct Obligations<'a> {
    pub game: Game<'a>,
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

fn require(condition: bool, otherwise: &str) -> Result<(), Stop> {
    if condition { Ok(()) } else { Err(Stop::Rejected(otherwise.into())) }
}

impl<'a> Obligations<'a> {
    /// Checks the shape of `proof`. `program` must have been lowered for its surface.
    pub fn new(proof: &'a Proof, program: &'a Program) -> Result<Self, Stop> {
        require(proof.surface != Surface::Plane, "a proof is about grids, cylinders or tori")?;
        if let Covered::Cells(cells) = &proof.starts {
            require(cells.len() == program.ghosts.len(), "its starts do not give one cell for each ghost")?;
            require(cells.iter().flatten().all(|&at| at >= 1), "a start is on no board")?;
        }
        let mut game = Game::new(program, proof.surface, proof.rules)?;
        game.quotients.clone_from(&proof.quotients);
        for quotient in &proof.quotients {
            game.will_read(&quotient.inner);
        }
        let mut parents: Vec<Parent> = vec![None; proof.tree.len()];
        require(!proof.tree.is_empty(), "its tree is empty")?;
        for (index, node) in proof.tree.iter().enumerate() {
            require(index == 0 || parents[index].is_some(), "a node of its tree has no parent")?;
            match node {
                Node::Split { test, yes, no } => {
                    require(test.is_below(game.dimension()), "a test reads a number that no state has")?;
                    game.will_read(test);
                    for &child in [yes, no] {
                        let is_free = child > index && parents.get(child) == Some(&None);
                        require(is_free, "its nodes do not form a tree")?;
                        parents[child] = Some(index);
                    }
                }
                Node::Region { rank, .. } => {
                    require(rank.len() <= MAX_RANK, "a rank is too long")?;
                    for entry in rank {
                        require(entry.is_below(game.memory().end), "a rank reads a number that it may not")?;
                        game.will_read(entry);
                    }
                }
                Node::Unreached => {}
            }
        }
        Ok(Self { game, proof, parents })
    }

    /// Shows that every start lies in a region. Says whether some size may be bad input, and so have no start.
    pub fn starts(&self, cases: &mut Cases<impl Oracle>) -> Result<bool, Stop> {
        let mut skips_sizes = false;
        self.game.declare(cases)?;
        cases.each(|cases| {
            match self.game.start(cases, &self.proof.starts)? {
                Some(state) => drop(self.rank_at(cases, &state, "a start lies outside its regions")?),
                None => skips_sizes = skips_sizes || !cases.is_empty(),
            }
            Ok(())
        })?;
        Ok(skips_sizes)
    }

    /// Shows that each round from the region `node` is legal, and ends the play or leads to a lower `rank`.
    pub fn round(&self, cases: &mut Cases<impl Oracle>, node: usize, rank: &[Linear]) -> Result<(), Stop> {
        self.game.declare(cases)?;
        cases.facts.extend(path_to(&self.proof.tree, &self.parents, node)?);
        cases.each(|cases| {
            let Some(moved) = self.game.ghosts_turn(cases)? else { return Ok(()) };
            self.game.routes.iter().try_for_each(|route| {
                cases.each(|cases| {
                    let Some(state) = self.game.pacman_turn(cases, &moved, route)? else { return Ok(()) };
                    let next = self.rank_at(cases, &state, "a round leads outside its regions")?;
                    require(falls(cases, rank, next, &state)?, "a round does not lower the rank")
                })
            })
        })
    }

    fn rank_at(
        &self,
        cases: &mut Cases<impl Oracle>,
        state: &[Linear],
        fault: &str,
    ) -> Result<&[Linear], Stop> {
        match &self.proof.tree[locate(cases, &self.proof.tree, state)?] {
            Node::Region { rank, .. } => Ok(rank),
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
