//! The order in which the frontier passes the vertices.
//!
//! Block by block, a front moves in some direction or spreads from the start; but a vertex that
//! does not widen the frontier is always taken at once. Every order passes each vertex once, and
//! so gives the same answer. Only the cost differs, so several are tried.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::exact::reduce::graph::{Graph, VertexId};
use crate::random::Random;

/// The first attempts go straight or diagonally: so many rows down, and columns across.
const COMPASS: [[i64; 2]; 8] = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [1, 1],
    [-1, -1],
    [1, -1],
    [-1, 1],
];
/// The attempt after those spreads from the start. The rest take random directions.
const BY_DEPTH: usize = COMPASS.len();
/// The most rows or columns in a random direction.
const STEEPEST: usize = 16;
/// The attempts whose front is even. After them it is roughened by noise.
pub(super) const EVEN_ATTEMPTS: usize = 12;
/// The noise is below a power of two, and that is below two to this power.
const NOISE_BITS: usize = 8;
/// The widening that a vertex is ranked by until the frontier touches it: the worst.
const UNTOUCHED: i8 = 4;

/// How one attempt's front moves.
struct Front {
    down: i64,
    across: i64,
    is_by_depth: bool,
    /// It takes the vertex that widens it least, and goes by direction only among those.
    is_greedy: bool,
    noise: usize,
}

impl Front {
    fn new(attempt: usize, random: &mut Random) -> Self {
        let mut slope = || random.below(2 * STEEPEST + 1) as i64 - STEEPEST as i64;
        let [down, across] = match COMPASS.get(attempt) {
            Some(&direction) => direction,
            None => [slope(), slope()],
        };
        Self {
            down,
            across,
            is_by_depth: attempt == BY_DEPTH,
            // Two in three of the random ones.
            is_greedy: attempt > BY_DEPTH && !attempt.is_multiple_of(3),
            noise: if attempt < EVEN_ATTEMPTS {
                1
            } else {
                1 << random.below(NOISE_BITS)
            },
        }
    }

    /// When the front comes to `vertex`: by how far ahead it is, and then from side to side.
    fn arrival(&self, graph: &Graph, vertex: VertexId, random: &mut Random) -> i64 {
        const ASIDE_BITS: u32 = 31;
        let vertex = &graph.vertices[vertex as usize];
        let cell = graph.region.cell(vertex.cell);
        let row = cell.row as i64;
        let column = cell.column as i64;
        let ahead = if self.is_by_depth {
            vertex.depth.into()
        } else {
            row * self.down + column * self.across
        };
        let aside = column * self.down.signum() - row * self.across.signum();
        ((ahead + random.below(self.noise) as i64) << ASIDE_BITS) + aside
    }
}

/// The least is passed first, and the fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    block: u32,
    widening: i8,
    arrival: i64,
    vertex: VertexId,
}

/// The vertices in one attempt's order. It is worked out lazily, as most attempts are dropped.
pub(super) struct Order<'a> {
    graph: &'a Graph,
    is_greedy: bool,
    arrivals: Vec<i64>,
    /// The edges that passing each vertex would add to the frontier, less those it would remove.
    widening: Vec<i8>,
    is_passed: Vec<bool>,
    /// A vertex is added again when its rank improves, and its older entries are skipped.
    waiting: BinaryHeap<Reverse<Rank>>,
}

impl<'a> Order<'a> {
    pub(super) fn new(graph: &'a Graph, attempt: usize, random: &mut Random) -> Self {
        let front = Front::new(attempt, random);
        let vertices = || 0..graph.vertices.len() as VertexId;
        let mut order = Self {
            graph,
            is_greedy: front.is_greedy,
            arrivals: vertices()
                .map(|vertex| front.arrival(graph, vertex, random))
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

    pub(super) fn is_passed(&self, vertex: VertexId) -> bool {
        self.is_passed[vertex as usize]
    }

    fn rank(&self, vertex: VertexId, widening: i8) -> Reverse<Rank> {
        Reverse(Rank {
            block: self.graph.vertices[vertex as usize].block,
            // A front that is not greedy asks only whether it would widen at all.
            widening: if self.is_greedy {
                widening.max(0)
            } else {
                widening.clamp(0, 1)
            },
            arrival: self.arrivals[vertex as usize],
            vertex,
        })
    }

    /// Moves the frontier past the next vertex, and returns that.
    pub(super) fn pass_next(&mut self) -> Option<VertexId> {
        let vertex = loop {
            let Reverse(Rank { vertex, .. }) = self.waiting.pop()?;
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
