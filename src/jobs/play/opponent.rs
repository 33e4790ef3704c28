//! What a person plays against: a strategy of either side, or optimal ghosts.

use serde_json::{Map, Value};

use super::optimal::OptimalGhosts;
use crate::base::{Budget, Limit, Result};
use crate::board::{Board, Cell};
use crate::chase::Rules;
use crate::report::{UNPLACED, unless_limit};
use crate::strategy::{Diagnostic, Explanation, Fault, Interpreter, Position, Side, Strategy};

/// The opponent on one board. It always answers a position in the same way.
#[derive(Debug)]
pub struct Opponent<'a> {
    pub board: &'a Board,
    pub rules: Rules,
    /// The ghosts' names.
    pub names: Vec<String>,
    pub policy: Policy<'a>,
}

#[derive(Debug)]
pub enum Policy<'a> {
    Strategy(Box<Interpreter<'a>>),
    Optimal(Box<OptimalGhosts<'a>>),
}

impl<'a> Opponent<'a> {
    pub fn strategy(interpreter: Interpreter<'a>) -> Self {
        let names = interpreter.program.ghosts.iter().map(|ghost| ghost.name.clone()).collect();
        let (board, rules) = (interpreter.board, interpreter.rules);
        Self { board, rules, names, policy: Policy::Strategy(Box::new(interpreter)) }
    }

    pub fn optimal(ghosts: OptimalGhosts<'a>) -> Self {
        let (board, rules, names) = (ghosts.board, ghosts.rules, ghosts.names());
        Self { board, rules, names, policy: Policy::Optimal(Box::new(ghosts)) }
    }

    /// The strategy's interpreter, unless the ghosts are optimal.
    pub fn interpreter(&self) -> Option<&Interpreter<'a>> {
        if let Policy::Strategy(interpreter) = &self.policy { Some(interpreter) } else { None }
    }

    /// The side that is left to the person.
    pub fn person(&self) -> Side {
        match self.interpreter().map(Interpreter::side) {
            Some(Side::Pacman) => Side::Ghosts,
            _ => Side::Pacman,
        }
    }

    /// A position with the memory that a play starts with.
    pub fn start(&self, ghosts: &[Cell], pacman: Cell) -> Position {
        let memory = self.interpreter().map(Interpreter::initial_memory).unwrap_or_default();
        Position { ghosts: ghosts.into(), pacman, memory }
    }

    /// The first positions that the opponent may have to answer, when the ghosts are placed on `ghosts`.
    pub fn openings(&self, ghosts: &[Cell]) -> impl Iterator<Item = Position> {
        let (cells, unplaced) = match self.person() {
            Side::Pacman => (0..self.board.cells(), None),
            Side::Ghosts => (0..0, Some(UNPLACED)),
        };
        cells.chain(unplaced).map(|pacman| self.start(ghosts, pacman)).filter(|start| !self.is_caught(start))
    }

    pub fn is_caught(&self, position: &Position) -> bool {
        position.pacman != UNPLACED && self.rules.is_caught(self.board, &position.ghosts, position.pacman)
    }

    /// The opponent's turn, with the source lines behind it if there are any.
    pub fn answer(&self, position: &Position) -> Result<(Result<Position, Fault>, Explanation), Limit> {
        let (after, explanation) = match &self.policy {
            Policy::Strategy(file) if position.pacman == UNPLACED => file.explain_hide(&position.ghosts),
            Policy::Strategy(file) => file.explain(position),
            Policy::Optimal(ghosts) => (Ok(ghosts.answer(position)), Explanation::default()),
        };
        match after {
            Ok(after) => Ok((Ok(after), explanation)),
            Err(fault) => Ok((Err(unless_limit(fault)?), explanation)),
        }
    }

    /// Whether the opponent's answer has ended the game: Pac-Man is caught, or he is to move and has no free cell.
    pub fn is_over(&self, after: &Position) -> bool {
        self.is_caught(after)
            || (self.person() == Side::Pacman
                && self.rules.pacman_moves(self.board, &after.ghosts, after.pacman).is_empty())
    }

    /// The positions that the person can move to after the opponent's answer, captures included.
    pub fn moves(&self, after: &Position) -> impl Iterator<Item = Position> {
        let Self { board, rules, .. } = *self;
        let side = (!self.is_over(after)).then(|| self.person());
        let his =
            (side == Some(Side::Pacman)).then(|| rules.pacman_targets(board, &after.ghosts, after.pacman));
        let theirs =
            (side == Some(Side::Ghosts)).then(|| rules.ghost_moves(board, &after.ghosts, after.pacman));
        let his = his.into_iter().flatten().map(|pacman| Position { pacman, ..after.clone() });
        his.chain(theirs.into_iter().flatten().map(|ghosts| Position { ghosts, ..after.clone() }))
    }

    pub fn memory(&self, position: &Position) -> Map<String, Value> {
        self.interpreter().map(|interpreter| interpreter.memory_json(position)).unwrap_or_default()
    }

    /// Sets `strategy` up on `board`, and gives the warnings about it.
    pub fn set_up(
        strategy: &Strategy,
        board: &'a Board,
        rules: Rules,
        budget: &Budget,
    ) -> Result<(Self, Vec<Diagnostic>)> {
        let (interpreter, warnings) = strategy.set_up_for(strategy.side(), board, rules, budget)?;
        Ok((Self::strategy(interpreter), warnings))
    }
}
