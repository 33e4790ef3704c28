//! A claim about what a command prints.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::entry::OneOrMore;
use crate::base::words::{counted, printable};
use crate::base::{Error, Limit, Result};
use crate::report::audit::Trial;

/// How much of a value or a finding is shown.
const LONGEST_SHOWN: usize = 300;

/// A command line, and what it must print.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    args: OneOrMore,
    fields: Option<Map<String, Value>>,
    lines: Option<Vec<Map<String, Value>>>,
    #[serde(default)]
    input: String,
}

/// Runs the command lines of an audit's `command` claims. Their words are those after the program's name.
pub trait CommandRunner: Sync {
    /// Refuses the words unless they are a command that only reads and prints.
    fn admit(&self, words: &[&str]) -> Result<()>;

    /// The JSON objects that the command prints in `folder`, with `input` as its standard input. It is an error if the
    /// command meets a limit or bad input on any board.
    fn run(&self, words: &[&str], input: &str, folder: &Path) -> Result<Vec<Map<String, Value>>>;
}

/// How printed fields compare with the claimed ones.
#[derive(Default)]
struct Comparison {
    different: Vec<String>,
    absent: Vec<String>,
}

impl Run {
    fn words(&self) -> Vec<&str> {
        match &self.args {
            OneOrMore::One(line) => line.split_whitespace().collect(),
            OneOrMore::More(words) => words.iter().map(String::as_str).collect(),
        }
    }

    fn name(&self) -> String {
        let quoted = |word: &&str| {
            if word.is_empty() || word.contains(' ') { format!("\"{word}\"") } else { (*word).to_owned() }
        };
        printable(&format!("ghostcheck {}", self.words().iter().map(quoted).collect::<Vec<_>>().join(" ")))
    }

    pub fn admit(&self, runner: &dyn CommandRunner) -> Result<()> {
        let compares = match (&self.fields, &self.lines) {
            (Some(fields), None) => !fields.is_empty(),
            (None, Some(lines)) => lines.iter().any(|fields| !fields.is_empty()),
            _ => false,
        };
        let vetted = if compares {
            runner.admit(&self.words())
        } else {
            Err(Error::input("a run needs either `fields` or `lines`, with something to compare"))
        };
        vetted.map_err(|error| Error::input(format!("`{}`: {error}", self.name())))
    }

    pub fn trial(&self, runner: &dyn CommandRunner, folder: &Path) -> Result<Trial> {
        let name = self.name();
        let objects =
            runner.run(&self.words(), &self.input, folder).map_err(|error| error.at(&format!("`{name}`")))?;
        // A sweep that is refuted on one board exits with 1, even if another got no answer.
        if objects.iter().any(|object| object.get("verdict").is_some_and(|verdict| verdict == "unknown")) {
            return Err(Limit::Other(format!("`{name}` gave no answer on some board")).into());
        }
        let wanted: Vec<&Map<String, Value>> = match &self.lines {
            Some(lines) => lines.iter().collect(),
            None => self.fields.iter().cycle().take(objects.len().max(1)).collect(),
        };
        if wanted.len() != objects.len() {
            let printed = counted(objects.len() as u64, "object");
            return Err(Error::input(format!(
                "`{name}` prints {printed}, and the claim is about {}",
                wanted.len()
            )));
        }
        let (mut different, mut absent, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for (wanted, object) in wanted.iter().zip(&objects) {
            let mut comparison = Comparison::default();
            comparison.objects("", wanted, object);
            let board = object.get("board").and_then(Value::as_str).filter(|_| objects.len() > 1);
            let on = |clause: String| board.map_or(clause.clone(), |board| format!("{board}: {clause}"));
            if !comparison.different.is_empty() {
                different.push(on(comparison.different.join(", ")));
            }
            absent.extend(comparison.absent);
            let fields: Vec<String> =
                wanted.iter().map(|(field, value)| format!("{field} is {value}")).collect();
            found.push(on(fields.join(", ")));
        }
        if let (true, Some(field)) = (different.is_empty(), absent.first()) {
            return Err(Error::input(format!("`{name}` does not print the field `{}`", printable(field))));
        }
        let finding = match &self.fields {
            _ if !different.is_empty() => different.join("; "),
            Some(fields) if objects.len() > 1 => {
                let fields: Vec<String> =
                    fields.iter().map(|(field, value)| format!("{field} is {value}")).collect();
                format!("{}, in each of {} results", fields.join(", "), objects.len())
            }
            _ => found.join("; "),
        };
        Ok(Trial::new(&name, different.is_empty(), shortened(&finding)))
    }
}

impl Comparison {
    fn objects(&mut self, within: &str, wanted: &Map<String, Value>, found: &Map<String, Value>) {
        for (field, wanted) in wanted {
            let path = format!("{within}{field}");
            match found.get(field) {
                None | Some(Value::Null) => self.absent.push(path),
                Some(found) => self.values(&path, wanted, found),
            }
        }
    }

    fn values(&mut self, path: &str, wanted: &Value, found: &Value) {
        match (wanted, found) {
            (Value::Object(wanted), Value::Object(found)) => self.objects(&format!("{path}."), wanted, found),
            (Value::Array(wanted), Value::Array(found)) if wanted.len() == found.len() => {
                for (index, (wanted, found)) in wanted.iter().zip(found).enumerate() {
                    self.values(&format!("{path}[{index}]"), wanted, found);
                }
            }
            _ if wanted == found => {}
            _ => self.different.push(format!("{path} is {}, not {wanted}", shortened(&found.to_string()))),
        }
    }
}

fn shortened(text: &str) -> String {
    crate::base::words::shortened(text, LONGEST_SHOWN)
}
