//! Refuses every construct of Python that the language leaves out, wherever it stands, and says how to do without.

use std::collections::HashSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ExprContext, Number, Operator, Stmt, StmtFunctionDef, StmtImportFrom, UnaryOp};
use ruff_text_size::Ranged;

use super::Checked;
use crate::base::words::did_you_mean;
use crate::strategy::diagnostic::Problem;
use crate::strategy::given::EXPORTED;

/// How deep statements and expressions may nest, counted together.
const MAX_DEPTH: usize = 100;

/// CPython's own limit on loops within loops.
const MAX_LOOPS: usize = 20;

/// What is left out, and what to write instead.
type Omission = (&'static str, &'static str);

const IMPORTS: Omission =
    ("this import", "the only import is `from ghostcheck import *`, and it is optional");

/// Checks the file, and gives the distinct strings that it uses as values.
pub fn check(body: &[Stmt]) -> Checked<Vec<String>> {
    let mut subset = Subset::default();
    subset.visit_body(body);
    subset.refusal.map_or(Ok(subset.texts), Err)
}

#[derive(Default)]
struct Subset<'a> {
    refusal: Option<Box<Problem>>,
    texts: Vec<String>,
    seen: HashSet<&'a str>,
    depth: usize,
    loops: usize,
    in_function: bool,
    in_annotation: bool,
}

impl<'a> Subset<'a> {
    fn refuse(&mut self, at: impl Ranged, message: impl Into<String>, advice: impl Into<String>) {
        self.refusal.get_or_insert_with(|| Problem::new(at, message, advice));
    }

    fn omit(&mut self, at: impl Ranged, (what, advice): Omission) {
        self.refuse(at, format!("{what} is not part of the strategy language"), advice);
    }

    fn nested(&mut self, at: impl Ranged, visit: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            let advice = "split it up, with variables or functions for its parts";
            self.refuse(at, format!("this is nested more than {MAX_DEPTH} deep"), advice);
        } else if self.refusal.is_none() {
            self.depth += 1;
            visit(self);
            self.depth -= 1;
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        if let Some(omission) = omitted_statement(statement) {
            return self.omit(statement, omission);
        }
        match statement {
            Stmt::FunctionDef(_) | Stmt::ImportFrom(_) if self.in_function => {
                self.refuse(statement, "this cannot stand inside a function", "move it to the top level");
            }
            Stmt::If(choice) if !self.in_function && is_main_guard(&choice.test) => {
                self.refuse(statement, "a strategy is not run as a script", "delete this: ghostcheck calls `move()`");
            }
            Stmt::If(_) | Stmt::For(_) | Stmt::Return(_) | Stmt::Global(_) if !self.in_function => self.refuse(
                statement,
                "the top level holds only ghosts, constants, memory and functions",
                "move this into a function such as `def move():`; for a constant, write `a if condition else b`",
            ),
            Stmt::Break(_) | Stmt::Continue(_) if self.loops == 0 => {
                self.refuse(statement, "this is outside any loop", "write `return` to leave a function");
            }
            Stmt::For(_) if self.loops == MAX_LOOPS => {
                self.refuse(statement, format!("loops nest more than {MAX_LOOPS} deep here"), "");
            }
            Stmt::For(each) => {
                self.visit_expr(&each.target);
                self.visit_expr(&each.iter);
                self.loops += 1;
                self.visit_body(&each.body);
                self.loops -= 1;
                self.visit_body(&each.orelse);
            }
            Stmt::FunctionDef(function) => self.function(function, statement),
            Stmt::ImportFrom(import) => self.import(import),
            Stmt::Expr(docstring) if docstring.value.is_string_literal_expr() => {}
            Stmt::Expr(placeholder) if placeholder.value.is_ellipsis_literal_expr() => {}
            Stmt::Assert(assertion) => {
                self.visit_expr(&assertion.test);
                match assertion.msg.as_deref() {
                    None | Some(Expr::StringLiteral(_)) => {}
                    Some(message @ Expr::FString(_)) => visitor::walk_expr(self, message),
                    Some(message) => self.visit_expr(message),
                }
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn function(&mut self, function: &'a StmtFunctionDef, statement: &'a Stmt) {
        if let Some(rest) = function.parameters.vararg.as_ref().or(function.parameters.kwarg.as_ref()) {
            self.omit(&**rest, ("a variable number of arguments", "name each parameter, or pass one tuple"));
        }
        self.in_function = true;
        visitor::walk_stmt(self, statement);
        self.in_function = false;
    }

    fn import(&mut self, import: &StmtImportFrom) {
        if import.level > 0
            || import.is_lazy
            || import.module.as_ref().is_none_or(|name| name != "ghostcheck")
        {
            return self.omit(import, IMPORTS);
        }
        let exported = EXPORTED.map(|(name, _)| name);
        for name in import.names.iter().map(|alias| &alias.name) {
            if name != "*" && !exported.contains(&name.as_str()) {
                let advice = format!("write `from ghostcheck import *`.{}", did_you_mean(name, exported));
                self.refuse(name, format!("ghostcheck gives no name `{name}`"), advice);
            }
        }
    }

    fn expression(&mut self, expression: &'a Expr) {
        match expression {
            Expr::StringLiteral(_) | Expr::EllipsisLiteral(_) if self.in_annotation => {}
            Expr::BinOp(union) if self.in_annotation && union.op == Operator::BitOr => {}
            Expr::StringLiteral(literal) => {
                let text = literal.value.to_str();
                // The parser reads every lone surrogate as this character, which would make distinct strings equal.
                if text.contains(char::REPLACEMENT_CHARACTER) {
                    self.refuse(
                        literal,
                        "this string holds a character that cannot be decoded",
                        super::UNDECODABLE,
                    );
                } else if self.seen.insert(text) {
                    self.texts.push(text.into());
                }
            }
            Expr::Attribute(attribute) if !["x", "y", "cell"].contains(&attribute.attr.as_str()) => self
                .refuse(
                    &attribute.attr,
                    format!("nothing in a strategy has an attribute `{}`", attribute.attr),
                    "a piece has `x`, `y` and `cell`; lists have no methods; memory goes in module variables",
                ),
            _ => {
                if let Some(omission) = omitted_expression(expression) {
                    self.omit(expression, omission);
                }
            }
        }
        visitor::walk_expr(self, expression);
    }
}

impl<'a> Visitor<'a> for Subset<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.nested(statement, |subset| subset.statement(statement));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.nested(expression, |subset| subset.expression(expression));
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        // A call such as `range(3)` is run like any other expression.
        self.in_annotation = !annotation.is_call_expr();
        self.visit_expr(annotation);
        self.in_annotation = false;
    }
}

fn is_main_guard(test: &Expr) -> bool {
    test.as_compare_expr().and_then(|test| test.left.as_name_expr()).is_some_and(|name| name.id == "__name__")
}

fn omitted_statement(statement: &Stmt) -> Option<Omission> {
    Some(match statement {
        Stmt::While(_) => (
            "`while`",
            "`move()` plays one turn, and ghostcheck repeats it until the capture, so remove a loop over the turns; \
             within a turn, write `for` with a `range`",
        ),
        Stmt::ClassDef(_) => ("a class", "write functions, and keep memory in module variables"),
        Stmt::Match(_) => ("`match`", "write `if`, `elif` and `else`"),
        Stmt::Try(_) => ("`try`", "test with `if` before the step that could fail"),
        Stmt::Raise(_) => ("`raise`", "write `assert False, \"why\"`"),
        Stmt::Nonlocal(_) => ("`nonlocal`", "write `global`, and define the variable at the top level"),
        Stmt::Delete(_) => ("`del`", "leave the variable as it is, or assign `None` to it"),
        Stmt::Import(_) => IMPORTS,
        Stmt::With(_) | Stmt::TypeAlias(_) | Stmt::IpyEscapeCommand(_) => ("this statement", "delete it"),
        Stmt::FunctionDef(function) if function.is_async => ("`async`", "write a plain `def`"),
        Stmt::For(each) if each.is_async => ("`async`", "write a plain `for`"),
        Stmt::AugAssign(assignment) => return omitted_operator(assignment.op),
        _ => return None,
    })
}

fn omitted_operator(operator: Operator) -> Option<Omission> {
    Some(match operator {
        Operator::Add | Operator::Sub | Operator::Mult | Operator::FloorDiv | Operator::Mod => return None,
        Operator::Div => ("`/`", "write `//`, which divides and rounds down"),
        Operator::Pow => ("`**`", "multiply instead: `a * a`"),
        Operator::BitAnd => ("`&`", "write `and` between conditions, or `n % 2` for the last bit"),
        Operator::BitOr => ("`|`", "write `or`"),
        Operator::BitXor => ("`^`", "write `!=` between conditions, or `a * a` for a square"),
        Operator::LShift | Operator::RShift => ("a shift", "write `n * 2` or `n // 2`"),
        Operator::MatMult => ("`@`", "write `*`"),
    })
}

fn omitted_expression(expression: &Expr) -> Option<Omission> {
    Some(match expression {
        Expr::BinOp(operation) => return omitted_operator(operation.op),
        Expr::UnaryOp(operation) if operation.op == UnaryOp::Invert => ("`~`", "write `not`, or `-n - 1`"),
        Expr::NumberLiteral(number) if !matches!(number.value, Number::Int(_)) => {
            ("a float", "use integers: for `a < 0.5 * b`, write `2 * a < b`")
        }
        Expr::Named(_) => ("`:=`", "assign the variable on a line of its own"),
        Expr::Lambda(_) => ("`lambda`", "write a `def` at the top level"),
        Expr::Dict(_) => ("a dictionary", "index a tuple, or write `if` and `elif`"),
        Expr::Set(_) => ("a set", "write a tuple: `(a, b)`"),
        Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {
            ("a comprehension", "write a `for` loop, or list the items one by one")
        }
        Expr::Await(_) | Expr::Yield(_) | Expr::YieldFrom(_) => {
            ("suspending a function", "`move()` is called anew each round: keep its progress in memory")
        }
        Expr::FString(_) | Expr::TString(_) | Expr::BytesLiteral(_) => {
            ("this kind of string", "write a plain string")
        }
        Expr::EllipsisLiteral(_) | Expr::IpyEscapeCommand(_) => ("this expression", "write a value"),
        Expr::Starred(_) => ("unpacking with `*`", "list the items one by one"),
        Expr::Slice(_) => ("a slice", "index the items one by one"),
        Expr::Subscript(item) if item.ctx == ExprContext::Store => {
            ("changing an item", "build a new tuple, or give each item a variable of its own")
        }
        Expr::Call(call) if call.arguments.keywords.iter().any(|keyword| keyword.arg.is_none()) => {
            ("unpacking with `**`", "list the arguments one by one")
        }
        _ => return None,
    })
}
