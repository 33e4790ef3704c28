//! Hands jobs to threads in order, each thread with its own scratch space.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::ghosts::InnerTable;
use super::pacman::Scratch;
use super::plan::Plan;
use crate::base::{Budget, Limit};
use crate::chase::Rules;

#[derive(Debug)]
pub struct Worker {
    pub levels: Vec<InnerTable>,
    pub scratch: Scratch,
}

#[derive(Debug)]
pub struct Workers {
    workers: Vec<Worker>,
    budget: Budget,
}

impl Workers {
    pub fn new(
        count: usize,
        plan: &Plan,
        words: usize,
        rules: Rules,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let worker = |_| {
            let levels = plan.levels().0.iter().map(|layout| InnerTable::new(layout, words, budget));
            Ok(Worker {
                levels: levels.collect::<Result<_, _>>()?,
                scratch: Scratch::new(words, rules, budget)?,
            })
        };
        Ok(Self { workers: (0..count).map(worker).collect::<Result<_, Limit>>()?, budget: budget.clone() })
    }

    /// Does every job. Jobs that are close in the list read the same slabs, so taking them in order shares the cache.
    pub fn share<Job>(
        &mut self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job, &mut Worker) -> Result<(), Limit> + Sync,
    ) -> Result<(), Limit> {
        let useful = jobs.size_hint().1.unwrap_or(usize::MAX).clamp(1, self.workers.len());
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |worker: &mut Worker| {
            while let Some(job) = next() {
                self.budget.check_time()?;
                work(job, worker)?;
            }
            Ok(())
        };
        match &mut self.workers[..useful] {
            [alone] => drain(alone),
            workers => workers.par_iter_mut().try_for_each(drain),
        }
    }
}
