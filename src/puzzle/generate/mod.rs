//! Makes puzzles with one solution and nothing to spare.
//!
//! A change to a puzzle is kept only once the search has proved that exactly one solution is left.
//! How long to go on improving is counted in ticks, so a seed gives the same puzzle everywhere.

mod numbers;
mod rated;
mod walls;

use super::search::Halt;
use super::solve::Solutions;
use super::{Difficulty, Generated, Kind, Puzzle, PuzzleError, Uniqueness};
use crate::budget::{Budget, Meter};
use crate::random::Random;
use crate::{GaveUp, Grid, Options};

/// A finished puzzle is improved until this much work is done in all.
const POLISHING_TICKS: u64 = 20_000_000;
/// One of fewer cells than this has fewer ways to improve, and gets less.
const FULLY_POLISHED_CELLS: u64 = 49;
/// For the lists of cells, and the copies of the grid and the line.
const BYTES_PER_CELL: u64 = 160;

/// Makes a puzzle with exactly one solution, which is the same for one `seed` on every platform.
///
/// A Zip or a Numbrix has no walls, and no number to spare: without any one of them, the rest of a
/// Zip numbered afresh, it no longer has exactly one solution. A fill, whose end is free, or a loop
/// has no wall to spare: the same goes for opening any one wall, or any two side by side.
///
/// # Errors
///
/// No such puzzle has this size, or a limit of `options` was reached.
pub fn generate(
    kind: Kind,
    rows: usize,
    columns: usize,
    seed: u64,
    options: &Options,
) -> Result<Generated, PuzzleError> {
    make(kind, None, [rows, columns], seed, options)
}

/// As [`generate`], at a `difficulty`. An easy one has no clue to spare for the easy rules, and a
/// medium one has a few fewer. A hard one is one of [`generate`]'s.
///
/// # Errors
///
/// As [`generate`]; or the size is too small for that difficulty.
pub fn generate_rated(
    kind: Kind,
    difficulty: Difficulty,
    rows: usize,
    columns: usize,
    seed: u64,
    options: &Options,
) -> Result<Generated, PuzzleError> {
    make(kind, Some(difficulty), [rows, columns], seed, options)
}

fn make(
    kind: Kind,
    difficulty: Option<Difficulty>,
    [rows, columns]: [usize; 2],
    seed: u64,
    options: &Options,
) -> Result<Generated, PuzzleError> {
    let refusal = |why| PuzzleError::Size {
        kind,
        rows,
        columns,
        why,
    };
    if rows == 0 || columns == 0 {
        return Err(refusal("it would be empty"));
    } else if Grid::check_size(rows as u64, columns as u64).is_err() {
        return Err(refusal("it is beyond the limit of 2^30 cells"));
    } else if kind == Kind::Loop && rows.min(columns) < 2 {
        return Err(refusal("a loop needs two rows and two columns"));
    } else if kind == Kind::Zip && rows * columns < 2 {
        return Err(refusal("its first number and its last need a cell each"));
    }
    let budget = Budget::new(options);
    let bytes = (rows * columns) as u64 * BYTES_PER_CELL;
    let _memory = budget.reserve(bytes).map_err(PuzzleError::GaveUp)?;
    let mut maker = Maker {
        kind,
        rows,
        columns,
        random: Random::new(seed),
        meter: budget.meter(),
    };
    let made = match difficulty {
        Some(difficulty) => maker.rated(difficulty),
        None => maker.with_nothing_to_spare().map(Some),
    };
    let made = made.map_err(PuzzleError::GaveUp)?;
    let made = made
        .ok_or_else(|| refusal("none of that difficulty turned up; a larger one has more room"))?;
    match made.puzzle.check(&made.solution) {
        Ok(()) => Ok(made),
        Err(_) => Err(PuzzleError::GaveUp(GaveUp::Defect)),
    }
}

struct Maker<'a> {
    kind: Kind,
    rows: usize,
    columns: usize,
    random: Random,
    meter: Meter<'a>,
}

impl Maker<'_> {
    fn with_nothing_to_spare(&mut self) -> Result<Generated, GaveUp> {
        match self.kind {
            Kind::Fill | Kind::Loop => self.with_walls(),
            Kind::Zip | Kind::Numbrix => self.with_numbers(),
        }
    }

    fn polishing_ticks(&self) -> u64 {
        let cells = FULLY_POLISHED_CELLS.min((self.rows * self.columns) as u64);
        POLISHING_TICKS * cells.pow(4) / FULLY_POLISHED_CELLS.pow(4)
    }

    /// `puzzle` and its solution, if it has exactly one.
    fn if_unique(&mut self, puzzle: Puzzle) -> Result<Option<Generated>, GaveUp> {
        let meter = &mut self.meter;
        let outcome = Solutions::of(&puzzle, meter).and_then(|all| all.decide(meter));
        let Some(solution) = unless_exhausted(outcome)? else {
            return Ok(None);
        };
        match solution.uniqueness {
            Uniqueness::Unique => Ok(Some(Generated {
                puzzle,
                solution: solution.path,
            })),
            Uniqueness::Other(_) => Ok(None),
            Uniqueness::Undecided(cause) => Err(cause),
        }
    }
}

/// `None` is a proof that there is nothing to find.
fn unless_exhausted<T>(outcome: Result<T, Halt>) -> Result<Option<T>, GaveUp> {
    match outcome {
        Ok(found) => Ok(Some(found)),
        Err(Halt::Exhausted) => Ok(None),
        Err(halt) => Err(halt.cause()),
    }
}
