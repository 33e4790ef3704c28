//! Follows the edges that stay inside a component of the graph of classes, state by state.
//!
//! The marks that it is given already account for the edges that leave the component.

use super::components::{Components, Digraph};
use super::geometry::{Motion, Point, Region, area, plus};
use super::graph::{Graph, Node};
use super::kernel::{ON_CYCLE, above};
use crate::base::{Budget, Lease, Limit};

/// Finishes the marks of a node whose only inner edge is `step`, from each state to another state of the node.
#[inline(always)]
pub fn drift(marks: &mut [u16], width: usize, step: Point) {
    let raise = |mark: &mut u16, next: u16| {
        *mark = (*mark).max(above(next));
        *mark
    };
    // A mark of 0 stands for the wall, and raises nothing.
    match step {
        [0, 0] => marks.fill(ON_CYCLE),
        [-1, _] => marks
            .chunks_exact_mut(width)
            .for_each(|row| _ = row.iter_mut().fold(0, |next, mark| raise(mark, next))),
        [1, _] => marks
            .chunks_exact_mut(width)
            .for_each(|row| _ = row.iter_mut().rfold(0, |next, mark| raise(mark, next))),
        [_, dy] => {
            for column in 0..width {
                let cells = marks[column..].iter_mut().step_by(width);
                _ = if dy < 0 {
                    cells.fold(0, |next, mark| raise(mark, next))
                } else {
                    cells.rfold(0, |next, mark| raise(mark, next))
                };
            }
        }
    }
}

/// The states of one component, numbered node after node.
#[derive(Default)]
struct States {
    marks: Vec<u16>,
    /// How many inner successors each state has, and then those successors.
    successors: Vec<[u32; 6]>,
}

impl Digraph for States {
    #[inline(always)]
    fn each_successor(&self, state: u32, mut each: impl FnMut(u32)) {
        let [count, successors @ ..] = &self.successors[state as usize];
        for &next in &successors[..*count as usize] {
            each(next);
        }
    }

    #[inline(always)]
    fn finish(&mut self, members: &[u32], has_cycle: bool, greatest: u32) -> Result<u32, Limit> {
        let mark =
            if has_cycle { ON_CYCLE } else { self.marks[members[0] as usize].max(above(greatest as u16)) };
        members.iter().for_each(|&state| self.marks[state as usize] = mark);
        Ok(mark.into())
    }
}

/// One task's space for the search of a component.
pub struct Cycles {
    states: States,
    entries: Vec<u32>,
    /// The first state of each node.
    firsts: Vec<usize>,
    components: Components,
    lease: Lease,
}

impl Cycles {
    pub fn new(budget: &Budget) -> Self {
        let (states, components) = (States::default(), Components::new(budget));
        Self { states, entries: Vec::new(), firsts: Vec::new(), components, lease: budget.lease() }
    }

    /// The final marks of `members`, node after node. The nodes are in increasing order, with under 2^31 states.
    #[inline(never)]
    pub fn resolve<'a>(
        &mut self,
        graph: &Graph,
        members: &[Node],
        marks_of: impl Fn(Node) -> &'a [u16],
        budget: &Budget,
    ) -> Result<&[u16], Limit> {
        let Self { states, entries, firsts, components, lease } = self;
        let (sides, count) =
            (graph.classes.sides, members.iter().map(|&node| area(graph.rect(node))).sum::<usize>());
        lease.cover(count.saturating_mul(2 * size_of::<(u16, [u32; 6], u32, usize)>()))?;
        states.marks.clear();
        firsts.clear();
        for &node in members {
            firsts.push(states.marks.len());
            states.marks.extend_from_slice(marks_of(node));
        }
        states.successors.clear();
        states.successors.resize(count, [0; 6]);
        entries.clear();
        entries.resize(count, 0);

        // Where a symmetry maps a node onto itself, edges lead only to the first state of each orbit. Otherwise a state
        // could lead to its own image and no further back, and its cycle would be missed.
        let first_of_orbit = |node: Node| {
            let (rect, motions) = (graph.rect(node), graph.stabiliser(node).0);
            let indexing = Motion::IDENTITY.indexing(rect, sides);
            move |point: Point| {
                motions
                    .clone()
                    .map(|motion| indexing.of(motion.apply(point, sides)))
                    .fold(indexing.of(point), usize::min)
            }
        };
        for (&node, &first) in members.iter().zip(&*firsts) {
            budget.check_time()?;
            let own = Motion::IDENTITY.indexing(graph.rect(node), sides);
            graph.each_edge(node, |edge| {
                let Ok(target) = members.binary_search(&edge.target) else { return };
                let index = first_of_orbit(edge.target);
                edge.from.points().for_each(|point| {
                    let successors = &mut states.successors[first + own.of(point)];
                    successors[0] += 1;
                    let next = firsts[target] + index(edge.motion.apply(plus(point, edge.step), sides));
                    successors[successors[0] as usize] = next as u32;
                });
            });
        }
        components.search(states, count, entries, budget)?;
        for (&node, &first) in
            members.iter().zip(&*firsts).filter(|&(&node, _)| graph.stabiliser(node).0.next().is_some())
        {
            let index = first_of_orbit(node);
            for (state, point) in (first..).zip(Region::whole(graph.rect(node)).points()) {
                states.marks[state] = states.marks[first + index(point)];
            }
        }
        Ok(&states.marks)
    }
}
