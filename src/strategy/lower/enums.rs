//! Enums.

use std::collections::HashMap;

use ruff_python_ast::{Expr, Stmt, StmtClassDef};
use ruff_text_size::Ranged;

use super::call::{Arguments, Body};
use super::value::{ONE, Value};
use super::{Flow, Lowerer, Phase, Stop};
use crate::base::words::did_you_mean;
use crate::strategy::ir::Atom;

const HINT: &str = "write one member a line, as in `CHASE = auto()` or `UP = (0, -1)`";

/// What `auto()` gives.
pub const AUTO: Value = Value::Module("auto");

#[derive(Default)]
pub struct Enum {
    name: String,
    is_int: bool,
    /// The distinct members, with their names and values.
    pub members: Vec<Value>,
    names: Vec<String>,
    pub values: Vec<Value>,
    /// The index for each name. Two names with one value share a member.
    by_name: HashMap<String, usize>,
    /// Each function, and whether it is a property.
    methods: HashMap<String, (Value, bool)>,
}

impl<'a> Lowerer<'a> {
    fn new_enum(&mut self, base: &Value, name: &str) -> Flow<usize> {
        if self.phase != Phase::Setup || self.context.env.is_some() {
            return self.refuse("an Enum cannot be defined here", "move it to the top level");
        }
        let Value::Given(base @ ("enum__Enum" | "enum__IntEnum")) = base else {
            return Err(Stop::Refused(None));
        };
        self.declared.enums.push(Enum {
            name: name.into(),
            is_int: *base == "enum__IntEnum",
            ..Enum::default()
        });
        Ok(self.declared.enums.len() - 1)
    }

    pub(super) fn define_enum(&mut self, definition: &'a StmtClassDef) -> Flow<()> {
        let [base] = definition.bases() else { return Err(Stop::Refused(None)) };
        let base = match self.expression(base)? {
            base @ (Value::Given("enum__Enum" | "enum__IntEnum") | Value::REFUSED) => base,
            _ => {
                return self.refuse_here(
                    "a class must derive from `Enum` or `IntEnum`",
                    "write `from enum import Enum`",
                );
            }
        };
        let class = self.new_enum(&base, &definition.name)?;
        for statement in &definition.body {
            self.within(statement.range(), |this| this.enum_statement(class, statement))?;
        }
        for decorator in &definition.decorator_list {
            let is_unique =
                self.declared.enums[class].by_name.len() == self.declared.enums[class].members.len();
            if self.expression(&decorator.expression)? != Value::Given("enum__unique") || !is_unique {
                return self
                    .refuse("an Enum's only decorator is `@unique`, and its values must then differ", "");
            }
        }
        self.bind(&definition.name, Value::Enum(class))
    }

    /// `Enum("Phase", "CHASE WAIT")`.
    pub(super) fn call_enum(&mut self, base: &'static str, arguments: Arguments) -> Flow<Value> {
        let [name, names] = self.exactly("Enum", ["value", "names"], true, arguments)?;
        let name = self.constant_text(&name, "an Enum's name")?;
        let class = self.new_enum(&Value::Given(base), &name)?;
        let names = match names {
            Value::Text(names) => {
                self.library("str__split", &[&Value::Text(names.replace(',', " ").into())])?
            }
            Value::Object(_, super::value::Collection::Dict) => {
                return self.refuse("an Enum takes a list of names here", HINT);
            }
            _ => names,
        };
        for name in self
            .collect(&names)?
            .fixed()
            .ok_or(Stop::Refused(Some(self.problem("an Enum needs constant names", HINT))))?
        {
            let name = self.constant_text(&name, "a member's name")?;
            self.add_member(class, &name, AUTO)?;
        }
        Ok(Value::Enum(class))
    }

    fn enum_statement(&mut self, class: usize, statement: &'a Stmt) -> Flow<()> {
        let own = &self.declared.enums[class];
        let is_own = |part: &Expr| {
            part.as_name_expr().is_some_and(|name| {
                own.by_name.contains_key(name.id.as_str()) || own.methods.contains_key(name.id.as_str())
            })
        };
        let is_plain = |part: &Expr| {
            !ruff_python_ast::helpers::any_over_expr(part, |part: &Expr| is_own(part) || part.is_named_expr())
        };
        match statement {
            Stmt::Pass(_) => Ok(()),
            Stmt::Expr(docstring) if docstring.value.is_string_literal_expr() => Ok(()),
            Stmt::Assign(assignment) if assignment.targets.len() == 1 && is_plain(&assignment.value) => {
                let (target, value) = (&assignment.targets[0], self.expression(&assignment.value)?);
                let (targets, values) = match target {
                    Expr::Tuple(targets) => {
                        (&targets.elts[..], self.unpack(&value, targets.elts.len(), None)?)
                    }
                    _ => (std::slice::from_ref(target), vec![value]),
                };
                targets.iter().zip(values).try_for_each(|(target, value)| {
                    self.add_member(class, target.as_name_expr().map_or("_", |name| &name.id), value)
                })
            }
            Stmt::FunctionDef(method)
                if method.parameters.iter().all(|parameter| parameter.default().is_none_or(is_plain)) =>
            {
                self.check_enum_name(class, &method.name)?;
                let is_property = match &method.decorator_list[..] {
                    [] => false,
                    [only] if self.expression(&only.expression)? == Value::Given("property") => true,
                    _ => {
                        return self.refuse(
                            "a method's only decorator is `@property`",
                            "write a function at the top level",
                        );
                    }
                };
                self.check_annotations(method)?;
                let function = self.function(Body::Def(method))?;
                self.declared.enums[class].methods.insert(method.name.to_string(), (function, is_property));
                Ok(())
            }
            _ => self.refuse("an Enum holds only members and methods", HINT),
        }
    }

    fn check_enum_name(&self, class: usize, name: &str) -> Flow<()> {
        let own = &self.declared.enums[class];
        if name.starts_with('_')
            || ["", "name", "value", "mro"].contains(&name)
            || own.by_name.contains_key(name)
            || own.methods.contains_key(name)
        {
            return self.refuse(format!("`{name}` cannot be a name in this Enum"), HINT);
        }
        Ok(())
    }

    fn add_member(&mut self, class: usize, name: &str, mut value: Value) -> Flow<()> {
        self.check_enum_name(class, name)?;
        let Enum { values, is_int, by_name, .. } = &self.declared.enums[class];
        let (values, is_int) = (values.clone(), *is_int);
        let integer = |value: &Value| if let Value::Int(Atom::Const(n), _) = *value { Some(n) } else { None };
        // Versions of CPython differ on what follows values that do not rise.
        let earlier = values
            .iter()
            .map(integer)
            .collect::<Option<Vec<i64>>>()
            .filter(|all| all.is_sorted() && all.len() == by_name.len());
        if let (true, Some(earlier)) = (value == AUTO, earlier) {
            value = Value::int(Atom::Const(earlier.last().map_or(1, |last| last.saturating_add(1))));
        }
        let is_data = |part: &Value| {
            matches!(
                part,
                Value::None
                    | Value::Bool(_)
                    | Value::Int(..)
                    | Value::Float(_)
                    | Value::Text(_)
                    | Value::Items(_)
            )
        };
        if value.any(|part| !is_data(part))
            || value.atoms().iter().any(|atom| matches!(atom, Atom::Var(_)))
            || is_int && integer(&value).is_none()
        {
            return self
                .refuse(format!("the value of `{name}` must be a constant number, string or tuple"), HINT);
        }
        let same = values.iter().map(|other| self.equal(&value, other)).collect::<Flow<Vec<_>>>()?;
        let own = &mut self.declared.enums[class];
        let index = same.iter().position(|&same| same == ONE).unwrap_or_else(|| {
            own.members.push(Value::Member(class, values.len(), integer(&value).filter(|_| is_int)));
            own.names.push(name.into());
            own.values.push(value);
            values.len()
        });
        own.by_name.insert(name.into(), index);
        Ok(())
    }

    /// `Phase.CHASE`.
    pub(super) fn member_name(&self, class: usize, index: usize) -> String {
        let class = &self.declared.enums[class];
        format!("{}.{}", class.name, class.names[index])
    }

    /// `Phase["CHASE"]`.
    pub(super) fn member_named(&mut self, class: usize, name: &Value) -> Flow<Value> {
        let (name, own) = (self.constant_text(name, "a member's name")?, &self.declared.enums[class]);
        let member = own.by_name.get(&*name).map(|&index| own.members[index].clone());
        member.map_or_else(|| self.fail("no member of the Enum has that name"), Ok)
    }

    pub(super) fn enum_attribute(&mut self, owner: &Value, name: &str) -> Flow<Value> {
        let (Value::Enum(class) | Value::Member(class, ..)) = *owner else {
            unreachable!("the owner is an Enum or a member")
        };
        let own = &self.declared.enums[class];
        match (owner, name, own.by_name.get(name), own.methods.get(name).cloned()) {
            (&Value::Member(_, index, _), "name", ..) => Ok(Value::Text(own.names[index].as_str().into())),
            (&Value::Member(_, index, _), "value", ..) => Ok(own.values[index].clone()),
            (_, _, Some(&index), _) => Ok(own.members[index].clone()),
            (Value::Enum(_), _, _, Some((function, false))) => Ok(function),
            (Value::Member(..), _, _, Some((function, is_property))) => {
                let method = Value::Method([function, owner.clone()].into());
                if is_property { self.call(&method, Arguments::default()) } else { Ok(method) }
            }
            _ => {
                let hint = format!(
                    "a member has `.name` and `.value`.{}",
                    did_you_mean(name, own.names.iter().map(String::as_str))
                );
                self.refuse(format!("the Enum `{}` has no `{name}`", own.name), hint)
            }
        }
    }
}
