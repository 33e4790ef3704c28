//! Chomp: a move eats a square with all those below it and to its right, and the poisoned corner is never eaten.
//!
//! A position is the lengths of its rows. Its rank in dictionary order is a sum with one term for each row, and every
//! move lowers it, so one pass over a table solves the game at a constant cost for each move.

use super::impartial::{Impartial, Position, joined_by_commas, read_numbers};
use crate::base::{Budget, Error, Limit, Result, Table, words};

/// Grundy values and lengths of plays stay below the number of squares, and take 16 bits each.
const MAX_SQUARES: u64 = 50_000;

/// Every position that fits in a starting one, solved.
#[derive(Debug)]
pub struct Chomp {
    pub rows: Vec<u64>,
    pub moves: u64,
    /// `terms[row][length]` is what a row of that length adds to a position's rank.
    terms: Vec<Vec<usize>>,
    /// The Grundy value and the plies of each rank. Rank 0 is the empty bar, which is no position.
    table: Table<[u16; 2]>,
}

impl Chomp {
    pub fn rectangle(width: u64, height: u64) -> Result<Vec<u64>> {
        check_size(u128::from(width) * u128::from(height))?;
        Ok(vec![width; height as usize])
    }

    /// Reads `WxH`, the side of a square, or the lengths of several rows from the top.
    pub fn read(text: &str) -> Result<Vec<u64>> {
        let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        if let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse()) {
            return Self::rectangle(width, height);
        }
        let mut rows = read_numbers(text, "the length of a row")?;
        if !rows.is_sorted_by(|upper, lower| upper >= lower) {
            return Err(Error::input(
                "no row of a Chomp position is longer than the one above it: list them from the top",
            ));
        }
        rows.retain(|&length| length > 0);
        check_size(rows.iter().copied().map(u128::from).sum())?;
        Ok(rows)
    }

    pub fn solve(rows: Vec<u64>, budget: &Budget) -> Result<Self, Limit> {
        // A row's term for the length n counts the shapes of that row and all below it in which the row is shorter than n.
        let mut terms: Vec<Vec<u128>> = vec![vec![0, 1]];
        for &length in rows.iter().rev() {
            let below = &terms[terms.len() - 1];
            let mut sums = vec![0_u128];
            for n in 0..=length as usize {
                sums.push(sums[n].saturating_add(below[(n + 1).min(below.len() - 1)]));
            }
            terms.push(sums);
        }
        let table = Table::zeroed(terms[rows.len()][rows[0] as usize + 1], budget)?;
        let terms =
            terms[1..].iter().rev().map(|sums| sums.iter().map(|&sum| sum as usize).collect()).collect();
        let mut chomp = Self { rows, moves: 0, terms, table };
        chomp.fill(budget)?;
        Ok(chomp)
    }

    fn fill(&mut self, budget: &Budget) -> Result<(), Limit> {
        budget.begin("positions", Some(self.positions()));
        let table = &mut self.table[..];
        let mut shape = vec![0_usize; self.rows.len()];
        // For each Grundy value, the last rank that had a move to it.
        let mut seen = vec![0_usize; self.rows.iter().sum::<u64>() as usize + 1];
        // For each column, how much biting it in the current row lowers the rank.
        let mut drops = vec![0_usize; self.rows[0] as usize];
        for rank in 1..table.len() {
            budget.check_time()?;
            budget.advance(1);
            let can_grow = |row: usize| {
                shape[row] < self.rows[row] as usize && (row == 0 || shape[row] < shape[row - 1])
            };
            let grown =
                (0..shape.len()).rfind(|&row| can_grow(row)).expect("the last rank is the full shape");
            shape[grown] += 1;
            shape[grown + 1..].fill(0);

            // The mover loses exactly where the plies are even.
            let (mut quickest_win, mut longest) = (u16::MAX, 0);
            drops[..shape[0]].fill(0);
            for row in (0..=grown).rev() {
                let (terms, length, first) = (&self.terms[row], shape[row], usize::from(row == 0));
                for (drop, term) in drops[first..length].iter_mut().zip(&terms[first..]) {
                    *drop += terms[length] - term;
                    let [grundy, plies] = table[rank - *drop];
                    seen[grundy as usize] = rank;
                    quickest_win = quickest_win.min(plies | (plies & 1).wrapping_neg());
                    longest = longest.max(plies + 1);
                }
                self.moves += (length - first) as u64;
            }
            let grundy = seen.iter().take_while(|&&last| last == rank).count() as u16;
            table[rank] = [grundy, quickest_win.checked_add(1).unwrap_or(longest)];
        }
        Ok(())
    }

    fn entry(&self, rows: &[u64]) -> [u16; 2] {
        self.table[rows.iter().zip(&self.terms).map(|(&length, terms)| terms[length as usize]).sum::<usize>()]
    }

    pub fn positions(&self) -> u64 {
        self.table.len() as u64 - 1
    }

    pub fn plies(&self) -> u16 {
        self.entry(&self.rows)[1]
    }

    pub fn losing_positions(&self) -> u64 {
        self.table[1..].iter().filter(|[_, plies]| plies % 2 == 0).count() as u64
    }

    /// The positions where "the mover wins if and only if the Grundy value is not 0" fails.
    pub fn exceptions(&self) -> u64 {
        self.table[1..].iter().filter(|[grundy, plies]| (plies % 2 == 0) != (*grundy == 0)).count() as u64
    }

    /// The winning squares as `(row, column)`, counted from the poison at `(0, 0)`.
    pub fn winning_moves(&self) -> Vec<(usize, u64)> {
        let (mut moves, mut drops) = (Vec::new(), vec![0; self.rows[0] as usize]);
        for (row, (&length, terms)) in self.rows.iter().zip(&self.terms).enumerate().rev() {
            for column in usize::from(row == 0)..length as usize {
                drops[column] += terms[length as usize] - terms[column];
                let [_, plies] = self.table[self.table.len() - 1 - drops[column]];
                moves.extend(plies.is_multiple_of(2).then_some((row, column as u64)));
            }
        }
        moves.sort_unstable();
        moves
    }
}

fn check_size(squares: u128) -> Result<()> {
    if squares == 0 {
        return Err(Error::input("a bar of chocolate has at least its poisoned square"));
    }
    if squares > MAX_SQUARES.into() {
        let (squares, most) = (words::grouped(squares), words::grouped(MAX_SQUARES));
        return Err(
            Limit::Other(format!("the bar has {squares} squares, and Chomp is solved up to {most}")).into()
        );
    }
    Ok(())
}

/// The squares that may be eaten.
fn squares(rows: &[u64]) -> impl Iterator<Item = (usize, u64)> {
    rows.iter().enumerate().flat_map(|(row, &length)| (0..length).map(move |column| (row, column))).skip(1)
}

pub fn bitten(rows: &[u64], (row, column): (usize, u64)) -> Position {
    let lengths =
        rows.iter().enumerate().map(|(at, &length)| if at < row { length } else { length.min(column) });
    lengths.take_while(|&length| length > 0).collect()
}

impl Impartial for Chomp {
    fn start(&self) -> Position {
        self.rows.clone()
    }

    fn each_move(&self, rows: &[u64], each: &mut dyn FnMut(Position)) {
        squares(rows).for_each(|square| each(bitten(rows, square)));
    }

    fn size(&self) -> (u128, u128) {
        (self.positions().into(), self.rows.iter().sum::<u64>().into())
    }

    fn show(&self, rows: &[u64]) -> String {
        // A lone number would be read back as a square.
        if let [length] = rows { format!("{length}x1") } else { joined_by_commas(rows) }
    }

    fn theorem(&self) -> Option<&'static str> {
        Some("the table of all positions")
    }

    fn grundy(&self, rows: &[u64]) -> u64 {
        self.entry(rows)[0].into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::impartial;

    proptest! {
        #![proptest_config(crate::base::seeded(100))]

        #[test]
        fn the_table_agrees_with_the_search_from_any_shape(mut rows in prop::collection::vec(1..7_u64, 1..6)) {
            rows.sort_by(|a, b| b.cmp(a));
            let budget = Budget::new(Some(1 << 30), None);
            let chomp = Chomp::solve(rows.clone(), &budget).unwrap();
            let answer = impartial::solve(&chomp, false, Some(true), &budget).unwrap();
            let search = answer.search.unwrap();
            prop_assert_eq!((search.positions, answer.plies), (chomp.positions(), Some(chomp.plies().into())));
            prop_assert_eq!((search.theorem_exceptions, chomp.exceptions()), (Some(0), 0));
            let moves: Vec<Position> = chomp.winning_moves().into_iter().map(|square| bitten(&rows, square)).collect();
            prop_assert_eq!(moves, answer.winning_moves);
        }
    }
}
