//! Lays a play out as a strip of boards, with the loop marked, the memory below each board, and a legend.

use std::ops::Range;

use super::caption::story;
use super::drawing::{Anchor, Drawing, Figure, Font, Ink, Pen, Point};
use super::panel::Painter;
use super::sprites::{self, Ghost};
use crate::automaton::{Ending, Trace};
use crate::base::words::{counted, grouped};
use crate::board::Board;
use crate::render::verification::python;

/// The widest figure, in pixels. TikZ scales this to the text width of a LaTeX article.
const WIDTH: f64 = 640.0;
const NARROWEST: f64 = 400.0;
const MARGIN: f64 = 14.0;
/// The height of a line of text, of a board's title, and of the loop's label.
const LINE: f64 = 15.0;
const TITLE: f64 = 22.0;
const LABEL: f64 = 20.0;
/// The most lines below a board.
const NOTES: usize = 6;

/// What one board of the strip shows.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Shot {
    /// These turns: one with arrows, several with tracks.
    Turns(Range<usize>),
    End,
}

struct Film<'a> {
    trace: &'a Trace,
    board: &'a Board,
    names: &'a [String],
    ghosts: &'a [Ghost],
    painter: Option<Painter<'a>>,
    /// For each memory, whether it changes in this play. One that does not is given once, in the legend.
    changing: Vec<bool>,
}

pub fn figure(trace: &Trace, board: &Board, names: &[String]) -> Figure {
    let ghosts = sprites::ghosts(names);
    let scenes = || trace.turns.iter().filter_map(|turn| turn.after.as_ref());
    let changing = trace.turns[0]
        .before
        .memory
        .entries()
        .into_iter()
        .map(|(name, first)| scenes().any(|scene| scene.memory.entries()[&name] != first));
    let film = Film {
        changing: changing.collect(),
        trace,
        board,
        names,
        ghosts: &ghosts,
        painter: Painter::new(trace, board, &ghosts),
    };
    let (strip, size) = film.strip();
    let width = size.0.max(NARROWEST);

    let mut content = Drawing::default();
    content.place(&strip, Point(MARGIN + (width - size.0) / 2.0, MARGIN), 1.0);
    let mut y = film.legend(&mut content, MARGIN + size.1 + 10.0, width) + 6.0;
    let description = format!("{}. {}", board.title(), story(trace, board));
    let font = Font::new(12.5, Ink::TEXT, Anchor::Start);
    for line in font.wrapped(&description, width - 8.0).iter().take(8) {
        y += LINE + 1.0;
        content.text(Point(MARGIN + 4.0, y), line, font);
    }

    // The figure brings its own paper, so that it reads the same on a dark page.
    let size = Point(width + 2.0 * MARGIN, y + 6.0 + MARGIN);
    let mut drawing = Drawing::default();
    drawing.rounded_box(Point::default(), size, 8.0, Pen::fill(Ink::WHITE));
    drawing.0.extend(content.0);
    Figure { drawing, size, description }
}

/// At most `most` shots that cover every turn. A long stem or loop keeps its ends, and its middle becomes tracks.
fn shots(turns: usize, loop_start: usize, has_end: bool, most: usize) -> Vec<Shot> {
    let room = most - usize::from(has_end);
    let for_loop = (turns - loop_start).min(room - loop_start.min(room / 2));
    let mut shots = Vec::new();
    for (part, room) in [(0..loop_start, room - for_loop), (loop_start..turns, for_loop)] {
        let (head, tail) = if part.len() <= room { (part.len(), 0) } else { (room / 2, (room - 1) / 2) };
        let middle = part.start + head..part.end - tail;
        let singly = |turns: Range<usize>| turns.map(|turn| Shot::Turns(turn..turn + 1));
        shots.extend(singly(part.start..middle.start));
        shots.extend((!middle.is_empty()).then(|| Shot::Turns(middle.clone())));
        shots.extend(singly(middle.end..part.end));
    }
    shots.extend(has_end.then_some(Shot::End));
    shots
}

impl Film<'_> {
    fn loop_start(&self) -> usize {
        if let Ending::Loop(start) = self.trace.ending { start } else { self.trace.turns.len() }
    }

    /// The boards in rows, and the room that they take.
    fn strip(&self) -> (Drawing, Point) {
        let room = WIDTH - 2.0 * MARGIN;
        let (low, high) =
            self.painter.as_ref().map_or((Point::default(), Point(7.0, 0.0)), |painter| painter.stage.bounds);
        let (extent, piece) = (high - low, self.painter.as_ref().map_or(1.0, |painter| painter.stage.piece));
        let columns = match extent.0 / piece {
            ..6.5 if !self.changing.contains(&true) => 5,
            ..8.0 => 4,
            ..15.0 => 3,
            _ => 2,
        };
        let has_end = !matches!(self.trace.ending, Ending::Illegal(_));
        let mut shots =
            shots(self.trace.turns.len(), self.loop_start(), has_end, [6, 9, 12, 15][columns - 2]);
        // The return to the loop's start only repeats a board, which is not worth a row of its own.
        if shots.len() % columns == 1 && self.loop_start() < self.trace.turns.len() && !self.board.is_plane()
        {
            shots.pop();
        }
        // Rows of nearly equal length look better than a full one and a stub.
        let columns = shots.len().div_ceil(shots.len().div_ceil(columns));
        let scale = ((room / columns as f64 - 6.0) / extent.0).min(34.0 / piece).min(360.0 / extent.1);
        let pitch = (extent.0 * scale + 6.0).max(150.0).min(room / columns as f64);

        let small = Font::new(11.0, Ink::FAINT, Anchor::Middle);
        let (mut drawing, mut y) = (Drawing::default(), 0.0);
        for row in shots.chunks(columns) {
            let notes: Vec<Vec<String>> = row.iter().map(|shot| self.notes(shot)).collect();
            let lines = notes.iter().map(Vec::len).max().unwrap_or(0);
            let below_board = y + TITLE + extent.1 * scale + if self.painter.is_some() { 0.0 } else { 8.0 };
            let bottom = self.band(&mut drawing, row, pitch, y..below_board + lines as f64 * LINE + 2.0);
            for (column, (shot, notes)) in row.iter().zip(notes).enumerate() {
                let middle = (column as f64 + 0.5) * pitch;
                let (title, ink) = self.title(shot);
                drawing.text(Point(middle, y + 14.0), &title, Font::new(12.5, ink, Anchor::Middle).bold());
                if let Some(painter) = &self.painter {
                    let picture = match shot {
                        Shot::Turns(turns) if turns.len() == 1 => painter.round(turns.start),
                        Shot::Turns(turns) => painter.tracks(turns.clone()),
                        Shot::End => painter.end(),
                    };
                    drawing.place(
                        &picture,
                        Point(middle - extent.0 * scale / 2.0, y + TITLE) - low * scale,
                        scale,
                    );
                }
                for (line, note) in notes.iter().enumerate() {
                    let at = Point(middle, below_board + (line as f64 + 0.3) * LINE);
                    drawing.text(at, &small.fitted(note, pitch - 4.0), small);
                }
            }
            y = bottom + 6.0;
        }
        (drawing, Point(pitch * columns as f64, y))
    }

    /// Tints the part of `row` that lies in the loop, and gives the row's bottom.
    fn band(&self, drawing: &mut Drawing, row: &[Shot], pitch: f64, heights: Range<f64>) -> f64 {
        let loops = |shot: &Shot| matches!(shot, Shot::Turns(turns) if turns.start >= self.loop_start());
        let (Some(first), Some(last)) = (row.iter().position(loops), row.iter().rposition(loops)) else {
            return heights.end;
        };
        let (left, right) = (first as f64 * pitch + 1.0, (last + 1) as f64 * pitch - 1.0);
        let pen = Pen::fill(Ink::BAND).outlined(Ink::LOOP, 1.0);
        drawing.rounded_box(Point(left, heights.start), Point(right, heights.end + LABEL), 7.0, pen);
        let begins = matches!(&row[first], Shot::Turns(turns) if turns.start == self.loop_start());
        let length = counted((self.trace.turns.len() - self.loop_start()) as u64, "round");
        let label = match (begins, last > first) {
            (true, true) => format!("a loop of {length}, for ever"),
            (true, false) => "the loop".into(),
            (false, _) => "the loop goes on".into(),
        };
        let font = Font::new(11.5, Ink::LOOP, Anchor::Middle).bold();
        drawing.text(Point((left + right) / 2.0, heights.end + LABEL / 2.0 - 3.0), &label, font);
        heights.end + LABEL
    }

    fn title(&self, shot: &Shot) -> (String, Ink) {
        let round = |index: usize| grouped(index as u64 + 1);
        match (shot, &self.trace.ending) {
            (Shot::Turns(turns), _) if turns.len() > 1 => {
                (format!("Rounds {}–{}", round(turns.start), round(turns.end - 1)), Ink::FAINT)
            }
            (Shot::Turns(turns), _) if self.trace.turns[turns.start].after.is_none() => {
                (format!("Round {}: illegal", round(turns.start)), Ink::ALARM)
            }
            (Shot::Turns(turns), _) => (format!("Round {}", round(turns.start)), Ink::TEXT),
            (Shot::End, Ending::Loop(_)) if self.board.is_plane() => ("And so on".into(), Ink::LOOP),
            (Shot::End, Ending::Loop(start)) => (format!("Round {} again", round(*start)), Ink::LOOP),
            (Shot::End, Ending::Reading(_)) => ("The lemma fails".into(), Ink::ALARM),
            (Shot::End, _) => ("Caught".into(), Ink::TEXT),
        }
    }

    /// The lines below a board: the memory and how it changes, after the pieces' cells if they are not drawn.
    fn notes(&self, shot: &Shot) -> Vec<String> {
        let last = self.trace.turns.len() - 1;
        let turns = if let Shot::Turns(turns) = shot { turns.clone() } else { last..last + 1 };
        let closing = &self.trace.turns[turns.end - 1];
        let moved = closing.after.as_ref().unwrap_or(&closing.before);
        let after = self.trace.turn_after(turns.end - 1).map_or(moved, |next| &next.before);
        let before = if *shot == Shot::End { after } else { &self.trace.turns[turns.start].before };

        let change = |old: String, new: String| if old == new { old } else { format!("{old} → {new}") };
        let mut notes = Vec::new();
        if self.painter.is_none() {
            let step = |from, to| change(self.board.label(from), self.board.label(to));
            notes.push(format!("Pac-Man: {}", step(before.position.pacman, after.position.pacman)));
            let ghosts = self.names.iter().zip(before.position.ghosts.iter().zip(&after.position.ghosts));
            notes.extend(ghosts.map(|(name, (&from, &to))| format!("{name}: {}", step(from, to))));
        }
        let (old, new) = (before.memory.entries(), after.memory.entries());
        let memory = old.iter().zip(new.values()).zip(&self.changing);
        let memory = memory.filter_map(|(entry, &changes)| changes.then_some(entry));
        notes.extend(
            memory.map(|((name, old), new)| format!("{name} = {}", change(python(old), python(new)))),
        );
        if notes.len() > NOTES {
            let hidden = notes.split_off(NOTES - 1).len();
            notes.push(format!("and {hidden} more"));
        }
        notes
    }

    /// Names the pieces and explains the marks, from the height `top`. It gives the height of its last line.
    fn legend(&self, drawing: &mut Drawing, top: f64, width: f64) -> f64 {
        let font = Font::new(11.5, Ink::FAINT, Anchor::Start);
        let mut entries = Vec::new();
        if self.painter.is_some() {
            entries.push((Some(sprites::pacman(Point::default())), "Pac-Man".to_owned()));
            let ghosts = self.ghosts.iter().zip(self.names);
            entries.extend(ghosts.map(|(ghost, name)| (Some(ghost.sprite()), font.fitted(name, 160.0))));
            entries.push((None, "The ghosts move first.".into()));
            match self.board.wraps() {
                _ if self.board.is_plane() => {
                    entries.push((None, "Every tile has its copy of each ghost.".into()))
                }
                (false, false) => {}
                _ => entries.push((None, "Dashed sides are joined.".into())),
            }
        } else {
            entries.push((None, "This board is too large to draw, so the cells are given by name.".into()));
        }
        let first = self.trace.turns[0].before.memory.entries();
        let constant = first.iter().zip(&self.changing).filter(|(_, changes)| !**changes);
        let constant: Vec<String> =
            constant.map(|((name, value), _)| format!("{name} = {}", python(value))).collect();
        if !constant.is_empty() {
            let lines = font.wrapped(&format!("Throughout, {}.", constant.join(", ")), width - 8.0);
            entries.extend(lines.into_iter().take(NOTES).map(|line| (None, line)));
        }
        let (mut x, mut y) = (4.0, top);
        for (sprite, text) in entries {
            let indent = if sprite.is_some() { 20.0 } else { 0.0 };
            if x + indent + font.width(&text) > width {
                (x, y) = (4.0, y + LINE + 4.0);
            }
            if let Some(sprite) = sprite {
                drawing.place(&sprite, Point(MARGIN + x + 8.0, y), 20.0);
            }
            drawing.text(Point(MARGIN + x + indent, y), &text, font);
            x += indent + font.width(&text) + 14.0;
        }
        y
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shots_cover_each_turn_once_and_never_straddle_the_start_of_the_loop() {
        for (turns, most) in (1..40).flat_map(|turns| [6, 9, 12, 15].map(|most| (turns, most))) {
            for loop_start in 0..=turns {
                let shots = shots(turns, loop_start, true, most);
                let ranges = shots.iter().filter_map(|shot| {
                    if let Shot::Turns(turns) = shot { Some(turns.clone()) } else { None }
                });
                assert!(ranges.clone().flatten().eq(0..turns), "{shots:?}");
                assert!(ranges.clone().all(|range| range.start >= loop_start || range.end <= loop_start));
                assert_eq!(shots.len(), most.min(turns + 1));
            }
        }
    }
}
