//! The ghosts' turn: Pac-Man is safe where he is safe after every move of theirs.
//!
//! The ghosts move one at a time (Petr, Portier and Versteegen), starting with the one on the greatest ordinal. ANDing
//! the slabs of the ordinals that it can reach leaves a table for one ghost fewer, and the same step is repeated on
//! that table. Ghosts that have moved are interchangeable, and so are ghosts that have not, but the two groups stay
//! apart.

use std::ops::Range;

use super::layout::{HaloSources, Layout, Slab, View};
use super::order::CellOrder;
use super::placements::Numbering;
use super::tasks::Task;
use super::vectors::{AlignedWords, Vectors, gather, intersect, with_lanes};
use super::workers::Workers;
use crate::base::{Budget, Limit};

/// Slabs are ANDed this many words at a time, so that the result stays in the first-level cache.
const STRETCH: usize = 1024;

/// What the turn needs to know. `inner` is indexed by the number of ghosts, less one.
pub struct GhostTurn<'a> {
    pub order: &'a CellOrder,
    pub numbering: &'a Numbering,
    pub inner: &'a [(Layout, HaloSources)],
    pub words: usize,
    pub lazy: bool,
    pub vectors: Vectors,
    pub budget: &'a Budget,
}

/// Space for the table of the ghosts that have still to move.
#[derive(Debug)]
pub struct InnerTable {
    own: AlignedWords,
    halo: AlignedWords,
}

impl InnerTable {
    pub fn new(layout: &Layout, words: usize, budget: &Budget) -> Result<Self, Limit> {
        let table = |rows: usize| AlignedWords::zeroed(rows * words, budget);
        Ok(Self { own: table(layout.own_rows)?, halo: table(layout.halo_rows)? })
    }
}

/// Where in a slab the target words start, and whether their old value is overwritten or ANDed in.
#[derive(Clone, Copy)]
enum Target {
    Fresh(usize),
    Kept(usize),
}

impl GhostTurn<'_> {
    /// Writes the safe cells for the own rows of the slab of `ordinal`. `levels` has an inner table for each ghost but
    /// one.
    pub fn slab(
        &self,
        layout: &Layout,
        table: View<'_>,
        ordinal: usize,
        safe: &mut [u64],
        levels: &mut [InnerTable],
    ) -> Result<(), Limit> {
        self.budget.check_time()?;
        let Some((level, deeper)) = levels.split_last_mut() else {
            self.intersect_slabs(layout, table, self.order.near(ordinal), Target::Fresh(0), safe);
            return Ok(());
        };
        let rest = &mut level.own[..self.rest_words(layout, ordinal)];
        self.intersect_slabs(layout, table, self.first_moves(ordinal), Target::Fresh(0), rest);
        if layout.ghosts == 2 {
            self.vectors.run(
                #[inline(always)]
                || with_lanes!(self.words, LANES => self.last_ghost::<LANES>(rest, safe)),
            );
        } else {
            for (halo, sources) in self.halo_parts(layout, ordinal, &mut level.halo) {
                gather(halo, rest, self.words, sources);
            }
            self.others(layout, View { own: rest, halo: &level.halo }, 0..ordinal + 1, safe, deeper)?;
        }
        self.lazy_moves(layout, table, ordinal, 0, safe);
        Ok(())
    }

    /// The first half of [`Self::slab`] for three ghosts or more, on all threads: moves the ghost on `ordinal`.
    pub fn begin_slab<'a>(
        &self,
        layout: &Layout,
        table: View<'_>,
        ordinal: usize,
        level: &'a mut InnerTable,
        workers: &mut Workers,
    ) -> Result<View<'a>, Limit> {
        let rest = &mut level.own[..self.rest_words(layout, ordinal)];
        workers.share(
            (0..).step_by(16 * STRETCH).zip(rest.chunks_mut(16 * STRETCH)),
            |(start, part), _| {
                self.intersect_slabs(layout, table, self.first_moves(ordinal), Target::Fresh(start), part);
                Ok(())
            },
        )?;
        workers.share(self.halo_parts(layout, ordinal, &mut level.halo), |(halo, sources), _| {
            gather(halo, rest, self.words, sources);
            Ok(())
        })?;
        Ok(View { own: rest, halo: &level.halo })
    }

    /// The second half, for the part of a slab that `task` covers. `rest` is what [`Self::begin_slab`] gave.
    pub fn end_slab(
        &self,
        layout: &Layout,
        [table, rest]: [View<'_>; 2],
        task: &Task,
        safe: &mut [u64],
        levels: &mut [InnerTable],
    ) -> Result<(), Limit> {
        let ordinal = task.leaders[0] as usize;
        self.others(layout, rest, task.seconds.clone(), safe, levels)?;
        self.lazy_moves(layout, table, ordinal, task.rows.start - layout.slabs[ordinal].own.start, safe);
        Ok(())
    }

    /// The size of the table that is left once the ghost on `ordinal` has moved.
    fn rest_words(&self, layout: &Layout, ordinal: usize) -> usize {
        self.numbering.count(self.order.reach[ordinal] as usize, layout.ghosts - 1) * self.words
    }

    /// Where the ghost on `ordinal` may go before the others choose. A lazy ghost stays here, and [`Self::lazy_moves`]
    /// adds its own steps.
    fn first_moves(&self, ordinal: usize) -> &[u32] {
        let near = self.order.near(ordinal);
        if self.lazy { &near[..1] } else { near }
    }

    /// Adds the moves in which only the ghost on `ordinal` moves, for the rows of its slab from `first_row` on.
    fn lazy_moves(
        &self,
        layout: &Layout,
        table: View<'_>,
        ordinal: usize,
        first_row: usize,
        safe: &mut [u64],
    ) {
        if self.lazy {
            self.intersect_slabs(
                layout,
                table,
                &self.order.near(ordinal)[1..],
                Target::Kept(first_row * self.words),
                safe,
            );
        }
    }

    /// Moves the other ghosts, for the placements whose last ordinal is among `ordinals`.
    fn others(
        &self,
        layout: &Layout,
        rest: View<'_>,
        ordinals: Range<usize>,
        mut safe: &mut [u64],
        levels: &mut [InnerTable],
    ) -> Result<(), Limit> {
        let inner = &self.inner[layout.ghosts - 2].0;
        for ordinal in ordinals {
            let (slab, later) = safe.split_at_mut(inner.slabs[ordinal].own.len() * self.words);
            self.slab(inner, rest, ordinal, slab, levels)?;
            safe = later;
        }
        Ok(())
    }

    /// The parts of the next table's halo that ghosts up to the ordinal `last` can read, each with its sources.
    fn halo_parts<'a>(
        &'a self,
        layout: &Layout,
        last: usize,
        mut halo: &'a mut [u64],
    ) -> impl Iterator<Item = (&'a mut [u64], &'a [u32])> + use<'a> {
        let (inner, sources) = &self.inner[layout.ghosts - 2];
        let (reach, words) = (self.order.reach[last] as usize, self.words);
        let read = self.numbering.count(reach, inner.ghosts - 1);
        inner.slabs[..reach].iter().map(move |slab| {
            let part = halo.split_off_mut(..slab.halo.len() * words).expect("the slabs cover the halo");
            (part, &sources.rows[slab.halo.start..][..slab.halo.len().min(read - slab.own.len())])
        })
    }

    /// ANDs the slabs of `ordinals` into `words`.
    fn intersect_slabs(
        &self,
        layout: &Layout,
        table: View<'_>,
        ordinals: &[u32],
        target: Target,
        words: &mut [u64],
    ) {
        let (Target::Fresh(start) | Target::Kept(start)) = target;
        self.vectors.run(
            #[inline(always)]
            || {
                for (index, words) in words.chunks_mut(STRETCH).enumerate() {
                    for (place, &ordinal) in ordinals.iter().enumerate() {
                        let slab = &layout.slabs[ordinal as usize];
                        let (own, halo) = self.stretch(table, slab, start + index * STRETCH, words.len());
                        let (first, second) = words.split_at_mut(own.len());
                        if place == 0 && matches!(target, Target::Fresh(_)) {
                            first.copy_from_slice(own);
                            second.copy_from_slice(halo);
                        } else {
                            intersect(first, own);
                            intersect(second, halo);
                        }
                    }
                }
            },
        );
    }

    /// `length` words of a slab from the word `start` on: those in the table, and those in the halo.
    #[inline(always)]
    fn stretch<'a>(
        &self,
        table: View<'a>,
        slab: &Slab,
        start: usize,
        length: usize,
    ) -> (&'a [u64], &'a [u64]) {
        let own = &table.own[slab.own.start * self.words..slab.own.end * self.words];
        let halo = &table.halo[slab.halo.start * self.words..slab.halo.end * self.words];
        let (end, split) = (start + length, own.len());
        (
            &own[start.min(split)..end.min(split)],
            &halo[start.saturating_sub(split)..end.saturating_sub(split)],
        )
    }

    /// Moves the only ghost of `table`, for as many ordinals as `safe` has rows.
    #[inline(always)]
    fn last_ghost<const LANES: usize>(&self, table: &[u64], safe: &mut [u64]) {
        let vectors = if LANES <= 2 { 1 } else { self.words / LANES };
        let table = table.as_chunks::<LANES>().0;
        for (ordinal, row) in safe.as_chunks_mut::<LANES>().0.chunks_exact_mut(vectors).enumerate() {
            let near = self.order.near(ordinal);
            for (index, vector) in row.iter_mut().enumerate() {
                let mut all = [u64::MAX; LANES];
                for &next in near {
                    let source = &table[next as usize * vectors + index];
                    all = std::array::from_fn(|lane| all[lane] & source[lane]);
                }
                *vector = all;
            }
        }
    }
}
