//! ghostcheck against CPython itself. These need `python3`, so `.ci/checks/python.sh` runs them.

use std::io::Write;
use std::process::{Command, Stdio};

use proptest::strategy::{Strategy as _, ValueTree};
use serde_json::{Value, json};

use super::*;
use crate::strategy::coding;

/// What `python/run_in_cpython.py` answers to each request.
fn ask(requests: &[Value]) -> Vec<Value> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/python/run_in_cpython.py");
    let python =
        Command::new("python3").args(["-B", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut python = python.expect("python3 is needed");
    python.stdin.take().unwrap().write_all(json!(requests).to_string().as_bytes()).unwrap();
    let answers: Vec<Value> = serde_json::from_slice(&python.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(answers.len(), requests.len());
    answers
}

/// Plays a few turns from random places, as a request for CPython and as the answer that it should give.
fn plays(source: &str, interpreter: &Interpreter, random: &mut fastrand::Rng) -> (Value, Value) {
    let board = interpreter.board;
    let (mut plays, mut answers) = (Vec::new(), Vec::new());
    for _ in 0..6 {
        let ghosts: Vec<Cell> =
            interpreter.program.ghosts.iter().map(|_| random.u32(..board.cells())).collect();
        let (mut now, mut places, mut turns) = (position(interpreter, &ghosts, 0), Vec::new(), Vec::new());
        let coordinates =
            |cells: &[Cell]| cells.iter().map(|&cell| board.coordinates(cell)).collect::<Vec<_>>();
        for _ in 0..4 {
            now.pacman = random.u32(..board.cells());
            let (moved, explanation) = interpreter.explain(&now);
            if moved.as_ref().is_err_and(|fault| fault.is_limit) {
                break;
            }
            places.push(board.coordinates(now.pacman));
            let Ok(moved) = moved else {
                turns.push(json!("illegal"));
                break;
            };
            turns.push(json!([coordinates(&moved.ghosts), explanation.printed]));
            now = moved;
        }
        plays.push(json!([coordinates(&ghosts), places]));
        answers.push(turns);
    }
    (json!({"source": source, "size": board.size(), "wraps": board.wraps(), "plays": plays}), json!(answers))
}

/// Compares every source that ghostcheck accepts, and gives the refusals of the others.
fn compare(sources: impl Iterator<Item = String>) -> Vec<String> {
    let boards =
        [(Surface::Grid, 5, 2), (Surface::Torus, 3, 4), (Surface::Grid, 4, 3), (Surface::Cylinder, 2, 3)];
    let boards = boards.map(|(surface, width, height)| lattice(surface, width, height));
    let (mut random, mut refusals) = (fastrand::Rng::with_seed(1), Vec::new());
    let (mut requests, mut expected) = (Vec::new(), Vec::new());
    for (source, board) in sources.zip(boards.iter().cycle()) {
        let strategy = Strategy::parse("test.py", &source);
        match strategy.and_then(|strategy| strategy.set_up(board, Rules::default(), &Budget::new(None, None)))
        {
            Ok((interpreter, _)) => {
                let (request, answer) = plays(&source, &interpreter, &mut random);
                requests.push(request);
                expected.push(answer);
            }
            Err(error) => refusals.push(error.to_string()),
        }
    }
    let mut differences = Vec::new();
    for ((request, ours), theirs) in requests.iter().zip(&expected).zip(ask(&requests)) {
        if *ours != theirs {
            let turns = |plays: &Value| {
                plays.as_array().map_or(vec![plays.clone()], |all| {
                    all.iter().flat_map(|play| play.as_array().unwrap().clone()).collect()
                })
            };
            let first = turns(ours).into_iter().zip(turns(&theirs)).find(|(ours, theirs)| ours != theirs);
            let first = first.map(|(ours, theirs)| format!("ghostcheck: {ours}\nCPython:    {theirs}"));
            differences.push(format!(
                "{}\n{}",
                request["source"].as_str().unwrap(),
                first.unwrap_or(theirs.to_string())
            ));
        }
    }
    assert!(differences.is_empty(), "{}\n{} files differ", differences.join("\n\n"), differences.len());
    assert!(!requests.is_empty());
    refusals
}

fn cases(default: u64) -> u64 {
    std::env::var("PROPTEST_CASES").map_or(default, |cases| cases.parse().unwrap())
}

fn attempts() -> impl Iterator<Item = String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/attempts");
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.retain(|path| path.extension().is_some_and(|end| end == "py"));
    paths.into_iter().map(|path| std::fs::read_to_string(path).unwrap())
}

#[test]
#[ignore = "needs python3"]
fn first_attempts_and_the_corners_of_python_play_as_in_cpython() {
    let refusals = compare([include_str!("meaning.py").to_owned()].into_iter().chain(attempts()));
    assert_eq!(refusals.len(), 3, "{}", refusals.join("\n\n"));
}

#[test]
#[ignore = "needs python3"]
fn generated_programs_play_and_print_as_in_cpython() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let plain = (0..cases(400) / 4).map(|_| generate::source().new_tree(&mut runner).unwrap().current());
    let refusals = compare(generate::rich::sources(cases(400)).chain(plain));
    assert!(
        refusals.len() as u64 <= cases(400) / 50,
        "{}\n{} refusals",
        refusals.join("\n\n"),
        refusals.len()
    );
}

#[test]
#[ignore = "needs python3"]
fn a_slightly_broken_program_is_refused_or_plays_as_in_cpython() {
    let scraps = [
        "*",
        "**",
        "\t",
        " ",
        ",",
        ":",
        "=",
        ":=",
        "(",
        ")",
        "\n",
        ".0",
        "not ",
        "key=0, ",
        "yield ",
        "await ",
        "global red; ",
        "nonlocal g; ",
        "return; ",
        "break; ",
        "del ",
        "_",
        "\\",
        "-",
        "[0]",
    ];
    let (mut random, originals): (_, Vec<_>) = (fastrand::Rng::with_seed(cases(2)), attempts().collect());
    let broken = (0..cases(400) * 3).map(|_| {
        let mut source = originals[random.usize(..originals.len())].clone();
        // In a function that nothing calls, only the checks of syntax can find the fault.
        if random.bool() {
            source = source.replace("def move()", "def unused()") + "\ndef move(): pass\n";
        }
        let gaps: Vec<usize> = source.match_indices([' ', '(', '\n', ',']).map(|(at, _)| at + 1).collect();
        let place = random.usize(..gaps.len() - 1);
        match random.u8(..4) {
            0 => source.replace_range(gaps[place]..gaps[place + 1], ""),
            1 => source.insert_str(gaps[place], &source.clone()[gaps[place.saturating_sub(2)]..gaps[place]]),
            _ => source.insert_str(gaps[place], scraps[random.usize(..scraps.len())]),
        }
        source
    });
    assert!(!compare(broken).is_empty());
}

#[test]
#[ignore = "needs python3"]
fn a_declared_encoding_gives_the_character_that_cpython_gives_or_none() {
    let mut requests = Vec::new();
    let mut decoded = Vec::new();
    for (names, label, _) in coding::CODECS {
        let is_wide = ["shift_jis", "euc-jp", "gbk", "euc-kr"].contains(&label);
        let seconds = if is_wide { 0x40..=0xfe } else { b' '..=b' ' };
        let codes: Vec<[u8; 2]> =
            (0x80..=0xff).flat_map(|first| seconds.clone().map(move |second| [first, second])).collect();
        let name = names.split(' ').next().unwrap();
        let lines = codes.iter().flat_map(|code| [code[0], code[1], b' ', b' ', b'\n']);
        let file: Vec<u8> = format!("# coding: {name}\n").bytes().chain(lines).collect();
        decoded.push(coding::decode("test.py", &file, None).unwrap());
        requests.push(json!({"codec": names, "codes": codes}));
    }
    for ((request, ours), theirs) in requests.iter().zip(decoded).zip(ask(&requests)) {
        for (ours, theirs) in ours.split('\n').skip(1).zip(theirs.as_array().unwrap()) {
            let agrees = ours.contains('\u{fffd}')
                || theirs.as_str().is_none_or(|theirs| format!("{theirs}  ") == ours);
            assert!(agrees, "{}: {ours:?}, but CPython gives {theirs}", request["codec"]);
        }
    }
}
