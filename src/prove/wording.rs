//! Writes tests and quantities as Python expressions over the strategy's own names.

use super::Measure;
use crate::base::words::printable;
use crate::certificate::proof::{Linear, Model, Quotient, Stop};
use crate::strategy::ir::MemoryKind;

const SIDES: [&str; 2] = ["width", "height"];

/// An expression that binds tighter than `*`, and its coefficient.
type Term = (String, i64);

fn name(model: &Model, piece: usize) -> String {
    piece.checked_sub(1).map_or("pacman".into(), |ghost| printable(&model.program.ghosts[ghost].name))
}

fn coordinate(model: &Model, piece: usize, axis: usize) -> String {
    format!("{}.{}", name(model, piece), ["x", "y"][axis])
}

fn ahead(model: &Model, from: usize, to: usize, axis: usize) -> String {
    format!("(({} - {}) % {})", coordinate(model, to, axis), coordinate(model, from, axis), SIDES[axis])
}

/// What the numbers 0, 1, ... of a memory stand for, unless it is an integer.
fn memory_values(model: &Model, index: usize) -> Option<Vec<String>> {
    let program = model.program;
    Some(match program.memory[index].kind {
        MemoryKind::Bool => vec!["False".into(), "True".into()],
        MemoryKind::Ghost => {
            ["None".into()].into_iter().chain(program.ghosts.iter().map(|it| printable(&it.name))).collect()
        }
        MemoryKind::Text => program
            .texts
            .iter()
            .map(|text| printable(&serde_json::Value::from(text.as_str()).to_string()))
            .collect(),
        MemoryKind::Integer => return None,
    })
}

/// The number at `index` of a state.
fn number(model: &Model, index: usize) -> String {
    let (memory, axis) = (model.memory(), index % 2);
    match index {
        0 | 1 => SIDES[axis].into(),
        _ if index >= memory.end => {
            let Quotient { inner, divisor } = &model.quotients[index - model.first_quotient()];
            format!("(({}) // {divisor})", bare(sum(terms(model, inner), inner.constant)))
        }
        _ if index >= memory.start => {
            let name = printable(&model.program.memory[index - memory.start].name);
            let values = memory_values(model, index - memory.start)
                .unwrap_or_default()
                .into_iter()
                .enumerate()
                .skip(1);
            let cases: String =
                values.map(|(number, value)| format!("{number} if {name} == {value} else ")).collect();
            if cases.is_empty() { name } else { format!("({cases}0)") }
        }
        4.. if model.wraps[axis] => ahead(model, 0, index / 2 - 1, axis),
        _ => coordinate(model, index / 2 - 1, axis),
    }
}

fn terms(model: &Model, linear: &Linear) -> Vec<Term> {
    linear.terms().iter().rev().map(|&(index, coefficient)| (number(model, index), coefficient)).collect()
}

/// The terms that are added come first.
fn sum(mut terms: Vec<Term>, constant: i64) -> String {
    terms.sort_by_key(|term| term.1 < 0);
    terms.extend((constant != 0 || terms.is_empty()).then(|| (String::new(), constant)));
    let mut text = String::new();
    for (name, coefficient) in terms {
        text += match (text.is_empty(), coefficient < 0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        text += &match (coefficient.unsigned_abs(), name.is_empty()) {
            (size, true) => size.to_string(),
            (1, false) => name,
            (size, false) => format!("{size}*{name}"),
        };
    }
    text
}

/// `sum` without the brackets round all of it, unless they hold a conditional expression.
fn bare(sum: String) -> String {
    let mut depth = 0;
    let closes = sum.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    if sum.starts_with('(') && closes == Some(sum.len() - 1) && !sum.contains(" if ") {
        sum[1..sum.len() - 1].into()
    } else {
        sum
    }
}

/// The sum of `measures` with these `weights`, up to a constant. A coordinate that is subtracted counts from the far wall.
pub fn quantity(model: &Model, measures: &[Measure], weights: &[i64]) -> String {
    let weight_of =
        |wanted: Measure| measures.iter().position(|&it| it == wanted).map(|index| weights[index]);
    let term = |(&measure, &weight): (&Measure, &i64)| {
        let place = |piece, axis| coordinate(model, piece, axis);
        let gap = |piece, axis| format!("abs({} - {})", place(piece, axis), place(0, axis));
        Some(match measure {
            _ if weight == 0 => return None,
            Measure::Gap { piece, axis }
                if weight_of(Measure::Gap { piece, axis: 1 - axis }) == Some(weight) =>
            {
                (axis == 0).then(|| (format!("distance({}, pacman)", name(model, piece)), weight))?
            }
            Measure::Gap { piece, axis } => (gap(piece, axis), weight),
            Measure::Reach { piece } => (format!("max({}, {})", gap(piece, 0), gap(piece, 1)), weight),
            Measure::Ahead { from, to, axis } => (ahead(model, from, to, axis), weight),
            Measure::Coordinate { piece, axis } if weight < 0 => {
                (format!("({} - {})", SIDES[axis], place(piece, axis)), -weight)
            }
            Measure::Coordinate { piece, axis } => (place(piece, axis), weight),
            Measure::Counter(index) => (number(model, model.memory().start + index), weight),
        })
    };
    bare(sum(measures.iter().zip(weights).filter_map(term).collect(), 0))
}

/// `tests` as comparisons, those that bound one sum from both sides being joined. Whose turn it is stays unsaid.
pub fn conjunction(model: &Model, tests: &[Linear]) -> Result<Vec<String>, Stop> {
    let mut sums: Vec<(Linear, [Option<i64>; 2])> = Vec::new();
    for test in tests.iter().filter(|test| model.mover().is_none_or(|mover| test.coefficient(mover) == 0)) {
        let is_upper = test.terms().last().is_some_and(|term| term.1 < 0);
        let mut form = test.times(if is_upper { -1 } else { 1 })?;
        let limit = Linear::from(std::mem::take(&mut form.constant)).times(-1)?.constant;
        let place = sums.iter().position(|(other, _)| *other == form).unwrap_or_else(|| {
            sums.push((form, [None; 2]));
            sums.len() - 1
        });
        let known = &mut sums[place].1[usize::from(is_upper)];
        *known =
            Some(known.map_or(limit, |known| if is_upper { known.min(limit) } else { known.max(limit) }));
    }
    // The memory comes first, and then the pieces in their order.
    sums.sort_by_key(|(form, _)| form.terms().last().map(|term| (!model.memory().contains(&term.0), term.0)));
    Ok(sums.iter().map(|(form, limits)| comparison(model, form, *limits)).collect())
}

/// Says that `form` lies between these limits, both included.
fn comparison(model: &Model, form: &Linear, [low, high]: [Option<i64>; 2]) -> String {
    if let &[(symbol, 1)] = form.terms()
        && model.memory().contains(&symbol)
        && let Some(values) = memory_values(model, symbol - model.memory().start)
    {
        let memory = &model.program.memory[symbol - model.memory().start];
        let is_allowed =
            |number: i64| low.is_none_or(|low| low <= number) && high.is_none_or(|high| number <= high);
        let (allowed, others): (Vec<_>, Vec<_>) =
            (0..).zip(values).partition(|(number, _)| is_allowed(*number));
        let (name, [is, is_not]) = (
            printable(&memory.name),
            if memory.kind == MemoryKind::Ghost { ["is", "is not"] } else { ["==", "!="] },
        );
        return match (&allowed[..], &others[..]) {
            ([(number, _)], _) if memory.kind == MemoryKind::Bool => {
                format!("{}{name}", if *number == 0 { "not " } else { "" })
            }
            ([(_, only)], _) => format!("{name} {is} {only}"),
            (_, [(_, only)]) => format!("{name} {is_not} {only}"),
            _ => format!("{name} in ({})", allowed.into_iter().map(|it| it.1).collect::<Vec<_>>().join(", ")),
        };
    }
    let (left, right): (Vec<Term>, Vec<Term>) = terms(model, form).into_iter().partition(|term| term.1 > 0);
    let right: Vec<Term> =
        right.into_iter().map(|(name, coefficient)| (name, coefficient.saturating_neg())).collect();
    let (left, has_right) = (bare(sum(left, 0)), !right.is_empty());
    let limit = |constant: i64| bare(sum(right.clone(), constant));
    match (low, high) {
        (Some(low), Some(high)) if low == high => format!("{left} == {}", limit(low)),
        (Some(low), Some(high)) => format!("{} <= {left} <= {}", limit(low), limit(high)),
        (Some(1), None) if has_right => format!("{left} > {}", limit(0)),
        (None, Some(-1)) if has_right => format!("{left} < {}", limit(0)),
        (Some(low), None) => format!("{left} >= {}", limit(low)),
        (None, high) => format!("{left} <= {}", limit(high.unwrap_or_default())),
    }
}
