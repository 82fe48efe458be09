//! Keeps a solver within its [`Options`].
//!
//! Work is counted in ticks of a few nanoseconds each. Solvers decide what to do next by ticks,
//! which are the same on every run, and look at the clock only to learn that they must stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use web_time::Instant;

use crate::options::BestPath;
use crate::{GaveUp, Options, Progress};

const TICKS_BETWEEN_CHECKS: u64 = 1 << 16;

/// The bytes that `count` values of `T` take. Sizes are counted in `u64`, because a product that
/// is too large must not wrap round where `usize` has 32 bits.
pub(crate) const fn bytes_of<T>(count: usize) -> u64 {
    (count as u64).saturating_mul(size_of::<T>() as u64)
}

/// The bytes of a hash table with room for `capacity` values of `T`. It has a control byte for each
/// slot, and keeps one slot in eight free.
pub(crate) const fn hash_table_bytes<T>(capacity: usize) -> u64 {
    (bytes_of::<T>(capacity) + bytes_of::<u8>(capacity)) * 8 / 7
}

/// The time and memory left for one question, shared by all who work on it.
pub(crate) struct Budget<'a> {
    pub(crate) options: &'a Options,
    deadline: Option<Instant>,
    free_bytes: Arc<AtomicU64>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        let deadline = Instant::now().checked_add(options.time_limit);
        Self {
            options,
            deadline,
            free_bytes: Arc::new(AtomicU64::new(options.memory_limit.min(isize::MAX as u64))),
        }
    }

    /// The same time and memory, under other `options`.
    pub(crate) fn under<'b>(&self, options: &'b Options) -> Budget<'b> {
        Budget {
            options,
            deadline: self.deadline,
            free_bytes: Arc::clone(&self.free_bytes),
        }
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            ticks: 0,
            next_check: TICKS_BETWEEN_CHECKS,
            called_off: None,
        }
    }

    pub(crate) fn check(&self) -> Result<(), GaveUp> {
        if self
            .options
            .cancel
            .as_ref()
            .is_some_and(|flag| flag.load(Relaxed))
        {
            Err(GaveUp::Cancelled)
        } else if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            Err(GaveUp::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Sets `bytes` aside until the result is dropped.
    pub(crate) fn reserve(&self, bytes: u64) -> Result<Reservation, GaveUp> {
        let mut reservation = Reservation {
            free_bytes: Arc::clone(&self.free_bytes),
            bytes: 0,
        };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    pub(crate) fn report(&self, progress: Progress, best: BestPath) {
        if let Some(report) = &self.options.on_progress {
            report(progress, best);
        }
    }
}

/// One worker's count of its work.
pub(crate) struct Meter<'a> {
    pub(crate) budget: &'a Budget<'a>,
    ticks: u64,
    next_check: u64,
    called_off: Option<&'a AtomicBool>,
}

impl<'a> Meter<'a> {
    /// Does `work` with a meter that never stops it.
    pub(crate) fn unlimited<T>(work: impl FnOnce(&mut Meter) -> Result<T, GaveUp>) -> T {
        let options = Options::unlimited();
        work(&mut Budget::new(&options).meter()).expect("only a limit stops the work")
    }

    /// Also stops, as if cancelled, once `flag` is set: another worker has the answer.
    pub(crate) fn until(self, flag: &'a AtomicBool) -> Self {
        Self {
            called_off: Some(flag),
            ..self
        }
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.ticks
    }

    #[inline]
    pub(crate) fn tick(&mut self, ticks: usize) -> Result<(), GaveUp> {
        self.ticks += ticks as u64;
        if self.ticks < self.next_check {
            Ok(())
        } else {
            self.check()
        }
    }

    #[cold]
    fn check(&mut self) -> Result<(), GaveUp> {
        self.next_check = self.ticks + TICKS_BETWEEN_CHECKS;
        if self.called_off.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(GaveUp::Cancelled);
        }
        self.budget.check()
    }
}

/// A share of the memory limit.
pub(crate) struct Reservation {
    free_bytes: Arc<AtomicU64>,
    bytes: u64,
}

impl Reservation {
    pub(crate) fn resize(&mut self, bytes: u64) -> Result<(), GaveUp> {
        self.free_bytes
            .fetch_update(Relaxed, Relaxed, |free| {
                (free + self.bytes).checked_sub(bytes)
            })
            .map_err(|_| GaveUp::MemoryLimit)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.free_bytes.fetch_add(self.bytes, Relaxed);
    }
}
