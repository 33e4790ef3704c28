//! An opponent's answer to every position that Pac-Man can bring about, and his outlook in each.
//!
//! A page plays from this table. Unlike the automaton it goes on past illegal moves, so it can lead a person to one.

use std::collections::{HashMap, VecDeque};

use super::opponent::{Opponent, Outlook, own_fault};
use crate::base::{Budget, Lease, Limit};
use crate::board::Cells;
use crate::strategy::{Explanation, Fault, Position};

/// About what a position takes, and each move of Pac-Man's from it.
const BYTES_PER_ENTRY: usize = 400;
const BYTES_PER_MOVE: usize = 16;

/// A fast Pac-Man has many moves, so they are limited too: to this many for each position allowed.
const MOVES_PER_ENTRY: usize = 16;

#[derive(Debug)]
pub struct Playbook {
    pub entries: Vec<Entry>,
    /// The distinct accounts of a turn.
    pub reasons: Vec<Reason>,
    numbers: HashMap<Position, u32>,
    _memory: Lease,
}

/// A position with the ghosts to move.
#[derive(Debug)]
pub struct Entry {
    pub position: Position,
    /// Absent if the turn is illegal.
    pub moved: Option<Position>,
    /// Its index in [`Playbook::reasons`].
    pub reason: usize,
    pub outlook: Outlook,
}

#[derive(Debug)]
pub struct Reason {
    pub explanation: Explanation,
    /// What is wrong with an illegal turn, and where the ghosts stood before it.
    pub fault: Option<(Fault, Cells)>,
}

impl Playbook {
    /// Lists all that `starts` lead to, unless that is more than `most` positions.
    pub fn new(
        opponent: &Opponent,
        starts: impl Iterator<Item = Position>,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        let (mut entries, mut reasons, mut memory) = (Vec::new(), Vec::new(), budget.lease());
        let (mut numbers, mut reason_numbers, mut waiting) =
            (HashMap::new(), HashMap::new(), VecDeque::new());
        let mut number = |position: Position, waiting: &mut VecDeque<Position>| {
            let next = numbers.len() as u32;
            *numbers.entry(position).or_insert_with_key(|position| {
                waiting.push_back(position.clone());
                next
            })
        };
        for start in starts.take(most + 1) {
            number(start, &mut waiting);
            memory.cover(waiting.len() * BYTES_PER_ENTRY)?;
        }
        let mut moves: Vec<(u32, u32)> = Vec::new();
        while let Some(position) = waiting.pop_front() {
            let found = entries.len() + waiting.len() + 1;
            if found > most || moves.len() > most * MOVES_PER_ENTRY {
                return Ok(None);
            }
            budget.check_time()?;
            memory.cover(found * BYTES_PER_ENTRY + moves.len() * BYTES_PER_MOVE)?;
            let (moved, explanation) = opponent.explain(&position);
            if let Ok(moved) = &moved {
                for pacman in opponent.exits(moved) {
                    moves.push((
                        number(Position { pacman, ..moved.clone() }, &mut waiting),
                        entries.len() as u32,
                    ));
                }
            }
            let fault = moved
                .as_ref()
                .err()
                .cloned()
                .map(own_fault)
                .transpose()?
                .map(|fault| (fault, position.ghosts.clone()));
            // Legal turns that ran the same lines share their account.
            let key = (
                explanation.lines.clone(),
                explanation.moved_by.clone(),
                fault.as_ref().map(|_| entries.len()),
            );
            let reason = *reason_numbers.entry(key).or_insert_with(|| {
                reasons.push(Reason { explanation, fault });
                reasons.len() - 1
            });
            entries.push(Entry { position, moved: moved.ok(), reason, outlook: Outlook::Escapes });
        }
        judge(&mut entries, moves);
        Ok(Some(Self { entries, reasons, numbers, _memory: memory }))
    }

    pub fn outlook(&self, position: &Position) -> Option<Outlook> {
        self.numbers.get(position).map(|&number| self.entries[number as usize].outlook)
    }
}

/// Works back from the illegal turns and from the captures, along `moves` given as (to, from). What is left escapes.
fn judge(entries: &mut [Entry], mut moves: Vec<(u32, u32)>) {
    moves.sort_unstable();
    let mut open = vec![0_u32; entries.len()];
    moves.iter().for_each(|&(_, from)| open[from as usize] += 1);
    let mut settled = VecDeque::new();
    for (index, entry) in entries.iter_mut().enumerate().filter(|&(index, _)| open[index] == 0) {
        entry.outlook = if entry.moved.is_some() { Outlook::Caught(1) } else { Outlook::Fault(1) };
        settled.push_back(index as u32);
    }
    // Positions settle in order of their rounds: the first fault to arrive is the nearest, the last capture the latest.
    while let Some(to) = settled.pop_front() {
        let arriving =
            moves[moves.partition_point(|step| step.0 < to)..].iter().take_while(|step| step.0 == to);
        for &(_, from) in arriving {
            let later = entries[to as usize].outlook;
            let (entry, open) = (&mut entries[from as usize], &mut open[from as usize]);
            *open -= 1;
            entry.outlook = match (entry.outlook, later) {
                (Outlook::Escapes, Outlook::Fault(rounds)) => Outlook::Fault(rounds + 1),
                (Outlook::Escapes, Outlook::Caught(rounds)) if *open == 0 => Outlook::Caught(rounds + 1),
                _ => continue,
            };
            settled.push_back(from);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::automaton::{Automaton, Verdict};
    use crate::board::{Board, Lattice, Surface};
    use crate::chase::Rules;
    use crate::strategy::{Interpreter, Start, Starts, Strategy};

    fn rules() -> impl proptest::strategy::Strategy<Value = Rules> {
        (any::<bool>(), any::<bool>(), 1..3_u32).prop_map(|(lazy, pacman_must_move, pacman_speed)| Rules {
            lazy,
            pacman_must_move,
            pacman_speed,
        })
    }

    fn board() -> impl proptest::strategy::Strategy<Value = Board> {
        (0..3_usize, 1..5_u64, 1..4_u64).prop_map(|(surface, width, height)| {
            Lattice::new(Surface::ALL[surface], width, height).unwrap().into()
        })
    }

    use proptest::strategy::Strategy as _;

    proptest! {
        #![proptest_config(crate::base::seeded(40))]

        #[test]
        fn outlooks_against_a_strategy_are_the_automatons(
            board in board(),
            rules in rules(),
            name in prop::sample::select(&["bands", "bands_printed", "bands_archive", "pivot", "staircase_printed"][..]),
        ) {
            let budget = Budget::default();
            let program = Strategy::load(name).unwrap().lower((&board).into()).unwrap().program;
            let interpreter = Interpreter::new(program, &board, rules, &budget).unwrap();
            let automaton = Automaton::explore(&interpreter, Starts::new(&interpreter, &Start::Any).unwrap(), false, &budget).unwrap();
            let starts = || automaton.starts.positions(&interpreter);
            let book = Playbook::new(&Opponent::strategy(&interpreter), starts(), 1 << 20, &budget).unwrap().unwrap();
            if automaton.verification.verdict == Verdict::Illegal {
                let nearest = starts().filter_map(|start| book.outlook(&start)).max_by_key(|outlook| outlook.merit());
                prop_assert_eq!(nearest, automaton.verification.stem_rounds.map(|stem| Outlook::Fault(stem as u32 + 1)));
            } else {
                prop_assert_eq!(Some(book.entries.len() as u64), automaton.verification.states);
                for entry in &book.entries {
                    prop_assert_eq!(entry.outlook, Outlook::of_rounds(automaton.rounds(&entry.position)));
                }
            }
        }

        #[test]
        fn optimal_ghosts_take_the_time_that_the_solver_gives(board in board(), rules in rules(), ghosts in 1..3_u32) {
            let budget = Budget::default();
            let opponent = Opponent::optimal(&board, ghosts, rules, &budget).unwrap();
            let placement = opponent.best_placement(&budget).unwrap();
            let book = Playbook::new(&opponent, opponent.starts(&placement), 1 << 20, &budget).unwrap().unwrap();
            for entry in &book.entries {
                prop_assert_eq!(Some(entry.outlook), opponent.outlook(&entry.position));
            }
            let question = crate::solve::Question { ghosts: Some(ghosts), rules, with_time: true };
            let rounds = match opponent.best_play(&placement, &budget).unwrap() {
                Some(play) => (play.ending == crate::automaton::Ending::Capture).then_some(play.turns.len() as u32),
                None => Some(0),
            };
            prop_assert_eq!(rounds, crate::solve::solve(&board, &question, &budget).unwrap().capture_time);
        }
    }
}
