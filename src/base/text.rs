//! Turns a file's bytes into text.

use encoding_rs::{Encoding, UTF_8};

use super::{Error, Result};

/// A decoded file, with `\n` line ends.
#[derive(Debug, Clone)]
pub struct Text {
    /// Holds U+FFFD for each run of bytes that could not be decoded.
    pub content: String,
    encoding: &'static Encoding,
    is_lossy: bool,
}

impl Text {
    /// Decodes the file `name` as its byte-order mark says, or else as `encoding`, or else as UTF-8.
    pub fn decode(name: &str, bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Self> {
        let (text, encoding, is_lossy) = encoding.unwrap_or(UTF_8).decode(bytes);
        if text.contains('\0') {
            return Err(Error::input(format!(
                "{name} holds zero bytes, so it is not {} text: save it as plain text, uncompressed, or name its \
                 encoding, as in --encoding utf-16le",
                encoding.name()
            )));
        }
        // DOS programs end a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1A}');
        let mut content = String::with_capacity(text.len());
        for (index, part) in text.split('\r').enumerate() {
            if index > 0 && !part.starts_with('\n') {
                content.push('\n');
            }
            content.push_str(part);
        }
        Ok(Self { content, encoding, is_lossy })
    }

    /// Why `part` of the text cannot be used as a name or a string, if some of its bytes could not be decoded.
    pub fn undecodable(&self, part: &str) -> Option<String> {
        (self.is_lossy && part.contains(char::REPLACEMENT_CHARACTER)).then(|| {
            format!(
                "it has bytes that are not {}: name the file's encoding, as in --encoding windows-1252, or save \
                 it as UTF-8",
                self.encoding.name()
            )
        })
    }
}

/// The encoding that `name` stands for, such as `windows-1252` or `shift_jis`.
pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        Error::input(format!(
            "there is no encoding `{}`: try windows-1252, macintosh, shift_jis, gbk, euc-kr or utf-16le",
            super::words::printable(name)
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8], encoding: Option<&str>) -> Result<Text> {
        Text::decode("file", bytes, encoding.map(|name| encoding_named(name).unwrap()))
    }

    #[test]
    fn a_byte_order_mark_outranks_the_flag_and_characters_are_kept_as_written() {
        let marked: Vec<u8> =
            "\u{FEFF}e\u{301}\u{A0}\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decoded(&marked, Some("windows-1252")).unwrap().content, "e\u{301}\u{A0}\nb");
        assert_eq!(decoded(b"caf\xE9\rb\x1A", Some("windows-1252")).unwrap().content, "café\nb");
    }

    #[test]
    fn only_the_part_with_undecodable_bytes_is_refused() {
        let text = decoded(b"a # caf\xE9", None).unwrap();
        assert_eq!(text.undecodable("a"), None);
        assert!(text.undecodable(&text.content).unwrap().contains("--encoding"));
        assert!(decoded(b"a\0b\0", None).unwrap_err().to_string().contains("--encoding utf-16le"));
    }
}
