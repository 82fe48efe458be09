//! Growing and peeling what a mask has set.

use super::{Mask, WORD};

/// A disc takes a time that grows with its radius, so a larger one is built up from halves.
const WIDEST_EXACT_DISC: usize = 32;

impl Mask {
    /// Sets the pixel to the left and to the right of each that is set.
    fn widen(&mut self) {
        for row in self.words.chunks_exact_mut(self.stride) {
            let mut before = 0;
            for at in 0..row.len() {
                let word = row[at];
                let after = row.get(at + 1).copied().unwrap_or(0);
                row[at] |= word << 1 | before >> (WORD - 1) | word >> 1 | after << (WORD - 1);
                before = word;
            }
        }
        self.clear_spare_bits();
    }

    /// With each pixel that is one move from one that is set.
    pub(in crate::read::picture) fn stepped(&self) -> Self {
        let mut stepped = self.clone();
        stepped.widen();
        for row in 1..self.rows() {
            stepped.merge_row(row, self.row(row - 1));
            stepped.merge_row(row - 1, self.row(row));
        }
        stepped
    }

    /// All pixels within about `radius` of one that is set. With 1, those are its eight neighbours.
    pub(in crate::read::picture) fn dilated(&self, radius: usize) -> Self {
        if radius > WIDEST_EXACT_DISC {
            return self.dilated(radius.div_ceil(2)).spread(radius / 2);
        }
        let mut dilated = self.blank_like();
        let mut widened = self.clone();
        let mut half_width = 0;
        // A disc is a stack of lines that widen toward its middle.
        for rise in (0..=radius).rev() {
            while half_width < ((radius * radius + radius - rise * rise) as u64).isqrt() {
                widened.widen();
                half_width += 1;
            }
            for row in rise..self.rows() {
                dilated.merge_row(row, widened.row(row - rise));
                dilated.merge_row(row - rise, widened.row(row));
            }
        }
        dilated
    }

    /// With copies of it that are moved by `distance` in sixteen directions. Of a disc at least that
    /// large, this makes nearly a larger disc, in a time that does not grow with its size.
    fn spread(&self, distance: usize) -> Self {
        let mut spread = self.clone();
        for turn in 0..=4 {
            let (sine, cosine) = (f64::from(turn) * std::f64::consts::FRAC_PI_8).sin_cos();
            let [rise, run] =
                [sine, cosine].map(|share| (share * distance as f64).round() as usize);
            let moved = self.moved_both_ways(run);
            for row in rise..self.rows() {
                spread.merge_row(row, moved.row(row - rise));
                spread.merge_row(row - rise, moved.row(row));
            }
        }
        spread
    }

    /// The pixels that are `run` to the left or to the right of one that is set.
    fn moved_both_ways(&self, run: usize) -> Self {
        let (words, bits) = (run / WORD, run % WORD);
        let mut moved = self.blank_like();
        for row in 0..self.rows() {
            let old = self.row(row);
            let word = |at: usize| u128::from(old.get(at).copied().unwrap_or(0));
            let pair = |first: usize| word(first) | word(first.wrapping_add(1)) << WORD;
            for (at, new) in moved.row_mut(row).iter_mut().enumerate() {
                let from_the_left = pair(at.wrapping_sub(words + 1)) >> (WORD - bits);
                *new = (from_the_left | pair(at + words) >> bits) as u64;
            }
        }
        moved.clear_spare_bits();
        moved
    }

    /// With up to `layers` of pixels taken off its edges, but none that is `kept`, and none whose loss
    /// would join two clear parts or split a set one.
    pub(in crate::read::picture) fn peeled(mut self, kept: &Self, layers: usize) -> Self {
        let clear = vec![0; self.stride];
        let mut next = self.clone();
        let mut idle_turns = 0;
        for side in (0..4 * layers).map(|turn| turn % 4) {
            for row in 0..self.rows() {
                let beside = |row: usize| {
                    if row < self.rows() {
                        self.row(row)
                    } else {
                        &clear
                    }
                };
                let rows = [beside(row.wrapping_sub(1)), self.row(row), beside(row + 1)];
                for (at, (word, &kept)) in
                    next.row_mut(row).iter_mut().zip(kept.row(row)).enumerate()
                {
                    let loose = rows[1][at] & !kept;
                    *word = rows[1][at];
                    if loose != 0 {
                        *word &= !(loose & removable(rows, at, side));
                    }
                }
            }
            idle_turns = if self.words == next.words {
                idle_turns + 1
            } else {
                0
            };
            if idle_turns == 4 {
                break;
            }
            std::mem::swap(&mut self, &mut next);
        }
        self
    }
}

/// The pixels of the middle row's word `at` that are clear on one `side`, and whose set neighbours
/// hang together without them: those whose Yokoi number is at most 1. Pixels that are open to the
/// same side can all go at once (Rosenfeld, 1975).
fn removable(rows: [&[u64]; 3], at: usize, side: usize) -> u64 {
    let left = |row: &[u64]| {
        row[at] << 1
            | at.checked_sub(1)
                .map_or(0, |before| row[before] >> (WORD - 1))
    };
    let right = |row: &[u64]| row[at] >> 1 | row.get(at + 1).map_or(0, |after| after << (WORD - 1));
    let [above, own, below] = rows;
    let ring = [
        above[at],
        right(above),
        right(own),
        right(below),
        below[at],
        left(below),
        left(own),
        left(above),
    ];
    let [a, b, c, d] =
        [0, 2, 4, 6].map(|first| !ring[first] & (ring[first + 1] | ring[(first + 2) % 8]));
    let has_two_pieces = (a & b) | (c & d) | ((a | b) & (c | d));
    !ring[[0, 4, 2, 6][side]] & !has_two_pieces
}
