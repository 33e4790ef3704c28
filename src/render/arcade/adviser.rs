//! Exact hints. Against a strategy they need a search, which waits until the first one is asked for.

use super::{Game, Outlook, Playbook};
use crate::automaton::{Automaton, Verdict};
use crate::base::words::grouped;
use crate::base::{Budget, Limit};
use crate::board::Cell;
use crate::strategy::{Position, Starts};

/// The most positions that are interpreted one by one, to find the ways to an illegal move.
const MAX_POSITIONS: usize = 3_000_000;

/// Pac-Man's best start or move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hint {
    pub cell: Cell,
    pub outlook: Outlook,
}

/// Gives the hints of one game.
pub struct Adviser<'a> {
    budget: &'a Budget,
    search: Option<Search<'a>>,
}

enum Search<'a> {
    Whole(Box<Automaton<'a>>),
    /// The automaton stops at an illegal move, and a playbook does not.
    PastFaults(Playbook),
}

impl<'a> Adviser<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, search: None }
    }

    /// Whether the next hint comes at once.
    pub fn is_ready(&self, game: &Game) -> bool {
        self.search.is_some() || game.opponent.interpreter().is_none()
    }

    /// The first of his best choices. There is none once the game is over.
    pub fn hint(&mut self, game: &Game<'a>) -> Result<Option<Hint>, Limit> {
        if !self.is_ready(game) {
            self.search = self.search(game)?;
        }
        let outlook = |position: Position| match &self.search {
            Some(Search::Whole(automaton)) => Some(Outlook::of_rounds(automaton.rounds(&position))),
            Some(Search::PastFaults(book)) => book.outlook(&position),
            None => game.opponent.outlook(&position),
        };
        let hints = game
            .choices()
            .filter_map(|cell| Some(Hint { cell, outlook: outlook(game.with_pacman_on(cell))? }));
        Ok(hints.min_by_key(|hint| std::cmp::Reverse(hint.outlook.merit())))
    }

    fn search(&self, game: &Game<'a>) -> Result<Option<Search<'a>>, Limit> {
        let Some(interpreter) = game.opponent.interpreter() else { return Ok(None) };
        let starts = Starts(game.placement.iter().copied().map(Some).collect());
        let automaton = Automaton::explore(interpreter, starts, false, self.budget)?;
        if automaton.verification.verdict != Verdict::Illegal {
            return Ok(Some(Search::Whole(Box::new(automaton))));
        }
        let book =
            Playbook::new(game.opponent, game.opponent.starts(&game.placement), MAX_POSITIONS, self.budget)?;
        let most = grouped(MAX_POSITIONS as u64);
        let too_many = || {
            Limit::Other(format!(
                "the strategy can move illegally, among over {most} positions; `verify` shows how"
            ))
        };
        book.map(|book| Some(Search::PastFaults(book))).ok_or_else(too_many)
    }
}
