//! Splits a text into rows of fields, at the separator that it uses.
//!
//! The csv crate cannot take a run of spaces as one separator, which most graph files need.

use std::borrow::Cow;

use super::Input;
use crate::base::Result;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// How many lines choose the separator.
const SAMPLE: usize = 200;

/// A line that holds something.
#[derive(Debug)]
pub struct Row<'a> {
    pub line: usize,
    /// Trimmed and unquoted. There is at least one, and the last is not empty.
    pub fields: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    /// The field in `column`, which is empty past the row's end.
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", AsRef::as_ref)
    }
}

/// The number that a field spells, with a decimal point or a decimal comma.
pub fn number(field: &str) -> Option<f64> {
    let parsed = if field.contains(',') { field.replace(',', ".").parse() } else { field.parse() };
    parsed.ok().filter(|number: &f64| number.is_finite())
}

pub fn integer(field: &str) -> Option<i64> {
    field.parse().ok()
}

/// The numbered lines that are neither blank, nor comments, nor rules and fences, nor a spreadsheet's `sep=;`.
pub fn data_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| {
        let line = line.trim();
        let is_rule = line.chars().all(|character| "-=+|,; \t".contains(character));
        !is_rule && !["#", "%", "//", "sep=", "```"].iter().any(|start| line.starts_with(start))
    })
}

pub fn split<'a>(input: &Input<'a>) -> Result<Vec<Row<'a>>> {
    let separator = separator(input.text);
    let mut rows = Vec::new();
    for (line, text) in data_lines(input.text) {
        input.budget.check_time()?;
        let text = unbracketed(text);
        // Lists of numbers are often typed with tabs on some lines and spaces on others.
        let separator = separator.filter(|_| !begins_with_two_integers(text));
        let fields =
            fields(text, separator).ok_or_else(|| input.error(line, "a quotation mark is not closed"))?;
        if !fields.is_empty() {
            rows.push(Row { line, fields });
        }
    }
    // A spreadsheet's table need not begin in its first column.
    let margins = rows.iter().map(|row| row.fields.iter().take_while(|field| field.is_empty()).count());
    let margin = margins.min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.fields.drain(..margin)));
    Ok(rows)
}

/// The inside of `(1, 2)` or `[1, 2],`. Any other text is left as it is.
pub fn unbracketed(text: &str) -> &str {
    let inside =
        |open, close| text.trim().trim_end_matches([',', ';']).strip_prefix(open)?.strip_suffix(close);
    let inside = inside('(', ')').or_else(|| inside('[', ']'));
    inside.filter(|inside| !inside.contains(['(', '['])).unwrap_or(text)
}

fn begins_with_two_integers(text: &str) -> bool {
    let text = text.trim_start();
    let first_field = text.split('\t').next().unwrap_or_default();
    let mut words = text.split_whitespace().map(|word| word.trim_end_matches(';'));
    first_field.trim_end().contains(' ')
        && [words.next(), words.next()].iter().all(|word| word.and_then(integer).is_some())
}

/// The character between fields, or `None` for spaces.
pub fn separator(text: &str) -> Option<char> {
    let sample: Vec<&str> = data_lines(text).take(SAMPLE).map(|(_, line)| unbracketed(line)).collect();
    let votes = |separator: char| {
        let separates = |line: &str| match fields(line, Some(separator)).as_deref() {
            // In `a b 0,5` and `a b {'x': 1, 'y': 2}` the comma belongs to an extra column.
            Some([first, _, ..]) => {
                let third_word = first.split_whitespace().nth(2);
                !third_word.is_some_and(|word| word.starts_with('{') || integer(word).is_some())
            }
            _ => false,
        };
        sample.iter().filter(|line| !begins_with_two_integers(line) && separates(line)).count()
    };
    // Of equals the last is taken, so the order is reversed.
    let (votes, separator) =
        SEPARATORS.iter().rev().map(|&mark| (votes(mark), mark)).max_by_key(|&(votes, _)| votes)?;
    (3 * votes > sample.len()).then_some(separator)
}

/// The fields of a line, up to any comment. `None` means that a quotation mark is not closed.
pub fn fields(line: &str, separator: Option<char>) -> Option<Vec<Cow<'_, str>>> {
    let separates = |character: char| separator.map_or(character.is_whitespace(), |mark| character == mark);
    let is_padding = |character: char| character.is_whitespace() && Some(character) != separator;
    let mut rest = if separator.is_none() { line.trim_end().trim_end_matches([',', ';']) } else { line };
    let mut fields = Vec::new();
    loop {
        rest = rest.trim_start_matches(is_padding);
        if rest.starts_with("# ") || (separator.is_none() && rest.starts_with('#')) {
            break;
        }
        let (quoted, after) = if rest.starts_with('"') { unquote(rest)? } else { (String::new(), rest) };
        let (bare, next) =
            after.split_once(separates).map_or((after, None), |(bare, next)| (bare, Some(next)));
        let (bare, next) = bare.split_once(" # ").map_or((bare, next), |(bare, _)| (bare, None));
        fields.push(if quoted.is_empty() {
            bare.trim().into()
        } else {
            (quoted + bare).trim().to_owned().into()
        });
        let Some(next) = next else { break };
        rest = next;
    }
    while fields.pop_if(|field: &mut Cow<str>| field.is_empty()).is_some() {}
    Some(fields)
}

/// The quoted text that `text` begins with, in which `""` is one quotation mark, and what follows it.
fn unquote(text: &str) -> Option<(String, &str)> {
    let (mut inside, mut rest) = (String::new(), text);
    loop {
        let (piece, after) = rest[1..].split_once('"')?;
        inside.push_str(piece);
        rest = after;
        if !rest.starts_with('"') {
            return Some((inside, rest));
        }
        inside.push('"');
    }
}
