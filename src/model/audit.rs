//! Whether a level can be won, and whether it can be lost.

use super::{Cell, GaveUp, Mark, Path, Reason};

/// What [`audit`](crate::route::audit) found out about a level.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Audit {
    pub(crate) safety: Safety,
    pub(crate) unreachable: Vec<(Cell, Mark)>,
}

impl Audit {
    /// Whether the level can be won, and whether it can be lost.
    pub fn safety(&self) -> &Safety {
        &self.safety
    }

    /// Keys and stops that no play reaches, and doors that none opens, in reading order.
    ///
    /// Each one is proved. Where there are too many ways to play to try them all, the list may lack
    /// a mark that is out of reach only because keys run out or the game ends first.
    pub fn unreachable(&self) -> &[(Cell, Mark)] {
        &self.unreachable
    }
}

/// Whether a level can be won, and whether it can be lost.
#[derive(Clone, Debug, PartialEq)]
pub enum Safety {
    /// Whatever the player does, the level can still be won.
    #[non_exhaustive]
    Safe {
        /// The [`shortest`](crate::route::shortest) route, unless a limit came before it was found.
        route: Result<Path, GaveUp>,
    },
    /// It can be won, but some moves make that impossible.
    #[non_exhaustive]
    Losable {
        /// A short way from the start. The level can be won before its last move, and not after.
        way: Path,
        /// What that move does.
        reason: Reason,
    },
    /// It cannot be won.
    #[non_exhaustive]
    Unwinnable {
        /// What bars the way.
        reason: Reason,
    },
    /// The search stopped before it could tell.
    #[non_exhaustive]
    Unknown {
        /// Why it stopped.
        cause: GaveUp,
    },
}

impl Safety {
    /// A name for programs, such as `losable`, which stays the same in later versions.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Safe { .. } => "safe",
            Self::Losable { .. } => "losable",
            Self::Unwinnable { .. } => "unwinnable",
            Self::Unknown { .. } => "unknown",
        }
    }
}
