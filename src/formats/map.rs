//! The maps of the Moving AI benchmarks: a header with the size, and a character for each square.

use super::regions::Drawing;
use super::{Document, Fit, Reader, Reading, quoted, table};
use crate::board::Shape;

pub struct Map;

const GROUND: &str = ".GS";

/// Water is among them, since it cannot be entered from the ground.
const WALLS: &str = "@OTW";

impl Reader for Map {
    fn fit(&self, file: &Document) -> Fit {
        let first_words =
            table::data_lines(file).take(8).filter_map(|(_, line)| line.split_whitespace().next());
        let first_words: Vec<String> = first_words.map(str::to_lowercase).collect();
        let keys = ["type", "height", "width", "map"].into_iter();
        (keys.filter(|key| first_words.iter().any(|word| word == key)).count() >= 3).into()
    }

    fn read(&self, file: &Document) -> Reading<Vec<Shape>> {
        Ok(vec![Shape::Maze(drawing(file)?.maze(file)?)])
    }
}

fn drawing(file: &Document) -> Reading<Drawing> {
    let mut lines = table::data_lines(file).map(|(number, line)| (number, line.trim()));
    let (mut width, mut height) = (None, None);
    let mut last_line = loop {
        let Some((number, line)) = lines.next() else {
            return Err(file.refusal("lacks the line `map` that ends the header of a Moving AI map"));
        };
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = || {
            let side = value.trim().parse::<usize>().ok().filter(|&side| side > 0);
            side.ok_or_else(|| {
                file.error(number, format!("the {key} {} is not a positive number", quoted(value)))
            })
        };
        match key.to_lowercase().as_str() {
            "width" => width = Some(side()?),
            "height" => height = Some(side()?),
            "map" if value.is_empty() => break number,
            _ => {}
        }
    };
    let Some((width, height)) = width.zip(height) else {
        return Err(file.error(last_line, "the header above lacks its `width` or its `height`"));
    };
    let mut drawing = Drawing::new(width, height, file)?;
    for y in 0..height {
        let Some((number, row)) = lines.next() else {
            return Err(file.error(
                last_line,
                format!("the map ends after {y} of the {height} rows that its header gives"),
            ));
        };
        last_line = number;
        let found = row.chars().count();
        if found != width {
            return Err(file.error(number, format!("this row is {found} wide, and the header says {width}")));
        }
        for (x, character) in row.chars().enumerate() {
            let is_open = match &file.options.walls {
                Some(walls) => !walls.contains(character),
                None if GROUND.contains(character) || WALLS.contains(character) => GROUND.contains(character),
                None => {
                    let shown = quoted(&character.to_string());
                    let cure = "list the walls with --walls, and all else is open";
                    return Err(file
                        .error(number, format!("{shown} in column {} is no known terrain: {cure}", x + 1)));
                }
            };
            drawing.open.extend(is_open.then_some((y * width + x) as u32));
        }
    }
    if let Some((number, _)) = lines.next() {
        return Err(
            file.error(number, format!("the map goes on past the {height} rows that its header gives"))
        );
    }
    Ok(drawing)
}
