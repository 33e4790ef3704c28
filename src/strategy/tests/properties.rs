//! What holds of every bundled or generated strategy.

use proptest::prelude::{prop_assert_eq, proptest};

use super::*;
use crate::board::{Graph, Shape};
use crate::strategy::ir::{Op, Step, visit};
use crate::strategy::{BUNDLED, generate};

/// Plays a few rounds from a spread of starts, and compares every turn and every reading.
fn tidy_agrees_with_plain(source: &str, board: &Board) -> Result<(), proptest::test_runner::TestCaseError> {
    let optimised = interpreter(source, board);
    let plain = set_up(parsed(source).lower_plainly(board.into()).unwrap().program, board);
    let starts = Starts::new(&optimised, &Start::Any).unwrap();
    let stride = starts.placements(board) as usize / 3 + 1;
    for (number, mut position) in starts.positions(&optimised).step_by(stride).enumerate() {
        for _ in 0..3 {
            let ((moved, explained), (expected, in_full)) =
                (optimised.explain(&position), plain.explain(&position));
            prop_assert_eq!(&moved, &expected, "{}", source);
            prop_assert_eq!(explained.moved_by, in_full.moved_by, "{}", source);
            let Ok(moved) = moved else { break };
            for (lemma, original) in optimised.program.lemmas.iter().zip(&plain.program.lemmas) {
                prop_assert_eq!(optimised.read(lemma, &moved), plain.read(original, &moved), "{}", source);
            }
            let replies = optimised.replies(&moved);
            let Some(reply) = replies.iter().cycle().nth(number) else { break };
            position = reply.clone();
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(crate::base::seeded(100))]

    #[test]
    fn tidying_changes_no_turn_on_a_lattice(source in generate::source(), surface in 0..3_usize) {
        tidy_agrees_with_plain(&source, &lattice(Surface::ALL[surface], 4, 3))?;
    }

    #[test]
    fn tidying_changes_no_turn_on_a_graph(source in generate::source_for_any_board()) {
        let graph = Graph::new(7, [(0, 1), (1, 2), (2, 3), (3, 0), (3, 4), (4, 5), (1, 5)]);
        tidy_agrees_with_plain(&source, &Board::new("graph", Shape::Graph(graph)))?;
    }
}

#[test]
fn only_the_archive_among_the_bundled_strategies_gets_a_warning() {
    for (name, source) in BUNDLED {
        for topology in [GRID, Topology::Lattice(true, true), Topology::Maze(true, false)] {
            let warnings = parsed(source).lower_plainly(topology).unwrap().warnings;
            assert_eq!(warnings.len(), usize::from(*name == "bands_archive"), "{name}: {warnings:?}");
            assert!(
                warnings.iter().all(
                    |text| text.message.contains("an x with a y") && (text.line, text.column) == (18, 10)
                )
            );
        }
    }
}

#[test]
fn plain_strategies_need_no_copy_and_no_none_check() {
    for name in ["bands", "staircase", "staircase_printed", "cylinder"] {
        let program = Strategy::load(name).unwrap().lower(GRID).unwrap().program;
        visit(&program.turn, &mut |statement| {
            let is_needless = matches!(
                statement.step,
                Step::Set(_, Op::Copy(crate::strategy::ir::Atom::Var(_))) | Step::Fail(_)
            );
            assert!(!is_needless, "{name}: {statement:?}");
        });
    }
}
