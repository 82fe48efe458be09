//! Work spread over threads, with the results delivered in order and in constant memory.
//!
//! Each thread takes a batch, works on it, and delivers it together with whatever finished early
//! behind it. A batch thus stays in the cache of the core that read it, and a thread that waits for
//! input holds up no finished result.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::terminal::exit::{self, Outcome};

/// How many batches a thread may finish ahead of the one whose turn it is.
const LEAD: usize = 16;

struct Delivery<T, D> {
    deliver: D,
    next: u64,
    early: BTreeMap<u64, T>,
}

/// Calls `deliver` on the result for each batch, in order. Each thread has its own `worker()`.
///
/// If `deliver` fails the process ends there, since other threads may be waiting for input that
/// never comes, or be deep in work that nobody wants.
pub(crate) fn run<B, T: Send, W: FnMut(B) -> T>(
    threads: usize,
    batches: impl Iterator<Item = B> + Send,
    worker: impl Fn() -> W + Sync,
    deliver: impl FnMut(T) -> Outcome<()> + Send,
) {
    let batches = Mutex::new((0_u64..).zip(batches.fuse()));
    let delivery = Mutex::new(Delivery {
        deliver,
        next: 0,
        early: BTreeMap::new(),
    });
    let delivered = Condvar::new();
    let serve = || {
        let mut work = worker();
        while let Some((turn, batch)) = take(&batches) {
            let result = work(batch);
            let mut guard = lock(&delivery);
            let Delivery {
                deliver,
                next,
                early,
            } = &mut *guard;
            early.insert(turn, result);
            while let Some(result) = early.remove(next) {
                *next += 1;
                if let Err(failure) = deliver(result) {
                    exit::finish(Err(failure));
                }
                delivered.notify_all();
            }
            drop(delivered.wait_while(guard, |delivery| delivery.early.len() > LEAD * threads));
        }
    };
    std::thread::scope(|scope| {
        // A thread that the system refuses only makes the work slower.
        for _ in 1..threads {
            let _ = std::thread::Builder::new().spawn_scoped(scope, serve);
        }
        serve();
    });
}

/// The next item. The lock is held for less time than it takes to sleep and wake, so try first.
fn take<I: Iterator>(items: &Mutex<I>) -> Option<I::Item> {
    const TRIES: usize = 4000;
    let eager = (0..TRIES).find_map(|_| {
        items
            .try_lock()
            .inspect_err(|_| std::hint::spin_loop())
            .ok()
    });
    eager.unwrap_or_else(|| lock(items)).next()
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
