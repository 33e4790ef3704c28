//! The checker, given a true proof with one thing changed.

use std::sync::LazyLock;
use std::time::Duration;

use crate::base::{Budget, Error};
use crate::board::Surface;
use crate::certificate::proof::{
    Checked, Covered, Linear, Node, Proof, Quotient, Solver, Stop, Unread, Witness, check,
};
use crate::prove::{Outcome, Simplex};

use super::{STAIRCASE, budget, outcome, parsed, staircase_after};

fn proof_of(source: &str) -> Proof {
    match outcome(source, Surface::Grid, 2) {
        Outcome::Proved(theorem) => theorem.proof,
        other => panic!("{other:?}"),
    }
}

static TRUE: LazyLock<Proof> = LazyLock::new(|| proof_of(STAIRCASE));

#[track_caller]
fn rejection(proof: &Proof, source: &str) -> String {
    match check::<Simplex>(proof, &parsed(source), &budget()).unwrap() {
        Checked::Rejected(why) => why,
        accepted => panic!("{accepted:?}"),
    }
}

#[track_caller]
fn assert_rejected(reason: &str, forge: impl FnOnce(&mut Proof)) {
    let mut proof = TRUE.clone();
    forge(&mut proof);
    let why = rejection(&proof, STAIRCASE);
    assert!(why.contains(reason), "{why}");
}

fn regions(proof: &mut Proof) -> impl Iterator<Item = &mut Vec<Linear>> {
    proof
        .tree
        .iter_mut()
        .filter_map(|node| if let Node::Region { rank, .. } = node { Some(rank) } else { None })
}

/// A proof with one region.
fn blind(rank: Vec<Linear>) -> Proof {
    Proof { tree: vec![Node::Region { rank, answers: Unread }], ..TRUE.clone() }
}

#[test]
fn the_true_proof_is_accepted_after_a_trip_through_json() {
    let copy: Proof = serde_json::from_str(&serde_json::to_string(&*TRUE).unwrap()).unwrap();
    let Checked::Accepted(established) = check::<Simplex>(&copy, &parsed(STAIRCASE), &budget()).unwrap()
    else {
        panic!()
    };
    assert_eq!(
        established.sentences()[..2],
        [
            "On a grid of every width and height from 1, every move is legal and every play ends in capture.",
            "Starts: every placement of the ghosts; Pac-Man on every free cell."
        ]
    );
}

#[test]
fn a_time_out_is_a_limit_and_no_rejection() {
    let expired = Budget::new(None, Some(Duration::ZERO));
    assert!(matches!(check::<Simplex>(&TRUE, &parsed(STAIRCASE), &expired), Err(Error::Limit(_))));
}

#[test]
fn ranks_that_stay_level_or_rise_are_rejected() {
    let idle = "red = Ghost()\ndef move():\n    pass\n";
    for rank in [vec![], vec![7.into()], vec![Linear::symbol(2)], vec![0.into(), Linear::symbol(4)]] {
        assert!(rejection(&blind(rank), idle).contains("does not lower the rank"));
    }
    assert_rejected("in region", |proof| regions(proof).for_each(|rank| rank.truncate(1)));
    assert_rejected("in region", |proof| regions(proof).for_each(|rank| rank[0].constant *= -1));
}

#[test]
fn an_illegal_move_is_rejected_whatever_the_ranks() {
    for (line, why) in [
        ("red.x = 0", "red walks off the board"),
        ("red.x = width", "red jumps"),
        ("assert width < 1000", "(line 5)"),
        ("red.x += 0 * (5 // max(0, 1000 - width))", "divides by zero"),
        ("count = 1000", "count leaves its range"),
    ] {
        let source = format!(
            "red = Ghost()\ncount: range(1000) = 0\ndef move():\n    global count\n    {line}\n    count = count\n"
        );
        let proof = blind(Vec::new());
        let found = rejection(&proof, &source);
        assert!(found.contains(why), "{line}: {found}");
    }
}

#[test]
fn a_region_cannot_be_left_out() {
    let places: Vec<usize> =
        (0..TRUE.tree.len()).filter(|&index| matches!(TRUE.tree[index], Node::Region { .. })).collect();
    for &place in places.iter().step_by(places.len() / 10) {
        assert_rejected("a start lies outside its regions", |proof| proof.tree[place] = Node::Unreached);
    }
    assert_rejected("a start lies outside", |proof| proof.tree = vec![Node::Unreached]);
}

#[test]
fn a_region_that_only_a_round_reaches_cannot_be_left_out() {
    let source = staircase_after("    global awake\n    if not awake:\n        awake = True\n        return")
        .replace("def move", "awake = False\ndef move");
    let mut proof = proof_of(&source);
    let reasons = (0..proof.tree.len()).rev().filter_map(|index| {
        let node = std::mem::replace(&mut proof.tree[index], Node::Unreached);
        let why = matches!(node, Node::Region { .. }).then(|| rejection(&proof, &source));
        proof.tree[index] = node;
        why
    });
    assert!(reasons.take(20).any(|why| why.contains("a round leads outside its regions")));
}

/// A solver that spoils its witnesses in the way numbered `LIE`.
#[derive(Default)]
struct Liar<const LIE: u8>(Simplex);

impl<const LIE: u8> Solver for Liar<LIE> {
    fn witness(&mut self, facts: &[Linear], test: &Linear) -> Result<Option<Witness>, Stop> {
        let Some(mut witness) = self.0.witness(facts, test)? else {
            // A possible case is called impossible.
            return Ok((LIE == 0).then(|| Witness { value: true, sum: vec![(facts.len(), 1)] }));
        };
        match LIE {
            1 => witness.value ^= true,
            2 => witness.sum.clear(),
            3 => witness.sum[0].1 += 1,
            4 => witness.sum[0].0 = usize::MAX,
            // The facts `x - 1 >= 0` and `width - x >= 0`, less `width - 1 >= 0`, cancel out: only the sign is wrong.
            5 => witness.sum.extend([(2, 1), (3, 1), (0, -1)]),
            6 => witness.sum = vec![(0, i64::MAX), (0, i64::MAX)],
            _ => {}
        }
        Ok(Some(witness))
    }

    fn cut(&mut self, facts: &[Linear]) -> Option<Linear> {
        facts.last().cloned()
    }
}

#[test]
fn a_witness_must_add_up_to_a_negative_constant() {
    let checks = [
        check::<Liar<0>>,
        check::<Liar<1>>,
        check::<Liar<2>>,
        check::<Liar<3>>,
        check::<Liar<4>>,
        check::<Liar<5>>,
        check::<Liar<6>>,
    ];
    for (lie, check) in checks.into_iter().enumerate() {
        let Checked::Rejected(why) = check(&TRUE, &parsed(STAIRCASE), &budget()).unwrap() else {
            panic!("{lie}")
        };
        assert!(why.contains(if lie == 6 { "64 bits" } else { "a witness does not show" }), "{lie}: {why}");
    }
}

#[test]
fn endless_cuts_excuse_no_case() {
    let checked = check::<Liar<7>>(&blind(Vec::new()), &parsed(STAIRCASE), &budget()).unwrap();
    assert!(matches!(checked, Checked::Rejected(why) if why.contains("does not lower the rank")));
}

#[test]
fn a_malformed_proof_is_rejected() {
    let split = |yes, no| Node::Split { test: Linear::symbol(2), yes, no };
    assert_rejected("empty", |proof| proof.tree.clear());
    assert_rejected("no parent", |proof| proof.tree.push(Node::Unreached));
    for node in [split(0, 1), split(1, 1), split(1, usize::MAX)] {
        assert_rejected("do not form a tree", |proof| proof.tree[0] = node);
    }
    assert_rejected("no state has", |proof| {
        proof.tree[0] = Node::Split { test: Linear::symbol(8), yes: 1, no: 2 }
    });
    assert_rejected("may not", |proof| regions(proof).next().unwrap().push(Linear::symbol(8)));
    assert_rejected("too long", |proof| regions(proof).next().unwrap().resize(100_000, 0.into()));
    assert_rejected("one cell for each ghost", |proof| proof.starts = Covered::Cells(vec![[1, 1]]));
    assert_rejected("grids, cylinders or tori", |proof| proof.surface = Surface::Plane);
    // Each of these would be a false fact, from which anything follows.
    for (inner, divisor) in [(2, 0), (2, -2), (2, i64::MIN), (8, 2)] {
        assert_rejected("quotient", |proof| {
            proof.quotients.push(Quotient { inner: Linear::symbol(inner), divisor })
        });
    }
}

#[test]
fn a_proof_does_not_carry_over_to_other_rules_surfaces_or_strategies() {
    assert_rejected("lazy", |proof| proof.rules.lazy = true);
    assert_rejected("in region", |proof| proof.rules.pacman_speed = 2);
    assert_rejected("speed", |proof| proof.rules.pacman_speed = 0);
    assert_rejected("", |proof| proof.surface = Surface::Cylinder);
    rejection(&TRUE, &staircase_after("    if width == 3 * height + 977:\n        return"));
    rejection(&TRUE, &STAIRCASE.replace("blue.y += sign", "blue.y -= sign"));
}
