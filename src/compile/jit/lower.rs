//! Translates IR statements into Cranelift's instructions.
//!
//! Each variable has bounds that hold for all that the code so far may have put in it. Control only jumps forward,
//! except in loops, so that is sound once whatever a loop assigns is taken to be anything. Variables with a single
//! value, such as the board's size, become constants.

use std::collections::HashMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value, types::I64};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Variable};

use super::callbacks::{BoardTables, Callback};
use super::frame::FAULT;
use super::reciprocal::reciprocal;
use crate::strategy::ir::{self, Atom, Binary, Label, MAX_ITERATIONS, Op, Statement, Step, Unary, Var};
use crate::strategy::{Bounds, Interpreter};

/// One function being built.
pub struct Lowering<'a> {
    pub interpreter: &'a Interpreter<'a>,
    pub parameters: [Value; 3],
    builder: FunctionBuilder<'a>,
    tables: &'a BoardTables<'a>,
    variables: Vec<Variable>,
    bounds: Vec<Bounds>,
    iterations: Variable,
    block_ends: HashMap<Label, Block>,
    fault: Block,
}

impl<'a> Lowering<'a> {
    pub fn new(
        mut builder: FunctionBuilder<'a>,
        interpreter: &'a Interpreter<'a>,
        tables: &'a BoardTables<'a>,
    ) -> Self {
        let (entry, fault) = (builder.create_block(), builder.create_block());
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        builder.seal_block(entry);
        let parameters = [0, 1, 2].map(|index| builder.block_params(entry)[index]);
        let mut declare = |initial: i64| {
            let (variable, value) = (builder.declare_var(I64), builder.ins().iconst(I64, initial));
            builder.def_var(variable, value);
            variable
        };
        let variables = interpreter.initial.iter().map(|&value| declare(value)).collect();
        let iterations = declare(0);
        let bounds = interpreter.initial.iter().map(|&value| Bounds::new(value, value)).collect();
        Self {
            interpreter,
            parameters,
            builder,
            tables,
            variables,
            bounds,
            iterations,
            block_ends: HashMap::new(),
            fault,
        }
    }

    pub fn finish(mut self) -> FunctionBuilder<'a> {
        self.builder.set_cold_block(self.fault);
        self.enter(self.fault);
        let fault = self.constant(FAULT as i64);
        self.ins().return_(&[fault]);
        self.builder
    }

    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    pub fn constant(&mut self, value: i64) -> Value {
        self.ins().iconst(I64, value)
    }

    /// Sets a variable before the body begins.
    pub fn give(&mut self, var: Var, value: Value, bounds: Bounds) {
        self.builder.def_var(self.variables[var.index()], value);
        self.bounds[var.index()] = bounds;
    }

    pub fn atom(&mut self, atom: Atom) -> Value {
        match (atom, self.bounds_of(atom).constant()) {
            (Atom::Var(var), None) => self.builder.use_var(self.variables[var.index()]),
            _ => self.constant(self.bounds_of(atom).low as i64),
        }
    }

    fn bounds_of(&self, atom: Atom) -> Bounds {
        match atom {
            Atom::Const(value) => Bounds::new(value, value),
            Atom::Var(var) => self.bounds[var.index()],
        }
    }

    /// A comparison as 0 or 1.
    pub fn compare(&mut self, condition: IntCC, a: Value, b: Value) -> Value {
        let flag = self.ins().icmp(condition, a, b);
        self.ins().uextend(I64, flag)
    }

    /// The quotient and remainder of a value in `0..limit`.
    pub fn divide(&mut self, value: Value, limit: u64, divisor: u64) -> (Value, Value) {
        let quotient = match reciprocal(limit, divisor) {
            Some((factor, shift)) => {
                let scaled = self.ins().imul_imm_s(value, factor as i64);
                self.ins().ushr_imm_u(scaled, i64::from(shift))
            }
            None => self.ins().udiv_imm_s(value, divisor as i64),
        };
        let whole = self.ins().imul_imm_s(quotient, divisor as i64);
        (quotient, self.ins().isub(value, whole))
    }

    /// Calls back into the board tables.
    pub fn ask(&mut self, callback: Callback, a: Value, b: Value) -> Value {
        let tables = self.constant(std::ptr::from_ref(self.tables).expose_provenance() as i64);
        self.call(callback as usize, [tables, a, b])
    }

    /// Calls a function that has the same shape as the one being built: three words in, one out.
    pub fn call(&mut self, address: usize, arguments: [Value; 3]) -> Value {
        let signature = self.builder.import_signature(self.builder.func.signature.clone());
        let callee = self.constant(address as i64);
        let call = self.ins().call_indirect(signature, callee, &arguments);
        self.builder.inst_results(call)[0]
    }

    pub fn fault_if(&mut self, condition: Value) {
        let (next, fault) = (self.builder.create_block(), self.fault);
        self.ins().brif(condition, fault, &[], next, &[]);
        self.enter(next);
    }

    /// Goes on in `block`, to which every jump has been made.
    fn enter(&mut self, block: Block) {
        self.builder.switch_to_block(block);
        self.builder.seal_block(block);
    }

    /// Jumps to `block`, and goes on in `next`.
    fn jump(&mut self, block: Block, next: Block) {
        self.ins().jump(block, &[]);
        self.enter(next);
    }

    pub fn body(&mut self, body: &[Statement]) {
        for statement in body {
            match &statement.step {
                Step::Set(var, op) => {
                    let (value, bounds) = self.op(*op);
                    self.give(*var, value, bounds.clamped().union(self.bounds[var.index()]));
                }
                Step::If(test, then, otherwise) => {
                    let [yes, no, end] = [(); 3].map(|()| self.builder.create_block());
                    let test = self.atom(*test);
                    self.ins().brif(test, yes, &[], no, &[]);
                    self.enter(yes);
                    self.body(then);
                    self.jump(end, no);
                    self.body(otherwise);
                    self.jump(end, end);
                }
                Step::Block(label, body) => {
                    let end = self.builder.create_block();
                    self.block_ends.insert(*label, end);
                    self.body(body);
                    self.jump(end, end);
                }
                Step::Leave(label) => self.leave(self.block_ends[label]),
                Step::Fail(_) | Step::Limit(_) => self.leave(self.fault),
                Step::Note(_) => {}
                Step::Repeat(count, body) => self.repeat(*count, body),
            }
        }
    }

    fn leave(&mut self, target: Block) {
        let unreachable = self.builder.create_block();
        self.jump(target, unreachable);
    }

    fn repeat(&mut self, count: Atom, body: &[Statement]) {
        let (left, count) = (self.builder.declare_var(I64), self.atom(count));
        self.builder.def_var(left, count);
        ir::visit(body, &mut |statement| {
            if let Step::Set(var, _) = statement.step {
                self.bounds[var.index()] = Bounds::ANY;
            }
        });
        let [head, inside, end] = [(); 3].map(|()| self.builder.create_block());
        self.ins().jump(head, &[]);
        self.builder.switch_to_block(head);
        let remaining = self.builder.use_var(left);
        let more = self.ins().icmp_imm_s(IntCC::SignedGreaterThan, remaining, 0);
        self.ins().brif(more, inside, &[], end, &[]);
        self.enter(inside);
        self.add_to(left, -1);
        let iterations = self.add_to(self.iterations, 1);
        let too_many = self.ins().icmp_imm_s(IntCC::SignedGreaterThan, iterations, MAX_ITERATIONS as i64);
        self.fault_if(too_many);
        self.body(body);
        self.jump(head, end);
        self.builder.seal_block(head);
    }

    fn add_to(&mut self, counter: Variable, amount: i64) -> Value {
        let old = self.builder.use_var(counter);
        let new = self.ins().iadd_imm_s(old, amount);
        self.builder.def_var(counter, new);
        new
    }

    fn op(&mut self, op: Op) -> (Value, Bounds) {
        match op {
            Op::Copy(a) => (self.atom(a), self.bounds_of(a)),
            Op::Unary(unary, a) => {
                let bounds = Bounds::unary(unary, self.bounds_of(a));
                (self.unary(unary, a, bounds.may_overflow()), bounds)
            }
            Op::Binary(binary, a, b) => {
                let bounds = Bounds::binary(binary, self.bounds_of(a), self.bounds_of(b));
                (self.binary(binary, a, b, bounds.may_overflow()), bounds)
            }
            Op::Select(test, a, b) => {
                let [test_value, a_value, b_value] = [test, a, b].map(|atom| self.atom(atom));
                (self.ins().select(test_value, a_value, b_value), self.bounds_of(a).union(self.bounds_of(b)))
            }
            Op::Math(math, a, b) => {
                let (a, b) = (self.atom(a), self.atom(b));
                (self.math(math, a, b), Bounds::ANY)
            }
            Op::Query(query) => (self.query(query), Bounds::new(0, u32::MAX.into())),
        }
    }

    fn unary(&mut self, op: Unary, a: Atom, may_overflow: bool) -> Value {
        let a = self.atom(a);
        match op {
            Unary::Abs => {
                if may_overflow {
                    let least = self.ins().icmp_imm_s(IntCC::Equal, a, i64::MIN);
                    self.fault_if(least);
                }
                self.ins().iabs(a)
            }
            Unary::Sign => {
                let (zero, negative) = (self.constant(0), self.ins().sshr_imm_u(a, 63));
                let nonzero = self.compare(IntCC::NotEqual, a, zero);
                self.ins().bor(negative, nonzero)
            }
        }
    }

    fn binary(&mut self, op: Binary, left: Atom, right: Atom, may_overflow: bool) -> Value {
        let (a, b) = (self.atom(left), self.atom(right));
        let (value, overflows) = match op {
            Binary::Add if may_overflow => self.ins().sadd_overflow(a, b),
            Binary::Sub if may_overflow => self.ins().ssub_overflow(a, b),
            Binary::Mul if may_overflow => self.ins().smul_overflow(a, b),
            Binary::Add => return self.ins().iadd(a, b),
            Binary::Sub => return self.ins().isub(a, b),
            Binary::Mul => return self.ins().imul(a, b),
            Binary::Min => return self.ins().smin(a, b),
            Binary::Max => return self.ins().smax(a, b),
            Binary::Less => return self.compare(IntCC::SignedLessThan, a, b),
            Binary::LessOrEqual => return self.compare(IntCC::SignedLessThanOrEqual, a, b),
            Binary::Equal => return self.compare(IntCC::Equal, a, b),
            Binary::NotEqual => return self.compare(IntCC::NotEqual, a, b),
            Binary::FloorMod if within_a_lap(self.bounds_of(left), self.bounds_of(right)) => {
                return self.wrap(a, b);
            }
            Binary::FloorDiv | Binary::FloorMod => {
                return self.floor(op, (a, b), self.bounds_of(right), may_overflow);
            }
        };
        self.fault_if(overflows);
        value
    }

    /// `a % b` without dividing, for `-b <= a < 2 * b`.
    fn wrap(&mut self, a: Value, b: Value) -> Value {
        // Of the three candidates, the right one is the least that is not negative.
        let (up, down) = (self.ins().iadd(a, b), self.ins().isub(a, b));
        let least = self.ins().umin(a, up);
        self.ins().umin(least, down)
    }

    /// Python's `//` or `%`. The processor's division traps on a zero and on one overflow, so both are tested first.
    fn floor(&mut self, op: Binary, (a, b): (Value, Value), divisor: Bounds, may_overflow: bool) -> Value {
        if divisor.contains(0) {
            let zero = self.ins().icmp_imm_s(IntCC::Equal, b, 0);
            self.fault_if(zero);
        }
        if may_overflow {
            let (least, minus_one) = (
                self.ins().icmp_imm_s(IntCC::Equal, a, i64::MIN),
                self.ins().icmp_imm_s(IntCC::Equal, b, -1),
            );
            let overflows = self.ins().band(least, minus_one);
            self.fault_if(overflows);
        }
        let (remainder, zero) = (self.ins().srem(a, b), self.constant(0));
        let signs = self.ins().bxor(remainder, b);
        let (inexact, opposite) = (
            self.compare(IntCC::NotEqual, remainder, zero),
            self.compare(IntCC::SignedLessThan, signs, zero),
        );
        let rounded_up = self.ins().band(inexact, opposite);
        if op == Binary::FloorDiv {
            let quotient = self.ins().sdiv(a, b);
            self.ins().isub(quotient, rounded_up)
        } else {
            let lap = self.ins().select(rounded_up, b, zero);
            self.ins().iadd(remainder, lap)
        }
    }
}

fn within_a_lap(a: Bounds, b: Bounds) -> bool {
    b.low > 0 && b.high <= u32::MAX.into() && a.low >= -b.low && a.high < 2 * b.low
}
