//! The corners that A\* has reached, and the order in which it goes on from them.

use super::Metric;
use super::landmarks::CornerLandmarks;
use super::queue::EstimateQueue;
use super::sight::ShortCell;
use crate::Direction;
use crate::budget::bytes_of;
use crate::graph::Node;

/// The parent of a corner that the start sees.
pub(super) const START: Node = Node::MAX;

/// What stays the same during one search.
pub(super) struct Bearing<'a> {
    pub(super) landmarks: &'a CornerLandmarks,
    pub(super) goal_distances: &'a [f64],
    pub(super) metric: Metric,
    pub(super) goal: ShortCell,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct CornerLabel {
    spot: ShortCell,
    cost: f64,
    /// A bound on the cost from here to the goal.
    rest: f64,
    parent: Node,
    /// A bit for each heading in which it was reached at this cost.
    headings: u8,
    /// Those in which it has yet to go on.
    pending: u8,
}

/// A place that a way has come to.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub(super) corner: Node,
    pub(super) spot: ShortCell,
    pub(super) cost: f64,
}

#[derive(Clone, Default)]
pub(super) struct CornerFront {
    labels: Vec<CornerLabel>,
    touched: Vec<Node>,
    waiting: EstimateQueue,
    pub(super) expansions: usize,
}

impl CornerFront {
    pub(super) fn new(spots: &[ShortCell]) -> Self {
        let unreached = |&spot| CornerLabel {
            spot,
            cost: f64::INFINITY,
            rest: 0.0,
            parent: START,
            headings: 0,
            pending: 0,
        };
        Self {
            labels: spots.iter().map(unreached).collect(),
            ..Self::default()
        }
    }

    pub(super) fn bytes(corners: usize) -> u64 {
        bytes_of::<(CornerLabel, Node)>(corners)
    }

    /// No way will be shorter than `least`.
    pub(super) fn clear(&mut self, least: f64) {
        for corner in self.touched.drain(..) {
            self.labels[corner as usize].cost = f64::INFINITY;
        }
        self.waiting.clear(least);
        self.expansions = 0;
    }

    pub(super) fn parent_of(&self, corner: Node) -> Node {
        self.labels[corner as usize].parent
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, aim: &Bearing, from: Footing, corner: Node, heading: Direction) {
        let (label, heading) = (&mut self.labels[corner as usize], 1 << heading as u8);
        let cost = from.cost + aim.metric.between(from.spot, label.spot);
        if cost > label.cost {
            return;
        } else if cost < label.cost {
            if label.cost == f64::INFINITY {
                let in_the_open = aim.metric.between(label.spot, aim.goal);
                label.rest = aim.landmarks.bound(corner, aim.goal_distances, in_the_open);
                self.touched.push(corner);
            }
            (label.cost, label.parent) = (cost, from.corner);
            (label.headings, label.pending) = (heading, heading);
        } else {
            let (is_new, is_waiting) = (label.headings & heading == 0, label.pending != 0);
            label.pending |= heading & !label.headings;
            label.headings |= heading;
            if !is_new || is_waiting {
                return;
            }
        }
        if label.rest < f64::INFINITY {
            self.waiting.push(corner, cost + label.rest);
        }
    }

    /// The next corner that may beat the `best` way, with the headings in which to go on.
    #[inline(always)]
    pub(super) fn pop(&mut self, best: f64) -> Option<(Footing, u8)> {
        loop {
            let corner = self.waiting.pop(best)?;
            let label = &mut self.labels[corner as usize];
            if label.pending != 0 {
                self.expansions += 1;
                let CornerLabel { spot, cost, .. } = *label;
                return Some((
                    Footing { corner, spot, cost },
                    std::mem::take(&mut label.pending),
                ));
            }
        }
    }
}
