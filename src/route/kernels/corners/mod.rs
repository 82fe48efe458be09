//! Diagonals that cut no corner, on cells that all cost the same.
//!
//! Some shortest way bends only at *corners*: the cells diagonally off the tip of a wall.
//!
//! ```text
//! . c . . c .
//! . . # # . .
//! . c . . c .
//! ```
//!
//! So A\* goes from corner to corner along lines of [`sight`], and passes over all cells between.
//! This is the simple subgoal graph of Uras, Koenig and Hernández (2013), except that one query
//! builds no graph: it scans from the corners that it reaches, as jump point search would. A batch
//! keeps the lines in [`tables`], with landmarks for a bound that knows about walls.

mod sight;
mod tables;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use self::sight::{ShortCell, Sight};
use self::tables::CornerTables;
use crate::budget::{Meter, bytes_of};
use crate::graph::{Graph, Node, TICKS_A_NODE};
use crate::{Cell, GaveUp, Grid};

/// Outside this range, a zigzag beats a straight line, or two straight moves beat a diagonal.
pub(super) const DIAGONAL_LENGTHS: RangeInclusive<f64> = 1.0..=2.0;
/// Fewer queries than this repay no tables.
const FEWEST_QUERIES: usize = 16;
const TICKS_A_SCAN: usize = 4;
/// The parent of a corner that the start sees.
const START: Node = Node::MAX;

/// Lengths where no wall is in the way.
#[derive(Clone, Copy)]
struct Metric {
    diagonal: f64,
}

impl Metric {
    /// With a diagonal of so few digits that sums are exact, and equal ways tie.
    fn rounded(self) -> Self {
        const PARTS: f64 = (1u64 << 36) as f64;
        Self {
            diagonal: (self.diagonal * PARTS).round() / PARTS,
        }
    }

    #[inline]
    fn between(self, one: ShortCell, other: ShortCell) -> f64 {
        let rows = (one.row - other.row).abs();
        let columns = (one.column - other.column).abs();
        f64::from((rows - columns).abs()) + f64::from(rows.min(columns)) * self.diagonal
    }
}

/// What a search knows about a corner.
#[derive(Clone, Copy)]
struct CornerLabel {
    cost: f64,
    /// A bound on the cost from here to the goal.
    rest: f64,
    parent: Node,
    is_expanded: bool,
    sees_goal: bool,
}

const UNREACHED: CornerLabel = CornerLabel {
    cost: f64::INFINITY,
    rest: 0.0,
    parent: START,
    is_expanded: false,
    sees_goal: false,
};

#[derive(Clone)]
pub(crate) struct CornerSearch {
    sight: Arc<Sight>,
    tables: Option<Arc<CornerTables>>,
    metric: Metric,
    front: CornerFront,
    /// The last way found, from its end back to its start.
    bends: Vec<ShortCell>,
}

/// The buffers of A\*.
#[derive(Clone, Default)]
struct CornerFront {
    labels: Vec<CornerLabel>,
    touched: Vec<Node>,
    /// By the bits of the estimate, which is never negative.
    waiting: BinaryHeap<Reverse<(u64, Node)>>,
    /// Corners whose estimate is the least so far. Taking the newest heads straight for the goal.
    ties: Vec<Node>,
    least_estimate: f64,
    /// The goal's distance from each landmark.
    goal_distances: Vec<f64>,
}

impl CornerSearch {
    pub(super) fn new(grid: &Grid, diagonal: f64) -> Self {
        let sight = Sight::new(grid);
        Self {
            front: CornerFront {
                labels: vec![UNREACHED; sight.spots.len()],
                ..CornerFront::default()
            },
            sight: Arc::new(sight),
            tables: None,
            metric: Metric { diagonal },
            bends: Vec::new(),
        }
    }

    /// Builds the tables that `queries` repay, unless they do not fit beside each thread's buffers.
    pub(super) fn prepare(&mut self, queries: usize, meter: &mut Meter) -> Result<(), GaveUp> {
        self.tables = None;
        if queries < FEWEST_QUERIES {
            return Ok(());
        }
        let threads = meter.budget.options.threads as u64;
        let buffers =
            bytes_of::<(CornerLabel, Node)>(self.sight.spots.len()).saturating_mul(threads);
        let tables = (meter.budget)
            .reserve(buffers.saturating_add(self.sight.bytes()))
            .and_then(|_held| {
                CornerTables::new(&self.sight, self.metric.rounded(), queries, meter)
            });
        self.tables = Some(Arc::new(tables?));
        Ok(())
    }

    /// The least cost between two floor cells.
    pub(super) fn search(
        &mut self,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<f64>, GaveUp> {
        let start = ShortCell::of(from);
        let goal = ShortCell::of(to);
        self.bends.clear();
        self.bends.push(goal);
        if !self.sight.is_free(start, goal) {
            let Some(mut corner) = self.last_corner(start, goal, meter)? else {
                return Ok(None);
            };
            while corner != START {
                self.bends.push(self.sight.spots[corner as usize]);
                corner = self.front.labels[corner as usize].parent;
            }
        }
        self.bends.push(start);
        let lines = self.bends.windows(2);
        let lengths = lines.map(|line| self.metric.between(line[0], line[1]));
        Ok(Some(lengths.sum()))
    }

    /// The cells after the start on the way last found.
    pub(super) fn way(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for line in self.bends.windows(2).rev() {
            let mut at = line[1];
            while at != line[0] {
                at = at.toward(line[0]);
                cells.push(at.cell());
            }
        }
        cells
    }

    /// The last corner on a shortest way that has one.
    fn last_corner(
        &mut self,
        start: ShortCell,
        goal: ShortCell,
        meter: &mut Meter,
    ) -> Result<Option<Node>, GaveUp> {
        let aim = Bearing {
            sight: &self.sight,
            tables: self.tables.as_deref(),
            metric: self.metric.rounded(),
            goal,
        };
        let front = &mut self.front;
        let Some(near_goal) = front.reset(&aim) else {
            return Ok(None);
        };
        aim.look(start, |corner, length| {
            if aim.may_be_joined(corner, near_goal) {
                front.offer(&aim, corner, START, length);
            }
        });

        let mut best = f64::INFINITY;
        let mut last = None;
        while let Some(corner) = front.pop() {
            if front.least_estimate >= best {
                break;
            }
            let label = &mut front.labels[corner as usize];
            if std::mem::replace(&mut label.is_expanded, true) {
                continue;
            }
            let cost = label.cost;
            let spot = aim.sight.spots[corner as usize];
            if label.sees_goal && cost + aim.metric.between(spot, goal) < best {
                best = cost + aim.metric.between(spot, goal);
                last = Some(corner);
            }
            let offer = |next, length| front.offer(&aim, next, corner, cost + length);
            match aim.tables {
                Some(tables) => tables.lines.moves_from(corner, offer),
                None => meter.tick(aim.look(spot, offer) * TICKS_A_SCAN)?,
            }
            meter.tick(TICKS_A_NODE)?;
        }
        Ok(last)
    }
}

/// What stays the same during one search.
struct Bearing<'a> {
    sight: &'a Sight,
    tables: Option<&'a CornerTables>,
    metric: Metric,
    goal: ShortCell,
}

impl Bearing<'_> {
    /// As [`Sight::look`], with the length of each line.
    fn look(&self, from: ShortCell, mut see: impl FnMut(Node, f64)) -> usize {
        self.sight.look(from, |corner| {
            let spot = self.sight.spots[corner as usize];
            see(corner, self.metric.between(from, spot));
        })
    }

    fn may_be_joined(&self, one: Node, other: Node) -> bool {
        self.tables
            .is_none_or(|tables| tables.parts[one as usize] == tables.parts[other as usize])
    }

    #[inline]
    fn rest(&self, corner: Node, goal_distances: &[f64]) -> f64 {
        let spot = self.sight.spots[corner as usize];
        let mut rest = self.metric.between(spot, self.goal);
        if let Some(tables) = self.tables {
            for (here, goal) in tables.distances_of(corner).iter().zip(goal_distances) {
                let bound = (here - goal).abs();
                // Unlike `max`, this need not allow for NaN.
                rest = if bound > rest { bound } else { rest };
            }
        }
        rest
    }
}

impl CornerFront {
    /// Forgets the last search, marks the corners that see the goal, and returns one of them.
    fn reset(&mut self, aim: &Bearing) -> Option<Node> {
        for corner in self.touched.drain(..) {
            self.labels[corner as usize] = UNREACHED;
        }
        self.waiting.clear();
        self.ties.clear();
        self.least_estimate = 0.0;
        let landmarks = aim.tables.map_or(0, |tables| tables.landmark_count);
        self.goal_distances.clear();
        self.goal_distances.resize(landmarks, f64::INFINITY);
        let mut mark = |corner: Node, length: f64| {
            self.labels[corner as usize].sees_goal = true;
            self.touched.push(corner);
            if let Some(tables) = aim.tables {
                let distances = tables.distances_of(corner);
                for (least, distance) in self.goal_distances.iter_mut().zip(distances) {
                    *least = least.min(distance + length);
                }
            }
        };
        if let Some(corner) = aim.sight.corner_at(aim.goal) {
            mark(corner, 0.0);
        }
        aim.look(aim.goal, mark);
        let near_goal = *self.touched.first()?;
        if aim
            .tables
            .is_some_and(|tables| !tables.has_landmarks_for(near_goal))
        {
            self.goal_distances.clear();
        }
        Some(near_goal)
    }

    #[inline]
    fn offer(&mut self, aim: &Bearing, corner: Node, parent: Node, cost: f64) {
        let label = &mut self.labels[corner as usize];
        if cost >= label.cost {
            return;
        }
        if label.cost.is_infinite() {
            label.rest = aim.rest(corner, &self.goal_distances);
            self.touched.push(corner);
        }
        label.cost = cost;
        label.parent = parent;
        let estimate = cost + label.rest;
        if estimate <= self.least_estimate {
            self.ties.push(corner);
        } else {
            self.waiting.push(Reverse((estimate.to_bits(), corner)));
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Node> {
        self.ties.pop().or_else(|| {
            let Reverse((estimate, corner)) = self.waiting.pop()?;
            self.least_estimate = f64::from_bits(estimate);
            Some(corner)
        })
    }
}
