//! The plain twin of the solver: every position, every move of the whole team, and no reduction but sorting.

use std::collections::BTreeMap;

use crate::board::{Board, Cell};
use crate::chase::Rules;

/// A solved game.
#[derive(Debug)]
pub struct Game {
    pub rules: Rules,
    /// For each sorted placement and each cell of Pac-Man, the rounds that he lasts with the ghosts to move.
    pub rounds: BTreeMap<Vec<Cell>, Vec<Option<u32>>>,
}

impl Game {
    pub fn new(board: &Board, ghosts: usize, rules: Rules) -> Self {
        let cells = 0..board.cells();
        let mut teams: Vec<Vec<Cell>> = vec![Vec::new()];
        for _ in 0..ghosts {
            let longer = teams.iter().flat_map(|team| cells.clone().map(|cell| [team, &[cell][..]].concat()));
            teams = longer.filter(|team| team.is_sorted()).collect();
        }
        let on_ghosts = |team: &[Cell]| cells.clone().map(|cell| team.contains(&cell).then_some(0)).collect();
        let rounds = teams.iter().map(|team| (team.clone(), on_ghosts(team))).collect();
        let mut game = Self { rules, rounds };
        let number = |mut team: Vec<Cell>| {
            team.sort_unstable();
            teams.binary_search(&team).expect("every sorted placement is listed")
        };
        let moves: Vec<Vec<usize>> = teams
            .iter()
            .map(|team| team_moves(board, rules, team).into_iter().map(number).collect())
            .collect();
        for round in 1.. {
            let trapped: Vec<Vec<bool>> = (teams.iter())
                .map(|team| cells.clone().map(|pacman| game.after(board, team, pacman).is_some()).collect())
                .collect();
            let mut grew = false;
            for (row, moves) in game.rounds.values_mut().zip(&moves) {
                for (pacman, rounds) in row.iter_mut().enumerate() {
                    if rounds.is_none() && moves.iter().any(|&to| trapped[to][pacman]) {
                        (*rounds, grew) = (Some(round), true);
                    }
                }
            }
            if !grew {
                break;
            }
        }
        game
    }

    pub fn rounds(&self, ghosts: &[Cell], pacman: Cell) -> Option<u32> {
        let mut team = ghosts.to_vec();
        team.sort_unstable();
        self.rounds[&team][pacman as usize]
    }

    /// The further rounds that Pac-Man lasts when it is his turn.
    pub fn after(&self, board: &Board, ghosts: &[Cell], pacman: Cell) -> Option<u32> {
        if ghosts.contains(&pacman) {
            return Some(0);
        }
        let moves = self.rules.pacman_moves(board, ghosts, pacman);
        moves.into_iter().try_fold(0, |most, to| Some(most.max(self.rounds(ghosts, to)?)))
    }

    /// The capture time, and the first placement that achieves it.
    pub fn best(&self) -> Option<(u32, Vec<Cell>)> {
        let worst = |row: &[Option<u32>]| row.iter().try_fold(0, |most, &rounds| Some(most.max(rounds?)));
        self.rounds.iter().filter_map(|(team, row)| Some((worst(row)?, team.clone()))).min()
    }
}

/// Every placement that the ghosts can reach in one turn, in their own order.
pub fn team_moves(board: &Board, rules: Rules, ghosts: &[Cell]) -> Vec<Vec<Cell>> {
    let mut moves = vec![ghosts.to_vec()];
    for (ghost, &cell) in ghosts.iter().enumerate() {
        for index in 0..if rules.lazy { 1 } else { moves.len() } {
            for to in board.neighbours(cell) {
                let mut moved = moves[index].clone();
                moved[ghost] = to;
                moves.push(moved);
            }
        }
    }
    moves
}
