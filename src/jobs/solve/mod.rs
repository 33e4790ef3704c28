//! The `solve` job: cop numbers and capture times, board by board or as a count.

mod certificate;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::RangeInclusive;

pub use certificate::certify_solution;
use serde_json::json;
use worker::Worker;

use super::sweep::Item;
use super::{ShardWriter, Sweep};
use crate::base::{Budget, Error, Result};
use crate::board::Board;
use crate::chase::Rules;
use crate::formats::Boards;
use crate::render;
use crate::report::{Count, Exit, Question, Record, Solution, Solved, Tally};

/// What to find out about each board. The default asks for its cop number and capture time, under the standard rules.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveRequest {
    /// Ask whether this many ghosts win, instead of how many are needed.
    pub ghosts: Option<u32>,
    /// The rules of the chase.
    pub rules: Rules,
    /// Only decide, and compute no capture time or placement.
    pub no_time: bool,
    /// Keep only the boards with these cop numbers, and give their graph6 codes. It implies `no_time`.
    pub only: Option<RangeInclusive<u32>>,
    /// Give every report its [board](Solved::board), which slows a stream of small graphs.
    pub keep_boards: bool,
    /// The report is for [`certify_solution`]. There must then be one board, and it is refused before it is solved if
    /// its certificate is sure not to fit in the budget.
    pub for_certificate: bool,
}

impl SolveRequest {
    pub(super) fn question(&self) -> Question {
        Question { ghosts: self.ghosts, rules: self.rules, with_time: !self.no_time && self.only.is_none() }
    }

    fn validate(&self) -> Result<()> {
        if self.ghosts.is_some() && self.only.is_some() {
            return Err(Error::input("--only filters by cop number, which --ghosts does not compute"));
        }
        self.rules.validate_switches()
    }
}

/// Solves each board of a name, a sweep, a file or a stream.
///
/// ```
/// use ghostcheck::jobs::{self, SolveRequest};
/// use ghostcheck::{Boards, Budget};
///
/// let budget = Budget::default();
/// let cycles = Boards::open(&"cycle:3..5".into(), &Default::default(), &budget)?;
/// let mut cop_numbers = Vec::new();
/// for attempt in jobs::solve(cycles, &SolveRequest::default(), &budget)? {
///     cop_numbers.push(attempt.outcome?.solution.ghosts);
/// }
/// assert_eq!(cop_numbers, [1, 2, 2]);
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn solve(boards: Boards, request: &SolveRequest, budget: &Budget) -> Result<Sweep<'static, Solved>> {
    request.validate()?;
    if request.only.is_some() {
        refuse_planes(&boards)?;
    }
    let request = SolveRequest { keep_boards: request.keep_boards || !boards.is_sweep(), ..request.clone() };
    let (for_certificate, template) = (request.for_certificate, Worker::new(request, boards.notes(), budget));
    let sweep = Sweep::concurrent(boards, budget, move || {
        let mut worker = template.another();
        move |item: &Item| worker.report(item)
    });
    Ok(if for_certificate { sweep.only_one("--certificate") } else { sweep })
}

/// Solves the boards of any iterator: lazily, in order, and side by side on the threads of the current rayon pool.
///
/// It reads ahead by about as many boards as it solves in a twentieth of a second. After a time-out or a cancellation
/// it takes one more board, reports that as unanswered, and ends.
///
/// ```
/// use ghostcheck::jobs::{self, SolveRequest};
/// use ghostcheck::Budget;
///
/// let endless = (1..).map(|length| format!("path:{length}").parse());
/// let attempts = jobs::solve_all(endless, &SolveRequest::default(), &Budget::default())?;
/// let times: Vec<_> = attempts.take(6).map(|attempt| attempt.outcome.unwrap().solution.capture_time).collect();
/// assert_eq!(times, [0, 1, 1, 2, 2, 3].map(Some));
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn solve_all<'a>(
    boards: impl Iterator<Item = Result<Board>> + Send + 'a,
    request: &SolveRequest,
    budget: &Budget,
) -> Result<Sweep<'a, Solved>> {
    request.validate()?;
    let template = Worker::new(request.clone(), &[], budget).with_small_boards();
    Ok(Sweep::concurrent_over(boards, budget, move || {
        let mut worker = template.another();
        move |item: &Item| worker.report(item)
    }))
}

/// Counts the boards that have each cop number, or each winner. `on_failure` hears of each board without an answer.
///
/// ```
/// use ghostcheck::jobs::{self, SolveRequest};
/// use ghostcheck::{Boards, Budget};
///
/// let budget = Budget::default();
/// let cycles = Boards::open(&"cycle:1..7".into(), &Default::default(), &budget)?;
/// let count = jobs::count(cycles, &SolveRequest::default(), &budget, |failure| panic!("{failure:?}"))?;
/// assert_eq!(count.tally.counts, [(1, 3), (2, 4)].into());
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn count(
    boards: Boards,
    request: &SolveRequest,
    budget: &Budget,
    mut on_failure: impl FnMut(&Record),
) -> Result<Count> {
    let mut counter = Counter::new(boards, request, budget)?;
    counter.run(|failure| {
        on_failure(&failure);
        Ok(())
    })?;
    Ok(Count { board: counter.sweep.name().into(), tally: counter.tally })
}

/// Writes one shard of [`solve`], or of [`count`] if `counts`, for [`merge`](super::merge), which has an example.
pub fn solve_shard(
    boards: Boards,
    request: &SolveRequest,
    counts: bool,
    budget: &Budget,
    mut shard: ShardWriter,
) -> Result<Exit> {
    let SolveRequest { ghosts, rules, no_time: _, only, keep_boards: _, for_certificate: _ } = request;
    let job = json!({
        "command": "solve",
        "ghosts": ghosts,
        "rules": rules,
        "count": counts,
        "only": only.as_ref().map(|range| [range.start(), range.end()]),
        "time": request.question().with_time && !counts,
    });
    if !counts {
        return shard.write(solve(boards, request, budget)?, job, |solved| {
            let mut line = String::new();
            render::solution::push_line(&mut line, solved);
            (Exit::Success, line)
        });
    }
    let mut counter = Counter::new(boards, request, budget)?;
    shard.begin(&mut counter.sweep, job)?;
    counter.run(|failure| shard.fail(&Record { result: None, ..failure }))?;
    shard.end(&counter.sweep, Some(counter.tally))
}

fn refuse_planes(boards: &Boards) -> Result<()> {
    if boards.is_plane() {
        return Err(Error::input("a plane has no cop number to count or filter by: ask about its torus"));
    }
    Ok(())
}

/// A count in progress. It makes no report for each board, since that would cost as much as solving a small graph.
struct Counter {
    sweep: Sweep<'static, Counted>,
    tally: Tally,
}

/// A solution, and perhaps the vertices, edges and components that were read.
type Counted = (Solution, Option<(u32, u64, u32)>);

impl Counter {
    fn new(mut boards: Boards, request: &SolveRequest, budget: &Budget) -> Result<Self> {
        request.validate()?;
        refuse_planes(&boards)?;
        let is_file = boards.stream().is_some() || !boards.notes().is_empty();
        let notes = is_file.then(|| boards.notes().to_vec());
        let tally = Tally { rules: request.rules, ghosts: request.ghosts, notes, ..Tally::default() };
        let template = Worker::new(SolveRequest { no_time: true, ..request.clone() }, &[], budget);
        let sweep = Sweep::concurrent(boards, budget, move || {
            let mut worker = template.another();
            move |item: &Item| worker.count(item)
        });
        Ok(Self { sweep, tally })
    }

    fn run(&mut self, mut on_failure: impl FnMut(Record) -> Result<()>) -> Result<()> {
        let by_cop_number = self.tally.ghosts.is_none();
        let add = |tally: &mut Tally, _, (solution, size): Counted| {
            *match (by_cop_number, solution.ghosts_win) {
                (true, _) => tally.counts.entry(solution.ghosts).or_default(),
                (_, true) => &mut tally.ghosts_win,
                (_, false) => &mut tally.pacman_wins,
            } += 1;
            if size.is_some() {
                (tally.size, tally.notes) = (size, Some(Vec::new()));
            }
        };
        self.sweep.accumulate(add, |run| match run {
            Ok(tally) => {
                self.tally.add(tally);
                Ok(())
            }
            Err(failure) => {
                self.tally.add_failure(&failure);
                on_failure(failure)
            }
        })
    }
}
