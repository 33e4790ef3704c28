//! A solved game of Tetris: the surviving strategy, as text or as a graph, or the sequence that kills.

use super::{STRONG, dot_string, tetris_heuristic};
use crate::base::words::{counted, grouped};
use crate::report::game::tetris::{
    LostGame, Overflow, Pieces, Placement, StateCounts, TetrisFinding, TetrisReport, TetrisRules,
    TetrisSolution, TetrisState,
};

/// The most states of a strategy, and the most placements of a lost game, that text draws.
const DRAWN_STATES: usize = 12;
const DRAWN_PLACEMENTS: usize = 40;

/// The columns that a row of wells may take.
const LINE: usize = 100;

pub fn text(report: &TetrisReport) -> String {
    match &report.finding {
        TetrisFinding::Solved(solution) => solved(solution),
        TetrisFinding::Played(games) => tetris_heuristic::games(games),
        TetrisFinding::Tuned(tuning) => tetris_heuristic::tuning(tuning),
        TetrisFinding::Scored(score) => tetris_heuristic::score(score),
    }
}

/// The rules in one line. `chooser` is whoever picks the pieces.
pub(super) fn rules(
    TetrisRules { width, height, vision, overflow, pieces }: &TetrisRules,
    chooser: &str,
) -> String {
    let source = match pieces {
        Pieces::Repeat { repeat } => format!("{repeat} repeats"),
        Pieces::Any { pieces, max_squares } => {
            let limit = max_squares.map(|most| format!(", at most {} in a row", counted(most, "square")));
            format!("{chooser} picks from {pieces}{}", limit.unwrap_or_default())
        }
    };
    let when = if *overflow == Overflow::Before { "before" } else { "after" };
    format!(
        "Tetris, {width} wide, {height} high: {source}; vision {vision}; overflow judged {when} clearing\n"
    )
}

/// The rows from the top, at least `height` of them, with the landing piece drawn in its letter.
fn rows(width: u32, height: u32, stack: &[String], landing: Option<&Placement>) -> Vec<String> {
    let cell = |column: u32, row: u32| match landing {
        Some(landing) if landing.cells.contains(&[column, row]) => landing.piece,
        _ => stack.iter().nth_back(row as usize).map_or('.', |row| row.as_bytes()[column as usize].into()),
    };
    let tops = landing.iter().flat_map(|landing| landing.cells).map(|[_, row]| row + 1);
    let height = tops.fold(height.max(stack.len() as u32), u32::max);
    (0..height).rev().map(|row| (0..width).map(|column| cell(column, row)).collect()).collect()
}

/// Wells side by side on one floor, each above its caption.
fn gallery(wells: &[(Vec<String>, String)]) -> String {
    let widths = wells.iter().map(|(rows, caption)| caption.chars().count().max(rows[0].len() + 2));
    let slot = widths.max().unwrap_or(0) + 2;
    let mut text = String::new();
    for shelf in wells.chunks((LINE / slot).max(1)) {
        let height = shelf.iter().map(|(rows, _)| rows.len()).max().unwrap_or(0);
        for level in (0..=height).rev() {
            let piece = |(rows, caption): &(Vec<String>, String)| match rows.len().checked_sub(level) {
                _ if level == 0 => format!("{caption:slot$}"),
                Some(row) => format!("{:slot$}", format!("|{}|", rows[row])),
                None => " ".repeat(slot),
            };
            text += &format!("  {}\n", shelf.iter().map(piece).collect::<String>().trim_end());
        }
        text.push('\n');
    }
    text
}

fn solved(solution: &TetrisSolution) -> String {
    let mut text = rules(&solution.rules, "an adversary");
    if let Some((height, strategy)) = solution.least_height.zip(solution.strategy.as_ref()) {
        text += &survival(solution.rules.width, height, strategy);
    }
    text.extend(solution.loss.iter().map(|game| loss(&solution.rules, game, solution.counts.is_some())));
    text + &match solution.counts {
        Some(StateCounts { states, safe_states }) => {
            format!(
                "Found by exhaustive search of {}, {} of them safe.\n",
                counted(states, "state"),
                grouped(safe_states)
            )
        }
        None => "Found by pruned search.\n".into(),
    }
}

fn survival(width: u32, height: u32, strategy: &[TetrisState]) -> String {
    let mut text = format!(
        "{STRONG}The player survives for ever{STRONG:#}, and the least height for that is {height}.\n"
    );
    text += &format!("A strategy for that height has {}", counted(strategy.len() as u64, "state"));
    if strategy.len() > DRAWN_STATES {
        return text + "; --dot FILE draws it, and --json lists it.\n";
    }
    text += ". Each line shows one, then the answer to each new piece and the state that follows:\n";
    for (index, state) in strategy.iter().enumerate() {
        let well = |landing| rows(width, height, &state.rows, landing);
        let next = if state.waiting.is_empty() { String::new() } else { format!(", next {}", state.waiting) };
        let mut wells = vec![(well(None), format!("state {index}{next}"))];
        for reply in &state.replies {
            wells.push((well(reply.placement.as_ref()), format!("{} → {}", reply.announced, reply.next)));
        }
        text += &gallery(&wells);
    }
    text
}

fn loss(rules: &TetrisRules, LostGame { sequence, placements, wells }: &LostGame, is_exact: bool) -> String {
    let (placed, bound) = (placements.len(), if is_exact { "" } else { "at most " });
    let pieces = counted(placed as u64, "piece");
    let mut text = format!(
        "{STRONG}The player loses{STRONG:#} at this height and below, after placing {bound}{pieces}.\n"
    );
    text += &format!("Against the longest defence, the sequence that kills is {sequence}:\n");
    let well = |at: usize| {
        let caption = if at < placed { (at + 1).to_string() } else { format!("no {}", &sequence[at..=at]) };
        (rows(rules.width, rules.height, &wells[at], placements.get(at)), caption)
    };
    let first = if placed > DRAWN_PLACEMENTS { placed } else { 0 };
    text + &gallery(&(first..=placed).map(well).collect::<Vec<_>>())
}

/// The surviving strategy as a graph, if the report has one. A node shows a well, and an edge shows the announced
/// piece above the placement that answers it.
pub fn dot(report: &TetrisReport) -> Option<String> {
    let TetrisFinding::Solved(solution) = &report.finding else { return None };
    let (width, height) = (solution.rules.width, solution.least_height?);
    let mut text = String::from(
        "digraph strategy {\n  node [shape=box, fontname=\"Courier\"];\n  edge [fontname=\"Courier\"];\n",
    );
    for (index, state) in solution.strategy.as_ref()?.iter().enumerate() {
        let mut label = rows(width, height, &state.rows, None);
        label.extend((!state.waiting.is_empty()).then(|| format!("next {}", state.waiting)));
        let border = if index == 0 { ", peripheries=2" } else { "" };
        text += &format!("  {index} [label={}{border}];\n", dot_string(&label));
        for reply in &state.replies {
            let mut label = vec![format!("{}:", reply.announced)];
            label.extend(
                reply.placement.iter().flat_map(|landing| rows(width, 0, &state.rows, Some(landing))),
            );
            text += &format!("  {index} -> {} [label={}];\n", reply.next, dot_string(&label));
        }
    }
    Some(text + "}\n")
}
