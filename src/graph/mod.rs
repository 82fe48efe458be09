//! The textbook searches, each written once: [`flood`], [`components`], [`Dijkstra`], [`AStar`]
//! and [`least_costs`].
//! [`tiles`] floods a grid 64 cells at a time.
//!
//! They know no rule of any maze. The searches that are tuned for one kind of move are in
//! `route/kernels`.

mod a_star;
mod buckets;
pub(crate) mod components;
mod dijkstra;
mod flood;
pub(crate) mod tiles;

pub(crate) use self::a_star::AStar;
pub(crate) use self::buckets::{Prices, least_costs};
pub(crate) use self::dijkstra::{Dijkstra, Flow};
pub(crate) use self::flood::{Along, Around, flood};

pub(crate) type Node = u32;

/// The work of taking a node from a heap and looking at its moves.
pub(crate) const TICKS_A_NODE: usize = 24;

/// Nodes joined by one-way moves that cost something.
pub(crate) trait Graph {
    /// Every node is below this.
    fn node_count(&self) -> usize;

    /// Calls `visit` with the end and the cost of each move from `node`.
    fn moves_from(&self, node: Node, visit: impl FnMut(Node, f64));

    /// There are no more moves from `node`.
    fn most_moves_from(&self, node: Node) -> usize {
        let mut count = 0;
        self.moves_from(node, |_, _| count += 1);
        count
    }
}

/// A graph that can be searched [`Backward`].
pub(crate) trait Reversible: Graph {
    /// Calls `visit` with the beginning and the cost of each move into `node`.
    fn moves_into(&self, node: Node, visit: impl FnMut(Node, f64));
}

/// A graph with every move turned round.
pub(crate) struct Backward<'a, G>(pub(crate) &'a G);

impl<G: Reversible> Graph for Backward<'_, G> {
    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    fn moves_from(&self, node: Node, visit: impl FnMut(Node, f64)) {
        self.0.moves_into(node, visit);
    }
}
