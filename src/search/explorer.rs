//! The inner step of the search: generating a state's successors and reading their marks. An engine may tune it.

use super::{Mark, Store, System};
use crate::base::Limit;

/// Generates successors and looks them up.
pub trait Explorer {
    type State: Copy;
    type Error: From<Limit>;

    fn store(&mut self) -> &mut impl Store<Self::State>;

    /// Appends the unmarked successors of `state` to `unmarked` with their slots, and gives the worst mark of the rest.
    fn expand(
        &mut self,
        state: Self::State,
        unmarked: &mut Vec<(Self::State, usize)>,
    ) -> Result<Mark, Self::Error>;
}

/// The plain explorer, for any system with any store.
pub struct Paired<G, S> {
    pub system: G,
    pub store: S,
}

impl<G: System, S: Store<G::State>> Explorer for Paired<G, S> {
    type State = G::State;
    type Error = G::Error;

    #[inline(always)]
    fn store(&mut self) -> &mut impl Store<G::State> {
        &mut self.store
    }

    #[inline(always)]
    fn expand(&mut self, state: G::State, unmarked: &mut Vec<(G::State, usize)>) -> Result<Mark, G::Error> {
        let store = &mut self.store;
        let (mut worst, mut failure) = (Mark::UNKNOWN, None);
        self.system.successors(
            state,
            #[inline(always)]
            |successor| match store.locate(successor) {
                Ok(slot) => match store.read(slot) {
                    Mark::UNKNOWN => unmarked.push((successor, slot)),
                    mark => worst = worst.max(mark),
                },
                Err(limit) => failure = Some(Box::new(limit)),
            },
        )?;
        match failure {
            None => Ok(worst),
            Some(limit) => Err((*limit).into()),
        }
    }
}
