//! Makes a maze of a drawing: decides whether its tunnels lead round, and which of its regions the game is played in.

use petgraph::unionfind::UnionFind;

use super::{Document, Offer, Reading, Regions};
use crate::base::Limit;
use crate::base::words::{counted, grouped};
use crate::board::{Cell, Maze, admit};

/// The most squares of a drawing, walls included.
const MAX_SQUARES: u32 = 1 << 22;

/// What a drawing shows. Squares are numbered in reading order.
#[derive(Debug, Default)]
pub struct Drawing {
    pub size: (u32, u32),
    /// In increasing order.
    pub open: Vec<u32>,
    /// The open squares that only fill up short rows, in increasing order. A region of nothing else is outside the maze.
    pub padding: Vec<u32>,
    pub pacmen: Vec<u32>,
    /// In the order that they are handed out.
    pub ghosts: Vec<u32>,
}

/// The connected regions of a drawing's open squares.
struct Partition {
    /// The region of each open square, as the index of one of its squares.
    regions: Vec<Cell>,
    /// The cells of each region, padding aside.
    sizes: Vec<u32>,
    is_kept: Vec<bool>,
}

impl Drawing {
    /// An empty drawing, unless its size is beyond the limits.
    pub fn new(width: usize, height: usize, file: &Document) -> Reading<Self> {
        let squares = width as u128 * height as u128;
        if squares > MAX_SQUARES.into() {
            let (name, most) = (&file.name, grouped(MAX_SQUARES));
            return Err(Limit::Other(format!(
                "{name} is {width} wide and {height} high, and a maze may have {most} squares"
            ))
            .into());
        }
        Ok(Self { size: (width as u32, height as u32), ..Self::default() })
    }

    /// Finds the regions, and keeps those that `choice` names, or else those with a P, or else all.
    fn partition(&self, wraps: bool, choice: Option<Regions>, file: &Document) -> Reading<Partition> {
        admit(&file.name, self.open.len() as u128, 2 * self.open.len() as u128, file.budget)?;
        let whole = Maze::new(self.size, (wraps, wraps), self.open.clone());
        let mut joined = UnionFind::<Cell>::new(self.open.len());
        whole.graph().edges().for_each(|(a, b)| _ = joined.union(a, b));
        let regions = joined.into_labeling();
        let mut sizes = vec![0_u32; regions.len()];
        for (square, &region) in self.open.iter().zip(&regions) {
            sizes[region as usize] += u32::from(self.padding.binary_search(square).is_err());
        }
        let mut is_kept = vec![false; regions.len()];
        match choice {
            Some(Regions::Largest) => {
                let largest = regions.iter().rev().max_by_key(|&&region| sizes[region as usize]);
                largest.into_iter().for_each(|&region| is_kept[region as usize] = true);
            }
            None if !self.pacmen.is_empty() => {
                let cells = self.pacmen.iter().filter_map(|&square| whole.cell_on(square));
                cells.for_each(|cell| is_kept[regions[cell as usize] as usize] = true);
            }
            _ => is_kept = sizes.iter().map(|&size| size > 0).collect(),
        }
        Ok(Partition { regions, sizes, is_kept })
    }

    /// Stops at a walled maze with gaps that face each other, unless the options say whether they are joined.
    /// `lines` are those of its rows.
    pub fn check_tunnels(&self, mut lines: impl Iterator<Item = usize>, file: &Document) -> Reading<()> {
        let (width, height) = self.size;
        if file.options.wrap.is_some() || width < 3 || height < 3 {
            return Ok(());
        }
        let index = |square: u32| self.open.binary_search(&square).ok();
        let across = (0..height).map(|y| [y * width, y * width + width - 1]);
        let facing: Vec<[u32; 2]> = across.chain((0..width).map(|x| [x, (height - 1) * width + x])).collect();
        let walls = facing.iter().flatten().filter(|&&square| index(square).is_none()).count();
        let has_corners =
            facing[0].iter().chain(&facing[height as usize - 1]).all(|&square| index(square).is_none());
        let gaps: Vec<(usize, [u32; 2])> =
            facing.iter().filter_map(|&[a, b]| Some((index(b).and(index(a))?, [a, b]))).collect();
        if gaps.is_empty() || (walls < facing.len() && !has_corners) {
            return Ok(());
        }
        let Partition { regions, is_kept, .. } = self.partition(true, file.options.regions, file)?;
        let Some(&(_, ends)) = gaps.iter().find(|&&(at, _)| is_kept[regions[at] as usize]) else {
            return Ok(());
        };
        let [a, b] = ends.map(|square| format!("({}, {})", square % width + 1, square / width + 1));
        let line = lines.nth((ends[0] / width) as usize).unwrap_or(0);
        Err(file
            .error(
                line,
                format!("the outer wall has gaps at {a} and {b}, which face each other and may be a tunnel"),
            )
            .offering([
                Offer::new(format!("joins {a} to {b}"), |options| options.wrap = Some(true)),
                Offer::new("leaves them as dead ends", |options| options.wrap = Some(false)),
            ]))
    }

    pub fn maze(&self, file: &Document) -> Reading<Maze> {
        let (wraps, choice) = (file.options.wrap == Some(true), file.options.regions);
        let Partition { regions, sizes, is_kept } = self.partition(wraps, choice, file)?;
        let Some(&largest) = sizes.iter().max().filter(|&&size| size > 0) else {
            return Err(file.refusal("has only walls: a maze needs an open square"));
        };
        let count = sizes.iter().filter(|&&size| size > 0).count();
        if count > 1 && choice.is_none() && self.pacmen.is_empty() {
            return Err(file
                .refusal(format!(
                    "falls into {} regions, and has no P to say where the game is played",
                    grouped(count as u64)
                ))
                .offering([
                    Offer::new("keeps only the largest region", |options| {
                        options.regions = Some(Regions::Largest)
                    }),
                    Offer::new("keeps every region, each of which needs its own ghosts", |options| {
                        options.regions = Some(Regions::All)
                    }),
                ]));
        }
        let kept = self.open.iter().zip(&regions).filter(|&(_, &region)| is_kept[region as usize]);
        let maze = Maze::new(self.size, (wraps, wraps), kept.map(|(&square, _)| square).collect());
        let markers: Vec<Cell> = self.ghosts.iter().filter_map(|&square| maze.cell_on(square)).collect();
        let pockets: Vec<u32> = sizes
            .iter()
            .zip(&is_kept)
            .filter(|&(&size, &kept)| size > 0 && !kept)
            .map(|(&size, _)| size)
            .collect();
        if !pockets.is_empty() {
            let why = match choice {
                None => "that Pac-Man cannot reach",
                _ if pockets.contains(&largest) => "outside the first of the largest regions",
                _ => "outside the largest region",
            };
            let lost = (self.ghosts.len() - markers.len()) as u64;
            let with =
                if lost > 0 { format!(", with {}", counted(lost, "ghost marker")) } else { String::new() };
            let cells = counted(pockets.iter().sum::<u32>(), "cell");
            file.note(format!(
                "dropped {cells} in {} {why}{with}",
                counted(pockets.len() as u64, "sealed pocket")
            ));
        }
        Ok(maze.with_ghost_markers(markers))
    }
}
