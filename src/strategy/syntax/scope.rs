//! Python's scoping: which names are local to each function, and which module variables are memory.

use std::collections::{HashMap, HashSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ExprContext, Stmt, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::Checked;
use crate::base::words::closest;
use crate::strategy::diagnostic::Problem;
use crate::strategy::given::Given;

/// The most characters in a name.
const MAX_NAME: usize = 200;

/// The slot of each local of a function. Its parameters come first, in order.
pub type Scope = HashMap<String, usize>;

type Mention<'a> = (&'a str, TextRange);

/// The names that a run of statements mentions. It looks into neither annotations nor function bodies.
#[derive(Default)]
pub struct Names<'a> {
    pub stored: Vec<Mention<'a>>,
    loaded: Vec<Mention<'a>>,
    called: Vec<Mention<'a>>,
    global: Vec<Mention<'a>>,
    annotated: Vec<Mention<'a>>,
    /// Where `for` loops store their items.
    loop_targets: HashSet<TextRange>,
}

impl<'a> Names<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut names = Self::default();
        names.visit_body(body);
        names
    }
}

impl<'a> Visitor<'a> for Names<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => return self.stored.push((&function.name, function.name.range)),
            Stmt::Global(global) => {
                self.global.extend(global.names.iter().map(|name| (name.as_str(), name.range)))
            }
            Stmt::ImportFrom(import) => {
                let aliases = import.names.iter().filter_map(|alias| alias.asname.as_ref());
                self.stored.extend(aliases.map(|name| (name.as_str(), name.range)));
            }
            Stmt::AnnAssign(assignment) => {
                self.annotated
                    .extend(assignment.target.as_name_expr().map(|name| (name.id.as_str(), name.range)));
            }
            Stmt::For(each) => {
                let mut target = Self::default();
                target.visit_expr(&each.target);
                self.loop_targets.extend(target.stored.iter().map(|(_, at)| at));
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if name.ctx == ExprContext::Store => self.stored.push((&name.id, name.range)),
            Expr::Name(name) => self.loaded.push((&name.id, name.range)),
            Expr::Call(call) => {
                self.called.extend(call.func.as_name_expr().map(|f| (f.id.as_str(), f.range)))
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}
}

/// Gives each function's scope, by where its definition starts, and the names of the memory.
pub fn resolve(body: &[Stmt]) -> Checked<(HashMap<TextSize, Scope>, HashSet<String>)> {
    let top = Names::of(body);
    top.stored.iter().try_for_each(|&mention| check_bindable(mention))?;
    let defined = names(&top.stored);
    let functions: Vec<_> =
        body.iter().filter_map(Stmt::as_function_def_stmt).map(|def| (def, Names::of(&def.body))).collect();

    let (mut scopes, mut memory) = (HashMap::new(), HashSet::new());
    for (function, mentions) in &functions {
        let scope = scope(function, mentions)?;
        for &(name, at) in mentions.stored.iter().filter(|(name, _)| !scope.contains_key(*name)) {
            if !defined.contains(name) {
                let advice =
                    format!("give it one at the top level: `{name} = False`, or `{name}: range(3) = 0`");
                return Err(Problem::new(at, format!("the memory `{name}` has no first value"), advice));
            }
            memory.insert(name.to_owned());
        }
        for &(name, at) in &mentions.loaded {
            if !scope.contains_key(name) && !defined.contains(name) && Given::named(name).is_none() {
                return Err(unknown_name(name, at, scope.keys().map(String::as_str).chain(defined)));
            }
        }
        scopes.insert(function.range.start(), scope);
    }

    let mut like_memory: HashSet<&str> = memory.iter().map(String::as_str).collect();
    like_memory.extend(body.iter().filter_map(declares_memory));
    let mut variables = defined;
    for (function, _) in &functions {
        variables.remove(function.name.as_str());
    }
    for (function, mentions) in &functions {
        check_missing_global(function, mentions, &variables, &like_memory)?;
    }
    Ok((scopes, memory))
}

fn names<'a>(mentions: &[Mention<'a>]) -> HashSet<&'a str> {
    mentions.iter().map(|&(name, _)| name).collect()
}

fn scope(function: &StmtFunctionDef, mentions: &Names) -> Checked<Scope> {
    let mut scope = Scope::new();
    for name in function.parameters.iter().map(|parameter| parameter.name()) {
        check_bindable((name, name.range))?;
        if scope.insert(name.to_string(), scope.len()).is_some() {
            return Err(Problem::new(name, format!("two parameters are called `{name}`"), "rename one"));
        }
    }
    let declared: HashMap<&str, TextRange> = mentions.global.iter().copied().collect();
    if let Some(&(name, at)) = mentions.global.iter().find(|(name, _)| scope.contains_key(*name)) {
        return Err(Problem::new(
            at,
            format!("`{name}` is both a parameter and global"),
            "rename the parameter",
        ));
    }
    if let Some(&(name, at)) = mentions.annotated.iter().find(|(name, _)| declared.contains_key(name)) {
        let advice = "annotate it at the top level only";
        return Err(Problem::new(at, format!("the global `{name}` cannot be annotated here"), advice));
    }
    for &(name, at) in mentions.stored.iter().chain(&mentions.loaded) {
        if declared.get(name).is_some_and(|declaration| at.start() < declaration.start()) {
            let advice = format!("write `global {name}` once, as the function's first line");
            return Err(Problem::new(at, format!("`{name}` is used before its `global` line"), advice));
        }
    }
    for &(name, at) in mentions.stored.iter().filter(|(name, _)| !declared.contains_key(name)) {
        check_bindable((name, at))?;
        let slot = scope.len();
        scope.entry(name.into()).or_insert(slot);
    }
    let calls_itself = |(name, _): &&Mention| function.name.as_str() == *name && !scope.contains_key(*name);
    if let Some(&(name, at)) = mentions.called.iter().find(calls_itself) {
        let message = format!("`{name}` calls itself, and recursion is not part of the strategy language");
        return Err(Problem::new(at, message, "write a `for` loop"));
    }
    Ok(scope)
}

fn check_bindable((name, at): Mention) -> Checked {
    if name.chars().count() > MAX_NAME {
        return Err(Problem::new(
            at,
            format!("this name is longer than {MAX_NAME} characters"),
            "choose a shorter one",
        ));
    }
    if ["__debug__", "__annotations__", "__builtins__"].contains(&name) {
        return Err(Problem::new(
            at,
            format!("Python keeps the name `{name}` for itself"),
            "choose another name",
        ));
    }
    Ok(())
}

/// The variable that a top-level statement sets the way memory is set: to a bool, `None` or a string, or in a range.
fn declares_memory(statement: &Stmt) -> Option<&str> {
    let is_state = |value: &Expr| {
        matches!(value, Expr::BooleanLiteral(_) | Expr::NoneLiteral(_) | Expr::StringLiteral(_))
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

/// A local may hide a constant. It may not hide what looks like memory, nor hide anything and go unread.
fn check_missing_global(
    function: &StmtFunctionDef,
    mentions: &Names,
    variables: &HashSet<&str>,
    like_memory: &HashSet<&str>,
) -> Checked {
    let (mut exempt, read) = (names(&mentions.global), names(&mentions.loaded));
    exempt.extend(function.parameters.iter().map(|parameter| parameter.name().as_str()).chain(["_"]));
    for &(name, at) in &mentions.stored {
        let hides =
            variables.contains(name) && !exempt.contains(name) && !mentions.loop_targets.contains(&at);
        if hides && (like_memory.contains(name) || !read.contains(name)) {
            return Err(Problem::new(
                at,
                format!("this makes a new local `{name}`, and leaves the module's `{name}` as it is"),
                format!(
                    "write `global {name}` as the first line of `{}`, or rename the local",
                    function.name
                ),
            ));
        }
    }
    Ok(())
}

/// The refusal of a name that nothing defines.
pub fn unknown_name<'a>(name: &str, at: impl Ranged, known: impl Iterator<Item = &'a str>) -> Box<Problem> {
    let advice = match name {
        "print" | "input" | "open" => {
            "a strategy has no input or output; `verify` shows each round of a play"
        }
        "sum" | "any" | "all" | "sorted" | "map" | "filter" => "write a `for` loop",
        "enumerate" | "zip" | "reversed" => "loop over `range(len(items))`, and index the items",
        "int" | "bool" => "a bool already counts as 0 or 1, and `n != 0` makes a bool",
        "tuple" | "list" | "set" | "dict" | "str" => "write the value out: `(a, b)`, `[a, b]` or `\"text\"`",
        "round" | "float" | "divmod" | "pow" => "use the integer operators `*`, `//` and `%`",
        "true" | "false" | "none" | "null" | "Vrai" | "Faux" => "Python writes `True`, `False` and `None`",
        "l" | "w" | "h" => "the board's sides are `width` and `height`",
        _ => {
            let known: Vec<&str> = known.collect();
            let near = closest(name, known.into_iter().chain(Given::all().map(|(name, _)| name)));
            let advice =
                near.map_or("define it before it is used".into(), |near| format!("did you mean `{near}`?"));
            return Problem::new(at, format!("`{name}` is not defined"), advice);
        }
    };
    Problem::new(at, format!("`{name}` is not part of the strategy language"), advice)
}
