//! Solved arenas for other tools: `paritysol` files, products in PGSolver's format, and DOT.

use std::io::{self, Write};

use super::arena::{condition, name};
use super::dot_string;
use crate::report::game::arena::{ArenaReport, ArenaSolution, Condition, ProductState, Strategies};

/// The fill and the line of each player's region. Colour-blind readers can tell them apart.
const COLOURS: [(&str, &str); 2] = [("#cfe3f5", "#0072b2"), ("#fbe0c3", "#d55e00")];

fn product_states(solution: &ArenaSolution) -> &[ProductState] {
    if let Strategies::Product(states) = &solution.strategies { states } else { &[] }
}

/// The regions and strategies, under a header that gives the highest id. A product's ids are its states' indices.
pub fn solution(report: &ArenaReport, solution: &ArenaSolution, out: &mut dyn Write) -> io::Result<()> {
    let (ids, states) = (&report.names.ids, product_states(solution));
    let row = |at: usize| match &solution.strategies {
        Strategies::Positional(choices) => (ids[at], solution.winners[at], choices[at]),
        Strategies::Product(states) => (at as u32, states[at].winner, states[at].next),
    };
    let rows = ids.len().max(states.len());
    writeln!(out, "paritysol {};", row(rows - 1).0)?;
    (0..rows).map(row).try_for_each(|(id, winner, next)| match next {
        Some(next) => writeln!(out, "{id} {winner} {next};"),
        None => writeln!(out, "{id} {winner};"),
    })
}

/// The product as a max-parity game. Its dead ends become loops, which every tool reads.
pub fn product(report: &ArenaReport, solution: &ArenaSolution, out: &mut dyn Write) -> io::Result<()> {
    let start = report.names.vertex(solution.start).expect("the start is a vertex");
    writeln!(out, "parity {};\nstart {start};", solution.graph.len() - 1)?;
    for (at, (vertex, ProductState { id, memory, .. })) in
        solution.graph.iter().zip(product_states(solution)).enumerate()
    {
        let successors: Vec<String> = vertex.successors.iter().map(u32::to_string).collect();
        let successors = if successors.is_empty() { at.to_string() } else { successors.join(",") };
        writeln!(out, "{at} {} {} {successors} \"{id}[{memory}]\";", vertex.priority, vertex.solved_owner)?;
    }
    Ok(())
}

/// Player 0's vertices are round and player 1's square. A vertex and its winning move have the winner's colour.
pub fn dot(report: &ArenaReport, solution: &ArenaSolution, out: &mut dyn Write) -> io::Result<()> {
    let key = "round: player 0 moves; square: player 1 moves; blue: player 0 wins; orange: player 1 wins";
    let legend = dot_string(&[condition(&report.objective), key.to_owned()]);
    writeln!(out, "digraph arena {{\n  label={legend};\n  node [style=filled];")?;
    let start = report.names.vertex(solution.start);
    for (at, vertex) in solution.graph.iter().enumerate() {
        let state = product_states(solution).get(at);
        let (id, winner) = state
            .map_or_else(|| (report.names.ids[at], solution.winners[at]), |state| (state.id, state.winner));
        let mut label = vec![name(report, id)];
        label.extend(state.map(|state| format!("memory {}", state.memory)));
        match report.objective {
            Condition::MaxParity | Condition::MinParity => {
                label.push(format!("priority {}", vertex.priority))
            }
            Condition::Buchi(_) if vertex.priority == 2 => label.push("recurring".into()),
            _ => {}
        }
        label.extend(vertex.distance.map(|distance| format!("distance {distance}")));
        let (label, (fill, line)) = (dot_string(&label), COLOURS[usize::from(winner)]);
        let shape = if vertex.owner == 0 { "ellipse" } else { "box" };
        let border = if start == Some(at as u32) { ", peripheries=2" } else { "" };
        writeln!(out, "  {at} [label={label}, shape={shape}, fillcolor=\"{fill}\"{border}];")?;
        for &next in &vertex.successors {
            match vertex.winning_move == Some(next) {
                true => writeln!(out, "  {at} -> {next} [color=\"{line}\", penwidth=3];")?,
                false => writeln!(out, "  {at} -> {next} [color=\"#777777\"];")?,
            }
        }
    }
    writeln!(out, "}}")
}
