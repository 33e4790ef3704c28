//! The binary operators, on numbers and on everything else that has them.

use ruff_python_ast::Operator;

use super::value::{Collection, ONE, Role, Value, ZERO};
use super::{Flow, Lowerer};
use crate::strategy::given;
use crate::strategy::ir::{Atom, Binary, Math};
use crate::strategy::math::bits;

impl Lowerer<'_> {
    pub(super) fn arithmetic(&mut self, operator: Operator, left: &Value, right: &Value) -> Flow<Value> {
        use Collection::{Dict, List, Set, Tuple};
        if left.is_varied() {
            return self.split(left, &mut |this, left| this.arithmetic(operator, left, right));
        }
        if let (Operator::Mod, Value::Text(template)) = (operator, left) {
            return self.percent_format(template, right);
        }
        if right.is_varied() {
            return self.split(right, &mut |this, right| this.arithmetic(operator, left, right));
        }
        let is_number = |value: &Value| value.number().is_some() || matches!(value, Value::Float(_));
        match (operator, left.collection(), right.collection()) {
            _ if is_number(left) && is_number(right) => self.on_numbers(operator, left, right),
            (Operator::Add, ..) if left.is_string() && right.is_string() => {
                self.message(&[left.clone(), right.clone()])
            }
            (Operator::Add, Some(kind @ (Tuple | List)), Some(other)) if kind == other => {
                let entries = [self.collect(left)?, self.collect(right)?].map(|items| items.entries.clone());
                self.new_object(kind, entries.concat())
            }
            (Operator::Add, Some(Tuple | List), Some(Tuple | List)) => self.refuse(
                "a list and a tuple cannot be added",
                "unpack both into one list: `[red.cell, *neighbours(red)]`",
            ),
            (Operator::Mult, ..) if left.number().is_some() && !is_number(right) => {
                self.repeated(right, left)
            }
            (Operator::Mult, ..) if right.number().is_some() => self.repeated(left, right),
            (Operator::BitOr, Some(Set), Some(Set)) => self.library("set__union", &[left, right]),
            (Operator::BitAnd, Some(Set), Some(Set)) => self.library("set__intersection", &[left, right]),
            (Operator::Sub, Some(Set), Some(Set)) => self.library("set__difference", &[left, right]),
            (Operator::BitXor, Some(Set), Some(Set)) => {
                self.library("set__symmetric_difference", &[left, right])
            }
            (Operator::BitOr, Some(Dict), Some(Dict)) => {
                let joined = self.library("dict__copy", &[left])?;
                self.library("dict__update", &[&joined, right]).map(|_| joined)
            }
            (Operator::BitOr, ..) if is_type(left) && (is_type(right) || *right == Value::None) => {
                Ok(Value::Type(left.clone().into()))
            }
            (Operator::BitOr, ..) if *left == Value::None && is_type(right) => {
                Ok(Value::Type(right.clone().into()))
            }
            _ => {
                let odd = if is_number(left) || *right == Value::None { right } else { left };
                self.mismatch(&format!("`{}` needs numbers", operator.as_str()), odd)
            }
        }
    }

    /// The float that a number stands for.
    pub(super) fn float(&mut self, value: &Value, wanted: &str) -> Flow<Atom> {
        self.split_atom(value, |this, value| match (value, value.number()) {
            (Value::Float(atom), _) => Ok(*atom),
            (_, Some(Atom::Const(integer))) => Ok(Atom::Const(bits(integer as f64))),
            (_, Some(atom)) => Ok(this.math(Math::ToFloat, atom, ZERO)),
            _ => this.mismatch(wanted, value),
        })
    }

    fn on_numbers(&mut self, operator: Operator, left: &Value, right: &Value) -> Flow<Value> {
        let (x, y) = match (operator, left.number(), right.number()) {
            // Python rounds the exact quotient, so both integers must be floats exactly.
            (Operator::Div, Some(a), Some(b)) => {
                (self.math(Math::ToFloat, a, ZERO), self.math(Math::ToFloat, b, ZERO))
            }
            (_, Some(a), Some(b)) if !matches!((operator, b), (Operator::Pow, Atom::Const(..0))) => {
                return self.on_integers(operator, (left, a), (right, b));
            }
            _ => (self.float(left, "")?, self.float(right, "")?),
        };
        let math = match operator {
            Operator::Add => Math::Add,
            Operator::Sub => Math::Sub,
            Operator::Mult => Math::Mul,
            Operator::Div => Math::Div,
            Operator::FloorDiv => Math::FloorDiv,
            Operator::Mod => Math::FloorMod,
            Operator::Pow => Math::Power,
            _ => {
                return self
                    .mismatch(&format!("`{}` needs integers", operator.as_str()), &Value::Float(ZERO));
            }
        };
        Ok(Value::Float(self.math(math, x, y)))
    }

    /// What is linear with a constant operand is written as linear arithmetic, which proofs can follow.
    fn on_integers(
        &mut self,
        operator: Operator,
        (left, a): (&Value, Atom),
        (right, b): (&Value, Atom),
    ) -> Flow<Value> {
        let are_bools = matches!((left, right), (Value::Bool(_), Value::Bool(_)));
        let result = match (operator, b) {
            (Operator::BitAnd, _) if are_bools => return Ok(Value::Bool(self.both(a, b))),
            (Operator::BitOr, _) if are_bools => return Ok(Value::Bool(self.either(a, b))),
            (Operator::BitXor, _) if are_bools => {
                return Ok(Value::Bool(self.binary(Binary::NotEqual, a, b)));
            }
            (Operator::Add, _) => self.binary(Binary::Add, a, b),
            (Operator::Sub, _) => self.binary(Binary::Sub, a, b),
            (Operator::Mult, _) => self.binary(Binary::Mul, a, b),
            (Operator::FloorDiv, _) => self.binary(Binary::FloorDiv, a, b),
            (Operator::Mod, _) => self.binary(Binary::FloorMod, a, b),
            (Operator::Pow, Atom::Const(power @ 0..64)) => {
                (0..power).fold(ONE, |product, _| self.binary(Binary::Mul, product, a))
            }
            (Operator::LShift, Atom::Const(count @ 0..63)) => {
                self.binary(Binary::Mul, a, Atom::Const(1 << count))
            }
            (Operator::RShift, Atom::Const(count @ 0..63)) => {
                self.binary(Binary::FloorDiv, a, Atom::Const(1 << count))
            }
            (Operator::BitAnd, Atom::Const(mask @ 0..)) if mask < i64::MAX && mask & (mask + 1) == 0 => {
                self.binary(Binary::FloorMod, a, Atom::Const(mask + 1))
            }
            (Operator::Pow, _) => self.math(Math::IntegerPower, a, b),
            (Operator::LShift, _) => self.math(Math::ShiftLeft, a, b),
            (Operator::RShift, _) => self.math(Math::ShiftRight, a, b),
            (Operator::BitAnd, _) => self.math(Math::BitAnd, a, b),
            (Operator::BitOr, _) => self.math(Math::BitOr, a, b),
            (Operator::BitXor, _) => self.math(Math::BitXor, a, b),
            (Operator::Div | Operator::MatMult, _) => return Err(super::Stop::Refused(None)),
        };
        let axis = match (operator, a, b) {
            (Operator::Add | Operator::Sub, _, Atom::Const(_)) => left.role().axis(),
            (Operator::Add, Atom::Const(_), _) => right.role().axis(),
            _ => None,
        };
        Ok(Value::Int(result, axis.map_or(Role::Plain, Role::Near)))
    }
}

/// Whether the value can stand in an annotation such as `Ghost | None`.
pub fn is_type(value: &Value) -> bool {
    match value {
        Value::Given(name) => given::type_parameters(name).is_some(),
        _ => matches!(value, Value::Type(_) | Value::Enum(_)),
    }
}
