//! Costs on the cells: a quick search on rounded costs guides an exact one.
//!
//! A heap of fractional costs is slow, and whole numbers need none. So the [`rough`] search spreads
//! from the goal with each cost rounded down to whole units. What it finds is a bound on the cost
//! from each cell to the goal, and so nearly the truth that A\*, with the real costs, keeps to a
//! thin band round the best way. Rounding decides only how wide that band is, never the answer.
//!
//! For a long batch, a few rough searches are made ahead, and serve as [`landmarks`].

mod landmarks;
mod rough;
mod terrain;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use self::landmarks::SteeredSearch;
use self::rough::RoughSearch;
use self::terrain::Terrain;
use crate::budget::Meter;
use crate::graph::{Node, TICKS_A_NODE};
use crate::model::Rules;
use crate::model::tile::members;
use crate::{Cell, Costs, GaveUp, Grid};

/// What A\* knows of a cell, in a byte that is zero until it is reached.
#[derive(Clone, Copy)]
struct CellVisit(u8);

impl CellVisit {
    const WAY: u8 = 0b111;
    const REACHED: u8 = 0b1000;
    const SETTLED: u8 = 0b1_0000;

    fn by(way: usize) -> Self {
        Self(Self::REACHED | way as u8)
    }

    /// The way of the move that entered the cell.
    fn way(self) -> usize {
        usize::from(self.0 & Self::WAY)
    }

    fn is_reached(self) -> bool {
        self.0 & Self::REACHED != 0
    }

    fn is_settled(self) -> bool {
        self.0 & Self::SETTLED != 0
    }
}

/// A cell in the heap. The fields are compared in this order, and the greatest comes first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct HeapCell {
    /// The bits of a number that is never negative, which are ordered as it is.
    estimate: Reverse<u64>,
    /// Among ties, the cell nearest to the goal leads there soonest.
    units_left: Reverse<u32>,
    node: Node,
}

#[derive(Clone)]
pub(crate) struct CostSearch {
    terrain: Arc<Terrain>,
    /// Once there are landmarks, it answers instead.
    steered: Option<SteeredSearch>,
    rough: RoughSearch,
    /// A [`CellVisit`] for each cell. Plain bytes come from the system as zeros, at no cost.
    visits: Vec<u8>,
    /// The cost from the start, of the cells that are reached.
    spent: Vec<f64>,
    /// The start comes first.
    reached: Vec<Node>,
    waiting: BinaryHeap<HeapCell>,
}

impl CostSearch {
    /// For a grid without thin walls. `None` if it is too large, or no unit suits its costs.
    pub(super) fn new(grid: &Grid, costs: Option<&Costs>, rules: Rules) -> Option<Self> {
        let terrain = Terrain::new(grid, costs, rules)?;
        Some(Self {
            rough: RoughSearch::new(&terrain),
            steered: None,
            visits: vec![0; terrain.len()],
            spent: vec![0.0; terrain.len()],
            reached: Vec::new(),
            waiting: BinaryHeap::new(),
            terrain: Arc::new(terrain),
        })
    }

    /// Builds the tables that so many `queries` repay, for the grid that it was made for.
    pub(super) fn prepare(
        &mut self,
        grid: &Grid,
        queries: usize,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        self.steered = None;
        self.steered = SteeredSearch::new(grid, &self.terrain, &mut self.rough, queries, meter)?;
        Ok(())
    }

    /// The least cost between two floor cells.
    pub(super) fn search(
        &mut self,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<f64>, GaveUp> {
        let start = self.terrain.node(from);
        let goal = self.terrain.node(to);
        if let Some(steered) = &mut self.steered {
            return steered.search(&self.terrain, start, goal, meter);
        }
        if !self.rough.spread(&self.terrain, goal, start, meter)? {
            return Ok(None);
        }
        for node in self.reached.drain(..) {
            self.visits[node as usize] = 0;
        }
        self.waiting.clear();
        self.offer(start, 0, 0.0);
        while let Some(HeapCell { node, .. }) = self.waiting.pop() {
            if node == goal {
                return Ok(Some(self.spent[goal as usize]));
            }
            if !self.visit(node).is_settled() {
                meter.tick(TICKS_A_NODE)?;
                self.settle(node);
            }
        }
        // The rough search has seen a way.
        Err(GaveUp::Defect)
    }

    fn visit(&self, node: Node) -> CellVisit {
        CellVisit(self.visits[node as usize])
    }

    fn settle(&mut self, node: Node) {
        self.visits[node as usize] |= CellVisit::SETTLED;
        let spent = self.spent[node as usize];
        let cell = self.terrain.cell(node);
        for way in members(self.terrain.ways[node as usize].into()) {
            let next = node.wrapping_add(self.terrain.offsets[way]);
            let visit = self.visit(next);
            if visit.is_settled() {
                continue;
            }
            let cost = spent + self.terrain.price(cell, way);
            if !visit.is_reached() || cost < self.spent[next as usize] {
                self.offer(next, way, cost);
            }
        }
    }

    fn offer(&mut self, node: Node, way: usize, cost: f64) {
        if !self.visit(node).is_reached() {
            self.reached.push(node);
        }
        self.visits[node as usize] = CellVisit::by(way).0;
        self.spent[node as usize] = cost;
        let units_left = self.rough.units_left(node);
        let estimate = cost + f64::from(units_left) * self.terrain.unit;
        self.waiting.push(HeapCell {
            estimate: Reverse(estimate.to_bits()),
            units_left: Reverse(units_left),
            node,
        });
    }

    /// The cells after the start on the way last found, which led to `to`.
    pub(super) fn way(&self, to: Cell) -> Vec<Cell> {
        let terrain = &self.terrain;
        match &self.steered {
            Some(steered) => steered.way(terrain, to),
            None => terrain.trace(self.reached[0], to, |node| self.visit(node).way()),
        }
    }
}
