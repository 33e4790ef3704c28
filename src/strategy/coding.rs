//! A file's `coding` line, such as `# -*- coding: latin-1 -*-`, read as CPython reads it.
//!
//! CPython's codecs and the web's encodings share their names, and differ in a few characters. Those characters are
//! treated as undecodable, so a string that holds one is refused.

use encoding_rs::{Encoding, mem};

use crate::base::text::Text;
use crate::base::words::printable;
use crate::base::{Error, Result};

/// Which of an encoding's characters are the same in CPython's codec.
type Shared = fn(char) -> bool;

const ALL: Shared = |_| true;
/// The web gives the bytes that Windows leaves undefined these meanings.
const WINDOWS: Shared = |c| !matches!(c, '\u{80}'..='\u{9f}' | '\u{5ba}');
/// ASCII, accented letters, full stops, kana, ideographs and Hangul. The codecs differ in symbols.
const EAST_ASIAN: Shared = |c| {
    matches!(c, '\0'..='\x7f' | 'à'..='ü' | '\u{3000}'..='\u{3002}' | '\u{3041}'..='\u{30fa}' | '\u{30fc}')
        || matches!(c, '\u{4e00}'..='\u{9fa5}' | '\u{ac00}'..='\u{d7a3}')
};

/// CPython's names for a codec, and the web's label for it. ISO 8859-1 has no label of its own there.
pub(super) const CODECS: [(&str, &str, Shared); 27] = [
    ("utf_8 utf8 u8 utf utf_8_sig cp65001", "utf-8", ALL),
    ("ascii us_ascii us 646", "utf-8", |c| c.is_ascii()),
    ("latin_1 latin1 latin l1 iso_8859_1 iso8859_1 8859 cp819", "", ALL),
    ("iso_8859_2 iso8859_2 latin2 l2", "iso-8859-2", ALL),
    ("iso_8859_5 iso8859_5 cyrillic", "iso-8859-5", ALL),
    ("iso_8859_7 iso8859_7 greek", "iso-8859-7", ALL),
    ("iso_8859_13 iso8859_13 latin7 l7", "iso-8859-13", ALL),
    ("iso_8859_15 iso8859_15 latin9 l9", "iso-8859-15", ALL),
    ("cp1250 windows_1250 1250", "windows-1250", WINDOWS),
    ("cp1251 windows_1251 1251", "windows-1251", WINDOWS),
    ("cp1252 windows_1252 1252", "windows-1252", WINDOWS),
    ("cp1253 windows_1253 1253", "windows-1253", WINDOWS),
    ("cp1254 windows_1254 1254", "windows-1254", WINDOWS),
    ("cp1255 windows_1255 1255", "windows-1255", WINDOWS),
    ("cp1256 windows_1256 1256", "windows-1256", WINDOWS),
    ("cp1257 windows_1257 1257", "windows-1257", WINDOWS),
    ("cp1258 windows_1258 1258", "windows-1258", WINDOWS),
    ("cp866 ibm866 866", "ibm866", ALL),
    ("koi8_r", "koi8-r", ALL),
    ("mac_roman macroman macintosh", "macintosh", ALL),
    ("shift_jis shiftjis sjis s_jis", "shift_jis", EAST_ASIAN),
    ("cp932 ms932 mskanji ms_kanji 932", "shift_jis", EAST_ASIAN),
    ("euc_jp eucjp ujis", "euc-jp", EAST_ASIAN),
    ("gbk cp936 ms936 936", "gbk", EAST_ASIAN),
    ("gb2312 euc_cn euccn", "gbk", EAST_ASIAN),
    ("euc_kr euckr", "euc-kr", EAST_ASIAN),
    ("cp949 ms949 uhc 949", "euc-kr", EAST_ASIAN),
];

/// Decodes a file as its byte-order mark says, or else its `coding` line, or else `encoding`.
pub fn decode(name: &str, bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String> {
    let Some(declared) = declaration(bytes).filter(|_| Encoding::for_bom(bytes).is_none()) else {
        return Ok(Text::decode(name, bytes, encoding)?.content);
    };
    let codec = declared.to_lowercase().replace('-', "_");
    // Emacs adds the kind of line end, and CPython allows that for these two.
    let stem =
        ["utf_8", "latin_1", "iso_8859_1"].into_iter().find(|stem| codec.starts_with(&format!("{stem}_")));
    let is_named = |names: &str| names.split(' ').any(|known| known == stem.unwrap_or(&codec));
    let Some((_, label, is_shared)) = CODECS.iter().find(|(names, ..)| is_named(names)) else {
        return Err(Error::input(format!(
            "{name} declares the encoding `{}`, which ghostcheck cannot read as Python does: delete its `coding` \
             line, and save it as UTF-8",
            printable(&declared)
        )));
    };
    let text = match Encoding::for_label(label.as_bytes()) {
        None => Text::decode(name, mem::decode_latin1(bytes).as_bytes(), None)?,
        encoding => Text::decode(name, bytes, encoding)?,
    };
    Ok(text.content.replace(|c| !is_shared(c), "\u{fffd}"))
}

/// The declared encoding. It counts in a comment on the first two lines, with no code before it.
fn declaration(bytes: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).take(2).map(|line| line.trim_start_matches([' ', '\t', '\x0c']));
    let comments = lines.take_while(|line| line.is_empty() || line.starts_with('#'));
    comments.flat_map(|line| line.split("coding").skip(1)).find_map(|rest| {
        let rest = rest.strip_prefix([':', '='])?.trim_start_matches([' ', '\t']);
        let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).next()?;
        (!name.is_empty()).then(|| name.to_owned())
    })
}
