//! The seven pieces, their rotations, and the sources that send them.

use crate::base::{Error, Result, words};

const LETTERS: &str = "OILJSZT";

/// The cells of each piece, as columns and rows from the bottom left.
const CELLS: [Shape; 7] = [
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(0, 0), (1, 0), (2, 0), (3, 0)],
    [(0, 0), (1, 0), (2, 0), (2, 1)],
    [(0, 0), (1, 0), (2, 0), (0, 1)],
    [(0, 0), (1, 0), (1, 1), (2, 1)],
    [(1, 0), (2, 0), (0, 1), (1, 1)],
    [(0, 0), (1, 0), (2, 0), (1, 1)],
];

pub type Shape = [(u32, u32); 4];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(pub(super) u8);

impl Piece {
    const SQUARE: Self = Self(0);

    pub fn all() -> [Self; 7] {
        std::array::from_fn(|index| Self(index as u8))
    }

    pub fn letter(self) -> char {
        LETTERS.as_bytes()[usize::from(self.0)].into()
    }

    /// Every different way to turn the piece and put it in a well of this width, resting on row 0.
    pub(super) fn shapes(self, well: u32) -> Vec<Shape> {
        let (mut shapes, mut shape) = (Vec::new(), CELLS[usize::from(self.0)]);
        for _ in 0..4 {
            shape.sort_unstable();
            let width = shape[3].0 + 1;
            if !shapes.contains(&shape) {
                shapes.extend(
                    (0..(well + 1).saturating_sub(width)).map(|left| shape.map(|(x, y)| (x + left, y))),
                );
            }
            shape = shape.map(|(x, y)| (y, width - 1 - x));
        }
        shapes
    }
}

pub fn spell(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}

fn read_word(text: &str) -> Result<Vec<Piece>> {
    const MOST: usize = 1000;
    let piece = |letter: char| {
        LETTERS.find(letter.to_ascii_uppercase()).map(|index| Piece(index as u8)).ok_or_else(|| {
            Error::input(format!(
                "`{}` is not a piece: they are O, I, L, J, S, Z and T",
                words::printable(&letter.to_string())
            ))
        })
    };
    let word: Vec<Piece> =
        text.chars().filter(|&sign| !", +".contains(sign)).map(piece).collect::<Result<_>>()?;
    if word.is_empty() || word.len() > MOST {
        return Err(Error::input(format!("give from 1 to {MOST} pieces, such as LI")));
    }
    Ok(word)
}

/// Where the pieces come from. Its memory is a number, which begins at 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PieceSource {
    /// Any of the pieces each time. The memory counts the squares just sent, if they are limited.
    Any { pieces: Vec<Piece>, max_squares: Option<u16> },
    /// A word, again and again. The memory is the place in it.
    Repeat(Vec<Piece>),
}

impl PieceSource {
    pub fn any(letters: &str, max_squares: Option<u16>) -> Result<Self> {
        let mut pieces = read_word(if letters == "all" { LETTERS } else { letters })?;
        pieces.sort_unstable();
        pieces.dedup();
        if max_squares.is_some() && (pieces.len() == 1 || pieces[0] != Piece::SQUARE) {
            return Err(Error::input(
                "a limit on squares needs the square and another piece, as in --pieces OI",
            ));
        }
        Ok(Self::Any { pieces, max_squares })
    }

    pub fn repeat(letters: &str) -> Result<Self> {
        read_word(letters).map(Self::Repeat)
    }

    /// The pieces that may come next, each with the memory after it.
    pub(super) fn options(&self, memory: u16) -> impl Iterator<Item = (Piece, u16)> + '_ {
        let pieces = match self {
            Self::Any { pieces, .. } => &pieces[..],
            Self::Repeat(word) => std::slice::from_ref(&word[usize::from(memory)]),
        };
        pieces.iter().filter_map(move |&piece| match self {
            Self::Repeat(word) => Some((piece, (memory + 1) % word.len() as u16)),
            Self::Any { max_squares: Some(most), .. } if piece == Piece::SQUARE => {
                (memory < *most).then(|| (piece, memory + 1))
            }
            Self::Any { .. } => Some((piece, 0)),
        })
    }

    /// Sources that send only what this one may send. Whoever loses to one of them loses to this one.
    pub(super) fn weaker(&self) -> Vec<Self> {
        let Self::Any { pieces, max_squares } = self else { return Vec::new() };
        let free = if max_squares.is_some() { &pieces[1..] } else { &pieces[..] };
        let singles = free.iter().map(|&piece| vec![piece]);
        let pairs = free.iter().flat_map(|&a| free.iter().filter(move |&&b| a < b).map(move |&b| vec![a, b]));
        let subsets = singles.chain(pairs).map(|pieces| Self::Any { pieces, max_squares: None });
        let runs = max_squares.iter().flat_map(|&most| {
            free.iter().map(move |&piece| {
                Self::Repeat([vec![Piece::SQUARE; most.min(999).into()], vec![piece]].concat())
            })
        });
        subsets.chain(runs).filter(|source| source != self).collect()
    }
}
