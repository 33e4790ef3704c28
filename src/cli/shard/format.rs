//! The lines of a shard file: a header, a record for each board that has something to show, and an end.
//!
//! This is a stored format. A change that an older `merge` would misread needs a new [`VERSION`].

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::words::printable;
use crate::base::{Error, Limit, text};
use crate::cli::Exit;
use crate::cli::context::json_result;
use crate::formats::{Fingerprint, Share};
use crate::report::Tally;

pub const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub shard: Share,
    /// The name of the whole input. It may differ among shards, as a file's path does among machines.
    pub board: String,
    /// All that decides the results, besides the input.
    pub job: Value,
}

/// What one board gave.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    /// The board's place in the whole input, from 0.
    pub position: u64,
    #[serde(with = "exit_code")]
    pub exit: Exit,
    /// Its line of JSON output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    /// Its line of text output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Why it has no answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Record {
    /// The record of a board that got no answer. `place` is its file and line, if it has them.
    pub fn failure(position: u64, board: &str, place: Option<String>, error: &Error) -> Self {
        let cause = anstream::adapter::strip_str(&error.to_string()).to_string();
        let (exit, fields) = (error.into(), crate::cli::context::unanswered_fields(error));
        let place = place.unwrap_or_else(|| text::name(Path::new(board)));
        let message = if cause.contains(&place) { cause } else { format!("{place}: {cause}") };
        Self { position, exit, result: Some(json_result(board, fields)), text: None, message: Some(message) }
    }

    /// The error to report, if it got no answer.
    pub fn error(&self) -> Option<Error> {
        let message = self.message.as_ref()?.lines().map(printable).collect::<Vec<_>>().join("\n");
        Some(if self.exit == Exit::NoAnswer { Limit::Other(message).into() } else { Error::Input(message) })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct End {
    pub end: Share,
    pub records: u64,
    /// Null if the shard stopped before the end of its input.
    pub input: Option<Fingerprint>,
    /// The shard's share of a `--count`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tally: Option<Tally>,
}

/// Appends `value` to `out` as one line.
pub fn append_line(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *out, value).expect("these values are JSON, and memory takes any write");
    out.push(b'\n');
}

mod exit_code {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::cli::Exit;

    pub fn serialize<S: Serializer>(exit: &Exit, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u8(exit.code())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Exit, D::Error> {
        let code = u8::deserialize(input)?;
        let exits = [Exit::Success, Exit::Refuted, Exit::BadInput, Exit::NoAnswer];
        exits
            .into_iter()
            .find(|exit| exit.code() == code)
            .ok_or_else(|| de::Error::custom("unknown exit code"))
    }
}
