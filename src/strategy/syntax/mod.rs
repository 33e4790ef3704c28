//! Parses Python, and finds the errors that can be found without knowing a type or a board.

mod names;
mod nesting;
mod scope;
mod subset;
mod validity;

use std::collections::HashSet;
use std::sync::Arc;

use ruff_python_ast::{CmpOp, Expr, ModModule, PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseError, ParseOptions};
use ruff_text_size::TextRange;

pub use names::Names;
pub use scope::{Scope, recursion, unknown_name};
pub use subset::unknown_member;

use super::Side;
use super::diagnostic::Problem;

/// The hint for bytes that could not be decoded.
const UNDECODABLE: &str = "save the file as UTF-8, or name its encoding: `--encoding windows-1252`, or `# coding: cp1252` as its first line";

/// A file that has been parsed, with its names resolved.
pub struct Module {
    tree: ModModule,
    scopes: scope::Scopes,
    line_starts: Vec<usize>,
    /// The module variables that some function assigns through `global`.
    pub memory: HashSet<String>,
    /// Those of them to which functions only ever add a number.
    pub counters: HashSet<String>,
    /// The distinct strings that are used as values, in source order. Certificates rely on that order.
    pub texts: Vec<String>,
    pub side: Side,
}

impl Module {
    /// Parses `source`, whose lines end in `\n`. The module is there unless its errors make further checks pointless.
    pub fn parse(source: &str) -> (Option<Self>, Vec<Problem>) {
        if let Err(problem) = nesting::check(source) {
            return (None, vec![*problem]);
        }
        let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY311);
        let parsed = ruff_python_parser::parse_unchecked(source, options);
        let parsed = parsed.try_into_module().expect("it was parsed as a module");
        if !parsed.errors().is_empty() {
            return (None, syntax_errors(parsed.errors(), source));
        }
        let too_new = parsed.unsupported_syntax_errors().iter();
        let mut problems: Vec<Problem> = too_new
            .map(|error| {
                *Problem::new(error.range, error.to_string(), "a strategy is written in Python 3.11")
            })
            .collect();
        if !validity::check(&parsed, source, &mut problems) {
            return (None, problems);
        }
        let mut module = Self::new(parsed.into_syntax(), source);
        module.texts = subset::check(module.body(), &mut problems);
        let resolved = scope::resolve(module.body(), Some(&mut problems));
        (module.scopes, module.memory, module.counters) = resolved;
        (Some(module), problems)
    }

    /// Parses ghostcheck's own code, which needs no checks.
    pub fn library(source: &str) -> Self {
        let parsed = ruff_python_parser::parse_module(source).expect("the library is valid Python");
        let mut module = Self::new(parsed.into_syntax(), source);
        module.scopes = scope::resolve(module.body(), None).0;
        module
    }

    fn new(tree: ModModule, source: &str) -> Self {
        let defined = Names::of(&tree.body).stored;
        let defines = |wanted: &str| defined.iter().any(|(name, _)| *name == wanted);
        let flees = !defines("move") && (defines("hide") || defines("flee"));
        let side = if flees { Side::Pacman } else { Side::Ghosts };
        let line_starts =
            std::iter::once(0).chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let (scopes, memory, counters, texts) = Default::default();
        Self { tree, scopes, line_starts, memory, counters, texts, side }
    }

    pub fn body(&self) -> &[Stmt] {
        &self.tree.body
    }

    /// The scope of the function, lambda or comprehension that covers `range`.
    pub fn scope(&self, range: TextRange) -> Option<&Arc<Scope>> {
        self.scopes.get(&range)
    }

    /// The line on which `range` starts, counted from 1.
    pub fn line(&self, range: TextRange) -> u32 {
        self.line_starts.partition_point(|&start| start <= range.start().into()) as u32
    }

    pub fn docstring(&self) -> Option<&str> {
        Some(self.body().first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str())
    }
}

/// Whether this is `__name__ == "__main__"`, which is false when a file is imported.
pub fn is_main_guard(test: &Expr) -> bool {
    let Expr::Compare(test) = test else { return false };
    let ([CmpOp::Eq], [right]) = (&*test.ops, &*test.comparators) else { return false };
    [(&*test.left, right), (right, &*test.left)].iter().any(|(name, text)| {
        name.as_name_expr().is_some_and(|name| name.id == "__name__")
            && text.as_string_literal_expr().is_some_and(|text| text.value.to_str() == "__main__")
    })
}

/// The parser's errors, less those on or just after a line that has one: they mostly follow from it.
fn syntax_errors(errors: &[ParseError], source: &str) -> Vec<Problem> {
    let mut errors: Vec<&ParseError> = errors.iter().collect();
    errors.sort_by_key(|error| error.location.start());
    let mut last = None;
    errors.retain(|error| {
        let start = usize::from(error.location.start());
        last.replace(start).is_none_or(|last| source[last..start].matches('\n').count() > 1)
    });
    errors.into_iter().map(|error| syntax_error(error, source)).collect()
}

fn syntax_error(error: &ParseError, source: &str) -> Problem {
    let (before, after) = source.split_at(error.location.start().into());
    let cause = error.error.to_string();
    let hint = match after.chars().next() {
        Some(char::REPLACEMENT_CHARACTER) => UNDECODABLE,
        Some('=') => "write `==` to compare, and `=` to assign",
        Some('≤' | '≥' | '≠' | '−' | '–' | '×' | '←') => {
            "write the operator in ASCII: `<=`, `>=`, `!=`, `-`, `*` or `=`"
        }
        Some('“' | '”' | '‘' | '’' | '«' | '»') => {
            "write strings between straight quotes: \"chase\""
        }
        Some('\u{a0}' | '\u{202f}' | '\u{200b}') => {
            "this is not an ordinary space: delete it and type a space"
        }
        Some('&' | '|' | '!') => "write `and`, `or` and `not`",
        _ if before.trim_end().ends_with("else") && after.starts_with("if") => "write `elif`",
        _ if cause.contains("ndent") => validity::INDENT,
        _ if cause.contains("`:`") => {
            "a line that opens a block (`if`, `else`, `for`, `def`) ends with a colon"
        }
        _ => "",
    };
    *Problem::new(error.location, format!("this is not valid Python: {cause}"), hint)
}
