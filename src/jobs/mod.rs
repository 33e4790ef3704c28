//! One function for each command, from a request to an owned [report](crate::report).

mod machine;
mod sweep;

pub use sweep::{Attempt, Sweep};
