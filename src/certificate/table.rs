//! Checks a table of the free game by playing one round from every position: every move of the ghosts, every reply.

use rayon::prelude::*;

use super::container::Input;
use super::format::Holding;
use super::solution::Component;
use super::teams::Teams;
use super::{Stop, ensure};
use crate::base::words::{counted, listed};
use crate::base::{Budget, Limit, Table};
use crate::board::{Board, Cell, Cells};
use crate::chase::Rules;

/// The rounds of a position where Pac-Man is never caught.
pub const FOR_EVER: u16 = u16::MAX;

/// A table that has passed its check. Where it holds a safe set, the rounds outside the set are 0, and so only a
/// lower bound; otherwise they are exact.
pub struct Rounds {
    teams: Teams,
    cells: usize,
    /// For each team and each of Pac-Man's cells, with the ghosts to move.
    table: Table<u16>,
}

/// The game that a table is about.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub board: &'a Board,
    pub component: &'a Component,
    pub rules: Rules,
    pub ghosts: u32,
}

impl Rounds {
    /// Reads and checks the next table of `input`.
    pub(super) fn check(
        game: Game,
        holds: Holding,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let cells = game.component.board.cells();
        ensure!(
            (1..cells).contains(&game.ghosts),
            "it has a table for {} on {}",
            counted(game.ghosts, "ghost"),
            counted(cells, "cell")
        );
        let positions = Teams::count(cells, game.ghosts).saturating_mul(cells.into());
        budget.require(positions.saturating_mul(2 * 2))?;
        let table = Table::zeroed(positions, budget)?;
        let mut rounds = Self { teams: Teams::new(cells, game.ghosts), cells: cells as usize, table };
        rounds.read(holds, input, budget)?;
        let replied = rounds.after_best_reply(game, budget)?;

        budget.begin("positions checked", Some(positions as u64));
        let rows = rounds.table.par_chunks(rounds.cells).enumerate();
        let fault = rows.find_map_first(|(number, row)| {
            rounds.check_row(game, holds, number, row, &replied, budget).err()
        });
        fault.map_or(Ok(rounds), Err)
    }

    /// The rounds from Pac-Man's best start against these ghosts.
    pub fn against(&self, ghosts: &[Cell]) -> u16 {
        longest(&self.table[self.teams.number(ghosts) * self.cells..][..self.cells])
    }

    /// The rounds from the ghosts' best placement.
    pub fn against_best(&self) -> u16 {
        self.table.chunks(self.cells).map(longest).min().unwrap_or(0)
    }

    fn read(&mut self, holds: Holding, input: &mut Input, budget: &Budget) -> Result<(), Stop> {
        budget.begin("positions read", Some(self.table.len() as u64));
        for row in self.table.chunks_mut(self.cells) {
            for rounds in row {
                *rounds = match (holds, input.number()?) {
                    (Holding::Safe, 0) => 0,
                    (Holding::Safe, 1) | (Holding::Ranks, 0) => FOR_EVER,
                    (Holding::Ranks, rank @ 1..=0xFFFF) => rank as u16 - 1,
                    (_, number) => {
                        return Err(Stop::Rejected(format!(
                            "a table has the number {number}, which is out of range"
                        )));
                    }
                };
            }
            budget.advance(self.cells as u64);
        }
        Ok(())
    }

    /// The same table with Pac-Man to move: the further rounds that he lasts, 0 if he is caught in this one.
    fn after_best_reply(&self, game: Game, budget: &Budget) -> Result<Table<u16>, Limit> {
        let mut replied = Table::zeroed(self.table.len() as u128, budget)?;
        budget.begin("replies tried", Some(self.table.len() as u64));
        let rows = replied.par_chunks_mut(self.cells).zip(self.table.par_chunks(self.cells)).enumerate();
        rows.try_for_each(|(number, (replied, row))| {
            let ghosts = self.teams.team(number);
            for (pacman, best) in (0..).zip(replied).filter(|(pacman, _)| !ghosts.contains(pacman)) {
                budget.check_time()?;
                let replies = game.rules.pacman_moves(&game.component.board, &ghosts, pacman);
                *best = replies.iter().map(|&reply| row[reply as usize]).max().unwrap_or(0);
            }
            budget.advance(self.cells as u64);
            Ok::<_, Limit>(())
        })?;
        Ok(replied)
    }

    fn check_row(
        &self,
        game: Game,
        holds: Holding,
        number: usize,
        row: &[u16],
        replied: &[u16],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let ghosts = self.teams.team(number);
        let mut further = vec![FOR_EVER; self.cells];
        each_move(game, &mut ghosts.clone(), 0, &mut |moved| {
            let after = &replied[self.teams.number(moved) * self.cells..][..self.cells];
            further.iter_mut().zip(after).for_each(|(least, &rounds)| *least = rounds.min(*least));
            budget.check_time()
        })?;
        for ((pacman, &stated), further) in (0..).zip(row).zip(further) {
            let here = || game.describe(&ghosts, pacman);
            let found = match further {
                _ if ghosts.contains(&pacman) => Some(0),
                FOR_EVER => None,
                further => Some(u32::from(further) + 1),
            };
            let stated = (stated != FOR_EVER).then_some(u32::from(stated));
            match holds {
                Holding::Safe => ensure!(
                    stated.is_some() || found.is_none(),
                    "the safe set leaks: with {}, he cannot stay in it",
                    here()
                ),
                Holding::Ranks => ensure!(
                    stated == found,
                    "a rank is wrong: with {}, it gives him {}, and playing a round gives {}",
                    here(),
                    spelled(stated),
                    spelled(found)
                ),
            }
        }
        budget.advance(self.cells as u64);
        Ok(())
    }
}

impl Game<'_> {
    fn describe(&self, ghosts: &[Cell], pacman: Cell) -> String {
        let label = |&cell: &Cell| self.board.label(self.component.cells[cell as usize]);
        format!(
            "the ghosts at {}, and Pac-Man at {}",
            listed(&ghosts.iter().map(label).collect::<Vec<_>>()),
            label(&pacman)
        )
    }
}

/// Calls `each` on every move of the ghosts from `first` on. A table that fits in memory has too few ghosts for
/// the recursion to matter.
fn each_move(
    game: Game,
    ghosts: &mut Cells,
    first: usize,
    each: &mut impl FnMut(&[Cell]) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let Some(&from) = ghosts.get(first) else { return each(ghosts) };
    each_move(game, ghosts, first + 1, each)?;
    for to in game.component.board.neighbours(from) {
        ghosts[first] = to;
        if game.rules.lazy { each(ghosts)? } else { each_move(game, ghosts, first + 1, each)? }
    }
    ghosts[first] = from;
    Ok(())
}

fn longest(row: &[u16]) -> u16 {
    row.iter().copied().max().unwrap_or(0)
}

fn spelled(rounds: Option<u32>) -> String {
    rounds.map_or_else(|| "for ever".into(), |rounds| counted(rounds, "round"))
}
