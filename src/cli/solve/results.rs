//! Turns the solutions of many boards into lines: of text, of graph6, of JSON or of a shard file.

use std::borrow::Cow;
use std::io::Write;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::json;

use crate::base::words::{counted, printable};
use crate::base::{Budget, Error, Limit, Result};
use crate::board::{Board, graph6};
use crate::cli::shard::format::{Record, append_line};
use crate::cli::{Context, Exit};
use crate::formats::Entry;
use crate::render::solution::{Fields, Finding, Tally};
use crate::report::FORMAT;
use crate::solve::{Question, Solution};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    Json,
    Shard,
}

/// What is asked of every board, and what is printed of the answers.
#[derive(Debug)]
pub struct Job {
    pub question: Question,
    pub only: Option<RangeInclusive<u32>>,
    pub count: bool,
    pub form: Form,
}

/// What was solved.
#[derive(Debug, Clone, Copy)]
pub enum Subject<'a> {
    /// A board, and its position in the input.
    Board(u64, &'a Board),
    Line(&'a Entry<'a>),
}

impl<'a> Subject<'a> {
    fn graph6(self, budget: &Budget) -> Result<Cow<'a, str>> {
        let encode = |board: &Board| -> Result<Cow<str>> {
            // The code, and its copies on the way out.
            budget.require(u128::from(board.cells()).pow(2) / 2)?;
            Ok(graph6::encode(board).into())
        };
        match self {
            Self::Board(_, board) => encode(board),
            Self::Line(entry) if entry.word.starts_with(b":") => encode(&entry.board(budget)?),
            Self::Line(entry) => Ok(String::from_utf8_lossy(entry.word)),
        }
    }
}

/// A board's JSON object, which is written without being built.
#[derive(Serialize)]
struct Object<'a> {
    format: u32,
    board: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(flatten)]
    fields: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph6: Option<&'a str>,
}

/// The output for some boards in a row, not yet printed.
#[derive(Debug)]
pub struct Results<'a> {
    job: &'a Job,
    pub lines: Vec<u8>,
    records: u64,
    tally: Tally,
}

impl<'a> Results<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, lines: Vec::new(), records: 0, tally: Tally::new(&job.question) }
    }

    /// Adds a board's line, or nothing at all if it fails.
    #[inline]
    pub fn add(&mut self, subject: Subject, solution: &Solution, budget: &Budget) -> Result<()> {
        if self.job.only.as_ref().is_some_and(|only| !only.contains(&solution.ghosts)) {
            Ok(())
        } else if self.job.count {
            self.tally.count(solution);
            Ok(())
        } else {
            self.write(subject, solution, budget)
        }
    }

    fn write(&mut self, subject: Subject, solution: &Solution, budget: &Budget) -> Result<()> {
        let (position, board, name, line) = match subject {
            Subject::Board(position, board) => (position, Some(board), board.name().into(), None),
            Subject::Line(entry) => (entry.position, None, entry.name(), Some(entry.line)),
        };
        let graph6 = self.job.only.as_ref().map(|_| subject.graph6(budget)).transpose()?;
        let finding = Finding { board, question: &self.job.question, solution };
        let object = || Object {
            format: FORMAT,
            board: &name,
            line,
            fields: finding.fields(),
            graph6: graph6.as_deref(),
        };
        let text = std::fmt::from_fn(|out| match (&graph6, board) {
            (Some(code), _) => out.write_str(code),
            (None, Some(board)) => write!(out, "{}: {finding}", board.title()),
            (None, None) if name.contains(char::is_control) => write!(out, "{}: {finding}", printable(&name)),
            (None, None) => write!(out, "{name}: {finding}"),
        });
        match self.job.form {
            Form::Text => writeln!(self.lines, "{text}").map_err(Error::Output)?,
            Form::Json => append_line(&mut self.lines, &object()),
            Form::Shard => {
                let (result, text) = (Some(json!(object())), Some(text.to_string()));
                append_line(
                    &mut self.lines,
                    &Record { position, exit: Exit::Success, result, text, message: None },
                );
            }
        }
        self.records += 1;
        Ok(())
    }

    /// Moves the counts of `other` here, and empties it. Its lines must have been copied.
    pub fn absorb(&mut self, other: &mut Self) {
        self.records += std::mem::take(&mut other.records);
        self.tally.add(&std::mem::replace(&mut other.tally, Tally::new(&self.job.question)));
        other.lines.clear();
    }
}

/// Prints results and failures in the order of the input.
#[derive(Debug)]
pub struct Printer<'a> {
    pub results: Results<'a>,
    context: &'a Context,
    exit: Exit,
    /// How many boards the time-out cut off. Only the first gets a message.
    timed_out: u64,
}

impl<'a> Printer<'a> {
    pub fn new(job: &'a Job, context: &'a Context) -> Self {
        Self { results: Results::new(job), context, exit: Exit::Success, timed_out: 0 }
    }

    /// Reports that the board `name` got no answer. `entry` is its line, if it is of a stream.
    pub fn fail(&mut self, position: u64, name: &str, entry: Option<&Entry>, error: &Error) -> Result<()> {
        let mut record = Record::failure(position, name, entry.map(Entry::place), error);
        self.exit = self.exit.max(record.exit);
        let Results { job, lines, records, tally } = &mut self.results;
        *if record.exit == Exit::NoAnswer { &mut tally.unknown } else { &mut tally.errors } += 1;
        record.result.take_if(|_| job.count);
        if let Some((result, entry)) = record.result.as_mut().zip(entry) {
            result["line"] = entry.line.into();
        }
        match (job.form, &record.result) {
            (Form::Shard, _) => append_line(lines, &record),
            (Form::Json, Some(result)) => append_line(lines, result),
            _ => {}
        }
        *records += 1;
        let is_late = matches!(error, Error::Limit(Limit::Timeout { .. }));
        self.timed_out += u64::from(is_late);
        if let Some(error) = record.error().filter(|_| !is_late || self.timed_out == 1) {
            self.flush()?;
            self.context.error(&error);
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        if !self.results.lines.is_empty() {
            self.context.print_raw(&self.results.lines)?;
            self.results.lines.clear();
        }
        Ok(())
    }

    /// The exit, the number of records, and the tally if one was asked for.
    pub fn finish(mut self) -> Result<(Exit, u64, Option<Tally>)> {
        self.flush()?;
        if self.timed_out > 1 {
            let later = counted(self.timed_out - 1, "later board");
            self.context.error(&Limit::Other(format!("the time-out also cut off {later}")).into());
        }
        let Results { job, records, tally, .. } = self.results;
        Ok((self.exit, records, job.count.then_some(tally)))
    }
}
