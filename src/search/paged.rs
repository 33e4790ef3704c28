//! A store that makes room only where the search goes, for when few of the possible states are reachable.
//!
//! The columns are taken as a rectangle and cut into tiles. A page holds the marks of one tile of one row, with
//! its key, in 32 words: one cache line, with 16-bit marks. Pages never move, so marks are read and written
//! without a lock. They are found through hash indexes that are also read without one; only adding a page locks.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::hashing::hash;
use super::tiling::{TILE, Tiling};
use super::word::Atomics;
use super::{Key, Mark, Shared, Store, Word};
use crate::base::{Budget, Limit};

/// Words in a page. Its key takes the first 12 bytes, which leaves room for a tile.
const PAGE: usize = 32;
const FIRST_MARK: usize = PAGE - TILE as usize;

/// Pages allocated at a time: 2 MiB with 16-bit marks, which is one huge page.
const CHUNK: usize = 1 << 15;

/// Pages that a thread takes for itself at a time.
const BATCH: usize = 64;

/// Entries in each thread's cache of recent pages.
const RECENT: usize = 1 << 12;

/// A shard's first index has this many entries, and each later one twice as many as the one before.
const FIRST_INDEX: usize = 1 << 10;
const LEVELS: usize = 23;

/// Marks in pages that are made on demand.
pub struct Paged<W> {
    tiling: Tiling,
    shear: u64,
    chunks: Vec<OnceLock<Result<Atomics, Limit>>>,
    pages_taken: AtomicUsize,
    shards: Vec<Shard>,
    budget: Budget,
    word: PhantomData<W>,
}

/// An open-addressing index. An entry is the high half of a page's hash above the page's number, or 0 if it is free.
/// Outgrown indexes are kept, since a thread may still be reading one.
#[derive(Default)]
struct Shard {
    indexes: [OnceLock<Atomics>; LEVELS],
    level: AtomicUsize,
    entries: Padded<Mutex<usize>>,
}

/// Keeps a lock off the cache lines that readers use.
#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(T);

impl<W: Word> Paged<W> {
    /// The least memory in which it holds `states` states.
    pub fn least_bytes(states: u128) -> u128 {
        (states / u128::from(TILE)).saturating_mul((PAGE * size_of::<W>() + 16) as u128)
    }

    /// A store that groups states as [`Tiling::page_of`] does with this `shear`.
    pub fn new(tiling: Tiling, shear: u64, budget: &Budget) -> Self {
        let chunks = (budget.available() / Self::CHUNK_BYTES as u64 + 1).min((1 << 32) / CHUNK as u64);
        let shards = (rayon::current_num_threads() * 4).next_power_of_two().min(256);
        Self {
            tiling,
            shear,
            chunks: (0..chunks).map(|_| OnceLock::new()).collect(),
            // Page 0 is never used, so that no index entry is 0.
            pages_taken: AtomicUsize::new(BATCH),
            shards: (0..shards).map(|_| Shard::default()).collect(),
            budget: budget.clone(),
            word: PhantomData,
        }
    }

    const CHUNK_BYTES: usize = CHUNK * PAGE * size_of::<W>();

    #[inline(always)]
    fn chunk(&self, page: usize) -> &Atomics {
        match self.chunks[page / CHUNK].get() {
            Some(Ok(chunk)) => chunk,
            _ => unreachable!("a page is handed out only once its chunk exists"),
        }
    }

    #[inline(always)]
    fn word(&self, slot: usize) -> &W {
        &self.chunk(slot / PAGE).words()[slot % (CHUNK * PAGE)]
    }

    /// The row and the tile that a page is for.
    #[inline(always)]
    fn header(&self, page: usize) -> (&AtomicU64, &AtomicU32) {
        let (chunk, byte) = (self.chunk(page), page % CHUNK * PAGE * size_of::<W>());
        (&chunk.words()[byte / 8], &chunk.words()[byte / 4 + 2])
    }

    #[inline(always)]
    fn shard(&self, hash: u64) -> &Shard {
        &self.shards[hash as usize & (self.shards.len() - 1)]
    }

    /// The page for `tile` of `row`. A page that another thread is adding may not be found.
    #[inline(always)]
    fn find(&self, row: u64, tile: u32, hash: u64) -> Option<usize> {
        let shard = self.shard(hash);
        let index = shard.indexes[shard.level.load(Acquire)].get()?.words::<AtomicU64>();
        let mut at = home(hash, index);
        loop {
            let entry = index[at].load(Acquire);
            if entry == 0 {
                return None;
            }
            if entry >> 32 == hash >> 32 {
                let page = entry as u32 as usize;
                let header = self.header(page);
                if (header.0.load(Relaxed), header.1.load(Relaxed)) == (row, tile) {
                    return Some(page);
                }
            }
            at = (at + 1) & (index.len() - 1);
        }
    }

    /// Makes `spare` the page for `tile` of `row`, unless another thread has just made one.
    fn add(&self, row: u64, tile: u32, hash: u64, spare: usize) -> Result<usize, Limit> {
        let header = self.header(spare);
        header.0.store(row, Relaxed);
        header.1.store(tile, Relaxed);
        let shard = self.shard(hash);
        let mut entries = shard.entries.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(page) = self.find(row, tile, hash) {
            return Ok(page);
        }
        let level = shard.level.load(Relaxed);
        let index = match shard.indexes[level].get().map(Atomics::words) {
            Some(index) if *entries < index.len() / 4 * 3 => index,
            full => self.grow(shard, level + usize::from(full.is_some()), full.unwrap_or(&[]))?,
        };
        insert(index, hash >> 32 << 32 | spare as u64);
        *entries += 1;
        Ok(spare)
    }

    #[cold]
    fn grow<'a>(&self, shard: &'a Shard, level: usize, old: &[AtomicU64]) -> Result<&'a [AtomicU64], Limit> {
        let place = shard.indexes.get(level).ok_or_else(|| self.budget.outgrown())?;
        let new = Atomics::zeroed(8 * ((FIRST_INDEX as u128) << level), &self.budget)
            .map_err(|_| self.budget.outgrown())?;
        for entry in old.iter().map(|entry| entry.load(Relaxed)).filter(|&entry| entry != 0) {
            insert(new.words(), entry);
        }
        let index = place.get_or_init(|| new).words();
        shard.level.store(level, Release);
        Ok(index)
    }

    /// The first of [`BATCH`] unused pages.
    fn take_batch(&self) -> Result<usize, Limit> {
        let first = self.pages_taken.fetch_add(BATCH, Relaxed);
        let allocate = || Atomics::zeroed(Self::CHUNK_BYTES as u128, &self.budget);
        match self.chunks.get(first / CHUNK).map(|chunk| chunk.get_or_init(allocate)) {
            Some(Ok(_)) => Ok(first),
            _ => Err(self.budget.outgrown()),
        }
    }

    /// The slots of one chunk that hold a mark.
    fn marked(&self, chunk: usize) -> impl Iterator<Item = usize> {
        let pages = chunk * CHUNK..self.pages_taken.load(Relaxed).min((chunk + 1) * CHUNK);
        let words = self.chunk(chunk * CHUNK).words::<W>();
        let slots = pages.flat_map(|page| page * PAGE + FIRST_MARK..(page + 1) * PAGE);
        slots.filter(move |slot| words[slot % (CHUNK * PAGE)].read() != Mark::UNKNOWN)
    }
}

/// Where probing starts. The hash's top bits choose it, so that an index is copied to the next one in order.
#[inline(always)]
fn home(hash: u64, index: &[AtomicU64]) -> usize {
    (hash >> (64 - index.len().trailing_zeros())) as usize
}

fn insert(index: &[AtomicU64], entry: u64) {
    let mut at = home(entry, index);
    while index[at].load(Relaxed) != 0 {
        at = (at + 1) & (index.len() - 1);
    }
    index[at].store(entry, Release);
}

impl<W: Word> Shared for Paged<W> {
    fn store(&self) -> impl Store<Key> {
        // No tile is numbered `u32::MAX`, so the cache starts empty.
        Access { paged: self, spare: 0..0, recent: Box::new([(0, u32::MAX, 0); RECENT]) }
    }

    fn mark(&self, key: Key) -> Mark {
        let (row, tile) = self.tiling.page_of(key, self.shear);
        let page = self.find(row, tile, hash((row, tile)));
        page.map_or(Mark::UNKNOWN, |page| {
            self.word(page * PAGE + FIRST_MARK + self.tiling.place_of(key)).read()
        })
    }

    fn count(&self) -> u64 {
        (0..self.parts()).into_par_iter().map(|chunk| self.marked(chunk).count() as u64).sum()
    }

    fn parts(&self) -> usize {
        self.chunks.iter().take_while(|chunk| matches!(chunk.get(), Some(Ok(_)))).count()
    }

    fn part(&self, part: usize) -> impl Iterator<Item = Key> {
        self.marked(part).map(|slot| {
            let (row, tile) = self.header(slot / PAGE);
            self.tiling.key((row.load(Relaxed), tile.load(Relaxed)), slot % PAGE - FIRST_MARK, self.shear)
        })
    }
}

struct Access<'a, W> {
    paged: &'a Paged<W>,
    /// Unused pages that are this thread's.
    spare: std::ops::Range<usize>,
    /// The row, tile and page of recent look-ups, by a quick hash. Most look-ups end here.
    recent: Box<[(u64, u32, u32); RECENT]>,
}

impl<W: Word> Access<'_, W> {
    #[inline(never)]
    fn page(&mut self, row: u64, tile: u32) -> Result<usize, Limit> {
        let hash = hash((row, tile));
        if let Some(page) = self.paged.find(row, tile, hash) {
            return Ok(page);
        }
        if self.spare.is_empty() {
            let first = self.paged.take_batch()?;
            self.spare = first..first + BATCH;
        }
        let page = self.paged.add(row, tile, hash, self.spare.start)?;
        self.spare.start += usize::from(page == self.spare.start);
        Ok(page)
    }
}

impl<W: Word> Store<Key> for Access<'_, W> {
    #[inline(always)]
    fn locate(&mut self, key: Key) -> Result<usize, Limit> {
        let (row, tile) = self.paged.tiling.page_of(key, self.paged.shear);
        let line = ((row ^ (u64::from(tile) << 40)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            >> (64 - RECENT.ilog2())) as usize;
        if (self.recent[line].0, self.recent[line].1) != (row, tile) {
            self.recent[line] = (row, tile, self.page(row, tile)? as u32);
        }
        Ok(self.recent[line].2 as usize * PAGE + FIRST_MARK + self.paged.tiling.place_of(key))
    }

    #[inline(always)]
    fn read(&self, slot: usize) -> Mark {
        self.paged.word(slot).read()
    }

    #[inline(always)]
    fn publish(&mut self, slot: usize, mark: Mark) -> Result<(), Limit> {
        self.paged.word(slot).publish(mark)
    }
}
