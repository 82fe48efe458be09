//! The faces of each block: the cycles that bound its holes, its 2x2 squares, and its outside.

use super::graph::{EdgeId, Graph, VertexId};
use super::region::NONE;
use crate::GaveUp;
use crate::budget::{Meter, Reservation};

pub(crate) type FaceId = u32;

pub(crate) struct Faces {
    /// Each face's boundary in order: a vertex, and the edge that leaves it.
    boundaries: Vec<(VertexId, EdgeId)>,
    starts: Vec<u32>,
    /// The face that leaves each vertex in each direction. Where there is none, one past the last.
    pub(crate) at_vertex: Vec<[FaceId; 4]>,
    /// The faces on the two sides of each edge, likewise.
    pub(crate) at_edge: Vec<[FaceId; 2]>,
    _memory: Reservation,
}

impl Faces {
    pub(crate) fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, GaveUp> {
        let memory = meter
            .budget
            .reserve((graph.edges.len() * 28 + graph.vertices.len() * 16) as u64)?;
        let (mut at_vertex, mut at_edge) = (
            vec![[NONE; 4]; graph.vertices.len()],
            vec![[NONE; 2]; graph.edges.len()],
        );
        let (mut boundaries, mut starts) = (Vec::with_capacity(2 * graph.edges.len()), vec![0]);
        let edge_at =
            |(vertex, side): (VertexId, usize)| graph.vertices[vertex as usize].edges[side % 4];
        // Arriving by an edge, the boundary leaves by the next of the same block, clockwise.
        let next = |dart: (VertexId, usize)| {
            let (edge, vertex) = (edge_at(dart), graph.edge(edge_at(dart)).other_end(dart.0));
            let arrival = (0..4).find(|&side| edge_at((vertex, side)) == edge)?;
            let is_in_block =
                |other: EdgeId| other != NONE && graph.edge(other).block == graph.edge(edge).block;
            (arrival + 1..arrival + 4)
                .find(|&side| is_in_block(edge_at((vertex, side))))
                .map(|side| (vertex, side % 4))
        };
        for first in (0..graph.vertices.len() as VertexId)
            .flat_map(|vertex| (0..4).map(move |side| (vertex, side)))
        {
            let (face, mut dart) = (starts.len() as FaceId - 1, first);
            // A bridge is a block of its own, has no next edge, and bounds no face.
            while let Some(after) = (edge_at(dart) != NONE
                && at_vertex[dart.0 as usize][dart.1] == NONE)
                .then(|| next(dart))
                .flatten()
            {
                meter.tick(6)?;
                let edge = edge_at(dart);
                at_vertex[dart.0 as usize][dart.1] = face;
                at_edge[edge as usize][usize::from(graph.edge(edge).ends[1] == dart.0)] = face;
                boundaries.push((dart.0, edge));
                dart = after;
            }
            if boundaries.len() as u32 > starts[face as usize] {
                starts.push(boundaries.len() as u32);
            }
        }
        let count = starts.len() as FaceId - 1;
        at_vertex
            .as_flattened_mut()
            .iter_mut()
            .chain(at_edge.as_flattened_mut())
            .for_each(|face| *face = count.min(*face));
        Ok(Self {
            boundaries,
            starts,
            at_vertex,
            at_edge,
            _memory: memory,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn boundary(&self, face: usize) -> &[(VertexId, EdgeId)] {
        &self.boundaries[self.starts[face] as usize..self.starts[face + 1] as usize]
    }
}
