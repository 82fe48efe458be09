//! A grid as plain data.

use mazewise::read::array;
use mazewise::{Cell, Direction, Grid};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::Tsify;

use crate::given::{BadData, Checked};

/// The bit of each in an entry of `thin_walls` is its index.
const THIN_SIDES: [Direction; 2] = [Direction::Right, Direction::Down];

/// An array with an entry for each cell is in reading order: `row * columns + column`.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GridData {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// For each cell, 1 if it is wall and 0 if it is floor.
    #[tsify(type = "Uint8Array")]
    walls: ByteBuf,
    /// For each cell, 1 for a wall to its right plus 2 for one below; `null` if there are none such.
    #[tsify(type = "Uint8Array | null")]
    thin_walls: Option<ByteBuf>,
}

impl GridData {
    #[cfg(feature = "solver")]
    pub(crate) fn of(grid: &Grid) -> Self {
        let for_each_cell = |value: &dyn Fn(Cell) -> u8| {
            ByteBuf::from(grid.cells().map(value).collect::<Vec<u8>>())
        };
        let thin_walls = |cell| {
            let [right, below] = grid.thin_walls_after(cell).map(u8::from);
            right | below << 1
        };
        Self {
            rows: grid.rows(),
            columns: grid.columns(),
            walls: for_each_cell(&|cell| u8::from(!grid.is_floor(cell))),
            thin_walls: grid.has_thin_walls().then(|| for_each_cell(&thin_walls)),
        }
    }

    pub(crate) fn build(&self) -> Checked<Grid> {
        array::check_size(self.rows as u64, self.columns as u64)?;
        check_length("walls", self.walls.len(), self.rows * self.columns)?;
        let mut bits = Vec::with_capacity(self.rows * self.columns.div_ceil(8));
        for row in self.walls.chunks(self.columns) {
            let (eights, rest) = row.as_chunks();
            bits.extend(eights.iter().map(|&eight| bits_of(eight)));
            if !rest.is_empty() {
                bits.push(bits_of(std::array::from_fn(|at| {
                    *rest.get(at).unwrap_or(&0)
                })));
            }
        }
        let mut grid = array::grid(self.columns, &bits)?;
        let Some(thin_walls) = &self.thin_walls else {
            return Ok(grid);
        };
        check_length("thin walls", thin_walls.len(), self.walls.len())?;
        // A wall on the outside changes nothing but the kind of grid.
        grid.add_thin_wall(Cell::new(0, 0), Direction::Up);
        for (cell, &bits) in grid.cells().zip(thin_walls) {
            for (bit, side) in THIN_SIDES.into_iter().enumerate() {
                if bits >> bit & 1 != 0 {
                    grid.add_thin_wall(cell, side);
                }
            }
        }
        Ok(grid)
    }
}

/// A bit for each byte that is not 0.
fn bits_of(bytes: [u8; 8]) -> u8 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// It moves the highest bit of each byte into the highest byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let word = u64::from_le_bytes(bytes);
    let is_set = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
    (is_set.wrapping_mul(GATHER) >> 56) as u8
}

pub(crate) fn check_length(what: &str, length: usize, cells: usize) -> Checked<()> {
    if length != cells {
        return Err(BadData(format!(
            "the maze has {cells} cells, but {what} for {length}"
        )));
    }
    Ok(())
}
