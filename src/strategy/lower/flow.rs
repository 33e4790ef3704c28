//! Control flow. Every `if`, `and`, `return` and `break` is a jump to the end of a block, where paths meet.
//!
//! What a jump must copy is known only once all the jumps to its block have been seen. So each is written as a
//! `Leave` with a label of its own, and [`Lowerer::resolve`] later puts the copies and the real label in its place.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{BoolOp, Expr, UnaryOp};
use ruff_text_size::Ranged;

use super::value::{ONE, Value, ZERO};
use super::{Flow, Lowerer, Stop, reached};
use crate::strategy::ir::{Atom, Label, Statement, Step};

/// What is known at one point of the code.
#[derive(Debug, Clone, Default)]
pub struct State {
    /// The value of each slot that exists on this path, the set-up's constants aside.
    pub slots: BTreeMap<u32, Value>,
    /// A union's tag, a number, and whether the two are equal.
    pub known: Vec<(Atom, i64, bool)>,
}

/// A block that is being written, by its depth among the open ones.
#[derive(Debug, Clone, Copy)]
pub struct Target(usize);

/// One jump to the end of a block.
pub struct Arrival {
    jump: Label,
    line: u32,
    state: State,
    value: Value,
}

/// What a test reveals about a union's tag.
#[derive(Clone, Copy)]
pub struct Fact {
    pub tag: Atom,
    pub number: i64,
    /// Whether the tag is that number: when the test is false, and when it is true.
    pub reveals: [Option<bool>; 2],
}

impl Fact {
    pub fn negated(self) -> Self {
        Self { reveals: [self.reveals[1], self.reveals[0]], ..self }
    }
}

/// A point to which the walk can go back, to write the same code in another way.
pub struct Mark {
    pub state: State,
    arrivals: Vec<usize>,
    lengths: [usize; 4],
    pub statements: usize,
    pub refusals: usize,
}

impl<'a> Lowerer<'a> {
    pub(super) fn mark(&mut self) -> Mark {
        self.forget_dead_slots();
        Mark {
            state: self.state.clone(),
            arrivals: self.open.iter().map(Vec::len).collect(),
            lengths: [self.out.len(), self.errors.len(), self.warnings.len(), self.program.ghosts.len()],
            statements: self.statements,
            refusals: self.refusals,
        }
    }

    pub(super) fn go_back(&mut self, mark: &Mark) {
        self.state = mark.state.clone();
        self.open.iter_mut().zip(&mark.arrivals).for_each(|(open, &length)| open.truncate(length));
        self.out.truncate(mark.lengths[0]);
        self.errors.truncate(mark.lengths[1]);
        self.warnings.truncate(mark.lengths[2]);
        self.program.ghosts.truncate(mark.lengths[3]);
        (self.statements, self.refusals) = (mark.statements, mark.refusals);
    }

    /// How many jumps wait for their block to end. With none, no run-time test stands between the start and here.
    pub(super) fn pending_jumps(&self) -> usize {
        self.open.iter().map(Vec::len).sum()
    }

    fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    /// Writes a block, and gives the value that comes out of it, by a jump or by its end.
    pub(super) fn block(&mut self, body: impl FnOnce(&mut Self, Target) -> Flow<Value>) -> Flow<Value> {
        let (target, start) = (Target(self.open.len()), self.out.len());
        self.open.push(Vec::new());
        let mut outcome = body(self, target);
        if !self.open[target.0].is_empty() {
            outcome = outcome.and_then(|value| self.leave(target, value));
        }
        let mut arrivals = self.open.pop().expect("the block is still open");
        if arrivals.is_empty() {
            return outcome;
        }
        reached(outcome)?;
        if let ([only], Some(Statement { step: Step::Leave(last), .. })) = (&arrivals[..], self.out.last())
            && only.jump == *last
        {
            // The one way out is the last statement, so no block is needed.
            self.out.pop();
            self.statements -= 1;
            let only = arrivals.remove(0);
            self.state = only.state;
            return Ok(only.value);
        }
        let (label, statements) = (self.label(), self.out.split_off(start));
        self.emit(Step::Block(label, statements));
        self.meet(label, &arrivals)
    }

    /// Writes a block that gives no value.
    pub(super) fn section(&mut self, body: impl FnOnce(&mut Self, Target) -> Flow<()>) -> Flow<()> {
        self.block(|this, target| body(this, target).map(|()| Value::None)).map(drop)
    }

    /// Writes code that runs only if `test` is not 0.
    pub(super) fn when(&mut self, test: Atom, body: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        match test {
            ZERO => Ok(()),
            ONE => body(self),
            _ => self
                .section(|this, end| this.leave_if(test, false, end, Value::None).and_then(|()| body(this))),
        }
    }

    /// Jumps to the end of a block.
    pub(super) fn leave<T>(&mut self, target: Target, value: Value) -> Flow<T> {
        self.forget_dead_slots();
        self.spend(1 + self.state.slots.len() / 8)?;
        let (jump, state) = (self.label(), std::mem::take(&mut self.state));
        self.open[target.0].push(Arrival { jump, line: self.context.line, state, value });
        self.emit(Step::Leave(jump));
        Err(Stop::Unreachable)
    }

    /// Jumps to the end of a block if the truth of `test` is `when`.
    pub(super) fn leave_if(&mut self, test: Atom, when: bool, target: Target, value: Value) -> Flow<()> {
        if let Atom::Const(_) = test {
            return if (test != ZERO) == when { self.leave(target, value) } else { Ok(()) };
        }
        self.forget_dead_slots();
        let staying = self.state.clone();
        self.learn(test, when);
        let (jump, outcome) = self.aside(|this| this.leave::<()>(target, value));
        reached(outcome)?;
        self.emit(if when { Step::If(test, jump, Vec::new()) } else { Step::If(test, Vec::new(), jump) });
        self.state = staying;
        self.learn(test, !when);
        Ok(())
    }

    pub(super) fn learn(&mut self, test: Atom, holds: bool) {
        if let Some(fact) = self.facts.get(&test) {
            self.state.known.extend(fact.reveals[usize::from(holds)].map(|is| (fact.tag, fact.number, is)));
        }
    }

    /// Sets the state to one that covers every arrival, and gives their value.
    fn meet(&mut self, label: Label, arrivals: &[Arrival]) -> Flow<Value> {
        let mut copies = vec![Vec::new(); arrivals.len()];
        let mut merged = |this: &mut Self, values: Vec<(usize, &Value)>| {
            if values.iter().all(|(_, value)| *value == values[0].1) {
                return Ok(values[0].1.clone());
            }
            let narrowed: Vec<_> = values
                .iter()
                .map(|&(way, value)| (way, this.narrowed_by(&arrivals[way].state.known, value)))
                .collect();
            this.merge(
                &narrowed.iter().map(|(way, value)| (*way, value)).collect::<Vec<_>>(),
                &mut |this, atoms| {
                    let var = this.fresh();
                    for &(way, atom) in atoms {
                        this.set(var, atom);
                        copies[way].extend(
                            this.out.pop().map(|copy| Statement { line: arrivals[way].line, ..copy }),
                        );
                    }
                    Atom::Var(var)
                },
            )
        };
        let mut state = State { slots: BTreeMap::new(), known: arrivals[0].state.known.clone() };
        // The arrivals mostly share what they knew when the block began, and differ after that.
        for Arrival { state: State { known, .. }, .. } in arrivals {
            let shared = state.known.iter().zip(known).take_while(|(a, b)| a == b).count();
            let rest = state.known.split_off(shared);
            state.known.extend(rest.into_iter().filter(|fact| known[shared..].contains(fact)));
        }
        let slots: BTreeSet<u32> =
            arrivals.iter().flat_map(|arrival| arrival.state.slots.keys().copied()).collect();
        for slot in slots {
            if self.is_alive(slot) {
                let values = arrivals
                    .iter()
                    .enumerate()
                    .filter_map(|(way, arrival)| Some((way, arrival.state.slots.get(&slot)?)));
                state.slots.insert(slot, merged(self, values.collect())?);
            }
        }
        let value = merged(self, arrivals.iter().map(|arrival| &arrival.value).enumerate().collect())?;
        for (arrival, mut statements) in arrivals.iter().zip(copies) {
            statements.push(Statement { line: arrival.line, step: Step::Leave(label) });
            self.jumps.insert(arrival.jump, statements);
        }
        self.state = state;
        Ok(self.narrowed(&value))
    }

    /// Gives each jump of a finished body its copies and its real label. After an error, some have none.
    pub(super) fn resolve(&mut self, body: Vec<Statement>) -> Vec<Statement> {
        let mut resolved = Vec::with_capacity(body.len());
        for Statement { line, mut step } in body {
            if let Step::Leave(jump) = step {
                resolved.extend(self.jumps.remove(&jump).unwrap_or_else(|| {
                    assert!(self.refusals > 0, "every block has been closed");
                    Vec::new()
                }));
                continue;
            }
            step.bodies_mut().for_each(|body| *body = self.resolve(std::mem::take(body)));
            resolved.push(Statement { line, step });
        }
        resolved
    }

    /// Jumps to `target` if the truth of `condition` is `when`. After an error in it, the walk goes both ways.
    pub(super) fn branch(&mut self, condition: &'a Expr, when: bool, target: Target) -> Flow<()> {
        self.within(condition.range(), |this| match condition {
            Expr::UnaryOp(not) if not.op == UnaryOp::Not => this.branch(&not.operand, !when, target),
            Expr::BoolOp(chain) if (chain.op == BoolOp::Or) == when => {
                chain.values.iter().try_for_each(|operand| this.branch(operand, when, target))
            }
            Expr::BoolOp(chain) => this.section(|this, decided| {
                let (last, before) = chain.values.split_last().expect("`and` and `or` have operands");
                before.iter().try_for_each(|operand| this.branch(operand, !when, decided))?;
                this.branch(last, when, target)
            }),
            _ => {
                let test = this.expression(condition).and_then(|value| this.nonzero_if_true(&value));
                let test = if this.context.is_library { Some(test?) } else { this.recover(test)? };
                let test = test.unwrap_or_else(|| Atom::Var(this.fresh()));
                this.leave_if(test, when, target, Value::None)
            }
        })
    }
}
