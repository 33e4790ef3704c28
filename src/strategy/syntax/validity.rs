//! Finds what parses, but what CPython would refuse to compile. Code that never runs is checked too.

use std::cell::RefCell;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Comprehension, Expr, ExprContext, Keyword, ModModule, PythonVersion, Stmt};
use ruff_python_parser::Parsed;
use ruff_python_parser::semantic_errors::{
    LazyImportContext, SemanticSyntaxChecker, SemanticSyntaxContext, SemanticSyntaxError,
};
use ruff_text_size::{Ranged, TextRange};

use crate::strategy::diagnostic::Problem;

/// How deep statements and expressions may nest, counted together.
const MAX_DEPTH: usize = 100;

/// CPython's own limit on loops within loops.
const MAX_LOOPS: usize = 20;

pub const INDENT: &str = "indent each block by four spaces, and do not mix them with tabs";

/// Adds to `problems`, and says whether the tree is shallow enough to walk.
pub fn check(parsed: &Parsed<ModModule>, source: &str, problems: &mut Vec<Problem>) -> bool {
    let mut walk = Walk { source, ..Walk::default() };
    walk.check_tabs(parsed);
    walk.visit_body(&parsed.syntax().body);
    problems.extend(walk.problems.take());
    !walk.is_too_deep
}

/// What surrounds the code that is being checked.
#[derive(Default, Clone, Copy)]
struct Place {
    in_function: bool,
    in_class: bool,
    in_async: bool,
    in_comprehension: bool,
    loops: usize,
}

#[derive(Default)]
struct Walk<'a> {
    source: &'a str,
    checker: SemanticSyntaxChecker,
    problems: RefCell<Vec<Problem>>,
    place: Place,
    /// Where a `*` may stand.
    stars: std::collections::HashSet<TextRange>,
    depth: usize,
    is_too_deep: bool,
}

impl Walk<'_> {
    fn invalid(&self, at: impl Ranged, cause: &str, hint: &str) {
        self.problems.borrow_mut().push(*Problem::new(
            at,
            format!("this is not valid Python: {cause}"),
            hint,
        ));
    }

    /// CPython requires the blocks to be the same whether a tab is worth 1 column or 8.
    fn check_tabs(&self, parsed: &Parsed<ModModule>) {
        let (mut open, mut starts_line) = (vec![(0, 0)], true);
        for token in parsed.tokens().iter() {
            match token.kind() {
                TokenKind::Newline => starts_line = true,
                TokenKind::Comment | TokenKind::NonLogicalNewline | TokenKind::Indent | TokenKind::Dedent => {
                }
                _ if std::mem::take(&mut starts_line) => {
                    let indent =
                        self.source[..token.start().into()].rsplit(['\n', '\x0c']).next().unwrap_or("");
                    let wide =
                        indent.chars().fold(0, |wide, c| if c == '\t' { wide / 8 * 8 + 8 } else { wide + 1 });
                    let outer = open[open.len() - 1];
                    if wide > outer.0 && indent.len() > outer.1 {
                        open.push((wide, indent.len()));
                    }
                    open.retain(|block| block.0 <= wide);
                    if open.last() != Some(&(wide, indent.len())) {
                        return self.invalid(token.range(), "its indentation mixes tabs and spaces", INDENT);
                    }
                }
                _ => {}
            }
        }
    }

    fn within(&mut self, at: impl Ranged, place: Place, visit: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH && !std::mem::replace(&mut self.is_too_deep, true) {
            let hint = "split it up, with variables or functions for its parts";
            self.problems.get_mut().push(*Problem::new(
                at,
                format!("this is nested more than {MAX_DEPTH} deep"),
                hint,
            ));
        }
        if !self.is_too_deep {
            let outer = std::mem::replace(&mut self.place, place);
            self.depth += 1;
            visit(self);
            self.depth -= 1;
            self.place = outer;
        }
    }

    fn ask_ruff(&mut self, check: impl FnOnce(&mut SemanticSyntaxChecker, &Self)) {
        let mut checker = std::mem::take(&mut self.checker);
        check(&mut checker, self);
        self.checker = checker;
    }

    /// Visits a loop's body one loop deeper than its `else`.
    fn repeat(&mut self, at: &Stmt, body: &[Stmt], otherwise: &[Stmt]) {
        if self.place.loops == MAX_LOOPS {
            self.invalid(at, &format!("loops nest more than {MAX_LOOPS} deep"), "");
        }
        self.place.loops += 1;
        self.visit_body(body);
        self.place.loops -= 1;
        self.visit_body(otherwise);
    }
}

impl<'a> Visitor<'a> for Walk<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.ask_ruff(|checker, walk| checker.visit_stmt(statement, walk));
        self.within(statement, self.place, |walk| match statement {
            Stmt::FunctionDef(function) => {
                function.decorator_list.iter().for_each(|decorator| walk.visit_decorator(decorator));
                walk.visit_parameters(&function.parameters);
                function.returns.iter().for_each(|annotation| walk.visit_expr(annotation));
                walk.place = Place { in_function: true, in_async: function.is_async, ..Place::default() };
                walk.visit_body(&function.body);
            }
            Stmt::ClassDef(_) => {
                walk.place = Place { in_class: true, ..Place::default() };
                visitor::walk_stmt(walk, statement);
            }
            Stmt::For(each) => {
                walk.visit_expr(&each.target);
                walk.visit_expr(&each.iter);
                walk.repeat(statement, &each.body, &each.orelse);
            }
            Stmt::While(each) => {
                walk.visit_expr(&each.test);
                walk.repeat(statement, &each.body, &each.orelse);
            }
            _ => visitor::walk_stmt(walk, statement),
        });
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.ask_ruff(|checker, walk| checker.visit_expr(expression, walk));
        let (mut place, mut items) = (self.place, &[][..]);
        match expression {
            Expr::Tuple(tuple) => items = &tuple.elts,
            Expr::List(list) => items = &list.elts,
            Expr::Set(set) => items = &set.elts,
            Expr::Call(call) => items = &call.arguments.args,
            Expr::Starred(_) if !self.stars.contains(&expression.range()) => {
                self.invalid(expression, "`*` cannot stand here", "unpack into a list: `[*items]`");
            }
            Expr::Attribute(target)
                if target.ctx == ExprContext::Store && target.attr.as_str() == "__debug__" =>
            {
                self.invalid(expression, "`__debug__` cannot be assigned", "");
            }
            Expr::Lambda(_) => place = Place { in_function: true, ..Place::default() },
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {
                place.in_comprehension = true;
            }
            _ => {}
        }
        self.stars.extend(items.iter().filter(|item| item.is_starred_expr()).map(Ranged::range));
        self.within(expression, place, |walk| visitor::walk_expr(walk, expression));
    }

    fn visit_comprehension(&mut self, clause: &'a Comprehension) {
        if ruff_python_ast::helpers::any_over_expr(&clause.iter, |part: &Expr| part.is_named_expr()) {
            self.invalid(&clause.iter, "`:=` cannot stand after a comprehension's `in`", "");
        }
        visitor::walk_comprehension(self, clause);
    }

    fn visit_keyword(&mut self, keyword: &'a Keyword) {
        if keyword.arg.as_ref().is_some_and(|name| name == "__debug__") {
            self.invalid(keyword, "`__debug__` cannot be assigned", "");
        }
        visitor::walk_keyword(self, keyword);
    }
}

/// The questions about names get the answer that reports nothing, since `scope` checks those.
#[rustfmt::skip]
impl SemanticSyntaxContext for Walk<'_> {
    fn future_annotations_or_stub(&self) -> bool { false }
    fn lazy_import_context(&self) -> Option<LazyImportContext> { None }
    fn python_version(&self) -> PythonVersion { PythonVersion::PY311 }
    fn source(&self) -> &str { self.source }
    fn global(&self, _: &str) -> Option<TextRange> { None }
    fn has_nonlocal_binding(&self, _: &str) -> bool { true }
    fn is_bound_parameter(&self, _: &str) -> bool { false }
    fn in_async_context(&self) -> bool { self.place.in_async }
    fn in_await_allowed_context(&self) -> bool { self.place.in_function }
    fn in_yield_allowed_context(&self) -> bool { self.place.in_function && !self.place.in_comprehension }
    fn in_sync_comprehension(&self) -> bool { false }
    fn in_class_body_comprehension(&self) -> bool { self.place.in_class && self.place.in_comprehension }
    fn in_module_scope(&self) -> bool { !self.place.in_function && !self.place.in_class }
    fn in_function_scope(&self) -> bool { self.place.in_function && !self.place.in_comprehension }
    fn in_generator_context(&self) -> bool { false }
    fn in_notebook(&self) -> bool { false }
    fn in_loop_context(&self) -> bool { self.place.loops > 0 }
    fn report_semantic_error(&self, error: SemanticSyntaxError) { self.invalid(error.range, &error.to_string(), "") }
}
