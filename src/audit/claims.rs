//! Claims that are ready to be tried.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::command::Run;
use super::figure::Figure;
use crate::base::{Budget, Error, Result};
use crate::board::{Board, Surface};
use crate::chase::Rules;
use crate::formats::{Boards, ReadOptions};
use crate::strategy::{Start, Strategy};

/// A file of claims.
#[derive(Debug)]
pub struct Audit {
    pub title: String,
    pub introduction: String,
    pub claims: Vec<Claim>,
    /// What its paths are relative to.
    pub(super) folder: PathBuf,
}

#[derive(Debug)]
pub struct Claim {
    pub id: String,
    pub line: usize,
    pub kind: Kind,
    pub statement: String,
    /// The section that it opens.
    pub section: Option<String>,
    pub source: Option<String>,
    pub note: Option<String>,
    /// The id of an earlier claim.
    pub repairs: Option<String>,
    /// Absent if it is not tested.
    pub expected: Option<Expected>,
    /// The names of all the boards where it is expected to fail.
    pub fails_on: Option<BTreeSet<String>>,
    pub method: Method,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Strategy,
    Placements,
    Lemma,
    Counts,
    CopNumber,
    Proof,
    Command,
    Untested,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expected {
    Holds,
    Refuted,
}

/// How a claim is tried.
#[derive(Debug)]
pub enum Method {
    Boards(Box<Test>),
    Proof(Goal),
    Command(Vec<Run>),
    Untested,
}

/// What must be true on each of some boards.
#[derive(Debug)]
pub struct Test {
    /// Names, sweeps and paths, as they are written.
    pub boards: Vec<String>,
    pub rules: Rules,
    pub question: Question,
}

#[derive(Debug)]
pub enum Question {
    Captures {
        contender: Contender,
        rounds: Option<Figure>,
        states: Option<Figure>,
    },
    Placements {
        contender: Contender,
        winning: Figure,
    },
    /// Without a name, every lemma is claimed. `code` is already part of the strategy.
    Lemma {
        contender: Contender,
        name: Option<String>,
        code: Option<String>,
    },
    Counts {
        contender: Contender,
        states: Option<Figure>,
        starts: Option<Figure>,
        placements: Option<Figure>,
    },
    CopNumber {
        cop_number: Figure,
        capture_time: Option<Figure>,
    },
}

/// A strategy, under the name that the file gives it, and its starts.
#[derive(Debug)]
pub struct Contender {
    pub strategy: Strategy,
    pub start: Start,
}

/// What must be true on every size.
#[derive(Debug)]
pub struct Goal {
    pub contender: Contender,
    pub surface: Surface,
    pub rules: Rules,
}

impl Method {
    /// What it is tried on, as the file writes it.
    pub fn boards(&self) -> String {
        match self {
            Self::Boards(test) => test.boards.join(" "),
            Self::Proof(goal) => goal.surface.name().into(),
            Self::Command(_) | Self::Untested => String::new(),
        }
    }
}

impl Question {
    pub fn contender(&self) -> Option<&Contender> {
        match self {
            Self::Captures { contender, .. }
            | Self::Placements { contender, .. }
            | Self::Lemma { contender, .. }
            | Self::Counts { contender, .. } => Some(contender),
            Self::CopNumber { .. } => None,
        }
    }
}

/// The boards that `spec` stands for. Their names do not depend on where the audit is run from.
pub fn open_boards(
    spec: &str,
    folder: &Path,
    budget: &Budget,
) -> Result<impl Iterator<Item = (String, Result<Board>)> + use<>> {
    let path = folder.join(spec);
    let is_path = path.exists() || spec == "-" || Path::new(spec).is_file();
    let boards =
        Boards::open(&if is_path { &path } else { Path::new(spec) }.into(), &ReadOptions::default(), budget)?;
    let (spec, path) = (spec.to_owned(), path.to_string_lossy().into_owned());
    let mut boards = boards.peekable();
    if boards.peek().is_none() {
        return Err(Error::input(format!("{} holds no board", crate::base::words::printable(&spec))));
    }
    Ok(boards.map(move |(name, board)| match name.strip_prefix(&path) {
        Some(rest) => {
            let name = format!("{spec}{rest}");
            (name.clone(), board.map(|board| Board::new(name, board.shape().clone())))
        }
        None => (name, board),
    }))
}
