//! Files at and beyond each limit. A test's stack is 2 MiB.

use super::*;
use crate::strategy::ir::{Statement, Step};

fn depth(body: &[Statement]) -> usize {
    let of = |statement: &Statement| match &statement.step {
        Step::If(_, then, otherwise) => 1 + depth(then).max(depth(otherwise)),
        Step::Block(_, body) | Step::Repeat(_, body) => 1 + depth(body),
        _ => 0,
    };
    body.iter().map(of).max().unwrap_or(0)
}

fn assert_refused(source: &str, cause: &str) {
    let message = refusal(source, GRID);
    assert!(message.contains(cause) && message.len() < 2000, "{message}");
}

/// `levels` functions, each with `body`, in which `NEXT` is the one below it.
fn tower(levels: usize, body: &str) -> String {
    let level = |n: usize| format!("def f{}(n):\n {}\n", n + 1, body.replace("NEXT", &format!("f{n}")));
    let levels_above: String = (0..levels).map(level).collect();
    format!("def f0(n): return n\n{levels_above}{}", moving(&format!("red.x = f{levels}(red.x)")))
}

#[test]
fn deep_syntax_is_refused_before_it_is_parsed() {
    for piece in
        ["(", "[", "-", "not ", "1+", "1**", "red.", "f()+", "lambda a,b:", "1 if 1 else ", "f'{", "if a,b:"]
    {
        assert_refused(&moving(&format!("pass\nx = {}1", piece.repeat(50_000))), "test.py:5:1");
    }
    let wrapped = (0..80).fold("1".to_owned(), |inner, _| format!("({inner}{})", "+1".repeat(900)));
    assert_refused(&moving(&wrapped), "more than 1000 operators");
    assert_refused(
        &moving(&(0..200).map(|n| format!("{}if 1:\n", " ".repeat(n))).collect::<String>()),
        "90 deep",
    );
    for piece in ["-", "1+", "1**", "1 if 1 else "] {
        assert_refused(&moving(&format!("{}1", piece.repeat(490))), "^");
    }
}

#[test]
fn a_long_elif_chain_stays_shallow() {
    let chain: String =
        (0..2000).map(|n| format!("elif pacman.x + 1990 == {n}:\n    red.x = {}\n", n - 1991)).collect();
    let board = lattice(Surface::Grid, 3, 3);
    let interpreter = interpreter(&moving(&format!("if red.y > 9:\n    pass\n{chain}")), &board);
    assert!(depth(&interpreter.program.turn) < 20);
    assert_eq!(interpreter.answer(&position(&interpreter, &[0, 1], 8)).unwrap().ghosts[0], 1);
}

#[test]
fn the_deepest_calls_fit_the_stack() {
    let board = lattice(Surface::Grid, 3, 3);
    let in_loops = "for i in range(n):\n  for j in range(n):\n   if NEXT(n): break\n return n";
    for source in [tower(38, "return NEXT(n) + 0"), tower(20, in_loops), tower(36, "return n and NEXT(n)")] {
        let interpreter = interpreter(&source, &board);
        assert!(interpreter.answer(&position(&interpreter, &[0, 1], 8)).is_ok());
    }
    assert_refused(&tower(50, "return NEXT(n)"), "calls nest more than 40 deep");
    assert_refused(&tower(30, "return 1 + (2 + (3 + (4 + NEXT(n))))"), "nested more than 150 deep");
    let loops: String = (1..=19).map(|n| format!("for i in range(n):\n{}", " ".repeat(n + 1))).collect();
    assert_refused(&tower(30, &format!("{loops}NEXT(n)")), "nested more than 150 deep");
}

#[test]
fn exponential_growth_is_refused() {
    assert_refused(&tower(30, "return NEXT(n) + NEXT(n)"), "too large once its calls are expanded");
    assert_refused(&moving(&format!("t = 1\n{}", "t = t, t\n".repeat(60))), "a tuple may hold");
    assert_refused(&moving(&format!("t = 1\n{}", "t = (t,)\n".repeat(60))), "a tuple may hold");
    assert_refused(&moving("t = (1,) * 999999999999"), "a tuple may hold");
    assert_refused(&moving("t = None\nfor i in range(width):\n    t = (t,)"), "no known bound");
}

#[test]
fn too_many_ghosts_bytes_or_letters_are_refused() {
    assert_refused(&format!("team = [{}]", "Ghost(), ".repeat(33)), "at most 32 ghosts");
    assert_refused(&"#".repeat(2 << 20), "larger than 1.0 MiB");
    assert_refused(&format!("{} = 1", "a".repeat(300)), "longer than 200 characters");
}

#[test]
fn the_longest_tuple_is_accepted_and_a_longer_one_is_never_cut_short() {
    assert!(parsed(&moving("t = (1,) * 20000")).lower(GRID).is_ok());
    assert!(refusal(&moving("t = (1,) * 20001"), GRID).contains("may hold 20,000 values"));
}
