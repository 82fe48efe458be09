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
//!
//! The other rules change only what a vertex's twins are linked to:
//!
//! - In a **loop** the start is a vertex like any other, and cannot be skipped.
//! - An **arrow**'s first twin is linked only to the edge that it points along. A path that passes
//!   it uses that edge, so none is lost; which way the edge is walked is not seen here.
//! - With a **free end**, the start's second twin may take the first twin of any one vertex, which
//!   then holds one edge. So that no node has many links, it does so through a tree of *selectors*:
//!   gadgets of no cells, with one twin linked upward and one downward.
//! - In one of the [`niches`](super::niches), one vertex is linked to the doors. The other gadgets
//!   there have no links but to their twins, and no cells.

use std::ops::Range;
use std::sync::Arc;

use super::niches::Niche;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::{NONE, START};
use crate::model::Finish;

/// Gadgets are numbered with the vertices first, then the edges, then the selectors.
pub(super) type GadgetId = u32;

/// One twin of a gadget. The numbers after the last twin name blossoms.
pub(super) type Twin = u32;

/// The cost of leaving out one cell. It is even so that the duals, which are halved, stay whole.
const CELL_COST: i64 = 2;

/// The most links that a node has, apart from the one to its twin.
pub(super) const MOST_NEIGHBOURS: usize = 4;

/// The nodes that one node is linked to at no cost, with [`NONE`] in the places left over.
type Neighbours = [Twin; MOST_NEIGHBOURS];

pub(super) fn twins(gadget: GadgetId) -> [Twin; 2] {
    [2 * gadget, 2 * gadget + 1]
}

pub(super) fn twin_of(node: Twin) -> Twin {
    node ^ 1
}

pub(super) fn gadget_of(node: Twin) -> GadgetId {
    node / 2
}

/// A link between two nodes, seen from one of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TwinLink {
    pub(super) from: Twin,
    pub(super) to: Twin,
}

impl TwinLink {
    /// Stands for no link, as the mate of what is unmatched.
    pub(super) const ABSENT: Self = Self::new(NONE, NONE);

    pub(super) const fn new(from: Twin, to: Twin) -> Self {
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

/// What the gadgets are worth, in a unit that makes every cost even.
#[derive(Clone)]
pub(super) struct GadgetCosts {
    by_gadget: Vec<i64>,
    pub(super) of_a_cell: i64,
    /// The worth of a cover that skips nothing.
    pub(super) of_all_steps: i64,
}

impl GadgetCosts {
    #[inline]
    pub(super) fn of_skipping(&self, gadget: GadgetId) -> i64 {
        self.by_gadget[gadget as usize]
    }

    pub(super) fn add(&mut self, gadget: GadgetId, worth: i64) {
        self.by_gadget[gadget as usize] += worth;
        self.of_all_steps += worth;
    }

    pub(super) fn double(&mut self) {
        let others = [&mut self.of_a_cell, &mut self.of_all_steps];
        for cost in self.by_gadget.iter_mut().chain(others) {
            *cost *= 2;
        }
    }
}

/// The nodes, links and costs. They never change, so all matchings of one graph share them.
pub(in crate::exact) struct Gadgets {
    /// For each node.
    neighbours: Vec<Neighbours>,
    pub(super) costs: Arc<GadgetCosts>,
    /// The gadgets that stand for edges.
    edges: Range<GadgetId>,
    pub(super) niches: Vec<Niche>,
    /// For each gadget of a vertex or an edge.
    is_in_niche: Vec<bool>,
    /// For each vertex, its own gadget or that of its niche.
    of_vertex: Vec<GadgetId>,
}

impl Gadgets {
    /// The most gadgets that there may be. Each makes two nodes and at most one blossom, and all of
    /// those need a number below [`NONE`].
    pub(in crate::exact) const MOST: usize = (NONE / 3 - 1) as usize;

    /// No fewer than the gadgets of `graph`.
    pub(in crate::exact) fn most_for(graph: &CorridorGraph) -> usize {
        let selectors = match graph.finish() {
            Finish::Anywhere => graph.vertices.len(),
            _ => 0,
        };
        graph.vertices.len() + graph.edges.len() + selectors
    }

    pub(in crate::exact) fn new(graph: &CorridorGraph, niches: Vec<Niche>) -> Self {
        let vertices = graph.vertices.len() as VertexId;
        let cells_between_ends = graph.edges.iter().map(|edge| edge.steps - 1);
        let cells = (0..vertices).map(|_| 1).chain(cells_between_ends);
        let costs: Vec<i64> = cells.map(|cells| CELL_COST * i64::from(cells)).collect();
        let all_steps = graph.region.len() as i64 - i64::from(graph.region.cells_over_steps());
        let mut gadgets = Self {
            neighbours: vec![[NONE; MOST_NEIGHBOURS]; 2 * costs.len()],
            edges: vertices..costs.len() as GadgetId,
            niches: Vec::new(),
            is_in_niche: vec![false; costs.len()],
            of_vertex: (0..vertices).collect(),
            costs: Arc::new(GadgetCosts {
                by_gadget: costs,
                of_a_cell: CELL_COST,
                of_all_steps: CELL_COST * all_steps,
            }),
        };
        for niche in &niches {
            gadgets.shrink(graph, niche);
        }
        gadgets.niches = niches;
        for vertex in 0..vertices {
            if !gadgets.is_in_niche[vertex as usize] {
                gadgets.link_to_edges(graph, vertex);
            }
        }
        let [_, beyond_start] = twins(START);
        match graph.finish() {
            Finish::Exit => gadgets.link(beyond_start, twins(graph.exit)[1]),
            Finish::Anywhere => {
                let ends = (START + 1..vertices).map(|vertex| twins(vertex)[0]);
                gadgets.select_one(beyond_start, ends.collect());
            }
            Finish::Start => {}
        }
        gadgets
    }

    fn link(&mut self, one: Twin, other: Twin) {
        for [from, to] in [[one, other], [other, one]] {
            let mut places = self.neighbours[from as usize].iter_mut();
            *places
                .find(|place| **place == NONE)
                .expect("a node has room") = to;
        }
    }

    /// The twin of `edge` at its end `vertex`.
    fn twin_at(&self, graph: &CorridorGraph, edge: EdgeId, vertex: VertexId) -> Twin {
        twins(self.of_edge(edge))[graph.edge(edge).side_of(vertex)]
    }

    fn add_cells(&mut self, gadget: GadgetId, cells: i64) {
        Arc::make_mut(&mut self.costs).add(gadget, CELL_COST * cells);
    }

    fn shrink(&mut self, graph: &CorridorGraph, niche: &Niche) {
        let first_edge = self.edges.start;
        let edges = niche.edges.iter().map(|edge| first_edge + edge);
        for gadget in edges.chain(niche.vertices.iter().copied()) {
            self.is_in_niche[gadget as usize] = true;
            self.add_cells(gadget, -self.costs.of_skipping(gadget) / CELL_COST);
        }
        let kept = niche.vertices[0];
        for &vertex in &niche.vertices {
            self.of_vertex[vertex as usize] = kept;
        }
        self.add_cells(kept, niche.cells_of_vertex());
        for &door in &niche.doors {
            self.add_cells(self.of_edge(door.edge), niche.cells_of_door(door));
            for twin in twins(kept) {
                self.link(twin, self.twin_at(graph, door.edge, door.inside));
            }
        }
    }

    pub(super) fn is_in_niche(&self, edge: EdgeId) -> bool {
        self.is_in_niche[self.of_edge(edge) as usize]
    }

    fn link_to_edges(&mut self, graph: &CorridorGraph, vertex: VertexId) {
        let [first, second] = twins(vertex);
        let is_terminal = graph.is_terminal(vertex);
        let is_exit = is_terminal && vertex != START;
        // The free end needs a link too. Of any two edges, one is among the first three.
        let may_end = graph.finish() == Finish::Anywhere && !is_terminal;
        let mut room = MOST_NEIGHBOURS - usize::from(may_end);
        for (edge, _) in graph.around(vertex) {
            let edge_twin = self.twin_at(graph, edge, vertex);
            if room > 0 && (is_exit || graph.may_leave(vertex, edge)) {
                self.link(first, edge_twin);
                room -= 1;
            }
            if !is_terminal {
                self.link(second, edge_twin);
            }
        }
    }

    /// Lets `chooser` be matched, through selectors, with any one of `choices`.
    fn select_one(&mut self, chooser: Twin, mut choices: Vec<Twin>) {
        while choices.len() > MOST_NEIGHBOURS {
            let groups = choices.chunks(MOST_NEIGHBOURS);
            choices = groups.map(|group| self.add_selector(group)).collect();
        }
        for choice in choices {
            self.link(chooser, choice);
        }
    }

    /// Returns its upward twin.
    fn add_selector(&mut self, choices: &[Twin]) -> Twin {
        let [upward, downward] = twins(self.len() as GadgetId);
        Arc::make_mut(&mut self.costs).by_gadget.push(0);
        self.neighbours.extend([[NONE; MOST_NEIGHBOURS]; 2]);
        for &choice in choices {
            self.link(downward, choice);
        }
        upward
    }

    pub(super) fn selectors(&self) -> Range<GadgetId> {
        self.edges.end..self.len() as GadgetId
    }

    pub(in crate::exact) fn nodes(&self) -> usize {
        self.neighbours.len()
    }

    /// The number of gadgets.
    pub(super) fn len(&self) -> usize {
        self.costs.by_gadget.len()
    }

    /// The number of gadgets that stand for edges.
    pub(super) fn edges(&self) -> usize {
        self.edges.len()
    }

    pub(super) fn of_vertex(&self, vertex: VertexId) -> GadgetId {
        self.of_vertex[vertex as usize]
    }

    pub(super) fn of_edge(&self, edge: EdgeId) -> GadgetId {
        self.edges.start + edge
    }

    /// The edge that `gadget` stands for, if it stands for one.
    pub(super) fn edge_of(&self, gadget: GadgetId) -> Option<EdgeId> {
        self.edges
            .contains(&gadget)
            .then(|| gadget - self.edges.start)
    }

    /// The nodes linked to `node` at no cost, with [`NONE`] in the places left over.
    #[inline]
    pub(super) fn neighbours(&self, node: Twin) -> Neighbours {
        self.neighbours[node as usize]
    }
}
