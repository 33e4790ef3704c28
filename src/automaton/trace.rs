//! Plays to show, replayed by the interpreter so that each turn comes with the source lines behind it.

use super::product::Product;
use crate::base::Limit;
use crate::board::{Board, Cell};
use crate::search::{Key, Lasso};
use crate::strategy::{Explanation, Fault, Interpreter, Position};

/// A generous estimate of what a turn of a trace takes, in memory and once written out.
const BYTES_PER_TURN: u128 = 2048;

/// A play from a start. Between two turns, Pac-Man moves.
#[derive(Debug, Clone, PartialEq)]
pub struct Trace {
    /// Never empty.
    pub turns: Vec<Turn>,
    pub ending: Ending,
}

/// One turn of the ghosts.
#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    pub before: Scene,
    /// Absent if the turn is illegal.
    pub after: Option<Scene>,
    pub explanation: Explanation,
}

/// A position with its memory by name.
#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub position: Position,
    pub memory: serde_json::Map<String, serde_json::Value>,
}

/// What follows a trace's last turn.
#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    /// The last turn catches Pac-Man, or leaves him no free cell when he must move.
    Capture,
    /// Pac-Man moves, and the play is back at the turn with this index.
    Loop(usize),
    /// The last turn is illegal.
    Illegal(Fault),
    /// A lemma's reading after the last turn shows that it is false, as this clause explains.
    Reading(String),
}

impl Trace {
    pub(super) fn new(product: &Product, path: &[Key], ending: Ending) -> Result<Self, Limit> {
        product.budget.require(path.len() as u128 * BYTES_PER_TURN)?;
        let turns = path.iter().map(|&key| {
            product.budget.check_time().map(|()| Turn::new(product.interpreter, product.position(key)))
        });
        let trace = Self { turns: turns.collect::<Result<_, _>>()?, ending };
        assert!(trace.replays(product.interpreter), "the interpreter and the compiled strategy disagree");
        Ok(trace)
    }

    pub(super) fn of_lasso(product: &Product, lasso: &Lasso<Key>) -> Result<Self, Limit> {
        Self::new(product, &lasso.states, Ending::Loop(lasso.loop_start))
    }

    /// The play along a path whose last turn goes wrong, unless what goes wrong is a limit.
    pub(super) fn to_fault(product: &Product, path: &[Key]) -> Result<Self, Limit> {
        let last = product.position(path[path.len() - 1]);
        let fault = product
            .interpreter
            .answer(&last)
            .expect_err("the interpreter and the compiled strategy disagree");
        Self::new(product, path, Ending::Illegal(unless_limit(fault)?))
    }

    /// Whether each turn follows from the one before by the plain rules.
    fn replays(&self, interpreter: &Interpreter) -> bool {
        self.turns.iter().enumerate().all(|(index, turn)| {
            let replies = turn.after.as_ref().map(|after| interpreter.replies(&after.position));
            match (self.turn_after(index), &self.ending) {
                (Some(next), _) => replies.is_some_and(|replies| replies.contains(&next.before.position)),
                (None, Ending::Capture) => replies.is_some_and(|replies| replies.is_empty()),
                (None, ending) => replies.is_none() == matches!(ending, Ending::Illegal(_)),
            }
        })
    }

    /// The turn that follows the one with this index, round the loop if need be.
    pub fn turn_after(&self, index: usize) -> Option<&Turn> {
        match self.ending {
            Ending::Loop(start) if index + 1 == self.turns.len() => self.turns.get(start),
            _ => self.turns.get(index + 1),
        }
    }

    /// Where Pac-Man stands on the plane that `board` tiles: before each turn, and once more if the play loops.
    pub fn unrolled(&self, board: &Board) -> Vec<(i64, i64)> {
        let mut at = board.coordinates(self.turns[0].before.position.pacman);
        let mut walk = vec![at];
        for (index, turn) in self.turns.iter().enumerate() {
            if let Some(next) = self.turn_after(index) {
                let step = shortest_way(board, turn.before.position.pacman, next.before.position.pacman);
                at = (at.0 + step.0, at.1 + step.1);
                walk.push(at);
            }
        }
        walk
    }

    /// How far Pac-Man gets on that plane with each loop.
    pub fn drift(&self, board: &Board) -> Option<(i64, i64)> {
        let Ending::Loop(start) = self.ending else { return None };
        let walk = self.unrolled(board);
        let (from, to) = (walk[start], walk[walk.len() - 1]);
        Some((to.0 - from.0, to.1 - from.1))
    }
}

impl Turn {
    fn new(interpreter: &Interpreter, position: Position) -> Self {
        let scene = |position: Position| Scene { memory: interpreter.memory_json(&position), position };
        let (after, explanation) = interpreter.explain(&position);
        Self { before: scene(position), after: after.ok().map(scene), explanation }
    }
}

/// A turn's fault, if it is the strategy's own.
pub fn unless_limit(fault: Fault) -> Result<Fault, Limit> {
    if fault.is_limit {
        Err(Limit::Other(format!("the strategy reaches a limit: {fault}")))
    } else {
        Ok(fault)
    }
}

/// The signed offset between two cells of a torus. Half way round counts as positive.
fn shortest_way(board: &Board, from: Cell, to: Cell) -> (i64, i64) {
    let along = |from: i64, to: i64, side: u32| {
        let ahead = (to - from).rem_euclid(side.into());
        if 2 * ahead <= side.into() { ahead } else { ahead - i64::from(side) }
    };
    let (from, to, size) = (board.coordinates(from), board.coordinates(to), board.size());
    (along(from.0, to.0, size.0), along(from.1, to.1, size.1))
}
