//! `game tetris`.

use std::path::PathBuf;

use clap::value_parser;

use super::{Context, Exit, print, show_each};
use crate::base::{Error, Result};
use crate::jobs::game::{SearchMethod, TetrisRequest, TetrisTask, tetris};
use crate::render::games::tetris as render;
use crate::report::game::tetris::{Features, Overflow, Pieces, Weights};

/// Tetris: can the player go on for ever? Or let a heuristic player try
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck game tetris 2x8 --pieces LI
  ghostcheck game tetris 3x3 --repeat LJ --dot strategy.dot
  ghostcheck game tetris 3x8 --pieces OI --max-squares 2
  ghostcheck game tetris 10x20 --play --vision 2 --games 20")]
pub struct Args {
    /// The well as WxH, with ranges for a sweep
    well: String,
    /// An adversary picks each piece among these, out of OILJSZT, or `all`
    #[arg(long, value_name = "LETTERS", required_unless_present_any = ["repeat", "heuristic"])]
    pieces: Option<String>,
    /// The pieces come in this order, again and again
    #[arg(long, value_name = "LETTERS", conflicts_with_all = ["pieces", "max_squares"])]
    repeat: Option<String>,
    /// At most K squares come in a row
    #[arg(long, value_name = "K")]
    max_squares: Option<u16>,
    /// The player sees V pieces, counting the one that it must place
    #[arg(long, value_name = "V", default_value_t = 1, value_parser = value_parser!(u8).range(1..=8))]
    vision: u8,
    /// Whether overflow is judged before or after full rows are cleared
    #[arg(long, value_name = "WHEN", default_value = "before")]
    overflow: Overflow,
    /// How to solve it [default: search if the arena is small]
    #[arg(long, conflicts_with = "heuristic")]
    method: Option<SearchMethod>,
    /// Write the surviving strategy as a graph
    #[arg(long, value_name = "FILE", conflicts_with = "heuristic")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    player: HeuristicArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The heuristic player")]
struct HeuristicArgs {
    /// Play random pieces with the heuristic player
    #[arg(long, group = "heuristic")]
    play: bool,
    /// Search for weights, for this many generations
    #[arg(long, value_name = "GENERATIONS", group = "heuristic", value_parser = value_parser!(u32).range(1..=10_000))]
    tune: Option<u32>,
    /// Score one placement from its five features
    #[arg(long, value_name = "FEATURES", group = "heuristic", value_parser = read_five::<u32>)]
    score: Option<Features>,
    /// The weights of: cells below, cells beside, rows cleared, altitude, cells covered [default: tuned ones]
    #[arg(
        long,
        value_name = "A,B,C,D,E",
        requires = "heuristic",
        conflicts_with = "tune",
        allow_hyphen_values = true
    )]
    #[arg(value_parser = read_five::<f64>)]
    weights: Option<[f64; 5]>,
    /// What each further placement counts for, compared with the one before [default: a tuned one]
    #[arg(long, value_name = "FACTOR", requires = "heuristic", conflicts_with = "tune")]
    discount: Option<f64>,
    /// The seed of the first game, or of the search
    #[arg(long, value_name = "N", requires = "heuristic", default_value_t = 1, value_parser = value_parser!(u64).range(..1 << 62))]
    seed: u64,
    /// How many games to play, each with the next seed
    #[arg(long, value_name = "N", requires = "heuristic", default_value_t = 1, value_parser = value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// Stop a game after this many pieces
    #[arg(long, value_name = "N", requires = "heuristic", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..1 << 60))]
    max_pieces: u64,
}

fn read_five<T: std::str::FromStr>(text: &str) -> Result<[T; 5], String> {
    let numbers: Option<Vec<T>> = text.split([',', ';']).map(|item| item.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| "write five numbers, such as 1,2,3,4,5".into())
}

impl HeuristicArgs {
    fn task(&self) -> Option<TetrisTask> {
        let (&Self { seed, games, max_pieces, .. }, tuned) = (self, Weights::default());
        let (features, discount) =
            (self.weights.unwrap_or(tuned.features), self.discount.unwrap_or(tuned.discount));
        let weights = Weights { features, discount };
        match (self.score, self.tune) {
            (Some(features), _) => Some(TetrisTask::Score(weights, features)),
            (_, Some(generations)) => Some(TetrisTask::Tune { generations, seed, max_pieces }),
            _ => self.play.then_some(TetrisTask::Play { weights, seed, games, max_pieces }),
        }
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Exit> {
    let pieces = match args.repeat.clone() {
        Some(repeat) => Pieces::Repeat { repeat },
        None => Pieces::Any {
            pieces: args.pieces.as_deref().unwrap_or("all").into(),
            max_squares: args.max_squares,
        },
    };
    let task = args.player.task().unwrap_or(TetrisTask::Solve(args.method));
    let request =
        TetrisRequest { well: args.well.clone(), pieces, vision: args.vision, overflow: args.overflow, task };
    let reports = tetris(&request, &context.budget);
    let mut dot = context.output("--dot", args.dot.as_ref())?;
    if dot.is_some() && reports.len() > 1 {
        return Err(Error::input("--dot draws one strategy: give one size"));
    }
    show_each(context, reports, |report| {
        if let Some(file) = dot.take() {
            match render::dot(&report) {
                Some(graph) => file.save(graph)?,
                None => context.warn("no strategy survives, so no graph is written"),
            }
        }
        print(context, &report, render::text)
    })
}
