//! Lengths where no wall is in the way, as whole numbers: their sums are exact, so equal ways tie.

use crate::{Cell, Direction, Grid};

/// A length in the small parts of a step that [`Metric`] has chosen.
pub(super) type FineLength = u64;

/// No way that enters each cell once is so long, and two such lengths can still be added.
pub(super) const ENDLESS: FineLength = 1 << 62;

/// A cell in few bytes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ShortCell {
    pub(super) row: i32,
    pub(super) column: i32,
}

impl ShortCell {
    pub(super) fn of(cell: Cell) -> Self {
        Self {
            row: cell.row as i32,
            column: cell.column as i32,
        }
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.column as usize)
    }

    #[inline(always)]
    pub(super) fn moved(self, way: Direction, moves: i32) -> Self {
        let [down, right] = [[-1, 0], [0, 1], [1, 0], [0, -1]][way as usize];
        Self {
            row: self.row + down * moves,
            column: self.column + right * moves,
        }
    }

    /// The next cell on the way to `goal` that makes its diagonal moves first.
    pub(super) fn toward(self, goal: Self) -> Self {
        Self {
            row: self.row + (goal.row - self.row).signum(),
            column: self.column + (goal.column - self.column).signum(),
        }
    }

    /// The straight and the diagonal moves of that way.
    #[inline(always)]
    pub(super) fn moves_to(self, goal: Self) -> [u64; 2] {
        let rows = self.row.abs_diff(goal.row);
        let columns = self.column.abs_diff(goal.column);
        [rows.abs_diff(columns), rows.min(columns)].map(u64::from)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Metric {
    /// A power of two, and as large as the grid allows: at least 2^31.
    pub(super) straight: FineLength,
    diagonal: FineLength,
}

impl Metric {
    /// A `diagonal` is at most two steps long.
    pub(super) fn new(grid: &Grid, diagonal: f64) -> Self {
        let cells = (grid.rows() * grid.columns()) as u64;
        let straight = ENDLESS / 2 / cells.next_power_of_two();
        Self {
            straight,
            diagonal: (diagonal * straight as f64).round() as FineLength,
        }
    }

    #[inline(always)]
    pub(super) fn between(self, one: ShortCell, other: ShortCell) -> FineLength {
        let [straights, diagonals] = one.moves_to(other);
        straights * self.straight + diagonals * self.diagonal
    }

    /// Whether lengths up to `longest` are either equal or over `margin` apart.
    pub(super) fn keeps_apart(self, longest: FineLength, margin: FineLength) -> bool {
        let fraction = |diagonals: u64| diagonals * self.diagonal % self.straight;
        // After a whole number of steps, the fractions repeat.
        let mut fractions = (1..=longest / self.diagonal)
            .map(fraction)
            .take_while(|&part| part != 0);
        margin < self.straight && fractions.all(|part| part.min(self.straight - part) > margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_apart_by_what_a_list_of_them_shows() {
        let grid = Grid::solid(30, 30);
        for diagonal in [
            1.0,
            1.25,
            1.4,
            std::f64::consts::SQRT_2,
            1.5 + 1e-9,
            1.77,
            2.0,
        ] {
            let metric = Metric::new(&grid, diagonal);
            for steps in [3, 10, 40] {
                let longest = steps * metric.straight;
                let mut lengths: Vec<FineLength> = (0..=steps)
                    .flat_map(|straights| {
                        (0..=steps).map(move |diagonals| {
                            straights * metric.straight + diagonals * metric.diagonal
                        })
                    })
                    .filter(|&length| length <= longest)
                    .collect();
                lengths.sort_unstable();
                lengths.dedup();
                let closest = lengths.windows(2).map(|two| two[1] - two[0]).min().unwrap();
                assert!(!metric.keeps_apart(longest, closest), "{diagonal} {steps}");
                assert!(
                    metric.keeps_apart(longest - metric.straight, closest - 1),
                    "{diagonal} {steps}"
                );
            }
        }
    }
}
