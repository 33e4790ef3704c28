//! Turns what a search found into a certificate.

use std::io::Write;

use crate::automaton::{Automaton, EvasionSearch};
use crate::base::Result;
use crate::certificate::{Play, Subject};
use crate::chase::EvasionVerdict;
use crate::report::Ending;

/// Writes the evidence for the verdict on a strategy of the ghosts.
pub fn ghosts(file: &mut dyn Write, subject: Subject, automaton: &Automaton) -> Result<()> {
    let verification = &automaton.verification;
    let Some(trace) = &verification.trace else {
        return subject.capture(file, verification.rounds.unwrap_or(0), automaton.ranked_rows()?);
    };
    let play = Play {
        ghosts: trace.turns[0].before.position.ghosts.to_vec(),
        pacman: trace.turns.iter().map(|turn| turn.before.position.pacman).collect(),
    };
    match trace.ending {
        Ending::Loop(loop_start) => subject.escape(file, play, loop_start),
        _ => subject.illegal(file, play),
    }
}

/// Writes the evidence for the verdict on a strategy of Pac-Man's.
pub fn pacman(file: &mut dyn Write, subject: Subject, search: &EvasionSearch) -> Result<()> {
    if let Some(rows) = search.safe_rows() {
        return subject.survival(file, rows);
    }
    let evasion = &search.evasion;
    let turns = evasion.trace.iter().flat_map(|trace| &trace.turns);
    let moves = turns.filter_map(|turn| Some(&turn.after.as_ref()?.position.ghosts));
    let placements = evasion.hiding.iter().map(|hiding| &hiding.ghosts).chain(moves);
    let placements = placements.map(|ghosts| ghosts.to_vec()).collect();
    match evasion.verdict {
        EvasionVerdict::Caught => subject.caught(file, placements),
        _ => subject.illegal_flight(file, placements),
    }
}
