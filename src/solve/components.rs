//! Answers a question component by component. Pac-Man picks his component, so each one needs ghosts of its own.

use std::collections::BinaryHeap;

use super::bit_layout::BitLayout;
use super::engine::{self, Tuning, placements};
use super::shortcuts::{
    assume_components_and_domination, corners_are_removable, dismantled, dominating_set, implied_outcome,
};
use super::{Capture, Question, Solution};
use crate::base::{Budget, Limit};
use crate::board::{Board, Cell};
use crate::chase::Rules;

/// Up to this many placements, the table is made even where a dominating set gives the time, because only the table
/// finds the first of the best placements.
const FEW_PLACEMENTS: u128 = 1 << 20;

/// From this many cells, a lattice is refused on an estimate, since just listing its edges takes a while.
const HUGE_LATTICE: u32 = 1 << 18;

/// The most ghosts for which a placement is listed, unless the board has more cells than that.
const MAX_LISTED: u32 = 1 << 20;

pub fn solve(
    board: &Board,
    question: &Question,
    tuning: &Tuning,
    budget: &Budget,
) -> Result<Solution, Limit> {
    budget.check_time()?;
    assume_components_and_domination(question.rules);
    let cells = board.cells();
    match question.ghosts {
        Some(ghosts) if ghosts >= cells => {
            return every_cell_taken(cells, ghosts, question.with_time, budget);
        }
        Some(0) => return Ok(Solution::decided(0, false)),
        _ => {}
    }
    if let Some(lattice) = board.lattice().filter(|_| cells > HUGE_LATTICE) {
        // Only a path dismantles, so elsewhere the first table is for two ghosts.
        let is_path = lattice.width().min(lattice.height()) == 1;
        let first = if is_path || implied_outcome(false, question.rules).is_none() { 1 } else { 2 };
        let ghosts =
            question.ghosts.map_or(first, |asked| if question.with_time { asked } else { asked.min(first) });
        budget.require(engine::least_bytes(Some(lattice), cells as usize, ghosts as usize))?;
    }
    let _copies = BitLayout::reserve(board, budget)?;
    let solver = Solver { rules: question.rules, tuning, budget };
    let components = BitLayout::components(board);
    match question.ghosts {
        Some(ghosts) if question.with_time => Ok(match solver.share(&components, ghosts)? {
            Some(capture) => Solution::from(capture),
            None => Solution::decided(ghosts, false),
        }),
        Some(ghosts) => Ok(Solution::decided(ghosts, solver.suffice(&components, ghosts)?)),
        None if question.with_time => {
            let capture = |component| {
                Ok(solver.capture_by_fewest(component, u32::MAX)?.expect("a ghost on every cell wins"))
            };
            let captures: Vec<Capture> = components.iter().map(capture).collect::<Result<_, Limit>>()?;
            Ok(Solution::from(joined(&components, &captures, captures.iter().map(Capture::ghosts).sum())))
        }
        None => {
            let fewest =
                |component| Ok(solver.fewest(component, u32::MAX)?.expect("a ghost on every cell wins"));
            Ok(Solution::decided(components.iter().map(fewest).sum::<Result<_, Limit>>()?, true))
        }
    }
}

/// The solution for at least as many ghosts as cells: they take every cell, and Pac-Man has nowhere to start.
fn every_cell_taken(cells: u32, ghosts: u32, with_time: bool, budget: &Budget) -> Result<Solution, Limit> {
    let mut solution = Solution::decided(ghosts, true);
    if with_time {
        solution.capture_time = Some(0);
        if ghosts == cells || (cells > 0 && ghosts <= MAX_LISTED) {
            budget.require(4 * u128::from(ghosts))?;
            solution.placement =
                Some((0..ghosts).map(|ghost| ghost.saturating_sub(ghosts - cells)).collect());
        }
    }
    Ok(solution)
}

/// Combines the components' captures into one for the board. Spare ghosts join the one on the lowest cell.
fn joined(components: &[BitLayout], captures: &[Capture], ghosts: u32) -> Capture {
    let on_board = |(component, capture): (&BitLayout, &Capture)| -> Vec<Cell> {
        capture.placement.iter().map(|&cell| component.cells[cell as usize]).collect()
    };
    let mut placement: Vec<Cell> = components.iter().zip(captures).flat_map(on_board).collect();
    placement.resize(ghosts as usize, placement.iter().copied().min().unwrap_or(0));
    placement.sort_unstable();
    Capture { rounds: captures.iter().map(|capture| capture.rounds).max().unwrap_or(0), placement }
}

struct Solver<'a> {
    rules: Rules,
    tuning: &'a Tuning,
    budget: &'a Budget,
}

impl Solver<'_> {
    /// The best capture by exactly `ghosts` ghosts on a connected board.
    fn capture(&self, component: &BitLayout, ghosts: u32) -> Result<Option<Capture>, Limit> {
        self.budget.check_time()?;
        let cells = component.graph.vertices();
        if ghosts == cells {
            return Ok(Some(Capture { rounds: 0, placement: (0..cells).collect() }));
        }
        let one_wins = || implied_outcome(dismantled(&component.graph)?.len() == 1, self.rules);
        if ghosts == 1 && one_wins() == Some(false) {
            return Ok(None);
        }
        if placements::count(cells as usize, ghosts as usize) > FEW_PLACEMENTS {
            let mut placement = dominating_set(&component.graph);
            if placement.len() <= ghosts as usize {
                placement.resize(ghosts as usize, placement[0]);
                return Ok(Some(Capture { rounds: 1, placement }));
            }
        }
        engine::capture(component, ghosts, self.rules, self.tuning, self.budget)
    }

    /// The best capture by the fewest ghosts that win on a connected board, unless that is more than `most`.
    fn capture_by_fewest(&self, component: &BitLayout, most: u32) -> Result<Option<Capture>, Limit> {
        (1..=most).find_map(|ghosts| self.capture(component, ghosts).transpose()).transpose()
    }

    /// The fewest ghosts that win on a connected board, unless that is more than `most`.
    fn fewest(&self, component: &BitLayout, most: u32) -> Result<Option<u32>, Limit> {
        let kept = dismantled(&component.graph).filter(|kept| kept.len() < component.cells.len());
        if kept.as_ref().is_some_and(|kept| kept.len() == 1) && implied_outcome(true, self.rules).is_some() {
            return Ok(Some(1));
        }
        let core = kept.filter(|_| corners_are_removable(self.rules)).map(|kept| component.part(&kept));
        let component = core.as_ref().unwrap_or(component);
        let enough = dominating_set(&component.graph).len() as u32;
        let capture = self.capture_by_fewest(component, most.min(enough - 1))?;
        Ok(capture.map(|capture| capture.ghosts()).or((enough <= most).then_some(enough)))
    }

    /// Whether `ghosts` win. Smaller numbers are tried first: their tables are far smaller, and a win by fewer is
    /// enough.
    fn suffice(&self, components: &[BitLayout], ghosts: u32) -> Result<bool, Limit> {
        if components.iter().map(|component| dominating_set(&component.graph).len()).sum::<usize>()
            <= ghosts as usize
        {
            return Ok(true);
        }
        let Some(mut spare) = ghosts.checked_sub(components.len() as u32) else { return Ok(false) };
        for component in components {
            match self.fewest(component, spare + 1)? {
                Some(needed) => spare -= needed - 1,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The best capture by `ghosts`, fewer than there are cells, shared out so that the slowest component is fastest.
    fn share(&self, components: &[BitLayout], ghosts: u32) -> Result<Option<Capture>, Limit> {
        if let [component] = components {
            return Ok(self
                .capture(component, ghosts)?
                .map(|capture| joined(components, &[capture], ghosts)));
        }
        let dominate =
            |component: &BitLayout| Capture { rounds: 1, placement: dominating_set(&component.graph) };
        let mut captures: Vec<Capture> = components.iter().map(dominate).collect();
        if captures.iter().map(Capture::ghosts).sum::<u32>() <= ghosts {
            return Ok(Some(joined(components, &captures, ghosts)));
        }
        let Some(mut spare) = ghosts.checked_sub(components.len() as u32) else { return Ok(None) };
        for (component, best) in components.iter().zip(&mut captures) {
            let Some(capture) = self.capture_by_fewest(component, spare + 1)? else { return Ok(None) };
            spare -= capture.ghosts() - 1;
            *best = capture;
        }
        // The time falls only when every slowest component gets another ghost, and it cannot fall below 1.
        let mut slowest: BinaryHeap<(u32, usize)> =
            captures.iter().map(|capture| capture.rounds).zip(0..).collect();
        while let Some(&(rounds, _)) = slowest.peek().filter(|top| top.0 > 1) {
            let mut tied = Vec::new();
            while slowest.peek().is_some_and(|top| top.0 == rounds) {
                tied.extend(slowest.pop().map(|top| top.1));
            }
            let Some(left) = spare.checked_sub(tied.len() as u32) else { break };
            spare = left;
            for index in tied {
                let more = captures[index].ghosts() + 1;
                captures[index] = self.capture(&components[index], more)?.expect("another ghost never hurts");
                slowest.push((captures[index].rounds, index));
            }
        }
        Ok(Some(joined(components, &captures, ghosts)))
    }
}
