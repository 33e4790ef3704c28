//! Two quick ways to settle a game without a table: dismantling, and a dominating set.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Cell, Graph};
use crate::chase::Rules;

/// What it says about these rules that the ghosts win, or lose, against a Pac-Man who may stay and takes one step.
///
/// Having to move can only hurt him, and speed can only help him.
pub fn carried_over(ghosts_win: bool, rules: Rules) -> Option<bool> {
    let holds = if ghosts_win { rules.pacman_speed == 1 } else { !rules.pacman_must_move };
    holds.then_some(ghosts_win)
}

/// The vertices that remain once no corner is left. One ghost wins the standard game exactly if one remains.
///
/// A corner is a vertex whose every move is also a move of some neighbour. On some dense graphs the table is the
/// faster way, so this gives up after a few visits to each edge.
pub fn dismantled(graph: &Graph) -> Option<Vec<Cell>> {
    let size = graph.vertices() as usize;
    let mut effort = 64 * (size + graph.edges().count());
    let (mut removed, mut queued) = (vec![false; size], vec![true; size]);
    let mut queue: std::collections::VecDeque<Cell> = (0..graph.vertices()).collect();
    let mut around = Vec::new();
    while let Some(vertex) = queue.pop_front() {
        queued[vertex as usize] = false;
        around.clear();
        around.extend(graph.neighbours(vertex).iter().filter(|&&next| !removed[next as usize]));
        effort = effort.checked_sub(graph.neighbours(vertex).len())?;
        for &cover in &around {
            let covered = |next: &Cell| *next == cover || graph.neighbours(cover).binary_search(next).is_ok();
            let count = around.iter().take_while(|next| covered(next)).count();
            effort = effort.checked_sub(count)?;
            if count == around.len() {
                removed[vertex as usize] = true;
                queue.extend(
                    around.iter().filter(|&&next| !std::mem::replace(&mut queued[next as usize], true)),
                );
                break;
            }
        }
    }
    Some((0..graph.vertices()).filter(|&vertex| !removed[vertex as usize]).collect())
}

/// Cells such that every other cell is next to one of them, chosen greedily. Ghosts on them win in one round.
pub fn dominating_set(graph: &Graph) -> Vec<Cell> {
    let closed = |cell: Cell| graph.neighbours(cell).iter().copied().chain([cell]);
    let mut covered = vec![false; graph.vertices() as usize];
    let mut gains: Vec<usize> = (0..graph.vertices()).map(|cell| closed(cell).count()).collect();
    let mut heap: BinaryHeap<_> = gains.iter().copied().zip((0..graph.vertices()).map(Reverse)).collect();
    let mut chosen = Vec::new();
    while let Some((listed, Reverse(cell))) = heap.pop() {
        match gains[cell as usize] {
            0 => {}
            gain if gain < listed => heap.push((gain, Reverse(cell))),
            _ => {
                chosen.push(cell);
                for next in closed(cell).filter(|&next| !std::mem::replace(&mut covered[next as usize], true))
                {
                    closed(next).for_each(|other| gains[other as usize] -= 1);
                }
            }
        }
    }
    chosen
}
