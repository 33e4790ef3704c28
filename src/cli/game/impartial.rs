//! `game nim`, `game euclid`, `game strip` and `game sum`.

use super::{Context, Exit, print, show_each};
use crate::base::Result;
use crate::jobs::game::{
    self, EuclidRequest, ImpartialMethod, ImpartialOptions, NimRequest, StripRequest, SumRequest,
};
use crate::render::games::impartial::text;
use crate::report::Header;
use crate::report::game::impartial::{ImpartialReport, NimRule};

fn show(context: &Context, header: Header, report: Result<ImpartialReport>) -> Result<Exit> {
    show_each(context, [(header, report)], |report| print(context, &report, text))
}

#[derive(Debug, clap::Args)]
struct PlayArgs {
    /// The player who makes the last move loses
    #[arg(long, alias = "misère")]
    misere: bool,
    /// How to solve it [default: search if the position is small]
    #[arg(long)]
    method: Option<ImpartialMethod>,
}

impl PlayArgs {
    fn options(&self) -> ImpartialOptions {
        ImpartialOptions { misere: self.misere, method: self.method }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Rounding {
    Up,
    Down,
}

/// Nim and its variants: take matches from one heap
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck game nim 1,3,5
  ghostcheck game nim 1,3,5,7 --misere
  ghostcheck game nim 21 --subtract 1,2,3
  ghostcheck game nim 1000000 --octal 0.77")]
pub struct NimArgs {
    /// The sizes of the heaps, such as 1,3,5
    #[arg(required = true)]
    heaps: Vec<String>,
    /// A move takes one of these numbers of matches
    #[arg(long, value_name = "NUMBERS", group = "rule")]
    subtract: Option<String>,
    /// A move takes at least half of a heap, rounded up unless =down is given
    #[arg(long, value_name = "ROUNDED", group = "rule", num_args = 0..=1, require_equals = true, default_missing_value = "up")]
    at_least_half: Option<Rounding>,
    /// The moves of an octal game, such as 0.77 for Kayles
    #[arg(long, value_name = "CODE", group = "rule")]
    octal: Option<String>,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn nim(args: &NimArgs, context: &Context) -> Result<Exit> {
    let rule = match (args.subtract.clone(), args.octal.clone(), args.at_least_half) {
        (Some(list), ..) => NimRule::Subtract(list),
        (_, Some(code), _) => NimRule::Octal(code),
        (.., Some(Rounding::Up)) => NimRule::AtLeastHalf,
        (.., Some(Rounding::Down)) => NimRule::AtLeastHalfRoundedDown,
        _ => NimRule::Any,
    };
    let request = NimRequest { heaps: args.heaps.join(","), rule, options: args.play.options() };
    show(context, request.header(), game::nim(&request, &context.budget))
}

/// Euclid's game: subtract a multiple of the smaller number from the larger
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck game euclid 7,38
  ghostcheck game euclid 300,300 --all-pairs")]
pub struct EuclidArgs {
    /// Two positive numbers, such as 7,38
    #[arg(required = true)]
    pair: Vec<String>,
    /// A move may reach 0, which ends the game
    #[arg(long)]
    allow_zero: bool,
    /// Also search every pair of smaller numbers, and compare the formula on each
    #[arg(long, conflicts_with = "method")]
    all_pairs: bool,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn euclid(args: &EuclidArgs, context: &Context) -> Result<Exit> {
    let &EuclidArgs { allow_zero, all_pairs, .. } = args;
    let request =
        EuclidRequest { pair: args.pair.join(","), allow_zero, all_pairs, options: args.play.options() };
    show(context, request.header(), game::euclid(&request, &context.budget))
}

/// Stones on a strip: slide one a cell to the left, or remove one stone or two neighbours
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  ghostcheck game strip .oo.o")]
pub struct StripArgs {
    /// The cells from the left: o for a stone, . for a free cell
    strip: String,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn strip(args: &StripArgs, context: &Context) -> Result<Exit> {
    let request = StripRequest { cells: args.strip.clone(), options: args.play.options() };
    show(context, request.header(), game::strip(&request, &context.budget))
}

/// A sum of games: each move is made in one of them
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  ghostcheck game sum nim:1,3 euclid:7,38 strip:.oo.o chomp:3x2 octal:0.77:12"
)]
pub struct SumArgs {
    /// nim:HEAPS, subtract:NUMBERS:HEAPS, half:HEAPS, octal:CODE:HEAPS, euclid:N,M, strip:CELLS or chomp:BAR
    #[arg(required = true, num_args = 1..=1000)]
    terms: Vec<String>,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn sum(args: &SumArgs, context: &Context) -> Result<Exit> {
    let request = SumRequest { terms: args.terms.join(" "), options: args.play.options() };
    show(context, request.header(), game::sum(&request, &context.budget))
}
