//! Reads a file of claims.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::entry::{Entry, Surroundings};
use super::{Audit, AuditRequest};
use crate::base::text::Text;
use crate::base::words::{did_you_mean, printable, shortened};
use crate::base::{Budget, Error, Result};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 4 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    title: Option<String>,
    #[serde(default)]
    introduction: String,
    #[serde(default)]
    claim: Vec<Spanned<Entry>>,
}

/// Reads the claims, with the strategies that they name.
pub fn read<'a>(request: &AuditRequest<'a>, budget: &Budget) -> Result<Audit<'a>> {
    let (name, text) = (request.claims.shown(), request.claims.text(MAX_BYTES)?);
    let line_ends: Vec<usize> = text.content.match_indices('\n').map(|(offset, _)| offset).collect();
    let line_at = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
    let malformed = |error: toml::de::Error| {
        let line = error.span().map(|span| format!(", line {}", line_at(span.start))).unwrap_or_default();
        Error::input(format!("{name}{line}: {}", explained(error.message())))
    };
    // The format is looked at first, so that a later one is named as the cause, and not one of its keys.
    let untyped: serde_json::Value = toml::from_str(&text.content).map_err(malformed)?;
    let flaw = match untyped.get("format") {
        Some(format) if format == FORMAT => undecodable(&untyped, &text),
        Some(other) => Some(format!("has format {other}, and this ghostcheck reads format {FORMAT}")),
        None => Some(format!("is not a file of claims: one begins with `format = {FORMAT}`")),
    };
    if let Some(flaw) = flaw {
        return Err(Error::input(format!("{name} {flaw}")));
    }
    let file: File = toml::from_str(&text.content).map_err(malformed)?;
    if file.claim.is_empty() {
        return Err(Error::input(format!("{name} has no claims: each begins with `[[claim]]`")));
    }
    let mut around = Surroundings {
        folder: request.claims.path().and_then(Path::parent).unwrap_or(Path::new("")),
        encoding: request.claims.encoding(),
        commands: request.commands,
        budget,
        ids: BTreeSet::new(),
        files: BTreeSet::new(),
    };
    let mut pending = VecDeque::new();
    for entry in file.claim {
        budget.check_time()?;
        let place = format!("{name}, line {}", line_at(entry.span().start));
        pending.push_back(entry.into_inner().plan(&place, &mut around)?);
    }
    let (title, introduction) = (file.title.unwrap_or_else(|| "Audit".into()), file.introduction);
    Ok(Audit { title, introduction, pending, files: around.files, budget: budget.clone() })
}

/// What is wrong with the first string that could not be decoded, as the end of a sentence about the file.
fn undecodable(value: &serde_json::Value, text: &Text) -> Option<String> {
    match value {
        serde_json::Value::String(string) => text
            .undecodable(string)
            .map(|why| format!("has the string \"{}\", and {why}", shortened(string, 60))),
        serde_json::Value::Array(items) => items.iter().find_map(|item| undecodable(item, text)),
        serde_json::Value::Object(fields) => fields.values().find_map(|field| undecodable(field, text)),
        _ => None,
    }
}

/// serde's message, with its list of known names cut down to the likely one where there is one.
fn explained(message: &str) -> String {
    let message = printable(
        &message
            .trim()
            .replace('\n', ", ")
            .replace(" field `", " key `")
            .replace("unknown variant", "unknown value"),
    );
    let mut names = message.split('`').skip(1).step_by(2);
    let suggestion = names.next().map(|given| did_you_mean(given, names)).unwrap_or_default();
    match message.split_once(", expected") {
        Some((unknown, _)) if unknown.starts_with("unknown") && !suggestion.is_empty() => {
            format!("{unknown}.{suggestion}")
        }
        _ => message,
    }
}
