//! What every other folder needs: errors, the budget of a run, large tables and text files.

mod budget;
mod error;
mod input;
#[cfg(test)]
mod seeded;
mod table;
pub mod text;
pub mod words;

pub use budget::{Budget, Lease, Progress, Token};
pub use error::{Error, Limit, Result};
pub use input::Input;
#[cfg(test)]
pub use seeded::seeded;
pub use table::Table;
