//! The faces of each block: the cycles that bound its holes, its 2x2 squares, and its outside.
//!
//! A maze is drawn in the plane, so keeping one hand on the wall leads round a face and back. A
//! block has no bottleneck, so that walk meets no vertex twice: a face is a simple cycle. This is
//! what lets a path be rerouted round the other side of a face and stay a path.
//!
//! ```text
//!   a ── b ── c      three faces: a b e d, b c f e, and the outside;
//!   │    │    │      each edge lies on two, and is walked once each way
//!   d ── e ── f
//! ```

use super::NONE;
use super::graph::{CorridorGraph, EdgeId, VertexId};
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};

pub(crate) type FaceId = u32;

pub(crate) struct Faces {
    /// Each face's boundary in order: a vertex, and the edge that leaves it.
    boundaries: Vec<(VertexId, EdgeId)>,
    /// Where each face begins among the boundaries, and where the last ends.
    starts: Vec<u32>,
    /// The face that leaves each vertex in each direction. Where there is none, one past the last.
    pub(crate) at_vertex: Vec<[FaceId; 4]>,
    /// The faces on the two sides of each edge, likewise.
    pub(crate) at_edge: Vec<[FaceId; 2]>,
    _memory: Reservation,
}

/// One side of a vertex, by which an edge may leave it.
#[derive(Clone, Copy)]
struct Dart {
    vertex: VertexId,
    side: usize,
}

impl Dart {
    fn edge(self, graph: &CorridorGraph) -> EdgeId {
        graph.vertices[self.vertex as usize].edges[self.side]
    }

    /// Arriving by this dart's edge, a boundary leaves by the next of the same block, clockwise.
    /// A bridge is a block of its own, so it has no next edge, and bounds no face.
    fn next(self, graph: &CorridorGraph) -> Option<Self> {
        let id = self.edge(graph);
        let edge = graph.edge(id);
        let vertex = edge.other_end(self.vertex);
        let edges = graph.vertices[vertex as usize].edges;
        let arrival = edges.iter().position(|&other| other == id)?;
        let side = (1..4)
            .map(|turns| (arrival + turns) % 4)
            .find(|&side| edges[side] != NONE && graph.edge(edges[side]).block == edge.block)?;
        Some(Self { vertex, side })
    }
}

impl Faces {
    pub(crate) fn new(graph: &CorridorGraph, meter: &mut Meter) -> Result<Self, GaveUp> {
        let vertices = graph.vertices.len();
        let edges = graph.edges.len();
        // An edge is on two boundaries, and there are no more faces than edges.
        let bytes = bytes_of::<[(VertexId, EdgeId); 2]>(edges)
            + bytes_of::<u32>(edges)
            + bytes_of::<[FaceId; 4]>(vertices)
            + bytes_of::<[FaceId; 2]>(edges);
        let mut faces = Self {
            _memory: meter.budget.reserve(bytes)?,
            boundaries: Vec::with_capacity(2 * edges),
            starts: vec![0],
            at_vertex: vec![[NONE; 4]; vertices],
            at_edge: vec![[NONE; 2]; edges],
        };
        for vertex in 0..vertices as VertexId {
            for side in 0..4 {
                faces.trace(graph, Dart { vertex, side }, meter)?;
            }
        }
        // With one spare entry, a table by face can then be indexed without a test.
        let spare = faces.len() as FaceId;
        let at_vertices = faces.at_vertex.as_flattened_mut().iter_mut();
        for face in at_vertices.chain(faces.at_edge.as_flattened_mut()) {
            *face = spare.min(*face);
        }
        Ok(faces)
    }

    /// Adds the face that `dart` lies on, unless it is known already or there is none.
    fn trace(
        &mut self,
        graph: &CorridorGraph,
        mut dart: Dart,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let face = self.len() as FaceId;
        let start = self.boundaries.len();
        while dart.edge(graph) != NONE
            && self.at_vertex[dart.vertex as usize][dart.side] == NONE
            && let Some(next) = dart.next(graph)
        {
            meter.tick(6)?;
            let edge = dart.edge(graph);
            let is_backward = graph.edge(edge).ends[1] == dart.vertex;
            self.at_vertex[dart.vertex as usize][dart.side] = face;
            self.at_edge[edge as usize][usize::from(is_backward)] = face;
            self.boundaries.push((dart.vertex, edge));
            dart = next;
        }
        if self.boundaries.len() > start {
            self.starts.push(self.boundaries.len() as u32);
        }
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn boundary(&self, face: usize) -> &[(VertexId, EdgeId)] {
        &self.boundaries[self.starts[face] as usize..self.starts[face + 1] as usize]
    }
}
