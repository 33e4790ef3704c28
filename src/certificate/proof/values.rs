//! Python's integer arithmetic on linear expressions. What is not linear becomes a split into cases, or a symbol.

use super::cases::{Cases, Oracle};
use super::{Linear, Stop, Stride};

/// The most symbols in one case.
const MAX_SYMBOLS: usize = 256;

/// A division by a variable is exact while its quotient is at most this far from 0.
const MAX_QUOTIENT: i64 = 4;

/// A factor that the memory alone determines is split into its values while it is at most this far from 0.
const MAX_FACTOR: i64 = 8;

/// What a symbol stands for. Symbols 0 and 1 are the width and the height, so an axis names its own side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Symbol {
    /// A side or a coordinate.
    Place,
    Memory,
    /// `inner % side`, not yet split into cases: most of them cancel in a difference, or are wrapped again.
    Wrapped {
        inner: Linear,
        axis: usize,
    },
    /// `inner // divisor`, for a divisor of 2 or more.
    Quotient {
        inner: Linear,
        divisor: i64,
    },
    /// The product of two symbols, the earlier first, as first met on `line`. It may be any integer, but it cancels
    /// in a difference such as `(x + 1) * (x + 1) - x * x`.
    Product {
        factors: [usize; 2],
        line: u32,
    },
    /// The result of an operation that is not followed. It may be any integer that the facts allow.
    Unknown {
        what: &'static str,
        operands: [Linear; 2],
        line: u32,
    },
}

impl<O: Oracle> Cases<O> {
    /// The symbol with this meaning, and whether it is new. Each `Place` and `Memory` is new.
    pub fn name(&mut self, symbol: Symbol) -> Result<(Linear, bool), Stop> {
        let known = self.symbols.iter().position(|other| *other == symbol);
        if let Some(index) = known.filter(|_| !matches!(symbol, Symbol::Place | Symbol::Memory)) {
            return Ok((Linear::symbol(index), false));
        }
        if self.symbols.len() == MAX_SYMBOLS {
            return Err(Stop::unsupported(format!("a turn with more than {MAX_SYMBOLS} unknown quantities")));
        }
        self.symbols.push(symbol);
        Ok((Linear::symbol(self.symbols.len() - 1), true))
    }

    /// Takes as a fact that `low <= value < end`.
    pub fn confine(&mut self, low: i64, value: &Linear, end: &Linear) -> Result<(), Stop> {
        self.facts.push(value.minus(&low.into())?.tightened());
        self.facts.push(end.minus(value)?.shifted(-1)?.tightened());
        Ok(())
    }

    /// `value % side`, with no split into cases.
    pub fn wrapped(&mut self, value: &Linear, axis: usize) -> Result<Linear, Stop> {
        let mut inner = Linear::from(value.constant);
        for &(symbol, coefficient) in value.terms() {
            match &self.symbols[symbol] {
                Symbol::Wrapped { inner: congruent, axis: same } if *same == axis => {
                    inner.add(coefficient, congruent)?;
                }
                _ if symbol == axis => {}
                _ => inner.add(coefficient, &Linear::symbol(symbol))?,
            }
        }
        if inner == 0.into() { Ok(inner) } else { Ok(self.name(Symbol::Wrapped { inner, axis })?.0) }
    }

    /// The axis of the wrapped symbol that `value` is, if it is exactly one.
    pub fn wrapped_axis(&self, value: &Linear) -> Option<usize> {
        let (&[(symbol, 1)], 0) = (value.terms(), value.constant) else { return None };
        if let Symbol::Wrapped { axis, .. } = self.symbols[symbol] { Some(axis) } else { None }
    }

    /// The same value without wrapped symbols.
    pub fn plain(&mut self, value: &Linear) -> Result<Linear, Stop> {
        let mut plain = value.clone();
        for &(symbol, coefficient) in value.terms() {
            if let Symbol::Wrapped { inner, axis } = &self.symbols[symbol] {
                let (inner, side) = (inner.clone(), Linear::symbol(*axis));
                let (_, remainder) = self.divide(&inner, &side, 0)?;
                plain.add(coefficient, &remainder.minus(&Linear::symbol(symbol))?)?;
            }
        }
        Ok(plain)
    }

    pub fn at_least(&mut self, a: &Linear, b: &Linear) -> Result<bool, Stop> {
        let difference = self.plain(&a.minus(b)?)?;
        self.holds(difference)
    }

    pub fn equal(&mut self, a: &Linear, b: &Linear) -> Result<bool, Stop> {
        let mut difference = a.minus(b)?;
        // Two remainders by one side are equal just when their difference is a multiple of it.
        if let (&[(first, 1), (second, -1)] | &[(first, -1), (second, 1)], 0) =
            (difference.terms(), difference.constant)
            && let Some(axis) = self.wrapped_axis(&Linear::symbol(first))
            && self.wrapped_axis(&Linear::symbol(second)) == Some(axis)
        {
            difference = self.wrapped(&difference, axis)?;
        }
        Ok(self.sign(&difference)? == 0)
    }

    pub fn sign(&mut self, value: &Linear) -> Result<i64, Stop> {
        if let Some(constant) = value.as_constant() {
            return Ok(constant.signum());
        }
        let value = self.plain(value)?;
        Ok(if self.holds(value.shifted(-1)?)? { 1 } else { i64::from(self.holds(value)?) - 1 })
    }

    /// Whether `coordinate` lies between 1 and the side of `axis`.
    pub fn is_on_board(&mut self, coordinate: &Linear, axis: usize) -> Result<bool, Stop> {
        Ok(self.wrapped_axis(&coordinate.shifted(-1)?) == Some(axis)
            || self.at_least(coordinate, &1.into())? && self.at_least(&Linear::symbol(axis), coordinate)?)
    }

    pub fn is_cell(&mut self, point: &[Linear; 2]) -> Result<bool, Stop> {
        Ok(self.is_on_board(&point[0], 0)? && self.is_on_board(&point[1], 1)?)
    }

    pub fn is_same(&mut self, a: &[Linear; 2], b: &[Linear; 2]) -> Result<bool, Stop> {
        Ok(self.equal(&a[0], &b[0])? && self.equal(&a[1], &b[1])?)
    }

    /// Where one step from `cell` leads, unless a wall is in the way. Round a side of 1 that is `cell` itself.
    pub fn neighbour(
        &mut self,
        wraps: [bool; 2],
        cell: &[Linear; 2],
        (axis, by): Stride,
    ) -> Result<Option<[Linear; 2]>, Stop> {
        let mut next = cell.clone();
        next[axis] = cell[axis].shifted(by)?;
        if wraps[axis] {
            next[axis] = self.wrapped(&next[axis].shifted(-1)?, axis)?.shifted(1)?;
        }
        Ok((wraps[axis] || self.is_on_board(&next[axis], axis)?).then_some(next))
    }

    pub fn multiply(&mut self, a: &Linear, b: &Linear, line: u32) -> Result<Linear, Stop> {
        for (factor, other) in [(a, b), (b, a)] {
            if let Some(factor) = factor.as_constant() {
                return other.times(factor);
            }
        }
        for (factor, other) in [(a, b), (b, a)] {
            if factor.terms().iter().all(|term| self.symbols[term.0] == Symbol::Memory) {
                for value in -MAX_FACTOR..=MAX_FACTOR {
                    if self.equal(factor, &value.into())? {
                        return other.times(value);
                    }
                }
            }
        }
        let (a, b) = (self.plain(a)?, self.plain(b)?);
        let mut product = a.times(b.constant)?.plus(a.constant, &b.minus(&b.constant.into())?)?;
        for (&(first, factor), &(second, other)) in
            a.terms().iter().flat_map(|a| b.terms().iter().map(move |b| (a, b)))
        {
            let factors = [first.min(second), first.max(second)];
            let known = self
                .symbols
                .iter()
                .find(|it| matches!(it, Symbol::Product { factors: its, .. } if *its == factors));
            let (monomial, _) = self.name(known.cloned().unwrap_or(Symbol::Product { factors, line }))?;
            product.add(factor, &monomial.times(other)?)?;
        }
        Ok(product)
    }

    /// `a // b` and `a % b`, where `b` is positive in this case. The remainder has no wrapped symbols.
    pub fn divide(&mut self, a: &Linear, b: &Linear, line: u32) -> Result<(Linear, Linear), Stop> {
        let (a, b) = (self.plain(a)?, self.plain(b)?);
        if let Some(divisor) = b.as_constant() {
            let quotient = self.quotient(&a, divisor)?;
            let remainder = a.plus(-divisor, &quotient)?;
            return Ok((quotient, remainder));
        }
        let mut quotient: i64 = 0;
        while quotient.abs() <= MAX_QUOTIENT {
            let remainder = a.plus(-quotient, &b)?;
            if !self.holds(remainder.clone())? {
                quotient -= 1;
            } else if self.holds(remainder.minus(&b)?)? {
                quotient += 1;
            } else {
                return Ok((quotient.into(), remainder));
            }
        }
        let unknown = |what| Symbol::Unknown { what, operands: [a.clone(), b.clone()], line };
        let (quotient, _) = self.name(unknown("a division by a variable"))?;
        let (remainder, _) = self.name(unknown("a remainder by a variable"))?;
        self.confine(0, &remainder, &b)?;
        Ok((quotient, remainder))
    }

    /// `value // divisor`, for a positive divisor and a value without wrapped symbols.
    pub fn quotient(&mut self, value: &Linear, divisor: i64) -> Result<Linear, Stop> {
        if let Some(value) = value.as_constant() {
            return Ok(value.div_euclid(divisor).into());
        }
        if divisor == 1 {
            return Ok(value.clone());
        }
        // `x // 2` and `(x + 1) // 2` share a symbol, so that parity is followed from one round to the next.
        // The sides never change, and need no such care.
        let shift = if value.is_below(2) { 0 } else { value.constant };
        let inner = value.minus(&shift.into())?;
        let (quotient, is_new) = self.name(Symbol::Quotient { inner: inner.clone(), divisor })?;
        let remainder = inner.plus(-divisor, &quotient)?;
        if is_new {
            self.confine(0, &remainder, &divisor.into())?;
        }
        let rest = shift.rem_euclid(divisor);
        let carries = rest > 0 && self.holds(remainder.shifted(rest - divisor)?)?;
        quotient.shifted(shift.div_euclid(divisor))?.shifted(carries.into())
    }
}
