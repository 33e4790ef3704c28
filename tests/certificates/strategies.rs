//! Forged captures, escapes, illegal moves and proofs.

use serde_json::{Value, json};

use super::forge::{Forgery, assert_rejected};

fn capture() -> Forgery {
    Forgery::of("verify bands grid:4x4")
}

fn escape() -> Forgery {
    Forgery::of("verify bands_archive grid:4x4")
}

fn illegal() -> Forgery {
    Forgery::of("verify bands_printed grid:8x5")
}

fn proof() -> Forgery {
    Forgery::read(include_bytes!("../fixtures/certificates/proof.cert"))
}

fn source(name: &str) -> String {
    std::fs::read_to_string(format!("{}/verify/{name}.py", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn entry_with_rank(rows: &mut [super::forge::Row], rank: i64) -> &mut (u64, i64) {
    rows.iter_mut().flat_map(|row| &mut row.ranks).find(|entry| entry.1 == rank).unwrap()
}

#[test]
fn taking_a_certificate_apart_and_together_leaves_it_valid() {
    for honest in [capture().with_rows(2, |_| {}), escape(), illegal(), proof()] {
        assert_eq!(honest.check(&[]).code, 0);
    }
}

#[test]
fn a_lowered_rank_is_rejected() {
    capture()
        .with_rows(2, |rows| rows.iter_mut().flat_map(|row| &mut row.ranks).for_each(|entry| entry.1 = 1))
        .is_rejected("does not fall");
}

#[test]
fn raised_ranks_are_rejected_though_they_fall() {
    let honest = capture();
    let doubled = 2 * honest.header["rounds"].as_u64().unwrap();
    let forged = honest
        .with_rows(2, |rows| rows.iter_mut().flat_map(|row| &mut row.ranks).for_each(|entry| entry.1 *= 2));
    forged.with("/rounds", doubled).is_rejected("not exact");
}

#[test]
fn a_rank_of_zero_or_beyond_32_bits_is_rejected() {
    for rank in [0, -1, (1 << 32) + 1] {
        capture().with_rows(2, |rows| entry_with_rank(rows, 1).1 = rank).is_rejected("which no chase takes");
    }
}

#[test]
fn another_number_of_rounds_is_rejected() {
    for rounds in [1, 99] {
        capture().with("/rounds", rounds).is_rejected("its longest chase takes");
    }
}

#[test]
fn a_missing_start_is_rejected() {
    let forged =
        capture().with_rows(2, |rows| _ = rows.iter_mut().find(|row| row.key == [2, 8]).unwrap().ranks.pop());
    forged.is_rejected("a start has no rank");
}

#[test]
fn starts_wider_than_the_ranks_cover_are_rejected() {
    capture().with("/setting/starts", json!([2, null])).is_rejected("a start has no rank");
    capture().with_rows(2, Vec::clear).is_rejected("a start has no rank");
}

#[test]
fn starts_that_do_not_fit_the_ghosts_or_the_board_are_rejected() {
    capture().with("/setting/starts", json!([2])).is_rejected("another number of ghosts");
    capture().with("/setting/starts", json!([2, 16])).is_rejected("not on the board");
}

#[test]
fn ranked_states_that_play_leaves_are_rejected() {
    capture()
        .with_rows(2, |rows| rows.retain(|row| row.key == [2, 8]))
        .is_rejected("play leaves the ranked states");
}

#[test]
fn malformed_rows_are_rejected() {
    capture().with_rows(2, |rows| rows.insert(0, rows[0].clone())).is_rejected("increasing order");
    capture().with_rows(2, |rows| rows[0].ranks.clear()).is_rejected("a row of 0 states");
    capture().with_rows(2, |rows| rows[0].key[1] = 1 << 32).is_rejected("not on the board");
    capture().with_rows(2, |rows| rows[0].ranks.push((16, 1))).is_rejected("not on the board");
    capture().with_rows(2, |rows| rows[0].ranks = vec![(rows[0].key[0], 1)]).is_rejected("already caught");
    Forgery::of("verify pivot grid:2x2")
        .with_rows(4, |rows| rows[0].key[2] = 100)
        .is_rejected("outside its range");
}

#[test]
fn a_capture_does_not_carry_over_to_another_strategy_board_or_rules() {
    capture().with("/setting/strategy/source", source("bands_archive")).is_rejected("");
    capture()
        .with("/setting/board/name", "torus:4x4")
        .with("/setting/board/shape/lattice/surface", "torus")
        .is_rejected("");
    capture().with("/setting/rules/pacman_speed", 2).is_rejected("");
    capture().with("/setting/rules/lazy", true).is_rejected("the move is illegal");
    capture().with("/setting/rules/pacman_speed", 0).is_rejected("at least 1");
}

#[test]
fn a_legend_that_misnames_the_memory_is_rejected() {
    Forgery::of("verify pivot grid:2x2")
        .with("/legend/memory", json!(["chaser", "pivot"]))
        .is_rejected("its legend");
}

#[test]
fn a_source_that_is_no_strategy_is_rejected() {
    capture().with("/setting/strategy/source", "while True: pass").is_rejected("cannot be played");
}

#[test]
fn a_strategy_s_name_is_only_a_label_until_it_is_compared() {
    assert_eq!(capture().check(&["--json"]).json()["strategy_name_checked"], true);
    let renamed = capture().with("/setting/strategy/name", "bands_archive");
    assert_eq!(renamed.check(&["--json"]).json()["strategy_name_checked"], false);
    assert!(renamed.check(&[]).stdout.contains("only a label"));
    assert_rejected(&renamed.check(&["--json", "--strategy", "bands_archive"]), "not about the strategy");
    assert_eq!(renamed.check(&["--json", "--strategy", "bands"]).json()["strategy"], "bands");
}

#[test]
fn a_loop_that_does_not_close_is_rejected() {
    escape().with("/play/pacman", json!([15])).with("/loop_start", 0).is_rejected("does not close");
}

#[test]
fn a_loop_must_bring_the_memory_back_too() {
    let waits = "red = Ghost()\nodd = False\n\ndef move():\n    global odd\n    odd = not odd\n";
    let forged = escape()
        .with("/setting/strategy/source", waits)
        .with("/setting/starts", json!([0]))
        .with("/loop_start", 0);
    assert_eq!(forged.clone().with("/play", json!({"ghosts": [0], "pacman": [5, 5]})).check(&[]).code, 0);
    forged.with("/play", json!({"ghosts": [0], "pacman": [5]})).is_rejected("does not close");
}

#[test]
fn a_play_must_begin_at_a_start() {
    escape().with("/play/ghosts/0", 3).is_rejected("not a start");
    illegal().with("/play/ghosts/0", 3).is_rejected("not a start");
    escape().with("/play/pacman/0", 2).is_rejected("not a start");
}

#[test]
fn a_play_in_which_pacman_jumps_or_is_caught_is_rejected() {
    escape().with("/play/pacman", json!([15, 0])).with("/loop_start", 0).is_rejected("he cannot go to");
    escape().with("/play/pacman", json!([3, 3])).with("/loop_start", 0).is_rejected("the ghosts catch him");
}

#[test]
fn malformed_plays_are_rejected() {
    escape().with("/loop_start", u64::MAX).is_rejected("after the end");
    illegal().with("/play/pacman", json!([])).is_rejected("empty");
    escape().with("/play/ghosts", json!([2])).is_rejected("another number of ghosts");
    escape().with("/play/pacman/0", 16).is_rejected("not on the board");
}

#[test]
fn a_play_that_goes_past_an_illegal_move_is_rejected() {
    let mut forged = illegal();
    forged.header["play"]["pacman"].as_array_mut().unwrap().push(0.into());
    forged.is_rejected("after an illegal move");
}

#[test]
fn a_legal_move_is_not_accepted_as_illegal() {
    let mut forged = illegal();
    forged.header["play"]["pacman"].as_array_mut().unwrap().pop();
    forged.is_rejected("is legal");
}

#[test]
fn reaching_a_limit_is_not_accepted_as_an_illegal_move() {
    let overflows = "red = Ghost()\nblue = Ghost()\n\ndef move():\n    red.x = 9223372036854775807 + red.x\n";
    let output = illegal().with("/setting/strategy/source", overflows).check(&["--json"]);
    assert_eq!((output.code, &output.json()["verdict"]), (3, &Value::from("unknown")));
}

#[test]
fn a_proof_does_not_carry_over_to_another_strategy_or_surface() {
    proof().with("/strategy/source", source("bands_archive")).is_rejected("");
    proof().with("/proof/surface", "torus").is_rejected("");
}
