//! The pruned search against the whole arena.

use proptest::prelude::*;

use super::*;

fn games() -> impl Strategy<Value = Tetris> {
    let source = prop_oneof![
        "[OILJSZT]{1,3}".prop_map(|letters| PieceSource::any(&letters, None).unwrap()),
        "[OILJSZT]{1,4}".prop_map(|letters| PieceSource::repeat(&letters).unwrap()),
        ("O[ILT]", 0..3_u16).prop_map(|(letters, most)| PieceSource::any(&letters, Some(most)).unwrap()),
    ];
    let overflow = prop::sample::select(vec![Overflow::Before, Overflow::After]);
    (1..5_u32, 1..5_u32, source, 1..4_u8, overflow).prop_map(|(width, height, source, vision, overflow)| {
        Tetris { width, height, source, vision, overflow }
    })
}

proptest! {
    #![proptest_config(crate::base::seeded(200))]

    #[test]
    fn the_pruned_search_agrees_with_the_whole_arena_and_its_strategy_replays(game in games()) {
        let budget = Budget::new(Some(1 << 30), None);
        let whole = |height| crate::games::solve(&TetrisArena::new(Tetris { height, ..game.clone() }), &budget).unwrap();
        match game.solve(Some(false), &budget).unwrap().0 {
            Survival::Loses(defeat) => {
                let plies = whole(game.height).plies().unwrap() as usize;
                prop_assert!(2 * defeat.landings.len() + usize::from(game.vision) >= plies);
                prop_assert_eq!(defeat.sequence.len(), defeat.landings.len() + usize::from(game.vision));
            }
            Survival::Survives { least_height, strategy } => {
                prop_assert!(least_height == 1 || whole(least_height - 1).winner() == Some(Player::Second));
                let rules = TetrisArena::new(game.clone());
                prop_assert_eq!(strategy[0].state, State::START);
                for node in &strategy {
                    prop_assert_eq!(rules.announcements(node.state).count(), node.replies.len());
                    for (announced, reply) in rules.announcements(node.state).zip(&node.replies) {
                        let next = strategy[reply.next].state;
                        let is_legal = match reply.landing {
                            Some(landing) => rules.landings(announced).any(|legal| legal == (landing, next)),
                            None => next == announced && !rules.player_moves(&next),
                        };
                        prop_assert!(is_legal);
                    }
                }
            }
        }
    }
}

#[test]
fn the_pieces_have_the_known_numbers_of_placements() {
    assert_eq!(Piece::all().map(|piece| piece.shapes(10).len()), [9, 17, 34, 34, 17, 17, 34]);
}
