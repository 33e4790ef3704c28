//! Reads a file of claims, and refuses what is wrong with it before anything is run.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::claims::{Audit, Claim, Contender, Expected, Goal, Kind, Method, Question, Test, open_boards};
use super::command::{Run, Runner};
use super::figure::Figure;
use crate::base::words::{did_you_mean, printable};
use crate::base::{Budget, Error, Result, text};
use crate::board::Surface;
use crate::chase::Rules;
use crate::strategy::{BUNDLED, Strategy};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 4 << 20;

/// An id is also the name of a picture's file.
const LONGEST_ID: usize = 100;

/// Read first, so that a later format is named as the cause, and not one of its keys.
#[derive(Deserialize)]
struct Versioned {
    format: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    title: Option<String>,
    #[serde(default)]
    introduction: String,
    #[serde(default)]
    claim: Vec<Spanned<Entry>>,
}

/// A claim as it is written. Its kind takes the keys that it uses, and any left over are refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: String,
    statement: String,
    kind: Kind,
    section: Option<String>,
    source: Option<String>,
    note: Option<String>,
    repairs: Option<String>,
    expect: Option<Expected>,
    strategy: Option<String>,
    boards: Option<OneOrMore>,
    fails_on: Option<OneOrMore>,
    start: Option<String>,
    rules: Option<Switches>,
    surface: Option<Surface>,
    lemma: Option<String>,
    code: Option<String>,
    rounds: Option<Figure>,
    states: Option<Figure>,
    starts: Option<Figure>,
    placements: Option<Figure>,
    winning: Option<Figure>,
    cop_number: Option<Figure>,
    capture_time: Option<Figure>,
    run: Option<Vec<Run>>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
pub enum OneOrMore {
    One(String),
    More(Vec<String>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Switches {
    lazy: bool,
    pacman_must_move: bool,
    pacman_speed: Option<std::num::NonZeroU32>,
}

impl Audit {
    /// Reads the file at `path`, with the strategies that it names. `runner` says which commands may be run.
    pub fn read(path: &Path, runner: &Runner, budget: &Budget) -> Result<Self> {
        let (name, source) = (text::name(path), text::read(path, MAX_BYTES)?);
        let line_ends: Vec<usize> = source.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_at = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
        let malformed = |error: toml::de::Error| {
            let line = error.span().map(|span| format!(", line {}", line_at(span.start))).unwrap_or_default();
            Error::input(format!("{name}{line}: {}", explained(error.message())))
        };
        match toml::from_str::<Versioned>(&source).map_err(malformed)?.format {
            Some(FORMAT) => {}
            Some(other) => {
                return Err(Error::input(format!(
                    "{name} has format {other}, and this ghostcheck reads format {FORMAT}"
                )));
            }
            None => {
                return Err(Error::input(format!(
                    "{name} is not a file of claims: one begins with `format = {FORMAT}`"
                )));
            }
        }
        let file: File = toml::from_str(&source).map_err(malformed)?;
        if file.claim.is_empty() {
            return Err(Error::input(format!("{name} has no claims: each begins with `[[claim]]`")));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (mut claims, mut ids) = (Vec::new(), BTreeSet::new());
        for entry in file.claim {
            budget.check_time()?;
            let (line, entry) = (line_at(entry.span().start), entry.into_inner());
            let place = format!("{name}, line {line}, claim `{}`", printable(&entry.id));
            let claim =
                entry.into_claim(line, &ids, Surroundings { folder, runner, budget }).map_err(|error| {
                    match error {
                        Error::Input(why) => Error::input(format!("{place}: {why}")),
                        other => other,
                    }
                })?;
            ids.insert(claim.id.clone());
            claims.push(claim);
        }
        Ok(Self {
            title: file.title.unwrap_or_else(|| "Audit".into()),
            introduction: file.introduction,
            claims,
            folder: folder.into(),
        })
    }
}

/// serde's message, with its list of known names cut down to the likely one where there is one.
fn explained(message: &str) -> String {
    let message = printable(
        &message
            .trim()
            .replace('\n', ", ")
            .replace(" field `", " key `")
            .replace("unknown variant", "unknown value"),
    );
    let mut names = message.split('`').skip(1).step_by(2);
    let suggestion = names.next().map(|given| did_you_mean(given, names)).unwrap_or_default();
    match message.split_once(", expected") {
        Some((unknown, _)) if unknown.starts_with("unknown") && !suggestion.is_empty() => {
            format!("{unknown}.{suggestion}")
        }
        _ => message,
    }
}

#[derive(Clone, Copy)]
struct Surroundings<'a> {
    folder: &'a Path,
    runner: &'a Runner,
    budget: &'a Budget,
}

impl Entry {
    fn into_claim(mut self, line: usize, earlier: &BTreeSet<String>, around: Surroundings) -> Result<Claim> {
        let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
        if !(1..=LONGEST_ID).contains(&self.id.len()) || !self.id.chars().all(is_plain) {
            return Err(Error::input(format!(
                "an id has 1 to {LONGEST_ID} lower-case letters, digits, `-` and `_`"
            )));
        }
        if earlier.contains(&self.id) {
            return Err(Error::input("an earlier claim has this id"));
        }
        if let Some(id) = self.repairs.as_ref().filter(|id| !earlier.contains(*id)) {
            let suggestion = did_you_mean(id, earlier.iter().map(String::as_str));
            return Err(Error::input(format!(
                "it repairs `{}`, which is no earlier claim.{suggestion}",
                printable(id)
            )));
        }
        let method = self.method(around)?;
        let expected =
            (self.kind != Kind::Untested).then(|| needed(self.expect.take(), "expect")).transpose()?;
        let fails_on = self.fails_on.take_if(|_| matches!(method, Method::Boards(_)));
        if fails_on.is_some() && expected != Some(Expected::Refuted) {
            return Err(Error::input("`fails_on` goes with `expect = \"refuted\"`"));
        }
        let fails_on = fails_on.map(|boards| names(&boards.list("fails_on")?, around)).transpose()?;
        if let Some(key) = self.left_over() {
            return Err(Error::input(format!("`{key}` has no place in a claim of this kind")));
        }
        let Self { id, statement, kind, section, source, note, repairs, .. } = self;
        Ok(Claim { id, line, kind, statement, section, source, note, repairs, expected, fails_on, method })
    }

    fn method(&mut self, around: Surroundings) -> Result<Method> {
        let question = match self.kind {
            Kind::Strategy => Question::Captures {
                contender: self.contender(None, around)?,
                rounds: self.rounds.take(),
                states: self.states.take(),
            },
            Kind::Placements if self.start.is_some() => {
                return Err(Error::input("it is about every placement, so it takes no `start`"));
            }
            Kind::Placements => {
                self.start = Some("any".into());
                Question::Placements {
                    contender: self.contender(None, around)?,
                    winning: needed(self.winning.take(), "winning")?,
                }
            }
            Kind::Lemma => {
                let (name, code) = (self.lemma.take(), self.code.take());
                needed(name.as_ref().or(code.as_ref()), "lemma` or `code")?;
                Question::Lemma { contender: self.contender(code.as_deref(), around)?, name, code }
            }
            Kind::Counts => {
                let (states, starts, placements) =
                    (self.states.take(), self.starts.take(), self.placements.take());
                needed(
                    states.as_ref().or(starts.as_ref()).or(placements.as_ref()),
                    "states`, `starts` or `placements",
                )?;
                Question::Counts { contender: self.contender(None, around)?, states, starts, placements }
            }
            Kind::CopNumber => Question::CopNumber {
                cop_number: needed(self.cop_number.take(), "cop_number")?,
                capture_time: self.capture_time.take(),
            },
            Kind::Proof => {
                let surface = needed(self.surface.take(), "surface")?;
                return Ok(Method::Proof(Goal {
                    contender: self.contender(None, around)?,
                    surface,
                    rules: self.rules(),
                }));
            }
            Kind::Command => {
                let runs = needed(self.run.take().filter(|runs| !runs.is_empty()), "run")?;
                runs.iter().try_for_each(|run| around.runner.admit(run))?;
                return Ok(Method::Command(runs));
            }
            Kind::Untested => return needed(self.note.as_ref(), "note").map(|_| Method::Untested),
        };
        let boards = needed(self.boards.take(), "boards")?.list("boards")?;
        for spec in &boards {
            // A limit belongs to this claim alone, and is met again when it is tried.
            if let Err(error @ Error::Input(_)) = open_boards(spec, around.folder, around.budget) {
                return Err(error);
            }
        }
        Ok(Method::Boards(Test { boards, rules: self.rules(), question }.into()))
    }

    /// The strategy, with `code` added to its end.
    fn contender(&mut self, code: Option<&str>, around: Surroundings) -> Result<Contender> {
        let name = needed(self.strategy.take(), "strategy")?;
        let path = around.folder.join(&name);
        let mut source = match BUNDLED.iter().find(|(bundled, _)| *bundled == name && !path.is_file()) {
            Some((_, source)) => (*source).to_owned(),
            None => Strategy::load(&path.to_string_lossy())?.source().to_owned(),
        };
        source.extend(code.map(|code| format!("\n\n{code}\n")));
        let start = self.start.take().map(|start| start.parse()).transpose()?.unwrap_or_default();
        Ok(Contender { strategy: Strategy::parse(&name, &source)?, start })
    }

    fn rules(&mut self) -> Rules {
        let Switches { lazy, pacman_must_move, pacman_speed } = self.rules.take().unwrap_or_default();
        Rules { lazy, pacman_must_move, pacman_speed: pacman_speed.map_or(1, Into::into) }
    }

    fn left_over(&self) -> Option<&'static str> {
        macro_rules! first_given {
            ($($key:ident)*) => { None$(.or(self.$key.as_ref().map(|_| stringify!($key))))* };
        }
        first_given!(expect strategy boards fails_on start rules surface lemma code rounds states starts placements winning cop_number capture_time run)
    }
}

impl OneOrMore {
    fn list(self, key: &str) -> Result<Vec<String>> {
        match self {
            Self::One(one) => Ok(vec![one]),
            Self::More(more) if more.is_empty() => Err(Error::input(format!("`{key}` is empty"))),
            Self::More(more) => Ok(more),
        }
    }
}

fn needed<T>(value: Option<T>, key: &str) -> Result<T> {
    value.ok_or_else(|| Error::input(format!("a claim of this kind needs `{key}`")))
}

fn names(specs: &[String], around: Surroundings) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for spec in specs {
        for (name, board) in open_boards(spec, around.folder, around.budget)? {
            names.insert(board.map(|_| name)?);
        }
    }
    Ok(names)
}
