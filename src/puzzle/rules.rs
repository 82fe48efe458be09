//! What a puzzle is.

use std::collections::BTreeMap;

use super::{Kind, PuzzleError};
use crate::verify::{self, Violation};
use crate::{Cell, Grid, Path};

/// A grid, its clues, and the rule that they stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) kind: Kind,
    pub(super) grid: Grid,
    pub(super) start: Option<Cell>,
    pub(super) exit: Option<Cell>,
    /// From the lowest up.
    pub(super) numbers: Vec<(Cell, u64)>,
}

impl Puzzle {
    /// A line from `start` to `exit`, or to anywhere.
    ///
    /// # Errors
    ///
    /// An end is off the floor, or both are the same cell.
    pub fn fill(grid: Grid, start: Cell, exit: Option<Cell>) -> Result<Self, PuzzleError> {
        check_floor(&grid, "start", start)?;
        if let Some(exit) = exit {
            check_floor(&grid, "exit", exit)?;
        }
        if exit == Some(start) {
            return Err(PuzzleError::ExitAtStart { cell: start });
        }
        Ok(Self {
            kind: Kind::Fill,
            grid,
            start: Some(start),
            exit,
            numbers: Vec::new(),
        })
    }

    /// One closed loop, which has at least four cells.
    ///
    /// # Errors
    ///
    /// There is no floor.
    pub fn closed_loop(grid: Grid) -> Result<Self, PuzzleError> {
        let numbers = sorted_numbers(&grid, [])?;
        Ok(Self::numbered(Kind::Loop, grid, numbers))
    }

    /// A line from 1 to the highest of `numbers`, through the others in order.
    ///
    /// # Errors
    ///
    /// As for [`numbrix`](Self::numbrix); or a number is skipped, or there are fewer than two.
    pub fn zip(
        grid: Grid,
        numbers: impl IntoIterator<Item = (Cell, u64)>,
    ) -> Result<Self, PuzzleError> {
        let numbers = sorted_numbers(&grid, numbers)?;
        for (&(cell, number), expected) in numbers.iter().zip(1..) {
            if number != expected {
                return Err(PuzzleError::MissingNumber {
                    missing: expected,
                    number,
                    cell,
                });
            }
        }
        if numbers.len() < 2 {
            return Err(PuzzleError::TooFewNumbers);
        }
        Ok(Self::numbered(Kind::Zip, grid, numbers))
    }

    /// A line whose k-th cell is the one numbered k.
    ///
    /// # Errors
    ///
    /// There is no floor; a number is off it, out of range or given twice; or a cell has two.
    pub fn numbrix(
        grid: Grid,
        numbers: impl IntoIterator<Item = (Cell, u64)>,
    ) -> Result<Self, PuzzleError> {
        let numbers = sorted_numbers(&grid, numbers)?;
        Ok(Self::numbered(Kind::Numbrix, grid, numbers))
    }

    /// `numbers` must be sound, and in order.
    pub(super) fn numbered(kind: Kind, grid: Grid, numbers: Vec<(Cell, u64)>) -> Self {
        let last = match kind {
            Kind::Zip => numbers.len() as u64,
            _ => grid.floor_count(),
        };
        let cell_if = |clue: Option<&(Cell, u64)>, wanted| {
            clue.filter(|clue| clue.1 == wanted).map(|clue| clue.0)
        };
        Self {
            kind,
            grid,
            start: cell_if(numbers.first(), 1),
            exit: cell_if(numbers.last(), last),
            numbers,
        }
    }

    /// The rule.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The floor to be covered.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where the line begins, if that is given: the start of a fill, or the number 1.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// Where the line ends, if that is given: the exit of a fill, or the last number.
    pub fn exit(&self) -> Option<Cell> {
        self.exit
    }

    /// The numbers given, from the lowest up. A fill or a loop has none.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = (Cell, u64)> + Clone + '_ {
        self.numbers.iter().copied()
    }

    /// Checks that `path` solves the puzzle. A loop ends on its first cell.
    ///
    /// # Errors
    ///
    /// The first rule broken.
    pub fn check(&self, path: &Path) -> Result<(), Violation> {
        let grid = &self.grid;
        match self.kind {
            Kind::Fill => verify::fill(grid, self.start, self.exit, path),
            Kind::Loop => verify::closed_loop(grid, path),
            Kind::Zip => verify::zip(grid, &self.numbers, path),
            Kind::Numbrix => verify::numbrix(grid, &self.numbers, path),
        }
    }
}

fn check_floor(grid: &Grid, what: &'static str, cell: Cell) -> Result<(), PuzzleError> {
    if !grid.contains(cell) {
        Err(PuzzleError::Outside { what, cell })
    } else if !grid.is_floor(cell) {
        Err(PuzzleError::InWall { what, cell })
    } else {
        Ok(())
    }
}

fn sorted_numbers(
    grid: &Grid,
    numbers: impl IntoIterator<Item = (Cell, u64)>,
) -> Result<Vec<(Cell, u64)>, PuzzleError> {
    let cells = grid.floor_count();
    if cells == 0 {
        return Err(PuzzleError::NoFloor);
    }
    let mut places = BTreeMap::new();
    let mut unnumbered = grid.clone();
    for (cell, number) in numbers {
        check_floor(grid, "number", cell)?;
        if !(1..=cells).contains(&number) {
            return Err(PuzzleError::OutOfRange {
                number,
                cell,
                cells,
            });
        }
        if !unnumbered.is_floor(cell) {
            return Err(PuzzleError::TwoNumbers { cell });
        }
        unnumbered.set_floor(cell, false);
        if let Some(first) = places.insert(number, cell) {
            return Err(PuzzleError::NumberTwice {
                number,
                first,
                cell,
            });
        }
    }
    let by_number = places.into_iter();
    Ok(by_number.map(|(number, cell)| (cell, number)).collect())
}
