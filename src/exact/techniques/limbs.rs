//! Large counts as plain words, lowest first, so that millions of them lie side by side.
//!
//! Nothing here grows a number. Each caller knows a bound on its sums, and gives them enough words
//! beforehand.

use num_bigint::BigUint;

/// Adds `number` to `sum`, which is at least as long and has room for the result.
#[inline(always)]
pub(crate) fn add(sum: &mut [u64], number: &[u64]) {
    let mut carry = 0;
    for (index, limb) in sum.iter_mut().enumerate() {
        let wide = u128::from(*limb) + u128::from(number.get(index).copied().unwrap_or(0)) + carry;
        *limb = wide as u64;
        carry = wide >> 64;
    }
}

pub(crate) fn to_number(limbs: &[u64]) -> BigUint {
    let bytes: Vec<u8> = limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect();
    BigUint::from_bytes_le(&bytes)
}
