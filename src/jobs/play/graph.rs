//! Builds the game graph of a person against an opponent, and solves it by retrograde analysis.
//!
//! Unlike the automaton, the graph goes on past illegal moves, so its hints can lead a person to one.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexSet;

use super::Opponent;
use crate::base::{Budget, Limit};
use crate::board::Cell;
use crate::report::{GameAnswer, GameGraph, Outlook, TurnAccount};
use crate::strategy::{Explanation, Position, Side};

/// What a position takes in the growing lists here and in a page's columns, without its ghosts and its memory.
const BYTES_PER_POSITION: usize = 512;
const BYTES_PER_EDGE: usize = 16;
const BYTES_PER_LISTED_MOVE: usize = 48;

/// A position may have many moves, so the edges are limited too: to this many for each position allowed.
const EDGES_PER_POSITION: usize = 16;

/// The graph of all that `openings` lead to, unless it has more than `most` positions.
pub fn explore(
    opponent: &Opponent,
    openings: impl Iterator<Item = Position>,
    most: usize,
    budget: &Budget,
) -> Result<Option<GameGraph>, Limit> {
    let mut graph = GameGraph {
        positions: IndexSet::new(),
        answers: Vec::new(),
        accounts: Vec::new(),
        move_sets: IndexSet::new(),
        has_long_moves: false,
        lease: budget.lease(),
    };
    let sample = opponent.start(&[], 0);
    let position_bytes = BYTES_PER_POSITION + 16 * (opponent.names.len() + sample.memory.len());
    for opening in openings.take(most + 1) {
        graph.positions.insert(opening);
        graph.lease.cover(graph.positions.len() * position_bytes)?;
    }
    // Edges are pairs (to, from). `capturing` lists the positions after which the person's ghosts can capture.
    let (mut edges, mut capturing) = (Vec::new(), Vec::new());
    let (mut account_numbers, mut other_bytes) = (HashMap::new(), 0);
    while let Some(position) = graph.positions.get_index(graph.answers.len()) {
        budget.check_time()?;
        let from = graph.answers.len();
        let (after, explanation) = opponent.answer(position)?;
        let (after, fault) = (after.clone().ok(), after.err().map(|fault| (fault, from)));
        let mut moves = Vec::new();
        for (after, next) in
            after.iter().flat_map(|after| opponent.moves(after).map(move |next| (after, next)))
        {
            let steps = || pieces(after, opponent.person()).iter().zip(pieces(&next, opponent.person()));
            moves.push(steps().map(|(&old, &new)| new.wrapping_sub(old) as i32).collect());
            graph.has_long_moves |=
                steps().any(|(&old, new)| old != *new && !opponent.board.neighbours(old).contains(new));
            if !opponent.is_caught(&next) {
                edges.push((graph.positions.insert_full(next).0 as u32, from as u32));
            } else if opponent.person() == Side::Ghosts && capturing.last() != Some(&from) {
                capturing.push(from);
            }
            if graph.positions.len() > most || edges.len() + moves.len() > most * EDGES_PER_POSITION {
                return Ok(None);
            }
            let listed = edges.len() * BYTES_PER_EDGE + moves.len() * BYTES_PER_LISTED_MOVE;
            graph.lease.cover(graph.positions.len() * position_bytes + listed + other_bytes)?;
        }
        let move_bytes = moves.len() * BYTES_PER_LISTED_MOVE;
        let (move_set, is_new) = graph.move_sets.insert_full(moves);
        other_bytes += if is_new { move_bytes } else { 0 };
        let Explanation { lines, moved_by, printed, .. } = explanation.clone();
        let account = *account_numbers
            .entry((lines, moved_by, printed, fault.is_some().then_some(from)))
            .or_insert_with(|| {
                other_bytes += account_bytes(&explanation);
                graph.accounts.push(TurnAccount { explanation, fault });
                graph.accounts.len() as u32 - 1
            });
        graph.answers.push(GameAnswer {
            after,
            account,
            move_set: move_set as u32,
            outlook: Outlook::Escapes,
        });
        graph
            .lease
            .cover(graph.positions.len() * position_bytes + edges.len() * BYTES_PER_EDGE + other_bytes)?;
    }
    solve(&mut graph, edges, &capturing, opponent.person());
    Ok((graph.positions.len() <= most).then_some(graph))
}

/// The cells of the pieces of `side`.
pub fn pieces(position: &Position, side: Side) -> &[Cell] {
    if side == Side::Pacman { std::slice::from_ref(&position.pacman) } else { &position.ghosts }
}

/// An upper estimate of what an account takes, with its copy in the table of accounts.
fn account_bytes(explanation: &Explanation) -> usize {
    let printed: usize = explanation.printed.iter().map(|line| 64 + line.len()).sum();
    2 * (400 + 16 * explanation.lines.len() + 64 * explanation.moved_by.len() + printed)
}

/// Works back from the illegal turns, and then from the captures. Pac-Man escapes from the positions that are left.
fn solve(graph: &mut GameGraph, mut edges: Vec<(u32, u32)>, capturing: &[usize], person: Side) {
    let GameGraph { answers, move_sets, .. } = graph;
    edges.sort_unstable();
    // A person's Pac-Man is caught only once all his moves are, while his ghosts need a single capturing move.
    let mut open = vec![0_u32; answers.len()];
    for &(_, from) in &edges {
        open[from as usize] = if person == Side::Pacman { open[from as usize] + 1 } else { 1 };
    }
    for is_illegal in [true, false] {
        let outlook = if is_illegal { Outlook::Illegal } else { Outlook::Caught };
        let ends = |answer: &GameAnswer| {
            answer.after.is_none() == is_illegal && move_sets[answer.move_set as usize].is_empty()
        };
        let last = (0..answers.len()).filter(|&index| ends(&answers[index])).map(|index| (index, 1));
        let before_last = capturing.iter().filter(|_| !is_illegal).map(|&index| (index, 2));
        // The queue is in order of rounds, so the first count to reach a position is its least.
        let mut queue: VecDeque<(usize, u32)> = last.chain(before_last).collect();
        while let Some((to, rounds)) = queue.pop_front() {
            if answers[to].outlook != Outlook::Escapes {
                continue;
            }
            answers[to].outlook = outlook(rounds);
            let arriving = &edges[edges.partition_point(|edge| (edge.0 as usize) < to)..];
            for &(_, from) in arriving.iter().take_while(|edge| edge.0 as usize == to) {
                let open = &mut open[from as usize];
                if *open > 0 {
                    *open = if is_illegal { 0 } else { *open - 1 };
                    queue.extend((*open == 0).then_some((from as usize, rounds + 1)));
                }
            }
        }
    }
}
