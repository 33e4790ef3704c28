//! What an audit found about each claim.

use serde::{Deserialize, Serialize, Serializer};

use super::{Exit, Header};
use crate::base::{Error, Result};
use crate::board::Provenance;
use crate::chase::Rules;

/// The kinds of claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClaimKind {
    /// A strategy wins on some boards.
    Strategy,
    /// So many placements of the ghosts win.
    Placements,
    /// A lemma is true on some boards.
    Lemma,
    /// The counts of states, starts or placements are right.
    Counts,
    /// The cop number of some boards is right.
    CopNumber,
    /// A strategy wins on every size, or two strategies settle the cop number of every size.
    Proof,
    /// A command prints certain fields.
    Command,
    /// The claim is only listed.
    Untested,
}

/// The outcome that the author of a claim expects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expected {
    /// It is true on every board tried.
    Holds,
    /// It is false on at least one.
    Refuted,
}

/// What became of a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ClaimVerdict {
    /// It is true on every board tried.
    Holds,
    /// It is false on at least one.
    Refuted,
    /// It is only listed.
    Untested,
    /// A limit or bad input stood in the way.
    Unknown,
}

/// A claim, as its file words it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Claim {
    /// Its name, which no other claim of the file has.
    pub id: String,
    /// How it is tried.
    pub kind: ClaimKind,
    /// What is claimed, in the author's words.
    pub statement: String,
    /// Absent if it is not tested.
    pub expected: Option<Expected>,
    /// The file, the line and the id, for messages.
    pub(crate) place: String,
    /// The section of the report that it opens.
    pub(crate) section: Option<String>,
    pub(crate) source: Option<String>,
    pub(crate) note: Option<String>,
    /// The id of an earlier claim that this one mends.
    pub(crate) repairs: Option<String>,
    pub(crate) setting: Setting,
}

/// What a claim is tried with, and on what.
#[derive(Debug, Clone, Default)]
pub(crate) struct Setting {
    pub strategies: Vec<String>,
    /// Boards, sweeps and files as the claim writes them, or the sizes of a proof.
    pub boards: Vec<String>,
    /// The ghosts' starts in words, if they follow a strategy.
    pub starts: Option<String>,
    pub rules: Rules,
    /// Each claimed quantity in words, such as "rounds at most `9`".
    pub quantities: Vec<String>,
    pub lemma: Option<String>,
    /// Python that the claim adds to its strategy.
    pub code: Option<String>,
}

/// One board, one proof, or one run of a command.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Trial {
    /// The board, the sizes or the command line.
    pub name: String,
    /// Whether the claim is true here.
    pub holds: bool,
    /// What was found, as a clause.
    pub finding: String,
    /// The lemmas that are true here only because a condition in them never arises.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vacuous_lemmas: Vec<String>,
    /// What was read, if the board came from a file.
    #[serde(flatten)]
    pub provenance: Option<Provenance>,
}

impl Trial {
    pub(crate) fn new(name: &str, holds: bool, finding: String) -> Self {
        Self { name: name.into(), holds, finding, vacuous_lemmas: Vec::new(), provenance: None }
    }
}

/// A play that shows a claim to be false.
#[derive(Debug, Clone)]
pub(crate) struct Picture {
    pub caption: String,
    pub svg: String,
}

/// All that was found about a claim.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Findings {
    /// Empty if the claim is not tested.
    pub trials: Vec<Trial>,
    /// How the outcome differs from the expected one, if it does.
    pub surprise: Option<String>,
    /// The sentences of the theorem, if the claim is proved for every size that it names.
    pub theorem: Option<Vec<String>>,
    /// Whether that theorem is about a range of sizes, and not about all of them.
    pub(crate) is_for_a_range: bool,
    /// Drawn on the smallest board where the claim fails.
    pub(crate) picture: Option<Picture>,
}

impl Findings {
    /// The trials in which the claim is false.
    pub fn failures(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| !trial.holds)
    }
}

/// A claim that has been tried.
#[derive(Debug)]
#[non_exhaustive]
pub struct ClaimReport {
    /// What was claimed.
    pub claim: Claim,
    /// An error if a limit or bad input was met on any board.
    pub findings: Result<Findings>,
}

impl ClaimReport {
    /// What became of the claim.
    pub fn verdict(&self) -> ClaimVerdict {
        match &self.findings {
            Err(_) => ClaimVerdict::Unknown,
            Ok(findings) if findings.trials.is_empty() => ClaimVerdict::Untested,
            Ok(findings) if findings.failures().next().is_some() => ClaimVerdict::Refuted,
            Ok(_) => ClaimVerdict::Holds,
        }
    }

    /// Whether it came out as its file expects.
    pub fn is_as_expected(&self) -> bool {
        self.exit() == Exit::Success
    }

    /// Whether it is proved for every size that it names.
    pub fn is_proved(&self) -> bool {
        self.findings.as_ref().is_ok_and(|findings| findings.theorem.is_some())
    }

    /// How an audit of this claim alone ends.
    pub fn exit(&self) -> Exit {
        match &self.findings {
            Ok(findings) if findings.surprise.is_none() => Exit::Success,
            Ok(_) => Exit::Refuted,
            Err(error) => error.into(),
        }
    }
}

impl Serialize for ClaimReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            header: Header,
            claim: &'a str,
            kind: ClaimKind,
            statement: &'a str,
            expected: Option<Expected>,
            verdict: ClaimVerdict,
            as_expected: bool,
            proved: bool,
            reason: Option<String>,
            trials: Option<&'a [Trial]>,
        }
        let (claim, findings) = (&self.claim, self.findings.as_ref());
        let fields = Fields {
            header: Header::named(claim.setting.boards.join(" ")),
            claim: &claim.id,
            kind: claim.kind,
            statement: &claim.statement,
            expected: claim.expected,
            verdict: self.verdict(),
            as_expected: self.is_as_expected(),
            proved: self.is_proved(),
            reason: findings.err().map(Error::to_string),
            trials: findings.ok().map(|findings| &findings.trials[..]),
        };
        fields.serialize(serializer)
    }
}
