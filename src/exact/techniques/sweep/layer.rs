//! The states at one place of the frontier, each with its lengths or its number of paths.
//!
//! Partial paths that reach one state are merged: their lengths by union or by the greatest, their numbers by sum.
//! States are compared whole, so a clash of hashes merges nothing; and a number gets another word
//! before it could overflow. Only lengths outside the layer's [`ValueLayout`] are lost, which is chosen
//! so that they could not have come into range.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::state::Frontier;
use super::window::{NumberWindow, Packing};
use crate::budget::bytes_of;
use crate::exact::techniques::limbs;

/// Far fewer than two to this power states lead to any one, so a number with this many bits to
/// spare cannot overflow in one step.
const HEADROOM_BITS: u32 = 16;

/// What a state carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Payload {
    /// One bit for each number of cells.
    Lengths,
    /// The most cells. Whatever finishes one partial path finishes the others of its state too.
    MostCells,
    /// One number.
    Paths,
    /// A [`NumberWindow`] of numbers, whose cells differ by two to this power.
    PathsByLength { stride_bits: u32 },
}

impl Payload {
    pub(super) fn is_count(self) -> bool {
        matches!(self, Self::Paths | Self::PathsByLength { .. })
    }
}

/// How the value of each state in a layer is laid out.
#[derive(Clone, Copy)]
pub(super) struct ValueLayout {
    tally: Payload,
    /// The numbers of cells that are kept: the least, and how many.
    least: u32,
    span: usize,
    /// The words of one number, and those of one state outside a window.
    limbs: usize,
    pub(super) words: usize,
}

impl ValueLayout {
    /// The shape for the layer after `before`.
    pub(super) fn after<State>(
        before: &Layer<State>,
        tally: Payload,
        cells: RangeInclusive<u32>,
    ) -> Self {
        let old = before.shape.limbs;
        let is_nearly_full = tally.is_count()
            && before
                .values
                .chunks_exact(old)
                .any(|number| number[old - 1] >> (u64::BITS - HEADROOM_BITS) != 0);
        let limbs = old + usize::from(is_nearly_full);
        let span = (cells.end() + 1 - cells.start()) as usize;
        let words = match tally {
            Payload::Lengths => span.div_ceil(64),
            Payload::MostCells | Payload::Paths => limbs,
            Payload::PathsByLength { .. } => 0,
        };
        Self {
            tally,
            least: *cells.start(),
            span,
            limbs,
            words,
        }
    }

    #[inline(always)]
    fn cells(self) -> RangeInclusive<u32> {
        self.least..=self.least + self.span as u32 - 1
    }

    #[inline(always)]
    fn spacing(self) -> Packing {
        Packing {
            limbs: self.limbs,
            stride_bits: match self.tally {
                Payload::PathsByLength { stride_bits } => stride_bits,
                _ => 0,
            },
        }
    }
}

#[derive(Clone)]
pub(super) struct Layer<State> {
    pub(super) shape: ValueLayout,
    pub(super) states: Vec<State>,
    /// The words of each state in turn, or where its window says.
    values: Vec<u64>,
    /// In a count by length, one for each state.
    windows: Vec<NumberWindow>,
}

/// The indices of a layer's states, by hash, with linear probing. Its size is a power of two. Only
/// the layer being made needs one, so it is kept apart and used again.
pub(super) type StateIndex = Vec<u32>;
/// A free place in the table.
const FREE: u32 = u32::MAX;

/// Mixes all bits of `word` into its high bits, by large odd multipliers.
#[inline(always)]
pub(super) fn mix(word: u64) -> u64 {
    let mixed = word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

#[inline(always)]
fn hash(state: impl Frontier) -> u64 {
    let low = state.bits() as u64;
    let high = (state.bits() >> 64) as u64;
    mix(low ^ high.wrapping_mul(0xd1b5_4a32_d192_ed03))
}

impl<State: Frontier> Layer<State> {
    /// The empty frontier, reached in one way with no cells.
    pub(super) fn first(tally: Payload) -> Self {
        Self {
            shape: ValueLayout {
                tally,
                least: 0,
                span: 1,
                limbs: 1,
                words: 1,
            },
            states: vec![State::EMPTY],
            values: vec![u64::from(tally != Payload::MostCells)],
            windows: match tally {
                Payload::PathsByLength { .. } => vec![NumberWindow::FIRST],
                _ => Vec::new(),
            },
        }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<Self>(1)
            + bytes_of::<State>(self.len())
            + bytes_of::<u64>(self.values.len())
            + bytes_of::<NumberWindow>(self.windows.len())
    }

    /// Empties the layer, to take about `expected` states.
    pub(super) fn reset(&mut self, shape: ValueLayout, expected: usize, table: &mut StateIndex) {
        self.shape = shape;
        self.states.clear();
        self.values.clear();
        self.windows.clear();
        table.clear();
        table.resize((2 * expected + 8).next_power_of_two(), FREE);
    }

    fn value(&self, index: usize) -> &[u64] {
        &self.values[index * self.shape.words..][..self.shape.words]
    }

    /// The words that the state at `index` carries.
    #[inline(always)]
    pub(super) fn words(&self, index: usize) -> usize {
        let window = self.windows.get(index);
        window.map_or(self.shape.words, |window| window.len() * self.shape.limbs)
    }

    /// In a count by length, drops the partial paths of more than `most` cells from the state at
    /// `index`, and tells whether any are left.
    #[inline(always)]
    pub(super) fn trim(&mut self, index: usize, most: u32) -> bool {
        let kept = self.windows[index].shifted(0, 0..=most, self.shape.spacing());
        self.windows[index] = kept.unwrap_or_default();
        kept.is_some()
    }

    /// Whether a partial path of `cells` cells is kept for the state at `index`.
    pub(super) fn has_cells(&self, index: usize, cells: u32) -> bool {
        if self.shape.tally == Payload::MostCells {
            return self.values[index] == u64::from(cells);
        }
        let bit = cells.wrapping_sub(self.shape.least) as usize;
        bit < self.shape.span && self.value(index)[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// In a count, the partial paths to the state at `index`; in one by length, those of so many `cells`.
    pub(super) fn paths(&self, index: usize, cells: Option<u32>) -> BigUint {
        limbs::to_number(match cells {
            Some(cells) => self.windows[index].number(cells, &self.values, self.shape.spacing()),
            None => self.value(index),
        })
    }

    /// The paths of the last layer, which has at most the finished state and one length.
    pub(super) fn count(&self) -> BigUint {
        limbs::to_number(&self.values)
    }

    /// Where `state` is in the table, or else where it belongs.
    #[inline(always)]
    fn place(&self, state: State, table: &[u32]) -> usize {
        let mut place = (hash(state) >> (u64::BITS - table.len().ilog2())) as usize;
        while table[place] != FREE && self.states[table[place] as usize] != state {
            place = (place + 1) & (table.len() - 1);
        }
        place
    }

    /// The index of `state`, which is added if it is new.
    #[inline(always)]
    fn index(&mut self, state: State, table: &mut StateIndex) -> usize {
        // Probes grow long in a table more than five eighths full.
        if 8 * self.len() > 5 * table.len() {
            self.double(table);
        }
        let place = self.place(state, table);
        if table[place] == FREE {
            table[place] = self.len() as u32;
            self.states.push(state);
        }
        table[place] as usize
    }

    /// The value of `state`, which starts as zero.
    #[inline(always)]
    fn entry(&mut self, state: State, table: &mut StateIndex) -> &mut [u64] {
        let words = self.shape.words;
        let first = self.index(state, table) * words;
        if first == self.values.len() {
            // Most values are one word, and then the resize has nothing to do.
            self.values.push(0);
            self.values.resize(first + words, 0);
        }
        &mut self.values[first..][..words]
    }

    #[cold]
    fn double(&self, table: &mut StateIndex) {
        let size = 2 * table.len();
        table.clear();
        table.resize(size, FREE);
        for (index, &state) in (0..).zip(&self.states) {
            let place = self.place(state, table);
            table[place] = index;
        }
    }

    /// Adds to `state` what the state at `index` of the layer `before` carries, with `cells` more
    /// cells. If none of that is in range, the state is not made: this is how the sweep prunes.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        state: State,
        before: &Self,
        index: usize,
        cells: u32,
        table: &mut StateIndex,
    ) {
        let old = before.shape;
        let new = self.shape;
        match new.tally {
            Payload::Paths => limbs::add(self.entry(state, table), before.value(index)),
            Payload::PathsByLength { .. } => {
                let window = before.windows[index];
                if let Some(source) = window.shifted(cells, new.cells(), old.spacing()) {
                    let index = self.index(state, table);
                    self.windows.resize(self.len(), NumberWindow::default());
                    let sums = (&mut self.values, new.spacing());
                    self.windows[index].add(sums, source, (&before.values, old.spacing()));
                }
            }
            Payload::MostCells => {
                let cells = before.values[index] + u64::from(cells);
                if cells >= u64::from(new.least) {
                    let most = &mut self.entry(state, table)[0];
                    *most = cells.max(*most);
                }
            }
            Payload::Lengths => {
                let source = before.value(index);
                // Bit `i` here is bit `i + skip` there.
                let skip = i64::from(new.least) - i64::from(old.least) - i64::from(cells);
                let word = |at: usize| {
                    let bits_beyond_span = (64 * (at + 1)).saturating_sub(new.span);
                    shifted_word(source, skip, at) & (u64::MAX >> bits_beyond_span)
                };
                if let Some(first) = (0..new.words).find(|&at| word(at) != 0) {
                    let words = self.entry(state, table);
                    for (at, bits) in words.iter_mut().enumerate().skip(first) {
                        *bits |= word(at);
                    }
                }
            }
        }
    }
}

/// Word `at` of `bits` shifted down by `skip`, or up if that is negative.
#[inline(always)]
fn shifted_word(bits: &[u64], skip: i64, at: usize) -> u64 {
    // A negative place wraps round to one beyond the end, and reads as zero too.
    let word = |place: i64| u128::from(bits.get(place as usize).copied().unwrap_or(0));
    let first = at as i64 + (skip >> 6);
    ((word(first + 1) << 64 | word(first)) >> (skip & 63)) as u64
}
