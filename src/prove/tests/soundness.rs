//! Strategies that go wrong only far out are never proved, and whatever is proved also passes `verify`.

use super::{CYLINDER, SIDESTEP, STAIRCASE, budget, parsed, proved, report, staircase_after};
use crate::board::Lattice;
use crate::jobs::{VerifyRequest, verify};
use crate::report::{Exit, LemmaFinding, Obstacle, ProveFinding, Proved};

/// The first stage's search for a counterexample does not reach these faults, so only the proof stands in the way.
#[track_caller]
fn obstacle(source: &str, lattices: &str) -> Obstacle {
    match report(source, lattices, 1, true).finding {
        ProveFinding::Unknown(unproved) => unproved.obstacle,
        other => panic!("{other:?}\n{source}"),
    }
}

#[track_caller]
fn assert_blames(source: &str, lattices: &str, expected: &str) {
    let reason = obstacle(source, lattices).reason();
    assert!(reason.contains(expected), "{reason}\n{source}");
}

#[test]
fn ghosts_that_wait_far_out_are_never_proved_and_a_real_loop_is_shown() {
    for condition in [
        "distance(red, pacman) > 400",
        "width == 3 * height + 977",
        "width % 1000 == 999",
        "pacman.x > 1000000",
        "width > 90 and (pacman.x + red.x) % 2 == 1",
        "(red.x + 1) * (red.x + 1) - red.x * red.x > 900",
    ] {
        assert_blames(
            &staircase_after(&format!("    if {condition}:\n        return")),
            "grid",
            "Pac-Man lasts for ever",
        );
    }
    let source =
        CYLINDER.replace("def move():\n", "def move():\n    if width == 3 * height + 977:\n        return\n");
    assert_blames(&source, "cylinder", "Pac-Man lasts for ever");
}

#[test]
fn a_move_that_is_illegal_only_far_out_is_never_proved() {
    for (lines, expected) in [
        ("if red.x == width and width > 500:\n        red.x += 1\n        return", "red walks off the board"),
        ("if pacman.x - red.x > 500:\n        red.x += 2\n        return", "red jumps"),
        (
            "if pacman.x - red.x > 500 and red.y > 1:\n        red.x += 1\n        red.y -= 1\n        return",
            "red jumps",
        ),
        ("assert height != 12345", "assert"),
        ("red.x += 0 * (7 // (height - 12345))", "by zero"),
    ] {
        assert_blames(&staircase_after(&format!("    {lines}")), "grid", expected);
    }
    let counting = staircase_after("    global rounds\n    rounds += 1")
        .replace("def move", "rounds: range(5000) = 0\ndef move");
    assert_blames(&counting, "grid", "its range");
}

#[test]
fn what_a_proof_cannot_follow_is_named_with_its_line() {
    let product = staircase_after("    if width * height == 1000003:\n        return");
    assert_blames(&product, "grid", "cannot follow a product of two variables (line 8)");
    let looping = staircase_after("    for column in range(width + 16):\n        assert column < 5000");
    assert_blames(&looping, "grid", "a loop whose length depends on the board or the position (line 8)");
}

#[test]
fn a_lap_round_a_cylinder_is_no_progress() {
    let wrapping = STAIRCASE
        .replace("pacman.x - red.x", "dx(red, pacman)")
        .replace("pacman.x - blue.x", "dx(blue, pacman)");
    proved(&wrapping, "grid", true);
    assert_eq!(report(&wrapping, "cylinder", 2, true).verdict(), "escapes");
    // The same fault, on boards too wide for any search.
    assert!(matches!(
        obstacle(&wrapping, "cylinder:900..x1.."),
        Obstacle::Example(_) | Obstacle::Cycle { .. }
    ));
}

#[test]
fn a_range_of_sizes_is_proved_only_up_to_its_ends() {
    let source = staircase_after("    if width == 100 or height > 2 * width + 50:\n        return");
    for lattices in ["grid:1..99x1..52", "grid:101..", "grid:101..x1..252"] {
        assert!(proved(&source, lattices, true).every_size(), "{lattices}");
    }
    for lattices in ["grid:90..100x9..52", "grid:1..99x53", "grid:100..", "grid:101..x101.."] {
        assert_ne!(report(&source, lattices, 1, true).verdict(), "proved", "{lattices}");
    }
}

#[test]
fn a_pacman_who_fails_only_far_out_is_never_proved() {
    for (function, lines, expected) in [
        ("flee", "if width == 977:\n        return", "a ghost catches"),
        ("flee", "if pacman.x == 500 and red.y == 1:\n        return", "a ghost catches"),
        ("flee", "if pacman.x > 500:\n        pacman.x -= 2\n        return", "Pac-Man"),
        ("flee", "if pacman.y == 1 and width > 500:\n        pacman.y -= 1\n        return", "Pac-Man"),
        ("hide", "if red.x == 500:\n        pacman.cell = red.cell\n        return", "hides on no free cell"),
        (
            "hide",
            "if red.x == 500:\n        pacman.x, pacman.y = 499, red.y\n        return",
            "a ghost catches",
        ),
    ] {
        let heading = format!("def {function}():\n");
        assert_blames(
            &SIDESTEP.replace(&heading, &format!("{heading}    {lines}\n")),
            "grid:2..x2..",
            expected,
        );
    }
}

#[test]
fn lemmas_are_proved_refuted_or_left_open_and_none_that_fails_far_out_is_proved() {
    let lemmas = [
        ("always", "red.x <= width", Some(true)),
        ("stays_true", "red.y == pacman.y", Some(true)),
        ("never_increases", "abs(red.y - pacman.y)", Some(true)),
        ("eventually", "red.y == pacman.y", Some(true)),
        ("always", "red.x < 3", Some(false)),
        ("eventually", "red.y > 900", Some(false)),
        ("always", "red.x < 900", None),
        ("stays_true", "red.y != 900", None),
        ("never_increases", "max(900, red.y)", None),
        ("eventually", "red.y == pacman.y and height < 900", None),
        // A true reading does not excuse a later one that fails to run.
        ("eventually", "red.y != 900 or 1 // (red.y - 900) > 0", None),
    ];
    let definition = |(index, (kind, value, _)): (usize, &(&str, &str, _))| {
        format!("@{kind}\ndef lemma_{index}():\n    return {value}\n")
    };
    let source = "red = Ghost()\ndef move():\n    red.y += sign(pacman.y - red.y)\n".to_owned()
        + &lemmas.iter().enumerate().map(definition).collect::<String>();
    let report = report(&source, "grid", 1, false);
    for ((_, finding), (kind, value, expected)) in report.lemmas.iter().zip(lemmas) {
        let truth = match finding {
            LemmaFinding::Proved { .. } => Some(true),
            LemmaFinding::False(_) => Some(false),
            LemmaFinding::Unknown(_) => None,
        };
        assert_eq!(truth, expected, "{kind} {value}: {finding:?}");
    }
    assert_eq!(
        (report.lemmas.len(), report.verdict(), report.exit()),
        (lemmas.len(), "escapes", Exit::Refuted)
    );
}

fn assert_confirmed_by_verify(source: &str, proved: &Proved) {
    for (width, height) in [(1, 30), (30, 1), (17, 2), (7, 7)] {
        let board = Lattice::new(proved.theorem.claim.surface, width, height).unwrap();
        let report = verify(&VerifyRequest::new(parsed(source)), board.into(), &budget()).unwrap();
        assert_eq!(report.verdict(), "captures", "{}\n{source}", report.board.name());
        assert!(
            proved.theorem.rounds.as_ref().unwrap().at(width, height, 31) >= report.rounds().unwrap().into(),
            "{source}"
        );
    }
}

#[test]
fn memory_parity_walls_squares_and_aiming_ahead_are_followed() {
    let resting = staircase_after("    global rest\n    if rest > 0:\n        rest -= 1\n        return")
        .replace("def move", "rest: range(4) = 3\ndef move");
    let parity = staircase_after(
        "    if (pacman.x + red.x) % 2 == 1:\n        assert (pacman.x - red.x) % 2 == 1 and red.x != pacman.x",
    );
    let clamped = STAIRCASE.replace(
        "red.y += sign(pacman.y - red.y)",
        "red.y = min(height, red.y + 1) if pacman.y > red.y else max(1, red.y - 1)",
    );
    let files = [
        include_str!("../../../tests/fixtures/strategies/squares.py"),
        include_str!("../../../tests/fixtures/strategies/ahead.py"),
    ];
    for source in [&resting, &parity, &clamped].map(String::as_str).into_iter().chain(files) {
        assert_confirmed_by_verify(source, &proved(source, "grid", true));
    }
}

mod mutants {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, TestRunner};

    use super::*;

    const EDITS: [(&str, &str); 10] = [
        ("!=", "<"),
        ("!=", ">"),
        ("==", "<="),
        ("sign(", "-sign("),
        ("sign(", "0 * sign("),
        ("sign(", "2 * sign("),
        ("pacman.x", "pacman.y"),
        ("pacman.y", "blue.y"),
        ("+= sign(", "+= sign(3 * "),
        (" pacman.y:", " pacman.y and red.x != 1:"),
    ];

    /// Where the mutant takes over. Most lie beyond the search for a counterexample, so the proof has to notice.
    const PLACES: [&str; 7] = [
        "width > 28",
        "height > 28",
        "width > 6 and height > 6",
        "pacman.x - red.x > 27",
        "blue.y > 28",
        "width == 2 * height + 13",
        "red.y == 30 and pacman.y == 1",
    ];

    #[test]
    fn every_mutant_that_is_proved_captures_on_a_sweep_within_its_bound() {
        let config = Config { failure_persistence: None, ..crate::base::seeded(12) };
        let (cases, mut runner) = (config.cases, TestRunner::new(config));
        let bases = select(&[(STAIRCASE, "grid"), (STAIRCASE, "grid"), (CYLINDER, "cylinder")][..]);
        let proved = std::cell::Cell::new(0);
        let result = runner.run(&(bases, select(&EDITS[..]), any::<Index>(), select(&PLACES[..])), |((base, surface), (old, new), index, place)| {
            let (top, turn) = base.split_once("def move():\n").unwrap();
            let mut mutant = turn.to_owned();
            if let found @ [_, ..] = &turn.match_indices(old).collect::<Vec<_>>()[..] {
                let at = index.get(found).0;
                mutant.replace_range(at..at + old.len(), new);
            }
            let source = format!("{top}def plain():\n{turn}\ndef mutant():\n{mutant}\ndef move():\n    if {place}:\n        mutant()\n    else:\n        plain()\n");
            if let ProveFinding::Proved(theorem) = report(&source, surface, 1, false).finding {
                assert_confirmed_by_verify(&source, &theorem);
                proved.set(proved.get() + 1);
            }
            Ok(())
        });
        result.unwrap();
        assert!((1..cases).contains(&proved.get()), "{} of {cases} were proved", proved.get());
    }
}
