//! Breadth-first search on one byte a cell, without a branch on the walls.
//!
//! In corridors a tile holds one or two cells of the front, so the tile search gains nothing from
//! its 64 bits, and this plain queue is several times faster.

use crate::budget::bytes_of;
use crate::model::GridBuilder;
use crate::model::tile::{self, SIDE};
use crate::{Cell, Grid};

/// Larger grids are left to the tiles, which take an eighth of the memory and stay in the cache.
const MOST_CELLS: usize = 1 << 24;

/// Whether the grid is of corridors, judged by how few of its floor cells begin a 2x2 square.
pub(crate) fn suits(grid: &Grid) -> bool {
    const SAMPLES: usize = 64;
    const FLOOR_FOR_A_SQUARE: u32 = 16;
    let tiles = grid.tiles();
    let mut floor = 0;
    let mut squares = 0;
    for &cells in tiles.iter().step_by((tiles.len() / SAMPLES) | 1) {
        let [_, moved_right, ..] = tile::moved(cells);
        let pairs = cells & moved_right;
        floor += cells.count_ones();
        squares += (pairs & pairs >> SIDE).count_ones();
    }
    squares * FLOOR_FOR_A_SQUARE < floor && tiles.len() <= MOST_CELLS / (SIDE * SIDE)
}

/// The floor as one byte a cell, 1 for floor, with a border of walls.
#[derive(Clone)]
pub(crate) struct ByteGrid {
    pub(crate) cells: Vec<u8>,
    pub(crate) stride: usize,
}

impl ByteGrid {
    /// The cells for `grid`, border included.
    pub(crate) fn cell_count(grid: &Grid) -> usize {
        (grid.rows() + 2) * grid.stride() * SIDE
    }

    pub(crate) fn new(grid: &Grid) -> Self {
        let stride = grid.stride() * SIDE;
        let mut bytes = Self {
            cells: vec![0; Self::cell_count(grid)],
            stride,
        };
        bytes.restore(grid);
        bytes
    }

    fn restore(&mut self, grid: &Grid) {
        static BYTES: [[u8; SIDE]; 256] = tile::spread_rows(0, 1);
        for (row, cells) in self
            .cells
            .chunks_exact_mut(self.stride)
            .skip(1)
            .take(grid.rows())
            .enumerate()
        {
            let tiles = &grid.tiles()[grid.tile_index(Cell::new(row, 0))..];
            for (eight, &tile) in cells.as_chunks_mut::<SIDE>().0.iter_mut().zip(tiles) {
                *eight = BYTES[usize::from((tile >> (row % SIDE * SIDE)) as u8)];
            }
        }
    }

    pub(crate) fn to_grid(&self, rows: usize, columns: usize) -> Grid {
        let mut grid = GridBuilder::new(rows, columns);
        for cells in self.cells.chunks_exact(self.stride).skip(1).take(rows) {
            grid.push_band(
                cells.as_chunks().0.iter().map(|&eight| tile::gather(eight)),
                1,
            );
        }
        grid.finish()
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride + cell.column
    }
}

#[derive(Clone)]
pub(crate) struct Queue {
    open: ByteGrid,
    /// A cell's index in the low half, and its distance in the high half.
    entries: Vec<u64>,
    is_fresh: bool,
}

impl Queue {
    /// What the buffers for `grid` take.
    pub(crate) fn bytes(grid: &Grid) -> u64 {
        bytes_of::<u8>(ByteGrid::cell_count(grid)) + bytes_of::<u64>(Self::entry_count(grid))
    }

    /// All four neighbours of a cell are written, whether or not they join the queue.
    fn entry_count(grid: &Grid) -> usize {
        grid.floor_count() as usize + 4
    }

    pub(crate) fn new(grid: &Grid) -> Self {
        Self {
            open: ByteGrid::new(grid),
            entries: vec![0; Self::entry_count(grid)],
            is_fresh: true,
        }
    }

    /// The steps from `source` to each of `targets`, all of which must be floor.
    pub(crate) fn distances<const N: usize>(
        &mut self,
        grid: &Grid,
        source: Cell,
        targets: [Cell; N],
    ) -> [Option<u64>; N] {
        const ONE_STEP: u64 = 1 << 32;
        if !std::mem::take(&mut self.is_fresh) {
            self.open.restore(grid);
        }
        let source = self.open.index(source);
        let targets = targets.map(|target| self.open.index(target));
        // The clamp changes nothing, and tells the compiler that the slices below are in range.
        let width = self.open.stride.clamp(SIDE, MOST_CELLS);
        let open = &mut self.open.cells[..];
        let entries = &mut self.entries[..];
        let mut found = [None; N];
        let mut head = 0;
        let mut tail = 1;
        entries[0] = source as u64;
        open[source] = 0;
        while head < tail {
            let entry = entries[head];
            head += 1;
            let index = entry as u32 as usize;
            if targets.contains(&index) {
                for which in (0..N).filter(|&which| targets[which] == index) {
                    found[which] = Some(entry / ONE_STEP);
                }
                if found.iter().all(Option::is_some) {
                    break;
                }
            }
            // Slicing once leaves two bounds checks in place of eight.
            let near = &mut open[index - width..][..=2 * width];
            let room = &mut entries[tail..tail + 4];
            // All loads come first: a load may have to wait for the address of every earlier store.
            let mut take = |at: usize| usize::from(std::mem::take(&mut near[at]) & 1);
            let right = take(width + 1);
            let left = take(width - 1);
            let down = take(2 * width);
            let up = take(0);
            // A neighbour that is not open is overwritten by the next.
            let further = entry + ONE_STEP;
            room[0] = further + 1;
            room[right] = further - 1;
            room[right + left] = further + width as u64;
            room[right + left + down] = further - width as u64;
            tail += right + left + down + up;
        }
        found
    }
}
