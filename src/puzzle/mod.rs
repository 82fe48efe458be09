//! Puzzles in which one line passes through every cell: fills, loops, Zip and Numbrix.

mod file;
mod plain;
mod rules;

pub use file::Parsed;
pub use plain::{generate, solve};
pub use rules::{Kind, Puzzle, PuzzleError};

use crate::{GaveUp, Path};

/// A line that solves a puzzle, and whether another does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The line. A loop ends on its first cell.
    pub path: Path,
    /// Whether it is the only one.
    pub uniqueness: Uniqueness,
}

/// Whether a solution is the only one. A loop is the same loop either way round; any other line
/// has a direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// There is provably no other.
    Unique,
    /// This is another.
    Other(Path),
    /// The search for another stopped before it could tell.
    Undecided(GaveUp),
}

/// A puzzle that [`generate`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Path,
}
