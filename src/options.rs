//! The limits within which a solver works, and how it is watched and stopped.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::Path;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The cost of the best path so far. Without costs or diagonals, that is its steps.
    pub best: Option<f64>,
    /// What no path can beat: a lower bound for a route, an upper bound for a self-avoiding path.
    pub bound: Option<f64>,
}

/// Spells out the best path so far, which takes a pass over the maze. It is not yet verified.
pub(crate) type BestPath<'a> = &'a dyn Fn() -> Option<Path>;
type Listener = dyn Fn(Progress, BestPath) + Send + Sync;

/// Limits, progress and cancellation for one question. The default is 10 seconds, 2 GiB and one
/// thread, with which an answer is the same on every run.
///
/// ```
/// use std::time::Duration;
///
/// let options = mazewise::Options::default().time_limit(Duration::from_secs(60)).threads(2);
/// ```
#[derive(Clone)]
pub struct Options {
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit: u64,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) on_progress: Option<Arc<Listener>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(10),
            memory_limit: 2 << 30,
            threads: 1,
            seed: 0,
            cancel: None,
            on_progress: None,
        }
    }
}

impl Options {
    pub(crate) fn unlimited() -> Self {
        Self::default()
            .time_limit(Duration::MAX)
            .memory_limit(u64::MAX)
    }

    /// How long one question may take. [`Duration::MAX`] means no limit.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// How many bytes a search may allocate, beyond the maze itself.
    #[must_use]
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self {
            memory_limit: bytes,
            ..self
        }
    }

    /// How many threads may work on one question. With more than one, which of several right
    /// paths or reasons is given can differ from run to run.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            ..self
        }
    }

    /// Seeds the randomised searches. Another seed may find another path, never another answer.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the solver stop, and say what it knows, soon after `flag` is set.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self {
            cancel: Some(flag),
            ..self
        }
    }

    /// Calls `report` now and then during long work, perhaps from another thread.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.on_progress_with_path(move |progress, _| report(progress))
    }

    pub(crate) fn on_progress_with_path(
        self,
        report: impl Fn(Progress, BestPath) + Send + Sync + 'static,
    ) -> Self {
        Self {
            on_progress: Some(Arc::new(report)),
            ..self
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("time_limit", &self.time_limit)
            .field("memory_limit", &self.memory_limit)
            .field("threads", &self.threads)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
