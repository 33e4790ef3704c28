//! The rules of the chase on a board of unknown size: the starts, the ghosts' turn and Pac-Man's.
//!
//! A *state* lists, in order: the width and the height; Pac-Man's x and y; two numbers for each ghost; the memory;
//! and the proof's quotients. A ghost's number is its coordinate, except on a wrapping axis, where it is
//! `(ghost - pacman) % side`.

use std::ops::Range;

use super::cases::{Cases, Oracle};
use super::run::{read, run};
use super::values::Symbol;
use super::{Covered, Linear, Quotient, Stop};
use crate::board::Surface;
use crate::chase::Rules;
use crate::strategy::ir::{Program, Var};

/// The greatest speed of Pac-Man that a proof may cover. His routes multiply by four with each step.
pub const MAX_SPEED: u32 = 3;

/// One step of Pac-Man: an axis, and 1 or -1.
pub type Stride = (usize, i64);

/// A strategy on one surface, under given rules.
#[derive(Debug, Clone)]
pub struct Game<'a> {
    pub program: &'a Program,
    pub wraps: [bool; 2],
    pub rules: Rules,
    pub quotients: Vec<Quotient>,
    /// For each wrapping axis, whether anything reads Pac-Man's coordinate in a state. If not, it is left at 0.
    pub reads_pacman: [bool; 2],
    /// Every sequence of steps that Pac-Man may try in one turn.
    pub routes: Vec<Vec<Stride>>,
}

/// The coordinates of the pieces, and the memory.
#[derive(Debug, Clone)]
pub struct Pieces {
    pub pacman: [Linear; 2],
    pub ghosts: Vec<[Linear; 2]>,
    pub memory: Vec<Linear>,
}

/// What the top level of the file leaves: every variable, and each memory's range.
struct SetUp {
    values: Vec<Linear>,
    ranges: Vec<Range<Linear>>,
}

impl<'a> Game<'a> {
    pub fn new(program: &'a Program, surface: Surface, rules: Rules) -> Result<Self, Stop> {
        if !(1..=MAX_SPEED).contains(&rules.pacman_speed) {
            return Err(Stop::unsupported(format!("a speed of Pac-Man outside 1 to {MAX_SPEED}")));
        }
        if program.ghosts.is_empty() {
            return Err(Stop::unsupported("a strategy without ghosts"));
        }
        let mut routes: Vec<Vec<Stride>> = vec![Vec::new()];
        let mut next = 0;
        while routes[next].len() < rules.pacman_speed as usize {
            for stride in [(0, 1), (0, -1), (1, 1), (1, -1)] {
                routes.push([&routes[next][..], &[stride]].concat());
            }
            next += 1;
        }
        let wraps = surface.wraps().into();
        Ok(Self { program, wraps, rules, quotients: Vec::new(), reads_pacman: [false; 2], routes })
    }

    /// Where the memory lies in a state. The sides and the pieces come before it, and the quotients after.
    pub fn memory(&self) -> Range<usize> {
        let start = 4 + 2 * self.program.ghosts.len();
        start..start + self.program.memory.len()
    }

    /// How many numbers a state has.
    pub fn dimension(&self) -> usize {
        self.memory().end + self.quotients.len()
    }

    /// Notes that `expression` will be read at states, and says whether that changes [`Self::reads_pacman`].
    pub fn will_read(&mut self, expression: &Linear) -> bool {
        let before = self.reads_pacman;
        for axis in 0..2 {
            self.reads_pacman[axis] |= self.wraps[axis] && expression.coefficient(2 + axis) != 0;
        }
        before != self.reads_pacman
    }

    /// Makes the first symbols of `cases`, which has none yet, stand for any state at all.
    pub fn declare(&self, cases: &mut Cases<impl Oracle>) -> Result<(), Stop> {
        for index in 0..self.memory().start {
            let (value, _) = cases.name(Symbol::Place)?;
            let side = Linear::symbol(index % 2);
            match index {
                0 | 1 => cases.facts.push(value.shifted(-1)?),
                4.. if self.wraps[index % 2] => cases.confine(0, &value, &side)?,
                _ => cases.confine(1, &value, &side.shifted(1)?)?,
            }
        }
        for _ in self.memory() {
            cases.name(Symbol::Memory)?;
        }
        for Quotient { inner, divisor } in &self.quotients {
            let (value, is_new) = cases.name(Symbol::Quotient { inner: inner.clone(), divisor: *divisor })?;
            if !is_new || *divisor < 2 || !inner.is_below(self.memory().end) {
                return Err(Stop::Rejected("a quotient is repeated or malformed".into()));
            }
            cases.confine(0, &inner.plus(-divisor, &value)?, &(*divisor).into())?;
        }
        Ok(())
    }

    /// The pieces of the state that the first symbols stand for.
    pub fn pieces(&self, cases: &mut Cases<impl Oracle>) -> Result<Pieces, Stop> {
        let mut place = |piece: usize, axis: usize| {
            let number = Linear::symbol(2 + 2 * piece + axis);
            if !self.wraps[axis] {
                return Ok(number);
            }
            let unrolled = number.plus((piece > 0).into(), &Linear::symbol(2 + axis))?;
            cases.wrapped(&unrolled.shifted(-1)?, axis)?.shifted(1)
        };
        let mut cell = |piece: usize| Ok([place(piece, 0)?, place(piece, 1)?]);
        Ok(Pieces {
            pacman: cell(0)?,
            ghosts: (1..=self.program.ghosts.len()).map(cell).collect::<Result<_, Stop>>()?,
            memory: self.memory().map(Linear::symbol).collect(),
        })
    }

    /// A state where a play may begin, or `None` on a size where the file or its starts are bad input.
    pub fn start(
        &self,
        cases: &mut Cases<impl Oracle>,
        starts: &Covered,
    ) -> Result<Option<Vec<Linear>>, Stop> {
        let Some(SetUp { values, ranges }) = self.set_up(cases)? else { return Ok(None) };
        let mut pieces = self.pieces(cases)?;
        pieces.memory = self.program.memory.iter().map(|memory| values[memory.var.index()].clone()).collect();
        if first_outside(cases, &pieces.memory, &ranges)?.is_some() {
            return Ok(None);
        }
        for (index, ghost) in self.program.ghosts.iter().enumerate() {
            let cell = match (starts, ghost.start) {
                (Covered::Cells(cells), _) => cells[index].map(Linear::from),
                (Covered::Declared, Some(start)) => start.map(|atom| read(atom, &values)),
                (Covered::Declared, None) | (Covered::Any, _) => continue,
            };
            if !cases.is_on_board(&cell[0], 0)? || !cases.is_on_board(&cell[1], 1)? {
                return Ok(None);
            }
            pieces.ghosts[index] = cell;
        }
        self.state(cases, &pieces).map(Some)
    }

    /// The pieces after the ghosts' turn from the state that the first symbols stand for. `None` if Pac-Man is
    /// caught by then, or if the state is no position.
    pub fn ghosts_turn(&self, cases: &mut Cases<impl Oracle>) -> Result<Option<Pieces>, Stop> {
        let Some(SetUp { mut values, ranges }) = self.set_up(cases)? else { return Ok(None) };
        let before = self.pieces(cases)?;
        if first_outside(cases, &before.memory, &ranges)?.is_some() {
            return Ok(None);
        }
        [values[Var::PACMAN_X.index()], values[Var::PACMAN_Y.index()]] = before.pacman.clone();
        for (ghost, cell) in self.program.ghosts.iter().zip(&before.ghosts) {
            [values[ghost.x.index()], values[ghost.y.index()]] = cell.clone();
        }
        for (memory, value) in self.program.memory.iter().zip(&before.memory) {
            values[memory.var.index()] = value.clone();
        }
        // The strategy's own tests come first, because they usually settle whether he is caught already.
        let ran = run(cases, self.wraps, &self.program.turn, &mut values);
        if matches!(ran, Ok(()) | Err(Stop::Illegal(_))) && self.is_capture(cases, &before)? {
            return Ok(None);
        }
        ran?;
        let value = |var: Var| values[var.index()].clone();
        let after = Pieces {
            pacman: before.pacman.clone(),
            ghosts: self.program.ghosts.iter().map(|ghost| [value(ghost.x), value(ghost.y)]).collect(),
            memory: self.program.memory.iter().map(|memory| value(memory.var)).collect(),
        };
        self.require_steps(cases, &before, &after)?;
        if let Some(index) = first_outside(cases, &after.memory, &ranges)? {
            return Err(Stop::illegal(format!("{} leaves its range", self.program.memory[index].name)));
        }
        Ok((!self.is_capture(cases, &after)?).then_some(after))
    }

    /// The state after Pac-Man takes `route`, or `None` if he may not. He may end on a ghost.
    pub fn pacman_turn(
        &self,
        cases: &mut Cases<impl Oracle>,
        moved: &Pieces,
        route: &[Stride],
    ) -> Result<Option<Vec<Linear>>, Stop> {
        let mut pieces = moved.clone();
        for (taken, &(axis, by)) in route.iter().enumerate() {
            if taken > 0 && self.is_capture(cases, &pieces)? {
                return Ok(None);
            }
            let mut to = pieces.pacman[axis].shifted(by)?;
            if self.wraps[axis] {
                to = cases.wrapped(&to.shifted(-1)?, axis)?.shifted(1)?;
            } else if !cases.is_on_board(&to, axis)? {
                return Ok(None);
            }
            pieces.pacman[axis] = to;
        }
        // He may stay only where he has no neighbour, and a board of one cell has no position.
        if self.rules.pacman_must_move
            && cases.equal(&pieces.pacman[0], &moved.pacman[0])?
            && cases.equal(&pieces.pacman[1], &moved.pacman[1])?
        {
            return Ok(None);
        }
        self.state(cases, &pieces).map(Some)
    }

    /// `to - from`, taken modulo the side on a wrapping axis.
    pub fn offset(
        &self,
        cases: &mut Cases<impl Oracle>,
        from: &[Linear; 2],
        to: &[Linear; 2],
        axis: usize,
    ) -> Result<Linear, Stop> {
        let difference = to[axis].minus(&from[axis])?;
        let offset = if self.wraps[axis] { cases.wrapped(&difference, axis)? } else { difference };
        cases.plain(&offset)
    }

    fn set_up(&self, cases: &mut Cases<impl Oracle>) -> Result<Option<SetUp>, Stop> {
        let mut values = vec![Linear::default(); self.program.variables as usize];
        [values[Var::WIDTH.index()], values[Var::HEIGHT.index()]] = [0, 1].map(Linear::symbol);
        match run(cases, self.wraps, &self.program.setup, &mut values) {
            Err(Stop::Illegal(_)) => return Ok(None),
            other => other?,
        }
        let ranges = self.program.memory.iter().map(|memory| &memory.range);
        let ranges = ranges.map(|range| read(range.start, &values)..read(range.end, &values)).collect();
        Ok(Some(SetUp { values, ranges }))
    }

    fn state(&self, cases: &mut Cases<impl Oracle>, pieces: &Pieces) -> Result<Vec<Linear>, Stop> {
        let mut state = Vec::with_capacity(self.dimension());
        state.extend([0, 1].map(Linear::symbol));
        for axis in 0..2 {
            let is_read = !self.wraps[axis] || self.reads_pacman[axis];
            state.push(if is_read { cases.plain(&pieces.pacman[axis])? } else { 0.into() });
        }
        for ghost in &pieces.ghosts {
            for axis in 0..2 {
                state.push(match self.wraps[axis] {
                    true => self.offset(cases, &pieces.pacman, ghost, axis)?,
                    false => cases.plain(&ghost[axis])?,
                });
            }
        }
        for value in &pieces.memory {
            state.push(cases.plain(value)?);
        }
        for Quotient { inner, divisor } in &self.quotients {
            state.push(cases.quotient(&inner.at(&state)?, *divisor)?);
        }
        Ok(state)
    }

    fn is_capture(&self, cases: &mut Cases<impl Oracle>, pieces: &Pieces) -> Result<bool, Stop> {
        'ghosts: for ghost in &pieces.ghosts {
            let mut offsets = Vec::new();
            for axis in [1, 0] {
                let offset = self.offset(cases, &pieces.pacman, ghost, axis)?;
                if cases.surely(offset.shifted(-1)?)? || cases.surely(offset.negation()?)? {
                    continue 'ghosts;
                }
                offsets.push(offset);
            }
            if cases.sign(&offsets[0])? == 0 && cases.sign(&offsets[1])? == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Fails unless each ghost stays or steps to a neighbour, and at most one moves if they are lazy.
    fn require_steps(
        &self,
        cases: &mut Cases<impl Oracle>,
        before: &Pieces,
        after: &Pieces,
    ) -> Result<(), Stop> {
        let mut movers = 0;
        for ((ghost, from), to) in self.program.ghosts.iter().zip(&before.ghosts).zip(&after.ghosts) {
            let mut steps = 0;
            for axis in 0..2 {
                if !cases.is_on_board(&to[axis], axis)? {
                    return Err(Stop::illegal(format!("{} walks off the board", ghost.name)));
                }
                let offset = self.offset(cases, from, to, axis)?;
                let back = Linear::from(-1).plus(self.wraps[axis].into(), &Linear::symbol(axis))?;
                if cases.sign(&offset)? != 0 {
                    // Trying the likely one first spares a split on a side of 2, where the two are the same.
                    let is_step =
                        offset == back || cases.equal(&offset, &1.into())? || cases.equal(&offset, &back)?;
                    steps += if is_step { 1 } else { 2 };
                }
            }
            if steps > 1 {
                return Err(Stop::illegal(format!("{} jumps", ghost.name)));
            }
            movers += steps;
        }
        if self.rules.lazy && movers > 1 { Err(Stop::illegal("two lazy ghosts move")) } else { Ok(()) }
    }
}

/// The first memory whose value is outside its range.
fn first_outside(
    cases: &mut Cases<impl Oracle>,
    values: &[Linear],
    ranges: &[Range<Linear>],
) -> Result<Option<usize>, Stop> {
    for (index, (value, range)) in values.iter().zip(ranges).enumerate() {
        if !cases.at_least(value, &range.start)? || cases.at_least(value, &range.end)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
