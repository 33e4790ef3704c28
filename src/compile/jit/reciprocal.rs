//! Division by a constant, as a multiplication and a shift.

/// A factor and a shift that divide every value below `limit` by `divisor` within 64 bits, where `limit` is small
/// enough. The factor errs by less than `divisor / 2^shift`, and no such value magnifies that to a whole unit.
pub fn reciprocal(limit: u64, divisor: u64) -> Option<(u64, u32)> {
    let scale = limit.checked_mul(divisor)?.checked_next_power_of_two()?;
    let factor = scale.div_ceil(divisor);
    limit.checked_mul(factor).map(|_| (factor, scale.ilog2()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::seeded(3000))]

        #[test]
        fn a_reciprocal_divides_exactly_up_to_its_limit(limit in 1..1_u64 << 33, divisor in 1..1_u64 << 32, cut in 0..32_u32) {
            let divisor = (divisor >> cut).max(1);
            if let Some((factor, shift)) = reciprocal(limit, divisor) {
                // The error is greatest just below the last multiple.
                for value in [limit - 1, (limit / divisor * divisor).saturating_sub(1), (limit - 1) / divisor * divisor] {
                    prop_assert_eq!((value * factor) >> shift, value / divisor);
                }
            }
        }
    }
}
