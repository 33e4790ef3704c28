//! What figures and pages say about a play.

use crate::automaton::{Ending, Trace};
use crate::base::words::{grouped, printable};
use crate::board::Board;
use crate::render::verification::lasso;

/// How `trace` ends, in a sentence or two.
pub fn story(trace: &Trace, board: &Board) -> String {
    let rounds = trace.turns.len() as u64;
    match &trace.ending {
        Ending::Collision(_) => format!("Pac-Man steps onto a ghost in round {}.", grouped(rounds)),
        Ending::Capture => {
            let is_cornered = trace
                .turns
                .last()
                .and_then(|turn| turn.after.as_ref())
                .is_some_and(|after| !after.position.is_capture());
            let how = if is_cornered { ": he must move, and only onto a ghost" } else { "" };
            format!("Pac-Man is caught in round {}{how}.", grouped(rounds))
        }
        Ending::Illegal(fault) | Ending::IllegalFlight(fault) => {
            format!("In round {}, {}.", grouped(rounds), printable(&fault.to_string()))
        }
        Ending::Reading(why) => {
            format!(
                "The lemma fails after the ghosts' move in round {}: {}.",
                grouped(rounds),
                printable(why)
            )
        }
        Ending::Loop(_) => format!("Pac-Man is never caught: {}.", lasso(trace, board).replace('\n', " ")),
    }
}
