//! Orders of the vertices that take no search.
//!
//! Block by block, a front moves in some direction or spreads from the start; but a vertex that
//! does not widen the frontier is always taken at once. Every order passes each vertex once, and
//! so gives the same answer. Only the cost differs, so several are tried.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::exact::reduce::graph::{CorridorGraph, VertexId};

/// The widening that a vertex is ranked by until the frontier touches it: the worst.
const UNTOUCHED: i8 = 4;

/// How the front moves.
#[derive(Clone, Copy)]
pub(super) enum Advance {
    /// So many rows down, and columns across.
    Straight(i64, i64),
    Spreading,
}

impl Advance {
    pub(super) const ALL: [Self; 9] = [
        Self::Straight(1, 0),
        Self::Straight(-1, 0),
        Self::Straight(0, 1),
        Self::Straight(0, -1),
        Self::Straight(1, 1),
        Self::Straight(-1, -1),
        Self::Straight(1, -1),
        Self::Straight(-1, 1),
        Self::Spreading,
    ];

    /// When the front comes to `vertex`: by how far ahead it is, and then from side to side.
    pub(super) fn arrival(self, graph: &CorridorGraph, vertex: VertexId) -> i64 {
        const ASIDE_BITS: u32 = 31;
        let vertex = &graph.vertices[vertex as usize];
        let cell = graph.region.cell(vertex.cell);
        let row = cell.row as i64;
        let column = cell.column as i64;
        let (ahead, aside) = match self {
            Self::Straight(down, across) => {
                (row * down + column * across, column * down - row * across)
            }
            Self::Spreading => (vertex.depth.into(), column),
        };
        (ahead << ASIDE_BITS) + aside
    }
}

/// The least is passed first, and the fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Urgency {
    block: u32,
    widening: i8,
    arrival: i64,
    vertex: VertexId,
}

/// The vertices in one front's order. It is worked out lazily, as the frontier may grow too wide.
pub(super) struct Order<'a> {
    graph: &'a CorridorGraph,
    arrivals: Vec<i64>,
    /// The edges that passing each vertex would add to the frontier, less those it would remove.
    widening: Vec<i8>,
    is_passed: Vec<bool>,
    /// A vertex is added again when its rank improves, and its older entries are skipped.
    waiting: BinaryHeap<Reverse<Urgency>>,
}

impl<'a> Order<'a> {
    pub(super) fn new(graph: &'a CorridorGraph, front: Advance) -> Self {
        let vertices = || 0..graph.vertices.len() as VertexId;
        let mut order = Self {
            graph,
            arrivals: vertices()
                .map(|vertex| front.arrival(graph, vertex))
                .collect(),
            widening: vertices()
                .map(|vertex| graph.around(vertex).count() as i8)
                .collect(),
            is_passed: vec![false; graph.vertices.len()],
            waiting: BinaryHeap::new(),
        };
        order.waiting = vertices()
            .map(|vertex| order.rank(vertex, UNTOUCHED))
            .collect();
        order
    }

    fn is_passed(&self, vertex: VertexId) -> bool {
        self.is_passed[vertex as usize]
    }

    fn rank(&self, vertex: VertexId, widening: i8) -> Reverse<Urgency> {
        Reverse(Urgency {
            block: self.graph.vertices[vertex as usize].block,
            // It matters only whether it would widen at all.
            widening: widening.clamp(0, 1),
            arrival: self.arrivals[vertex as usize],
            vertex,
        })
    }
}

impl Iterator for Order<'_> {
    type Item = VertexId;

    fn next(&mut self) -> Option<VertexId> {
        let vertex = loop {
            let Reverse(Urgency { vertex, .. }) = self.waiting.pop()?;
            if !self.is_passed(vertex) {
                break vertex;
            }
        };
        self.is_passed[vertex as usize] = true;
        for (_, other) in self.graph.around(vertex) {
            if !self.is_passed(other) {
                // An edge that `other` would have opened is now one that it will close.
                self.widening[other as usize] -= 2;
                self.waiting
                    .push(self.rank(other, self.widening[other as usize]));
            }
        }
        Some(vertex)
    }
}
