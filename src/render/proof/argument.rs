//! The sentences of a proof, which the terminal and the LaTeX document share.

use crate::base::words::{counted, listed, printable};
use crate::certificate::proof::Goal;
use crate::report::{Condition, Outline, Phase, Proved};

/// Stands on both sides of a Python expression. Users' text never holds it, since control characters are spelled out.
pub const CODE: char = '\u{1}';

/// A paragraph of the argument.
pub struct Paragraph {
    /// How many phases lie round it, its own included.
    pub depth: usize,
    /// Such as `Phase 1.2`, or empty.
    pub title: String,
    pub text: String,
    /// Lines that the text introduces.
    pub items: Vec<String>,
}

pub fn code(expression: impl std::fmt::Display) -> String {
    format!("{CODE}{expression}{CODE}")
}

fn paragraph(depth: usize, title: impl Into<String>, text: impl Into<String>) -> Paragraph {
    Paragraph { depth, title: title.into(), text: text.into(), items: Vec::new() }
}

/// A paragraph whose text is `lead` and then `condition`, with its alternatives listed if it has several.
fn stating(depth: usize, title: &str, lead: &str, condition: &Condition) -> Paragraph {
    let (shared, alternatives) = condition.factored();
    let text = match (shared.is_empty(), alternatives.is_empty()) {
        (_, true) => format!("{lead} {}.", code(condition)),
        (true, false) => format!("{lead} one of these holds:"),
        (false, false) => format!("{lead} {} and one of these holds:", code(shared.join(" and "))),
    };
    Paragraph { items: alternatives.iter().map(code).collect(), ..paragraph(depth, title, text) }
}

/// The argument of `proved`, if it has an outline.
pub fn argument(proved: &Proved) -> Vec<Paragraph> {
    match &proved.outline {
        None => Vec::new(),
        Some(outline) if proved.theorem.claim.goal == Goal::Survival => survival(proved, outline),
        Some(outline) => capture(outline),
    }
}

fn survival(proved: &Proved, outline: &Outline) -> Vec<Paragraph> {
    let apart = proved
        .theorem
        .ghosts
        .iter()
        .map(|ghost| code(format!("distance({}, pacman) >= 2", printable(&ghost.name))));
    let lead = format!("Whenever the ghosts are to move, {}", listed(&apart.collect::<Vec<_>>()));
    let invariant = match outline.invariant.is_trivial() {
        true => paragraph(0, "Invariant", lead + "."),
        false => stating(0, "Invariant", &(lead + ", and also"), &outline.invariant),
    };
    let (hide, flee) = (code("hide()"), code("flee()"));
    let step = format!(
        "From each of the ghosts' starts, {hide} puts Pac-Man on a free cell where the invariant holds. Where it holds, no ghost \
         can reach him in one step, and after each move of the ghosts {flee} makes a legal move that brings it back. So by \
         induction he is never caught."
    );
    vec![invariant, paragraph(0, "", step)]
}

fn capture(outline: &Outline) -> Vec<Paragraph> {
    let mut all = vec![paragraph(
        0,
        "",
        "A round is a move of the ghosts and Pac-Man's reply. Below, a position has the ghosts to move, and their move does not \
         catch him yet. It is enough to show that no play has infinitely many such positions.",
    )];
    if outline.invariant.is_trivial() {
        all.push(paragraph(0, "Legality", "The ghosts' move is legal in every position."));
    } else {
        all.push(stating(0, "Invariant", "In every position of a play,", &outline.invariant));
        all.push(paragraph(0, "", "This holds at the starts, and every round keeps it. Wherever it holds, the ghosts' move is legal."));
    }
    if outline.phases.is_empty() {
        all.push(paragraph(0, "", "No play has such a position: the ghosts' first move catches him."));
        return all;
    }
    let mut rule = "A position belongs to the first phase whose condition it meets, and no round leads back to an earlier phase. \
                    What is said of a phase is about the rounds that begin and end in it."
        .to_owned();
    if outline.phases.iter().any(|phase| !phase.within.is_empty()) {
        rule += " The same goes for the phases within a phase, for as long as the quantities of the phases round them stay the same.";
    }
    all.push(paragraph(0, "Phases", rule));
    phases(&outline.phases, "", &mut all);
    all.push(paragraph(
        0,
        "Why it ends",
        "Each quantity is an integer that takes finitely many values on a board, so it falls only finitely often while a play stays \
         in its phase. Between two falls the play spends only finitely many rounds there, as shown from the innermost phases outward. \
         So it leaves every phase in the end, and Pac-Man is caught.",
    ));
    all
}

fn phases(list: &[Phase], prefix: &str, all: &mut Vec<Paragraph>) {
    let depth = 1 + prefix.matches('.').count();
    for (phase, place) in list.iter().zip(1..) {
        let (number, title) = (format!("{prefix}{place}"), format!("Phase {prefix}{place}"));
        all.push(match (phase.condition.is_trivial(), place) {
            (true, 1) => paragraph(depth, title, "All positions."),
            (true, _) => paragraph(depth, title, "The remaining positions."),
            (false, _) => stating(depth, &title, "Positions where", &phase.condition),
        });
        let mut quantity = phase.measure.as_ref().map(code);
        if let Some(measure) = quantity.as_mut().filter(|_| !phase.corrections.is_empty()) {
            let items =
                phase.corrections.iter().map(|it| format!("{} if {}", code(it.add), code(&it.condition)));
            let text = format!("Take {measure}, and add the first of these that applies, if any:");
            all.push(Paragraph { items: items.collect(), ..paragraph(depth, "", text) });
            *measure = "This sum".into();
        }
        let text = match (quantity, phase.rounds) {
            (None, rounds) => {
                format!("A play has at most {} in a row here.", counted(rounds.unwrap_or(0), "position"))
            }
            (Some(quantity), Some(1)) => format!("{quantity} falls in every round."),
            (Some(quantity), Some(rounds)) => {
                format!("{quantity} never increases, and falls at least once in every {rounds} rounds.")
            }
            (Some(quantity), None) if phase.within.len() == 1 => {
                format!("{quantity} never increases. While it stays the same, phase {number}.1 applies.")
            }
            (Some(quantity), None) => format!(
                "{quantity} never increases. While it stays the same, a play moves only forward through the phases {number}.1 to {number}.{}.",
                phase.within.len()
            ),
        };
        all.push(paragraph(depth, "", text));
        phases(&phase.within, &format!("{number}."), all);
    }
}
