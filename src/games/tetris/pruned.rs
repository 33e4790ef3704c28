//! Decides Tetris on the fly. Each state is taken to be safe until it is shown lost, and the player tries another
//! placement only when the one it chose turns out to lose. At the end, every state that is not lost has a
//! reply to each piece that leads to another such state, so the player survives from it.

use smallvec::SmallVec;

use super::arena::{Cells, Landing, State, TetrisArena};
use super::{Reply, StrategyState};
use crate::base::{Budget, Limit};
use crate::games::numbering::Numbering;

const NONE: u32 = u32::MAX;

/// A state with the adversary to move, and one of its announcements.
#[derive(Clone, Copy)]
struct Announcement {
    state: u32,
    option: u8,
}

#[derive(Clone, Copy)]
struct Status {
    /// The head of the list of announcements to which the player replies by moving here.
    watchers: u32,
    /// Once the state is lost: the announcement that wins, and the most pieces that the player then places.
    lost: Option<(u8, u32)>,
}

pub(super) struct Search {
    pub rules: TetrisArena,
    /// The states with the adversary to move. The start comes first.
    states: Numbering<State>,
    status: Vec<Status>,
}

type Replies = SmallVec<[(Option<Landing>, State); 16]>;

impl Search {
    pub fn run(rules: TetrisArena, budget: &Budget) -> Result<Self, Limit> {
        let mut search = Self { rules, states: Numbering::new(budget), status: Vec::new() };
        // Linked lists of announcements, each with the index of the next.
        let mut watchers: Vec<(Announcement, u32)> = Vec::new();
        let (mut open, mut lease) = (Vec::new(), budget.lease());
        search.meet(State::START, &mut open, budget)?;
        while search.survives()
            && let Some(announcement) = open.pop()
        {
            budget.check_time()?;
            if search.status[announcement.state as usize].lost.is_some() {
                continue;
            }
            if watchers.len() >= NONE as usize {
                return Err(budget.outgrown());
            }
            lease.cover(
                size_of_val(&watchers[..]) + size_of_val(&open[..]) + size_of_val(&search.status[..]),
            )?;
            let replies = search.replies(search.announce(announcement));
            let (mut best, mut placed) = (None, 0);
            for (landing, next) in &replies {
                let known = search.states.find(next);
                match known.and_then(|known| search.status[known as usize].lost) {
                    Some((_, further)) => placed = placed.max(further + u32::from(landing.is_some())),
                    None => {
                        let rank = (known.is_none(), search.penalty(next.board()));
                        best = best.filter(|&(least, _)| least <= rank).or(Some((rank, *next)));
                    }
                }
            }
            if let Some((_, next)) = best {
                let next = search.meet(next, &mut open, budget)? as usize;
                let first = std::mem::replace(&mut search.status[next].watchers, watchers.len() as u32);
                watchers.push((announcement, first));
            } else {
                let status = &mut search.status[announcement.state as usize];
                status.lost = Some((announcement.option, placed));
                let waiting = std::iter::successors(watchers.get(status.watchers as usize), |link| {
                    watchers.get(link.1 as usize)
                });
                open.extend(waiting.map(|link| link.0));
            }
        }
        Ok(search)
    }

    /// The number of `state`. If it is new, its announcements are added to `open`.
    fn meet(&mut self, state: State, open: &mut Vec<Announcement>, budget: &Budget) -> Result<u32, Limit> {
        let number = self.states.number(state)?;
        if number as usize == self.status.len() {
            budget.advance(1);
            self.status.push(Status { watchers: NONE, lost: None });
            let options = self.rules.announcements(state).count() as u8;
            open.extend((0..options).rev().map(|option| Announcement { state: number, option }));
        }
        Ok(number)
    }

    fn announce(&self, Announcement { state, option }: Announcement) -> State {
        self.rules
            .announcements(self.states[state as usize])
            .nth(option.into())
            .expect("the option was counted")
    }

    /// Where the player may go after an announcement. At the start it must wait until it sees enough pieces.
    fn replies(&self, state: State) -> Replies {
        if self.rules.player_moves(&state) {
            self.rules.landings(state).map(|(landing, next)| (Some(landing), next)).collect()
        } else {
            smallvec::smallvec![(None, state)]
        }
    }

    /// Orders the player's moves: low boards without covered cells have the least penalty.
    fn penalty(&self, board: Cells) -> u32 {
        let (width, rows) = (self.rules.game.width, self.rules.rows(board));
        let shadow = (1..rows).fold(board, |shadow, _| shadow | shadow >> width);
        4 * (shadow ^ board).count_ones() + board.count_ones() + 2 * rows
    }

    pub fn survives(&self) -> bool {
        self.status[0].lost.is_none()
    }

    pub fn states(&self) -> usize {
        self.states.len()
    }

    fn lost(&self, state: &State) -> Option<(u8, u32)> {
        self.status[self.states.find(state)? as usize].lost
    }

    /// The states of a lost game, when the player resists the adversary's strategy for as long as it can.
    pub fn losing_play(&self) -> Vec<State> {
        let (mut play, mut next) = (Vec::new(), Some(State::START));
        while let Some(state) = next
            && let Some((option, _)) = self.lost(&state)
            && let Some(announced) = self.rules.announcements(state).nth(option.into())
        {
            play.push(state);
            play.extend(self.rules.player_moves(&announced).then_some(announced));
            let replies = self.replies(announced).into_iter().map(|(_, next)| next);
            next = replies.max_by_key(|next| self.lost(next).map(|(_, placed)| placed));
        }
        play
    }

    /// A surviving strategy, kept small by returning to its own states wherever it can.
    pub fn strategy(&self, budget: &Budget) -> Result<Vec<StrategyState>, Limit> {
        let (mut kept, mut nodes, mut lease) = (Numbering::new(budget), Vec::new(), budget.lease());
        kept.number(State::START)?;
        while let Some(&state) = kept.get(nodes.len()) {
            budget.check_time()?;
            lease.cover(nodes.len().saturating_mul(size_of::<StrategyState>() + 8 * size_of::<Reply>()))?;
            let mut replies = Vec::new();
            for announced in self.rules.announcements(state) {
                let is_safe = |next: &State| self.states.find(next).is_some() && self.lost(next).is_none();
                let safe = self.replies(announced).into_iter().filter(|(_, next)| is_safe(next));
                let best =
                    safe.min_by_key(|(_, next)| (kept.find(next).is_none(), self.penalty(next.board())));
                let (landing, next) = best.expect("a state that is not lost has a safe answer to each piece");
                let piece = announced.announced().last().expect("a piece has just been announced");
                replies.push(Reply { announced: piece, landing, next: kept.number(next)? as usize });
            }
            nodes.push(StrategyState { state, replies });
        }
        Ok(nodes)
    }
}
