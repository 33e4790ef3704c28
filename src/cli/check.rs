//! The `check` command.

pub mod certify;

use std::path::PathBuf;

use serde_json::{Value, json};

use super::boards::BoardArgs;
use super::{Context, Exit};
use crate::base::words::printable;
use crate::base::{Error, Result, text};
use crate::board::Board;
use crate::certificate::{self, Established, Fact, Outcome};
use crate::render::style::{BAD, GOOD, aligned, paint};
use crate::strategy::Strategy;

/// Re-check a certificate, without the engines that wrote it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ghostcheck solve petersen --certificate petersen.cert
  ghostcheck check petersen.cert
  ghostcheck check maze.cert --board maze.lay --strategy my_strategy.py")]
#[command(mut_arg("board", |board| {
    board.long("board").required(false).long_help(None).help("Reject the certificate unless it is about this board")
}))]
pub struct Args {
    /// A file written by --certificate, or - for standard input
    file: PathBuf,
    /// Reject the certificate unless it is about this strategy, a file or a bundled name
    #[arg(long)]
    strategy: Option<String>,
    #[command(flatten)]
    board: Option<BoardArgs>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let board = args.board.as_ref().map(|board| board.open(context)?.one()).transpose()?;
    let strategy = args.strategy.as_deref().map(Strategy::load).transpose()?;
    let name = text::name(&args.file);
    let reason =
        match certificate::check::<crate::prove::Simplex>(&name, text::open(&args.file)?, &context.budget) {
            Ok(Outcome::Valid(established)) => {
                match mismatch(&established, board.as_ref(), strategy.as_ref()) {
                    Some(reason) => reason,
                    None => {
                        let board_is_known = board.is_some() || established.board_has_its_name();
                        let strategy_is_known = strategy.is_some() || established.strategy_has_its_name();
                        let strategy = strategy.as_ref().or(established.strategy.as_ref());
                        let board = board.as_ref().or(established.board.as_ref());
                        let shown = Shown {
                            established: &established,
                            board,
                            strategy,
                            board_is_known,
                            strategy_is_known,
                        };
                        match (context.json, &established.fact) {
                            (false, _) => context.print(&shown.text(&name))?,
                            (true, Fact::Proved(theorem)) => {
                                context.print_json(theorem.surface.name(), shown.json())?
                            }
                            (true, _) => context.print_json(board.map_or("", Board::name), shown.json())?,
                        }
                        return Ok(Exit::Success);
                    }
                }
            }
            Ok(Outcome::Rejected(reason)) => anstream::adapter::strip_str(&reason).to_string(),
            Err(limit @ Error::Limit(_)) => return context.unanswered("", limit),
            Err(error) => return Err(error),
        };
    if context.json {
        context.print_json("", json!({"verdict": "rejected", "valid": false, "reason": reason}))?;
    } else {
        let verdict = paint(BAD, "rejected");
        context.print(&format!(
            "{name}: {verdict}: {}\nNothing is established, for its claim or against it.\n",
            reason.trim_end()
        ))?;
    }
    Ok(Exit::Refuted)
}

/// Why the certificate is not about the board and the strategy that were asked for, if it is not.
fn mismatch(established: &Established, board: Option<&Board>, strategy: Option<&Strategy>) -> Option<String> {
    let source = established.strategy.as_ref().map(Strategy::source);
    let other_board = board
        .filter(|board| !established.is_about(board))
        .map(|board| format!("the board {}, with the same vertices in the same order", board.name()));
    let other_strategy = strategy
        .filter(|given| source != Some(given.source()))
        .map(|given| format!("the strategy {}", given.name()));
    other_board.or(other_strategy).map(|other| format!("it is not about {}", printable(&other)))
}

/// A valid certificate. A name that is not known to be right is only what the file says.
struct Shown<'a> {
    established: &'a Established,
    board: Option<&'a Board>,
    strategy: Option<&'a Strategy>,
    board_is_known: bool,
    strategy_is_known: bool,
}

impl Shown<'_> {
    fn text(&self, file: &str) -> String {
        let established = self.established;
        let mut rows = Vec::new();
        let mut row = |heading: &str, text: String| rows.push(vec![heading.to_owned(), text]);
        let label = |is_known, flag| {
            if is_known { String::new() } else { format!("; the name is only a label ({flag} compares)") }
        };
        if let Some(strategy) = self.strategy {
            row("strategy", printable(strategy.name()) + &label(self.strategy_is_known, "--strategy"));
        }
        if let Some(board) = self.board {
            row("board", board.title() + &label(self.board_is_known, "--board"));
            established
                .graph6()
                .filter(|_| !self.board_is_known)
                .into_iter()
                .for_each(|code| row("graph6", code));
            row("rules", established.rules.to_string());
            established.starts.iter().for_each(|starts| row("starts", starts.clone()));
        }
        for (index, sentence) in established.sentences().into_iter().enumerate() {
            row(if index == 0 { "established" } else { "" }, sentence);
        }
        established.left_open().into_iter().for_each(|open| row("not covered", open.into()));
        format!("{file}: {}\n{}", paint(GOOD, "valid"), aligned(&rows))
    }

    fn json(&self) -> Value {
        let established = self.established;
        let figures = match &established.fact {
            Fact::Captures { rounds, ranked_states } => {
                json!({"kind": "capture", "rounds": rounds, "ranked_states": ranked_states})
            }
            Fact::Escapes { stem_rounds, loop_rounds, .. } => {
                json!({"kind": "escape", "stem_rounds": stem_rounds, "loop_rounds": loop_rounds})
            }
            Fact::Illegal { stem_rounds, why, .. } => {
                json!({"kind": "illegal", "stem_rounds": stem_rounds, "why": why})
            }
            Fact::Evasion(fact) => json!(fact),
            Fact::Solved(answer) => {
                let cells = |(cells, board): (&Vec<_>, &Board)| {
                    cells.iter().map(|&cell| board.cell_json(cell)).collect::<Value>()
                };
                json!({
                    "kind": "solve",
                    "cop_number": answer.fewest.then_some(answer.ghosts),
                    "ghosts": answer.ghosts,
                    "winner": if answer.placement.is_some() { "ghosts" } else { "pacman" },
                    "capture_time": answer.capture_time,
                    "placement": answer.placement.as_ref().zip(self.board).map(cells),
                })
            }
            Fact::Proved(theorem) => {
                json!({"kind": "proof", "every_size": theorem.every_size, "rounds_bound": theorem.rounds.to_string()})
            }
        };
        let subject = json!({
            "rules": established.rules,
            "starts_covered": established.starts,
            "board_name_checked": self.board_is_known,
            "graph6": established.graph6(),
            "strategy": self.strategy.map(Strategy::name),
            "strategy_name_checked": self.strategy.map(|_| self.strategy_is_known),
            "strategy_source": self.strategy.map(Strategy::source),
            "established": established.sentences(),
            "not_covered": established.left_open(),
        });
        let parts = [json!({"verdict": "valid", "valid": true}), figures, subject];
        let fields =
            parts.iter().filter_map(Value::as_object).flatten().filter(|(_, value)| !value.is_null());
        fields.map(|(name, value)| (name.clone(), value.clone())).collect()
    }
}
