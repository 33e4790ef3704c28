//! The symbolic evaluator against the interpreter. Forged proofs are tested beside the prover, which makes true ones.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::Budget;
use crate::board::{Board, Lattice};
use crate::strategy::ir::Topology;
use crate::strategy::{Interpreter, Position, Strategy as Source};

/// Answers every question at one concrete state, so that exactly one case is walked.
struct AtPoint<'a> {
    state: Vec<i64>,
    /// The symbols of the run that is asking. It is rerun each time it has named new ones.
    symbols: &'a [Symbol],
}

/// Asks for the run to begin again, with the symbols that it has named since.
const RERUN: Stop = Stop::Rejected(String::new());

impl AtPoint<'_> {
    fn value(&self, linear: &Linear) -> Result<i64, Stop> {
        let term = |&(symbol, coefficient): &(usize, i64)| {
            let value = match (self.state.get(symbol), self.symbols.get(symbol).ok_or(RERUN)) {
                (Some(&value), _) => value,
                (_, Ok(Symbol::Quotient { inner, divisor })) => self.value(inner)?.div_euclid(*divisor),
                (_, Ok(Symbol::Unknown { what, operands: [a, b], .. })) => {
                    match (self.value(a)?, self.value(b)?) {
                        (a, b) if what.contains("product") => a * b,
                        (a, b) if what.contains("division") => a.div_euclid(b),
                        (a, b) => a.rem_euclid(b),
                    }
                }
                (_, Ok(Symbol::Wrapped { inner, axis })) => self.value(inner)?.rem_euclid(self.state[*axis]),
                (_, other) => panic!("{:?} is missing from the state", other?),
            };
            Ok(coefficient * value)
        };
        Ok(linear.constant + linear.terms().iter().map(term).sum::<Result<i64, Stop>>()?)
    }
}

impl Oracle for AtPoint<'_> {
    fn settle(&mut self, _: &[Linear], test: &Linear) -> Result<Option<bool>, Stop> {
        Ok(Some(self.value(test)? >= 0))
    }

    fn cut(&mut self, _: &[Linear]) -> Option<Linear> {
        None
    }
}

fn state_of(game: &Game, board: &Board, position: &Position) -> Vec<i64> {
    let (sides, pacman): ([u32; 2], [i64; 2]) =
        (board.size().into(), board.coordinates(position.pacman).into());
    let mut state = [sides.map(i64::from), pacman].concat();
    for &ghost in &position.ghosts {
        let ghost: [i64; 2] = board.coordinates(ghost).into();
        let offset = |axis: usize| (ghost[axis] - pacman[axis]).rem_euclid(sides[axis].into());
        state.extend([0, 1].map(|axis| if game.wraps[axis] { offset(axis) } else { ghost[axis] }));
    }
    state.into_iter().chain(position.memory.iter().copied()).collect()
}

/// The free states that a round can lead to, or `None` if the move is illegal.
fn symbolic_round(game: &Game, state: &[i64]) -> Option<Vec<Vec<i64>>> {
    let (budget, mut next) = (Budget::new(Some(0), None), Vec::new());
    for route in &game.routes {
        let mut symbols = Vec::new();
        loop {
            let mut cases = Cases::new(AtPoint { state: state.to_vec(), symbols: &symbols }, &budget);
            game.declare(&mut cases).unwrap();
            let ended = cases.each(|cases| {
                let Some(moved) = game.ghosts_turn(cases)? else { return Ok(()) };
                let Some(after) = game.pacman_turn(cases, &moved, route)? else { return Ok(()) };
                for fact in &cases.facts {
                    assert!(cases.oracle.value(fact)? >= 0, "a fact is false");
                }
                next.push(
                    after.iter().map(|number| cases.oracle.value(number)).collect::<Result<Vec<_>, _>>()?,
                );
                Ok(())
            });
            match ended {
                Ok(()) => break,
                Err(Stop::Illegal(_)) => return None,
                Err(stop) => assert_eq!(stop, RERUN),
            }
            symbols = cases.symbols;
        }
    }
    let is_on_pacman = |state: &[i64], ghost: &[i64]| {
        (0..2).all(|axis| ghost[axis] == if game.wraps[axis] { 0 } else { state[2 + axis] })
    };
    next.retain(|state| !state[4..game.memory().start].chunks(2).any(|ghost| is_on_pacman(state, ghost)));
    next.sort();
    next.dedup();
    Some(next)
}

fn expression() -> impl Strategy<Value = String> {
    let leaves = "red.x red.y blue.x blue.y pacman.x pacman.y width height count half 1 2 3 -2 dx(red,pacman) dy(blue,red) distance(red,pacman) \
                  len(neighbours(red)) neighbours(pacman)[count][0] neighbours(blue)[1][1] neighbours((red.x+1,2))[0][1]";
    let leaf = select(leaves.split(' ').collect::<Vec<_>>()).prop_map(String::from);
    let forms = "(A + B);(A - B);(A * B);(A // B);(A % B);((A - B) % width);((A + B) % height);((A + 1) // 2 - B % -3);\
                 abs(A - B);sign(A - B);min(A, B);max(A, B);(1 if A == B else -1);(A if A < B else 0)";
    leaf.prop_recursive(3, 8, 2, |inner| {
        let form = select(forms.split(';').collect::<Vec<_>>());
        (form, inner.clone(), inner).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(crate::base::seeded(150))]

    #[test]
    fn a_symbolic_round_matches_the_interpreter_at_every_sampled_position(
        [a, b, c, d] in proptest::array::uniform4(expression()),
        surface in select(&[Surface::Grid, Surface::Cylinder, Surface::Torus][..]),
        (width, height) in (1..7_u64, 1..7_u64),
        (lazy, pacman_must_move, pacman_speed) in (proptest::bool::weighted(0.2), any::<bool>(), 1..=2_u32),
        samples in proptest::collection::vec((any::<[u32; 3]>(), -1..3_i64), 12),
    ) {
        let source = format!(
            "red = Ghost()\nblue = Ghost()\nhalf = (width + 1) // 2\ncount: range(-1, 3) = 0\n\ndef move():\n    global count\n    \
             if {a} <= {b}:\n        red.x += sign({c})\n    else:\n        red.y += min(2, {c})\n    \
             for step in range(min(3, {d})):\n        if step == 1:\n            blue.y -= 1\n            break\n        count += 1\n"
        );
        let (wraps_x, wraps_y) = surface.wraps();
        let program = Source::parse("sample", &source).unwrap().lower(Topology::Lattice(wraps_x, wraps_y)).unwrap().program;
        let rules = Rules { lazy, pacman_must_move, pacman_speed };
        let board = Board::from(Lattice::new(surface, width, height).unwrap());
        let interpreter = Interpreter::new(program.clone(), &board, rules, &Budget::new(Some(0), None)).unwrap();
        let game = Game { reads_pacman: [true; 2], ..Game::new(&program, surface, rules).unwrap() };
        for (cells, count) in samples {
            let [red, blue, pacman] = cells.map(|cell| cell % board.cells());
            let position = Position { ghosts: [red, blue][..].into(), pacman, memory: [count][..].into() };
            let expected = if position.is_capture() { Some(Vec::new()) } else { interpreter.answer(&position).ok().map(|moved| interpreter.replies(&moved)) };
            let expected = expected.map(|replies| {
                let mut states: Vec<_> = replies.iter().map(|reply| state_of(&game, &board, reply)).collect();
                states.sort();
                states
            });
            prop_assert_eq!(symbolic_round(&game, &state_of(&game, &board, &position)), expected, "{}", source);
        }
    }
}
