//! The cells that can be reached from one.

use super::tile::{self, Tile};
use super::{Cell, Direction, Grid};

impl Grid {
    /// The same grid with only the floor that can be reached from `from`.
    pub(crate) fn reachable_from(&self, from: Cell) -> Self {
        let mut reached = Self::solid(self.rows(), self.columns());
        if !self.is_floor(from) {
            return reached;
        }
        if self.has_thin_walls() {
            let mut waiting = vec![from];
            reached.set_floor(from, true);
            while let Some(cell) = waiting.pop() {
                for next in Direction::ALL
                    .into_iter()
                    .filter_map(|direction| self.step(cell, direction))
                {
                    if !reached.is_floor(next) {
                        reached.set_floor(next, true);
                        waiting.push(next);
                    }
                }
            }
            return reached;
        }
        let mut open = self.tiles().to_vec();
        flood_tiles(
            &mut open,
            self.stride(),
            (self.tile_index(from), tile::bit(from)),
            |index, cells| reached.tiles_mut()[index] |= cells,
        );
        reached
    }

    /// The same grid, which has no thin walls, with only the largest connected part of its floor.
    pub(crate) fn largest_part(&self) -> Self {
        let (mut open, mut largest) = (self.tiles().to_vec(), (0, Cell::new(0, 0)));
        for index in 0..open.len() {
            while open[index] != 0 {
                let (bit, mut cells) = (open[index].trailing_zeros() as usize, 0);
                flood_tiles(&mut open, self.stride(), (index, 1 << bit), |_, reached| {
                    cells += reached.count_ones()
                });
                largest = largest.max((cells, self.cell_of(index, bit)));
            }
        }
        self.reachable_from(largest.1)
    }

    /// The floor cells, tile by tile.
    pub(crate) fn floor_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let tiles = self.tiles().iter().enumerate();
        tiles.flat_map(move |(index, &cells)| {
            tile::members(cells).map(move |bit| self.cell_of(index, bit))
        })
    }

    /// The floor cell that is nearest to `goal` as the crow flies.
    pub(crate) fn floor_nearest_to(&self, goal: Cell) -> Option<Cell> {
        self.floor_cells()
            .min_by_key(|&cell| (cell.manhattan(goal), cell))
    }
}

/// Takes from `open` all that is connected to `seed`, and passes it to `visit` tile by tile.
fn flood_tiles(
    open: &mut [Tile],
    stride: usize,
    seed: (usize, Tile),
    mut visit: impl FnMut(usize, Tile),
) {
    let mut waiting = std::collections::VecDeque::from([seed]);
    while let Some((index, seeds)) = waiting.pop_front() {
        let cells = tile::flood(seeds, open[index]);
        open[index] &= !cells;
        visit(index, cells);
        for (next, seeds) in [index - stride, index + 1, index + stride, index - 1]
            .into_iter()
            .zip(tile::spilled(cells))
        {
            if seeds & open[next] != 0 {
                waiting.push_back((next, seeds));
            }
        }
    }
}
