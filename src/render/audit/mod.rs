//! An audit, as lines for a terminal and as a Markdown document.

mod document;
mod markdown;

pub use document::{document, pictures};

use super::style::{BAD, GOOD, UNSURE, padded, paint};
use crate::base::Error;
use crate::base::words::{counted, listed, printable};
use crate::report::audit::{ClaimKind, ClaimReport, ClaimVerdict, Trial};

/// One claim's line, with its id padded to `width`. Further lines say what was unexpected, and what a reader passed over.
pub fn line(report: &ClaimReport, width: usize) -> String {
    let findings = report.findings.as_ref().ok();
    let mark = match findings {
        None => paint(UNSURE, "unknown"),
        Some(findings) if findings.surprise.is_some() => paint(BAD, "UNEXPECTED"),
        Some(_) if report.claim.expected.is_none() => "-".into(),
        Some(_) => paint(GOOD, "as expected"),
    };
    let mut text =
        format!("{}  {}  {}", padded(&mark, 11), padded(&report.claim.id, width), headline(report));
    let Some(findings) = findings else { return text + "\n" };
    let mut details = readings(&findings.trials);
    if let Some(surprise) = &findings.surprise {
        text += &format!("; {surprise}");
        details.splice(
            ..0,
            findings.failures().next().map(|trial| format!("{}: {}", trial.name, trial.finding)),
        );
    }
    text + "\n" + &details.iter().map(|detail| format!("    {}\n", printable(detail))).collect::<String>()
}

/// The last lines of an audit.
pub fn summary(reports: &[ClaimReport]) -> String {
    let ending = match reports.iter().filter(|report| !report.is_as_expected()).count() {
        0 => paint(GOOD, "All came out as expected."),
        others => paint(BAD, format!("{others} did not come out as expected.")),
    };
    format!("\n{} {ending}\n", tally(reports))
}

/// How many claims came out each way, in a sentence.
fn tally(reports: &[ClaimReport]) -> String {
    let outcomes = [
        "proved for every size",
        "proved for a range of sizes",
        "true where tried",
        "true only vacuously",
        "refuted",
        "not tested",
        "without an answer",
    ];
    let mut counts = outcomes.map(|_| 0);
    for report in reports {
        counts[match (&report.findings, report.verdict()) {
            (Ok(findings), _) if report.is_proved() => usize::from(findings.is_for_a_range),
            (Ok(findings), ClaimVerdict::Holds) => 2 + usize::from(findings.trials.iter().all(is_vacuous)),
            (_, ClaimVerdict::Refuted) => 4,
            (_, ClaimVerdict::Untested) => 5,
            _ => 6,
        }] += 1;
    }
    let counts = counts.iter().zip(outcomes).filter(|(count, _)| **count > 0);
    let counts: Vec<String> = counts.map(|(count, outcome)| format!("{count} {outcome}")).collect();
    format!("{}: {}.", counted(reports.len() as u64, "claim"), listed(&counts))
}

/// The outcome in a few words. Only a proof speaks of more than was tried.
fn headline(report: &ClaimReport) -> String {
    let findings = match &report.findings {
        Ok(findings) => findings,
        Err(Error::Limit(_)) => return "no answer".into(),
        Err(_) => return "bad input".into(),
    };
    let (on, unit) = if report.claim.kind == ClaimKind::Command { ("in", "run") } else { ("on", "board") };
    let (tried, failed) = (findings.trials.len(), findings.failures().count());
    let (all, verdict) = (counted(tried as u64, unit), if failed == 0 { "holds" } else { "refuted" });
    let outcome = match &findings.trials[..] {
        [] => "not tested".into(),
        _ if findings.is_for_a_range => {
            format!("proved for {}", printable(&listed(&report.claim.setting.boards)))
        }
        _ if report.is_proved() => "proved for every size".into(),
        _ if failed > 0 && report.claim.kind == ClaimKind::Proof => {
            let boards: Vec<&str> = findings.failures().map(|trial| trial.name.as_str()).collect();
            format!("refuted on {}", listed(&boards))
        }
        [only] if unit == "board" => format!("{verdict} on {}", printable(&only.name)),
        [_] => format!("{verdict} in the run tried"),
        _ if failed == 0 => format!("holds {on} the {all} tried"),
        _ => format!("refuted {on} {failed} of {all}"),
    };
    match findings.trials.iter().filter(|trial| is_vacuous(trial)).count() {
        vacuous if vacuous == 0 || failed > 0 => outcome,
        vacuous if vacuous == tried => format!("{outcome}, but only vacuously"),
        vacuous => format!("{outcome}, vacuously {on} {vacuous}"),
    }
}

fn is_vacuous(trial: &Trial) -> bool {
    !trial.vacuous_lemmas.is_empty()
}

/// A sentence for each of the first boards that are not simply what their file holds, or that are disconnected.
fn readings(trials: &[Trial]) -> Vec<String> {
    const SHOWN: usize = 8;
    let read = trials.iter().filter_map(|trial| Some((&trial.name, trial.provenance.as_ref()?)));
    let mut notable = read.filter(|(_, read)| read.components > 1 || !read.notes.is_empty());
    let sentences = notable.by_ref().take(SHOWN).map(|(name, read)| {
        let counts =
            [(read.vertices.into(), "vertex"), (read.edges, "edge"), (read.components.into(), "component")];
        let counts = listed(&counts.map(|(count, noun)| counted(count, noun)));
        let notes: String =
            read.notes.iter().map(|note| format!("; {}", note.trim_end_matches('.'))).collect();
        format!("{name} is read as {counts}{notes}.")
    });
    let mut sentences: Vec<String> = sentences.collect();
    let more = notable.count() as u64;
    sentences.extend((more > 0).then(|| format!("--json has the like for {}.", counted(more, "more board"))));
    sentences
}
