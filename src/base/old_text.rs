//! Reads text files as people save them.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Budget, Error, Lease, Result, words};

/// Reads a file of at most `limit` bytes, or standard input for `-`.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let bytes = read_past(path, limit)?;
    if bytes.len() as u64 > limit {
        return Err(too_large(path, limit));
    }
    Ok(bytes)
}

/// The first `limit` bytes, and one more if there is one.
fn read_past(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?
        .take(limit.saturating_add(1))
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}

fn too_large(path: &Path, limit: u64) -> Error {
    let most = words::bytes(limit.into());
    Error::input(format!("{} is larger than {most}, the limit for this kind of file", name(path)))
}

/// Like [`read`], for a file so large that its text, before and after decoding, must be charged to the budget.
pub fn read_within(path: &Path, limit: u64, budget: &Budget) -> Result<(String, Lease)> {
    budget.require(path.metadata().map_or(0, |file| 2 * u128::from(file.len().min(limit))))?;
    let bytes = read_past(path, limit.min(budget.available() / 2))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(path, limit));
    }
    let mut lease = budget.lease();
    lease.resize(2 * bytes.len() as u64)?;
    Ok((decoded(path, &bytes)?, lease))
}

fn decoded(path: &Path, bytes: &[u8]) -> Result<String> {
    decode(bytes).map_err(|why| Error::input(format!("{} {why}", name(path))))
}

/// Reads a text file of at most `limit` bytes, or standard input for `-`. See [`decode`].
pub fn read(path: &Path, limit: u64) -> Result<String> {
    decoded(path, &read_bytes(path, limit)?)
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(std::fs::File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { words::printable(&path.to_string_lossy()) }
}

/// The error for a file that the system would not read.
pub fn unreadable(path: &Path, error: &std::io::Error) -> Error {
    let why = match error.kind() {
        std::io::ErrorKind::NotFound => "there is no such file".into(),
        std::io::ErrorKind::IsADirectory => "it is a folder".into(),
        _ => error.to_string(),
    };
    Error::input(format!("cannot read {}: {why}", name(path)))
}

/// Whether a line that looks like a comment is a row whose first cell a spreadsheet could not work out.
pub fn begins_with_spreadsheet_error(line: &str) -> bool {
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"].iter().any(|error| line.starts_with(error))
}

/// The UTF-16 byte order of a file that begins with `head`, by its mark or by where its zero bytes stand.
pub fn utf16_order(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, 1..=0xFF, 0, ..] | [1..=0xFF, 0] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, 0, 1..=0xFF, ..] | [0, 1..=0xFF] => Some(UTF_16BE),
        _ => None,
    }
}

/// Decodes UTF-8, UTF-16 or Windows-1252. The text has `\n` line ends, and neither a byte order mark nor a
/// DOS end-of-file mark. An error is the end of a sentence that begins with the file's name.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    let text = match utf16_order(bytes) {
        Some(order) => order
            .decode_without_bom_handling_and_without_replacement(bytes)
            .ok_or("looks like UTF-16 text, but is cut short or damaged")?,
        None => {
            let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
            std::str::from_utf8(bytes)
                .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Into::into)
        }
    };
    if text.contains('\0') {
        return Err("is not a text file: save it as plain text, uncompressed");
    }
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_usual_way_of_saving_gives_the_same_text() {
        let little: Vec<u8> = "\u{FEFF}café\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let unmarked: Vec<u8> = "café\nb".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in ["\u{FEFF}café\r\nb".as_bytes(), b"caf\xE9\rb\x1A", &little, &unmarked] {
            assert_eq!(decode(saved).unwrap(), "café\nb");
        }
    }

    #[test]
    fn binary_and_cut_files_are_refused() {
        assert!(decode(b"PK\x03\x04\0\0").unwrap_err().contains("not a text file"));
        assert!(decode(b"\xFF\xFEa\0b").unwrap_err().contains("cut short"));
    }
}
