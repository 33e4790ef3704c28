//! Tarjan's algorithm over numbered vertices. Unlike the search of states, it hands over each component whole, and
//! lets the caller choose the component's value.

use crate::base::{Budget, Lease, Limit};

/// Set in the entry of a vertex whose component is finished. The other bits are the component's value.
pub const FINISHED: u32 = 1 << 31;

pub trait Digraph {
    fn each_successor(&self, vertex: u32, each: impl FnMut(u32));

    /// Gives the value of a component, from the greatest value of the others that it has an edge to, or else from 0.
    fn finish(&mut self, members: &[u32], has_cycle: bool, greatest: u32) -> Result<u32, Limit>;
}

#[derive(Clone, Copy)]
struct Frame {
    /// Where its successors begin in `pending`.
    pending: usize,
    /// Its place on the stack, from 1.
    place: u32,
    /// The lowest place that an edge from its subtree reaches.
    low: u32,
    /// The greatest entry of a finished successor of its subtree.
    greatest: u32,
}

impl Frame {
    #[inline(always)]
    fn meet(&mut self, entry: u32) {
        self.low = self.low.min(entry);
        self.greatest = self.greatest.max(entry);
    }
}

/// The stacks of the search, which can be used again.
pub struct Components {
    frames: Vec<Frame>,
    pending: Vec<u32>,
    stack: Vec<u32>,
    lease: Lease,
}

impl Components {
    pub fn new(budget: &Budget) -> Self {
        Self { frames: Vec::new(), pending: Vec::new(), stack: Vec::new(), lease: budget.lease() }
    }

    /// Finishes every component that the first `roots` vertices reach. `entries` has a zero for each vertex at first.
    #[inline(always)]
    pub fn search(
        &mut self,
        graph: &mut impl Digraph,
        roots: usize,
        entries: &mut [u32],
        budget: &Budget,
    ) -> Result<(), Limit> {
        for root in 0..roots {
            if entries[root] != 0 {
                continue;
            }
            let mut frame = self.enter(graph, root as u32, entries);
            loop {
                if self.pending.len() > frame.pending
                    && let Some(vertex) = self.pending.pop()
                {
                    if entries[vertex as usize] != 0 {
                        frame.meet(entries[vertex as usize]);
                        continue;
                    }
                    self.lease
                        .cover(2 * (self.stack.len() * (4 + size_of::<Frame>()) + self.pending.len() * 4))?;
                    self.frames.push(frame);
                    frame = self.enter(graph, vertex, entries);
                    continue;
                }
                budget.check_time()?;
                if frame.low >= frame.place {
                    let members = &self.stack[frame.place as usize - 1..];
                    let entry = FINISHED
                        | graph.finish(members, frame.low == frame.place, frame.greatest - FINISHED)?;
                    members.iter().for_each(|&member| entries[member as usize] = entry);
                    self.stack.truncate(frame.place as usize - 1);
                    (frame.low, frame.greatest) = (entry, entry);
                }
                let Some(mut parent) = self.frames.pop() else { break };
                parent.meet(frame.low);
                parent.meet(frame.greatest);
                frame = parent;
            }
        }
        Ok(())
    }

    /// Puts `vertex` on the stack. Its entry is its place until it is finished.
    #[inline(always)]
    fn enter(&mut self, graph: &impl Digraph, vertex: u32, entries: &mut [u32]) -> Frame {
        self.stack.push(vertex);
        let place = self.stack.len() as u32;
        entries[vertex as usize] = place;
        let mut frame = Frame { pending: self.pending.len(), place, low: FINISHED, greatest: FINISHED };
        graph.each_successor(
            vertex,
            #[inline(always)]
            |next| match entries[next as usize] {
                0 => self.pending.push(next),
                entry => frame.meet(entry),
            },
        );
        frame
    }
}
