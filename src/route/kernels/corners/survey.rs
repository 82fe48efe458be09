//! What every scan of a grid needs to know, worked out a tile at a time.
//!
//! A straight move has a *turn* where it has just passed the tip of a wall on one side. A *corner* is
//! a cell that is a turn for some move.

use crate::Direction::{self, Down, Left, Right, Up};
use crate::Grid;
use crate::model::tile::{self, LEFT_COLUMN, RIGHT_COLUMN, SIDE, Tile};

/// Each lies clockwise of the [`Direction`] with its index, and has its upright half first.
pub(super) const DIAGONALS: [[Direction; 2]; 4] =
    [[Up, Right], [Down, Right], [Down, Left], [Up, Left]];

/// All that a diagonal needs of one tile, in one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct TileOutlook {
    /// For each of the [`DIAGONALS`], the cells from which that move is allowed.
    pub(super) goes_on: [Tile; 4],
    /// For each [`Direction`], the floor from which a line that way meets a turn before a wall.
    pub(super) sees_turn: [Tile; 4],
}

/// The [`TileOutlook`] of each tile of `grid`. `note` hears each tile's index, and its turns for each
/// [`Direction`].
pub(super) fn outlooks(grid: &Grid, mut note: impl FnMut(usize, [Tile; 4])) -> Vec<TileOutlook> {
    let mut outlooks = Vec::with_capacity(grid.tiles().len());
    outlooks.extend((0..grid.tiles().len()).map(|index| {
        let [goes_on, [up_right, down_right, down_left, up_left]] = diagonals_in(grid, index);
        let turns = [
            down_left | down_right,
            up_left | down_left,
            up_left | up_right,
            up_right | down_right,
        ];
        note(index, turns);
        TileOutlook {
            goes_on,
            sees_turn: turns,
        }
    }));
    // Those are only the turns so far. Sight of them spreads backward, a row of tiles at a time.
    let mut in_sight = vec![[0; 2]; grid.stride()];
    let rows = grid.tiles().chunks(grid.stride());
    for (row, floor) in outlooks.chunks_mut(grid.stride()).zip(rows.clone()) {
        let mut beside = 0;
        for ((outlook, &floor), [above, _]) in row.iter_mut().zip(floor).zip(&mut in_sight) {
            outlook.spread_sight(Up, floor, above);
            outlook.spread_sight(Left, floor, &mut beside);
        }
    }
    for (row, floor) in outlooks.chunks_mut(grid.stride()).zip(rows).rev() {
        let mut beside = 0;
        for ((outlook, &floor), [_, below]) in row.iter_mut().zip(floor).zip(&mut in_sight).rev() {
            outlook.spread_sight(Down, floor, below);
            outlook.spread_sight(Right, floor, &mut beside);
        }
    }
    outlooks
}

impl TileOutlook {
    /// Replaces the turns for `way` with the cells that see one. `ahead` has the cells of the next tile
    /// that way which are or see a turn, and gets those of this tile.
    #[inline(always)]
    fn spread_sight(&mut self, way: Direction, floor: Tile, ahead: &mut Tile) {
        let back = way.opposite() as usize;
        let moved = |cells: Tile, moves: usize| match way {
            Up => cells << (SIDE * moves),
            Right => cells >> moves,
            Down => cells >> (SIDE * moves),
            Left => cells << moves,
        };
        let from_ahead = tile::spilled(*ahead)[back] & floor;
        let mut reached = self.sees_turn[way as usize] | from_ahead;
        let mut open = floor & ![0, RIGHT_COLUMN, 0, LEFT_COLUMN][way as usize];
        for moves in [1, 2, 4] {
            reached |= moved(reached, moves) & open;
            open &= moved(open, moves);
        }
        self.sees_turn[way as usize] = tile::moved(reached)[back] & floor | from_ahead;
        *ahead = reached;
    }
}

/// For each of the [`DIAGONALS`], the floor of a tile that has floor on both sides of it: where there
/// is floor across it too, and where there is the tip of a wall.
#[inline(always)]
pub(super) fn diagonals_in(grid: &Grid, index: usize) -> [[Tile; 4]; 2] {
    let (tiles, stride) = (grid.tiles(), grid.stride());
    if tiles[index] == 0 {
        return [[0; 4]; 2];
    }
    // A tile's cells that have floor to their right, that are floor, and that have it to their left.
    let flanked = |index: usize| {
        let [_, right, _, left] = tile::moved(tiles[index]);
        let [_, from_left, ..] = tile::spilled(index.checked_sub(1).map_or(0, |left| tiles[left]));
        let [.., from_right] = tile::spilled(tiles[index + 1]);
        [left | from_right, tiles[index], right | from_left]
    };
    let [above, here, below] = [
        flanked(index - stride),
        flanked(index),
        flanked(index + stride),
    ];
    let next_row = |upright: Direction, side: usize| match upright {
        Up => tile::moved(here[side])[Down as usize] | tile::spilled(above[side])[Down as usize],
        _ => tile::moved(here[side])[Up as usize] | tile::spilled(below[side])[Up as usize],
    };
    let (mut goes_on, mut tips) = ([0; 4], [0; 4]);
    for (diagonal, [upright, level]) in DIAGONALS.into_iter().enumerate() {
        let side = if level == Right { 0 } else { 2 };
        let flanks = tiles[index] & here[side] & next_row(upright, 1);
        goes_on[diagonal] = flanks & next_row(upright, side);
        tips[diagonal] = flanks & !next_row(upright, side);
    }
    [goes_on, tips]
}
