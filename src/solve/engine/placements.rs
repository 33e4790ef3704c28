//! Numbers for the placements of interchangeable ghosts.
//!
//! A placement is a sorted list of ordinals. Placements are numbered by their last ordinal first (colexicographic
//! order), so those on the first `n` ordinals come before all others, whatever the size of the board.

use smallvec::SmallVec;

pub type Placement = SmallVec<[u32; 8]>;

/// How many placements of `ghosts` there are on `ordinals` ordinals, saturating.
pub fn count(ordinals: usize, ghosts: usize) -> u128 {
    if ordinals == 0 {
        return (ghosts == 0).into();
    }
    let (few, many) = (ghosts.min(ordinals - 1) as u128, ghosts.max(ordinals - 1) as u128);
    (1..=few).try_fold(1_u128, |count, i| Some(count.checked_mul(many + i)? / i)).unwrap_or(u128::MAX)
}

/// The numbering of placements up to some size.
#[derive(Debug)]
pub struct Numbering {
    stride: usize,
    counts: Vec<usize>,
}

impl Numbering {
    pub fn new(ordinals: usize, ghosts: usize) -> Self {
        let stride = ordinals + 1;
        let mut counts = vec![1_usize; stride * (ghosts + 1)];
        for at in stride..counts.len() {
            counts[at] =
                if at % stride == 0 { 0 } else { counts[at - 1].saturating_add(counts[at - stride]) };
        }
        Self { stride, counts }
    }

    /// How many placements of `ghosts` there are on the first `ordinals` ordinals.
    #[inline(always)]
    pub fn count(&self, ordinals: usize, ghosts: usize) -> usize {
        self.counts[ghosts * self.stride + ordinals]
    }

    #[inline]
    pub fn number(&self, placement: &[u32]) -> usize {
        placement.iter().zip(1..).map(|(&ordinal, ghosts)| self.count(ordinal as usize, ghosts)).sum()
    }
}

/// Steps to the placement with the next number.
#[inline(always)]
pub fn advance(placement: &mut [u32]) {
    for at in 0..placement.len() {
        if placement.get(at + 1).is_none_or(|&next| placement[at] < next) {
            placement[at] += 1;
            return;
        }
        placement[at] = 0;
    }
}

/// The first placement of `ghosts` whose last ordinal is `last`.
pub fn first_with(last: usize, ghosts: usize) -> Placement {
    (1..=ghosts).map(|ghost| if ghost == ghosts { last as u32 } else { 0 }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placements_are_numbered_in_the_order_that_they_are_listed() {
        let numbering = Numbering::new(5, 3);
        let mut placement = first_with(0, 3);
        for number in 0..35 {
            assert!(placement.is_sorted());
            assert_eq!(numbering.number(&placement), number);
            advance(&mut placement);
        }
        assert_eq!(placement, first_with(5, 3));
        assert_eq!((numbering.count(5, 3), count(5, 3)), (35, 35));
    }

    #[test]
    fn counting_placements_neither_overflows_nor_takes_long() {
        assert_eq!(count(1 << 31, u32::MAX as usize), u128::MAX);
        assert_eq!(count(2, u32::MAX as usize), 1 << 32);
        assert_eq!((count(0, 0), count(0, 1), count(7, 0)), (1, 0, 1));
    }
}
