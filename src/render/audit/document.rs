//! The Markdown report. Every outcome and figure in it comes from the run; statements and notes come from the file.

use super::markdown::{code, line, paragraphs, python};
use super::{headline, is_vacuous, readings, tally};
use crate::base::words::{listed, some_of};
use crate::chase::Rules;
use crate::report::audit::{ClaimKind, ClaimReport, ClaimVerdict, Findings, Setting, Trial};

/// Up to this many boards are each given a row.
const MAX_BOARD_ROWS: usize = 8;

/// The report on some claims. Their pictures are in `folder`, beside it.
pub fn document(title: &str, introduction: &str, reports: &[ClaimReport], folder: &str) -> String {
    let mut text =
        format!("# {}\n\n{}## Outcomes\n\n{}", line(title), paragraphs(introduction), tally(reports));
    text += " Only a proof says anything about a size that was not tried.\n\n";
    text += "| claim | statement | outcome |\n|---|---|---|\n";
    for report in reports {
        let claim = &report.claim;
        text += &format!("| {} | {} | {} |\n", link(&claim.id), line(&claim.statement), outcome(report));
    }
    text.push('\n');
    for (index, report) in reports.iter().enumerate() {
        if let Some(section) = report.claim.section.as_deref().or((index == 0).then_some("Claims")) {
            text += &format!("## {}\n\n", line(section));
        }
        text += &entry(report, reports, folder);
    }
    text + "This page is written by `ghostcheck audit`.\n"
}

/// The name and the contents of each picture's file.
pub fn pictures(reports: &[ClaimReport]) -> impl Iterator<Item = (String, &str)> {
    reports.iter().filter_map(|report| {
        let picture = report.findings.as_ref().ok()?.picture.as_ref()?;
        Some((format!("{}.svg", report.claim.id), picture.svg.as_str()))
    })
}

fn link(id: &str) -> String {
    format!("[{}](#{id})", line(id))
}

fn outcome(report: &ClaimReport) -> String {
    let headline = line(&headline(report));
    let is_unexpected = report.findings.is_ok() && !report.is_as_expected();
    let remark = if is_unexpected { ", which was not expected" } else { "" };
    if report.is_proved() || report.verdict() == ClaimVerdict::Refuted {
        format!("**{headline}**{remark}")
    } else {
        headline + remark
    }
}

fn entry(report: &ClaimReport, all: &[ClaimReport], folder: &str) -> String {
    let claim = &report.claim;
    let source = claim.source.as_ref().map(|source| format!(" ({})", line(source))).unwrap_or_default();
    let mut text = format!("### {}\n\n> {}{source}\n\n", line(&claim.id), line(&claim.statement));
    text += &format!("Outcome: {}.", outcome(report));
    if let Some(mended) = all.iter().find(|other| claim.repairs.as_ref() == Some(&other.claim.id)) {
        text += &format!(" This is a repair of {}.", link(&mended.claim.id));
    }
    let repairs = all.iter().filter(|other| other.claim.repairs.as_ref() == Some(&claim.id));
    let repairs: Vec<String> = repairs.map(|other| link(&other.claim.id)).collect();
    if !repairs.is_empty() {
        text += &format!(" For a repair, see {}.", listed(&repairs));
    }
    text += "\n\n";
    text += &paragraphs(claim.note.as_deref().unwrap_or_default());
    let findings = match &report.findings {
        Ok(findings) => findings,
        Err(error) => return text + &paragraphs(&format!("Reason: {error}")),
    };
    text.extend(
        findings.surprise.iter().map(|surprise| paragraphs(&format!("Not as expected: {surprise}."))),
    );
    text += &match claim.kind {
        ClaimKind::Untested => String::new(),
        ClaimKind::Command => table("command", &findings.trials),
        ClaimKind::Proof => {
            let sentences =
                findings.theorem.iter().flatten().map(|sentence| format!("- {}\n", line(sentence)));
            let ending = if report.is_proved() { "\n" } else { "" };
            setting("Asked", &claim.setting) + &sentences.collect::<String>() + ending
        }
        _ => setting("Tried", &claim.setting) + &boards(findings),
    };
    text += &paragraphs(&readings(&findings.trials).join(" "));
    if let Some(picture) = &findings.picture {
        let (caption, id) = (line(&picture.caption), &claim.id);
        text +=
            &format!("{caption}\n\n![A play that refutes {}]({}/{id}.svg)\n\n", line(id), in_link(folder));
    }
    text
}

/// What was tried, on what.
fn setting(verb: &str, setting: &Setting) -> String {
    let names = |names: &[String]| listed(&names.iter().map(|name| code(name)).collect::<Vec<_>>());
    let mut text = verb.to_owned();
    if !setting.strategies.is_empty() {
        text += &format!(" with {}", names(&setting.strategies));
    }
    text += &format!(" on {}", names(&setting.boards));
    text.extend(setting.starts.as_ref().map(|starts| format!(", from {}", line(starts))));
    if setting.rules != Rules::default() {
        text += &format!(", under other rules ({})", setting.rules);
    }
    text.push('.');
    if !setting.quantities.is_empty() {
        text += &format!(" Claimed: {}.", line(&listed(&setting.quantities)));
    }
    match (&setting.code, &setting.lemma) {
        (Some(source), _) => format!("{text}\n\n{}", python(source)),
        (None, Some(name)) => format!("{text} The lemma is {}.\n\n", code(name)),
        (None, None) => text + "\n\n",
    }
}

/// What the boards showed: each of a few, or a summary of many.
fn boards(findings: &Findings) -> String {
    let trials = &findings.trials;
    let names = |keep: fn(&Trial) -> bool| {
        trials.iter().filter(|trial| keep(trial)).map(|trial| trial.name.as_str()).collect::<Vec<_>>()
    };
    let (failed, passed, vacuous) =
        (names(|trial| !trial.holds), names(|trial| trial.holds), names(is_vacuous));
    let mut text = match &trials[..] {
        [_] if findings.picture.is_some() => return String::new(),
        _ if trials.len() <= MAX_BOARD_ROWS => return table("board", trials),
        [.., last] if failed.is_empty() => format!("On the last, {}: {}.", last.name, last.finding),
        _ if passed.is_empty() => "It fails on each of them.".into(),
        _ if passed.len() < failed.len() => format!("It holds only on {}.", some_of(&passed)),
        _ => format!("It fails on {}.", some_of(&failed)),
    };
    if let Some(first) = findings.failures().next().filter(|_| findings.picture.is_none()) {
        text += &format!(" On {}: {}.", first.name, first.finding);
    }
    if !vacuous.is_empty() {
        text += &format!(" On {} it is true only because a condition in it never arises.", some_of(&vacuous));
    }
    paragraphs(&text)
}

fn table(heading: &str, trials: &[Trial]) -> String {
    let row = |trial: &Trial| {
        format!(
            "| {} | {} | {} |\n",
            code(&trial.name),
            if trial.holds { "holds" } else { "**fails**" },
            line(&trial.finding)
        )
    };
    format!(
        "| {heading} | claim | finding |\n|---|---|---|\n{}\n",
        trials.iter().map(row).collect::<String>()
    )
}

/// A folder's name, percent-encoded.
fn in_link(name: &str) -> String {
    let encoded = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    name.bytes().map(encoded).collect()
}
