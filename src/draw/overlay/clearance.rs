//! How far any point is from the nearest wall.
//!
//! Each cell knows how much floor runs above and below it. A query looks at the columns to either
//! side, nearest first, so its cost is its answer, and nothing is worked out where no line passes.

use crate::draw::shape::Point;
use crate::{Cell, Grid};

/// All is in cells, from the top left corner of the grid. What lies outside the grid is wall.
pub(super) struct Clearance {
    columns: usize,
    /// The cells of floor from each cell upwards, itself included. A count that saturates puts a
    /// wall where there is none, which is safe.
    above: Vec<u8>,
    below: Vec<u8>,
}

impl Clearance {
    pub(super) fn of(grid: &Grid) -> Self {
        let columns = grid.columns();
        let mut above = Vec::with_capacity(grid.rows() * columns);
        for row in 0..grid.rows() {
            above
                .extend((0..columns).map(|column| u8::from(grid.is_floor(Cell::new(row, column)))));
        }
        let mut below = above.clone();
        count_runs(above.chunks_exact_mut(columns));
        count_runs(below.chunks_exact_mut(columns).rev());
        Self {
            columns,
            above,
            below,
        }
    }

    /// `point` must lie in the grid.
    pub(super) fn at(&self, [x, y]: Point) -> f64 {
        let own = x as usize;
        let first = y as usize * self.columns;
        let down = y - (y as usize) as f64;
        let mut nearest = x.min(self.columns as f64 - x).powi(2);
        let mut look = |column: usize, across: f64| {
            if across * across >= nearest {
                return false;
            }
            let above = f64::from(self.above[first + column]) - 1.0 + down;
            let below = f64::from(self.below[first + column]) - down;
            nearest = nearest.min(across * across + above.min(below).max(0.0).powi(2));
            true
        };
        look(own, 0.0);
        for offset in 1.. {
            let left = offset <= own && look(own - offset, x - (own - offset + 1) as f64);
            let right = look(own + offset, (own + offset) as f64 - x);
            if !left && !right {
                break;
            }
        }
        nearest.sqrt()
    }
}

/// Turns each 1 into the length of the run of 1s that ends there, down the columns of `rows`.
fn count_runs<'a>(mut rows: impl Iterator<Item = &'a mut [u8]>) {
    let Some(mut before) = rows.next() else {
        return;
    };
    for row in rows {
        for (count, before) in row.iter_mut().zip(&*before) {
            *count *= before.saturating_add(1);
        }
        before = row;
    }
}
