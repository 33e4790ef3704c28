//! A pruned search for Hex. Each win is proved together with its carrier, the empty cells that it needs. A reply
//! outside the carrier loses in the same way, so it is never tried.

use super::Hex;
use super::connections::Connections;
use crate::base::{Budget, Error, Lease, Limit, Result};
use crate::games::bits::{self, Set};
use crate::games::numbering::cover_map;
use crate::games::stones::{Colour, Outcome};
use crate::search::FastMap;

/// Who wins, and empty cells that are enough for it: the winner still wins if the loser is given all the others.
#[derive(Clone, Copy)]
struct Proof {
    mover_wins: bool,
    cells: Set,
}

struct Search<'a> {
    hex: &'a Hex,
    /// The key is the stones of the mover and of the other player. The numbers of stones determine the mover's colour.
    known: FastMap<[Set; 2], Proof>,
    budget: &'a Budget,
    lease: Lease,
}

impl Hex {
    /// Finds the winner, and every winning move if `complete` is set, or else one.
    pub fn prune(&self, complete: bool, budget: &Budget) -> Result<Outcome> {
        if let Some(outcome) = self.finished() {
            return Ok(outcome);
        }
        if self.any_sides {
            return Err(Error::input(
                "--any-sides needs the exhaustive search, which takes up to 16 empty cells",
            ));
        }
        budget.begin("positions", None);
        let mut search = Search { hex: self, known: FastMap::default(), budget, lease: budget.lease() };
        let (mine, theirs) = (self.set(self.mover), self.set(self.mover.other()));
        let (mut winning_moves, mut must_play) = (Vec::new(), self.grid.all);
        let empty = self.grid.all & !(mine | theirs);
        let connections = [
            Connections::new(self, self.mover, mine, empty),
            Connections::new(self, self.mover.other(), theirs, empty),
        ];
        for cell in ordered(self, &connections, empty) {
            if cell & must_play == 0 || (!complete && !winning_moves.is_empty()) {
                continue;
            }
            let reply = match self.joins(self.mover, mine | cell) {
                true => Proof { mover_wins: false, cells: 0 },
                false => search.prove(self.mover.other(), theirs, mine | cell)?,
            };
            if reply.mover_wins {
                must_play &= reply.cells;
            } else {
                winning_moves.push(cell.trailing_zeros() as usize);
            }
        }
        winning_moves.sort_unstable();
        let (wins, positions) = (!winning_moves.is_empty(), search.known.len() as u64);
        Ok(Outcome {
            mover_wins: Some(wins),
            winning_moves,
            complete: complete || !wins,
            plies: None,
            positions,
        })
    }
}

impl Search<'_> {
    /// Solves a position that nobody has won yet. It recurses once for each empty cell, so at most 128 deep.
    fn prove(&mut self, mover: Colour, mine: Set, theirs: Set) -> Result<Proof, Limit> {
        if let Some(&proof) = self.known.get(&[mine, theirs]) {
            return Ok(proof);
        }
        self.budget.check_time()?;
        let proof = self.try_moves(mover, mine, theirs)?;
        cover_map(&mut self.lease, &self.known, 0)?;
        self.known.insert([mine, theirs], proof);
        self.budget.advance(1);
        Ok(proof)
    }

    fn try_moves(&mut self, mover: Colour, mine: Set, theirs: Set) -> Result<Proof, Limit> {
        let empty = self.hex.grid.all & !(mine | theirs);
        let connections = [
            Connections::new(self.hex, mover, mine, empty),
            Connections::new(self.hex, mover.other(), theirs, empty),
        ];
        if let Some(cells) = connections[0].wins().min_by_key(|cells| cells.count_ones()) {
            return Ok(Proof { mover_wins: true, cells });
        }
        let (mut must_play, mut used) = (empty, 0);
        let mut threats: Vec<Set> = connections[1].wins().collect();
        threats.sort_by_key(|cells| cells.count_ones());
        for threat in threats {
            if must_play & !threat != 0 {
                (must_play, used) = (must_play & threat, used | threat);
            }
        }
        for cell in ordered(self.hex, &connections, must_play) {
            if cell & must_play == 0 {
                continue;
            }
            let reply = self.prove(mover.other(), theirs, mine | cell)?;
            if !reply.mover_wins {
                return Ok(Proof { mover_wins: true, cells: reply.cells | cell });
            }
            (must_play, used) = (must_play & reply.cells, used | reply.cells);
        }
        Ok(Proof { mover_wins: false, cells: used })
    }
}

/// The `cells`, beginning with those that lie on both players' shortest ways across, and then from the centre out.
fn ordered(hex: &Hex, connections: &[Connections; 2], cells: Set) -> Vec<Set> {
    let mut cells: Vec<Set> = bits::singles(cells).collect();
    if cells.len() > 1 {
        let two_distances = connections.each_ref().map(Connections::two_distances);
        cells.sort_by_cached_key(|&cell| {
            let ((x, y), at) = (hex.grid.offset(cell), cell.trailing_zeros() as usize);
            (two_distances[0][at] + two_distances[1][at], x * x + x * y + y * y)
        });
    }
    cells
}
