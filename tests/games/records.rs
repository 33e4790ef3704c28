//! SGF records and drawn positions: whatever changes the position is applied, refused or noted.

use serde_json::json;

use super::assert_fails;
use crate::common::{Output, ghostcheck_with_input};

fn read(game: &str, file: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    ghostcheck_with_input(&[&["game", game, "-", "--json"], flags].concat(), file.as_ref())
}

/// The second byte of this name's character in Shift_JIS is a backslash.
const SHIFT_JIS_NAME: &[u8] = b"PB[\x94\x5C]";

#[test]
fn a_record_is_decoded_as_its_ca_property_or_the_flag_says() {
    let record = |charset: &str| [b"(;SZ[2]", charset.as_bytes(), SHIFT_JIS_NAME, b";B[aa];W[bb])"].concat();
    assert_eq!(read("go", record("CA[Shift_JIS]"), &[]).json()["position"], "B./.W");
    for charset in ["", "CA[UTF-8]", "CA[unheard-of]"] {
        assert_fails(&read("go", record(charset), &[]), 2, "--encoding shift_jis");
        assert_eq!(read("go", record(charset), &["--encoding", "shift_jis"]).json()["position"], "B./.W");
    }
    // Saved again as UTF-8, the name's last byte would take the bracket for its second half.
    assert_fails(&read("go", "(;SZ[2]CA[Shift_JIS]PB[こ];B[aa];W[bb])", &[]), 2, "--encoding");
}

#[test]
fn ordinary_records_are_read_whole() {
    let records: [&[u8]; 9] = [
        b"(;SZ[2];B[aa];W[bb]))\n",
        b"(SZ[2]GM[1];B[aa];W[bb])",
        b"(;;SZ[ 2 ]\r\n;B [aa]\r\n;W[bb])",
        b"(;SiZe[2]AddBlack[aa];White[bb])",
        b"(;SZ[2:2]C[caf\xE9]PB[[Jos\xE9\\] [3k\\]];B[aa];W[bb])",
        b"(;SZ[2]C[not (;B[ab\\]) but this];B[aa];W[bb])",
        b"(;SZ[2]AB[aa:ab]AW[bb];AE[ab]PL[B])",
        b"(;SZ[2];B[aa];W[tt];B[];W[bb])",
        b"(;SZ[2]CA[UTF-16];B[aa](;W[bb]))",
    ];
    for record in records {
        let json = read("go", record, &[]).json();
        let found = (&json["position"], &json["to_move"], json.get("notes"));
        assert_eq!(found, (&json!("B./.W"), &json!("black"), None), "{}", record.escape_ascii());
    }
}

#[test]
fn variations_and_text_around_a_record_are_noted() {
    let json =
        read("go", "From: club\n(;SZ[2];B[aa](;W[bb](;C[a])(;B[ab]))(;W[ab](;B[ba])(;B[bb])))", &["-q"])
            .json();
    assert_eq!(json["position"], "B./.W");
    let notes = [
        "skipped `From: club` before the SGF record",
        "played the main line of the SGF record, and left out 2 variations",
    ];
    assert_eq!(json["notes"], json!(notes));
}

#[test]
fn a_record_that_would_lose_part_of_its_position_is_refused() {
    for (record, cause) in [
        ("(;B[aa]W[bb])", "second move"),
        ("(;B[aa]B[bb])", "second move"),
        ("(;B[aa][bb])", "second move"),
        ("(;B;W[bb])", "out of place"),
        ("(;b[aa])", "write B"),
        ("(;Sz[9];B[aa])", "write SZ"),
        ("(;PB[Ann;B[aa];W[bb])", "no closing `]`"),
        ("(;B[aa];W[bb]", "cut short"),
        ("(;B[aa]));W[bb])", "after the SGF record's parentheses"),
        (";SZ[9];B[aa](;W[bb])", "before the SGF record's parentheses"),
        ("(;B[aa](;W[bb]);B[cc])", "out of place"),
        ("(;B[aa])(;B[bb])", "more than one game"),
        ("(;SZ[9]SZ[13])", "contradicts"),
        ("(;SZ[nine])", "not a size"),
        ("(;SZ[3];B[dd])", "off the board"),
        ("(;AB[aa]AW[aa])", "contradicts"),
        ("(;AB[cc:aa])", "top left"),
        ("(;PL[B]PL[W])", "contradicts"),
        ("(;PL[red])", "not a colour"),
        ("(;HA[2];W[cc];B[dd])", "handicap"),
        ("(;GM[11];B[a1])", "another game"),
    ] {
        assert_fails(&read("go", record, &[]), 2, cause);
    }
}

#[test]
fn a_pass_that_ends_a_record_lets_the_other_player_draw() {
    // Black threatens to capture at either end, and White can play at neither.
    let winner = |end: &str| read("go", format!("(;SZ[7:1]AW[aa][ga]AB[ca][ea]{end})"), &["--pass"]);
    assert_eq!(winner("PL[W]").json()["winner"], "second");
    assert_eq!(winner(";B[]").json()["winner"], "draw");
    assert!(winner(";W[];B[]").stderr.contains("two passes"));
}

#[test]
fn a_drawing_that_may_not_be_one_whole_board_is_refused() {
    for (drawing, cause) in [
        ("B..\n...\n\n.W.\n...\n", "its own file"),
        ("0 1\n0 0\n\n0 0\n1 0\n", "its own file"),
        ("[[0,1],[0,0]]\n[[0,0],[1,0]]\n", "its own file"),
        ("0 1\n[[0,1],[0,0]]\n", "outside the brackets"),
        ("1 B..\n2 ...\n4 ...\n", "a row is missing"),
        (". . 3\nB . 1\n. . 2\n", "If they are stones"),
        ("2 2 2\nB . .\n. . .\n", "holds `2`"),
        ("001\n000\n", "holds `001`"),
        (",B,\n,W,\n", "blank cells"),
        ("1,,-1\n,1,-1\n", "blank cells"),
        ("| X |   | O |\n|   | X | O |\n", "blank cells"),
    ] {
        assert_fails(&read("go", drawing, &[]), 2, cause);
    }
}

#[test]
fn a_title_is_noted_and_may_say_whose_turn_it_is() {
    for game in ["hex", "go"] {
        let json = read(game, "White to play\nB.\n.W\n", &[]).json();
        assert_eq!(
            (&json["to_move"], &json["notes"]),
            (&json!("white"), &json!(["skipped the line `White to play`"]))
        );
        assert_eq!(read(game, b"# \xE9t\xE9\nB.\n.W\n", &[]).json()["to_move"], "black");
        assert_fails(&read(game, b"B.\n\xB7W\n", &[]), 2, "--encoding");
    }
}
