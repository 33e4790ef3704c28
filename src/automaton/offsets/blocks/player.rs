//! Plays the strategy's turn on positions that are given by coordinates.

use super::axis::MAX_GHOSTS;
use super::geometry::Point;
use super::symmetry::Symmetry;
use crate::automaton::product::Product;
use crate::base::Limit;
use crate::board::{Cell, Cells};
use crate::compile::{Numbered, Outcome};
use crate::search::Key;

/// A position. The entries beyond the last ghost may be any cells.
#[derive(Debug, Clone, Copy)]
pub struct Placed {
    /// The row that has this memory, and every ghost on cell 0.
    pub memory: u64,
    pub ghosts: [Point; MAX_GHOSTS],
    pub pacman: Point,
}

pub struct Player<'a> {
    pub product: &'a Product<'a>,
    pub sides: [i32; 2],
    pub ghosts: usize,
    pub first_memory: u64,
    /// A play ends, as if by capture, where the lemma with this index is true.
    until: Option<usize>,
    identity: Symmetry,
}

impl<'a> Player<'a> {
    pub fn new(product: &'a Product<'a>, sides: [i32; 2], until: Option<usize>) -> Result<Self, Limit> {
        let ghosts = product.interpreter.program.ghosts.len();
        let first_memory = product.start_row(&Cells::from_elem(0, ghosts))?;
        Ok(Self { product, sides, ghosts, first_memory, until, identity: Symmetry::identity(sides, ghosts) })
    }

    #[inline(always)]
    fn answer(&self, Key { row, column }: Key, cells: &mut [Cell; MAX_GHOSTS]) -> Result<Outcome, Limit> {
        let machine = &self.product.machine;
        let answer = machine.answer(Numbered { row, pacman: column }, &mut cells[..self.ghosts])?;
        if let (Outcome::Moved(row), Some(lemma)) = (answer, self.until)
            && machine.read(lemma, Numbered { row, pacman: column }).is_some_and(|reading| reading.value != 0)
        {
            return Ok(Outcome::Caught);
        }
        Ok(answer)
    }

    /// The answer, and the position after it if that is [`Outcome::Moved`].
    #[inline(always)]
    pub fn play(&self, position: &Placed) -> Result<(Outcome, Placed), Limit> {
        let (mut cells, mut moved) = ([0; MAX_GHOSTS], *position);
        let answer = self.answer(self.identity.key(position), &mut cells)?;
        if let Outcome::Moved(row) = answer {
            let width = i64::from(self.sides[0]);
            for ([x, y], cell) in moved.ghosts.iter_mut().zip(cells).take(self.ghosts) {
                // A legal step changes the cell by 0, 1 or the width, which is at least 2.
                let step = (i64::from(cell) - i64::from(*y) * width - i64::from(*x)) as i32;
                *x += if step.abs() == 1 { step } else { 0 };
                *y += if step.abs() > 1 { step.signum() } else { 0 };
            }
            moved.memory = row - self.identity.key(&Placed { memory: 0, ..moved }).row;
        }
        Ok((answer, moved))
    }

    /// Whether the answer to the image of `position` is the image of what [`Self::play`] gave for it.
    #[inline(always)]
    pub fn respects(
        &self,
        symmetry: &Symmetry,
        position: &Placed,
        answer: Outcome,
        moved: &Placed,
    ) -> Result<bool, Limit> {
        let expected =
            if let Outcome::Moved(_) = answer { Outcome::Moved(symmetry.key(moved).row) } else { answer };
        Ok(self.answer(symmetry.key(position), &mut [0; MAX_GHOSTS])? == expected)
    }
}
