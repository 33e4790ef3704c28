//! Pieces and cells: reading places, moving ghosts, wrapping, and the names of a graph's vertices.

use ruff_python_ast::ExprAttribute;

use super::flow::Fact;
use super::value::{Axis, ONE, Pieces, Role, Value};
use super::{Flow, Lowerer, Phase};
use crate::base::words::did_you_mean;
use crate::board::{Graph, VertexName};
use crate::strategy::ir::{Atom, Binary, Op, Point, Query, Step, Topology, Var};

/// A piece that is not `None`: its code, and the codes that it may have.
pub type Owner = (Atom, Pieces);

impl<'a> Lowerer<'a> {
    pub(super) fn side(axis: Axis) -> Atom {
        Atom::Var([Var::WIDTH, Var::HEIGHT][axis])
    }

    pub(super) fn wraps(&self, axis: Axis) -> bool {
        match self.topology {
            Topology::Lattice(x, y) | Topology::Maze(x, y) => [x, y][axis],
            Topology::Graph(_) => false,
        }
    }

    fn graph(&self) -> Option<&'a Graph> {
        if let Topology::Graph(graph) = self.topology { Some(graph) } else { None }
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

    pub(super) fn wrap(&mut self, axis: Axis, coordinate: Atom, role: Role) -> Atom {
        if !self.wraps(axis) || role == Role::At(axis) || coordinate == ONE {
            return coordinate;
        }
        let from_zero = self.binary(Binary::Sub, coordinate, ONE);
        let wrapped = self.binary(Binary::FloorMod, from_zero, Self::side(axis));
        self.binary(Binary::Add, wrapped, ONE)
    }

    /// Evaluates the `g` of `g.x`.
    pub(super) fn owner(&mut self, place: &'a ExprAttribute) -> Flow<Owner> {
        let value = self.expression(&place.value)?;
        let Value::Piece(atom, pieces) = value else {
            let message =
                format!("only a ghost or `pacman` has `.{}`, but this is {}", place.attr, value.describe());
            return self.refuse(message, "on a grid or a maze a cell is a tuple: write `x, y = cell`");
        };
        let owner = self.not_none(atom, pieces, &place.attr)?;
        if let Some(name) = place.value.as_name_expr() {
            self.learn(&Fact::Truthy(&name.id), true);
        }
        Ok(owner)
    }

    fn not_none(&mut self, atom: Atom, pieces: Pieces, attribute: &str) -> Flow<Owner> {
        if pieces.meets(Pieces::NONE) {
            self.ensure(pieces.code(atom), &format!("it uses None.{attribute}"))?;
        }
        Ok((atom, pieces.without(Pieces::NONE)))
    }

    fn variable(&self, code: i64, axis: Axis) -> Var {
        match self.program.ghosts.get(code as usize - 1) {
            Some(ghost) => [ghost.x, ghost.y][axis],
            None => [Var::PACMAN_X, Var::PACMAN_Y][axis],
        }
    }

    fn coordinate(&mut self, (atom, pieces): Owner, axis: Axis) -> Flow<Atom> {
        if self.phase == Phase::Setup {
            let advice = match self.frames.is_empty() {
                true => "read places in a function; a start or a constant may use `width` and `height`",
                false => {
                    "do not call this function at the top level: ghostcheck calls `move()` for each turn"
                }
            };
            return self.refuse("the top level runs once, before any piece is placed", advice);
        }
        if axis == 1 && self.graph().is_some() {
            return Ok(ONE);
        }
        let mut codes = pieces.codes().rev();
        let mut chosen = self.snapshot(self.variable(codes.next().expect("a piece is somebody"), axis));
        for code in codes {
            let is_this = self.binary(Binary::Equal, atom, Atom::Const(code));
            let place = self.snapshot(self.variable(code, axis));
            chosen = self.select(is_this, place, chosen);
        }
        Ok(chosen)
    }

    /// The axis of `.x` or `.y`, or nothing for `.cell`.
    fn axis(&self, place: &ExprAttribute) -> Flow<Option<Axis>> {
        let axis = ["x", "y"].iter().position(|name| place.attr.as_str() == *name);
        if axis.is_some() {
            self.require_coordinates(&format!(".{}", place.attr))?;
        }
        Ok(axis)
    }

    pub(super) fn attribute(&mut self, place: &ExprAttribute, owner: Owner) -> Flow<Value> {
        if let Some(axis) = self.axis(place)? {
            return Ok(Value::Int(self.coordinate(owner, axis)?, Role::At(axis)));
        }
        let point = [self.coordinate(owner, 0)?, self.coordinate(owner, 1)?];
        Ok(self.cell_value(point))
    }

    fn cell_value(&self, [x, y]: Point) -> Value {
        match self.graph() {
            Some(_) => Value::Vertex(x),
            None => Value::sequence(false, vec![Value::Int(x, Role::At(0)), Value::Int(y, Role::At(1))]),
        }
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

    /// Assigns `.x`, `.y` or `.cell`.
    pub(super) fn move_piece(&mut self, place: &ExprAttribute, owner: Owner, value: &Value) -> Flow<()> {
        if self.module.side == crate::strategy::Side::Pacman {
            if owner.1.has_ghost() {
                return self.refuse(
                    "Pac-Man's strategy cannot move a ghost",
                    "move only `pacman`: every move of theirs is tried for you",
                );
            }
        } else if owner.1.meets(Pieces::PACMAN) {
            return self.refuse(
                "a strategy cannot move Pac-Man",
                "move only ghosts: every move of his is tried for you",
            );
        }
        self.require_turn("move a ghost")?;
        self.check_other_ghost(place, owner);
        if let Some(axis) = self.axis(place)? {
            let coordinate = self.integer(value, "a coordinate must be an integer")?;
            let coordinate = self.wrap(axis, coordinate, value.role());
            self.set_coordinate(owner, axis, coordinate);
        } else {
            let [x, y] = self.cell(value)?;
            self.set_coordinate(owner, 0, x);
            if self.graph().is_none() {
                self.set_coordinate(owner, 1, y);
            }
        }
        Ok(())
    }

    fn set_coordinate(&mut self, (atom, pieces): Owner, axis: Axis, coordinate: Atom) {
        for code in pieces.codes() {
            let var = self.variable(code, axis);
            if pieces.single().is_some() {
                self.set(var, coordinate);
            } else {
                let is_this = self.binary(Binary::Equal, atom, Atom::Const(code));
                self.emit(Step::Set(var, Op::Select(is_this, coordinate, Atom::Var(var))));
            }
        }
    }

    /// Warns of a function that is given a ghost, and moves another by its global name.
    fn check_other_ghost(&mut self, place: &ExprAttribute, (_, moved): Owner) {
        let (Some(name), Some(frame)) = (place.value.as_name_expr(), self.frames.last()) else { return };
        let given =
            |argument: &Value| if let Value::Piece(_, pieces) = *argument { pieces } else { Pieces::NONE };
        let Some(first) = frame.arguments.iter().position(|argument| given(argument).has_ghost()) else {
            return;
        };
        let is_given = frame.arguments.iter().any(|argument| given(argument).without(Pieces::NONE) == moved);
        if self.slot(&name.id).is_none() && !is_given {
            let definition = self.functions[frame.function].definition;
            let parameter =
                definition.parameters.iter().nth(first).expect("each argument has a parameter").name();
            self.warn(
                format!("`{}` takes the ghost `{parameter}`, but moves `{}`", definition.name, name.id),
                format!("to move the ghost that it is given, write `{parameter}.{}`", place.attr),
            );
        }
    }

    /// The place of a piece, or a cell.
    pub(super) fn point(&mut self, value: &Value) -> Flow<Point> {
        let Value::Piece(atom, pieces) = *value else { return self.cell(value) };
        let owner = self.not_none(atom, pieces, "cell")?;
        Ok([self.coordinate(owner, 0)?, self.coordinate(owner, 1)?])
    }

    /// A cell, wrapped on the axes that wrap.
    fn cell(&mut self, value: &Value) -> Flow<Point> {
        let (point, roles) = self.unwrapped_cell(value)?;
        Ok([0, 1].map(|axis| self.wrap(axis, point[axis], roles[axis])))
    }

    pub(super) fn unwrapped_cell(&mut self, value: &Value) -> Flow<(Point, [Role; 2])> {
        let value = self.present(value)?;
        if self.graph().is_some() {
            return Ok(([self.vertex(&value)?, ONE], [Role::Plain; 2]));
        }
        if let Value::Sequence(pair) = &value
            && let [x, y] = &pair.items[..]
        {
            let wanted = "a coordinate must be an integer";
            return Ok(([self.integer(x, wanted)?, self.integer(y, wanted)?], [x.role(), y.role()]));
        }
        if let Value::Int(_, Role::At(_)) = value {
            let advice = "give the piece itself, as in `dx(red, pacman)`, or both of its coordinates";
            return self.refuse("one coordinate is not a cell", advice);
        }
        self.mismatch("a cell of this board is a tuple `(x, y)`", &value)
    }

    /// The x of a vertex, or of the vertex with this name. A run-time name that is no vertex's gives no cell.
    pub(super) fn vertex(&mut self, value: &Value) -> Flow<Atom> {
        let graph = self.graph().expect("only a graph has vertices");
        if let Value::Vertex(x) = *value {
            return Ok(x);
        }
        let (Value::Int(key, _) | Value::Text(key, _)) = *value else {
            return self.mismatch("a cell of a graph is a vertex, or a vertex's name", value);
        };
        self.spend(graph.vertices() as usize / 16)?;
        let key_of = |name: VertexName| match (name, value) {
            (VertexName::Number(number), Value::Int(..)) => Some(number),
            (VertexName::Text(text), Value::Text(..)) => {
                self.text_indexes.get(&*text).map(|&index| index as i64)
            }
            _ => None,
        };
        let table: Vec<(i64, i64)> =
            (0..graph.vertices()).filter_map(|v| Some((key_of(graph.name(v))?, i64::from(v) + 1))).collect();
        if let Atom::Const(key) = key {
            let found = table.iter().find(|(known, _)| *known == key);
            return found
                .map_or_else(|| self.unknown_vertex(graph, key, value), |&(_, x)| Ok(Atom::Const(x)));
        }
        let shift = |&(name, x): &(i64, i64)| x.checked_sub(name);
        match table.first().and_then(shift) {
            Some(first)
                if table.len() == graph.vertices() as usize
                    && table.iter().all(|row| shift(row) == Some(first)) =>
            {
                Ok(self.binary(Binary::Add, key, Atom::Const(first)))
            }
            _ => self.look_up(key, &table, 0),
        }
    }

    fn unknown_vertex(&self, graph: &Graph, key: i64, value: &Value) -> Flow<Atom> {
        let spelled = |name: VertexName| match name {
            VertexName::Number(number) => number.to_string(),
            VertexName::Text(text) => format!("\"{text}\""),
        };
        let name = spelled(match value {
            Value::Text(..) => VertexName::Text(self.module.texts[key as usize].clone()),
            _ => VertexName::Number(key),
        });
        let known: Vec<String> = (0..graph.vertices().min(10_000)).map(|v| spelled(graph.name(v))).collect();
        let more = if known.len() > 5 { ", ..." } else { "." };
        let near = if let Value::Text(..) = value {
            did_you_mean(&name, known.iter().map(String::as_str))
        } else {
            String::new()
        };
        let advice = format!("its vertices are {}{more}{near}", known[..known.len().min(5)].join(", "));
        self.refuse(format!("the graph has no vertex {name}"), advice)
    }
}
