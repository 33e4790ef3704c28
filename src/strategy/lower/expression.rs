//! Expressions: literals, truth, `and`, `or` and `a if c else b`.

use ruff_python_ast::{BoolOp, Expr, ExprBinOp, ExprBoolOp, ExprIf, ExprUnaryOp, Number, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::call::Body;
use super::flow::Fact;
use super::value::{Collection, ONE, Value, ZERO};
use super::{Flow, Lowerer, Stop};
use crate::strategy::ir::{Atom, Binary, Math};

impl<'a> Lowerer<'a> {
    pub(super) fn expression(&mut self, expression: &'a Expr) -> Flow<Value> {
        self.within(expression.range(), |this| match expression {
            Expr::NoneLiteral(_) => Ok(Value::None),
            Expr::BooleanLiteral(literal) => Ok(Value::Bool(Atom::Const(literal.value.into()))),
            Expr::NumberLiteral(literal) => this.literal(&literal.value, 1),
            Expr::StringLiteral(literal) => this.text(literal.value.to_str()),
            Expr::EllipsisLiteral(_) => Ok(Value::Module("...")),
            Expr::FString(text) => this.f_string(text),
            Expr::Name(name) => this.load(&name.id),
            Expr::Named(named) => {
                let value = this.expression(&named.value)?;
                this.assign(&named.target, &value).map(|()| value)
            }
            Expr::Attribute(place) => {
                this.expression(&place.value).and_then(|owner| this.attribute(&owner, &place.attr))
            }
            Expr::Subscript(item) => {
                let (owner, index) = (this.expression(&item.value)?, this.index(&item.slice)?);
                this.subscript(&owner, &index)
            }
            Expr::Tuple(tuple) => this.display(Collection::Tuple, &tuple.elts),
            Expr::List(list) => this.display(Collection::List, &list.elts),
            Expr::Set(set) => this.set_display(&set.elts),
            Expr::Dict(dict) => this.dict_display(&dict.items),
            Expr::ListComp(list) => {
                this.comprehension(expression, Collection::List, &list.generators, &list.elt, None)
            }
            Expr::SetComp(set) => {
                this.comprehension(expression, Collection::Set, &set.generators, &set.elt, None)
            }
            Expr::DictComp(dict) => {
                let key = dict.key.as_deref().ok_or(Stop::Refused(None))?;
                this.comprehension(expression, Collection::Dict, &dict.generators, key, Some(&dict.value))
            }
            Expr::Generator(lazy) => this.generator_expression(expression, &lazy.generators),
            Expr::Yield(item) => {
                let item = item.value.as_ref().map_or(Ok(Value::None), |item| this.expression(item))?;
                this.yield_item(item).map(|()| Value::None)
            }
            Expr::YieldFrom(items) => {
                let items = this.expression(&items.value)?;
                this.each(&items, Self::yield_item).map(|()| Value::Unusable(super::value::Reason::Spent))
            }
            Expr::Lambda(lambda) => this.function(Body::Lambda(lambda)),
            Expr::UnaryOp(operation) => this.unary_operation(operation),
            Expr::BinOp(operation) => this.binary_operation(operation),
            Expr::BoolOp(chain) => this.short_circuit(chain),
            Expr::If(choice) => this.conditional(choice),
            Expr::Compare(chain) => this.comparison(chain),
            Expr::Call(call) => this.call_expression(call),
            Expr::Slice(_) => {
                this.refuse("a slice cannot be part of a tuple", "index one level at a time: `rows[0][1:]`")
            }
            _ => Err(Stop::Refused(None)),
        })
    }

    /// A literal times `sign`. An integer beyond 64 bits is a limit if a run reaches it, like any other result.
    fn literal(&mut self, literal: &Number, sign: i8) -> Flow<Value> {
        match literal {
            Number::Int(digits) => {
                match digits.as_u64().and_then(|n| i64::try_from(i128::from(n) * i128::from(sign)).ok()) {
                    Some(value) => Ok(Value::int(Atom::Const(value))),
                    None => Ok(Value::int(self.binary(Binary::Add, Atom::Const(i64::MAX), ONE))),
                }
            }
            Number::Float(float) => Ok(Value::float(float * f64::from(sign))),
            Number::Complex { .. } => Err(Stop::Refused(None)),
        }
    }

    pub(super) fn integer(&mut self, value: &Value, wanted: &str) -> Flow<Atom> {
        match value.number() {
            Some(atom) => Ok(atom),
            None => self
                .split_atom(value, |this, one| one.number().map_or_else(|| this.mismatch(wanted, one), Ok)),
        }
    }

    /// An atom that is not 0 exactly if `value` is true.
    pub(super) fn nonzero_if_true(&mut self, value: &Value) -> Flow<Atom> {
        if let Some(atom) = value.number() {
            return Ok(atom);
        }
        match value {
            Value::None => Ok(ZERO),
            Value::Float(atom) => {
                let is_zero = self.math(Math::Equal, *atom, ZERO);
                Ok(self.not(is_zero))
            }
            Value::Text(text) => Ok(Atom::Const((!text.is_empty()).into())),
            Value::Piece(_) | Value::Member(..) | Value::Iterator(_) => Ok(ONE),
            Value::Items(items)
                if items.collection != Collection::Message
                    && items.entries.iter().any(|entry| entry.0 == ONE) =>
            {
                Ok(ONE)
            }
            Value::Union(..) => self.truth_of_union(&self.narrowed(value)),
            Value::Vertex(_) => self.refuse("a vertex is neither true nor false", "write `is not None`"),
            // Whether a function is there is a fair question. Testing one that surely is there is a slip.
            Value::Function(_) | Value::Given(_) | Value::Method(_) if self.context.is_alternative => Ok(ONE),
            Value::Range(_) | Value::View(..) => self.length(value),
            _ if value.collection().is_some() && !value.is_string() => self.length(value),
            _ => self.mismatch("a condition must be true or false", value),
        }
    }

    /// The test also tells that the value is not `None`.
    fn truth_of_union(&mut self, value: &Value) -> Flow<Atom> {
        let Value::Union(tag, alternatives) = value else { return self.nonzero_if_true(value) };
        let is_none_or_true = |one: &Value| match one {
            Value::Items(items) => {
                items.collection == Collection::Tuple && items.entries.iter().any(|entry| entry.0 == ONE)
            }
            _ => matches!(one, Value::None | Value::Piece(_) | Value::Member(_, _, None)),
        };
        if alternatives.iter().all(is_none_or_true) {
            let is_none = self.is(value, &Value::None);
            return Ok(self.not(is_none));
        }
        let truth = self.split_atom(value, Self::nonzero_if_true)?;
        let Atom::Var(truth) = truth else { return Ok(truth) };
        let test = self.snapshot(truth);
        self.facts.insert(test, Fact { tag: *tag, number: 0, reveals: [None, Some(false)] });
        Ok(test)
    }

    /// 1 if `value` is true, else 0.
    pub(super) fn truth(&mut self, value: &Value) -> Flow<Atom> {
        let atom = self.nonzero_if_true(value)?;
        Ok(if let Value::Bool(_) = value { atom } else { self.binary(Binary::NotEqual, atom, ZERO) })
    }

    fn unary_operation(&mut self, operation: &'a ExprUnaryOp) -> Flow<Value> {
        if let (UnaryOp::USub, Expr::NumberLiteral(literal)) = (operation.op, &*operation.operand) {
            return self.literal(&literal.value, -1);
        }
        let operand = self.expression(&operation.operand)?;
        if operation.op == UnaryOp::Not {
            let atom = self.nonzero_if_true(&operand)?;
            return Ok(Value::Bool(self.not(atom)));
        }
        self.split(&operand, &mut |this, operand| match (operation.op, operand) {
            (UnaryOp::UAdd, Value::Float(_)) => Ok(operand.clone()),
            (UnaryOp::USub, Value::Float(_)) => this.arithmetic(Operator::Sub, &Value::float(-0.0), operand),
            (sign, _) => {
                let atom = this.integer(
                    operand,
                    if sign == UnaryOp::Invert { "`~` needs an integer" } else { "a sign needs a number" },
                )?;
                let from = if sign == UnaryOp::Invert { Atom::Const(-1) } else { ZERO };
                Ok(Value::int(if sign == UnaryOp::UAdd {
                    atom
                } else {
                    this.binary(Binary::Sub, from, atom)
                }))
            }
        })
    }

    fn binary_operation(&mut self, operation: &'a ExprBinOp) -> Flow<Value> {
        let (left, right) = (self.expression(&operation.left)?, self.expression(&operation.right)?);
        // `red.x - red.y` names a diagonal, but `red.x - pacman.y` compares.
        let owner = |side: &'a Expr| Some(&side.as_attribute_expr()?.value.as_name_expr()?.id);
        if let (Operator::Sub, Some(a), Some(b)) =
            (operation.op, owner(&operation.left), owner(&operation.right))
            && a != b
        {
            self.check_axes(&left, &right);
        }
        self.arithmetic(operation.op, &left, &right)
    }

    /// `and` and `or` give the operand that decides.
    fn short_circuit(&mut self, chain: &'a ExprBoolOp) -> Flow<Value> {
        let decides = chain.op == BoolOp::Or;
        let (last, before) = chain.values.split_last().expect("`and` and `or` have operands");
        self.block(|this, end| {
            for operand in before {
                let value = this.expression(operand)?;
                let test = this.nonzero_if_true(&value)?;
                let result =
                    if let Value::Bool(_) = value { Value::Bool(Atom::Const(decides.into())) } else { value };
                this.leave_if(test, decides, end, result)?;
            }
            this.expression(last)
        })
    }

    fn conditional(&mut self, choice: &'a ExprIf) -> Flow<Value> {
        self.block(|this, end| {
            this.section(|this, otherwise| {
                this.branch(&choice.test, false, otherwise)?;
                let value = this.expression(&choice.body)?;
                this.leave(end, value)
            })?;
            this.expression(&choice.orelse)
        })
    }
}
