//! Nim and its variants: a move changes one of several heaps.

use super::heap_rule::{HeapRule, HeapValues};
use super::{Impartial, MAX_LISTED, MisereTheorem, Position, list_move};
use crate::base::{Budget, Limit};

#[derive(Debug)]
pub struct Nim {
    pub heaps: Vec<u64>,
    pub values: HeapValues,
}

impl Nim {
    pub fn new(heaps: Vec<u64>, rule: HeapRule, budget: &Budget) -> Result<Self, Limit> {
        let values = HeapValues::new(rule, heaps.iter().copied().max().unwrap_or(0), budget)?;
        Ok(Self { heaps, values })
    }

    /// The options of `heap` that have the Grundy value `value`.
    fn options_to(&self, heap: u64, value: u64) -> Box<dyn Iterator<Item = (u64, u64)> + '_> {
        let HeapValues { rule, period, .. } = &self.values;
        if let HeapRule::Octal(_) = rule {
            // The values of splits repeat with the period. If one beyond its start matches, these fill the list.
            let most_split =
                period.map_or(u64::MAX, |period| period.start + period.length * (MAX_LISTED as u64 + 2));
            let has_value = move |&(a, b): &(u64, u64)| self.values.of(a) ^ self.values.of(b) == value;
            return Box::new(rule.options(heap, most_split).filter(has_value));
        }
        // Under the other rules values never fall as heaps grow, so bisection finds the first heap with this one.
        let (mut low, mut high) = (0, rule.bound(heap));
        while low < high {
            let middle = low.midpoint(high);
            if self.values.of(middle) < value { low = middle + 1 } else { high = middle }
        }
        Box::new(
            (low..rule.bound(heap))
                .take_while(move |&left| self.values.of(left) == value)
                .map(|left| (left, 0)),
        )
    }
}

fn replaced(heaps: &[u64], index: usize, (left, split): (u64, u64)) -> Position {
    let mut heaps = heaps.to_vec();
    heaps[index] = left;
    if split > 0 {
        heaps.insert(index + 1, split);
    }
    heaps
}

impl Impartial for Nim {
    fn start(&self) -> Position {
        self.heaps.clone()
    }

    fn each_move(&self, heaps: &[u64], each: &mut dyn FnMut(Position)) {
        for (index, &heap) in heaps.iter().enumerate() {
            self.values.rule.options(heap, u64::MAX).for_each(|left| each(replaced(heaps, index, left)));
        }
    }

    fn canonical(&self, mut heaps: Position) -> Position {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        heaps
    }

    fn size(&self) -> (u128, u128) {
        let matches: u128 = self.heaps.iter().copied().map(u128::from).sum();
        let lists = self.heaps.iter().fold(1_u128, |lists, &heap| lists.saturating_mul(u128::from(heap) + 1));
        match &self.values.rule {
            // The partitions of the numbers up to n are fewer than 1.5^n, but for the first few.
            rule @ HeapRule::Octal(digits) if rule.splits() => {
                (1.5_f64.powf(matches as f64) as u128, matches * digits.len() as u128)
            }
            HeapRule::Octal(digits) => (lists, (self.heaps.len() * digits.len()).max(1) as u128),
            _ => (lists, matches),
        }
    }

    fn theorem(&self) -> Option<&'static str> {
        Some(match self.values.rule {
            HeapRule::Nim => "Bouton's theorem (the Grundy value is the exclusive or of the heaps)",
            _ => "the Sprague-Grundy theorem (the Grundy value is the exclusive or of the heaps' values)",
        })
    }

    fn grundy(&self, heaps: &[u64]) -> u64 {
        heaps.iter().fold(0, |sum, &heap| sum ^ self.values.of(heap))
    }

    fn moves_to(&self, value: u64, budget: &Budget) -> Result<Vec<Position>, Limit> {
        let (change, mut moves) = (self.grundy(&self.heaps) ^ value, Vec::new());
        // No move keeps the Grundy value.
        for (index, &heap) in self.heaps.iter().enumerate().filter(|_| change != 0) {
            budget.check_time()?;
            for left in self.options_to(heap, self.values.of(heap) ^ change) {
                if !list_move(&mut moves, replaced(&self.heaps, index, left), budget)? {
                    return Ok(moves);
                }
            }
        }
        Ok(moves)
    }

    fn misere(&self) -> Option<&dyn MisereTheorem> {
        (self.values.rule == HeapRule::Nim).then_some(self)
    }
}

/// Bouton's rule: play as usual, but leave an odd number of heaps when none has more than one match.
impl MisereTheorem for Nim {
    fn wins(&self, heaps: &[u64]) -> bool {
        (self.grundy(heaps) != 0) != heaps.iter().all(|&heap| heap <= 1)
    }

    fn winning_moves(&self) -> Vec<Position> {
        let sum = self.grundy(&self.heaps);
        let moves = self.heaps.iter().enumerate().flat_map(|(index, &heap)| {
            let sizes = [heap ^ sum, heap ^ sum ^ 1].into_iter().filter(move |&left| left < heap);
            sizes.map(move |left| replaced(&self.heaps, index, (left, 0)))
        });
        moves.filter(|next| !self.wins(next)).collect()
    }
}
