//! Brings the halo of the main table up to date, applying to each row the symmetry that maps it from its source.

use std::marker::PhantomData;

use super::Tuning;
use super::layout::HaloSources;
use super::plan::Plan;
use super::relation::{BATCH, Relation};
use super::symmetry::Symmetries;
use super::vectors::{Vectors, copy_row, gather};
use super::workers::Workers;
use crate::base::{Budget, Lease, Limit};
use crate::solve::bit_layout::BitLayout;

#[derive(Debug)]
pub struct Halo {
    sources: HaloSources,
    /// What each symmetry does to a row. The identity has none.
    permutations: Vec<Option<Relation>>,
    words: usize,
    vectors: Vectors,
    _lease: Lease,
}

impl Halo {
    pub fn new(
        bit_layout: &BitLayout,
        plan: &Plan,
        symmetries: &Symmetries,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let used = Some(symmetries).filter(|_| !plan.generators.is_empty());
        let sources = HaloSources::new(&plan.order, &plan.numbering, &plan.layout, used, budget)?;
        let (mut permutations, mut lease, mut bytes) = (vec![None], budget.lease(), 0);
        let bit = |ordinal: u32| bit_layout.bit(plan.order.cells[ordinal as usize]);
        for image in &symmetries.images[1..] {
            budget.check_time()?;
            let pairs = (0..).zip(image.iter()).map(|(ordinal, &image)| (bit(ordinal), bit(image)));
            let permutation = Relation::new(bit_layout.words(), pairs, tuning);
            bytes += permutation.bytes();
            lease.cover(bytes)?;
            permutations.push(Some(permutation));
        }
        Ok(Self { sources, permutations, words: bit_layout.words(), vectors: tuning.vectors, _lease: lease })
    }

    #[allow(unsafe_code)]
    pub fn refresh(&self, own: &[u64], halo: &mut [u64], workers: &mut Workers) -> Result<(), Limit> {
        let (words, sources) = (self.words, &self.sources.rows);
        if self.sources.by_symmetry.is_empty() {
            let jobs = halo.chunks_mut(16 * BATCH * words).zip(sources.chunks(16 * BATCH));
            return workers.share(jobs, |(halo, sources), _| {
                gather(halo, own, words, sources);
                Ok(())
            });
        }
        let halo = Scatter { start: halo.as_mut_ptr(), length: halo.len(), borrow: PhantomData };
        let lists = self.sources.by_symmetry.iter().zip(&self.permutations);
        let jobs =
            lists.flat_map(|(rows, permutation)| rows.chunks(BATCH).map(move |rows| (rows, permutation)));
        workers.share(jobs, |(rows, permutation), worker| {
            let scratch = &mut worker.scratch;
            let size = permutation.as_ref().map_or(BATCH / 16, Relation::batch);
            for rows in rows.chunks(size) {
                let batch = &mut scratch.open[..rows.len() * words];
                self.vectors.run(
                    #[inline(always)]
                    || {
                        for (target, &row) in batch.chunks_exact_mut(words).zip(rows) {
                            copy_row(target, &own[sources[row as usize] as usize * words..][..words]);
                        }
                    },
                );
                if let Some(permutation) = permutation {
                    permutation.apply(batch, &mut scratch.relation);
                }
                for (&row, image) in rows.iter().zip(batch.chunks_exact(words)) {
                    // SAFETY: `HaloSources::new` lists each row of the halo once, under one symmetry, and each
                    // stretch of a list is one job. So no other thread touches this row.
                    unsafe { halo.write(row as usize * words, image) };
                }
            }
            Ok(())
        })
    }
}

/// A slice in which several threads write scattered rows. Rows with one symmetry are not next to each other.
struct Scatter<'a> {
    start: *mut u64,
    length: usize,
    borrow: PhantomData<&'a mut [u64]>,
}

#[allow(unsafe_code)]
// SAFETY: the only access is `write`, whose callers promise to keep to different words.
unsafe impl Sync for Scatter<'_> {}

#[allow(unsafe_code)]
impl Scatter<'_> {
    /// # Safety
    /// No other thread may write these words meanwhile.
    #[inline]
    unsafe fn write(&self, at: usize, words: &[u64]) {
        assert!(at + words.len() <= self.length);
        // SAFETY: the words are inside the borrowed slice, which `words` is no part of, and they are ours alone.
        unsafe { std::ptr::copy_nonoverlapping(words.as_ptr(), self.start.add(at), words.len()) };
    }
}
