//! Paths that are listed on a thread of their own, and handed to Python as it asks for them.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};

use mazewise::ask::{Question, Subject};
use mazewise::report::Status;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;

use crate::fault::Fault;
use crate::work::{self, BETWEEN_SIGNAL_CHECKS, Interruption, Limits, advice};

/// The search waits once it is so many paths ahead.
const PATHS_AHEAD: usize = 1024;

#[pyclass(frozen, module = "mazewise._engine")]
pub(crate) struct PathStream {
    paths: Mutex<Receiver<PyResult<String>>>,
    interruption: Interruption,
}

impl PathStream {
    pub(crate) fn new(
        subject: Arc<Subject>,
        question: Question,
        sample: Option<u64>,
        limits: Limits,
    ) -> PyResult<Self> {
        let (sender, receiver) = mpsc::sync_channel(PATHS_AHEAD);
        let interruption = Interruption::default();
        let options = limits.options(&interruption);
        work::start(move || {
            let mut send = |path: mazewise::Path| match sender.send(Ok(path.to_string())) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            let failure = match subject.list(&question, sample, &options, advice, &mut send) {
                Ok(Some(report)) if report.status() == Status::Unknown => match report.gave_up() {
                    Some(mazewise::GaveUp::MemoryLimit) => {
                        PyMemoryError::new_err(report.to_string())
                    }
                    _ => PyTimeoutError::new_err(report.to_string()),
                },
                Ok(_) => return,
                Err(error) => Fault::from(error).into(),
            };
            // Nobody may be listening any more.
            drop(sender.send(Err(failure)));
        })?;
        let paths = Mutex::new(receiver);
        Ok(Self {
            paths,
            interruption,
        })
    }
}

#[pymethods]
impl PathStream {
    /// The moves of the next path, or `None` after the last.
    fn next(&self, py: Python<'_>) -> PyResult<Option<String>> {
        loop {
            let wait = || {
                self.paths
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .recv_timeout(BETWEEN_SIGNAL_CHECKS)
            };
            match py.detach(wait) {
                Ok(path) => return path.map(Some),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            }
        }
    }
}

impl Drop for PathStream {
    fn drop(&mut self) {
        self.interruption.raise();
    }
}
