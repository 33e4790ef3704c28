//! The rules of the chase: the switches, who may move where, and who is caught.
//!
//! The plain engines, the checkers and the players all ask this module. A tuned kernel may keep its own form of a move,
//! but it takes [`Rules`] apart with no `..`, so that a new switch does not compile until the kernel honours or refuses it.

mod moves;
mod verdict;

use std::fmt;

pub use moves::Foul;
pub use verdict::{EvasionVerdict, Verdict};

use crate::base::{Error, Result};
use crate::board::Board;

/// The rules of the chase. The default is the standard game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// At most one ghost moves in a turn.
    pub lazy: bool,
    /// Pac-Man ends his turn on another cell if he has a neighbour, even on a ghost.
    pub pacman_must_move: bool,
    /// Pac-Man takes up to this many steps in a turn, never through a ghost. At least 1.
    pub pacman_speed: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { lazy: false, pacman_must_move: false, pacman_speed: 1 }
    }
}

impl Rules {
    /// Refuses switches that mean nothing on any board.
    pub(crate) fn validate_switches(self) -> Result<()> {
        let Self { lazy: _, pacman_must_move: _, pacman_speed } = self;
        if pacman_speed == 0 {
            return Err(Error::input("Pac-Man's speed must be at least 1"));
        }
        Ok(())
    }

    /// Refuses rules that mean nothing on `board`.
    pub(crate) fn validate(self, board: &Board) -> Result<()> {
        self.validate_switches()?;
        if self != Self::default() && board.is_plane() {
            return Err(Error::input(
                "a plane is decided on its torus, which is only right under the standard rules: drop --lazy, \
                 --pacman-must-move and --pacman-speed, or ask about the torus itself",
            ));
        }
        Ok(())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lazy, pacman_must_move, pacman_speed } = *self;
        let switches = [
            lazy.then(|| "lazy ghosts".to_owned()),
            pacman_must_move.then(|| "Pac-Man must move".to_owned()),
            (pacman_speed != 1).then(|| format!("Pac-Man takes up to {pacman_speed} steps")),
        ];
        let switches: Vec<String> = switches.into_iter().flatten().collect();
        out.write_str(&if switches.is_empty() { "standard".into() } else { switches.join(", ") })
    }
}

#[cfg(test)]
impl Rules {
    /// Every combination of the switches, with Pac-Man's speeds 1 to 3. Tests run each engine under all of them.
    pub(crate) fn every_combination() -> Vec<Self> {
        let mut all = Vec::new();
        for pacman_speed in 1..=3 {
            for (lazy, pacman_must_move) in [(false, false), (true, false), (false, true), (true, true)] {
                all.push(Self { lazy, pacman_must_move, pacman_speed });
            }
        }
        all
    }
}
