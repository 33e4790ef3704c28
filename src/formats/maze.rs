//! Mazes drawn with characters: Berkeley's `.lay` files, and plain `#` and `.`.

use super::regions::Drawing;
use super::{Input, quoted};
use crate::base::Result;
use crate::board::Maze;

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
pub fn looks_like(text: &str) -> bool {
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

pub fn read(input: &mut Input) -> Result<Maze> {
    let rows = rows(input);
    let indents =
        rows.iter().filter_map(|(_, row)| row.find(|character| character != ' ' && character != '\t'));
    let indent = indents.min().unwrap_or(0);
    let rows = rows.iter().map(|&(line, row)| (line, row.get(indent..).unwrap_or("").to_owned()));
    let mut rows: Vec<(usize, String)> = rows.collect();
    let stride = if is_spaced_out(&rows) { 2 } else { 1 };
    if stride == 2 {
        input.note("every second column is blank, so those are read as gaps between the squares");
        rows.iter_mut().for_each(|(_, row)| *row = row.chars().step_by(2).collect());
    }
    let width = rows.iter().map(|(_, row)| row.trim_end().chars().count()).max().unwrap_or(0);
    let mut drawing = Drawing::new(width, rows.len(), input)?;
    let mut ghosts = Vec::new();
    for (y, &(line, ref row)) in rows.iter().enumerate() {
        let mut characters = row.trim_end().chars();
        for x in 0..width {
            let square = (y * width + x) as u32;
            match (characters.next(), &input.options.walls) {
                (None, Some(walls)) if walls.contains(' ') => continue,
                (None, _) => drawing.padding.push(square),
                (Some(wall), walls) if walls.as_deref().unwrap_or(WALLS).contains(wall) => continue,
                (Some('\t'), _) => {
                    return Err(input.error(line, "a tab hides how many squares it is: write spaces"));
                }
                (Some('P'), _) => drawing.pacmen.push(square),
                (Some('G'), _) => ghosts.push(('1', square)),
                (Some(digit @ '0'..='9'), _) => ghosts.push((digit, square)),
                (Some(other), None) if !is_floor(other) => {
                    let (shown, column) = (quoted(&other.to_string()), indent + stride * x + 1);
                    let cure = "list the walls with --walls, such as --walls '#X', and all else is open";
                    return Err(input
                        .error(line, format!("{shown} in column {column} could be a wall or not: {cure}")));
                }
                _ => {}
            }
            drawing.open.push(square);
        }
    }
    ghosts.sort_unstable();
    drawing.ghosts = ghosts.into_iter().map(|(_, square)| square).collect();
    let maze = drawing.maze(input)?;
    // Editors strip the spaces that end a row, so those are put back. Without spaces as floor, the row is broken.
    let played_on = drawing.padding.iter().filter(|&&square| maze.cell_on(square).is_some());
    let mut padded: Vec<usize> = played_on.map(|&square| square as usize / width).collect();
    padded.dedup();
    if let Some((line, row)) =
        padded.into_iter().map(|y| &rows[y]).find(|(_, row)| row.chars().count() < width)
    {
        let short = format!("is {} wide, and the widest is {width}", row.chars().count());
        if !rows.iter().any(|(_, row)| row.contains(' ')) {
            return Err(input.error(*line, format!("this row {short}: fill it up with walls or floor")));
        }
        input.note(format!("the row on line {line} {short}; short rows are filled up with open squares"));
    }
    Ok(maze)
}

/// Whether a space follows each square, as in ghostcheck's own drawings.
fn is_spaced_out(rows: &[(usize, String)]) -> bool {
    rows.iter().any(|(_, row)| row.trim().contains(' '))
        && rows.iter().all(|(_, row)| row.trim_end().chars().skip(1).step_by(2).all(|gap| gap == ' '))
}

/// The numbered rows of the drawing, without titles, comments and blank lines.
fn rows<'a>(input: &mut Input<'a>) -> Vec<(usize, &'a str)> {
    let walls = input.options.walls.as_deref().unwrap_or(WALLS);
    let is_wall = |character: char| walls.contains(character);
    let given = input.options.header_rows.map(usize::from);
    let is_comment = |line: &str| {
        let is_walled = line.starts_with(is_wall) && line.trim_end().ends_with(is_wall);
        ["# ", "% ", "//", ";"].iter().any(|start| line.starts_with(start)) && is_prose(line) && !is_walled
    };
    // A title is words, or a size such as `7 5`. A row with a word in it is mostly walls and dots.
    let is_row = |line: &str| {
        let drawn = line.chars().filter(|&character| is_wall(character) || character == '.').count();
        let size = line.strip_prefix("# ").filter(|rest| !rest.trim().is_empty()).unwrap_or(line);
        let is_size = size.split_whitespace().all(|word| word.parse::<u32>().is_ok());
        if is_prose(line) {
            2 * drawn >= line.trim().chars().count()
                || line.starts_with(is_wall) && input.options.walls.is_some()
        } else {
            !is_size
        }
    };
    let lines: Vec<(usize, &str)> =
        (1..).zip(input.text.lines()).filter(|(_, line)| !is_comment(line)).collect();
    let filled: Vec<usize> = (0..lines.len()).filter(|&index| !lines[index].1.trim().is_empty()).collect();
    let titles = given
        .or_else(|| filled.iter().position(|&index| is_row(lines[index].1)))
        .unwrap_or(0)
        .min(filled.len());
    let Some((&first, &last)) = filled.get(titles).zip(filled.last()) else { return Vec::new() };
    if given.is_none() && titles > 0 {
        input.note(format!(
            "the maze begins on line {}, below {}",
            lines[first].0,
            quoted(lines[filled[titles - 1]].1.trim())
        ));
    }
    let lines = &lines[first..=last];
    let width = lines.iter().map(|(_, line)| line.trim_end().chars().count()).max().unwrap_or(0);
    let has_spaces = lines.iter().any(|(_, line)| line.trim().contains(' '));
    let is_blank = |line: &str| line.trim().is_empty() && !(has_spaces && line.len() >= width);
    lines.iter().filter(|(_, line)| !is_blank(line)).copied().collect()
}
