//! Large zeroed arrays, charged to the budget and backed by huge pages where the system has them.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::{Budget, Lease, Limit, words};

/// A zeroed slice. Where the system maps memory, it is aligned to a page and is supplied as it is first touched.
#[derive(Debug)]
pub struct Table<T> {
    block: Block,
    bytes: usize,
    _lease: Lease,
    item: PhantomData<T>,
}

impl<T: Pod> Table<T> {
    /// A table of `length` zeros, or the limit that says what it would need.
    pub fn zeroed(length: u128, budget: &Budget) -> Result<Self, Limit> {
        let needed = length.saturating_mul(size_of::<T>() as u128);
        let lease = budget.reserve(needed)?;
        let refused = || Limit::Other(format!("the system refused {} of memory", words::bytes(needed)));
        let bytes = usize::try_from(needed)
            .ok()
            .filter(|&bytes| bytes < isize::MAX as usize / 2)
            .ok_or_else(refused)?;
        let block = zeroed_block(bytes).ok_or_else(refused)?;
        Ok(Self { block, bytes, _lease: lease, item: PhantomData })
    }
}

#[cfg(not(target_family = "wasm"))]
type Block = memmap2::MmapMut;

#[cfg(not(target_family = "wasm"))]
fn zeroed_block(bytes: usize) -> Option<Block> {
    const HUGE_PAGE: usize = 2 << 20;
    // Linux aligns a mapping to a huge page only when its length is a multiple of one.
    let mapped = if bytes < HUGE_PAGE { bytes.max(1) } else { bytes.next_multiple_of(HUGE_PAGE) };
    let map = Block::map_anon(mapped).ok()?;
    #[cfg(target_os = "linux")]
    if bytes >= HUGE_PAGE {
        // Only a hint: a kernel without huge pages refuses it, and small pages work as well.
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    Some(map)
}

/// A browser maps no memory. These words are aligned for every item of a table.
#[cfg(target_family = "wasm")]
type Block = Box<[u128]>;

#[cfg(target_family = "wasm")]
fn zeroed_block(bytes: usize) -> Option<Block> {
    bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<u128>())).ok()
}

impl<T: Pod> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&bytemuck::cast_slice::<_, u8>(&self.block)[..self.bytes])
    }
}

impl<T: Pod> DerefMut for Table<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut bytemuck::cast_slice_mut::<_, u8>(&mut self.block)[..self.bytes])
    }
}
