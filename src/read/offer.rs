//! The readings that a refusal offers.

use std::mem::discriminant;

use super::Legend;
use crate::Cell;

/// One thing that a caller can say about a file. Each is the [`Hints`](super::Hints) method of the
/// same name, and [`Hints::with`](super::Hints::with) takes any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Every number is a cost.
    Costs,
    /// `^`, `v`, `<` and `>` are arrows.
    Arrows,
    /// What symbols mean. This adds to an earlier legend; any other setting replaces its like.
    Legend(Legend),
    /// The characters that are walls.
    Wall(String),
    /// The layer or the table to read.
    Layer(String),
    /// Where the first cell is.
    Origin {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
    },
    /// How large the grid is.
    Size {
        /// Its height.
        rows: usize,
        /// Its width.
        columns: usize,
    },
    /// The case to read, from 1.
    Case(u64),
    /// The start.
    From(Cell),
    /// An exit.
    To(Cell),
    /// A cell of a picture is one pixel, as with [`Units::Pixels`](super::Units::Pixels).
    Pixels,
    /// How far from the paper ink begins, in hundredths of how far the walls are.
    Threshold(u8),
}

/// A way to read a file that was refused: what to add to the caller's hints, and what that means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// What to add. No two are of one kind.
    pub settings: Vec<Setting>,
    /// The reading in a few words, on one line, such as "every number is a cost".
    pub gist: String,
    /// Whether the maze then still lacks a start or an exit, which the caller must give too.
    pub lacks_ends: bool,
}

impl Offer {
    pub(super) fn new(
        settings: impl IntoIterator<Item = Setting>,
        gist: impl Into<String>,
    ) -> Self {
        Self {
            settings: settings.into_iter().collect(),
            gist: gist.into(),
            lacks_ends: false,
        }
    }

    /// This, and `later` in answer to the refusal that this met.
    pub(super) fn and(&self, later: Self) -> Self {
        let is_set_again = |old: &Setting| {
            let mut later = later.settings.iter();
            !matches!(old, Setting::Legend(_))
                && later.any(|new| discriminant(new) == discriminant(old))
        };
        if self.settings.iter().all(is_set_again) {
            return later;
        }
        let mut settings = self.settings.clone();
        for setting in later.settings {
            let like = settings
                .iter_mut()
                .find(|old| discriminant(*old) == discriminant(&setting));
            match (like, setting) {
                (Some(Setting::Legend(old)), Setting::Legend(more)) => old.extend(more),
                (Some(old), setting) => *old = setting,
                (None, setting) => settings.push(setting),
            }
        }
        Self::new(settings, format!("{}; {}", self.gist, later.gist))
    }
}
