//! Reads a drawn position of Hex or Go: rows of signs, or rows of 0, 1 and -1 with or without brackets.
//!
//! Coordinates, frames and comments are skipped, and so is a title, with a note. A file is refused if a skipped line
//! may be a row, or if its rows may belong to two boards.

use std::collections::BTreeSet;

use super::stones::{Colour, Record, Stones};
use crate::base::text::Text;
use crate::base::{Error, Result, words};

const SIGNS: &str = "write B or X for black, W or O for white, and . for an empty cell";
const NUMBERS: &str = "write 1 for black, -1 for white and 0 for an empty cell";
const TWO_BOARDS: &str = "give each board its own file";

/// Rows of signs, with line ends or slashes between them.
pub fn read_signs(text: &Text) -> Result<Record> {
    let (mut rows, mut doubtful, mut labels) = (Rows::new(text, SIGNS), Vec::new(), Vec::new());
    for line in lines(&text.content).flat_map(|line| line.split('/')) {
        let all: String =
            line.chars().filter(|&sign| !sign.is_whitespace() && !"|,;\"".contains(sign)).collect();
        let (label, signs) = split_row_number(&all);
        let headers = [
            "abcdefghijklmnopqrstuvwxyz",
            "abcdefghjklmnopqrst",
            "1234567891011121314151617181920212223242526",
        ];
        let is_header = headers.iter().any(|header| header.starts_with(&all.to_ascii_lowercase()));
        let is_frame =
            signs.len() > 2 && signs.contains('-') && signs.trim_matches('+').chars().all(|sign| sign == '-');
        let letters = signs.chars().filter(|&sign| is_word_letter(sign)).count();
        let is_title = rows.rows.is_empty() && letters > 1 && 3 * letters > signs.chars().count();
        if is_header || is_frame || is_title {
            // A row in signs of the writer's own has few kinds of them, and no corners.
            let unknown: BTreeSet<char> = signs.chars().filter(|&sign| read_sign(sign).is_none()).collect();
            if !is_header && unknown.len() <= 2 && !signs.starts_with('+') {
                doubtful.push((line, signs.chars().count()));
            }
            rows.skip(if is_header || is_frame { "" } else { line })?;
            continue;
        }
        labels.push(label);
        rows.push(line, signs.chars().map(|sign| read_sign(sign).ok_or_else(|| sign.to_string())))?;
    }
    let record = rows.finish()?;
    if let Some((line, _)) = doubtful.iter().find(|&&(_, length)| length == record.board.width) {
        let line = words::shortened(line, 60);
        return Err(Error::input(format!(
            "`{line}` is as long as a row. If it is one, {SIGNS}; if not, begin it with //"
        )));
    }
    let counts_by = |step: i64| labels.windows(2).all(|pair| pair[1] == pair[0].map(|label| label + step));
    if !counts_by(1) && !counts_by(-1) {
        return Err(Error::input(format!(
            "the numbers beside the rows do not count them one by one. If they are stones, {SIGNS}; if not, a row is \
             missing or there are two boards"
        )));
    }
    Ok(record)
}

/// Rows of numbers if the text has any, and else rows of signs.
pub fn read_numbers_or_signs(text: &Text) -> Result<Record> {
    let without_comment = |line| if is_spreadsheet_error(line) { line } else { strip_comment(line) };
    let body =
        lines(&text.content).map(without_comment).collect::<Vec<_>>().join("\n").replace(['−', '–'], "-");
    let mut rows = Rows::new(text, NUMBERS);
    let push = |rows: &mut Rows, line: &str| match items(line).next() {
        Some(_) => rows.push(line, items(line).map(|item| read_number(item).ok_or_else(|| item.to_owned()))),
        None => rows.skip(""),
    };
    if let (Some(start), Some(end)) = (body.find('['), body.rfind(']')) {
        let list = body.get(start..=end).unwrap_or_default();
        if list.is_empty() || list.matches('[').count() != list.matches(']').count() {
            return Err(Error::input("the brackets of the list do not pair up"));
        }
        if list.replace(char::is_whitespace, "").matches("[[").count() > 1 {
            return Err(Error::input(format!("there is more than one list of rows: {TWO_BOARDS}")));
        }
        for line in body[..start].lines().chain(body[end + 1..].lines()) {
            if is_numeric(line) {
                return Err(Error::input(format!(
                    "the row `{}` is outside the brackets",
                    words::shortened(line, 60)
                )));
            }
            // An assignment such as `board = array(` is part of the list.
            rows.skip(if line.contains(char::is_alphabetic) && !line.contains(['=', '(']) {
                line
            } else {
                ""
            })?;
        }
        let is_punctuation = |sign: char| "[,;".contains(sign) || sign.is_whitespace();
        list.split(']').try_for_each(|row| push(&mut rows, row.trim_matches(is_punctuation)))?;
        return rows.finish();
    }
    let Some(first_row) = body.lines().find(|line| is_numeric(line)) else { return read_signs(text) };
    let width = items(first_row).count();
    for line in body.lines() {
        // A line with a slip in it is still a row if it is mostly cells, or has some and is as long as a row.
        let (length, cells) = (items(line).count(), items(line).filter_map(read_number).count());
        if rows.rows.is_empty()
            && !is_numeric(line)
            && (cells == 0 || (2 * cells <= length && length != width))
        {
            rows.skip(if length > 0 { line } else { "" })?;
        } else {
            line.split('/').try_for_each(|row| push(&mut rows, row))?;
        }
    }
    rows.finish()
}

/// The rows of a board as they are read, with the evidence that they may not be one whole board.
struct Rows<'a> {
    text: &'a Text,
    /// How to write a cell.
    advice: &'static str,
    rows: Vec<Vec<Option<Colour>>>,
    /// The number of rows in each run of adjacent lines.
    runs: Vec<usize>,
    /// Whether a row has a blank between two separators, or beside one at its end.
    has_blank_field: bool,
    titles: Vec<String>,
}

impl<'a> Rows<'a> {
    /// More rows, cells in a row or titles than this are no board, so the reader need not keep them.
    const MOST: usize = 1000;

    fn new(text: &'a Text, advice: &'static str) -> Self {
        Self { text, advice, rows: Vec::new(), runs: vec![0], has_blank_field: false, titles: Vec::new() }
    }

    /// Passes over a line that is no row. `title` is empty unless the line deserves a note.
    fn skip(&mut self, title: &str) -> Result<()> {
        if self.runs.last() != Some(&0) {
            self.runs.push(0);
        }
        self.titles.extend(
            (!title.is_empty()).then(|| format!("skipped the line `{}`", words::shortened(title, 60))),
        );
        self.check_size(self.titles.len())
    }

    /// Adds the row that `line` holds. A cell that cannot be read comes as its text.
    fn push(
        &mut self,
        line: &str,
        cells: impl Iterator<Item = Result<Option<Colour>, String>>,
    ) -> Result<()> {
        let row: Vec<_> = cells.take(Self::MOST + 1).collect::<Result<_, _>>().map_err(|cell| {
            let why = self.text.undecodable(&cell).unwrap_or_else(|| self.advice.into());
            Error::input(format!(
                "row {} of the board holds `{}`: {why}",
                self.rows.len() + 1,
                words::shortened(&cell, 24)
            ))
        })?;
        let inner = line.trim_matches(' ');
        let inner = inner.strip_prefix('|').and_then(|inner| inner.strip_suffix('|')).unwrap_or(inner);
        self.has_blank_field |= inner.split([',', ';', '\t', '|']).any(|field| field.trim().is_empty());
        self.check_size(row.len().max(self.rows.len()))?;
        self.rows.push(row);
        *self.runs.last_mut().expect("there is always a run") += 1;
        Ok(())
    }

    fn check_size(&self, size: usize) -> Result<()> {
        if size > Self::MOST {
            Err(Error::input("this is far too large for a board, whose sides go up to 26"))
        } else {
            Ok(())
        }
    }

    fn finish(self) -> Result<Record> {
        // A writer who leaves empty cells blank has no sign for them, and the blanks at a row's ends may be cells.
        if self.has_blank_field && self.rows.iter().flatten().all(Option::is_some) {
            return Err(Error::input(format!("the board has blank cells: {}", self.advice)));
        }
        if self.runs.iter().filter(|&&rows| rows > 1).count() > 1 {
            return Err(Error::input(format!(
                "a gap after row {} parts the rows. If they are one board, close it; if not, {TWO_BOARDS}",
                self.runs[0]
            )));
        }
        let mut record = Record { notes: self.titles, ..Record::new(Stones::from_rows(&self.rows)?) };
        record.notes.extend(self.has_blank_field.then(|| "skipped blank fields, which are not cells".into()));
        let text = self.text.content.to_lowercase();
        let has_turn = |colour: &Colour| {
            ["play", "move"].iter().any(|verb| text.contains(&format!("{} to {verb}", colour.name())))
        };
        match [Colour::Black, Colour::White].into_iter().filter(has_turn).collect::<Vec<_>>()[..] {
            [] => {}
            [colour] => record.mover = Some(colour),
            _ => record
                .notes
                .push("the text gives the move to both colours, so it does not settle the turn".into()),
        }
        Ok(record)
    }
}

/// The lines that are not comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !is_comment(line.trim()))
}

/// Some diagrams draw Black as `#`, and such a row must not vanish as a comment.
fn is_comment(line: &str) -> bool {
    let is_row = || line.chars().all(|sign| sign.is_whitespace() || sign == '#' || read_sign(sign).is_some());
    line.starts_with("```")
        || line.starts_with("//")
        || line == "#"
        || (line.starts_with('#') && !is_row() && !is_spreadsheet_error(line))
}

/// Whether `text` begins with what a spreadsheet writes in a cell that it could not work out.
fn is_spreadsheet_error(text: &str) -> bool {
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"].iter().any(|error| text.starts_with(error))
}

/// A row of numbers without the comment at its end.
fn strip_comment(line: &str) -> &str {
    let comment = line.match_indices('#').find(|&(at, _)| at > 0 && !is_spreadsheet_error(&line[at..]));
    comment.map_or(line, |(at, _)| &line[..at])
}

/// Splits off a row's number, which may stand at either end or at both. Other digits stay, and are refused as signs.
fn split_row_number(signs: &str) -> (Option<i64>, &str) {
    let bare = signs.trim_matches(|sign: char| sign.is_ascii_digit());
    let (before, after) = signs.split_once(bare).filter(|_| !bare.is_empty()).unwrap_or_default();
    let label = if before.is_empty() { after } else { before };
    match label.parse::<u32>() {
        Ok(number) if !label.starts_with('0') && (after.is_empty() || after == label) => {
            (Some(number.into()), bare)
        }
        _ => (None, signs),
    }
}

/// Whether `sign` may be part of a word, and is no sign for a cell. A title may have undecodable bytes.
fn is_word_letter(sign: char) -> bool {
    (sign.is_alphabetic() || sign == char::REPLACEMENT_CHARACTER) && read_sign(sign).is_none()
}

fn read_sign(sign: char) -> Option<Option<Colour>> {
    match sign {
        'B' | 'b' | 'X' | 'x' | '●' => Some(Some(Colour::Black)),
        'W' | 'w' | 'O' | 'o' | '○' => Some(Some(Colour::White)),
        '.' | '+' | '*' | '_' | '·' => Some(None),
        _ => None,
    }
}

fn is_numeric(line: &str) -> bool {
    let is_plain = line.chars().all(|sign| "01-,;/\"".contains(sign) || sign.is_whitespace());
    line.contains(['0', '1'])
        && (is_plain || items(line).all(|item| item.len() > 2 && read_number(item).is_some()))
}

fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| "[,;\"".contains(sign) || sign.is_whitespace()).filter(|item| !item.is_empty())
}

/// A cell may be written as a float, as NumPy does. `001` is three cells run together, and is no number.
fn read_number(item: &str) -> Option<Option<Colour>> {
    let is_number = matches!(item, "0" | "1" | "+1" | "-1") || item.contains("0.") || item.contains("1.");
    match item.parse::<f64>().ok().filter(|_| is_number)? {
        0.0 => Some(None),
        1.0 => Some(Some(Colour::Black)),
        -1.0 => Some(Some(Colour::White)),
        _ => None,
    }
}
