use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::strategy::Strategy;

fn mended(source: &str) -> Vec<String> {
    let parsed = ruff_python_parser::parse_module(source).unwrap();
    edits::edits(source, &parsed).iter().map(|edit| replaced(source, edit.span, &edit.text)).collect()
}

#[test]
fn each_kind_of_slip_has_an_edit_that_undoes_it() {
    for (slip, meant) in [
        ("a = (red.x) < ((1))  # x < 1", "a = (red.x) <= ((1))  # x < 1"),
        ("a = (b + 1) - (c)", "a = (c) - (b + 1)"),
        ("a = f(-b)", "a = f(b)"),
        ("a = b is not None", "a = b is None"),
        ("a = abs(red.x - pacman.x)", "a = abs(red.y - pacman.y)"),
        ("a = range(1, width)", "a = range(1, width + 1)"),
        ("a = width + 1", "a = width"),
        ("a = [(0, -1)]", "a = [(0, 1)]"),
        ("a = [(0, -1)]", "a = [(-1, 0)]"),
        ("a = max(b, key=lambda c: c)", "a = min(b, key=lambda c: c)"),
        ("a = sorted(b, key=f)", "a = sorted(b, key=f, reverse=True)"),
        ("a = [c for c in b if is_open(c)]", "a = [c for c in b if not is_open(c)]"),
        (
            "a = min(b, key=lambda c: distance(pacman, pacman))",
            "a = min(b, key=lambda c: distance(c, pacman))",
        ),
        ("class M(Enum):\n A = 1\n B = 2\na = M.A", "class M(Enum):\n A = 1\n B = 2\na = M.B"),
        ("a = 'up'\nb = \"down\"", "a = \"down\"\nb = \"down\""),
        ("if a:\n f()\nif b:\n g()", "if a:\n f()\nelif b:\n g()"),
        ("for a in b:\n if a:\n  f()  # go\n", "for a in b:\n if a:\n  f()  # go\n  break\n"),
    ] {
        assert!(mended(slip).iter().any(|source| source == meant), "{slip}");
    }
}

#[test]
fn what_states_an_expectation_is_never_edited() {
    let source = "'x'\nassert width > 2\nprint(1 + 2)\n@always\ndef near():\n    return red.x < 3\n";
    assert_eq!(mended(source), [""; 0]);
}

#[test]
fn a_mended_file_keeps_its_line_ends_and_its_byte_order_mark() {
    let source = Strategy::load("chaser").unwrap().source().replace("Pac-Man", "Pac-Man é");
    let parsed = ruff_python_parser::parse_module(&source).unwrap();
    for (mark, end) in [("\u{FEFF}", "\r\n"), ("", "\r\n"), ("", "\r"), ("", "\n")] {
        let saved = |text: &str| format!("{mark}{}", text.replace('\n', end));
        let request = RepairRequest::open(&Input::in_memory("saved.py", saved(&source))).unwrap();
        for edit in edits::edits(&source, &parsed) {
            assert_eq!(request.mended(&edit), saved(&replaced(&source, edit.span, &edit.text)));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_short_search_refutes_only_what_verify_refutes(
        (name, board) in prop::sample::select(&[("bands", "grid:3x4"), ("pivot", "grid:3x2"), ("chaser", "path:5")][..]),
        rules in prop::sample::select(Rules::every_combination()),
        edit: prop::sample::Index,
    ) {
        let request = RepairRequest { rules, ..RepairRequest::new(Strategy::load(name).unwrap()) };
        let (boards, budget) = ([board.parse().unwrap()], Budget::default());
        let trial = Trial::new(&request, &boards, &budget);
        let edited = Strategy::parse(name, edit.get(&mended(request.strategy.source())).as_str());
        for strategy in edited.iter().chain([&request.strategy]) {
            let is_refuted = trial.set_up(strategy, 0).is_ok_and(|(it, starts)| plays::finds_fault(&it, &starts, None));
            prop_assert!(!is_refuted || !trial.verify(strategy, 0, true).unwrap().holds(), "{}", strategy.source());
        }
    }
}
