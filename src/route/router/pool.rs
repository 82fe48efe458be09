//! A kernel for each thread that asks, and tables for as many queries as seem likely.
//!
//! Nobody need say how many queries will come. Whenever their number has grown many times over, the
//! tables are built afresh for several times as many. All earlier tables together then cost less
//! than the latest, and a router that is seldom asked builds none.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use crate::route::kernels::Kernel;
use crate::verify::Board;
use crate::{GaveUp, Options};

/// The queries after which the first tables are built.
const FIRST_THRESHOLD: usize = 8;
/// Tables are built for so many times the queries so far, and kept for twice as many.
const FORESIGHT: usize = 8;
/// More queries than this repay no larger tables.
const LAST_THRESHOLD: usize = 1 << 16;
const NEVER: usize = usize::MAX;

pub(super) struct Pool {
    /// It has the latest tables, and serves whenever it is free. It is made when first needed.
    pub(super) main: Mutex<Option<Kernel>>,
    spares: Mutex<Spares>,
    asked: AtomicUsize,
    /// The queries at which to build tables next.
    threshold: AtomicUsize,
    /// The cells of the windows that were searched in place of making a kernel.
    spared: AtomicUsize,
}

/// Clones of the main kernel, made while it was busy.
#[derive(Default)]
struct Spares {
    idle: Vec<Kernel>,
    /// How often tables have been built.
    edition: u64,
}

impl Pool {
    #[inline]
    pub(super) fn lend<T>(&self, board: &Board, work: impl FnOnce(&mut Kernel) -> T) -> T {
        if let Ok(mut main) = self.main.try_lock() {
            return work(main.get_or_insert_with(|| Kernel::new(board)));
        }
        let (idle, edition) = {
            let mut spares = lock(&self.spares);
            (spares.idle.pop(), spares.edition)
        };
        let spare = idle.or_else(|| lock(&self.main).clone());
        let mut spare = spare.unwrap_or_else(|| Kernel::new(board));
        let result = work(&mut spare);
        let mut spares = lock(&self.spares);
        if spares.edition == edition {
            spares.idle.push(spare);
        }
        result
    }

    /// Whether no kernel has been made, so far as can be told without waiting.
    #[inline]
    pub(super) fn is_bare(&self) -> bool {
        self.main.try_lock().is_ok_and(|main| main.is_none())
    }

    /// Whether a window of so many `cells`, with those before it, costs less than a kernel.
    pub(super) fn may_spare(&self, board: &Board, cells: usize) -> bool {
        // A kernel of plain steps is set up a tile at a time, and only where it goes.
        let cells_at_once = if board.has_plain_steps() { 1024 } else { 4 };
        let worth = board.grid().rows() * board.grid().columns() / cells_at_once;
        cells <= worth && self.spared.fetch_add(cells, Relaxed) + cells <= worth
    }

    pub(super) fn asked(&self) -> usize {
        self.asked.load(Relaxed)
    }

    /// Returns how many were asked before these `queries`.
    pub(super) fn count(&self, queries: usize) -> usize {
        self.asked.fetch_add(queries, Relaxed)
    }

    /// Counts `queries` that are about to be asked, and builds tables if those are due.
    #[inline]
    pub(super) fn foresee(&self, board: &Board, queries: usize, limits: impl FnOnce() -> Options) {
        let threshold = self.threshold.load(Relaxed);
        if threshold == NEVER || queries == 0 {
            return;
        }
        let before = self.count(queries);
        // One thread builds, and the others go on with the tables that there are.
        let claim = || (self.threshold).compare_exchange(threshold, NEVER, Relaxed, Relaxed);
        if before + queries < threshold || claim().is_err() {
            return;
        }
        // A large batch says little about what follows it.
        let expected = before.saturating_mul(FORESIGHT).saturating_add(queries);
        let expected = expected.max(threshold);
        let next = match self.prepare(board, expected, &limits()) {
            Ok(()) if expected < LAST_THRESHOLD => 2 * expected,
            Ok(()) | Err(GaveUp::MemoryLimit) => NEVER,
            Err(_) => threshold,
        };
        self.threshold.store(next, Relaxed);
    }

    /// Builds the tables for so many `queries`. Unless it fails, no others are built after them.
    pub(super) fn prepare(
        &self,
        board: &Board,
        queries: usize,
        options: &Options,
    ) -> Result<(), GaveUp> {
        let mut main = lock(&self.main);
        if !board.has_plain_steps()
            && Kernel::bytes(board.grid(), board.rules()) > options.memory_limit
        {
            return Err(GaveUp::MemoryLimit);
        }
        let kernel = main.get_or_insert_with(|| Kernel::new(board));
        kernel.prepare(board.grid(), queries, options)?;
        self.threshold.store(NEVER, Relaxed);
        let mut spares = lock(&self.spares);
        spares.edition += 1;
        spares.idle.clear();
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn edition(&self) -> u64 {
        lock(&self.spares).edition
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self {
            main: Mutex::default(),
            spares: Mutex::default(),
            asked: AtomicUsize::new(0),
            threshold: AtomicUsize::new(FIRST_THRESHOLD),
            spared: AtomicUsize::new(0),
        }
    }
}

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self {
            main: Mutex::new(lock(&self.main).clone()),
            spares: Mutex::default(),
            asked: AtomicUsize::new(self.asked()),
            threshold: AtomicUsize::new(self.threshold.load(Relaxed)),
            spared: AtomicUsize::new(0),
        }
    }
}

/// A search that panicked may have left its buffers in any state, so no other may use them.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("an earlier query panicked")
}
