//! The code for floats, powers and bits. What the processor computes exactly as Python does is inline.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};

use super::lower::Lowering;
use crate::strategy::ir::{MAX_EXACT, Math};

/// The operations that call back, by their numbers.
const CALLED: [Math; 17] = {
    use Math::*;
    [
        ShiftLeft,
        ShiftRight,
        IntegerPower,
        FloorDiv,
        FloorMod,
        Power,
        Hypot,
        Sin,
        Cos,
        Atan2,
        Exp,
        Log,
        RoundTo,
        Floor,
        Ceil,
        Trunc,
        Round,
    ]
};

/// None of them gives this result.
const FAILED: i64 = i64::MAX;

extern "C" fn apply(number: usize, a: i64, b: i64) -> i64 {
    CALLED[number].apply(a, b).unwrap_or(FAILED)
}

impl Lowering<'_> {
    pub fn math(&mut self, math: Math, a: Value, b: Value) -> Value {
        let [x, y] = [a, b].map(|bits| self.ins().bitcast(F64, MemFlagsData::new(), bits));
        let float = match math {
            Math::BitAnd => return self.ins().band(a, b),
            Math::BitOr => return self.ins().bor(a, b),
            Math::BitXor => return self.ins().bxor(a, b),
            Math::Less => return self.compare_floats(FloatCC::LessThan, x, y),
            Math::LessOrEqual => return self.compare_floats(FloatCC::LessThanOrEqual, x, y),
            Math::Equal => return self.compare_floats(FloatCC::Equal, x, y),
            Math::ToFloat => {
                let size = self.ins().iabs(a);
                let is_inexact = self.ins().icmp_imm_s(IntCC::UnsignedGreaterThan, size, MAX_EXACT);
                self.fault_if(is_inexact);
                let float = self.ins().fcvt_from_sint(F64, a);
                return self.ins().bitcast(I64, MemFlagsData::new(), float);
            }
            Math::Add => self.ins().fadd(x, y),
            Math::Sub => self.ins().fsub(x, y),
            Math::Mul => self.ins().fmul(x, y),
            Math::Sqrt => self.ins().sqrt(x),
            Math::Div => {
                let zero = self.ins().f64const(0.0);
                let is_zero = self.ins().fcmp(FloatCC::Equal, y, zero);
                self.fault_if(is_zero);
                self.ins().fdiv(x, y)
            }
            _ => {
                let number = CALLED.iter().position(|called| *called == math).expect("the others call back");
                let number = self.constant(number as i64);
                let result = self.call(apply as *const () as usize, [number, a, b]);
                let has_failed = self.ins().icmp_imm_s(IntCC::Equal, result, FAILED);
                self.fault_if(has_failed);
                return result;
            }
        };
        let is_nan = self.ins().fcmp(FloatCC::Unordered, float, float);
        self.fault_if(is_nan);
        self.ins().bitcast(I64, MemFlagsData::new(), float)
    }

    fn compare_floats(&mut self, condition: FloatCC, x: Value, y: Value) -> Value {
        let flag = self.ins().fcmp(condition, x, y);
        self.ins().uextend(I64, flag)
    }
}
