//! Writes IR statements, folding constants on the way.

use super::value::{ONE, ZERO};
use super::{Flow, Lowerer, Phase, Stop};
use crate::strategy::Bounds;
use crate::strategy::ir::{Atom, Binary, Math, Note, Op, Statement, Step, Unary, Var};

impl Lowerer<'_> {
    pub(super) fn fresh(&mut self) -> Var {
        self.estimates.push(None);
        Var(self.estimates.len() as u32 - 1)
    }

    /// A new variable that is expected to stay within `bounds`.
    pub(super) fn fresh_within(&mut self, bounds: Bounds) -> Var {
        let var = self.fresh();
        self.estimates[var.index()] = Some(bounds);
        var
    }

    pub(super) fn estimate(&self, atom: Atom) -> Bounds {
        match atom {
            Atom::Const(value) => Bounds::new(value, value),
            Atom::Var(var) => self.estimates[var.index()].unwrap_or(Bounds::ANY),
        }
    }

    pub(super) fn emit(&mut self, step: Step) {
        if let Step::Set(var, op) = step {
            let bounds = match op {
                Op::Copy(a) => self.estimate(a),
                Op::Unary(unary, a) => Bounds::unary(unary, self.estimate(a)),
                Op::Binary(binary, a, b) => Bounds::binary(binary, self.estimate(a), self.estimate(b)),
                Op::Select(_, a, b) => self.estimate(a).union(self.estimate(b)),
                Op::Query(query) => self.query_estimate(query),
                Op::Math(..) => Bounds::ANY,
            };
            let known = &mut self.estimates[var.index()];
            *known = Some(known.map_or(bounds, |known| known.union(bounds)).clamped());
        }
        self.statements += 1;
        self.out.push(Statement { line: self.context.line, step });
    }

    /// Tells whoever watches a turn what it does.
    pub(super) fn note(&mut self, note: Note) {
        if self.phase == Phase::Turn {
            self.out.push(Statement { line: self.context.line, step: Step::Note(note.into()) });
        }
    }

    pub(super) fn set(&mut self, var: Var, atom: Atom) {
        self.emit(Step::Set(var, Op::Copy(atom)));
    }

    /// Puts the result of `op` in a new variable.
    pub(super) fn compute(&mut self, op: Op) -> Atom {
        let var = self.fresh();
        self.emit(Step::Set(var, op));
        Atom::Var(var)
    }

    /// The present value of a variable that may change later.
    pub(super) fn snapshot(&mut self, var: Var) -> Atom {
        self.compute(Op::Copy(Atom::Var(var)))
    }

    /// Runs `write`, and gives the statements that it wrote instead of keeping them.
    pub(super) fn aside<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let outer = std::mem::take(&mut self.out);
        let result = write(self);
        (std::mem::replace(&mut self.out, outer), result)
    }

    pub(super) fn unary(&mut self, unary: Unary, a: Atom) -> Atom {
        let folded = if let Atom::Const(a) = a { unary.apply(a) } else { None };
        folded.map_or_else(|| self.compute(Op::Unary(unary, a)), Atom::Const)
    }

    /// An operation that would fault is never folded: it faults if it is reached.
    pub(super) fn binary(&mut self, binary: Binary, a: Atom, b: Atom) -> Atom {
        use Binary::*;
        if let (Atom::Const(a), Atom::Const(b)) = (a, b)
            && let Some(result) = binary.apply(a, b)
        {
            return Atom::Const(result);
        }
        match (binary, a, b) {
            (Add | Sub, kept, ZERO) | (Add, ZERO, kept) | (Mul | FloorDiv, kept, ONE) | (Mul, ONE, kept) => {
                kept
            }
            (Mul, _, ZERO) | (Mul, ZERO, _) | (FloorMod, _, ONE) => ZERO,
            (Sub | Less | NotEqual, ..) if a == b => ZERO,
            (LessOrEqual | Equal, ..) if a == b => ONE,
            _ => self.compute(Op::Binary(binary, a, b)),
        }
    }

    pub(super) fn math(&mut self, math: Math, a: Atom, b: Atom) -> Atom {
        let folded = if let (Atom::Const(a), Atom::Const(b)) = (a, b) { math.apply(a, b).ok() } else { None };
        folded.map_or_else(|| self.compute(Op::Math(math, a, b)), Atom::Const)
    }

    pub(super) fn select(&mut self, test: Atom, then: Atom, otherwise: Atom) -> Atom {
        match test {
            ZERO => otherwise,
            Atom::Const(_) => then,
            _ if then == otherwise => then,
            _ => self.compute(Op::Select(test, then, otherwise)),
        }
    }

    pub(super) fn not(&mut self, a: Atom) -> Atom {
        let opposite = self.binary(Binary::Equal, a, ZERO);
        if let Some(&fact) = self.facts.get(&a) {
            self.facts.insert(opposite, fact.negated());
        }
        opposite
    }

    /// `a and b`, for operands that are 0 or 1 and are computed already.
    pub(super) fn both(&mut self, a: Atom, b: Atom) -> Atom {
        if b == ONE { a } else { self.select(a, b, ZERO) }
    }

    /// `a or b`, likewise.
    pub(super) fn either(&mut self, a: Atom, b: Atom) -> Atom {
        if b == ZERO { a } else { self.select(a, ONE, b) }
    }

    /// `low <= number < high`.
    pub(super) fn between(&mut self, low: Atom, number: Atom, high: Atom) -> Atom {
        let (above, below) =
            (self.binary(Binary::LessOrEqual, low, number), self.binary(Binary::Less, number, high));
        self.both(above, below)
    }

    /// The result that `table` pairs with `key`. Another key gives `otherwise`, or anything if that is `None`.
    pub(super) fn look_up(&mut self, key: Atom, table: &[(i64, i64)], otherwise: Option<i64>) -> Flow<Atom> {
        self.spend(table.len())?;
        let shift = |&(known, result): &(i64, i64)| result.checked_sub(known);
        let common =
            table.first().and_then(shift).filter(|&first| table.iter().all(|row| shift(row) == Some(first)));
        if let (Some(shift), None) = (common, otherwise) {
            return Ok(self.binary(Binary::Add, key, Atom::Const(shift)));
        }
        let otherwise = otherwise.unwrap_or_else(|| table[0].1);
        let mut found = Atom::Const(otherwise);
        for &(known, result) in table.iter().filter(|(_, result)| *result != otherwise) {
            let is_this = self.binary(Binary::Equal, key, Atom::Const(known));
            found = self.select(is_this, Atom::Const(result), found);
        }
        Ok(found)
    }

    /// Makes the move illegal.
    pub(super) fn fail<T>(&mut self, why: impl Into<String>) -> Flow<T> {
        self.emit(Step::Fail(why.into()));
        Err(Stop::Unreachable)
    }

    /// Ends the run with no answer.
    pub(super) fn give_up<T>(&mut self, why: impl Into<String>) -> Flow<T> {
        self.emit(Step::Limit(why.into()));
        Err(Stop::Unreachable)
    }

    /// Makes the move illegal if `test` is 0.
    pub(super) fn ensure(&mut self, test: Atom, why: &str) -> Flow<()> {
        match test {
            ZERO => return self.fail(why),
            Atom::Const(_) => {}
            Atom::Var(_) => {
                let failure = Statement { line: self.context.line, step: Step::Fail(why.into()) };
                self.emit(Step::If(test, Vec::new(), vec![failure]));
                self.learn(test, true);
            }
        }
        Ok(())
    }
}
