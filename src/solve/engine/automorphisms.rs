//! Finds symmetries of a graph by colour refinement, without backtracking and within a fixed effort.
//!
//! It may miss some, which costs only time. Each one that it returns has been checked edge by edge.

use super::symmetry::Permutation;
use crate::board::{Cell, Graph};

/// Symmetries of `graph`, found in about `effort` visits to an edge. Each one joins some orbits of those before it.
pub fn find(graph: &Graph, effort: usize) -> Vec<Permutation> {
    let size = graph.vertices() as usize;
    let mut search = Search { graph, effort, sweep: 8 * size + 2 * graph.edges().count() };
    let mut found = Vec::new();
    let Some(base) = search.refine(vec![0; size]) else { return found };
    let mut orbits = petgraph::unionfind::UnionFind::<Cell>::new(size);
    for class in base.sorted.chunk_by(|a, b| a.0 == b.0) {
        for (index, &(_, to)) in class.iter().enumerate() {
            // A class that is several orbits is rare, so only its first few cells are tried as origins.
            for &(_, from) in class[..index].iter().take(4) {
                if search.effort == 0 {
                    return found;
                }
                if orbits.equiv(from, to) {
                    break;
                }
                if let Some(symmetry) = search.taking(&base, from, to) {
                    for (cell, &image) in (0..).zip(&symmetry) {
                        orbits.union(cell, image);
                    }
                    found.push(symmetry);
                }
            }
        }
    }
    found
}

struct Search<'a> {
    graph: &'a Graph,
    effort: usize,
    /// The effort of recolouring every cell once.
    sweep: usize,
}

struct Colouring {
    colours: Vec<u64>,
    /// Each colour with its cell, in increasing order.
    sorted: Vec<(u64, Cell)>,
}

impl Colouring {
    fn resembles(&self, other: &Self) -> bool {
        self.sorted.iter().zip(&other.sorted).all(|(a, b)| a.0 == b.0)
    }
}

impl Search<'_> {
    /// Recolours each cell by its neighbours' colours until no class splits.
    fn refine(&mut self, mut colours: Vec<u64>) -> Option<Colouring> {
        let mut classes = 0;
        loop {
            self.effort = self.effort.saturating_sub(self.sweep);
            if self.effort == 0 {
                return None;
            }
            let recolour = |cell: Cell| {
                let around = self.graph.neighbours(cell).iter().map(|&next| colours[next as usize]);
                scramble(around.fold(scramble(!colours[cell as usize]), u64::wrapping_add))
            };
            colours = (0..self.graph.vertices()).map(recolour).collect();
            let mut sorted: Vec<(u64, Cell)> = colours.iter().copied().zip(0..).collect();
            sorted.sort_unstable();
            let before = std::mem::replace(&mut classes, sorted.chunk_by(|a, b| a.0 == b.0).count());
            if classes <= before {
                return Some(Colouring { colours, sorted });
            }
        }
    }

    fn single_out(&mut self, colouring: &Colouring, cell: Cell) -> Option<Colouring> {
        let mut colours = colouring.colours.clone();
        colours[cell as usize] = scramble(colours[cell as usize]);
        self.refine(colours)
    }

    /// A symmetry that takes `from` to `to`.
    fn taking(&mut self, base: &Colouring, from: Cell, to: Cell) -> Option<Permutation> {
        let (mut left, mut right) = (self.single_out(base, from)?, self.single_out(base, to)?);
        while left.resembles(&right) {
            let mut images = vec![0; left.sorted.len()];
            for (a, b) in left.sorted.iter().zip(&right.sorted) {
                images[a.1 as usize] = b.1;
            }
            let kept = |(a, b): (Cell, Cell)| {
                self.graph.neighbours(images[a as usize]).binary_search(&images[b as usize]).is_ok()
            };
            if images[from as usize] == to && self.graph.edges().all(kept) {
                return Some(images);
            }
            let (colour, cell) = left.sorted.windows(2).find(|pair| pair[0].0 == pair[1].0)?[0];
            left = self.single_out(&left, cell)?;
            let mut candidates = right.sorted.iter().filter(|other| other.0 == colour);
            right = loop {
                let tried = self.single_out(&right, candidates.next()?.1)?;
                if tried.resembles(&left) {
                    break tried;
                }
            };
        }
        None
    }
}

/// The mixing step of SplitMix64.
fn scramble(colour: u64) -> u64 {
    let mut mixed = colour.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

#[cfg(test)]
mod tests {
    use super::super::order::CellOrder;
    use super::*;

    fn orbits(graph: &Graph, effort: usize) -> usize {
        let order = CellOrder::new(graph, &find(graph, effort));
        (0..order.len()).filter(|&ordinal| order.is_leader(ordinal)).count()
    }

    #[test]
    fn the_orbits_of_well_known_graphs_are_found() {
        let petersen = |n: u32, k: u32| {
            Graph::new(2 * n, (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + k) % n)]))
        };
        let hypercube = Graph::new(32, (0..32).flat_map(|a| (0..5).map(move |bit| (a, a ^ 1 << bit))));
        assert_eq!(orbits(&hypercube, 1 << 20), 1);
        assert_eq!(orbits(&petersen(5, 2), 1 << 20), 1);
        assert_eq!(orbits(&petersen(26, 10), 1 << 20), 2);
        assert_eq!(orbits(&Graph::new(7, (1..7).map(|a| (a - 1, a))), 1 << 20), 4);
        assert_eq!(orbits(&hypercube, 10), 32);
    }
}
