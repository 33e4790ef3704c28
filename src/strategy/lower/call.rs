//! Functions, and calls of them, which are inlined.

use std::rc::Rc;
use std::sync::Arc;

use ruff_python_ast::{Expr, ExprCall, ExprLambda, Parameters, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange};

use super::flow::Target;
use super::iterate::Consumer;
use super::value::{Closure, Env, Value};
use super::{Context, Flow, Lowerer, Stop};
use crate::base::words::counted;
use crate::strategy::given::{self, LIBRARY};
use crate::strategy::ir::LemmaKind;
use crate::strategy::syntax::{Scope, recursion};

/// How many calls of the strategy's own functions may be under way at once.
const MAX_CALLS: usize = 40;

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Def(&'a StmtFunctionDef),
    Lambda(&'a ExprLambda),
    Generator(&'a Expr),
}

/// The source of a function.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub body: Body<'a>,
    is_library: bool,
}

impl<'a> Code<'a> {
    pub fn generator(expression: &'a Expr, is_library: bool) -> Self {
        Self { body: Body::Generator(expression), is_library }
    }

    pub fn name(self) -> &'a str {
        match self.body {
            Body::Def(definition) if self.is_library => given::short(&definition.name),
            Body::Def(definition) => &definition.name,
            Body::Lambda(_) => "lambda",
            Body::Generator(_) => "generator",
        }
    }

    pub fn parameters(self) -> Option<&'a Parameters> {
        match self.body {
            Body::Def(definition) => Some(&definition.parameters),
            Body::Lambda(lambda) => lambda.parameters.as_deref(),
            Body::Generator(_) => None,
        }
    }

    fn range(self) -> TextRange {
        match self.body {
            Body::Def(definition) => definition.range,
            Body::Lambda(lambda) => lambda.range,
            Body::Generator(expression) => expression.range(),
        }
    }
}

/// A call that is under way.
pub struct Call<'a> {
    pub name: &'a str,
    pub code: Code<'a>,
    pub is_library: bool,
    pub is_generator: bool,
    pub arguments: Vec<Value>,
    /// Where it was called, unless ghostcheck called it.
    pub site: Option<TextRange>,
    caller: Option<Rc<Call<'a>>>,
}

/// The evaluated arguments of a call.
#[derive(Default, Clone)]
pub struct Arguments<'a> {
    pub positional: Vec<Value>,
    pub named: Vec<(&'a str, Value)>,
}

/// What a function asks of one argument. One that is passed neither way takes the rest, as `*args` does.
pub struct Parameter<'a> {
    pub name: &'a str,
    pub by_position: bool,
    pub by_name: bool,
    pub default: Option<Value>,
}

impl<'a> Lowerer<'a> {
    /// The calls that are under way, innermost first.
    pub(super) fn calls(&self) -> impl Iterator<Item = &Call<'a>> {
        std::iter::successors(self.context.call.as_deref(), |call| call.caller.as_deref())
    }

    pub(super) fn scope_of(&self, range: TextRange, is_library: bool) -> Flow<&'a Arc<Scope>> {
        let module: &'a _ = if is_library { &*LIBRARY } else { self.module };
        module.scope(range).ok_or(Stop::Refused(None))
    }

    pub(super) fn closure(
        &mut self,
        code: Code<'a>,
        env: Option<Rc<Env>>,
        defaults: Vec<Option<Value>>,
    ) -> Value {
        self.functions.push(code);
        let id = self.new_slot(Value::None).0;
        self.state.slots.remove(&id);
        Value::Function(Closure { id, code: self.functions.len() - 1, env, defaults }.into())
    }

    /// Evaluates a `def` or a `lambda`.
    pub(super) fn function(&mut self, body: Body<'a>) -> Flow<Value> {
        let code = Code { body, is_library: self.context.is_library };
        let parameters = code.parameters().into_iter().flat_map(Parameters::iter);
        let defaults = parameters
            .map(|parameter| parameter.default().map(|default| self.expression(default)).transpose());
        let defaults = defaults.collect::<Flow<_>>()?;
        Ok(self.closure(code, self.context.env.clone(), defaults))
    }

    pub(super) fn call_expression(&mut self, call: &'a ExprCall) -> Flow<Value> {
        let callee = self.expression(&call.func)?;
        let mut arguments = Arguments::default();
        for argument in &call.arguments.args {
            let Expr::Starred(starred) = argument else {
                arguments.positional.push(self.expression(argument)?);
                continue;
            };
            let items = self.expression(&starred.value).and_then(|items| self.collect(&items))?;
            let Some(items) = items.fixed() else {
                return self.refuse(
                    "the number of arguments depends on the position",
                    "pass the items as one list, without `*`",
                );
            };
            arguments.positional.extend(items);
        }
        for keyword in &call.arguments.keywords {
            let name = keyword.arg.as_ref().ok_or(Stop::Refused(None))?;
            arguments.named.push((name, self.expression(&keyword.value)?));
        }
        self.call(&callee, arguments)
    }

    pub(super) fn call(&mut self, callee: &Value, mut arguments: Arguments<'a>) -> Flow<Value> {
        match callee {
            _ if callee.is_varied() => {
                self.split(callee, &mut |this, callee| this.call(callee, arguments.clone()))
            }
            Value::Function(closure) => self.inline(closure, arguments, Some(self.context.at), None),
            Value::Method(parts) => {
                arguments.positional.insert(0, parts[1].clone());
                self.call(&parts[0], arguments)
            }
            Value::Given(name) => match given::definition(name) {
                Some(definition) => {
                    let context = Context { env: None, is_library: true, ..self.context.clone() };
                    let function = self.inside(context, |this| this.function(Body::Def(definition)))?;
                    self.call(&function, arguments)
                }
                None => self.call_native(name, arguments),
            },
            Value::Enum(_) => {
                let [value] = self.exactly("Enum", ["value"], true, arguments)?;
                self.library("_enum_member", &[callee, &value])
            }
            _ => self.mismatch("only a function can be called", callee),
        }
    }

    /// Calls a given function by its full name.
    pub(super) fn library(&mut self, name: &'static str, arguments: &[&Value]) -> Flow<Value> {
        let positional = arguments.iter().map(|&argument| argument.clone()).collect();
        self.call(&Value::Given(name), Arguments { positional, named: Vec::new() })
    }

    /// Calls `move`, `hide`, `flee` or a lemma, as ghostcheck does.
    pub(super) fn enter(&mut self, closure: &Closure, lemma: Option<LemmaKind>) -> Flow<Value> {
        let code = self.functions[closure.code];
        let (name, at) = (
            code.name(),
            if let Body::Def(definition) = code.body { definition.name.range } else { code.range() },
        );
        if !code.is_library {
            (self.context.at, self.context.line) = (at, self.module.line(at));
        }
        if closure.defaults.contains(&None) || (lemma.is_some() && !closure.defaults.is_empty()) {
            let hint = format!("write `def {name}():`; it can see the ghosts, `pacman` and the memory");
            return self.refuse(format!("`{name}` must take no arguments"), hint);
        }
        if self.scope_of(code.range(), code.is_library)?.is_generator {
            return self.refuse(
                format!("`{name}` cannot `yield`"),
                "it is called anew each round: keep its progress in memory",
            );
        }
        self.inline(closure, Arguments::default(), None, lemma)
    }

    fn inline(
        &mut self,
        closure: &Closure,
        arguments: Arguments,
        site: Option<TextRange>,
        lemma: Option<LemmaKind>,
    ) -> Flow<Value> {
        let code = self.functions[closure.code];
        let scope = self.scope_of(code.range(), code.is_library)?;
        let mut parameters = Vec::new();
        if let Some(declared) = code.parameters() {
            let positional = declared.posonlyargs.len() + declared.args.len();
            for (place, (parameter, default)) in declared.iter().zip(&closure.defaults).enumerate() {
                let by_name = place >= declared.posonlyargs.len() && !parameter.is_variadic();
                parameters.push(Parameter {
                    name: parameter.name(),
                    by_position: place < positional,
                    by_name,
                    default: default.clone(),
                });
            }
        }
        let arguments = self.match_arguments(code.name(), parameters, arguments)?;
        self.spend(scope.locals.len())?;
        let env = Some(self.new_env(scope, closure.env.clone(), &arguments));
        if scope.is_generator {
            let generator = self.closure(code, env, Vec::new());
            return Ok(Value::Iterator(self.new_slot(generator)));
        }
        let context = Context { env, lemma, ..self.context_of_call(code, arguments, site, false)? };
        self.inside(context, |this| {
            code.parameters()
                .into_iter()
                .flat_map(Parameters::iter)
                .for_each(|parameter| this.note_local(parameter.name()));
            this.run(code)
        })
    }

    /// Runs a generator, with `consumer` in place of each `yield`.
    pub(super) fn resume(&mut self, generator: &Value, consumer: &Consumer<'a>) -> Flow<Value> {
        let Value::Function(closure) = generator else {
            unreachable!("an iterator's slot holds its generator")
        };
        let code = self.functions[closure.code];
        let context = self.context_of_call(code, Vec::new(), Some(self.context.at), true)?;
        let context = Context { env: closure.env.clone(), consumer: Some(consumer.clone()), ..context };
        self.inside(context, |this| match code.body {
            Body::Generator(expression) => this.run_generator_expression(expression, closure),
            _ => this.run(code).map(drop),
        })?;
        Ok(Value::None)
    }

    fn context_of_call(
        &self,
        code: Code<'a>,
        arguments: Vec<Value>,
        site: Option<TextRange>,
        is_generator: bool,
    ) -> Flow<Context<'a>> {
        let own =
            || self.calls().filter(|call| !call.is_library && !matches!(call.code.body, Body::Generator(_)));
        if !code.is_library && !is_generator && own().any(|call| call.code.range() == code.range()) {
            return Err(Stop::Refused(Some(recursion(code.name(), self.context.at))));
        }
        if !code.is_library && own().count() >= MAX_CALLS {
            return self.refuse(
                format!("calls nest more than {MAX_CALLS} deep here"),
                "use fewer calls within calls",
            );
        }
        let Code { is_library, .. } = code;
        let call = Call {
            name: code.name(),
            code,
            is_library,
            is_generator,
            arguments,
            site,
            caller: self.context.call.clone(),
        };
        let Context { at, line, in_loop, is_alternative, .. } = self.context;
        let is_alternative = is_alternative && is_library;
        Ok(Context {
            call: Some(call.into()),
            is_library,
            at,
            line,
            in_loop,
            is_alternative,
            ..Context::default()
        })
    }

    fn run(&mut self, code: Code<'a>) -> Flow<Value> {
        self.block(|this, end| {
            this.context.end = Some(end);
            let result = match code.body {
                Body::Def(definition) => this.statements(&definition.body).map(|()| None)?,
                Body::Lambda(lambda) => Some(&*lambda.body),
                Body::Generator(_) => unreachable!("a generator expression is only resumed"),
            };
            this.return_from(result).map(|()| Value::None)
        })
    }

    /// Pairs arguments with parameters as Python does.
    pub(super) fn match_arguments(
        &mut self,
        function: &str,
        parameters: Vec<Parameter>,
        mut arguments: Arguments,
    ) -> Flow<Vec<Value>> {
        self.spend(parameters.len() * arguments.named.len())?;
        let wrong = |problem: String| {
            let names: Vec<_> =
                parameters.iter().map(|parameter| parameter.name).filter(|name| *name != "self").collect();
            self.refuse(
                format!("`{function}` {problem}"),
                format!("it is `{function}({})`", names.join(", ")),
            )
        };
        let (most, given) = (parameters.iter().filter(|p| p.by_position).count(), arguments.positional.len());
        let rest = arguments.positional.split_off(most.min(given));
        let mut values: Vec<_> = arguments.positional.into_iter().map(Some).collect();
        values.resize(parameters.len(), None);
        match parameters.iter().position(|parameter| !parameter.by_position && !parameter.by_name) {
            Some(place) => values[place] = Some(Value::tuple(rest)),
            None if rest.is_empty() => {}
            None => {
                return wrong(format!("takes {}, but is given {given}", counted(most as u64, "argument")));
            }
        }
        for (name, value) in arguments.named {
            match parameters.iter().position(|parameter| parameter.by_name && parameter.name == name) {
                None => return wrong(format!("takes no argument by the name `{name}`")),
                Some(place) if values[place].is_some() => return wrong(format!("is given `{name}` twice")),
                Some(place) => values[place] = Some(value),
            }
        }
        let mut matched = Vec::new();
        for (value, parameter) in values.into_iter().zip(&parameters) {
            match value.or_else(|| parameter.default.clone()) {
                Some(value) => matched.push(value),
                None => return wrong(format!("is not given its argument `{}`", parameter.name)),
            }
        }
        Ok(matched)
    }

    /// `return`.
    pub(super) fn return_from(&mut self, result: Option<&'a Expr>) -> Flow<()> {
        let end = self.context.end.ok_or(Stop::Refused(None))?;
        if let Some(kind) = self.context.lemma {
            return self.conclude(kind, result, end);
        }
        let value = result.map_or(Ok(Value::None), |result| self.expression(result))?;
        if let Some(Call { site: None, name, .. }) = self.context.call.as_deref()
            && value.alternatives().iter().any(|one| matches!(one, Value::Items(_) | Value::Vertex(_)))
        {
            self.warn(
                format!("what `{name}` returns is ignored"),
                "move a piece by assigning its `.x`, `.y` or `.cell`",
            );
        }
        self.leave_function(end, value)
    }

    pub(super) fn leave_function(&mut self, end: Target, value: Value) -> Flow<()> {
        self.drop_locals();
        self.leave(end, value)
    }
}
