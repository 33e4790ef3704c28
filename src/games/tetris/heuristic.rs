//! A heuristic player for wells too large to solve. It scores each placement by five features, and looks ahead through
//! the pieces that it sees. Rows are bit masks, so a placement is scored without touching the well.

use std::collections::VecDeque;

use super::pieces::Piece;
use super::{Overflow, Tetris};
use crate::base::{Budget, Error, Limit, Result};
use crate::report::game::tetris::{Features, HeuristicGame, Weights};

/// A row takes 16 bits, with a wall on each side.
const MAX_WIDTH: u32 = 14;
const MAX_HEIGHT: u32 = 40;
const ROWS: usize = MAX_HEIGHT as usize + 8;

/// Each further piece multiplies the work by about 23.
const MAX_VISION: u8 = 4;

impl Weights {
    #[inline]
    pub(crate) fn score(&self, features: Features) -> f64 {
        let term = |index: usize| self.features[index] * f64::from(features[index]);
        term(0) + term(1) + term(2) - term(3) - term(4)
    }
}

/// A piece in one rotation and column. Masks hold four rows.
struct Placement {
    cells: u64,
    beside: u64,
    rows: usize,
    /// For each column that it covers: the column, its lowest row, and the row above its highest.
    columns: Vec<(usize, u8, u8)>,
}

#[derive(Clone, Copy)]
struct Well {
    rows: [u16; ROWS],
    heights: [u8; 16],
}

pub struct Heuristic<'a> {
    game: &'a Tetris,
    placements: [Vec<Placement>; 7],
    /// An empty row: every bit is set but those between the walls.
    walls: u16,
}

impl<'a> Heuristic<'a> {
    pub fn new(game: &'a Tetris) -> Result<Self> {
        if game.width > MAX_WIDTH || game.height > MAX_HEIGHT || game.vision > MAX_VISION {
            return Err(Error::input(format!(
                "the heuristic player takes wells up to {MAX_WIDTH} wide and {MAX_HEIGHT} high, and a vision up to {MAX_VISION}"
            )));
        }
        let placement = |shape: &[(u32, u32); 4]| {
            let cells: u64 = shape.iter().map(|(x, y)| 2 << (16 * y + x)).sum();
            // The cells of a shape are sorted by column, and then by row.
            let columns = shape.chunk_by(|a, b| a.0 == b.0);
            let columns =
                columns.map(|run| (run[0].0 as usize, run[0].1 as u8, run[run.len() - 1].1 as u8 + 1));
            let rows = cells.ilog2() as usize / 16 + 1;
            Placement { cells, beside: (cells << 1 | cells >> 1) & !cells, rows, columns: columns.collect() }
        };
        let placements = Piece::all().map(|piece| piece.shapes(game.width).iter().map(placement).collect());
        Ok(Self { game, placements, walls: !(((1 << game.width) - 1) << 1) })
    }

    /// Plays pieces drawn at random from the source, until one does not fit or `most` are placed.
    pub fn play(
        &self,
        weights: &Weights,
        seed: u64,
        most: u64,
        budget: &Budget,
    ) -> Result<HeuristicGame, Limit> {
        let (mut random, mut memory) = (fastrand::Rng::with_seed(seed), 0);
        let mut well = Well { rows: [self.walls; ROWS], heights: [0; 16] };
        let (mut run, mut seen) =
            (HeuristicGame { seed, pieces_placed: 0, rows_cleared: 0, peak_height: 0 }, VecDeque::new());
        while run.pieces_placed < most {
            budget.check_time()?;
            while seen.len() < self.game.vision.into() {
                let pick = random.u32(..self.game.source.options(memory).count() as u32);
                let (piece, after) =
                    self.game.source.options(memory).nth(pick as usize).expect("it was counted");
                seen.push_back(piece);
                memory = after;
            }
            let Some((_, placement, features)) = self.best(&well, seen.make_contiguous(), weights) else {
                break;
            };
            well = self.after(&well, placement, features);
            seen.pop_front();
            run.pieces_placed += 1;
            run.rows_cleared += u64::from(features[2]);
            run.peak_height = well.heights.into_iter().fold(run.peak_height, u8::max);
            if run.pieces_placed.is_multiple_of(256) {
                budget.advance(256);
            }
        }
        Ok(run)
    }

    /// The first placement of the branch with the highest score, and that score.
    fn best(&self, well: &Well, pieces: &[Piece], weights: &Weights) -> Option<(f64, &Placement, Features)> {
        /// The score of a branch that ends in a loss.
        const LOST: f64 = -1e18;
        let mut best: Option<(f64, &Placement, Features)> = None;
        for placement in &self.placements[usize::from(pieces[0].0)] {
            let Some(features) = self.features(well, placement) else { continue };
            let mut score = weights.score(features);
            if pieces.len() > 1 {
                let further = self.best(&self.after(well, placement, features), &pieces[1..], weights);
                score += further.map_or(LOST, |(further, ..)| weights.discount * further);
            }
            if best.is_none_or(|(highest, ..)| score > highest) {
                best = Some((score, placement, features));
            }
        }
        best
    }

    /// The features of a placement, unless it overflows.
    #[inline(always)]
    fn features(&self, well: &Well, placement: &Placement) -> Option<Features> {
        let rests =
            || placement.columns.iter().map(|&(x, low, _)| i32::from(well.heights[x & 15]) - i32::from(low));
        let altitude = rests().fold(0, i32::max);
        let (mut below, mut covered) = (0, 0);
        for rest in rests() {
            below += u32::from(rest == altitude);
            covered += (altitude - rest) as u32;
        }
        let altitude = altitude as usize;
        let window = well.rows[altitude..altitude + 4]
            .iter()
            .rev()
            .fold(0, |window, &row| window << 16 | u64::from(row));
        let filled = window | placement.cells;
        let lines = (0..4).filter(|row| (filled >> (16 * row)) as u16 == u16::MAX).count();
        let cleared = if self.game.overflow == Overflow::After { lines } else { 0 };
        let beside = (window & placement.beside).count_ones();
        (altitude + placement.rows - cleared <= self.game.height as usize).then_some([
            below,
            beside,
            lines as u32,
            altitude as u32,
            covered,
        ])
    }

    fn after(&self, well: &Well, placement: &Placement, [_, _, lines, altitude, _]: Features) -> Well {
        let (mut well, altitude) = (*well, altitude as usize);
        for row in 0..4 {
            well.rows[altitude + row] |= (placement.cells >> (16 * row)) as u16;
        }
        placement.columns.iter().for_each(|&(x, _, high)| well.heights[x] = altitude as u8 + high);
        if lines > 0 {
            for row in (altitude..altitude + 4).rev() {
                if well.rows[row] == u16::MAX {
                    well.rows.copy_within(row + 1.., row);
                }
            }
            for (x, height) in well.heights.iter_mut().enumerate().take(self.game.width as usize) {
                let rows = &well.rows[..usize::from(*height)];
                *height = rows.iter().rposition(|row| row & 2 << x != 0).map_or(0, |row| row as u8 + 1);
            }
        }
        well
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::arena::{State, TetrisArena};
    use super::super::pieces::PieceSource;
    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded(200))]

        #[test]
        fn the_well_and_the_features_follow_the_exact_rules(width in 2..9_u32, after: bool, picks: [(u8, u8); 30]) {
            let overflow = if after { Overflow::After } else { Overflow::Before };
            let game = Tetris { width, height: 8, source: PieceSource::any("all", None).unwrap(), vision: 1, overflow };
            let (player, rules) = (Heuristic::new(&game).unwrap(), TetrisArena::new(game.clone()));
            let (mut well, mut state) = (Well { rows: [player.walls; ROWS], heights: [0; 16] }, State::START);
            for (piece, pick) in picks.map(|(piece, pick)| (usize::from(piece % 7), usize::from(pick))) {
                let exact: Vec<_> = rules.landings(rules.announcements(state).nth(piece).unwrap()).collect();
                let fast: Vec<_> = player.placements[piece].iter().filter_map(|at| Some((at, player.features(&well, at)?))).collect();
                prop_assert_eq!(exact.len(), fast.len());
                let Some(pick) = pick.checked_rem(exact.len()) else { break };
                let ((landing, next), (placement, features)) = (exact[pick], fast[pick]);

                let (width, board) = (width as i32, state.board());
                let holds = |cells: u128, x: i32, y: i32| y >= 0 && cells >> (y * width + x) & 1 == 1;
                let solid = |x: i32, y: i32| !(0..width).contains(&x) || y < 0 || holds(board, x, y);
                let mut plain = [0, 0, (board.count_ones() + 4 - next.board().count_ones()) / width as u32, u32::MAX, 0];
                for (x, y) in (0..12 * width).map(|at| (at % width, at / width)).filter(|&(x, y)| holds(landing.cells, x, y)) {
                    plain[0] += u32::from(solid(x, y - 1));
                    plain[1] += u32::from(solid(x - 1, y)) + u32::from(solid(x + 1, y));
                    plain[3] = plain[3].min(y as u32);
                    plain[4] += (0..y).rev().take_while(|&y| !holds(board | landing.cells, x, y)).count() as u32;
                }
                prop_assert_eq!(features, plain);
                (well, state) = (player.after(&well, placement, features), next);
                let rows = (0..12).map(|y| u128::from((well.rows[y] & !player.walls) >> 1) << (y * width as usize));
                prop_assert_eq!(rows.sum::<u128>(), state.board());
            }
        }
    }
}
