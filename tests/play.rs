//! `ghostcheck play`, one move a line.

use crate::common::{Output, Scratch, ghostcheck, ghostcheck_with_input};
use serde_json::{Value, json};

const STILL: &str = "red = Ghost(start=(1, 1))\ndef move():\n    pass\n";

fn play(args: &[&str], moves: &str) -> Output {
    ghostcheck_with_input(&[&["play", "--json"], args].concat(), moves.as_bytes())
}

fn last(output: &Output) -> Value {
    output.json_lines().pop().unwrap_or_else(|| panic!("{output:?}"))
}

/// Takes every hint, and gives the first hint and the last position.
fn follow_hints(args: &[&str]) -> (Value, Value) {
    let (mut moves, mut first) = (String::new(), None);
    loop {
        let state = last(&play(args, &format!("{moves}:hint\n")));
        let Some(hint) = state.get("hint") else { return (first.expect("there is a start"), state) };
        moves += &format!("{}\n", hint["cell"]);
        first.get_or_insert(hint.clone());
    }
}

#[test]
fn the_moves_of_a_verified_escape_escape() {
    let trace = ghostcheck(&["verify", "bands_archive", "grid:4x4", "--json"]).json()["trace"].take();
    let (steps, knot) = (trace["steps"].as_array().unwrap(), trace["loop_start"].as_u64().unwrap() as usize);
    let moved: Vec<&Value> = steps.iter().skip(1).step_by(2).chain([&steps[knot + 1]]).collect();
    let moves: String = moved.iter().map(|step| format!("{}\n", step["pacman"])).collect();
    let output = play(&["bands_archive", "grid:4x4"], &moves);
    let ghosts: Vec<Value> = output.json_lines()[1..].iter().map(|state| state["ghosts"].clone()).collect();
    assert_eq!(ghosts, moved.iter().map(|step| step["ghosts"].clone()).collect::<Vec<_>>());
    assert_eq!(
        (&last(&output)["status"], &last(&output)["repeats"], output.code),
        (&json!("escaped"), &json!(knot / 2 + 1), 0)
    );
    assert_eq!(play(&["grid:4x4", "--strategy", "bands_archive"], &moves).stdout, output.stdout);
}

#[test]
fn hints_last_exactly_the_capture_time_under_every_rule() {
    for rules in [&[][..], &["--lazy"], &["--pacman-must-move"], &["--pacman-speed", "2"]] {
        let time =
            ghostcheck(&[&["solve", "grid:4x4", "--json"], rules].concat()).json()["capture_time"].take();
        let (hint, end) = follow_hints(&[&["grid:4x4"], rules].concat());
        assert_eq!(
            (&hint["rounds"], &end["round"], &end["status"]),
            (&time, &time, &json!("caught")),
            "{rules:?}"
        );
    }
}

#[test]
fn hints_escape_two_ghosts_on_the_petersen_graph() {
    let (hint, end) = follow_hints(&["petersen", "--ghosts", "2"]);
    assert_eq!((&hint["outlook"], &end["status"]), (&json!("escaped"), &json!("escaped")));
}

#[test]
fn hints_lead_to_the_nearest_illegal_move_which_exits_1() {
    let (hint, end) = follow_hints(&["bands_printed", "grid:8x5"]);
    assert_eq!((&hint["rounds"], &end["round"], &end["status"]), (&json!(3), &json!(3), &json!("illegal")));
    let output = play(&["bands_printed", "grid:8x5"], "1,5\nup\ndown\nstay\n");
    assert_eq!(
        (output.code, &last(&output)["reason"]),
        (1, &json!("blue walks off the board, from (1, 1) to (1, 0)"))
    );
}

#[test]
fn steps_wrap_are_undone_and_may_end_on_a_ghost() {
    let scratch = Scratch::new();
    let output = play(&[&scratch.file("still.py", STILL), "cylinder:3x3"], "(3, 2)\nright\nj\nundo\nUP\n");
    let places: Value = output.json_lines().iter().map(|state| state["pacman"].clone()).collect();
    assert_eq!(places, json!([null, [3, 2], [1, 2], [1, 3], [1, 2], [1, 1]]));
    assert_eq!((&last(&output)["status"], &last(&output)["round"]), (&json!("caught"), &json!(2)));
}

#[test]
fn a_refused_move_is_explained_and_changes_nothing() {
    let scratch = Scratch::new();
    let args = [&scratch.file("still.py", STILL), "grid:3x3", "--pacman-must-move"];
    let output = play(&args, "left\n1,1\n3,3\n3,1\nright\nstay\nfly\nup\n");
    for why in [
        "line 1: choose a cell",
        "where a ghost stands",
        "cannot reach (3, 1)",
        "a wall",
        "must move",
        "`fly`",
    ] {
        assert!(output.stderr.contains(why), "{why}: {output:?}");
    }
    assert_eq!(
        (output.code, &last(&output)["round"], &last(&output)["pacman"]),
        (2, &json!(2), &json!([3, 2]))
    );
}

#[test]
fn a_vertex_name_outranks_a_command() {
    let scratch = Scratch::new();
    let graph = scratch.file("ring.txt", "a b\nb undo\nundo Nîmes\nNîmes e\ne f\nf a\n");
    let output = play(&[&graph, "--start", "a", "--input-format", "edges"], "Nîmes\nundo\n");
    assert_eq!(output.json_lines()[2]["pacman"], "undo");
    assert_eq!(
        last(&play(&[&graph, "--start", "a", "--input-format", "edges"], "Nîmes\n:undo\n"))["status"],
        "choosing"
    );
}

#[test]
fn moves_are_read_as_people_save_them() {
    let args = ["play", "bands", "grid:6x6", "--json"];
    let clean = ghostcheck_with_input(&args, b"6,6\nleft\n");
    let wide: Vec<u8> = "\u{FEFF}6,6\r\nleft\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(last(&clean)["pacman"], json!([5, 6]));
    for saved in ["\u{FEFF}# moves\r\n\r\n6, 6 \r\nleft".as_bytes(), b"6\t6\rleft\r\x1A", &wide] {
        assert_eq!(ghostcheck_with_input(&args, saved).stdout, clean.stdout);
    }
}

#[test]
fn the_text_shows_the_board_and_the_lines_that_moved_the_ghosts() {
    let output = ghostcheck_with_input(&["play", "bands", "cylinder:4x3"], b"4,3\n");
    let expected = "
      1  2  3  4
    ┌────────────┐
  1 ┆ ·  ·  ·  · ┆
  2 ┆ ·  B  R  ∘ ┆
  3 ┆ ∘  ·  ∘  P ┆
    └────────────┘
  R red   (3, 1) → (3, 2)  line 9: red.y += sign(pacman.y - red.y)
  B blue  (1, 2) → (2, 2)  line 14: blue.x += sign(pacman.x - blue.x)
  P you   (4, 3)
Round 1: your move.
";
    assert!(output.stdout.ends_with(expected), "{}", output.stdout);
}

#[test]
fn a_game_that_cannot_be_played_is_refused() {
    let refusals: [(&[&str], i32, &str); 6] = [
        (&["grid:2..4"], 2, "several boards"),
        (&["grid:1x1"], 2, "no free cell"),
        (&["-"], 2, "standard input"),
        (&["bands", "grid:4x4", "--ghosts", "2"], 2, "cannot be used with"),
        (&["grid:4x4", "--ghosts", "2", "--start", "1,1"], 2, "--start gives 1 cell"),
        (&["grid:500x500", "--ghosts", "3"], 3, "memory"),
    ];
    for (args, code, why) in refusals {
        let output = play(args, "");
        assert!(output.code == code && output.stderr.contains(why), "{args:?}: {output:?}");
    }
}

#[test]
fn a_line_is_decoded_as_the_flag_says_and_never_guessed() {
    let scratch = Scratch::new();
    let graph = scratch.file("path.txt", "\u{FEFF}a b\nb c\nc Nîmes\n");
    let args = ["play", &graph, "--start", "a", "--input-format", "edges", "--json"];
    let refused = ghostcheck_with_input(&args, b"N\xEEmes\n");
    assert!(refused.code == 2 && refused.stderr.contains("--encoding"), "{refused:?}");
    let read = ghostcheck_with_input(&[&args[..], &["--encoding", "windows-1252"]].concat(), b"N\xEEmes\n");
    assert_eq!(last(&read)["pacman"], "Nîmes");
}

#[test]
fn against_pacmans_strategy_the_person_places_and_moves_each_ghost() {
    let output = play(&["keep_away", "torus:5x5", "--lazy"], "1,1\n2,1\ndown\ndown\nstay\nundo\n");
    let states = output.json_lines();
    let field = |name: &str| states.iter().map(|state| state[name].clone()).collect::<Value>();
    assert_eq!(field("ghost_to_move"), json!(["red", "blue", "red", "blue", null, "red", "blue"]));
    assert_eq!(field("round"), json!([0, 0, 0, 0, null, 1, 0]));
    assert_eq!((&states[2]["pacman"], &states[3]["moves"]), (&json!([3, 3]), &json!([[2, 1]])));
    assert!(output.code == 2 && output.stderr.contains("blue cannot reach (2, 2)"), "{output:?}");
    assert_eq!(states[6], states[3]);
}

#[test]
fn hints_lead_the_ghosts_to_the_fastest_capture_or_say_that_there_is_none() {
    let (hint, end) = follow_hints(&["keep_away", "torus:3x3"]);
    assert_eq!(
        (&hint["outlook"], &hint["rounds"], &end["status"]),
        (&json!("caught"), &end["round"], &json!("caught"))
    );
    assert_eq!(last(&play(&["sidestep", "grid:3x3"], "hint\n"))["hint"]["outlook"], "escaped");
    let illegal = play(&["sidestep", "grid:3x1", "--start", "1,1"], "");
    assert_eq!((illegal.code, &last(&illegal)["status"]), (1, &json!("illegal")));
}
