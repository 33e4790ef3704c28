//! Removes what nothing reads, and computes a result straight into the variable that it is copied to.

use super::{each_operand, each_step};
use crate::strategy::ir::{Atom, Binary, Math, Op, Query, Statement, Step, Var};

pub fn remove(bodies: &mut [&mut Vec<Statement>], lasting: &[bool]) {
    // A variable is needed if it lasts, if a test or a possible fault reads it, or if a needed one is made from it.
    let mut sources = vec![Vec::new(); lasting.len()];
    let mut needed: Vec<usize> = (0..lasting.len()).filter(|&var| lasting[var]).collect();
    let mut reads: Vec<u32> = lasting.iter().map(|&lasting| if lasting { 2 } else { 0 }).collect();
    for body in bodies.iter_mut() {
        each_step(body, &mut |step| {
            let readers = match step {
                Step::Set(var, op) if !may_fault(*op) => &mut sources[var.index()],
                _ => &mut needed,
            };
            each_read(step, |var| readers.push(var.index()));
            each_read(step, |var| reads[var.index()] += 1);
        });
    }
    let mut is_needed = vec![false; lasting.len()];
    while let Some(var) = needed.pop() {
        is_needed[var] = true;
        needed.append(&mut sources[var]);
    }
    bodies.iter_mut().rev().for_each(|body| sweep(body, &is_needed, &mut reads));
}

fn each_read(step: &mut Step, mut each: impl FnMut(Var)) {
    each_operand(step, &mut |atom| {
        if let Atom::Var(var) = *atom {
            each(var);
        }
    });
}

fn may_fault(op: Op) -> bool {
    match op {
        Op::Binary(Binary::FloorDiv | Binary::FloorMod, _, divisor) => match divisor {
            Atom::Const(divisor) => divisor == 0,
            Atom::Var(var) => var != Var::WIDTH && var != Var::HEIGHT,
        },
        Op::Query(query) => !matches!(query, Query::IsOpen(_)),
        Op::Math(math, ..) => !matches!(
            math,
            Math::BitAnd | Math::BitOr | Math::BitXor | Math::Less | Math::LessOrEqual | Math::Equal
        ),
        _ => false,
    }
}

/// Works backward, so that a chain of unread results goes in one pass.
fn sweep(body: &mut Vec<Statement>, is_needed: &[bool], reads: &mut [u32]) {
    let mut kept: Vec<Statement> = Vec::with_capacity(body.len());
    while let Some(mut statement) = body.pop() {
        statement.step.bodies_mut().for_each(|body| sweep(body, is_needed, reads));
        let is_dead = match &statement.step {
            Step::Set(var, op) => (!is_needed[var.index()] || reads[var.index()] == 0) && !may_fault(*op),
            Step::If(_, then, otherwise) => then.is_empty() && otherwise.is_empty(),
            Step::Block(_, body) => body.is_empty(),
            Step::Repeat(..) | Step::Leave(_) | Step::Fail(_) | Step::Limit(_) | Step::Note(_) => false,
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
