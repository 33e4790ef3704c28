//! The `game` command, run as a user would.

mod arena;
mod positions;
mod records;
mod tables;

use serde_json::Value;

/// Runs `ghostcheck game` with the words of `line`, and then `more` as they are.
fn run(line: &str, more: &[&str]) -> crate::common::Output {
    crate::common::ghostcheck(
        &["game"].into_iter().chain(line.split_whitespace()).chain(more.iter().copied()).collect::<Vec<_>>(),
    )
}

/// The JSON of a command that must succeed.
fn solved(line: &str) -> Value {
    let output = run(line, &["--json"]);
    assert_eq!(output.code, 0, "{line}: {output:?}");
    output.json()
}

fn assert_fails(output: &crate::common::Output, code: i32, cause: &str) {
    assert!(
        output.code == code && output.stderr.contains(cause),
        "expected {code} and `{cause}`: {output:?}"
    );
}
