//! Nim and its variants, Euclid's game, the strip, and their sums.

use crate::base::{Budget, Error, Result};
use crate::games::impartial::euclid::Euclid;
use crate::games::impartial::heap_rule::HeapRule;
use crate::games::impartial::nim::Nim;
use crate::games::impartial::strip::Strip;
use crate::games::impartial::sum::{Sum, Term};
use crate::games::impartial::{self, Impartial, MAX_LISTED, read_numbers};
use crate::report::Header;
use crate::report::game::impartial::{Details, ImpartialReport, NimRule, NimSequence, Position};
use crate::report::game::{Method, Winner};

/// The largest heap whose value a report lists.
const LISTED_HEAPS: u64 = 1024;

/// How to solve an impartial game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ImpartialMethod {
    /// Visit every position, and compare the theorem on each
    Search,
    /// Apply the theorem
    Theorem,
}

/// The options that all impartial games take.
#[derive(Debug, Clone, Copy, Default)]
pub struct ImpartialOptions {
    /// Whether the player who makes the last move loses.
    pub misere: bool,
    /// By default a position is searched if it is small, or if no theorem covers it.
    pub method: Option<ImpartialMethod>,
}

/// A position of Nim or of a variant.
#[derive(Debug, Clone, Default)]
pub struct NimRequest {
    /// The sizes of the heaps, such as `1,3,5`.
    pub heaps: String,
    /// What a move may take.
    pub rule: NimRule,
    /// The convention and the method.
    pub options: ImpartialOptions,
}

impl NimRequest {
    /// The header of its report.
    pub fn header(&self) -> Header {
        Header::named(format!("nim:{}", self.heaps))
    }
}

/// Solves Nim or a variant.
///
/// ```
/// use ghostcheck::Budget;
/// use ghostcheck::jobs::game::{NimRequest, nim};
/// use ghostcheck::report::game::impartial::Position;
///
/// let report = nim(&NimRequest { heaps: "1,3,5".into(), ..Default::default() }, &Budget::default())?;
/// assert_eq!(report.grundy, Some(7));
/// assert_eq!(report.winning_moves, [Position::Numbers(vec![1, 3, 2])]);
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn nim(request: &NimRequest, budget: &Budget) -> Result<ImpartialReport> {
    let rule = match &request.rule {
        NimRule::Any => HeapRule::Nim,
        NimRule::Subtract(list) => HeapRule::subtraction(list)?,
        NimRule::AtLeastHalf => HeapRule::Half { rounded_down: false },
        NimRule::AtLeastHalfRoundedDown => HeapRule::Half { rounded_down: true },
        NimRule::Octal(code) => HeapRule::octal(code)?,
    };
    let game = Nim::new(read_numbers(&request.heaps, "the size of a heap")?, rule, budget)?;
    let values = |largest: u64| (0..=largest).map(|heap| game.values.of(heap)).collect();
    let sequence = (request.rule != NimRule::Any && !request.options.misere).then(|| NimSequence {
        heap_values: values(game.heaps.iter().copied().max().unwrap_or(0).min(LISTED_HEAPS)),
        period: game.values.period,
        first_values: values(31),
    });
    let details = Details::Nim { heaps: game.heaps.clone(), rule: request.rule.clone(), sequence };
    solve(request.header(), &game, request.options, details, Position::Numbers, budget)
}

/// A position of Euclid's game.
#[derive(Debug, Clone, Default)]
pub struct EuclidRequest {
    /// Two positive numbers, such as `7,38`.
    pub pair: String,
    /// Whether a move may reach 0, which ends the game.
    pub allow_zero: bool,
    /// Whether to search every pair of smaller numbers too, and compare the formula on each.
    pub all_pairs: bool,
    /// The convention and the method.
    pub options: ImpartialOptions,
}

impl EuclidRequest {
    /// The header of its report.
    pub fn header(&self) -> Header {
        Header::named(format!("euclid:{}", self.pair))
    }
}

/// Solves Euclid's game.
///
/// ```
/// use ghostcheck::Budget;
/// use ghostcheck::jobs::game::{EuclidRequest, euclid};
///
/// let report = euclid(&EuclidRequest { pair: "7,38".into(), ..Default::default() }, &Budget::default())?;
/// assert_eq!((report.grundy, report.plies), (Some(5), Some(5)));
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn euclid(request: &EuclidRequest, budget: &Budget) -> Result<ImpartialReport> {
    let &EuclidRequest { allow_zero, all_pairs, mut options, .. } = request;
    if all_pairs && options.method.replace(ImpartialMethod::Search) == Some(ImpartialMethod::Theorem) {
        return Err(Error::input("--all-pairs needs the search"));
    }
    let game = Euclid { allow_zero, all_pairs, ..Euclid::read(&request.pair)? };
    let details = Details::Euclid { pair: game.pair, allow_zero };
    solve(request.header(), &game, options, details, Position::Numbers, budget)
}

/// Stones on a strip.
#[derive(Debug, Clone, Default)]
pub struct StripRequest {
    /// The cells from the left: `o` for a stone, and `.` for a free cell.
    pub cells: String,
    /// The convention and the method.
    pub options: ImpartialOptions,
}

impl StripRequest {
    /// The header of its report.
    pub fn header(&self) -> Header {
        Header::named(format!("strip:{}", self.cells))
    }
}

/// Solves the game of stones on a strip.
///
/// ```
/// use ghostcheck::Budget;
/// use ghostcheck::jobs::game::{StripRequest, strip};
/// use ghostcheck::report::game::impartial::Position;
///
/// let report = strip(&StripRequest { cells: ".oo.o".into(), ..Default::default() }, &Budget::default())?;
/// assert_eq!(report.winning_moves, [Position::Cells("..o.o".into())]);
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn strip(request: &StripRequest, budget: &Budget) -> Result<ImpartialReport> {
    let game = Strip::read(&request.cells)?;
    let stones = game.start();
    let even_stones = stones.iter().filter(|&&cell| cell % 2 == 0).count();
    let details =
        Details::Strip { cells: game.show(&stones), even_stones, odd_stones: stones.len() - even_stones };
    solve(request.header(), &game, request.options, details, |next| Position::Cells(game.show(&next)), budget)
}

/// A sum of impartial games.
#[derive(Debug, Clone, Default)]
pub struct SumRequest {
    /// The terms, with spaces or ` + ` between them, such as `nim:1,3 + euclid:7,38`.
    pub terms: String,
    /// The convention and the method.
    pub options: ImpartialOptions,
}

impl SumRequest {
    fn terms(&self) -> Vec<&str> {
        self.terms.split_whitespace().filter(|&term| term != "+").collect()
    }

    /// The header of its report.
    pub fn header(&self) -> Header {
        Header::named(self.terms().join(" + "))
    }
}

/// Solves a sum of games, in which each move is made in one term.
///
/// ```
/// use ghostcheck::Budget;
/// use ghostcheck::jobs::game::{SumRequest, sum};
/// use ghostcheck::report::game::Winner;
///
/// let request = SumRequest { terms: "nim:5 + euclid:7,38".into(), ..Default::default() };
/// assert_eq!(sum(&request, &Budget::default())?.winner, Winner::Second);
/// # Ok::<(), ghostcheck::Error>(())
/// ```
pub fn sum(request: &SumRequest, budget: &Budget) -> Result<ImpartialReport> {
    let game = Sum(request.terms().iter().map(|term| Term::read(term, budget)).collect::<Result<_>>()?);
    let start = game.start();
    let terms = |position: &[u64]| game.parts(position).map(|(term, part)| term.show(part)).collect();
    let term_values = game.parts(&start).map(|(term, part)| term.game.grundy(part)).collect();
    let details = Details::Sum { terms: terms(&start), term_values };
    solve(request.header(), &game, request.options, details, |next| Position::Terms(terms(&next)), budget)
}

/// Solves `game`. `position` turns each position that a winning move leads to into the report's form.
fn solve(
    header: Header,
    game: &dyn Impartial,
    ImpartialOptions { misere, method }: ImpartialOptions,
    details: Details,
    position: impl Fn(Vec<u64>) -> Position,
    budget: &Budget,
) -> Result<ImpartialReport> {
    budget.check_time()?;
    let exhaustive = method.map(|method| method == ImpartialMethod::Search);
    let found = impartial::solve(game, misere, exhaustive, budget)?;
    let winning_moves_complete = found.winning_moves.len() <= MAX_LISTED;
    // A strip's text has a character for each cell, so it can be far longer than its list of stones.
    let text_bytes = game.show(&game.start()).len() as u128;
    budget.require(2 * text_bytes * found.winning_moves.len().min(MAX_LISTED) as u128)?;
    let moves = found.winning_moves.into_iter().take(MAX_LISTED);
    Ok(ImpartialReport {
        header,
        winner: Winner::first_if(found.first_wins),
        winning_moves: moves
            .map(|next| Ok(budget.check_time().map(|()| position(next))?))
            .collect::<Result<_>>()?,
        winning_moves_complete,
        grundy: found.grundy,
        misere,
        plies: found.plies,
        method: if found.search.is_some() { Method::Search } else { Method::Theorem },
        search: found.search,
        details,
        theorem: if misere {
            game.misere().map(|_| "Bouton's theorem for misère play")
        } else {
            game.theorem()
        },
    })
}
