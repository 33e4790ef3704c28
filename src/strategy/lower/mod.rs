//! Checks a strategy's types and translates it to the IR, in one walk.
//!
//! The walk follows the order in which CPython would run the code, over [`Value`]s that stand for run-time ones.
//! It enters each call, so a function is checked once for each call, with that call's types. Code that constants
//! rule out is not entered.

mod call;
mod compare;
mod emit;
mod expression;
mod flow;
mod lemma;
mod loops;
mod memory;
mod merge;
mod pieces;
mod prelude;
mod sequence;
mod statement;
mod top_level;
mod value;

use std::collections::HashMap;

use ruff_text_size::TextRange;

use super::diagnostic::Problem;
use super::ir::{Atom, Label, Program, Statement, Topology, Var};
use super::syntax::{Checked, Module};
use crate::base::words::grouped;
use call::{Frame, Function};
use flow::{Arrival, State};
use value::Value;

/// The most statements that lowering may write, once calls are inlined and tuples unrolled.
const MAX_STATEMENTS: usize = 300_000;

/// The most steps that lowering may take. It bounds the work that writes no statement.
const MAX_WORK: usize = 3_000_000;

/// How deep statements and expressions may nest, through all the calls that lead to them.
const MAX_DEPTH: usize = 150;

const MAX_WARNINGS: usize = 20;

/// A statement that writes this variable does nothing but show that its source line ran.
pub const LINE_MARK: Var = Var(Var::GIVEN);

/// Why the walk does not go on to what follows.
enum Stop {
    /// No run gets there.
    Unreachable,
    Refused(Box<Problem>),
}

type Flow<T> = Result<T, Stop>;

/// The result, if any run gets that far.
fn reached<T>(outcome: Flow<T>) -> Flow<Option<T>> {
    match outcome {
        Err(Stop::Unreachable) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Which body of the program is being written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Setup,
    Turn,
    Lemma,
}

struct Lowerer<'a> {
    module: &'a Module,
    topology: Topology<'a>,
    program: Program,
    phase: Phase,
    warnings: Vec<Problem>,

    text_indexes: HashMap<&'a str, usize>,
    globals: HashMap<&'a str, Value>,
    /// The index of each memory, once the set-up is over.
    remembered: HashMap<&'a str, usize>,
    /// For each memory, a value that covers all that it has been given.
    held: Vec<Value>,
    functions: Vec<Function<'a>>,
    frames: Vec<Frame<'a>>,
    state: State,
    known_least: HashMap<Atom, i64>,

    out: Vec<Statement>,
    /// The jumps so far to each open block.
    open: Vec<Vec<Arrival>>,
    /// What stands in for each jump to a closed block.
    jumps: HashMap<Label, Vec<Statement>>,
    labels: u32,

    /// The innermost statement or expression.
    at: TextRange,
    line: u32,
    depth: usize,
    statements: usize,
    work: usize,
}

/// Translates a module, and gives the warnings about it in source order.
pub fn program(module: &Module, topology: Topology) -> Checked<(Program, Vec<Problem>)> {
    let mut lowerer = Lowerer {
        module,
        topology,
        program: Program {
            variables: LINE_MARK.0 + 1,
            texts: module.texts.clone(),
            ghosts: Vec::new(),
            memory: Vec::new(),
            setup: Vec::new(),
            turn: Vec::new(),
            hide: None,
            lemmas: Vec::new(),
        },
        phase: Phase::Setup,
        warnings: Vec::new(),
        text_indexes: module.texts.iter().map(String::as_str).zip(0..).collect(),
        globals: HashMap::new(),
        remembered: HashMap::new(),
        held: Vec::new(),
        functions: Vec::new(),
        frames: Vec::new(),
        state: State::default(),
        known_least: HashMap::new(),
        out: Vec::new(),
        open: Vec::new(),
        jumps: HashMap::new(),
        labels: 0,
        at: TextRange::default(),
        line: 1,
        depth: 0,
        statements: 0,
        work: 0,
    };
    match lowerer.whole_file() {
        Ok(()) => {
            lowerer.warnings.sort_by_key(|warning| warning.at.start());
            Ok((lowerer.program, lowerer.warnings))
        }
        Err(Stop::Refused(refusal)) => Err(refusal),
        Err(Stop::Unreachable) => unreachable!("each body handles its own end"),
    }
}

impl Lowerer<'_> {
    fn diagnostic(&self, message: impl Into<String>, advice: impl Into<String>) -> Box<Problem> {
        let mut diagnostic = Problem::new(self.at, message, advice);
        diagnostic.call = self.frames.last().and_then(|frame| frame.call);
        diagnostic
    }

    fn refuse<T>(&self, message: impl Into<String>, advice: impl Into<String>) -> Flow<T> {
        Err(Stop::Refused(self.diagnostic(message, advice)))
    }

    /// Refuses a value of the wrong type. `wanted` begins the sentence: "`abs` needs an integer".
    fn mismatch<T>(&self, wanted: &str, found: &Value) -> Flow<T> {
        let advice = match found {
            Value::Optional(..) => {
                "put it in a variable and test `is not None` first, or make every path give a value (is a `return` missing?)"
            }
            Value::Mixed(..) => "give it the same type on every path, and tuples the same length",
            _ if found.is_none() => "a function that ends without `return` gives `None`",
            Value::Piece(..) => "a piece's place is its `.x` and `.y`, or its `.cell`",
            Value::Function(_) | Value::Given(_) => "call it, with brackets after its name",
            Value::Vertex(_) => {
                "a vertex can be compared with `==`, and given to `distance` and `neighbours`"
            }
            Value::Sequence(_) => "take one item with an index, or all of them with `a, b = ...`",
            _ => "",
        };
        self.refuse(format!("{wanted}, but this is {}", found.describe()), advice)
    }

    fn warn(&mut self, message: impl Into<String>, advice: impl Into<String>) {
        if self.warnings.len() < MAX_WARNINGS && self.warnings.iter().all(|warning| warning.at != self.at) {
            self.warnings.push(*self.diagnostic(message, advice));
        }
    }

    /// Counts work, and refuses a strategy that takes too much.
    fn spend(&mut self, work: usize) -> Flow<()> {
        self.work += work;
        if self.work > MAX_WORK || self.statements > MAX_STATEMENTS {
            return self.refuse(
                format!(
                    "the strategy is too large once its calls are expanded (the limit is {} operations)",
                    grouped(MAX_STATEMENTS as u64)
                ),
                "each call, and each item of a loop over a tuple, copies its code: loop over a `range` instead",
            );
        }
        Ok(())
    }

    /// Runs `walk` one level deeper, with messages pointing `at` this place.
    fn within<T>(&mut self, at: TextRange, walk: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = std::mem::replace(&mut self.at, at);
        self.spend(1)?;
        if self.depth == MAX_DEPTH {
            return self.too_deep();
        }
        self.depth += 1;
        let outcome = walk(self);
        self.depth -= 1;
        self.at = outer;
        outcome
    }

    fn too_deep<T>(&self) -> Flow<T> {
        let message = format!("this is nested more than {MAX_DEPTH} deep, counting the calls that lead here");
        self.refuse(message, "use fewer calls within calls")
    }

    /// Writes one of the program's bodies, and says whether any run reaches its end.
    fn body(
        &mut self,
        phase: Phase,
        write: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<(Vec<Statement>, bool)> {
        self.phase = phase;
        let (statements, outcome) = self.aside(write);
        let ends = reached(outcome)?.is_some();
        Ok((self.resolve(statements), ends))
    }
}
