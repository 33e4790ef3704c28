//! Pac-Man's moves from a table: the fast twin of `Rules::pacman_moves`, in the same order.

use crate::base::{Budget, Lease, Limit};
use crate::board::{Board, Cell};
use crate::chase::Rules;

/// Each cell followed by its neighbours.
pub struct Moves {
    /// Where each cell's list begins, and where the last one ends.
    offsets: Vec<usize>,
    cells: Vec<Cell>,
    /// The moves from each cell with the last one repeated, where no cell has more than five.
    fives: Option<Vec<[Cell; 5]>>,
    rules: Rules,
    _lease: Lease,
}

/// One thread's room for following a fast Pac-Man.
#[derive(Default)]
pub struct Scratch {
    reached: Vec<Cell>,
    /// Clear between calls.
    seen: bitvec::vec::BitVec,
}

impl Moves {
    pub fn new(board: &Board, rules: Rules, budget: &Budget) -> Result<Self, Limit> {
        let count = board.cells() as usize;
        let entries = match board.lattice() {
            Some(_) => 5 * count,
            None => (0..board.cells()).map(|cell| 1 + board.neighbours(cell).len()).sum(),
        };
        let lease = budget
            .reserve((count * size_of::<(usize, [Cell; 5])>() + entries * size_of::<Cell>()) as u128)?;
        let (mut offsets, mut cells) = (Vec::with_capacity(count + 1), Vec::with_capacity(entries));
        offsets.push(0);
        for cell in 0..board.cells() {
            budget.check_time()?;
            cells.push(cell);
            cells.extend(board.neighbours(cell));
            offsets.push(cells.len());
        }
        let mut moves = Self { offsets, cells, fives: None, rules, _lease: lease };
        let five = |cell| {
            let cells = &moves.around(cell)[moves.skipped(cell)..];
            (rules.pacman_speed == 1 && cells.len() <= 5)
                .then(|| std::array::from_fn(|index| cells[index.min(cells.len() - 1)]))
        };
        moves.fives = (0..board.cells()).map(five).collect();
        Ok(moves)
    }

    pub fn in_fives(&self) -> Option<&[[Cell; 5]]> {
        self.fives.as_deref()
    }

    /// Calls `each` on the cells where Pac-Man can end his turn still free.
    #[inline(always)]
    pub fn each(&self, ghosts: &[Cell], pacman: Cell, scratch: &mut Scratch, mut each: impl FnMut(Cell)) {
        let cells = if self.rules.pacman_speed == 1 {
            self.around(pacman)
        } else {
            self.run(ghosts, pacman, scratch)
        };
        for &cell in &cells[self.skipped(pacman)..] {
            if ghosts.iter().all(|&ghost| ghost != cell) {
                each(cell);
            }
        }
    }

    /// 1 if Pac-Man may not stay on `cell`, which comes first in his moves, and else 0.
    #[inline(always)]
    fn skipped(&self, cell: Cell) -> usize {
        usize::from(self.rules.pacman_must_move && self.around(cell).len() > 1)
    }

    #[inline(always)]
    fn around(&self, cell: Cell) -> &[Cell] {
        &self.cells[self.offsets[cell as usize]..self.offsets[cell as usize + 1]]
    }

    /// The free cells within a fast Pac-Man's reach, his own first.
    fn run<'a>(
        &self,
        ghosts: &[Cell],
        pacman: Cell,
        Scratch { reached, seen }: &'a mut Scratch,
    ) -> &'a [Cell] {
        seen.resize(self.offsets.len(), false);
        ghosts.iter().chain([&pacman]).for_each(|&cell| seen.set(cell as usize, true));
        reached.clear();
        reached.push(pacman);
        let mut frontier = 0..1;
        for _ in 0..self.rules.pacman_speed {
            for index in frontier.clone() {
                let around = self.around(reached[index]);
                reached.extend(around.iter().filter(|&&next| !seen.replace(next as usize, true)));
            }
            frontier = frontier.end..reached.len();
            if frontier.is_empty() {
                break;
            }
        }
        ghosts.iter().chain(&*reached).for_each(|&cell| seen.set(cell as usize, false));
        reached
    }
}
