//! A grid, as the page holds it.

use mazewise::Direction;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::fault::{Fault, Outcome};
use crate::host;

const WALL_RIGHT: u8 = 1;
const WALL_BELOW: u8 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Grid {
    rows: usize,
    columns: usize,
    walls: ByteBuf,
    thin_walls: Option<ByteBuf>,
}

impl Grid {
    pub(crate) fn of(grid: &mazewise::Grid) -> Outcome<Self> {
        host::check_cells(grid.rows(), grid.columns())?;
        let for_each_cell = |value: &dyn Fn(mazewise::Cell) -> u8| {
            ByteBuf::from(grid.cells().map(value).collect::<Vec<u8>>())
        };
        let thin_walls = |cell| {
            let [right, below] = grid.thin_walls_after(cell).map(u8::from);
            right * WALL_RIGHT + below * WALL_BELOW
        };
        Ok(Self {
            rows: grid.rows(),
            columns: grid.columns(),
            walls: for_each_cell(&|cell| u8::from(!grid.is_floor(cell))),
            thin_walls: grid.has_thin_walls().then(|| for_each_cell(&thin_walls)),
        })
    }

    pub(crate) fn build(&self) -> Outcome<mazewise::Grid> {
        host::check_cells(self.rows, self.columns)?;
        check_length("walls", self.walls.len(), self.rows * self.columns)?;
        let is_floor =
            |cell: mazewise::Cell| self.walls[cell.row * self.columns + cell.column] == 0;
        let mut grid = mazewise::Grid::from_fn(self.rows, self.columns, is_floor)?;
        let Some(thin_walls) = &self.thin_walls else {
            return Ok(grid);
        };
        check_length("thin walls", thin_walls.len(), self.walls.len())?;
        // A wall on the outside changes nothing but the kind of grid.
        grid.add_thin_wall(mazewise::Cell::new(0, 0), Direction::Up);
        for (cell, &bits) in grid.cells().zip(thin_walls) {
            for (bit, side) in [
                (WALL_RIGHT, Direction::Right),
                (WALL_BELOW, Direction::Down),
            ] {
                if bits & bit != 0 {
                    grid.add_thin_wall(cell, side);
                }
            }
        }
        Ok(grid)
    }
}

pub(crate) fn check_length(what: &str, length: usize, cells: usize) -> Outcome<()> {
    if length != cells {
        let message = format!("the maze has {cells} cells, but {what} for {length}");
        return Err(Fault::new(message));
    }
    Ok(())
}
