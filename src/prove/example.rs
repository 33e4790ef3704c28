//! Takes a real position from a region that has no proof, and plays from it until a loop or an illegal move.

use std::collections::BTreeMap;

use super::partition::Partition;
use crate::base::words::printable;
use crate::board::{Board, Lattice};
use crate::certificate::proof::{Covered, Goal, Stop};
use crate::report::Example;
use crate::strategy::{Interpreter, Position, Start, Starts};

/// The most positions visited from one region.
const MAX_POSITIONS: usize = 4000;

/// A play that begins in `region` and never ends or is illegal, if one is found.
pub fn from_region(partition: &Partition, region: usize) -> Result<Option<Example>, Stop> {
    let mut cases = partition.cases(region)?;
    let state =
        cases.oracle.integer_point(&mut cases.facts).filter(|_| partition.model.claim.goal == Goal::Capture);
    Ok(state.and_then(|state| from_state(partition, &state)))
}

fn from_state(partition: &Partition, state: &[i64]) -> Option<Example> {
    let (model, claim) = (&partition.model, &partition.model.claim);
    let board =
        Board::from(Lattice::new(claim.surface, state[0].try_into().ok()?, state[1].try_into().ok()?).ok()?);
    let interpreter = Interpreter::new(model.program.clone(), &board, claim.rules, partition.budget).ok()?;
    let cell = |place: usize| {
        let [x, y] = [0, 1].map(|axis| match model.wraps[axis] && place > 2 {
            true => (state[2 + axis] - 1 + state[place + axis]) % state[axis] + 1,
            false => state[place + axis],
        });
        board.cell_at(x, y)
    };
    let first = Position {
        ghosts: (4..model.memory().start).step_by(2).map(cell).collect::<Option<_>>()?,
        pacman: cell(2)?,
        memory: model.memory().map(|index| state.get(index).copied().unwrap_or(0)).collect(),
    };
    let in_range = interpreter.ranges.iter().zip(&first.memory).all(|(range, value)| range.contains(value));
    if !in_range || interpreter.is_caught(&first) {
        return None;
    }
    let (play, ending) = search(&interpreter, first.clone())?;
    let start = match &claim.starts {
        Covered::Any => Start::Any,
        Covered::Declared => Start::Declared,
        Covered::Cells(cells) => Start::Cells(cells.iter().map(|[x, y]| format!("{x},{y}")).collect()),
    };
    let names = model.program.ghosts.iter().map(|ghost| printable(&ghost.name));
    Some(Example {
        board: board.name().into(),
        ghosts: names.zip(first.ghosts.iter().map(|&ghost| board.coordinates(ghost))).collect(),
        memory: interpreter.memory_json(&first),
        is_start: Starts::new(&interpreter, &start).ok()?.contains(&interpreter, &first),
        pacman: play.iter().map(|position| board.coordinates(position.pacman)).collect(),
        loop_start: ending.as_ref().ok().copied(),
        fault: ending.err(),
    })
}

/// A depth-first search. It gives the positions of a play, and the one that comes again or why the last is illegal.
fn search(interpreter: &Interpreter, first: Position) -> Option<(Vec<Position>, Result<usize, String>)> {
    let (mut play, mut untried) = (Vec::<Position>::new(), vec![vec![first]]);
    // The place in the play of each position met, or `None` once every play from it has ended.
    let mut places: BTreeMap<Position, Option<usize>> = BTreeMap::new();
    while places.len() < MAX_POSITIONS {
        let Some(position) = untried.last_mut()?.pop() else {
            untried.pop();
            places.insert(play.pop()?, None);
            continue;
        };
        match places.get(&position) {
            Some(&Some(place)) => return Some((play, Ok(place))),
            Some(None) => continue,
            None => places.insert(position.clone(), Some(play.len())),
        };
        let moved = interpreter.answer(&position);
        play.push(position);
        match moved {
            Ok(moved) => untried.push(interpreter.replies(&moved).into_iter().rev().collect()),
            Err(fault) => return (!fault.is_limit).then(|| (play, Err(printable(&fault.to_string())))),
        }
    }
    None
}
