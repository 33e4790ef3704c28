//! What a turn does, for people: the lines that run, the locals, what is printed, and the memory.

use std::collections::BTreeSet;

use serde_json::Value;

use super::evaluate::Observer;
use super::ir::{Atom, Note, Var};
use super::shown::{Reader, Shown};
use super::{Interpreter, Position};
use crate::base::words::{listed, printable};
use crate::board::Board;

/// The most bytes of one turn's printing, and the most events, that are kept.
const MAX_PRINTED: usize = 10_000;
pub const MAX_EVENTS: usize = 100_000;

/// What the source did in one turn, legal or not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Explanation {
    /// The lines that ran.
    pub lines: BTreeSet<u32>,
    /// For each ghost, or for Pac-Man alone in his strategies, the lines that changed its place, in order.
    pub moved_by: Vec<Vec<u32>>,
    /// Where an illegal turn left each of those pieces. Empty if the turn is legal, or failed before its end.
    pub aims: Vec<(i64, i64)>,
    /// What `print` wrote, line by line. Beyond 10,000 bytes it ends with an ellipsis.
    pub printed: Vec<String>,
}

/// One thing that happens in a turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// A line begins to run. Immediate repeats are left out.
    Line(u32),
    /// A local is assigned, or the list or dict that it names is changed through it.
    Bound { line: u32, function: String, name: String, repr: String },
}

pub(super) struct Recorder<'a> {
    pub board: &'a Board,
    /// The coordinates of each piece that the strategy moves.
    pub pieces: Vec<[Var; 2]>,
    pub explanation: Explanation,
    pub printed: String,
    pub events: Option<Vec<Event>>,
}

impl Observer for Recorder<'_> {
    fn noted(&mut self, line: u32, note: &Note, values: &[i64]) {
        let reader = Reader { values, board: Some(self.board) };
        match (note, self.events.as_mut().filter(|events| events.len() < MAX_EVENTS)) {
            (Note::Line, events) => {
                self.explanation.lines.insert(line);
                events
                    .into_iter()
                    .filter(|all| all.last() != Some(&Event::Line(line)))
                    .for_each(|all| all.push(Event::Line(line)));
            }
            (Note::Print(text), _) if self.printed.len() <= MAX_PRINTED => {
                self.printed += &reader.text(text, false);
                if self.printed.len() > MAX_PRINTED {
                    self.printed.truncate(self.printed.ceil_char_boundary(MAX_PRINTED));
                    self.printed.push('…');
                }
            }
            (Note::Local { function, name, value }, Some(events)) => {
                events.push(Event::Bound {
                    line,
                    function: function.clone(),
                    name: name.clone(),
                    repr: reader.text(value, true),
                });
            }
            _ => {}
        }
    }

    fn changed(&mut self, line: u32, var: Var) {
        if let Some(piece) = self.pieces.iter().position(|place| place.contains(&var)) {
            let lines = &mut self.explanation.moved_by[piece];
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
}

impl Interpreter<'_> {
    /// Each memory's name and value. A ghost, a member of an Enum and a vertex are their names, and a tuple is an array.
    pub fn memory_json(&self, position: &Position) -> serde_json::Map<String, Value> {
        if self.program.remembered.is_empty() {
            return Default::default();
        }
        let values = self.variables(position);
        let reader = Reader { values: &values, board: Some(self.board) };
        self.program.remembered.iter().map(|(name, shown)| (name.clone(), reader.json(shown))).collect()
    }

    /// Gives one memory a value, written as [`Self::memory_json`] writes it. The error says what it may hold.
    pub fn set_memory(&self, position: &mut Position, name: &str, value: &Value) -> Result<(), String> {
        let Some((_, shown)) = self.program.remembered.iter().find(|(known, _)| known == name) else {
            let names: Vec<_> = self.program.remembered.iter().map(|(name, _)| format!("`{name}`")).collect();
            let known = if names.is_empty() { "none".into() } else { listed(&names) };
            return Err(format!("the strategy has no memory `{}`: it has {known}", printable(name)));
        };
        let mut memory = position.memory.clone();
        self.clear(shown, &mut memory);
        self.put(shown, value, &mut memory)
            .ok_or_else(|| format!("`{name}` holds {}", self.allowed(shown)))?;
        position.memory = memory;
        Ok(())
    }

    fn index(&self, atom: Atom) -> Option<usize> {
        self.program.memory.iter().position(|memory| Atom::Var(memory.var) == atom)
    }

    /// Sets each part to what it holds when it is absent.
    fn clear(&self, shown: &Shown, memory: &mut [i64]) {
        let (atoms, parts): (Vec<Atom>, Vec<&Shown>) = match shown {
            Shown::Bool(atom) | Shown::Int(atom) | Shown::Vertex(atom) => (vec![*atom], Vec::new()),
            Shown::Items(_, items) => items.iter().map(|(guard, item)| (*guard, item)).unzip(),
            Shown::Choice(atom, choices) => choices.iter().map(|(_, choice)| (*atom, choice)).unzip(),
            _ => return,
        };
        atoms
            .into_iter()
            .filter_map(|atom| self.index(atom))
            .for_each(|index| memory[index] = self.ranges[index].start);
        parts.into_iter().for_each(|part| self.clear(part, memory));
    }

    fn put(&self, shown: &Shown, value: &Value, memory: &mut [i64]) -> Option<()> {
        let (atom, number) = match shown {
            Shown::Bool(atom) => (*atom, value.as_bool()?.into()),
            Shown::Int(atom) => (*atom, value.as_i64()?),
            Shown::Vertex(atom) => (
                *atom,
                (0..self.board.cells()).position(|cell| self.board.cell_json(cell) == *value)? as i64 + 1,
            ),
            Shown::Choice(atom, choices) => {
                let fits =
                    |(_, choice): &&(i64, Shown)| self.put(choice, value, &mut memory.to_vec()).is_some();
                let (number, choice) = choices.iter().find(fits)?;
                self.put(choice, value, memory)?;
                (*atom, *number)
            }
            Shown::Items(_, items) => {
                let given = value.as_array().filter(|given| given.len() <= items.len())?;
                for ((guard, item), value) in items.iter().zip(given) {
                    self.index(*guard).into_iter().for_each(|index| memory[index] = 1);
                    self.put(item, value, memory)?;
                }
                return items[given.len()..]
                    .iter()
                    .all(|(guard, _)| self.index(*guard).is_some())
                    .then_some(());
            }
            fixed => return (Reader { values: &[], board: None }.json(fixed) == *value).then_some(()),
        };
        let index = self.index(atom).filter(|&index| self.ranges[index].contains(&number))?;
        memory[index] = number;
        Some(())
    }

    fn allowed(&self, shown: &Shown) -> String {
        match shown {
            Shown::Bool(_) => "True or False".into(),
            Shown::Vertex(_) => "a vertex".into(),
            Shown::Int(atom) => {
                let range = self.index(*atom).map_or(0..0, |index| self.ranges[index].clone());
                format!("{} to {}", range.start, range.end - 1)
            }
            Shown::Choice(_, choices) => {
                choices.iter().map(|(_, choice)| self.allowed(choice)).collect::<Vec<_>>().join(" or ")
            }
            Shown::Items(_, items) => format!(
                "({})",
                items.iter().map(|(_, item)| self.allowed(item)).collect::<Vec<_>>().join(", ")
            ),
            Shown::Named(name, _) => name.clone(),
            fixed => Reader { values: &[], board: None }.text(fixed, true),
        }
    }
}
