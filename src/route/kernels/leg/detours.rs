//! Search by detours, 64 cells at a time (F. O. Hadlock, "A shortest path algorithm for grid
//! graphs", 1977; here on bit tiles rather than cells).
//!
//! A step toward the target leaves `steps so far + Manhattan distance` as it is, and a step away
//! adds 2. So the cells that take k steps away to reach, level k, are a flood fill under "toward"
//! moves from the neighbours of level k - 1, and the answer is the Manhattan distance plus 2k:
//!
//! ```text
//!   1 1 1 1 1     the levels, from S toward T
//!   S 0 0 # 1
//!   0 0 0 # T     5 + 2 * 1 = 7 steps
//! ```
//!
//! The fill is a few shifts on a tile, and a work list holds the tiles that have seeds. To trace
//! the path it is enough to keep whether each cell's level is odd, since neighbours differ in
//! distance by exactly one.

use crate::budget::bytes_of;
use crate::model::tile::{self, LEFT_COLUMN, SIDE, Slopes, Tile};
use crate::{Cell, Direction, Grid};

/// A tile's index in the low half, and its column among the tiles in the high half.
type PackedTile = u64;
const NEXT_COLUMN: PackedTile = 1 << 32;

/// The buffers of the search, which fit one grid and are reused from query to query.
#[derive(Clone)]
pub(crate) struct Detours {
    /// The floor that the search has not reached.
    open: Vec<Tile>,
    /// For each tile, the cells waiting to join the even and the odd level.
    seeds: Vec<[Tile; 2]>,
    /// The tiles that have seeds, for the even level in the first half and the odd in the second.
    stacks: Vec<PackedTile>,
    heights: [usize; 2],
    /// The cells of odd levels. Empty until a path is asked for.
    odd: Vec<Tile>,
    /// The first and last tile that the previous search changed.
    first_touched: usize,
    last_touched: usize,
    /// The tiles filled by all searches so far.
    pub(crate) visits: u64,
}

/// Where a tile lies along one axis, against the target's tile. In between, 1 is level with it.
const BEFORE: usize = 0;
const PAST: usize = 2;

/// A neighbouring tile that has been given seeds.
struct Sown {
    entry: PackedTile,
    /// Whether the seeds belong to the level being filled, rather than the next.
    is_toward: bool,
    /// Whether they are its first for that level, so that it must go on the stack.
    is_new: bool,
}

/// Which moves lead toward the target, for tiles before, level with and past the target's own.
struct Bearings {
    index: usize,
    bit: Tile,
    column: usize,
    first_of_row: usize,
    right_left: [[Tile; 2]; 3],
    down_up: [[Tile; 2]; 3],
}

impl Bearings {
    fn new(grid: &Grid, target: Cell) -> Self {
        const ONE_ROW: Tile = 0xff;
        let row = target.row % SIDE;
        let column = target.column % SIDE;
        let left_of = ((1 << column) - 1) * LEFT_COLUMN;
        let right_of = (ONE_ROW << (column + 1) & ONE_ROW) * LEFT_COLUMN;
        let above = (1 << (SIDE * row)) - 1;
        let below = !ONE_ROW << (SIDE * row);
        let index = grid.tile_index(target);
        Self {
            index,
            bit: tile::bit(target),
            column: target.column / SIDE,
            first_of_row: index - target.column / SIDE,
            right_left: [
                [!tile::RIGHT_COLUMN, 0],
                [left_of, right_of],
                [0, !LEFT_COLUMN],
            ],
            down_up: [[!0, 0], [above, below], [0, !0]],
        }
    }
}

impl Detours {
    /// What the buffers for `grid` take, if no path is traced.
    pub(crate) fn bytes(grid: &Grid) -> u64 {
        let count = grid.tiles().len();
        bytes_of::<Tile>(count)
            + bytes_of::<[Tile; 2]>(count)
            + bytes_of::<[PackedTile; 2]>(count + 1)
    }

    pub(crate) fn new(grid: &Grid) -> Self {
        let count = grid.tiles().len();
        Self {
            open: grid.tiles().to_vec(),
            seeds: vec![[0; 2]; count],
            stacks: vec![0; 2 * (count + 1)],
            heights: [0; 2],
            odd: Vec::new(),
            first_touched: 0,
            last_touched: 0,
            visits: 0,
        }
    }

    /// The steps from the nearest of `sources` to `target`. The sources must be floor, of one
    /// chessboard colour, and in order of their Manhattan distance to the target.
    pub(crate) fn search<const TRACE: bool>(
        &mut self,
        grid: &Grid,
        sources: &[Cell],
        target: Cell,
    ) -> Option<u64> {
        self.reset(grid, TRACE);
        let bearings = Bearings::new(grid, target);
        let mut sources = sources.iter().peekable();
        let mut steps = sources.peek()?.manhattan(target);
        loop {
            let level = (steps / 2 % 2) as usize;
            while let Some(&source) = sources.next_if(|source| source.manhattan(target) == steps) {
                self.sow(grid, source, level);
            }
            if self.heights[level] == 0 {
                steps = sources.peek()?.manhattan(target);
            } else if self.fill::<TRACE>(grid.stride(), &bearings, level) {
                return Some(steps);
            } else {
                steps += 2;
            }
        }
    }

    fn reset(&mut self, grid: &Grid, trace: bool) {
        let half = self.stacks.len() / 2;
        for level in 0..2 {
            for &entry in &self.stacks[level * half..][..std::mem::take(&mut self.heights[level])] {
                self.seeds[entry as u32 as usize][level] = 0;
            }
        }
        let changed = self.first_touched..self.last_touched.max(self.first_touched) + 1;
        self.first_touched = self.open.len() - 1;
        self.last_touched = 0;
        self.open[changed.clone()].copy_from_slice(&grid.tiles()[changed.clone()]);
        if !self.odd.is_empty() {
            self.odd[changed].fill(0);
        } else if trace {
            self.odd = vec![0; self.open.len()];
        }
    }

    fn sow(&mut self, grid: &Grid, cell: Cell, level: usize) {
        let index = grid.tile_index(cell);
        if self.seeds[index][level] == 0 {
            let half = self.stacks.len() / 2;
            self.stacks[level * half + self.heights[level]] =
                index as PackedTile + (cell.column / SIDE) as PackedTile * NEXT_COLUMN;
            self.heights[level] += 1;
        }
        self.seeds[index][level] |= tile::bit(cell);
    }

    /// Fills one level and sows the next. It stops early, with `true`, at the target.
    fn fill<const TRACE: bool>(
        &mut self,
        stride: usize,
        bearings: &Bearings,
        level: usize,
    ) -> bool {
        let open = &mut self.open[..];
        let stacks = &mut self.stacks[..];
        // The slicing and masking change nothing, and spare the loop its bounds checks.
        let seeds = &mut self.seeds[..open.len()];
        let level = level & 1;
        let next_level = level ^ 1;
        let half = stacks.len() / 2;
        let bottom = level * half;
        let next_bottom = next_level * half;
        let mut top = bottom + self.heights[level];
        let mut next_top = next_bottom + self.heights[next_level];
        let mut first = self.first_touched;
        let mut last = self.last_touched;
        let mut arrived = false;
        let mut visits = 0;
        while top > bottom && !arrived {
            top -= 1;
            visits += 1;
            let entry = stacks[top];
            let index = entry as u32 as usize;
            let column = (entry / NEXT_COLUMN) as usize;
            let across =
                usize::from(column >= bearings.column) + usize::from(column > bearings.column);
            let along = usize::from(index >= bearings.first_of_row)
                + usize::from(index >= bearings.first_of_row + stride);
            let [right, left] = bearings.right_left[across];
            let [down, up] = bearings.down_up[along];
            let toward = Slopes {
                right,
                left,
                down,
                up,
            };

            let floor = open[index];
            let reached = tile::flood_down(std::mem::take(&mut seeds[index][level]), floor, toward);
            open[index] = floor & !reached;
            if TRACE {
                self.odd[index] |= reached * level as Tile;
            }
            first = first.min(index);
            last = last.max(index);
            arrived = index == bearings.index && reached & bearings.bit != 0;

            let [upward, rightward, downward, leftward] = tile::spilled(reached);
            // All loads come before the stacks are written: a load may have to wait for the address
            // of every earlier store.
            let mut sow = |entry: PackedTile, cells: Tile, is_toward: bool| {
                let index = entry as u32 as usize;
                let cells = cells & open[index];
                let waiting = &mut seeds[index][level ^ usize::from(!is_toward)];
                let is_new = (*waiting == 0) & (cells != 0);
                *waiting |= cells;
                Sown {
                    entry,
                    is_toward,
                    is_new,
                }
            };
            let sown = [
                sow(entry, tile::around(reached), false),
                sow(entry - stride as PackedTile, upward, along == PAST),
                sow(entry + stride as PackedTile, downward, along == BEFORE),
                sow(
                    entry.wrapping_sub(NEXT_COLUMN + 1),
                    leftward,
                    across == PAST,
                ),
                sow(entry + NEXT_COLUMN + 1, rightward, across == BEFORE),
            ];
            // The entry is written either way, and kept only if the stack's top moves past it.
            for tile in sown {
                stacks[if tile.is_toward { top } else { next_top }] = tile.entry;
                top += usize::from(tile.is_new & tile.is_toward);
                next_top += usize::from(tile.is_new & !tile.is_toward);
            }
        }
        self.heights[level] = top - bottom;
        self.heights[next_level] = next_top - next_bottom;
        self.first_touched = first;
        self.last_touched = last;
        self.visits += visits;
        arrived
    }

    /// After a traced search that gave `steps`, the moves from its target back to its source.
    pub(crate) fn trace(&self, grid: &Grid, target: Cell, steps: u64, moves: &mut Vec<Direction>) {
        trace_back(target, steps, moves, |cell, taken| {
            grid.is_floor(cell) && {
                let index = grid.tile_index(cell);
                let bit = tile::bit(cell);
                let level_is_odd = (steps - taken + cell.manhattan(target)) / 2 % 2 == 1;
                self.open[index] & bit == 0 && (self.odd[index] & bit != 0) == level_is_odd
            }
        });
    }
}

/// Appends `steps` moves from `cell`, each to a neighbour that `is_on_way` after so many moves.
#[inline]
pub(crate) fn trace_back(
    mut cell: Cell,
    steps: u64,
    moves: &mut Vec<Direction>,
    is_on_way: impl Fn(Cell, u64) -> bool,
) {
    let mut heading = Direction::Right;
    moves.reserve(steps as usize);
    for taken in 1..=steps {
        // Keeping the heading gives straight runs, which are easier to follow than stairs.
        let mut directions = [heading].into_iter().chain(Direction::ALL);
        let Some(direction) = directions.find(|&way| is_on_way(cell.neighbour(way), taken)) else {
            return;
        };
        moves.push(direction);
        cell = cell.neighbour(direction);
        heading = direction;
    }
}
