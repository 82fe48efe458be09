//! What it costs to enter each cell.

use std::fmt;
use std::sync::Arc;

use super::{Cell, Grid, MazeError};

/// Up to this, the costs of any route can be added without overflow.
const MOST_COST: f64 = 1e140;

/// Whether `cost` is one that a cell or a diagonal can have.
pub(crate) fn is_cost(cost: f64) -> bool {
    cost > 0.0 && cost <= MOST_COST
}

/// What it costs to enter each cell of a grid. It is cheap to clone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Costs(Arc<CostTable>);

#[derive(PartialEq, Eq, Hash)]
struct CostTable {
    columns: usize,
    /// The bits of each cost, in reading order. Those can be compared and hashed.
    bits: Vec<u64>,
}

impl Costs {
    /// The costs that `cost` gives for the floor of `grid`, asked in reading order.
    ///
    /// # Errors
    ///
    /// If one is not a number above 0 and up to 10<sup>140</sup>.
    pub fn from_fn(grid: &Grid, mut cost: impl FnMut(Cell) -> f64) -> Result<Self, MazeError> {
        let mut bits = Vec::with_capacity(grid.rows() * grid.columns());
        for cell in grid.cells() {
            let cost = if grid.is_floor(cell) { cost(cell) } else { 1.0 };
            if !is_cost(cost) {
                return Err(MazeError::BadCost { cell: Some(cell) });
            }
            bits.push(cost.to_bits());
        }
        Ok(Self(Arc::new(CostTable {
            columns: grid.columns(),
            bits,
        })))
    }

    /// The same cost for each cell of `grid`, in a table of its size, as [`Self::at`] needs.
    pub(crate) fn fitted_to(self, grid: &Grid) -> Self {
        let columns = grid.columns();
        if self.0.columns == columns && self.0.bits.len() == grid.rows() * columns {
            return self;
        }
        let bits = grid.cells().map(|cell| self.of(cell).to_bits()).collect();
        Self(Arc::new(CostTable { columns, bits }))
    }

    /// The cost of the cell at `index`, in reading order.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> f64 {
        self.0
            .bits
            .get(index)
            .map_or(1.0, |&bits| f64::from_bits(bits))
    }

    /// The cost of entering `cell`. It is 1 for a wall, and outside the grid.
    #[inline]
    pub fn of(&self, cell: Cell) -> f64 {
        let CostTable { columns, bits } = &*self.0;
        let index = cell
            .row
            .checked_mul(*columns)
            .filter(|_| cell.column < *columns);
        index
            .and_then(|first| bits.get(first..)?.get(cell.column))
            .map_or(1.0, |&bits| f64::from_bits(bits))
    }
}

impl fmt::Debug for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 200;
        f.debug_list()
            .entries(
                self.0
                    .bits
                    .iter()
                    .take(SHOWN)
                    .map(|&bits| f64::from_bits(bits)),
            )
            .finish()
    }
}
