//! The board as Promela macros and constant arrays.

use crate::base::Limit;
use crate::board::Board;

/// SPIN's parser and the C compiler after it cannot take much larger arrays.
pub const MAX_ENTRIES: u64 = 200_000;

/// SPIN's parser cannot read a list of about 10,000 values. A longer array is filled from pieces of this length.
const PIECE: usize = 2000;

/// Defines `FILL_TABLES` and `OPEN`, and unless the board is a lattice that nothing asks about, `CELL`, `DEGREE` and `NEIGHBOUR`.
pub fn tables(board: &Board, asks_board: bool, asks_distance: bool) -> Result<String, Limit> {
    const INSIDE: &str = "(x) >= 1 && (x) <= WIDTH && (y) >= 1 && (y) <= HEIGHT";
    if board.lattice().is_some() && !asks_board {
        return Ok(format!("#define FILL_TABLES skip\n#define OPEN(x, y) ({INSIDE})"));
    }
    let ((width, height), cells) = (board.size(), 0..board.cells());
    let distances = if asks_distance { u64::from(board.cells()).pow(2) } else { 0 };
    if distances.max(u64::from(width) * u64::from(height)) > MAX_ENTRIES {
        return Err(Limit::Other(format!(
            "this Promela model would need a table of more than {MAX_ENTRIES} entries"
        )));
    }
    let mut squares = (1..=height.into()).flat_map(|y| {
        (1..=width.into()).map(move |x| board.cell_at(x, y).map_or(0, |cell| i64::from(cell) + 1))
    });
    let ends = cells.clone().scan(0, |end, cell| {
        *end += board.neighbours(cell).len() as i64;
        Some(*end)
    });
    let mut fill = String::new();
    let mut array = |name, values: &mut dyn Iterator<Item = i64>| array(name, values, &mut fill);
    let arrays = [
        array("cell_on", &mut squares),
        array("x_of", &mut cells.clone().map(|cell| board.coordinates(cell).0)),
        array("y_of", &mut cells.clone().map(|cell| board.coordinates(cell).1)),
        array("first_arc", &mut std::iter::once(0).chain(ends)),
        array("arc_end", &mut cells.clone().flat_map(|cell| board.neighbours(cell)).map(i64::from)),
        array(
            "steps_between",
            &mut cells.filter(|_| asks_distance).flat_map(|cell| board.distances_from(cell)).map(i64::from),
        ),
    ];
    Ok(format!(
        "#define CELLS {}
#define CELL(x, y) (cell_on[((y) - 1) * WIDTH + (x) - 1] - 1)
#define OPEN(x, y) ({INSIDE} && CELL(x, y) >= 0)
#define DEGREE(x, y) (first_arc[CELL(x, y) + 1] - first_arc[CELL(x, y)])
#define NEIGHBOUR(x, y, index) arc_end[first_arc[CELL(x, y)] + (index)]
#define FILL_TABLES d_step {{ {fill}skip }}
hidden int to;
{}",
        board.cells(),
        arrays.concat()
    ))
}

fn array(name: &str, values: impl Iterator<Item = i64>, fill: &mut String) -> String {
    // Zeros follow the values, since SPIN takes an array of fewer than two entries for a plain variable.
    let values: Vec<String> = values.chain([0]).map(|value| value.to_string()).collect();
    let declare = |name: &str, values: &[String]| {
        format!("hidden int {name}[{}] = {{ {}, 0 }};\n", values.len() + 1, values.join(", "))
    };
    if values.len() <= PIECE {
        return declare(name, &values);
    }
    let pieces = values.chunks(PIECE).enumerate().map(|(number, piece)| {
        let (length, first) = (piece.len(), number * PIECE);
        *fill += &format!("\\\n  to = 0; do :: to < {length} -> {name}[{first} + to] = {name}{number}[to]; to++ :: else -> break od; ");
        declare(&format!("{name}{number}"), piece)
    });
    pieces.collect::<String>() + &format!("hidden int {name}[{}];\n", values.len())
}
