//! What holds of every bundled or generated strategy.

use super::*;
use crate::strategy::BUNDLED;
use crate::strategy::ir::{Op, Step, visit};

#[test]
fn only_the_archive_among_the_bundled_strategies_gets_a_warning() {
    for (name, source) in BUNDLED {
        let (strategy, torus) = (parsed(source), lattice(Surface::Torus, 4, 5));
        for topology in [GRID, (&torus).into()] {
            let warnings = strategy.lower_for(strategy.side(), topology).unwrap().warnings;
            assert_eq!(warnings.len(), usize::from(*name == "bands_archive"), "{name}: {warnings:?}");
            assert!(
                warnings
                    .iter()
                    .all(|one| one.message.contains("an x with a y") && (one.line, one.column) == (18, 10))
            );
        }
    }
}

#[test]
fn watching_a_turn_changes_nothing_and_any_memory_can_be_set_from_its_json() {
    let board = lattice(Surface::Grid, 3, 2);
    for source in generate::rich::sources(25) {
        let interpreter = interpreter(&source, &board);
        let mut now = position(&interpreter, &[0, 2], 4);
        for pacman in [3, 5, 1, 4] {
            let moved = interpreter.answer(&now);
            assert_eq!(moved, interpreter.watch(&now).0, "{source}");
            let Ok(moved) = moved else { break };
            for (name, value) in interpreter.memory_json(&moved) {
                interpreter.set_memory(&mut now, &name, &value).unwrap();
            }
            assert_eq!(now.memory, moved.memory, "{source}");
            now = Position { pacman, ..moved };
        }
    }
}

#[test]
fn a_choice_among_moves_by_an_integer_key_is_plain_branches_on_integers() {
    for body in [
        "red.cell = min(neighbours(red), key=lambda c: (distance(c, pacman), c))",
        "red.cell = sorted([c for c in neighbours(red) if c != blue.cell], key=lambda c: distance(c, pacman))[0]",
        "best = float('inf')\nfor c in neighbours(red):\n if distance(c, pacman) < best:\n  best, to = distance(c, pacman), c\nred.cell = to",
    ] {
        visit(&parsed(&moving(body)).lower(GRID).unwrap().program.turn, &mut |statement| {
            assert!(
                !matches!(statement.step, Step::Repeat(..) | Step::Set(_, Op::Math(..))),
                "{body}: {statement:?}"
            );
        });
    }
}
