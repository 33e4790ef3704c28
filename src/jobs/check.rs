//! The `check` job.

use crate::base::words::printable;
use crate::base::{Budget, Input, Result};
use crate::board::Board;
use crate::certificate::{self, Established, Outcome};
use crate::prove::Simplex;
use crate::report::{CheckReport, Valid};
use crate::strategy::Strategy;

/// What to [`check`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CheckRequest {
    /// A certificate, as a job wrote it or unpacked.
    pub certificate: Input,
    /// Reject the certificate unless it is about this board, with the same vertices in the same order.
    pub board: Option<Board>,
    /// Reject the certificate unless it is about this strategy.
    pub strategy: Option<Strategy>,
}

impl CheckRequest {
    /// A request that takes the board and the strategy from the certificate.
    pub fn new(certificate: Input) -> Self {
        Self { certificate, board: None, strategy: None }
    }
}

/// Checks a certificate without trusting the engines that wrote it. A wrong or damaged certificate gives a report.
/// An error is a limit, or a file that is no certificate.
///
/// ```
/// use ghostcheck::jobs::{CheckRequest, VerifyRequest, check, verify_with_certificate};
/// use ghostcheck::{Budget, Input, Strategy};
///
/// let (request, budget) = (VerifyRequest::new(Strategy::load("bands")?), Budget::default());
/// let mut file = Vec::new();
/// verify_with_certificate(&request, "grid:4x4".parse()?, &mut file, &budget)?.1?;
/// assert!(check(CheckRequest::new(Input::in_memory("whole", &file)), &budget)?.outcome.is_ok());
/// assert!(check(CheckRequest::new(Input::in_memory("cut", &file[..40])), &budget)?.outcome.is_err());
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn check(request: CheckRequest, budget: &Budget) -> Result<CheckReport> {
    let CheckRequest { certificate, board, strategy } = request;
    let file = certificate.shown();
    let outcome = match certificate::check::<Simplex>(&file, certificate.open()?, budget)? {
        Outcome::Valid(established) => match mismatch(&established, board.as_ref(), strategy.as_ref()) {
            Some(reason) => Err(reason),
            None => Ok(Box::new(Valid::new(*established, board, strategy))),
        },
        Outcome::Rejected(reason) => Err(reason),
    };
    Ok(CheckReport { file, outcome })
}

/// Why the certificate is not about the board and the strategy that were asked for, if it is not.
fn mismatch(established: &Established, board: Option<&Board>, strategy: Option<&Strategy>) -> Option<String> {
    let source = established.strategy.as_ref().map(Strategy::source);
    let other_board = board
        .filter(|board| !established.is_about(board))
        .map(|board| format!("the board {}, with the same vertices in the same order", board.name()));
    let other_strategy = strategy
        .filter(|given| source != Some(given.source()))
        .map(|given| format!("the strategy {}", given.name()));
    other_board.or(other_strategy).map(|other| format!("it is not about {}", printable(&other)))
}
