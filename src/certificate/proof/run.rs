//! The symbolic evaluator: runs IR statements in every case, with a linear expression in each variable.

use super::cases::{Cases, Oracle};
use super::{Linear, Stop};
use crate::strategy::ir::{Atom, Binary, Label, Op, Point, Query, Statement, Step, Unary};

/// The most loop iterations in one run.
const MAX_ITERATIONS: u32 = 10_000;

/// The most iterations of a loop whose length is not a constant.
const MAX_VARIABLE_ITERATIONS: i64 = 16;

/// The most splits into cases that a run resumes from. Each takes room on the stack.
const MAX_NESTING: usize = 64;

/// What is done in each case of a run with the variables, or with the fault.
type Ended<'a, O> = &'a mut dyn FnMut(&mut Cases<O>, Result<&[Linear], Stop>) -> Result<(), Stop>;

/// Something that a run has begun and must come back to.
#[derive(Clone)]
enum Frame<'a> {
    Rest(&'a [Statement]),
    Block(Label),
    Loop { line: u32, count: Linear, done: i64, body: &'a [Statement] },
}

/// Where a run has got to.
#[derive(Clone)]
struct Control<'a> {
    frames: Vec<Frame<'a>>,
    iterations: u32,
}

/// The variables, and the earlier value of each one that was assigned, so that the next case can undo that.
struct Variables {
    values: Vec<Linear>,
    overwritten: Vec<(usize, Linear)>,
}

/// Evaluates operations in one case.
struct Evaluator<'a, O> {
    cases: &'a mut Cases<O>,
    values: &'a [Linear],
    wraps: [bool; 2],
}

/// The value of `atom` among the variables' `values`.
pub fn read(atom: Atom, values: &[Linear]) -> Linear {
    match atom {
        Atom::Const(value) => value.into(),
        Atom::Var(var) => values[var.index()].clone(),
    }
}

/// Runs `body` from `values` in every case. A failed assertion or a division by zero ends in [`Stop::Illegal`].
pub fn run<O: Oracle>(
    cases: &mut Cases<O>,
    wraps: [bool; 2],
    body: &[Statement],
    values: Vec<Linear>,
    ended: Ended<O>,
) -> Result<(), Stop> {
    let control = Control { frames: vec![Frame::Rest(body)], iterations: 0 };
    control.resume(cases, wraps, &mut Variables { values, overwritten: Vec::new() }, 0, ended)
}

impl<'a> Control<'a> {
    /// After each split a nested walk takes over, so that cases share the statements before it.
    fn resume<O: Oracle>(
        &self,
        cases: &mut Cases<O>,
        wraps: [bool; 2],
        variables: &mut Variables,
        nesting: usize,
        ended: Ended<O>,
    ) -> Result<(), Stop> {
        let (assigned, assumed) = (variables.overwritten.len(), cases.assumed.len());
        cases.each(|cases| {
            for (var, value) in variables.overwritten.drain(assigned..).rev() {
                variables.values[var] = value;
            }
            let mut control = self.clone();
            while let Some(frame) = control.frames.pop() {
                cases.step(1)?;
                match control.advance(frame, Evaluator { cases, values: &variables.values, wraps }) {
                    Ok(Some((var, value))) => {
                        variables
                            .overwritten
                            .push((var, std::mem::replace(&mut variables.values[var], value)));
                    }
                    Ok(None) => {}
                    Err(stop @ Stop::Limit(_)) => return Err(stop),
                    Err(stop) => return ended(cases, Err(stop)),
                }
                if cases.assumed.len() > assumed && nesting < MAX_NESTING {
                    return control.resume(cases, wraps, variables, nesting + 1, ended);
                }
            }
            ended(cases, Ok(&variables.values))
        })
    }

    /// Takes the next step of `frame`, and gives the variable that it assigns, if any, with the value.
    fn advance(
        &mut self,
        frame: Frame<'a>,
        evaluator: Evaluator<impl Oracle>,
    ) -> Result<Option<(usize, Linear)>, Stop> {
        match frame {
            Frame::Rest([statement, rest @ ..]) => {
                self.frames.push(Frame::Rest(rest));
                return self.statement(statement, evaluator).map_err(|stop| stop.at(statement.line));
            }
            Frame::Loop { line, count, done, body }
                if evaluator.cases.at_least(&count, &(done + 1).into())? =>
            {
                self.iterations += 1;
                if self.iterations > MAX_ITERATIONS {
                    return Err(Stop::unsupported(format!(
                        "loops that run more than {MAX_ITERATIONS} times"
                    ))
                    .at(line));
                }
                if done == MAX_VARIABLE_ITERATIONS && count.as_constant().is_none() {
                    return Err(Stop::unsupported(
                        "a loop whose length depends on the board or the position",
                    )
                    .at(line));
                }
                self.frames.extend([Frame::Loop { line, count, done: done + 1, body }, Frame::Rest(body)]);
            }
            Frame::Rest([]) | Frame::Block(_) | Frame::Loop { .. } => {}
        }
        Ok(None)
    }

    fn statement(
        &mut self,
        statement: &'a Statement,
        mut evaluator: Evaluator<impl Oracle>,
    ) -> Result<Option<(usize, Linear)>, Stop> {
        let line = statement.line;
        match &statement.step {
            Step::Set(var, op) => return Ok(Some((var.index(), evaluator.op(*op, line)?))),
            Step::If(test, then, otherwise) => {
                self.frames.push(Frame::Rest(if evaluator.is_true(*test)? { then } else { otherwise }))
            }
            Step::Block(label, body) => self.frames.extend([Frame::Block(*label), Frame::Rest(body)]),
            Step::Leave(label) => {
                let block =
                    self.frames.iter().rposition(|frame| matches!(frame, Frame::Block(its) if its == label));
                self.frames.truncate(block.unwrap_or(0));
            }
            Step::Repeat(count, body) => {
                self.frames.push(Frame::Loop { line, count: read(*count, evaluator.values), done: 0, body })
            }
            Step::Fail(why) => return Err(Stop::illegal(why)),
            Step::Limit(why) => {
                return Err(Stop::unsupported(format!("a turn that may reach a limit: {why}")));
            }
            Step::Note(_) => {}
        }
        Ok(None)
    }
}

impl<O: Oracle> Evaluator<'_, O> {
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
                Ok(i64::from(self.cases.is_cell(&point.map(|atom| read(atom, self.values)))?).into())
            }
            Op::Query(Query::Degree(point)) => Ok((self.neighbours(point)?.len() as i64).into()),
            Op::Query(Query::NeighbourX(point, index)) => self.neighbour(point, index, 0),
            Op::Query(Query::NeighbourY(point, index)) => self.neighbour(point, index, 1),
            Op::Query(Query::Distance(..)) => Err(Stop::unsupported("a distance through a maze")),
            Op::Math(math, a, b) => {
                let constants = read(a, self.values).as_constant().zip(read(b, self.values).as_constant());
                let value = constants.and_then(|(a, b)| math.apply(a, b).ok());
                value
                    .map(Linear::from)
                    .ok_or_else(|| Stop::unsupported("a float, a power or a bit operator on a variable"))
            }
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
        if !self.cases.is_cell(&cell)? {
            return Err(Stop::illegal("it asks about a point that is no cell of the board"));
        }
        // The cell itself stays in the list until the end, so that a step round a side of 1 counts as a repeat.
        let mut sorted = vec![cell.clone()];
        'steps: for stride in [(1, -1), (0, -1), (0, 1), (1, 1)] {
            let Some(next) = self.cases.neighbour(self.wraps, &cell, stride)? else { continue };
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
        if let Some(value) = a.as_constant().zip(b.as_constant()).and_then(|(a, b)| binary.apply(a, b)) {
            return Ok(value.into());
        }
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
        })
    }
}
