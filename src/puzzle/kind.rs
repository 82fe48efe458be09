//! The four kinds of puzzle.

use std::fmt;

/// The rule of a puzzle. In every kind, one line passes through each cell of the floor once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// From the start to the exit, or to anywhere if there is none.
    Fill,
    /// One closed loop.
    Loop,
    /// From 1 to the highest number, through the others in order.
    Zip,
    /// The cell numbered k is the k-th of the path. An end that is not given is free.
    Numbrix,
}

impl Kind {
    /// A name for programs, such as `zip`, which stays the same in later versions.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Loop => "loop",
            Self::Zip => "zip",
            Self::Numbrix => "numbrix",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
