//! What figures and pages say about a board and a play.

use std::path::Path;

use crate::base::words::{grouped, printable};
use crate::board::Board;
use crate::render::verification::lasso;
use crate::report::{Ending, Hiding, Trace};

/// A path without its folders. Pages and figures are made to be shared, and the author's folders are private.
pub fn file_name(path: &str) -> String {
    printable(Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path))
}

/// The board's name and size, without the folders of its file.
pub fn board_title(board: &Board) -> String {
    board.title().replacen(&printable(board.name()), &file_name(board.name()), 1)
}

/// Why Pac-Man's choice of start is illegal, if it is.
pub fn hiding_story(hiding: &Hiding) -> Option<String> {
    hiding.fault.as_ref().map(|fault| format!("Before the first round, {}.", printable(&fault.to_string())))
}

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
