//! A state's numbers of paths by their cells, kept only from the fewest cells to the most.
//!
//! Most states of a count by length have just a few lengths left that can come into range. And the
//! cells alternate in colour, so the colours of the ends of its pieces fix whether a state's cells are
//! odd or even: only every other number is kept. A free end may have either colour, and keeps all.

use std::ops::{Range, RangeInclusive};

use crate::exact::techniques::limbs;

/// How the numbers of a layer lie in its words.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub(super) limbs: usize,
    /// The cells of neighbouring numbers differ by two to this power.
    pub(super) stride_bits: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct NumberWindow {
    /// The place of the first number among those of the layer, and its cells.
    first: usize,
    least: u32,
    len: u32,
}

impl NumberWindow {
    /// The one path that has no cells.
    pub(super) const FIRST: Self = Self {
        first: 0,
        least: 0,
        len: 1,
    };

    pub(super) fn len(self) -> usize {
        self.len as usize
    }

    /// The cells of the last number. The window is not empty.
    #[inline(always)]
    fn most(self, spacing: Packing) -> u32 {
        self.least + ((self.len - 1) << spacing.stride_bits)
    }

    #[inline(always)]
    fn words(self, spacing: Packing) -> Range<usize> {
        self.first * spacing.limbs..(self.first + self.len()) * spacing.limbs
    }

    /// The same numbers with `more` cells, as far as they are then within `cells`.
    #[inline(always)]
    pub(super) fn shifted(
        self,
        more: u32,
        cells: RangeInclusive<u32>,
        spacing: Packing,
    ) -> Option<Self> {
        let least = self.least + more;
        let too_few = cells.start().saturating_sub(least);
        let skipped = too_few.div_ceil(1 << spacing.stride_bits);
        let fitting = (cells.end().checked_sub(least)? >> spacing.stride_bits) + 1;
        let len = fitting.min(self.len).saturating_sub(skipped);
        (len > 0).then(|| Self {
            first: self.first + skipped as usize,
            least: least + (skipped << spacing.stride_bits),
            len,
        })
    }

    /// The words of the number for so many `cells`, which are none if it has no such number.
    pub(super) fn number(self, cells: u32, words: &[u64], spacing: Packing) -> &[u64] {
        let only = self.shifted(0, cells..=cells, spacing);
        only.map_or(&[], |only| &words[only.words(spacing)])
    }

    /// Makes room for the cells of `other`. A window that must grow moves to the end of `words`.
    #[inline(always)]
    fn cover(&mut self, other: Self, words: &mut Vec<u64>, spacing: Packing) {
        let known = if self.len == 0 { other } else { *self };
        let least = known.least.min(other.least);
        let most = known.most(spacing).max(other.most(spacing));
        let wider = Self {
            first: words.len() / spacing.limbs,
            least,
            len: ((most - least) >> spacing.stride_bits) + 1,
        };
        if wider.len > self.len {
            words.resize(wider.words(spacing).end, 0);
            words.copy_within(self.words(spacing), wider.word_of(known.least, spacing));
            *self = wider;
        }
    }

    #[inline(always)]
    fn word_of(self, cells: u32, spacing: Packing) -> usize {
        debug_assert!((cells - self.least).trailing_zeros() >= spacing.stride_bits);
        (self.first + ((cells - self.least) >> spacing.stride_bits) as usize) * spacing.limbs
    }

    /// Adds the numbers of `source`, which lie in the words of another layer.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        (words, spacing): (&mut Vec<u64>, Packing),
        source: Self,
        (source_words, source_spacing): (&[u64], Packing),
    ) {
        self.cover(source, words, spacing);
        let sums = words[self.word_of(source.least, spacing)..].chunks_exact_mut(spacing.limbs);
        let numbers = source_words[source.words(source_spacing)].chunks_exact(source_spacing.limbs);
        for (sum, number) in sums.zip(numbers) {
            limbs::add(sum, number);
        }
    }
}
