//! Why a puzzle cannot be built or made.

use super::Kind;
use crate::{Cell, GaveUp};

/// A puzzle that cannot be built or made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// Every cell is a wall.
    #[error("the puzzle has no floor")]
    NoFloor,
    /// A clue lies outside the grid.
    #[error("the {what} at {cell} is outside the grid")]
    #[non_exhaustive]
    Outside {
        /// "start", "exit" or "number".
        what: &'static str,
        /// Where it is.
        cell: Cell,
    },
    /// A clue lies in a wall.
    #[error("the {what} at {cell} is in a wall")]
    #[non_exhaustive]
    InWall {
        /// "start", "exit" or "number".
        what: &'static str,
        /// Where it is.
        cell: Cell,
    },
    /// The start of a fill is also its exit.
    #[error("the start at {cell} is also the exit; a line that ends where it began is a loop")]
    #[non_exhaustive]
    ExitAtStart {
        /// Where they are.
        cell: Cell,
    },
    /// A number is given twice.
    #[error("{number} is given twice, at {first} and at {cell}")]
    #[non_exhaustive]
    NumberTwice {
        /// The number.
        number: u64,
        /// Where it was given first.
        first: Cell,
        /// Where it is given again.
        cell: Cell,
    },
    /// A cell has two numbers.
    #[error("the cell at {cell} has two numbers")]
    #[non_exhaustive]
    TwoNumbers {
        /// The cell.
        cell: Cell,
    },
    /// A number is 0, or more than the floor has cells.
    #[error("{number} at {cell} is beyond the grid, whose cells are numbered 1 to {cells}")]
    #[non_exhaustive]
    OutOfRange {
        /// The number.
        number: u64,
        /// Where it is.
        cell: Cell,
        /// The cells of the floor.
        cells: u64,
    },
    /// The numbers of a Zip skip one.
    #[error("there is a {number} at {cell}, but no {missing}; the numbers of a Zip go up by one")]
    #[non_exhaustive]
    MissingNumber {
        /// The lowest number that is skipped.
        missing: u64,
        /// The next that is given.
        number: u64,
        /// Where that is.
        cell: Cell,
    },
    /// A Zip lacks one of its ends.
    #[error("a Zip needs at least the numbers 1 and 2")]
    TooFewNumbers,
    /// No puzzle of this size can be made.
    #[error("a {kind} of {rows}x{columns} cells cannot be made: {why}")]
    #[non_exhaustive]
    Size {
        /// The kind asked for.
        kind: Kind,
        /// The height asked for.
        rows: usize,
        /// The width asked for.
        columns: usize,
        /// What is wrong with it.
        why: &'static str,
    },
    /// A limit was reached before a puzzle was made.
    #[error("no puzzle was made: {0}")]
    GaveUp(GaveUp),
}

impl PuzzleError {
    /// The cell at fault, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Outside { cell, .. }
            | Self::InWall { cell, .. }
            | Self::ExitAtStart { cell }
            | Self::NumberTwice { cell, .. }
            | Self::TwoNumbers { cell }
            | Self::OutOfRange { cell, .. }
            | Self::MissingNumber { cell, .. } => Some(cell),
            Self::NoFloor | Self::TooFewNumbers | Self::Size { .. } | Self::GaveUp(_) => None,
        }
    }
}
