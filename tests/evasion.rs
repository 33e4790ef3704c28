//! `verify` on strategies of Pac-Man's.

use serde_json::{Value, json};

use crate::common::{Scratch, ghostcheck, rows};

fn verify(args: &[&str]) -> (i32, Value) {
    let output = ghostcheck(&[&["verify", "--json"], args].concat());
    (output.code, output.json())
}

/// A file in which Pac-Man hides at the right end, or beside it, and `flee` is the body of his turn.
fn on_the_right(scratch: &Scratch, flee: &str) -> String {
    let hide = "def hide():\n    pacman.x = width - 1 if red.x == width else width\n";
    scratch.file(
        "right.py",
        format!("red = Ghost()\nturns: range(4) = 0\n{hide}def flee():\n    global turns\n    {flee}\n"),
    )
}

#[test]
fn the_table_of_known_verdicts_is_reproduced() {
    for row in rows(include_str!("expected/evasion.tsv")) {
        let (code, found) = verify(&[row[0], row[1]]);
        let figure = found
            .get(if row[2] == "caught" { "rounds" } else { "states" })
            .map_or("-".into(), Value::to_string);
        assert_eq!((found["verdict"].as_str().unwrap(), &*figure), (row[2], row[3]), "{row:?}");
        assert_eq!(
            (code, found.get("trace").is_some()),
            (i32::from(row[2] != "survives"), row[2] != "survives")
        );
    }
}

#[test]
fn a_capture_an_illegal_hiding_place_and_a_sweep_are_explained() {
    for (name, args) in [
        ("caught", ["keep_away", "torus:4x3"]),
        ("illegal_hiding", ["sidestep", "grid:3x1"]),
        ("sweep", ["keep_away", "torus:3..5x3..4"]),
    ] {
        insta::assert_snapshot!(name, ghostcheck(&["verify", args[0], args[1]]).stdout);
    }
}

#[test]
fn stepping_onto_a_ghost_is_a_capture_and_ends_the_trace() {
    let scratch = Scratch::new();
    let file = on_the_right(&scratch, "pacman.x -= 1");
    let (code, found) = verify(&[&file, "grid:4x1", "--start", "2,1"]);
    assert_eq!((code, &found["verdict"], &found["rounds"]), (1, &json!("caught"), &json!(1)));
    let step =
        |turn, red, pacman| json!({"turn": turn, "ghosts": [[red, 1]], "pacman": [pacman, 1], "memory": {}});
    assert_eq!(
        found["trace"]["steps"],
        json!([step("ghosts", 2, 4), step("pacman", 3, 4), step("ghosts", 3, 3)])
    );
}

#[test]
fn a_late_illegal_move_outranks_an_early_capture_unless_the_search_stops_at_the_first() {
    let scratch = Scratch::new();
    let (code, found) = verify(&[&on_the_right(&scratch, "turns += 1"), "grid:4x1"]);
    assert_eq!((code, &found["verdict"], &found["stem_rounds"]), (1, &json!("illegal"), &json!(3)));
    assert_eq!(found["why"], "turns becomes 4, outside its range(0, 4)");
    assert_eq!(found["trace"]["steps"][7]["memory"], json!({"turns": 3}));
    assert_eq!(found["trace"]["steps"].as_array().unwrap().len(), 8);
    let (_, first) = verify(&[&scratch.path("right.py"), "grid:4x1", "--first"]);
    assert_eq!(
        (&first["verdict"], &first["rounds"], first.get("states")),
        (&json!("caught"), &json!(1), None)
    );
}

#[test]
fn an_illegal_hiding_place_has_a_trace_of_one_step() {
    let step = json!({"turn": "pacman", "ghosts": [[1, 1]], "pacman": null, "memory": {}});
    assert_eq!(verify(&["sidestep", "grid:3x1"]).1["trace"], json!({"steps": [step]}));
}

#[test]
fn a_limit_in_his_turn_is_no_verdict() {
    let scratch = Scratch::new();
    let file = on_the_right(&scratch, "pacman.x += sign(pacman.x * 4611686018427387904) - 1");
    let (code, found) = verify(&[&file, "grid:4x1"]);
    assert!(code == 3 && found["reason"].as_str().unwrap().contains("beyond 64 bits"), "{found}");
    for limit in
        [["torus:300", "--memory", "1G"], ["torus:12", "--memory", "5M"], ["torus:40", "--timeout", "0.05"]]
    {
        assert_eq!(verify(&[&["keep_away"][..], &limit].concat()).1["verdict"], "unknown", "{limit:?}");
    }
}

#[test]
fn the_rule_switches_change_the_verdict() {
    assert_eq!(verify(&["sidestep", "grid:3x3", "--pacman-must-move"]).1["verdict"], "illegal");
    let scratch = Scratch::new();
    let file = on_the_right(&scratch, "pacman.x = red.x + 3");
    assert_eq!(verify(&[&file, "cylinder:6x1"]).1["verdict"], "illegal");
    assert_eq!(verify(&[&file, "cylinder:6x1", "--pacman-speed", "3"]).1["verdict"], "caught");
    // He stands still, and objects when both ghosts have left the corner in one turn.
    let source = "a, b = Ghost(), Ghost()\nis_first = True\ndef hide():\n    pacman.x = width\ndef flee():\n    \
                  global is_first\n    assert not is_first or a.x == 1 or b.x == 1\n    is_first = False\n";
    let args = [&scratch.file("still.py", source), "grid:4x1", "--start", "1,1 1,1", "--lazy"];
    assert_eq!(
        (&verify(&args[..4]).1["verdict"], &verify(&args).1["rounds"]),
        (&json!("illegal"), &json!(3))
    );
}

#[test]
fn what_makes_no_sense_for_pacman_is_refused_by_name() {
    for (args, cause) in [
        (
            &["verify", "sidestep", "grid:2..4", "--placements"][..],
            "--placements is for a strategy of the ghosts",
        ),
        (&["verify", "sidestep", "grid:3", "--optimal"], "--optimal is for a strategy of the ghosts"),
        (&["verify", "keep_away", "plane:4"], "ask about the torus"),
        (&["export", "sidestep", "grid:3", "--format", "dot"], "Pac-Man"),
    ] {
        let output = ghostcheck(args);
        assert!(output.code == 2 && output.stdout.is_empty() && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let on = |threads| verify(&["keep_away", "torus:6x3", "--threads", threads]);
    assert_eq!(on("1"), on("5"));
}
