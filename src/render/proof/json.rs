//! The JSON fields of a theorem, and of an attempt that gave no answer.

use serde_json::{Value, json};

use super::text::{reason, route};
use crate::certificate::proof::Covered;
use crate::chase::Rules;
use crate::prove::{Obstacle, Theorem, Unknown};

pub fn theorem_json(theorem: &Theorem) -> Value {
    let established = &theorem.established;
    let start = match theorem.proof.starts {
        Covered::Any => json!("any"),
        Covered::Declared => json!("declared"),
        Covered::Cells(ref cells) => json!(cells),
    };
    json!({
        "verdict": "proved",
        "rules": established.rules,
        "start": start,
        "starts_covered": format!("{}; Pac-Man on every free cell", established.starts),
        "fails_from_other_starts_on": theorem.fails_elsewhere,
        "every_size": established.every_size,
        "left_out": theorem.left_out,
        "rounds_bound": established.rounds.to_string(),
        "regions": established.regions,
        "phases": theorem.phases,
    })
}

pub fn unknown_json(unknown: &Unknown, rules: Rules) -> Value {
    let mut fields = json!({
        "verdict": "unknown",
        "reason": reason(unknown),
        "rules": rules,
        "checked_cells": unknown.cells,
        "checked_boards": unknown.boards,
    });
    match &unknown.obstacle {
        Obstacle::Illegal { region, .. } => fields["region"] = json!(region),
        Obstacle::Cycle { cycle, .. } => {
            fields["cycle"] =
                cycle.iter().map(|leg| json!({"region": leg.region, "pacman": route(&leg.route)})).collect();
        }
        _ => {}
    }
    fields
}
