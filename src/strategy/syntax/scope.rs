//! Python's scoping: which names are local to each function, and which module variables are memory.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::names::{Mention, Names, Nested};
use crate::base::words::closest;
use crate::strategy::diagnostic::Problem;
use crate::strategy::given;

/// The most characters in a name.
const MAX_NAME: usize = 200;

/// The variables of a function, a lambda or a comprehension.
#[derive(Debug, Default)]
pub struct Scope {
    /// The index of each local. The parameters come first, in order.
    pub locals: HashMap<String, usize>,
    /// The locals that an inner scope uses, and that may therefore outlive a call.
    pub captured: HashSet<usize>,
    pub globals: HashSet<String>,
    pub is_generator: bool,
}

/// Each scope, by the source that it covers.
pub type Scopes = HashMap<TextRange, Arc<Scope>>;

/// Gives the scopes, the names of the memory, and the counters among them. It checks the file if given `problems`.
pub fn resolve(
    body: &[Stmt],
    problems: Option<&mut Vec<Problem>>,
) -> (Scopes, HashSet<String>, HashSet<String>) {
    let top = Names::of(body);
    let mut resolver = Resolver { is_checking: problems.is_some(), ..Resolver::default() };
    resolver.defined = top.stored.iter().map(|&(name, _)| name).collect();
    resolver.variables = top.assigned().map(|(name, _)| name).collect();
    resolver.check_declarations(&top);
    resolver.visit(&top, "");

    let mut like_memory: HashSet<&str> = resolver.memory.keys().copied().collect();
    like_memory.extend(body.iter().filter_map(declares_memory));
    for Hiding { local: (name, at), function, is_read } in std::mem::take(&mut resolver.hidings) {
        // A local may hide a constant. It may not hide what looks like memory, nor hide anything and go unread.
        if like_memory.contains(name) || !is_read {
            let message =
                format!("this makes a new local `{name}`, and leaves the module's `{name}` as it is");
            resolver.refuse(
                at,
                message,
                format!("write `global {name}` as the first line of `{function}`, or rename the local"),
            );
        }
    }
    problems.into_iter().for_each(|problems| problems.append(&mut resolver.problems));
    let counters =
        resolver.memory.iter().filter(|(_, counts)| **counts).map(|(name, _)| name.to_string()).collect();
    (resolver.scopes, resolver.memory.keys().map(|name| name.to_string()).collect(), counters)
}

/// A local that has a module variable's name.
struct Hiding<'a> {
    local: Mention<'a>,
    function: &'a str,
    is_read: bool,
}

#[derive(Default)]
struct Resolver<'a> {
    is_checking: bool,
    /// Every name of the module, and those that it assigns with `=`.
    defined: HashSet<&'a str>,
    variables: HashSet<&'a str>,
    /// The scopes around the code that is being resolved, innermost last.
    open: Vec<Scope>,
    scopes: Scopes,
    /// Each memory, and whether it is only ever counted up or down.
    memory: HashMap<&'a str, bool>,
    hidings: Vec<Hiding<'a>>,
    problems: Vec<Problem>,
}

impl<'a> Resolver<'a> {
    fn refuse(&mut self, at: TextRange, message: String, hint: impl Into<String>) {
        self.problems.push(*Problem::new(at, message, hint));
    }

    /// The depth of the open scope that has this local, if it is no module variable. An outer one's is captured.
    fn find(&mut self, name: &str) -> Option<usize> {
        let innermost = self.open.len().checked_sub(1)?;
        let depth = self
            .open
            .iter()
            .rposition(|scope| scope.globals.contains(name) || scope.locals.contains_key(name))?;
        let index = *self.open[depth].locals.get(name)?;
        if depth < innermost {
            self.open[depth].captured.insert(index);
        }
        Some(depth)
    }

    /// Resolves the names of the innermost open scope, which is or lies in `function`.
    fn visit(&mut self, names: &Names<'a>, function: &'a str) {
        for &(name, at) in &names.loaded {
            let is_known = self.find(name).is_some() || self.defined.contains(name);
            if self.is_checking && !is_known && given::built_in(name).is_none() {
                let locals = self.open.iter().flat_map(|scope| scope.locals.keys().map(String::as_str));
                // Looking for a near name takes time, so only the first few errors get one.
                let known = locals.chain(self.defined.iter().copied()).take(if self.problems.len() < 50 {
                    5000
                } else {
                    0
                });
                self.problems.push(*unknown_name(name, at, known));
            }
        }
        for &(name, at) in &names.stored {
            if self.find(name).is_none() && !function.is_empty() {
                *self.memory.entry(name).or_insert(true) &= names.counted.contains(&at);
                if !self.defined.contains(name) {
                    let hint = format!("give it one at the top level: `{name} = None`");
                    self.refuse(at, format!("the memory `{name}` has no first value"), hint);
                }
            }
        }
        for &(name, at) in &names.nonlocal {
            if self.find(name).is_none_or(|depth| depth + 1 == self.open.len()) {
                let message = format!("no function around this one has a local `{name}`");
                self.refuse(at, message, format!("for a module variable, write `global {name}`"));
            }
        }
        names.nested.iter().for_each(|nested| self.enter(nested, function));
    }

    fn enter(&mut self, nested: &Nested<'a>, outer_function: &'a str) {
        let (names, parameters) = nested.names();
        let declared: HashSet<&str> =
            names.global.iter().chain(&names.nonlocal).map(|&(name, _)| name).collect();
        let globals = names.global.iter().map(|(name, _)| name.to_string()).collect();
        let mut scope = Scope { globals, is_generator: names.yields, ..Scope::default() };
        for &(name, at) in &parameters {
            self.check_bindable((name, at));
            if declared.contains(name) {
                self.refuse(
                    at,
                    format!("`{name}` is both a parameter and `global` or `nonlocal`"),
                    "rename the parameter",
                );
            }
        }
        // Within a comprehension, only the targets of its `for`s are local. `:=` assigns in the scope around it.
        let is_comprehension = matches!(nested, Nested::Comprehension(..));
        let stored = names.stored.iter().filter(|(name, _)| !is_comprehension && !declared.contains(name));
        for (name, _) in parameters.iter().chain(stored) {
            let index = scope.locals.len();
            scope.locals.entry(name.to_string()).or_insert(index);
        }
        self.check_declarations(&names);
        let function = match nested {
            Nested::Function(function) => function.name.as_str(),
            Nested::Lambda(_) => "lambda",
            Nested::Comprehension(..) => outer_function,
        };
        self.open.push(scope);
        self.visit(&names, function);
        let scope = self.open.pop().expect("the scope is still open");

        let read: HashSet<&str> = names.loaded.iter().map(|&(name, _)| name).collect();
        let mut exempt: HashSet<&str> = parameters.iter().map(|&(name, _)| name).chain(["_"]).collect();
        for (name, at) in names.assigned() {
            if let Some(index) =
                scope.locals.get(name).filter(|_| self.variables.contains(name) && exempt.insert(name))
            {
                let is_read = read.contains(name) || scope.captured.contains(index);
                self.hidings.push(Hiding { local: (name, at), function, is_read });
            }
        }
        let calls_itself = |(name, _): &&Mention| *name == function && !scope.locals.contains_key(*name);
        if let Some(&(name, at)) = names.called.iter().find(calls_itself).filter(|_| !nested.is_method()) {
            self.problems.push(*recursion(name, at));
        }
        self.scopes.insert(nested.range(), Arc::new(scope));
    }

    fn check_declarations(&mut self, names: &Names) {
        names.stored.iter().for_each(|&mention| self.check_bindable(mention));
        let declared: HashMap<&str, TextRange> =
            names.global.iter().chain(&names.nonlocal).copied().collect();
        let globals: HashSet<&str> = names.global.iter().map(|&(name, _)| name).collect();
        for &(name, at) in names.nonlocal.iter().filter(|(name, _)| globals.contains(name)) {
            self.refuse(at, format!("`{name}` is both `global` and `nonlocal`"), "keep one of the two");
        }
        for &(name, at) in names.annotated.iter().filter(|(name, _)| declared.contains_key(name)) {
            self.refuse(
                at,
                format!("`{name}` cannot be annotated here"),
                "annotate it where it is first assigned",
            );
        }
        for &(name, at) in names.stored.iter().chain(&names.loaded) {
            if declared.get(name).is_some_and(|declaration| at.start() < declaration.start()) {
                let word = if globals.contains(name) { "global" } else { "nonlocal" };
                let hint = format!("write `{word} {name}` once, as the function's first line");
                self.refuse(at, format!("`{name}` is used before its `{word}` line"), hint);
            }
        }
    }

    fn check_bindable(&mut self, (name, at): Mention) {
        if name.chars().count() > MAX_NAME {
            self.refuse(
                at,
                format!("this name is longer than {MAX_NAME} characters"),
                "choose a shorter one",
            );
        } else if ["__debug__", "__annotations__", "__builtins__", "__name__"].contains(&name) {
            self.refuse(at, format!("Python keeps the name `{name}` for itself"), "choose another name");
        }
    }
}

/// The variable that a top-level statement sets the way memory is set: to a bool, `None` or a string, or in a range.
fn declares_memory(statement: &Stmt) -> Option<&str> {
    let is_state = |value: &Expr| {
        matches!(
            value,
            Expr::BooleanLiteral(_) | Expr::NoneLiteral(_) | Expr::StringLiteral(_) | Expr::Attribute(_)
        ) && !value.as_attribute_expr().is_some_and(|member| member.attr.chars().any(char::is_lowercase))
    };
    let target = match statement {
        Stmt::Assign(plain) if is_state(&plain.value) => plain.targets.first()?,
        Stmt::AnnAssign(typed)
            if typed.annotation.is_call_expr() || typed.value.as_deref().is_some_and(is_state) =>
        {
            &typed.target
        }
        _ => return None,
    };
    Some(target.as_name_expr()?.id.as_str())
}

pub fn recursion(name: &str, at: TextRange) -> Box<Problem> {
    let message =
        format!("`{name}` leads back to itself, and recursion is not part of the strategy language");
    Problem::new(at, message, "write a `for` or `while` loop, or one function for each level")
}

/// The refusal of a name that nothing defines.
pub fn unknown_name<'a>(name: &str, at: impl Ranged, known: impl Iterator<Item = &'a str>) -> Box<Problem> {
    let module = given::MODULES.into_iter().find(|module| given::member(module, name).is_some());
    let hint = match (name, module) {
        ("input" | "open", _) => {
            "a strategy reads nothing but the board; `ghostcheck play` lets you steer Pac-Man".into()
        }
        ("true" | "false" | "none" | "null" | "Vrai" | "Faux", _) => {
            "Python writes `True`, `False` and `None`".into()
        }
        ("l" | "w" | "h", _) => "the board's sides are `width` and `height`".into(),
        _ if given::MODULES.contains(&name) => format!("write `import {name}` at the top of the file"),
        (_, Some(module)) if name.len() > 1 => {
            format!("write `from {module} import {name}` at the top of the file")
        }
        _ => {
            let known: Vec<&str> = known.collect();
            let near = closest(name, known.into_iter().chain(given::built_ins().map(|name| name as &str)));
            near.map_or("define it before it is used".into(), |near| format!("did you mean `{near}`?"))
        }
    };
    Problem::new(at, format!("`{name}` is not defined"), hint)
}
