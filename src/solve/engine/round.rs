//! One round of the induction: the ghosts' turn and then Pac-Man's, a run of slabs at a time.

use super::Tuning;
use super::ghosts::{GhostTurn, Level};
use super::halo::Halo;
use super::layout::{Layout, Sources, View};
use super::pacman::PacmanTurn;
use super::pinned::PinnedGhost;
use super::plan::Plan;
use super::symmetry::Symmetries;
use super::tasks::{self, Task};
use super::teams;
use super::vectors::Words;
use super::workers::{Worker, Workers};
use crate::base::{Budget, Limit};
use crate::board::Cell;
use crate::chase::Rules;
use crate::solve::field::Field;

/// Where rows are long, a task may be this short, so that more of a round can be skipped.
const TASK_WORDS: usize = 4096;

/// A game being solved.
#[derive(Debug)]
pub struct Induction {
    game: Game,
    /// The cells that are safe with Pac-Man to move, and room for the next round's.
    tables: [Words; 2],
    halo: Words,
    /// Where slabs are split, the table that is left once the last ghost has moved.
    rest: Option<Level>,
    tasks: Vec<Task>,
    workers: Workers,
    started: bool,
}

/// What stays the same from round to round.
#[derive(Debug)]
struct Game {
    plan: Plan,
    symmetries: Symmetries,
    halo: Halo,
    inner: Vec<(Layout, Sources)>,
    pacman: PacmanTurn,
    pinned: Option<PinnedGhost>,
    /// The bit of each spot.
    bits: Vec<u32>,
    /// A batch of rows that hold every cell but the pinned ghost's.
    open: Vec<u64>,
    words: usize,
    rules: Rules,
    tuning: Tuning,
    budget: Budget,
}

impl Induction {
    /// Sets up the game for at least one ghost on at least one cell, or refuses it.
    pub fn new(
        field: &Field,
        ghosts: usize,
        rules: Rules,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut plan = Plan::new(field, ghosts, rules, tuning, budget)?;
        if tuning.reports_progress {
            budget.begin("positions", None);
        }
        let words = field.words();
        let table = |rows: usize| Words::zeroed(rows * words, budget);
        let tables = [table(plan.layout.own_rows)?, table(plan.layout.own_rows)?];
        let halo = table(plan.layout.halo_rows)?;
        let pacman = PacmanTurn::new(field, rules, tuning);
        let rest = plan.levels().1.first().map(|layout| Level::new(layout, words, budget)).transpose()?;
        let tasks = tasks::cut(&plan, tuning.task_rows.min(pacman.batch().max(TASK_WORDS / words)));
        // Waking a thread costs as much as some thousands of words.
        let useful = 1 + plan.layout.own_rows * words / (16 * tuning.task_rows);
        let workers = Workers::new(plan.threads.min(useful), &plan, words, rules, budget)?;
        let symmetries = Symmetries::new(&plan.chart, &plan.generators, budget)?;
        let mut inner = Vec::new();
        for layout in std::mem::take(&mut plan.inner) {
            let sources = Sources::new(&plan.chart, &plan.teams, &layout, None, budget)?;
            inner.push((layout, sources));
        }
        let tables_of = (&plan.chart, &plan.teams, &plan.layout);
        let pinned = plan.pinned.map(|torus| PinnedGhost::new((field, torus), tables_of, tuning, budget));
        let game = Game {
            halo: Halo::new(field, &plan, &symmetries, tuning, budget)?,
            bits: plan.chart.cells.iter().map(|&cell| field.bit(cell)).collect(),
            open: field.row(pinned.is_some().into()..field.graph.vertices()).repeat(pacman.batch()),
            pinned: pinned.transpose()?,
            plan,
            symmetries,
            inner,
            pacman,
            words,
            rules,
            tuning: *tuning,
            budget: budget.clone(),
        };
        Ok(Self { game, tables, halo, rest, tasks, workers, started: false })
    }

    /// The spot of each cell. Without symmetry, a team of spots has the row of its number.
    pub fn spots(&self) -> &[u32] {
        &self.game.plan.chart.spots
    }

    /// Plays the next round, the first call being round 0, and says whether a further one can change anything.
    ///
    /// `record` is kept equal to the table of the cells that are safe with the ghosts to move.
    pub fn play_round(&mut self, mut record: Option<&mut [u64]>) -> Result<bool, Limit> {
        let Self { game, tables, halo, rest, tasks, workers, started } = self;
        let started = std::mem::replace(started, true);
        if started {
            game.halo.refresh(&tables[0], halo, workers)?;
        }
        if let Some(pinned) = game.pinned.as_ref().filter(|_| started && !game.rules.lazy) {
            let [own, moved] = tables;
            let table = View { own, halo };
            let mut moved = &mut moved[..];
            let jobs =
                tasks.iter().map(|task| (task.rows.clone(), tasks::take(&mut moved, task, game.words)));
            workers.share(jobs, |(rows, safe), worker| {
                safe.copy_from_slice(&table.own[rows.start * game.words..rows.end * game.words]);
                pinned.step(table, rows, safe, &mut worker.room);
                Ok(())
            })?;
            tables.swap(0, 1);
            game.halo.refresh(&tables[0], halo, workers)?;
        }
        let [own, next] = tables;
        let (table, mut next) = (View { own, halo }, &mut next[..]);
        let due = tasks::due(tasks);
        let mut jobs = Vec::new();
        for (task, due) in tasks.iter_mut().zip(due) {
            let safe = tasks::take(&mut next, task, game.words);
            let record = record.as_mut().map(|record| tasks::take(record, task, game.words));
            // A task that is skipped has not changed itself, so both tables already hold its rows.
            if due || game.pinned.is_some() {
                jobs.push(Job { task, safe, record });
            }
        }
        if started {
            game.play(table, &mut jobs, rest.as_mut(), workers)?;
        } else {
            workers.share(jobs.iter_mut(), |job, worker| game.pacman_turn(job, false, worker))?;
        }
        tables.swap(0, 1);
        Ok(tasks.iter().any(|task| task.changed))
    }

    /// The first placement that has caught Pac-Man from every cell by now.
    pub fn winning_placement(&self) -> Option<Vec<Cell>> {
        let team = self.tasks.iter().filter_map(|task| task.winner.as_ref()).min()?;
        Some(self.game.pinned.iter().map(|_| 0).chain(team.iter().copied()).collect())
    }
}

/// A task with its rows in the next table, and in the record.
struct Job<'a> {
    task: &'a mut Task,
    safe: &'a mut [u64],
    record: Option<&'a mut [u64]>,
}

impl Game {
    /// Plays both turns for each job, so that Pac-Man's finds the rows still in the cache.
    fn play(
        &self,
        table: View<'_>,
        jobs: &mut [Job<'_>],
        rest: Option<&mut Level>,
        workers: &mut Workers,
    ) -> Result<(), Limit> {
        let Plan { chart, teams, layout, .. } = &self.plan;
        let (words, lazy, vectors) = (self.words, self.rules.lazy, self.tuning.vectors);
        let turn = GhostTurn { chart, teams, inner: &self.inner, words, lazy, vectors, budget: &self.budget };
        let finish = |job: &mut Job<'_>, worker: &mut Worker| {
            if let Some(pinned) = self.pinned.as_ref().filter(|_| lazy) {
                pinned.step(table, job.task.rows.clone(), job.safe, &mut worker.room);
            }
            self.pacman_turn(job, true, worker)
        };
        let Some(level) = rest else {
            return workers.share(jobs.iter_mut(), |job, worker| {
                for &lead in &job.task.leads {
                    let own = &layout.slabs[lead as usize].own;
                    let slab =
                        &mut job.safe[(own.start - job.task.rows.start) * words..][..own.len() * words];
                    turn.slab(layout, table, lead as usize, slab, &mut worker.levels)?;
                }
                finish(job, worker)
            });
        };
        for parts in jobs.chunk_by_mut(|a, b| a.task.leads == b.task.leads) {
            let rest = turn.begin_slab(layout, table, parts[0].task.leads[0] as usize, level, workers)?;
            workers.share(parts.iter_mut(), |job, worker| {
                turn.end_slab(layout, [table, rest], job.task, job.safe, &mut worker.levels)?;
                finish(job, worker)
            })?;
        }
        Ok(())
    }

    /// Looks for empty rows and plays Pac-Man's turn. Before the game has `started`, every open cell is safe.
    fn pacman_turn(&self, job: &mut Job<'_>, started: bool, worker: &mut Worker) -> Result<(), Limit> {
        let Job { task, safe, record } = job;
        let (words, last) = (self.words, self.plan.layout.ghosts - 1);
        let mut leads = task.leads[1..].iter();
        let team = &mut task.first_team.clone()[..];
        let mut records = record.as_mut().map(|record| record.chunks_mut(self.open.len()));
        let mut weight = 0;
        for rows in safe.chunks_mut(self.open.len()) {
            self.budget.check_time()?;
            let open = &mut worker.room.open[..rows.len()];
            open.copy_from_slice(&self.open[..rows.len()]);
            for (open, row) in open.chunks_exact_mut(words).zip(rows.chunks_exact(words)) {
                for &spot in &*team {
                    let bit = self.bits[spot as usize];
                    open[bit as usize / 64] &= !(1 << (bit % 64));
                }
                if (if started { row } else { &*open }).iter().all(|&word| word == 0) {
                    let placements = self.symmetries.placements(&self.plan.chart, team);
                    task.winner = placements.chain(task.winner.take()).min();
                }
                let lead = team[last];
                teams::advance(team);
                if team[last] != lead {
                    team[last] = leads.next().copied().unwrap_or(lead);
                }
            }
            if !started {
                rows.copy_from_slice(open);
            }
            if let Some(record) = records.as_mut().and_then(Iterator::next) {
                record.copy_from_slice(rows);
            }
            weight += u128::from(self.pacman.play(rows, &mut worker.room, &self.budget)?);
        }
        task.weigh(weight);
        if self.tuning.reports_progress {
            self.budget.advance(task.rows.len() as u64 * self.bits.len() as u64);
        }
        Ok(())
    }
}
