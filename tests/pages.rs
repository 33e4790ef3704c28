//! The pages and figures that `--html`, `--svg` and `--tikz` write. tests/browser runs the pages' scripts.

use std::io::Read;

use crate::common::{Scratch, ghostcheck};
use base64::Engine;
use serde_json::{Value, json};

/// The file that a command writes for `flag`, and its JSON results.
fn written(flag: &str, args: &[&str]) -> (String, Vec<Value>) {
    let scratch = Scratch::new();
    let output = ghostcheck(&[args, &["--json", flag, &scratch.path("out")]].concat());
    (
        std::fs::read_to_string(scratch.path("out")).unwrap_or_else(|_| panic!("{output:?}")),
        output.json_lines(),
    )
}

/// The data of a page's first board.
fn pack(page: &str) -> Value {
    let packed = page.split("data-pack=\"").nth(1).unwrap().split('"').next().unwrap();
    let (bytes, mut text) =
        (base64::engine::general_purpose::STANDARD.decode(packed).unwrap(), String::new());
    flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn heat(pack: &Value) -> Vec<i64> {
    let placements = pack["placements"].as_array().unwrap().iter();
    placements
        .flat_map(|placement| placement["heat"].as_array().unwrap())
        .map(|heat| heat.as_i64().unwrap())
        .collect()
}

#[test]
fn the_heat_maps_hold_every_escaping_start() {
    let (page, results) = written("--html", &["verify", "staircase_printed", "grid:3x3", "--start", "any"]);
    let escapes = heat(&pack(&page)).iter().filter(|&&heat| heat == -1).count();
    assert_eq!(json!(escapes), results[0]["escaping_starts"]);
    assert_eq!(json!(pack(&page)["game"]["gaps"].as_array().unwrap().len()), results[0]["states"]);
    assert!(!page.contains("://") && !page.contains("src="));
}

#[test]
fn a_search_that_stopped_early_still_gets_a_true_heat_map() {
    let args = ["verify", "bands_archive", "grid:4x4"];
    let (whole, first) =
        (written("--html", &args).0, written("--html", &[&args[..], &["--first"]].concat()).0);
    assert_eq!(heat(&pack(&first)), heat(&pack(&whole)));
}

#[test]
fn a_solved_board_shows_a_longest_chase_or_an_escape() {
    let (page, results) = written("--html", &["solve", "grid:5x5"]);
    assert_eq!(
        json!(pack(&page)["plays"][0]["steps"].as_array().unwrap().len() / 2),
        results[0]["capture_time"]
    );
    assert_eq!(json!(heat(&pack(&page)).iter().max()), results[0]["capture_time"]);
    let (page, _) = written("--html", &["solve", "petersen", "--ghosts", "2"]);
    assert_eq!(pack(&page)["plays"][0]["ending"], "loop");
    assert!(page.contains("Pac-Man escapes 2 ghosts"));
}

#[test]
fn what_is_too_large_is_left_out_and_the_page_says_so() {
    let scratch = Scratch::new();
    let still = scratch.file("still.py", "red = Ghost(start=(1, 1))\ndef move():\n    pass\n");
    let cases: [(&[&str], &str); 4] = [
        (&["verify", &still, "grid:200x200"], "too many to embed a heat map or a game"),
        (&["solve", "cycle:500", "--ghosts", "1"], "too large to draw"),
        (&["solve", "complete:40", "--ghosts", "9"], "too many to play out"),
        (&["solve", "grid:1x1"], "no free cell"),
    ];
    for (args, note) in cases {
        let (page, _) = written("--html", args);
        assert!(page.contains(note) && page.len() < 200_000, "{args:?}");
    }
}

#[test]
fn a_sweep_links_each_board_even_one_without_an_answer() {
    let scratch = Scratch::new();
    let far = scratch.file("far.py", "red = Ghost(start=(3, 1))\ndef move():\n    pass\n");
    let (page, results) = written("--html", &["verify", &far, "grid:2..4x1..2"]);
    assert_eq!((page.matches("<a class=\"tile ").count(), results.len()), (6, 6));
    assert_eq!(page.matches("<a class=\"tile unsure").count(), 2);
    assert!(page.contains("which is no cell of grid:2x1"));
}

#[test]
fn names_stay_text_in_every_format() {
    let scratch = Scratch::new();
    let graph = scratch.file("a&b.txt", "</script> R&D_5%\nR&D_5% é\né x\nx </script>\n");
    let strategy = scratch.file("s.py", "# </script><!--\nred = Ghost()\ndef move():\n    pass\n");
    let file = |flag| {
        written(flag, &["verify", &strategy, &graph, "--input-format", "edges", "--header-rows", "0"]).0
    };
    assert_eq!(file("--html").matches("</script>").count(), 1);
    assert!(file("--svg").contains(">&lt;/script&gt;<") && file("--svg").contains(">R&amp;D_5%<"));
    assert!(file("--tikz").contains(r"{R\&D\_5\%}") && file("--tikz").is_ascii());
}

#[test]
fn a_figure_marks_the_loop_and_elides_a_long_chase() {
    let (escape, _) = written("--svg", &["verify", "bands_archive", "grid:4x4"]);
    assert!(escape.contains(">a loop of 2 rounds, for ever<") && escape.contains(">Round 2 again<"));
    let (chase, results) = written("--svg", &["verify", "bands", "grid:8x8"]);
    assert!(chase.contains(&format!(">Round {}<", results[0]["rounds"])) && chase.contains(">Rounds 5–"));
}

#[test]
fn a_run_without_a_result_leaves_the_old_page() {
    let scratch = Scratch::new();
    let page = scratch.file("page.html", "good");
    let runs: [&[&str]; 3] = [
        &["verify", "bands", "grid:40x40", "--start", "any", "--memory", "1M"],
        &["verify", "bands", "grid:3..4", "--start", "9,9 9,9"],
        &["solve", "grid:3..4", "--timeout", "0"],
    ];
    for args in runs {
        assert!(ghostcheck(&[args, &["--html", &page]].concat()).code >= 2, "{args:?}");
        assert_eq!(std::fs::read_to_string(&page).unwrap(), "good", "{args:?}");
    }
}

#[test]
fn pictures_that_outgrow_the_memory_become_a_note_and_the_verdict_stands() {
    let scratch = Scratch::new();
    let source = "red = Ghost(start=(1, 1))\nn: range(60000) = 0\ndef move():\n    global n\n    n = (n + 1) % 60000\n";
    let args = ["verify", &scratch.file("count.py", source), "grid:2x1", "--memory", "50M"];
    let (page, results) = written("--html", &args);
    assert_eq!(results[0]["verdict"], "escapes");
    assert!(page.contains("60,000 rounds, too many to embed") && page.contains("outgrew its memory budget"));
    assert_eq!(heat(&pack(&page)), [0, -1]);
}

#[test]
fn a_page_shows_warnings_extras_and_what_was_read_but_no_folder() {
    let scratch = Scratch::new();
    let graph = scratch.file("roads.csv", "source,target,length\na,b,7\nb,c,8\n");
    let source = "red = Ghost()\ndef move():\n    red.cell == pacman.cell\n";
    let args = ["verify", &scratch.file("idle.py", source), &graph, "--optimal", "--placements"];
    let (page, results) = written("--html", &args);
    assert!(!results[0]["notes"].as_array().unwrap().is_empty());
    for part in [
        "<title>idle.py on roads.csv</title>",
        "3 vertices, 2 edges and 1 component",
        "Reading the board: ",
        "<summary>Warning: ",
        "It wins from none of the 3 placements",
        "Optimal play with 1 ghost takes 1 round",
    ] {
        assert!(page.contains(part), "{part}");
    }
    let folder = scratch.folder().file_name().unwrap().to_str().unwrap().to_owned();
    assert!(!page.contains(&folder) && !written("--svg", &args).0.contains(&folder));
}

#[test]
fn each_board_explains_its_own_cells() {
    let page = |board| written("--html", &["solve", board, "--ghosts", "1"]).0;
    assert!(
        page("plane:3x4").contains("tiles 3 wide and 4 high") && !page("plane:3x4").contains("Dashed sides")
    );
    assert!(page("torus:3x4").contains("Dashed sides are joined") && !page("petersen").contains("top left"));
}

#[test]
fn a_figure_shows_how_pacmans_strategy_fails() {
    let scratch = Scratch::new();
    let file = |flee: &str| {
        let hide = "red = Ghost()\ndef hide():\n    pacman.x = 4 if red.x < 3 else 1\n";
        scratch.file("flee.py", format!("{hide}def flee():\n    {flee}\n"))
    };
    let figure = |strategy: &str| written("--svg", &["verify", strategy, "grid:4x1"]).0;
    assert!(figure(&file("pacman.x += 1")).contains(">Round 1: illegal<"));
    assert!(figure(&file("pacman.x += sign(red.x - pacman.x)")).contains("steps onto a ghost in round 1"));
    assert!(figure("sidestep").contains("Before the first round, Pac-Man hides at"));
}

#[test]
fn pages_figures_and_play_show_what_was_printed_each_kind_of_memory_and_many_ghosts() {
    let source = r#"from enum import Enum
class Mood(Enum):
    CALM = 1
    KEEN = 2
wall = [Ghost(x, 1) for x in range(1, width + 1)]
mood = Mood.CALM
seen = None
def move():
    global mood, seen
    mood, seen = Mood.KEEN, pacman.cell
    print(f"<b> row {pacman.y}")
    for ghost in wall:
        ghost.y += 1
"#;
    let scratch = Scratch::new();
    let strategy = scratch.file("wall.py", source);
    let args = ["verify", &strategy, "grid:14x3"];
    let pack = pack(&written("--html", &args).0);
    let step = &pack["plays"][0]["steps"][1];
    assert_eq!(
        (step["ghosts"].as_array().unwrap().len(), &step["explanation"]["printed"]),
        (14, &json!("<b> row 3"))
    );
    assert!(step["memory"][0].as_str().unwrap().contains("KEEN") && step["memory"][1] == "(1, 3)", "{step}");
    let figure = written("--svg", &args).0;
    for part in [">prints: &lt;b&gt; row 3<", ">seen = None → (1, 3)<", ">and 2 more ghosts.<"] {
        assert!(figure.contains(part), "{part}");
    }
    let played = crate::common::ghostcheck_with_input(&["play", &strategy, "grid:14x3"], b"2,3\n").stdout;
    assert!(played.contains("printed: <b> row 3") && played.contains("seen = (2, 3)"), "{played}");
}
