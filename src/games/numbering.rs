//! Gives consecutive numbers to the positions that a search meets, and stores each of them once.

use std::hash::{BuildHasher, Hash};
use std::ops::Deref;

use crate::base::{Budget, Lease, Limit};
use crate::search::FastMap;

/// A list without repeats, in which an item's index can be looked up. A hash map beside a list would hold every item twice.
#[derive(Debug)]
pub struct Numbering<T> {
    items: Vec<T>,
    /// Open addressing. A slot is 32 bits of an item's hash above its number plus one, or 0 if it is free.
    slots: Vec<u64>,
    lease: Lease,
}

impl<T: Eq + Hash> Numbering<T> {
    pub fn new(budget: &Budget) -> Self {
        Self { items: Vec::new(), slots: vec![0; 16], lease: budget.lease() }
    }

    pub fn find(&self, item: &T) -> Option<u32> {
        self.probe(item, hash(item)).ok()
    }

    /// The number of `item`, which is the next one if it is new.
    pub fn number(&mut self, item: T) -> Result<u32, Limit> {
        let hash = hash(&item);
        let free = match self.probe(&item, hash) {
            Ok(number) => return Ok(number),
            Err(free) => free,
        };
        self.items.push(item);
        self.slots[free] = u64::from(hash) << 32 | self.items.len() as u64;
        if self.items.len() * 4 == self.slots.len() * 3 {
            self.grow()?;
        }
        Ok(self.items.len() as u32 - 1)
    }

    /// The number of `item`, or else the free slot where it belongs.
    fn probe(&self, item: &T, hash: u32) -> Result<u32, usize> {
        let mut at = hash as usize;
        loop {
            at &= self.slots.len() - 1;
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            if (slot >> 32) as u32 == hash && self.items[slot as u32 as usize - 1] == *item {
                return Ok(slot as u32 - 1);
            }
            at += 1;
        }
    }

    fn grow(&mut self) -> Result<(), Limit> {
        if self.slots.len() > 1 << 30 {
            return Err(Limit::Other("the game has more than 1,600 million positions".into()));
        }
        let size = self.slots.len() * 2;
        let room = size / 4 * 3;
        // The old slots and the new ones exist together while the table doubles.
        self.lease.resize(size as u64 * 12 + room as u64 * size_of::<T>() as u64)?;
        self.items.reserve_exact(room - self.items.len());
        for slot in std::mem::replace(&mut self.slots, vec![0; size]).into_iter().filter(|&slot| slot != 0) {
            let mut at = (slot >> 32) as usize & (size - 1);
            while self.slots[at] != 0 {
                at = (at + 1) & (size - 1);
            }
            self.slots[at] = slot;
        }
        Ok(())
    }
}

impl<T> Deref for Numbering<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

fn hash(item: impl Hash) -> u32 {
    FastMap::<(), ()>::default().hasher().hash_one(item) as u32
}

/// Charges `lease` for `map`, counting the old and the new table that exist together while it doubles.
pub fn cover_map<K, V>(lease: &mut Lease, map: &FastMap<K, V>, besides: usize) -> Result<(), Limit> {
    let tables = if map.len() == map.capacity() { 3 } else { 1 };
    // The map fills at most seven of every eight buckets.
    let buckets = tables * (map.capacity() + map.capacity() / 7);
    lease.cover(buckets.saturating_mul(size_of::<(K, V)>() + 1).saturating_add(besides))
}
