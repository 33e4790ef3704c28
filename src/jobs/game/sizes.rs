//! The one loop over a game's boards: a single position, a size such as `8x5` or `8`, or a range such as `2..12x2..8`.

use crate::base::{Budget, Error, Limit, Result, words};
use crate::board::{Span, TIMES};
use crate::report::Header;

const MAX_BOARDS: u64 = 10_000;

/// A board's header, with its report or the reason why it has none.
type Item<R> = (Header, Result<R>);

/// The reports on a game's boards, in order. Each is computed when it is asked for, and a board that fails does not
/// end the range.
pub struct Reports<'a, R>(Box<dyn ExactSizeIterator<Item = Item<R>> + Send + 'a>);

impl<'a, R> Reports<'a, R> {
    /// The report that `solve` makes on each of `boards`, which come with their names.
    fn of<B: Send + 'a>(
        boards: Vec<(String, Result<B>)>,
        budget: &Budget,
        solve: impl Fn(Header, B) -> Result<R> + Send + 'a,
    ) -> Self {
        let budget = budget.clone();
        Self(Box::new(boards.into_iter().map(move |(name, board)| {
            let header = Header::named(name);
            let report = board.and_then(|board| {
                budget.check_time()?;
                solve(header.clone(), board)
            });
            (header, report)
        })))
    }

    pub(super) fn of_one(
        name: String,
        budget: &Budget,
        solve: impl Fn(Header) -> Result<R> + Send + 'a,
    ) -> Self {
        Self::of(vec![(name, Ok(()))], budget, move |header, ()| solve(header))
    }

    /// `solve` is given each width and height of `sizes`.
    pub(super) fn of_sizes(
        game: &str,
        sizes: &str,
        budget: &Budget,
        solve: impl Fn(Header, (u64, u64)) -> Result<R> + Send + 'a,
    ) -> Self {
        let named = |(width, height)| (format!("{game}:{width}x{height}"), Ok((width, height)));
        let boards = match read(sizes) {
            Ok(sizes) => sizes.into_iter().map(named).collect(),
            Err(error) => vec![(format!("{game}:{sizes}"), Err(error))],
        };
        Self::of(boards, budget, solve)
    }

    /// The report on the only board. It is an error if the request gave a range of several.
    pub fn single(mut self) -> Result<R> {
        let only = if self.len() == 1 { self.next() } else { None };
        only.ok_or_else(|| Error::input("give one size, and not a range"))?.1
    }
}

impl<R> Iterator for Reports<'_, R> {
    type Item = (Header, Result<R>);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<R> ExactSizeIterator for Reports<'_, R> {}

/// Whether `text` is meant as sizes, and not as a file or a position.
pub(super) fn looks_like(text: &str) -> bool {
    text.starts_with(|sign: char| sign.is_ascii_digit())
        && text.chars().all(|sign| sign.is_ascii_digit() || ".= ".contains(sign) || TIMES.contains(&sign))
}

/// Each width and height, in the order of a sweep.
fn read(text: &str) -> Result<Vec<(u64, u64)>> {
    let bad = |why: &str| Error::input(format!("`{}` is not a size: {why}", words::printable(text)));
    let side = |side: &str| match Span::parse(side) {
        Ok(span) if span.first == 0 => Err(bad("each side must be at least 1")),
        Ok(span) => Ok(span),
        Err(why) => Err(bad(&format!("{why}. Write it like 4x3 or 2..5x3"))),
    };
    let (widths, heights) = match text.split_once(TIMES) {
        Some((width, height)) => (side(width)?, Some(side(height)?)),
        None => (side(text)?, None),
    };
    if widths.length().saturating_mul(heights.map_or(1, Span::length)) > MAX_BOARDS {
        let most = words::grouped(MAX_BOARDS);
        return Err(Limit::Other(format!("a sweep of games may have {most} boards")).into());
    }
    let heights_for = |width: u64| heights.map_or(width..=width, |span| span.first..=span.last);
    Ok((widths.first..=widths.last)
        .flat_map(|width| heights_for(width).map(move |height| (width, height)))
        .collect())
}
