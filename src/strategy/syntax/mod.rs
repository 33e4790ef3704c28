//! Parses Python, and refuses what can be refused without knowing a type or a board.

mod nesting;
mod scope;
mod subset;

use std::collections::{HashMap, HashSet};

use ruff_python_ast::{ModModule, PythonVersion, Stmt, StmtFunctionDef};
use ruff_python_parser::{Mode, ParseError, ParseOptions};
use ruff_text_size::{TextRange, TextSize};

pub use scope::{Names, Scope, unknown_name};

use super::Side;
use super::diagnostic::Problem;

/// The hint for bytes that could not be decoded.
const UNDECODABLE: &str = "save the file as UTF-8, or name its encoding: `--encoding windows-1252`, or `# coding: cp1252` as its first line";

/// The result of a check on the source.
pub type Checked<T = ()> = Result<T, Box<Problem>>;

/// A file that keeps to the language's constructs, and whose every name is defined somewhere.
pub struct Module {
    tree: ModModule,
    /// By where each function's definition starts.
    scopes: HashMap<TextSize, Scope>,
    line_starts: Vec<usize>,
    /// The module variables that some function assigns through `global`.
    pub memory: HashSet<String>,
    /// The distinct strings that are used as values, in source order.
    pub texts: Vec<String>,
    pub side: Side,
}

impl Module {
    pub fn body(&self) -> &[Stmt] {
        &self.tree.body
    }

    pub fn scope(&self, function: &StmtFunctionDef) -> &Scope {
        &self.scopes[&function.range.start()]
    }

    /// The line on which `range` starts, counted from 1.
    pub fn line(&self, range: TextRange) -> u32 {
        self.line_starts.partition_point(|&start| start <= range.start().into()) as u32
    }

    pub fn docstring(&self) -> Option<&str> {
        Some(self.body().first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str())
    }
}

/// Parses `source`, whose lines end in `\n`.
pub fn parse(source: &str) -> Checked<Module> {
    nesting::check(source)?;
    let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY311);
    let parsed = ruff_python_parser::parse_unchecked(source, options);
    if let Some(error) = parsed.errors().iter().min_by_key(|error| error.location.start()) {
        return Err(syntax_error(error, source));
    }
    if let Some(error) = parsed.unsupported_syntax_errors().first() {
        return Err(Problem::new(error.range, error.to_string(), "a strategy is written in Python 3.11"));
    }
    let tree = parsed.try_into_module().expect("it was parsed as a module").into_syntax();
    let texts = subset::check(&tree.body)?;
    let (scopes, memory) = scope::resolve(&tree.body)?;
    let line_starts = std::iter::once(0).chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let defined = Names::of(&tree.body).stored;
    let defines = |wanted: &str| defined.iter().any(|(name, _)| *name == wanted);
    let side =
        if !defines("move") && (defines("hide") || defines("flee")) { Side::Pacman } else { Side::Ghosts };
    Ok(Module { tree, scopes, line_starts, memory, texts, side })
}

fn syntax_error(error: &ParseError, source: &str) -> Box<Problem> {
    let (before, after) = source.split_at(error.location.start().into());
    let cause = error.error.to_string();
    let advice = match after.chars().next() {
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
        _ if cause.contains("ndent") => "indent each block by four spaces, and do not mix them with tabs",
        _ if cause.contains("`:`") => {
            "a line that opens a block (`if`, `else`, `for`, `def`) ends with a colon"
        }
        _ => "",
    };
    Problem::new(error.location, format!("this is not valid Python: {cause}"), advice)
}
