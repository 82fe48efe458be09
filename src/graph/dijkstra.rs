//! Dijkstra's search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Graph, Node, TICKS_A_NODE};
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};

/// What a search does at a node that it has reached for good.
#[derive(PartialEq)]
pub(crate) enum Flow {
    GoesOn,
    /// It makes no move from here.
    Stops,
    /// It has what it came for.
    Ends,
}

/// Its buffers are reused at the price of the nodes last reached.
#[derive(Clone)]
pub(crate) struct Dijkstra {
    costs: Vec<f64>,
    /// A seed is its own parent.
    parents: Vec<Node>,
    reached: Vec<Node>,
    /// Costs are never negative, so their bits are in the same order as they are.
    waiting: BinaryHeap<Reverse<(u64, Node)>>,
}

impl Dijkstra {
    pub(crate) fn bytes(graph: &impl Graph) -> u64 {
        bytes_of::<(f64, Node, Node)>(graph.node_count())
    }

    pub(crate) fn new(node_count: usize) -> Self {
        Self {
            costs: vec![f64::INFINITY; node_count],
            parents: vec![0; node_count],
            reached: Vec::new(),
            waiting: BinaryHeap::new(),
        }
    }

    /// Calls `settle` on each node with its cost, cheapest first. Each seed is a node, and what has
    /// been spent there already.
    pub(crate) fn run(
        &mut self,
        graph: &impl Graph,
        seeds: impl IntoIterator<Item = (Node, f64)>,
        meter: &mut Meter,
        mut settle: impl FnMut(Node, f64) -> Flow,
    ) -> Result<(), GaveUp> {
        for node in self.reached.drain(..) {
            self.costs[node as usize] = f64::INFINITY;
        }
        self.waiting.clear();
        for (seed, cost) in seeds {
            self.offer(seed, seed, cost);
        }
        while let Some(Reverse((bits, node))) = self.waiting.pop() {
            let cost = f64::from_bits(bits);
            if cost > self.costs[node as usize] {
                continue;
            }
            meter.tick(TICKS_A_NODE)?;
            match settle(node, cost) {
                Flow::GoesOn => {
                    graph.moves_from(node, |next, more| self.offer(next, node, cost + more))
                }
                Flow::Stops => {}
                Flow::Ends => break,
            }
        }
        Ok(())
    }

    #[inline]
    fn offer(&mut self, node: Node, parent: Node, cost: f64) {
        let known = &mut self.costs[node as usize];
        if cost < *known {
            if known.is_infinite() {
                self.reached.push(node);
            }
            *known = cost;
            self.parents[node as usize] = parent;
            self.waiting.push(Reverse((cost.to_bits(), node)));
        }
    }

    /// The least cost of each node after a search that went on to the end; infinite with no way.
    pub(crate) fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// What the way to `node`, which was settled, costs in another `graph` that has the same moves.
    pub(crate) fn cost_in(&self, graph: &impl Graph, node: Node) -> f64 {
        let cost_of_entering = |to: Node| {
            let mut least = f64::INFINITY;
            graph.moves_from(self.parents[to as usize], |next, cost| {
                least = if next == to { least.min(cost) } else { least };
            });
            least
        };
        let way = self.way_to(node).into_iter();
        way.fold(0.0, |cost, to| cost + cost_of_entering(to))
    }

    /// The nodes after the seed on the way to `node`, which was settled.
    pub(crate) fn way_to(&self, mut node: Node) -> Vec<Node> {
        let mut way = Vec::new();
        while self.parents[node as usize] != node {
            way.push(node);
            node = self.parents[node as usize];
        }
        way.reverse();
        way
    }
}
