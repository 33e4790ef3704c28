//! The `audit` command, on small files of claims. `.ci/checks/audit.sh` runs the project's own.

use crate::common::{Output, Scratch, ghostcheck};
use serde_json::json;

const BANDS: &str = "kind = 'strategy'\nstrategy = 'bands'\nboards = 'grid:2..4'";
const ARCHIVE: &str = "kind = 'strategy'\nstrategy = 'bands_archive'\nboards = 'grid:2..5'";

fn claim(id: &str, expect: &str, keys: &str) -> String {
    format!("\n[[claim]]\nid = '{id}'\nstatement = 'So it is.'\nexpect = '{expect}'\n{keys}\n")
}

fn audit_in(scratch: &Scratch, claims: &str, flags: &[&str]) -> Output {
    ghostcheck(&[&["audit", &scratch.file("claims.toml", format!("format = 1\n{claims}"))], flags].concat())
}

fn audit(claims: &str, flags: &[&str]) -> Output {
    audit_in(&Scratch::new(), claims, flags)
}

#[track_caller]
fn assert_verdicts(cases: &[(&str, &str)]) {
    let claims: String = cases
        .iter()
        .enumerate()
        .map(|(index, (verdict, keys))| claim(&format!("c{index}"), verdict, keys))
        .collect();
    let output = audit(&claims, &["--json"]);
    let verdicts: Vec<_> = output.json_lines().iter().map(|line| line["verdict"].clone()).collect();
    assert_eq!(verdicts, cases.iter().map(|&(verdict, _)| verdict).collect::<Vec<_>>(), "{output:?}");
    assert_eq!(output.code, 0);
}

#[track_caller]
fn assert_refused(claims: &str, message: &str) {
    let output = audit(claims, &[]);
    assert!(output.code == 2 && output.stderr.contains(message), "{output:?}");
}

#[test]
fn each_kind_of_claim_can_hold_and_can_be_refuted() {
    let lemma = |test: &str| {
        format!(
            "kind = 'lemma'\nstrategy = 'bands'\nboards = 'grid:4'\ncode = '''\n@always\ndef first():\n    return True\n@always\ndef second():\n    return {test}'''"
        )
    };
    let counts = "kind = 'counts'\nstrategy = 'staircase'\nboards = 'grid:3x2'\n";
    let placements = "kind = 'placements'\nstrategy = 'staircase_printed'\nboards = 'grid:5'\n";
    let cops = "kind = 'cop_number'\nboards = 'torus:3x3'\n";
    assert_verdicts(&[
        ("holds", BANDS),
        ("refuted", ARCHIVE),
        ("refuted", &format!("{BANDS}\nrules = {{ lazy = true }}")),
        ("holds", "kind = 'strategy'\nstrategy = 'pivot'\nboards = 'grid:2..4'\nrounds = '4 * width - 5'"),
        ("refuted", "kind = 'strategy'\nstrategy = 'pivot'\nboards = 'grid:2..4'\nrounds = 3"),
        ("holds", &lemma("red.x <= 4")),
        ("refuted", &lemma("red.x <= 2")),
        ("holds", &format!("{}\nlemma = 'first'", lemma("red.x <= 2"))),
        ("holds", &format!("{counts}placements = 36\nstarts = 150\nstates = 150")),
        ("refuted", &format!("{counts}placements = 36\nstarts = 151")),
        ("holds", &format!("{placements}winning = 0")),
        ("refuted", &format!("{placements}winning = '>= 1'")),
        ("holds", &format!("{cops}cop_number = 2")),
        ("refuted", &format!("{cops}cop_number = 3")),
        ("refuted", &format!("{cops}cop_number = 2\ncapture_time = 1")),
        ("holds", "kind = 'proof'\nstrategy = 'staircase'\nsurface = 'grid'"),
        ("refuted", "kind = 'proof'\nstrategy = 'bands_archive'\nsurface = 'grid'"),
    ]);
}

#[test]
fn a_command_s_fields_are_compared_on_every_line() {
    let run = |run: &str| format!("kind = 'command'\nrun = [{{ {run} }}]");
    assert_verdicts(&[
        ("holds", &run("args = 'solve grid:2..4', fields = { cop_number = 2, rules = { lazy = false } }")),
        ("refuted", &run("args = 'solve grid:1..4', fields = { cop_number = 2 }")),
        ("holds", &run("args = 'solve grid:1..2', lines = [{ cop_number = 1 }, { cop_number = 2 }]")),
        ("holds", &run("args = ['solve', '-'], input = 'IheA@GUAo', fields = { cop_number = 3 }")),
        ("holds", &run("args = 'solve grid:3x1', fields = { placement = [[2, 1]] }")),
        ("refuted", &run("args = 'solve grid:3x1', fields = { placement = [[2, 1], [2, 1]] }")),
        (
            "refuted",
            &run("args = 'verify bands_archive grid:4', fields = { verdict = 'captures', rounds = 9 }"),
        ),
    ]);
}

#[test]
fn an_unexpected_outcome_exits_1_and_says_where() {
    for (expect, keys, message) in [
        ("holds", ARCHIVE.to_owned(), "grid:4x4: Pac-Man escapes"),
        ("refuted", BANDS.to_owned(), "expected to be refuted"),
        (
            "refuted",
            format!("{ARCHIVE}\nfails_on = 'grid:3..4'"),
            "not expected to fail on grid:5x5, and it was expected to fail on grid:3x3",
        ),
    ] {
        let output = audit(&claim("a", expect, &keys), &[]);
        assert!(output.code == 1 && output.stdout.contains(message), "{output:?}");
    }
}

#[test]
fn a_limit_is_never_success_even_after_a_refutation() {
    for keys in [
        "kind = 'cop_number'\nboards = ['path:3', 'grid:9999x9999']\ncop_number = 2",
        "kind = 'lemma'\nstrategy = 'bands_printed'\nboards = 'grid:8x5'\ncode = '''\n@always\ndef never():\n    return False'''",
        "kind = 'command'\nrun = [{ args = 'solve grid:9999x9999', fields = { verdict = 'captures' } }]",
    ] {
        let output = audit(
            &(claim("a", "refuted", keys) + &claim("b", "holds", BANDS)),
            &["--json", "--memory", "200M"],
        );
        let verdicts: Vec<_> = output.json_lines().iter().map(|line| line["verdict"].clone()).collect();
        assert_eq!((output.code, verdicts), (3, vec![json!("unknown"), json!("holds")]), "{output:?}");
    }
}

#[test]
fn a_time_out_ends_a_running_command() {
    let slow = "kind = 'command'\nrun = [{ args = 'verify bands grid:2..16x2..16 --start any', fields = { rounds = 1 } }]";
    let output = audit(&claim("a", "refuted", slow), &["--timeout", "0.2"]);
    assert!(output.code == 3 && output.stderr.contains("time-out"), "{output:?}");
}

#[test]
fn a_slip_in_a_name_is_never_a_refutation() {
    let run = |run: &str| claim("a", "refuted", &format!("kind = 'command'\nrun = [{{ {run} }}]"));
    assert_refused(
        &run("args = 'solve grid:2', fields = { cop_numbr = 3 }"),
        "does not print the field `cop_numbr`",
    );
    assert_refused(&run("args = 'solve grid:2..3', lines = [{ cop_number = 3 }]"), "prints 2 objects");
    assert_refused(&run("args = 'solve gird:2', fields = { cop_number = 3 }"), "gird");
    assert_refused(&run("args = 'solve grid:2', fields = {}"), "something to compare");
    assert_refused(
        &claim("a", "refuted", "kind = 'lemma'\nstrategy = 'bands'\nboards = 'grid:3'\nlemma = 'gone'"),
        "no lemma `gone`",
    );
}

#[test]
fn a_claim_cannot_write_files_or_run_anything_else() {
    for (args, message) in [
        ("verify bands grid:3 --certificate out", "may not write files"),
        ("verify bands grid:3 --certificate=out", "may not write files"),
        ("prove bands grid --smtlib out", "may not write files"),
        ("audit claims.toml", "may run only"),
        ("solve grid:3 --memory 1G", "set for the whole audit"),
        ("solve grid:3 > out", "unexpected argument"),
    ] {
        let scratch = Scratch::new();
        let keys = format!("kind = 'command'\nrun = [{{ args = '{args}', fields = {{ format = 1 }} }}]");
        let output = audit_in(&scratch, &claim("a", "holds", &keys), &[]);
        assert!(output.code == 2 && output.stderr.contains(message), "{output:?}");
        assert_eq!(std::fs::read_dir(scratch.folder()).unwrap().count(), 1);
    }
}

#[test]
fn mistakes_in_the_file_are_refused_with_their_line() {
    let good = claim("a", "holds", BANDS);
    assert_refused(&good.replace("boards", "bords"), "line 9: unknown key `bords`. Did you mean `boards`?");
    assert_refused(&good.replace("holds", "hold"), "line 6: unknown value `hold`. Did you mean `holds`?");
    assert_refused(&format!("{good}rounds = 'n + 1'"), "line 10: cannot read the formula");
    assert_refused(&format!("{good}rounds = "), "line 10");
    assert_refused(&format!("{good}cop_number = 2"), "line 3, claim `a`: `cop_number` has no place");
    assert_refused(&format!("{good}fails_on = 'grid:2'"), "`fails_on` goes with");
    assert_refused(&format!("{good}repairs = 'a'"), "no earlier claim");
    assert_refused(&good.repeat(2), "line 11, claim `a`: an earlier claim has this id");
    assert_refused(&good.replace("expect = 'holds'", ""), "needs `expect`");
    assert_refused(&good.replace("'grid:2..4'", "[]"), "`boards` is empty");
    assert_refused(&good.replace("grid:", "gird:"), "line 3, claim `a`");
    assert_refused(&good.replace("'bands'", "'gone.py'"), "no such file");
    assert_refused(&claim("../a", "holds", BANDS), "an id has");
    assert_refused("", "has no claims");
    let scratch = Scratch::new();
    let later = ghostcheck(&["audit", &scratch.file("later.toml", "format = 2\nnovelty = true")]);
    assert!(later.code == 2 && later.stderr.contains("has format 2"), "{later:?}");
}

#[test]
fn paths_are_relative_to_the_file_and_the_report_does_not_say_where_that_is() {
    let scratch = Scratch::new();
    scratch.file("still.py", "red = Ghost()\n\ndef move():\n    pass\n");
    scratch.file("room.lay", "%%%%%\n%   %\n%   %\n%%%%%\n");
    let claims = claim(
        "a",
        "refuted",
        "kind = 'strategy'\nstrategy = 'still.py'\nboards = 'room.lay'\nfails_on = 'room.lay'",
    ) + &claim(
        "b",
        "holds",
        "kind = 'command'\nrun = [{ args = 'solve room.lay', fields = { cop_number = 2 } }]",
    );
    let output = audit_in(&scratch, &claims, &["--report", &scratch.path("report.md")]);
    assert_eq!(output.code, 0, "{output:?}");
    for written in ["report.md", "report/a.svg"] {
        assert!(!std::fs::read_to_string(scratch.path(written)).unwrap().contains(&scratch.path("")));
    }
}

#[test]
fn the_report_pictures_counterexamples_links_repairs_and_calls_no_sweep_a_proof() {
    let claims = claim("slip", "refuted", &format!("{ARCHIVE}\nnote = '<script>'"))
        + &claim("mended", "holds", &format!("{BANDS}\nrepairs = 'slip'"))
        + "[[claim]]\nid = 'lost'\nstatement = 'As in the figure.'\nkind = 'untested'\nnote = 'The figure is lost.'";
    let written = |threads| {
        let scratch = Scratch::new();
        assert_eq!(
            audit_in(&scratch, &claims, &["--report", &scratch.path("my audit.md"), "--threads", threads])
                .code,
            0
        );
        ["my audit.md", "my audit/slip.svg"].map(|name| std::fs::read_to_string(scratch.path(name)).unwrap())
    };
    let [report, picture] = written("1");
    for part in [
        "3 claims: 1 true where tried, 1 refuted and 1 not tested.",
        "| [mended](#mended) | So it is. | holds on the 3 boards tried |",
        "**refuted on 2 of 4 boards**. For a repair, see [mended](#mended).",
        "On grid:4x4 (4 wide, 4 high): Pac-Man escapes",
        "(my%20audit/slip.svg)",
        "\\<script\\>",
    ] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
    assert!(!report.contains("**proved") && picture.contains("<svg"));
    assert_eq!(written("3"), [report, picture]);
}

#[test]
fn only_the_named_claims_are_run() {
    let claims = claim("wrong", "holds", ARCHIVE) + &claim("right", "holds", BANDS);
    assert_eq!(audit(&claims, &["--only", "right", "--json"]).json()["as_expected"], true);
    assert!(audit(&claims, &["--only", "rihgt"]).stderr.contains("Did you mean `right`?"));
}

#[test]
fn a_proof_that_leaves_out_sizes_does_not_show_a_claim_about_every_size() {
    let scratch = Scratch::new();
    scratch
        .file("few.py", format!("LIMIT = (0, 1, 2, 3)[width]\n{}", include_str!("../verify/staircase.py")));
    let claims = claim("a", "holds", "kind = 'proof'\nstrategy = 'few.py'\nsurface = 'grid'");
    let text = audit_in(&scratch, &claims, &[]);
    assert!(
        text.code == 3 && !text.stdout.contains("proved") && text.stderr.contains("grid:4x1"),
        "{text:?}"
    );
    let object = audit_in(&scratch, &claims, &["--json"]).json();
    assert_eq!((&object["verdict"], &object["proved"]), (&json!("unknown"), &json!(false)));
}

#[test]
fn a_vacuous_lemma_is_named_in_every_output() {
    let code = "@always\ndef idle():\n    return red.x <= 3 or red.y > 0";
    let lemma = |boards| {
        let keys = format!("kind = 'lemma'\nstrategy = 'bands'\nboards = '{boards}'\ncode = '''\n{code}'''");
        claim("a", "holds", &keys)
    };
    assert!(
        audit(&lemma("grid:2..3"), &[]).stdout.contains("holds on the 2 boards tried, but only vacuously")
    );
    let scratch = Scratch::new();
    let object =
        audit_in(&scratch, &lemma("grid:3..6"), &["--json", "--report", &scratch.path("a.md")]).json();
    assert_eq!(object["trials"][0]["vacuous_lemmas"], json!(["idle"]));
    assert_eq!(object["trials"][3].get("vacuous_lemmas"), None);
    assert!(std::fs::read_to_string(scratch.path("a.md")).unwrap().contains("vacuously on"));
}

#[test]
fn what_was_read_from_a_file_is_in_every_output() {
    let scratch = Scratch::new();
    scratch.file("apart.txt", "a b\nb c\nd e\ne f\n");
    scratch.file("pocket.lay", "%%%%%%\n%P % %\n%%%%%%\n");
    let claims =
        claim("a", "holds", "kind = 'cop_number'\nboards = ['apart.txt', 'pocket.lay']\ncop_number = '<= 2'");
    let trials = &audit_in(&scratch, &claims, &["--json", "--quiet"]).json()["trials"];
    assert_eq!([&trials[0]["vertices"], &trials[0]["edges"], &trials[0]["components"]], [6, 4, 2]);
    assert_eq!(trials[1]["notes"].as_array().unwrap().len(), 1, "{trials}");
    let text = audit_in(&scratch, &claims, &["--quiet", "--report", &scratch.path("a.md")]).stdout;
    for shown in [text, std::fs::read_to_string(scratch.path("a.md")).unwrap()] {
        assert!(
            shown.contains("6 vertices, 4 edges and 2 components") && shown.contains("pocket.lay is read as")
        );
    }
}

#[test]
fn a_claim_about_an_ambiguous_board_opens_with_its_key() {
    let scratch = Scratch::new();
    scratch.file("links.csv", "1,1,2\n2,2,3\n3,3,4\n4,4,1\n");
    let claims = claim("a", "holds", "kind = 'cop_number'\nboards = ['links.csv', 'grid:2']\ncop_number = 2");
    let refused = audit_in(&scratch, &claims, &[]);
    assert!(refused.code == 2 && refused.stderr.contains("--columns") && refused.stderr.contains("is a key"));
    assert_eq!(audit_in(&scratch, &format!("{claims}columns = '2,3'"), &[]).code, 0);
    assert_refused(&claim("a", "holds", &format!("{BANDS}\nwrap = true")), "are for files");
}

#[test]
fn files_in_windows_1252_open_with_their_encoding() {
    let scratch = Scratch::new();
    let source = [b"NAME = 'caf\xE9'\n", include_str!("../verify/staircase.py").as_bytes()].concat();
    scratch.file("old.py", source);
    let claims = claim("a", "holds", "kind = 'strategy'\nstrategy = 'old.py'\nboards = 'grid:3'");
    assert!(audit_in(&scratch, &claims, &[]).stderr.contains("--encoding"));
    assert_eq!(audit_in(&scratch, &claims, &["--encoding", "windows-1252"]).code, 0);
    assert_eq!(audit_in(&scratch, &format!("{claims}encoding = 'windows-1252'"), &[]).code, 0);

    let saved = |head: &[u8]| {
        scratch.file("old.toml", [b"format = 1\n", head, claim("a", "holds", BANDS).as_bytes()].concat())
    };
    assert_eq!(ghostcheck(&["audit", &saved(b"# caf\xE9")]).code, 0);
    let titled = saved(b"title = 'caf\xE9'");
    assert!(ghostcheck(&["audit", &titled]).stderr.contains("--encoding"));
    assert_eq!(ghostcheck(&["audit", &titled, "--encoding", "windows-1252"]).code, 0);
}

#[test]
fn a_report_replaces_no_input_and_an_audit_without_answers_replaces_no_report() {
    let scratch = Scratch::new();
    let board = scratch.file("board.md", "a b\nb c\n");
    for keys in [
        "kind = 'cop_number'\nboards = 'board.md'\ncop_number = 1",
        "kind = 'command'\nrun = [{ args = 'solve board.md', fields = { cop_number = 1 } }]",
    ] {
        let output = audit_in(&scratch, &claim("a", "holds", keys), &["--report", &board]);
        assert!(output.code == 2 && output.stderr.contains("would overwrite"), "{output:?}");
    }
    let huge = claim("a", "holds", "kind = 'cop_number'\nboards = 'grid:9999x9999'\ncop_number = 2");
    assert_eq!(audit_in(&scratch, &huge, &["--report", &board, "--memory", "1M"]).code, 3);
    assert_eq!(std::fs::read_to_string(board).unwrap(), "a b\nb c\n");
}
