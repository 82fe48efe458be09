//! One bit for each pixel, row by row. Most work on it goes by whole words or by runs.

mod morphology;

use std::ops::Range;

use super::frame::Frame;
use crate::model::GridBuilder;
use crate::{Cell, Grid};

/// The most pixels that are decoded whole.
pub(super) const MOST_PIXELS_WHOLE: u64 = 1 << 27;

const WORD: usize = 64;

/// The bits past the last column are always clear.
#[derive(Clone)]
pub(super) struct Mask {
    columns: usize,
    stride: usize,
    words: Vec<u64>,
}

impl Mask {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        let stride = columns.div_ceil(WORD);
        Self {
            columns,
            stride,
            words: vec![0; rows * stride],
        }
    }

    /// The largest pictures leave no memory for copies.
    pub(super) fn can_be_copied(&self) -> bool {
        self.frame().area() as u64 <= MOST_PIXELS_WHOLE
    }

    pub(super) fn blank_like(&self) -> Self {
        Self::new(self.rows(), self.columns)
    }

    pub(super) fn rows(&self) -> usize {
        self.words.len() / self.stride
    }

    pub(super) fn columns(&self) -> usize {
        self.columns
    }

    pub(super) fn frame(&self) -> Frame {
        Frame {
            rows: 0..self.rows(),
            columns: 0..self.columns,
        }
    }

    pub(super) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }

    /// Adds a row whose bits are set where `is_set` says so.
    pub(super) fn push_row<P: Copy>(&mut self, pixels: &[P], is_set: impl Fn(P) -> bool) {
        /// Gathers the lowest bit of eight bytes in the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let (words, rest) = pixels.as_chunks::<WORD>();
        for word in words {
            let mut flags = [0; WORD];
            for (flag, &pixel) in flags.iter_mut().zip(word) {
                *flag = u8::from(is_set(pixel));
            }
            let byte = |&eight: &[u8; 8]| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
            let bytes = flags.as_chunks().0.iter().map(byte);
            self.words
                .push(bytes.rfold(0, |bits, byte| bits << 8 | byte));
        }
        if !rest.is_empty() {
            self.words.push(
                rest.iter()
                    .rfold(0, |bits, &pixel| bits << 1 | u64::from(is_set(pixel))),
            );
        }
    }

    /// Everything outside is clear.
    pub(super) fn get(&self, pixel: Cell) -> bool {
        pixel.column < self.columns
            && pixel.row < self.rows()
            && self.words[pixel.row * self.stride + pixel.column / WORD] >> (pixel.column % WORD)
                & 1
                == 1
    }

    pub(super) fn set(&mut self, pixel: Cell, value: bool) {
        self.fill(pixel.row, pixel.column..pixel.column + 1, value);
    }

    pub(super) fn fill(&mut self, row: usize, columns: Range<usize>, value: bool) {
        let words = self.row_mut(row);
        let mut at = columns.start;
        while at < columns.end {
            let count = (WORD - at % WORD).min(columns.end - at);
            let bits = u64::MAX >> (WORD - count) << (at % WORD);
            words[at / WORD] = if value {
                words[at / WORD] | bits
            } else {
                words[at / WORD] & !bits
            };
            at += count;
        }
    }

    pub(super) fn fill_frame(&mut self, frame: &Frame, value: bool) {
        for row in frame.rows.clone() {
            self.fill(row, frame.columns.clone(), value);
        }
    }

    pub(super) fn count(&self) -> usize {
        self.words
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// The first column from `from` on that is `value`, or else the width.
    fn next(&self, row: usize, from: usize, value: bool) -> usize {
        let flip = if value { 0 } else { u64::MAX };
        let mut skipped = from % WORD;
        for (index, word) in self.row(row).iter().enumerate().skip(from / WORD) {
            let bits = (word ^ flip) >> skipped << skipped;
            if bits != 0 {
                return (index * WORD + bits.trailing_zeros() as usize).min(self.columns);
            }
            skipped = 0;
        }
        self.columns
    }

    /// The stretches of `row` that are set.
    pub(super) fn runs(&self, row: usize) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = self.next(row, end, true);
            end = self.next(row, start, false);
            (start < end).then_some(start..end)
        })
    }

    /// The stretches of `column` that are set, from the top.
    pub(super) fn runs_down(&self, column: usize) -> impl Iterator<Item = Range<usize>> {
        let words = self.words[column / WORD..].iter().step_by(self.stride);
        let mut rows = words
            .map(move |word| word >> (column % WORD) & 1 == 1)
            .enumerate();
        std::iter::from_fn(move || {
            let (start, _) = rows.find(|&(_, is_set)| is_set)?;
            let end = rows.find(|&(_, is_set)| !is_set);
            Some(start..end.map_or(self.rows(), |(row, _)| row))
        })
    }

    /// The smallest frame round all that is set.
    pub(super) fn bounds(&self) -> Option<Frame> {
        let is_filled = |&row: &usize| self.row(row).iter().any(|&word| word != 0);
        let rows = (0..self.rows()).find(is_filled)?..(0..self.rows()).rfind(is_filled)? + 1;
        let mut merged = Self::new(1, self.columns);
        for row in rows.clone() {
            merged.merge_row(0, self.row(row));
        }
        Some(Frame {
            rows,
            columns: merged.runs(0).next()?.start..merged.runs(0).last()?.end,
        })
    }

    fn merge_row(&mut self, row: usize, other: &[u64]) {
        for (word, other) in self.row_mut(row).iter_mut().zip(other) {
            *word |= other;
        }
    }

    fn clear_spare_bits(&mut self) {
        let kept = u64::MAX >> (self.stride * WORD - self.columns);
        for row in self.words.chunks_exact_mut(self.stride) {
            row[self.stride - 1] &= kept;
        }
    }

    pub(super) fn inverted(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_spare_bits();
        self
    }

    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = combine(*word, other);
        }
        self
    }

    pub(super) fn or(self, other: &Self) -> Self {
        self.combined(other, |own, other| own | other)
    }

    pub(super) fn and(self, other: &Self) -> Self {
        self.combined(other, |own, other| own & other)
    }

    pub(super) fn without(self, other: &Self) -> Self {
        self.combined(other, |own, other| own & !other)
    }

    /// The clear pixel that is nearest to `pixel`, if one is within `reach` along both axes.
    pub(super) fn nearest_clear(&self, pixel: Cell, reach: usize) -> Option<Cell> {
        let distance = |other: &Cell| {
            other.row.abs_diff(pixel.row).pow(2) + other.column.abs_diff(pixel.column).pow(2)
        };
        if !self.frame().contains(pixel) {
            return None;
        }
        let near = Frame::from(pixel).grown(if self.get(pixel) { reach } else { 0 }, &self.frame());
        near.pixels()
            .filter(|&other| !self.get(other))
            .min_by_key(distance)
    }

    /// With a clear margin on every side.
    pub(super) fn padded(&self, margin: usize) -> Self {
        let mut padded = Self::new(self.rows() + 2 * margin, self.columns + 2 * margin);
        for row in 0..self.rows() {
            for run in self.runs(row) {
                padded.fill(row + margin, run.start + margin..run.end + margin, true);
            }
        }
        padded
    }

    /// The words of `row` from `column` on.
    fn words_from(&self, row: usize, column: usize) -> impl Iterator<Item = u64> {
        let words = &self.row(row)[column / WORD..];
        (0..words.len()).map(move |at| {
            let pair =
                u128::from(words[at]) | u128::from(words.get(at + 1).copied().unwrap_or(0)) << WORD;
            (pair >> (column % WORD)) as u64
        })
    }

    pub(super) fn cropped(&self, frame: &Frame) -> Self {
        let mut cropped = Self::new(0, frame.columns.len());
        for row in frame.rows.clone() {
            cropped.words.extend(
                self.words_from(row, frame.columns.start)
                    .take(cropped.stride),
            );
        }
        cropped.clear_spare_bits();
        cropped
    }

    pub(super) fn transposed(&self) -> Self {
        let mut transposed = Self::new(self.columns, self.rows());
        for row in 0..self.rows() {
            for column in self.runs(row).flatten() {
                transposed.words[column * transposed.stride + row / WORD] |= 1 << (row % WORD);
            }
        }
        transposed
    }

    /// The grid that has a wall for each pixel of `frame` that is set.
    pub(super) fn walls_of(&self, frame: &Frame) -> Grid {
        let mut grid = GridBuilder::new(frame.rows.len(), frame.columns.len());
        let mut floor = Vec::new();
        for row in frame.rows.clone() {
            floor.clear();
            floor.extend(
                self.words_from(row, frame.columns.start)
                    .flat_map(|walls| (!walls).to_le_bytes()),
            );
            grid.push_row(&floor);
        }
        grid.finish()
    }
}
