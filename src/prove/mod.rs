//! Proofs for every board size.
//!
//! The states are cut into regions along the strategy's own comparisons, and the steps between regions form a finite
//! graph. If no reached region has a fault, their union is an invariant. A rank that falls along every edge shows that
//! no play is endless. Where either fails, the regions are cut further. Nothing here is trusted: a proof counts only
//! once [`crate::certificate::proof::check`] has accepted it.

mod attempt;
mod conditions;
mod deadline;
mod decision;
mod example;
mod graph;
mod invariants;
mod measure;
mod obstacle;
mod partition;
mod phases;
mod prepare;
mod proof;
mod ranking;
mod refine;
mod simplex;
mod subgraph;
#[cfg(test)]
mod tests;
mod weights;
mod wording;

pub use attempt::{Attempt, Found};
use measure::Measure;
pub use simplex::Simplex;
