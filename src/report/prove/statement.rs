//! A checked theorem in words.

use super::Lattices;
use crate::base::words::{counted, listed, printable};
use crate::certificate::proof::{Covered, Goal, Theorem};

impl Theorem {
    /// The sizes that were asked for. It covers them all only if [`Self::every_size`].
    pub fn lattices(&self) -> Lattices {
        Lattices { surface: self.claim.surface, sizes: self.claim.sizes }
    }

    /// What it says of every play.
    pub fn conclusion(&self) -> String {
        match self.claim.goal {
            Goal::Survival => format!(
                "every move is legal, and no play of {} catches Pac-Man",
                counted(self.ghosts.len() as u64, "ghost")
            ),
            _ => "every move is legal, and every play ends in capture".into(),
        }
    }

    /// The sizes that it covers.
    pub fn sizes(&self) -> String {
        let asked = self.lattices().sizes_in_words();
        match self.every_size {
            true => asked,
            false => format!(
                "{asked}, but only where the top level runs, memory begins in range and the starts are on the board"
            ),
        }
    }

    /// The ghosts' places under `starts`.
    pub fn placements(&self, starts: &Covered) -> String {
        let places = self.ghosts.iter().enumerate().map(|(index, ghost)| {
            let name = printable(&ghost.name);
            match (starts, ghost.start) {
                (Covered::Cells(cells), _) => format!("{name} at ({}, {})", cells[index][0], cells[index][1]),
                (_, Some(_)) => format!("{name} at its declared start"),
                (_, None) => format!("{name} anywhere"),
            }
        });
        if *starts == Covered::Any {
            "every placement of the ghosts".into()
        } else {
            listed(&places.collect::<Vec<_>>())
        }
    }

    /// The starts of both sides.
    pub fn starts(&self) -> String {
        let his =
            if self.claim.goal == Goal::Survival { "where hide() puts him" } else { "on every free cell" };
        format!("{}; Pac-Man {his}", self.placements(&self.claim.starts))
    }

    /// The theorem in full. The bound's formula stands between two `quote`s.
    pub fn sentences(&self, quote: &str) -> Vec<String> {
        let (surface, sizes, conclusion) =
            (self.claim.surface.name(), self.sizes(), self.conclusion().replace(", and", " and"));
        let mut sentences = vec![
            match self.every_size {
                true => format!("On a {surface} of {sizes}, {conclusion}."),
                false => {
                    format!("On some sizes of {surface}, which may be few or none, {conclusion}: {sizes}.")
                }
            },
            format!("Starts: {}.", self.starts()),
            format!("Rules: {}. Integers are unbounded, as in Python.", self.claim.rules),
        ];
        sentences.extend(self.rounds.iter().map(|bound| {
            format!("The rounds of a play are at most {quote}{bound}{quote}{}.", bound.gloss())
        }));
        sentences
    }
}
