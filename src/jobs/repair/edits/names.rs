//! The names and strings of a file, which are what an edit may put in place of another.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Parameter, Stmt};
use ruff_text_size::{Ranged, TextRange};

/// The name that means for the other axis what `name` means for its own.
pub fn other_axis(name: &str) -> Option<&'static str> {
    let pairs = [("x", "y"), ("width", "height"), ("dx", "dy")];
    pairs.into_iter().find_map(|(x, y)| (name == x).then_some(y).or((name == y).then_some(x)))
}

#[derive(Default)]
pub struct Names<'a> {
    /// The variables that hold a ghost or Pac-Man, as far as their use shows.
    pub pieces: BTreeSet<&'a str>,
    /// Where each distinct string is first written.
    pub strings: Vec<TextRange>,
    string_values: BTreeSet<&'a str>,
    /// Each variable, with the function that binds it.
    variables: Vec<(&'a str, Option<TextRange>)>,
    /// The parameters, among which are those of a lambda at the top level.
    parameters: BTreeSet<&'a str>,
    /// How many parameters each function has.
    functions: BTreeMap<&'a str, usize>,
    /// The members of each class.
    classes: BTreeMap<&'a str, Vec<&'a str>>,
    /// The function that is being visited.
    function: Option<TextRange>,
}

impl<'a> Names<'a> {
    pub fn new(module: &'a [Stmt]) -> Self {
        let variables = ["pacman", "width", "height"].map(|name| (name, None)).into();
        let mut names = Self { variables, pieces: ["pacman"].into(), ..Self::default() };
        names.visit_body(module);
        names
    }

    /// The variables that code within `functions` can read, in alphabetical order.
    pub fn visible(&self, functions: &[TextRange]) -> impl Iterator<Item = &'a str> + use<'a> {
        let visible =
            self.variables.iter().filter(|(_, owner)| owner.is_none_or(|owner| functions.contains(&owner)));
        visible.map(|(name, _)| *name).collect::<BTreeSet<_>>().into_iter()
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.parameters.contains(name) || !self.variables.contains(&(name, None))
    }

    /// The file's functions that have as many parameters as the function `name`.
    pub fn functions_like(&self, name: &str) -> Vec<&'a str> {
        let count = self.functions.get(name);
        self.functions.iter().filter(|(_, other)| Some(*other) == count).map(|(name, _)| *name).collect()
    }

    pub fn members(&self, class: &str) -> Vec<&'a str> {
        self.classes.get(class).cloned().unwrap_or_default()
    }

    /// Notes the names that `target = value` binds to pieces.
    fn bind(&mut self, target: &'a Expr, value: &'a Expr) {
        let is_piece = match (target, value) {
            (Expr::Tuple(targets), Expr::Tuple(values)) => {
                return targets.iter().zip(values).for_each(|(target, value)| self.bind(target, value));
            }
            (_, Expr::Call(call)) => call.func.as_name_expr().is_some_and(|name| name.id == "Ghost"),
            (_, Expr::Name(name)) => self.pieces.contains(name.id.as_str()),
            _ => false,
        };
        self.pieces.extend(target.as_name_expr().filter(|_| is_piece).map(|name| name.id.as_str()));
    }
}

impl<'a> Visitor<'a> for Names<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_parameter(&mut self, parameter: &'a Parameter) {
        self.parameters.insert(&parameter.name);
        self.variables.push((&parameter.name, self.function));
    }

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let outer = self.function;
        match statement {
            Stmt::Expr(line) if line.value.is_string_literal_expr() => return,
            Stmt::Assert(_) => return,
            Stmt::ClassDef(class) => {
                let targets =
                    class.body.iter().filter_map(Stmt::as_assign_stmt).flat_map(|line| &line.targets);
                let members = targets.filter_map(Expr::as_name_expr).map(|name| name.id.as_str());
                self.classes.insert(&class.name, members.collect());
                return;
            }
            Stmt::FunctionDef(function) => {
                self.functions.insert(&function.name, function.parameters.len());
                self.function = Some(function.range);
            }
            Stmt::Assign(line) => line.targets.iter().for_each(|target| self.bind(target, &line.value)),
            Stmt::AnnAssign(line) => line.value.iter().for_each(|value| self.bind(&line.target, value)),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
        self.function = outer;
    }

    fn visit_expr(&mut self, node: &'a Expr) {
        match node {
            Expr::FString(_) => return,
            Expr::Call(call) if call.func.as_name_expr().is_some_and(|name| name.id == "print") => return,
            Expr::Name(name) if name.ctx.is_store() => self.variables.push((&name.id, self.function)),
            Expr::Attribute(attribute) if ["x", "y", "cell"].contains(&attribute.attr.as_str()) => {
                self.pieces.extend(attribute.value.as_name_expr().map(|name| name.id.as_str()));
            }
            Expr::StringLiteral(text) if self.string_values.insert(text.value.to_str()) => {
                self.strings.push(text.range())
            }
            _ => {}
        }
        visitor::walk_expr(self, node);
    }
}
