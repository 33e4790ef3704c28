//! Mazes drawn with characters: Berkeley's `.lay` files, and plain `#` and `.`.

use std::collections::BTreeSet;

use super::regions::Drawing;
use super::{Document, Fit, Offer, Reader, Reading, Stop, quoted};
use crate::base::words::counted;
use crate::board::{self, Shape};

pub struct Maze;

const WALLS: &str = "#%█";

/// Floor, food and the markers that drawings put on it. Any other character might be a wall, and is not guessed.
fn is_floor(character: char) -> bool {
    character.is_ascii_digit() || " .·oOPGAiSE".contains(character)
}

/// Whether a line has a word that no row of a maze would have.
fn is_prose(line: &str) -> bool {
    let is_word = |run: &str| run.chars().nth(1).is_some() && run.chars().any(|letter| !is_floor(letter));
    line.split(|character: char| !character.is_alphabetic()).any(is_word)
}

/// Whether the text is mostly rows of a maze, rather than a list under comments drawn with `#` or `%`.
fn looks_like(text: &str) -> bool {
    let is_wall = |character: char| WALLS.contains(character);
    let (mut rows, mut rows_with_floor, mut others) = (0, 0, 0);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()).take(1000) {
        let is_walled = line.starts_with(is_wall) && line.ends_with(is_wall);
        let is_drawn = line.contains(|character| is_wall(character) || character == '.')
            && line.chars().all(|character| is_wall(character) || " .oPGSE".contains(character));
        if !is_prose(line) && (is_walled || is_drawn || (line.contains("..") && !line.contains(' '))) {
            rows += 1;
            rows_with_floor += usize::from(!line.chars().all(is_wall));
        } else if !line.starts_with(is_wall) {
            others += 1;
        }
    }
    (rows > others && (rows_with_floor > 0 || others == 0)) || is_framed(text)
}

/// Whether the text is a rectangle with one character all down its left side and along its top, whatever that is.
fn is_framed(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(1000).collect();
    let Some(wall) = lines.first().and_then(|top| top.chars().next()).filter(|&wall| !is_floor(wall)) else {
        return false;
    };
    let width = lines[0].chars().count();
    let fits = |line: &&str| line.starts_with(wall) && line.chars().count() == width;
    lines.len() > 2 && width > 2 && lines[0].chars().all(|top| top == wall) && lines.iter().all(fits)
}

impl Reader for Maze {
    fn fit(&self, file: &Document) -> Fit {
        looks_like(file.text).into()
    }

    fn read(&self, file: &Document) -> Reading<Vec<Shape>> {
        Ok(vec![Shape::Maze(maze(file)?)])
    }
}

fn maze(file: &Document) -> Reading<board::Maze> {
    let rows = rows(file)?;
    rows.iter().try_for_each(|&(line, row)| file.check_decoded(line, row))?;
    let indents =
        rows.iter().filter_map(|(_, row)| row.find(|character| character != ' ' && character != '\t'));
    let indent = indents.min().unwrap_or(0);
    let rows = rows.iter().map(|&(line, row)| (line, row.get(indent..).unwrap_or("").to_owned()));
    let mut rows: Vec<(usize, String)> = rows.collect();
    let stride = if is_spaced_out(&rows) { 2 } else { 1 };
    if stride == 2 {
        file.note("every second column is a gap between the squares, and is left out");
        rows.iter_mut().for_each(|(_, row)| *row = row.chars().step_by(2).collect());
    }
    let width = rows.iter().map(|(_, row)| row.trim_end().chars().count()).max().unwrap_or(0);
    let mut drawing = Drawing::new(width, rows.len(), file)?;
    let mut ghosts = Vec::new();
    let has_digit_walls = file.options.walls.as_ref().is_some_and(|walls| walls.contains(char::is_numeric));
    for (y, &(line, ref row)) in rows.iter().enumerate() {
        let mut characters = row.trim_end().chars();
        for x in 0..width {
            let square = (y * width + x) as u32;
            match (characters.next(), &file.options.walls) {
                (None, Some(walls)) if walls.contains(' ') => continue,
                (None, _) => drawing.padding.push(square),
                (Some(wall), walls) if walls.as_deref().unwrap_or(WALLS).contains(wall) => continue,
                (Some('\t'), _) => {
                    return Err(file.error(line, "a tab hides how many squares it is: write spaces"));
                }
                (Some('P'), _) => drawing.pacmen.push(square),
                (Some('G'), _) => ghosts.push(('1', square)),
                (Some(digit @ '0'..='9'), _) if !has_digit_walls => ghosts.push((digit, square)),
                (Some(other), None) if !is_floor(other) => {
                    let (shown, column) = (quoted(&other.to_string()), indent + stride * x + 1);
                    let stop = file.error(
                        line,
                        format!(
                            "{shown} in column {column} could be a wall or not (--walls lists the walls)"
                        ),
                    );
                    return Err(offer_walls(stop, &rows));
                }
                _ => {}
            }
            drawing.open.push(square);
        }
    }
    ghosts.sort_unstable();
    drawing.ghosts = ghosts.into_iter().map(|(_, square)| square).collect();
    drawing.check_tunnels(rows.iter().map(|&(line, _)| line), file)?;
    let maze = drawing.maze(file)?;
    // Editors strip the spaces that end a row, so those are put back. Without spaces as floor, the row is broken.
    let played_on = drawing.padding.iter().filter(|&&square| maze.cell_on(square).is_some());
    let mut padded: Vec<usize> = played_on.map(|&square| square as usize / width).collect();
    padded.dedup();
    if let Some((line, row)) =
        padded.into_iter().map(|y| &rows[y]).find(|(_, row)| row.chars().count() < width)
    {
        let short = format!("is {} wide, and the widest is {width}", row.chars().count());
        if !rows.iter().any(|(_, row)| row.contains(' ')) {
            return Err(file.error(*line, format!("this row {short}: fill it up with walls or floor")));
        }
        file.note(format!("the row on line {line} {short}; short rows are filled up with open squares"));
    }
    Ok(maze)
}

/// Offers the two readings of a drawing that has one unknown character.
fn offer_walls(stop: Stop, rows: &[(usize, String)]) -> Stop {
    let used: BTreeSet<char> =
        rows.iter().flat_map(|(_, row)| row.trim_end().chars()).filter(|&square| !is_floor(square)).collect();
    let (known, unknown): (String, String) = used.into_iter().partition(|&square| WALLS.contains(square));
    let offer = |walls: String, what: &str| {
        Offer::new(format!("takes {} as {what}", quoted(&unknown)), |options| options.walls = Some(walls))
    };
    let offers = [
        Some(offer(format!("{known}{unknown}"), "a wall")),
        (!known.is_empty()).then(|| offer(known, "floor")),
    ];
    stop.offering(offers.into_iter().flatten().filter(|_| unknown.chars().count() == 1))
}

/// Whether one separator follows each square, as a space does in ghostcheck's own drawings, or a comma in a table.
fn is_spaced_out(rows: &[(usize, String)]) -> bool {
    [' ', ',', ';', '\t'].into_iter().any(|separator| {
        rows.iter().any(|(_, row)| row.trim().contains(separator))
            && rows
                .iter()
                .all(|(_, row)| row.trim_end().chars().skip(1).step_by(2).all(|gap| gap == separator))
    })
}

/// The numbered rows of the drawing, without titles, comments and blank lines.
fn rows<'a>(file: &Document<'a>) -> Reading<Vec<(usize, &'a str)>> {
    let walls = file.options.walls.as_deref().unwrap_or(WALLS);
    let is_wall = |character: char| walls.contains(character);
    let given = file.options.header_rows.map(usize::from);
    let is_comment = |line: &str| {
        let is_walled = line.starts_with(is_wall) && line.trim_end().ends_with(is_wall);
        ["# ", "% ", "//", ";"].iter().any(|start| line.starts_with(start)) && is_prose(line) && !is_walled
    };
    let last_width = file.text.trim_end().lines().next_back().map_or(0, |row| row.trim().len());
    // A title is words, or a size such as `7 5`. A row with a word in it is mostly walls and dots.
    let is_row = |line: &str| {
        let drawn = line.chars().filter(|&character| is_wall(character) || character == '.').count();
        let size = line.strip_prefix("# ").filter(|rest| !rest.trim().is_empty()).unwrap_or(line);
        let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let is_size = size.split_whitespace().all(is_digits)
            && !(walls.contains(char::is_numeric) && line.trim().len() == last_width);
        if is_prose(line) {
            2 * drawn >= line.trim().chars().count()
                || line.starts_with(is_wall) && file.options.walls.is_some()
        } else {
            !is_size
        }
    };
    let (comments, lines): (Vec<_>, Vec<_>) = file.lines().partition(|(_, line)| is_comment(line));
    if let Some((first, _)) = comments.first() {
        file.note(format!("skipped {}, from line {first}", counted(comments.len() as u64, "comment line")));
    }
    let filled: Vec<usize> = (0..lines.len()).filter(|&index| !lines[index].1.trim().is_empty()).collect();
    let titles = given
        .or_else(|| filled.iter().position(|&index| is_row(lines[index].1)))
        .unwrap_or(0)
        .min(filled.len());
    let Some((&first, &last)) = filled.get(titles).zip(filled.last()) else { return Ok(Vec::new()) };
    if titles > 0 {
        file.note(format!(
            "the maze begins on line {}, below {}",
            lines[first].0,
            quoted(lines[filled[titles - 1]].1.trim())
        ));
    }
    let lines = &lines[first..=last];
    let width = lines.iter().map(|(_, line)| line.trim_end().chars().count()).max().unwrap_or(0);
    let has_spaces = lines.iter().any(|(_, line)| line.trim().contains(' '));
    let is_blank = |line: &str| line.trim().is_empty() && !(has_spaces && line.len() >= width);
    let rows: Vec<(usize, &str)> = lines.iter().filter(|(_, line)| !is_blank(line)).copied().collect();
    let is_solid = |row: &str| row.trim().chars().all(is_wall);
    let has_gap = |pair: &[(usize, &str)]| pair[1].0 > pair[0].0 + 1;
    let is_break = |pair: &&[(usize, &str)]| has_gap(pair) && is_solid(pair[0].1) && is_solid(pair[1].1);
    match rows.windows(2).find(is_break).filter(|_| !rows.windows(2).all(has_gap)) {
        Some(pair) => {
            Err(file.error(pair[1].0, "a second maze seems to begin here: keep one maze in a file"))
        }
        None => Ok(rows),
    }
}
