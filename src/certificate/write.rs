//! Writes certificates from plain data. Nothing here needs to be trusted: the checker goes through all of it again.

use std::io::Write;

use super::container::Output;
use super::format::{Claim, Header, Holding, Source, TableHeading};
use super::placements::Placements;
use super::proof::Proof;
use super::solution::Component;
use crate::base::{Budget, Result};
use crate::board::{Board, Cell};
use crate::chase::Rules;
use crate::strategy::Strategy;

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

/// Writes the proof of a theorem, which is the first of `proofs`, and those of its lemmas.
pub fn proof(file: &mut dyn Write, strategy: &Strategy, proofs: &[Proof]) -> Result<()> {
    let (proof, lemmas) = (proofs[0].clone(), proofs[1..].to_vec());
    Output::begin(file, &Header::Proof { strategy: source(strategy), proof, lemmas })?.finish()
}

fn source(strategy: &Strategy) -> Source {
    Source { name: strategy.name().into(), source: strategy.source().into() }
}
