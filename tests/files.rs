//! No command loses a file, and each finds out before its work whether it can write what was asked.

#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use crate::common::{Output, Scratch, command, ghostcheck};

const SQUARE: &str = "a b\nb c\nc d\nd a\n";

/// Each flag that writes a file, after a command in which `STRATEGY` and `BOARD` stand for its inputs.
const WRITERS: [&str; 11] = [
    "verify STRATEGY BOARD --html",
    "verify STRATEGY BOARD --svg",
    "verify STRATEGY BOARD --tikz",
    "verify STRATEGY BOARD --certificate",
    "solve BOARD --html",
    "solve BOARD --certificate",
    "prove STRATEGY grid --certificate",
    "prove STRATEGY grid --smtlib",
    "bench solve BOARD --csv",
    "bench solve BOARD --svg",
    "bench verify STRATEGY BOARD --csv",
];

fn run(writer: &str, strategy: &str, board: &str, rest: &[&str]) -> Output {
    let words = writer.split(' ').map(|word| match word {
        "STRATEGY" => strategy,
        "BOARD" => board,
        word => word,
    });
    ghostcheck(&words.chain(rest.iter().copied()).collect::<Vec<_>>())
}

#[test]
fn no_spelling_of_an_input_is_taken_for_an_output() {
    let scratch = Scratch::new();
    let source = include_str!("../verify/staircase.py");
    let (strategy, board) = (scratch.file("mine.py", source), scratch.file("e.txt", SQUARE));
    for (role, name) in [("STRATEGY", "mine.py"), ("BOARD", "e.txt")] {
        let (soft, hard) = (scratch.path(&format!("soft-{name}")), scratch.path(&format!("hard-{name}")));
        symlink(name, &soft).unwrap();
        fs::hard_link(scratch.path(name), &hard).unwrap();
        for writer in WRITERS.iter().filter(|writer| writer.contains(role)) {
            for path in [&scratch.path(&format!("./{name}")), &soft, &hard] {
                let output = run(writer, &strategy, &board, &[path]);
                assert!(
                    output.code == 2 && output.stderr.contains("would overwrite"),
                    "{writer}: {output:?}"
                );
            }
        }
    }
    assert_eq!([strategy, board].map(|path| fs::read_to_string(path).unwrap()), [source, SQUARE]);
}

#[test]
fn standard_input_is_an_input_too() {
    let scratch = Scratch::new();
    let board = scratch.file("e.txt", SQUARE);
    for input in ["-", "/dev/stdin"] {
        let mut solve = command(&["solve", input, &format!("--html={board}")]);
        let output = solve.stdin(File::open(&board).unwrap()).output().unwrap();
        assert_eq!((output.status.code(), fs::read_to_string(&board).unwrap()), (Some(2), SQUARE.into()));
    }
}

#[test]
fn a_run_without_a_result_keeps_the_old_file() {
    let scratch = Scratch::new();
    let (old, broken) = (scratch.file("old", "good"), scratch.file("broken.py", "def move(:"));
    for writer in WRITERS {
        let mut runs = vec![("staircase", "grid:3", vec![&old, "--timeout", "0"])];
        if writer.contains("BOARD") {
            runs.push(("staircase", "grid:30000", vec![&old, "--memory", "1M"]));
            runs.push(("staircase", "missing.txt", vec![&old]));
        }
        if writer.contains("STRATEGY") {
            runs.push((&broken, "grid:3", vec![&old]));
        }
        for (strategy, board, rest) in runs {
            let output = run(writer, strategy, board, &rest);
            assert!(output.code >= 2, "{writer}: {output:?}");
            assert_eq!(fs::read_to_string(&old).unwrap(), "good", "{writer} {board} {rest:?}");
        }
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let scratch = Scratch::new();
    for writer in WRITERS {
        for (path, cause) in [("missing/out", "its folder does not exist"), ("", "it is a folder")] {
            let output = run(writer, "staircase", "grid:3", &[&scratch.path(path)]);
            assert!(output.code == 2 && output.stderr.contains(cause), "{writer}: {output:?}");
            assert_eq!(output.stdout, "", "{writer}");
        }
    }
}

#[test]
fn two_flags_cannot_share_a_file() {
    let scratch = Scratch::new();
    let (first, second) = (scratch.path("out"), scratch.path("./out"));
    let output = ghostcheck(&["verify", "bands", "grid:3", "--svg", &first, "--tikz", &second]);
    assert!(output.code == 2 && output.stderr.contains("would both write"), "{output:?}");
}

#[test]
fn a_log_that_standard_output_appends_to_is_kept() {
    let scratch = Scratch::new();
    let log = scratch.file("log.txt", "earlier\n");
    for (runs, spelling) in (1..).zip(["/dev/stdout", "/dev/fd/1", "-", &log]) {
        let appended = File::options().append(true).open(&log).unwrap();
        let mut verify = command(&["verify", "bands", "grid:3", "--svg", spelling]);
        assert!(verify.stdout(appended).stderr(Stdio::null()).status().unwrap().success());
        let kept = fs::read_to_string(&log).unwrap();
        assert!(
            kept.starts_with("earlier\n") && kept.matches("</svg>").count() == runs,
            "{spelling}: {kept}"
        );
    }
}

#[test]
fn a_link_is_followed_and_a_file_keeps_its_mode() {
    let scratch = Scratch::new();
    let (link, target) = (scratch.path("link.svg"), scratch.path("target.svg"));
    symlink("target.svg", &link).unwrap();
    let mode = || {
        assert_eq!(ghostcheck(&["verify", "bands", "grid:3", "--svg", &link]).code, 0);
        assert!(fs::symlink_metadata(&link).unwrap().is_symlink());
        fs::metadata(&target).unwrap().permissions().mode() & 0o777
    };
    assert_eq!(mode() & 0o111, 0);
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(mode(), 0o600);
}

#[test]
fn a_certificate_on_standard_output_stands_alone() {
    let scratch = Scratch::new();
    for job in [&["verify", "bands", "grid:3"][..], &["solve", "petersen"], &["prove", "staircase", "grid"]] {
        let output = command(job).args(["--certificate", "-"]).output().unwrap();
        assert!(output.status.success() && !output.stderr.is_empty(), "{job:?}");
        let checked = ghostcheck(&["check", &scratch.file("piped.cert", output.stdout)]);
        assert_eq!(checked.code, 0, "{job:?}: {checked:?}");
    }
}
