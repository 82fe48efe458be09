//! Nodes joined by one-way moves that cost something, and Dijkstra's search over them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::GaveUp;
use crate::budget::{Meter, bytes_of};

pub(crate) type Node = u32;

/// The work of taking a node from the heap and looking at its moves.
pub(crate) const TICKS_A_NODE: usize = 24;

pub(crate) trait Graph {
    /// Every node is below this.
    fn node_count(&self) -> usize;

    /// Calls `visit` with the end and the cost of each move from `node`.
    fn moves_from(&self, node: Node, visit: impl FnMut(Node, f64));

    /// Calls `visit` with the beginning and the cost of each move into `node`.
    fn moves_into(&self, node: Node, visit: impl FnMut(Node, f64));
}

/// A graph with every move turned round.
pub(crate) struct Backward<'a, G>(pub(crate) &'a G);

impl<G: Graph> Graph for Backward<'_, G> {
    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    fn moves_from(&self, node: Node, visit: impl FnMut(Node, f64)) {
        self.0.moves_into(node, visit);
    }

    fn moves_into(&self, node: Node, visit: impl FnMut(Node, f64)) {
        self.0.moves_from(node, visit);
    }
}

/// What a search does at a node that it has reached for good.
#[derive(PartialEq)]
pub(crate) enum Flow {
    GoesOn,
    /// It makes no move from here.
    Stops,
    /// It has what it came for.
    Ends,
}

/// Dijkstra's search, whose buffers are reused at the price of the nodes last reached.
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

    pub(crate) fn new(graph: &impl Graph) -> Self {
        Self {
            costs: vec![f64::INFINITY; graph.node_count()],
            parents: vec![0; graph.node_count()],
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

/// Whether each node can be reached from `from`, entering only those that `may_enter`.
pub(crate) fn flood(graph: &impl Graph, from: Node, may_enter: impl Fn(Node) -> bool) -> Vec<bool> {
    let mut is_reached = vec![false; graph.node_count()];
    is_reached[from as usize] = true;
    let mut waiting = vec![from];
    while let Some(node) = waiting.pop() {
        graph.moves_from(node, |next, _| {
            if !is_reached[next as usize] && may_enter(next) {
                is_reached[next as usize] = true;
                waiting.push(next);
            }
        });
    }
    is_reached
}
