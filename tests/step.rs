//! `step`, and the `step` command that a counterexample prints.

use serde_json::{Value, json};

use crate::common::{Output, Scratch, ghostcheck};

fn run(line: &str) -> Output {
    ghostcheck(&shlex::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>())
}

const REMEMBERS: &str = r#"
red = Ghost(start=(1, 1))
mode = "go left"
leader = None
rested = False
count: range(3) = 0

def move():
    global mode, leader, rested, count
    if count == 2:
        red.x += 2
    mode = "it's None" if rested else "None"
    leader, rested, count = red, not rested, count + 1
"#;

#[test]
fn a_turn_shows_the_boards_the_moves_and_the_lines_that_ran() {
    let output = run("step pivot grid:5x4 --start '1,1 5,4' --pacman-start 3,3");
    assert_eq!(output.code, 0, "{output:?}");
    insta::assert_snapshot!(output.stdout);
}

#[test]
fn each_verdict_has_its_exit_code_for_either_side() {
    for (arguments, code, verdict, ghosts, pacman) in [
        ("bands grid:5x5 --pacman-start 3,3", 0, "legal", json!([[3, 2], [2, 3]]), json!([3, 3])),
        ("bands grid:5x5 --pacman-start 3,2", 0, "captures", json!([[3, 2], [2, 3]]), json!([3, 2])),
        ("bands grid:5x5 --pacman-start 3,3 --lazy", 1, "illegal", json!([[3, 1], [1, 3]]), json!([3, 3])),
        ("chaser path:5 --start 1 --pacman-start 4", 0, "legal", json!([2]), json!(4)),
        ("sidestep grid:5x5 --start 3,3", 0, "legal", json!([[3, 3]]), json!([2, 2])),
        ("sidestep grid:5x5 --start 3,3 --pacman-start 3,4", 0, "legal", json!([[3, 3]]), json!([2, 4])),
        ("sidestep grid:5x1 --start 3,1", 1, "illegal", json!([[3, 1]]), Value::Null),
    ] {
        let output = run(&format!("step {arguments} --json"));
        let found = output.json();
        assert_eq!((output.code, &found["verdict"]), (code, &json!(verdict)), "{arguments}");
        assert_eq!((&found["ghosts"], &found["pacman"]), (&ghosts, &pacman), "{arguments}");
        assert_eq!(found["why"].is_string(), verdict == "illegal");
    }
}

#[test]
fn every_kind_of_memory_is_set_as_traces_show_it() {
    let scratch = Scratch::new();
    let step = format!("step {:?} grid:4x1 --pacman-start 4,1 --json", scratch.file("s.py", REMEMBERS));
    let found =
        run(&format!("{step} --set mode=None --set 'leader = red' --set rested=True --set count=1")).json();
    assert_eq!(
        found["before"]["memory"],
        json!({"mode": "None", "leader": "red", "rested": true, "count": 1})
    );
    assert_eq!(found["memory"], json!({"mode": "it's None", "leader": "red", "rested": false, "count": 2}));
    for (setting, cause) in [
        ("count=3", "0 to 2"),
        ("leader=blue", "red"),
        ("cuont=1", "Did you mean `count`?"),
        ("count=1 --set count=2", "twice"),
    ] {
        let output = run(&format!("{step} --set {setting}"));
        assert!(output.code == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn cells_members_and_tuples_are_set_and_the_locals_and_the_printing_are_shown() {
    let source = r#"
from enum import Enum
class Mode(Enum):
    REST = 1
    CHASE = 2
red = Ghost(1, 1)
mode = Mode.REST
seen = None
pair = (False, (0, 0))

def gap(cell):
    return distance(cell, pacman)

def move():
    global mode, seen, pair
    best = min(neighbours(red), key=gap)
    print(f"from {seen} to {best}")
    if mode is Mode.CHASE:
        red.cell = best
    mode, seen, pair = Mode.CHASE, pacman.cell, (not pair[0], (1, 0))
"#;
    let scratch = Scratch::new();
    let step = format!("step {:?} grid:3x3 --pacman-start 3,1", scratch.file("s.py", source));
    let first = run(&format!("{step} --json")).json();
    let step =
        format!("{step} --set mode={} --set seen=3,2 --set 'pair=(True, (1, 0))'", first["memory"]["mode"]);
    let found = run(&format!("{step} --json")).json();
    assert_eq!(found["before"]["memory"]["pair"], json!([true, [1, 0]]));
    assert_eq!((&first["ghosts"], &found["ghosts"]), (&json!([[1, 1]]), &json!([[2, 1]])));
    assert_eq!(found["printed"], json!(["from (3, 2) to (2, 1)"]));
    assert_eq!(found["locals"], json!({"gap.cell": "(1, 2)", "best": "(2, 1)"}));
    insta::assert_snapshot!(run(&step).stdout.split_once('\n').unwrap().1);
}

#[test]
fn a_turn_too_long_to_record_says_so() {
    let source = "red = Ghost(1, 1)\ndef move():\n    for i in range(width * 20000):\n        last = i\n";
    let scratch = Scratch::new();
    let step =
        |board| run(&format!("step {:?} {board} --pacman-start 1,2", scratch.file("s.py", source))).stdout;
    assert!(step("grid:1x2").contains("last = 19999") && !step("grid:1x2").contains("too long"));
    assert!(step("grid:3x2").contains("too long"));
}

#[test]
fn a_position_that_is_incomplete_or_over_is_refused() {
    for (arguments, cause) in [
        ("bands grid:5x5", "--pacman-start"),
        ("pivot grid:5x5 --pacman-start 3,3", "red and blue"),
        ("bands grid:5x5 --pacman-start 6,1", "no cell of grid:5x5"),
        ("bands grid:5x5 --pacman-start 3,1", "already caught"),
        ("bands grid:4..5 --pacman-start 3,3", "several boards"),
        ("sidestep grid:5x5 --start 1,1 --set a=1", "drop --set"),
    ] {
        let output = run(&format!("step {arguments}"));
        assert!(output.code == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn pasting_the_command_of_a_counterexample_reproduces_its_round() {
    let scratch = Scratch::new();
    let remembers = scratch.file("it's $mine.py", REMEMBERS);
    let roads = b"id;from;to\n1;Le Mans;Orl\xE9ans\n2;Orl\xE9ans;any\n3;any;-l'Isle\n4;-l'Isle;Le Mans\n";
    let (roads, maze) = (
        scratch.file("my roads.csv", roads),
        scratch.file("maze.txt", "@@@@@\n@...@\n@.@.@\n@...@\n@@@@@\n"),
    );
    for (arguments, why) in [
        ("bands_archive grid:4x4".into(), "blue steps away"),
        ("torus_printed torus:4x3 --pacman-speed 2 --pacman-must-move".into(), "round"),
        ("bands grid:4x4 --lazy".into(), "illegal move"),
        (format!("{remembers:?} grid:4x1"), "illegal move is in round 3"),
        (format!("chaser {roads:?} --columns from,to --encoding windows-1252"), "loop begins"),
        (format!("chaser {maze:?} --walls @ --input-format maze"), "loop begins"),
        ("keep_away torus:3x3".into(), "Pac-Man"),
        ("keep_away grid:5x5 --start '1,1 1,1'".into(), "illegal move"),
    ] {
        let (text, verified) =
            (run(&format!("verify {arguments}")).stdout, run(&format!("verify {arguments} --json")).json());
        let lines: Vec<&str> = text.lines().collect();
        let [.., sentence, command] = lines[..] else { panic!("{arguments}") };
        assert!(sentence.contains(why), "{text}");
        let stepped = run(&format!("{} --json", command.strip_prefix("  ghostcheck ").unwrap())).json();
        assert_eq!(stepped["rules"], verified["rules"]);
        assert_eq!(stepped["why"], verified["why"], "{command}");

        let steps = verified["trace"]["steps"].as_array().unwrap();
        let same =
            |a: &Value, b: &Value| ["ghosts", "pacman", "memory"].iter().all(|field| a[field] == b[field]);
        let round = sentence.split(|c: char| !c.is_ascii_digit()).find_map(|word| word.parse::<usize>().ok());
        let before = round.map(|round| 2 * (round - 1) + usize::from(stepped["function"] == "flee"));
        assert!(before.is_none_or(|index| same(&steps[index], &stepped["before"])), "{command}");
        let after = before.map_or(0, |index| index + 1);
        assert!(stepped["verdict"] == "illegal" || same(&steps[after], &stepped), "{command}");
    }
}

#[test]
fn a_sweep_gives_the_command_for_its_smallest_failure_and_a_win_gives_none() {
    assert!(run("verify chaser grid:1..3x2").stdout.contains("ghostcheck step chaser grid:2x2 --start"));
    assert!(!run("verify chaser grid:1x3").stdout.contains("ghostcheck step"));
}
