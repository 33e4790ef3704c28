//! Runs the command of an audit's claim in this process, and keeps what it prints.

use std::any::TypeId;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches};
use serde_json::{Map, Value};

use super::{Cli, Context};
use crate::base::words::{bytes, listed, printable};
use crate::base::{Error, Input, Limit, Result};
use crate::jobs::CommandRunner;
use crate::report::Exit;

/// The commands that a claim may run.
const COMMANDS: [&str; 5] = ["verify", "solve", "prove", "check", "game"];

/// The flags that take a path and only read it. Any other such flag is taken to write.
const READING_FLAGS: [&str; 2] = ["board", "check-solution"];

/// The flags that the audit sets itself.
const OWN_FLAGS: [&str; 3] = ["threads", "memory", "timeout"];

/// The most that a command may print.
const MAX_OUTPUT: usize = 32 << 20;

/// The working folder and the standard streams of one command.
#[derive(Debug)]
pub struct Capture {
    folder: PathBuf,
    standard_input: Input,
    printed: Mutex<Vec<u8>>,
    /// The first error, unless bad input came after a limit.
    failure: Mutex<Option<Error>>,
}

impl Capture {
    pub fn input(&self, path: &Path) -> Input {
        if path == "-" { self.standard_input.clone() } else { Input::from(path).relative_to(&self.folder) }
    }

    pub fn print(&self, text: &[u8]) -> Result<()> {
        let mut printed = self.printed.lock().unwrap_or_else(PoisonError::into_inner);
        if printed.len() + text.len() > MAX_OUTPUT {
            let most = bytes(MAX_OUTPUT as u128);
            return Err(Limit::Other(format!("it prints more than {most}, the limit")).into());
        }
        printed.extend(text);
        Ok(())
    }

    pub fn fail(&self, error: &Error) {
        let mut failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        if failure.as_ref().is_none_or(|earlier| Exit::from(earlier) < error.into()) {
            *failure = Some(error.copy());
        }
    }
}

impl CommandRunner for Context {
    fn admit(&self, words: &[&str]) -> Result<()> {
        parse(words).map(drop)
    }

    fn run(&self, words: &[&str], input: &str, folder: &Path) -> Result<Vec<Map<String, Value>>> {
        let Cli { command, options } = parse(words)?;
        let capture = Arc::new(Capture {
            folder: folder.into(),
            standard_input: Input::in_memory("-", input),
            printed: Mutex::default(),
            failure: Mutex::default(),
        });
        let exit = command.run(&self.captured(&capture, options.encoding))?;
        if let Some(failure) = capture.failure.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Err(failure);
        }
        let printed = capture.printed.lock().unwrap_or_else(PoisonError::into_inner);
        let objects: Result<Vec<Map<String, Value>>, _> =
            serde_json::Deserializer::from_slice(&printed).into_iter().collect();
        let objects = objects.map_err(|_| Error::input("it does not print JSON"))?;
        if exit == Exit::NoAnswer {
            let reason = objects.iter().find_map(|object| object.get("reason")?.as_str());
            return Err(Limit::Other(reason.unwrap_or("it gave no answer").into()).into());
        }
        Ok(objects)
    }
}

/// Refuses a command line that does not parse, or that does more than read and print.
fn parse(words: &[&str]) -> Result<Cli> {
    if !words.first().is_some_and(|command| COMMANDS.contains(command)) {
        return Err(Error::input(format!("a claim may run only {}", listed(&COMMANDS))));
    }
    let refusal = |error: clap::Error| {
        let message = if error.use_stderr() { error.to_string() } else { "it only prints help".into() };
        let first_paragraph =
            message.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
        Error::input(printable(&first_paragraph.map(str::trim).collect::<Vec<_>>().join(" ")))
    };
    let mut cli = Cli::command();
    let matches = cli.try_get_matches_from_mut(["ghostcheck"].iter().chain(words)).map_err(refusal)?;
    let mut level = Some((&cli, &matches));
    while let Some((command, matches)) = level {
        for argument in command.get_arguments() {
            let is_given = matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine);
            let Some(flag) = argument.get_long().filter(|_| is_given) else { continue };
            if argument.get_value_parser().type_id() == TypeId::of::<PathBuf>()
                && !READING_FLAGS.contains(&flag)
            {
                return Err(Error::input(format!("a claim may not write files, as --{flag} does")));
            }
            if OWN_FLAGS.contains(&flag) {
                return Err(Error::input(format!("--{flag} is set for the whole audit, and not in a claim")));
            }
        }
        level =
            matches.subcommand().and_then(|(name, matches)| Some((command.find_subcommand(name)?, matches)));
    }
    Cli::from_arg_matches(&matches).map_err(refusal)
}
