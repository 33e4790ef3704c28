//! What a valid certificate has shown, and the sentences that say just that.

use super::board::{StoredShape, bears_out_name};
use super::evasion::EvasionFact;
use super::format::Claim;
use super::proof;
use crate::base::words::{counted, listed};
use crate::board::{Board, Shape, graph6};
use crate::chase::Rules;
use crate::strategy::{BUNDLED, Strategy};

/// The most vertices of a graph whose code fits on a line.
const MAX_IN_GRAPH6: u32 = 35;

/// A claim that has passed its check.
#[derive(Debug)]
pub struct Established {
    /// Absent for a proof, which is about every size.
    pub board: Option<Board>,
    /// Absent for a solved game.
    pub strategy: Option<Strategy>,
    pub rules: Rules,
    /// The starts of a strategy, in words.
    pub starts: Option<String>,
    pub fact: Fact,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    /// `ranked_states` may include states that no play reaches.
    Captures {
        rounds: u32,
        ranked_states: u64,
    },
    /// The figures are those of one play, which need not be the shortest.
    Escapes {
        start: String,
        stem_rounds: u64,
        loop_rounds: u64,
    },
    Illegal {
        start: String,
        stem_rounds: u64,
        why: String,
    },
    /// A verdict on a strategy of Pac-Man's.
    Evasion(EvasionFact),
    Solved(Claim),
    Proved(proof::Established),
}

impl Established {
    /// Whether the certificate is about this very board: the same cells, in the same order and with the same names.
    pub fn is_about(&self, board: &Board) -> bool {
        self.board.as_ref().is_some_and(|own| StoredShape::from(own) == StoredShape::from(board))
    }

    /// Whether the board is the one that its name stands for. Any other name is only a label.
    pub fn board_has_its_name(&self) -> bool {
        let is_code = |board: &Board| self.graph6().is_some_and(|code| code == board.name());
        self.board.as_ref().is_none_or(|board| bears_out_name(board) == Some(true) || is_code(board))
    }

    /// The board in graph6, if it is a graph small enough to be told by that.
    pub fn graph6(&self) -> Option<String> {
        let is_small_graph =
            |board: &&Board| matches!(board.shape(), Shape::Graph(_)) && board.cells() <= MAX_IN_GRAPH6;
        self.board.as_ref().filter(is_small_graph).map(graph6::encode)
    }

    /// Whether the strategy is the bundled one of its name. Any other name is only a label.
    pub fn strategy_has_its_name(&self) -> bool {
        self.strategy.as_ref().is_some_and(|own| BUNDLED.contains(&(own.name(), own.source())))
    }

    /// All that has been shown of the board, the strategy, the rules and the starts.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = match &self.fact {
            Fact::Captures { rounds: 0, .. } => {
                vec!["Pac-Man has no free cell to start on, so he is caught in 0 rounds.".into()]
            }
            Fact::Captures { rounds, .. } => vec![
                "From every one of these starts, every move is legal and every play ends in capture.".into(),
                format!("The longest chase takes exactly {}.", counted(*rounds, "round")),
            ],
            Fact::Escapes { start, stem_rounds, loop_rounds } => vec![
                format!("Pac-Man can last for ever from the start with {start}."),
                format!(
                    "After {} he is on a loop of {}.",
                    counted(*stem_rounds, "round"),
                    counted(*loop_rounds, "round")
                ),
            ],
            Fact::Illegal { start, stem_rounds, why } => vec![
                format!("Pac-Man can bring about an illegal move from the start with {start}."),
                format!("In round {}, {why}.", stem_rounds + 1),
            ],
            Fact::Solved(answer) => {
                self.board.as_ref().map(|board| solved(answer, board)).unwrap_or_default()
            }
            Fact::Evasion(fact) => fact.sentences(),
            Fact::Proved(theorem) => theorem.sentences(),
        };
        if self.board.as_ref().is_some_and(Board::is_plane) {
            sentences.push(
                "This is the game on the torus: ghosts are counted for each tile, and all tiles move alike."
                    .into(),
            );
        }
        sentences
    }

    /// What a reader might take to have been shown, and has not.
    pub fn left_open(&self) -> Option<&'static str> {
        match &self.fact {
            Fact::Captures { .. } => Some("Lemmas, the count of reachable states, and other boards."),
            Fact::Escapes { .. } => {
                Some("Lemmas, and all other plays: one may be shorter, or reach an illegal move.")
            }
            Fact::Illegal { .. } => Some("All other plays: one may be shorter."),
            Fact::Evasion(fact) => Some(fact.left_open()),
            Fact::Solved(Claim { placement: None, .. }) => Some("Whether more ghosts win."),
            Fact::Solved(Claim { fewest: true, capture_time: None, .. }) => Some("The capture time."),
            Fact::Solved(Claim { fewest: false, capture_time: None, .. }) => {
                Some("The capture time, and whether fewer ghosts win.")
            }
            Fact::Solved(Claim { fewest: false, .. }) => Some("Whether fewer ghosts win."),
            Fact::Solved(_) | Fact::Proved(_) => None,
        }
    }
}

fn solved(answer: &Claim, board: &Board) -> Vec<String> {
    let ghosts = counted(answer.ghosts, "ghost");
    let Some(placement) = &answer.placement else {
        return vec![format!(
            "Pac-Man can last for ever against {ghosts}, wherever they start and however they play."
        )];
    };
    let mut cells: Vec<String> = placement.iter().take(12).map(|&cell| board.label(cell)).collect();
    if placement.len() > cells.len() {
        cells.push(format!("{} more", placement.len() - cells.len()));
    }
    let spare = if placement.len() < answer.ghosts as usize { ", with the others anywhere" } else { "" };
    let mut sentences =
        vec![format!("{ghosts} can always catch Pac-Man, starting on {}{spare}.", listed(&cells))];
    if answer.fewest {
        sentences.push(format!("No fewer can, so the cop number is {}.", answer.ghosts));
    }
    if let Some(rounds) = answer.capture_time {
        sentences.push(format!(
            "The capture time is exactly {}: no placement and no play is faster.",
            counted(rounds, "round")
        ));
    }
    sentences
}
