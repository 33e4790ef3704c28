//! Follows every choice that a reader offers, and compares the board with the one that the file holds.

use super::*;

/// Each choice for `text`: its arguments, and a sketch of the board that its options give.
fn choices(text: &str, given: &ReadOptions) -> Vec<String> {
    let asked = Boards::open_or_ask(&Input::in_memory("file", text), given, &budget());
    let Ok(Err(ambiguity)) = asked else { panic!("{text} gave {asked:?}") };
    let followed = |choice: &crate::formats::Choice| {
        let board = read(text, &choice.options).unwrap().0.remove(0);
        assert_eq!(
            board.provenance().map(|read| (read.vertices, read.edges)),
            Some((choice.vertices, choice.edges))
        );
        format!("{} => {}", choice.arguments.join(" "), sketch(&board))
    };
    ambiguity.choices.iter().map(followed).collect()
}

#[test]
fn each_kind_of_doubt_offers_its_plausible_readings_and_no_other() {
    let cases: [(&str, &[&str]); 22] = [
        ("city town\na b\nb c", &["--header-rows 1 => a-b b-c", "--header-rows 0 => city-town a-b b-c"]),
        ("de;vers\na;b\nde;vers\nb;c", &["--header-rows 1 => a-b b-c"]),
        ("0,1\n1,2\n1,3", &["--header-rows 1 => 1-2 1-3", "--header-rows 0 => 0-1 1-2 1-3"]),
        ("3 9\n1 2\n2 3\n3 1", &["--header-rows 1 => 1-2 1-3 2-3"]),
        ("a,b\nb,c\nx,y", &["--footer-rows 1 => a-b b-c", "--footer-rows 0 => a-b b-c x-y"]),
        ("1 2\n2 3\n4 5", &["--footer-rows 0 => 1-2 2-3 4-5"]),
        ("from,to,km\na,b,3\nb,c,4\nTotal,2 roads,7", &["--footer-rows 1 => a-b b-c"]),
        ("from,to,km\na,b,3\nb,c,4\n,,7", &["--footer-rows 1 => a-b b-c"]),
        ("1 2\n2 t\n3 1", &["--input-format edges => 1-2 1-3 2-t"]),
        ("1 1 2\n2 1 3\n3 2 3\n4 3 4", &["--columns 2,3 => 1-2 1-3 2-3 3-4"]),
        ("1 2 1\n2 3 1\n3 1 1\n3 4 1", &["--columns 1,2 => 1-2 1-3 2-3 3-4"]),
        ("hub pd a\nhub pd b\nhub pd c", &["--columns 1,3 => hub-a hub-b hub-c"]),
        ("x1,y1,x2,y2\n0,0,0,1\n0,1,1,1", &["--columns x1,y1,x2,y2 => (0, 0)-(0, 1) (0, 1)-(1, 1)"]),
        ("from,to,toll\na,b,yes\nb,c,no", &["--edges-if toll => a-b c", "--columns from,to => a-b b-c"]),
        ("from,to,km\na,b,3\na,c,0\na,d,0\nb,c,2.5\nb,d,0\nc,d,7", &["--edges-if km => a-b b-c c-d"]),
        ("1 2 4\n2 1 3\n3 2 4\n4 1 3", &["--input-format adjacency => 1-2 1-4 2-3 3-4"]),
        ("4 4\n2 4\n1 3\n2 4\n1 3", &["--input-format metis => 1-2 1-4 2-3 3-4"]),
        ("Order: 2\na: b\nb: a\nGirth: 0", &["--header-rows 1 --footer-rows 1 => a-b"]),
        ("CA CO\nCO CT", &["--input-format graph6 => 1-3 0 2", "--input-format edges => CA-CO CO-CT"]),
        ("1,1,1,1\n1,0,0,1\n1,1,1,1", &["--input-format maze --walls 1 => #### #..# ####"]),
        (
            "111\n101\n111",
            &["--input-format maze --walls 1 => ### #.# ###", "--input-format matrix => 0-1 0-2 1-2"],
        ),
        ("####\n#.X#\n####", &["--walls #X => #### #.## ####", "--walls # => #### #..# ####"]),
    ];
    for (text, expected) in cases {
        assert_eq!(choices(text, &ReadOptions::default()), expected, "{text}");
    }
    assert_eq!(choices("p tw 3 1\n1 2", &as_format(Format::Edges)), ["--input-format dimacs => 1-2 3"]);
}

#[test]
fn a_choice_settles_every_doubt_that_it_leads_to() {
    let expected = [
        "--wrap => #### ..#. ####",
        "--regions largest --no-wrap => #### ..## ####",
        "--regions all --no-wrap => #### ..#. ####",
    ];
    assert_eq!(choices("####\n..#.\n####", &ReadOptions::default()), expected);
}

#[test]
fn a_reading_that_fails_later_is_not_offered_and_its_fault_is_shown() {
    let error = read("digraph {\n a -> b\n c ->\n}", &ReadOptions::default()).unwrap_err().to_string();
    assert!(
        error.contains("directed graph") && error.contains("line 4: DOT needs") && !error.contains("--"),
        "{error}"
    );
}

#[test]
fn a_file_that_no_flag_would_read_rightly_gets_no_hint() {
    for text in [
        "Ana Vale E1\nBo Reed E1\nAna Vale E2\nCy Moor E2",
        "Ana Vale E1\nE1 Bo Reed\nE1 E2",
        "0 0 0 1 1 2\n1 2 3 2 3 3",
        "a 2\nb {}\nc {}\nb 1\nc {}\nc 0",
        "1 1 0\n1 0 1\n0 1 1\n0 0 0",
        "1 0 1\n1 1 0\n0 1 1",
        "1 0\n2 1\n3 2\n#\n1 2\n2 3",
        "source target\n0 Ana Vale E1\n1 E1 Bo Reed\n2 Bo Reed E2",
        "name: roads\ncolour: red",
        "1 Lyon\n2 Nice\n3 Pau\n4 Metz\n5 Albi\n#\n1 2\n2 3\n3 4\n4 1\n1 3\n2 4",
    ] {
        let asked = Boards::open_or_ask(&Input::in_memory("file", text), &ReadOptions::default(), &budget());
        assert!(matches!(asked, Err(Error::Input(_))), "{text} gave {asked:?}");
    }
}
