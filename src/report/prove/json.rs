//! The JSON form of what `prove` finds.

use serde::ser::{Error, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{LemmaFinding, Obstacle, ProveFinding, ProveReport, Proved, Unproved};
use crate::certificate::proof::Covered;
use crate::report::{Finding, Header, Trace, VerifyReport};

impl Serialize for ProveReport {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let header = json!(Header::named(self.lattices.to_string()));
        let asked = json!({"verdict": self.verdict(), "sizes": self.lattices.sizes, "rules": self.rules});
        let parts = match &self.finding {
            ProveFinding::Proved(proved) => [header, asked, theorem(proved)],
            ProveFinding::Unknown(unproved) => [header, asked, unknown(unproved)],
            ProveFinding::Refuted(report) => {
                [serde_json::to_value(&**report).map_err(S::Error::custom)?, asked, json!({})]
            }
        };
        let mut fields: Map<String, Value> = parts.into_iter().flat_map(entries).collect();
        // What `verify` says of the lemmas is about one board.
        fields.retain(|name, _| !["lemmas", "lemma_traces", "vacuous_lemmas"].contains(&name.as_str()));
        let (mut truths, mut traces, mut reasons) = (Map::new(), Map::new(), Map::new());
        for (name, finding) in &self.lemmas {
            let truth = match finding {
                LemmaFinding::Proved { .. } => Some(true),
                LemmaFinding::False(report) => {
                    let trace = report.lemma_trace(name).map(|trace| json!(trace.json(&report.board)));
                    let board = [json!({"board": report.board.name()})].into_iter();
                    traces.insert(name.clone(), board.chain(trace).flat_map(entries).collect());
                    Some(false)
                }
                LemmaFinding::Unknown(reason) => {
                    reasons.insert(name.clone(), json!(reason));
                    None
                }
            };
            truths.insert(name.clone(), json!(truth));
        }
        let lemmas = [("lemmas", truths), ("lemma_traces", traces), ("lemma_reasons", reasons)];
        fields.extend(
            lemmas
                .into_iter()
                .filter(|(_, map)| !map.is_empty())
                .map(|(name, map)| (name.into(), map.into())),
        );
        fields.serialize(out)
    }
}

impl VerifyReport {
    /// The play that shows the lemma called `name` to be false.
    pub(crate) fn lemma_trace(&self, name: &str) -> Option<&Trace> {
        let Finding::Ghosts(verification) = &self.finding else { return None };
        verification.lemma_traces().find(|(its, _)| *its == name).map(|(_, trace)| trace)
    }
}

fn entries(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

fn theorem(proved: &Proved) -> Value {
    let Proved { theorem, left_out, outline, .. } = proved;
    json!({
        "start": match &theorem.claim.starts {
            Covered::Cells(cells) => json!(cells),
            named => json!(named),
        },
        "starts_covered": theorem.starts(),
        "fails_from_other_starts_on": proved.fails_elsewhere,
        "every_size": theorem.every_size,
        "left_out": left_out.as_ref().map_or(&[][..], |it| &it.boards),
        "left_out_where": left_out.as_ref().map(|it| &it.condition),
        "rounds_bound": proved.rounds_bound(),
        "regions": theorem.regions,
        "invariant": outline.as_ref().map(|outline| &outline.invariant),
        "phases": outline.as_ref().map_or(&[][..], |outline| &outline.phases),
    })
}

fn unknown(unproved: &Unproved) -> Value {
    let mut fields = json!({
        "reason": unproved.reason(),
        "advice": unproved.obstacle.advice(),
        "checked_cells": unproved.cells,
        "checked_boards": unproved.boards,
    });
    match &unproved.obstacle {
        Obstacle::Construct { line: Some(line), .. } => fields["line"] = json!(line),
        Obstacle::Example(example) => fields["example"] = json!(example),
        Obstacle::Fault { region, .. } => fields["region"] = json!(region),
        Obstacle::Cycle { cycle, .. } => fields["cycle"] = json!(cycle),
        _ => {}
    }
    fields
}
