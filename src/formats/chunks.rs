//! A file or a pipe as chunks of whole lines, read ahead on a thread of its own.
//!
//! The thread lets a producer go on while its graphs are solved, and lets a time-out end the wait for a silent one.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use encoding_rs::{Decoder, DecoderResult};

use crate::base::{Budget, Error, Limit, Result, text, words};

const READ_BYTES: usize = 32 << 10;
const CHUNKS_AHEAD: usize = 256;
const MAX_LINE: usize = 64 << 20;

/// How often a wait looks at the clock.
const TICK: Duration = Duration::from_millis(50);

/// What a wait brought.
#[derive(Debug)]
pub enum Arrival {
    /// Lines that each end in `\n`. UTF-16 has become UTF-8; other bytes are as they were.
    Lines(Vec<u8>),
    NothingYet,
    End,
}

#[derive(Debug)]
pub struct Chunks {
    receiver: Receiver<Result<Vec<u8>>>,
    budget: Budget,
}

impl Chunks {
    pub fn open(path: &Path, budget: &Budget) -> Result<Self> {
        let input = text::open(path)?;
        let (sender, receiver) = mpsc::sync_channel(CHUNKS_AHEAD);
        let reader = Reader { path: path.to_owned(), input, sender: sender.clone() };
        std::thread::Builder::new()
            .spawn(move || reader.run().map_err(|error| drop(sender.send(Err(error)))))
            .map_err(|error| Limit::Other(format!("cannot start a thread to read with: {error}")))?;
        Ok(Self { receiver, budget: budget.clone() })
    }

    /// Waits for the next chunk, until `deadline` if there is one.
    pub fn wait(&self, deadline: Option<Instant>) -> Result<Arrival> {
        loop {
            let patience =
                deadline.map_or(TICK, |deadline| deadline.saturating_duration_since(Instant::now()));
            match self.receiver.recv_timeout(patience) {
                Ok(chunk) => return chunk.map(Arrival::Lines),
                Err(RecvTimeoutError::Disconnected) => return Ok(Arrival::End),
                Err(RecvTimeoutError::Timeout) if deadline.is_some() => return Ok(Arrival::NothingYet),
                Err(RecvTimeoutError::Timeout) => self.budget.check_time()?,
            }
        }
    }

    /// Appends the next chunk to `text`, and says whether there was one.
    pub fn append_to(&self, text: &mut Vec<u8>) -> Result<bool> {
        let Arrival::Lines(lines) = self.wait(None)? else { return Ok(false) };
        text.extend(lines);
        Ok(true)
    }
}

struct Reader {
    path: PathBuf,
    input: Box<dyn Read + Send>,
    sender: SyncSender<Result<Vec<u8>>>,
}

impl Reader {
    fn run(mut self) -> Result<()> {
        let mut buffer = vec![0; READ_BYTES];
        let mut filled = self.read_head(&mut buffer)?;
        let mut decoder =
            text::utf16_order(&buffer[..filled]).map(|order| order.new_decoder_with_bom_removal());
        if decoder.is_none() && buffer[..filled.min(16)].contains(&0) {
            return Err(self.refusal("is not a text file: save it as plain text, uncompressed"));
        }
        let mut pending = Vec::new();
        let mut after_return = false;
        loop {
            let old = pending.len();
            match &mut decoder {
                Some(decoder) => self.transcode(decoder, &buffer[..filled], &mut pending)?,
                None => pending.extend_from_slice(&buffer[..filled]),
            }
            unify_line_ends(&mut pending, old, &mut after_return);
            if filled == 0 && !pending.is_empty() {
                pending.push(b'\n');
            }
            if let Some(last) = memchr::memrchr(b'\n', &pending[old..]) {
                let rest = pending.split_off(old + last + 1);
                if self.sender.send(Ok(std::mem::replace(&mut pending, rest))).is_err() {
                    return Ok(());
                }
            }
            if pending.len() > MAX_LINE {
                let most = words::bytes(MAX_LINE as u128);
                return Err(self.refusal(&format!("has a line longer than {most}, the limit for a line")));
            }
            if filled == 0 {
                return Ok(());
            }
            filled = self.read(&mut buffer)?;
        }
    }

    /// Reads enough to tell UTF-16, but does not wait for more than the shortest line of graph6.
    fn read_head(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let mut filled = 0;
        while filled < 4 && !buffer[..filled].contains(&b'\n') {
            match self.read(&mut buffer[filled..])? {
                0 => break,
                more => filled += more,
            }
        }
        Ok(filled)
    }

    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        loop {
            match self.input.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => return read.map_err(|error| text::unreadable(&self.path, &error)),
            }
        }
    }

    /// No `bytes` mean the end of the input.
    fn transcode(&self, decoder: &mut Decoder, bytes: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let mut text = String::with_capacity(2 * bytes.len() + 16);
        match decoder.decode_to_string_without_replacement(bytes, &mut text, bytes.is_empty()).0 {
            DecoderResult::InputEmpty => {
                out.extend(text.bytes());
                Ok(())
            }
            _ => Err(self.refusal("looks like UTF-16 text, but is cut short or damaged")),
        }
    }

    fn refusal(&self, why: &str) -> Error {
        Error::input(format!("{} {why}", text::name(&self.path)))
    }
}

/// Turns each CRLF and lone CR in `text[from..]` into LF. `after_return` carries a CRLF across two reads.
fn unify_line_ends(text: &mut Vec<u8>, from: usize, after_return: &mut bool) {
    if !*after_return && memchr::memchr(b'\r', &text[from..]).is_none() {
        return;
    }
    for byte in text.split_off(from) {
        if !(byte == b'\n' && *after_return) {
            text.push(if byte == b'\r' { b'\n' } else { byte });
        }
        *after_return = byte == b'\r';
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_end_split_between_two_reads_is_one_line_end() {
        let (mut text, mut after_return) = (b"a\r\nb\r".to_vec(), false);
        unify_line_ends(&mut text, 0, &mut after_return);
        text.extend(b"\nc\r\rd\n");
        unify_line_ends(&mut text, 4, &mut after_return);
        assert_eq!(text, b"a\nb\nc\n\nd\n");
    }
}
