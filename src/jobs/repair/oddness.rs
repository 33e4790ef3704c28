//! How unlike a deliberate program a text is. A slip tends to raise this measure, and undoing it to lower it.

use std::collections::{HashMap, HashSet};

use ruff_python_ast::token::{TokenKind, Tokens};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::edits::other_axis;

/// The weight of code that is almost never meant: an x against a y, `a - a`, a name that nothing reads.
const BLUNDER: f64 = 3.0;

/// The weight of code that is seldom meant, such as a ghost that steers by another ghost.
const RARITY: f64 = 1.0;

/// The weight of each distinct shape of expression. Strategies repeat themselves with the axes or the ghosts exchanged.
const SHAPE: f64 = 0.5;

/// A set of axes.
type Axes = u8;
const X: Axes = 1;
const Y: Axes = 2;

/// The oddness of a strategy's source. Only differences between two versions of one file mean anything.
pub fn oddness(source: &str) -> f64 {
    let Ok(parsed) = ruff_python_parser::parse_module(source) else { return 0.0 };
    let (axes, shapes, bound, read) = Default::default();
    let mut meter = Meter { source, tokens: parsed.tokens(), sum: 0.0, axes, shapes, bound, read };
    meter.visit_body(&parsed.syntax().body);
    meter.sum
        + SHAPE * meter.shapes.len() as f64
        + BLUNDER * meter.bound.difference(&meter.read).count() as f64
}

struct Meter<'a> {
    source: &'a str,
    tokens: &'a Tokens,
    sum: f64,
    /// The axes of the value that each variable was last given.
    axes: HashMap<&'a str, Axes>,
    shapes: HashSet<String>,
    bound: HashSet<&'a str>,
    read: HashSet<&'a str>,
}

fn axis_of(word: &str) -> Axes {
    other_axis(word).map_or(0, |other| if matches!(other, "y" | "height" | "dy") { X } else { Y })
}

/// Whether `node` is a coordinate or a side of the board, give or take a number. Distances along two axes may well be
/// compared, but these may not.
fn is_coordinate(node: &Expr) -> bool {
    match node {
        Expr::Attribute(attribute) => axis_of(&attribute.attr) != 0,
        Expr::Name(name) => matches!(name.id.as_str(), "x" | "y" | "width" | "height"),
        Expr::BinOp(binary) => binary.right.is_number_literal_expr() && is_coordinate(&binary.left),
        _ => false,
    }
}

impl<'a> Meter<'a> {
    fn text(&self, node: impl Ranged) -> &'a str {
        &self.source[node.range()]
    }

    fn words(&self, span: TextRange) -> impl Iterator<Item = &'a str> {
        let names = self.tokens.in_range(span).iter().filter(|token| token.kind() == TokenKind::Name);
        names.map(|token| self.text(token))
    }

    fn axes(&self, node: &Expr) -> Axes {
        self.words(node.range())
            .fold(0, |axes, word| axes | self.axes.get(word).copied().unwrap_or(axis_of(word)))
    }

    fn add(&mut self, weight: f64, applies: bool) {
        self.sum += if applies { weight } else { 0.0 };
    }

    /// Weighs two values that are compared, combined, or assigned one to the other.
    fn pair(&mut self, left: &Expr, right: &Expr) {
        let crossed = matches!((self.axes(left), self.axes(right)), (X, Y) | (Y, X));
        self.add(BLUNDER, crossed && (is_coordinate(left) || is_coordinate(right)));
        self.add(BLUNDER, self.text(left) == self.text(right) && !left.is_literal_expr());
        let is_ghost = |node: &Expr| {
            is_coordinate(node)
                && node.as_attribute_expr().is_some_and(|node| self.text(&*node.value) != "pacman")
        };
        self.add(RARITY, is_ghost(left) && is_ghost(right));
    }

    fn assign(&mut self, target: &'a Expr, value: &'a Expr) {
        match (target, value) {
            (Expr::Tuple(targets), Expr::Tuple(values)) => {
                targets.iter().zip(values).for_each(|(target, value)| self.assign(target, value));
            }
            (Expr::Name(name), _) if axis_of(&name.id) == 0 => {
                _ = self.axes.insert(&name.id, self.axes(value))
            }
            _ => self.pair(target, value),
        }
    }

    /// Notes the text of `span` with its variables numbered in order, and its axes relative to the first one.
    fn shape(&mut self, span: TextRange) {
        let (mut variables, mut first_axis, mut shape) = (Vec::new(), None, String::new());
        let tokens = self.tokens.in_range(span);
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| !token.kind().is_trivia()) {
            let word = self.text(token);
            let is_called = tokens.get(index + 1).is_some_and(|next| next.kind() == TokenKind::Lpar);
            if let Some(other) = other_axis(word) {
                let is_first = *first_axis.get_or_insert(axis_of(word)) == axis_of(word);
                shape += if is_first { word.min(other) } else { word.max(other) };
            } else if token.kind() == TokenKind::Name && word != "pacman" && !is_called {
                variables.push(word);
                shape += &format!("${:?}", variables.iter().position(|known| *known == word));
            } else {
                shape += word;
            }
        }
        self.shapes.insert(shape);
    }
}

impl<'a> Visitor<'a> for Meter<'a> {
    fn visit_body(&mut self, body: &'a [Stmt]) {
        for pair in body.windows(2) {
            self.add(BLUNDER, self.text(&pair[0]) == self.text(&pair[1]));
        }
        visitor::walk_body(self, body);
    }

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => _ = self.bound.insert(&function.name),
            Stmt::Assign(line) => line.targets.iter().for_each(|target| self.assign(target, &line.value)),
            Stmt::AugAssign(line) => {
                self.pair(&line.target, &line.value);
                self.shape(line.range);
                // A ghost that steps by a difference of coordinates has its own among them.
                if let (Some(target), value) = (line.target.as_attribute_expr(), self.text(&*line.value)) {
                    self.add(RARITY, value.contains('.') && !value.contains(self.text(&*target.value)));
                }
            }
            Stmt::If(node) => {
                let bodies = node.elif_else_clauses.iter().map(|clause| &clause.body[..]);
                let texts: Vec<Vec<&str>> = std::iter::once(&node.body[..])
                    .chain(bodies)
                    .map(|body| body.iter().map(|line| self.text(line)).collect())
                    .collect();
                self.add(BLUNDER, texts.windows(2).any(|pair| pair[0] == pair[1]));
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, node: &'a Expr) {
        match node {
            Expr::FString(_) => return,
            Expr::Name(name) if name.ctx.is_store() => _ = self.bound.insert(&name.id),
            Expr::Name(name) => _ = self.read.insert(&name.id),
            Expr::Compare(compare) => {
                self.pair(&compare.left, &compare.comparators[0]);
                self.shape(node.range());
            }
            Expr::BinOp(binary) => {
                if binary.op != Operator::Mult {
                    self.pair(&binary.left, &binary.right);
                }
                let right = self.text(&*binary.right);
                self.add(BLUNDER, right == "0" || right.starts_with('-'));
                self.shape(node.range());
            }
            Expr::BoolOp(chain) => chain.values.windows(2).for_each(|pair| self.pair(&pair[0], &pair[1])),
            Expr::Call(call) => {
                if let [first, second] = &*call.arguments.args {
                    self.add(BLUNDER, self.text(first) == self.text(second) && !first.is_literal_expr());
                }
            }
            Expr::Tuple(tuple) => {
                if let [first, second] = &tuple.elts[..] {
                    let misplaced = |node, axis| is_coordinate(node) && self.axes(node) == axis;
                    self.add(BLUNDER, misplaced(first, Y) || misplaced(second, X));
                }
            }
            _ => {}
        }
        visitor::walk_expr(self, node);
    }
}

#[cfg(test)]
mod tests {
    use super::oddness;

    #[test]
    fn a_slip_is_odder_than_what_was_meant() {
        let twin = "red.x += sign(pacman.x - red.x)\n";
        let meant = oddness(&format!("{twin}blue.y += sign(pacman.y - blue.y)"));
        for slip in ["pacman.x - blue.y", "blue.y - blue.y", "pacman.y - red.y", "blue.y - pacman.y"] {
            assert!(oddness(&format!("{twin}blue.y += sign({slip})")) > meant, "{slip}");
        }
    }
}
