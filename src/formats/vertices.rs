//! Gathers the vertices that a file names, and makes the graph on them.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Input, quoted, rows};
use crate::base::Result;
use crate::board::{Cell, Graph, VertexName, graph};

#[derive(Debug, Default)]
pub struct Vertices {
    cells: HashMap<VertexName, Cell>,
    /// Each name, with the line that first had it.
    names: Vec<(VertexName, usize)>,
}

impl Vertices {
    /// The vertex written `name`, which is new if no line before has it.
    pub fn cell(&mut self, name: &str, line: usize) -> Cell {
        let name = match rows::integer(name) {
            Some(number) if number.to_string() == name => VertexName::Number(number),
            _ => VertexName::Text(name.into()),
        };
        *self.cells.entry(name).or_insert_with_key(|name| {
            self.names.push((name.clone(), line));
            self.names.len() as Cell - 1
        })
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn quoted(&self, cell: Cell) -> String {
        quoted(&self.names[cell as usize].0.to_string())
    }

    /// The least and the greatest name, if all are whole numbers.
    pub fn range(&self) -> Option<(i64, i64)> {
        let mut numbers = self.names.iter().map(|(name, _)| match name {
            VertexName::Number(number) => Some(*number),
            VertexName::Text(_) => None,
        });
        let first = numbers.next()??;
        numbers
            .try_fold((first, first), |(least, most), number| Some((least.min(number?), most.max(number?))))
    }

    /// Refuses one number in two spellings, such as `7` and `07`, which would silently be two vertices.
    pub fn check_spellings(&self, input: &Input) -> Result<()> {
        let mut respelled = HashMap::new();
        for (name, line) in &self.names {
            let VertexName::Text(text) = name else { continue };
            // Beyond 2^53, floats that are equal may be spelled from different integers.
            let whole =
                text.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && number.abs() < 9e15);
            // R writes 100000 as `1e+05`, while `1e5` may be a name in hexadecimal.
            let is_numeral = !text.contains(['e', 'E']) || text.contains(['+', '.']);
            let Some(number) = whole.filter(|_| is_numeral).map(|number| number as i64) else {
                continue;
            };
            let plain = self.cells.contains_key(&VertexName::Number(number)).then(|| number.to_string());
            if let Some(other) = plain.or(respelled.insert(number, text.clone())) {
                let (text, other) = (quoted(text), quoted(&other));
                return Err(
                    input.error(*line, format!("{text} and {other} may be one vertex: spell them alike"))
                );
            }
        }
        Ok(())
    }

    /// Notes the first two names that differ only in case, spacing or a full stop, since one may be a slip.
    pub fn note_look_alikes(&self, input: &mut Input) {
        let mut folded = HashMap::new();
        for (name, line) in &self.names {
            let VertexName::Text(text) = name else { continue };
            let key: String =
                text.trim_end_matches('.').nfkc().filter(|letter| !letter.is_whitespace()).collect();
            // Short names such as `a` and `A` usually differ on purpose.
            if key.chars().count() > 2
                && let Some(other) = folded.insert(key.to_lowercase(), text)
            {
                return input.note(format!(
                    "{} on line {line} and {} are two vertices",
                    quoted(text),
                    quoted(other)
                ));
            }
        }
    }

    /// The graph. Its vertices are in numerical order if all are numbers, and else in the order of the file.
    pub fn graph(self, edges: Vec<(Cell, Cell)>, input: &Input) -> Result<Graph> {
        graph::admit(&input.name, self.count() as u128, edges.len() as u128, input.budget)?;
        let mut order: Vec<usize> = (0..self.count()).collect();
        if self.range().is_some() {
            order.sort_unstable_by_key(|&old| &self.names[old].0);
        }
        let mut renumbered = vec![0; order.len()];
        (0..).zip(&order).for_each(|(new, &old)| renumbered[old] = new);
        let names = order.iter().map(|&old| self.names[old].0.clone()).collect();
        Ok(Graph::named(
            names,
            edges.into_iter().map(|(a, b)| (renumbered[a as usize], renumbered[b as usize])),
        ))
    }
}

/// The index of the first arc that has no arc back.
pub fn first_one_way(arcs: &[(Cell, Cell)]) -> Option<usize> {
    let mut sorted = arcs.to_vec();
    sorted.sort_unstable();
    arcs.iter().position(|&(from, to)| sorted.binary_search(&(to, from)).is_err())
}
