//! Turns blocks and jumps back into plain `if` and `else`, where that keeps the nesting shallow.

use crate::strategy::ir::{Label, Op, Statement, Step, visit};

/// Code that is nested this deep is not moved into a further branch, so a long `elif` chain stays flat.
const MAX_MOVED_DEPTH: usize = 8;

/// Reshapes `body`, and gives how deep it then nests.
pub fn restructure(body: &mut Vec<Statement>) -> usize {
    // The statements that follow the current one, last first.
    let mut rest: Vec<Statement> = Vec::with_capacity(body.len());
    let mut rest_depth = 0;
    while let Some(mut statement) = body.pop() {
        let mut depth = statement.step.bodies_mut().map(|body| restructure(body) + 1).max().unwrap_or(0);
        let mut parts = match &mut statement.step {
            Step::Block(label, body) => {
                drop_final_jumps(body, *label);
                if jumps_to(body, *label) {
                    vec![statement]
                } else {
                    depth -= 1;
                    std::mem::take(body)
                }
            }
            _ => vec![statement],
        };
        while let Some(mut part) = parts.pop() {
            if let Step::If(_, then, otherwise) = &mut part.step
                && rest_depth < MAX_MOVED_DEPTH
                && !rest.is_empty()
                && ends_in_jump(then) != ends_in_jump(otherwise)
            {
                let going_on = if ends_in_jump(then) { otherwise } else { then };
                going_on.extend(rest.drain(..).rev());
                rest_depth += 1;
            }
            rest_depth = rest_depth.max(depth);
            rest.push(as_select(part));
        }
    }
    body.extend(rest.into_iter().rev());
    rest_depth
}

fn ends_in_jump(body: &[Statement]) -> bool {
    match body.last().map(|last| &last.step) {
        Some(Step::Leave(_)) => true,
        Some(Step::If(_, then, otherwise)) => ends_in_jump(then) && ends_in_jump(otherwise),
        _ => false,
    }
}

/// Removes the jumps to `label` after which nothing more of `body` would run anyway.
fn drop_final_jumps(body: &mut Vec<Statement>, label: Label) {
    match body.last_mut().map(|last| &mut last.step) {
        Some(Step::Leave(left)) if *left == label => {
            body.pop();
            drop_final_jumps(body, label);
        }
        Some(step @ (Step::If(..) | Step::Block(..))) => {
            step.bodies_mut().for_each(|body| drop_final_jumps(body, label))
        }
        _ => {}
    }
}

fn jumps_to(body: &[Statement], label: Label) -> bool {
    let mut found = false;
    visit(body, &mut |statement| found |= statement.step == Step::Leave(label));
    found
}

/// `a if c else b` needs no branch where `a` and `b` need no computing.
fn as_select(statement: Statement) -> Statement {
    if let Step::If(test, then, otherwise) = &statement.step
        && let ([then], [otherwise]) = (&then[..], &otherwise[..])
        && let (Step::Set(var, Op::Copy(a)), Step::Set(same, Op::Copy(b))) = (&then.step, &otherwise.step)
        && var == same
    {
        return Statement { line: statement.line, step: Step::Set(*var, Op::Select(*test, *a, *b)) };
    }
    statement
}
