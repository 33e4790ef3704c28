//! The atomic words that shared stores keep marks in.

use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

use super::Mark;
use crate::base::{Budget, Limit, Table};

/// An atomic integer.
///
/// # Safety
/// Every bit pattern is a value of the type, and its alignment is at most 8.
#[allow(unsafe_code, reason = "zeroed pages are viewed as atomics")]
pub unsafe trait Atomic: Sync + Send {}

/// A word that holds a [`Mark`]. A mark is a fact that guards no other data, so relaxed accesses are enough.
pub trait Word: Atomic {
    /// The greatest height that it holds.
    const MAX_HEIGHT: u32;

    fn read(&self) -> Mark;

    /// Records `mark`, or fails with [`Self::overflow`].
    fn publish(&self, mark: Mark) -> Result<(), Limit>;

    /// The limit for a height that this word cannot hold.
    #[cold]
    fn overflow() -> Limit {
        Limit::Other(format!("a play lasts more than {} rounds", Self::MAX_HEIGHT))
    }
}

macro_rules! atomics {
    ($($atomic:ty),*) => {$(
        #[allow(unsafe_code, reason = "zeroed pages are viewed as atomics")]
        // SAFETY: an atomic integer of at most 64 bits has the bit validity of its integer, and its size as alignment.
        unsafe impl Atomic for $atomic {}
    )*};
}

atomics!(AtomicU16, AtomicU32, AtomicU64);

macro_rules! word {
    ($atomic:ty, $unsigned:ty, $signed:ty) => {
        impl Word for $atomic {
            const MAX_HEIGHT: u32 = <$signed>::MAX as u32;

            #[inline(always)]
            fn read(&self) -> Mark {
                // Sign extension turns the word's two greatest values into the two endless marks.
                Mark(self.load(Relaxed) as $signed as u32)
            }

            #[inline(always)]
            fn publish(&self, mark: Mark) -> Result<(), Limit> {
                if mark.0 <= Self::MAX_HEIGHT {
                    // Every thread computes the same height, so a plain store cannot lose anything.
                    self.store(mark.0 as $unsigned, Relaxed);
                } else if mark.is_endless() {
                    self.fetch_max(mark.0 as $unsigned, Relaxed);
                } else {
                    return Err(Self::overflow());
                }
                Ok(())
            }
        }
    };
}

word!(AtomicU16, u16, i16);
word!(AtomicU32, u32, i32);

/// Zeroed memory that threads share as atomic words.
#[derive(Debug)]
pub struct Atomics {
    start: *const u64,
    bytes: usize,
    _table: Table<u64>,
}

#[allow(unsafe_code, reason = "the table is shared without a lock")]
// SAFETY: `start` points into the table that the value owns, and is only ever read as atomics.
unsafe impl Sync for Atomics {}

#[allow(unsafe_code, reason = "the table is shared without a lock")]
// SAFETY: as for `Sync`; a table may be released from any thread.
unsafe impl Send for Atomics {}

impl Atomics {
    pub fn zeroed(bytes: u128, budget: &Budget) -> Result<Self, Limit> {
        let mut table = Table::<u64>::zeroed(bytes.div_ceil(8), budget)?;
        Ok(Self { start: table.as_mut_ptr(), bytes: bytes as usize, _table: table })
    }

    /// The memory as words of one type. No byte may be accessed through words of two sizes.
    #[inline(always)]
    #[allow(unsafe_code, reason = "the standard library cannot yet view a slice as atomics")]
    pub(super) fn words<A: Atomic>(&self) -> &[A] {
        // SAFETY: the table is aligned for `u64`, holds `bytes` initialised bytes, does not move, and lives as long as
        // `self`. The pointer came from a mutable borrow, and the table is not touched again. `A` accepts any bits.
        unsafe { std::slice::from_raw_parts(self.start.cast(), self.bytes / size_of::<A>()) }
    }
}
