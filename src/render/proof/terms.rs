//! Translates IR statements to SMT-LIB terms, one definition for each operation. It shares nothing with the symbolic
//! evaluator, so a solver that confirms the result is a second opinion on that too.

use std::collections::BTreeMap;

use crate::base::Limit;
use crate::strategy::ir::{Atom, Binary, Op, Point, Query, Statement, Step, Unary};

/// How often a loop of variable length is unrolled. Running longer counts as a violation.
const UNROLLED: i64 = 16;

/// The most statements translated, once loops are unrolled.
const MAX_STATEMENTS: usize = 2_000_000;

pub const SIDES: [&str; 2] = ["width", "height"];

/// Python's operations. The usual quotients are spelled out, which keeps a wrap within linear arithmetic.
pub const PRELUDE: &str = "\
(define-fun bit ((b Bool)) Int (ite b 1 0))
(define-fun floor-div ((a Int) (b Int)) Int (ite (> b 0) (div a b) (div (- a) (- b))))
(define-fun floor-mod ((a Int) (b Int)) Int (ite (> b 0) (mod a b) (- (mod (- a) (- b)))))
(define-fun wrap ((a Int) (b Int)) Int
  (ite (and (<= 0 a) (< a b)) a
  (ite (and (<= (- b) a) (< a 0)) (+ a b)
  (ite (and (<= b a) (< a (* 2 b))) (- a b) (floor-mod a b)))))
(define-fun on-board ((x Int) (y Int)) Bool (and (<= 1 x width) (<= 1 y height)))
";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Term {
    Number(i64),
    Name(String),
}

impl std::fmt::Display for Term {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number @ ..0) => write!(out, "(- {})", number.unsigned_abs()),
            Self::Number(number) => number.fmt(out),
            Self::Name(name) => out.write_str(name),
        }
    }
}

/// The runs that get to one point of the code: when they do, and what each variable holds.
#[derive(Debug, Clone)]
pub struct Flow {
    pub when: String,
    pub values: Vec<Term>,
}

impl Flow {
    pub fn read(&self, atom: Atom) -> Term {
        match atom {
            Atom::Const(number) => Term::Number(number),
            Atom::Var(var) => self.values[var.index()].clone(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Script {
    pub text: String,
    wraps: [bool; 2],
    /// When a loop runs for longer than it was unrolled.
    pub untranslated: Vec<String>,
    names: usize,
    statements: usize,
    /// The flows that have left each block being translated.
    left: BTreeMap<u32, Vec<Flow>>,
}

impl Script {
    pub fn new(wraps: [bool; 2]) -> Self {
        Self { wraps, ..Self::default() }
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    fn define(&mut self, sort: &str, term: String) -> String {
        self.names += 1;
        self.line(format!("(define-fun t{} () {sort} {term})", self.names));
        format!("t{}", self.names)
    }

    /// Translates `body`. The flow that comes out holds of just the runs that do not fail.
    pub fn run(&mut self, body: &[Statement], values: Vec<Term>) -> Result<Flow, Limit> {
        let failed = Flow { when: "false".into(), values: values.clone() };
        Ok(self.body(body, Flow { when: "true".into(), values })?.unwrap_or(failed))
    }

    fn body(&mut self, body: &[Statement], mut flow: Flow) -> Result<Option<Flow>, Limit> {
        for statement in body {
            let Some(next) = self.step(&statement.step, flow)? else { return Ok(None) };
            flow = next;
        }
        Ok(Some(flow))
    }

    fn step(&mut self, step: &Step, mut flow: Flow) -> Result<Option<Flow>, Limit> {
        self.count()?;
        match step {
            Step::Set(var, op) => {
                flow.values[var.index()] = self.op(*op, &mut flow);
                Ok(Some(flow))
            }
            Step::If(test, then, otherwise) => match flow.read(*test) {
                Term::Number(value) => self.body(if value != 0 { then } else { otherwise }, flow),
                test => {
                    let [yes, no] = self.fork(&flow, &format!("(distinct {test} 0)"));
                    let ends = [self.body(then, yes)?, self.body(otherwise, no)?];
                    Ok(self.join(ends.into_iter().flatten()))
                }
            },
            Step::Block(label, body) => {
                let end = self.body(body, flow)?;
                let left = self.left.remove(&label.0).unwrap_or_default();
                Ok(self.join(left.into_iter().chain(end)))
            }
            Step::Leave(label) => {
                self.left.entry(label.0).or_default().push(flow);
                Ok(None)
            }
            Step::Repeat(count, body) => self.repeat(&flow.read(*count), body, flow),
            Step::Fail(_) => Ok(None),
            Step::Note(_) => Ok(Some(flow)),
            Step::Limit(_) => {
                self.untranslated.push(flow.when);
                Ok(None)
            }
        }
    }

    fn count(&mut self) -> Result<(), Limit> {
        self.statements += 1;
        if self.statements > MAX_STATEMENTS {
            return Err(Limit::Other("the strategy's loops are too long to write out in SMT-LIB".into()));
        }
        Ok(())
    }

    fn repeat(&mut self, count: &Term, body: &[Statement], mut flow: Flow) -> Result<Option<Flow>, Limit> {
        let mut ended = Vec::new();
        for done in 0.. {
            self.count()?;
            if let Term::Name(count) = count {
                let [more, end] = self.fork(&flow, &format!("(> {count} {done})"));
                ended.push(end);
                flow = more;
                if done == UNROLLED {
                    self.untranslated.push(flow.when);
                    break;
                }
            } else if matches!(count, Term::Number(count) if done >= *count) {
                return Ok(Some(flow));
            }
            let Some(next) = self.body(body, flow)? else { break };
            flow = next;
        }
        Ok(self.join(ended.into_iter()))
    }

    fn fork(&mut self, flow: &Flow, test: &str) -> [Flow; 2] {
        [test.to_owned(), format!("(not {test})")].map(|test| Flow {
            when: self.define("Bool", format!("(and {} {test})", flow.when)),
            values: flow.values.clone(),
        })
    }

    /// No run is in two of the `flows`.
    fn join(&mut self, flows: impl Iterator<Item = Flow>) -> Option<Flow> {
        flows.reduce(|mut joined, other| {
            for (value, its) in
                joined.values.iter_mut().zip(other.values).filter(|(value, its)| **value != *its)
            {
                *value = Term::Name(self.define("Int", format!("(ite {} {its} {value})", other.when)));
            }
            joined.when = self.define("Bool", format!("(or {} {})", joined.when, other.when));
            joined
        })
    }

    fn op(&mut self, op: Op, flow: &mut Flow) -> Term {
        let term = match op {
            Op::Copy(a) => return flow.read(a),
            Op::Unary(Unary::Abs, a) => format!("(abs {})", flow.read(a)),
            Op::Unary(Unary::Sign, a) => format!("(ite (> {0} 0) 1 (ite (< {0} 0) (- 1) 0))", flow.read(a)),
            Op::Select(test, a, b) => {
                format!("(ite (= {} 0) {} {})", flow.read(test), flow.read(b), flow.read(a))
            }
            Op::Query(Query::IsOpen([x, y])) => format!("(bit (on-board {} {}))", flow.read(x), flow.read(y)),
            Op::Query(Query::Degree(point)) => {
                let counts = self.steps(point, flow).map(|[_, _, counts]| format!("(bit {counts})"));
                format!("(+ {})", counts.join(" "))
            }
            Op::Query(Query::NeighbourX(point, index)) => self.neighbour(point, index, 0, flow),
            Op::Query(Query::NeighbourY(point, index)) => self.neighbour(point, index, 1, flow),
            Op::Binary(binary, a, b) => {
                let (a, b) = (flow.read(a), flow.read(b));
                if let (Term::Number(a), Term::Number(b)) = (&a, &b)
                    && let Some(value) = binary.apply(*a, *b)
                {
                    return Term::Number(value);
                }
                if matches!(binary, Binary::FloorDiv | Binary::FloorMod) {
                    flow.when = self.define("Bool", format!("(and {} (distinct {b} 0))", flow.when));
                }
                binary_term(binary, &a, &b)
            }
            Op::Math(math, a, b) => {
                let value = match (flow.read(a), flow.read(b)) {
                    (Term::Number(a), Term::Number(b)) => math.apply(a, b).ok(),
                    _ => None,
                };
                return value.map_or_else(|| self.refuse(flow), Term::Number);
            }
            Op::Query(Query::Distance(..)) => return self.refuse(flow),
        };
        Term::Name(self.define("Int", term))
    }

    /// Names `coordinate` plus or minus 1, by `sign`, wrapped if its axis wraps.
    pub fn stepped(&mut self, coordinate: &str, axis: usize, sign: &str) -> String {
        let moved = format!("({sign} {coordinate} 1)");
        let wrapped = format!("(+ 1 (wrap (- {moved} 1) {}))", SIDES[axis]);
        self.define("Int", if self.wraps[axis] { wrapped } else { moved })
    }

    /// Makes it a violation to get to an operation that has no translation.
    fn refuse(&mut self, flow: &Flow) -> Term {
        self.untranslated.push(flow.when.clone());
        Term::Number(0)
    }

    /// Where each of the four steps from `point` leads, and whether that is a neighbour that no earlier step reaches.
    fn steps(&mut self, point: Point, flow: &mut Flow) -> [[String; 3]; 4] {
        let [x, y] = point.map(|atom| flow.read(atom).to_string());
        flow.when = self.define("Bool", format!("(and {} (on-board {x} {y}))", flow.when));
        let mut reached = vec![[x, y]];
        [(0, "-"), (0, "+"), (1, "-"), (1, "+")].map(|(axis, sign)| {
            let mut cell = reached[0].clone();
            cell[axis] = self.stepped(&cell[axis], axis, sign);
            let [x, y] = cell.clone();
            let is_new: String =
                reached.iter().map(|[a, b]| format!(" (not (and (= {x} {a}) (= {y} {b})))")).collect();
            reached.push(cell);
            let counts = self.define("Bool", format!("(and (on-board {x} {y}){is_new})"));
            [x, y, counts]
        })
    }

    /// One coordinate of the neighbour that has `index` others before it in reading order.
    fn neighbour(&mut self, point: Point, index: Atom, axis: usize, flow: &mut Flow) -> String {
        let (steps, index) = (self.steps(point, flow), flow.read(index));
        let chosen = steps.each_ref().map(|[x, y, counts]| {
            let earlier = steps.each_ref().map(|[a, b, it_counts]| {
                format!("(bit (and {it_counts} (or (< {b} {y}) (and (= {b} {y}) (< {a} {x})))))")
            });
            self.define("Bool", format!("(and {counts} (= {index} (+ {})))", earlier.join(" ")))
        });
        flow.when = self.define("Bool", format!("(and {} (or {}))", flow.when, chosen.join(" ")));
        let choices = steps.iter().zip(chosen);
        choices
            .fold("0".into(), |other, (step, is_chosen)| format!("(ite {is_chosen} {} {other})", step[axis]))
    }
}

fn binary_term(binary: Binary, a: &Term, b: &Term) -> String {
    match binary {
        Binary::Add => format!("(+ {a} {b})"),
        Binary::Sub => format!("(- {a} {b})"),
        Binary::Mul => format!("(* {a} {b})"),
        Binary::FloorDiv => format!("(floor-div {a} {b})"),
        Binary::FloorMod if matches!(b, Term::Name(_)) => format!("(wrap {a} {b})"),
        Binary::FloorMod => format!("(floor-mod {a} {b})"),
        Binary::Min => format!("(ite (< {a} {b}) {a} {b})"),
        Binary::Max => format!("(ite (> {a} {b}) {a} {b})"),
        Binary::Less => format!("(bit (< {a} {b}))"),
        Binary::LessOrEqual => format!("(bit (<= {a} {b}))"),
        Binary::Equal => format!("(bit (= {a} {b}))"),
        Binary::NotEqual => format!("(bit (distinct {a} {b}))"),
    }
}
