//! Finite games of two players with perfect information.
//!
//! Describe a game as an [`Arena`], and [`solve`] gives its [`Solution`]. Here the players take one, two or three
//! matches from a heap, and the one who cannot move loses:
//!
//! ```
//! use ghostcheck::Budget;
//! use ghostcheck::games::{Arena, Player, solve};
//!
//! struct Matches(u32);
//!
//! impl Arena for Matches {
//!     type Position = u32;
//!
//!     fn start(&self) -> u32 {
//!         self.0
//!     }
//!
//!     fn moves(&self, &left: &u32, moves: &mut Vec<u32>) {
//!         moves.extend((1..=3).filter_map(|taken| left.checked_sub(taken)));
//!     }
//! }
//!
//! let solution = solve(&Matches(21), &Budget::default()).unwrap();
//! assert_eq!(solution.winner(), Some(Player::First));
//! assert_eq!(solution.winning_moves(), [&20]);
//! assert_eq!(solution.plies(), Some(11));
//! ```

mod arena;
mod backward;
mod bits;
pub(crate) mod chomp;
pub(crate) mod diagram;
pub(crate) mod go;
pub(crate) mod graph;
pub(crate) mod hex;
pub(crate) mod impartial;
mod numbering;
mod solution;
pub(crate) mod stones;
pub(crate) mod tetris;

pub use arena::{Arena, Player};
pub use solution::{Solution, solve};
