//! How a command ends, and the exit code for that.

use std::fmt::Display;
use std::{io, process};

use mazewise::MazeError;
use mazewise::contest::SetterError;
use mazewise::read::Diagnostic;
use mazewise::report::Status;

use super::errors;
use super::offers::UseOfEnds;

pub(crate) const EXIT_CODES: &str = "Exit codes: 0 found, 1 proved that there is none, 2 bad input, usage or I/O failure, 3 undecided within the limits, or interrupted.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ExitCode {
    Success = 0,
    /// There is provably no path, or a check found a fault.
    Negative = 1,
    Failure = 2,
    Undecided = 3,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        match status {
            Status::Found => Self::Success,
            Status::None => Self::Negative,
            Status::Unknown => Self::Undecided,
        }
    }
}

/// Why a command could not do its work.
#[derive(Debug)]
pub(crate) enum Failure {
    Input {
        name: String,
        fault: Diagnostic,
        ends: UseOfEnds,
    },
    Other {
        message: String,
        help: Option<String>,
    },
    /// Whoever was reading the output has seen enough.
    ClosedPipe,
}

pub(crate) type Outcome<T = ExitCode> = Result<T, Failure>;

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

    /// The same, with `more` if it is a fault in a file.
    pub(crate) fn with_more_help(self, more: &str) -> Self {
        match self {
            Self::Input { name, fault, ends } => {
                let fault = fault.with_more_help(more);
                Self::Input { name, fault, ends }
            }
            other => other,
        }
    }

    /// The same, saying which `case` of several met it.
    pub(crate) fn in_case(mut self, case: u64) -> Self {
        match &mut self {
            // A place in the file says it better.
            Self::Input { name, fault, .. } if fault.places().is_empty() => {
                *name += &format!(", case {case}");
            }
            Self::Other { message, .. } => *message = format!("in case {case}, {message}"),
            Self::Input { .. } | Self::ClosedPipe => {}
        }
        self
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

impl From<MazeError> for Failure {
    fn from(error: MazeError) -> Self {
        match error {
            MazeError::UnsupportedRule { .. } => {
                Self::with_help(error, "`mazewise route` and `mazewise audit` can")
            }
            MazeError::NotOneExit { exits: 0, .. } => Self::with_help(
                error,
                "give one with --to ROW,COLUMN, or ask for --free-end or --loop",
            ),
            MazeError::NotOneExit { .. } => {
                Self::with_help(error, "choose the exit with --to ROW,COLUMN")
            }
            MazeError::StepsUnstated => {
                Self::with_help(error, "give it with --steps T, or use --cover")
            }
            MazeError::KeysUnstated { .. } => Self::with_help(
                error,
                "a query picks up no keys; say which it has with --holding LETTERS, all or none",
            ),
            _ => Self::new(error),
        }
    }
}

impl From<SetterError> for Failure {
    fn from(error: SetterError) -> Self {
        match error {
            SetterError::Maze(error) => error.into(),
            SetterError::Undecided(_) => {
                Self::with_help(error, "use a smaller --size, or smaller bounds")
            }
        }
    }
}

/// Reports a failure, and ends the process with the exit code for `outcome`.
pub(crate) fn finish(outcome: Outcome) -> ! {
    let code = match outcome {
        Ok(code) => code,
        Err(Failure::ClosedPipe) => ExitCode::Success,
        Err(Failure::Input { name, fault, ends }) => {
            errors::input_error(&name, &fault, ends);
            ExitCode::Failure
        }
        Err(Failure::Other { message, help }) => {
            errors::error(&message, help.as_deref());
            ExitCode::Failure
        }
    };
    process::exit(code as i32)
}
