//! Makes a maze of a drawing: keeps the region that the game is played in, and drops sealed pockets.

use petgraph::unionfind::UnionFind;

use super::Input;
use crate::base::words::{counted, grouped};
use crate::base::{Limit, Result};
use crate::board::{Cell, Maze, graph};

/// The most squares of a drawing, walls included.
const MAX_SQUARES: u32 = 1 << 22;

/// What a drawing shows. Squares are numbered in reading order.
#[derive(Debug, Default)]
pub struct Drawing {
    pub size: (u32, u32),
    /// In increasing order.
    pub open: Vec<u32>,
    /// The open squares that only fill up short rows, in increasing order. A pocket of them is no news.
    pub padding: Vec<u32>,
    pub pacmen: Vec<u32>,
    /// In the order that they are handed out.
    pub ghosts: Vec<u32>,
}

impl Drawing {
    /// An empty drawing, unless its size is beyond the limits.
    pub fn new(width: usize, height: usize, input: &Input) -> Result<Self> {
        let squares = width as u128 * height as u128;
        if squares > MAX_SQUARES.into() {
            let (name, most) = (&input.name, grouped(MAX_SQUARES));
            return Err(Limit::Other(format!(
                "{name} is {width} wide and {height} high, and a maze may have {most} squares"
            ))
            .into());
        }
        Ok(Self { size: (width as u32, height as u32), ..Self::default() })
    }

    pub fn maze(&self, input: &mut Input) -> Result<Maze> {
        graph::admit(&input.name, self.open.len() as u128, 2 * self.open.len() as u128, input.budget)?;
        let wraps = (input.options.wrap == Some(true), input.options.wrap == Some(true));
        let whole = Maze::new(self.size, wraps, self.open.clone());
        let mut joined = UnionFind::<Cell>::new(self.open.len());
        whole.graph().edges().for_each(|(a, b)| _ = joined.union(a, b));
        let regions = joined.into_labeling();
        let mut sizes = vec![0_u32; regions.len()];
        for (square, &region) in self.open.iter().zip(&regions) {
            sizes[region as usize] += u32::from(self.padding.binary_search(square).is_err());
        }
        let size = |region: &Cell| sizes[*region as usize];
        let Some(&largest) =
            regions.iter().rev().max_by_key(|region| size(region)).filter(|region| size(region) > 0)
        else {
            return Err(input.refusal("has only walls: a maze needs an open square"));
        };
        let mut is_kept = vec![false; regions.len()];
        is_kept[largest as usize] = self.pacmen.is_empty();
        for cell in self.pacmen.iter().filter_map(|&square| whole.cell_on(square)) {
            is_kept[regions[cell as usize] as usize] = true;
        }
        let kept = self.open.iter().zip(&regions).filter(|&(_, &region)| is_kept[region as usize]);
        let maze = Maze::new(self.size, wraps, kept.map(|(&square, _)| square).collect());

        let pockets: Vec<u32> = sizes
            .iter()
            .zip(&is_kept)
            .filter(|&(&size, &kept)| size > 0 && !kept)
            .map(|(&size, _)| size)
            .collect();
        let markers: Vec<Cell> = self.ghosts.iter().filter_map(|&square| maze.cell_on(square)).collect();
        if !pockets.is_empty() {
            let why = match (self.pacmen.is_empty(), pockets.contains(&size(&largest))) {
                (false, _) => "that Pac-Man cannot reach",
                (true, false) => "outside the largest region",
                (true, true) => "outside the first of the largest regions (a P in a region chooses it)",
            };
            let lost = self.ghosts.len() - markers.len();
            let with = if lost > 0 {
                format!(", with {}", counted(lost as u64, "ghost marker"))
            } else {
                String::new()
            };
            let (cells, count) = (
                counted(pockets.iter().sum::<u32>(), "cell"),
                counted(pockets.len() as u64, "sealed pocket"),
            );
            input.note(format!("dropped {cells} in {count} {why}{with}"));
        }
        Ok(maze.with_ghost_markers(markers))
    }
}
