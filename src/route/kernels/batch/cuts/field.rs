//! The distances from a source that moves, at one bit a cell.
//!
//! Neighbours differ in distance by exactly one, so the two lowest bits of their distances say
//! which is farther. The lowest is the chessboard colour, which leaves the second to be kept.
//!
//! When the source takes a step, every cell gets one nearer or one farther. The nearer ones are
//! those that moves away from the old source lead to from the new one, which is one flood fill:
//!
//! ```text
//!   1 2 3 4           2 1 2 3           + - - -
//!   0 1 # 5    to     1 0 # 4    is     + - # -
//!   1 # 5 6           2 # 6 5           + # + -
//!   2 3 4 5           3 4 5 6           + + + +
//! ```
//!
//! Only differences matter, so instead the nearer cells lose two and the rest stay as they are:
//! the flood flips the bits that it reaches. A source that leaps starts from Manhattan distances,
//! and floods level by level as the search by [detours](crate::route::kernels::leg::detours) does.

use crate::model::tile::{self, DARK, LEFT_COLUMN, RIGHT_COLUMN, SIDE, Slopes, Tile};
use crate::{Cell, Grid};

/// Cells that wait to be flooded from, and the queue of the tiles that have some.
struct FloodFront {
    seeds: Vec<Tile>,
    /// A ring, whose length is a power of two.
    queue: Vec<u32>,
    head: usize,
    tail: usize,
}

impl FloodFront {
    fn new(tiles: usize) -> Self {
        Self {
            seeds: vec![0; tiles],
            queue: vec![0; (tiles + 1).next_power_of_two()],
            head: 0,
            tail: 0,
        }
    }

    fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    #[inline(always)]
    fn take(&mut self) -> (usize, Tile) {
        let index = self.queue[self.head & (self.queue.len() - 1)] as usize;
        self.head += 1;
        (index, std::mem::take(&mut self.seeds[index]))
    }

    #[inline(always)]
    fn sow<const N: usize>(&mut self, tiles: [usize; N], cells: [Tile; N]) {
        // All loads come before the queue is written: a load may have to wait for the address of
        // every earlier store.
        let seeds = &mut self.seeds[..];
        let mut is_new = [false; N];
        for which in 0..N {
            let waiting = &mut seeds[tiles[which]];
            is_new[which] = (*waiting == 0) & (cells[which] != 0);
            *waiting |= cells[which];
        }
        // The tile is written either way, and kept only if the tail moves past it.
        let queue = &mut self.queue[..];
        let mut tail = self.tail;
        for which in 0..N {
            queue[tail & (queue.len() - 1)] = tiles[which] as u32;
            tail += usize::from(is_new[which]);
        }
        self.tail = tail;
    }
}

pub(super) struct StepField<'a> {
    grid: &'a Grid,
    /// The floor that the present move of the source has not reached.
    open: Vec<Tile>,
    /// The lowest bits of the distances, which are the same in every tile, and the second bits.
    lowest: Tile,
    second: Vec<Tile>,
    front: FloodFront,
    next_level: FloodFront,
}

impl<'a> StepField<'a> {
    /// The bytes for each tile.
    pub(super) const BYTES: usize = 6 * size_of::<Tile>();

    /// A field on `grid`, whose floor is connected. The source must first leap.
    pub(super) fn new(grid: &'a Grid) -> Self {
        let count = grid.tiles().len();
        Self {
            grid,
            open: grid.tiles().to_vec(),
            lowest: 0,
            second: vec![0; count],
            front: FloodFront::new(count),
            next_level: FloodFront::new(count),
        }
    }

    /// Puts the source on any floor cell. `visit` hears of all cells: their tile's index, and how
    /// many steps beyond their Manhattan distance they are.
    #[inline(always)]
    pub(super) fn leap(&mut self, to: Cell, mut visit: impl FnMut(usize, Tile, u32)) {
        self.assume_no_walls(to);
        self.front.sow([self.grid.tile_index(to)], [tile::bit(to)]);
        let mut detours = 0;
        while !self.front.is_empty() {
            let flip = if detours % 2 == 1 { Tile::MAX } else { 0 };
            self.flood::<true>(flip, |index, cells| visit(index, cells, 2 * detours));
            std::mem::swap(&mut self.front, &mut self.next_level);
            detours += 1;
        }
        self.open.copy_from_slice(self.grid.tiles());
    }

    /// Moves the source to a neighbour, and sets `nearer` to the cells that it has come nearer to.
    #[inline(always)]
    pub(super) fn step(&mut self, to: Cell, nearer: &mut [Tile]) {
        self.front.sow([self.grid.tile_index(to)], [tile::bit(to)]);
        self.flood::<false>(Tile::MAX, |_, _| {});
        for ((nearer, open), &floor) in nearer.iter_mut().zip(&mut self.open).zip(self.grid.tiles())
        {
            *nearer = floor ^ std::mem::replace(open, floor);
        }
    }

    /// Sets the bits to those of the Manhattan distances from `source`.
    fn assume_no_walls(&mut self, source: Cell) {
        // The two bits of the distances along one axis, for a tile that begins at `first`.
        let bits = |first: usize, source: usize, line: Tile, shift: usize| {
            [0, 1].map(|bit| {
                let is_set = |offset: &usize| (first + offset).abs_diff(source) >> bit & 1 == 1;
                let lines = (0..SIDE).filter(is_set);
                lines.map(|offset| line << (offset * shift)).sum::<Tile>()
            })
        };
        let stride = self.grid.stride();
        let across: Vec<_> = (0..stride)
            .map(|column| bits(column * SIDE, source.column, LEFT_COLUMN, 1))
            .collect();
        for (band, tiles) in self.second.chunks_mut(stride).skip(1).enumerate() {
            let along = bits(band * SIDE, source.row, 0xff, SIDE);
            for (second, across) in tiles.iter_mut().zip(&across) {
                *second = along[1] ^ across[1] ^ along[0] & across[0];
            }
        }
        let is_dark = tile::bit(source) & DARK != 0;
        self.lowest = if is_dark { !DARK } else { DARK };
    }

    /// Closes all that moves away from the source lead to from the front, and there flips the bits
    /// of `flip`. If it is `LEVELLED`, the cells that other moves lead to join the next level.
    #[inline(always)]
    fn flood<const LEVELLED: bool>(&mut self, flip: Tile, mut visit: impl FnMut(usize, Tile)) {
        let stride = self.grid.stride();
        let open = &mut self.open[..];
        let second = &mut self.second[..open.len()];
        while !self.front.is_empty() {
            let (index, seeds) = self.front.take();
            let floor = open[index];
            if LEVELLED && seeds & floor == 0 {
                continue;
            }
            // A move leads away if it ends on the second bit of one step more.
            let here = second[index];
            let one_more = here ^ self.lowest;
            let away = Slopes {
                right: !(one_more ^ here >> 1 | RIGHT_COLUMN),
                left: !(one_more ^ here << 1 | LEFT_COLUMN),
                down: !(one_more ^ here >> SIDE),
                up: !(one_more ^ here << SIDE),
            };
            let reached = flood_at_once(seeds & floor, floor, away);
            open[index] = floor & !reached;
            second[index] = here ^ reached & flip;

            let beside = [index - stride, index + 1, index + stride, index - 1];
            let wanted = tile::spilled(one_more);
            let mut onward = tile::spilled(reached);
            let mut back = [0; 4];
            for side in 0..4 {
                onward[side] &= open[beside[side]];
                back[side] = onward[side] & (wanted[side] ^ second[beside[side]]);
                onward[side] ^= back[side];
            }
            self.front.sow(beside, onward);
            if LEVELLED {
                let within = tile::around(reached) & floor & !reached;
                self.next_level.sow(
                    [index, beside[0], beside[1], beside[2], beside[3]],
                    [within, back[0], back[1], back[2], back[3]],
                );
            }
            visit(index, reached);
        }
    }
}

/// As [`tile::flood_down`], for slopes that never lead in a circle. Most tiles are flooded whole,
/// which shows at once: every cell that is no seed has a move into it.
#[inline(always)]
fn flood_at_once(seeds: Tile, floor: Tile, slopes: Slopes) -> Tile {
    if floor & !(seeds | slopes.moved(floor)) == 0 {
        floor
    } else {
        tile::flood_down(seeds, floor, slopes)
    }
}
