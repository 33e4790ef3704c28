//! The plain symbolic evaluator: runs IR statements in one case, with a linear expression in each variable.

use super::cases::{Cases, Oracle};
use super::{Linear, Stop};
use crate::strategy::ir::{Atom, Binary, Label, Op, Point, Query, Statement, Step, Unary};

/// The most loop iterations in one run.
const MAX_ITERATIONS: u32 = 10_000;

/// The most iterations of a loop whose length is not a constant.
const MAX_VARIABLE_ITERATIONS: i64 = 16;

/// One run of the set-up or of a turn.
pub struct Run<'a, 'b, O> {
    cases: &'a mut Cases<'b, O>,
    values: &'a mut [Linear],
    wraps: [bool; 2],
    iterations: u32,
}

/// The value of `atom` among the variables' `values`.
pub fn read(atom: Atom, values: &[Linear]) -> Linear {
    match atom {
        Atom::Const(value) => value.into(),
        Atom::Var(var) => values[var.index()].clone(),
    }
}

/// Runs `body`. A failed assertion or a division by zero is [`Stop::Illegal`].
pub fn run(
    cases: &mut Cases<impl Oracle>,
    wraps: [bool; 2],
    body: &[Statement],
    values: &mut [Linear],
) -> Result<(), Stop> {
    Run { cases, values, wraps, iterations: 0 }.body(body).map(drop)
}

impl<O: Oracle> Run<'_, '_, O> {
    /// Runs `body`, and gives the block that it is leaving, if any.
    fn body(&mut self, body: &[Statement]) -> Result<Option<Label>, Stop> {
        for statement in body {
            if let Some(label) = self.statement(statement).map_err(|stop| stop.at(statement.line))? {
                return Ok(Some(label));
            }
        }
        Ok(None)
    }

    fn statement(&mut self, Statement { line, step }: &Statement) -> Result<Option<Label>, Stop> {
        self.cases.step()?;
        match step {
            Step::Set(var, op) => {
                self.values[var.index()] = self.op(*op, *line)?;
                Ok(None)
            }
            Step::If(test, then, otherwise) => {
                let body = if self.is_true(*test)? { then } else { otherwise };
                self.body(body)
            }
            Step::Block(label, body) => Ok(self.body(body)?.filter(|left| left != label)),
            Step::Leave(label) => Ok(Some(*label)),
            Step::Repeat(count, body) => self.repeat(&read(*count, self.values), body),
            Step::Fail(why) => Err(Stop::illegal(why)),
            #[allow(unreachable_patterns, reason = "a construct that the language gains is refused")]
            _ => Err(Stop::unsupported("this kind of statement")),
        }
    }

    fn repeat(&mut self, count: &Linear, body: &[Statement]) -> Result<Option<Label>, Stop> {
        let mut pass = 1;
        while self.cases.at_least(count, &pass.into())? {
            self.iterations += 1;
            if self.iterations > MAX_ITERATIONS {
                return Err(Stop::unsupported(format!("loops that run more than {MAX_ITERATIONS} times")));
            }
            if pass > MAX_VARIABLE_ITERATIONS && count.as_constant().is_none() {
                return Err(Stop::unsupported("a loop whose length depends on the board or the position"));
            }
            if let Some(label) = self.body(body)? {
                return Ok(Some(label));
            }
            pass += 1;
        }
        Ok(None)
    }

    fn is_true(&mut self, atom: Atom) -> Result<bool, Stop> {
        Ok(self.cases.sign(&read(atom, self.values))? != 0)
    }

    fn op(&mut self, op: Op, line: u32) -> Result<Linear, Stop> {
        match op {
            Op::Copy(a) => Ok(read(a, self.values)),
            Op::Unary(Unary::Sign, a) => Ok(self.cases.sign(&read(a, self.values))?.into()),
            Op::Unary(Unary::Abs, a) => {
                let a = read(a, self.values);
                if self.cases.at_least(&a, &0.into())? { Ok(a) } else { a.times(-1) }
            }
            Op::Binary(binary, a, b) => self.binary(binary, read(a, self.values), read(b, self.values), line),
            Op::Select(test, a, b) => {
                let chosen = if self.is_true(test)? { a } else { b };
                Ok(read(chosen, self.values))
            }
            Op::Query(Query::IsOpen(point)) => {
                let mut open = true;
                for (axis, atom) in point.into_iter().enumerate() {
                    open = open && self.cases.is_on_board(&read(atom, self.values), axis)?;
                }
                Ok(i64::from(open).into())
            }
            Op::Query(Query::Degree(point)) => Ok((self.neighbours(point)?.len() as i64).into()),
            Op::Query(Query::NeighbourX(point, index)) => self.neighbour(point, index, 0),
            Op::Query(Query::NeighbourY(point, index)) => self.neighbour(point, index, 1),
            Op::Query(Query::Distance(..)) => Err(Stop::unsupported("a distance through a maze")),
            #[allow(unreachable_patterns, reason = "a construct that the language gains is refused")]
            _ => Err(Stop::unsupported("this operation")),
        }
    }

    fn neighbour(&mut self, point: Point, index: Atom, axis: usize) -> Result<Linear, Stop> {
        for (place, cell) in (0..).zip(self.neighbours(point)?) {
            if self.cases.equal(&read(index, self.values), &place.into())? {
                return Ok(cell[axis].clone());
            }
        }
        Err(Stop::illegal("an index is out of range"))
    }

    /// The other cells one step from `point`, each once, in reading order.
    fn neighbours(&mut self, point: Point) -> Result<Vec<[Linear; 2]>, Stop> {
        let cell = point.map(|atom| read(atom, self.values));
        if !self.cases.is_on_board(&cell[0], 0)? || !self.cases.is_on_board(&cell[1], 1)? {
            return Err(Stop::illegal("it asks about a point that is no cell of the board"));
        }
        // The cell itself stays in the list until the end, so that a step round a side of 1 counts as a repeat.
        let mut sorted = vec![cell.clone()];
        'steps: for (axis, step) in [(1, -1), (0, -1), (0, 1), (1, 1)] {
            let mut next = cell.clone();
            next[axis] = cell[axis].shifted(step)?;
            if self.wraps[axis] {
                next[axis] = self.cases.wrapped(&next[axis].shifted(-1)?, axis)?.shifted(1)?;
            } else if !self.cases.is_on_board(&next[axis], axis)? {
                continue;
            }
            let mut place = 0;
            for other in &sorted {
                let order = match self.cases.sign(&next[1].minus(&other[1])?)? {
                    0 => self.cases.sign(&next[0].minus(&other[0])?)?,
                    by_row => by_row,
                };
                match order {
                    0 => continue 'steps,
                    1 => place += 1,
                    _ => break,
                }
            }
            sorted.insert(place, next);
        }
        sorted.retain(|other| *other != cell);
        Ok(sorted)
    }

    fn binary(&mut self, binary: Binary, a: Linear, b: Linear, line: u32) -> Result<Linear, Stop> {
        let cases = &mut *self.cases;
        let truth = |value: bool| Linear::from(i64::from(value));
        Ok(match binary {
            Binary::Add => a.plus(1, &b)?,
            Binary::Sub => a.minus(&b)?,
            Binary::Mul => cases.multiply(&a, &b, line)?,
            Binary::FloorMod if b == Linear::symbol(0) => cases.wrapped(&a, 0)?,
            Binary::FloorMod if b == Linear::symbol(1) => cases.wrapped(&a, 1)?,
            Binary::FloorDiv | Binary::FloorMod => {
                let sign = cases.sign(&b)?;
                if sign == 0 {
                    return Err(Stop::illegal("it divides by zero"));
                }
                // Negating both operands keeps the quotient, and negates the remainder.
                let (quotient, remainder) = cases.divide(&a.times(sign)?, &b.times(sign)?, line)?;
                if binary == Binary::FloorDiv { quotient } else { remainder.times(sign)? }
            }
            Binary::Min | Binary::Max => {
                if cases.at_least(&a, &b)? == (binary == Binary::Max) {
                    a
                } else {
                    b
                }
            }
            Binary::Less => truth(!cases.at_least(&a, &b)?),
            Binary::LessOrEqual => truth(cases.at_least(&b, &a)?),
            Binary::Equal => truth(cases.equal(&a, &b)?),
            Binary::NotEqual => truth(!cases.equal(&a, &b)?),
            #[allow(unreachable_patterns, reason = "a construct that the language gains is refused")]
            _ => return Err(Stop::unsupported("this operator")),
        })
    }
}

impl<O: Oracle> Cases<'_, O> {
    /// Whether `coordinate` lies between 1 and the side of `axis`.
    pub fn is_on_board(&mut self, coordinate: &Linear, axis: usize) -> Result<bool, Stop> {
        Ok(self.wrapped_axis(&coordinate.shifted(-1)?) == Some(axis)
            || self.at_least(coordinate, &1.into())? && self.at_least(&Linear::symbol(axis), coordinate)?)
    }
}
