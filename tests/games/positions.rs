//! Positions in mid-game, their drawings, and bad input.

use serde_json::json;

use super::{assert_fails, run, solved};
use crate::common::Scratch;

#[test]
fn winning_moves_are_marked_on_the_drawing() {
    for (line, drawing) in [
        ("nim 1,3,5", "   3  | | |\n   5  | | * * *\n"),
        ("nim 5 --subtract 1,3", "\n  or  | |"),
        ("strip .oo.o", "  . o o . o\n    *\n"),
        ("chomp 3,3,1", "   0  X  #  *\n   1  #  *  #\n   2  #\n"),
        ("hex 2 --moves a1", "  1  B .\n   2  * .\n"),
        ("go BW./B../... --to-move white", "  2  B * .\n  3  . . .\n"),
    ] {
        let output = run(line, &[]);
        assert!(output.stdout.contains(drawing), "{line}:\n{}", output.stdout);
    }
}

#[test]
fn the_output_says_whether_a_theorem_or_the_search_was_used() {
    assert_eq!(solved("euclid 7,38")["method"], "search");
    let large = solved("euclid 7,38000000000000");
    assert_eq!((&large["method"], &large["winning_moves"]), (&json!("theorem"), &json!([[7, 10]])));
    assert!(run("nim 1000000,2000000", &[]).stdout.contains("Bouton's theorem"));
}

#[test]
fn a_sum_is_won_in_the_term_that_can_cancel_the_others() {
    let sum = solved("sum nim:1,2 euclid:7,38 strip:.oo.o");
    assert_eq!((&sum["term_values"], &sum["grundy"]), (&json!([3, 5, 2]), &json!(4)));
    assert_eq!(sum["winning_moves"], json!([["nim:1,2", "euclid:7,3", "strip:.oo.o"]]));
}

#[test]
fn a_bar_of_chomp_is_the_same_alone_and_in_a_sum() {
    assert_eq!(solved("sum chomp:5")["grundy"], solved("chomp 5")["grundy"]);
    assert_eq!(solved("sum chomp:5x1 nim:2")["winning_moves"], json!([["chomp:3x1", "nim:2"]]));
}

#[test]
fn a_position_is_the_same_given_by_moves_or_by_its_picture() {
    for (moves, picture) in
        [("chomp 4x3 --moves 1,2", "chomp 4,2,2"), ("hex 3 --moves b2,a1,c3", "hex W../.B./..B")]
    {
        let (mut played, given) = (solved(moves), solved(picture));
        played["board"] = given["board"].clone();
        assert_eq!(played, given);
    }
}

#[test]
fn hex_five_has_the_published_winning_openings() {
    let hex = solved("hex 5");
    assert_eq!((&hex["winner"], &hex["method"]), (&json!("first"), &json!("pruned")));
    assert_eq!(
        hex["winning_moves"],
        json!(["e1", "b2", "c2", "d2", "e2", "b3", "c3", "d3", "a4", "b4", "c4", "d4", "a5"])
    );
}

#[test]
fn every_form_of_a_go_board_gives_the_same_position() {
    let scratch = Scratch::new();
    for text in [
        ".B.\nWB.\n...\n",
        "\u{FEFF}Problem number 1\r\n   A B C\r\n 3 . X . 3\r\n 2 O X . 2\r\n 1 . . . 1\r\n",
        "goban = [[0, 1, 0],  # top\n [−1, 1, 0],\n [0, 0, 0]]\n",
        "```\n0.0e+00 1.0e+00 0.0e+00\n-1.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 0.0e+00\n```\n",
        "[[ 0.  1.  0.]\n [-1.  1.  0.]\n [ 0.  0.  0.]]",
        "0;1;0\n-1;1;0\n0;0;0\n",
        "Problem 1\n0,1,0 # top\n-1,1,0\n0,0,0\n",
        "(;GM[1]FF[4]SZ[3]AB[ba];W[ab];B[bb](;W[])(;W[cc]))",
    ] {
        assert_eq!(
            run("go --json", &[&scratch.file("board", text)]).json()["position"],
            ".B./WB./...",
            "{text}"
        );
    }
}

#[test]
fn a_first_row_in_unknown_signs_is_not_taken_for_a_title() {
    assert_fails(&run("go", &["####.\n.....\n"]), 2, "row 1 of the board holds `#`");
    assert_fails(&run("hex", &["RR.\nB..\nB..\n"]), 2, "`RR.` is as long as a row");
    assert_fails(&run("go", &["--", "----\nXOXO\n----\n"]), 2, "`----` is as long as a row");
    assert_fails(&run("go", &["1 2 1\n0 1 0\n0 0 0\n"]), 2, "row 1 of the board holds `2`");
    assert_fails(&run("go", &["0,1,O\n0,1,0\n0,0,0\n"]), 2, "row 1 of the board holds `O`");
    assert_fails(&run("go", &["#REF!,1,0\n0,1,0\n0,0,0\n"]), 2, "row 1 of the board holds `#REF!`");
    assert_eq!(run("go --json", &["Atari\n+-----+\n|X..O.|\n+-----+\n"]).json()["position"], "B..W.");
}

#[test]
fn sgf_moves_capture_on_a_full_board() {
    let scratch = Scratch::new();
    let json = run("go --json", &[&scratch.file("game.sgf", "(;B[rs];W[ss];B[sr];W[tt])")]).json();
    assert_eq!(json["prisoners"], json!({"black": 0, "white": 1}));
    assert_eq!(json["chains"][1]["liberties"], json!([[17, 17], [18, 16], [18, 18]]));
    let deep = scratch.file("deep.sgf", format!("{}B[aa]{}", "(;".repeat(200_000), ")".repeat(200_000)));
    assert_eq!(run("go --json", &[&deep]).json()["chains"][0]["stones"], json!([[0, 0]]));
}

#[test]
fn the_heuristic_player_and_its_tuning_do_not_depend_on_the_threads() {
    for line in
        ["tetris 10x20 --play --vision 2 --games 3 --max-pieces 2000", "tetris 6x5 --tune 2 --max-pieces 200"]
    {
        assert_eq!(solved(&format!("{line} --threads 1")), solved(&format!("{line} --threads 3")));
    }
    assert_eq!(solved("tetris 10x20 --play --vision 2 --max-pieces 3000")["pieces_placed"], 3000);
    assert_eq!(solved("tetris 10x20 --play --weights 0,0,0,-1,0")["games_at_limit"], 0);
}

#[test]
fn a_surviving_strategy_is_written_as_a_graph() {
    let scratch = Scratch::new();
    let json = run("tetris 2x20 --pieces OI --json --dot", &[&scratch.path("strategy.dot")]).json();
    let dot = std::fs::read_to_string(scratch.path("strategy.dot")).unwrap();
    assert_eq!((json["least_height"].as_u64(), dot.matches(" -> ").count()), (Some(6), 4));
    assert_eq!(run("tetris 2x20 --pieces OI --dot -", &[]).stdout, dot);
}

#[test]
fn bad_input_names_its_cause() {
    for (line, cause) in [
        ("nim 1,x", "`x` is not the size of a heap"),
        ("nim 5 --octal 0.8", "not an octal code"),
        ("nim 5 --subtract 0,1", "at least one match"),
        ("nim 5 --subtract 1 --misere --method theorem", "no theorem"),
        ("euclid 0,3", "two positive numbers"),
        ("strip .oq", "cell 3"),
        ("sum nym:3", "Did you mean `nim`?"),
        ("chomp 2,3", "longer than the one above"),
        ("chomp 0x3", "at least 1"),
        ("chomp 3x3 --moves 0,0", "no square to eat"),
        ("hex 3 --moves b2,b2", "already holds a stone"),
        ("hex BB./.../...", "--to-move"),
        ("go .../..", "row 2"),
        ("go .B/B. --to-move white --moves a1", "suicide"),
        ("go 4x3 --moves a1,a2,b2,b1 --solve", "the first capture has been made"),
        ("go [[0,1],[0,2]]", "holds `2`"),
        ("go missing.sgf", "no such file"),
        ("tetris 4x4 --pieces LQ", "`Q` is not a piece"),
    ] {
        assert_fails(&run(line, &[]), 2, cause);
    }
}

#[test]
fn a_long_list_of_winning_moves_is_charged_to_the_budget() {
    let strip = format!("strip {} --memory 1M", "o.".repeat(1001));
    assert_fails(&run(&strip, &[]), 3, "needs at least");
}

#[test]
fn a_limit_is_never_an_answer() {
    for (line, cause) in [
        ("chomp 40x40", "needs"),
        ("chomp 99999999999x99999999999", "squares"),
        ("nim 99999999999999 --method search", "needs"),
        ("hex 4 --memory 1M", "outgrew"),
        ("hex 9 --timeout 0.05", "time-out"),
        ("go 19", "361 cells"),
        ("tetris 99x99 --pieces O", "exact solver"),
        ("tetris 6x12 --pieces LJ --memory 1M", "outgrew"),
    ] {
        let output = run(line, &["--json"]);
        assert_fails(&output, 3, cause);
        assert_eq!(output.json()["verdict"], "unknown");
    }
}
