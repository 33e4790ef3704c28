//! Tries a claim with the engines, board by board or for every size.

use std::path::Path;

use super::claims::{Contender, Goal, Question, Test, open_boards};
use super::figure::Figure;
use super::{Findings, Picture, Trial};
use crate::automaton::{Automaton, Ending, LemmaOutcome, Scene, Trace, Turn, Verdict, Verification};
use crate::base::words::{counted, did_you_mean, grouped, printable};
use crate::base::{Budget, Error, Limit, Result};
use crate::board::{Board, Cells};
use crate::chase::Rules;
use crate::prove::{self, Outcome};
use crate::render::figure;
use crate::solve::{self, Ranks};
use crate::strategy::{Explanation, Interpreter, Position, Start, Starts};

/// What one board showed.
struct Seen {
    holds: bool,
    finding: String,
    /// A play that shows why the claim fails, and the names of its ghosts.
    play: Option<(Trace, Vec<String>)>,
}

pub fn on_boards(test: &Test, folder: &Path, budget: &Budget) -> Result<Findings> {
    let starts = test.question.contender().map(|contender| describe(&contender.start));
    let (mut findings, mut pictured) = (Findings { starts, ..Findings::default() }, u32::MAX);
    for spec in &test.boards {
        for (name, board) in open_boards(spec, folder, budget)? {
            budget.check_time()?;
            let board = board?;
            let seen = examine(test, &board, board.cells() < pictured, budget)?;
            if !seen.holds && board.cells() < pictured && seen.play.is_some() {
                (findings.picture, pictured) = (picture(&seen, &board), board.cells());
            }
            findings.trials.push(Trial { name, holds: seen.holds, finding: seen.finding });
        }
    }
    Ok(findings)
}

pub fn proof(goal: &Goal, budget: &Budget) -> Result<Findings> {
    let options =
        prove::Options { start: goal.contender.start.clone(), rules: goal.rules, ..Default::default() };
    let starts = Some(describe(&goal.contender.start));
    match prove::prove(&goal.contender.strategy, goal.surface, &options, budget)? {
        Outcome::Proved(theorem) => {
            let trials =
                vec![Trial { name: goal.surface.name().into(), holds: true, finding: "proved".into() }];
            Ok(Findings {
                trials,
                starts,
                theorem: Some(theorem.established.sentences()),
                ..Findings::default()
            })
        }
        Outcome::Refuted(board, verification) => {
            let seen = verdict(&verification);
            let picture = picture(&seen, &board);
            let trials = vec![Trial { name: board.name().into(), holds: false, finding: seen.finding }];
            Ok(Findings { trials, starts, picture, ..Findings::default() })
        }
        Outcome::Unknown(unknown) => {
            let neither = || Limit::Other("neither a proof nor a counterexample was found".into());
            Err(unknown.limit.unwrap_or_else(neither).into())
        }
    }
}

fn describe(start: &Start) -> String {
    match start {
        Start::Declared => "the strategy's declared starts (a ghost without one starts everywhere)".into(),
        Start::Any => "every placement of the ghosts".into(),
        Start::Cells(cells) => format!("the ghosts at {}", cells.join(" ")),
    }
}

fn picture(seen: &Seen, board: &Board) -> Option<Picture> {
    let (trace, ghosts) = seen.play.as_ref()?;
    Some(Picture {
        caption: format!("On {}: {}.", board.title(), seen.finding),
        svg: figure::svg(trace, board, ghosts),
    })
}

fn examine(test: &Test, board: &Board, wants_play: bool, budget: &Budget) -> Result<Seen> {
    let explored = |Contender { strategy, start }: &Contender, judge: &dyn Fn(&Automaton) -> Result<Seen>| {
        let interpreter = Interpreter::new(strategy.lower(board.into())?.program, board, test.rules, budget)?;
        judge(&Automaton::explore(&interpreter, Starts::new(&interpreter, start)?, false, budget)?)
    };
    match &test.question {
        Question::Captures { contender, rounds, states } => explored(contender, &|automaton| {
            let found = &automaton.verification;
            let mut seen = verdict(found);
            if seen.holds {
                let figures =
                    [(rounds, found.rounds.map(Into::into)), (states, found.states.map(Into::into))];
                seen.holds = all_admit(&figures, board, found.ghosts.len())?;
                seen.play = if seen.holds || !wants_play {
                    None
                } else {
                    automaton.play()?.map(|trace| (trace, found.ghosts.clone()))
                };
            }
            Ok(seen)
        }),
        Question::Placements { contender, winning } => explored(contender, &|automaton| {
            let (placements, found) = (automaton.placements()?, &automaton.verification);
            let winners = placements.winning(board).count() as u128;
            Ok(Seen {
                holds: winning.admits(winners, board, found.ghosts.len())?,
                finding: format!(
                    "it wins from {} of {}",
                    grouped(winners),
                    counted(placements.total(), "placement")
                ),
                ..verdict(found)
            })
        }),
        Question::Lemma { contender, name, .. } => {
            explored(contender, &|automaton| lemma(&automaton.verification, name.as_deref(), board))
        }
        Question::Counts { contender, states, starts, placements } => explored(contender, &|automaton| {
            let (found, placed) = (&automaton.verification, automaton.starts.placements(board));
            let (reached, begun) = found.states.zip(found.starts).ok_or_else(|| cut_short(board))?;
            let figures =
                [(placements, Some(placed)), (starts, Some(begun.into())), (states, Some(reached.into()))];
            let finding =
                [counted(placed, "placement"), counted(begun, "start"), counted(reached, "state")].join(", ");
            Ok(Seen { holds: all_admit(&figures, board, found.ghosts.len())?, finding, play: None })
        }),
        Question::CopNumber { .. } if board.is_plane() => {
            Err(Error::input("a plane has no cop number: ask about its torus"))
        }
        Question::CopNumber { cop_number, capture_time } => {
            let solution = solve::solve(
                board,
                &solve::Question { ghosts: None, rules: test.rules, with_time: true },
                budget,
            )?;
            let (ghosts, rounds) = (solution.ghosts, solution.capture_time.unwrap_or(0));
            let holds = all_admit(&[(capture_time, Some(rounds.into()))], board, ghosts as usize)?
                && cop_number.admits(ghosts.into(), board, ghosts as usize)?;
            let chased = solution.placement.filter(|_| !holds && wants_play && rounds > 0);
            // The finding stands even where the picture's table does not fit.
            let play = chased.and_then(|placement| best_chase(board, test.rules, &placement, budget).ok());
            let finding = format!("the cop number is {ghosts}, with capture in {}", counted(rounds, "round"));
            Ok(Seen { holds, finding, play })
        }
    }
}

fn all_admit(figures: &[(&Option<Figure>, Option<u128>)], board: &Board, ghosts: usize) -> Result<bool> {
    let mut claimed = figures.iter().filter_map(|(figure, found)| Some((figure.as_ref()?, *found)));
    claimed.try_fold(true, |all, (figure, found)| {
        Ok(all & found.map_or(Ok(false), |found| figure.admits(found, board, ghosts))?)
    })
}

/// Whether the strategy captures, and the counterexample if not.
fn verdict(found: &Verification) -> Seen {
    let finding = match (&found.trace, found.escaping_starts.zip(found.starts)) {
        (None, _) => {
            let (rounds, states) = (found.rounds.unwrap_or(0), found.states.unwrap_or(0));
            format!("the longest chase takes {}, over {}", counted(rounds, "round"), counted(states, "state"))
        }
        (Some(Trace { turns, ending: Ending::Illegal(fault), .. }), _) => {
            format!("in round {}, {fault}", turns.len())
        }
        (_, Some((escaping, starts))) => {
            format!("Pac-Man escapes from {} of {}", grouped(escaping), counted(starts, "start"))
        }
        _ => "Pac-Man escapes".into(),
    };
    let play = found.trace.clone().map(|trace| (trace, found.ghosts.clone()));
    Seen { holds: found.verdict == Verdict::Captures, finding, play }
}

fn lemma(found: &Verification, name: Option<&str>, board: &Board) -> Result<Seen> {
    let lemmas = found.lemmas.as_ref().ok_or_else(|| cut_short(board))?;
    let claimed = lemmas.iter().filter(|lemma| name.is_none_or(|name| name == lemma.name));
    let most_telling = claimed.min_by_key(|lemma| match lemma.outcome {
        LemmaOutcome::False(_) => 0,
        LemmaOutcome::Vacuous => 1,
        LemmaOutcome::True => 2,
    });
    let Some(lemma) = most_telling else {
        let suggestion = name.map(|name| did_you_mean(name, lemmas.iter().map(|lemma| lemma.name.as_str())));
        let name = name.map(|name| format!(" `{}`", printable(name))).unwrap_or_default();
        return Err(Error::input(format!(
            "the strategy has no lemma{name}.{}",
            suggestion.unwrap_or_default()
        )));
    };
    Ok(match &lemma.outcome {
        LemmaOutcome::True => Seen { holds: true, finding: "true".into(), play: None },
        LemmaOutcome::Vacuous => Seen { holds: true, finding: VACUOUS.into(), play: None },
        LemmaOutcome::False(trace) => {
            let finding = match &trace.ending {
                Ending::Reading(why) => {
                    format!("`{}` fails after round {}: {why}", lemma.name, trace.turns.len())
                }
                _ => format!("Pac-Man can play for ever without `{}` coming true", lemma.name),
            };
            Seen { holds: false, finding, play: Some((trace.clone(), found.ghosts.clone())) }
        }
    })
}

/// The finding for a lemma that nothing puts to the test.
pub const VACUOUS: &str = "true, but a condition in it never arises";

fn cut_short(board: &Board) -> Limit {
    Limit::Other(format!(
        "the strategy makes an illegal move on {}, so its plays cannot all be followed",
        board.title()
    ))
}

/// The chase from a winning `placement` when both sides play their best. Pac-Man must have a cell to start on.
fn best_chase(
    board: &Board,
    rules: Rules,
    placement: &[u32],
    budget: &Budget,
) -> Result<(Trace, Vec<String>)> {
    let ranks = Ranks::new(board, placement.len() as u32, rules, budget)?;
    let scene = |ghosts: &Cells, pacman| Scene {
        position: Position { ghosts: ghosts.clone(), pacman, memory: Default::default() },
        memory: Default::default(),
    };
    let (mut ghosts, mut turns) = (Cells::from_slice(placement), Vec::new());
    let mut choices: Cells = (0..board.cells()).collect();
    while let Some(&pacman) = choices.iter().rev().max_by_key(|&&cell| ranks.rounds(&ghosts, cell)) {
        let moved = ranks.best_ghost_move(board, &ghosts, pacman);
        let explanation = Explanation { moved_by: vec![Vec::new(); ghosts.len()], ..Explanation::default() };
        turns.push(Turn {
            before: scene(&ghosts, pacman),
            after: Some(scene(&moved, pacman)),
            explanation: explanation.into(),
        });
        choices =
            if moved.contains(&pacman) { Cells::new() } else { rules.pacman_moves(board, &moved, pacman) };
        ghosts = moved;
    }
    let names = (1..=ghosts.len()).map(|number| format!("ghost {number}")).collect();
    Ok((Trace::new(turns, Ending::Capture), names))
}
