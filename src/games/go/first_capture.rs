//! First-capture Go: the first player to capture wins, and one who has no legal move loses.

use rayon::prelude::*;

use crate::base::{Budget, Error, Limit, Result};
use crate::games::bits::{self, EmptyCells, Grid, Set};
use crate::games::stones::{Colour, Outcome, Record, Stones};
use crate::games::{Arena, backward};

#[derive(Debug, Clone)]
pub struct FirstCapture {
    pub board: Stones,
    pub mover: Colour,
    /// Whether suicide is legal. It loses at once, so it changes only the length of a play.
    pub suicide: bool,
    /// Whether a player may pass. Two passes in a row are a draw.
    pub passing: bool,
    /// Whether the last move was a pass, so that the player to move can end the game with another.
    pub(super) follows_pass: bool,
    pub(super) grid: Grid,
}

impl FirstCapture {
    fn new(board: Stones, mover: Colour, suicide: bool, passing: bool) -> Result<Self> {
        if let Some(chain) = super::chains(&board).iter().find(|chain| chain.liberties.is_empty()) {
            let name = board.name(chain.stones[0]);
            return Err(Error::input(format!(
                "the chain at {name} has no liberty, so the first capture has been made"
            )));
        }
        Ok(Self { grid: Grid::of(&board)?, board, mover, suicide, passing, follows_pass: false })
    }

    /// The game from the end of `record`, unless it is over by then.
    pub fn after(record: &Record, suicide: bool, passing: bool) -> Result<Self> {
        if record.prisoners != [0, 0] {
            return Err(Error::input("the moves have captured a stone, so the first capture has been made"));
        }
        if passing && record.passes > 1 {
            return Err(Error::input("the record ends with two passes, so the game is over, as a draw"));
        }
        let game = Self::new(record.board.clone(), record.mover()?, suicide, passing)?;
        Ok(Self { follows_pass: record.passes > 0, ..game })
    }

    pub fn is_small(&self) -> bool {
        self.board.count(None) <= bits::EXHAUSTIVE_CELLS
    }

    /// The stones of the player to move and of the other.
    pub(super) fn sets(&self) -> [Set; 2] {
        [self.mover, self.mover.other()].map(|colour| bits::set_of(&self.board, Some(colour)))
    }

    /// The liberties of the chain of `stones` that holds `cell`, and the chain.
    #[inline]
    pub(super) fn liberties(&self, cell: Set, stones: Set, empty: Set) -> (Set, Set) {
        let chain = bits::flood(cell, stones, |set| self.grid.square_step(set));
        (self.grid.square_step(chain) & empty, chain)
    }

    /// The cells where a stone captures a chain of `stones`.
    #[inline]
    pub(super) fn capturing(&self, stones: Set, empty: Set) -> Set {
        let (mut cells, mut left) = (0, stones);
        while let Some(stone) = bits::singles(left).next() {
            let (liberties, chain) = self.liberties(stone, stones, empty);
            cells |= if liberties.is_power_of_two() { liberties } else { 0 };
            left ^= chain;
        }
        cells
    }

    pub fn search(&self, budget: &Budget) -> Result<Outcome> {
        if self.passing {
            return Err(Error::input("--pass needs the pruned search"));
        }
        let arena = GoArena { game: self, free: EmptyCells::of(&self.board)?, sets: self.sets() };
        let values = backward::evaluate(&arena, [arena.start()].into_iter(), budget)?;
        let mut winning_moves = Vec::new();
        arena.each_move(0, 0, |cell, next| {
            winning_moves.extend((!values.of[&next].wins).then_some(cell.trailing_zeros() as usize));
        });
        let value = values.of[&arena.start()];
        let positions =
            values.of.keys().filter(|position| matches!(position, Position::Playing(..))).count() as u64;
        Ok(Outcome {
            mover_wins: Some(value.wins),
            winning_moves,
            complete: true,
            plies: Some(value.plies),
            positions,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Position {
    /// The stones added by the player to move, and by the other.
    Playing([u16; 2]),
    AfterCapture,
    AfterSuicide,
}

/// The game as an arena, whose positions hold only the stones added since the start.
struct GoArena<'a> {
    game: &'a FirstCapture,
    free: EmptyCells,
    sets: [Set; 2],
}

impl GoArena<'_> {
    #[inline]
    fn each_move(&self, added: u16, others: u16, mut each: impl FnMut(Set, Position)) {
        let turn = usize::from(others.count_ones() > added.count_ones());
        let (mine, theirs) =
            (self.sets[turn] | self.free.expand(added), self.sets[1 - turn] | self.free.expand(others));
        let empty = self.game.grid.all & !(mine | theirs);
        let capturing = self.game.capturing(theirs, empty);
        for (bit, cell) in self.free.outside(added | others) {
            let has_other_liberty = |around: Set| around & empty != cell;
            if capturing & cell != 0 {
                each(cell, Position::AfterCapture);
            } else if has_other_liberty(self.game.grid.square_step(cell))
                || self.game.liberties(cell, mine | cell, empty ^ cell).0 != 0
            {
                each(cell, Position::Playing([others, added | bit]));
            } else if self.game.suicide {
                each(cell, Position::AfterSuicide);
            }
        }
    }
}

impl Arena for GoArena<'_> {
    type Position = Position;

    fn start(&self) -> Position {
        Position::Playing([0, 0])
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Position>) {
        if let Position::Playing([added, others]) = *position {
            self.each_move(added, others, |_, next| moves.push(next));
        }
    }

    fn wins_when_stuck(&self, position: &Position) -> bool {
        *position == Position::AfterSuicide
    }
}

/// The ways to colour a board of this size in which every chain has a liberty.
pub fn count_legal(board: &Stones, budget: &Budget) -> Result<u64, Limit> {
    const MAX_CELLS: usize = 20;
    let cells = board.cells.len();
    if cells > MAX_CELLS {
        return Err(Limit::Other(format!(
            "the board has {cells} cells, and legal positions are counted up to {MAX_CELLS}"
        )));
    }
    let grid = Grid::of(board)?;
    budget.begin("sets of empty cells", Some(1 << cells));
    let count = |empty: u32| {
        budget.check_time()?;
        budget.advance(1);
        let (stones, beside_empty) = (grid.all ^ Set::from(empty), grid.square_step(empty.into()));
        let lives = |set: Set| bits::flood(beside_empty, set, |set| grid.square_step(set)) == set;
        let subsets =
            std::iter::successors(Some(stones), |&black| black.checked_sub(1).map(|less| less & stones));
        Ok(subsets.filter(|&black| lives(black) && lives(stones ^ black)).count() as u64)
    };
    (0..1_u32 << cells).into_par_iter().map(count).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::Player;

    /// The rules once more, on the plain board. A position is the board's text, or `None` after a capture.
    struct Plain<'a>(&'a FirstCapture);

    impl Arena for Plain<'_> {
        type Position = Option<(String, bool)>;

        fn start(&self) -> Self::Position {
            Some((self.0.board.text(), self.0.mover == Colour::Black))
        }

        fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Position>) {
            let Some((text, black)) = position else { return };
            let board = Stones::read(text).unwrap();
            for cell in (0..board.cells.len()).filter(|&cell| board.cells[cell].is_none()) {
                let mut record = Record::new(board.clone());
                if !record.place(if *black { Colour::Black } else { Colour::White }, cell) {
                    moves.push((record.prisoners == [0, 0]).then(|| (record.board.text(), !black)));
                }
            }
            moves.extend(self.0.passing.then(|| Some((text.clone(), !black))));
        }
    }

    proptest! {
        #![proptest_config(crate::base::seeded(100))]

        #[test]
        fn both_searches_agree_with_the_plain_rules(rows in "(([BW]|\\.){4}/){3}", black: bool, passing: bool) {
            let (board, budget) = (Stones::read(&rows).unwrap(), Budget::new(Some(1 << 30), None));
            prop_assume!(board.count(None) <= 7);
            let game = FirstCapture::new(board, if black { Colour::Black } else { Colour::White }, false, passing);
            prop_assume!(game.is_ok());
            let game = game.unwrap();
            let (plain, pruned) = (crate::games::solve(&Plain(&game), &budget).unwrap(), game.prune(true, &budget).unwrap());
            prop_assert_eq!(plain.winner(), pruned.mover_wins.map(Player::first_if));
            if !passing {
                let searched = game.search(&budget).unwrap();
                prop_assert_eq!((plain.plies(), plain.winning_moves().len()), (searched.plies, searched.winning_moves.len()));
                prop_assert_eq!(searched.winning_moves, pruned.winning_moves);
            }
        }
    }
}
