//! Writes certificates from plain data. Nothing here needs to be trusted: the checker goes through all of it again.

use std::collections::BTreeMap;
use std::io::Write;

use super::capture::{RowKey, row_key};
use super::container::Output;
use super::format::{Claim, Header, Holding, Play, Setting, Source, TableHeading};
use super::placements::Placements;
use super::proof::Proof;
use super::solution::Component;
use crate::base::{Budget, Lease, Limit, Result};
use crate::board::{Board, Cell};
use crate::chase::Rules;
use crate::strategy::{Interpreter, Position, Starts, Strategy};

/// What a row takes in the map, and a state in a vector that may hold twice what it needs.
const BYTES_PER_ROW: usize = 256;
const BYTES_PER_STATE: usize = 16;

/// A strategy on a board, from some starts.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub strategy: &'a Strategy,
    pub interpreter: &'a Interpreter<'a>,
    pub starts: &'a Starts,
}

/// States with their rounds, gathered in any order.
pub struct RankedStates {
    rows: BTreeMap<RowKey, Vec<(Cell, u32)>>,
    states: usize,
    lease: Lease,
}

impl RankedStates {
    pub fn new(budget: &Budget) -> Self {
        Self { rows: BTreeMap::new(), states: 0, lease: budget.lease() }
    }

    pub fn push(&mut self, position: &Position, rounds: u32) -> Result<(), Limit> {
        self.states += 1;
        self.lease.cover(self.rows.len() * BYTES_PER_ROW + self.states * BYTES_PER_STATE)?;
        self.rows.entry(row_key(position)).or_default().push((position.pacman, rounds));
        Ok(())
    }
}

impl Subject<'_> {
    /// Writes that the longest chase takes `rounds`, given every state that play reaches.
    pub fn capture(
        self,
        file: &mut dyn Write,
        rounds: u32,
        ranked: RankedStates,
        budget: &Budget,
    ) -> Result<()> {
        let (legend, rows) = ((&self.interpreter.program).into(), ranked.rows.len() as u64);
        let mut out =
            Output::begin(file, &Header::Capture { setting: self.setting(), legend, rounds, rows })?;
        budget.begin("states written", Some(ranked.states as u64));
        for (key, mut entries) in ranked.rows {
            budget.check_time()?;
            entries.sort_unstable();
            let (ghosts, memory) = key.split_at(self.starts.0.len());
            ghosts.iter().try_for_each(|&cell| out.number(cell as u64))?;
            memory.iter().try_for_each(|&value| out.signed(value))?;
            out.number(entries.len() as u64)?;
            // Differences repeat from row to row, so they pack far better than the values.
            let (mut next, mut previous) = (0, 0);
            for &(cell, _) in &entries {
                out.number((cell - std::mem::replace(&mut next, cell + 1)).into())?;
            }
            for &(_, rank) in &entries {
                out.signed(i64::from(rank) - std::mem::replace(&mut previous, rank.into()))?;
            }
            budget.advance(entries.len() as u64);
        }
        out.finish()
    }

    /// Writes that `play` comes back to its turn `loop_start`.
    pub fn escape(self, file: &mut dyn Write, play: Play, loop_start: usize) -> Result<()> {
        Output::begin(file, &Header::Escape { setting: self.setting(), play, loop_start })?.finish()
    }

    /// Writes that the last turn of `play` is illegal.
    pub fn illegal(self, file: &mut dyn Write, play: Play) -> Result<()> {
        Output::begin(file, &Header::Illegal { setting: self.setting(), play })?.finish()
    }

    fn setting(self) -> Setting {
        let Self { strategy, interpreter, starts } = self;
        Setting {
            board: interpreter.board.into(),
            rules: interpreter.rules,
            strategy: source(strategy),
            starts: starts.0.clone(),
        }
    }
}

/// A solved game, with the tables that bear its answer out.
pub struct Solved<'a> {
    pub board: &'a Board,
    pub components: &'a [Component],
    pub rules: Rules,
    pub answer: Claim,
    pub tables: Vec<TableHeading>,
}

impl Solved<'_> {
    /// `solve` takes a component and a number of ghosts, and gives the rounds of each position: `None` for ever.
    pub fn write<Rounds: Fn(&[Cell], Cell) -> Option<u32>>(
        self,
        file: &mut dyn Write,
        solve: impl Fn(&Board, u32) -> Result<Rounds>,
        budget: &Budget,
    ) -> Result<()> {
        let Self { board, components, rules, answer, tables } = self;
        let mut out = Output::begin(
            file,
            &Header::Solve { board: board.into(), rules, answer, tables: tables.clone() },
        )?;
        for TableHeading { component, ghosts, holds } in tables {
            let (board, cells) = (&components[component].board, components[component].board.cells());
            let rounds = solve(board, ghosts)?;
            let (placements, count) =
                (Placements::new(cells, ghosts), Placements::count(cells, ghosts) as usize);
            budget.begin("positions written", Some(count as u64 * u64::from(cells)));
            for placement in (0..count).map(|number| placements.placement(number)) {
                budget.check_time()?;
                for pacman in 0..cells {
                    out.number(match (holds, rounds(&placement, pacman)) {
                        (Holding::Ranks, rounds) => rounds.map_or(0, |rounds| u64::from(rounds) + 1),
                        (Holding::Safe, rounds) => rounds.is_none().into(),
                    })?;
                }
                budget.advance(cells.into());
            }
        }
        out.finish()
    }
}

/// Writes a proof for every size.
pub fn proof(file: &mut dyn Write, strategy: &Strategy, proof: &Proof) -> Result<()> {
    Output::begin(file, &Header::Proof { strategy: source(strategy), proof: proof.clone() })?.finish()
}

fn source(strategy: &Strategy) -> Source {
    Source { name: strategy.name().into(), source: strategy.source().into() }
}
