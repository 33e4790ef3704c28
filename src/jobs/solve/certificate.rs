//! Chooses the tables that bear out a solution, and writes them as a certificate.

use std::collections::BTreeMap;
use std::io::Write;

use crate::base::words::counted;
use crate::base::{Budget, Error, Limit, Result};
use crate::board::{Board, Cell};
use crate::certificate::{Claim, Component, Holding, TableHeading, write};
use crate::chase::Rules;
use crate::report::{Question, Solution, Solved};
use crate::solve::{self, Ranks};

/// Writes the evidence for a solution. It solves the game again, keeping the value of every position.
///
/// Nothing is written unless every table fits in the budget. [`Error::Output`] stands for a failed write to `out`.
///
/// ```
/// use ghostcheck::jobs::{self, SolveRequest};
/// use ghostcheck::{Boards, Budget};
///
/// let (mut request, budget) = (SolveRequest::default(), Budget::default());
/// request.for_certificate = true;
/// let board = Boards::open(&"petersen".into(), &Default::default(), &budget)?;
/// let solved = jobs::solve(board, &request, &budget)?.single()?;
/// let mut certificate = Vec::new();
/// jobs::certify_solution(&solved, &mut certificate, &budget)?;
/// assert!(solved.solution.ghosts == 3 && !certificate.is_empty());
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn certify_solution(solved: &Solved, out: &mut dyn Write, budget: &Budget) -> Result<()> {
    let Solved { question, solution, .. } = solved;
    let board =
        solved.board().ok_or_else(|| Error::input("a certificate needs a report that kept its board"))?;
    let (rules, components) = (question.rules, Component::all(board, budget)?);
    let mut plan = TablePlan { components: &components, rules, budget, tables: BTreeMap::new() };
    let placement =
        solution.ghosts_win.then(|| winning_placement(board, rules, solution, budget)).transpose()?;
    let answer = Claim {
        ghosts: solution.ghosts,
        fewest: question.ghosts.is_none(),
        placement,
        capture_time: solution.capture_time,
    };
    match &answer.placement {
        None => plan.deny(answer.ghosts, None)?,
        Some(placement) => plan.show_win(placement),
    }
    if answer.fewest && answer.ghosts > 0 {
        plan.deny(answer.ghosts - 1, None)?;
    }
    if let Some(rounds @ 2..) = answer.capture_time {
        plan.deny(answer.ghosts, Some(rounds))?;
    }
    let mut tables = Vec::new();
    for ((component, ghosts), holds) in plan.tables {
        Ranks::admit(components[component].board.cells(), ghosts, budget)
            .map_err(|limit| refusal(ghosts, limit))?;
        tables.push(TableHeading { component, ghosts, holds });
    }
    let solve = |component: &Board, ghosts| {
        let ranks = Ranks::new(component, ghosts, rules, budget)?;
        Ok(move |ghosts: &[Cell], pacman| ranks.rounds(ghosts, pacman))
    };
    write::Solved { board, components: &components, rules, answer, tables }.write(out, solve, budget)
}

/// Refuses a board whose certificate is sure to need a table that does not fit, without solving that table's game.
pub(super) fn admit(board: &Board, question: &Question, budget: &Budget) -> Result<()> {
    let components = Component::all(board, budget).map_err(|limit| Error::from(limit).at("--certificate"))?;
    // How a fixed number of ghosts is shared among components is known only once the game is solved.
    if question.ghosts.is_some() && components.len() > 1 {
        return Ok(());
    }
    for Component { board, .. } in &components {
        // Only ghosts that dominate the component need no table, and fewer than this many cannot.
        let degree = (0..board.cells()).map(|cell| board.neighbours(cell).len()).max().unwrap_or(0);
        let dominating = board.cells().div_ceil(degree as u32 + 1);
        let (least, most) = match question.ghosts {
            Some(ghosts) if question.with_time => (ghosts.max(1), ghosts),
            ghosts => (1, ghosts.unwrap_or(u32::MAX)),
        };
        let too_large = |ghosts| Some((ghosts, Ranks::admit(board.cells(), ghosts, budget).err()?));
        let Some((ghosts, limit)) = (least..=most.min(dominating - 1)).find_map(too_large) else { continue };
        // That table is needed unless fewer ghosts win. Their tables fit, so asking costs less than the certificate.
        let fewer = Question { ghosts: Some(ghosts - 1), rules: question.rules, with_time: false };
        if ghosts == least || !solve::solve(board, &fewer, budget)?.ghosts_win {
            return Err(refusal(ghosts, limit));
        }
    }
    Ok(())
}

fn refusal(ghosts: u32, limit: Limit) -> Error {
    Error::from(limit)
        .at(&format!("--certificate needs a table of every position of {}", counted(ghosts, "ghost")))
}

/// The solution's placement, or else one with as few ghosts as can be found, since their table is the smallest.
fn winning_placement(board: &Board, rules: Rules, solution: &Solution, budget: &Budget) -> Result<Vec<Cell>> {
    if solution.ghosts >= board.cells() {
        return Ok((0..board.cells()).collect());
    }
    if let Some(placement) = &solution.placement {
        return Ok(placement.clone());
    }
    let timed = |ghosts| solve::solve(board, &Question { ghosts, rules, with_time: true }, budget);
    let found = match timed(None) {
        // The table for the fewest ghosts may not fit, while the number asked about wins by domination alone.
        Err(Error::Limit(Limit::Memory { .. })) => timed(Some(solution.ghosts)),
        found => found,
    };
    Ok(found?.placement.expect("a timed win by fewer ghosts than cells has its placement"))
}

/// Chooses the tables that an answer needs.
struct TablePlan<'a> {
    components: &'a [Component],
    rules: Rules,
    budget: &'a Budget,
    /// By component and number of ghosts.
    tables: BTreeMap<(usize, u32), Holding>,
}

impl TablePlan<'_> {
    /// Adds the tables that show that `placement` wins.
    fn show_win(&mut self, placement: &[Cell]) {
        for (index, component) in self.components.iter().enumerate() {
            let ghosts = component.share(placement);
            if component.plain_rounds(&ghosts).is_none() {
                self.tables.insert((index, ghosts.len() as u32), Holding::Ranks);
            }
        }
    }

    /// Adds the tables that show that `ghosts` cannot catch Pac-Man in fewer than `rounds`, or at all: however they
    /// are shared out, some component gets too few.
    fn deny(&mut self, ghosts: u32, rounds: Option<u32>) -> Result<()> {
        // Each component needs one ghost. The tables must show that this many more are needed.
        let mut missing = (u64::from(ghosts) + 1).saturating_sub(self.components.len() as u64) as u32;
        for (index, component) in self.components.iter().enumerate() {
            let is_last = index + 1 == self.components.len();
            let mut too_few = if is_last { missing } else { 0 };
            while too_few < missing && !self.suffice(component, too_few + 1, rounds)? {
                too_few += 1;
            }
            missing -= too_few;
            if too_few > 0 && rounds.is_some() {
                self.tables.insert((index, too_few), Holding::Ranks);
            } else if too_few > 0 {
                self.tables.entry((index, too_few)).or_insert(Holding::Safe);
            }
        }
        Ok(())
    }

    fn suffice(&self, component: &Component, ghosts: u32, rounds: Option<u32>) -> Result<bool> {
        let question = Question { ghosts: Some(ghosts), rules: self.rules, with_time: rounds.is_some() };
        let solution = solve::solve(&component.board, &question, self.budget)?;
        Ok(solution.ghosts_win
            && solution.capture_time.zip(rounds).is_none_or(|(taken, rounds)| taken < rounds))
    }
}
