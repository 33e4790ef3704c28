//! What `repair` found, as text for a terminal.

use anstyle::{AnsiColor, Style};

use super::style::{BAD, FAINT, GOOD, STRONG, UNSURE, aligned, paint};
use super::verification;
use crate::base::words::{counted, grouped, printable};
use crate::report::{Caveat, ProofAttempt, RepairReport, Suggestion};
use crate::strategy::{Side, Start};

/// How many edits are shown as text.
const SHOWN: usize = 5;

/// The unchanged lines on each side of an edit.
const CONTEXT: usize = 2;

/// The whole report.
pub fn text(report: &RepairReport) -> String {
    let start = match &report.start {
        Start::Declared => "as the file declares".into(),
        Start::Any => "every placement of the ghosts".into(),
        Start::Cells(cells) => printable(&cells.join(" ")),
    };
    let mut facts = vec![vec!["rules".into(), report.rules.to_string()], vec!["starts".into(), start]];
    facts.extend(report.first_failure.iter().map(|failure| {
        vec!["smallest".into(), failure.as_ref().map_or_else(ToString::to_string, verification::line)]
    }));
    let standing = match (report.failing, report.boards) {
        (0, _) => paint(GOOD, format!("{} {}", wins(report), on_all(report))),
        (_, 1) => paint(BAD, "fails"),
        (failing, boards) => {
            paint(BAD, format!("fails on {} of {}", grouped(failing as u64), counted(boards as u64, "board")))
        }
    };
    let (name, sweep) = (paint(STRONG, printable(report.strategy.name())), printable(&report.header.board));
    let mut text = format!("{name} on {sweep}: {standing}\n{}\n{}\n", aligned(&facts), outcome(report));
    for (index, suggestion) in report.suggestions.iter().enumerate().take(SHOWN) {
        text += &format!("\n{}", entry(index + 1, suggestion, report));
    }
    if let Some(more @ 1..) = report.suggestions.len().checked_sub(SHOWN) {
        text += &format!("\n--json lists {more} more, and gives each mended file whole.\n");
    }
    text
}

/// The result of the search, in a sentence or two.
pub fn outcome(report: &RepairReport) -> String {
    let (tried, wins, on_all) = (counted(report.tried as u64, "small edit"), wins(report), on_all(report));
    let found = match report.suggestions.len() {
        _ if report.failing == 0 && report.has_false_lemma => {
            "No edit is needed for that. A lemma is false, though: `ghostcheck verify` shows where.".into()
        }
        _ if report.failing == 0 => "No edit is needed.".into(),
        0 if report.undecided.is_some() => format!("Of {tried}, none was found that {wins} {on_all}."),
        0 => format!(
            "Of {tried}, none {wins} {on_all}.\nThere may be two slips, or the plan itself may fail: `ghostcheck verify` shows how it loses."
        ),
        1 => format!("Of {tried}, one {wins} {on_all}. Your file is unchanged."),
        count => format!(
            "Of {tried}, {count} mend it {on_all}. The likeliest is first, and your file is unchanged."
        ),
    };
    match &report.undecided {
        Some((count, limit)) => {
            format!("{found}\nIt left {} undecided, since {limit}.", counted(*count as u64, "edit"))
        }
        None => found,
    }
}

fn wins(report: &RepairReport) -> &'static str {
    if report.strategy.side() == Side::Ghosts { "captures" } else { "survives" }
}

fn on_all(report: &RepairReport) -> String {
    if report.boards == 1 {
        "on this board".into()
    } else {
        format!("on all {}", counted(report.boards as u64, "board"))
    }
}

fn entry(number: usize, suggestion: &Suggestion, report: &RepairReport) -> String {
    let rounds = suggestion.rounds.map(|rounds| format!(", in at most {}", counted(rounds, "round")));
    let mut text = format!(
        "{} {} on {}{}{}\n{}",
        paint(STRONG, format!("{number}. Line {}:", suggestion.line)),
        wins(report),
        if report.boards == 1 { "" } else { "every board of " },
        printable(&report.header.board),
        rounds.unwrap_or_default(),
        diff(suggestion, report.strategy.source())
    );
    for caveat in &suggestion.caveats {
        let doubt = match caveat {
            Caveat::FalseLemma => "One of the file's lemmas is false after this edit.",
            Caveat::MovesStarts => "This edit changes how the ghosts start, not how they move.",
            Caveat::SwitchesOff => "This edit seems only to switch a branch off.",
            // The line on the proof names the board.
            Caveat::LosesElsewhere => continue,
        };
        text += &format!("   {}\n", paint(UNSURE, doubt));
    }
    text + &suggestion.proof.as_ref().map(|attempt| format!("   {}\n", proof(attempt))).unwrap_or_default()
}

fn proof(ProofAttempt { sizes, verdict, every_size, board }: &ProofAttempt) -> String {
    match (every_size, board) {
        (Some(true), _) => paint(GOOD, format!("Proved for every size of `{sizes}`.")),
        (Some(false), _) => {
            paint(GOOD, format!("Proved for every size of `{sizes}` that the file and its starts suit."))
        }
        (None, Some(board)) => {
            paint(BAD, format!("It fails outside the sweep: the verdict on {board} is `{verdict}`."))
        }
        (None, None) => {
            format!("A short search found no proof for `{sizes}`. `ghostcheck prove` tries for longer.")
        }
    }
}

/// The changed lines and those around them, numbered as in the unedited file.
fn diff(suggestion: &Suggestion, source: &str) -> String {
    let row = |style: Style, number: Option<usize>, mark: char, line: &str| {
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        let line = format!("{mark} {}", printable(&line.replace('\t', "    ")));
        format!("{} {}\n", paint(FAINT, format!("{number:>6}")), paint(style, line.trim_end()))
    };
    let first = suggestion.line as usize;
    let (old, new): (Vec<&str>, Vec<&str>) =
        (suggestion.before.lines().collect(), suggestion.after.lines().collect());
    // An edit that adds a line leaves the one before it as it is.
    let kept = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let (changed, end) = (first + kept, first + old.len());
    let context = |lines: std::ops::Range<usize>| {
        let shown = (1..).zip(source.lines()).filter(move |(number, _)| lines.contains(number));
        shown.map(|(number, line)| row(Style::new(), Some(number), ' ', line))
    };
    let removed = (changed..)
        .zip(&old[kept..])
        .map(|(number, line)| row(AnsiColor::Red.on_default(), Some(number), '-', line));
    let added = new[kept..].iter().map(|line| row(AnsiColor::Green.on_default(), None, '+', line));
    context(changed.saturating_sub(CONTEXT)..changed)
        .chain(removed)
        .chain(added)
        .chain(context(end..end + CONTEXT))
        .collect()
}
