//! Makes lowered code lean without changing what it does: lowering copies every value that it reads, and writes
//! every choice as blocks and jumps.
//!
//! One thing may change: a result beyond 64 bits that nothing uses is dropped, and so is no longer a limit.

mod copies;
mod dead;
mod shape;

use crate::strategy::ir::{Atom, Op, Program, Query, Statement, Step, Var};

/// Each pass makes work for the others. Little is left after this many rounds.
const ROUNDS: usize = 3;

/// The program without its notes, so it can be run but not explained.
pub fn optimised(original: &Program) -> Program {
    let Program { variables, texts, ghosts, memory, setup, turn, hide, lemmas, narrated: _, remembered: _ } =
        original;
    let (texts, ghosts, memory, lemmas) = (texts.clone(), ghosts.clone(), memory.clone(), lemmas.clone());
    let (setup, turn, hide) = (setup.clone(), turn.clone(), hide.clone());
    let mut program = Program {
        variables: *variables,
        texts,
        ghosts,
        memory,
        setup,
        turn,
        hide,
        lemmas,
        ..Program::default()
    };
    optimise(&mut program);
    program
}

fn optimise(program: &mut Program) {
    let mut lasting = vec![false; program.variables as usize];
    lasting[..Var::GIVEN as usize].fill(true);
    each_named_atom(program, &mut |atom| {
        if let Atom::Var(var) = atom {
            lasting[var.index()] = true;
        }
    });
    // The set-up's variables are read by the other bodies, so they are counted together.
    let mut bodies: Vec<_> = bodies(program).collect();
    for _ in 0..ROUNDS {
        for body in &mut bodies {
            shape::restructure(body);
        }
        copies::propagate(&mut bodies, &lasting);
        dead::remove(&mut bodies, &lasting);
    }
    renumber(program);
}

fn bodies(program: &mut Program) -> impl Iterator<Item = &mut Vec<Statement>> {
    [&mut program.setup, &mut program.turn]
        .into_iter()
        .chain(&mut program.hide)
        .chain(program.lemmas.iter_mut().map(|lemma| &mut lemma.body))
}

/// Calls `each` on what the program names outside its bodies.
fn each_named_atom(program: &mut Program, each: &mut impl FnMut(&mut Atom)) {
    let mut vars: Vec<&mut Var> = Vec::new();
    for ghost in &mut program.ghosts {
        vars.extend([&mut ghost.x, &mut ghost.y]);
        ghost.start.iter_mut().flatten().for_each(&mut *each);
    }
    for memory in &mut program.memory {
        vars.push(&mut memory.var);
        each(&mut memory.range.start);
        each(&mut memory.range.end);
    }
    vars.extend(program.lemmas.iter_mut().flat_map(|lemma| [&mut lemma.value, &mut lemma.tested]));
    vars.into_iter().for_each(|var| as_atom(var, each));
}

fn as_atom(var: &mut Var, change: &mut impl FnMut(&mut Atom)) {
    let mut atom = Atom::Var(*var);
    change(&mut atom);
    if let Atom::Var(changed) = atom {
        *var = changed;
    }
}

/// Calls `each` on the operands of one step, and not on those of the statements within it.
fn each_operand(step: &mut Step, each: &mut impl FnMut(&mut Atom)) {
    match step {
        Step::If(a, ..) | Step::Repeat(a, _) | Step::Set(_, Op::Copy(a) | Op::Unary(_, a)) => each(a),
        Step::Set(
            _,
            Op::Binary(_, a, b)
            | Op::Math(_, a, b)
            | Op::Query(Query::IsOpen([a, b]) | Query::Degree([a, b])),
        ) => {
            [a, b].into_iter().for_each(each);
        }
        Step::Set(
            _,
            Op::Select(a, b, c) | Op::Query(Query::NeighbourX([a, b], c) | Query::NeighbourY([a, b], c)),
        ) => {
            [a, b, c].into_iter().for_each(each);
        }
        Step::Set(_, Op::Query(Query::Distance(from, to))) => from.iter_mut().chain(to).for_each(each),
        Step::Block(..) | Step::Leave(_) | Step::Fail(_) | Step::Limit(_) | Step::Note(_) => {}
    }
}

/// Calls `each` on every step of `body`, nested ones too, in source order.
fn each_step(body: &mut [Statement], each: &mut impl FnMut(&mut Step)) {
    for Statement { step, .. } in body {
        each(step);
        step.bodies_mut().for_each(|body| each_step(body, each));
    }
}

/// Numbers the variables that are left without gaps.
fn renumber(program: &mut Program) {
    let mut numbers: Vec<Option<Var>> =
        (0..program.variables).map(|n| (n < Var::GIVEN).then_some(Var(n))).collect();
    let mut count = Var::GIVEN;
    let mut rename = |atom: &mut Atom| {
        if let Atom::Var(var) = atom {
            *var = *numbers[var.index()].get_or_insert_with(|| {
                count += 1;
                Var(count - 1)
            });
        }
    };
    each_named_atom(program, &mut rename);
    for body in bodies(program) {
        each_step(body, &mut |step| {
            each_operand(step, &mut rename);
            if let Step::Set(var, _) = step {
                as_atom(var, &mut rename);
            }
        });
    }
    program.variables = count;
}
