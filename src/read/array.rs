//! Grids and cells that a program hands over. This module is
//! [only for the fronts](crate#the-feature-fronts).

use crate::model::GridBuilder;
use crate::{Cell, Costs, Grid, MazeError};

/// Checks a size before any memory is spent on it.
///
/// # Errors
///
/// If no [`Grid`] can have it.
pub fn check_size(rows: u64, columns: u64) -> Result<(), MazeError> {
    Grid::check_size(rows, columns)
}

/// Checks that `cell`, which a message would call `what`, is a wall or floor of `grid`.
///
/// # Errors
///
/// If it is outside.
pub fn check_inside(grid: &Grid, what: &'static str, cell: Cell) -> Result<(), MazeError> {
    if grid.contains(cell) {
        Ok(())
    } else {
        grid.check_floor(what, cell)
    }
}

/// The grid that has a wall for each bit set in `walls`. The lowest bit of a byte comes first, and
/// each row begins a new byte.
///
/// ```
/// let grid = mazewise::read::array::grid(3, &[0b001, 0b110])?;
/// assert_eq!(format!("{grid:?}"), "Grid 2x3\n#..\n.##");
/// # Ok::<(), mazewise::MazeError>(())
/// ```
///
/// # Errors
///
/// If the size is not one that a [`Grid`] can have.
pub fn grid(columns: usize, walls: &[u8]) -> Result<Grid, MazeError> {
    let row_bytes = columns.div_ceil(8).max(1);
    let rows = walls.len() / row_bytes;
    Grid::check_size(rows as u64, columns as u64)?;
    let mut grid = GridBuilder::new(rows, columns);
    for row in walls.chunks_exact(row_bytes) {
        grid.push_band(row.iter().map(|&walls| (!walls).into()), 1);
    }
    Ok(grid.finish())
}

/// The costs of the cells of `grid`, in reading order: a byte for each, or a little-endian double.
///
/// # Errors
///
/// If that of a floor cell is missing, or is not one that [`Costs`] can have.
pub fn costs(grid: &Grid, bytes: &[u8]) -> Result<Costs, MazeError> {
    if bytes.len() == grid.rows() * grid.columns() {
        return Costs::of_bytes(grid, bytes.into());
    }
    let (costs, _) = bytes.as_chunks();
    let mut bits: Vec<u64> = costs.iter().copied().map(u64::from_le_bytes).collect();
    bits.resize(grid.rows() * grid.columns(), f64::NAN.to_bits());
    Costs::of_doubles(grid, bits)
}
