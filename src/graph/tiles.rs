//! Floods of a grid by plain steps, a tile at a time.

use std::collections::VecDeque;

use super::flood;
use crate::model::tile::{self, Tile};
use crate::{Cell, Grid};

/// `grid` with only the floor that can be reached from `from`.
pub(crate) fn reachable_from(grid: &Grid, from: Cell) -> Grid {
    let mut reached = Grid::solid(grid.rows(), grid.columns());
    if !grid.is_floor(from) {
        return reached;
    }
    if grid.has_thin_walls() {
        reached.set_floor(from, true);
        flood([from], &|cell| grid.neighbours(cell), |_, next| {
            reached.claim(next)
        });
        return reached;
    }
    let mut open = grid.tiles().to_vec();
    let seed = TilePatch {
        index: grid.tile_index(from),
        cells: tile::bit(from),
    };
    flood_tiles(&mut open, grid.stride(), seed, |patch| {
        reached.tiles_mut()[patch.index] |= patch.cells;
    });
    reached
}

/// `grid`, which has no thin walls, with only the largest connected part of its floor.
pub(crate) fn largest_part(grid: &Grid) -> Grid {
    let mut open = grid.tiles().to_vec();
    let mut most_cells = 0;
    let mut in_largest = Cell::new(0, 0);
    for index in 0..open.len() {
        while let Some(bit) = tile::members(open[index]).next() {
            let seed = TilePatch {
                index,
                cells: 1 << bit,
            };
            let mut cells = 0;
            flood_tiles(&mut open, grid.stride(), seed, |patch| {
                cells += patch.cells.count_ones();
            });
            // Of parts of one size, the last in reading order is taken.
            let cell = grid.cell_of(index, bit);
            if cells > most_cells || cells == most_cells && cell > in_largest {
                most_cells = cells;
                in_largest = cell;
            }
        }
    }
    reachable_from(grid, in_largest)
}

/// Some cells of the tile at `index`.
#[derive(Clone, Copy)]
pub(crate) struct TilePatch {
    pub(crate) index: usize,
    pub(crate) cells: Tile,
}

/// Takes from `open` all that is connected to `seed`, and passes it to `visit` tile by tile.
pub(crate) fn flood_tiles(
    open: &mut [Tile],
    stride: usize,
    seed: TilePatch,
    mut visit: impl FnMut(TilePatch),
) {
    let mut waiting = VecDeque::from([seed]);
    while let Some(TilePatch { index, cells }) = waiting.pop_front() {
        let cells = tile::flood(cells, open[index]);
        open[index] &= !cells;
        visit(TilePatch { index, cells });
        let around = [index - stride, index + 1, index + stride, index - 1];
        for (index, cells) in around.into_iter().zip(tile::spilled(cells)) {
            if cells & open[index] != 0 {
                waiting.push_back(TilePatch { index, cells });
            }
        }
    }
}
