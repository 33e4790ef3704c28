//! What a move may do to one heap, and the Grundy values of single heaps, with their period where one is proved.

use super::read_numbers;
use crate::base::{Budget, Error, Lease, Limit, Result, words};
use crate::games::backward::least_missing;
use crate::report::game::impartial::Period;

/// The bits of an octal digit: a move may leave no heap, one heap or two.
const LEAVES_NONE: u8 = 1;
const LEAVES_ONE: u8 = 2;
const LEAVES_TWO: u8 = 4;

/// A period is sought among this many values, even if no heap is as large.
const SEEK: usize = 1 << 12;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum HeapRule {
    /// Take any number.
    Nim,
    /// Take at least half, and at least one.
    Half { rounded_down: bool },
    /// Each number that may be taken, in increasing order, with its octal digit.
    Octal(Vec<(u64, u8)>),
}

impl HeapRule {
    /// Take one of the listed numbers.
    pub fn subtraction(list: &str) -> Result<Self> {
        let mut counts = read_numbers(list, "a number of matches to take")?;
        counts.sort_unstable();
        counts.dedup();
        if counts[0] == 0 {
            return Err(Error::input("a move must take at least one match"));
        }
        Ok(Self::Octal(counts.into_iter().map(|count| (count, LEAVES_NONE | LEAVES_ONE)).collect()))
    }

    /// An octal code, such as `0.77`.
    pub fn octal(code: &str) -> Result<Self> {
        let is_octal =
            |digits: &str| digits.len() <= 64 && digits.bytes().all(|digit| matches!(digit, b'0'..=b'7'));
        let parts = code.trim().split_once(['.', '·', ',']);
        let Some((whole @ ("" | "0" | "4"), digits)) = parts.filter(|(_, digits)| is_octal(digits)) else {
            let shown = words::printable(code);
            return Err(Error::input(format!(
                "`{shown}` is not an octal code: write 0. or 4. and up to 64 digits from 0 to 7"
            )));
        };
        let digits = (0..).zip(whole.bytes().next().or(Some(b'0')).into_iter().chain(digits.bytes()));
        Ok(Self::Octal(
            digits.map(|(count, digit)| (count, digit - b'0')).filter(|&(_, digit)| digit != 0).collect(),
        ))
    }

    pub fn splits(&self) -> bool {
        matches!(self, Self::Octal(digits) if digits.iter().any(|&(_, digit)| digit & LEAVES_TWO != 0))
    }

    /// Under `Nim` and `Half`, a move may leave any heap that is smaller than this bound.
    pub(super) fn bound(&self, heap: u64) -> u64 {
        match self {
            Self::Half { .. } if heap < 2 => heap,
            Self::Half { rounded_down: false } => heap / 2 + 1,
            Self::Half { rounded_down: true } => heap.div_ceil(2) + 1,
            _ => heap,
        }
    }

    /// What each move leaves of `heap`: two heaps, of which the second is 0 unless it was split. No first part of a
    /// split is above `most_split`.
    pub(super) fn options(&self, heap: u64, most_split: u64) -> impl Iterator<Item = (u64, u64)> + '_ {
        let (bound, digits) = match self {
            Self::Octal(digits) => (0, &digits[..]),
            _ => (self.bound(heap), &[][..]),
        };
        let octal =
            digits.iter().take_while(move |&&(count, _)| count <= heap).flat_map(move |&(count, digit)| {
                let left = heap - count;
                let whole = digit & if left == 0 { LEAVES_NONE } else { LEAVES_ONE } != 0;
                let splits = if digit & LEAVES_TWO == 0 { 0 } else { most_split.min(left / 2) };
                whole
                    .then_some((left, 0))
                    .into_iter()
                    .chain((0..splits).map(move |part| (part + 1, left - part - 1)))
            });
        (0..bound).map(|left| (left, 0)).chain(octal)
    }
}

/// The Grundy values of single heaps up to some size.
#[derive(Debug)]
pub struct HeapValues {
    pub rule: HeapRule,
    pub period: Option<Period>,
    table: Vec<u32>,
    _lease: Lease,
}

impl HeapValues {
    pub fn new(rule: HeapRule, largest: u64, budget: &Budget) -> Result<Self, Limit> {
        let (mut table, mut period, mut lease) = (Vec::<u32>::new(), None, budget.lease());
        if let HeapRule::Octal(digits) = &rule {
            // A heap that splits has as many moves as matches, so the work is quadratic.
            let most: usize = if rule.splits() { 1 << 16 } else { 1 << 24 };
            let reach = digits.last().map_or(0, |&(count, _)| count);
            let (mut seen, mut ceiling) = (Vec::new(), 1);
            budget.begin("heaps", None);
            while period.is_none() && (table.len() < SEEK || table.len() as u64 <= largest) {
                if table.len() >= most {
                    let most = words::grouped(most as u64);
                    return Err(Limit::Other(format!(
                        "no period shows in the first {most} heaps, and no more are computed"
                    )));
                }
                let size = (2 * table.len()).max(64);
                lease.cover(size * 8)?;
                for heap in table.len()..size {
                    budget.check_time()?;
                    budget.advance(1);
                    let values = rule
                        .options(heap as u64, u64::MAX)
                        .map(|(a, b)| table[a as usize] ^ table[b as usize]);
                    let value = least_missing(values, ceiling, &mut seen);
                    // No exclusive or of two values reaches the power of two above them all.
                    ceiling = ceiling.max((value as usize + 1).next_power_of_two());
                    table.push(value);
                }
                period = proved_period(&table, reach, rule.splits());
            }
        }
        Ok(Self { rule, period, table, _lease: lease })
    }

    pub fn of(&self, heap: u64) -> u64 {
        match (&self.rule, self.period) {
            (HeapRule::Nim, _) => heap,
            // The options are all the heaps up to some size, so the value is one more than that of the largest.
            (HeapRule::Half { .. }, _) => {
                self.rule.bound(heap).checked_sub(1).map_or(0, |largest| self.of(largest) + 1)
            }
            (_, Some(Period { start, length })) if heap >= start => {
                self.table[(start + (heap - start) % length) as usize].into()
            }
            _ => self.table[heap as usize].into(),
        }
    }
}

/// The shortest period of `values` that has repeated often enough to be proved, when a move takes at most `reach`.
/// For rules that split heaps, this is the periodicity theorem of Guy and Smith.
fn proved_period(values: &[u32], reach: u64, splits: bool) -> Option<Period> {
    let size = values.len();
    let back = |steps: usize| values[size - 1 - steps];
    // The Z algorithm: for each shift, how far from the end the values agree with themselves.
    let mut agree = vec![0_u32; size];
    let (mut left, mut right) = (0, 0);
    (1..size).find_map(|shift| {
        let mut run = if shift < right { (agree[shift - left] as usize).min(right - shift) } else { 0 };
        while shift + run < size && back(run) == back(shift + run) {
            run += 1;
        }
        agree[shift] = run as u32;
        if shift + run > right {
            (left, right) = (shift, shift + run);
        }
        let (start, length) = ((size - shift - run) as u64, shift as u64);
        let needed = ((start + 1 + length) << u8::from(splits)).saturating_add(reach);
        (size as u64 > needed).then_some(Period { start, length })
    })
}
