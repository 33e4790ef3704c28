//! Which edits each kind of statement and expression gets.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{BoolOp, CmpOp, Comprehension, Expr, Stmt, UnaryOp};
use ruff_text_size::Ranged;

use super::{Finder, other_axis};
use crate::report::EditKind::*;

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

impl<'a> Visitor<'a> for Finder<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let span = statement.range();
        match statement {
            Stmt::Assert(_) | Stmt::Raise(_) => return,
            Stmt::Expr(line) if line.value.is_string_literal_expr() => return,
            Stmt::FunctionDef(function) => {
                if !function.decorator_list.iter().any(|decorator| is_lemma(self.text(decorator))) {
                    self.functions.push(span);
                    visitor::walk_stmt(self, statement);
                    self.functions.pop();
                }
                return;
            }
            Stmt::If(node) if self.text(&*node.test).contains("__name__") => return,
            Stmt::If(node) => return self.branches(node),
            Stmt::For(_) | Stmt::While(_) => {
                self.loops += 1;
                visitor::walk_stmt(self, statement);
                self.loops -= 1;
                return;
            }
            Stmt::AugAssign(node) => {
                let operator = self.operator(&node.target, &node.value);
                self.add(operator, "+=", Sign);
                self.add(operator, "-=", Sign);
                self.add(operator, "=", Arithmetic);
                if !node.value.is_number_literal_expr() {
                    self.add(node.value.range(), format!("sign({})", self.text(&*node.value)), Insertion);
                }
                self.throughout(span);
            }
            Stmt::Assign(node) => {
                if let [target] = &node.targets[..]
                    && !self.functions.is_empty()
                {
                    self.add(self.operator(target, &node.value), "+=", Arithmetic);
                    self.throughout(span);
                }
            }
            Stmt::Break(_) => self.add(span, "continue", Flow),
            Stmt::Continue(_) => self.add(span, "break", Flow),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_comprehension(&mut self, node: &'a Comprehension) {
        self.visit_expr(&node.iter);
        self.visit_expr(&node.target);
        node.ifs.iter().for_each(|test| self.visit_condition(test));
    }

    fn visit_expr(&mut self, node: &'a Expr) {
        let span = node.range();
        match node {
            Expr::FString(_) => return,
            Expr::Call(call) if self.text(&*call.func) == "print" => return,
            Expr::Call(call) => self.call(call),
            Expr::Name(_) => self.name(span, false),
            Expr::Attribute(attribute) => {
                let at = attribute.attr.range;
                match other_axis(&attribute.attr) {
                    Some(other) => self.add(at, other, Axis),
                    None => self.function(at),
                }
                for member in self.names.members(self.text(&*attribute.value)) {
                    self.add(at, member, Constant);
                }
                if attribute.value.is_name_expr() {
                    return self.name(attribute.value.range(), true);
                }
            }
            Expr::Compare(compare) => {
                let lefts = std::iter::once(&*compare.left).chain(&compare.comparators);
                for ((left, right), op) in lefts.zip(&compare.comparators).zip(&compare.ops) {
                    let operator = self.operator(left, right);
                    if matches!(op, CmpOp::Is | CmpOp::IsNot | CmpOp::In | CmpOp::NotIn) {
                        self.add(operator, op.negate().as_str(), Comparison);
                    } else {
                        COMPARISONS.iter().for_each(|other| self.add(operator, *other, Comparison));
                        self.off_by_one(right);
                    }
                }
                self.throughout(span);
            }
            Expr::BinOp(binary) => self.arithmetic(binary),
            Expr::BoolOp(chain) => {
                for pair in chain.values.windows(2) {
                    let other = if chain.op == BoolOp::And { "or" } else { "and" };
                    self.add(self.operator(&pair[0], &pair[1]), other, Connective);
                }
                return chain.values.iter().for_each(|value| self.visit_condition(value));
            }
            Expr::If(choice) => {
                self.visit_condition(&choice.test);
                self.visit_expr(&choice.body);
                return self.visit_expr(&choice.orelse);
            }
            Expr::UnaryOp(unary) => {
                let rest = self.text(span)[unary.op.as_str().len()..].trim_start();
                self.add(span, rest, if unary.op == UnaryOp::Not { Negation } else { Sign });
                if let Ok(number) = self.text(span).parse::<i32>() {
                    return self.number(span, number.into());
                }
            }
            Expr::NumberLiteral(_) => {
                self.text(span).parse::<i32>().into_iter().for_each(|n| self.number(span, n.into()))
            }
            Expr::BooleanLiteral(truth) => {
                self.add(span, if truth.value { "False" } else { "True" }, Negation)
            }
            Expr::StringLiteral(_) => {
                for &other in &self.names.strings {
                    self.add(span, self.text(other), Constant);
                }
            }
            Expr::Tuple(tuple) => {
                if let [first, second] = &tuple.elts[..] {
                    self.exchange(first, second);
                }
            }
            Expr::Lambda(lambda) => {
                self.add(lambda.body.range(), format!("-{}", self.factor(&lambda.body)), Insertion)
            }
            _ => {}
        }
        visitor::walk_expr(self, node);
    }
}

fn is_lemma(decorator: &str) -> bool {
    ["always", "eventually", "stays_true", "never_increases"].iter().any(|name| decorator.contains(name))
}
