//! One attempt to read a file: what the caller said, and the limits that it works within.

use std::cell::{Cell, RefCell};

use super::{Contents, Diagnostic, Hints};
use crate::budget::{Budget, Meter, Reservation};

/// A small file is read under any memory limit, so that the limit is left to stop the search.
const FREE_BYTES: u64 = 1 << 20;

pub(super) struct Job<'a> {
    pub(super) hints: &'a Hints,
    /// What has been seen of the file so far.
    pub(super) contents: RefCell<Contents>,
    meter: RefCell<Meter<'a>>,
    bytes: Cell<u64>,
    reservation: RefCell<Reservation>,
    waived: RefCell<Vec<Diagnostic>>,
}

impl<'a> Job<'a> {
    pub(super) fn new(hints: &'a Hints, budget: &'a Budget) -> Result<Self, Diagnostic> {
        Ok(Self {
            hints,
            contents: RefCell::default(),
            meter: RefCell::new(budget.meter()),
            bytes: Cell::new(0),
            reservation: RefCell::new(budget.reserve(0)?),
            waived: RefCell::default(),
        })
    }

    /// Counts work on this many bytes or cells, and fails once time is up or the caller cancels.
    pub(super) fn work(&self, amount: usize) -> Result<(), Diagnostic> {
        Ok(self.meter.borrow_mut().tick(amount)?)
    }

    /// Charges `bytes` to the memory limit, for as long as this attempt lasts.
    pub(super) fn charge(&self, bytes: u64) -> Result<(), Diagnostic> {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        let charged = self.bytes.get().saturating_sub(FREE_BYTES);
        Ok(self.reservation.borrow_mut().resize(charged)?)
    }

    /// Refuses a file that has a usual reading, and a reason to doubt it. If the caller
    /// [waives doubts](Hints::waiving_doubts), the refusal becomes a warning and the reading goes on.
    pub(super) fn doubt(&self, mut refusal: Diagnostic) -> Result<(), Diagnostic> {
        if !self.hints.waives_doubts {
            return Err(refusal);
        }
        refusal.take_offers();
        self.waived.borrow_mut().push(refusal);
        Ok(())
    }

    /// The doubts that were waived since the last call.
    pub(super) fn take_waived(&self) -> Vec<Diagnostic> {
        self.waived.take()
    }
}
