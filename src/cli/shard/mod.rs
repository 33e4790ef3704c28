//! Shards of a sweep or a stream: `--shard I/N`, and the writing of the files that `merge` joins.

pub mod format;

use serde_json::Value;

use super::context::json_result;
use super::{Context, Exit};
use crate::base::Result;
use crate::board::Board;
use crate::formats::{Boards, Share};
use crate::report::Tally;
use format::{End, Header, Record};

pub use super::sweep::ShardArgs;

/// What a command found on one board.
#[derive(Debug)]
pub struct Answer {
    /// The fields of its JSON object.
    pub fields: Value,
    /// One plain line that names the board, for a merge without `--json`.
    pub text: String,
    pub exit: Exit,
}

/// Answers one share of `boards` and prints its shard file. `job` holds all else that decides the results.
pub fn run(
    share: Share,
    job: Value,
    mut boards: Boards,
    context: &Context,
    mut answer: impl FnMut(&Board) -> Result<Answer>,
) -> Result<Exit> {
    begin(share, job, &mut boards, context)?;
    let (mut records, mut worst) = (0, Exit::Success);
    while let Some((name, board)) = boards.next() {
        let position = boards.position();
        let record = match board.and_then(|board| answer(&board)) {
            Ok(Answer { fields, text, exit }) => Record {
                position,
                exit,
                result: Some(json_result(&name, fields)),
                text: Some(text),
                message: None,
            },
            Err(error) => Record::failure(position, &name, None, &error),
        };
        print(&record, context)?;
        if let Some(error) = record.error() {
            context.error(&error);
        }
        records += 1;
        worst = worst.max(record.exit);
    }
    end(share, records, None, &boards, context)?;
    Ok(worst)
}

/// Prints a shard's header, and narrows `boards` to its share.
pub fn begin(share: Share, job: Value, boards: &mut Boards, context: &Context) -> Result<()> {
    boards.keep(share);
    print(&Header { format: format::VERSION, shard: share, board: boards.name().into(), job }, context)
}

/// Prints the line without which a shard counts as cut short.
pub fn end(
    share: Share,
    records: u64,
    tally: Option<Tally>,
    boards: &Boards,
    context: &Context,
) -> Result<()> {
    print(&End { end: share, records, input: boards.fingerprint(), tally }, context)
}

fn print(value: &impl serde::Serialize, context: &Context) -> Result<()> {
    let mut line = Vec::new();
    format::append_line(&mut line, value);
    context.print_raw(&line)
}
