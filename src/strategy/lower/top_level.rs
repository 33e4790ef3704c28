//! The top level of the file: ghosts, constants, annotations and definitions, and then `move()` and the lemmas.

use std::collections::HashMap;

use ruff_python_ast::{Expr, Operator, Stmt, StmtFunctionDef, StmtImportFrom};
use ruff_text_size::{Ranged, TextRange};

use super::call::Function;
use super::value::{Pieces, Value};
use super::{Flow, Lowerer, Phase};
use crate::strategy::given::{EXPORTED, Given};
use crate::strategy::ir::{Atom, Ghost, LemmaKind, Step, visit};
use crate::strategy::syntax::Names;

const MAX_GHOSTS: usize = 32;

/// What the top level declares besides its variables' values.
#[derive(Default)]
pub struct Declarations<'a> {
    /// Each variable, in order, and where it is first assigned.
    pub variables: Vec<(&'a str, TextRange)>,
    /// The variables that are annotated with a range.
    pub ranges: HashMap<&'a str, [Atom; 3]>,
    lemmas: Vec<(LemmaKind, usize)>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn whole_file(&mut self) -> Flow<()> {
        let mut declared = Declarations::default();
        let (setup, ends) = self.body(Phase::Setup, |this| {
            for statement in this.module.body() {
                this.line = this.module.line(statement.range());
                this.at = statement.range();
                this.declaration(statement, &mut declared)?;
            }
            this.declare_memory(&declared)
        })?;
        if !ends {
            let mut cause = "";
            visit(&setup, &mut |statement| {
                if let Step::Fail(why) = &statement.step {
                    cause = why;
                }
            });
            return self.refuse(format!("the strategy's top level fails: {cause}"), "");
        }
        self.program.setup = setup;

        self.at = TextRange::default();
        if self.program.ghosts.is_empty() {
            return self.refuse("the strategy has no ghost", "declare one at the top level: `red = Ghost()`");
        }
        self.turn()?;
        declared.lemmas.iter().try_for_each(|&(kind, function)| self.lemma(kind, function))
    }

    fn entry(&mut self, name: &str) -> Flow<Vec<crate::strategy::ir::Statement>> {
        self.at = TextRange::default();
        let Some(&Value::Function(function)) = self.globals.get(name) else {
            let job = if name == "hide" { "puts Pac-Man on his first cell" } else { "plays one turn" };
            return self.refuse(
                format!("the strategy has no function `{name}`"),
                format!("write `def {name}():`, which {job}"),
            );
        };
        self.state = self.between_turns();
        Ok(self.body(Phase::Turn, |this| this.enter(function, None).map(drop))?.0)
    }

    /// Writes the turn. It is written again if it shows that a memory which starts as a ghost can become `None`.
    fn turn(&mut self) -> Flow<()> {
        loop {
            let assumed = self.between_turns();
            if self.module.side == crate::strategy::Side::Pacman {
                self.program.hide = Some(self.entry("hide")?);
                self.program.turn = self.entry("flee")?;
            } else {
                self.program.turn = self.entry("move")?;
            }
            if self.between_turns() == assumed {
                self.bound_memory();
                return Ok(());
            }
        }
    }

    fn declaration(&mut self, statement: &'a Stmt, declared: &mut Declarations<'a>) -> Flow<()> {
        let earlier_ghosts = self.program.ghosts.len();
        let stored = Names::of(std::slice::from_ref(statement)).stored;
        match statement {
            Stmt::FunctionDef(definition) => self.define(definition, declared)?,
            Stmt::ImportFrom(import) => self.import(import),
            _ => self.statement(statement)?,
        }
        if let Stmt::AnnAssign(assignment) = statement {
            let range = self.annotation(&assignment.annotation)?;
            if let Expr::Name(name) = &*assignment.target
                && assignment.simple
            {
                declared.ranges.remove(name.id.as_str());
                declared.ranges.extend(range.map(|range| (name.id.as_str(), range)));
            }
        }
        if self.program.ghosts.len() > earlier_ghosts {
            self.name_ghosts(earlier_ghosts, &stored)?;
        }
        declared.variables.extend(stored);
        Ok(())
    }

    fn import(&mut self, import: &'a StmtImportFrom) {
        for alias in &import.names {
            for (name, given) in
                EXPORTED.into_iter().filter(|(name, _)| ["*", name].contains(&alias.name.as_str()))
            {
                self.globals
                    .insert(alias.asname.as_ref().map_or(name, |name| name.as_str()), Value::Given(given));
            }
        }
    }

    fn define(&mut self, definition: &'a StmtFunctionDef, declared: &mut Declarations<'a>) -> Flow<()> {
        if let Some(second) = definition.decorator_list.get(1) {
            self.at = second.range;
            return self.refuse("a lemma makes one claim", "write a second lemma that calls this one");
        }
        for decorator in &definition.decorator_list {
            self.at = decorator.range;
            let Value::Given(Given::Lemma(kind)) = self.expression(&decorator.expression)? else {
                let advice = "write `@always`, `@eventually`, `@stays_true` or `@never_increases`";
                return self.refuse("only a lemma can have a decorator", advice);
            };
            declared.lemmas.push((kind, self.functions.len()));
        }
        let mut defaults = Vec::new();
        for parameter in definition.parameters.iter_non_variadic_params() {
            defaults.push(parameter.default().map(|default| self.expression(default)).transpose()?);
        }
        let annotations = definition.parameters.iter().filter_map(|parameter| parameter.annotation());
        for annotation in annotations.chain(definition.returns.as_deref()) {
            self.annotation(annotation)?;
        }
        if let Some(Value::Function(_)) = self.globals.get(definition.name.as_str()) {
            self.at = definition.name.range;
            let advice = "join the two, or give each its own name";
            self.warn(format!("this replaces the earlier `{}`", definition.name), advice);
        }
        self.globals.insert(&definition.name, Value::Function(self.functions.len()));
        self.functions.push(Function { definition, defaults });
        Ok(())
    }

    /// Checks that CPython could evaluate an annotation, and gives its range if it is one.
    fn annotation(&mut self, annotation: &'a Expr) -> Flow<Option<[Atom; 3]>> {
        if annotation.is_string_literal_expr() || self.is_type(annotation) {
            return Ok(None);
        }
        let is_variable =
            annotation.as_name_expr().is_some_and(|name| self.globals.contains_key(name.id.as_str()));
        if (is_variable || annotation.is_call_expr())
            && let Value::Range(range) = self.expression(annotation)?
        {
            return Ok(Some(range));
        }
        self.at = annotation.range();
        self.refuse(
            "this annotation is neither a range nor a type that a strategy can name",
            "write `range(3)`, `int`, `bool`, `str`, `Ghost | None` or `tuple[int, int]`, or put it in quotes",
        )
    }

    fn is_type(&self, annotation: &Expr) -> bool {
        let is_builtin = |name: &Expr, among: &[&str]| {
            let name = name.as_name_expr().map_or("", |name| name.id.as_str());
            among.contains(&name) && !self.globals.contains_key(name)
        };
        match annotation {
            Expr::NoneLiteral(_) => true,
            Expr::Name(name) if self.globals.get(name.id.as_str()) == Some(&Value::Given(Given::Ghost)) => {
                true
            }
            Expr::BinOp(union) if union.op == Operator::BitOr => {
                let sides = [&union.left, &union.right];
                sides.iter().all(|side| self.is_type(side))
                    && !sides.iter().all(|side| side.is_none_literal_expr())
            }
            Expr::Subscript(generic) if is_builtin(&generic.value, &["tuple", "list"]) => {
                let items =
                    generic.slice.as_tuple_expr().map_or(std::slice::from_ref(&*generic.slice), |t| &t.elts);
                items.iter().all(|item| {
                    matches!(item, Expr::EllipsisLiteral(_) | Expr::StringLiteral(_)) || self.is_type(item)
                })
            }
            _ => is_builtin(annotation, &["Ghost", "int", "bool", "str", "tuple", "list", "range", "object"]),
        }
    }

    /// `Ghost()`. The ghost gets its name when the statement ends.
    pub(super) fn new_ghost(&mut self, start: &Value) -> Flow<Value> {
        if self.phase != Phase::Setup || !self.open.is_empty() {
            let advice = "write `red = Ghost()` at the top level, outside any function or condition";
            return self.refuse("a ghost cannot be made here", advice);
        }
        if self.program.ghosts.len() == MAX_GHOSTS {
            return self.refuse(format!("a strategy may have at most {MAX_GHOSTS} ghosts"), "");
        }
        let start = if start.is_none() { None } else { Some(self.unwrapped_cell(start)?.0) };
        let (x, y) = (self.fresh(), self.fresh());
        self.program.ghosts.push(Ghost { name: String::new(), line: self.line, x, y, start });
        Ok(Value::piece(self.program.ghosts.len() as i64))
    }

    /// Names the ghosts from `first` on after the variables that have just been given them.
    fn name_ghosts(&mut self, first: usize, stored: &[(&'a str, TextRange)]) -> Flow<()> {
        let mut found: std::collections::VecDeque<(String, Value)> = stored
            .iter()
            .filter_map(|&(name, _)| Some((name.into(), self.globals.get(name)?.clone())))
            .collect();
        while let Some((name, value)) = found.pop_front() {
            self.spend(name.len())?;
            match value {
                Value::Piece(Atom::Const(code @ 1..Pieces::PACMAN_CODE), _) => {
                    if !self.program.ghosts[code as usize - 1].name.is_empty() {
                        continue;
                    }
                    if name == "pacman" {
                        return self
                            .refuse("this makes a ghost called `pacman`", "delete it: `pacman` is given");
                    }
                    if self.program.ghosts.iter().any(|ghost| ghost.name == name) {
                        return self.refuse(
                            format!("there is already a ghost called `{name}`"),
                            "give each its own name",
                        );
                    }
                    self.program.ghosts[code as usize - 1].name = name;
                }
                Value::Sequence(sequence) => {
                    found.extend(
                        sequence
                            .items
                            .iter()
                            .enumerate()
                            .map(|(i, item)| (format!("{name}[{i}]"), item.clone())),
                    );
                }
                _ => {}
            }
        }
        if self.program.ghosts[first..].iter().any(|ghost| ghost.name.is_empty()) {
            return self.refuse("a ghost made here gets no name", "write `red = Ghost()`");
        }
        Ok(())
    }
}
