//! Distances in 32 bits, so that the landmarks' table is small and is compared in vectors.
//!
//! A bound that is rounded down no longer ties with the best way, so A\* would go through every way
//! that is as good. But lengths are discrete: each is so many steps and so many diagonals. With a
//! bound that is too high by at most `e`, A\* finds a way that is too long by at most `e`. So if no two
//! lengths are that close, the bound may be rounded up, and the way is still a shortest.

use super::metric::{ENDLESS, FineLength, Metric};

/// The upper digits of a [`FineLength`]. The greatest stands for no way.
pub(super) type RoughLength = i32;

/// A way has at most so many digits.
const DIGITS: u32 = 29;
/// A difference of two distances, each with up to two roundings, is off by less than this.
const ROUNDING: RoughLength = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct RoughScale {
    dropped_digits: u32,
    /// It rounds a difference up or down.
    correction: RoughLength,
}

impl RoughScale {
    /// For a part of the floor in which no distance is over `longest`.
    pub(super) fn new(metric: Metric, longest: FineLength) -> Self {
        let longest = longest.min(ENDLESS);
        let dropped_digits = (longest.ilog2() + 1).saturating_sub(DIGITS);
        let error = (2 * ROUNDING as FineLength) << dropped_digits;
        let may_round_up = metric.keeps_apart(longest + error, error);
        Self {
            dropped_digits,
            correction: if may_round_up { ROUNDING } else { -ROUNDING },
        }
    }

    #[inline(always)]
    pub(super) fn rough(self, length: FineLength) -> RoughLength {
        match length {
            ENDLESS.. => RoughLength::MAX,
            _ => (length >> self.dropped_digits) as RoughLength,
        }
    }

    /// For two places whose distances from some landmark differ by `difference`, an estimate of the
    /// way between them with which A\* finds a shortest.
    #[inline(always)]
    pub(super) fn bound(self, difference: RoughLength) -> FineLength {
        match difference {
            // So it is in every part without landmarks, where ways may be longer.
            ..ROUNDING => 0,
            _ if difference >> DIGITS > 1 => ENDLESS,
            _ => ((difference + self.correction) as FineLength) << self.dropped_digits,
        }
    }
}
