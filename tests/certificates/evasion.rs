//! Honest and forged certificates about strategies of Pac-Man's.

use serde_json::json;

use super::forge::{Forgery, Row};

fn survival() -> Forgery {
    Forgery::of("verify sidestep grid:3x3")
}

fn caught() -> Forgery {
    Forgery::of("verify keep_away torus:4x3")
}

fn illegal() -> Forgery {
    Forgery::of("verify sidestep grid:3x3 --pacman-must-move")
}

/// Takes `turn`, 1 for the ghosts' and 2 for Pac-Man's, from the position with the ghost and him on these cells.
fn without_turn(ghost: usize, pacman: u64, turn: i64) -> Forgery {
    survival().with_rows(1, |rows| {
        let entry = rows[ghost].ranks.iter_mut().find(|entry| entry.0 == pacman).unwrap();
        assert_ne!(entry.1 & turn, 0);
        entry.1 &= !turn;
        rows[ghost].ranks.retain(|entry| entry.1 != 0);
    })
}

fn with_position(ghost: usize, pacman: u64, turns: i64) -> Forgery {
    survival().with_rows(1, |rows| {
        let Row { ranks, .. } = &mut rows[ghost];
        ranks.retain(|entry| entry.0 != pacman);
        ranks.push((pacman, turns));
        ranks.sort_unstable();
    })
}

#[test]
fn each_verdict_has_a_valid_certificate() {
    let hiding = Forgery::of("verify sidestep grid:3x1");
    for (honest, kind, field, value) in [
        (survival().with_rows(1, |_| {}), "survival", "ghosts", 1),
        (caught(), "caught", "rounds", 2),
        (illegal(), "illegal_flight", "round", 1),
        (hiding, "illegal_flight", "round", 0),
    ] {
        let output = honest.check(&["--json"]);
        assert_eq!(
            (output.code, &output.json()["kind"], &output.json()[field]),
            (0, &json!(kind), &json!(value))
        );
    }
}

#[test]
fn a_safe_set_must_hold_every_start_and_be_closed() {
    survival().with_rows(1, Vec::clear).is_rejected("a start is not in its safe set");
    without_turn(0, 4, 1).is_rejected("a start is not in its safe set");
    without_turn(1, 4, 2).is_rejected("the ghosts can leave its safe set");
    without_turn(1, 3, 2).is_rejected("the ghosts can leave its safe set");
    without_turn(2, 3, 1).is_rejected("flee() leaves its safe set");
}

#[test]
fn a_safe_set_holds_no_capture_and_no_position_beside_one() {
    with_position(4, 4, 2).is_rejected("already caught");
    with_position(0, 1, 3).is_rejected("the ghosts can leave its safe set");
    with_position(0, 4, 7).is_rejected("names no turn");
}

#[test]
fn a_safe_set_is_not_valid_for_other_rules_starts_or_strategies() {
    survival().with("/setting/rules/pacman_must_move", true).is_rejected("flee() with");
    survival()
        .with("/setting/strategy/source", include_str!("../../verify/chaser.py"))
        .is_rejected("cannot be played");
    let hides_on_the_ghost =
        include_str!("../../verify/sidestep.py").replace("inward(red.x), inward(red.y)", "red.x, red.y");
    survival().with("/setting/strategy/source", hides_on_the_ghost).is_rejected("hide() with");
    survival().with("/legend/memory", json!(["turns"])).is_rejected("legend");
    let lazy = Forgery::of("verify keep_away torus:4x4 --lazy");
    lazy.clone().with_rows(2, |rows| _ = rows.pop()).is_rejected("safe set");
    lazy.with("/setting/starts", json!([null])).is_rejected("another number of ghosts");
}

#[test]
fn a_play_must_start_at_a_start_keep_the_rules_and_end_as_claimed() {
    let play = caught().header["placements"].as_array().unwrap().clone();
    let with_play = |play: &[serde_json::Value]| caught().with("/placements", play);
    with_play(&[]).is_rejected("its play is empty");
    with_play(&play[..2]).is_rejected("ends with Pac-Man free");
    with_play(&[&play[..], &play[2..]].concat()).is_rejected("goes on after he is caught");
    with_play(&[json!([0, 0]), json!([6, 6])]).is_rejected("the ghosts cannot move to");
    with_play(&[json!([0, 0]), json!([0])]).is_rejected("another number of ghosts");
    with_play(&[json!([0, 12])]).is_rejected("not on the board");
    with_play(&[json!([0, 0]), json!([1, 1])])
        .with("/setting/rules/lazy", true)
        .is_rejected("cannot move to");
    caught().with("/setting/starts", json!([11, 11])).is_rejected("not a start");
    Forgery { kind: "illegal_flight".into(), ..caught() }.is_rejected("legal to its end");
    Forgery { kind: "caught".into(), ..illegal() }.is_rejected("its last move is illegal");
    illegal().with("/placements", json!([[0], [0], [0]])).is_rejected("before the end of its play");
}
