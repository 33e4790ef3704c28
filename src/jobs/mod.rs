//! One function for each command, from a request to an owned [report](crate::report).

mod bench;
mod machine;
mod merge;
mod shard;
mod solve;
mod sweep;

pub use bench::{BenchRequest, Workload, bench};
pub use merge::{Merged, merge};
pub use shard::ShardWriter;
#[cfg(feature = "cli")]
pub(crate) use shard::{MAX_SHARDS, push_json};
pub use solve::{SolveRequest, certify_solution, count, solve, solve_all, solve_shard};
pub use sweep::{Attempt, Sweep};
