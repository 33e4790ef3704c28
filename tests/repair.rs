//! `repair`.

use serde_json::{Value, json};

use crate::common::{Scratch, ghostcheck};

const BANDS: &str = include_str!("../verify/bands.py");

fn edits(strategy: &str, arguments: &[&str]) -> Vec<Value> {
    let output = ghostcheck(&[&["repair", strategy, "--json", "--no-prove"], arguments].concat());
    assert_eq!(output.code, 0, "{output:?}");
    output.json_lines()
}

#[test]
fn the_slips_in_the_bundled_strategies_are_undone_first_on_any_number_of_threads() {
    for (name, sweep) in [("bands_printed", "grid:8x4..5"), ("bands_archive", "grid:4..6")] {
        let found = edits(name, &[sweep, "--threads", "3"]);
        assert_eq!(
            (&found[0]["line"], &found[0]["after"]),
            (&json!(18), &json!("    elif blue.y < pacman.y:"))
        );
        assert_eq!(found, edits(name, &[sweep, "--threads", "1"]));
    }
}

#[test]
fn the_best_edit_is_shown_as_a_diff_and_proved() {
    let output = ghostcheck(&["repair", "bands_archive", "grid:4..6"]);
    assert_eq!(output.code, 0);
    insta::assert_snapshot!(output.stdout);
}

#[test]
fn every_mended_file_verifies_and_the_users_file_is_untouched() {
    let scratch = Scratch::new();
    let meant = format!("\u{FEFF}{}", BANDS.replace('\n', "\r\n"));
    let slip = meant.replace("blue.x += sign(pacman.x", "blue.x -= sign(pacman.x");
    let path = scratch.file("mine.py", &slip);
    let found = edits(&path, &["grid:3..4", "--start", "any"]);
    assert_eq!(found[0]["source"], meant);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), slip);
    for edit in found {
        let mended = scratch.file("mended.py", edit["source"].as_str().unwrap());
        assert_eq!(ghostcheck(&["verify", &mended, "grid:3..4", "--start", "any"]).code, 0, "{edit}");
    }
}

#[test]
fn edits_that_switch_a_branch_off_come_last() {
    let source = "red = Ghost()\ndef move():\n    if red.x > 2:\n        red.x -= sign(pacman.x - red.x)\n    \
                  else:\n        red.x += sign(dx(red, pacman))\n";
    let found = edits(&Scratch::new().file("s.py", source), &["grid:3..5x1"]);
    let is_off: Vec<bool> = found.iter().map(|edit| edit["caveats"] == json!(["switches_off"])).collect();
    assert!(is_off.is_sorted() && is_off.contains(&true), "{found:?}");
    assert_eq!(found[0]["after"], "        red.x += sign(pacman.x - red.x)");
}

#[test]
fn no_edit_wins_by_making_a_board_bad_input() {
    // One ghost loses on every board but the first, and several edits put its start off all the others.
    let source = "red = Ghost(start=(1, 1))\nMOST = 2\nassert height <= MOST\ndef move():\n    red.x += sign(pacman.x - red.x)\n";
    let output = ghostcheck(&["repair", &Scratch::new().file("s.py", source), "grid:3x1..2", "--json"]);
    assert_eq!((output.code, output.stdout.as_str()), (3, ""), "{output:?}");
    assert!(output.stderr.contains("none captures on all 2 boards"), "{output:?}");
}

#[test]
fn a_start_off_the_board_is_mended_if_it_is_a_slip_and_is_otherwise_bad_input() {
    let scratch = Scratch::new();
    let slip = scratch.file("s.py", BANDS.replace("(width // 2", "(height // 2"));
    assert_eq!(edits(&slip, &["grid:2x3..5"])[0]["source"], BANDS);
    let output = ghostcheck(&["repair", "chaser", "grid:2..3x1", "--start", "3,1"]);
    assert!(output.code == 2 && output.stderr.contains("no cell of grid:2x1"), "{output:?}");
}

#[test]
fn a_winning_strategy_needs_no_edit_until_the_rules_change() {
    let output = ghostcheck(&["repair", "staircase", "grid:3"]);
    assert!(output.code == 0 && output.stdout.contains("No edit is needed"), "{output:?}");
    assert_eq!(edits("staircase", &["grid:3"]), [Value::Null; 0]);
    assert_eq!(ghostcheck(&["repair", "staircase", "grid:4", "--lazy"]).code, 3);
    assert_eq!(ghostcheck(&["repair", "bands_archive", "grid:4", "--timeout", "0"]).code, 3);
}

#[test]
fn slips_in_keys_and_comprehensions_are_mended() {
    let meant = "red = Ghost()\ndef move():\n    cells = [c for c in neighbours(red) if c != red.cell]\n    \
                 red.cell = min(cells, key=lambda c: distance(c, pacman))\n";
    for (right, wrong) in [("min", "max"), ("(c, pacman)", "(c, red)"), ("c != red.cell", "c != pacman.cell")]
    {
        let found = edits(&Scratch::new().file("s.py", meant.replace(right, wrong)), &["path:3..5"]);
        assert!(found.iter().any(|edit| edit["source"] == meant), "{wrong}: {found:?}");
    }
}

#[test]
fn strategies_for_graphs_and_for_pacman_are_mended_too() {
    let scratch = Scratch::new();
    for (meant, [right, wrong], boards) in [
        (include_str!("../verify/chaser.py"), ["(cell, pacman)", "(red, pacman)"], "path:3..5"),
        (include_str!("../verify/sidestep.py"), ["inward(pacman.y)", "inward(pacman.x)"], "grid:3..4"),
    ] {
        assert_eq!(edits(&scratch.file("s.py", meant.replace(right, wrong)), &[boards])[0]["source"], meant);
    }
}
