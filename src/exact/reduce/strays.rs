//! From a cover to a path, or to the edges that must join its strays to the path.
//!
//! A *cover* is a set of edges that gives each end of the path one, and every other vertex
//! two or none. So it is a path and perhaps some cycles apart from it, the *strays*. Two such parts
//! that run side by side through a 2x2 square become one, and every cell keeps its two edges:
//!
//! ```text
//!   │ │      └─┘
//!   │ │  →   ┌─┐
//! ```
//!
//! Only different parts are merged, because the same change within one part could split it.

use super::START;
use super::crossings::Crossings;
use super::faces::Faces;
use super::graph::{CorridorGraph, EdgeId, VertexId};
use super::trail::Trail;

/// Sets of vertices, each named by its least. So the path's set is [`START`].
struct Partition {
    /// A lesser vertex of the same set, or for the least, itself.
    parent: Vec<VertexId>,
}

impl Partition {
    fn singletons(count: usize) -> Self {
        Self {
            parent: (0..count as VertexId).collect(),
        }
    }

    fn least(&mut self, mut vertex: VertexId) -> VertexId {
        while self.parent[vertex as usize] != vertex {
            let grandparent = self.parent[self.parent[vertex as usize] as usize];
            self.parent[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    /// Joins two sets, and says whether they were apart.
    fn unite(&mut self, one: VertexId, other: VertexId) -> bool {
        let one = self.least(one);
        let other = self.least(other);
        self.parent[one.max(other) as usize] = one.min(other);
        one != other
    }

    /// The name of each vertex's set.
    fn into_names(mut self) -> Vec<VertexId> {
        // A parent is less than its child, so it has its name by the child's turn.
        for vertex in 0..self.parent.len() {
            self.parent[vertex] = self.parent[self.parent[vertex] as usize];
        }
        self.parent
    }
}

/// A cover whose parts have been merged where they can be.
pub(crate) struct MergedCover<'a> {
    graph: &'a CorridorGraph,
    is_used: Vec<bool>,
    /// For each vertex, the least vertex of its part. A vertex that is skipped is a part alone.
    part_of: Vec<VertexId>,
    /// The cycles that are left, each by its least vertex.
    pub(crate) strays: Vec<VertexId>,
}

impl<'a> MergedCover<'a> {
    pub(crate) fn merge(graph: &'a CorridorGraph, faces: &Faces, mut is_used: Vec<bool>) -> Self {
        let mut partition = Partition::singletons(graph.vertices.len());
        for (edge, &is_used) in graph.edges.iter().zip(&is_used) {
            if is_used {
                partition.unite(edge.ends[0], edge.ends[1]);
            }
        }
        for face in 0..faces.len() {
            let Ok(square) = <&[_; 4]>::try_from(faces.boundary(face)) else {
                continue;
            };
            let corners = square.map(|(vertex, _)| vertex);
            let sides = square.map(|(_, edge)| edge);
            let [top, right, bottom, left] = sides.map(|edge| is_used[edge as usize]);
            let runs_side_by_side = top == bottom && left == right && top != left;
            // Trading longer sides would change the cells that are covered.
            if runs_side_by_side
                && sides.iter().all(|&edge| graph.edge(edge).steps == 1)
                && partition.unite(corners[0], corners[2])
            {
                for edge in sides {
                    is_used[edge as usize] = !is_used[edge as usize];
                }
            }
        }
        let part_of = partition.into_names();
        let is_covered = |vertex| graph.around(vertex).any(|(edge, _)| is_used[edge as usize]);
        let strays = (START + 1..part_of.len() as VertexId)
            .filter(|&vertex| part_of[vertex as usize] == vertex && is_covered(vertex))
            .collect();
        Self {
            graph,
            is_used,
            part_of,
            strays,
        }
    }

    pub(crate) fn part_of(&self, vertex: VertexId) -> VertexId {
        self.part_of[vertex as usize]
    }

    /// Whether each edge is in the cover.
    pub(crate) fn edges(&self) -> &[bool] {
        &self.is_used
    }

    /// The part that the start is in. It may miss errands, or go against arrows.
    pub(crate) fn path(&self) -> Trail {
        let is_on_path = |&edge: &EdgeId| {
            self.is_used[edge as usize]
                && self.part_of[self.graph.edge(edge).ends[0] as usize] == START
        };
        self.graph.trail(
            (0..self.is_used.len() as EdgeId)
                .filter(is_on_path)
                .collect(),
        )
    }

    /// The edges between parts, each as many times as `copies` says.
    pub(crate) fn crossings(&self, copies: impl Fn(EdgeId) -> usize) -> Crossings {
        let mut crossings = Crossings::new(self.part_of.len());
        for (id, edge) in (0..).zip(&self.graph.edges) {
            let [one, other] = edge.ends.map(|end| self.part_of[end as usize]);
            if one != other {
                for _ in 0..copies(id) {
                    crossings.add(id, one, other);
                }
            }
        }
        crossings
    }
}
