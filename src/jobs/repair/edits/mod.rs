//! The small edits of a strategy. Each replaces one span of its syntax tree, and leaves the rest of the text alone.
//!
//! Nothing here knows a type: the front end refuses the edits that make no sense. Lemmas, assertions, annotations and
//! `print` are never edited, since they state what the author expects.

mod names;
mod walk;

use std::collections::{BTreeSet, HashSet};

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Expr, ExprBinOp, ExprCall, ModModule, Operator, Stmt, StmtIf, UnaryOp};
use ruff_python_parser::Parsed;
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::report::EditKind::{self, *};
use names::Names;
pub use names::other_axis;

/// Functions that are easily taken for one another.
const FUNCTION_PAIRS: [[&str; 2]; 5] =
    [["min", "max"], ["any", "all"], ["abs", "sign"], ["floor", "ceil"], ["permutations", "combinations"]];

/// One replacement in a strategy's source.
#[derive(Debug, Clone)]
pub struct Edit {
    pub span: TextRange,
    pub text: String,
    pub kind: EditKind,
    /// The conditions that the span lies within.
    pub conditions: Vec<TextRange>,
}

/// `source` with `text` in place of `span`.
pub fn replaced(source: &str, span: TextRange, text: &str) -> String {
    [&source[..span.start().into()], text, &source[span.end().into()..]].concat()
}

/// Every edit of `source`, in the order of the text. No two have the same span and text.
pub fn edits(source: &str, parsed: &Parsed<ModModule>) -> Vec<Edit> {
    let names = Names::new(&parsed.syntax().body);
    let (functions, conditions, edits) = Default::default();
    let mut finder = Finder { source, parsed, names: &names, functions, conditions, loops: 0, edits };
    finder.visit_body(&parsed.syntax().body);
    let (mut edits, mut seen) = (finder.edits, HashSet::new());
    edits.retain(|edit| edit.text != source[edit.span] && seen.insert((edit.span, edit.text.clone())));
    edits.sort_by_key(|edit| edit.span.start());
    edits
}

struct Finder<'a> {
    source: &'a str,
    parsed: &'a Parsed<ModModule>,
    names: &'a Names<'a>,
    /// The spans of the functions and the conditions around the node that is being visited.
    functions: Vec<TextRange>,
    conditions: Vec<TextRange>,
    loops: u32,
    edits: Vec<Edit>,
}

impl<'a> Finder<'a> {
    fn add(&mut self, span: TextRange, text: impl Into<String>, kind: EditKind) {
        self.edits.push(Edit { span, text: text.into(), kind, conditions: self.conditions.clone() });
    }

    fn text(&self, node: impl Ranged) -> &'a str {
        &self.source[node.range()]
    }

    /// The span of the operator between two operands, without their brackets.
    fn operator(&self, left: &Expr, right: &Expr) -> TextRange {
        let between = TextRange::new(left.end(), right.start());
        let tokens = self.parsed.tokens().in_range(between).iter().filter(|token| {
            !token.kind().is_trivia() && !matches!(token.kind(), TokenKind::Lpar | TokenKind::Rpar)
        });
        tokens.map(Ranged::range).reduce(TextRange::cover).unwrap_or(between)
    }

    /// The text of `node`, in brackets unless it binds at least as tightly as a product.
    fn factor(&self, node: &Expr) -> String {
        match node {
            Expr::Name(_) | Expr::Attribute(_) | Expr::Call(_) | Expr::Subscript(_) => self.text(node).into(),
            _ => format!("({})", self.text(node)),
        }
    }

    fn visit_condition(&mut self, test: &'a Expr) {
        self.conditions.push(test.range());
        match test {
            Expr::Compare(_) | Expr::BooleanLiteral(_) => {}
            Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => {}
            _ => self.add(test.range(), format!("not {}", self.factor(test)), Negation),
        }
        self.visit_expr(test);
        self.conditions.pop();
    }

    /// Adds the edits for a number that is compared, or that bounds a range.
    fn off_by_one(&mut self, node: &Expr) {
        if matches!(node, Expr::Name(_) | Expr::Attribute(_) | Expr::Call(_) | Expr::BinOp(_)) {
            for step in ["+ 1", "- 1"] {
                self.add(node.range(), format!("{} {step}", self.text(node)), Insertion);
            }
        }
    }

    /// Adds the edits for code that was copied and not adapted: every axis in `span`, or one piece throughout.
    fn throughout(&mut self, span: TextRange) {
        let tokens =
            self.parsed.tokens().in_range(span).iter().filter(|token| token.kind() == TokenKind::Name);
        let words: Vec<(TextRange, &str)> = tokens.map(|token| (token.range(), self.text(token))).collect();
        self.rename(&words, other_axis);
        let pieces = &self.names.pieces;
        let named: BTreeSet<&str> =
            words.iter().map(|word| word.1).filter(|word| pieces.contains(word)).collect();
        let others: Vec<&str> =
            self.names.visible(&self.functions).filter(|name| pieces.contains(name)).collect();
        for (old, new) in named.iter().flat_map(|old| others.iter().map(move |new| (*old, *new))) {
            self.rename(&words, |word| (word == old).then_some(new));
        }
    }

    /// Adds the edit that renames `words`, if it changes two or more of them.
    fn rename<'n>(&mut self, words: &[(TextRange, &str)], new_name: impl Fn(&str) -> Option<&'n str>) {
        let changes: Vec<_> = words.iter().filter_map(|&(at, word)| Some((at, new_name(word)?))).collect();
        if let [(first, _), .., (last, _)] = changes[..] {
            let whole = first.cover(last);
            let change =
                |text: String, &(at, new): &(TextRange, &str)| replaced(&text, at - whole.start(), new);
            self.add(whole, changes.iter().rev().fold(self.text(whole).to_owned(), change), Throughout);
        }
    }

    fn number(&mut self, span: TextRange, number: i64) {
        self.add(span, (number + 1).to_string(), OffByOne);
        self.add(span, (number - 1).to_string(), OffByOne);
        self.add(span, (-number).to_string(), Sign);
    }

    fn name(&mut self, span: TextRange, is_owner: bool) {
        let (names, old) = (self.names, self.text(span));
        if let Some(other) = other_axis(old) {
            self.add(span, other, Axis);
        }
        let visible: Vec<&str> = names.visible(&self.functions).collect();
        for &new in visible.iter().filter(|_| visible.contains(&old)) {
            match (names.pieces.contains(old), names.pieces.contains(new)) {
                (true, true) => self.add(span, new, Piece),
                (false, false) => self.add(span, new, Variable),
                // A local may hold a cell, which stands wherever a piece does.
                _ if !is_owner && (names.is_local(old) || names.is_local(new)) => {
                    self.add(span, new, Variable)
                }
                _ => {}
            }
        }
        for new in names.functions_like(old) {
            self.add(span, new, Function);
        }
        self.function(span);
    }

    fn function(&mut self, span: TextRange) {
        let old = self.text(span);
        for new in FUNCTION_PAIRS.iter().filter(|pair| pair.contains(&old)).flatten() {
            self.add(span, *new, Function);
        }
    }

    fn arithmetic(&mut self, node: &ExprBinOp) {
        let operator = self.operator(&node.left, &node.right);
        let left = self.text(TextRange::new(node.start(), operator.start())).trim_end();
        let right = self.text(TextRange::new(operator.end(), node.end())).trim_start();
        let (others, kind): (&[&str], _) = match node.op {
            Operator::Add | Operator::Sub => (&["+", "-"], Sign),
            Operator::Mult | Operator::Div | Operator::FloorDiv | Operator::Mod => {
                (&["*", "//", "%"], Arithmetic)
            }
            _ => (&[], Arithmetic),
        };
        others.iter().for_each(|other| self.add(operator, *other, kind));
        if kind == Sign && right == "1" {
            self.add(node.range, left, OffByOne);
        }
        if node.op == Operator::Sub && !node.right.is_number_literal_expr() {
            if !node.left.is_bin_op_expr() || left.starts_with('(') {
                self.add(node.range, format!("{right} - {left}"), Sign);
            }
            self.add(node.range, format!("abs({})", self.text(node)), Insertion);
        }
        if node.op == Operator::FloorDiv {
            self.off_by_one(&Expr::BinOp(node.clone()));
        }
        self.throughout(node.range);
    }

    fn call(&mut self, call: &ExprCall) {
        let (name, arguments) = (self.text(&*call.func), &call.arguments);
        match (name, &*arguments.args) {
            ("abs" | "sign" | "reversed", [only]) => self.add(call.range(), self.factor(only), Function),
            ("range", bounds) => bounds.iter().for_each(|bound| self.off_by_one(bound)),
            ("min" | "max" | "distance", _) => {}
            (_, [first, second]) => self.exchange(first, second),
            _ => {}
        }
        if (name == "sorted" || name.ends_with(".sort")) && arguments.find_keyword("reverse").is_none() {
            match arguments
                .args
                .iter()
                .map(Ranged::end)
                .chain(arguments.keywords.iter().map(Ranged::end))
                .max()
            {
                Some(end) => self.add(TextRange::empty(end), ", reverse=True", Function),
                None => self.add(arguments.range, "(reverse=True)", Function),
            }
        }
    }

    fn exchange(&mut self, first: &Expr, second: &Expr) {
        let between = self.text(TextRange::new(first.end(), second.start()));
        let text = [self.text(second), between, self.text(first)].concat();
        self.add(first.range().cover(second.range()), text, Order);
    }

    fn branches(&mut self, node: &'a StmtIf) {
        let clauses = node
            .elif_else_clauses
            .iter()
            .map(|clause| (clause.start(), clause.test.as_ref(), &clause.body[..]));
        for (start, test, body) in
            [(node.start(), Some(&*node.test), &node.body[..])].into_iter().chain(clauses)
        {
            if let Some(test) = test {
                let (own, other) = if start == node.start() { ("if", "elif") } else { ("elif", "if") };
                self.add(TextRange::at(start, TextSize::of(own)), other, Flow);
                self.visit_condition(test);
            }
            self.visit_body(body);
            let Some(last) = body.last().filter(|last| self.loops > 0 && !leaves(last)) else { continue };
            let before = self.source[..last.start().into()].rsplit('\n').next().unwrap_or_default();
            let rest = self.source[last.end().into()..].split('\n').next().unwrap_or_default();
            let end = TextRange::empty(last.end() + TextSize::of(rest));
            if before.trim().is_empty() {
                self.add(end, format!("\n{before}return"), Flow);
                self.add(end, format!("\n{before}break"), Flow);
            }
        }
    }
}

fn leaves(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_))
}
