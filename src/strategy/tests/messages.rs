//! Refusals and warnings, as a person reads them.

use super::*;

/// Mistakes in the body of `move`.
const IN_A_TURN: &[&str] = &[
    "red.x = (red.x + pacman.x) / 2",
    "if red.x = 1:\n    pass",
    "if red.x ≤ 1:\n    pass",
    "if red.x < 1\n    pass",
    "if red.x < 1:\nred.x += 1",
    "if red == pacman:\n    return",
    "if pacman in (red, blue):\n    return",
    "pacman.x += 1",
    "red.x += sing(pacmann.x)",
    "red.z = 1",
    "width = width - 1",
    "step = 1 if red.x > 1 else 'none'\nred.x += step",
    "red.x = pacman",
    "red.cell == [1, 1]",
    "red.x is 1",
    "min(red, blue)",
    "a, b = 1, 2, 3",
    "dx(red)",
    "dx(red.x, pacman.x)",
    "red = (red.x + 1, red.y)",
    "red.x = l",
    "pink = Ghost()",
    "global seen\nseen = True",
    "break",
    "move()",
    "sqrt(2)",
    "try:\n    pass\nexcept ValueError:\n    pass",
];

/// Mistakes in the rest of a file.
const AT_THE_TOP: &[&str] = &[
    "import random",
    "from ghostcheck import neighbors",
    "seen = False\ndef look():\n    seen = True",
    "count = 0\ndef tick():\n    count += 1",
    "count = 0\ndef move():\n    global count\n    count += 1",
    "count: range(0, 9, 2) = 0\ndef move():\n    global count\n    count += 2",
    "gap = 0\ndef move():\n    global gap\n    gap = red.x / 2",
    "seen = False\ndef move():\n    seen = True\n    global seen",
    "HALF = SIDE // 2\nSIDE = width",
    "HOME = pacman.x",
    "red.x = 1",
    "red = Ghost()",
    "pacman = Ghost()",
    "class Cell:\n    x = 1",
    "def unused():\n    dx(a=red, a=red)",
    "def tabbed():\n        red.x = 1\n\tred.y = 1",
    "def look():\n    return red.x\nlook()",
    "team = [Ghost()] * 2",
    "pivot: Optional[Ghost] = None",
    "wall = [Ghost() for x in range(width)]",
    "def move(ghost):\n    pass",
    "def a():\n    b()\ndef b():\n    a()\ndef move():\n    a()",
    "def step(g):\n    g.x += 1\ndef move():\n    step(red.x)",
    "def near():\n    return True\ndef move():\n    if near:\n        pass",
    "@always\ndef pushes():\n    red.x += 1\n    return True",
    "@never_increases\ndef place():\n    return red.cell",
    "@abs\ndef odd():\n    pass",
];

const WHOLE_FILES: &[&str] = &["", "red = Ghost()", "x = '\u{1b}[2J\u{9b}' + )"];

#[test]
fn each_refusal_shows_its_place_and_the_way_to_write_it() {
    let turns = IN_A_TURN.iter().map(|body| moving(body));
    let tops = AT_THE_TOP.iter().map(|code| moving("pass") + code);
    let sources = turns.chain(tops).chain(WHOLE_FILES.iter().map(|&file| file.into()));
    let messages: Vec<_> = sources.map(|source| refusal(&source, GRID)).collect();
    insta::assert_snapshot!("refusals", messages.join("\n\n"));
}

#[test]
fn one_run_reports_every_error_and_none_that_follows_from_another() {
    let body = "step = random.choice([1, 2])\nred.x += step\nif red == pacman:\n    red.y += 0.5\nfor g in 3:\n    blue.x = g.x + sing(1)\npacman.x = 1";
    let message = refusal(&format!("{}import random", moving(body)), GRID);
    let places: Vec<_> =
        message.split("--> test.py:").skip(1).map(|rest| rest.split(':').next().unwrap()).collect();
    assert_eq!(places, ["6", "7", "8", "9", "10", "11"], "{message}");
}

/// A mistake, the code in its hint, and that code in place of the mistake. `#` stands for the code.
const ADVISED: &[(&str, &str, &str)] = &[
    ("import random", "min(neighbours(red), key=lambda cell: distance(cell, pacman))", "red.cell = #"),
    ("from collections import deque", "distance(a, b)", "a, b = red, pacman\n#"),
    ("class Cell: pass", "x, y = cell", "cell = red.cell\n#"),
    ("red.x = width / 2", "round(a / b)", "a, b = width, 2\nred.x = #"),
    ("[red.cell] + neighbours(red)", "[red.cell, *neighbours(red)]", "#"),
    (
        "for c in {red.cell, blue.cell}: pass",
        "sorted(cells)",
        "cells = {red.cell, blue.cell}\nfor c in #: pass",
    ),
    (
        "items = iter([1])\nnext(items)\nnext(items)",
        "list(items)",
        "items = iter([1])\nitems = #\nitems[0], items[0]",
    ),
    ("next([1])", "next(iter(items))", "items = [1]\n#"),
    ("reversed(iter([1]))", "reversed(list(items))", "items = iter([1])\nlist(#)"),
    ("sum(['a'], '')", "\"\".join(strings)", "strings = ['a']\n#"),
    ("cell = red.cell\ncell[0] = 1", "cell = (cell[0] + 1, cell[1])", "cell = red.cell\n#"),
    ("{[1, 2]}", "(x, y)", "x = y = 1\n{#}"),
    (
        "table = {1: 2}\nfor k in table: table[k + 1] = 1",
        "list(table.items())",
        "table = {1: 2}\nfor k, _ in #: table[k + 1] = 1",
    ),
    ("[1, 2][::red.x]", "items[::-1] if backwards else items", "items, backwards = [1, 2], red.x > 1\n#"),
    ("range(width)[1:]", "list(range(width))[1:]", "#"),
    ("print(f'{red.x:#x}')", "f\"{red.x:>3} {0.5:.2f}\"", "print(#)"),
    ("print('%(a)s' % red.x)", "f\"red is at {red.cell}\"", "print(#)"),
    ("float('nan')", "float(\"inf\")", "#"),
    ("match red.x:\n case int(): pass", "case _ if red.x > 1:", "match red.x:\n # pass"),
    ("if red == pacman: pass", "ghost.cell == pacman.cell", "ghost = red\nif #: pass"),
    ("dx(red.x, 1)", "dx(red, pacman)", "#"),
    ("sqrt(2)", "from math import sqrt", "#\nsqrt(2)"),
    ("math.sqrt(2)", "import math", "#\nmath.sqrt(2)"),
    ("isinstance(red, object)", "isinstance(place, tuple)", "place = red\n#"),
    (
        "[i for i in range(red.x ** 40)]",
        "for step in range(width + height)",
        "steps = []\n#: steps.append(step)",
    ),
    ("global n\nn += 1\n@n = 0", "n = (n + 1) % 2", "global n\n#\n@n = 0"),
    ("global n\nn += 1\n@n = 0", "n: range(10) = 0", "global n\nn += 1\n@#"),
    (
        "global n\nn = None\n@n: range(3) = 0",
        "n: Optional[range(3)] = None",
        "global n\nn = 1\n@from typing import Optional\n@#",
    ),
    ("global n\nn = 1", "n = None", "global n\nn = 1\n@#"),
    ("seen.append(red.cell)\n@seen = []", "seen = (*seen, pacman.cell)[-3:]", "global seen\n#\n@seen = []"),
    (
        "global cells\ncells.append(1)\ncells = [2]\n@cells = []",
        "cells = [*cells, cell]",
        "global cells\ncell = 1\n#\ncells = [2]\n@cells = []",
    ),
    ("red.z = 1", "red.z = None", "red.z = 1\n@#"),
    ("pass\n@team = [Ghost()] * 2", "[Ghost() for _ in range(2)]", "pass\n@team = #"),
    ("pass\n@red.x = 1", "Ghost(start=(1, 1))", "pass\n@pink = #"),
    (
        "pass\n@from enum import *\n@class P(Enum): A = [1]",
        "CHASE = auto()",
        "pass\n@from enum import *\n@class P(Enum): #",
    ),
];

#[test]
fn the_code_in_a_hint_is_accepted() {
    let board = lattice(Surface::Grid, 4, 3);
    // A line that begins with `@` belongs to the top level.
    let file = |code: &str| {
        let (body, top) = code.split_once("\n@").unwrap_or((code, ""));
        moving(body) + &top.replace('@', "")
    };
    for (mistake, advised, mended) in ADVISED {
        let message = refusal(&file(mistake), (&board).into());
        assert!(message.contains(&format!("`{advised}`")), "{message}");
        interpreter(&file(&mended.replace('#', advised)), &board);
    }
}

fn warnings(source: &str) -> Vec<String> {
    let warnings = parsed(source).lower(GRID).unwrap().warnings;
    warnings.iter().map(|warning| warning.to_string()).collect()
}

#[test]
fn suspicious_code_gets_one_warning() {
    let sources = [
        moving("row = blue.y + 1\nfor g in (red, blue):\n    if row == g.x:\n        pass"),
        moving("blue.y += sign(pacman.x - blue.y)"),
        moving("approach(red)\napproach(blue)")
            + "def approach(ghost):\n    red.y += sign(pacman.y - ghost.y)",
        moving("if red == blue:\n    pass"),
        moving("red.x == 1"),
        moving("chase") + "def chase():\n    pass",
        moving("pass") + "@always\ndef inside():\n    assert red.x > 0",
        moving("pass") + "@always\ndef near():\n    return distance(red, pacman)",
        moving("red.x + 1"),
        moving("red.x =+ 1"),
        moving("return red.x + 1, red.y"),
        moving("red.x += 1") + "def move():\n    blue.x += 1",
    ];
    let messages = sources.map(|source| <[String; 1]>::try_from(warnings(&source)).unwrap().concat());
    insta::assert_snapshot!("warnings", messages.join("\n\n"));
}

#[test]
fn sound_code_gets_no_warning() {
    for source in [
        moving("on = red.x - red.y == pacman.x - pacman.y or abs(red.x - pacman.x) < abs(red.y - pacman.y)"),
        moving("for g in (red, blue):\n    if g != red:\n        g.x += 0"),
        moving("follow(pacman)") + "def follow(piece):\n    red.x += sign(piece.x - red.x)",
        moving("STEP = 0\nred.x += STEP\nrow, _ = 1, 2") + "STEP = 1\ndef row(): pass",
    ] {
        assert_eq!(warnings(&source), [""; 0]);
    }
}
