//! Boards of Hex and Go, with their winning moves, chains and liberties.

use super::{GOOD, STRONG, in_plies, ordinal};
use crate::base::words::{counted, grouped};
use crate::report::game::Method;
use crate::report::game::stones::{
    GoChain, GoCountReport, GoReport, HexCounts, HexReport, Point, Prisoners, StonesSolution, point_name,
};

/// A position's width and height.
fn size(position: &str) -> (usize, usize) {
    (position.find('/').unwrap_or(position.len()), position.split('/').count())
}

fn title(game: &str, (width, height): (usize, usize)) -> String {
    format!("{game}, {width} wide, {height} high")
}

/// Draws the board with coordinates. A Hex board slants, so that the six neighbours of a cell touch it.
fn draw(position: &str, marked: &[String], slanted: bool) -> String {
    let letters: String = ('a'..='z').take(size(position).0).flat_map(|letter| [' ', letter]).collect();
    let mut text = format!("{}{letters}\n", if slanted { "   " } else { "    " });
    for (row, signs) in position.split('/').enumerate() {
        text += &format!("{}{:>3} ", " ".repeat(if slanted { row } else { 0 }), row + 1);
        text.extend(signs.chars().enumerate().map(|(column, sign)| {
            match marked.contains(&point_name([row, column])) {
                true => format!(" {GOOD}*{GOOD:#}"),
                false => format!(" {sign}"),
            }
        }));
        text.push('\n');
    }
    text
}

fn names(points: &[Point]) -> String {
    points.iter().copied().map(point_name).collect::<Vec<_>>().join(" ")
}

/// Who wins and how, without the board.
fn verdict(solution: &StonesSolution) -> String {
    let result = solution.winning_colour.map_or("the game is a draw".into(), |colour| {
        format!("the {} player ({}) wins", ordinal(solution.winner), colour.name())
    });
    let mut text = format!(
        "With {} to move, {STRONG}{result}{STRONG:#}{}.\n",
        solution.to_move.name(),
        in_plies(solution.plies)
    );
    if !solution.winning_moves.is_empty() {
        let more = if solution.winning_moves_complete {
            ""
        } else {
            " (there may be more: --all-moves tries every move)"
        };
        text += &format!("Winning moves: {}{more}\n", solution.winning_moves.join(", "));
    }
    let kind = if solution.method == Method::Search { "exhaustive" } else { "pruned" };
    let positions = solution.positions.or(solution.positions_visited).unwrap_or(0);
    text + &format!("Found by {kind} search of {}.\n", counted(positions, "position"))
}

pub fn hex(report: &HexReport) -> String {
    let rule = match report.any_sides {
        true => "either player may join any two opposite sides",
        false => "black joins top and bottom, white joins left and right",
    };
    let board = draw(&report.position, &report.solution.winning_moves, true);
    let mut text =
        format!("{}: {rule}\n{board}{}", title("Hex", size(&report.position)), verdict(&report.solution));
    if let Some(HexCounts { moves, terminal_positions, draws, bad_colourings }) = report.counts {
        text += &format!(
            "{}, {}, {}. Full boards without exactly one winner: {}.\n",
            counted(moves, "move"),
            counted(terminal_positions, "finished game"),
            counted(draws, "draw"),
            grouped(bad_colourings)
        );
    }
    text
}

fn chain_line(chain: &GoChain) -> String {
    let liberties = match chain.liberty_count {
        0 => "no liberty, captured".to_owned(),
        1 => format!("1 liberty ({})", names(&chain.liberties)),
        many => format!("{many} liberties ({})", names(&chain.liberties)),
    };
    format!("{} {}: {liberties}\n", chain.colour.name(), names(&chain.stones))
}

pub fn go(report: &GoReport) -> String {
    let position = &report.position;
    let mut text = match &report.solution {
        Some(solution) => format!(
            "{}: {}, {}\n{}{}",
            title("First-capture Go", size(position)),
            if report.suicide { "suicide loses" } else { "no suicide" },
            if report.pass { "two passes draw" } else { "no passing" },
            draw(position, &solution.winning_moves, false),
            verdict(solution)
        ),
        None => format!("{}\n{}", title("Go", size(position)), draw(position, &[], false)),
    };
    if !report.chains.is_empty() {
        text += &format!("{}:\n", counted(report.chains.len() as u64, "chain"));
        text.extend(report.chains.iter().map(|chain| format!("  {}", chain_line(chain))));
    }
    if let Some(after) = &report.after_captures {
        let captured = counted(report.captured.len() as u64, "captured stone");
        text += &format!("After removing {captured}:\n{}", draw(after, &[], false));
    }
    let Prisoners { black, white } = report.prisoners;
    if black + white > 0 {
        text += &format!("The moves captured {black} black and {white} white stones.\n");
    }
    if let Some(stone) = &report.stone {
        let liberties = if stone.liberties.is_empty() { "none".to_owned() } else { names(&stone.liberties) };
        let (name, chain) = (point_name(stone.chain.stones[0]), chain_line(&stone.chain));
        text += &format!("Liberties of the stone on {name}: {liberties}\nIts chain: {chain}");
    }
    text
}

pub fn go_count(report: &GoCountReport) -> String {
    format!(
        "{}: {STRONG}{}{STRONG:#}\n",
        title("Go", report.size),
        counted(report.legal_positions, "legal position")
    )
}
