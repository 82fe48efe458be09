//! The most cells that a path and any number of stray cycles can cover together.
//!
//! Every path gives each cell degree 0 or 2, and the two ends degree 1, so the best such subgraph
//! bounds the longest path. It is a perfect matching of least cost (W. T. Tutte's reduction, 1954)
//! in which each vertex and each edge of the graph is a pair of twin nodes:
//!
//! ```text
//!    u1 ──┐       ┌── v1      Twins matched to each other are skipped, at the cost of their cells.
//!    ║    eu ═══ ev   ║       Otherwise both twins of the edge are matched into its ends,
//!    u2 ──┘       └── v2      and both twins of a vertex to edges, at no cost.
//! ```
//!
//! It is solved by J. Edmonds' blossom algorithm (1965), one tree at a time, in whole numbers.
//! The duals stay feasible throughout, so their sum bounds the cost even before the matching is
//! perfect; and forcing or banning an edge only removes links, so they stay feasible then too.

mod blossoms;
mod tree;

use self::blossoms::{Blossoms, Link, Node, UNMATCHED};
pub(in crate::exact) use self::tree::Tree;
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::graph::{EdgeId, Graph};
use crate::exact::reduce::region::{NONE, START};

/// The nodes and links, which never change. The twin of a node is `node ^ 1`.
pub(in crate::exact) struct Gadgets {
    links: Vec<[Node; 4]>,
    /// The cost of matching each pair of twins, doubled so that duals are whole.
    costs: Vec<i64>,
    vertices: u32,
    cells: i64,
}

impl Gadgets {
    pub(in crate::exact) fn new(graph: &Graph) -> Self {
        let vertices = graph.vertices.len() as u32;
        let mut links = Vec::with_capacity(2 * (graph.vertices.len() + graph.edges.len()));
        for (id, vertex) in (0..).zip(&graph.vertices) {
            let port =
                |edge: EdgeId| 2 * (vertices + edge) + u32::from(graph.edge(edge).ends[1] == id);
            let ports = vertex
                .edges
                .map(|edge| if edge == NONE { NONE } else { port(edge) });
            // The second twins of the two ends take each other, which leaves the ends one edge each.
            links.extend([
                ports,
                if graph.is_terminal(id) {
                    [2 * (START ^ graph.exit ^ id) + 1, NONE, NONE, NONE]
                } else {
                    ports
                },
            ]);
        }
        let twins = |end| {
            [
                2 * end,
                if graph.is_terminal(end) {
                    NONE
                } else {
                    2 * end + 1
                },
                NONE,
                NONE,
            ]
        };
        links.extend(graph.edges.iter().flat_map(|edge| edge.ends.map(twins)));
        let costs = graph
            .vertices
            .iter()
            .map(|_| 2)
            .chain(graph.edges.iter().map(|edge| 2 * i64::from(edge.steps - 1)))
            .collect();
        Self {
            links,
            costs,
            vertices,
            cells: graph.region.len() as i64,
        }
    }

    pub(in crate::exact) fn nodes(&self) -> usize {
        self.links.len()
    }
}

/// What has been decided about an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exact) enum Use {
    Free,
    Forced,
    Banned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exact) enum Solving {
    Optimal,
    /// No cover has as many steps as asked for.
    TooShort,
    Paused,
}

#[derive(Clone)]
pub(in crate::exact) struct Matching<'a> {
    gadgets: &'a Gadgets,
    /// For each pair of twins: the vertices, then the edges.
    uses: Vec<Use>,
    blossoms: Blossoms,
    exposed: Vec<Node>,
}

impl<'a> Matching<'a> {
    /// About what one of these takes for each node.
    pub(in crate::exact) const BYTES_A_NODE: usize = 56;

    pub(in crate::exact) fn new(graph: &Graph, gadgets: &'a Gadgets) -> Self {
        let mut uses = vec![Use::Free; gadgets.costs.len()];
        (uses[START as usize], uses[graph.exit as usize]) = (Use::Forced, Use::Forced);
        let nodes = gadgets.nodes() as Node;
        let mut matching = Self {
            gadgets,
            uses,
            blossoms: Blossoms::new(nodes),
            exposed: (0..nodes).rev().collect(),
        };
        // A corridor is worth more than a single step, so it chooses first.
        let mut edges: Vec<u32> = (gadgets.vertices..nodes / 2).collect();
        edges.sort_by_key(|&pair| gadgets.costs[pair as usize] == 0);
        for pair in edges {
            let is_free = |&node: &Node| node != NONE && matching.blossoms.mate(node) == UNMATCHED;
            match [2 * pair, 2 * pair + 1]
                .map(|port| gadgets.links[port as usize].into_iter().find(is_free))
            {
                [Some(one), Some(other)] => [[2 * pair, one], [2 * pair + 1, other]]
                    .into_iter()
                    .for_each(|link| matching.blossoms.join(link)),
                _ if gadgets.costs[pair as usize] == 0 => {
                    matching.blossoms.join([2 * pair, 2 * pair + 1])
                }
                _ => {}
            }
        }
        matching
    }

    /// Takes on the state of `other`, reusing this one's memory.
    pub(in crate::exact) fn copy_from(&mut self, other: &Self) {
        self.uses.clone_from(&other.uses);
        self.exposed.clone_from(&other.exposed);
        self.blossoms.copy_from(&other.blossoms);
    }

    /// No cover that keeps to the decisions has more steps than this.
    pub(in crate::exact) fn most_steps(&self) -> i64 {
        self.gadgets.cells - 1 - (self.blossoms.dual_sum + 1).div_euclid(2)
    }

    pub(in crate::exact) fn use_of(&self, edge: EdgeId) -> Use {
        self.uses[(self.gadgets.vertices + edge) as usize]
    }

    /// Forces or bans an edge that is free.
    pub(in crate::exact) fn decide(&mut self, edge: EdgeId, decision: Use) {
        let pair = self.gadgets.vertices + edge;
        self.uses[pair as usize] = decision;
        let mut remove = |link: Link| self.blossoms.remove(link, &mut self.exposed);
        if decision == Use::Forced {
            return remove([2 * pair, 2 * pair + 1]);
        }
        for port in [2 * pair, 2 * pair + 1] {
            self.gadgets.links[port as usize]
                .into_iter()
                .filter(|&node| node != NONE)
                .for_each(|node| remove([port, node]));
        }
    }

    /// Calls `visit` on each node linked to `node`, with the link's cost.
    #[inline(always)]
    fn each_link(&self, node: Node, mut visit: impl FnMut(Node, i64)) {
        let own = self.uses[node as usize / 2];
        if own != Use::Banned {
            for other in self.gadgets.links[node as usize] {
                if other != NONE && self.uses[other as usize / 2] != Use::Banned {
                    visit(other, 0);
                }
            }
        }
        if own != Use::Forced {
            visit(node ^ 1, self.gadgets.costs[node as usize / 2]);
        }
    }

    /// Works until the matching is perfect, the bound falls below `steps`, or the meter reads `until`.
    pub(in crate::exact) fn solve(
        &mut self,
        steps: u32,
        tree: &mut Tree,
        until: u64,
        meter: &mut Meter,
    ) -> Result<Solving, GaveUp> {
        while self.most_steps() >= i64::from(steps) {
            let Some(&root) = self.exposed.last() else {
                return Ok(Solving::Optimal);
            };
            if self.blossoms.mate(self.blossoms.top(root)) != UNMATCHED {
                self.exposed.pop();
            } else if meter.ticks() >= until {
                return Ok(Solving::Paused);
            } else if !tree.grow(self, root, meter)? {
                break;
            }
        }
        Ok(Solving::TooShort)
    }

    /// Whether each edge is in the cover. The matching must be perfect.
    pub(in crate::exact) fn cover(&self) -> Vec<bool> {
        let mut is_used = vec![true; self.uses.len() - self.gadgets.vertices as usize];
        self.blossoms.each_matched(|[one, other]| {
            if one ^ 1 == other && one / 2 >= self.gadgets.vertices {
                is_used[(one / 2 - self.gadgets.vertices) as usize] = false;
            }
        });
        is_used
    }

    /// Whether the duals are feasible and add up to the bound, which is what proves it.
    #[cfg(test)]
    pub(in crate::exact) fn is_proved(&self) -> bool {
        let mut holds = self.blossoms.sum_of_duals() == Some(self.blossoms.dual_sum);
        for node in 0..self.gadgets.nodes() as Node {
            self.each_link(node, |other, cost| {
                holds &= self.blossoms.duals_across([node, other]) <= cost
            });
        }
        holds
    }
}
