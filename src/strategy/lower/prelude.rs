//! Calls of the given functions and of Python's `abs`, `min`, `max`, `len` and `range`.

use super::call::{Arguments, Parameter};
use super::value::{Axis, ONE, Value, ZERO};
use super::{Flow, Lowerer};
use crate::strategy::given::Given;
use crate::strategy::ir::{Atom, Binary, Op, Point, Query, Topology, Unary};

impl Lowerer<'_> {
    pub(super) fn call_given(&mut self, given: Given, arguments: Arguments) -> Flow<Value> {
        let name = given.name();
        let wanted = format!("`{name}` needs an integer");
        if matches!(given, Given::Dx | Given::Dy | Given::IsOpen) {
            self.require_coordinates(name)?;
        }
        match given {
            Given::Ghost if arguments.positional.len() == 2 => {
                self.refuse("a start is one cell", "write `Ghost(start=(x, y))`")
            }
            Given::Ghost => {
                let start =
                    Parameter { name: "start", by_position: true, by_name: true, default: Some(Value::NONE) };
                let values = self.match_arguments(name, vec![start], arguments)?;
                self.new_ghost(&values[0])
            }
            Given::Abs | Given::Sign => {
                let [number] = self.exactly(name, ["n"], false, arguments)?;
                let number = self.integer(&number, &wanted)?;
                Ok(Value::int(self.unary(if given == Given::Abs { Unary::Abs } else { Unary::Sign }, number)))
            }
            Given::Dx | Given::Dy | Given::Distance => {
                let [a, b] = self.exactly(name, ["a", "b"], true, arguments)?;
                let (a, b) = (self.point(&a)?, self.point(&b)?);
                Ok(Value::int(match given {
                    Given::Distance => self.distance(a, b),
                    _ => self.offset(usize::from(given == Given::Dy), a, b),
                }))
            }
            Given::Neighbours => {
                let [place] = self.exactly(name, ["place"], false, arguments)?;
                let cell = self.point(&place)?;
                Ok(Value::Neighbours(cell, self.compute(Op::Query(Query::Degree(cell)))))
            }
            Given::IsOpen => {
                let [x, y] = self.exactly(name, ["x", "y"], true, arguments)?;
                let cell = self.point(&Value::sequence(false, vec![x, y]))?;
                Ok(Value::Bool(self.compute(Op::Query(Query::IsOpen(cell)))))
            }
            Given::Len => {
                let [items] = self.exactly(name, ["items"], false, arguments)?;
                self.length(&items).map(Value::int)
            }
            Given::Min | Given::Max | Given::Range if !arguments.named.is_empty() => self.refuse(
                format!("`{name}` takes no named arguments in a strategy"),
                "for `key=`, write a `for` loop that keeps the best so far",
            ),
            Given::Min => self.extreme(Binary::Min, name, &arguments.positional),
            Given::Max => self.extreme(Binary::Max, name, &arguments.positional),
            Given::Range => self.range(&arguments.positional),
            Given::Lemma(_) => self.refuse(
                format!("`{name}` is a decorator"),
                format!("write `@{name}` on the line above a `def`"),
            ),
            Given::Pacman | Given::Width | Given::Height => {
                unreachable!("loading these names gives their values")
            }
        }
    }

    fn exactly<const N: usize>(
        &mut self,
        function: &str,
        names: [&str; N],
        by_name: bool,
        arguments: Arguments,
    ) -> Flow<[Value; N]> {
        let parameters = names.map(|name| Parameter { name, by_position: true, by_name, default: None });
        let values = self.match_arguments(function, parameters.into(), arguments)?;
        Ok(values.try_into().expect("there is a value for each parameter"))
    }

    /// The signed shortest way from `a` to `b` along one axis. Half way round counts as positive.
    fn offset(&mut self, axis: Axis, a: Point, b: Point) -> Atom {
        let straight = self.binary(Binary::Sub, b[axis], a[axis]);
        if !self.wraps(axis) {
            return straight;
        }
        let side = Self::side(axis);
        let ahead = self.binary(Binary::FloorMod, straight, side);
        let twice = self.binary(Binary::Mul, Atom::Const(2), ahead);
        let is_shorter = self.binary(Binary::LessOrEqual, twice, side);
        let behind = self.binary(Binary::Sub, ahead, side);
        self.select(is_shorter, ahead, behind)
    }

    fn distance(&mut self, a: Point, b: Point) -> Atom {
        if !matches!(self.topology, Topology::Lattice(..)) {
            return self.compute(Op::Query(Query::Distance(a, b)));
        }
        let [across, down] = [0, 1].map(|axis| {
            let offset = self.offset(axis, a, b);
            self.unary(Unary::Abs, offset)
        });
        self.binary(Binary::Add, across, down)
    }

    fn range(&mut self, arguments: &[Value]) -> Flow<Value> {
        let bounds = arguments.iter().map(|bound| self.integer(bound, "`range` needs integers"));
        let range = match bounds.collect::<Flow<Vec<_>>>()?[..] {
            [stop] => [ZERO, stop, ONE],
            [start, stop] => [start, stop, ONE],
            [start, stop, step] => [start, stop, step],
            _ => {
                return self
                    .refuse("`range` takes one to three arguments", "it is `range(start, stop, step)`");
            }
        };
        self.ensure(range[2], "a range has a step of 0")?;
        Ok(Value::Range(range))
    }

    /// `min` or `max`. Of equal items, the first wins.
    fn extreme(&mut self, which: Binary, name: &str, arguments: &[Value]) -> Flow<Value> {
        let items = match arguments {
            [only] => match self.present(only)? {
                Value::Sequence(sequence) => sequence.items.clone(),
                Value::Range(range) => {
                    let length = self.length(&Value::Range(range))?;
                    self.ensure(length, &format!("it takes the {name} of an empty range"))?;
                    let last = self.binary(Binary::Sub, length, ONE);
                    vec![Value::int(range[0]), Value::int(self.range_item(range, last))]
                }
                other => {
                    return self.mismatch(
                        &format!("`{name}` of one argument needs a tuple, a list or a range"),
                        &other,
                    );
                }
            },
            _ => arguments.to_vec(),
        };
        let Some((first, rest)) = items.split_first() else {
            return self.refuse(format!("`{name}` has nothing to choose from"), "give it at least one item");
        };
        rest.iter().try_fold(first.clone(), |best, item| {
            self.spend(item.weight())?;
            Ok(match (&best, item) {
                (Value::Bool(a), Value::Bool(b)) => Value::Bool(self.binary(which, *a, *b)),
                (Value::Bool(a) | Value::Int(a, _), Value::Bool(b) | Value::Int(b, _)) => {
                    Value::int(self.binary(which, *a, *b))
                }
                _ => {
                    let (low, high) = if which == Binary::Min { (item, &best) } else { (&best, item) };
                    let is_better = self.ordered(Binary::Less, low, high)?;
                    self.choose(&[(is_better, item)], &best)?
                }
            })
        })
    }
}
