//! Cycle detection over any finite transition system: Tarjan's algorithm, shortest paths and state stores.

mod dense;
mod explorer;
mod hashing;
mod paged;
mod path;
mod tarjan;
#[cfg(test)]
mod tests;
mod tiling;
mod word;

use std::hash::Hash;
use std::marker::PhantomData;

pub use dense::{Dense, DenseStore};
pub use explorer::{Explorer, Paired};
pub use hashing::{FastMap, FastSet};
pub use paged::Paged;
pub use path::{Lasso, shortest_cycle, shortest_lasso, shortest_path};
pub use tarjan::Tarjan;
pub use tiling::Tiling;
pub use word::Word;

use crate::base::Limit;

/// A finite directed graph, given by its successor function.
pub trait System {
    type State: Copy + Eq + Hash;
    type Error: From<Limit>;

    /// Calls `each` on the successors of `state`, always in the same order.
    fn successors(&mut self, state: Self::State, each: impl FnMut(Self::State)) -> Result<(), Self::Error>;
}

/// The system whose successors `successors` reports.
pub fn from_fn<S, E, F>(successors: F) -> impl System<State = S, Error = E>
where
    S: Copy + Eq + Hash,
    E: From<Limit>,
    F: FnMut(S, &mut dyn FnMut(S)) -> Result<(), E>,
{
    struct Closure<S, F>(F, PhantomData<S>);

    impl<S: Copy + Eq + Hash, E: From<Limit>, F: FnMut(S, &mut dyn FnMut(S)) -> Result<(), E>> System
        for Closure<S, F>
    {
        type State = S;
        type Error = E;

        fn successors(&mut self, state: S, mut each: impl FnMut(S)) -> Result<(), E> {
            self.0(state, &mut each)
        }
    }

    Closure(successors, PhantomData)
}

/// What is known of a state. Marks are ordered, so that the worst of several is their maximum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(u32);

impl Mark {
    /// The state's component is not finished.
    pub const UNKNOWN: Self = Self(0);
    /// The state is on no cycle, and a path from it reaches one.
    pub const LEADS_TO_CYCLE: Self = Self(u32::MAX - 1);
    pub const ON_CYCLE: Self = Self(u32::MAX);

    /// The mark of a state whose longest path has this many states, at least 1.
    pub fn of_height(height: u16) -> Self {
        Self(height.into())
    }

    /// Whether some path from the state goes on for ever.
    pub fn is_endless(self) -> bool {
        self >= Self::LEADS_TO_CYCLE
    }

    /// The number of states on the longest path from the state, itself included, if every path ends.
    pub fn height(self) -> Option<u32> {
        (self != Self::UNKNOWN && !self.is_endless()).then_some(self.0)
    }
}

/// One thread's access to the marks of states. A state keeps its slot, and a slot is never shared.
pub trait Store<State> {
    /// The slot of `state`, which is made if need be.
    fn locate(&mut self, state: State) -> Result<usize, Limit>;

    fn read(&self, slot: usize) -> Mark;

    /// Records a mark. [`Mark::ON_CYCLE`] is never replaced.
    fn publish(&mut self, slot: usize, mark: Mark) -> Result<(), Limit>;
}

/// A state as a row and a column of a table. The stores that threads share keep the states of one row close together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub row: u64,
    pub column: u32,
}

/// Marks that several threads fill at once.
pub trait Shared: Sync {
    /// A handle through which one thread reads and publishes marks.
    fn store(&self) -> impl Store<Key>;

    /// The mark of `key`, without making a slot for it.
    fn mark(&self, key: Key) -> Mark;

    /// How many states are marked.
    fn count(&self) -> u64;

    /// How many parts the marked states are split into, for threads to scan.
    fn parts(&self) -> usize;

    /// The marked states of one part.
    fn part(&self, part: usize) -> impl Iterator<Item = Key>;
}
