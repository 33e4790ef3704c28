//! The regions and strategies of an arena, and the verdict on a strategy.

use super::{STRONG, in_plies, some_of};
use crate::base::words::{counted, printable, shortened};
use crate::report::game::Winner;
use crate::report::game::arena::{
    ArenaFinding, ArenaReport, ArenaSolution, Condition, Ending, LosingPlay, Strategies, StrategyCheck,
};

pub fn text(report: &ArenaReport) -> String {
    let (vertices, edges) = (counted(report.vertices as u64, "vertex"), counted(report.edges as u64, "edge"));
    let finding = match &report.finding {
        ArenaFinding::Solved(solution) => regions(report, solution),
        ArenaFinding::Checked(check) => verdict(report, check),
    };
    format!("Arena of {vertices} and {edges}: {}\n{finding}", condition(&report.objective))
}

pub(super) fn condition(condition: &Condition) -> String {
    let (verb, object) = match condition {
        Condition::MaxParity => return "max-parity, player 0 wins on even".into(),
        Condition::MinParity => return "min-parity, player 0 wins on even".into(),
        Condition::Reach(set) => ("reach", set),
        Condition::Avoid(set) => ("avoid", set),
        Condition::Buchi(set) => ("keep returning to", set),
        Condition::Regex { pattern, prefix: true } => ("begin by spelling", pattern),
        Condition::Regex { pattern, prefix: false } => ("spell", pattern),
    };
    format!("player 0 must {verb} {}", printable(object))
}

/// The id, with the label if there is one.
pub(super) fn name(report: &ArenaReport, id: u32) -> String {
    match report.names.vertex(id).map_or("", |vertex| report.names.label(vertex)) {
        "" => id.to_string(),
        label => format!("{id} \"{}\"", shortened(label, 40)),
    }
}

fn path(report: &ArenaReport, play: &[u32]) -> String {
    some_of(play.iter(), |&id| name(report, id), " → ")
}

fn regions(report: &ArenaReport, solution: &ArenaSolution) -> String {
    let (winner, start) = (u8::from(solution.winner != Winner::First), name(report, solution.start));
    let mut text =
        format!("{STRONG}Player {winner} wins{STRONG:#} from vertex {start}{}.\n", in_plies(solution.plies));
    let ids = &report.names.ids;
    for player in [0, 1] {
        let region = || (0..ids.len()).filter(|&vertex| solution.winners[vertex] == player);
        let size = region().count() as u64;
        let members = some_of(region(), |vertex| ids[vertex].to_string(), ", ");
        let stop = if size > 0 { ": " } else { "." };
        text += &format!("Player {player}'s region has {}{stop}{members}\n", counted(size, "vertex"));
        let (kind, moves) = match &solution.strategies {
            Strategies::Positional(choices) => {
                let moves = region().filter_map(|vertex| Some((ids[vertex], choices[vertex]?)));
                ("", some_of(moves, |(from, to)| format!("{from}→{to}"), ", "))
            }
            Strategies::Product(states) => {
                let won = states.iter().filter(|state| state.winner == player);
                let moves = won.filter_map(|state| Some([state, &states[state.next? as usize]]));
                let moves = some_of(
                    moves,
                    |ends| ends.map(|end| format!("{}[{}]", end.id, end.memory)).join("→"),
                    ", ",
                );
                (", with its memory in brackets", moves)
            }
        };
        if !moves.is_empty() {
            text += &format!("  strategy{kind}: {moves}\n");
        }
    }
    if let Some(play) = &solution.play {
        let kind = if solution.one_player == Some(true) { "A shortest winning play" } else { "Best play" };
        text += &format!("{kind}: {}\n", path(report, play));
    }
    if solution.verdict.is_some() {
        text += "Both strategies are verified.\n";
    }
    text
}

fn verdict(report: &ArenaReport, check: &StrategyCheck) -> String {
    let Some(LosingPlay { player, play, ending }) = &check.counterexample else {
        let claimed = counted(check.vertices_claimed as u64, "vertex");
        return format!("{STRONG}Valid{STRONG:#}: the strategies win from the {claimed} claimed.\n");
    };
    let (stem, end) = match *ending {
        Ending::Lost => (&play[..], format!("there player {player} has lost")),
        Ending::NoMove => {
            (&play[..], format!("the strategy gives no move at {}", name(report, play[play.len() - 1])))
        }
        Ending::Illegal { to } => {
            (&play[..], format!("the strategy moves to {}, but no edge leads there", name(report, to)))
        }
        Ending::Loop { loop_start } => {
            let cycle = [&play[loop_start..], &play[loop_start..=loop_start]].concat();
            (&play[..=loop_start], format!("then for ever {}", path(report, &cycle)))
        }
    };
    let stem = path(report, stem);
    format!(
        "{STRONG}Refuted{STRONG:#}: player {player}'s strategy does not win this play:\n  {stem}\n  and {end}.\n"
    )
}
