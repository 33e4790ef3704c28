//! The few kinds of mark that every picture is made of. The y axis points down.

use std::ops::{Add, Mul, Sub};

use unicode_width::UnicodeWidthStr;

use crate::base::words::printable;

/// A point, or the vector from one point to another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Point {
    /// The unit vector at `angle` radians, clockwise from the x axis.
    pub fn towards(angle: f64) -> Self {
        Self(angle.cos(), angle.sin())
    }

    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1. The zero vector gives the direction to the right.
    pub fn unit(self) -> Self {
        if self.length() < 1e-9 { Self(1.0, 0.0) } else { self * (1.0 / self.length()) }
    }

    /// Turned by a right angle.
    pub fn across(self) -> Self {
        Self(-self.1, self.0)
    }

    /// The top left and bottom right corners of the least box around `points`.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let widen = |(low, high): (Self, Self), (point, _): (Self, Self)| {
            (Self(low.0.min(point.0), low.1.min(point.1)), Self(high.0.max(point.0), high.1.max(point.1)))
        };
        points.into_iter().map(|point| (point, point)).reduce(widen).unwrap_or_default()
    }
}

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self(x as f64, y as f64)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// A colour on white paper. A page's dark theme and a TikZ picture know it by its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink {
    pub name: &'static str,
    pub rgb: u32,
}

impl Ink {
    pub const WHITE: Self = Self::new("white", 0xffffff);
    pub const FLOOR: Self = Self::new("floor", 0xfbfaf7);
    pub const RULE: Self = Self::new("rule", 0xd6d4cd);
    pub const EDGE: Self = Self::new("edge", 0x9499a3);
    pub const WALL: Self = Self::new("wall", 0x46506b);
    pub const TEXT: Self = Self::new("text", 0x1c2130);
    pub const FAINT: Self = Self::new("faint", 0x5f6675);
    pub const ALARM: Self = Self::new("alarm", 0xb3121f);
    pub const LOOP: Self = Self::new("loop", 0x5b3fb5);
    pub const BAND: Self = Self::new("band", 0xece7fa);
    pub const PACMAN: Self = Self::new("pacman", 0xffd233);
    pub const OUTLINE: Self = Self::new("outline", 0x5c4500);
    pub const TRACK: Self = Self::new("track", 0xe0a800);

    pub const fn new(name: &'static str, rgb: u32) -> Self {
        Self { name, rgb }
    }
}

/// How a shape is filled and outlined.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub fill: Option<Ink>,
    pub stroke: Option<Ink>,
    pub width: f64,
    pub dashed: bool,
}

impl Pen {
    pub fn fill(ink: Ink) -> Self {
        Self { fill: Some(ink), stroke: None, width: 0.0, dashed: false }
    }

    pub fn line(ink: Ink, width: f64) -> Self {
        Self { fill: None, stroke: Some(ink), width, dashed: false }
    }

    pub fn outlined(self, ink: Ink, width: f64) -> Self {
        Self { stroke: Some(ink), width, ..self }
    }

    pub fn dashed(self, dashed: bool) -> Self {
        Self { dashed, ..self }
    }
}

/// One step of a path.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stroke {
    Move(Point),
    Line(Point),
    /// A cubic curve: two control points, then its end.
    Curve(Point, Point, Point),
    /// A whole rectangle, by two opposite corners.
    Rectangle(Point, Point),
    Close,
}

/// Which part of a text stands on its point. Vertically it is always the baseline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub size: f64,
    pub ink: Ink,
    pub anchor: Anchor,
    pub bold: bool,
}

impl Font {
    pub fn new(size: f64, ink: Ink, anchor: Anchor) -> Self {
        Self { size, ink, anchor, bold: false }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// About how wide `text` is. The reader's fonts are unknown, so this errs on the wide side.
    pub fn width(self, text: &str) -> f64 {
        let capitals = text.chars().filter(|character| character.is_uppercase()).count();
        (text.width() as f64 + 0.3 * capitals as f64) * self.size * if self.bold { 0.56 } else { 0.485 }
    }

    /// `text`, cut with an ellipsis if it is wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let mut kept = String::new();
        for character in text.chars().take(200) {
            if self.width(&format!("{kept}{character}…")) > room {
                break;
            }
            kept.push(character);
        }
        kept + "…"
    }

    /// `text` broken at its spaces into lines that fit in `room`.
    pub fn wrapped(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => *line += &format!(" {word}"),
                _ => lines.push(self.fitted(word, room)),
            }
        }
        lines
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Path(Vec<Stroke>, Pen),
    Disc(Point, f64, Pen),
    Text(Point, String, Font),
}

/// Marks, from the back to the front.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Drawing(pub Vec<Mark>);

/// A finished drawing, whose top left corner is the origin.
#[derive(Debug)]
pub struct Figure {
    pub drawing: Drawing,
    pub size: Point,
    /// What it shows, in a sentence.
    pub description: String,
}

impl Drawing {
    pub fn path(&mut self, strokes: impl IntoIterator<Item = Stroke>, pen: Pen) {
        let strokes: Vec<Stroke> = strokes.into_iter().collect();
        if !strokes.is_empty() {
            self.0.push(Mark::Path(strokes, pen));
        }
    }

    pub fn segments(&mut self, segments: impl IntoIterator<Item = (Point, Point)>, pen: Pen) {
        self.path(segments.into_iter().flat_map(|(from, to)| [Stroke::Move(from), Stroke::Line(to)]), pen);
    }

    pub fn polygon(&mut self, first: Point, others: impl IntoIterator<Item = Point>, pen: Pen) {
        let sides = others.into_iter().map(Stroke::Line).chain([Stroke::Close]);
        self.path([Stroke::Move(first)].into_iter().chain(sides), pen);
    }

    pub fn rounded_box(&mut self, low: Point, high: Point, radius: f64, pen: Pen) {
        let corners = [Point(high.0, low.1), high, Point(low.0, high.1), low];
        let mut strokes = vec![Stroke::Move(low + Point(radius, 0.0))];
        let mut along = Point(radius, 0.0);
        for corner in corners {
            let next = along.across();
            strokes.push(Stroke::Line(corner - along));
            strokes.push(Stroke::Curve(corner - along * 0.45, corner + next * 0.45, corner + next));
            along = next;
        }
        self.path(strokes.into_iter().chain([Stroke::Close]), pen);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, pen: Pen) {
        self.0.push(Mark::Disc(centre, radius, pen));
    }

    /// Writes a line whose capitals are centred at the height of `at`.
    pub fn text(&mut self, at: Point, text: &str, font: Font) {
        self.0.push(Mark::Text(at + Point(0.0, 0.35 * font.size), printable(text), font));
    }

    /// Adds `other`, enlarged by `scale`, with its origin on `origin`.
    pub fn place(&mut self, other: &Self, origin: Point, scale: f64) {
        let moved = |point: Point| origin + point * scale;
        let scaled = |pen: &Pen| Pen { width: pen.width * scale, ..*pen };
        let stroke = |stroke: &Stroke| match *stroke {
            Stroke::Move(to) => Stroke::Move(moved(to)),
            Stroke::Line(to) => Stroke::Line(moved(to)),
            Stroke::Curve(first, second, to) => Stroke::Curve(moved(first), moved(second), moved(to)),
            Stroke::Rectangle(low, high) => Stroke::Rectangle(moved(low), moved(high)),
            Stroke::Close => Stroke::Close,
        };
        self.0.extend(other.0.iter().map(|mark| match mark {
            Mark::Path(strokes, pen) => Mark::Path(strokes.iter().map(stroke).collect(), scaled(pen)),
            Mark::Disc(centre, radius, pen) => Mark::Disc(moved(*centre), radius * scale, scaled(pen)),
            Mark::Text(at, text, font) => {
                Mark::Text(moved(*at), text.clone(), Font { size: font.size * scale, ..*font })
            }
        }));
    }
}

/// A length with at most two decimals, and never `-0`.
pub fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
