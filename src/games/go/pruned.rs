//! A pruned search for first-capture Go. It asks whether one player, the attacker, can force a win, and tries no move
//! that allows a capture at once.

use smallvec::SmallVec;

use super::first_capture::FirstCapture;
use crate::base::{Budget, Lease, Limit};
use crate::games::bits::{self, Set};
use crate::games::numbering::cover_map;
use crate::games::stones::Outcome;
use crate::search::FastMap;

struct Search<'a> {
    game: &'a FirstCapture,
    /// Whether the attacker wins when it is to move. The key is its stones and the defender's.
    known: FastMap<[Set; 2], bool>,
    budget: &'a Budget,
    lease: Lease,
}

impl FirstCapture {
    /// Finds the winner, and every winning move if `complete` is set, or else one.
    pub fn prune(&self, complete: bool, budget: &Budget) -> Result<Outcome, Limit> {
        budget.begin("positions", None);
        let mut search = Search { game: self, known: FastMap::default(), budget, lease: budget.lease() };
        let [mine, theirs] = self.sets();
        let capturing = self.capturing(theirs, self.grid.all & !(mine | theirs));
        let mut winning: Vec<Set> = bits::singles(capturing).collect();
        for cell in search.safe_moves(mine, theirs).into_iter().filter(|cell| cell & capturing == 0) {
            if (complete || winning.is_empty()) && search.defence_fails(mine | cell, theirs)? {
                winning.push(cell);
            }
        }
        winning.sort_unstable();
        let wins = !winning.is_empty();
        let decided = wins || !self.passing || (!self.follows_pass && search.defence_fails(theirs, mine)?);
        Ok(Outcome {
            mover_wins: decided.then_some(wins),
            winning_moves: winning.iter().map(|cell| cell.trailing_zeros() as usize).collect(),
            complete: complete || !wins,
            plies: None,
            positions: search.known.len() as u64,
        })
    }
}

impl Search<'_> {
    fn can_capture(&self, mine: Set, theirs: Set) -> bool {
        self.game.capturing(theirs, self.game.grid.all & !(mine | theirs)) != 0
    }

    /// The attacker never passes, since the defender would pass too. Each call adds a stone, which bounds the recursion.
    fn attack_wins(&mut self, attacker: Set, defender: Set) -> Result<bool, Limit> {
        if let Some(&wins) = self.known.get(&[attacker, defender]) {
            return Ok(wins);
        }
        self.budget.check_time()?;
        let mut wins = self.can_capture(attacker, defender);
        for cell in self.safe_moves(attacker, defender) {
            wins = wins || self.defence_fails(attacker | cell, defender)?;
        }
        cover_map(&mut self.lease, &self.known, 0)?;
        self.known.insert([attacker, defender], wins);
        self.budget.advance(1);
        Ok(wins)
    }

    /// Whether the attacker wins with the defender to move. The defender must have no capture.
    fn defence_fails(&mut self, attacker: Set, defender: Set) -> Result<bool, Limit> {
        let pass = self.game.passing.then_some(0);
        for cell in self.safe_moves(defender, attacker).into_iter().chain(pass) {
            if !self.attack_wins(attacker, defender | cell)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The moves that leave every chain of the mover two liberties, with the likeliest first.
    fn safe_moves(&self, mine: Set, theirs: Set) -> SmallVec<[Set; 32]> {
        let grid = &self.game.grid;
        let empty = grid.all & !(mine | theirs);
        let threats = self.game.capturing(mine, empty);
        let candidates = match threats.count_ones() {
            0 => empty,
            1 => threats,
            _ => 0,
        };
        let mut moves: SmallVec<[(i32, Set); 32]> = SmallVec::new();
        for cell in bits::singles(candidates) {
            let liberties = self.game.liberties(cell, mine | cell, empty ^ cell).0.count_ones() as i32;
            if liberties >= 2 {
                let liberty_count = |stones| (grid.square_step(stones) & (empty ^ cell)).count_ones() as i32;
                let (x, y) = grid.offset(cell);
                moves.push((
                    x.abs() + y.abs()
                        - 8 * (liberty_count(mine | cell) - liberty_count(theirs))
                        - 4 * liberties.min(4),
                    cell,
                ));
            }
        }
        moves.sort_unstable();
        moves.into_iter().map(|(_, cell)| cell).collect()
    }
}
