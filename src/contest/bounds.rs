//! The bounds that the two problems' statements set.

use std::ops::RangeInclusive;

use crate::read::contest::Problem;

pub(super) const KEY_CASES: RangeInclusive<usize> = 1..=10;
pub(super) const EXACT_STEPS: RangeInclusive<usize> = 1..=49;

/// The rows and the columns that a case can have.
pub(super) fn sides(problem: Problem) -> RangeInclusive<usize> {
    match problem {
        Problem::Key => 2..=100,
        Problem::Exact => 2..=6,
    }
}

/// Whether the contest allows a file of this many `cases`, of these rows and columns if given.
pub fn keeps_bounds(problem: Problem, cases: u64, size: Option<(usize, usize)>) -> bool {
    let sides = sides(problem);
    let size_fits =
        size.is_none_or(|(rows, columns)| sides.contains(&rows) && sides.contains(&columns));
    size_fits && (problem == Problem::Exact || cases <= *KEY_CASES.end() as u64)
}
