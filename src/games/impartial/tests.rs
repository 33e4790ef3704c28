//! Every theorem against the exhaustive search, and the search against the general solver.

use proptest::prelude::*;

use super::heap_rule::{HeapRule, HeapValues};
use super::nim::Nim;
use super::sum::{Sum, Term};
use super::*;
use crate::games::Player;
use crate::report::game::impartial::Period;

fn budget() -> Budget {
    Budget::new(Some(1 << 30), None)
}

fn assert_methods_agree(game: &dyn Impartial, misere: bool) {
    let [searched, deduced] = [true, false].map(|exhaustive| {
        let mut answer = solve(game, misere, Some(exhaustive), &budget()).unwrap();
        answer.winning_moves.sort();
        answer
    });
    let facts = |answer: &Evaluation| (answer.first_wins, answer.grundy, answer.winning_moves.clone());
    assert_eq!(facts(&searched), facts(&deduced));
    let search = searched.search.unwrap();
    assert_eq!(search.theorem_exceptions, Some(0));
    let general = crate::games::solve(&ImpartialArena { game, misere }, &budget()).unwrap();
    assert_eq!(
        (general.winner(), general.plies()),
        (Some(Player::first_if(searched.first_wins)), searched.plies)
    );
}

fn term() -> impl Strategy<Value = String> {
    prop_oneof![
        "nim:[0-6](,[0-6])?",
        "half:1?[0-9]",
        "subtract:[1-5],[1-7]:1?[0-9]",
        "octal:[04]\\.[0-7]{1,3}:[0-9]",
        "euclid:[1-9],[1-4][0-9]",
        "strip:[.o]{1,6}",
        "chomp:[1-3]x[1-3]",
    ]
}

proptest! {
    #![proptest_config(crate::base::seeded(200))]

    #[test]
    fn theorems_and_search_agree_on_single_games_and_their_sums(terms in prop::collection::vec(term(), 1..3)) {
        let sum = Sum(terms.iter().map(|text| Term::read(text, &budget()).unwrap()).collect());
        assert_methods_agree(&sum, false);
    }

    #[test]
    fn boutons_rules_agree_with_the_search(heaps in prop::collection::vec(0..6_u64, 1..5), misere: bool) {
        assert_methods_agree(&Nim::new(heaps, HeapRule::Nim, &budget()).unwrap(), misere);
    }
}

proptest! {
    #![proptest_config(crate::base::seeded(12))]

    #[test]
    fn a_proved_period_gives_the_values_of_the_plain_recurrence(code in "[04]\\.[0-7]{1,3}") {
        let values = HeapValues::new(HeapRule::octal(&code).unwrap(), 0, &budget()).unwrap();
        let mut plain: Vec<u64> = Vec::new();
        for heap in 0..300 {
            let options: Vec<u64> = values.rule.options(heap, u64::MAX).map(|(a, b)| plain[a as usize] ^ plain[b as usize]).collect();
            plain.extend((0..).find(|value| !options.contains(value)));
            prop_assert_eq!(values.of(heap), plain[heap as usize]);
        }
    }
}

#[test]
fn the_known_periods_are_found() {
    let period = |rule: Result<HeapRule>| HeapValues::new(rule.unwrap(), u64::MAX, &budget()).unwrap().period;
    assert_eq!(period(HeapRule::subtraction("1,2,3")), Some(Period { start: 0, length: 4 }));
    assert_eq!(period(HeapRule::octal("0.77")), Some(Period { start: 71, length: 12 }));
    assert_eq!(period(HeapRule::octal("0.137")), Some(Period { start: 52, length: 34 }));
    assert_eq!(period(HeapRule::octal("0.07")), Some(Period { start: 53, length: 34 }));
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    for kind in ["nim:", "half:", "octal:0.77:", "subtract:2,5:", "euclid:1,", "euclid:18446744073709551614,"]
    {
        let game = Term::read(&format!("{kind}{}", u64::MAX), &budget()).unwrap().game;
        let answer = solve(&*game, false, None, &budget()).unwrap();
        assert_eq!(answer.first_wins, !answer.winning_moves.is_empty(), "{kind}");
        assert!(answer.winning_moves.iter().all(|next| game.grundy(next) == 0));
    }
}
