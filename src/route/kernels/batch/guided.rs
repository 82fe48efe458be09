//! Search by detours, as in `detours`, with "toward" meaning down a bound from landmarks.
//!
//! The bound changes by exactly one with each move. Its lowest bit is the chessboard colour, so its
//! second bit is enough to tell up from down: one word a tile, worked out when the search gets there.
//!
//! To trace the path, it also keeps whether each cell's level is odd. A move comes from the cell
//! before on a shortest path if it leads down the bound within a level, or up it into the next.

use crate::budget::bytes_of;
use crate::cpu::with_widest_vectors;
use crate::model::tile::{self, DARK, LEFT_COLUMN, RIGHT_COLUMN, SIDE, Slopes, Tile};
use crate::route::kernels::leg::detours::trace_back;
use crate::{Cell, Direction, Grid};

/// A bound that changes by exactly one with each move, and a watcher of the search that follows it.
pub(super) trait Guide {
    /// Whether a path will be traced.
    const IS_TRACED: bool = false;

    /// The cells of a tile whose bound has its second bit set. It is asked once for each tile.
    fn second_bits(&mut self, index: usize) -> Tile;

    /// Hears of cells that take `detours` steps up the bound to reach, and says whether to stop.
    fn reached(&mut self, index: usize, cells: Tile, detours: u64) -> bool;
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct TileSlot {
    /// The floor that the search has not reached.
    open: Tile,
    second_bits: Tile,
    /// The cells waiting to join the even and the odd level.
    seeds: [Tile; 2],
}

/// A neighbouring tile that has been given seeds, and how far each stack grows by it: 0 or 1.
#[derive(Clone, Copy)]
struct GuidedSeeds {
    index: u32,
    joins_now: usize,
    joins_later: usize,
}

/// The buffers of the search, which fit one grid and are reused from query to query.
#[derive(Clone)]
pub(super) struct Guided {
    slots: Vec<TileSlot>,
    is_known: Vec<bool>,
    known: Vec<u32>,
    /// The cells of odd levels, if the search is traced.
    odd_levels: Vec<Tile>,
    stacks: [Vec<u32>; 2],
}

impl Guided {
    /// What the buffers for `grid` take. The list of known tiles may grow to twice its need.
    pub(super) fn bytes(grid: &Grid) -> u64 {
        let count = grid.tiles().len();
        let lists = bytes_of::<[u32; 2]>(count) + bytes_of::<[u32; 2]>(count + 1);
        bytes_of::<TileSlot>(count) + bytes_of::<Tile>(count) + bytes_of::<bool>(count) + lists
    }

    pub(super) fn new(grid: &Grid) -> Self {
        let count = grid.tiles().len();
        let slots = grid
            .tiles()
            .iter()
            .map(|&open| TileSlot {
                open,
                ..TileSlot::default()
            })
            .collect();
        Self {
            slots,
            is_known: vec![false; count],
            known: Vec::new(),
            odd_levels: vec![0; count],
            stacks: [vec![0; count + 1], vec![0; count + 1]],
        }
    }

    /// The detours after which `guide` stopped the search. Its bound is even at `zero`.
    pub(super) fn search(
        &mut self,
        grid: &Grid,
        guide: &mut impl Guide,
        source: Cell,
        zero: Cell,
    ) -> Option<u64> {
        with_widest_vectors(
            #[inline(always)]
            || self.fill(grid, guide, source, zero),
        )
    }

    #[inline(always)]
    fn fill<G: Guide>(
        &mut self,
        grid: &Grid,
        guide: &mut G,
        source: Cell,
        zero: Cell,
    ) -> Option<u64> {
        let Self {
            slots,
            is_known,
            known,
            odd_levels,
            stacks: [now, later],
        } = self;
        let slots = &mut slots[..];
        let mut now = &mut now[..];
        let mut later = &mut later[..];
        let is_known = &mut is_known[..slots.len()];
        for index in known.drain(..).map(|index| index as usize) {
            slots[index] = TileSlot {
                open: grid.tiles()[index],
                ..TileSlot::default()
            };
            is_known[index] = false;
        }
        let odd = if (zero.row + zero.column) % 2 == 1 {
            DARK
        } else {
            !DARK
        };
        let stride = grid.stride();
        let first = grid.tile_index(source);
        slots[first].second_bits = guide.second_bits(first);
        slots[first].seeds[0] = tile::bit(source);
        is_known[first] = true;
        known.push(first as u32);
        now[0] = first as u32;
        let mut top = 1;
        let mut next_top = 0;
        let mut level = 0;
        while top > 0 {
            while top > 0 {
                top -= 1;
                let index = now[top] as usize;
                let TileSlot {
                    open,
                    second_bits,
                    seeds,
                } = slots[index];
                // A move is toward the target where the next cell's second bit differs from this.
                let code = second_bits ^ odd;
                let toward = Slopes {
                    right: (code ^ second_bits >> 1) & !RIGHT_COLUMN,
                    left: (code ^ second_bits << 1) & !LEFT_COLUMN,
                    down: code ^ second_bits >> SIDE,
                    up: code ^ second_bits << SIDE,
                };
                let reached = tile::flood_down(seeds[level & 1], open, toward);
                if G::IS_TRACED {
                    let odd_level = reached * (level & 1) as Tile;
                    odd_levels[index] = odd_levels[index] & !reached | odd_level;
                }
                if guide.reached(index, reached, level as u64) {
                    slots[index].open = open & !reached;
                    return Some(level as u64);
                }
                let beside = tile::around(reached) & open & !reached;
                let slot = &mut slots[index];
                slot.open = open & !reached;
                slot.seeds[level & 1] = 0;
                slot.seeds[level & 1 ^ 1] |= beside;
                later[next_top] = index as u32;
                next_top += usize::from((seeds[level & 1 ^ 1] == 0) & (beside != 0));

                let spilled = tile::spilled(reached);
                let codes = tile::spilled(code);
                let around = [index - stride, index + 1, index + stride, index - 1];
                let entering = |side: usize| spilled[side] & slots[around[side]].open;
                let cells = [entering(0), entering(1), entering(2), entering(3)];
                let is_new =
                    |side: usize| u8::from((cells[side] != 0) & !is_known[around[side]]) << side;
                for side in tile::members((is_new(0) | is_new(1) | is_new(2) | is_new(3)).into()) {
                    let next = around[side];
                    slots[next].second_bits = guide.second_bits(next);
                    is_known[next] = true;
                    known.push(next as u32);
                }
                // All loads come before the stacks are written: a load may have to wait for the
                // address of every earlier store.
                let mut sow = |side: usize| {
                    let slot = &mut slots[around[side]];
                    let toward = cells[side] & (codes[side] ^ slot.second_bits);
                    let mut add = |level: usize, cells: Tile| {
                        let waiting = slot.seeds[level & 1];
                        slot.seeds[level & 1] = waiting | cells;
                        usize::from((waiting == 0) & (cells != 0))
                    };
                    GuidedSeeds {
                        index: around[side] as u32,
                        joins_now: add(level, toward),
                        joins_later: add(level + 1, cells[side] ^ toward),
                    }
                };
                let sown = [sow(0), sow(1), sow(2), sow(3)];
                let mut stack = |tile: GuidedSeeds| {
                    now[top] = tile.index;
                    later[next_top] = tile.index;
                    top += tile.joins_now;
                    next_top += tile.joins_later;
                };
                stack(sown[0]);
                stack(sown[1]);
                stack(sown[2]);
                stack(sown[3]);
            }
            std::mem::swap(&mut now, &mut later);
            top = std::mem::take(&mut next_top);
            level += 1;
        }
        None
    }

    /// After a traced search that gave `steps`, the moves from its target back to its source.
    pub(super) fn trace(&self, grid: &Grid, target: Cell, steps: u64, moves: &mut Vec<Direction>) {
        // Within a level the bound falls as the steps rise, and each level adds two to their sum.
        // So this is the second bit of the steps to a cell, but for its colour.
        let phase = |cell: Cell| {
            let index = grid.tile_index(cell);
            (self.slots[index].second_bits ^ self.odd_levels[index]) & tile::bit(cell) != 0
        };
        let is_reached = |cell: Cell| {
            grid.is_floor(cell) && self.slots[grid.tile_index(cell)].open & tile::bit(cell) == 0
        };
        let at_target = phase(target);
        trace_back(target, steps, moves, |cell, taken| {
            is_reached(cell) && (phase(cell) != at_target) == (taken & 2 != 0)
        });
    }
}
