//! The graph in which a perfect matching is a cover (W. T. Tutte's reduction, 1954).
//!
//! Each vertex and each edge of the maze's graph becomes a *gadget*: two twin nodes, linked to
//! each other. Each twin of an edge is also linked to both twins of the vertex at its end:
//!
//! ```text
//!    u1 ──┐          ┌── v1       ═ ║  between twins: costs the gadget's cells
//!    ║    ├ eu ══ ev ┤    ║
//!    u2 ──┘          └── v2       ─    from an edge to its end: costs nothing
//! ```
//!
//! A perfect matching takes each node once, which leaves a gadget two states:
//!
//! ```text
//!                 an edge               a vertex
//!    skipped      eu ══ ev              u1 ══ u2
//!    used      ── eu    ev ──        ── u1    u2 ──
//! ```
//!
//! So a used edge is held at both of its ends, and a used vertex holds exactly two edges. The
//! start and the exit must hold one each: their second twins are linked to each other, and to no
//! edge. The matching's cost is then the cells that the cover leaves out.

use crate::exact::reduce::graph::{EdgeId, Graph, VertexId};
use crate::exact::reduce::{NONE, START};

/// Gadgets are numbered with the vertices first, then the edges.
pub(super) type GadgetId = u32;

/// One twin of a gadget. The numbers after the last twin name blossoms.
pub(super) type Node = u32;

/// The cost of leaving out one cell. It is even so that the duals, which are halved, stay whole.
pub(super) const CELL_COST: i64 = 2;

/// The most links that a node has, apart from the one to its twin.
pub(super) const MOST_NEIGHBOURS: usize = 4;

/// The nodes that one node is linked to at no cost, with [`NONE`] in the places left over.
type Neighbours = [Node; MOST_NEIGHBOURS];

pub(super) fn twins(gadget: GadgetId) -> [Node; 2] {
    [2 * gadget, 2 * gadget + 1]
}

pub(super) fn twin_of(node: Node) -> Node {
    node ^ 1
}

pub(super) fn gadget_of(node: Node) -> GadgetId {
    node / 2
}

/// A link between two nodes, seen from one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) from: Node,
    pub(super) to: Node,
}

impl Link {
    /// Stands for no link, as the mate of what is unmatched.
    pub(super) const ABSENT: Self = Self::new(NONE, NONE);

    pub(super) const fn new(from: Node, to: Node) -> Self {
        Self { from, to }
    }

    pub(super) fn between_twins(gadget: GadgetId) -> Self {
        let [from, to] = twins(gadget);
        Self { from, to }
    }

    pub(super) fn is_absent(self) -> bool {
        self.to == NONE
    }

    pub(super) fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }
}

/// The nodes, links and costs. They never change, so all matchings of one graph share them.
pub(in crate::exact) struct Gadgets {
    /// For each node.
    neighbours: Vec<Neighbours>,
    /// For each gadget, the cost of skipping it.
    costs: Vec<i64>,
    /// The gadget of edge 0, which is the number of vertices.
    first_edge: GadgetId,
    /// The cells of all gadgets together.
    pub(super) cells: i64,
}

impl Gadgets {
    /// The most vertices and edges that a graph may have together. Each makes two nodes and at most
    /// one blossom, and all of those need a number below [`NONE`].
    pub(in crate::exact) const MOST: usize = (NONE / 3 - 1) as usize;

    pub(in crate::exact) fn new(graph: &Graph) -> Self {
        let count = graph.vertices.len() + graph.edges.len();
        let mut gadgets = Self {
            neighbours: Vec::with_capacity(2 * count),
            costs: Vec::with_capacity(count),
            first_edge: graph.vertices.len() as GadgetId,
            cells: graph.region.len() as i64,
        };
        for vertex in 0..graph.vertices.len() as VertexId {
            gadgets.add_vertex(graph, vertex);
        }
        for edge in 0..graph.edges.len() as EdgeId {
            gadgets.add_edge(graph, edge);
        }
        gadgets
    }

    fn add_vertex(&mut self, graph: &Graph, vertex: VertexId) {
        let edge_twins = graph.vertices[vertex as usize].edges.map(|edge| {
            if edge == NONE {
                return NONE;
            }
            let end = usize::from(graph.edge(edge).ends[1] == vertex);
            twins(self.of_edge(edge))[end]
        });
        self.neighbours.push(edge_twins);
        if graph.is_terminal(vertex) {
            let other_terminal = if vertex == START { graph.exit } else { START };
            let [_, second] = twins(other_terminal);
            self.neighbours.push([second, NONE, NONE, NONE]);
        } else {
            self.neighbours.push(edge_twins);
        }
        self.costs.push(CELL_COST);
    }

    fn add_edge(&mut self, graph: &Graph, id: EdgeId) {
        let edge = graph.edge(id);
        for end in edge.ends {
            let [first, second] = twins(end);
            let second = if graph.is_terminal(end) { NONE } else { second };
            self.neighbours.push([first, second, NONE, NONE]);
        }
        let cells_between_ends = i64::from(edge.steps - 1);
        self.costs.push(CELL_COST * cells_between_ends);
    }

    pub(in crate::exact) fn nodes(&self) -> usize {
        self.neighbours.len()
    }

    /// The number of gadgets.
    pub(super) fn len(&self) -> usize {
        self.costs.len()
    }

    /// The number of gadgets that stand for edges.
    pub(super) fn edges(&self) -> usize {
        self.len() - self.first_edge as usize
    }

    pub(super) fn of_edge(&self, edge: EdgeId) -> GadgetId {
        self.first_edge + edge
    }

    /// The edge that `gadget` stands for, unless it stands for a vertex.
    pub(super) fn edge_of(&self, gadget: GadgetId) -> Option<EdgeId> {
        gadget.checked_sub(self.first_edge)
    }

    pub(super) fn cost_of_skipping(&self, gadget: GadgetId) -> i64 {
        self.costs[gadget as usize]
    }

    /// The nodes linked to `node` at no cost, with [`NONE`] in the places left over.
    #[inline]
    pub(super) fn neighbours(&self, node: Node) -> Neighbours {
        self.neighbours[node as usize]
    }
}
