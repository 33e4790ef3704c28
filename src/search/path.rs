//! Breadth-first search for the shortest paths and lassos that explain a verdict.
//!
//! Ties go to the earlier start and the earlier successor, so a path depends on the system alone.

use super::{FastSet, Mark, System, from_fn};
use crate::base::Budget;

/// A path that ends in a cycle: the last state leads back to `states[loop_start]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lasso<State> {
    pub states: Vec<State>,
    pub loop_start: usize,
}

impl<State> Lasso<State> {
    /// Joins a path to a cycle that begins with the path's last state.
    pub fn new(mut stem: Vec<State>, cycle: Vec<State>) -> Self {
        stem.pop();
        let loop_start = stem.len();
        stem.extend(cycle);
        Self { states: stem, loop_start }
    }
}

/// A shortest path from one of `starts` to a goal, both included.
///
/// `starts` is called twice and never stored, since there may be thousands of millions.
pub fn shortest_path<G: System, I: Iterator<Item = G::State>>(
    system: &mut G,
    starts: impl Fn() -> I,
    mut is_goal: impl FnMut(G::State) -> Result<bool, G::Error>,
    budget: &Budget,
) -> Result<Option<Vec<G::State>>, G::Error> {
    /// Where a queued state was first reached from.
    #[derive(Clone, Copy)]
    enum Parent<State> {
        Start(State),
        Queued(usize),
    }

    for start in starts() {
        budget.check_time()?;
        if is_goal(start)? {
            return Ok(Some(vec![start]));
        }
    }
    let mut lease = budget.lease();
    let mut seen = FastSet::default();
    let mut queue: Vec<(G::State, Parent<G::State>)> = Vec::new();
    let (mut starts, mut expanded) = (starts().fuse(), 0);
    loop {
        budget.check_time()?;
        let (state, parent) = if let Some(start) = starts.next() {
            (start, Parent::Start(start))
        } else if let Some(&(state, _)) = queue.get(expanded) {
            expanded += 1;
            (state, Parent::Queued(expanded - 1))
        } else {
            return Ok(None);
        };
        let first_new = queue.len();
        system.successors(state, |next| queue.extend(seen.insert(next).then_some((next, parent))))?;
        // A hash set holds up to three and a half slots for each entry while it doubles.
        let seen_bytes = queue.len().saturating_mul((size_of::<G::State>() + 1) * 7 / 2);
        lease
            .cover(seen_bytes.saturating_add(queue.capacity() * size_of::<(G::State, Parent<G::State>)>()))?;
        for &(goal, mut parent) in &queue[first_new..] {
            if is_goal(goal)? {
                let mut path = vec![goal];
                let start = loop {
                    match parent {
                        Parent::Start(start) => break start,
                        Parent::Queued(index) => {
                            path.push(queue[index].0);
                            parent = queue[index].1;
                        }
                    }
                };
                path.push(start);
                path.reverse();
                return Ok(Some(path));
            }
        }
    }
}

/// The states of a shortest cycle through `through`, beginning with it.
pub fn shortest_cycle<G: System>(
    system: &mut G,
    through: G::State,
    budget: &Budget,
) -> Result<Option<Vec<G::State>>, G::Error> {
    let mut next = Vec::new();
    system.successors(through, |state| next.push(state))?;
    let mut cycle = shortest_path(system, || next.iter().copied(), |state| Ok(state == through), budget)?;
    if let Some(cycle) = &mut cycle {
        cycle.rotate_right(1);
    }
    Ok(cycle)
}

/// A lasso with a shortest stem, and a shortest cycle through the stem's end. `mark` gives the marks that
/// [`Tarjan`](super::Tarjan) left after exploring every start.
pub fn shortest_lasso<G: System, I: Iterator<Item = G::State>>(
    system: &mut G,
    starts: impl Fn() -> I,
    mark: impl Fn(G::State) -> Mark,
    budget: &Budget,
) -> Result<Option<Lasso<G::State>>, G::Error> {
    fn within<G: System>(
        system: &mut G,
        keep: impl Fn(G::State) -> bool,
    ) -> impl System<State = G::State, Error = G::Error> {
        from_fn(move |state, each| {
            system.successors(state, |next| {
                if keep(next) {
                    each(next);
                }
            })
        })
    }

    let endless = |state| mark(state).is_endless();
    let on_cycle = |state| mark(state) == Mark::ON_CYCLE;
    let starts = || starts().filter(|&start| endless(start));
    let Some(stem) =
        shortest_path(&mut within(system, endless), starts, |state| Ok(on_cycle(state)), budget)?
    else {
        return Ok(None);
    };
    let cycle = shortest_cycle(&mut within(system, on_cycle), stem[stem.len() - 1], budget)?;
    Ok(Some(Lasso::new(stem, cycle.expect("a state marked as on a cycle is on one"))))
}
