//! Plants one slip at a time in the bundled strategies, and measures how often `repair` undoes it, and how fast.
//!
//! The slips are made on tokens, with no code or weight of the repairer's: every `x` for `y`, piece for piece,
//! comparison, sign, number one off, and `width` for `height`. Those that the language refuses, and those after which
//! the strategy still wins, are not counted.
//!
//! `cargo bench --bench repair -- [NAME ...] [--sample=N] [--seed=N] [--side=N] [--no-prove]`

use std::time::{Duration, Instant};

use ghostcheck::jobs::{RepairRequest, repair};
use ghostcheck::{Boards, Budget, Error, ReadOptions, Result, Strategy};
use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

/// Each strategy that wins, its pieces, and its boards. `N` stands for the greatest side, and `M` for one less.
const STRATEGIES: [(&str, &str, &str); 8] = [
    ("bands", "pacman red blue", "grid:2..Nx2..N"),
    ("staircase", "pacman red blue", "grid:2..Nx2..N"),
    ("pivot", "pacman red blue pivot chaser", "grid:2..Nx2..N"),
    ("cylinder", "pacman red blue", "cylinder:2..Nx2..N"),
    ("torus", "pacman red blue yellow guard sweeper", "torus:3..Mx3..M"),
    ("chaser", "pacman red", "path:2..N"),
    ("sidestep", "pacman red", "grid:2..Nx2..N"),
    ("keep_away", "pacman red blue", "torus:4..Nx4..N"),
];

const CONFUSED: [&str; 5] = ["x y", "width height", "< <= > >= == !=", "+ -", "+= -="];

/// Every version of `source` with one slip, and the line of the slip.
fn slips(source: &str, pieces: &str) -> Vec<(usize, String)> {
    let parsed = ruff_python_parser::parse_module(source).expect("a bundled strategy is valid Python");
    let mut slips = Vec::new();
    for token in parsed.tokens().iter() {
        let (head, word, tail) =
            (&source[..token.start().into()], &source[token.range()], &source[token.end().into()..]);
        let classes =
            CONFUSED.into_iter().chain([pieces]).filter(|class| class.split(' ').any(|it| it == word));
        let mut others: Vec<String> = classes.flat_map(|class| class.split(' ')).map(String::from).collect();
        if let (TokenKind::Int, Ok(number)) = (token.kind(), word.parse::<i64>()) {
            others.extend([number - 1, number + 1].map(|other| other.to_string()));
        }
        let line = head.matches('\n').count();
        slips.extend(
            others.iter().filter(|other| *other != word).map(|other| (line, [head, other, tail].concat())),
        );
    }
    slips
}

#[derive(Default)]
struct Score {
    /// For each slip, the place of the edit that restores the text, and the time that `repair` took.
    slips: Vec<(Option<usize>, Duration)>,
}

impl Score {
    fn print(&self, name: &str) {
        let within =
            |places| self.slips.iter().filter(|(place, _)| place.is_some_and(|at| at < places)).count();
        let mut times: Vec<f64> = self.slips.iter().map(|(_, time)| time.as_secs_f64()).collect();
        times.sort_by(f64::total_cmp);
        let (count, first) = (times.len(), within(1));
        let [median, longest] =
            [count / 2, count.saturating_sub(1)].map(|at| times.get(at).copied().unwrap_or(0.0));
        let share = 100.0 * first as f64 / count.max(1) as f64;
        let (three, listed) = (within(3), within(usize::MAX));
        println!(
            "| {name} | {count} | {first} ({share:.0}%) | {three} | {listed} | {median:.2} s | {longest:.2} s |"
        );
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number =
        |flag: &str| arguments.iter().find_map(|word| word.strip_prefix(flag)?.parse::<usize>().ok());
    let names: Vec<&str> =
        arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-')).collect();
    let side = number("--side=").unwrap_or(7);
    let mut total = Score::default();
    println!(
        "| strategy and sweep | slips | undone by the first | by the first three | by any | median | longest |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (name, pieces, sweep) in
        STRATEGIES.into_iter().filter(|row| names.is_empty() || names.contains(&row.0))
    {
        let sweep = sweep.replace('N', &side.to_string()).replace('M', &(side - 1).to_string());
        let meant = Strategy::load(name)?;
        let mut slips = slips(meant.source(), pieces);
        fastrand::Rng::with_seed(number("--seed=").unwrap_or(0) as u64).shuffle(&mut slips);
        let mut score = Score::default();
        for (line, source) in slips {
            if Some(score.slips.len()) == number("--sample=") {
                break;
            }
            let Ok(strategy) = Strategy::parse(name, &source) else { continue };
            let (mut request, budget) = (RepairRequest::new(strategy), Budget::default());
            request.prove = !arguments.iter().any(|word| word == "--no-prove");
            let boards = Boards::open(&sweep.as_str().into(), &ReadOptions::default(), &budget)?;
            let began = Instant::now();
            let report = match repair(&request, boards, &budget) {
                Ok(report) if report.failing > 0 => report,
                Ok(_) | Err(Error::Input(_)) => continue,
                Err(error) => return Err(error),
            };
            let place = report.suggestions.iter().position(|edit| edit.source == meant.source());
            score.slips.push((place, began.elapsed()));
            if place != Some(0) {
                let first = report.suggestions.first().map(|edit| (edit.line, edit.after.trim()));
                let slip = source.lines().nth(line).unwrap_or_default().trim();
                eprintln!(
                    "{name}, line {}: `{slip}` is undone at {place:?}, and the first is {first:?}",
                    line + 1
                );
            }
        }
        score.print(&format!("{name} on {sweep}"));
        total.slips.extend(score.slips);
    }
    total.print("all");
    Ok(())
}
