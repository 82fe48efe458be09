//! The shortest way of each query through a source that walks along a cut.
//!
//! Each step of the source leaves a plane: a bit for each cell, set if it has come nearer. Many
//! planes are transposed at once, so that a cell's bits lie together in one word. A query then
//! takes a word for each end, and a table says how low their sum of distances has been.

use super::field::StepField;
use super::region::{BitPlace, CutRegion, Query, TILE_CELLS};
use crate::budget::{Budget, bytes_of};
use crate::cpu::with_widest_vectors;
use crate::model::tile::{self, SIDE, Tile};
use crate::route::kernels::leg::detours::Detours;
use crate::{Cell, GaveUp, Grid};

/// The steps whose planes are kept at a time.
const PLANES: usize = 32;

/// What four steps of the source do to the sum of the distances to two cells.
#[derive(Clone, Copy)]
struct Swing {
    /// The least change, after any number of them.
    lowest: i8,
    last: i8,
}

/// Each half of the index is four steps, with a bit set for those that come nearer to one cell.
static SWINGS: [Swing; 256] = {
    let mut swings = [Swing { lowest: 0, last: 0 }; 256];
    let mut index = 0;
    while index < 256 * 4 {
        let bits = (index / 4) >> (index % 4);
        let swing = &mut swings[index / 4];
        swing.last += 2 - 2 * ((bits & 1) + (bits >> 4 & 1)) as i8;
        if swing.last < swing.lowest {
            swing.lowest = swing.last;
        }
        index += 1;
    }
    swings
};

/// The steps of a query's way through the source.
#[derive(Clone, Copy)]
struct Through {
    now: u32,
    least: u32,
}

/// One thread's buffers, which are reused from region to region.
#[derive(Default)]
pub(super) struct Scratch {
    by_spot: Vec<u32>,
    planes: Vec<Tile>,
    ways: Vec<Through>,
}

impl Scratch {
    /// What a thread takes, to walk or to search.
    pub(super) fn bytes(grid: &Grid, queries: usize) -> u64 {
        let tiles = grid.tiles().len();
        bytes_of::<[u32; TILE_CELLS]>(tiles)
            + bytes_of::<[Tile; PLANES]>(tiles)
            + bytes_of::<[u8; StepField::BYTES]>(tiles).max(Detours::bytes(grid))
            + bytes_of::<Through>(queries)
    }

    /// A number for each spot of `grid`, of any value.
    pub(super) fn for_each_spot(&mut self, grid: &Grid) -> &mut [u32] {
        at_least(&mut self.by_spot, grid.tiles().len() * TILE_CELLS)
    }

    /// After a walk, the steps of each query's shortest way through one of its cells.
    pub(super) fn shortest(&self) -> impl Iterator<Item = u32> {
        self.ways.iter().map(|way| way.least)
    }

    /// Takes a source to each cell of `tour`. `region` is connected, and has these `ends`.
    pub(super) fn walk(
        &mut self,
        region: &CutRegion,
        ends: &[Tile],
        tour: &[Cell],
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let unknown = Through {
            now: 0,
            least: Query::NO_WAY,
        };
        self.ways.clear();
        self.ways.resize(region.queries.len(), unknown);
        let mut field = StepField::new(&region.grid);
        for stretch in tour.chunk_by(|one, next| one.manhattan(*next) == 1) {
            budget.check()?;
            with_widest_vectors(
                #[inline(always)]
                || self.leap(&mut field, region, ends, stretch[0]),
            );
            for steps in stretch[1..].chunks(PLANES) {
                with_widest_vectors(
                    #[inline(always)]
                    || self.step_along(&mut field, region, steps, budget),
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn leap(&mut self, field: &mut StepField, region: &CutRegion, ends: &[Tile], to: Cell) {
        let grid = &region.grid;
        let steps = at_least(&mut self.by_spot, grid.tiles().len() * TILE_CELLS);
        field.leap(
            to,
            #[inline(always)]
            |index, cells, extra| {
                for bit in tile::members(cells & ends[index]) {
                    steps[BitPlace::new(index, bit).index()] = extra;
                }
            },
        );
        for (index, &ends) in ends.iter().enumerate().filter(|&(_, &ends)| ends != 0) {
            let corner = grid.cell_of(index, 0);
            for bit in tile::members(ends) {
                let cell = Cell::new(corner.row + bit / SIDE, corner.column + bit % SIDE);
                steps[BitPlace::new(index, bit).index()] += cell.manhattan(to) as u32;
            }
        }
        for (way, query) in self.ways.iter_mut().zip(&region.queries) {
            way.now = steps[query.ends[0].index()] + steps[query.ends[1].index()];
            way.least = way.least.min(way.now);
        }
    }

    #[inline(always)]
    fn step_along(
        &mut self,
        field: &mut StepField,
        region: &CutRegion,
        cells: &[Cell],
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let tiles = region.grid.tiles().len();
        let width = cells.len().next_power_of_two();
        let planes = at_least(&mut self.planes, PLANES * tiles);
        let planes = &mut planes[..width * tiles];
        for (&cell, plane) in cells.iter().zip(planes.chunks_exact_mut(tiles)) {
            budget.check()?;
            field.step(cell, plane);
        }
        transpose(planes, width);

        // The bits past the last step are cleared, so they count as steps away from both ends.
        let taken = Tile::MAX >> (Tile::BITS as usize - cells.len());
        let fours = cells.len().div_ceil(4);
        let surplus = 2 * (4 * fours - cells.len()) as u32;
        let nearer = |end: BitPlace| {
            let plane = end.bit() & (width - 1);
            planes[plane * tiles + end.tile()] >> (end.bit() - plane) & taken
        };
        for (way, query) in self.ways.iter_mut().zip(&region.queries) {
            let one = nearer(query.ends[0]);
            let other = nearer(query.ends[1]);
            let Through { mut now, mut least } = *way;
            for four in 0..fours {
                let index = (one >> (4 * four) & 0xf) << 4 | other >> (4 * four) & 0xf;
                let swing = SWINGS[index as usize];
                least = least.min(now.wrapping_add_signed(swing.lowest.into()));
                now = now.wrapping_add_signed(swing.last.into());
            }
            now -= surplus;
            *way = Through { now, least };
        }
        Ok(())
    }
}

/// The first `length` values of `buffer`. A new one is left to the system to clear, as it is used.
fn at_least<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        *buffer = Vec::new();
        *buffer = vec![T::default(); length];
    }
    &mut buffer[..length]
}

/// Transposes each square of `width` planes and `width` bits, where `width` is a power of two.
#[inline(always)]
fn transpose(planes: &mut [Tile], width: usize) {
    let tiles = planes.len() / width;
    for half in (0..width.ilog2()).map(|stage| 1 << stage) {
        for block in planes.chunks_exact_mut(2 * half * tiles) {
            let (early, late) = block.split_at_mut(half * tiles);
            tile::swap_blocks(early, late, half);
        }
    }
}
