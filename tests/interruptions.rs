//! Closed pipes, full disks, Ctrl-C and input that never comes.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use crate::common::{Scratch, command, ghostcheck};

#[test]
fn a_closed_pipe_ends_every_kind_of_command_quietly() {
    for args in [
        &["verify", "bands", "grid:2..4"][..],
        &["solve", "grid:2..4", "--json"],
        &["export", "bands", "grid:3", "--format", "dot"],
        &["prove", "staircase_printed", "grid"],
        &["strategies"],
        &["completions", "bash"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(141), &b""[..]), "{args:?}");
    }
}

#[test]
fn a_closed_pipe_costs_no_file_that_was_asked_for() {
    for args in [
        &["verify", "bands", "grid:2..4", "--html"][..],
        &["solve", "grid:4", "--certificate"],
        &["bench", "solve", "grid:2..3", "--csv"],
    ] {
        let (scratch, (reader, writer)) = (Scratch::new(), std::io::pipe().unwrap());
        drop(reader);
        let status = command(args).arg(scratch.path("out")).stdout(writer).status().unwrap();
        assert_eq!((status.code(), scratch.folder().join("out").exists()), (Some(141), true), "{args:?}");
    }
}

#[test]
fn every_command_prints_an_object_at_a_limit() {
    for args in [
        &["play", "grid:99999x99999"][..],
        &["export", "bands", "grid:99999x99999", "--format", "dot"],
        &["game", "arena", "/dev/zero", "--memory", "1M"],
    ] {
        let output = ghostcheck(&[args, &["--json"]].concat());
        assert!(output.code == 3 && output.json()["verdict"] == "unknown", "{output:?}");
    }
}

#[test]
fn a_full_disk_is_an_error_and_the_verdict_is_still_printed() {
    for flag in ["--html", "--svg", "--tikz", "--certificate"] {
        let output = ghostcheck(&["verify", "bands", "grid:4", flag, "/dev/full"]);
        assert!(output.code == 2 && output.stderr.contains("cannot write /dev/full"), "{output:?}");
        assert!(output.stdout.contains("captures"), "{output:?}");
    }
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(command(&["verify", "bands", "grid:4"]).stdout(full).output().unwrap().status.code(), Some(2));
}

#[test]
fn a_write_that_stops_half_way_leaves_the_old_file_and_nothing_else() {
    let scratch = Scratch::new();
    let page = scratch.file("page.html", "old");
    // A limit on the size of files ends the process in the middle of its write.
    let script = "ulimit -c 0; ulimit -f 4; exec \"$0\" verify bands grid:4 --html \"$1\"";
    let output =
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_ghostcheck"), &page]).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stdout).contains("captures"));
    assert_eq!(std::fs::read_to_string(&page).unwrap(), "old");
    assert_eq!(std::fs::read_dir(scratch.folder()).unwrap().count(), 1);
}

#[test]
fn ctrl_c_keeps_the_results_so_far_and_writes_no_part_of_a_file() {
    let scratch = Scratch::new();
    let args =
        ["verify", "bands", "grid:3..200", "--json", "--timeout", "60", "--html", &scratch.path("page.html")];
    let mut child = command(&args).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap());
    let mut text = String::new();
    lines.read_line(&mut text).unwrap();
    // A background job inherits an ignored SIGINT. SIGTERM ends the process in the same way, and is never ignored.
    let stop = format!("kill -INT {0}; kill -TERM {0}", child.id());
    Command::new("sh").args(["-c", &stop]).status().unwrap();
    lines.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert!(text.lines().all(|line| line.contains("\"captures\"") && line.ends_with('}')));
    assert_eq!(std::fs::read_dir(scratch.folder()).unwrap().count(), 0);
}

#[test]
fn the_time_out_ends_a_wait_for_input_and_keeps_a_refutation() {
    let mut child = command(&["verify", "chaser", "-", "--json", "--timeout", "2"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut held_open = child.stdin.take().unwrap();
    held_open.write_all(b"IheA@GUAo\n").unwrap();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains("\"escapes\"") && printed.contains("\"unknown\""), "{printed}");
    assert_eq!(output.status.code(), Some(1));
}
