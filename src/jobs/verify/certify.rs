//! Turns what a search found into a certificate.

use std::io::Write;

use crate::automaton::Automaton;
use crate::base::{Budget, Result};
use crate::certificate::Play;
use crate::certificate::write::{RankedStates, Subject};
use crate::report::Ending;
use crate::strategy::Strategy;

/// Writes the evidence for the verdict on a strategy of the ghosts.
pub fn ghosts(
    file: &mut dyn Write,
    strategy: &Strategy,
    automaton: &Automaton,
    budget: &Budget,
) -> Result<()> {
    let verification = &automaton.verification;
    let subject = Subject { strategy, interpreter: automaton.interpreter(), starts: &automaton.starts };
    let Some(trace) = &verification.trace else {
        let mut ranked = RankedStates::new(budget);
        automaton.for_each_state(|position, rounds| ranked.push(position, rounds))?;
        return subject.capture(file, verification.rounds.unwrap_or(0), ranked, budget);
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
