//! The ways a job ends without an answer.

use super::words::bytes;

/// The result of anything that can meet bad input or a limit.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong. The message names the cause, and the cure where there is one.
    #[error("{0}")]
    Input(String),
    /// The input is fine, but the job did not fit in a limit.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// Standard output could not be written.
    #[error("cannot write the results: {0}")]
    Output(std::io::Error),
}

impl Error {
    /// Bad input, with a message for the user.
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// An error of the same kind, with the same message.
    pub(crate) fn copy(&self) -> Self {
        match self {
            Self::Input(message) => Self::Input(message.clone()),
            Self::Limit(limit) => Self::Limit(limit.clone()),
            Self::Output(error) => Self::Output(std::io::Error::new(error.kind(), error.to_string())),
        }
    }

    /// Puts `place` before the message: a file, a flag or a board. A limit that ends the whole run has no place.
    pub(crate) fn at(self, place: &str) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::Limit(limit) if !limit.ends_the_run() => Limit::Other(format!("{place}: {limit}")).into(),
            other => other,
        }
    }
}

/// A limit that a job reached. It says nothing about who wins.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The job was refused before it began.
    #[error("this job needs at least {} of memory, and the budget is {} (--memory sets it)", bytes(*needed), bytes(u128::from(*budget)))]
    Memory {
        /// Bytes that the job needs at least: a later stage may need more. `u128::MAX` stands for anything larger.
        needed: u128,
        /// Bytes that it may use.
        budget: u64,
    },
    /// The job grew past the budget while it ran.
    #[error("this job outgrew its memory budget of {} (--memory sets it)", bytes(u128::from(*budget)))]
    Outgrew {
        /// Bytes that it may use.
        budget: u64,
    },
    /// The time-out passed.
    #[error("the time-out of {seconds} s passed (--timeout sets it)")]
    Timeout {
        /// The time that was allowed.
        seconds: f64,
    },
    /// [`Budget::cancel`](crate::Budget::cancel) was called.
    #[error("the job was cancelled")]
    Cancelled,
    /// Another stated limit, in words.
    #[error("{0}")]
    Other(String),
}

impl Limit {
    /// Whether it ends the whole run, and not just the work on one board.
    pub fn ends_the_run(&self) -> bool {
        matches!(self, Self::Timeout { .. } | Self::Cancelled)
    }
}
