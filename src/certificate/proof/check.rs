//! The checker: goes through a proof's obligations, leaving out only the cases that a witness shows impossible.

use rayon::prelude::*;

use super::obligations::Obligations;
use super::witness::Sceptic;
use super::{Bound, Cases, Claim, Covered, Goal, Linear, Node, Proof, Solver, Stop};
use crate::base::Budget;
use crate::strategy::ir::{Ghost, LemmaKind, Program};

/// What an accepted proof establishes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Theorem {
    pub claim: Claim,
    /// False if the file or its starts may be bad input on some of the sizes, which then have no play.
    pub every_size: bool,
    /// For a capture, a bound on the rounds of a play.
    pub rounds: Option<Bound>,
    pub regions: usize,
    pub ghosts: Vec<Ghost>,
}

/// Checks that `proof` holds of `program`, which must have been lowered for its surface.
pub fn check<S: Solver>(proof: &Proof, program: &Program, budget: &Budget) -> Result<Theorem, Stop> {
    let obligations = Obligations::new(proof, program)?;
    let cases = || Cases::new(Sceptic(S::default()), budget);
    let skips_sizes = obligations.starts(&mut cases())?;

    let regions = proof.tree.iter().enumerate().filter_map(|(index, node)| match node {
        Node::Region { rank, .. } => Some((index, &rank[..])),
        _ => None,
    });
    let (regions, ranks): (Vec<usize>, Vec<&[Linear]>) = regions.unzip();
    budget.begin("regions checked", Some(regions.len() as u64));
    let failure = regions.par_iter().find_map_first(|&index| {
        budget.advance(1);
        match obligations.steps(&mut cases(), index).err()? {
            Stop::Limit(limit) => Some(Stop::Limit(limit)),
            stop => Some(Stop::Rejected(format!("{stop}, in region {index}"))),
        }
    });
    if let Some(stop) = failure {
        return Err(stop);
    }
    let rounds = (proof.goal == Goal::Capture).then(|| match &proof.deadline {
        Some(deadline) => deadline.into(),
        None => Bound::count(&obligations.model, &ranks, 0),
    });
    Ok(Theorem {
        claim: proof.claim(),
        every_size: !skips_sizes,
        rounds,
        regions: regions.len(),
        ghosts: program.ghosts.clone(),
    })
}

/// Checks the `proofs` of lemmas that go with the theorem `main`. Gives each lemma that they establish, with its starts.
pub fn check_lemmas<S: Solver>(
    main: &Claim,
    proofs: &[Proof],
    program: &Program,
    budget: &Budget,
) -> Result<Vec<(String, Covered)>, Stop> {
    let mut claims = vec![main.clone()];
    for proof in proofs {
        let is_alike = (proof.surface, proof.sizes, proof.rules) == (main.surface, main.sizes, main.rules);
        Stop::unless(is_alike, "the proof of a lemma is about other boards or rules")?;
        claims.push(check::<S>(proof, program, budget)?.claim);
    }
    let established = program.lemmas.iter().filter_map(|lemma| {
        let unbroken = &claims.iter().find(|claim| claim.goal == Goal::Lemma(lemma.name.clone()))?.starts;
        if lemma.kind != LemmaKind::Eventually {
            return Some((lemma.name.clone(), unbroken.clone()));
        }
        let mut ending = claims
            .iter()
            .filter(|claim| [Goal::Capture, Goal::Reach(lemma.name.clone())].contains(&claim.goal));
        let starts = ending.find_map(|claim| match (&claim.starts, unbroken) {
            (Covered::Any, narrow) | (narrow, Covered::Any) => Some(narrow),
            (one, other) => (one == other).then_some(one),
        })?;
        Some((lemma.name.clone(), starts.clone()))
    });
    Ok(established.collect())
}
