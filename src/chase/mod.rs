//! The rule switches, and the moves that they leave Pac-Man.

mod verdict;

use std::fmt;

pub use verdict::Verdict;

use crate::base::{Error, Result};
use crate::board::{Board, Cell, Cells};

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
    /// Refuses rules that mean nothing on `board`.
    pub(crate) fn validate(self, board: &Board) -> Result<()> {
        if self.pacman_speed == 0 {
            return Err(Error::input("Pac-Man's speed must be at least 1"));
        }
        if self != Self::default() && board.is_plane() {
            return Err(Error::input(
                "a plane is decided on its torus, which is only right under the standard rules: drop --lazy, \
                 --pacman-must-move and --pacman-speed, or ask about the torus itself",
            ));
        }
        Ok(())
    }

    /// The cells where Pac-Man, free on `pacman`, can end his turn still free: his own first, then by distance.
    pub(crate) fn pacman_moves(self, board: &Board, ghosts: &[Cell], pacman: Cell) -> Cells {
        let mut reached = Cells::from_slice(&[pacman]);
        let mut seen = std::collections::BTreeSet::new();
        let mut expanded = 0;
        for _ in 0..self.pacman_speed {
            let frontier = expanded..reached.len();
            if frontier.is_empty() {
                break;
            }
            expanded = frontier.end;
            for index in frontier {
                for next in board.neighbours(reached[index]) {
                    if next != pacman
                        && !ghosts.contains(&next)
                        && (self.pacman_speed == 1 || seen.insert(next))
                    {
                        reached.push(next);
                    }
                }
            }
        }
        if self.pacman_must_move && !board.neighbours(pacman).is_empty() {
            reached.remove(0);
        }
        reached
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switches = [
            self.lazy.then(|| "lazy ghosts".to_owned()),
            self.pacman_must_move.then(|| "Pac-Man must move".to_owned()),
            (self.pacman_speed != 1).then(|| format!("Pac-Man takes up to {} steps", self.pacman_speed)),
        ];
        let switches: Vec<String> = switches.into_iter().flatten().collect();
        out.write_str(&if switches.is_empty() { "standard".into() } else { switches.join(", ") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Lattice, Surface};

    #[test]
    fn a_fast_pacman_neither_passes_a_ghost_nor_comes_back_when_he_must_move() {
        let path = Board::from(Lattice::new(Surface::Grid, 7, 1).unwrap());
        let fast = Rules { pacman_speed: 2, ..Rules::default() };
        assert_eq!(fast.pacman_moves(&path, &[4], 3).to_vec(), [3, 2, 1]);
        let restless = Rules { pacman_must_move: true, ..fast };
        assert_eq!(restless.pacman_moves(&path, &[4], 3).to_vec(), [2, 1]);
        assert!(restless.pacman_moves(&path, &[2, 4], 3).is_empty());
    }
}
