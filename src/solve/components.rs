//! Answers a question component by component. Pac-Man picks his component, so each one needs ghosts of its own.

use std::collections::BinaryHeap;

use super::engine::{self, Tuning, teams};
use super::field::Field;
use super::shortcuts::{carried_over, dismantled, dominating_set};
use super::{Capture, Question, Solution};
use crate::base::{Budget, Limit};
use crate::board::{Board, Cell};
use crate::chase::Rules;

/// Up to this many placements, the table is made even where a dominating set gives the time, since it also finds
/// the first of the best placements.
const FEW_TEAMS: u128 = 1 << 20;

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
    let cells = board.cells();
    match question.ghosts {
        Some(ghosts) if ghosts >= cells => return crowded(cells, ghosts, question.with_time, budget),
        Some(0) => return Ok(Solution::decided(0, false)),
        _ => {}
    }
    if let Some(lattice) = board.lattice().filter(|_| cells > HUGE_LATTICE) {
        // Only a path dismantles, so elsewhere the first table is for two ghosts.
        let is_path = lattice.width().min(lattice.height()) == 1;
        let first = if is_path || question.rules.pacman_must_move { 1 } else { 2 };
        let ghosts =
            question.ghosts.map_or(first, |asked| if question.with_time { asked } else { asked.min(first) });
        budget.require(engine::rough_bytes(Some(lattice), cells as usize, ghosts as usize))?;
    }
    let _copies = Field::reserve(board, budget)?;
    let solver = Solver { rules: question.rules, tuning, budget };
    let fields = Field::components(board);
    match question.ghosts {
        Some(ghosts) if question.with_time => Ok(match solver.share(&fields, ghosts)? {
            Some(capture) => Solution::from(capture),
            None => Solution::decided(ghosts, false),
        }),
        Some(ghosts) => Ok(Solution::decided(ghosts, solver.suffice(&fields, ghosts)?)),
        None if question.with_time => {
            let capture =
                |field| Ok(solver.leanest_capture(field, u32::MAX)?.expect("a ghost on every cell wins"));
            let captures: Vec<Capture> = fields.iter().map(capture).collect::<Result<_, Limit>>()?;
            Ok(Solution::from(joined(&fields, &captures, captures.iter().map(Capture::ghosts).sum())))
        }
        None => {
            let fewest = |field| Ok(solver.fewest(field, u32::MAX)?.expect("a ghost on every cell wins"));
            Ok(Solution::decided(fields.iter().map(fewest).sum::<Result<_, Limit>>()?, true))
        }
    }
}

/// With a ghost on every cell, Pac-Man has nowhere to start.
fn crowded(cells: u32, ghosts: u32, with_time: bool, budget: &Budget) -> Result<Solution, Limit> {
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

/// The components' captures as one, with any ghosts left over on the first cell that is taken.
fn joined(fields: &[Field], captures: &[Capture], ghosts: u32) -> Capture {
    let on_board = |(field, capture): (&Field, &Capture)| -> Vec<Cell> {
        capture.placement.iter().map(|&cell| field.cells[cell as usize]).collect()
    };
    let mut placement: Vec<Cell> = fields.iter().zip(captures).flat_map(on_board).collect();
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
    fn capture(&self, field: &Field, ghosts: u32) -> Result<Option<Capture>, Limit> {
        self.budget.check_time()?;
        let cells = field.graph.vertices();
        if ghosts == cells {
            return Ok(Some(Capture { rounds: 0, placement: (0..cells).collect() }));
        }
        let one_wins = || carried_over(dismantled(&field.graph)?.len() == 1, self.rules);
        if ghosts == 1 && one_wins() == Some(false) {
            return Ok(None);
        }
        if teams::count(cells as usize, ghosts as usize) > FEW_TEAMS {
            let mut placement = dominating_set(&field.graph);
            if placement.len() <= ghosts as usize {
                placement.resize(ghosts as usize, placement[0]);
                return Ok(Some(Capture { rounds: 1, placement }));
            }
        }
        engine::capture(field, ghosts, self.rules, self.tuning, self.budget)
    }

    /// The best capture by the fewest ghosts that win on a connected board, unless that is more than `most`.
    fn leanest_capture(&self, field: &Field, most: u32) -> Result<Option<Capture>, Limit> {
        (1..=most).find_map(|ghosts| self.capture(field, ghosts).transpose()).transpose()
    }

    /// The fewest ghosts that win on a connected board, unless that is more than `most`.
    fn fewest(&self, field: &Field, most: u32) -> Result<Option<u32>, Limit> {
        let kept = dismantled(&field.graph).filter(|kept| kept.len() < field.cells.len());
        if kept.as_ref().is_some_and(|kept| kept.len() == 1) && carried_over(true, self.rules).is_some() {
            return Ok(Some(1));
        }
        // Against a Pac-Man who may stay and takes one step, removing a corner changes no cop number.
        let ordinary = self.rules.pacman_speed == 1 && !self.rules.pacman_must_move;
        let core = kept.filter(|_| ordinary).map(|kept| field.part(&kept));
        let field = core.as_ref().unwrap_or(field);
        let enough = dominating_set(&field.graph).len() as u32;
        let capture = self.leanest_capture(field, most.min(enough - 1))?;
        Ok(capture.map(|capture| capture.ghosts()).or((enough <= most).then_some(enough)))
    }

    /// Whether `ghosts` win. One more never hurts and costs far more to solve, so fewer are tried first.
    fn suffice(&self, fields: &[Field], ghosts: u32) -> Result<bool, Limit> {
        if fields.iter().map(|field| dominating_set(&field.graph).len()).sum::<usize>() <= ghosts as usize {
            return Ok(true);
        }
        let Some(mut spare) = ghosts.checked_sub(fields.len() as u32) else { return Ok(false) };
        for field in fields {
            match self.fewest(field, spare + 1)? {
                Some(needed) => spare -= needed - 1,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The best capture by `ghosts`, fewer than there are cells, shared out so that the slowest component is fastest.
    fn share(&self, fields: &[Field], ghosts: u32) -> Result<Option<Capture>, Limit> {
        if let [field] = fields {
            return Ok(self.capture(field, ghosts)?.map(|capture| joined(fields, &[capture], ghosts)));
        }
        let dominate = |field: &Field| Capture { rounds: 1, placement: dominating_set(&field.graph) };
        let mut captures: Vec<Capture> = fields.iter().map(dominate).collect();
        if captures.iter().map(Capture::ghosts).sum::<u32>() <= ghosts {
            return Ok(Some(joined(fields, &captures, ghosts)));
        }
        let Some(mut spare) = ghosts.checked_sub(fields.len() as u32) else { return Ok(None) };
        for (field, best) in fields.iter().zip(&mut captures) {
            let Some(capture) = self.leanest_capture(field, spare + 1)? else { return Ok(None) };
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
                captures[index] = self.capture(&fields[index], more)?.expect("another ghost never hurts");
                slowest.push((captures[index].rounds, index));
            }
        }
        Ok(Some(joined(fields, &captures, ghosts)))
    }
}
