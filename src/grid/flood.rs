//! The cells that can be reached from one.

use std::collections::VecDeque;

use super::tile::{self, Tile};
use super::{Cell, Grid, Mark, Maze};

impl Maze {
    /// The floor that a player can reach, through the doors whose keys can be had.
    pub(crate) fn reachable(&self) -> Grid {
        let mut keys = Vec::new();
        // Every round but the last finds a new kind of key.
        loop {
            let mut open = self.grid().clone();
            for (cell, mark) in self.marks() {
                if let Mark::Door(letter) = mark
                    && !keys.contains(&letter)
                    && cell != self.start()
                {
                    open.set_floor(cell, false);
                }
            }
            let reached = open.reachable_from(self.start());
            let kinds_before = keys.len();
            for (cell, mark) in self.marks() {
                if let Mark::Key(letter) = mark
                    && !keys.contains(&letter)
                    && reached.is_floor(cell)
                {
                    keys.push(letter);
                }
            }
            let opens_a_door = |&letter| self.cells_marked(Mark::Door(letter)).next().is_some();
            if !keys[kinds_before..].iter().any(opens_a_door) {
                return reached;
            }
        }
    }
}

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
                for next in self.neighbours(cell) {
                    if !reached.is_floor(next) {
                        reached.set_floor(next, true);
                        waiting.push(next);
                    }
                }
            }
            return reached;
        }
        let mut open = self.tiles().to_vec();
        let seed = Patch {
            index: self.tile_index(from),
            cells: tile::bit(from),
        };
        flood_tiles(&mut open, self.stride(), seed, |patch| {
            reached.tiles_mut()[patch.index] |= patch.cells;
        });
        reached
    }

    /// The same grid, which has no thin walls, with only the largest connected part of its floor.
    pub(crate) fn largest_part(&self) -> Self {
        let mut open = self.tiles().to_vec();
        let mut most_cells = 0;
        let mut in_largest = Cell::new(0, 0);
        for index in 0..open.len() {
            while let Some(bit) = tile::members(open[index]).next() {
                let seed = Patch {
                    index,
                    cells: 1 << bit,
                };
                let mut cells = 0;
                flood_tiles(&mut open, self.stride(), seed, |patch| {
                    cells += patch.cells.count_ones();
                });
                // Of parts of one size, the last in reading order is taken.
                let cell = self.cell_of(index, bit);
                if cells > most_cells || cells == most_cells && cell > in_largest {
                    most_cells = cells;
                    in_largest = cell;
                }
            }
        }
        self.reachable_from(in_largest)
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
        if self.is_floor(goal) {
            return Some(goal);
        }
        self.floor_cells()
            .min_by_key(|&cell| (cell.manhattan(goal), cell))
    }
}

/// Some cells of the tile at `index`.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) index: usize,
    pub(crate) cells: Tile,
}

/// Takes from `open` all that is connected to `seed`, and passes it to `visit` tile by tile.
pub(crate) fn flood_tiles(
    open: &mut [Tile],
    stride: usize,
    seed: Patch,
    mut visit: impl FnMut(Patch),
) {
    let mut waiting = VecDeque::from([seed]);
    while let Some(Patch { index, cells }) = waiting.pop_front() {
        let cells = tile::flood(cells, open[index]);
        open[index] &= !cells;
        visit(Patch { index, cells });
        let around = [index - stride, index + 1, index + stride, index - 1];
        for (index, cells) in around.into_iter().zip(tile::spilled(cells)) {
            if cells & open[index] != 0 {
                waiting.push_back(Patch { index, cells });
            }
        }
    }
}
