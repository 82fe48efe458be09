//! How a command ends, and the exit code for that.

use std::fmt::Display;
use std::{io, process};

use mazewise::Answer;
use mazewise::read::Diagnostic;

use crate::report;

pub(crate) const EXIT_CODES: &str = "Exit codes: 0 found, 1 proved that there is none, 2 bad input, usage or I/O failure, 3 undecided within the limits.";

/// The end of a command that did its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Success = 0,
    /// There is provably no path, or a check found a fault.
    Negative = 1,
    Undecided = 3,
}

impl Status {
    pub(crate) fn of<T>(answer: &Answer<T>) -> Self {
        match answer {
            Answer::Found(_) => Self::Success,
            Answer::Impossible(_) => Self::Negative,
            Answer::Unknown { .. } => Self::Undecided,
        }
    }
}

/// Why a command could not do its work.
#[derive(Debug)]
pub(crate) enum Failure {
    Input {
        name: String,
        fault: Diagnostic,
    },
    Other {
        message: String,
        help: Option<String>,
    },
    /// Whoever was reading the output has seen enough.
    ClosedPipe,
}

pub(crate) type Outcome<T = Status> = Result<T, Failure>;

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Other {
            message: message.to_string(),
            help: None,
        }
    }

    pub(crate) fn with_help(message: impl Display, help: impl Display) -> Self {
        Self::Other {
            message: message.to_string(),
            help: Some(help.to_string()),
        }
    }
}

/// An error while writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}

impl From<mazewise::MazeError> for Failure {
    fn from(error: mazewise::MazeError) -> Self {
        Self::new(error)
    }
}

/// Reports a failure, and ends the process with the exit code for `outcome`.
pub(crate) fn exit(outcome: Outcome) -> ! {
    match outcome {
        Ok(status) => process::exit(status as i32),
        Err(Failure::ClosedPipe) => process::exit(Status::Success as i32),
        Err(Failure::Input { name, fault }) => report::input_error(&name, &fault),
        Err(Failure::Other { message, help }) => report::error(&message, help.as_deref()),
    }
    process::exit(2)
}
