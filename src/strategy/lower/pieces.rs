//! Pieces and cells: reading places, moving pieces, wrapping, and the names of a graph's vertices.

use ruff_python_ast::ExprAttribute;

use super::value::{Axis, ONE, PACMAN, Role, Value, ZERO};
use super::{Flow, Lowerer, Phase};
use crate::base::words::did_you_mean;
use crate::board::{Graph, Shape, VertexName};
use crate::strategy::Side;
use crate::strategy::ir::{Atom, Binary, Op, Point, Step, Var};

const COORDINATE: &str = "a coordinate must be an integer";

impl<'a> Lowerer<'a> {
    pub(super) fn graph(&self) -> Option<&'a Graph> {
        if let Shape::Graph(graph) = self.topology.board()?.shape() { Some(graph) } else { None }
    }

    pub(super) fn require_coordinates(&self, name: &str) -> Flow<()> {
        if self.graph().is_none() {
            return Ok(());
        }
        self.refuse(
            format!("`{name}` has no meaning on a graph, whose vertices have no coordinates"),
            "use `.cell`, `neighbours` and `distance`, as the bundled `chaser` does, or play on a grid or a maze",
        )
    }

    fn wrap(&mut self, axis: Axis, value: &Value) -> Flow<Atom> {
        let coordinate = self.integer(value, COORDINATE)?;
        if !self.topology.wraps()[axis] || value.role() == Role::At(axis) || coordinate == ONE {
            return Ok(coordinate);
        }
        let from_zero = self.binary(Binary::Sub, coordinate, ONE);
        let wrapped = self.binary(Binary::FloorMod, from_zero, self.side(axis));
        Ok(self.binary(Binary::Add, wrapped, ONE))
    }

    /// The value without `None`, if it is a piece or `None`. Using `None` as a piece is an illegal move.
    pub(super) fn piece(&mut self, value: &Value, attribute: &str) -> Flow<Option<Value>> {
        let value = self.narrowed(value);
        if !value.alternatives().iter().all(|one| matches!(one, Value::Piece(_) | Value::None)) {
            return Ok(None);
        }
        let is_none = self.is(&value, &Value::None);
        let is_piece = self.not(is_none);
        self.ensure(is_piece, &format!("it uses None.{attribute}"))?;
        Ok(Some(self.narrowed(&value)))
    }

    fn variable(&self, piece: &Value, axis: Axis) -> Var {
        match *piece {
            Value::Piece(number @ 1..PACMAN) => {
                [self.program.ghosts[number - 1].x, self.program.ghosts[number - 1].y][axis]
            }
            _ => [Var::PACMAN_X, Var::PACMAN_Y][axis],
        }
    }

    fn is_movable(&self, piece: &Value) -> bool {
        (*piece == Value::Piece(PACMAN)) == (self.module.side == Side::Pacman)
    }

    /// The axis of `.x` or `.y`, or nothing for `.cell`.
    fn axis(&self, attribute: &str) -> Flow<Option<Axis>> {
        let axis = ["x", "y"].iter().position(|name| attribute == *name);
        axis.map_or(Ok(None), |_| self.require_coordinates(&format!(".{attribute}")).map(|()| axis))
    }

    /// `.x`, `.y` or `.cell`.
    pub(super) fn place(&mut self, piece: &Value, attribute: &str) -> Flow<Value> {
        let axis = self.axis(attribute)?;
        if self.phase == Phase::Setup {
            let hint = match self.context.call {
                None => "read places in a function; a start or a constant may use `width` and `height`",
                Some(_) => {
                    "do not call this function at the top level: ghostcheck calls `move()` for each turn"
                }
            };
            return self.refuse("the top level runs once, before any piece is placed", hint);
        }
        self.pick(piece, &mut |this, piece| {
            let mut coordinate = |axis| match this.variable(piece, axis) {
                _ if axis == 1 && this.graph().is_some() => ONE,
                var if this.phase == Phase::Turn && this.is_movable(piece) => this.snapshot(var),
                var => Atom::Var(var),
            };
            Ok(match axis {
                Some(axis) => Value::Int(coordinate(axis), Role::At(axis)),
                None => {
                    let point = [0, 1].map(coordinate);
                    this.cell_value(point)
                }
            })
        })
    }

    pub(super) fn cell_value(&self, [x, y]: Point) -> Value {
        match self.graph() {
            Some(_) => Value::Vertex(x),
            None => Value::tuple([Value::Int(x, Role::At(0)), Value::Int(y, Role::At(1))]),
        }
    }

    /// Assigns `.x`, `.y` or `.cell`.
    pub(super) fn move_piece(&mut self, piece: &Value, attribute: &str, value: &Value) -> Flow<()> {
        match (self.phase, self.module.side) {
            (_, Side::Ghosts) if !piece.alternatives().iter().all(|one| self.is_movable(one)) => {
                return self.refuse(
                    "a strategy cannot move Pac-Man",
                    "move only ghosts: every move of his is tried for you",
                );
            }
            (_, Side::Pacman) if !piece.alternatives().iter().all(|one| self.is_movable(one)) => {
                return self.refuse(
                    "Pac-Man's strategy cannot move a ghost",
                    "move only `pacman`: every move of theirs is tried for you",
                );
            }
            (Phase::Lemma, _) => {
                return self.refuse("a lemma cannot move a piece", "a lemma only looks: use local variables");
            }
            (Phase::Setup, _) => {
                let hint = "only `move()` does that, and ghostcheck calls it for you; a first place is `Ghost(start=(1, 1))`";
                return self.refuse("the top level cannot move a piece", hint);
            }
            (Phase::Turn, _) => self.oldest_change = 0,
        }
        let coordinates = match self.axis(attribute)? {
            Some(axis) => vec![(axis, self.wrap(axis, value)?)],
            None => self
                .cell(value, true)?
                .into_iter()
                .enumerate()
                .take(if self.graph().is_some() { 1 } else { 2 })
                .collect(),
        };
        for one in piece.alternatives() {
            let is_this = self.is(piece, one);
            for &(axis, coordinate) in &coordinates {
                let var = self.variable(one, axis);
                self.emit(Step::Set(
                    var,
                    if is_this == ONE {
                        Op::Copy(coordinate)
                    } else {
                        Op::Select(is_this, coordinate, Atom::Var(var))
                    },
                ));
            }
        }
        Ok(())
    }

    /// Warns of a function that is given a ghost, and moves another by its global name.
    pub(super) fn check_other_ghost(&mut self, place: &ExprAttribute, moved: &Value) {
        let (Some(name), Some(call)) = (place.value.as_name_expr(), self.context.call.clone()) else {
            return;
        };
        let is_ghost =
            |value: &Value| value.alternatives().iter().any(|one| matches!(one, Value::Piece(1..PACMAN)));
        let Some(first) = call.arguments.iter().position(is_ghost).filter(|_| is_ghost(moved)) else {
            return;
        };
        let is_given = call.arguments.iter().any(|argument| {
            argument
                .alternatives()
                .iter()
                .filter(|one| **one != Value::None)
                .eq(moved.alternatives().iter().filter(|one| **one != Value::None))
        });
        let parameter = call
            .code
            .parameters()
            .and_then(|parameters| parameters.iter().nth(first))
            .map(|parameter| parameter.name());
        if let (Some(parameter), None, false) = (parameter, self.local(&name.id), is_given) {
            self.warn(
                format!("`{}` takes the ghost `{parameter}`, but moves `{}`", call.name, name.id),
                format!("to move the ghost that it is given, write `{parameter}.{}`", place.attr),
            );
        }
    }

    /// The place of a piece, or a cell.
    pub(super) fn point(&mut self, value: &Value) -> Flow<Point> {
        let cell = match self.piece(value, "cell")? {
            Some(piece) => self.place(&piece, "cell")?,
            None => self.split(value, &mut |this, one| {
                if let Value::Piece(_) = one { this.place(one, "cell") } else { Ok(one.clone()) }
            })?,
        };
        self.cell(&cell, true)
    }

    /// A cell, which `wraps` on the axes that wrap.
    pub(super) fn cell(&mut self, value: &Value, wraps: bool) -> Flow<Point> {
        let point = self.split(value, &mut |this, value| {
            let point = match value {
                Value::None if this.context.is_alternative || this.context.in_loop => {
                    return this.fail("it uses None as a cell");
                }
                _ if this.graph().is_some() => [this.vertex(value)?, ONE],
                Value::Int(_, Role::At(_)) => {
                    return this.refuse(
                        "one coordinate is not a cell",
                        "give the piece itself, as in `dx(red, pacman)`, or both of its coordinates",
                    );
                }
                Value::Int(..) | Value::Text(_) if this.is_guess => return this.refuse_here("", ""),
                Value::Text(_) if this.context.is_alternative => {
                    return this.fail("it uses a string as a cell");
                }
                Value::Items(_) | Value::Object(..) | Value::Iterator(_) => {
                    let pair = this.unpack(value, 2, None)?;
                    let mut coordinate = |axis| {
                        if wraps {
                            this.wrap(axis, &pair[axis])
                        } else {
                            this.integer(&pair[axis], COORDINATE)
                        }
                    };
                    [coordinate(0)?, coordinate(1)?]
                }
                _ => return this.not_a_sequence("a cell of this board is a tuple `(x, y)`", value),
            };
            Ok(Value::tuple(point.map(Value::int)))
        })?;
        let atoms = point.atoms();
        Ok([atoms[1], atoms[3]])
    }

    /// The x of a vertex, or of the vertex with this name. A run-time name that is no vertex's gives no cell.
    pub(super) fn vertex(&mut self, value: &Value) -> Flow<Atom> {
        let graph = self.graph().expect("only a graph has vertices");
        let wanted = match value {
            Value::Vertex(x) => return Ok(*x),
            Value::Int(Atom::Const(number), _) => Some(VertexName::Number(*number)),
            Value::Text(text) => Some(VertexName::Text(text.to_string())),
            Value::Int(..) => None,
            _ => return self.mismatch("a cell of a graph is a vertex, or a vertex's name", value),
        };
        self.spend(graph.vertices() as usize / 16)?;
        let names = (0..graph.vertices()).map(|vertex| (graph.name(vertex), i64::from(vertex) + 1));
        if let Some(wanted) = wanted {
            return match names.into_iter().find(|(name, _)| *name == wanted) {
                Some((_, x)) => Ok(Atom::Const(x)),
                None if self.context.is_alternative || self.context.in_loop && value.number().is_some() => {
                    Ok(ZERO)
                }
                None => self.unknown_vertex(graph, wanted),
            };
        }
        let table: Vec<_> = names
            .filter_map(
                |(name, x)| if let VertexName::Number(number) = name { Some((number, x)) } else { None },
            )
            .collect();
        let is_shifted = table.len() == graph.vertices() as usize
            && table.windows(2).all(|pair| pair[0].0.checked_add(1) == Some(pair[1].0));
        self.look_up(value.number().expect("it is an integer"), &table, (!is_shifted).then_some(0))
    }

    fn unknown_vertex(&self, graph: &Graph, wanted: VertexName) -> Flow<Atom> {
        let spelled = |name: VertexName| match name {
            VertexName::Number(number) => number.to_string(),
            VertexName::Text(text) => format!("\"{text}\""),
        };
        let (is_text, name) = (matches!(wanted, VertexName::Text(_)), spelled(wanted));
        let known: Vec<String> = (0..graph.vertices().min(10_000)).map(|v| spelled(graph.name(v))).collect();
        let more = if known.len() > 5 { ", ..." } else { "." };
        let near =
            if is_text { did_you_mean(&name, known.iter().map(String::as_str)) } else { String::new() };
        let hint = format!("its vertices are {}{more}{near}", known[..known.len().min(5)].join(", "));
        self.refuse(format!("the graph has no vertex {name}"), hint)
    }
}
