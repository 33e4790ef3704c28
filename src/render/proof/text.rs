//! A theorem with its argument, a counterexample, or what stood in the way of both, as text for a terminal.

use super::argument::{CODE, Paragraph, argument};
use crate::base::words::{counted, grouped, listed, printable};
use crate::render::style::{BAD, FAINT, GOOD, STRONG, UNSURE, aligned, columns, paint};
use crate::render::verification;
use crate::report::{Example, LemmaFinding, Obstacle, ProveFinding, ProveReport, Proved, Unproved};

/// The most phases shown, unless the whole argument is asked for.
const SHOWN_PHASES: usize = 10;

/// The most rounds shown of a cycle or a play.
const SHOWN_ROUNDS: usize = 12;

/// All of `report`, in lines of about `width` columns. With `whole`, no phase is left out.
pub fn text(report: &ProveReport, whole: bool, width: usize) -> String {
    let heading = |boards: String, verdict: String| {
        format!("{} on {boards}: {verdict}\n", paint(STRONG, printable(report.strategy.name())))
    };
    let every = report.lattices.every();
    let mut text = match &report.finding {
        ProveFinding::Proved(proved) => {
            let boards = if proved.every_size() {
                every
            } else {
                format!("each {} that it can start on", report.lattices)
            };
            heading(boards, paint(GOOD, "proved")) + &theorem(proved) + &explanation(proved, whole, width)
        }
        ProveFinding::Refuted(found) => {
            let verdict = format!(
                "{}; the smallest counterexample is on {}",
                paint(BAD, "refuted"),
                found.board.name()
            );
            heading(every, verdict) + "\n" + &verification::text(found, width)
        }
        ProveFinding::Unknown(unproved) => {
            heading(every, paint(UNSURE, "unknown")) + &unknown(report, unproved, width)
        }
    };
    if !report.lemmas.is_empty() {
        let rows = report.lemmas.iter().map(|(name, finding)| vec![printable(name), lemma(finding)]);
        text += &format!("\nLemmas, on {}:\n{}", report.lattices.every(), aligned(&rows.collect::<Vec<_>>()));
    }
    let mut shown = Vec::from_iter(if let ProveFinding::Refuted(found) = &report.finding {
        Some(found.board.name())
    } else {
        None
    });
    for (_, finding) in &report.lemmas {
        if let LemmaFinding::False(found) = finding
            && !shown.contains(&found.board.name())
        {
            shown.push(found.board.name());
            text += &format!("\n{}", verification::text(found, width));
        }
    }
    text
}

fn lemma(finding: &LemmaFinding) -> String {
    match finding {
        LemmaFinding::Proved { from_every_placement, seems_vacuous } => format!(
            "{} from {}{}",
            paint(GOOD, "proved"),
            if *from_every_placement { "every placement" } else { "the starts asked for" },
            if *seems_vacuous { "; but its condition arose on no small board" } else { "" }
        ),
        LemmaFinding::False(found) => {
            format!("{}; the smallest counterexample is on {}", paint(BAD, "false"), found.board.name())
        }
        LemmaFinding::Unknown(reason) => format!("{}: {reason}", paint(UNSURE, "unknown")),
    }
}

fn theorem(proved: &Proved) -> String {
    let (theorem, mut rows) = (&proved.theorem, Vec::new());
    let mut row = |heading: &str, text: String| rows.push(vec![heading.to_owned(), text]);
    row("claim", theorem.conclusion());
    row("sizes", theorem.sizes());
    if let Some(left_out) = &proved.left_out {
        if !left_out.condition.is_trivial() {
            row("", format!("(sizes are left out only where {})", left_out.condition));
        }
        if !left_out.boards.is_empty() {
            row("", format!("(the smallest left out: {})", left_out.boards.join(", ")));
        }
    }
    row("rules", theorem.claim.rules.to_string());
    row("starts", theorem.starts());
    proved
        .fails_elsewhere
        .iter()
        .for_each(|board| row("", format!("(from some other placement it fails, as on {board})")));
    theorem.rounds.iter().for_each(|bound| row("rounds", format!("at most {bound}{}", bound.gloss())));
    row("proof", format!("{}, checked in exact arithmetic", counted(theorem.regions as u64, "region")));
    aligned(&rows)
}

/// `text` in lines of at most `width` columns where its words allow. The first begins with `first`, the others with spaces.
fn wrapped(first: &str, text: &str, width: usize) -> String {
    let (mut lines, indent) = (vec![first.to_owned()], " ".repeat(columns(first)));
    for (index, word) in text.replace(CODE, "`").split(' ').enumerate() {
        match lines.last_mut() {
            Some(line) if index == 0 => *line += word,
            Some(line) if columns(line) + 1 + columns(word) <= width.min(100) => *line += &format!(" {word}"),
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n") + "\n"
}

fn explanation(proved: &Proved, whole: bool, width: usize) -> String {
    let (mut text, mut phases) = (String::new(), 0);
    let paragraphs = argument(proved);
    let is_phase = |paragraph: &Paragraph| paragraph.depth > 0 && !paragraph.title.is_empty();
    let hidden = if whole {
        0
    } else {
        paragraphs.iter().filter(|it| is_phase(it)).count().saturating_sub(SHOWN_PHASES)
    };
    for paragraph in &paragraphs {
        let Paragraph { depth, title, text: sentences, items } = paragraph;
        phases += usize::from(is_phase(paragraph));
        if hidden > 0 && phases > SHOWN_PHASES && *depth > 0 {
            if is_phase(paragraph) && phases == SHOWN_PHASES + 1 {
                text += &format!(
                    "\n  {}\n",
                    paint(
                        FAINT,
                        format!("... and {} more: --all-phases lists them.", grouped(hidden as u64))
                    )
                );
            }
            continue;
        }
        let indent = "  ".repeat(*depth);
        text += if *depth == 0 || is_phase(paragraph) { "\n" } else { "" };
        let title = if title.is_empty() { String::new() } else { paint(STRONG, format!("{title}.")) + " " };
        text += &wrapped(&indent, &(title + sentences), width);
        items.iter().for_each(|item| text += &wrapped(&format!("{indent}  - "), item, width));
    }
    text
}

fn unknown(report: &ProveReport, unproved: &Unproved, width: usize) -> String {
    let paragraph = |text: String| format!("\n{}", wrapped("", &text, width));
    let conditions =
        |region: &[String]| if region.is_empty() { "anywhere".into() } else { region.join("\n     and ") };
    let mut text = paragraph(format!("No proof: {}.", unproved.reason()));
    match &unproved.obstacle {
        Obstacle::Construct { line: Some(line), .. } => {
            let source = report.strategy.source().lines().nth((*line as usize).saturating_sub(1));
            text.extend(source.map(|source| format!("  {line} | {}\n", printable(source.trim()))));
        }
        Obstacle::Example(example) => text += &play(example),
        Obstacle::Fault { region, .. } if !region.is_empty() => {
            text += &format!("That happens in this region:\n     {}\n", conditions(region))
        }
        Obstacle::Cycle { cycle, .. } => {
            text += "One way round them, which need not be a real play:\n";
            for (leg, number) in cycle.iter().take(SHOWN_ROUNDS).zip(1..) {
                text += &format!(
                    "  {number}. {}\n     The ghosts move, and Pac-Man {}.\n",
                    conditions(&leg.region),
                    leg.pacman
                );
            }
            if cycle.len() > SHOWN_ROUNDS {
                text += &format!("  ... and {} more.\n", grouped((cycle.len() - SHOWN_ROUNDS) as u64));
            }
        }
        _ => {}
    }
    text += &paragraph(unproved.obstacle.advice());
    let (boards, usable) =
        (counted(unproved.boards, "board"), if unproved.skipped { " that it can start on" } else { "" });
    text + &paragraph(match unproved.boards {
        0 => "No board was checked.".into(),
        _ if unproved.is_exhaustive => {
            format!("Checked one by one: it wins on each board asked for{usable} ({boards}).")
        }
        _ => format!(
            "Checked: it wins on each {} of up to {}{usable} ({boards}). That says nothing of larger ones.",
            report.lattices,
            counted(unproved.cells, "cell")
        ),
    })
}

fn play(example: &Example) -> String {
    let cell = |(x, y): &(i64, i64)| format!("({x}, {y})");
    let ghosts: Vec<String> =
        example.ghosts.iter().map(|(name, at)| format!("{name} at {}", cell(at))).collect();
    let memory: Vec<String> = example
        .memory
        .iter()
        .map(|(name, value)| printable(&format!("{name} = {}", verification::python(value))))
        .collect();
    let mut path: Vec<String> = example.pacman.iter().take(SHOWN_ROUNDS).map(cell).collect();
    if example.pacman.len() > SHOWN_ROUNDS {
        path.push(format!("... ({} in all)", grouped(example.pacman.len() as u64)));
    }
    let ending = match example.loop_start {
        Some(turn) => format!("he can bring back the position before their turn {}", turn + 1),
        None => "their move is illegal".into(),
    };
    let rows = [
        ("ghosts", listed(&ghosts)),
        ("memory", memory.join(", ")),
        ("Pac-Man", path.join(" ") + ", before each of their turns"),
        ("then", ending),
    ];
    aligned(
        &rows
            .into_iter()
            .filter(|row| !row.1.is_empty())
            .map(|(heading, text)| vec![heading.into(), text])
            .collect::<Vec<_>>(),
    )
}
