//! A\* for a long batch, steered by tables of units to a few cells on the rim (A. Goldberg and
//! C. Harrelson, 2005).
//!
//! The way from a cell to the goal costs at least the cell's units to a landmark less the goal's.
//! Without diagonals, a way costs the same backward but for its ends, which gives a second bound.
//!
//! Buckets take the place of a heap. Within one the order is not exact, so a cell that gets a
//! cheaper offer is looked at again, and the search ends only when no bucket could hold a cheaper
//! way than the best.

use std::sync::Arc;

use super::rough::RoughSearch;
use super::terrain::{MOST_UNITS, STRAIGHT_WAYS, Terrain};
use crate::budget::{Meter, bytes_of};
use crate::graph::Node;
use crate::graph::tiles;
use crate::model::tile::members;
use crate::{Cell, GaveUp, Grid};

/// Where the landmarks lie, in halves of the grid's height and width: corners first, then sides.
const SITES: [[usize; 2]; 8] = [
    [0, 0],
    [2, 2],
    [0, 2],
    [2, 0],
    [0, 1],
    [2, 1],
    [1, 0],
    [1, 2],
];
/// The queries that repay the corners, and those that repay the sides too.
const QUERIES_FOR_CORNERS: usize = 24;
const QUERIES_FOR_SIDES: usize = 100;
/// How many bounds one query consults.
const CONSULTED: usize = 3;
const UNITS_A_BUCKET: usize = 8;
/// A move adds its own units to the estimate, and at most those of the move back to the bound.
const BUCKETS: usize = 4 * (MOST_UNITS + 1) / UNITS_A_BUCKET;
/// The difference of two heights fits their type.
const MOST_HEIGHT: u32 = 1 << 30;
const TICKS_A_CELL: usize = 8;

struct HeightTables {
    costs: Vec<f64>,
    /// Each is a number for every cell, which no move lowers by more than its units.
    heights: Vec<Vec<i32>>,
}

/// The heights that say most about one query, each with that of the goal.
struct ChosenHeights<'a>([(&'a [i32], i32); CONSULTED]);

impl<'a> ChosenHeights<'a> {
    fn new(tables: &'a HeightTables, start: Node, goal: Node) -> Self {
        let mut ranked: Vec<_> = tables.heights.iter().collect();
        ranked.sort_by_key(|heights| heights[goal as usize] - heights[start as usize]);
        Self(std::array::from_fn(|rank| {
            (&ranked[rank][..], ranked[rank][goal as usize])
        }))
    }

    /// No way from this cell to the goal costs fewer units.
    #[inline]
    fn units_left(&self, node: Node) -> i32 {
        let drops = self
            .0
            .iter()
            .map(|(heights, at_goal)| heights[node as usize] - at_goal);
        drops.fold(0, i32::max)
    }
}

#[derive(Clone, Copy)]
struct Bid {
    node: Node,
    cost: f64,
}

#[derive(Clone)]
pub(super) struct SteeredSearch {
    tables: Arc<HeightTables>,
    /// The cheapest offer that each cell has had, and the way that it came.
    spent: Vec<f64>,
    entered_by: Vec<u8>,
    /// The start comes first.
    reached: Vec<Node>,
    /// The offers by their estimate, modulo [`BUCKETS`].
    buckets: Vec<Vec<Bid>>,
}

impl SteeredSearch {
    /// `None` if tables would not repay so many `queries`, or the costs do not suit buckets.
    pub(super) fn new(
        grid: &Grid,
        terrain: &Terrain,
        rough: &mut RoughSearch,
        queries: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, GaveUp> {
        let count = match queries {
            ..QUERIES_FOR_CORNERS => return Ok(None),
            QUERIES_FOR_CORNERS..QUERIES_FOR_SIDES => SITES.len() / 2,
            _ => SITES.len(),
        };
        if terrain.is_capped() {
            return Ok(None);
        }
        let cells = terrain.len();
        let buffers = bytes_of::<(f64, u8, Node)>(cells);
        let buffers = buffers.saturating_mul(meter.budget.options.threads as u64);
        let bytes = bytes_of::<f64>(cells) + count as u64 * bytes_of::<[i32; 2]>(cells);
        let _held = meter.budget.reserve(bytes.saturating_add(buffers))?;

        let mainland = tiles::largest_part(grid);
        let mut heights = Vec::new();
        for &[down, across] in &SITES[..count] {
            let site = Cell::new(
                (grid.rows() - 1) * down / 2,
                (grid.columns() - 1) * across / 2,
            );
            let Some(landmark) = mainland.floor_nearest_to(site) else {
                return Ok(None);
            };
            let units = rough.survey(terrain, terrain.node(landmark), meter)?;
            // Heights that are cut down still keep their promise.
            let cut_down = |units: u32| units.min(MOST_HEIGHT) as i32;
            if terrain.diagonal.is_none() {
                let cells = units.iter().zip(&terrain.tolls);
                let from_landmark = cells.map(|(&units, &toll)| units.saturating_add(toll.into()));
                heights.push(from_landmark.map(|units| -cut_down(units)).collect());
            }
            heights.push(units.into_iter().map(cut_down).collect());
        }
        let costs = terrain.costs_by_node();
        Ok(Some(Self {
            tables: Arc::new(HeightTables { costs, heights }),
            spent: vec![f64::INFINITY; cells],
            entered_by: vec![0; cells],
            reached: Vec::new(),
            buckets: vec![Vec::new(); BUCKETS],
        }))
    }

    /// The least cost between two floor cells.
    pub(super) fn search(
        &mut self,
        terrain: &Terrain,
        start: Node,
        goal: Node,
        meter: &mut Meter,
    ) -> Result<Option<f64>, GaveUp> {
        let spent = &mut self.spent[..];
        let costs = &self.tables.costs[..spent.len()];
        let buckets = &mut self.buckets[..BUCKETS];
        for node in self.reached.drain(..) {
            spent[node as usize] = f64::INFINITY;
        }
        buckets.iter_mut().for_each(Vec::clear);

        let bound = ChosenHeights::new(&self.tables, start, goal);
        let units_a_cost = terrain.unit.recip();
        let bucket_of = |Bid { node, cost }| {
            ((cost * units_a_cost) as i64 + i64::from(bound.units_left(node)))
                / UNITS_A_BUCKET as i64
        };
        let length_of = [1.0, terrain.diagonal.unwrap_or(1.0)];
        let first = Bid {
            node: start,
            cost: 0.0,
        };
        let mut current = bucket_of(first);
        let mut offers = vec![first];
        let mut offers_left = 0;
        spent[start as usize] = 0.0;
        self.reached.push(start);
        loop {
            meter.tick(1 + TICKS_A_CELL * offers.len())?;
            for Bid { node, cost } in offers.drain(..) {
                if cost > spent[node as usize] {
                    continue;
                }
                for way in members(terrain.ways[node as usize].into()) {
                    let node = node.wrapping_add(terrain.offsets[way]);
                    let cost = cost + costs[node as usize] * length_of[way / STRAIGHT_WAYS];
                    if cost < spent[node as usize] {
                        spent[node as usize] = cost;
                        self.entered_by[node as usize] = way as u8;
                        self.reached.push(node);
                        let offer = Bid { node, cost };
                        buckets[bucket_of(offer).max(current) as usize % BUCKETS].push(offer);
                        offers_left += 1;
                    }
                }
            }
            let best = spent[goal as usize];
            if offers_left == 0 {
                return Ok(best.is_finite().then_some(best));
            }
            while buckets[current as usize % BUCKETS].is_empty() {
                current += 1;
            }
            if (current * UNITS_A_BUCKET as i64) as f64 >= best * units_a_cost {
                return Ok(Some(best));
            }
            std::mem::swap(&mut offers, &mut buckets[current as usize % BUCKETS]);
            offers_left -= offers.len();
        }
    }

    /// The cells after the start on the way last found, which led to `to`.
    pub(super) fn way(&self, terrain: &Terrain, to: Cell) -> Vec<Cell> {
        terrain.trace(self.reached[0], to, |node| {
            self.entered_by[node as usize].into()
        })
    }
}
