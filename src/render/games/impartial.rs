//! Nim and its variants, Euclid's game, the strip, and their sums.

use super::{GOOD, SHOWN, headline, some_of};
use crate::base::words::{counted, grouped, printable};
use crate::report::game::impartial::{Details, ImpartialReport, NimRule, NimSequence, Period, Position};

/// The longest heap or strip that is drawn.
const DRAWN: usize = 50;

pub fn text(report: &ImpartialReport) -> String {
    let moves = &report.winning_moves;
    let mut text = match &report.details {
        Details::Nim { heaps, rule, .. } => heaps_picture(heaps, rule, moves),
        Details::Euclid { pair: [a, b], allow_zero } => {
            let rule = if *allow_zero { "a move may reach 0" } else { "both numbers stay positive" };
            format!("Euclid's game {a},{b}: {rule}\n")
        }
        Details::Strip { cells, even_stones, odd_stones } => {
            let even = counted(*even_stones as u64, "stone");
            format!(
                "Strip with {even} on even cells and {odd_stones} on odd ones\n{}",
                strip_picture(cells, moves)
            )
        }
        Details::Sum { terms, term_values } => {
            let line = |(term, value): (&String, &u64)| format!("  {term} has Grundy value {value}");
            let lines = some_of(terms.iter().zip(term_values), line, "\n");
            format!("Sum of {}\n{lines}\n", counted(terms.len() as u64, "game"))
        }
    };
    if report.misere {
        text += "Misère play: whoever moves last loses.\n";
    }
    text += &headline(report.winner, report.plies);
    text.extend(report.grundy.map(|grundy| format!("Grundy value: {grundy}\n")));
    if !moves.is_empty() {
        text += "Winning moves:\n";
        text.extend(moves.iter().take(SHOWN).map(|next| format!("  {}\n", describe(&report.details, next))));
    }
    if moves.len() > SHOWN {
        let over = if report.winning_moves_complete { "" } else { "over " };
        text += &format!("  and {over}{} more\n", moves.len() - SHOWN);
    }
    text += &match report.search {
        Some(search) => {
            let theorem = match search.theorem_exceptions {
                None => String::new(),
                Some(0) => "; the theorem agrees on each".into(),
                Some(exceptions) => format!("; the theorem is wrong on {}", grouped(exceptions)),
            };
            format!("Found by exhaustive search of {}{theorem}.\n", counted(search.positions, "position"))
        }
        None => format!("Found by {}.\n", report.theorem.unwrap_or("a theorem")),
    };
    if let Details::Nim { sequence: Some(NimSequence { first_values, period, .. }), .. } = &report.details {
        text += &format!("Values of single heaps from 0: {} ...\n", joined(first_values, " "));
        text += &match period {
            Some(Period { start, length }) => {
                format!("They have period {length} from heap {start} on, for ever.\n")
            }
            None => "No period shows.\n".into(),
        };
    }
    text
}

fn joined(numbers: &[u64], separator: &str) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(separator)
}

/// The move to `next` in words, and the position that it leaves.
fn describe(start: &Details, next: &Position) -> String {
    let action = match (start, next) {
        (Details::Nim { heaps, .. }, Position::Numbers(next)) => {
            let (index, left, right) = changed_heap(heaps, next);
            let split = if right > 0 { " and split it" } else { "" };
            format!("take {} from heap {}{split}", heaps[index] - left - right, index + 1)
        }
        (&Details::Euclid { pair: [a, b], .. }, Position::Numbers(next)) => {
            format!("subtract {} × {}", ((a - next[0]) + (b - next[1])) / a.min(b), a.min(b))
        }
        (Details::Strip { cells, .. }, Position::Cells(next)) => match vacated(cells, next)[..] {
            [cell] if vacated(next, cells).is_empty() => format!("remove the stone on {cell}"),
            [cell] => format!("slide the stone on {cell} left"),
            ref pair => format!("remove the stones on {} and {}", pair[0], pair[1]),
        },
        (Details::Sum { terms, .. }, Position::Terms(next)) => {
            format!("play in game {}", common_prefix(terms, next) + 1)
        }
        _ => "move".into(),
    };
    let left = match next {
        Position::Numbers(numbers) => joined(numbers, ","),
        Position::Cells(cells) => cells.clone(),
        Position::Terms(terms) => terms.join(" + "),
    };
    format!("{action}, leaving {left}")
}

fn common_prefix<T: PartialEq>(before: &[T], after: &[T]) -> usize {
    before.iter().zip(after).take_while(|(before, after)| before == after).count()
}

/// The index of the heap that a move changes, and the matches that it leaves at each end of that heap.
fn changed_heap(heaps: &[u64], next: &[u64]) -> (usize, u64, u64) {
    let index = common_prefix(heaps, next);
    (index, next[index], if next.len() > heaps.len() { next[index + 1] } else { 0 })
}

fn heaps_picture(heaps: &[u64], rule: &NimRule, moves: &[Position]) -> String {
    let rule = match rule {
        NimRule::Any => "take any number".into(),
        NimRule::Subtract(list) => format!("take one of {}", printable(list)),
        NimRule::AtLeastHalf => "take at least half".into(),
        NimRule::AtLeastHalfRoundedDown => "take at least half, rounded down".into(),
        NimRule::Octal(code) => format!("octal game {}", code.trim()),
    };
    let mut picture = format!("Nim {}: {rule}\n", joined(heaps, ","));
    if heaps.len() > SHOWN || heaps.iter().any(|&heap| heap > DRAWN as u64) {
        return picture;
    }
    let change = |next: &Position| {
        if let Position::Numbers(next) = next { Some(changed_heap(heaps, next)) } else { None }
    };
    for (index, &heap) in heaps.iter().enumerate() {
        let mut winning: Vec<_> =
            moves.iter().filter_map(change).filter(|&(changed, ..)| changed == index).collect();
        winning.extend(winning.is_empty().then_some((index, heap, 0)));
        for (row, (_, left, right)) in winning.into_iter().take(SHOWN).enumerate() {
            let label = if row == 0 { heap.to_string() } else { "or".into() };
            let taken = " *".repeat((heap - left - right) as usize);
            let [left, right] = [left, right].map(|matches| " |".repeat(matches as usize));
            picture += &format!("  {label:>2} {left}{GOOD}{taken}{GOOD:#}{right}\n");
        }
    }
    picture
}

/// The cells, counted from 1, that hold a stone in `before` and none in `after`.
fn vacated(before: &str, after: &str) -> Vec<usize> {
    let changes = (1..).zip(before.chars().zip(after.chars()));
    changes.filter(|&(_, change)| change == ('o', '.')).map(|(cell, _)| cell).collect()
}

fn strip_picture(cells: &str, moves: &[Position]) -> String {
    if cells.len() > DRAWN {
        return String::new();
    }
    let mut picture = format!(" {}\n", cells.chars().flat_map(|cell| [' ', cell]).collect::<String>());
    let is_moved = |cell| {
        moves.iter().any(|next| matches!(next, Position::Cells(next) if vacated(cells, next).contains(&cell)))
    };
    if !moves.is_empty() {
        let marks: String = (1..=cells.len()).map(|cell| if is_moved(cell) { " *" } else { "  " }).collect();
        picture += &format!(" {GOOD}{}{GOOD:#}\n", marks.trim_end());
    }
    picture
}
