//! Tarjan's algorithm without recursion, publishing a [`Mark`] for each state as its component completes.
//!
//! Several threads may each run it over one shared store. Their stacks are private, so no thread mistakes another's
//! path for a cycle, and every thread computes the same height for a state. A thread that finds part of a component
//! already marked may wrongly mark the rest `LEADS_TO_CYCLE`. That does no harm: the thread that marked the first
//! state had seen the whole component and marks all of it `ON_CYCLE`, and the store keeps the greater mark.

use super::{Explorer, Mark, Paired, Store, System};
use crate::base::{Budget, Lease, Limit};

/// Stands for a state that is not on the stack.
const NONE: u32 = u32::MAX;

/// How many states are expanded between two checks of the budget, and between two reports of progress.
const CLOCK_EVERY: u64 = 1 << 6;
const REPORT_EVERY: u64 = 1 << 14;

/// One thread's search. It takes time linear in the states and edges that it meets.
pub struct Tarjan<'a, G: Explorer> {
    explorer: G,
    budget: &'a Budget,
    lease: Lease,
    /// The depth-first path, without its last frame.
    frames: Vec<Frame>,
    /// The successors of the frames that had no mark when they were generated.
    pending: Vec<(G::State, usize)>,
    stack: Stack,
    /// The sizes of `stack` and `pending` that the lease covers.
    room: usize,
    expanded: u64,
    /// Whether to take successors in the opposite order.
    reversed: bool,
}

struct Frame {
    /// Where its successors begin in `pending`.
    pending: usize,
    /// Its place on the stack.
    place: u32,
    /// The lowest place on the stack that an edge from its subtree reaches.
    low: u32,
    /// The worst mark among its finished successors.
    worst: Mark,
}

impl<'a, G: System, S: Store<G::State>> Tarjan<'a, Paired<G, S>> {
    pub fn new(system: G, store: S, budget: &'a Budget) -> Self {
        Self::over(Paired { system, store }, budget)
    }
}

impl<'a, G: Explorer> Tarjan<'a, G> {
    pub fn over(explorer: G, budget: &'a Budget) -> Self {
        let (frames, pending, stack, lease) = (Vec::new(), Vec::new(), Stack::default(), budget.lease());
        Self { explorer, budget, lease, frames, pending, stack, room: 0, expanded: 0, reversed: false }
    }

    /// Takes successors in the opposite order, so that two threads on the same path soon work on different states.
    pub fn reversed(self, reversed: bool) -> Self {
        Self { reversed, ..self }
    }

    /// Marks everything that `root` reaches, and gives its mark. After an error, this value must not be used again.
    #[inline]
    pub fn explore(&mut self, root: G::State) -> Result<Mark, G::Error> {
        self.explore_watching(root, |_| Ok(()))
    }

    /// Like [`Self::explore`], and tells `on_cycle` of a state on a cycle whenever one is closed. It may stop the
    /// search by failing.
    #[inline]
    pub fn explore_watching(
        &mut self,
        root: G::State,
        mut on_cycle: impl FnMut(G::State) -> Result<(), G::Error>,
    ) -> Result<Mark, G::Error> {
        let slot = self.explorer.store().locate(root)?;
        match self.settle(root, slot)? {
            Ok(mark) => Ok(mark),
            Err(worst) => self.descend(slot, worst, &mut on_cycle),
        }
    }

    /// Gives `Ok` with the mark of a state that is marked, or whose successors all are. Most states are such, and need
    /// no frame. Otherwise it pushes the unmarked successors on `pending`, and gives `Err` with the worst other mark.
    #[inline(always)]
    fn settle(&mut self, state: G::State, slot: usize) -> Result<Result<Mark, Mark>, G::Error> {
        let known = self.explorer.store().read(slot);
        if known != Mark::UNKNOWN {
            return Ok(Ok(known));
        }
        self.expanded += 1;
        if self.expanded.is_multiple_of(CLOCK_EVERY) {
            self.report()?;
        }
        let first = self.pending.len();
        let worst = self.explorer.expand(state, &mut self.pending)?;
        if self.pending.len() > first {
            return Ok(Err(worst));
        }
        let mark = above(worst)?;
        self.explorer.store().publish(slot, mark)?;
        Ok(Ok(mark))
    }

    /// Searches on from a root that [`Self::settle`] could not mark.
    #[inline(never)]
    fn descend(
        &mut self,
        mut slot: usize,
        mut worst: Mark,
        on_cycle: &mut impl FnMut(G::State) -> Result<(), G::Error>,
    ) -> Result<Mark, G::Error> {
        let mut first = 0;
        // The top frame is kept out of `frames`, where it can stay in registers.
        let mut frame = Frame { pending: 0, place: NONE, low: NONE, worst: Mark::UNKNOWN };
        loop {
            if self.reversed {
                self.pending[first..].reverse();
            }
            if self.stack.entries.len().max(self.pending.len()) >= self.room {
                self.grow()?;
            }
            self.frames.push(frame);
            frame = Frame { pending: first, place: self.stack.push(slot), low: NONE, worst };
            // Take successors until one needs a frame, finishing each frame that has none left.
            worst = loop {
                let mark = if self.pending.len() > frame.pending
                    && let Some((state, its_slot)) = self.pending.pop()
                {
                    (slot, first) = (its_slot, self.pending.len());
                    let place = self.stack.place_of(slot);
                    if place != NONE {
                        frame.low = frame.low.min(place);
                        on_cycle(state)?;
                        continue;
                    }
                    match self.settle(state, slot)? {
                        Ok(mark) => mark,
                        Err(worst) => break worst,
                    }
                } else {
                    let (mark, low) = self.finish(&frame)?;
                    frame = self.frames.pop().expect("a frame lies below the root's");
                    if frame.place == NONE {
                        return Ok(mark);
                    }
                    frame.low = frame.low.min(low);
                    mark
                };
                frame.worst = frame.worst.max(mark);
            };
        }
    }

    /// Ends a frame. It gives a mark if it completes a component, and its low link if it does not.
    #[inline(always)]
    fn finish(&mut self, frame: &Frame) -> Result<(Mark, u32), Limit> {
        if frame.low < frame.place {
            return Ok((Mark::UNKNOWN, frame.low));
        }
        let mark = if frame.low == frame.place { Mark::ON_CYCLE } else { above(frame.worst)? };
        while self.stack.entries.len() > frame.place as usize {
            self.explorer.store().publish(self.stack.pop(), mark)?;
        }
        Ok((mark, NONE))
    }

    #[cold]
    fn report(&self) -> Result<(), Limit> {
        if self.expanded.is_multiple_of(REPORT_EVERY) {
            self.budget.advance(REPORT_EVERY);
        }
        self.budget.check_time()
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Limit> {
        self.room = (2 * self.stack.entries.len().max(self.pending.len())).max(256).next_power_of_two();
        if self.room >= NONE as usize {
            return Err(Limit::Other("one search path holds more than two thousand million states".into()));
        }
        let each = size_of::<Frame>() + size_of::<(G::State, usize)>() + size_of::<(usize, u32)>();
        // While the stack is small, spare buckets make nearly every look-up end at an empty one.
        let buckets = self.room.max(4096);
        self.lease.resize(self.room as u64 * each as u64 + buckets as u64 * size_of::<u32>() as u64)?;
        self.stack.rehash(buckets);
        Ok(())
    }
}

/// The mark of a state that is on no cycle, from the worst mark of its successors.
#[inline]
fn above(worst: Mark) -> Result<Mark, Limit> {
    if worst.0 < Mark::LEADS_TO_CYCLE.0 - 1 {
        Ok(Mark(worst.0 + 1))
    } else if worst.is_endless() {
        Ok(Mark::LEADS_TO_CYCLE)
    } else {
        Err(Limit::Other("a play lasts more than four thousand million rounds".into()))
    }
}

/// Tarjan's stack of slots, threaded through a chained hash table. Entries leave in the opposite order to the one
/// they came in, so each is at the head of its chain when it leaves.
struct Stack {
    /// A slot, and the place of the entry before it in its chain.
    entries: Vec<(usize, u32)>,
    /// The place of each chain's newest entry. Its length is a power of two.
    heads: Vec<u32>,
}

impl Default for Stack {
    fn default() -> Self {
        Self { entries: Vec::new(), heads: vec![NONE] }
    }
}

impl Stack {
    #[inline]
    fn bucket(&self, slot: usize) -> usize {
        ((slot as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize & (self.heads.len() - 1)
    }

    #[inline]
    fn place_of(&self, slot: usize) -> u32 {
        let mut place = self.heads[self.bucket(slot)];
        while let Some(&(found, before)) = self.entries.get(place as usize)
            && found != slot
        {
            place = before;
        }
        place
    }

    #[inline]
    fn push(&mut self, slot: usize) -> u32 {
        let (place, bucket) = (self.entries.len() as u32, self.bucket(slot));
        self.entries.push((slot, std::mem::replace(&mut self.heads[bucket], place)));
        place
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let (slot, before) = self.entries.pop().expect("a frame's state is on the stack");
        let bucket = self.bucket(slot);
        self.heads[bucket] = before;
        slot
    }

    fn rehash(&mut self, buckets: usize) {
        self.heads = vec![NONE; buckets];
        for place in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[place].0);
            self.entries[place].1 = std::mem::replace(&mut self.heads[bucket], place as u32);
        }
    }
}
