//! What a proof prints is true as printed: its expressions are run as Python on every position of small boards.

use std::collections::BTreeMap;

use super::{CYLINDER, SIDESTEP, STAIRCASE, budget, parsed, proved, staircase_after};
use crate::board::Board;
use crate::chase::Rules;
use crate::jobs::{VerifyRequest, verify};
use crate::report::{Outline, Phase, Proved};
use crate::strategy::{Interpreter, Position, Start, Starts};

/// A strategy on one board, with a lemma for each printed expression.
struct Reader<'a> {
    interpreter: Interpreter<'a>,
    expressions: &'a [String],
}

fn gather(phases: &[Phase], expressions: &mut Vec<String>) {
    for phase in phases {
        expressions.extend([truth(&phase.condition), phase.quantity().unwrap_or("0".into())]);
        gather(&phase.within, expressions);
    }
}

fn truth(condition: &impl std::fmt::Display) -> String {
    format!("1 if {condition} else 0")
}

fn positions(board: &Board, ghosts: usize, ranges: &[std::ops::Range<i64>]) -> Vec<Position> {
    let mut all: Vec<Position> = (0..board.cells())
        .map(|pacman| Position { ghosts: Default::default(), pacman, memory: Default::default() })
        .collect();
    let with = |position: &Position, change: &dyn Fn(&mut Position)| {
        let mut position = position.clone();
        change(&mut position);
        position
    };
    for _ in 0..ghosts {
        all = all
            .iter()
            .flat_map(|it| {
                (0..board.cells())
                    .filter(|&cell| cell != it.pacman)
                    .map(move |cell| with(it, &|it| it.ghosts.push(cell)))
            })
            .collect();
    }
    for range in ranges {
        all = all
            .iter()
            .flat_map(|it| range.clone().map(move |value| with(it, &|it| it.memory.push(value))))
            .collect();
    }
    all
}

impl Reader<'_> {
    fn value(&self, expression: &str, position: &Position) -> i64 {
        let index = self.expressions.iter().position(|known| known == expression).unwrap();
        self.interpreter.read(&self.interpreter.program.lemmas[index], position).unwrap().value
    }

    /// The place of each phase that holds `position`, from the outermost, with minus its quantity; and the
    /// innermost's rounds. What is printed says that no round takes this list down in lexicographic order.
    fn progress(&self, mut phases: &[Phase], position: &Position) -> (Vec<(usize, i64)>, u64) {
        let mut progress = Vec::new();
        loop {
            let place =
                phases.iter().position(|phase| self.value(&truth(&phase.condition), position) == 1).unwrap();
            progress.push((place, -self.value(&phases[place].quantity().unwrap_or("0".into()), position)));
            match phases[place].rounds {
                Some(rounds) => return (progress, rounds),
                None => phases = &phases[place].within,
            }
        }
    }

    fn confirm(&self, outline: &Outline, start: &Start) {
        let interpreter = &self.interpreter;
        let goes_on = |position: &Position| {
            !interpreter.answer(position).is_ok_and(|moved| interpreter.is_caught(&moved))
        };
        let starts = Starts::new(interpreter, start).unwrap();
        let mut covered = BTreeMap::new();
        for position in positions(interpreter.board, interpreter.program.ghosts.len(), &interpreter.ranges)
            .into_iter()
            .filter(goes_on)
        {
            if self.value(&truth(&outline.invariant), &position) == 1 {
                covered.insert(position.clone(), self.progress(&outline.phases, &position));
            } else {
                assert!(
                    !starts.contains(interpreter, &position),
                    "the invariant fails at the start {position:?}"
                );
            }
        }
        assert!(!covered.is_empty());
        let mut level = BTreeMap::new();
        for (position, (before, _)) in &covered {
            let mut replies = interpreter.replies(&interpreter.answer(position).expect("the move is legal"));
            replies.retain(|next| covered.contains_key(next) || goes_on(next));
            replies.retain(|next| {
                let (after, _) = covered.get(next).expect("every round keeps the invariant");
                assert!(after >= before, "{position:?} to {next:?}: {before:?} to {after:?}");
                after == before
            });
            level.insert(position, replies);
        }
        for (position, (_, rounds)) in &covered {
            let onward = |reached: Vec<&Position>, _| reached.iter().flat_map(|it| &level[*it]).collect();
            assert!(
                (0..*rounds).fold(vec![position], onward).is_empty(),
                "more than {rounds} from {position:?}"
            );
        }
    }
}

fn assert_true_as_printed(source: &str, proved: &Proved, boards: &[&str]) {
    let outline = proved.outline.as_ref().unwrap();
    let mut expressions = vec![truth(&outline.invariant)];
    gather(&outline.phases, &mut expressions);
    let lemma = |(index, expression)| {
        format!("\n@never_increases\ndef printed_{index}():\n    return {expression}\n")
    };
    let strategy =
        parsed(&(source.to_owned() + &expressions.iter().enumerate().map(lemma).collect::<String>()));
    let start = if proved.covers_every_placement() { Start::Any } else { Start::Declared };
    for board in boards {
        let board: Board = board.parse().unwrap();
        let (interpreter, _) = strategy.set_up(&board, Rules::default(), &budget()).unwrap();
        Reader { interpreter, expressions: &expressions }.confirm(outline, &start);
        let request = VerifyRequest { start: start.clone(), ..VerifyRequest::new(parsed(source)) };
        let ((width, height), bound) = (board.size(), proved.theorem.rounds.as_ref().unwrap());
        let rounds = verify(&request, board, &budget()).unwrap().rounds().unwrap();
        assert!(bound.at(width.into(), height.into(), 0) >= rounds.into());
    }
}

/// `rounds` is the longest chase on the square with this `side`, which `verify` finds from every placement.
fn assert_readable_and_tight(
    source: &str,
    surface: &str,
    sizes: &[&str],
    degree: u32,
    (side, rounds): (u64, u32),
) {
    let proved = proved(source, surface, false);
    let boards: Vec<String> = sizes.iter().map(|size| format!("{surface}:{size}")).collect();
    assert_true_as_printed(source, &proved, &boards.iter().map(String::as_str).collect::<Vec<_>>());
    let bound = proved.theorem.rounds.unwrap();
    let at = |side| u64::try_from(bound.at(side, side, 0)).unwrap();
    assert!((u64::from(rounds)..=10 * u64::from(rounds)).contains(&at(side)), "{bound}");
    assert_eq!((at(1_000_000) as f64 / at(100_000) as f64).log10().round() as u32, degree, "{bound}");
}

#[test]
fn the_staircase_is_explained_truly_and_has_a_tight_linear_bound() {
    assert_readable_and_tight(STAIRCASE, "grid", &["5x4", "2x7", "9x1"], 1, (12, 32));
}

#[test]
fn the_bands_are_explained_truly_and_have_a_tight_quadratic_bound() {
    assert_readable_and_tight(include_str!("../../../verify/bands.py"), "grid", &["5x5", "7x2"], 2, (12, 76));
}

#[test]
fn the_pivot_is_explained_truly_and_has_a_tight_linear_bound() {
    assert_readable_and_tight(include_str!("../../../verify/pivot.py"), "grid", &["4x4", "6x2"], 1, (12, 43));
}

#[test]
fn the_cylinder_is_explained_truly_and_has_a_tight_linear_bound() {
    assert_readable_and_tight(CYLINDER, "cylinder", &["5x4", "2x8", "8x2"], 1, (12, 50));
}

#[test]
fn the_torus_is_explained_truly_and_has_a_tight_linear_bound() {
    assert_readable_and_tight(include_str!("../../../verify/torus.py"), "torus", &["3x3", "2x4"], 1, (7, 29));
}

#[test]
fn counters_strings_and_declared_starts_are_explained_truly() {
    let lines = "    global rest, mood\n    assert red.x <= pacman.x + 1\n    if mood == \"it's late\":\n        mood = \"up\"\n    \
                 elif rest > 0:\n        rest -= 1\n        blue.y += sign(pacman.y - blue.y)\n        red.x += min(0, sign(pacman.x - red.x))\n        return";
    let source = staircase_after(lines)
        .replace("def move", "rest: range(3) = 2\nmood = \"it's late\"\ndef move")
        .replacen("Ghost()", "Ghost(start=(1, 1))", 1)
        .replace("if red.y != pacman.y:", "if red.y != pacman.y and red.x <= pacman.x:");
    let proved = proved(&source, "grid", false);
    assert!(!proved.outline.as_ref().unwrap().invariant.is_trivial());
    assert_true_as_printed(&source, &proved, &["grid:4x3"]);
}

#[test]
fn the_invariant_of_a_fleeing_pacman_is_true_as_printed() {
    for (source, lattices, board) in [
        (SIDESTEP, "grid:2..x2..", "grid:4x3"),
        (include_str!("../../../verify/keep_away.py"), "torus:4..x4..", "torus:4x5"),
    ] {
        assert!(proved(source, lattices, false).outline.unwrap().invariant.is_trivial());
        let (strategy, board, rules) = (parsed(source), board.parse::<Board>().unwrap(), Rules::default());
        let (interpreter, _) = strategy.set_up_for(strategy.side(), &board, rules, &budget()).unwrap();
        let is_apart = |it: &Position| {
            it.ghosts.iter().all(|&ghost| ghost != it.pacman && !board.neighbours(ghost).contains(&it.pacman))
        };
        for position in
            positions(&board, interpreter.program.ghosts.len(), &[]).iter().filter(|it| is_apart(it))
        {
            assert!(is_apart(&interpreter.hide(&position.ghosts).unwrap()));
            for ghosts in rules.ghost_moves(&board, &position.ghosts, position.pacman) {
                assert!(is_apart(&interpreter.flee(&Position { ghosts, ..position.clone() }).unwrap()));
            }
        }
    }
}
