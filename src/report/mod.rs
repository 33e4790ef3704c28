//! The results of the [jobs](crate::jobs), as owned data. Serialising a report gives the object that `--json` prints.

mod common;

pub use common::{Exit, FORMAT, Header, Unanswered};
