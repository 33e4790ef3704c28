//! The one loop over the boards of a sweep or a stream.

use crate::base::{Budget, Error, Result};
use crate::board::{Board, Lattice};
use crate::formats::Boards;
use crate::report::Header;

/// What a job gave on one board of its input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Attempt<R> {
    /// The board's place in the whole input, from 0.
    pub position: u64,
    /// The board's name, and what was read if it came from a file.
    pub header: Header,
    /// The report, or why there is none.
    pub outcome: Result<R>,
    pub(crate) lattice: Option<Lattice>,
}

/// The reports of a job, one for each board and in input order. Each is computed when it is asked for, and a board
/// that fails does not end the sweep.
pub struct Sweep<'a, R> {
    pub(crate) boards: Boards,
    budget: Budget,
    job: Box<dyn FnMut(Board) -> Result<R> + Send + 'a>,
}

impl<'a, R> Sweep<'a, R> {
    pub(crate) fn new(
        boards: Boards,
        budget: &Budget,
        job: impl FnMut(Board) -> Result<R> + Send + 'a,
    ) -> Self {
        Self { boards, budget: budget.clone(), job: Box::new(job) }
    }

    /// The name of the whole input: the sweep, or the file.
    pub fn name(&self) -> &str {
        self.boards.name()
    }

    /// Whether more than one board may come.
    pub fn has_several(&self) -> bool {
        self.boards.is_sweep()
    }

    /// The report on the only board. It is an error if there are more, or none.
    pub fn single(mut self) -> Result<R> {
        (self.job)(self.boards.one()?)
    }
}

impl<R> Iterator for Sweep<'_, R> {
    type Item = Attempt<R>;

    fn next(&mut self) -> Option<Attempt<R>> {
        let (name, board) = self.boards.next()?;
        let header = board.as_ref().map_or_else(|_| Header::named(name), Header::from);
        let lattice = board.as_ref().ok().and_then(Board::lattice);
        let outcome = board.and_then(|board| {
            self.budget.check_time().map_err(Error::from)?;
            (self.job)(board)
        });
        Some(Attempt { position: self.boards.position(), header, outcome, lattice })
    }
}
