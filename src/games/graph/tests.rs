//! The solvers and the verifier against plain definitions.

use proptest::prelude::*;

use super::objective::Objective;
use super::verify::verify;
use super::*;
use crate::report::game::arena::Ending;

type Rows = Vec<(bool, u32, Vec<Vertex>)>;

fn rows(size: u32, priorities: u32, least_moves: usize) -> impl Strategy<Value = Rows> {
    (1..=size).prop_flat_map(move |size| {
        let vertex = (any::<bool>(), 0..priorities, prop::collection::vec(0..size, least_moves..4));
        prop::collection::vec(vertex, size as usize)
    })
}

fn graph(rows: &Rows) -> Graph {
    let mut graph = Graph::new(&budget());
    rows.iter()
        .for_each(|(first, priority, moves)| graph.push(Player::first_if(*first), *priority, moves).unwrap());
    graph
}

fn budget() -> Budget {
    Budget::new(Some(1 << 30), None)
}

/// Every positional strategy of `player`, as a move for each vertex.
fn strategies(graph: &Graph, player: Player) -> Vec<Vec<Vertex>> {
    graph.vertices().fold(vec![vec![]], |strategies, vertex| {
        let moves = graph.successors(vertex);
        let moves = if graph.owner[vertex as usize] == player && !moves.is_empty() { moves } else { &[NONE] };
        strategies
            .iter()
            .flat_map(|begun| moves.iter().map(move |&next| [&begun[..], &[next]].concat()))
            .collect()
    })
}

/// Who wins the one play that two strategies make, read straight from the objective's definition.
fn judge(graph: &Graph, objective: &Objective, start: Vertex, strategies: [&[Vertex]; 2]) -> Player {
    let step = |&at: &usize| {
        Some(strategies[graph.owner[at] as usize][at] as usize).filter(|&to| to != NONE as usize)
    };
    let play: Vec<usize> =
        std::iter::successors(Some(start as usize), step).take(2 * graph.len() + 1).collect();
    let recurring = || play[graph.len()..].iter().copied();
    let priorities = || recurring().map(|at| graph.priority[at]);
    match objective {
        Objective::Reach(set) => Player::first_if(play.iter().any(|&at| set[at])),
        Objective::Avoid(set) => Player::first_if(!play.iter().any(|&at| set[at])),
        _ if play.len() <= graph.len() => graph.owner[play[play.len() - 1]].opponent(),
        Objective::Buchi(set) => Player::first_if(recurring().any(|at| set[at])),
        Objective::MaxParity => Player::favoured_by(priorities().max().unwrap()),
        Objective::MinParity => Player::favoured_by(priorities().min().unwrap()),
    }
}

proptest! {
    #![proptest_config(crate::base::seeded(500))]

    #[test]
    fn every_objective_has_the_winners_that_all_pairs_of_strategies_give(rows in rows(6, 5, 0), bits: u8) {
        let graph = graph(&rows);
        let set: Vec<bool> = graph.vertices().map(|vertex| bits >> vertex & 1 == 1).collect();
        let (firsts, seconds) = (strategies(&graph, Player::First), strategies(&graph, Player::Second));
        let with_sets = [Objective::Reach, Objective::Avoid, Objective::Buchi].map(|kind| kind(set.clone()));
        for objective in [Objective::MaxParity, Objective::MinParity].into_iter().chain(with_sets) {
            let reduced = objective.reduce(&graph, &budget()).unwrap();
            let game = reduced.as_ref().unwrap_or(&graph);
            let regions = solve(game, &budget()).unwrap();
            prop_assert_eq!(verify(game, &regions, &budget()).unwrap(), None);
            for start in graph.vertices() {
                let beats = |first: &[Vertex], second: &[Vertex]| judge(&graph, &objective, start, [first, second]) == Player::First;
                let wins = firsts.iter().any(|first| seconds.iter().all(|second| beats(first, second)));
                prop_assert_eq!(regions.winner[start as usize], Some(Player::first_if(wins)));
            }
        }
    }

    #[test]
    fn a_strategy_is_refuted_exactly_when_some_reply_beats_it(rows in rows(6, 5, 0), pick: prop::sample::Index) {
        let graph = graph(&rows);
        let choice = pick.get(&strategies(&graph, Player::First)).clone();
        let beaten = strategies(&graph, Player::Second)
            .iter()
            .any(|reply| judge(&graph, &Objective::MaxParity, 0, [&choice, reply]) == Player::Second);
        let mut claims = Regions { choice, ..Regions::undecided(graph.len()) };
        claims.winner[0] = Some(Player::First);
        let refutation = verify(&graph, &claims, &budget()).unwrap();
        prop_assert_eq!(refutation.is_some(), beaten);
        if let Some(mut refutation) = refutation {
            if let Ending::Loop { loop_start: start } = refutation.ending {
                let highest = refutation.play[start..].iter().map(|&at| graph.priority[at as usize]).max();
                prop_assert_eq!(highest.map(Player::favoured_by), Some(Player::Second));
                refutation.play.push(refutation.play[start]);
            }
            prop_assert_eq!(refutation.play[0], 0);
            for step in refutation.play.windows(2) {
                prop_assert!(graph.successors(step[0]).contains(&step[1]));
                prop_assert!(claims.choice(step[0]).is_none_or(|next| next == step[1]));
            }
        }
    }

    #[test]
    fn solutions_of_larger_games_pass_the_verifier(rows in rows(150, 100, 1)) {
        let graph = graph(&rows);
        let regions = solve(&graph, &budget()).unwrap();
        prop_assert!(regions.winner.iter().all(Option::is_some));
        prop_assert_eq!(verify(&graph, &regions, &budget()).unwrap(), None);
    }

    #[test]
    fn a_distance_is_the_round_of_the_plain_fixed_point_that_takes_the_vertex(rows in rows(20, 1, 0)) {
        let graph = graph(&rows);
        let regions = solve_ends(&graph, &budget()).unwrap();
        let mut won = vec![false; graph.len()];
        for round in 0..graph.len() as u32 {
            let forced = |vertex: Vertex| match (graph.owner[vertex as usize], graph.successors(vertex).iter()) {
                (Player::First, mut moves) => moves.any(|&next| won[next as usize]),
                (Player::Second, mut moves) => moves.all(|&next| won[next as usize]),
            };
            won = graph.vertices().map(forced).collect();
            let within = |at: Vertex| regions.winner[at as usize] == Some(Player::First) && regions.distance(at) <= Some(round);
            prop_assert_eq!(&won, &graph.vertices().map(within).collect::<Vec<_>>());
        }
    }
}

#[test]
fn two_hundred_thousand_nested_priorities_do_not_overflow_the_stack() {
    // Each vertex may stay, which loses, or step either way.
    let size = 200_000;
    let row = |at: u32| (at % 2 == 1, at, vec![at, at.saturating_sub(1), (at + 1).min(size - 1)]);
    let graph = graph(&(0..size).map(row).collect());
    let regions = solve(&graph, &budget()).unwrap();
    assert!(regions.winner.iter().all(Option::is_some));
}

/// A path on which vertex i has priority i. `shape` has a bit each for: steps up, steps down, loops, a loop at the
/// lowest vertex, and a loop at the highest.
fn path(size: u32, shape: u32, is_first: impl Fn(u32) -> bool) -> Graph {
    let row = |at: u32| {
        let (is_lowest, is_highest) = (at == 0, at + 1 == size);
        let moves = [
            (!is_highest, at + 1),
            (!is_lowest, at.wrapping_sub(1)),
            (true, at),
            (is_lowest, at),
            (is_highest, at),
        ];
        let moves = (0..).zip(moves).filter(|&(bit, (exists, _))| exists && shape >> bit & 1 == 1);
        (is_first(at), at, moves.map(|(_, (_, next))| next).collect())
    };
    graph(&(0..size).map(row).collect())
}

#[test]
fn a_path_with_a_priority_for_each_vertex_is_solved_and_verified_in_linear_steps() {
    let owners: [fn(u32) -> bool; 5] =
        [|at| at % 2 == 0, |at| at % 2 == 1, |_| true, |at| at % 3 == 0, |at| at.count_ones() % 2 == 0];
    for (index, is_first) in owners.into_iter().enumerate() {
        for shape in (1..32).filter(|shape| shape & 4 == 0 || shape >> 3 == 0) {
            for (size, objective) in [(1000, Objective::MaxParity), (1001, Objective::MinParity)] {
                let path = path(size, shape, is_first);
                let reduced = objective.reduce(&path, &budget()).unwrap();
                let game = reduced.as_ref().unwrap_or(&path);
                STEPS.set(0);
                let regions = solve(game, &budget()).unwrap();
                assert_eq!(verify(game, &regions, &budget()).unwrap(), None);
                let steps = STEPS.get();
                assert!(
                    steps <= 30 * size as usize,
                    "{steps} steps: owners {index}, {shape:05b}, {objective:?}"
                );
            }
        }
    }
}

#[test]
fn a_strategy_is_judged_in_few_steps_where_dropping_priorities_removes_two_vertices_at_a_time() {
    let size = 2000;
    for is_valid in [true, false] {
        // The first player owns a path on which every cycle has an odd highest priority, unless the lowest is changed.
        let mut game = path(size, 0b11, |_| true);
        game.priority = (0..size).map(|at| at + 2 * (at % 2)).collect();
        game.priority[1] = if is_valid { 3 } else { 0 };
        let claims =
            Regions { winner: vec![Some(Player::Second); game.len()], ..Regions::undecided(game.len()) };
        STEPS.set(0);
        let refutation = verify(&game, &claims, &budget()).unwrap();
        assert_eq!(refutation.is_none(), is_valid);
        assert!(refutation.is_none_or(|refutation| refutation.play.iter().all(|&vertex| vertex <= 2)));
        assert!(STEPS.get() <= 100 * size as usize, "{} steps", STEPS.get());
    }
}
