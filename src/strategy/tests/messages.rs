//! Refusals and warnings, as a person reads them.

use super::*;

/// Mistakes in the body of `move`.
const IN_A_TURN: &[&str] = &[
    "while red.x < pacman.x:\n    red.x += 1",
    "red.x = (red.x + pacman.x) / 2",
    "red.x += 0.5",
    "if red.x = 1:\n    pass",
    "if red.x ≤ 1:\n    pass",
    "if red.x < 1\n    pass",
    "if red.x < 1:\nred.x += 1",
    "if red == pacman:\n    return",
    "if pacman in (red, blue):\n    return",
    "pacman.x += 1",
    "red.x += sing(pacmann.x)",
    "print(red.x)",
    "red.z = 1",
    "if red.x > 1:\n    step = 1\nred.x += step",
    "for i in range(red.x - 1):\n    pass\nred.x = i",
    "width = width - 1",
    "step = 1 if red.x > 1 else 'none'\nred.x += step",
    "step = 1 if red.x > 1 else None\nred.x += step",
    "red.x = pacman",
    "red.cell == [1, 1]",
    "red.x is 1",
    "min((red.x, red), (blue.x, blue))",
    "min(red, blue, key=abs)",
    "[g.x for g in (red, blue)]",
    "steps = [1]\nsteps += [2]",
    "a, b = 1, 2, 3",
    "dx(red)",
    "dx(red.x, pacman.x)",
    "red = (red.x + 1, red.y)",
    "red.x = l",
    "pink = Ghost()",
    "global seen\nseen = True",
    "break",
    "move()",
    "def inner():\n    pass",
];

/// Mistakes in the rest of a file.
const AT_THE_TOP: &[&str] = &[
    "import random",
    "from ghostcheck import neighbors",
    "seen = False\ndef look():\n    seen = True",
    "count = 0\ndef tick():\n    count += 1",
    "count = 0\ndef move():\n    global count\n    count += 1",
    "count: range(0, 9, 2) = 0\ndef move():\n    global count\n    count += 2",
    "seen = False\ndef move():\n    global seen\n    seen = 2",
    "last = (1, 1)\ndef move():\n    global last\n    last = pacman.cell",
    "seen = False\ndef move():\n    seen = True\n    global seen",
    "HALF = SIDE // 2\nSIDE = width",
    "HOME = pacman.x",
    "red.x = 1",
    "red = Ghost()",
    "pacman = Ghost()",
    "pink = Ghost(1, 1)",
    "if __name__ == '__main__':\n    move()",
    "def look():\n    return red.x\nlook()",
    "team = [Ghost()] * 2",
    "pivot: Optional[Ghost] = None",
    "if width > 3:\n    pass",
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
