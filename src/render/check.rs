//! What `check` made of a certificate, as text for a terminal.

use super::style::{BAD, GOOD, aligned, paint};
use crate::base::words::printable;
use crate::report::CheckReport;

pub fn text(CheckReport { file, outcome }: &CheckReport) -> String {
    let valid = match outcome {
        Ok(valid) => valid,
        Err(reason) => {
            let (verdict, reason) = (paint(BAD, "rejected"), reason.trim_end());
            return format!(
                "{file}: {verdict}: {reason}\nNothing is established, for its claim or against it.\n"
            );
        }
    };
    let (established, mut rows) = (&valid.established, Vec::new());
    let mut row = |heading: &str, text: String| rows.push(vec![heading.to_owned(), text]);
    let label = |is_known, flag| {
        if is_known { String::new() } else { format!("; the name is only a label ({flag} compares)") }
    };
    if let Some(strategy) = &established.strategy {
        row("strategy", printable(strategy.name()) + &label(valid.strategy_is_known, "--strategy"));
    }
    if let Some(board) = &established.board {
        row("board", board.title() + &label(valid.board_is_known, "--board"));
        established
            .graph6()
            .filter(|_| !valid.board_is_known)
            .into_iter()
            .for_each(|code| row("graph6", code));
        row("rules", established.rules.to_string());
        established.starts.iter().for_each(|starts| row("starts", starts.clone()));
    }
    for (index, sentence) in valid.sentences().into_iter().enumerate() {
        row(if index == 0 { "established" } else { "" }, sentence);
    }
    valid.left_open().into_iter().for_each(|open| row("not covered", open));
    format!("{file}: {}\n{}", paint(GOOD, "valid"), aligned(&rows))
}
