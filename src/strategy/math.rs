//! The operations beyond linear integer arithmetic: floats, powers and bits, each as CPython 3.11 computes it.
//!
//! A float is held as the bits of an IEEE double. A result of NaN is a limit, so every float has an order.

use super::evaluate::Fault;

/// An operation on one or two operands. Those from [`Math::Add`] on take floats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Math {
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    IntegerPower,
    /// The float equal to an integer of at most 53 bits.
    ToFloat,
    Add,
    Sub,
    Mul,
    Div,
    FloorDiv,
    FloorMod,
    Power,
    Sqrt,
    Hypot,
    Sin,
    Cos,
    Atan2,
    Exp,
    Log,
    /// `round(x, digits)`, where the digits are an integer.
    RoundTo,
    // These give integers.
    Less,
    LessOrEqual,
    Equal,
    Floor,
    Ceil,
    Trunc,
    Round,
}

/// Every integer up to this is a float.
pub const MAX_EXACT: i64 = 1 << 53;

pub fn bits(float: f64) -> i64 {
    float.to_bits() as i64
}

pub fn float(bits: i64) -> f64 {
    f64::from_bits(bits as u64)
}

impl Math {
    /// The result. Only a bit operator ever gives `i64::MAX`, so compiled code uses that for a fault of the others.
    pub fn apply(self, a: i64, b: i64) -> Result<i64, Fault> {
        let fitting = |result: Option<i64>| result.filter(|&n| n < i64::MAX).ok_or_else(Fault::overflow);
        match self {
            Self::BitAnd => Ok(a & b),
            Self::BitOr => Ok(a | b),
            Self::BitXor => Ok(a ^ b),
            Self::ShiftLeft | Self::ShiftRight if b < 0 => {
                Err(Fault::illegal("it shifts by a negative count"))
            }
            Self::ShiftLeft => fitting((i128::from(a) << b.min(64)).try_into().ok()),
            Self::ShiftRight => fitting(Some(a >> b.min(63))),
            Self::IntegerPower if b < 0 => {
                Err(Fault::limit("an integer is raised to a negative power: write the base as a float"))
            }
            Self::IntegerPower => fitting(a.checked_pow(b.min(64 + b % 2) as u32)),
            Self::ToFloat if (-MAX_EXACT..=MAX_EXACT).contains(&a) => Ok(bits(a as f64)),
            Self::ToFloat => Err(Fault::limit("an integer of more than 53 bits meets a float")),
            Self::Less => Ok((float(a) < float(b)).into()),
            Self::LessOrEqual => Ok((float(a) <= float(b)).into()),
            Self::Equal => Ok((float(a) == float(b)).into()),
            Self::Floor | Self::Ceil | Self::Trunc | Self::Round => match float(a) {
                x if x.is_infinite() => Err(Fault::illegal("it makes an integer of infinity")),
                x => fitting((self.of_floats(x, 0.0)? as i128).try_into().ok()),
            },
            Self::RoundTo if b < 0 => Err(Fault::limit("it rounds a float to a negative number of digits")),
            Self::RoundTo => {
                let digits = format!("{:.*}", b.min(400) as usize, float(a));
                Ok(bits(digits.parse().expect("a float's own digits parse")))
            }
            _ => match self.of_floats(float(a), float(b))? {
                result if result.is_nan() => Err(Fault::limit("a float becomes NaN, or a complex number")),
                result => Ok(bits(result)),
            },
        }
    }

    fn of_floats(self, x: f64, y: f64) -> Result<f64, Fault> {
        let bounded = |result: f64| match result.is_infinite() && x.is_finite() && y.is_finite() {
            true => Err(Fault::illegal("a float overflows")),
            false => Ok(result),
        };
        let outside = |function: &str| Err(Fault::illegal(format!("it takes the {function} of {x}")));
        Ok(match self {
            Self::Div | Self::FloorDiv | Self::FloorMod if y == 0.0 => return Err(Fault::division_by_zero()),
            Self::Power if x == 0.0 && y < 0.0 && y.is_finite() => return Err(Fault::division_by_zero()),
            Self::Sqrt if x < 0.0 => return outside("square root"),
            Self::Log if x <= 0.0 => return outside("logarithm"),
            Self::Sin | Self::Cos if x.is_infinite() => return outside("sine or cosine"),
            Self::Add => x + y,
            Self::Sub => x - y,
            Self::Mul => x * y,
            Self::Div => x / y,
            Self::FloorDiv => divmod(x, y).0,
            Self::FloorMod => divmod(x, y).1,
            Self::Power => bounded(x.powf(y))?,
            Self::Sqrt => x.sqrt(),
            Self::Hypot => hypot(x.abs(), y.abs()),
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Atan2 => x.atan2(y),
            Self::Exp => bounded(x.exp())?,
            Self::Log => x.ln(),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Trunc => x.trunc(),
            Self::Round => x.round_ties_even(),
            _ => unreachable!("`apply` computes the others"),
        })
    }
}

/// Python's `x // y` and `x % y`.
fn divmod(x: f64, y: f64) -> (f64, f64) {
    let mut remainder = x % y;
    let mut quotient = (x - remainder) / y;
    if remainder == 0.0 {
        remainder = 0_f64.copysign(y);
    } else if (y < 0.0) != (remainder < 0.0) {
        remainder += y;
        quotient -= 1.0;
    }
    let floor = quotient.floor() + f64::from(quotient - quotient.floor() > 0.5);
    (if quotient == 0.0 { 0_f64.copysign(x / y) } else { floor }, remainder)
}

/// CPython 3.11 does not call the C library. It scales the sides, sums their squares without rounding error, and
/// corrects the root once. The order of these operations decides the last bit.
fn hypot(x: f64, y: f64) -> f64 {
    let largest = x.max(y);
    if largest.is_infinite() || largest == 0.0 {
        return largest;
    }
    let add = |sum: &mut f64, error: &mut f64, term: f64| {
        let before = std::mem::replace(sum, *sum + term);
        *error += (before - *sum) + term;
    };
    let halves = |value: f64| {
        let spread = value * 134_217_729.0;
        let high = spread - (spread - value);
        (high, value - high)
    };
    let (mut sum, mut errors) = (1.0, [0.0; 3]);
    // The power of two that brings the larger side into 0.5..1. It is found in two steps, since it may be subnormal.
    let lift = if largest < 1.0 { 2_f64.powi(64) } else { 2_f64.powi(-64) };
    let scale = 0.5 / float(bits(largest * lift) & (0x7ff << 52)) * lift;
    if scale.is_infinite() {
        [x, y]
            .into_iter()
            .for_each(|side| add(&mut sum, &mut errors[0], (side / largest) * (side / largest)));
        return largest * (sum - 1.0 + errors[0]).sqrt();
    }
    for (high, low) in [x * scale, y * scale].map(halves) {
        add(&mut sum, &mut errors[0], high * high);
        add(&mut sum, &mut errors[1], 2.0 * high * low);
        errors[2] += low * low;
    }
    let root = (sum - 1.0 + (errors[0] + errors[1] + errors[2])).sqrt();
    let (high, low) = halves(root);
    for (error, term) in errors.iter_mut().zip([-high * high, -2.0 * high * low, -low * low]) {
        add(&mut sum, error, term);
    }
    (root + (sum - 1.0 + (errors[0] + errors[1] + errors[2])) / (2.0 * root)) / scale
}
