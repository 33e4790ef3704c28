//! Applies one relation between bits to many rows: Pac-Man's step, or a symmetry of the board.
//!
//! On a lattice the pairs of the relation lie on a few diagonals, and each diagonal is a shift and a mask. Any
//! other relation is applied to 512 rows at once, transposed so that each bit becomes a vector.

use super::Tuning;
use super::vectors::Vectors;

/// The rows that are transposed together.
pub const BATCH: usize = 512;

/// Shifts go through this many words at a time, which stay in the first-level cache.
const STRETCH: usize = 256;

/// Vectors from one transposed block to the next. The 65th is padding that keeps the blocks out of each other's cache
/// sets.
const BLOCK: usize = 65;

type Lanes = [u64; BATCH / 64];

/// Sets each bit of a row to the OR of the bits that it is related to.
#[derive(Debug)]
pub struct Relation {
    words: usize,
    vectors: Vectors,
    method: Method,
}

#[derive(Debug)]
enum Method {
    /// For each distance from a bit to its source, the bits that have such a source, repeated for a stretch of rows.
    Shifts(Vec<(isize, Vec<u64>)>),
    /// The sources of bit `b` are `sources[starts[b]..starts[b + 1]]`, as places among the transposed blocks.
    Transposed { starts: Vec<usize>, sources: Vec<u32> },
}

impl Relation {
    /// The relation with these pairs of a bit and its source, on rows of `words` words.
    pub fn new(words: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone, tuning: &Tuning) -> Self {
        let method = Self::shifts(words, pairs.clone(), tuning.most_shifts).unwrap_or_else(|| {
            let mut starts = vec![0; 64 * words + 1];
            for (bit, _) in pairs.clone() {
                starts[bit as usize] += 1;
            }
            for bit in 1..starts.len() {
                starts[bit] += starts[bit - 1];
            }
            let mut sources = vec![0; starts[64 * words]];
            for (bit, source) in pairs {
                starts[bit as usize] -= 1;
                sources[starts[bit as usize]] = source + source / 64;
            }
            Method::Transposed { starts, sources }
        });
        Self { words, vectors: tuning.vectors, method }
    }

    fn shifts(words: usize, pairs: impl Iterator<Item = (u32, u32)>, most: usize) -> Option<Method> {
        let mut shifts: Vec<(isize, Vec<u64>)> = Vec::new();
        for (bit, source) in pairs {
            let distance = source as isize - bit as isize;
            let index = shifts.iter().position(|shift| shift.0 == distance).unwrap_or(shifts.len());
            if index == most {
                return None;
            }
            if index == shifts.len() {
                shifts.push((distance, vec![0; words]));
            }
            shifts[index].1[bit as usize / 64] |= 1 << (bit % 64);
        }
        for (_, mask) in &mut shifts {
            *mask = mask.repeat(STRETCH.div_ceil(words));
        }
        Some(Method::Shifts(shifts))
    }

    /// An upper bound on [`Self::bytes`] for a relation of `pairs` pairs.
    pub fn most_bytes(words: usize, pairs: usize, tuning: &Tuning) -> usize {
        (8 * tuning.most_shifts * STRETCH.next_multiple_of(words)).max(8 * (64 * words + 1) + 4 * pairs)
    }

    pub fn bytes(&self) -> usize {
        match &self.method {
            Method::Shifts(shifts) => shifts.iter().map(|(_, mask)| size_of_val(&mask[..])).sum(),
            Method::Transposed { starts, sources } => size_of_val(&starts[..]) + size_of_val(&sources[..]),
        }
    }

    /// How many rows it is best to hand to [`Self::apply`].
    pub fn batch(&self) -> usize {
        match self.method {
            Method::Shifts(_) => STRETCH.div_ceil(self.words).min(BATCH),
            Method::Transposed { .. } => BATCH,
        }
    }

    /// The words of scratch space that [`Self::apply`] needs.
    pub fn scratch(words: usize) -> usize {
        (words + 1) * BLOCK * size_of::<Lanes>() / 8
    }

    /// Replaces each of up to [`BATCH`] rows by its image.
    pub fn apply(&self, rows: &mut [u64], scratch: &mut [u64]) {
        self.vectors.run(
            #[inline(always)]
            || match &self.method {
                Method::Shifts(shifts) => {
                    for stretch in rows.chunks_mut(STRETCH.next_multiple_of(self.words)) {
                        shift(stretch, self.words, shifts, scratch);
                    }
                }
                Method::Transposed { starts, sources } => {
                    transposed(rows, self.words, starts, sources, scratch)
                }
            },
        );
    }
}

#[inline(always)]
fn shift(rows: &mut [u64], words: usize, shifts: &[(isize, Vec<u64>)], scratch: &mut [u64]) {
    // Whatever a shift brings in from the margin or from the next row is masked away.
    let margin = words.next_multiple_of(8);
    scratch[margin..][..rows.len()].copy_from_slice(rows);
    if shifts.is_empty() {
        rows.fill(0);
    }
    for (pass, shifts) in shifts.chunks(5).enumerate() {
        let kept = if pass == 0 { 0 } else { u64::MAX };
        match shifts.len() {
            1 => add_shifts::<1>(rows, kept, shifts, scratch, margin),
            2 => add_shifts::<2>(rows, kept, shifts, scratch, margin),
            3 => add_shifts::<3>(rows, kept, shifts, scratch, margin),
            4 => add_shifts::<4>(rows, kept, shifts, scratch, margin),
            _ => add_shifts::<5>(rows, kept, shifts, scratch, margin),
        }
    }
}

/// ORs `COUNT` shifts of the copy in `scratch` into the `kept` bits of `rows`, in one pass.
#[inline(always)]
fn add_shifts<const COUNT: usize>(
    rows: &mut [u64],
    kept: u64,
    shifts: &[(isize, Vec<u64>)],
    scratch: &[u64],
    margin: usize,
) {
    let length = rows.len();
    let mut parts = [(&scratch[..length], &scratch[..length], &scratch[..length], 0); COUNT];
    for (part, (distance, mask)) in parts.iter_mut().zip(&shifts[..COUNT]) {
        let from = &scratch[margin.wrapping_add_signed(distance.div_euclid(64))..];
        *part = (&from[..length], &from[1..][..length], &mask[..length], distance.rem_euclid(64) as u32);
    }
    for at in 0..length {
        let mut word = rows[at] & kept;
        for (low, high, mask, bits) in parts {
            word |= (low[at] >> bits | high[at] << 1 << (63 - bits)) & mask[at];
        }
        rows[at] = word;
    }
}

#[inline(always)]
fn transposed(rows: &mut [u64], words: usize, starts: &[usize], sources: &[u32], scratch: &mut [u64]) {
    let (blocks, image) = scratch.as_chunks_mut::<{ BATCH / 64 }>().0.split_at_mut(words * BLOCK);
    let image = &mut image[..64];
    for (word, block) in blocks.chunks_exact_mut(BLOCK).enumerate() {
        let block = block[..64].as_flattened_mut();
        for (lane, row) in block.iter_mut().zip(rows.chunks_exact(words)) {
            *lane = row[word];
        }
        transpose(block);
    }
    for word in 0..words {
        for (lanes, range) in image.iter_mut().zip(starts[64 * word..].windows(2)) {
            let mut any = Lanes::default();
            for &source in &sources[range[0]..range[1]] {
                let source = &blocks[source as usize];
                any = std::array::from_fn(|lane| any[lane] | source[lane]);
            }
            *lanes = any;
        }
        let image = image.as_flattened_mut();
        transpose(image);
        for (lane, row) in image.iter().zip(rows.chunks_exact_mut(words)) {
            row[word] = *lane;
        }
    }
}

/// Transposes eight interleaved matrices of 64 by 64 bits.
#[inline(always)]
fn transpose(block: &mut [u64]) {
    let block: &mut [u64; BATCH] = block.try_into().expect("a block holds one word of each row");
    swap_corners::<32>(block);
    swap_corners::<16>(block);
    swap_corners::<8>(block);
    swap_corners::<4>(block);
    swap_corners::<2>(block);
    swap_corners::<1>(block);
}

/// In every square of side `2 * SIDE`, swaps the two quarters that lie off the diagonal.
#[inline(always)]
fn swap_corners<const SIDE: usize>(block: &mut [u64; BATCH]) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in block.chunks_exact_mut(2 * SIDE * BATCH / 64) {
        let (top, bottom) = square.split_at_mut(SIDE * BATCH / 64);
        for (top, bottom) in top.iter_mut().zip(bottom) {
            let differ = (*top >> SIDE ^ *bottom) & low_halves;
            *bottom ^= differ;
            *top ^= differ << SIDE;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded(40))]

        #[test]
        fn shifts_and_transposition_agree_with_a_loop_over_the_pairs(
            words in 1..20_usize, count in 1..=BATCH, seed: u64,
        ) {
            let mut random = fastrand::Rng::with_seed(seed);
            let bits = 0..64 * words as u32;
            let pairs: Vec<_> = (0..30).map(|_| (random.u32(bits.clone()), random.u32(bits.clone()))).collect();
            let rows: Vec<u64> = (0..count * words).map(|_| random.u64(..)).collect();
            let mut expected = vec![0; rows.len()];
            for (image, row) in expected.chunks_mut(words).zip(rows.chunks(words)) {
                for &(bit, source) in &pairs {
                    image[bit as usize / 64] |= (row[source as usize / 64] >> (source % 64) & 1) << (bit % 64);
                }
            }
            for vectors in Vectors::available() {
                for most_shifts in [0, 30] {
                    let tuning = Tuning { vectors, most_shifts, ..Tuning::one_thread() };
                    let mut image = rows.clone();
                    let relation = Relation::new(words, pairs.iter().copied(), &tuning);
                    relation.apply(&mut image, &mut vec![u64::MAX; Relation::scratch(words)]);
                    prop_assert_eq!(&image, &expected);
                }
            }
        }
    }
}
