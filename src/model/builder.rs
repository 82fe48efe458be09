//! A grid that grows as its rows arrive, so that a size which a file only claims costs nothing.

use super::Grid;
use super::tile::{LEFT_COLUMN, SIDE, Tile};

/// Grids of up to this many tiles are allocated at once.
const TRUSTED_TILES: usize = 1 << 12;

pub(crate) struct GridBuilder {
    rows: usize,
    columns: usize,
    tiles: Vec<Tile>,
    rows_done: usize,
}

impl GridBuilder {
    /// The size must have passed [`Grid::check_size`].
    pub(crate) fn new(rows: usize, columns: usize) -> Self {
        let tiles = vec![0; Grid::tile_count(rows, columns).min(TRUSTED_TILES)];
        Self {
            rows,
            columns,
            tiles,
            rows_done: 0,
        }
    }

    pub(crate) fn rows_done(&self) -> usize {
        self.rows_done
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// The rows up to the end of the current row of tiles, or of the grid.
    pub(crate) fn rows_left_in_band(&self) -> usize {
        (SIDE - self.rows_done % SIDE).min(self.rows - self.rows_done)
    }

    /// Adds a row given as one bit a cell, lowest first, set for floor. Spare bits are ignored.
    #[inline]
    pub(crate) fn push_row(&mut self, floor: &[u8]) {
        self.push_band(floor.iter().map(|&cells| Tile::from(cells)), 1);
    }

    /// Adds the top `rows` rows of each tile, which must fit the current band.
    #[inline]
    pub(crate) fn push_band(&mut self, floor: impl Iterator<Item = Tile>, rows: usize) {
        let stride = Grid::stride_for(self.columns);
        let first = (self.rows_done / SIDE + 1) * stride;
        if self.tiles.len() < first + stride {
            self.tiles.resize(first + stride, 0);
        }
        let wanted = Tile::MAX >> (SIDE * (SIDE - rows));
        let shift = self.rows_done % SIDE * SIDE;
        let band = &mut self.tiles[first..first + stride - 1];
        for (tile, cells) in band.iter_mut().zip(floor) {
            *tile |= (cells & wanted) << shift;
        }
        // The last tile may reach past the last column.
        let spare_columns = self.columns.wrapping_neg() % SIDE;
        band[stride - 2] &= LEFT_COLUMN * (0xff >> spare_columns);
        self.rows_done += rows;
    }

    pub(crate) fn finish(mut self) -> Grid {
        self.tiles
            .resize(Grid::tile_count(self.rows, self.columns), 0);
        Grid::from_tiles(self.rows, self.columns, self.tiles)
    }
}
