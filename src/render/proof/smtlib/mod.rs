//! A proof's obligations in SMT-LIB: one query for the starts and one for each region, each of them `unsat`.
//!
//! The rules are written out afresh over plain coordinates. Of the proof, only the tree, the ranks and the potentials are used.

mod steps;

use super::terms::{Flow, PRELUDE, SIDES, Script, Term};
use crate::base::Limit;
use crate::base::words::printable;
use crate::certificate::proof::{Covered, Goal, Linear, Node, Potential, Proof};
use crate::report::Lattices;
use crate::strategy::ir::{Program, Var};

type Cell = [String; 2];

#[derive(Clone)]
struct Position {
    pacman: Cell,
    ghosts: Vec<Cell>,
    /// For a strategy of Pac-Man's, the last entry is 1 if he is to move and 0 if the ghosts are.
    memory: Vec<String>,
}

struct Writer<'a> {
    proof: &'a Proof,
    program: &'a Program,
    wraps: [bool; 2],
    script: Script,
}

/// The obligations of accepted `proofs` about the strategy called `name`, lowered to `program`.
pub fn smtlib(name: &str, proofs: &[Proof], program: &Program) -> Result<String, Limit> {
    let scripts = proofs.iter().map(|proof| script(name, proof, program));
    Ok(scripts.collect::<Result<Vec<_>, _>>()?.join("\n(reset)\n"))
}

fn script(name: &str, proof: &Proof, program: &Program) -> Result<String, Limit> {
    let wraps = proof.surface.wraps().into();
    let mut writer = Writer { proof, program, wraps, script: Script::new(wraps) };
    let goal = match &proof.goal {
        Goal::Capture => "every play ends in capture".into(),
        Goal::Survival => "Pac-Man is never caught".into(),
        Goal::Lemma(lemma) => format!("no reading breaks the lemma {}", printable(lemma)),
        Goal::Reach(lemma) => {
            format!("every play ends in capture or makes the lemma {} true", printable(lemma))
        }
    };
    writer.script.line(format!(
        "; {} on {}, rules: {}.\n; If every query is unsat, then every move is legal and {goal}.\n\
         (set-logic ALL)\n(declare-const width Int)\n(declare-const height Int)\n{PRELUDE}",
        printable(name),
        Lattices { surface: proof.surface, sizes: proof.sizes }.every(),
        proof.rules
    ));
    let before = writer.declare();
    let set_up = writer.set_up(&before)?;
    let (start, after) = match &program.hide {
        None => (before.clone(), writer.chase(&before, &set_up)?),
        Some(hide) => writer.flight(hide, &before, &set_up)?,
    };
    writer.regions(&start, &before, &after);
    writer.queries();
    Ok(writer.script.text)
}

fn all(terms: impl IntoIterator<Item = String>) -> String {
    format!("(and true true{})", terms.into_iter().map(|term| format!(" {term}")).collect::<String>())
}

fn any(terms: impl IntoIterator<Item = String>) -> String {
    format!("(or false false{})", terms.into_iter().map(|term| format!(" {term}")).collect::<String>())
}

fn same(a: &Cell, b: &Cell) -> String {
    format!("(and (= {} {}) (= {} {}))", a[0], b[0], a[1], b[1])
}

fn caught(pacman: &Cell, ghosts: &[Cell]) -> String {
    any(ghosts.iter().map(|ghost| same(ghost, pacman)))
}

fn linear(linear: &Linear, state: &[String]) -> String {
    let terms = linear
        .terms()
        .iter()
        .map(|&(symbol, factor)| format!(" (* {} {})", Term::Number(factor), state[symbol]));
    let constant = Term::Number(linear.constant);
    if linear.terms().is_empty() {
        constant.to_string()
    } else {
        format!("(+ {constant}{})", terms.collect::<String>())
    }
}

impl Writer<'_> {
    fn define(&mut self, name: &str, term: String) {
        self.script.line(format!("(define-fun {name} () Bool {term})"));
    }

    fn cell(&mut self, name: &str) -> Cell {
        self.script.line(format!("(declare-const {name}-x Int)\n(declare-const {name}-y Int)"));
        [format!("{name}-x"), format!("{name}-y")]
    }

    fn declare(&mut self) -> Position {
        self.script.line("; A position.");
        let pacman = self.cell("pacman");
        let ghosts: Vec<Cell> =
            (0..self.program.ghosts.len()).map(|index| self.cell(&format!("ghost{index}"))).collect();
        let mut memory: Vec<String> =
            (0..self.program.memory.len()).map(|index| format!("memory{index}")).collect();
        for (name, memory) in memory.iter().zip(&self.program.memory) {
            self.script.line(format!("(declare-const {name} Int) ; {}", printable(&memory.name)));
        }
        for [x, y] in ghosts.iter().chain([&pacman]) {
            self.script.line(format!("(assert (on-board {x} {y}))"));
        }
        if self.program.hide.is_some() {
            self.script.line("(declare-const his-turn Bool)");
            memory.push("(bit his-turn)".into());
        }
        let sizes = self.proof.sizes;
        for (side, range) in SIDES.into_iter().zip([sizes.width, sizes.height]) {
            let to = range.to.map(|to| format!(" {to}")).unwrap_or_default();
            self.script.line(format!("(assert (<= {} {side}{to}))", range.from));
        }
        if sizes.squares {
            self.script.line("(assert (= width height))");
        }
        Position { pacman, ghosts, memory }
    }

    fn in_range(&self, values: &[String], set_up: &Flow) -> String {
        all(self.program.memory.iter().zip(values).map(|(memory, value)| {
            format!(
                "(<= {} {value}) (< {value} {})",
                set_up.read(memory.range.start),
                set_up.read(memory.range.end)
            )
        }))
    }

    /// Defines `position`, which says that the size is good input and the memory in range, `free` and `start`.
    fn set_up(&mut self, before: &Position) -> Result<Flow, Limit> {
        self.script.line("\n; The top level of the file.");
        let mut values = vec![Term::Number(0); self.program.variables as usize];
        [values[Var::WIDTH.index()], values[Var::HEIGHT.index()]] = SIDES.map(|side| Term::Name(side.into()));
        let set_up = self.script.run(&self.program.setup, values)?;
        let untranslated = any(std::mem::take(&mut self.script.untranslated));
        self.define("untranslated", untranslated);
        self.define("position", format!("(and {} {})", set_up.when, self.in_range(&before.memory, &set_up)));
        let memory = self.program.memory.iter().zip(&before.memory);
        let mut start: Vec<String> = memory
            .map(|(memory, name)| format!("(= {name} {})", set_up.values[memory.var.index()]))
            .collect();
        for (index, (ghost, cell)) in self.program.ghosts.iter().zip(&before.ghosts).enumerate() {
            let place = match &self.proof.starts {
                Covered::Any => None,
                Covered::Declared => ghost.start.map(|start| start.map(|atom| set_up.read(atom))),
                Covered::Cells(cells) => Some(cells[index].map(Term::Number)),
            };
            start.extend(place.map(|place| same(cell, &place.map(|term| term.to_string()))));
        }
        self.define("free", format!("(not {})", caught(&before.pacman, &before.ghosts)));
        start.extend(self.program.hide.is_none().then(|| "free".into()));
        self.define("start", all(start));
        Ok(set_up)
    }

    /// Names the numbers that tests and ranks read.
    fn state(&mut self, prefix: &str, position: &Position) -> Vec<String> {
        let mut terms: Vec<String> =
            SIDES.map(String::from).into_iter().chain(position.pacman.clone()).collect();
        for ghost in &position.ghosts {
            terms.extend([0, 1].map(|axis| match self.wraps[axis] {
                true => format!(
                    "(+ (- {0} {1}) (ite (< {0} {1}) {2} 0))",
                    ghost[axis], position.pacman[axis], SIDES[axis]
                ),
                false => ghost[axis].clone(),
            }));
        }
        terms.extend(position.memory.clone());
        for quotient in &self.proof.quotients {
            terms.push(format!("(div {} {})", linear(&quotient.inner, &terms), quotient.divisor));
        }
        // As macros these would be expanded at every test of the tree, which takes a solver far longer.
        for (index, term) in terms.iter().enumerate() {
            self.script
                .line(format!("(declare-const {prefix}{index} Int) (assert (= {prefix}{index} {term}))"));
        }
        (0..terms.len()).map(|index| format!("{prefix}{index}")).collect()
    }

    /// Defines `inN`, which puts the position in node N; `rankedN`, which also gives `rank0`, `rank1`, ... its rank and
    /// `potential` its value; `belowN`, which says that the tree from node N leads the next position to a region, with
    /// a lower rank and potential; and `coveredN`, which says that it leads the start to a region, within the bound.
    fn regions(&mut self, start: &Position, before: &Position, after: &Position) {
        self.script.line("\n; The regions and their ranks.");
        let (first, now, next) =
            (self.state("first", start), self.state("now", before), self.state("next", after));
        let (tree, deadline) = (&self.proof.tree, self.proof.deadline.as_ref());
        let levels = tree
            .iter()
            .map(|node| if let Node::Region { rank, .. } = node { rank.len() } else { 0 })
            .max()
            .unwrap_or(0);
        let entry = |rank: &[Linear], level: usize, state: &[String]| {
            rank.get(level).map_or("0".into(), |entry| linear(entry, state))
        };
        // A potential that multiplies a side by a coordinate would take the solver out of linear arithmetic.
        let is_linear = |potential: &Potential| {
            potential
                .0
                .iter()
                .all(|(sides, it)| sides.is_empty() || sides.len() == 1 && it.as_constant().is_some())
        };
        let deadline = deadline.filter(|deadline| {
            is_linear(&deadline.most)
                && tree
                    .iter()
                    .all(|node| !matches!(node, Node::Region { potential, .. } if !is_linear(potential)))
        });
        let value = |potential: &Potential, state: &[String]| {
            let term = |(sides, it): (&String, &Linear)| {
                format!(
                    " (* {} {})",
                    match sides.as_str() {
                        "" => "1",
                        "w" => SIDES[0],
                        _ => SIDES[1],
                    },
                    linear(it, state)
                )
            };
            format!("(+ 0 0{})", potential.0.iter().map(term).collect::<String>())
        };
        self.script.line(if deadline.is_some() {
            "; The queries also confirm the bound on rounds."
        } else {
            "; The queries say nothing of a bound on rounds."
        });
        (0..levels).for_each(|level| self.script.line(format!("(declare-const rank{level} Int)")));
        self.script.line("(declare-const potential Int)");
        self.define(
            "too-low",
            deadline.map_or("false".into(), |deadline| format!("(< potential {})", deadline.unit)),
        );
        self.define("in0", "true".into());
        for (index, node) in tree.iter().enumerate() {
            if let Node::Split { test, yes, no } = node {
                self.define(&format!("in{yes}"), format!("(and in{index} (>= {} 0))", linear(test, &now)));
                self.define(&format!("in{no}"), format!("(and in{index} (< {} 0))", linear(test, &now)));
            } else if let Node::Region { rank, potential, .. } = node {
                let entries =
                    (0..levels).map(|level| format!("(= rank{level} {})", entry(rank, level, &now)));
                let entries =
                    entries.chain(deadline.map(|_| format!("(= potential {})", value(potential, &now))));
                self.define(&format!("ranked{index}"), format!("(and in{index} {})", all(entries)));
            }
        }
        for (index, node) in tree.iter().enumerate().rev() {
            let [below, covered] = match node {
                Node::Split { test, yes, no } => {
                    [("below", &next), ("covered", &first)].map(|(name, state)| {
                        format!("(ite (>= {} 0) {name}{yes} {name}{no})", linear(test, state))
                    })
                }
                Node::Region { rank, potential, .. } => {
                    let falls = (0..levels).rev().fold("false".into(), |later: String, level| {
                        let entry = entry(rank, level, &next);
                        format!("(and (<= {entry} rank{level}) (or (< {entry} rank{level}) {later}))")
                    });
                    let is_paid = deadline.map(|deadline| {
                        format!("(<= (+ {} {}) potential)", value(potential, &next), deadline.unit)
                    });
                    let is_in_time = deadline.map(|deadline| {
                        format!("(<= {} {})", value(potential, &first), value(&deadline.most, &first))
                    });
                    [
                        all(self.proof.goal.needs_ranks().then_some(falls).into_iter().chain(is_paid)),
                        all(is_in_time),
                    ]
                }
                Node::Unreached => ["false".into(), "false".into()],
            };
            self.define(&format!("below{index}"), below);
            self.define(&format!("covered{index}"), covered);
        }
    }

    fn queries(&mut self) {
        self.script.line("\n; No start lies outside the regions.");
        self.script.line("(push 1)\n(assert (or untranslated (and position start (not (and starts-well covered0)))))\n(check-sat)\n(pop 1)");
        self.script
            .line("\n; No step from a region has a fault, leaves the regions, or fails to lower the rank.");
        self.script.line("(assert (and position free (or fault too-low (and goes-on (not below0)))))");
        for (index, _) in
            self.proof.tree.iter().enumerate().filter(|(_, node)| matches!(node, Node::Region { .. }))
        {
            self.script.line(format!("(push 1) (assert ranked{index}) (check-sat) (pop 1)"));
        }
    }
}
