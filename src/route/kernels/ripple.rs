//! Breadth-first search by plain steps to the marked cells round one. It moves all of the front that
//! lies in one tile at once, and costs only the tiles that it reaches.

use crate::budget::Meter;
use crate::graph::Flow;
use crate::model::tile::{self, Tile};
use crate::{Cell, GaveUp, Grid};

/// The work of moving the front in one tile.
const TICKS_A_TILE: usize = 4;

pub(crate) struct Ripple<'a> {
    grid: &'a Grid,
    marked: Grid,
    /// For each tile, the floor that is not reached yet, and the cells that the next step reaches.
    open: Vec<Tile>,
    arriving: Vec<Tile>,
    /// The tiles in which `open` differs from the grid.
    touched: Vec<usize>,
}

impl<'a> Ripple<'a> {
    pub(crate) fn bytes(grid: &Grid) -> u64 {
        4 * grid.bytes()
    }

    pub(crate) fn new(grid: &'a Grid, marked_cells: impl Iterator<Item = Cell>) -> Self {
        let mut marked = Grid::solid(grid.rows(), grid.columns());
        marked_cells.for_each(|cell| marked.set_floor(cell, true));
        Self {
            grid,
            marked,
            open: grid.tiles().to_vec(),
            arriving: vec![0; grid.tiles().len()],
            touched: Vec::new(),
        }
    }

    /// Calls `meet` on each other marked cell that is reached, with its distance. The search goes on
    /// over that cell only if it is told to. It cannot be used again after it has given up.
    pub(crate) fn spread(
        &mut self,
        from: Cell,
        meter: &mut Meter,
        mut meet: impl FnMut(Cell, u64) -> Flow,
    ) -> Result<(), GaveUp> {
        let grid = self.grid;
        let first = grid.tile_index(from);
        self.open[first] &= !tile::bit(from);
        self.touched.push(first);
        let mut front = vec![(first, tile::bit(from))];
        let mut reached = Vec::new();
        let mut steps = 0;
        while !front.is_empty() {
            meter.tick(TICKS_A_TILE * front.len())?;
            steps += 1;
            for (index, cells) in front.drain(..) {
                self.step(index, cells, &mut reached);
            }
            for index in reached.drain(..) {
                let mut cells = std::mem::take(&mut self.arriving[index]);
                if self.open[index] == grid.tiles()[index] {
                    self.touched.push(index);
                }
                self.open[index] &= !cells;
                for bit in tile::members(cells & self.marked.tiles()[index]) {
                    if meet(grid.cell_of(index, bit), steps) != Flow::GoesOn {
                        cells &= !(1 << bit);
                    }
                }
                front.push((index, cells));
            }
        }
        for index in self.touched.drain(..) {
            self.open[index] = grid.tiles()[index];
        }
        Ok(())
    }

    /// Adds the open cells next to `cells` to those that are arriving, and their tiles to `reached`.
    #[inline(always)]
    fn step(&mut self, index: usize, cells: Tile, reached: &mut Vec<usize>) {
        let grid = self.grid;
        let around = [
            index - grid.stride(),
            index + 1,
            index + grid.stride(),
            index - 1,
        ];
        let (within, beyond) = match grid.thin_wall_tiles() {
            None => (tile::moved(cells), tile::spilled(cells)),
            // A thin wall is stored with the cell to its left or above it.
            Some([right, below]) => {
                let past_walls = |shift: fn(Tile) -> [Tile; 4], [above, .., left]: [usize; 4]| {
                    [
                        shift(cells)[0] & !below[above],
                        shift(cells & !right[index])[1],
                        shift(cells & !below[index])[2],
                        shift(cells)[3] & !right[left],
                    ]
                };
                (
                    past_walls(tile::moved, [index; 4]),
                    past_walls(tile::spilled, around),
                )
            }
        };
        let mut arrive = |index: usize, cells: Tile| {
            let cells = cells & self.open[index];
            if cells != 0 {
                if self.arriving[index] == 0 {
                    reached.push(index);
                }
                self.arriving[index] |= cells;
            }
        };
        arrive(index, within.into_iter().fold(0, |all, cells| all | cells));
        for (index, cells) in around.into_iter().zip(beyond) {
            arrive(index, cells);
        }
    }
}
