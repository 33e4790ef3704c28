//! The ghosts that a person plays against: a strategy, or optimal play.

use std::collections::HashMap;

use serde_json::{Map, Value};

use crate::automaton::{Ending, Scene, Trace, Turn};
use crate::base::words::counted;
use crate::base::{Budget, Limit, Result};
use crate::board::{Board, Cell, Cells};
use crate::chase::Rules;
use crate::solve::Ranks;
use crate::strategy::{Explanation, Fault, Interpreter, Position};

/// The best that Pac-Man can do from a position with the ghosts to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    /// He is caught in the last of this many rounds.
    Caught(u32),
    Escapes,
    /// He can lead the strategy to an illegal move, in the last of this many rounds.
    Fault(u32),
}

impl Outlook {
    /// From an engine's count of rounds, which is absent where he lasts for ever.
    pub fn of_rounds(rounds: Option<u32>) -> Self {
        rounds.map_or(Self::Escapes, Self::Caught)
    }

    /// Greater is better for Pac-Man. As in a verdict, an illegal move outranks an escape.
    pub fn merit(self) -> (u8, u32) {
        match self {
            Self::Caught(rounds) => (0, rounds),
            Self::Escapes => (1, 0),
            Self::Fault(rounds) => (2, u32::MAX - rounds),
        }
    }
}

impl std::fmt::Display for Outlook {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Caught(rounds) => write!(out, "you can last {}", counted(rounds, "round")),
            Self::Escapes => write!(out, "you can last for ever"),
            Self::Fault(rounds) => {
                write!(out, "you can force an illegal move within {}", counted(rounds, "round"))
            }
        }
    }
}

/// A team of ghosts on a board. It always answers a position in the same way.
#[derive(Debug)]
pub struct Opponent<'a> {
    pub board: &'a Board,
    pub rules: Rules,
    pub names: Vec<String>,
    mind: Mind<'a>,
}

#[derive(Debug)]
enum Mind<'a> {
    Strategy(&'a Interpreter<'a>),
    Optimal(Box<Ranks>),
}

impl<'a> Opponent<'a> {
    pub fn strategy(interpreter: &'a Interpreter<'a>) -> Self {
        let names = interpreter.program.ghosts.iter().map(|ghost| ghost.name.clone()).collect();
        Self { board: interpreter.board, rules: interpreter.rules, names, mind: Mind::Strategy(interpreter) }
    }

    /// Solves the game for this many ghosts.
    pub fn optimal(board: &'a Board, ghosts: u32, rules: Rules, budget: &Budget) -> Result<Self> {
        let mind = Mind::Optimal(Box::new(Ranks::new(board, ghosts, rules, budget)?));
        let name = |number| if ghosts == 1 { "ghost".into() } else { format!("ghost {number}") };
        Ok(Self { board, rules, names: (1..=ghosts).map(name).collect(), mind })
    }

    /// The strategy's interpreter, unless the ghosts are optimal.
    pub fn interpreter(&self) -> Option<&'a Interpreter<'a>> {
        if let Mind::Strategy(interpreter) = self.mind { Some(interpreter) } else { None }
    }

    /// The first position of each play against ghosts placed on `ghosts`.
    pub fn starts(&self, ghosts: &[Cell]) -> impl Iterator<Item = Position> {
        let free = (0..self.board.cells()).filter(|cell| !ghosts.contains(cell));
        free.map(|pacman| self.start(ghosts, pacman))
    }

    pub fn start(&self, ghosts: &[Cell], pacman: Cell) -> Position {
        let memory = self.interpreter().map(Interpreter::initial_memory).unwrap_or_default();
        Position { ghosts: Cells::from_slice(ghosts), pacman, memory }
    }

    /// The ghosts' turn, with the source lines behind it if there are any.
    pub fn explain(&self, position: &Position) -> (Result<Position, Fault>, Explanation) {
        match &self.mind {
            Mind::Strategy(interpreter) => interpreter.explain(position),
            Mind::Optimal(ranks) => {
                let ghosts = ranks.best_ghost_move(self.board, &position.ghosts, position.pacman);
                (Ok(Position { ghosts, ..position.clone() }), Explanation::default())
            }
        }
    }

    /// The cells where Pac-Man can end his turn still free, after the ghosts have `moved`.
    pub fn exits(&self, moved: &Position) -> Cells {
        if moved.is_capture() {
            Cells::new()
        } else {
            self.rules.pacman_moves(self.board, &moved.ghosts, moved.pacman)
        }
    }

    pub fn memory(&self, position: &Position) -> Map<String, Value> {
        self.interpreter().map(|interpreter| interpreter.memory_json(position)).unwrap_or_default()
    }

    /// Pac-Man's outlook against optimal ghosts. A strategy's is not known without a search.
    pub fn outlook(&self, position: &Position) -> Option<Outlook> {
        let Mind::Optimal(ranks) = &self.mind else { return None };
        Some(Outlook::of_rounds(ranks.rounds(&position.ghosts, position.pacman)))
    }

    /// For optimal ghosts, the first placement that leaves Pac-Man the fewest safe starts, and then the fewest rounds.
    pub fn best_placement(&self, budget: &Budget) -> Result<Cells, Limit> {
        let mut placement = Cells::from_elem(0, self.names.len());
        let Mind::Optimal(ranks) = &self.mind else { return Ok(placement) };
        let mut best = ((u32::MAX, 0), placement.clone());
        loop {
            budget.check_time()?;
            let (mut safe, mut longest) = (0, 0);
            for pacman in 0..self.board.cells() {
                match ranks.rounds(&placement, pacman) {
                    Some(rounds) => longest = longest.max(rounds),
                    None => safe += 1,
                }
                if (safe, longest) >= best.0 {
                    break;
                }
            }
            if (safe, longest) < best.0 {
                best = ((safe, longest), placement.clone());
            }
            let Some(ghost) = placement.iter().rposition(|&cell| cell + 1 < self.board.cells()) else {
                return Ok(best.1);
            };
            let next = placement[ghost] + 1;
            placement[ghost..].fill(next);
        }
    }

    /// Pac-Man's best play against optimal ghosts placed on `ghosts`. There is none if he has nowhere to start.
    pub fn best_play(&self, ghosts: &[Cell], budget: &Budget) -> Result<Option<Trace>, Limit> {
        let best = |choices: Vec<Position>| {
            choices.into_iter().rev().max_by_key(|next| self.outlook(next).map(Outlook::merit))
        };
        let scene = |position: &Position| Scene {
            position: position.clone(),
            memory: crate::report::Memory::new(&self.memory(position)),
        };
        let (mut turns, mut seen, mut lease) = (Vec::new(), HashMap::new(), budget.lease());
        let mut next = best(self.starts(ghosts).collect());
        while let Some(position) = next {
            budget.check_time()?;
            lease.cover(turns.len() * 4 * size_of::<Turn>())?;
            if let Some(start) = seen.insert(position.clone(), turns.len()) {
                return Ok(Some(Trace::new(turns, Ending::Loop(start))));
            }
            let (moved, explanation) = self.explain(&position);
            let moved = moved.expect("optimal ghosts keep the rules");
            next = best(
                self.exits(&moved).into_iter().map(|pacman| Position { pacman, ..moved.clone() }).collect(),
            );
            turns.push(Turn {
                before: scene(&position),
                after: Some(scene(&moved)),
                explanation: explanation.into(),
            });
        }
        Ok((!turns.is_empty()).then_some(Trace::new(turns, Ending::Capture)))
    }
}

/// A turn's fault as an error, if it is a limit of ghostcheck's and not the strategy's doing.
pub fn own_fault(fault: Fault) -> Result<Fault, Limit> {
    if fault.is_limit {
        Err(Limit::Other(format!("the strategy reaches a limit: {fault}")))
    } else {
        Ok(fault)
    }
}
