//! Splits one line into fields, and says what a field holds.
//!
//! The csv crate does not serve here: it cannot take a run of spaces as one separator, or keep `(0, 0)` whole.

use std::borrow::Cow;

/// The number that a field spells, with a decimal point or a decimal comma.
pub fn number(field: &str) -> Option<f64> {
    let parsed = if field.contains(',') { field.replace(',', ".").parse() } else { field.parse() };
    parsed.ok().filter(|number: &f64| number.is_finite())
}

pub fn integer(field: &str) -> Option<i64> {
    field.parse().ok()
}

pub fn is_fraction(field: &str) -> bool {
    field.contains(['.', ',']) && number(field).is_some_and(|number| number.fract() != 0.0)
}

/// Whether a field is the attributes that networkx writes after an edge: `{}` or `{'weight': 3}`.
pub fn is_attributes(field: &str) -> bool {
    let first_key = || field.split('}').next().unwrap_or_default();
    field == "{}" || (field.starts_with("{'") && field.ends_with('}') && first_key().contains("':"))
}

/// Whether a field is what R, pandas, a database or a spreadsheet writes for no value.
pub fn is_missing(field: &str) -> bool {
    ["", "NA", "NaN", "nan", "N/A", "n/a", "<NA>", "None", "NULL", "null", "\\N"].contains(&field)
        || is_spreadsheet_error(field)
}

pub fn is_spreadsheet_error(text: &str) -> bool {
    text.starts_with('#')
        && ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"]
            .iter()
            .any(|error| text.starts_with(error))
}

/// The inside of `(1, 2)` or `[1, 2],`, if the first bracket is closed by the last.
pub fn inside_brackets(text: &str) -> Option<&str> {
    let text = text.trim_ascii().trim_end_matches([',', ';']);
    let inside = text.strip_prefix(['(', '['])?.strip_suffix([')', ']'])?;
    let step = |depth: u32, byte| match byte {
        b'(' | b'[' => Some(depth + 1),
        b')' | b']' => depth.checked_sub(1),
        _ => Some(depth),
    };
    (inside.bytes().try_fold(0, step) == Some(0)).then_some(inside)
}

/// Takes the single quotes off the strings of a Python list.
pub fn strip_single_quotes(fields: &mut [Cow<str>]) {
    for field in fields {
        if let Some(inside) = field.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            *field = inside.to_owned().into();
        }
    }
}

/// The fields of a line, up to any comment. No `separator` means runs of spaces and tabs. An error says what is
/// wrong with a quotation mark.
pub fn split(line: &str, separator: Option<u8>) -> Result<Vec<Cow<'_, str>>, &'static str> {
    let is_padding = |character: char| character.is_ascii_whitespace() && Some(character as u8) != separator;
    let mut rest = line.trim_end_matches(is_padding);
    if separator.is_none() {
        rest = rest.trim_end_matches([',', ';']).trim_ascii_end();
    }
    let (mut fields, mut brackets_pair) = (Vec::new(), true);
    loop {
        rest = rest.trim_start_matches(is_padding);
        if rest.starts_with("# ") || (separator.is_none() && rest.starts_with('#')) {
            return Ok(fields);
        }
        let quoted = rest.starts_with('"').then(|| unquote(&mut rest)).transpose()?;
        let (bare, after) = rest.split_at(bare_length(rest, separator, &mut brackets_pair));
        fields.push(match quoted {
            Some(_) if !bare.trim_ascii().is_empty() => return Err("text follows a closing quotation mark"),
            Some(quoted) => quoted,
            None => bare.trim_ascii().into(),
        });
        if after.is_empty() || after.starts_with('#') {
            return Ok(fields);
        }
        rest = &after[1..];
    }
}

/// The length of the unquoted field that `text` begins with. Once a bracket is found not to be closed,
/// `brackets_pair` is cleared, and brackets are ordinary characters for the rest of the line.
fn bare_length(text: &str, separator: Option<u8>, brackets_pair: &mut bool) -> usize {
    // The strings among an edge's attributes may hold any bracket.
    if *brackets_pair && is_attributes(text) {
        return text.len();
    }
    let mut depth = 0_usize;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'{' if *brackets_pair => depth += 1,
            b')' | b']' | b'}' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            b'#' if begins_comment(text, at) => return at,
            _ if separator.map_or(byte.is_ascii_whitespace(), |mark| byte == mark) => return at,
            _ => {}
        }
    }
    if depth == 0 {
        return text.len();
    }
    *brackets_pair = false;
    bare_length(text, separator, brackets_pair)
}

/// Whether the `#` at `at` has a space on each side, and is not that of a name such as `Room # 1`.
fn begins_comment(text: &str, at: usize) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let sides = text[..at].strip_suffix(' ').zip(text[at + 1..].strip_prefix(' '));
    sides.is_some_and(|(before, after)| {
        !after.starts_with(is_digit) || before.trim_ascii_end().ends_with(is_digit)
    })
}

/// Takes the quoted text off the start of `rest`. Inside it, `""` is one quotation mark.
fn unquote<'a>(rest: &mut &'a str) -> Result<Cow<'a, str>, &'static str> {
    let text = *rest;
    while rest.starts_with('"') {
        *rest = rest[1..].split_once('"').ok_or("a quotation mark is not closed")?.1;
    }
    let inside = &text[1..text.len() - rest.len() - 1];
    Ok(if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() })
}
