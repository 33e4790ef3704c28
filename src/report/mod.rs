//! The results of the [jobs](crate::jobs), as owned data. Serialising a report gives the object that `--json` prints.

mod bench;
mod common;
mod count;
mod shard;
mod solve;

pub use bench::Measurement;
pub use common::{Exit, FORMAT, Header, Unanswered};
pub use count::{Count, Tally};
pub use shard::Record;
pub use solve::{Question, Solution, Solved};
