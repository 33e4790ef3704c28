//! Turns the engines' results into certificates, for `--certificate FILE`.

use std::collections::BTreeMap;
use std::path::Path;

use crate::automaton::{Automaton, Ending};
use crate::base::{Budget, Error, Limit, Result};
use crate::board::{Board, Cell};
use crate::certificate::proof::Proof;
use crate::certificate::write::{self, Solved};
use crate::certificate::{Claim, Component, Holding, Play, Subject, TableHeading};
use crate::chase::Rules;
use crate::cli::{Context, output_file};
use crate::solve::{self, Question, Ranks, Solution};
use crate::strategy::Strategy;

/// Writes the evidence for a verdict of `verify`.
pub fn verification(
    path: &Path,
    strategy: &Strategy,
    automaton: &Automaton,
    context: &Context,
) -> Result<()> {
    let (verification, budget) = (&automaton.verification, &context.budget);
    let subject =
        Subject { strategy, interpreter: automaton.interpreter(), starts: &automaton.starts, budget };
    output_file::write_with(path, |file| {
        let Some(trace) = &verification.trace else {
            return subject.capture(file, verification.rounds.unwrap_or(0), automaton.ranked_rows()?);
        };
        let play = Play {
            ghosts: trace.turns[0].before.position.ghosts.to_vec(),
            pacman: trace.turns.iter().map(|turn| turn.before.position.pacman).collect(),
        };
        match trace.ending {
            Ending::Loop(loop_start) => subject.escape(file, play, loop_start),
            _ => subject.illegal(file, play),
        }
    })
}

/// Writes the evidence for an answer of `solve`. It solves the game again, keeping the rank of every position.
pub fn solution(
    path: &Path,
    board: &Board,
    question: &Question,
    solution: &Solution,
    context: &Context,
) -> Result<()> {
    let (rules, budget) = (question.rules, &context.budget);
    let components = Component::all(board, budget)?;
    let mut plan = Plan { components: &components, rules, budget, tables: BTreeMap::new() };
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
    let tables =
        plan.tables.into_iter().map(|((component, ghosts), holds)| TableHeading { component, ghosts, holds });
    let solved = Solved { board, components: &components, rules, answer, tables: tables.collect() };
    let solve = |component: &Board, ghosts| {
        let ranks = Ranks::new(component, ghosts, rules, budget)?;
        Ok(move |team: &[Cell], pacman| ranks.rounds(team, pacman))
    };
    output_file::write_with(path, |file| solved.write(file, solve, budget))
}

/// Writes a proof for every size.
pub fn proof(path: &Path, strategy: &Strategy, proof: &Proof, _: &Context) -> Result<()> {
    output_file::write_with(path, |file| write::proof(file, strategy, proof))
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
        // Many ghosts may win at a glance, where the table for the fewest does not fit.
        Err(Error::Limit(Limit::Memory { .. })) => timed(Some(solution.ghosts)),
        found => found,
    };
    Ok(found?.placement.expect("a timed win by fewer ghosts than cells has its placement"))
}

/// Chooses the tables that an answer needs.
struct Plan<'a> {
    components: &'a [Component],
    rules: Rules,
    budget: &'a Budget,
    /// By component and number of ghosts.
    tables: BTreeMap<(usize, u32), Holding>,
}

impl Plan<'_> {
    fn show_win(&mut self, placement: &[Cell]) {
        for (index, component) in self.components.iter().enumerate() {
            let team = component.share(placement);
            if component.plain_rounds(&team).is_none() {
                self.tables.insert((index, team.len() as u32), Holding::Ranks);
            }
        }
    }

    /// Shows that `ghosts` cannot catch him in fewer than `rounds`, or at all: however they are shared out, some
    /// component gets too few.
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
