//! Prints the results of a job over many boards: as they come, in bulk, or as a shard.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::{Context, Exit};
use crate::base::words::counted;
use crate::base::{Error, Limit, Result};
use crate::formats::Share;
use crate::jobs::{Attempt, MAX_SHARDS, ShardWriter, Sweep, push_json};
use crate::render;
use crate::report::{Count, Record};

#[derive(Debug, clap::Args)]
pub struct ShardArgs {
    /// Do only share I of N of a sweep or stream (I from 1), and print it for `ghostcheck merge`
    #[arg(long, value_name = "I/N", value_parser = read_share)]
    shard: Option<Share>,
}

impl ShardArgs {
    pub fn share(&self) -> Option<Share> {
        self.shard
    }
}

fn read_share(text: &str) -> Result<Share, String> {
    let numbers =
        text.split_once('/').and_then(|(index, of)| index.trim().parse().ok().zip(of.trim().parse().ok()));
    match numbers {
        Some((index, of @ 1..=MAX_SHARDS)) if (1..=of).contains(&index) => Ok(Share { index, of }),
        Some((_, of @ 1..=MAX_SHARDS)) => Err(format!("the shards are numbered from 1/{of} to {of}/{of}")),
        _ => Err(format!("write it like 3/8, for the third of eight shards; there may be {MAX_SHARDS}")),
    }
}

/// Prints each failure, and each report as JSON if that was asked for. `each` then gets the attempt, to print its text
/// and to give the exit of its report.
pub fn print<R: Serialize + Send>(
    sweep: Sweep<R>,
    context: &Context,
    mut each: impl FnMut(Attempt<R>) -> Result<Exit>,
) -> Result<Exit> {
    let (has_several, mut failures, mut exit) = (sweep.has_several(), Failures::new(context), Exit::Success);
    for attempt in sweep {
        match attempt.outcome {
            Err(error @ Error::Output(_)) => return Err(error),
            Ok(ref report) if context.json => context.print_line(report)?,
            _ => attempt.failure(has_several).map_or(Ok(()), |failure| failures.print(&failure))?,
        }
        exit = exit.max(each(attempt)?);
        context.record(exit);
    }
    Ok(exit.max(failures.finish()))
}

/// Prints one line for each board, of JSON or from `push_line`. The threads that work on the boards write the lines.
pub fn print_lines<R: Serialize + Send>(
    mut sweep: Sweep<R>,
    context: &Context,
    push_line: impl Fn(&mut String, &R) + Sync,
) -> Result<Exit> {
    let (json, mut failures) = (context.json, Failures::new(context));
    let add = |(objects, text): &mut (Vec<u8>, String), _, report: R| {
        if json {
            push_json(objects, &report);
        } else {
            push_line(text, &report);
            text.push('\n');
        }
    };
    sweep.accumulate(add, |run| match run {
        Ok((objects, text)) => context.print_raw(if json { &objects } else { text.as_bytes() }),
        Err(failure) => failures.print(&failure),
    })?;
    Ok(failures.finish())
}

/// Prints one share of `sweep` for `merge`. `job` holds all that decides the results besides the boards, and `summary`
/// gives a report's exit and its plain line of text.
pub fn print_shard<R: Serialize + Send>(
    sweep: Sweep<R>,
    share: Share,
    job: Value,
    context: &Context,
    summary: impl Fn(&R) -> (Exit, String) + Sync,
) -> Result<Exit> {
    with_shard(share, context, |shard| shard.write(sweep, job, summary))
}

/// Lets `write` print a shard, and reports its failures.
pub fn with_shard(
    share: Share,
    context: &Context,
    write: impl FnOnce(ShardWriter) -> Result<Exit>,
) -> Result<Exit> {
    let (mut out, mut failures) = (Results(context), Failures::new(context));
    let exit = write(ShardWriter::new(share.index, share.of, &mut out, |failure| failures.tell(failure))?)?;
    failures.finish();
    Ok(exit)
}

/// Prints a `--count`, whether one run made it or a merge.
pub fn print_count(count: &Count, context: &Context) -> Result<()> {
    if context.json { context.print_line(count) } else { context.print(&render::solution::table(count)) }
}

/// The command's standard output, as a writer.
struct Results<'a>(&'a Context);

impl Write for Results<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.print_raw(bytes) {
            Ok(()) => Ok(bytes.len()),
            Err(Error::Output(cause)) => Err(cause),
            Err(other) => Err(io::Error::other(other)),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reports the boards that got no answer. Of those that the time-out cut off, only the first gets its own message.
pub struct Failures<'a> {
    context: &'a Context,
    cut_off: u64,
    exit: Exit,
}

impl<'a> Failures<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, cut_off: 0, exit: Exit::Success }
    }

    /// Writes the record's message, if it has one, to standard error.
    pub fn tell(&mut self, record: &Record) {
        if let Some(error) = record.error().filter(|_| record.cut_off == 0 || self.cut_off == 0) {
            self.exit = self.exit.max(self.context.error(&error));
        }
        self.cut_off = self.cut_off.saturating_add(record.cut_off);
    }

    /// Like [`Self::tell`], after the record's JSON object if that was asked for.
    fn print(&mut self, failure: &Record) -> Result<()> {
        if let Some(result) = failure.result.as_ref().filter(|_| self.context.json) {
            self.context.print_line(result)?;
        }
        self.tell(failure);
        Ok(())
    }

    /// Sums up the time-out, and gives the greatest exit among the failures.
    pub fn finish(self) -> Exit {
        if self.cut_off > 1 {
            let later = counted(self.cut_off - 1, "later board");
            self.context.error(&Limit::Other(format!("the time-out also cut off {later}")).into());
        }
        self.exit
    }
}
