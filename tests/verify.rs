//! `verify`, `export` and `bench` as users run them.

use crate::common::{Scratch, ghostcheck, rows};
use serde_json::{Value, json};

fn verify(args: &[&str]) -> (i32, Value) {
    let output = ghostcheck(&[&["verify", "--json"], args].concat());
    (output.code, output.json())
}

#[test]
fn the_table_of_known_verdicts_is_reproduced() {
    for row in rows(include_str!("expected/verify.tsv")) {
        let (code, found) = verify(&[row[0], row[1], "--start", row[2]]);
        let figures = ["states", "rounds", "escaping_starts", "stem_rounds"]
            .map(|field| found.get(field).map_or("-".into(), Value::to_string));
        assert_eq!(
            (found["verdict"].as_str().unwrap(), &figures[..]),
            (row[3], &row[4..].iter().map(|cell| cell.to_string()).collect::<Vec<_>>()[..]),
            "{row:?}"
        );
        assert_eq!(code, i32::from(row[3] != "captures"), "{row:?}");
    }
}

#[test]
fn a_copy_of_a_bundled_strategy_gives_the_same_result_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let copy = scratch.file("mine.py", ghostcheck(&["strategies", "staircase_printed"]).stdout);
    let expected = verify(&["staircase_printed", "grid:6x5", "--threads", "1"]);
    assert_eq!(verify(&[&copy, "grid:6x5", "--threads", "5"]), expected);
}

#[test]
fn an_escape_an_illegal_move_and_a_sweep_are_drawn() {
    for (name, args) in [
        ("escape_with_memory", ["staircase_printed", "grid:3x3"]),
        ("sweep", ["bands_printed", "grid:6..9x4..6"]),
        ("plane", ["bands", "plane:4x4"]),
    ] {
        insta::assert_snapshot!(name, ghostcheck(&["verify", args[0], args[1]]).stdout);
    }
}

#[test]
fn a_sweep_without_a_failure_claims_nothing_about_other_sizes() {
    let output = ghostcheck(&["verify", "bands", "grid:2..5"]);
    assert_eq!(output.code, 0);
    assert!(output.stdout.contains("each of the 4 boards tried. That says nothing about any other board."));
}

#[test]
fn a_sweep_goes_on_past_a_limit_and_a_refutation_outranks_it() {
    let output =
        ghostcheck(&["verify", "bands", "torus:4..9", "--start", "any", "--memory", "400K", "--json"]);
    let verdicts: Vec<Value> = output.json_lines().iter().map(|line| line["verdict"].clone()).collect();
    assert_eq!((output.code, verdicts.len()), (1, 6));
    assert_eq!((&verdicts[0], &verdicts[5]), (&json!("escapes"), &json!("unknown")));
}

#[test]
fn limits_give_no_verdict() {
    for (args, reason) in [
        (&["grid:200x200", "--start", "any"][..], "needs at least 116.4 TiB"),
        (&["grid:99999999999x99999999999"], "cells"),
        (&["grid:100x100", "--memory", "6M"], "outgrew"),
        (&["grid:100x100", "--timeout", "0.05"], "time-out"),
    ] {
        let (code, found) = verify(&[&["bands"], args].concat());
        assert_eq!((code, &found["verdict"]), (3, &json!("unknown")));
        assert!(found["reason"].as_str().unwrap().contains(reason), "{found}");
    }
}

#[test]
fn an_integer_beyond_64_bits_is_a_limit_and_not_an_illegal_move() {
    let scratch = Scratch::new();
    let file = scratch.file(
        "big.py",
        "red = Ghost()\ndef move():\n    big = pacman.x * 4611686018427387904\n    red.x += sign(big) - 1\n",
    );
    let (code, found) = verify(&[&file, "grid:3x1"]);
    assert_eq!(
        (code, found["reason"].as_str().unwrap()),
        (3, "the strategy reaches a limit: an integer goes beyond 64 bits (line 3)")
    );
}

#[test]
fn bad_input_names_its_cause() {
    for (args, cause) in [
        (&["bnads", "grid:3"][..], "bands"),
        (&["missing.py", "grid:3"], "missing.py"),
        (&["bands", "grid:0x3"], "at least 1"),
        (&["bands", "grid:3", "--start", "1,1"], "1 cell, but the strategy has 2 ghosts"),
        (&["bands", "grid:3", "--start", "1,1 4,1"], "no cell of grid:3x3"),
        (&["torus", "plane:3", "--lazy"], "standard rules"),
    ] {
        let output = ghostcheck(&[&["verify"], args].concat());
        assert!(output.code == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn first_gives_a_trace_and_no_counts() {
    let (code, found) = verify(&["staircase_printed", "grid:200x3", "--first"]);
    assert_eq!((code, &found["verdict"], found.get("states")), (1, &json!("escapes"), None));
    assert!(found["trace"]["loop_start"].is_u64());
}

#[test]
fn the_rule_switches_change_the_verdict() {
    let (_, lazy) = verify(&["bands", "grid:4x4", "--lazy"]);
    assert_eq!(
        (&lazy["verdict"], &lazy["why"]),
        (&json!("illegal"), &json!("red and blue both move, but only one lazy ghost may"))
    );
    assert_eq!(verify(&["bands", "grid:5x5", "--pacman-speed", "2"]).1["verdict"], "escapes");
    let scratch = Scratch::new();
    let still = scratch.file("still.py", "red = Ghost(start=(1, 1))\ndef move():\n    pass\n");
    assert_eq!(verify(&[&still, "grid:2x1"]).1["verdict"], "escapes");
    assert_eq!(verify(&[&still, "grid:2x1", "--pacman-must-move"]).1["rounds"], 1);
}

#[test]
fn a_false_lemma_exits_1_and_an_untested_one_is_pointed_out() {
    let scratch = Scratch::new();
    let lemmas = "\n@always\ndef near():\n    return distance(red, pacman) < 4\n\n@always\ndef idle():\n    return pacman.x <= width or red.x == 7\n\n@never_increases\ndef gap():\n    return distance(red, pacman)\n";
    let file = scratch.file("lemmas.py", include_str!("../verify/bands.py").to_owned() + lemmas);
    let (code, found) = verify(&[&file, "grid:5x5"]);
    assert_eq!((code, &found["verdict"]), (1, &json!("captures")));
    assert_eq!(
        (&found["lemmas"], &found["vacuous_lemmas"]),
        (&json!({"near": false, "idle": true, "gap": true}), &json!(["idle"]))
    );
    assert_eq!(found["lemma_traces"]["near"]["steps"].as_array().unwrap().len(), 2);
    assert!(
        ghostcheck(&["verify", &file, "grid:5x5"])
            .stdout
            .contains("idle: true, but only because its condition never arises")
    );
}

#[test]
fn placements_and_the_optimum_are_reported() {
    let (_, found) = verify(&["bands", "grid:8x8", "--optimal", "--placements"]);
    assert_eq!((&found["rounds"], &found["optimal_rounds"]), (&json!(26), &json!(7)));
    assert_eq!(
        (&found["placements"]["winning"], &found["placements"]["fastest"]["rounds"]),
        (&json!(4096), &json!(12))
    );
    assert_eq!(verify(&["staircase_printed", "grid:5x5", "--placements"]).1["placements"]["winning"], 0);
}

#[test]
fn a_maze_gives_the_start_and_a_graph_its_names() {
    let scratch = Scratch::new();
    let maze = scratch.file("hall.lay", "%%%%%%\n%G..P%\n%%%%%%\n");
    let (_, found) = verify(&["chaser", &maze]);
    assert_eq!((&found["starts"], &found["rounds"]), (&json!(3), &json!(3)));
    let square = scratch.file("square.txt", "Nice Lyon\nLyon Caen\nCaen Sète\nSète Nice\n");
    let (_, found) = verify(&["chaser", &square, "--start", "Sète"]);
    assert_eq!(
        found["trace"]["steps"][0],
        json!({"turn": "ghosts", "ghosts": ["Sète"], "pacman": "Lyon", "memory": {}})
    );
}

#[test]
fn an_escape_on_the_plane_says_how_far_he_drifts() {
    let scratch = Scratch::new();
    let file = scratch.file("march.py", "red = Ghost(start=(1, 1))\ndef move():\n    red.x -= 1\n");
    assert_eq!(verify(&[&file, "plane:4x1"]).1["drift"], json!([-4, 0]));
}

#[test]
fn the_dot_export_has_the_states_that_verify_counts_and_marks_the_cycle() {
    let dot = ghostcheck(&["export", "bands_archive", "grid:4x4", "--format", "dot"]).stdout;
    assert_eq!((dot.matches("shape=box").count(), dot.matches("label=\"ε\"").count()), (52, 52));
    assert!(dot.contains("penwidth=3") && dot.contains("peripheries=2") && dot.contains("label=\"left\""));
    assert!(!ghostcheck(&["export", "bands", "grid:4x4", "--format", "dot"]).stdout.contains("penwidth"));
}

#[test]
fn users_names_stay_text_in_exports() {
    let scratch = Scratch::new();
    let graph = scratch.file("g.csv", "\"a\\N\",\"b&amp;\"\n\"b&amp;\",\"c*/\"\n");
    let dot = ghostcheck(&["export", "chaser", &graph, "--format", "dot"]).stdout;
    assert!(dot.contains(r"red a\\N") && dot.contains("red b&amp;amp;"), "{dot}");
    let model = ghostcheck(&["export", "chaser", &graph, "--format", "promela", "--start", "c*/"]).stdout;
    assert!(model.contains("red at c* /"), "{model}");
}

#[test]
fn bench_writes_a_table_csv_and_a_plot() {
    let scratch = Scratch::new();
    let (csv, svg) = (scratch.path("b.csv"), scratch.path("b.svg"));
    let output = ghostcheck(&[
        "bench",
        "verify",
        "bands",
        "grid:3..8",
        "--every",
        "5",
        "--start",
        "any",
        "--csv",
        &csv,
        "--svg",
        &svg,
    ]);
    assert!(
        output.code == 0 && output.stdout.contains("254,016") && output.stdout.contains("262,144"),
        "{output:?}"
    );
    assert!(
        std::fs::read_to_string(csv)
            .unwrap()
            .lines()
            .nth(2)
            .unwrap()
            .starts_with("grid:8x8,64,2,captures,34,254016,262144,")
    );
    assert!(std::fs::read_to_string(svg).unwrap().contains("the bound n^(k+1)"));
    let solved = ghostcheck(&["bench", "solve", "grid:3x3", "--json"]).json();
    assert_eq!(
        (&solved["ghosts"], &solved["states"], &solved["rounds"]),
        (&json!(2), &json!(576), &json!(2))
    );
}

#[test]
fn a_fault_among_unpackable_states_meets_the_budget_and_does_not_panic() {
    let source = "a, b, c, d = Ghost(), Ghost(), Ghost(), Ghost()\nn: range(10000000000000000) = 0\ndef move():\n    \
                  global n\n    if pacman.cell == (width, height):\n        assert n < 1\n        n += 1\n";
    let scratch = Scratch::new();
    let file = scratch.file("wide.py", source);
    let codes = ["1M", "2M", "3M", "4M", "6M", "1G"]
        .map(|memory| ghostcheck(&["verify", &file, "grid:3x3", "--memory", memory, "--threads", "1"]).code);
    assert!(codes.iter().all(|code| [1, 3].contains(code)) && (codes[0], codes[5]) == (3, 1), "{codes:?}");
}

/// A ghost that stands still and counts modulo 20,000 in a memory with this name.
fn counter(scratch: &Scratch, name: &str) -> String {
    let turn = format!("def move():\n    global {name}\n    {name} = ({name} + 1) % 20000\n");
    scratch.file("counter.py", format!("red = Ghost(start=(1, 1))\n{name}: range(20000) = 0\n{turn}"))
}

#[test]
fn a_long_trace_is_compact_and_is_charged_to_the_budget() {
    let scratch = Scratch::new();
    let (code, found) = verify(&[&counter(&scratch, "n"), "grid:2x1", "--memory", "8M"]);
    assert_eq!((code, &found["trace"]["steps"][39_999]["memory"]), (1, &json!({"n": 0})));
    // The search is the same, and only the trace is larger.
    let (code, found) = verify(&[&counter(&scratch, &"n".repeat(200)), "grid:2x1", "--memory", "8M"]);
    assert!(code == 3 && found["reason"].as_str().unwrap().contains("outgrew"), "{found}");
    // A shard holds its line in memory.
    let shard =
        ghostcheck(&["verify", &counter(&scratch, "n"), "grid:2x1", "--memory", "8M", "--shard", "1/1"]);
    assert!(shard.code == 3 && shard.stderr.contains("needs at least"), "{shard:?}");
}

#[test]
fn the_placements_and_the_certificate_of_a_dense_search_fit_beside_it() {
    let scratch = Scratch::new();
    let flags = ["--start", "any", "--placements", "--memory", "300K", "--certificate", &scratch.path("c")];
    let (code, found) = verify(&[&["bands", "grid:6x6"][..], &flags].concat());
    assert_eq!((code, found["placements"]["winners"].as_array().unwrap().len()), (0, 1296));
    assert_eq!(ghostcheck(&["check", flags[6], "--json"]).json()["ranked_states"], found["states"]);
}

#[test]
fn a_result_about_a_file_says_what_was_read() {
    let scratch = Scratch::new();
    let file = scratch.file("two.txt", "a b\nd e\nb c\n");
    let exported = ghostcheck(&["export", "chaser", &file, "--format", "dot", "--json", "--quiet"]).json();
    for found in [verify(&["chaser", &file, "--quiet"]).1, exported] {
        assert_eq!([&found["vertices"], &found["edges"], &found["components"]], [5, 3, 2], "{found}");
    }
}

#[test]
fn outputs_are_checked_before_the_work_and_a_failed_run_keeps_the_old_files() {
    let scratch = Scratch::new();
    let (good, nowhere) = (scratch.file("good", "old"), scratch.path("missing/file"));
    for flag in ["--html", "--svg", "--tikz", "--certificate"] {
        // The job itself is far too large, which would be exit 3.
        let verify = |board, file| ghostcheck(&["verify", "bands", board, "--start", "any", flag, file]);
        let unwritable = verify("grid:200", &nowhere);
        assert!(unwritable.code == 2 && !unwritable.stderr.contains("memory"), "{unwritable:?}");
        assert_eq!(verify("grid:200", &good).code, 3);
        if flag != "--html" {
            let several = verify("grid:200..201", &good);
            assert!(several.code == 2 && several.stderr.contains(flag), "{several:?}");
        }
        assert_eq!(std::fs::read_to_string(&good).unwrap(), "old", "{flag}");
    }
}
