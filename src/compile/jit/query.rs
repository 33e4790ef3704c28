//! The code that turns points into cells and back, and asks the board about them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::callbacks::{self, Callback, NO};
use super::lower::Lowering;
use crate::board::Shape;
use crate::strategy::ir::{Point, Query};

impl Lowering<'_> {
    pub fn query(&mut self, query: Query) -> Value {
        match query {
            Query::IsOpen(point) => {
                let point = point.map(|atom| self.atom(atom));
                self.is_open(point)
            }
            Query::Distance(from, to) => {
                let (from, to) = (self.cell_of(from), self.cell_of(to));
                self.ask(callbacks::distance, from, to)
            }
            Query::Degree(point) => {
                let cell = self.cell_of(point);
                self.ask(callbacks::degree, cell, cell)
            }
            Query::NeighbourX(point, index) | Query::NeighbourY(point, index) => {
                let (cell, index) = (self.cell_of(point), self.atom(index));
                let neighbour = self.ask_or_fault(callbacks::neighbour, cell, index);
                self.point(neighbour)[usize::from(matches!(query, Query::NeighbourY(..)))]
            }
        }
    }

    /// The coordinates of a cell.
    pub fn point(&mut self, cell: Value) -> [Value; 2] {
        let square = if self.is_maze() { self.ask(callbacks::square_of, cell, cell) } else { cell };
        let (width, height) = self.interpreter.board.size();
        let (row, column) = self.divide(square, u64::from(width) * u64::from(height), width.into());
        [column, row].map(|value| self.ins().iadd_imm_s(value, 1))
    }

    /// The cell at a point. It faults where there is none.
    pub fn cell(&mut self, point: [Value; 2]) -> Value {
        let (square, outside) = self.square(point);
        outside.into_iter().for_each(|outside| self.fault_if(outside));
        if self.is_maze() { self.ask_or_fault(callbacks::cell_on, square, square) } else { square }
    }

    pub fn ask_or_fault(&mut self, callback: Callback, a: Value, b: Value) -> Value {
        let answer = self.ask(callback, a, b);
        let none = self.ins().icmp_imm_s(IntCC::Equal, answer, NO);
        self.fault_if(none);
        answer
    }

    fn cell_of(&mut self, point: Point) -> Value {
        let point = point.map(|atom| self.atom(atom));
        self.cell(point)
    }

    fn is_open(&mut self, point: [Value; 2]) -> Value {
        let (square, [beside, beyond]) = self.square(point);
        let (outside, zero, no) = (self.ins().bor(beside, beyond), self.constant(0), self.constant(NO));
        let inner = self.ins().select(outside, zero, square);
        let cell = if self.is_maze() { self.ask(callbacks::cell_on, inner, inner) } else { inner };
        let cell = self.ins().select(outside, no, cell);
        self.compare(IntCC::NotEqual, cell, no)
    }

    /// A point's number in reading order, and for each axis whether it lies off the board.
    fn square(&mut self, point: [Value; 2]) -> (Value, [Value; 2]) {
        let (width, height) = self.interpreter.board.size();
        let [column, row] = point.map(|value| self.ins().iadd_imm_s(value, -1));
        let outside = [(column, width), (row, height)].map(|(value, side)| {
            self.ins().icmp_imm_s(IntCC::UnsignedGreaterThanOrEqual, value, i64::from(side))
        });
        let above = self.ins().imul_imm_s(row, i64::from(width));
        (self.ins().iadd(above, column), outside)
    }

    fn is_maze(&self) -> bool {
        matches!(self.interpreter.board.shape(), Shape::Maze(_))
    }
}
