//! A file or a pipe as chunks of whole, decoded lines.
//!
//! Nothing reads ahead. A program that writes to a pipe fills the pipe's own buffer while the last chunk is solved.

use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

use crate::base::{Budget, Error, Input, Limit, Result, words};

/// More than a pipe holds, so that one read empties it.
const READ_BYTES: usize = 256 << 10;

/// The most bytes of a line, and of a file in any format but graph6.
const MAX_BYTES: usize = 64 << 20;

pub struct Lines {
    input: Input,
    budget: Budget,
    reader: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    decoder: Decoder,
    /// The start of a line whose end is still to come.
    pending: String,
    /// Whether the last character was a carriage return, which a line feed may follow in the next read.
    after_return: bool,
    /// The bytes read so far, for as long as the input may turn out not to be a stream.
    kept: Option<Vec<u8>>,
    /// How many bytes the last read gave.
    last_read: Option<usize>,
    is_lossy: bool,
}

impl std::fmt::Debug for Lines {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Lines").field(&self.input.name()).finish()
    }
}

impl Lines {
    /// Opens `input`, to be decoded as its byte-order mark says, or else as `encoding`, or else as UTF-8.
    pub fn open(input: &Input, encoding: Option<&'static Encoding>, budget: &Budget) -> Result<Self> {
        Ok(Self {
            input: input.clone(),
            budget: budget.clone(),
            reader: input.open()?,
            buffer: vec![0; READ_BYTES],
            decoder: encoding.unwrap_or(UTF_8).new_decoder(),
            pending: String::new(),
            after_return: false,
            kept: Some(Vec::new()),
            last_read: None,
            is_lossy: false,
        })
    }

    /// Whether the next read may have to wait, as it does on a pipe that the last read emptied.
    pub fn may_wait(&self) -> bool {
        self.last_read.is_some_and(|bytes| (1..READ_BYTES).contains(&bytes))
    }

    /// Whether some bytes so far could not be decoded.
    pub fn is_lossy(&self) -> bool {
        self.is_lossy
    }

    /// Gives up the bytes that [`Self::into_bytes`] would need, so that memory stays constant.
    pub fn forget(&mut self) {
        self.kept = None;
    }

    /// Appends one line or more to `text`, each ending in `\n`. Gives false at the end of the input.
    pub fn append_to(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        while self.last_read != Some(0) {
            let (filled, old) = (self.read()?, self.pending.len());
            self.pending.reserve(self.decoder.max_utf8_buffer_length(filled).expect("the buffer is small"));
            self.is_lossy |=
                self.decoder.decode_to_string(&self.buffer[..filled], &mut self.pending, filled == 0).2;
            self.unify_line_ends(old);
            // A zero byte is no part of any text, and an endless source of them has no line end.
            let has_zero = self.kept.is_some() && self.pending[old..].contains('\0');
            if (filled == 0 || has_zero) && !self.pending.is_empty() {
                self.pending.push('\n');
            }
            if let Some(last) = memchr::memrchr(b'\n', &self.pending.as_bytes()[old..]) {
                text.extend_from_slice(self.pending.drain(..=old + last).as_str().as_bytes());
                return Ok(true);
            }
            if self.pending.len() > MAX_BYTES {
                let (name, most) = (self.input.shown(), words::bytes(MAX_BYTES as u128));
                return Err(Error::input(format!(
                    "{name} has a line longer than {most}, the limit for a line"
                )));
            }
            self.budget.require(4 * self.pending.len() as u128)?;
        }
        Ok(false)
    }

    /// The whole input as it is stored, if the budget has `cost` bytes for each of its bytes.
    pub fn into_bytes(mut self, cost: u128) -> Result<Vec<u8>> {
        loop {
            let length = self.kept.as_ref().map_or(0, Vec::len);
            if length > MAX_BYTES {
                let (name, most) = (self.input.shown(), words::bytes(MAX_BYTES as u128));
                return Err(
                    Limit::Other(format!("{name} is larger than {most}, which only graph6 may be")).into()
                );
            }
            self.budget.require(length as u128 * cost)?;
            if self.last_read == Some(0) {
                return Ok(self.kept.unwrap_or_default());
            }
            self.read()?;
        }
    }

    fn read(&mut self) -> Result<usize> {
        let filled = loop {
            match self.reader.read(&mut self.buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read.map_err(|error| self.input.unreadable(&error))?,
            }
        };
        self.last_read = Some(filled);
        if let Some(kept) = &mut self.kept {
            kept.extend_from_slice(&self.buffer[..filled]);
        }
        Ok(filled)
    }

    /// Turns each CRLF and lone CR in `pending[from..]` into LF.
    fn unify_line_ends(&mut self, from: usize) {
        if self.pending.len() > from && (self.after_return || self.pending[from..].contains('\r')) {
            let new = self.pending.split_off(from);
            let rest = new.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(&new);
            self.after_return = new.ends_with('\r');
            self.pending += &rest.replace("\r\n", "\n").replace('\r', "\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_and_line_ends_that_are_split_between_reads_stay_whole() {
        let saved: Vec<u8> = "\u{FEFF}é\r\nb\r\nc\r\rd".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for size in 1..8 {
            let mut lines = Lines::open(&Input::in_memory("file", &saved), None, &Budget::default()).unwrap();
            lines.buffer.truncate(size);
            let mut text = Vec::new();
            while lines.append_to(&mut text).unwrap() {}
            assert_eq!(String::from_utf8(text).unwrap(), "é\nb\nc\n\nd\n");
            assert_eq!(lines.into_bytes(1).unwrap(), saved);
        }
    }
}
