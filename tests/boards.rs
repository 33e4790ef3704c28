//! The BOARD argument and its flags, as a user gives them.

use crate::common::{Scratch, command, ghostcheck, ghostcheck_with_input, rows};
use serde_json::json;

const TUNNEL: &str = "%%%%%%\n .P.G \n%%%%%%\n% %%%%\n%%%%%%\n";

#[test]
fn what_is_neither_a_name_nor_a_file_is_refused_with_its_cause() {
    for (board, cause) in [
        ("tours:3x3", "Did you mean `torus`?"),
        ("peterson", "Did you mean `petersen`?"),
        ("grid:3x", "a number is missing"),
        ("missing.lay", "cannot read missing.lay: there is no such file"),
        ("src", "it is a folder"),
    ] {
        let output = ghostcheck(&["solve", board]);
        assert!(output.code == 2 && output.stdout.is_empty() && output.stderr.contains(cause), "{output:?}");
    }
    assert!(ghostcheck(&["solve", "grid:3", "--wrap"]).stderr.contains("are for files"));
}

#[test]
fn a_maze_is_read_from_a_pipe_and_its_tunnel_joined_on_request() {
    let solve = |flags: &[&str]| {
        ghostcheck_with_input(&[&["solve", "-", "--json"], flags].concat(), TUNNEL.as_bytes())
    };
    assert_eq!((solve(&[]).code, solve(&["--wrap", "--no-wrap"]).code), (2, 2));
    assert_eq!(solve(&["--no-wrap"]).json()["cop_number"], 1);
    assert_eq!(solve(&["--wrap"]).json()["cop_number"], 2);
    let note = "dropped 1 cell in 1 sealed pocket that Pac-Man cannot reach";
    assert_eq!(solve(&["--wrap"]).stderr, format!("note: standard input: {note}\n"));
    let quiet = solve(&["--wrap", "--quiet"]);
    assert_eq!((&quiet.stderr[..], &quiet.json()["notes"]), ("", &json!([note])));
}

#[test]
fn each_flag_that_a_message_names_settles_its_file() {
    for (text, flag, cop_number) in [
        ("1 2 4\n2 1 3\n3 2 4\n4 1 3\n", "--input-format adjacency", 2),
        ("5 2\n1 2\n2 3\n", "--header-rows 1", 3),
        ("digraph { a -> b }", "--undirected", 1),
        ("#####\n#...#\n#.X.#\n#...#\n#####\n", "--walls '#X'", 2),
    ] {
        let refused = ghostcheck_with_input(&["solve", "-"], text.as_bytes());
        assert!(refused.code == 2 && refused.stderr.contains(flag), "{refused:?}");
        let mut args = vec!["solve", "-", "--json"];
        args.extend(flag.split(' ').map(|word| word.trim_matches('\'')));
        assert_eq!(ghostcheck_with_input(&args, text.as_bytes()).json()["cop_number"], cop_number, "{flag}");
    }
}

/// Solves a file of `fixtures/boards`. Gives its vertices, edges and cop number, or the message that refuses it.
fn solve_fixture(file: &str, flags: &str) -> Result<String, String> {
    let path = format!("tests/fixtures/boards/{file}");
    let flags = flags.split_whitespace().map(|word| word.trim_matches('\''));
    let output =
        ghostcheck(&["solve", &path, "--json", "--no-time"].into_iter().chain(flags).collect::<Vec<_>>());
    if output.code == 2 {
        return Err(output.stderr);
    }
    let result = output.json();
    Ok(format!("{} {} {}", result["vertices"], result["edges"], result["cop_number"]))
}

#[test]
fn files_as_other_programs_save_them_give_their_graph_or_stop() {
    let answers = rows(include_str!("fixtures/boards/answers.tsv"));
    assert_eq!(answers.len(), 31);
    for row in answers {
        let (file, flags, expected) = (row[0], row[1], row[2..].join(" "));
        let unaided = solve_fixture(file, "");
        assert!(unaided.as_ref().map_or(flags != "-", |found| *found == expected), "{file}: {unaided:?}");
        if flags.starts_with("--") {
            assert_eq!(solve_fixture(file, flags), Ok(expected), "{file}");
        }
    }
}

#[test]
fn no_hint_leads_to_a_board_that_the_file_does_not_hold() {
    // These files do hold a second board: only their authors know which is meant.
    let others = [
        ("tunnel.lay", "--no-wrap", "11 10 1"),
        ("two_rooms.txt", "--regions largest", "8 10 2"),
        ("zeros_and_ones.txt", "--input-format matrix", "6 10 1"),
        ("excel_ansi.csv", "--encoding windows-1252 --header-rows 0", "12 16 4"),
    ];
    let mut followed = 0;
    for row in rows(include_str!("fixtures/boards/answers.tsv")) {
        let (file, expected) = (row[0], row[2..].join(" "));
        let Err(message) = solve_fixture(file, "") else { continue };
        let hints: Vec<&str> =
            message.lines().filter(|line| line.starts_with("  --")).map(str::trim).collect();
        assert!(!row[1].starts_with("--") || hints.contains(&row[1]), "{message}");
        for hint in hints {
            let other = others.iter().find(|other| (other.0, other.1) == (file, hint));
            assert_eq!(
                solve_fixture(file, hint).as_deref(),
                Ok(other.map_or(&*expected, |other| other.2)),
                "{message}"
            );
            followed += 1;
        }
    }
    assert!(followed >= 18, "{followed}");
}

#[test]
fn a_disconnected_graph_needs_the_ghosts_of_all_its_parts() {
    let square_path_and_point = "1 2\n2 3\n3 4\n4 1\n5 6\n7 7\n";
    assert_eq!(
        ghostcheck_with_input(&["solve", "-", "--json"], square_path_and_point.as_bytes()).json()["cop_number"],
        4
    );
}

#[test]
fn the_graphs_of_one_file_are_numbered() {
    let scratch = Scratch::new();
    let path = scratch.file("two.dot", "graph { a -- b }\ngraph { a -- b -- c -- d -- a }\n");
    let objects = ghostcheck(&["solve", &path, "--json"]).json_lines();
    let found: Vec<_> = objects.iter().map(|object| json!([object["board"], object["cop_number"]])).collect();
    assert_eq!(found, [json!([format!("{path}#1"), 1]), json!([format!("{path}#2"), 2])]);
}

#[test]
fn a_name_outranks_a_file_and_says_so() {
    let scratch = Scratch::new();
    scratch.file("petersen", "1 2\n");
    let solve = |board| command(&["solve", board]).current_dir(scratch.folder()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    assert!(text(solve("petersen").stdout).contains("cop number 3"));
    assert!(text(solve("petersen").stderr).contains("write ./petersen for the file"));
    assert!(text(solve("./petersen").stdout).contains("cop number 1"));
}
