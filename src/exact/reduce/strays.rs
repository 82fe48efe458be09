//! From a cover, which is a path and stray cycles, to a path or to the edges that must join them.
//!
//! Two parts that run side by side through a 2x2 square become one at no loss:
//!
//! ```text
//!   │ │      └─┘
//!   │ │  →   ┌─┐
//! ```

use super::faces::Faces;
use super::graph::{EdgeId, Graph, Trail, VertexId};
use super::region::{NONE, START};

/// A cover whose parts have been merged where they can be.
pub(crate) struct Parts<'a> {
    graph: &'a Graph,
    is_used: Vec<bool>,
    /// For each vertex, the least vertex of its part. A vertex that is skipped is a part alone.
    part_of: Vec<VertexId>,
    /// The cycles that are left, each by its least vertex.
    pub(crate) strays: Vec<VertexId>,
}

impl<'a> Parts<'a> {
    pub(crate) fn merge(graph: &'a Graph, faces: &Faces, mut is_used: Vec<bool>) -> Self {
        let mut part_of: Vec<VertexId> = (0..graph.vertices.len() as VertexId).collect();
        let find = |part_of: &mut [VertexId], mut vertex: VertexId| {
            while part_of[vertex as usize] != vertex {
                part_of[vertex as usize] = part_of[part_of[vertex as usize] as usize];
                vertex = part_of[vertex as usize];
            }
            vertex
        };
        let unite = |part_of: &mut [VertexId], one, other| {
            let (one, other) = (find(part_of, one), find(part_of, other));
            part_of[one.max(other) as usize] = one.min(other);
            one != other
        };
        for (edge, _) in graph
            .edges
            .iter()
            .zip(&is_used)
            .filter(|&(_, &is_used)| is_used)
        {
            unite(&mut part_of, edge.ends[0], edge.ends[1]);
        }
        for square in
            (0..faces.len()).filter_map(|face| <&[_; 4]>::try_from(faces.boundary(face)).ok())
        {
            let [top, right, bottom, left] = square.map(|(_, edge)| is_used[edge as usize]);
            let steps = |side: usize| graph.edge(square[side].1).steps;
            if top == bottom
                && left == right
                && top != left
                && (0..4).all(|side| steps(side) == 1)
                && unite(&mut part_of, square[0].0, square[2].0)
            {
                square
                    .iter()
                    .for_each(|&(_, edge)| is_used[edge as usize] ^= true);
            }
        }
        let mut strays = Vec::new();
        for vertex in 0..part_of.len() {
            part_of[vertex] = part_of[part_of[vertex] as usize];
            let is_least = part_of[vertex] as usize == vertex && vertex != START as usize;
            if is_least
                && graph
                    .around(vertex as VertexId)
                    .any(|(edge, _)| is_used[edge as usize])
            {
                strays.push(vertex as VertexId);
            }
        }
        Self {
            graph,
            is_used,
            part_of,
            strays,
        }
    }

    /// The part that leads from the start to the exit.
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

    /// The edges between parts, of those that `is_free` allows.
    pub(crate) fn crossings(&self, is_free: impl Fn(EdgeId) -> bool) -> Crossings {
        let (mut first, mut arcs) = (vec![NONE; self.part_of.len()], Vec::new());
        for (id, edge) in (0..).zip(&self.graph.edges) {
            let parts = edge.ends.map(|end| self.part_of[end as usize]);
            if parts[0] != parts[1] && is_free(id) {
                for (from, to) in [(parts[0], parts[1]), (parts[1], parts[0])] {
                    let next = std::mem::replace(&mut first[from as usize], arcs.len() as u32);
                    arcs.push(Arc {
                        edge: id,
                        to,
                        next,
                        flow: 0,
                    });
                }
            }
        }
        Crossings {
            reached_by: vec![NONE; first.len()],
            first,
            arcs,
            work: 0,
        }
    }
}

/// One direction of an edge. Its number with the lowest bit flipped is the other.
struct Arc {
    edge: EdgeId,
    to: VertexId,
    next: u32,
    flow: i8,
}

/// The graph of the parts.
pub(crate) struct Crossings {
    first: Vec<u32>,
    arcs: Vec<Arc>,
    reached_by: Vec<u32>,
    /// The arcs looked at so far.
    pub(crate) work: usize,
}

impl Crossings {
    fn arcs_from(&self, part: VertexId) -> impl Iterator<Item = usize> + '_ {
        let present = |arc: u32| (arc != NONE).then_some(arc as usize);
        std::iter::successors(present(self.first[part as usize]), move |&arc| {
            present(self.arcs[arc].next)
        })
    }

    pub(crate) fn edges_from(&self, part: VertexId) -> impl Iterator<Item = EdgeId> + '_ {
        self.arcs_from(part).map(|arc| self.arcs[arc].edge)
    }

    /// The fewest edges that cut `stray` off from the path, found as the most ways between them.
    pub(crate) fn narrowest_cut(&mut self, stray: VertexId) -> Vec<EdgeId> {
        let (mut flowing, mut reached, mut onward) = (Vec::new(), Vec::new(), Vec::new());
        let cut = loop {
            reached
                .drain(..)
                .for_each(|part: VertexId| self.reached_by[part as usize] = NONE);
            reached.push(stray);
            self.reached_by[stray as usize] = 0;
            let mut done = 0;
            while let Some(&part) = reached
                .get(done)
                .filter(|_| self.reached_by[START as usize] == NONE)
            {
                done += 1;
                onward.extend(self.arcs_from(part));
                self.work += onward.len();
                for arc in onward.drain(..) {
                    let Arc { to, flow, .. } = self.arcs[arc];
                    if flow < 1 && self.reached_by[to as usize] == NONE {
                        self.reached_by[to as usize] = arc as u32;
                        reached.push(to);
                    }
                }
            }
            if self.reached_by[START as usize] == NONE {
                let leaving = reached
                    .iter()
                    .flat_map(|&part| self.arcs_from(part))
                    .map(|arc| &self.arcs[arc]);
                break leaving
                    .filter(|arc| self.reached_by[arc.to as usize] == NONE)
                    .map(|arc| arc.edge)
                    .collect();
            }
            let mut part = START;
            while part != stray {
                let arc = self.reached_by[part as usize] as usize;
                self.arcs[arc].flow += 1;
                self.arcs[arc ^ 1].flow -= 1;
                flowing.extend([arc, arc ^ 1]);
                part = self.arcs[arc ^ 1].to;
            }
        };
        reached
            .into_iter()
            .for_each(|part| self.reached_by[part as usize] = NONE);
        flowing.into_iter().for_each(|arc| self.arcs[arc].flow = 0);
        cut
    }
}
