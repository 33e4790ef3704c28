//! Floats, powers and bits along one axis.
//!
//! Any of these operations gives a fixed result from fixed operands. Beyond that, a small integer stays exact as a float
//! through sums and differences, which is what `math.dist` does with coordinates.

use super::value::{Domain, Kind, Value};
use crate::strategy::Bounds;
use crate::strategy::ir::{Binary, MAX_EXACT, Math};

impl Domain {
    pub fn math(&mut self, op: Math, a: Value, b: Value) -> Option<Value> {
        if let Some(Ok(result)) = a.as_constant().zip(b.as_constant()).map(|(a, b)| op.apply(a, b)) {
            return Some(Value::constant(result));
        }
        let comparison = match op {
            Math::Less => Some(Binary::Less),
            Math::LessOrEqual => Some(Binary::LessOrEqual),
            Math::Equal => Some(Binary::Equal),
            _ => None,
        };
        if a.kind == Kind::Fixed && b.kind == Kind::Fixed {
            let truths = Bounds::new(0, 1);
            let is_logic = matches!(op, Math::BitAnd | Math::BitOr | Math::BitXor)
                && a.range.union(b.range).union(truths) == truths;
            return Some(Value::new(
                Kind::Fixed,
                if is_logic || comparison.is_some() { truths } else { Bounds::ANY },
            ));
        }
        let exact = match (op, b.as_constant()) {
            (Math::BitAnd, Some(mask @ (1 | 3 | 7))) => {
                return self.binary(Binary::FloorMod, a, Value::constant(mask + 1));
            }
            (Math::ToFloat, _) => a,
            (Math::Add, _) => self.binary(Binary::Add, integer(a)?, integer(b)?)?,
            (Math::Sub, _) => self.binary(Binary::Sub, integer(a)?, integer(b)?)?,
            // A factor of 0 or less could give -0.0 in just one of the runs.
            (Math::Mul, Some(1..)) => self.binary(Binary::Mul, integer(a)?, integer(b)?)?,
            _ => return self.binary(comparison?, integer(a)?, integer(b)?),
        };
        (exact.range.union(Bounds::new(-MAX_EXACT, MAX_EXACT)) == Bounds::new(-MAX_EXACT, MAX_EXACT))
            .then_some(())?;
        match exact.kind {
            Kind::Fixed => Some(Value::new(Kind::Fixed, Bounds::ANY)),
            Kind::Sloped(slope) => Some(Value { kind: Kind::Float(slope), ..exact }),
            _ => None,
        }
    }
}

/// The integer that a float is known to equal. That float is never -0.0.
fn integer(float: Value) -> Option<Value> {
    if let Kind::Float(slope) = float.kind {
        return Some(Value { kind: Kind::Sloped(slope), ..float });
    }
    let bits = float.as_constant()?;
    let whole = f64::from_bits(bits as u64) as i64;
    (Math::ToFloat.apply(whole, 0) == Ok(bits)).then_some(Value::constant(whole))
}
