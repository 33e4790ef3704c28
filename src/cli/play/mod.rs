//! The `play` command.

mod keys;
mod lines;

use std::io::IsTerminal;

use super::boards::BoardArgs;
use super::options::RuleArgs;
use super::{Context, Exit};
use crate::base::words::{counted, printable};
use crate::base::{Error, Result};
use crate::board::{Board, Cell, Cells};
use crate::render::arcade::{Adviser, Game, Opponent, Status, cell_named};
use crate::solve::{self, Question};
use crate::strategy::{Interpreter, Start, Starts, Strategy};

/// Be Pac-Man in the terminal, against a strategy or against optimal ghosts
///
/// Move with the arrow keys, WASD or hjkl, and stay with space. ? gives a hint, u undoes, r restarts and q quits.
/// When standard input is not a terminal, or with --json, each line is a move: a cell such as 3,4, a vertex's name,
/// up, down, left, right, stay, hint, undo, restart or quit.
#[derive(Debug, clap::Args)]
#[command(allow_missing_positional = true)]
#[command(after_help = "Examples:
  ghostcheck play bands_archive grid:4x4
  ghostcheck play torus:5x5 --ghosts 2
  printf '3,3\\nleft\\nhint\\n' | ghostcheck play grid:6x6 --strategy pivot --json")]
pub struct Args {
    /// The ghosts' strategy: a Python file, or a bundled name
    #[arg(value_name = "STRATEGY", conflicts_with_all = ["strategy", "ghosts"])]
    leading_strategy: Option<String>,
    /// The same as STRATEGY
    #[arg(long, conflicts_with = "ghosts")]
    strategy: Option<String>,
    /// Play against K optimal ghosts [default: the fewest that win]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    ghosts: Option<u32>,
    /// The ghosts' cells, such as "1,1 5,5" [default: those that the strategy declares, or a best placement]
    #[arg(long, default_value = "declared", hide_default_value = true)]
    start: Start,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A game with what is needed to show it and to give hints.
struct Session<'a> {
    game: Game<'a>,
    adviser: Adviser<'a>,
    /// Who plays where, and by which rules.
    title: String,
    /// The strategy's source, or nothing.
    source: &'a str,
    context: &'a Context,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let board = args.board.name();
    play(args, context).or_else(|error| context.unanswered(&board, error))
}

fn play(args: Args, context: &Context) -> Result<Exit> {
    let strategy = args.leading_strategy.as_ref().or(args.strategy.as_ref());
    if args.board.name() == "-" || strategy.is_some_and(|name| name == "-") {
        return Err(Error::input(
            "`play` reads your moves from standard input, so the board and the strategy must be files",
        ));
    }
    let strategy = strategy.map(|name| Strategy::load(name)).transpose()?;
    let (board, rules, budget) = (args.board.open(context)?.one()?, args.rules.rules(), &context.budget);
    let interpreter =
        strategy.as_ref().map(|strategy| context.interpreter(strategy, &board, rules)).transpose()?;
    let (opponent, placement) = match &interpreter {
        Some(interpreter) => (Opponent::strategy(interpreter), placed(interpreter, &args.start, context)?),
        None => optimal(&args, &board, context)?,
    };
    if opponent.starts(&placement).next().is_none() {
        return Err(Error::input(format!(
            "the ghosts leave Pac-Man no free cell of {} to start on",
            board.title()
        )));
    }
    // The progress line must not come back while the game waits for a move.
    budget.begin("", None);

    let team = strategy
        .as_ref()
        .map_or(counted(placement.len() as u64, "optimal ghost"), |strategy| printable(strategy.name()));
    let mut session = Session {
        game: Game::new(&opponent, placement),
        adviser: Adviser::new(budget),
        title: format!("You against {team} on {}; rules: {rules}", board.title()),
        source: strategy.as_ref().map_or("", Strategy::source),
        context,
    };
    let has_screen = std::io::stdin().is_terminal()
        && std::io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let exit =
        if has_screen && !context.json { keys::play(&mut session)? } else { lines::play(&mut session)? };
    Ok(exit.max(if let Status::Illegal(_) = session.game.status() { Exit::Refuted } else { Exit::Success }))
}

/// One placement out of the strategy's starts. Ghosts that may start anywhere are spread over the board.
fn placed(interpreter: &Interpreter, start: &Start, context: &Context) -> Result<Cells> {
    let Starts(places) = Starts::new(interpreter, start)?;
    if places.contains(&None) {
        context.note("the ghosts without a start are spread over the board; --start places them");
    }
    let (last_cell, last_ghost) =
        (u64::from(interpreter.board.cells().saturating_sub(1)), places.len().max(2) as u64 - 1);
    Ok((0..)
        .zip(places)
        .map(|(ghost, place)| place.unwrap_or((ghost * last_cell / last_ghost) as Cell))
        .collect())
}

fn optimal<'a>(args: &Args, board: &'a Board, context: &Context) -> Result<(Opponent<'a>, Cells)> {
    let (rules, budget) = (args.rules.rules(), &context.budget);
    let given = match &args.start {
        Start::Cells(cells) => {
            Some(cells.iter().map(|cell| cell_named(board, cell)).collect::<Result<Cells>>()?)
        }
        _ => None,
    };
    let ghosts = match (args.ghosts, given.as_ref().map(|cells| cells.len() as u32)) {
        (Some(ghosts), Some(cells)) if ghosts != cells => {
            return Err(Error::input(format!(
                "--start gives {}, but --ghosts is {ghosts}",
                counted(cells, "cell")
            )));
        }
        (Some(ghosts), _) | (_, Some(ghosts)) => ghosts,
        (None, None) => {
            solve::solve(board, &Question { ghosts: None, rules, with_time: false }, budget)?.ghosts
        }
    };
    let opponent = Opponent::optimal(board, ghosts, rules, budget)?;
    let placement = given.map_or_else(|| opponent.best_placement(budget), Ok)?;
    Ok((opponent, placement))
}

/// The square one step from `from`, round a joined edge if need be.
fn beside(board: &Board, from: (i64, i64), (dx, dy): (i64, i64)) -> (i64, i64) {
    let along =
        |at: i64, side: u32, wraps: bool| if wraps { (at - 1).rem_euclid(side.into()) + 1 } else { at };
    (along(from.0 + dx, board.size().0, board.wraps().0), along(from.1 + dy, board.size().1, board.wraps().1))
}

/// The direction of a key of WASD or hjkl.
fn direction(key: char) -> Option<(i64, i64)> {
    match key.to_ascii_lowercase() {
        'a' | 'h' => Some((-1, 0)),
        'd' | 'l' => Some((1, 0)),
        'w' | 'k' => Some((0, -1)),
        's' | 'j' => Some((0, 1)),
        _ => None,
    }
}

impl Session<'_> {
    /// Moves Pac-Man one step on a lattice or a maze.
    fn step(&mut self, direction: (i64, i64)) -> Result<()> {
        let board = self.game.opponent.board;
        let (x, y) = beside(board, board.coordinates(self.pacman()?), direction);
        self.game.go(board
            .cell_at(x, y)
            .ok_or_else(|| Error::input(format!("a wall is in the way to ({x}, {y})")))?)
    }

    fn pacman(&self) -> Result<Cell> {
        self.game
            .position()
            .map(|position| position.pacman)
            .ok_or_else(|| Error::input("choose a cell to start on first"))
    }
}
