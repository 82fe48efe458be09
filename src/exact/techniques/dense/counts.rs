//! Many numbers of one size in one array, which all get another limb when one of them needs it.
//!
//! A sum that overflows wraps round, and its place is noted. After the cell, every number is
//! widened and the lost carries are put into the new limbs. That is exact as long as no sum is moved,
//! cleared, or added to another, during the cell that made it.

use std::cell::Cell;

use num_bigint::BigUint;

use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::exact::techniques::limbs;

pub(super) struct Counts {
    len: usize,
    pub(super) limbs: usize,
    words: Vec<u64>,
    /// The place of each sum that has overflowed, as often as it has.
    carries: Vec<usize>,
    memory: Reservation,
}

impl Counts {
    /// Zeros but for a one at `first`. Room for the limbs that are expected is taken at once, so
    /// that a count with no hope of fitting is not begun.
    pub(super) fn new(
        len: usize,
        first: usize,
        expected_limbs: usize,
        meter: &Meter,
    ) -> Result<Self, GaveUp> {
        let bytes = bytes_of::<u64>(len).saturating_mul(expected_limbs as u64);
        let memory = meter.budget.reserve(bytes)?;
        let mut words = vec![0; len * expected_limbs];
        words[first] = 1;
        Ok(Self {
            len,
            limbs: 1,
            words,
            carries: Vec::new(),
            memory,
        })
    }

    pub(super) fn number(&self, place: usize) -> BigUint {
        limbs::to_number(&self.words[place * self.limbs..][..self.limbs])
    }

    /// `LIMBS` is the size of the numbers, or 0 if that is not known when compiling.
    #[inline(always)]
    pub(super) fn sized<const LIMBS: usize>(&mut self) -> Numbers<'_> {
        Numbers {
            limbs: if LIMBS == 0 { self.limbs } else { LIMBS },
            words: Cell::from_mut(&mut self.words[..]).as_slice_of_cells(),
            carries: &mut self.carries,
        }
    }

    /// If any sum has overflowed, spreads the numbers out in place so that each has one more limb.
    pub(super) fn carry(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        if self.carries.is_empty() {
            return Ok(());
        }
        let old = self.limbs;
        self.limbs += 1;
        if self.words.len() / self.len < self.limbs {
            let bytes = bytes_of::<u64>(self.len).saturating_mul(self.limbs as u64);
            self.memory.resize(bytes)?;
            self.words.reserve_exact(self.len);
            self.words.resize(self.len * self.limbs, 0);
        }
        for place in (0..self.len).rev() {
            meter.tick(old)?;
            let wider = place * self.limbs;
            self.words
                .copy_within(place * old..(place + 1) * old, wider);
            self.words[wider + old] = 0;
        }
        for place in std::mem::take(&mut self.carries) {
            self.words[place * self.limbs + old] += 1;
        }
        Ok(())
    }
}

/// The counts while a cell is passed.
pub(super) struct Numbers<'a> {
    pub(super) limbs: usize,
    words: &'a [Cell<u64>],
    carries: &'a mut Vec<usize>,
}

impl Numbers<'_> {
    /// As cells, so that two numbers can be at hand together.
    #[inline(always)]
    fn at(&self, place: usize) -> &[Cell<u64>] {
        &self.words[place * self.limbs..][..self.limbs]
    }

    #[inline(always)]
    pub(super) fn add(&mut self, to: usize, from: usize) {
        let mut carry = false;
        for (sum, limb) in self.at(to).iter().zip(self.at(from)) {
            let (partial, first) = sum.get().overflowing_add(limb.get());
            let (whole, second) = partial.overflowing_add(carry.into());
            sum.set(whole);
            carry = first | second;
        }
        if carry {
            note(self.carries, to);
        }
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, one: usize, other: usize) {
        for (one, other) in self.at(one).iter().zip(self.at(other)) {
            one.set(other.replace(one.get()));
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, place: usize) {
        for limb in self.at(place) {
            limb.set(0);
        }
    }
}

#[cold]
fn note(carries: &mut Vec<usize>, place: usize) {
    carries.push(place);
}
