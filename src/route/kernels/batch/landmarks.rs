//! Tables of distances from a few far-flung cells, which bound the distance between any two
//! (A. Goldberg and C. Harrelson, "Computing the shortest path: A* search meets graph theory", 2005).
//!
//! The way from a cell to the target is at least the difference of their distances from a
//! landmark. Unlike the Manhattan distance, that bound knows about walls.

use super::guided::{Guide, Guided};
use crate::budget::{Budget, bytes_of};
use crate::graph::tiles;
use crate::model::tile::{self, SIDE, Tile};
use crate::{Cell, GaveUp, Grid};

/// The distances of one tile's cells. They wrap round, and differences are taken the short way
/// round: neighbours still differ by one, which is all that the bound needs.
type Distances = [u16; SIDE * SIDE];

/// How many landmarks one query consults.
const CONSULTED: usize = 3;
const MOST_LANDMARKS: u64 = 12;
const MOST_BYTES: u64 = 256 << 20;
/// Rows and columns together must be fewer, or a Manhattan distance would wrap round too.
const MOST_SIDES: usize = 1 << 15;

/// A tile in which the next landmark may lie. The greatest is chosen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    to_nearest_landmark: u16,
    index: usize,
}

pub(super) struct Landmarks {
    /// The largest connected part of the floor, in which the landmarks lie.
    mainland: Vec<Tile>,
    tables: Vec<Vec<Distances>>,
}

impl Landmarks {
    /// The most landmarks that are worth their memory on `grid`, and fit in `room` bytes.
    pub(super) fn most(grid: &Grid, room: u64) -> usize {
        if grid.rows() + grid.columns() >= MOST_SIDES {
            return 0;
        }
        let tiles = grid.tiles().len();
        // Finding the mainland takes less than one table, and is over before the first is made.
        let room = room.saturating_sub(bytes_of::<Tile>(tiles) + bytes_of::<Site>(tiles));
        (room.min(MOST_BYTES) / bytes_of::<Distances>(tiles)).min(MOST_LANDMARKS) as usize
    }

    /// Each landmark is a cell of the tile farthest from all earlier ones. The grid must have floor.
    pub(super) fn new(
        grid: &Grid,
        count: usize,
        search: &mut Guided,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let mainland = tiles::largest_part(grid).tiles().to_vec();
        let last_bit = |site: &Site| mainland[site.index].ilog2() as usize;
        let mut sites = Vec::with_capacity(mainland.len());
        for index in (0..mainland.len()).filter(|&index| mainland[index] != 0) {
            sites.push(Site {
                to_nearest_landmark: u16::MAX,
                index,
            });
        }
        let mut tables = Vec::new();
        while tables.len() < count
            && let Some(farthest) = sites.iter().max()
        {
            budget.check()?;
            let landmark = grid.cell_of(farthest.index, last_bit(farthest));
            let mut survey = LandmarkSweep {
                grid,
                landmark,
                table: vec![[0; SIDE * SIDE]; mainland.len()],
            };
            search.search(grid, &mut survey, landmark, landmark);
            for site in &mut sites {
                let steps = survey.table[site.index][last_bit(site)];
                site.to_nearest_landmark = site.to_nearest_landmark.min(steps);
            }
            tables.push(survey.table);
        }
        Ok(Self { mainland, tables })
    }

    /// Whether the tables hold `cell`.
    pub(super) fn cover(&self, grid: &Grid, cell: Cell) -> bool {
        self.mainland[grid.tile_index(cell)] & tile::bit(cell) != 0
    }

    /// The steps between two cells that are covered, guided by the landmarks that say most about them.
    pub(super) fn search<const TRACE: bool>(
        &self,
        grid: &Grid,
        search: &mut Guided,
        source: Cell,
        target: Cell,
    ) -> Option<u64> {
        let at = |table: &[Distances], cell| {
            table[grid.tile_index(cell)][tile::bit(cell).trailing_zeros() as usize]
        };
        let witness = |landmark: usize| {
            let table = &self.tables[landmark][..];
            let at_target = at(table, target);
            let bound = apart(at(table, source), at_target);
            Witness {
                table,
                at_target,
                bound,
            }
        };
        // An insertion sort, with the highest bound first, that lets the rest fall off the end.
        let mut best = [Witness {
            bound: 0,
            ..witness(0)
        }; CONSULTED];
        for mut other in (0..self.tables.len()).map(witness) {
            for kept in &mut best {
                if other.bound >= kept.bound {
                    std::mem::swap(kept, &mut other);
                }
            }
        }
        let mut approach = TargetGuide::<TRACE> {
            grid,
            witnesses: best,
            target,
            target_index: grid.tile_index(target),
            target_bit: tile::bit(target),
        };
        let detours = search.search(grid, &mut approach, source, target)?;
        Some(source.manhattan(target).max(best[0].bound.into()) + 2 * detours)
    }
}

#[inline(always)]
fn apart(one: u16, other: u16) -> u16 {
    (one.wrapping_sub(other) as i16).unsigned_abs()
}

/// The Manhattan distance from `to` of each cell of a tile.
#[inline(always)]
fn manhattan(grid: &Grid, index: usize, to: Cell) -> Distances {
    let corner = grid.cell_of(index, 0);
    let along = |first: usize, to: usize| -> [u16; SIDE] {
        std::array::from_fn(|offset| apart((first + offset) as u16, to as u16))
    };
    let rows = along(corner.row, to.row);
    let columns = along(corner.column, to.column);
    let mut steps = [0; SIDE * SIDE];
    for (line, row) in steps.as_chunks_mut::<SIDE>().0.iter_mut().zip(rows) {
        for (steps, column) in line.iter_mut().zip(columns) {
            *steps = row.wrapping_add(column);
        }
    }
    steps
}

#[inline(always)]
fn second_bits(bounds: &Distances) -> Tile {
    let mut bits = [0_u8; SIDE * SIDE];
    for (bit, bound) in bits.iter_mut().zip(bounds) {
        *bit = (bound >> 1 & 1) as u8;
    }
    bits.as_chunks()
        .0
        .iter()
        .rfold(0, |cells, &row| cells << SIDE | tile::gather(row))
}

/// What one landmark says about one query.
#[derive(Clone, Copy)]
struct Witness<'a> {
    table: &'a [Distances],
    at_target: u16,
    /// The way from the source to the target has at least these steps.
    bound: u16,
}

/// Leads a search to one target.
struct TargetGuide<'a, const TRACE: bool> {
    grid: &'a Grid,
    witnesses: [Witness<'a>; CONSULTED],
    target: Cell,
    target_index: usize,
    target_bit: Tile,
}

impl<const TRACE: bool> Guide for TargetGuide<'_, TRACE> {
    const IS_TRACED: bool = TRACE;

    #[inline(always)]
    fn second_bits(&mut self, index: usize) -> Tile {
        let mut bounds = manhattan(self.grid, index, self.target);
        for witness in self.witnesses {
            for (bound, &steps) in bounds.iter_mut().zip(&witness.table[index]) {
                *bound = apart(steps, witness.at_target).max(*bound);
            }
        }
        second_bits(&bounds)
    }

    #[inline(always)]
    fn reached(&mut self, index: usize, cells: Tile, _: u64) -> bool {
        index == self.target_index && cells & self.target_bit != 0
    }
}

/// Leads a search away from a landmark, and fills its table: the Manhattan distance plus two steps a detour.
struct LandmarkSweep<'a> {
    grid: &'a Grid,
    landmark: Cell,
    table: Vec<Distances>,
}

impl Guide for LandmarkSweep<'_> {
    #[inline(always)]
    fn second_bits(&mut self, index: usize) -> Tile {
        let mut bounds = manhattan(self.grid, index, self.landmark);
        self.table[index] = bounds;
        for bound in &mut bounds {
            *bound = bound.wrapping_neg();
        }
        second_bits(&bounds)
    }

    #[inline(always)]
    fn reached(&mut self, index: usize, cells: Tile, detours: u64) -> bool {
        static MASKS: [[u16; SIDE]; 256] = tile::spread_rows(0, u16::MAX);
        let extra = (2 * detours) as u16;
        let lines = self.table[index].as_chunks_mut::<SIDE>().0;
        for (line, row) in lines.iter_mut().zip(cells.to_le_bytes()) {
            for (steps, mask) in line.iter_mut().zip(MASKS[usize::from(row)]) {
                *steps = steps.wrapping_add(extra & mask);
            }
        }
        false
    }
}
