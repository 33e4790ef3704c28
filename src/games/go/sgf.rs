//! Reads the main line of an SGF record of Go.
//!
//! Whatever could change the position is applied, refused, or named in a note. The scanner is strict for that reason:
//! a lenient one takes a damaged move for an unknown property, or for part of a name, and drops it.

use encoding_rs::Encoding;

use super::super::stones::{Cell, Colour, Record, Stones};
use crate::base::text::Text;
use crate::base::{Budget, Error, Result, words};

/// The properties that the position depends on.
const POSITIONAL: [&str; 9] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "HA", "GM"];

const ENCODING_HINT: &str = "If the record is in another encoding, name it, as in --encoding shift_jis";

/// One value of a positional property on the main line.
struct Property<'a> {
    /// The number of its node, from 1.
    node: usize,
    name: &'static str,
    value: &'a str,
}

impl Property<'_> {
    fn fault(&self, what: &str) -> Error {
        let (node, name, value) = (self.node, self.name, words::shortened(self.value, 24));
        Error::input(format!("{name}[{value}] in node {node} of the SGF record {what}"))
    }
}

/// The encoding that a record's `CA` property names, if it is a known one.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    memchr::memmem::find_iter(bytes, b"CA[").find_map(|at| {
        let label = bytes[at + 3..].iter().take(40).position(|&byte| byte == b']')?;
        let is_property = b"(;]".contains(bytes[..at].trim_ascii_end().last()?);
        // A property that can be read as ASCII is not in UTF-16, whatever it says.
        Encoding::for_label_no_replacement(&bytes[at + 3..][..label])
            .filter(|_| is_property)
            .map(Encoding::output_encoding)
    })
}

/// Where the first game tree opens: at a `(` that is followed by a node or by a property.
pub fn find_tree(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let rest = text[at + 1..].trim_start();
        let after_name = rest.trim_start_matches(|sign: char| sign.is_ascii_alphabetic());
        rest.starts_with(';')
            || (rest.starts_with(|sign: char| sign.is_ascii_uppercase())
                && after_name.trim_start().starts_with('['))
    })
}

/// Reads the record whose tree opens at `start`.
pub fn read(text: &Text, start: usize, budget: &Budget) -> Result<Record> {
    let mut scanner = Scanner { text: &text.content, at: start };
    let (mut properties, mut lease) = (Vec::new(), budget.lease());
    let variations = scanner.tree(&mut |property| {
        lease.cover(2 * size_of_val(&properties[..]))?;
        properties.push(property);
        Ok(())
    })?;
    let (before, after) = (&text.content[..start], &text.content[scanner.at..]);
    if find_tree(after).is_some() {
        return Err(Error::input("the SGF file holds more than one game: give each its own file"));
    }
    let mut record = play(&properties, budget)?;
    for (place, outside) in [("before", before), ("after", after)] {
        let outside = outside.trim_matches(|sign: char| sign.is_whitespace() || sign == ')');
        let shown = words::shortened(outside, 40);
        if outside.rsplit('[').skip(1).any(|head| POSITIONAL.contains(&split_name(head.trim_end()).1)) {
            return Err(Error::input(format!(
                "`{shown}` stands {place} the SGF record's parentheses, and would change the position: mend them"
            )));
        }
        record
            .notes
            .extend((!outside.is_empty()).then(|| format!("skipped `{shown}` {place} the SGF record")));
    }
    if variations > 0 {
        let variations = words::counted(variations, "variation");
        record.notes.push(format!("played the main line of the SGF record, and left out {variations}"));
    }
    Ok(record)
}

/// Splits off the capital letters that end `text`.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|sign: char| sign.is_ascii_uppercase()).len())
}

/// Whether a value has run past its closing bracket, and taken in a move, a set-up stone or a variation.
///
/// That happens when the bracket was forgotten, or when the record is decoded wrongly: in Shift_JIS and GBK the
/// second byte of a character can be `\`, and a wrong decoder can take `]` for such a second byte.
fn has_lost_its_bracket(value: &str) -> bool {
    let Some((heads, last)) = value.rsplit_once('[') else { return false };
    let ends_in_a_point =
        last.len() <= 5 && last.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == ':');
    heads.rsplit('[').enumerate().any(|(from_end, head)| {
        let (head, name) = split_name(head);
        let words = head.trim_end_matches(|sign: char| sign.is_ascii_whitespace() || "();".contains(sign));
        let punctuation = &head[words.len()..];
        let follows_wide_character = words.trim_end_matches("\\]").ends_with(|sign: char| !sign.is_ascii());
        let takes_property = from_end == 0 && ends_in_a_point && POSITIONAL.contains(&name);
        let takes_variation = !name.is_empty() && punctuation.contains('(') && punctuation.contains(';');
        (takes_property && punctuation.contains(';'))
            || (follows_wide_character && (takes_property || takes_variation))
    })
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn error(&self, what: &str) -> Error {
        let line = self.text[..self.at].matches('\n').count() + 1;
        let hint = if self.text.is_ascii() { String::new() } else { format!(". {ENCODING_HINT}") };
        Error::input(format!("line {line} of the SGF record: {what}{hint}"))
    }

    fn unexpected(&self) -> Error {
        self.error(&format!("`{}` is out of place", words::shortened(self.text[self.at..].trim_end(), 16)))
    }

    /// Reads one game tree, and passes the main line's positional properties to `each`. Returns the number of
    /// variations that leave the main line.
    fn tree(&mut self, each: &mut dyn FnMut(Property<'a>) -> Result<()>) -> Result<u64> {
        // The main line takes the first branch each time, so it ends at the first `)`.
        let (mut depth, mut main_depth, mut is_main, mut has_closed) = (0, 0, true, false);
        let (mut node, mut has_node, mut variations) = (0, false, 0);
        loop {
            match self
                .peek()
                .ok_or_else(|| self.error("the closing `)` is missing, so the file may be cut short"))?
            {
                '(' => {
                    variations += u64::from(!is_main && depth == main_depth);
                    (depth, has_closed, has_node) = (depth + 1, false, false);
                    main_depth += usize::from(is_main);
                }
                ')' => {
                    (depth, has_closed, is_main) = (depth - 1, true, false);
                    main_depth = main_depth.min(depth);
                }
                ';' if !has_closed => (node, has_node) = (node + 1, true),
                letter if letter.is_ascii_alphabetic() && !has_closed => {
                    // Some programs write no `;` before a tree's first node.
                    (node, has_node) = (node + usize::from(!has_node), true);
                    let name = self.name()?.filter(|_| is_main);
                    while self.peek() == Some('[') {
                        let value = self.value(is_main)?.trim();
                        name.map_or(Ok(()), |name| each(Property { node, name, value }))?;
                    }
                    continue;
                }
                _ => return Err(self.unexpected()),
            }
            self.at += 1;
            if depth == 0 {
                return Ok(variations);
            }
        }
    }

    /// Reads a property's name, and returns it if it is positional. Old records write `AddBlack` for `AB`.
    fn name(&mut self) -> Result<Option<&'static str>> {
        let rest = &self.text[self.at..];
        let written = &rest[..rest.find(|sign: char| !sign.is_ascii_alphabetic()).unwrap_or(rest.len())];
        if !rest[written.len()..].trim_start().starts_with('[') {
            return Err(self.unexpected());
        }
        if let Some(meant) =
            POSITIONAL.iter().find(|&&name| name != written && name.eq_ignore_ascii_case(written))
        {
            return Err(self.error(&format!("`{written}` is not a property: write {meant}")));
        }
        self.at += written.len();
        Ok(POSITIONAL
            .into_iter()
            .find(|name| name.chars().eq(written.chars().filter(char::is_ascii_uppercase))))
    }

    /// Reads a value from its opening bracket, and returns it as it is written.
    fn value(&mut self, is_main: bool) -> Result<&'a str> {
        let (rest, mut is_escaped) = (&self.text[self.at + 1..], false);
        let length = rest.bytes().position(|byte| {
            let closes = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        });
        let Some(length) = length.filter(|&length| !(is_main && has_lost_its_bracket(&rest[..length])))
        else {
            return Err(
                self.error(&format!("the value `[{}` has no closing `]`", words::shortened(rest, 24)))
            );
        };
        self.at += length + 2;
        Ok(&rest[..length])
    }
}

/// Plays the main line. Within a node, stones are set up before the move is made.
fn play(properties: &[Property], budget: &Budget) -> Result<Record> {
    let named = |name: &'static str| properties.iter().filter(move |property| property.name == name);
    if let Some(game) = named("GM").find(|game| game.value != "1") {
        return Err(game.fault("names another game than Go, which is GM[1]"));
    }
    let mut size = None;
    for property in named("SZ") {
        let (width, height) = property.value.split_once(':').unwrap_or((property.value, property.value));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        let sides = sides.ok_or_else(|| property.fault("is not a size"))?;
        if size.replace(sides).is_some_and(|earlier| earlier != sides) {
            return Err(property.fault("contradicts an earlier size"));
        }
    }
    let (width, height) = size.unwrap_or((19, 19));
    let mut record = Record::new(Stones::empty(width, height)?);
    let mut handicap =
        named("HA").find(|handicap| handicap.value.parse().is_ok_and(|stones: u32| stones > 1));
    for node in properties.chunk_by(|a, b| a.node == b.node) {
        set_up(&mut record, node, budget)?;
        let mut moves = node.iter().filter(|property| matches!(property.name, "B" | "W"));
        let Some(played) = moves.next() else { continue };
        if let Some(second) = moves.next() {
            return Err(second.fault("is the node's second move: begin a node for each move with `;`"));
        }
        let colour = if played.name == "B" { Colour::Black } else { Colour::White };
        // Older records write a pass as the point just off a full board.
        if played.value.is_empty() || (played.value == "tt" && width.min(height) <= 19) {
            record.pass(colour);
            continue;
        }
        if colour == Colour::White {
            require_stones(handicap.take(), &record.board)?;
        }
        let cell = point(&record.board, played, played.value)?;
        if record.board.cells[cell].is_some() {
            return Err(played.fault(&format!("plays on {}, which holds a stone", record.board.name(cell))));
        }
        record.place(colour, cell);
    }
    require_stones(handicap, &record.board)?;
    Ok(record)
}

/// `HA` only counts the handicap stones. A record that never places them leaves their cells to a convention.
fn require_stones(handicap: Option<&Property>, board: &Stones) -> Result<()> {
    match handicap.filter(|_| board.count(Some(Colour::Black)) == 0) {
        Some(handicap) => {
            Err(handicap.fault("gives a handicap, but no stone is placed for it: add them with AB"))
        }
        None => Ok(()),
    }
}

/// Applies a node's `AB`, `AW`, `AE` and `PL`.
fn set_up(record: &mut Record, node: &[Property], budget: &Budget) -> Result<()> {
    let (mut mover, mut is_set) = (None, Vec::new());
    for property in node {
        budget.check_time()?;
        let stone = match property.name {
            "AB" => Some(Colour::Black),
            "AW" => Some(Colour::White),
            "AE" => None,
            "PL" => {
                let colour = match property.value {
                    "B" | "b" | "1" => Colour::Black,
                    "W" | "w" | "2" => Colour::White,
                    _ => return Err(property.fault("is not a colour: write B or W")),
                };
                if mover.replace(colour) == Some(colour.other()) {
                    return Err(property.fault("contradicts the node's other PL"));
                }
                continue;
            }
            _ => continue,
        };
        if property.value.is_empty() {
            continue;
        }
        let board = &mut record.board;
        let (first, last) = property.value.split_once(':').unwrap_or((property.value, property.value));
        let [top, left] = board.point(point(board, property, first)?);
        let [bottom, right] = board.point(point(board, property, last)?);
        if top > bottom || left > right {
            return Err(property.fault("must give a rectangle's top left corner first"));
        }
        is_set.resize(board.cells.len(), false);
        let width = board.width;
        for cell in (top..=bottom).flat_map(|row| row * width + left..=row * width + right) {
            if std::mem::replace(&mut is_set[cell], true) && board.cells[cell] != stone {
                return Err(
                    property.fault(&format!("contradicts what the node puts on {}", board.name(cell)))
                );
            }
            board.cells[cell] = stone;
        }
        record.passes = 0;
    }
    record.mover = mover.or(record.mover);
    Ok(())
}

/// The cell that two letters name: its column, and then its row.
fn point(board: &Stones, property: &Property, letters: &str) -> Result<Cell> {
    let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = letters.as_bytes() else {
        return Err(property.fault("is not a point: write two small letters, such as cd"));
    };
    let (column, row, Stones { width, height, .. }) =
        (usize::from(column - b'a'), usize::from(row - b'a'), board);
    if column >= *width || row >= *height {
        return Err(property.fault(&format!("is off the board, which is {width} wide and {height} high")));
    }
    Ok(row * width + column)
}
