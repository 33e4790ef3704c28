//! `game arena`: its conditions, its files and its verifier.

use serde_json::json;

use super::{assert_fails, run, solved};
use crate::common::{Output, Scratch, ghostcheck_with_input};

const PARITY: &str = "arena examples/arenas/parity.pg";
const MEMORY: &str = "arena examples/arenas/memory.pg --regex sacx|sbcy";

fn from_input(text: &str, flags: &[&str]) -> Output {
    ghostcheck_with_input(&[&["game", "arena", "-"], flags].concat(), text.as_bytes())
}

#[test]
fn each_condition_has_its_own_verified_regions() {
    for (flags, winners) in [
        ("", [0, 0, 0, 1, 1, 1]),
        ("--min-parity", [1, 1, 1, 1, 1, 1]),
        ("--reach moat", [1, 1, 0, 1, 0, 0]),
        ("--avoid priority:5,3", [0, 0, 0, 1, 1, 1]),
        ("--buchi 1", [0, 0, 0, 1, 1, 1]),
    ] {
        let json = solved(&format!("{PARITY} {flags} --verify"));
        assert_eq!((&json["winners"], &json["verdict"]), (&json!(winners), &json!("valid")), "{flags}");
    }
}

#[test]
fn where_only_one_player_chooses_the_play_is_a_shortest_one() {
    let json =
        from_input("0 0 0 1,2; 1 0 1 2; 2 0 1 3; 3 0 0 0,4; 4 0 0;", &["--reach", "4", "--json"]).json();
    assert_eq!((&json["one_player"], &json["play"]), (&json!(true), &json!([0, 2, 3, 4])));
    assert_eq!(json["distances"], json!([3, 3, 2, 1, 0]));
}

#[test]
fn a_regular_condition_may_need_memory() {
    assert_eq!(solved(&format!("{MEMORY} --verify"))["winners"], json!([0, 1, 1, 1, 1, 1]));
    let refuted = run(MEMORY, &["--check-solution", "examples/arenas/always-x.sol", "--json"]);
    assert_eq!((refuted.code, &refuted.json()["counterexample"]["play"]), (1, &json!([0, 2, 3, 4])));

    let scratch = Scratch::new();
    let (product, solution) = (scratch.path("product.pg"), scratch.path("product.sol"));
    assert_eq!(run(MEMORY, &["--write-product", &product, "--write-solution", &solution]).code, 0);
    assert_eq!(run("arena", &[&product, "--check-solution", &solution]).code, 0);
}

#[test]
fn a_pattern_matches_the_whole_play_unless_a_prefix_is_asked_for() {
    let winner =
        |flags: &str| solved(&format!("arena examples/arenas/memory.pg --regex {flags}"))["winner"].clone();
    assert_eq!(
        [winner("s.c"), winner("s.c --prefix"), winner(r"s|s\w+"), winner(".c. --prefix")],
        ["second", "first", "first", "second"]
    );
}

#[test]
fn a_lone_loop_can_complete_a_prefix() {
    let winners = |pattern| {
        let flags = ["--regex", pattern, "--prefix", "--verify", "--json"];
        from_input("0 0 0 1 \"s\"; 1 0 0 1 \"a\";", &flags).json()["winners"].clone()
    };
    assert_eq!([winners("saa"), winners("saab")], [json!([0, 1]), json!([1, 1])]);
}

#[test]
fn a_dot_never_matches_half_a_character() {
    let arena = "0 0 0 1 \"1\"; 1 0 0 \"é\";";
    for pattern in ["[0-9].", r"\d.", r"\d[^a]", r"\d\w"] {
        assert_eq!(from_input(arena, &["--regex", pattern, "--json"]).json()["winner"], "first", "{pattern}");
    }
}

#[test]
fn the_header_is_a_hint_and_ids_come_in_any_order() {
    for header in ["", "parity 2;", "parity 30;", "PARITY 0;\r\nstart 30;"] {
        let json = from_input(
            &format!("{header}\r\n30 1 0 30 \"a; b\";\r\n# note\r\n7\t2 0 7 , 30;\r\n"),
            &["--json"],
        )
        .json();
        assert_eq!(
            (&json["ids"], &json["winners"], &json["strategy"]),
            (&json!([7, 30]), &json!([0, 1]), &json!([7, null]))
        );
    }
}

#[test]
fn a_written_solution_checks_and_each_kind_of_wrong_one_is_refuted() {
    let scratch = Scratch::new();
    let path = scratch.path("ours.sol");
    run(PARITY, &["--write-solution", &path]);
    assert_eq!(run(PARITY, &["--check-solution", &path]).code, 0);
    for (solution, ending, play) in [
        ("0 0 3; 5 0 3;", "loop", json!([0, 3])),
        ("0 0 1;", "no_move", json!([0, 1, 2])),
        ("0 0 4;", "illegal", json!([0])),
    ] {
        let output = run(PARITY, &["--json", "--check-solution", &scratch.file("theirs.sol", solution)]);
        let example = &output.json()["counterexample"];
        assert_eq!((output.code, &example["ending"]), (1, &json!(ending)));
        assert!(example["play"].as_array().unwrap().starts_with(play.as_array().unwrap()), "{example}");
    }
}

#[test]
fn a_solution_header_gives_the_highest_id_and_a_released_one_still_checks() {
    let header =
        |arena| from_input(arena, &["--write-solution", "-"]).stdout.lines().next().unwrap().to_owned();
    assert_eq!(
        [header("0 0 0 1; 1 0 0 0;"), header("7 0 0 30; 30 0 0 7;")],
        ["paritysol 1;", "paritysol 30;"]
    );
    let released = run(PARITY, &["--json", "--check-solution", "tests/fixtures/parity.sol"]).json();
    assert_eq!((&released["verdict"], &released["vertices_claimed"]), (&json!("valid"), &json!(6)));
}

#[test]
fn outputs_are_checked_before_the_work_and_kept_if_it_fails() {
    let scratch = Scratch::new();
    let (arena, old) = (scratch.file("bad.pg", "0 0 0 1;"), scratch.file("old.sol", "kept"));
    assert_fails(&run("arena", &[&arena, "--dot", &arena]), 2, "would overwrite");
    assert_fails(&run("arena", &[&arena, "--dot", &scratch.path("no/such.dot")]), 2, "folder does not exist");
    assert_fails(
        &run("tetris 9x9 --pieces all --dot", &[&scratch.path("no/such.dot")]),
        2,
        "folder does not exist",
    );
    assert_fails(&run("arena", &[&arena, "--write-solution", &old]), 2, "not defined");
    assert_eq!(std::fs::read_to_string(old).unwrap(), "kept");
}

#[test]
fn undecodable_bytes_are_harmless_in_a_comment_and_refused_in_a_label() {
    let read = |bytes: &[u8], flags: &[&str]| {
        ghostcheck_with_input(&[&["game", "arena", "-"], flags].concat(), bytes)
    };
    assert_eq!(read(b"# caf\xE9\n0 0 0 0;", &[]).code, 0);
    assert_fails(&read(b"0 0 0 0 \"caf\xE9\";", &[]), 2, "--encoding");
    assert!(read(b"0 0 0 0 \"caf\xE9\";", &["--encoding", "windows-1252"]).stdout.contains("\"café\""));
}

#[test]
fn labels_stay_text_in_a_drawing() {
    let dot = from_input("0 0 0 0 \"\\N &lt; \u{1b}\";", &["--dot", "-"]).stdout;
    assert!(
        dot.contains(r#"\"\\N &amp;lt; \\u{1b}\""#) && dot.contains("0 -> 0 [color=\"#0072b2\""),
        "{dot}"
    );
}

#[test]
fn a_bad_arena_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "has no vertex"),
        ("0 0 0 1;", "vertex 0 leads to vertex 1, which is not defined"),
        ("0 0 0 0;\n0 1 0 0;", "defines vertex 0 twice"),
        ("0 0 0 0;\n1 0 2 0;", "line 2: expected an owner of at most 1"),
        ("0 0 0 0\n1 0 0 0;", "line 1: the statement does not end with `;`"),
        ("0 0 0 0,;", "expected a successor"),
        ("0 0 0 0 \"open;\n", "no closing quote"),
        ("0 99999999999999999999 0 0;", "a priority of at most"),
        ("start 4; 0 0 0 0;", "starts at vertex 4"),
        ("paritysol 1; 0 0 0;", "--check-solution"),
    ] {
        assert_fails(&from_input(text, &[]), 2, cause);
    }
    assert_fails(&run(PARITY, &["--reach", "attic"]), 2, "`attic` names no vertex");
    assert_fails(&run(PARITY, &["--regex", "(a"]), 2, "unclosed group");
}
