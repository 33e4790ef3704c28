//! Checks who wins the free game, and how fast, from tables of the board's components.
//!
//! Pac-Man picks his component, so each needs ghosts of its own. And one more ghost never hurts, under any rules: it
//! can stand still, which only takes moves away from him. So what a table denies to some ghosts, it denies to fewer.

use std::collections::BTreeSet;

use super::container::Input;
use super::format::{Claim, Holding, TableHeading};
use super::table::{FOR_EVER, Game, Rounds};
use super::{Stop, ensure, on_board};
use crate::base::words::{counted, grouped};
use crate::base::{Budget, Limit};
use crate::board::{Board, Cell, Graph, Shape};
use crate::chase::Rules;

/// The most cells of a board whose game is certified. A table for one ghost there would take terabytes.
const MAX_CELLS: u32 = 1 << 21;

/// What a cell takes while the components are found, with its edges on a lattice.
const BYTES_PER_CELL: u128 = 512;

/// A connected component of a board.
#[derive(Debug)]
pub struct Component {
    /// In increasing order.
    pub cells: Vec<Cell>,
    /// The component as a graph, whose vertices are the places in `cells`.
    pub board: Board,
}

impl Component {
    /// The components of `board`, in the order of their first cells.
    pub fn all(board: &Board, budget: &Budget) -> Result<Vec<Self>, Limit> {
        if board.cells() > MAX_CELLS {
            return Err(Limit::Other(format!(
                "a certificate of a solved game covers at most {} cells",
                grouped(MAX_CELLS)
            )));
        }
        budget.require(BYTES_PER_CELL * u128::from(board.cells()))?;
        let (mut components, mut seen) = (Vec::new(), vec![false; board.cells() as usize]);
        for first in 0..board.cells() {
            let (mut cells, mut pending) = (Vec::new(), vec![first]);
            while let Some(cell) = pending.pop() {
                budget.check_time()?;
                if !std::mem::replace(&mut seen[cell as usize], true) {
                    cells.push(cell);
                    pending.extend(board.neighbours(cell));
                }
            }
            if !cells.is_empty() {
                cells.sort_unstable();
                let place = |cell: Cell| cells.partition_point(|&other| other < cell) as Cell;
                let edges = cells
                    .iter()
                    .flat_map(|&a| board.neighbours(a).into_iter().map(move |b| (place(a), place(b))));
                let graph = Graph::new(cells.len() as u32, edges);
                components.push(Self { cells, board: Board::new(board.name(), Shape::Graph(graph)) });
            }
        }
        Ok(components)
    }

    /// The ghosts of `placement` that stand here, on this component's own vertices. The placement is sorted.
    pub fn share(&self, placement: &[Cell]) -> Vec<Cell> {
        let ghosts_on = |cell: Cell| {
            placement.partition_point(|&ghost| ghost <= cell)
                - placement.partition_point(|&ghost| ghost < cell)
        };
        (0..)
            .zip(&self.cells)
            .flat_map(|(place, &cell)| std::iter::repeat_n(place, ghosts_on(cell)))
            .collect()
    }

    /// The rounds that `team` needs, if that takes no table: 0 when it fills every cell, 1 when it is next to the rest.
    pub fn plain_rounds(&self, team: &[Cell]) -> Option<u16> {
        let mut covered: BTreeSet<Cell> = team.iter().copied().collect();
        if covered.len() == self.cells.len() {
            return Some(0);
        }
        covered.extend(covered.clone().into_iter().flat_map(|cell| self.board.neighbours(cell)));
        (covered.len() == self.cells.len()).then_some(1)
    }
}

/// What has been shown of one component.
struct Shown {
    cells: u32,
    /// The placement's ghosts here, and the rounds that they need.
    team: Vec<Cell>,
    team_rounds: Option<u16>,
    /// For each table, its ghosts and the rounds that Pac-Man lasts at least against every placement of them.
    lasts: Vec<(u32, u16)>,
}

pub(super) fn check(
    board: &Board,
    rules: Rules,
    answer: &Claim,
    tables: &[TableHeading],
    input: &mut Input,
    budget: &Budget,
) -> Result<(), Stop> {
    let placement = answer.placement.as_deref().unwrap_or_default();
    on_board(board, placement)?;
    ensure!(placement.is_sorted(), "its placement is not in order");
    ensure!(
        placement.len() as u64 <= answer.ghosts.into(),
        "its placement has more than {}",
        counted(answer.ghosts, "ghost")
    );
    let components = Component::all(board, budget)?;
    let shown = components.iter().map(|component| {
        let team = component.share(placement);
        Shown {
            cells: component.board.cells(),
            team_rounds: component.plain_rounds(&team),
            team,
            lasts: Vec::new(),
        }
    });
    let mut shown: Vec<Shown> = shown.collect();
    for &TableHeading { component, ghosts, holds } in tables {
        ensure!(component < components.len(), "it has a table for a component that the board lacks");
        let rounds = Rounds::check(
            Game { board, component: &components[component], rules, ghosts },
            holds,
            input,
            budget,
        )?;
        let shown = &mut shown[component];
        shown.lasts.push((ghosts, rounds.against_best()));
        if holds == Holding::Ranks && shown.team.len() == ghosts as usize {
            shown.team_rounds = Some(rounds.against(&shown.team)).filter(|&rounds| rounds != FOR_EVER);
        }
    }
    conclude(answer, &shown)
}

fn conclude(answer: &Claim, shown: &[Shown]) -> Result<(), Stop> {
    // At least this many ghosts are needed to catch him in fewer than `rounds`.
    let needed = |rounds: u16| shown.iter().map(|shown| u64::from(shown.needed(rounds))).sum::<u64>();
    let ghosts = u64::from(answer.ghosts);
    let no_start = |ghosts: u64| {
        format!(
            "it does not give Pac-Man a safe start against every placement of {}",
            counted(ghosts, "ghost")
        )
    };
    if answer.placement.is_none() {
        ensure!(
            !answer.fewest && answer.capture_time.is_none(),
            "it claims a win for the ghosts, and gives no placement"
        );
        ensure!(needed(FOR_EVER) > ghosts, "{}", no_start(ghosts));
        return Ok(());
    }
    let rounds = shown.iter().try_fold(0, |slowest, shown| Some(shown.team_rounds?.max(slowest)));
    let rounds = rounds.ok_or_else(|| Stop::Rejected("it does not show that its placement wins".into()))?;
    ensure!(!answer.fewest || needed(FOR_EVER) >= ghosts, "{}", no_start(ghosts - 1));
    if let Some(claimed) = answer.capture_time {
        ensure!(
            claimed == u32::from(rounds),
            "it claims {}, but its placement needs {rounds}",
            counted(claimed, "round")
        );
        ensure!(
            rounds == 0 || needed(rounds) > ghosts,
            "it does not show that no placement is faster than its own"
        );
    }
    Ok(())
}

impl Shown {
    /// A lower bound on the ghosts that catch him here in fewer than `rounds`.
    fn needed(&self, rounds: u16) -> u32 {
        // He lasts one round wherever he has a cell to start on, and for ever against no ghost.
        let plainly = if rounds == 1 { self.cells } else { 1 };
        self.lasts
            .iter()
            .filter(|&&(_, lasts)| lasts >= rounds)
            .map(|&(ghosts, _)| ghosts + 1)
            .fold(plainly, u32::max)
    }
}
