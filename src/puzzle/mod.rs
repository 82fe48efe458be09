//! Puzzles in which one line passes through every cell: fills, loops, Zip and Numbrix.
//!
//! ```
//! use mazewise::puzzle::{self, Puzzle, Uniqueness};
//! use mazewise::{Cell, Grid, Options};
//!
//! // 1 . 3
//! // . . .
//! let grid = Grid::from_fn(2, 3, |_| true)?;
//! let numbrix = Puzzle::numbrix(grid, [(Cell::new(0, 0), 1), (Cell::new(0, 2), 3)])?;
//! let solution = puzzle::solve(&numbrix, &Options::default()).found().unwrap();
//! assert_eq!(solution.path.to_string(), "RRDLL");
//! assert!(matches!(solution.uniqueness, Uniqueness::Unique));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Why "none" and "unique" are proofs
//!
//! A puzzle is first looked over for faults that anyone can check: a floor in parts, dead ends,
//! numbers too far apart, colours that do not balance, ways that must cross. Then a complete search
//! takes over. It rules a choice out only by a rule that every solution obeys, or by what follows
//! from such rules, and says "none" only at a contradiction that rests on no guess. "Unique" is
//! "none" again, with the one solution forbidden and nothing else. Numbers are said to clash only
//! if that was proved of them alone. Every line handed out was replayed by [`Puzzle::check`], which
//! is the verifier's.

mod error;
mod file;
mod generate;
mod kind;
mod pencil;
mod plain_faults;
mod rules;
mod search;
mod solve;
#[cfg(test)]
mod tests;

pub use error::PuzzleError;
pub use file::Parsed;
pub use generate::{generate, generate_rated};
pub use kind::Kind;
pub use pencil::{Difficulty, ForcedStep, difficulty, hints};
pub use rules::Puzzle;
pub use solve::solve;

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
