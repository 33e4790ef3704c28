//! Refuses every construct of Python that the language leaves out, wherever it stands, and says how to do without.

use std::collections::HashSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, InterpolatedStringElement, Number, Operator, Parameters, Pattern, Stmt};
use ruff_text_size::Ranged;

use super::is_main_guard;
use crate::base::words::{closest, listed};
use crate::strategy::diagnostic::Problem;
use crate::strategy::given::{self, MODULES};

/// What is left out, and what to write instead.
type Omission = (&'static str, &'static str);

const CLASS: Omission = (
    "a class other than an Enum",
    "write functions, and keep memory in module variables; for a record, write a tuple: `x, y = cell`",
);

/// Adds to `problems`, and gives the distinct strings that the file uses as values.
pub fn check(body: &[Stmt], problems: &mut Vec<Problem>) -> Vec<String> {
    let mut subset = Subset { problems, texts: Vec::new(), seen: HashSet::new(), in_annotation: false };
    subset.visit_body(body);
    subset.texts
}

struct Subset<'a, 'p> {
    problems: &'p mut Vec<Problem>,
    texts: Vec<String>,
    seen: HashSet<&'a str>,
    in_annotation: bool,
}

impl Subset<'_, '_> {
    fn omit(&mut self, at: impl Ranged, (what, hint): (&str, &str)) {
        self.problems.push(*Problem::new(at, format!("{what} is not part of the strategy language"), hint));
    }

    /// Whether the module can be imported.
    fn import(&mut self, at: impl Ranged, module: &str) -> bool {
        let hint = match module {
            _ if MODULES.contains(&module) => return true,
            "random" | "secrets" | "numpy.random" => {
                "a strategy must play the same move in the same position: take the first of the best, as \
                 `min(neighbours(red), key=lambda cell: distance(cell, pacman))` does, or alternate with a memory"
            }
            "collections" | "heapq" | "queue" => {
                "use a list or a dict; `distance(a, b)` already gives the length of a shortest path"
            }
            "dataclasses" => CLASS.1,
            _ => &format!("the modules are {}", listed(&MODULES[..8])),
        };
        self.omit(at, (&format!("the module `{module}`"), hint));
        false
    }

    /// Refuses undecodable bytes. The parser also reads every lone surrogate as this character, which would make
    /// distinct strings equal.
    fn text(&mut self, at: impl Ranged, text: &str) {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let message = "this string holds a character that cannot be decoded";
            self.problems.push(*Problem::new(at, message, super::UNDECODABLE));
        }
    }
}

impl<'a> Visitor<'a> for Subset<'a, '_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if let Some(omission) = omitted_statement(statement) {
            self.omit(statement, omission);
        }
        match statement {
            Stmt::If(choice) if is_main_guard(&choice.test) => {
                choice.elif_else_clauses.iter().for_each(|clause| self.visit_elif_else_clause(clause));
            }
            Stmt::For(each) => {
                self.visit_expr(&each.target);
                self.visit_expr(&each.iter);
                self.visit_body(&each.body);
                self.visit_body(&each.orelse);
            }
            Stmt::Import(import) => {
                for alias in &import.names {
                    if alias.name.contains('.')
                        && alias.asname.is_none()
                        && MODULES.contains(&alias.name.as_str())
                    {
                        self.omit(alias, ("this import", "write `from collections.abc import Sequence`"));
                    }
                    self.import(alias, &alias.name);
                }
            }
            Stmt::ImportFrom(import) => {
                let module = ".".repeat(import.level as usize) + import.module.as_deref().unwrap_or("");
                if self.import(import, &module) {
                    let names = import.names.iter().map(|alias| &alias.name);
                    let unknown = names.filter(|name| *name != "*" && given::member(&module, name).is_none());
                    self.problems.extend(unknown.map(|name| *unknown_member(&module, name, name)));
                }
            }
            Stmt::Expr(docstring) if docstring.value.is_string_literal_expr() => {}
            Stmt::Assert(assertion) if matches!(assertion.msg.as_deref(), Some(Expr::StringLiteral(_))) => {
                self.visit_expr(&assertion.test);
                let message = assertion.msg.as_ref().and_then(|message| message.as_string_literal_expr());
                message.into_iter().for_each(|message| self.text(message, message.value.to_str()));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Some(omission) = omitted_expression(expression) {
            self.omit(expression, omission);
        }
        match expression {
            Expr::StringLiteral(literal) if !self.in_annotation => {
                let text = literal.value.to_str();
                self.text(literal, text);
                if self.seen.insert(text) {
                    self.texts.push(text.into());
                }
            }
            Expr::FString(text) => text.value.literals().for_each(|part| self.text(part, &part.value)),
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_interpolated_string_element(&mut self, element: &'a InterpolatedStringElement) {
        if let InterpolatedStringElement::Literal(literal) = element {
            self.text(literal, &literal.value);
        }
        visitor::walk_interpolated_string_element(self, element);
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        // A call such as `range(3)` is run like any other expression.
        self.in_annotation = !annotation.is_call_expr();
        self.visit_expr(annotation);
        self.in_annotation = false;
    }

    fn visit_parameters(&mut self, parameters: &'a Parameters) {
        if let Some(rest) = &parameters.kwarg {
            self.omit(&**rest, ("a `**` parameter", "name each parameter, or pass one dict"));
        }
        visitor::walk_parameters(self, parameters);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        if matches!(pattern, Pattern::MatchClass(_) | Pattern::MatchMapping(_)) {
            self.omit(
                pattern,
                (
                    "this pattern",
                    "match a literal, a member or a tuple, or write a guard: `case _ if red.x > 1:`",
                ),
            );
        }
        visitor::walk_pattern(self, pattern);
    }
}

/// The refusal of `owner.name`, for a module or a type that has no such member in the language.
pub fn unknown_member(owner: &str, name: &str, at: impl Ranged) -> Box<Problem> {
    let known = given::members(owner);
    let hint = match closest(name, known.iter().copied()) {
        _ if ["NamedTuple", "TypedDict"].contains(&name) => CLASS.1.into(),
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("`{owner}` has {}", listed(&known)),
    };
    Problem::new(at, format!("`{owner}.{name}` is not part of the strategy language"), hint)
}

fn omitted_statement(statement: &Stmt) -> Option<Omission> {
    Some(match statement {
        Stmt::ClassDef(class) => match class.bases() {
            [Expr::Name(base)] if base.id.ends_with("Enum") && class.keywords().is_empty() => return None,
            [Expr::Attribute(base)] if base.attr.ends_with("Enum") && class.keywords().is_empty() => {
                return None;
            }
            _ => CLASS,
        },
        Stmt::Try(_) => ("`try`", "test with `if` before the step that could fail"),
        Stmt::With(_) | Stmt::TypeAlias(_) | Stmt::IpyEscapeCommand(_) => ("this statement", "delete it"),
        Stmt::FunctionDef(function) if function.is_async => ("`async`", "write a plain `def`"),
        Stmt::AugAssign(assignment) if assignment.op == Operator::MatMult => ("`@`", "write `*`"),
        _ => return None,
    })
}

fn omitted_expression(expression: &Expr) -> Option<Omission> {
    Some(match expression {
        Expr::BinOp(operation) if operation.op == Operator::MatMult => ("`@`", "write `*`"),
        Expr::NumberLiteral(number) if matches!(number.value, Number::Complex { .. }) => {
            ("a complex number", "write a tuple: `(0, 1)`")
        }
        Expr::TString(_) | Expr::BytesLiteral(_) => ("this kind of string", "write a plain string"),
        Expr::Call(call) if call.arguments.keywords.iter().any(|keyword| keyword.arg.is_none()) => {
            ("unpacking arguments with `**`", "list the arguments one by one")
        }
        _ => return None,
    })
}
