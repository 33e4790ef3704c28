//! The checker, given a true proof with one thing changed.

use std::sync::LazyLock;
use std::time::Duration;

use super::{SIDESTEP, STAIRCASE, budget, parsed, proved, staircase_after};
use crate::base::Budget;
use crate::board::Surface;
use crate::certificate::proof::*;
use crate::prove::Simplex;
use crate::strategy::ir::{Program, Topology};

fn proof_of(source: &str) -> Proof {
    proved(source, "grid", true).proofs.remove(0)
}

static TRUE: LazyLock<Proof> = LazyLock::new(|| proof_of(STAIRCASE));

fn program(source: &str, surface: Surface) -> Program {
    let (strategy, (wraps_x, wraps_y)) = (parsed(source), surface.wraps());
    strategy.lower_for(strategy.side(), Topology::Lattice(wraps_x, wraps_y)).unwrap().program
}

fn checked<S: Solver>(proof: &Proof, source: &str) -> Result<Theorem, String> {
    check::<S>(proof, &program(source, proof.surface), &budget()).map_err(|stop| stop.to_string())
}

#[track_caller]
fn rejection(proof: &Proof, source: &str) -> String {
    checked::<Simplex>(proof, source).unwrap_err()
}

#[track_caller]
fn assert_forgery_fails(honest: &Proof, source: &str, reason: &str, forge: impl FnOnce(&mut Proof)) {
    let mut proof = honest.clone();
    forge(&mut proof);
    let why = rejection(&proof, source);
    assert!(why.contains(reason), "{why}");
}

#[track_caller]
fn assert_rejected(reason: &str, forge: impl FnOnce(&mut Proof)) {
    assert_forgery_fails(&TRUE, STAIRCASE, reason, forge);
}

fn regions(proof: &mut Proof) -> impl Iterator<Item = &mut Vec<Linear>> {
    proof
        .tree
        .iter_mut()
        .filter_map(|node| if let Node::Region { rank, .. } = node { Some(rank) } else { None })
}

/// A proof with one region.
fn blind(rank: Vec<Linear>) -> Proof {
    Proof {
        tree: vec![Node::Region { rank, potential: Potential::default(), answers: Unread }],
        ..TRUE.clone()
    }
}

#[test]
fn the_true_proof_is_accepted_after_a_trip_through_json() {
    let copy: Proof = serde_json::from_str(&serde_json::to_string(&*TRUE).unwrap()).unwrap();
    assert_eq!(
        checked::<Simplex>(&copy, STAIRCASE).unwrap().sentences("")[..2],
        [
            "On a grid of every width and height from 1, every move is legal and every play ends in capture.",
            "Starts: every placement of the ghosts; Pac-Man on every free cell."
        ]
    );
}

#[test]
fn a_time_out_is_a_limit_and_no_rejection() {
    let expired = Budget::new(None, Some(Duration::ZERO));
    assert!(matches!(
        check::<Simplex>(&TRUE, &program(STAIRCASE, Surface::Grid), &expired),
        Err(Stop::Limit(_))
    ));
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

    fn floor(&mut self, _: &[Linear], _: &Linear) -> Option<i64> {
        Some(1000)
    }
}

#[test]
fn a_witness_must_add_up_to_a_negative_constant() {
    let checks = [
        checked::<Liar<0>>,
        checked::<Liar<1>>,
        checked::<Liar<2>>,
        checked::<Liar<3>>,
        checked::<Liar<4>>,
        checked::<Liar<5>>,
        checked::<Liar<6>>,
    ];
    for (lie, check) in checks.into_iter().enumerate() {
        let why = check(&TRUE, STAIRCASE).unwrap_err();
        assert!(why.contains(if lie == 6 { "64 bits" } else { "a witness does not show" }), "{lie}: {why}");
    }
}

#[test]
fn endless_cuts_excuse_no_case() {
    assert!(
        checked::<Liar<7>>(&blind(Vec::new()), STAIRCASE).unwrap_err().contains("does not lower the rank")
    );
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

#[test]
fn a_bound_on_rounds_cannot_be_lowered() {
    let honest = proved(STAIRCASE, "grid", false).proofs.remove(0);
    let fails = |reason, forge: &dyn Fn(&mut Proof)| assert_forgery_fails(&honest, STAIRCASE, reason, forge);
    let deadline =
        |proof: &mut Proof, change: &dyn Fn(&mut Deadline)| change(proof.deadline.as_mut().unwrap());
    let potentials = |proof: &mut Proof, change: &dyn Fn(&mut Potential)| {
        proof.tree.iter_mut().for_each(|node| {
            if let Node::Region { potential, .. } = node {
                change(potential)
            }
        });
    };
    fails("a start exceeds", &|proof| deadline(proof, &|it| drop(it.most.0.remove("w"))));
    fails("a start exceeds", &|proof| deadline(proof, &|it| it.most.add("wh", -1, &1.into()).unwrap()));
    fails("potential", &|proof| deadline(proof, &|it| it.unit *= 2));
    fails("malformed", &|proof| deadline(proof, &|it| it.unit = 0));
    fails("malformed", &|proof| deadline(proof, &|it| it.most.add("", 1, &Linear::symbol(2)).unwrap()));
    fails("malformed", &|proof| deadline(proof, &|it| it.most.add("m", 1, &1.into()).unwrap()));
    fails("malformed", &|proof| potentials(proof, &|it| it.add("", 1, &Linear::symbol(99)).unwrap()));
    fails("does not lower the potential", &|proof| potentials(proof, &|it| *it = 12.into()));
    // Lowering every potential alike keeps each fall.
    fails("less than one round", &|proof| potentials(proof, &|it| it.add("h", -12, &1.into()).unwrap()));
    let mut hopeful = honest.clone();
    deadline(&mut hopeful, &|it| it.most.add("", -1, &500.into()).unwrap());
    assert!(checked::<Liar<7>>(&hopeful, STAIRCASE).unwrap_err().contains("a start exceeds"));
}

#[test]
fn a_proof_of_survival_cannot_be_stretched() {
    let honest = proved(SIDESTEP, "grid:2..x2..", true).proofs.remove(0);
    let fails = |reason, forge: &dyn Fn(&mut Proof)| assert_forgery_fails(&honest, SIDESTEP, reason, forge);
    fails("hides on no free cell", &|proof| proof.sizes.height.from = 1);
    fails("sizes are malformed", &|proof| proof.sizes.height.to = Some(1));
    fails("sizes are malformed", &|proof| {
        proof.sizes = Sizes { squares: true, width: SideRange::default(), ..proof.sizes }
    });
    fails("the other side", &|proof| proof.goal = Goal::Capture);
    fails("a ghost catches Pac-Man", &|proof| proof.tree = blind(Vec::new()).tree);
    fails("rules do not allow", &|proof| proof.rules.pacman_must_move = true);
    fails("bound on rounds is malformed", &|proof| {
        proof.deadline = Some(Deadline { unit: 1, most: 1.into() })
    });
    // Only the states with the ghosts to move are kept.
    fails("leads outside", &|proof| {
        let Node::Split { yes, .. } = proof.tree[0] else { panic!() };
        proof.tree[yes] = Node::Unreached;
    });
    assert_rejected("the other side", |proof| proof.goal = Goal::Survival);
    let lingering = SIDESTEP.replace("def flee():\n", "def flee():\n    if width == 977:\n        return\n");
    assert!(rejection(&honest, &lingering).contains("leads outside"));
}

#[test]
fn a_proof_of_a_lemma_shows_only_that_lemma() {
    let source = format!(
        "{STAIRCASE}\n@never_increases\ndef near():\n    return distance(red, pacman)\n@eventually\ndef far():\n    return red.x > 900\n\
         @always\ndef narrow():\n    return width < 900\n"
    );
    let (program, of) = (program(&source, Surface::Grid), |goal| Proof { goal, ..blind(Vec::new()) });
    let lemma = |name: &str| of(Goal::Lemma(name.into()));
    let shown = |main: &Claim, proofs: &[Proof]| {
        let shown =
            check_lemmas::<Simplex>(main, proofs, &program, &budget()).map_err(|stop| stop.to_string())?;
        Ok::<_, String>(
            shown
                .into_iter()
                .map(|(name, starts)| format!("{name} {starts:?}"))
                .collect::<Vec<_>>()
                .join(", "),
        )
    };
    let (capture, cells) = (TRUE.claim(), Covered::Cells(vec![[1, 1], [1, 1]]));
    assert_eq!(shown(&capture, &[lemma("near"), lemma("far")]).unwrap(), "near Any, far Any");
    assert_eq!(
        shown(&Claim { starts: cells.clone(), ..capture.clone() }, &[lemma("far")]).unwrap(),
        format!("far {cells:?}")
    );
    assert_eq!(
        shown(
            &Claim { starts: cells, ..capture.clone() },
            &[Proof { starts: Covered::Declared, ..lemma("far") }]
        )
        .unwrap(),
        ""
    );
    assert!(shown(&capture, &[lemma("narrow")]).unwrap_err().contains("the lemma narrow is broken"));
    assert!(shown(&capture, &[lemma("absent")]).unwrap_err().contains("does not have"));
    assert!(
        shown(&capture, &[of(Goal::Reach("far".into()))]).unwrap_err().contains("does not lower the rank")
    );
    let few = Sizes { width: SideRange { from: 1, to: Some(9) }, ..Sizes::default() };
    assert!(
        shown(&capture, &[Proof { sizes: few, ..lemma("narrow") }]).unwrap_err().contains("other boards")
    );
}
