//! Solves a stream of graphs on all cores: batch by batch, in constant memory, with the output in input order.

use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::results::{Job, Printer, Results, Subject};
use crate::base::{Budget, Result};
use crate::board::graph6::Code;
use crate::formats::{Batch, Entry, Stream};
use crate::solve::SmallSolver;

/// Batches are sized to take about this long, so that hard graphs are printed soon and easy ones in bulk.
const BATCH_TIME: Duration = Duration::from_millis(50);
const LARGEST_BATCH: usize = 1 << 15;

/// Graphs differ in cost, so each thread gets several pieces of a batch.
const PIECES_PER_THREAD: usize = 8;

/// What one thread needs from graph to graph.
struct Worker {
    solver: SmallSolver,
    rows: [u64; 64],
}

impl Worker {
    fn new() -> Self {
        Self { solver: SmallSolver::default(), rows: [0; 64] }
    }

    fn solve(&mut self, entry: &Entry, job: &Job, results: &mut Results, budget: &Budget) -> Result<()> {
        budget.check_time()?;
        let solution = match Code::parse(entry.word).ok().and_then(|code| code.rows(&mut self.rows)) {
            Some(rows) => self.solver.solve(rows, &job.question, budget)?,
            None => super::solution(&entry.board(budget)?, &job.question, budget)?,
        };
        results.add(Subject::Line(entry), &solution, budget)
    }
}

/// The output for a run of a batch's graphs.
struct Piece<'a> {
    results: Results<'a>,
    /// Each graph that failed: its index in the batch, and how much output comes before it.
    failed: Vec<(usize, usize)>,
}

impl Piece<'_> {
    fn solve(&mut self, batch: &Batch, range: Range<usize>, job: &Job, budget: &Budget) {
        let mut worker = Worker::new();
        for (index, entry) in range.clone().zip(batch.entries(range)) {
            if worker.solve(&entry, job, &mut self.results, budget).is_err() {
                self.failed.push((index, self.results.lines.len()));
            }
        }
    }
}

/// Solves and prints every graph of `stream`, which is called `name`.
pub fn solve_all<'a>(
    stream: &mut Stream,
    name: &str,
    job: &'a Job,
    printer: &mut Printer<'a>,
    budget: &Budget,
) -> Result<()> {
    let threads = rayon::current_num_threads();
    let new_piece = |_| Piece { results: Results::new(job), failed: Vec::new() };
    let mut pieces: Vec<Piece> = (0..threads * PIECES_PER_THREAD).map(new_piece).collect();
    let mut batch = Batch::default();
    let (mut size, mut done) = (threads, 0);
    loop {
        if let Err(error) = stream.fill(&mut batch, size) {
            return printer.fail(stream.next_position(), name, None, &error);
        }
        if batch.is_empty() {
            return Ok(());
        }
        let began = Instant::now();
        let each = batch.len().div_ceil(pieces.len());
        let used = &mut pieces[..batch.len().div_ceil(each)];
        used.par_iter_mut().with_max_len(1).enumerate().for_each(|(number, piece)| {
            piece.solve(&batch, number * each..batch.len().min((number + 1) * each), job, budget);
        });
        let fitting = batch.len() as f64 * BATCH_TIME.as_secs_f64() / began.elapsed().as_secs_f64();
        size = (fitting as usize).min(2 * size).clamp(threads, LARGEST_BATCH.max(threads));
        for piece in used {
            print(piece, &batch, job, printer, budget)?;
        }
        printer.flush()?;
        done += batch.len() as u64;
        budget.begin("graphs", None);
        budget.advance(done);
    }
}

/// Passes on a piece's output. A graph that failed is tried again alone, since others may have held the memory that
/// it needed, and results must not depend on the threads.
fn print<'a>(
    piece: &mut Piece<'a>,
    batch: &Batch,
    job: &Job,
    printer: &mut Printer<'a>,
    budget: &Budget,
) -> Result<()> {
    let mut copied = 0;
    for (index, before) in piece.failed.drain(..) {
        printer.results.lines.extend_from_slice(&piece.results.lines[copied..before]);
        copied = before;
        for entry in batch.entries(index..index + 1) {
            if let Err(error) = Worker::new().solve(&entry, job, &mut printer.results, budget) {
                printer.fail(entry.position, &entry.name(), Some(&entry), &error)?;
            }
        }
    }
    printer.results.lines.extend_from_slice(&piece.results.lines[copied..]);
    printer.results.absorb(&mut piece.results);
    Ok(())
}
