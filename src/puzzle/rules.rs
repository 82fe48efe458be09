//! What a puzzle is, and why some cannot be built.

use std::collections::BTreeMap;
use std::fmt;

use crate::verify::{self, Violation};
use crate::{Cell, GaveUp, Grid, Path};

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
