//! The full report on a strategy of Pac-Man's.

use super::Screen;
use super::play::{line_numbers, narrated, printed, quoted};
use super::report::placed;
use crate::base::words::{counted, grouped, printable};
use crate::chase::EvasionVerdict;
use crate::render::style::{BAD, GOOD, STRONG, aligned, paint};
use crate::report::{Ending, Evasion, Hiding, Trace};

/// The verdict in a few words: `Pac-Man survives against 2 ghosts`.
pub fn headline(evasion: &Evasion) -> String {
    let ghosts = counted(evasion.ghosts.len() as u64, "ghost");
    match evasion.verdict {
        EvasionVerdict::Survives => paint(GOOD, format!("Pac-Man survives against {ghosts}")),
        EvasionVerdict::Caught => {
            paint(BAD, format!("Pac-Man is caught in {}", counted(evasion.rounds.unwrap_or(0), "round")))
        }
        EvasionVerdict::Illegal => paint(BAD, "illegal move"),
    }
}

/// The verdict, its figures and its counterexample.
pub fn report(evasion: &Evasion, screen: Screen) -> String {
    let states = evasion.states.map_or("not counted, since the search stopped at a fault".into(), grouped);
    let facts =
        [("rules", evasion.rules.to_string()), ("starts", evasion.covered.clone()), ("states", states)];
    let name = paint(STRONG, printable(screen.strategy.name()));
    let mut text = format!("{name} on {}: {}\n", screen.board.title(), headline(evasion));
    text += &aligned(&facts.map(|(label, fact)| vec![label.into(), fact]));
    if let Some(hiding) = &evasion.hiding {
        text += &counterexample(hiding, evasion.trace.as_ref(), &evasion.ghosts, screen);
    }
    text
}

fn counterexample(hiding: &Hiding, trace: Option<&Trace>, ghosts: &[String], screen: Screen) -> String {
    let placement = placed(ghosts, &hiding.ghosts, screen.board);
    let moved_by = hiding.explanation.moved_by.first();
    let printed: String = printed(&hiding.explanation).map(|line| format!("  {line}\n")).collect();
    let Some(trace) = trace else {
        let why = hiding.fault.as_ref().map(|fault| paint(BAD, printable(&fault.to_string())));
        let lines =
            moved_by.into_iter().flatten().copied().chain(hiding.fault.as_ref().and_then(|fault| fault.line));
        let source = quoted(&lines.collect(), screen.strategy.source());
        return format!(
            "\nWith {placement}, hide() is illegal: {}.\n{printed}{source}",
            why.unwrap_or_default()
        );
    };
    let rounds = grouped(trace.turns.len() as u64);
    let opening = match trace.ending {
        Ending::Collision(_) => format!("A shortest capture: in round {rounds}, he steps onto a ghost."),
        Ending::IllegalFlight(_) => "A shortest way to an illegal move:".into(),
        _ => format!("A shortest capture: in round {rounds}, a ghost steps onto him."),
    };
    let cell = screen.board.label(trace.turns[0].before.position.pacman);
    let by = line_numbers(moved_by).map(|lines| format!(", by {lines}")).unwrap_or_default();
    let play = narrated(trace, ghosts, Some(&hiding.explanation), screen);
    format!("\n{opening}\n\n  With {placement}, he hides at {cell}{by}.\n{printed}\n{play}")
}
