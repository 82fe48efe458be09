//! What a front asks of a maze.

use serde::{Deserialize, Serialize};

use super::{Finish, Rules};

/// What a [`Question`] seeks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Sought {
    /// The [shortest](crate::route::shortest) route.
    #[default]
    Route,
    /// An [audit](crate::route::audit).
    Audit,
    /// A [path](crate::exact::Paths::path) of exactly so many steps.
    Exact,
    /// The [longest](crate::exact::Paths::longest) path.
    Longest,
    /// Every [length](crate::exact::Paths::lengths) that a path can have.
    Lengths,
    /// The [number](crate::exact::Paths::count) of paths.
    Count,
}

/// A question about one maze. A field that its kind has no use for is passed over. It is
/// [only for the fronts](crate#the-feature-fronts).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Question {
    /// What is sought.
    pub kind: Sought,
    /// For a route or an audit.
    pub rules: Rules,
    /// Where a path that enters no cell twice ends.
    pub finish: Finish,
    /// How many steps it has.
    pub steps: Option<u64>,
    /// Whether it goes through every floor cell, in place of `steps`.
    pub cover: bool,
    /// A count stops at so many.
    pub at_most: Option<u64>,
    /// Whether a count is given for each length, in place of `steps` and `at_most`.
    pub by_length: bool,
}

impl Question {
    /// Whether it is about paths that enter no cell twice.
    #[cfg(feature = "fronts")]
    pub fn is_about_paths(&self) -> bool {
        !matches!(self.kind, Sought::Route | Sought::Audit)
    }
}
