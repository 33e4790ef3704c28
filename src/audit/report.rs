//! The Markdown report. Every outcome and figure in it comes from the run; statements and notes come from the file.

use super::claims::{Method, Question, Test};
use super::markdown::{code, line, paragraphs, python};
use super::trials::VACUOUS;
use super::{Audit, Findings, Trial, Tried, some_of};
use crate::base::words::{counted, listed};
use crate::chase::Rules;

/// Up to this many boards are each given a row.
const MAX_BOARD_ROWS: usize = 8;

/// The report on the claims that were `tried`. Their pictures are in `folder`, beside it.
pub fn report(audit: &Audit, tried: &[Tried], folder: &str) -> String {
    let mut text = format!(
        "# {}\n\n{}## Outcomes\n\n{}",
        line(&audit.title),
        paragraphs(&audit.introduction),
        tally(tried)
    );
    text += " Only \"proved for every size\" says anything about a size that was not tried.\n\n";
    text += "| claim | statement | outcome |\n|---|---|---|\n";
    for one in tried {
        text += &format!("| {} | {} | {} |\n", link(&one.claim.id), line(&one.claim.statement), outcome(one));
    }
    text.push('\n');
    for (index, one) in tried.iter().enumerate() {
        if let Some(section) = one.claim.section.as_deref().or((index == 0).then_some("Claims")) {
            text += &format!("## {}\n\n", line(section));
        }
        text += &entry(one, tried, folder);
    }
    text + "This page is written by `ghostcheck audit`.\n"
}

/// The name and the contents of each picture's file.
pub fn pictures<'a>(tried: &'a [Tried]) -> impl Iterator<Item = (String, &'a str)> {
    tried.iter().filter_map(|one| {
        Some((format!("{}.svg", one.claim.id), one.findings.as_ref().ok()?.picture.as_ref()?.svg.as_str()))
    })
}

/// How many claims came out each way, in a sentence.
pub fn tally(tried: &[Tried]) -> String {
    let count = |verdict: &str, proved: bool| {
        tried.iter().filter(|one| one.verdict() == verdict && one.is_proved() == proved).count()
    };
    let counts = [
        (count("holds", true), "proved for every size"),
        (count("holds", false), "true where tried"),
        (count("refuted", false), "refuted"),
        (count("untested", false), "not tested"),
        (count("unknown", false), "without an answer"),
    ];
    let counts: Vec<String> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, how)| format!("{count} {how}")).collect();
    format!("{}: {}.", counted(tried.len() as u64, "claim"), listed(&counts))
}

fn link(id: &str) -> String {
    format!("[{}](#{id})", line(id))
}

fn outcome(one: &Tried) -> String {
    let headline = line(&one.headline());
    let unexpected =
        if one.findings.is_ok() && !one.is_as_expected() { ", which was not expected" } else { "" };
    if one.is_proved() || one.verdict() == "refuted" {
        format!("**{headline}**{unexpected}")
    } else {
        headline + unexpected
    }
}

fn entry(one: &Tried, all: &[Tried], folder: &str) -> String {
    let claim = one.claim;
    let source = claim.source.as_ref().map(|source| format!(" ({})", line(source))).unwrap_or_default();
    let mut text = format!("### {}\n\n> {}{source}\n\n", line(&claim.id), line(&claim.statement));
    text += &format!("Outcome: {}.", outcome(one));
    text.extend(
        claim
            .repairs
            .iter()
            .filter(|id| all.iter().any(|other| other.claim.id == **id))
            .map(|id| format!(" This is a repair of {}.", link(id))),
    );
    let repairs: Vec<String> = all
        .iter()
        .filter(|other| other.claim.repairs.as_ref() == Some(&claim.id))
        .map(|other| link(&other.claim.id))
        .collect();
    if !repairs.is_empty() {
        text += &format!(" For a repair, see {}.", listed(&repairs));
    }
    text += "\n\n";
    text += &paragraphs(claim.note.as_deref().unwrap_or_default());
    let findings = match &one.findings {
        Ok(findings) => findings,
        Err(error) => {
            return text
                + &paragraphs(&format!("Reason: {}", anstream::adapter::strip_str(&error.to_string())));
        }
    };
    text.extend(
        findings.surprise.iter().map(|surprise| paragraphs(&format!("Not as expected: {surprise}."))),
    );
    text += &match &claim.method {
        Method::Boards(test) => setting(test, findings) + &boards(findings),
        Method::Proof(goal) => {
            let theorem = findings.theorem.as_deref().map(theorem);
            let from = line(findings.starts.as_deref().unwrap_or_default());
            let asked = format!(
                "Asked of {} on every {}, from {from}{}.\n\n",
                code(goal.contender.strategy.name()),
                goal.surface.name(),
                under(goal.rules)
            );
            asked + &theorem.unwrap_or_default()
        }
        Method::Command(_) => table("command", &findings.trials),
        Method::Untested => String::new(),
    };
    if let Some(picture) = &findings.picture {
        let caption = line(&picture.caption);
        text += &format!(
            "{caption}\n\n![A play that refutes {}]({}/{}.svg)\n\n",
            line(&claim.id),
            in_link(folder),
            claim.id
        );
    }
    text
}

/// The theorem's sentences as a list, with the formula that bounds its rounds as code.
fn theorem(sentences: &[String]) -> String {
    let item = |sentence: &String| {
        let formula = sentence.split_once("more than ").and_then(|(_, rest)| rest.split_once(" rounds"));
        let sentence = formula
            .map_or(sentence.clone(), |(formula, _)| sentence.replacen(formula, &format!("`{formula}`"), 1));
        format!("- {}\n", line(&sentence))
    };
    sentences.iter().map(item).collect::<String>() + "\n"
}

/// What was tried, on what.
fn setting(test: &Test, findings: &Findings) -> String {
    let strategy = test
        .question
        .contender()
        .map(|contender| format!(" with {}", code(contender.strategy.name())))
        .unwrap_or_default();
    let boards: Vec<String> = test.boards.iter().map(|spec| code(spec)).collect();
    let from = findings.starts.as_ref().map(|starts| format!(", from {}", line(starts))).unwrap_or_default();
    let mut text = format!("Tried{strategy} on {}{from}{}.", listed(&boards), under(test.rules));
    let figures = match &test.question {
        Question::Captures { rounds, states, .. } => {
            vec![("rounds", rounds.as_ref()), ("states", states.as_ref())]
        }
        Question::Placements { winning, .. } => vec![("winning placements", Some(winning))],
        Question::Counts { states, starts, placements, .. } => vec![
            ("placements", placements.as_ref()),
            ("starts", starts.as_ref()),
            ("states", states.as_ref()),
        ],
        Question::CopNumber { cop_number, capture_time } => {
            vec![("cop number", Some(cop_number)), ("capture time", capture_time.as_ref())]
        }
        Question::Lemma { .. } => Vec::new(),
    };
    let figures: Vec<String> =
        figures.iter().filter_map(|(name, figure)| figure.map(|figure| format!("{name} {figure}"))).collect();
    if !figures.is_empty() {
        text += &format!(" Claimed: {}.", line(&listed(&figures)));
    }
    match &test.question {
        Question::Lemma { code: Some(source), .. } => format!("{text}\n\n{}", python(source)),
        Question::Lemma { name: Some(name), .. } => format!("{text} The lemma is {}.\n\n", code(name)),
        _ => text + "\n\n",
    }
}

fn under(rules: Rules) -> String {
    if rules == Rules::default() { String::new() } else { format!(", under other rules ({rules})") }
}

/// What the boards showed: each of a few, or a summary of many.
fn boards(findings: &Findings) -> String {
    let trials = &findings.trials;
    let names = |keep: &dyn Fn(&Trial) -> bool| {
        trials.iter().filter(|trial| keep(trial)).map(|trial| trial.name.as_str()).collect::<Vec<_>>()
    };
    let (failed, passed, vacuous) =
        (names(&|trial| !trial.holds), names(&|trial| trial.holds), names(&|trial| trial.finding == VACUOUS));
    let mut text = match &trials[..] {
        [_] if findings.picture.is_some() => return String::new(),
        [.., last] if failed.is_empty() && last.finding == "true" => String::new(),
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
        text += &format!(" On {} it is {VACUOUS}.", some_of(&vacuous));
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
