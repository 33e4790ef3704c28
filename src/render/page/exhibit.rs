//! Chooses what a page shows of one board: its plays, its heat maps and its game, each only if it is small enough.

use super::pack::{Contents, Packed, pack};
use crate::automaton::{Automaton, Ending, LemmaOutcome, Trace, Verdict};
use crate::base::words::{counted, grouped};
use crate::base::{Budget, Limit, Result};
use crate::board::{Board, Cells};
use crate::render::arcade::{Opponent, Outlook, Playbook};
use crate::render::figure::{Stage, cells_of};
use crate::solve::{Question, Solution};

/// The most cells of a heat map or a game.
const MAX_CELLS: u32 = 10_000;

/// The most rounds in all the plays of one board.
const MAX_ROUNDS: usize = 20_000;

/// How much one board may add to the page. A sweep's later boards get less than the first, which may be the only one.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub is_first: bool,
    pub has_game: bool,
}

impl Allowance {
    /// The most positions of an embedded game.
    fn game(self) -> usize {
        if self.is_first { 500_000 } else { 30_000 }
    }

    /// The most positions that are ranked to play a solved game out. Each takes two bytes.
    fn ranks(self) -> u128 {
        if self.is_first { 500_000_000 } else { 20_000_000 }
    }
}

/// All that could be shown of one board.
pub struct Exhibit<'a> {
    opponent: Opponent<'a>,
    /// Each with its title.
    plays: Vec<(String, Trace)>,
    automaton: Option<&'a Automaton<'a>>,
}

impl<'a> Exhibit<'a> {
    pub fn of_verification(automaton: &'a Automaton<'a>) -> Result<Self> {
        let mut plays: Vec<(String, Trace)> = automaton.play()?.into_iter().map(titled).collect();
        for lemma in automaton.verification.lemmas.iter().flatten() {
            if let LemmaOutcome::False(trace) = &lemma.outcome {
                plays.push((format!("Lemma {}", lemma.name), trace.clone()));
            }
        }
        Ok(Self { opponent: Opponent::strategy(automaton.interpreter()), plays, automaton: Some(automaton) })
    }

    pub fn of_solution(
        board: &'a Board,
        question: &Question,
        solution: &Solution,
        allowance: Allowance,
        budget: &Budget,
    ) -> Result<Self> {
        let (cells, most) = (u128::from(board.cells()), allowance.ranks());
        // A cell for Pac-Man, times the multisets of cells for the ghosts.
        let mut teams = 1..=u128::from(solution.ghosts.min(100));
        let positions = teams.try_fold(cells, |count, ghost| {
            Some(count * (cells + ghost - 1) / ghost).filter(|&count| count <= most)
        });
        if positions.is_none() {
            let team = counted(solution.ghosts, "ghost");
            let hint = if allowance.is_first { "" } else { " in a sweep" };
            return Err(Limit::Other(format!(
                "with {team} it has over {} positions, too many to play out{hint}",
                grouped(most)
            ))
            .into());
        }
        let opponent = Opponent::optimal(board, solution.ghosts, question.rules, budget)?;
        let placement = match &solution.placement {
            Some(placement) => Cells::from_slice(placement),
            None => opponent.best_placement(budget)?,
        };
        let plays = opponent.best_play(&placement, budget)?.into_iter().map(titled).collect();
        Ok(Self { opponent, plays, automaton: None })
    }

    /// Packs what fits, with a note for each thing that does not.
    pub fn packed(mut self, allowance: Allowance, budget: &Budget) -> Result<Packed> {
        let board = self.opponent.board;
        if self.plays.is_empty() {
            return Ok(Packed {
                data: String::new(),
                notes: vec!["Pac-Man has no free cell to start on, so there is no play to show.".into()],
            });
        }
        let mut placements: Vec<Cells> = Vec::new();
        let (mut notes, mut room) = (Vec::new(), MAX_ROUNDS);
        self.plays.retain(|(title, trace)| {
            let ghosts = &trace.turns[0].before.position.ghosts;
            if !placements.contains(ghosts) {
                placements.push(ghosts.clone());
            }
            let left = room.checked_sub(trace.turns.len());
            let length = counted(trace.turns.len() as u64, "round");
            notes.extend(left.is_none().then(|| format!("“{title}” takes {length}, too many to embed.")));
            room = left.unwrap_or(room);
            left.is_some()
        });

        let stage = Stage::new(board, &self.focus());
        let mut book = None;
        if stage.is_none() || board.cells() > MAX_CELLS {
            placements.clear();
            notes.push(match stage {
                None => "This board is too large to draw, so its plays are given in words, with no heat map and no game.".into(),
                Some(_) => format!("This board has over {} cells, too many to embed a heat map or a game.", grouped(MAX_CELLS)),
            });
        } else if allowance.has_game {
            book = self
                .playbook(&mut placements, allowance.game(), budget)
                .map_err(|why| notes.push(format!("You cannot play on this page: {why}.")))
                .ok();
        } else {
            notes.push("The page has no room for another game. Run this board alone to play it.".into());
        }

        // A search that stopped at a fault has no rounds, and must not pass for one where he always escapes.
        let searched = self.automaton.filter(|automaton| automaton.verification.states.is_some());
        let outlook = |position: &_| match (&book, searched) {
            (Some(book), _) => book.outlook(position),
            (None, Some(automaton)) => Some(Outlook::of_rounds(automaton.rounds(position))),
            (None, None) => self.opponent.outlook(position),
        };
        let heat = |ghosts: &Cells| {
            self.opponent.starts(ghosts).map(|start| outlook(&start)).collect::<Option<Vec<_>>>()
        };
        let heats: Vec<(Cells, Vec<Outlook>)> =
            placements.iter().filter_map(|ghosts| Some((ghosts.clone(), heat(ghosts)?))).collect();
        if heats.len() < placements.len() {
            notes.push("There is no heat map, since the search stopped at a fault.".into());
        }
        let contents = Contents {
            opponent: &self.opponent,
            stage: stage.as_ref(),
            plays: &self.plays,
            heats: &heats,
            book: book.as_ref(),
        };
        Ok(Packed { data: pack(&contents), notes })
    }

    /// The squares that must be in the picture.
    fn focus(&self) -> Vec<(i64, i64)> {
        let board = self.opponent.board;
        let (width, height) = (i64::from(board.size().0), i64::from(board.size().1));
        if board.is_plane() {
            // The view follows Pac-Man, and the backdrop is moved by whole tiles.
            let reach = super::pack::plane_view(board) / 2 + 2;
            vec![(1 - reach, 1 - reach), (width + reach, height + reach)]
        } else if board.cells() <= MAX_CELLS {
            vec![(1, 1), (width, height)]
        } else {
            self.plays
                .iter()
                .flat_map(|(_, trace)| cells_of(trace))
                .map(|cell| board.coordinates(cell))
                .collect()
        }
    }

    /// The game from every verified placement if that fits, adding them to `placements`, or else from those alone.
    fn playbook(&self, placements: &mut Vec<Cells>, most: usize, budget: &Budget) -> Result<Playbook, Limit> {
        let (opponent, board) = (&self.opponent, self.opponent.board);
        let book = |placements: &[Cells]| {
            Playbook::new(
                opponent,
                placements.iter().flat_map(|ghosts| opponent.starts(ghosts)),
                most,
                budget,
            )
        };
        let too_large = || {
            let most = grouped(most as u64);
            Limit::Other(format!(
                "the game is too large to embed, with over {most} positions. “ghostcheck play” runs it in a terminal"
            ))
        };
        if let Some(Automaton { starts, verification, .. }) = self.automaton {
            let count = starts.placements(board);
            let is_small = verification
                .states
                .map_or(verification.verdict == Verdict::Illegal, |states| states <= most as u64);
            if count == 1 && verification.states.is_some() && !is_small {
                return Err(too_large());
            }
            if is_small && (2..=most as u128 / 8 / u128::from(board.cells().max(16))).contains(&count) {
                let others = (0..count as u64).map(|index| starts.placement(board, index));
                let others = others.filter(|ghosts| {
                    !placements.contains(ghosts) && opponent.starts(ghosts).next().is_some()
                });
                let all: Vec<Cells> = placements.iter().cloned().chain(others).collect();
                if let Some(book) = book(&all)? {
                    *placements = all;
                    return Ok(book);
                }
            }
        }
        book(placements)?.ok_or_else(too_large)
    }
}

fn titled(trace: Trace) -> (String, Trace) {
    let title = match trace.ending {
        Ending::Loop(_) => "Escape",
        Ending::Collision(_) => "Capture",
        Ending::Illegal(_) | Ending::IllegalFlight(_) => "Illegal move",
        Ending::Capture | Ending::Reading(_) => "Longest chase",
    };
    (title.into(), trace)
}
