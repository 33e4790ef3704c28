//! The `prove` command, as a user runs it.

use crate::common::{Scratch, ghostcheck};
use serde_json::json;

const STAIRCASE: &str = include_str!("../verify/staircase.py");

#[test]
fn the_mended_strategies_are_proved_from_every_placement_and_their_certificates_check() {
    let scratch = Scratch::new();
    let certificate = scratch.path("proof");
    for (name, surface) in [
        ("staircase", "grid"),
        ("cylinder", "cylinder"),
        ("tests/fixtures/strategies/greedy_loop.py", "grid"),
    ] {
        let output = ghostcheck(&["prove", name, surface, "--json", "--certificate", &certificate]);
        let result = output.json();
        let fields = ["verdict", "board", "start", "every_size"].map(|field| result[field].clone());
        assert_eq!(
            (output.code, fields),
            (0, [json!("proved"), json!(surface), json!("any"), json!(true)]),
            "{name}"
        );
        let checked = ghostcheck(&["check", &certificate]);
        assert!(checked.code == 0 && checked.stdout.contains("every width and height from 1"), "{checked:?}");
    }
}

#[test]
fn the_misprinted_strategies_are_refuted_on_their_smallest_boards() {
    let scratch = Scratch::new();
    let certificate = scratch.path("counterexample");
    for (name, surface, verdict, board) in [
        ("staircase_printed", "grid", "escapes", "grid:3x3"),
        ("bands_printed", "grid", "illegal", "grid:8x5"),
        ("bands_archive", "grid", "illegal", "grid:1x5"),
        ("cylinder_printed", "cylinder", "escapes", "cylinder:2x2"),
        ("torus_printed", "torus", "escapes", "torus:1x4"),
    ] {
        let output = ghostcheck(&["prove", name, surface, "--json", "--certificate", &certificate]);
        let result = output.json();
        assert_eq!(
            (output.code, &result["verdict"], &result["board"]),
            (1, &json!(verdict), &json!(board)),
            "{name}"
        );
        assert_eq!(result["trace"], ghostcheck(&["verify", name, board, "--json"]).json()["trace"]);
        assert_eq!(ghostcheck(&["check", &certificate]).code, 0);
    }
}

#[test]
fn the_explanation_defines_each_phase_and_says_what_never_increases() {
    let scratch = Scratch::new();
    let document = scratch.path("proof.tex");
    let file = scratch.file("a_b & c.py", STAIRCASE.replace("red = ", "# 100% \\input{x} $é\nred = "));
    let text = ghostcheck(&["prove", &file, "grid", "--latex", &document]).stdout;
    for part in [
        "on every grid: proved",
        "Phase 1.4.",
        "`distance(red, pacman) + distance(blue, pacman)` never increases",
        "falls in every round",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
    let document = std::fs::read_to_string(document).unwrap();
    assert!(
        document.contains("\\begin{theorem}")
            && document.contains("\\begin{tikzpicture}")
            && !document.contains("\\input{x}")
    );
}

#[test]
fn pacman_is_proved_to_survive_just_where_he_does() {
    let scratch = Scratch::new();
    let certificate = scratch.path("proof");
    for (name, sizes, code, verdict, board) in [
        ("sidestep", "grid:2..x2..", 0, "proved", "grid:2..x2.."),
        ("sidestep", "grid:3..", 0, "proved", "grid:3.."),
        ("keep_away", "torus:4..x4..", 0, "proved", "torus:4..x4.."),
        ("sidestep", "grid", 1, "illegal", "grid:1x1"),
        ("keep_away", "torus:3..x3..", 1, "caught", "torus:3x3"),
    ] {
        let output = ghostcheck(&["prove", name, sizes, "--json", "--certificate", &certificate]);
        assert_eq!(
            (output.code, &output.json()["verdict"], &output.json()["board"]),
            (code, &json!(verdict), &json!(board))
        );
        let checked = ghostcheck(&["check", &certificate, "--json"]).json();
        assert_eq!([&checked["verdict"], &checked["board"]], ["valid", board]);
    }
}

#[test]
fn a_lemma_decides_the_exit_code_and_a_certificate_covers_only_those_proved() {
    let scratch = Scratch::new();
    let certificate = scratch.path("proof");
    let ring = "red = Ghost()\nblue = Ghost()\ndef move():\n    red.x += 1\n    blue.x -= 1\n@always\ndef claim():\n    return ";
    for (value, code, truth) in
        [("red.y == 1", 0, json!(true)), ("red.x < 5", 1, json!(false)), ("red.x < 100000", 3, json!(null))]
    {
        let file = scratch.file("ring.py", format!("{ring}{value}\n"));
        let output = ghostcheck(&[
            "prove",
            &file,
            "torus:1..x1",
            "--json",
            "--timeout",
            "2",
            "--certificate",
            &certificate,
        ]);
        let result = output.json();
        assert_eq!(
            (output.code, &result["verdict"], &result["lemmas"]),
            (code, &json!("proved"), &json!({"claim": truth}))
        );
        assert_eq!(result["lemma_traces"]["claim"]["board"], json!((code == 1).then_some("torus:5x1")));
        assert_eq!(
            ghostcheck(&["check", &certificate, "--json"]).json()["lemmas"],
            json!({"claim": (code == 0).then_some(true)})
        );
    }
}

#[test]
fn a_certificate_on_standard_output_stands_alone() {
    let output =
        crate::common::command(&["prove", "sidestep", "grid:2..", "--certificate", "-"]).output().unwrap();
    assert_eq!(crate::common::ghostcheck_with_input(&["check", "-"], &output.stdout).code, 0);
}

#[test]
fn the_proof_does_not_depend_on_the_number_of_threads() {
    let scratch = Scratch::new();
    let [one, three] = ["1", "3"].map(|threads| {
        let path = scratch.path(threads);
        let output = ghostcheck(&[
            "prove",
            "cylinder",
            "cylinder",
            "--all-phases",
            "--threads",
            threads,
            "--certificate",
            &path,
        ]);
        (output.stdout, std::fs::read(path).unwrap())
    });
    assert_eq!(one, three);
}

#[test]
fn a_strategy_that_needs_its_start_is_proved_from_that_start_alone() {
    let scratch = Scratch::new();
    let source = STAIRCASE.replace("move():\n", "move():\n    assert red.x <= pacman.x + 1\n").replacen(
        "Ghost()",
        "Ghost(start=(1, 1))",
        1,
    );
    let source = source.replace("if red.y != pacman.y:", "if red.y != pacman.y and red.x <= pacman.x:");
    let file = scratch.file("corner.py", source);
    let result = ghostcheck(&["prove", &file, "grid", "--json"]).json();
    assert_eq!([&result["verdict"], &result["start"]], ["proved", "declared"], "{result}");
    assert_eq!(result["fails_from_other_starts_on"], "grid:3x1");
    let result = ghostcheck(&["prove", &file, "grid", "--json", "--start", "2,3 1,1"]).json();
    assert_eq!(
        (&result["start"], &result["every_size"]),
        (&json!([[2, 3], [1, 1]]), &json!(false)),
        "{result}"
    );
    assert_eq!(ghostcheck(&["prove", &file, "grid", "--start", "any"]).code, 1);
}

#[test]
fn the_rule_switches_change_what_is_proved() {
    let verdict = |file: &str, switches: &[&str]| {
        ghostcheck(&[&["prove", file, "grid", "--json"], switches].concat()).json()["verdict"].clone()
    };
    assert_eq!(verdict("staircase", &["--pacman-must-move"]), "proved");
    assert_eq!(verdict("staircase", &["--lazy"]), "illegal");
    assert_eq!(verdict("staircase", &["--pacman-speed", "2"]), "escapes");
    let scratch = Scratch::new();
    let rows = scratch
        .file("rows.py", format!("assert height == 1\n{}", STAIRCASE.split("    if blue.x").next().unwrap()));
    assert_eq!(verdict(&rows, &["--lazy", "--pacman-speed", "3"]), "proved");
}

#[test]
fn a_limit_is_no_answer_and_writes_no_file() {
    let scratch = Scratch::new();
    let path = scratch.path("obligations.smt2");
    for limit in [["--timeout", "0"], ["--memory", "10K"]] {
        let output = ghostcheck(&["prove", "bands", "grid", "--json", "--smtlib", &path, limit[0], limit[1]]);
        assert_eq!((output.code, &output.json()["verdict"]), (3, &json!("unknown")));
        assert!(output.json()["reason"].as_str().unwrap().contains(limit[0]), "{output:?}");
        assert!(!std::path::Path::new(&path).exists());
    }
}

#[test]
fn bad_input_names_its_cause() {
    let scratch = Scratch::new();
    let never = scratch.file("never.py", format!("assert width < 1\n{STAIRCASE}"));
    for (args, cause) in [
        (&["bands", "grid:8..3"][..], "runs backwards"),
        (&["bands", "grid:0..x2"], "`0` is not a whole number from 1"),
        (&["bands", "grid:..5"], "a number is missing"),
        (&["bands", "gird"], "Did you mean `grid`"),
        (&["torus", "plane"], "on `torus`"),
        (&["bands", "grid", "--start", "1,1"], "1 cell, but the strategy has 2 ghosts"),
        (&["bands", "grid", "--start", "0,1 1,1"], "cannot read `0,1`"),
        (&[&never, "grid"], "top level fails"),
    ] {
        let output = ghostcheck(&[&["prove"], args].concat());
        assert!(output.code == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn a_theorem_says_which_sizes_it_leaves_out() {
    let scratch = Scratch::new();
    let file = scratch.file("narrow.py", STAIRCASE.replace("red = ", "LIMIT = (0, 1, 2, 3)[width]\nred = "));
    let result = ghostcheck(&["prove", &file, "grid", "--json"]).json();
    assert_eq!((&result["verdict"], &result["every_size"]), (&json!("proved"), &json!(false)));
    assert_eq!([&result["left_out"][0], &result["left_out_where"]], ["grid:4x1", "width >= 4"]);
    assert_eq!(ghostcheck(&["prove", &file, "grid:1..3x1..", "--json"]).json()["every_size"], true);
}
