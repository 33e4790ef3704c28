//! The pieces and their arrows, for a cell of side 1. Shapes and letters tell them apart without colour.

use anstyle::{AnsiColor, Color};

use super::drawing::{Anchor, Drawing, Font, Ink, Pen, Point, Stroke};
use crate::board::Cell;
use crate::render::style::{ghost_letters, ghost_style};

/// How one ghost looks.
#[derive(Debug, Clone, Copy)]
pub struct Ghost {
    pub letter: char,
    pub ink: Ink,
}

/// The ghosts with these names, in the letters and colours that they have on a terminal.
pub fn ghosts(names: &[String]) -> Vec<Ghost> {
    let ink = |index: usize| match ghost_style(&names[index], index).get_fg_color() {
        Some(Color::Ansi(AnsiColor::Red)) => Ink::new("red", 0xd6332f),
        Some(Color::Ansi(AnsiColor::Blue)) => Ink::new("blue", 0x1f5fc4),
        Some(Color::Ansi(AnsiColor::Green)) => Ink::new("green", 0x1d8348),
        Some(Color::Ansi(AnsiColor::Yellow)) => Ink::new("amber", 0xb96a00),
        Some(Color::Ansi(AnsiColor::Magenta)) => Ink::new("pink", 0xbf3a93),
        _ => Ink::new("teal", 0x0e8191),
    };
    ghost_letters(names)
        .into_iter()
        .enumerate()
        .map(|(index, letter)| Ghost { letter, ink: ink(index) })
        .collect()
}

impl Ghost {
    pub fn sprite(self) -> Drawing {
        let (side, hem, notch) = (0.34, 0.37, 0.26);
        let mut outline = vec![
            Stroke::Move(Point(-side, -0.04)),
            Stroke::Curve(Point(-side, -0.5), Point(side, -0.5), Point(side, -0.04)),
        ];
        let skirt = (0..=6)
            .map(|tooth| Point(side - side * f64::from(tooth) / 3.0, [hem, notch][tooth as usize % 2]));
        outline.extend(skirt.map(Stroke::Line).chain([Stroke::Close]));
        let mut sprite = Drawing::default();
        sprite.path(outline, Pen::fill(self.ink).outlined(Ink::FLOOR, 0.03));
        sprite.text(
            Point(0.0, -0.02),
            &self.letter.to_string(),
            Font::new(0.47, Ink::WHITE, Anchor::Middle).bold(),
        );
        sprite
    }
}

/// Pac-Man, with his mouth open towards `facing`.
pub fn pacman(facing: Point) -> Drawing {
    const RADIUS: f64 = 0.36;
    const JAW: f64 = 0.62;
    let forward = facing.unit();
    let turned = |point: Point| forward * point.0 + forward.across() * point.1;
    let arc = (std::f64::consts::TAU - 2.0 * JAW) / 4.0;
    let handle = 4.0 / 3.0 * (arc / 4.0).tan();
    let rim = |quarter: u8| turned(Point::towards(JAW + arc * f64::from(quarter)) * RADIUS);
    let mut outline = vec![Stroke::Move(forward * -0.07), Stroke::Line(rim(0))];
    for (from, to) in (0..4).map(|quarter| (rim(quarter), rim(quarter + 1))) {
        outline.push(Stroke::Curve(from + from.across() * handle, to - to.across() * handle, to));
    }
    let mut sprite = Drawing::default();
    sprite.path(outline.into_iter().chain([Stroke::Close]), pacman_pen(1.0));
    sprite
}

pub fn pacman_pen(size: f64) -> Pen {
    Pen::fill(Ink::PACMAN).outlined(Ink::OUTLINE, 0.04 * size)
}

/// A star behind the place of a capture.
pub fn burst() -> Drawing {
    let corner = |index: u8| {
        Point::towards(f64::from(index) * std::f64::consts::PI / 10.0) * [0.66, 0.47][usize::from(index % 2)]
    };
    let mut sprite = Drawing::default();
    sprite.polygon(corner(0), (1..20).map(corner), pacman_pen(0.8));
    sprite
}

/// The mark of an illegal move.
pub fn cross() -> Drawing {
    let mut sprite = Drawing::default();
    sprite.disc(Point::default(), 0.25, Pen::fill(Ink::ALARM).outlined(Ink::WHITE, 0.04));
    let bars = [Point(0.1, 0.1), Point(0.1, -0.1)].map(|end| (end * -1.0, end));
    sprite.segments(bars, Pen::line(Ink::WHITE, 0.07));
    sprite
}

/// Draws an arrow for pieces of this `size`.
pub fn arrow(drawing: &mut Drawing, from: Point, to: Point, size: f64, pen: Pen) {
    let forward = (to - from).unit();
    let neck = to - forward * (0.3 * size).min((to - from).length());
    let (shaft, barb) = (forward.across() * (0.055 * size), forward.across() * (0.18 * size));
    drawing.polygon(
        to,
        [neck + barb, neck + shaft, from + shaft, from - shaft, neck - shaft, neck - barb],
        pen,
    );
}

/// The offset and size of the ghost with this index, given the cells of all the ghosts.
pub fn among(ghosts: &[Cell], index: usize) -> (Point, f64) {
    let sharing = |others: &[Cell]| others.iter().filter(|&&other| other == ghosts[index]).count();
    in_crowd(sharing(&ghosts[..index]), sharing(ghosts))
}

/// The offset and size of the piece with this `rank` among `crowd` pieces on one cell.
pub fn in_crowd(rank: usize, crowd: usize) -> (Point, f64) {
    if crowd < 2 {
        return (Point::default(), 1.0);
    }
    let angle = std::f64::consts::TAU * (0.6 + rank as f64 / crowd as f64);
    (Point::towards(angle) * 0.22, if crowd == 2 { 0.74 } else { 0.62 })
}
