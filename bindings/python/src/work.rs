//! Long work, without the GIL, within limits, and stopped by Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use mazewise::{GaveUp, Options, report};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::fault::Outcome;

pub(crate) const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);
/// Drawing and the reading of pictures cannot be cancelled. After this long they are left to end by themselves.
const TIME_TO_STOP: Duration = Duration::from_millis(200);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Whether the caller has stopped waiting.
#[derive(Clone, Default)]
pub(crate) struct Interruption(Arc<AtomicBool>);

impl Interruption {
    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn cancels(&self, options: Options) -> Options {
        options.cancel_on(self.0.clone())
    }

    /// The options for work that nothing else stops.
    pub(crate) fn as_only_limit(&self) -> Options {
        self.cancels(Options::default())
            .time_limit(Duration::MAX)
            .memory_limit(u64::MAX)
    }
}

/// Starts `work` on a thread of its own, where cells count from 0.
pub(crate) fn start(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    Ok(thread
        .spawn(move || report::counting_from_zero(work))
        .map(drop)?)
}

/// [Starts](start) `work`, and waits for it. Python runs signal handlers only
/// on its main thread, so this one stays free for them.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Interruption) -> Outcome<T> + Send + 'static,
) -> PyResult<T> {
    let interruption = Interruption::default();
    let (sender, mut receiver) = mpsc::channel();
    let seen_by_work = interruption.clone();
    start(move || drop(sender.send(work(&seen_by_work))))?;
    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    loop {
        match wait(BETWEEN_SIGNAL_CHECKS) {
            Ok(outcome) => return Ok(outcome?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "the engine failed; this is a bug in mazewise, please report the maze",
                ));
            }
        }
        if let Err(signal) = py.check_signals() {
            interruption.raise();
            drop(wait(TIME_TO_STOP));
            return Err(signal);
        }
    }
}

/// Does `work` on this thread, where cells count from 0. It must end too soon to need Ctrl-C.
pub(crate) fn run_briefly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Interruption) -> Outcome<T> + Send,
) -> PyResult<T> {
    let work = || work(&Interruption::default());
    Ok(py.detach(|| report::counting_from_zero(work))?)
}

#[derive(Clone, Copy, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Limits {
    time_limit: f64,
    memory_limit: u64,
    threads: usize,
    seed: u64,
}

impl Limits {
    /// The same with only so much `time`, unless they have less.
    pub(crate) fn cut_to(self, time: Duration) -> Option<Self> {
        let time_limit = time.as_secs_f64();
        (time_limit < self.time_limit).then_some(Self { time_limit, ..self })
    }

    pub(crate) fn options(&self, interruption: &Interruption) -> Options {
        let time = Duration::try_from_secs_f64(self.time_limit).unwrap_or(Duration::MAX);
        interruption
            .cancels(Options::default())
            .time_limit(time)
            .memory_limit(self.memory_limit)
            .threads(self.threads)
            .seed(self.seed)
    }
}

pub(crate) fn advice(cause: GaveUp) -> Option<&'static str> {
    match cause {
        GaveUp::TimeLimit => Some("raise time_limit"),
        GaveUp::MemoryLimit => Some("raise memory_limit"),
        _ => None,
    }
}
