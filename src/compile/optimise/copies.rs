//! Reads the original in place of a copy, for as long as the original stays unchanged.
//!
//! Only a variable that one statement assigns is replaced. Lowering uses such a variable only after that
//! statement, so whatever could change the original in between stands between them in the code, or in a loop
//! around the reader.

use super::{each_operand, each_step};
use crate::strategy::ir::{Atom, Op, Statement, Step};

struct Copies {
    /// Whether each variable is assigned by one statement, and has no other way to get a value.
    is_single: Vec<bool>,
    /// How many possible changes of each variable have been passed.
    changes: Vec<u32>,
    /// What each variable is a copy of, and that original's changes at the time.
    originals: Vec<Option<(Atom, u32)>>,
}

pub fn propagate(bodies: &mut [&mut Vec<Statement>], lasting: &[bool]) {
    let mut assignments: Vec<u32> = lasting.iter().map(|&lasting| lasting.into()).collect();
    for body in bodies.iter_mut() {
        count_assignments(body, &mut assignments);
    }
    let is_single =
        assignments.iter().zip(lasting).map(|(&count, &lasting)| count == 1 && !lasting).collect();
    let mut copies =
        Copies { is_single, changes: vec![0; lasting.len()], originals: vec![None; lasting.len()] };
    bodies.iter_mut().for_each(|body| copies.body(body));
}

fn count_assignments(body: &mut [Statement], counts: &mut [u32]) {
    each_step(body, &mut |step| {
        if let Step::Set(var, _) = step {
            counts[var.index()] += 1;
        }
    });
}

impl Copies {
    fn changes_of(&self, atom: Atom) -> u32 {
        if let Atom::Var(var) = atom { self.changes[var.index()] } else { 0 }
    }

    fn body(&mut self, body: &mut [Statement]) {
        for Statement { step, .. } in body {
            each_operand(step, &mut |atom| {
                if let Atom::Var(var) = *atom
                    && let Some((original, changes)) = self.originals[var.index()]
                    && self.changes_of(original) == changes
                {
                    *atom = original;
                }
            });
            match step {
                Step::Set(var, op) => {
                    self.changes[var.index()] += 1;
                    if let (Op::Copy(original), true) = (*op, self.is_single[var.index()]) {
                        self.originals[var.index()] = Some((original, self.changes_of(original)));
                    }
                }
                Step::Repeat(_, body) => count_assignments(body, &mut self.changes),
                _ => {}
            }
            step.bodies_mut().for_each(|body| self.body(body));
        }
    }
}
