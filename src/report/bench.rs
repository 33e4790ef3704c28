//! What `bench` measured on one board.

use serde::{Serialize, Serializer};

use super::Header;
use crate::strategy::Diagnostic;

/// The report of [`jobs::bench`](crate::jobs::bench) on one board.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The board's name, and what was read if it came from a file.
    #[serde(flatten)]
    pub header: Header,
    /// How many cells the board has.
    pub cells: u32,
    /// How many ghosts played.
    pub ghosts: u32,
    /// The verdict, or the winner.
    pub result: &'static str,
    /// The rounds that the ghosts need, if they win.
    pub rounds: Option<u32>,
    /// How many states were decided. It is absent where an illegal move ended the search.
    #[serde(serialize_with = "large")]
    pub states: Option<u128>,
    /// The number of positions of k ghosts and Pac-Man on n cells, n^(k+1). A strategy with memory can exceed it.
    #[serde(serialize_with = "large")]
    pub bound: Option<u128>,
    /// The time of the fastest run.
    pub seconds: f64,
    /// The states divided by that time.
    #[serde(serialize_with = "large")]
    pub states_per_second: Option<u128>,
    /// The whole process's resident memory, where the system tells it.
    pub peak_bytes: Option<u64>,
    /// The warnings about the strategy on this board.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

/// Writes a count that exceeds 64 bits as a float, since few JSON readers take larger integers.
fn large<S: Serializer>(count: &Option<u128>, out: S) -> Result<S::Ok, S::Error> {
    match count.map(|count| u64::try_from(count).map_err(|_| count as f64)) {
        None => out.serialize_none(),
        Some(Ok(count)) => out.serialize_u64(count),
        Some(Err(count)) => out.serialize_f64(count),
    }
}
