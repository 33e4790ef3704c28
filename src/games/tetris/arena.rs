//! Tetris as an arena. The adversary announces pieces until the player sees enough of them, and the player then drops
//! the oldest. A player with no placement that fits has lost.

use super::pieces::Piece;
use super::{Overflow, Tetris};
use crate::games::{Arena, Player};

/// The filled cells, row by row from the bottom left.
pub type Cells = u128;

/// The announced pieces take three bits each.
pub const MAX_VISION: u8 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// Two halves, since a `u128` would pad the state to 32 bytes.
    board: (u64, u64),
    /// Three bits for each announced piece, which hold its index plus one. The oldest piece has the lowest bits.
    queue: u32,
    /// The memory of the source of pieces.
    memory: u16,
}

impl State {
    pub const START: Self = Self { board: (0, 0), queue: 0, memory: 0 };

    pub fn board(&self) -> Cells {
        Cells::from(self.board.1) << 64 | Cells::from(self.board.0)
    }

    pub fn announced(&self) -> impl Iterator<Item = Piece> + use<> {
        let queue = self.queue;
        (0..self.seen()).map(move |index| Piece((queue >> (3 * index) & 7) as u8 - 1))
    }

    pub(super) fn seen(&self) -> u32 {
        (u32::BITS - self.queue.leading_zeros()).div_ceil(3)
    }
}

/// A piece where it lands, before any row is cleared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Landing {
    pub piece: Piece,
    pub cells: Cells,
}

/// A game whose well fits in [`Cells`], with four rows to spare.
pub(super) struct TetrisArena {
    pub game: Tetris,
    shapes: [Vec<Cells>; 7],
}

impl TetrisArena {
    /// The greatest height that fits at this width.
    pub fn most_height(width: u32) -> u32 {
        (Cells::BITS / width).saturating_sub(4)
    }

    pub fn new(game: Tetris) -> Self {
        debug_assert!(game.height <= Self::most_height(game.width));
        let cells = |shape: &[(u32, u32); 4]| shape.iter().map(|(x, y)| 1 << (y * game.width + x)).sum();
        let shapes = Piece::all().map(|piece| piece.shapes(game.width).iter().map(cells).collect());
        Self { game, shapes }
    }

    pub fn player_moves(&self, state: &State) -> bool {
        state.seen() == u32::from(self.game.vision)
    }

    /// The states that the adversary's moves lead to.
    pub fn announcements(&self, state: State) -> impl Iterator<Item = State> + '_ {
        self.game.source.options(state.memory).map(move |(piece, memory)| State {
            queue: state.queue | u32::from(piece.0 + 1) << (3 * state.seen()),
            memory,
            ..state
        })
    }

    /// The player's moves that do not overflow.
    pub fn landings(&self, state: State) -> impl Iterator<Item = (Landing, State)> + '_ {
        let (board, piece) = (state.board(), Piece((state.queue & 7) as u8 - 1));
        let Tetris { width, height, overflow, .. } = self.game;
        let (full, above) = ((1 << width) - 1, self.rows(board) * width);
        self.shapes[usize::from(piece.0)].iter().filter_map(move |&shape| {
            let (mut cells, mut shift) = (shape << above, above);
            while shift > 0 && board & cells >> width == 0 {
                (cells, shift) = (cells >> width, shift - width);
            }
            let mut board = board | cells;
            let overflows = |board: Cells| board >> (width * height) != 0;
            if overflow == Overflow::Before && overflows(board) {
                return None;
            }
            for row in (0..4).rev().map(|row| shift + row * width) {
                if board >> row & full == full {
                    board = board & ((1 << row) - 1) | board >> row >> width << row;
                }
            }
            let next =
                State { board: (board as u64, (board >> 64) as u64), queue: state.queue >> 3, ..state };
            (!overflows(board)).then_some((Landing { piece, cells }, next))
        })
    }

    /// The height of the stack on `board`.
    pub fn rows(&self, board: Cells) -> u32 {
        (Cells::BITS - board.leading_zeros()).div_ceil(self.game.width)
    }
}

impl Arena for TetrisArena {
    type Position = State;

    fn start(&self) -> State {
        State::START
    }

    fn moves(&self, &state: &State, moves: &mut Vec<State>) {
        if self.player_moves(&state) {
            moves.extend(self.landings(state).map(|(_, next)| next));
        } else {
            moves.extend(self.announcements(state));
        }
    }

    fn owner(&self, state: &State) -> Option<Player> {
        Some(Player::first_if(self.player_moves(state)))
    }

    fn priority(&self, _: &State) -> Option<u32> {
        Some(0)
    }
}
