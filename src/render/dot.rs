//! The automaton of the Pac-Man report in DOT, with both sides' turns as states.
//!
//! A ghosts' turn is an ε-move, Pac-Man's moves carry their names, and captures are the final states.

use std::collections::HashMap;

use petgraph::algo::kosaraju_scc;
use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::verification::python;
use crate::base::words::{grouped, printable};
use crate::base::{Budget, Lease, Limit};
use crate::board::{Board, Cell, Shape};
use crate::report::unless_limit;
use crate::strategy::{Interpreter, Position, Starts};

/// Graphviz takes minutes to lay out a tenth of this.
const MAX_STATES: usize = 100_000;

/// What a state and a move take in the graph and in the text, when every table has just doubled.
const BYTES_PER_STATE: usize = 768;
const BYTES_PER_MOVE: usize = 192;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum State {
    GhostsToMove(Position),
    PacmanToMove(Position),
    Capture(Position),
    Illegal(String),
}

/// The states found so far, with their moves.
struct StateGraph {
    graph: DiGraph<State, String>,
    nodes: HashMap<State, NodeIndex>,
    lease: Lease,
}

impl StateGraph {
    fn node(&mut self, state: State) -> Result<NodeIndex, Limit> {
        if self.nodes.len() > MAX_STATES {
            let most = grouped(MAX_STATES as u64);
            return Err(Limit::Other(format!(
                "the automaton has more than {most} states, too many to draw: take a smaller board or one --start"
            )));
        }
        self.lease.cover(self.nodes.len() * BYTES_PER_STATE + self.graph.edge_count() * BYTES_PER_MOVE)?;
        Ok(*self.nodes.entry(state).or_insert_with_key(|state| self.graph.add_node(state.clone())))
    }
}

/// Every state that `starts` reach, with the states and moves that lie on cycles in heavy red.
pub fn dot(name: &str, interpreter: &Interpreter, starts: &Starts, budget: &Budget) -> Result<String, Limit> {
    let mut automaton = StateGraph { graph: DiGraph::new(), nodes: HashMap::new(), lease: budget.lease() };
    for start in starts.positions(interpreter) {
        automaton.node(State::GhostsToMove(start))?;
    }
    let start_count = automaton.graph.node_count();
    let mut next = 0;
    while let Some(state) = automaton.graph.node_weight(NodeIndex::new(next)) {
        budget.check_time()?;
        for (label, target) in moves(interpreter, state)? {
            let target = automaton.node(target)?;
            automaton.graph.add_edge(NodeIndex::new(next), target, label);
        }
        next += 1;
    }

    let graph = &automaton.graph;
    let mut cycle_of = vec![None; graph.node_count()];
    for (index, component) in
        kosaraju_scc(graph).iter().enumerate().filter(|(_, component)| component.len() > 1)
    {
        component.iter().for_each(|node| cycle_of[node.index()] = Some(index));
    }
    const HEAVY: &str = ", color=\"#c1121f\", penwidth=3";
    let edge = |_, edge: petgraph::graph::EdgeReference<String>| {
        let (from, to) = (cycle_of[edge.source().index()], cycle_of[edge.target().index()]);
        let dashed = if let State::GhostsToMove(_) = graph[edge.source()] { ", style=dashed" } else { "" };
        format!(
            "label={}{dashed}{}",
            quoted(edge.weight()),
            if from.is_some() && from == to { HEAVY } else { "" }
        )
    };
    let node = |_, (index, state): (NodeIndex, &State)| {
        let (shape, label) = match state {
            State::GhostsToMove(position) => ("box", describe(interpreter, position)),
            State::PacmanToMove(position) => ("ellipse", describe(interpreter, position)),
            State::Capture(position) => ("ellipse, peripheries=2", describe(interpreter, position)),
            State::Illegal(why) => ("octagon", format!("illegal:\n{why}")),
        };
        let start = if index.index() < start_count { ", style=filled, fillcolor=\"#e5e5e5\"" } else { "" };
        format!(
            "shape={shape}, label={}{start}{}",
            quoted(&label),
            if cycle_of[index.index()].is_some() { HEAVY } else { "" }
        )
    };
    let title = format!(
        "{} on {}, rules: {}\nbox: ghosts to move (grey: a start); ellipse: Pac-Man to move; double line: capture; heavy line: on a cycle",
        printable(name),
        interpreter.board.title(),
        interpreter.rules
    );
    let body = Dot::with_attr_getters(
        graph,
        &[Config::GraphContentOnly, Config::NodeNoLabel, Config::EdgeNoLabel],
        &edge,
        &node,
    );
    let font = "fontname=\"Helvetica\"";
    Ok(format!(
        "digraph {{\n    graph [label={}, labelloc=t, rankdir=LR, {font}]\n    node [{font}]\n    edge [{font}]\n{body:?}}}\n",
        quoted(&title)
    ))
}

fn moves(interpreter: &Interpreter, state: &State) -> Result<Vec<(String, State)>, Limit> {
    let is_caught = |ghosts: &[Cell], pacman| interpreter.rules.is_caught(interpreter.board, ghosts, pacman);
    let or_capture = |position: Position, free: fn(Position) -> State| {
        if is_caught(&position.ghosts, position.pacman) { State::Capture(position) } else { free(position) }
    };
    Ok(match state {
        State::GhostsToMove(position) => {
            let target = match interpreter.answer(position) {
                Ok(moved) => or_capture(moved, State::PacmanToMove),
                Err(fault) => State::Illegal(printable(&unless_limit(fault)?.to_string())),
            };
            vec![("ε".into(), target)]
        }
        State::PacmanToMove(position) => {
            let Position { ghosts, pacman, .. } = position;
            let mut cells = interpreter.rules.pacman_targets(interpreter.board, ghosts, *pacman);
            // Captures come last, in the order of the ghosts.
            cells.sort_by_key(|&cell| ghosts.iter().position(|&ghost| is_caught(&[ghost], cell)));
            let reply = |to| {
                (
                    direction(interpreter.board, *pacman, to),
                    or_capture(Position { pacman: to, ..position.clone() }, State::GhostsToMove),
                )
            };
            cells.into_iter().map(reply).collect()
        }
        State::Capture(_) | State::Illegal(_) => Vec::new(),
    })
}

fn direction(board: &Board, from: Cell, to: Cell) -> String {
    if from == to {
        "stay".into()
    } else if matches!(board.shape(), Shape::Graph(_)) || !board.neighbours(from).contains(&to) {
        format!("to {}", board.label(to))
    } else {
        super::style::heading(board, from, to).1.into()
    }
}

fn describe(interpreter: &Interpreter, position: &Position) -> String {
    let ghosts = interpreter.program.ghosts.iter().map(|ghost| ghost.name.as_str()).zip(&position.ghosts);
    let pieces = ghosts
        .chain([("Pac-Man", &position.pacman)])
        .map(|(name, &cell)| format!("{name} {}", interpreter.board.label(cell)));
    let memory = interpreter
        .memory_json(position)
        .into_iter()
        .map(|(name, value)| format!("{name} = {}", python(&value)));
    pieces.chain(memory).collect::<Vec<_>>().join("\n")
}

/// A DOT string that shows `text` as it is. Graphviz reads backslashes and HTML entities in labels.
pub(super) fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n")
    )
}
