//! The given functions that ask about the board. On a lattice they are plain arithmetic.

use super::call::Arguments;
use super::value::{Axis, Collection, Entry, ONE, Value};
use super::{Flow, Lowerer};
use crate::strategy::Bounds;
use crate::strategy::ir::{Atom, Binary, Op, Point, Query, Unary, Var};

impl Lowerer<'_> {
    /// The board's width or height, which is a constant where the board is known.
    pub(super) fn side(&self, axis: Axis) -> Atom {
        match self.topology.board().map(|board| board.size()) {
            Some((width, height)) => Atom::Const([width, height][axis].into()),
            None => Atom::Var([Var::WIDTH, Var::HEIGHT][axis]),
        }
    }

    /// The coordinates that a cell may have.
    pub(super) fn span(&self, axis: Axis) -> Bounds {
        Bounds::new(1, if let Atom::Const(side) = self.side(axis) { side } else { u32::MAX.into() })
    }

    pub(super) fn query_estimate(&self, query: Query) -> Bounds {
        let Some(board) = self.topology.board() else { return Bounds::new(0, u32::MAX.into()) };
        match query {
            Query::IsOpen(_) => Bounds::new(0, 1),
            Query::Distance(..) => Bounds::new(0, board.cells().into()),
            Query::Degree(_) => {
                let most = || (0..board.cells()).map(|cell| board.neighbours(cell).len()).max().unwrap_or(0);
                Bounds::new(
                    0,
                    if self.graph().is_some() { *self.declared.degree.get_or_init(most) as i64 } else { 4 },
                )
            }
            Query::NeighbourX(..) => self.span(0),
            Query::NeighbourY(..) => self.span(1),
        }
    }

    pub(super) fn call_geometry(&mut self, name: &str, arguments: Arguments) -> Flow<Value> {
        if matches!(name, "dx" | "dy" | "is_open") {
            self.require_coordinates(name)?;
        }
        match name {
            "neighbours" => {
                let [place] = self.exactly(name, ["place"], false, arguments)?;
                self.point(&place).and_then(|cell| self.neighbours(cell))
            }
            "is_open" => {
                let place = self.exactly(name, ["x", "y"], true, arguments)?;
                self.point(&Value::tuple(place)).map(|cell| Value::Bool(self.is_open(cell)))
            }
            _ => {
                let [a, b] = self.exactly(name, ["a", "b"], true, arguments)?;
                let (a, b) = (self.point(&a)?, self.point(&b)?);
                Ok(Value::int(if name == "distance" {
                    self.distance(a, b)
                } else {
                    self.offset(usize::from(name == "dy"), a, b)
                }))
            }
        }
    }

    fn is_open(&mut self, cell: Point) -> Atom {
        match (cell, self.topology.board()) {
            ([Atom::Const(x), Atom::Const(y)], Some(board)) => {
                Atom::Const(board.cell_at(x, y).is_some().into())
            }
            _ => self.compute(Op::Query(Query::IsOpen(cell))),
        }
    }

    /// The signed shortest way from `a` to `b` along one axis. Half way round counts as positive.
    fn offset(&mut self, axis: Axis, a: Point, b: Point) -> Atom {
        let straight = self.binary(Binary::Sub, b[axis], a[axis]);
        if !self.topology.wraps()[axis] {
            return straight;
        }
        let side = self.side(axis);
        let ahead = self.binary(Binary::FloorMod, straight, side);
        let twice = self.binary(Binary::Mul, Atom::Const(2), ahead);
        let is_shorter = self.binary(Binary::LessOrEqual, twice, side);
        let behind = self.binary(Binary::Sub, ahead, side);
        self.select(is_shorter, ahead, behind)
    }

    fn distance(&mut self, a: Point, b: Point) -> Atom {
        if !self.topology.is_lattice() {
            return self.compute(Op::Query(Query::Distance(a, b)));
        }
        let [across, down] = [0, 1].map(|axis| {
            let offset = self.offset(axis, a, b);
            self.unary(Unary::Abs, offset)
        });
        self.binary(Binary::Add, across, down)
    }

    pub(super) fn neighbour(&mut self, cell: Point, index: Atom) -> Value {
        let x = self.compute(Op::Query(Query::NeighbourX(cell, index)));
        let y = if self.graph().is_some() {
            ONE
        } else {
            self.compute(Op::Query(Query::NeighbourY(cell, index)))
        };
        self.cell_value([x, y])
    }

    /// In reading order.
    fn neighbours(&mut self, cell: Point) -> Flow<Value> {
        if !self.topology.is_lattice() {
            return Ok(Value::Neighbours(cell, self.compute(Op::Query(Query::Degree(cell)))));
        }
        // The query fails, and names the point.
        let is_open = self.is_open(cell);
        let is_outside = self.not(is_open);
        self.when(is_outside, |this| {
            this.compute(Op::Query(Query::Degree(cell)));
            Ok(())
        })?;
        let ([left, right], [up, down]) = (self.along(0, cell), self.along(1, cell));
        let list = |entries: [&Entry; 4]| Value::items(Collection::Tuple, entries.map(Entry::clone));
        let mut orders = Vec::new();
        if self.topology.wraps()[1] {
            orders.push((self.binary(Binary::Equal, cell[1], ONE), list([&left, &right, &up, &down])));
            orders
                .push((self.binary(Binary::Equal, cell[1], self.side(1)), list([&up, &down, &left, &right])));
        }
        orders.push((ONE, list([&up, &left, &right, &down])));
        self.choose(&orders)
    }

    /// The two neighbours along one axis, the one with the lower coordinate first.
    fn along(&mut self, axis: Axis, cell: Point) -> [Entry; 2] {
        let (at, side) = (cell[axis], self.side(axis));
        let mut guards = [self.binary(Binary::Less, ONE, at), self.binary(Binary::Less, at, side)];
        let mut steps = [Binary::Sub, Binary::Add].map(|step| self.binary(step, at, ONE));
        if self.topology.wraps()[axis] {
            let (back, on) = (self.select(guards[0], steps[0], side), self.select(guards[1], steps[1], ONE));
            steps = [Binary::Min, Binary::Max].map(|which| self.binary(which, back, on));
            guards = [1, 2].map(|least| self.binary(Binary::Less, Atom::Const(least), side));
        }
        [0, 1].map(|way| {
            (
                guards[way],
                self.cell_value(if axis == 0 { [steps[way], cell[1]] } else { [cell[0], steps[way]] }),
            )
        })
    }
}
