//! The least cost between some cells and all the others.

mod first_touch;
mod spread;
#[cfg(test)]
mod tests;
mod unrolled;

pub(crate) use self::spread::Spread;
use super::window::Window;
use crate::Cell;

/// Which way a [field](super::Router::field) runs, and how far. By default it runs from the given
/// cells to all that they reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spreading {
    pub(super) toward: bool,
    pub(super) within: f64,
}

impl Default for Spreading {
    fn default() -> Self {
        Self {
            toward: false,
            within: f64::INFINITY,
        }
    }
}

impl Spreading {
    /// Whether the ways lead to the given cells. With costs or arrows, that is another field.
    #[must_use]
    pub fn toward(self, toward: bool) -> Self {
        Self { toward, ..self }
    }

    /// No way costs more than this. Less than 0, or not a number, counts as 0.
    #[must_use]
    pub fn within(self, cost: f64) -> Self {
        let within = cost.max(0.0);
        Self { within, ..self }
    }
}

/// A cost for each cell of a grid. A limited one stores only a rectangle round its cells.
#[derive(Clone, Debug)]
pub struct DistanceField {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) window: Window,
    /// In the window's reading order.
    pub(super) costs: Vec<f64>,
}

impl DistanceField {
    /// The rows and the columns of the grid.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// `None` for a wall, and where no way is within the limit.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        let cell = self.window.inner(cell)?;
        Some(self.costs[cell.row * self.window.columns + cell.column])
            .filter(|cost| cost.is_finite())
    }

    /// Each cell that has a cost, in reading order.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let all = self.window.cells().zip(self.costs.iter().copied());
        all.filter(|(_, cost)| cost.is_finite())
    }

    /// The cost of every cell in reading order, with infinity for none.
    pub fn into_vec(self) -> Vec<f64> {
        if self.costs.len() == self.rows * self.columns {
            return self.costs;
        }
        let mut all = vec![f64::INFINITY; self.rows * self.columns];
        let Window { first, columns, .. } = self.window;
        for (row, costs) in (first.row..).zip(self.costs.chunks(columns)) {
            all[row * self.columns + first.column..][..columns].copy_from_slice(costs);
        }
        all
    }
}
