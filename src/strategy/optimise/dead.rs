//! Removes what nothing reads, and computes a result straight into the variable that it is copied to.

use super::{each_operand, each_step, inner};
use crate::strategy::ir::{Atom, Binary, Op, Query, Statement, Step, Var};

pub fn remove(bodies: &mut [&mut Vec<Statement>], lasting: &[bool]) {
    let mut reads: Vec<u32> = lasting.iter().map(|&lasting| if lasting { 2 } else { 0 }).collect();
    for body in bodies.iter_mut() {
        each_step(body, &mut |step| each_read(step, |var| reads[var.index()] += 1));
    }
    bodies.iter_mut().rev().for_each(|body| sweep(body, &mut reads));
}

/// A variable that only feeds itself, like an unused counter, does not count as read.
fn each_read(step: &mut Step, mut each: impl FnMut(Var)) {
    let written = match step {
        Step::Set(var, op) if !may_fault(*op) => Some(*var),
        _ => None,
    };
    each_operand(step, &mut |atom| match *atom {
        Atom::Var(var) if Some(var) != written => each(var),
        _ => {}
    });
}

fn may_fault(op: Op) -> bool {
    match op {
        Op::Binary(Binary::FloorDiv | Binary::FloorMod, _, divisor) => match divisor {
            Atom::Const(divisor) => divisor == 0,
            Atom::Var(var) => var != Var::WIDTH && var != Var::HEIGHT,
        },
        Op::Query(query) => !matches!(query, Query::IsOpen(_)),
        _ => false,
    }
}

/// Works backward, so that a chain of unread results goes in one pass.
fn sweep(body: &mut Vec<Statement>, reads: &mut [u32]) {
    let mut kept: Vec<Statement> = Vec::with_capacity(body.len());
    while let Some(mut statement) = body.pop() {
        inner(&mut statement.step).for_each(|body| sweep(body, reads));
        let is_dead = match &statement.step {
            Step::Set(var, op) => reads[var.index()] == 0 && !may_fault(*op),
            Step::If(_, then, otherwise) => then.is_empty() && otherwise.is_empty(),
            Step::Block(_, body) | Step::Repeat(_, body) => body.is_empty(),
            Step::Leave(_) | Step::Fail(_) => false,
        };
        if is_dead {
            each_read(&mut statement.step, |var| reads[var.index()] -= 1);
            continue;
        }
        if let (Step::Set(result, op), Some(next)) = (&statement.step, kept.last_mut())
            && let Step::Set(target, copy) = &mut next.step
            && *copy == Op::Copy(Atom::Var(*result))
            && target != result
            && reads[result.index()] == 1
            && next.line == statement.line
            && !mentions(*op, *result)
        {
            *copy = *op;
            continue;
        }
        kept.push(statement);
    }
    kept.reverse();
    *body = kept;
}

fn mentions(op: Op, var: Var) -> bool {
    let mut found = false;
    each_operand(&mut Step::Set(var, op), &mut |atom| found |= *atom == Atom::Var(var));
    found
}
