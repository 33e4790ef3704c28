//! Runs a file of claims. `docs/audit.md` describes the file.

mod command;
mod entry;
mod file;
mod method;
mod quantity;
mod theorem;
mod trials;

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

pub use command::CommandRunner;
use method::Method;

use crate::base::words::{did_you_mean, printable, some_of};
use crate::base::{Budget, Error, Input, Result};
use crate::report::audit::{Claim, ClaimReport, Expected, Findings};

/// What [`audit`] is asked.
#[non_exhaustive]
pub struct AuditRequest<'a> {
    /// The file of claims. Paths in it are relative to its folder, and its encoding is the default for those files.
    pub claims: Input,
    /// The ids of the claims to try. If there are none, all are tried.
    pub only: Vec<String>,
    /// Without it, a `command` claim is bad input.
    pub commands: Option<&'a dyn CommandRunner>,
}

impl AuditRequest<'_> {
    /// A request to try every claim of a file.
    pub fn new(claims: Input) -> Self {
        Self { claims, only: Vec::new(), commands: None }
    }
}

/// The reports on the claims of a file, in its order. Each claim is tried when its report is asked for.
pub struct Audit<'a> {
    /// The file's title.
    pub title: String,
    /// The paragraphs that open its report.
    pub introduction: String,
    pending: VecDeque<Planned<'a>>,
    files: BTreeSet<PathBuf>,
    budget: Budget,
}

/// A claim that is ready to be tried.
struct Planned<'a> {
    claim: Claim,
    method: Method<'a>,
    /// The names of all the boards where it is expected to fail.
    fails_on: Option<BTreeSet<String>>,
}

/// Reads a file of claims, and refuses what is wrong with it before anything is tried.
///
/// ```
/// use ghostcheck::jobs::{self, AuditRequest};
/// use ghostcheck::report::audit::ClaimVerdict;
/// use ghostcheck::{Budget, Input};
///
/// let claims = r#"
/// format = 1
///
/// [[claim]]
/// id = "tori"
/// statement = "A torus needs three ghosts."
/// expect = "refuted"
/// kind = "cop_number"
/// boards = "torus:3..4"
/// cop_number = 3
/// fails_on = "torus:3x3"
/// "#;
/// let request = AuditRequest::new(Input::in_memory("claims.toml", claims));
/// let report = jobs::audit(&request, &Budget::default())?.next().unwrap();
/// assert_eq!(report.verdict(), ClaimVerdict::Refuted);
/// assert!(report.is_as_expected());
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn audit<'a>(request: &AuditRequest<'a>, budget: &Budget) -> Result<Audit<'a>> {
    let mut audit = file::read(request, budget)?;
    let ids = || audit.claims().map(|claim| claim.id.as_str());
    if let Some(id) = request.only.iter().find(|id| !ids().any(|known| known == *id)) {
        let (name, suggestion) = (request.claims.shown(), did_you_mean(id, ids()));
        return Err(Error::input(format!("{name} has no claim `{}`.{suggestion}", printable(id))));
    }
    audit.pending.retain(|planned| request.only.is_empty() || request.only.contains(&planned.claim.id));
    Ok(audit)
}

impl Audit<'_> {
    /// The claims that are still to be tried.
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.pending.iter().map(|planned| &planned.claim)
    }

    /// The strategies and boards that the claims name, where they are files.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }
}

impl Iterator for Audit<'_> {
    type Item = ClaimReport;

    fn next(&mut self) -> Option<ClaimReport> {
        let planned = self.pending.pop_front()?;
        let findings = planned.method.findings(&self.budget);
        let findings =
            findings.map(|findings| Findings { surprise: planned.surprise(&findings), ..findings });
        Some(ClaimReport { claim: planned.claim, findings })
    }
}

impl Planned<'_> {
    /// How the findings differ from what is expected, if they do.
    fn surprise(&self, findings: &Findings) -> Option<String> {
        let failed: Vec<&str> = findings.failures().map(|trial| trial.name.as_str()).collect();
        match (self.claim.expected?, &self.fails_on) {
            (Expected::Holds, _) => (!failed.is_empty()).then(|| "it was expected to hold".into()),
            (Expected::Refuted, None) => failed.is_empty().then(|| "it was expected to be refuted".into()),
            (Expected::Refuted, Some(boards)) => {
                let failed_set: BTreeSet<&str> = failed.iter().copied().collect();
                let extra: Vec<&str> = failed.into_iter().filter(|name| !boards.contains(*name)).collect();
                let missed: Vec<&str> =
                    boards.iter().map(String::as_str).filter(|name| !failed_set.contains(name)).collect();
                let clauses =
                    [("it was not expected to fail on", extra), ("it was expected to fail on", missed)];
                let clauses = clauses.iter().filter(|(_, names)| !names.is_empty());
                clauses
                    .map(|(clause, names)| format!("{clause} {}", some_of(names)))
                    .reduce(|a, b| format!("{a}, and {b}"))
            }
        }
    }
}
