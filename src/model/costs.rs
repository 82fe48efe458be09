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
pub struct Costs(Arc<CostRows>);

#[derive(PartialEq, Eq, Hash)]
struct CostRows {
    columns: usize,
    table: CostTable,
    /// The bits of two numbers between which every cost lies.
    range: [u64; 2],
}

/// The costs in reading order, with 1 for each wall.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum CostTable {
    /// This is used whenever all fit.
    Whole(Vec<u8>),
    /// The bits of each, which can be compared and hashed.
    Real(Vec<u64>),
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
        Ok(Self::of_bits(grid.columns(), bits))
    }

    /// The same from a byte for each cell of `grid`, and far faster.
    #[cfg(feature = "fronts")]
    pub(crate) fn of_bytes(grid: &Grid, mut costs: Vec<u8>) -> Result<Self, MazeError> {
        use super::tile::{SIDE, spread_rows};
        static MASKS: [[u8; SIDE]; 256] = spread_rows(0, u8::MAX);
        let columns = grid.columns();
        for (row, costs) in costs.chunks_exact_mut(columns).enumerate() {
            let tiles = &grid.tiles()[grid.tile_index(Cell::new(row, 0))..];
            let mask = |tile: &u64| MASKS[usize::from((tile >> (row % SIDE * SIDE)) as u8)];
            let level = |costs: &mut [u8], mask: [u8; SIDE]| {
                for (cost, is_floor) in costs.iter_mut().zip(mask) {
                    *cost = *cost & is_floor | 1 & !is_floor;
                }
            };
            let (eights, rest) = costs.as_chunks_mut::<SIDE>();
            level(rest, mask(&tiles[eights.len()]));
            for (eight, tile) in eights.iter_mut().zip(tiles) {
                level(eight, mask(tile));
            }
        }
        if costs.contains(&0) {
            let index = costs.iter().position(|&cost| cost == 0);
            let cell = index.map(|index| Cell::new(index / columns, index % columns));
            return Err(MazeError::BadCost { cell });
        }
        Ok(Self::whole(columns, costs))
    }

    /// The same from the bits of a double for each cell of `grid`.
    pub(crate) fn of_doubles(grid: &Grid, mut bits: Vec<u64>) -> Result<Self, MazeError> {
        use super::tile::SIDE;
        for (row, costs) in bits.chunks_exact_mut(grid.columns()).enumerate() {
            let tiles = &grid.tiles()[grid.tile_index(Cell::new(row, 0))..];
            for (eight, tile) in costs.chunks_mut(SIDE).zip(tiles) {
                let floor = tile >> (row % SIDE * SIDE);
                for (column, cost) in eight.iter_mut().enumerate() {
                    let is_floor = floor >> column & 1 == 1;
                    *cost = std::hint::select_unpredictable(is_floor, *cost, 1_f64.to_bits());
                }
            }
        }
        // The bits of whatever is no cost lie outside those of the costs.
        let costs = Self::of_bits(grid.columns(), bits);
        match costs.range().into_iter().all(is_cost) {
            true => Ok(costs),
            false => Self::from_fn(grid, |cell| costs.of(cell)),
        }
    }

    fn whole(columns: usize, costs: Vec<u8>) -> Self {
        Self(Arc::new(CostRows {
            columns,
            table: CostTable::Whole(costs),
            range: [1, u8::MAX].map(|cost| f64::from(cost).to_bits()),
        }))
    }

    fn of_bits(columns: usize, bits: Vec<u64>) -> Self {
        let byte = |&bits: &u64| f64::from_bits(bits) as u8;
        let is_byte = |cost: &u64| f64::from(byte(cost).max(1)).to_bits() == *cost;
        if bits.iter().all(is_byte) {
            return Self::whole(columns, bits.iter().map(byte).collect());
        }
        // Costs are above 0, so their bits are in the same order as they are.
        let widened = |[least, most]: [u64; 2], &cost: &u64| [least.min(cost), most.max(cost)];
        Self(Arc::new(CostRows {
            columns,
            range: bits.iter().fold([u64::MAX, 0], widened),
            table: CostTable::Real(bits),
        }))
    }

    /// The same cost for each cell of `grid`, in a table of its size, as [`Self::at`] needs.
    pub(crate) fn fitted_to(self, grid: &Grid) -> Self {
        let columns = grid.columns();
        if self.0.columns == columns && self.count() == grid.rows() * columns {
            return self;
        }
        let bits = grid.cells().map(|cell| self.of(cell).to_bits()).collect();
        Self::of_bits(columns, bits)
    }

    fn count(&self) -> usize {
        match self.table() {
            CostTable::Whole(costs) => costs.len(),
            CostTable::Real(bits) => bits.len(),
        }
    }

    #[inline]
    pub(crate) fn table(&self) -> &CostTable {
        &self.0.table
    }

    /// No cost is less than the first, or more than the second.
    pub(crate) fn range(&self) -> [f64; 2] {
        self.0.range.map(f64::from_bits)
    }

    /// The cost of the cell at `index`, in reading order.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> f64 {
        match self.table() {
            CostTable::Whole(costs) => costs.get(index).map_or(1.0, |&cost| cost.into()),
            CostTable::Real(bits) => bits.get(index).map_or(1.0, |&bits| f64::from_bits(bits)),
        }
    }

    /// The cost of entering `cell`. It is 1 for a wall, and outside the grid.
    #[inline]
    pub fn of(&self, cell: Cell) -> f64 {
        let columns = self.0.columns;
        let first = cell.row.checked_mul(columns);
        let first = first.filter(|_| cell.column < columns);
        first.map_or(1.0, |first| self.at(first.saturating_add(cell.column)))
    }
}

impl fmt::Debug for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 200;
        let costs = (0..self.count().min(SHOWN)).map(|index| self.at(index));
        f.debug_list().entries(costs).finish()
    }
}
