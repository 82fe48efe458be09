//! Positions and the four moves.

use std::fmt;

use super::numbering::first_number;

/// A position in a grid, counted from 0 at the top left.
///
/// It is displayed as `ROW,COLUMN` counted from 1, as in the contest problems.
///
/// ```
/// assert_eq!(mazewise::Cell::new(0, 4).to_string(), "1,5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "fronts", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cell at `row` and `column`, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell one move away. Coordinates wrap round, so a move off the top or the left
    /// gives a cell that no grid contains.
    #[must_use]
    pub const fn neighbour(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::new(self.row.wrapping_sub(1), self.column),
            Direction::Right => Self::new(self.row, self.column.wrapping_add(1)),
            Direction::Down => Self::new(self.row.wrapping_add(1), self.column),
            Direction::Left => Self::new(self.row, self.column.wrapping_sub(1)),
        }
    }

    /// The steps to `other` if there were no walls.
    pub const fn manhattan(self, other: Self) -> u64 {
        (self.row.abs_diff(other.row) as u64)
            .saturating_add(self.column.abs_diff(other.column) as u64)
    }

    /// Its colour on a chessboard whose top left cell is dark.
    pub(crate) const fn is_dark(self) -> bool {
        (self.row + self.column).is_multiple_of(2)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, column } = self;
        match first_number() {
            0 => write!(f, "({row}, {column})"),
            _ => write!(f, "{},{}", row.wrapping_add(1), column.wrapping_add(1)),
        }
    }
}

/// One move, which takes one step.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the next column.
    Right,
    /// To the row below.
    Down,
    /// To the column before.
    Left,
}

impl Direction {
    /// The four moves, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The move that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// `U`, `R`, `D` or `L`.
    pub const fn letter(self) -> char {
        b"URDL"[self as usize] as char
    }
}
