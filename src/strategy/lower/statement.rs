//! Statements, other than loops and `match`.

use ruff_python_ast::{Expr, ExprList, ExprTuple, Operator, Stmt, StmtAugAssign, StmtIf, StmtRaise};
use ruff_text_size::Ranged;

use super::value::{Collection, Value};
use super::{Flow, Lowerer, Stop};
use crate::base::words::printable;
use crate::strategy::ir::Note;
use crate::strategy::syntax::{Names, is_main_guard};

/// The most characters of an assertion's message that are kept. Inlining copies it.
const MAX_MESSAGE: usize = 200;

impl<'a> Lowerer<'a> {
    pub(super) fn statements(&mut self, body: &'a [Stmt]) -> Flow<()> {
        body.iter().try_for_each(|statement| self.statement(statement))
    }

    /// After an error, what the statement would have assigned is marked, so that its uses give no further errors.
    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Flow<()> {
        let is_inert = match statement {
            Stmt::Expr(lone) => matches!(*lone.value, Expr::StringLiteral(_) | Expr::EllipsisLiteral(_)),
            _ => matches!(statement, Stmt::Global(_) | Stmt::Nonlocal(_)),
        };
        if is_inert {
            return self.spend(1);
        }
        let outer = self.context.line;
        self.begin_line(statement);
        let mut outcome = self.within(statement.range(), |this| this.execute(statement));
        if let (Ok(()), Some(name)) = (&outcome, changed_in_place(statement)) {
            self.note_local(name);
        }
        if matches!(outcome, Err(Stop::Refused(_))) && !self.context.is_library {
            self.recover(outcome)?;
            let stored = Names::of(std::slice::from_ref(statement)).stored;
            let is_list = |name: &&str| {
                self.local(name)
                    .or_else(|| self.globals.get(name).cloned())
                    .is_some_and(|slot| self.read(&slot).collection().is_some())
            };
            for name in
                stored.into_iter().map(|(name, _)| name).chain(changed_in_place(statement).filter(is_list))
            {
                let slot = self.local(name).or_else(|| self.globals.get(name).cloned());
                if let Some(value) = slot.and_then(|slot| self.state.slots.get_mut(&slot.0)) {
                    *value = Value::REFUSED;
                }
            }
            outcome = match (statement, self.context.end) {
                (Stmt::Return(_), Some(end)) => self.leave_function(end, Value::REFUSED),
                _ => Ok(()),
            };
        }
        self.context.line = outer;
        outcome
    }

    fn execute(&mut self, statement: &'a Stmt) -> Flow<()> {
        match statement {
            Stmt::Expr(lone) => self.lone_expression(&lone.value),
            Stmt::Assign(assignment) => {
                if assignment.targets.iter().any(Expr::is_attribute_expr)
                    && assignment.value.as_unary_op_expr().is_some_and(|sign| sign.op.is_u_add())
                {
                    self.warn("`=+` sets the coordinate, and does not add to it", "did you mean `+=`?");
                }
                let value = self.expression(&assignment.value)?;
                assignment.targets.iter().try_for_each(|target| self.assign(target, &value))
            }
            Stmt::AnnAssign(assignment) => {
                match &assignment.value {
                    Some(value) => {
                        self.expression(value).and_then(|value| self.assign(&assignment.target, &value))?
                    }
                    None if assignment.target.is_name_expr() => {}
                    None => return self.refuse("this annotation assigns nothing", "write `=` and a value"),
                }
                self.annotate(assignment)
            }
            Stmt::AugAssign(assignment) => self.augment(assignment),
            Stmt::Delete(deletion) => deletion.targets.iter().try_for_each(|target| self.delete(target)),
            Stmt::If(choice) => self.if_statement(choice),
            Stmt::For(each) => self.for_statement(each),
            Stmt::While(each) => self.while_statement(each),
            Stmt::Match(choice) => self.match_statement(choice),
            // The message is not evaluated: the move is illegal whatever it would do.
            Stmt::Assert(assertion) => self.section(|this, holds| {
                this.branch(&assertion.test, true, holds)?;
                this.fail(with_message("the assertion fails", assertion.msg.as_deref()))
            }),
            Stmt::Raise(raise) => self.raise(raise),
            Stmt::Return(result) => self.return_from(result.value.as_deref()),
            Stmt::Break(_) | Stmt::Continue(_) => {
                let (after, next) = self.context.exits.ok_or(Stop::Refused(None))?;
                self.leave(if statement.is_break_stmt() { after } else { next }, Value::None)
            }
            Stmt::FunctionDef(definition) => self.define(definition),
            Stmt::ClassDef(class) => self.define_enum(class),
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.import(statement),
            Stmt::Pass(_) => Ok(()),
            _ => Err(Stop::Refused(None)),
        }
    }

    pub(super) fn begin_line(&mut self, code: &impl Ranged) {
        if !self.context.is_library {
            self.context.line = self.module.line(code.range());
            self.note(Note::Line);
        }
    }

    fn lone_expression(&mut self, expression: &'a Expr) -> Flow<()> {
        let value = self.expression(expression)?;
        match (expression, value) {
            (Expr::Name(_), Value::Function(_)) | (Expr::Attribute(_), Value::Method(_)) => {
                self.warn("this does not call the function", "add `()`");
            }
            (Expr::Compare(_), _) => {
                self.warn("the result of this comparison is not used", "write `=` to assign")
            }
            (Expr::BinOp(_), _) => {
                self.warn("the result of this is not used", "write `+=` or `-=` to assign")
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn assign(&mut self, target: &'a Expr, value: &Value) -> Flow<()> {
        match target {
            Expr::Name(name) => self.bind(&name.id, value.clone()),
            Expr::Attribute(place) => {
                let owner = self.expression(&place.value)?;
                self.check_other_ghost(place, &owner);
                self.set_attribute(&owner, &place.attr, value)
            }
            Expr::Subscript(place) => {
                let (object, index) = (self.expression(&place.value)?, self.index(&place.slice)?);
                self.set_item(&object, &index, Some(value))
            }
            Expr::Starred(rest) => self.assign(&rest.value, value),
            Expr::Tuple(ExprTuple { elts, .. }) | Expr::List(ExprList { elts, .. }) => {
                self.within(target.range(), |this| {
                    let items = match value {
                        &Value::REFUSED => vec![Value::REFUSED; elts.len()],
                        _ => this.unpack(value, elts.len(), elts.iter().position(Expr::is_starred_expr))?,
                    };
                    elts.iter().zip(&items).try_for_each(|(target, item)| this.assign(target, item))
                })
            }
            _ => Err(Stop::Refused(None)),
        }
    }

    fn delete(&mut self, target: &'a Expr) -> Flow<()> {
        match target {
            Expr::Name(name) => self.load(&name.id).and_then(|_| self.bind(&name.id, Value::Unassigned)),
            Expr::Subscript(place) => {
                let (object, index) = (self.expression(&place.value)?, self.index(&place.slice)?);
                self.set_item(&object, &index, None)
            }
            _ => self.refuse("`del` takes a variable or an item", "assign `None` instead"),
        }
    }

    /// `a += b` reads `a` before it evaluates `b`, and evaluates the parts of `a` once.
    fn augment(&mut self, assignment: &'a StmtAugAssign) -> Flow<()> {
        let combine = |this: &mut Self, old: Value| {
            let operand = this.expression(&assignment.value)?;
            this.split(&old, &mut |this, old| this.in_place(assignment.op, old, &operand))
        };
        match &*assignment.target {
            Expr::Attribute(place) => {
                let owner = self.expression(&place.value)?;
                let new = self.attribute(&owner, &place.attr).and_then(|old| combine(self, old))?;
                self.check_other_ghost(place, &owner);
                self.set_attribute(&owner, &place.attr, &new)
            }
            Expr::Subscript(place) => {
                let (object, index) = (self.expression(&place.value)?, self.index(&place.slice)?);
                let new = self.subscript(&object, &index).and_then(|old| combine(self, old))?;
                self.set_item(&object, &index, Some(&new))
            }
            target => {
                let new = self.expression(target).and_then(|old| combine(self, old))?;
                self.assign(target, &new)
            }
        }
    }

    /// A list or a set is changed, so that its other names see the change too.
    fn in_place(&mut self, operator: Operator, old: &Value, operand: &Value) -> Flow<Value> {
        match old.collection() {
            Some(Collection::List) if operator == Operator::Add => {
                self.library("list__extend", &[old, operand]).map(drop)?
            }
            Some(Collection::List | Collection::Set | Collection::Dict) => {
                let new = self.arithmetic(operator, old, operand)?;
                self.split(&new, &mut |this, new| {
                    let entries = this.contents(new)?.entries.clone();
                    this.replace(old, entries).map(|()| Value::None)
                })?;
            }
            _ => return self.arithmetic(operator, old, operand),
        }
        Ok(old.clone())
    }

    /// A chain of `elif`s stays flat, however long it is.
    fn if_statement(&mut self, choice: &'a StmtIf) -> Flow<()> {
        self.section(|this, end| {
            let clause = |this: &mut Self, test: &'a Expr, body: &'a [Stmt]| {
                this.section(|this, next| {
                    this.branch(test, false, next)?;
                    this.statements(body)?;
                    this.leave(end, Value::None)
                })
            };
            if !is_main_guard(&choice.test) {
                clause(this, &choice.test, &choice.body)?;
            }
            for later in &choice.elif_else_clauses {
                match &later.test {
                    Some(test) => {
                        this.begin_line(later);
                        clause(this, test, &later.body)?;
                    }
                    None => this.statements(&later.body)?,
                }
            }
            Ok(())
        })
    }

    /// Nothing catches an exception, so the move is illegal whatever is raised.
    fn raise(&mut self, raise: &StmtRaise) -> Flow<()> {
        let (class, message) = match raise.exc.as_deref() {
            Some(Expr::Call(call)) => (Some(&*call.func), call.arguments.args.first()),
            other => (other, None),
        };
        match class.and_then(Expr::as_name_expr).map_or("an exception", |name| &name.id) {
            "StopIteration" => self.stop_iteration(),
            class => self.fail(with_message(&format!("it raises {class}"), message)),
        }
    }

    /// `map` and its like would take this exception for the end of their items.
    pub(super) fn stop_iteration<T>(&mut self) -> Flow<T> {
        if self.calls().any(|call| call.is_library && call.is_generator) {
            return self.give_up("`next` finds no item while another iterator is running: give it a default");
        }
        self.fail("`next` finds no item")
    }
}

fn with_message(why: &str, message: Option<&Expr>) -> String {
    let Some(Expr::StringLiteral(message)) = message else { return why.into() };
    format!("{why}: {}", printable(&message.value.to_str().chars().take(MAX_MESSAGE).collect::<String>()))
}

/// The variable in `name.method(...)` or `name[index] = ...`.
fn changed_in_place(statement: &Stmt) -> Option<&str> {
    let owner = match statement {
        Stmt::Expr(lone) => &lone.value.as_call_expr()?.func.as_attribute_expr()?.value,
        Stmt::Assign(assignment) => &assignment.targets[0].as_subscript_expr()?.value,
        Stmt::AugAssign(assignment) => &assignment.target.as_subscript_expr()?.value,
        _ => return None,
    };
    Some(&owner.as_name_expr()?.id)
}
