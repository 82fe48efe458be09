//! The states at one place of the frontier, each with its lengths or its number of paths.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::state::State;
use crate::exact::techniques::limbs;

/// What a state carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tally {
    /// One bit for each number of cells.
    Lengths,
    /// One number.
    Paths,
    /// One number for each number of cells.
    PathsByLength,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    tally: Tally,
    /// The numbers of cells that are kept: the least, and how many.
    least: u32,
    span: usize,
    /// The words of one number, and of one state.
    limbs: usize,
    pub(super) words: usize,
}

impl Shape {
    /// The shape for the layer after `before`.
    pub(super) fn after(before: &Layer, tally: Tally, cells: RangeInclusive<u32>) -> Self {
        // Far fewer than 2^16 states lead to any one, so this much headroom rules out an overflow.
        let old = before.shape.limbs;
        let is_nearly_full = tally != Tally::Lengths
            && before
                .values
                .chunks_exact(old)
                .any(|number| number[old - 1] >> 48 != 0);
        let (limbs, span) = (
            old + usize::from(is_nearly_full),
            (cells.end() + 1 - cells.start()) as usize,
        );
        let words = match tally {
            Tally::Lengths => span.div_ceil(64),
            Tally::Paths => limbs,
            Tally::PathsByLength => span * limbs,
        };
        Self {
            tally,
            least: *cells.start(),
            span,
            limbs,
            words,
        }
    }
}

#[derive(Clone)]
pub(super) struct Layer {
    pub(super) shape: Shape,
    pub(super) states: Vec<State>,
    values: Vec<u64>,
}

/// A free place in the table, which holds the indices of the states.
const FREE: u32 = u32::MAX;

impl Layer {
    /// The empty frontier, reached in one way with no cells.
    pub(super) fn first(tally: Tally) -> Self {
        Self {
            shape: Shape {
                tally,
                least: 0,
                span: 1,
                limbs: 1,
                words: 1,
            },
            states: vec![0],
            values: vec![1],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.states[..]) + size_of_val(&self.values[..])
    }

    pub(super) fn reset(&mut self, shape: Shape, expected: usize, table: &mut Vec<u32>) {
        self.shape = shape;
        self.states.clear();
        self.values.clear();
        table.clear();
        table.resize((2 * expected + 8).next_power_of_two(), FREE);
    }

    fn value(&self, index: usize) -> &[u64] {
        &self.values[index * self.shape.words..][..self.shape.words]
    }

    pub(super) fn has_cells(&self, index: usize, cells: u32) -> bool {
        let bit = cells.wrapping_sub(self.shape.least) as usize;
        bit < self.shape.span && self.value(index)[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The paths of the last layer, which has at most the finished state and one length.
    pub(super) fn count(&self) -> BigUint {
        limbs::to_number(&self.values)
    }

    #[inline(always)]
    fn place(&self, state: State, table: &[u32]) -> usize {
        let mixed = (state as u64 ^ ((state >> 64) as u64).wrapping_mul(0xd1b5_4a32_d192_ed03))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut place = ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
            >> (64 - table.len().ilog2())) as usize;
        while table[place] != FREE && self.states[table[place] as usize] != state {
            place = (place + 1) & (table.len() - 1);
        }
        place
    }

    /// The value of `state`, which starts as zero.
    #[inline(always)]
    fn entry(&mut self, state: State, table: &mut Vec<u32>) -> &mut [u64] {
        if 8 * self.len() > 5 * table.len() {
            self.double(table);
        }
        let (place, words) = (self.place(state, table), self.shape.words);
        if table[place] == FREE {
            table[place] = self.len() as u32;
            self.states.push(state);
            self.values.push(0);
            self.values.resize(self.states.len() * words, 0);
        }
        &mut self.values[table[place] as usize * words..][..words]
    }

    #[cold]
    fn double(&self, table: &mut Vec<u32>) {
        let size = 2 * table.len();
        table.clear();
        table.resize(size, FREE);
        for (index, &state) in (0..).zip(&self.states) {
            let place = self.place(state, table);
            table[place] = index;
        }
    }

    /// Adds to `state` what a state of the layer before carries, with `cells` more cells.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        state: State,
        (before, index): (&Self, usize),
        cells: u32,
        table: &mut Vec<u32>,
    ) {
        let (old, new, source) = (before.shape, self.shape, before.value(index));
        // Entry `i` here is entry `i + skip` there.
        let skip = i64::from(new.least) - i64::from(old.least) - i64::from(cells);
        match new.tally {
            Tally::Paths => limbs::add(self.entry(state, table), source),
            Tally::PathsByLength => {
                let (from, to) = (skip.max(0) as usize, (-skip).max(0) as usize);
                let numbers = source
                    .chunks_exact(old.limbs)
                    .skip(from)
                    .take(new.span.saturating_sub(to));
                if numbers.clone().flatten().any(|&limb| limb != 0) {
                    let sums = self
                        .entry(state, table)
                        .chunks_exact_mut(new.limbs)
                        .skip(to);
                    sums.zip(numbers)
                        .for_each(|(sum, number)| limbs::add(sum, number));
                }
            }
            Tally::Lengths => {
                let old_word = |at: i64| u128::from(source.get(at as usize).copied().unwrap_or(0));
                let word = |at: usize| {
                    let first = at as i64 + (skip >> 6);
                    let bits =
                        ((old_word(first + 1) << 64 | old_word(first)) >> (skip & 63)) as u64;
                    bits & u64::MAX >> (64 * (at + 1)).saturating_sub(new.span)
                };
                if let Some(first) = (0..new.words).find(|&at| word(at) != 0) {
                    self.entry(state, table)
                        .iter_mut()
                        .enumerate()
                        .skip(first)
                        .for_each(|(at, bits)| *bits |= word(at));
                }
            }
        }
    }
}
