//! What a solver says.

use std::fmt;

use crate::{Path, Reason};

/// The answer to a question about a maze: found, proved impossible, or undecided.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Answer<T = Path> {
    /// What was asked for. A path in it has passed [`verify`](crate::verify).
    Found(T),
    /// There is provably no such path.
    Impossible(Reason),
    /// The search stopped before it could tell.
    Unknown {
        /// Why it stopped.
        cause: GaveUp,
        /// The best that it had by then: valid, but not known to be optimal or complete.
        best: Option<T>,
    },
}

impl<T> Answer<T> {
    /// The result, if it was found and is final.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(found) => Some(found),
            _ => None,
        }
    }

    /// The final result, or else the best so far.
    pub fn best(&self) -> Option<&T> {
        match self {
            Self::Found(found) => Some(found),
            Self::Impossible(_) => None,
            Self::Unknown { best, .. } => best.as_ref(),
        }
    }

    /// Why there is no such path, if that was proved.
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Impossible(reason) => Some(reason),
            _ => None,
        }
    }

    /// The same answer with `convert` applied to its result, final or not.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Found(found) => Answer::Found(convert(found)),
            Self::Impossible(reason) => Answer::Impossible(reason),
            Self::Unknown { cause, best } => Answer::Unknown {
                cause,
                best: best.map(convert),
            },
        }
    }

    pub(crate) fn gave_up(cause: GaveUp) -> Self {
        Self::Unknown { cause, best: None }
    }

    /// Withholds a result that `is_sound` rejects.
    pub(crate) fn checked(self, is_sound: impl FnOnce(&T) -> bool) -> Self {
        if self.best().is_none_or(is_sound) {
            self
        } else {
            Self::gave_up(GaveUp::Defect)
        }
    }
}

/// Why a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GaveUp {
    /// The time limit passed.
    TimeLimit,
    /// Going on would have passed the memory limit.
    MemoryLimit,
    /// The caller cancelled it.
    Cancelled,
    /// The verifier rejected the solver's path. This is a bug in mazewise, reported in place of
    /// a wrong answer.
    Defect,
}

impl GaveUp {
    /// A name for programs, such as `time-limit`, which stays the same in later versions.
    pub fn kind(self) -> &'static str {
        match self {
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::Cancelled => "cancelled",
            Self::Defect => "defect",
        }
    }
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TimeLimit => "undecided at the time limit",
            Self::MemoryLimit => "undecided at the memory limit",
            Self::Cancelled => "undecided when interrupted",
            Self::Defect => "the verifier rejected the path found; this is a bug in mazewise, please report the maze",
        })
    }
}
