//! A piece of the map with its queries, and the connected parts that it falls into.

use crate::budget::bytes_of;
use crate::graph::tiles::{TilePatch, flood_tiles};
use crate::model::tile::{self, SIDE, Tile};
use crate::{Cell, Grid};

pub(super) const TILE_CELLS: usize = SIDE * SIDE;

/// A cell, as its place among the bits of a grid's tiles.
#[derive(Clone, Copy)]
pub(super) struct BitPlace(u32);

impl BitPlace {
    pub(super) fn new(tile: usize, bit: usize) -> Self {
        Self((tile * TILE_CELLS + bit) as u32)
    }

    pub(super) fn of(grid: &Grid, cell: Cell) -> Self {
        let bit = tile::bit(cell).trailing_zeros();
        Self::new(grid.tile_index(cell), bit as usize)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn tile(self) -> usize {
        self.index() / TILE_CELLS
    }

    pub(super) fn bit(self) -> usize {
        self.index() % TILE_CELLS
    }

    fn is_in(self, tiles: &[Tile]) -> bool {
        tiles[self.tile()] >> self.bit() & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) ends: [BitPlace; 2],
    /// The steps of the shortest way through a cell that has been cut out.
    pub(super) best: u32,
    /// Its place in the batch.
    pub(super) number: u32,
}

impl Query {
    pub(super) const NO_WAY: u32 = u32::MAX;
}

pub(super) struct CutRegion {
    pub(super) grid: Grid,
    pub(super) queries: Vec<Query>,
}

impl CutRegion {
    pub(super) fn cells(&self, query: &Query) -> [Cell; 2] {
        query
            .ends
            .map(|end| self.grid.cell_of(end.tile(), end.bit()))
    }

    /// The cells at which a query begins or ends.
    pub(super) fn ends(&self) -> Vec<Tile> {
        let mut ends = vec![0; self.grid.tiles().len()];
        for end in self.queries.iter().flat_map(|query| query.ends) {
            ends[end.tile()] |= 1 << end.bit();
        }
        ends
    }

    /// The connected parts that hold both ends of a query. The other queries go to `settle`.
    /// `labels` has room for a number for each spot.
    pub(super) fn split(self, labels: &mut [u32], mut settle: impl FnMut(Query)) -> Vec<FloorPart> {
        let floor = self.grid.tiles();
        let stride = self.grid.stride();
        let ends = self.ends();
        let mut open = floor.to_vec();
        let mut parts = Vec::new();
        for &query in &self.queries {
            let [from, to] = query.ends;
            if from.is_in(&open) {
                let seed = TilePatch {
                    index: from.tile(),
                    cells: 1 << from.bit(),
                };
                let mut patches = Vec::new();
                flood_tiles(&mut open, stride, seed, |patch| {
                    for bit in tile::members(patch.cells & ends[patch.index]) {
                        labels[BitPlace::new(patch.index, bit).index()] = parts.len() as u32;
                    }
                    if patch.cells != 0 {
                        patches.push(patch);
                    }
                });
                parts.push(FloorPart {
                    stride,
                    patches,
                    queries: Vec::new(),
                });
            }
            let is_labelled = |end: BitPlace| end.is_in(floor) & !end.is_in(&open);
            let label = labels[from.index()];
            if is_labelled(from) & is_labelled(to) & (labels[to.index()] == label) {
                parts[label as usize].queries.push(query);
            } else {
                settle(query);
            }
        }
        parts.retain(|part| !part.queries.is_empty());
        parts
    }
}

/// Connected floor, in the tiles of the region that it came from. It gets a grid only when its
/// turn comes, since the rectangles round many parts could be far larger than the map.
pub(super) struct FloorPart {
    stride: usize,
    patches: Vec<TilePatch>,
    pub(super) queries: Vec<Query>,
}

impl FloorPart {
    /// About the most that the parts of `grid` take, with the region that is being split.
    pub(super) fn bytes(grid: &Grid, queries: usize) -> u64 {
        bytes_of::<[TilePatch; 8]>(grid.tiles().len()) + bytes_of::<[Query; 3]>(queries)
    }

    /// The part on a grid just large enough for it.
    pub(super) fn into_region(mut self) -> CutRegion {
        // Narrow numbers divide faster.
        let stride = self.stride as u32;
        let place = |index: usize| {
            let index = index as u32;
            Cell::new((index / stride) as usize, (index % stride) as usize)
        };
        let mut first = place(self.patches[0].index);
        let mut last = first;
        for Cell { row, column } in self.patches.iter().map(|patch| place(patch.index)) {
            first = Cell::new(first.row.min(row), first.column.min(column));
            last = Cell::new(last.row.max(row), last.column.max(column));
        }
        let mut grid = Grid::solid(
            (last.row + 1 - first.row) * SIDE,
            (last.column + 1 - first.column) * SIDE,
        );
        let new_stride = grid.stride();
        let moved = |index: usize| {
            let Cell { row, column } = place(index);
            (row - first.row + 1) * new_stride + column - first.column
        };
        for patch in &self.patches {
            grid.tiles_mut()[moved(patch.index)] |= patch.cells;
        }
        for query in &mut self.queries {
            query.ends = query
                .ends
                .map(|end| BitPlace::new(moved(end.tile()), end.bit()));
        }
        CutRegion {
            grid,
            queries: self.queries,
        }
    }
}
