//! A region with each corridor contracted to one weighted edge.
//!
//! A path that enters a corridor must walk all of it, so the vertices are the junctions, the
//! start and the exit. Two vertices may be joined by several edges. A region has no dead ends, so
//! every corridor leads to another vertex, and each path of the region is one [`Trail`].
//!
//! ```text
//!   S . . .           1       2
//!   # . # .        S ─── a ═══════ D       two edges join a and D,
//!   # D . .                   6            of 2 steps and of 6
//! ```

use super::region::{CellId, Region};
use super::{NONE, START};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::{Direction, GaveUp, Path};

pub(crate) type VertexId = u32;
pub(crate) type EdgeId = u32;

pub(crate) struct Vertex {
    pub(crate) cell: CellId,
    /// The edge that leaves in each direction, or [`NONE`].
    pub(crate) edges: [EdgeId; 4],
    pub(crate) depth: u32,
    pub(crate) block: u32,
    /// Every path passes here, and enters the vertex's block by doing so.
    pub(crate) begins_block: bool,
}

pub(crate) struct Edge {
    pub(crate) ends: [VertexId; 2],
    pub(crate) steps: u32,
    pub(crate) block: u32,
}

impl Edge {
    pub(crate) fn other_end(&self, end: VertexId) -> VertexId {
        self.ends[0] ^ self.ends[1] ^ end
    }
}

/// A path from the start to the exit, as the edges that it uses, in any order.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    pub(crate) edges: Vec<EdgeId>,
    pub(crate) steps: u32,
}

/// Vertices are numbered in order of depth, so the start is vertex [`START`].
pub(crate) struct Graph {
    pub(crate) region: Region,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) exit: VertexId,
    _memory: Reservation,
}

impl Graph {
    pub(crate) fn new(region: Region, meter: &mut Meter) -> Result<Self, GaveUp> {
        let is_vertex =
            |&id: &CellId| id == START || id == region.exit || region.neighbours(id).count() != 2;
        let count = region.ids().filter(is_vertex).count();
        // A vertex has at most four edges, and shares each.
        let bytes = bytes_of::<Vertex>(count)
            + bytes_of::<[Edge; 2]>(count)
            + bytes_of::<VertexId>(region.len());
        let memory = meter.budget.reserve(bytes)?;
        let mut vertices = Vec::with_capacity(count);
        let mut vertex_at = vec![NONE; region.len()];
        for cell in region.ids().filter(is_vertex) {
            meter.tick(4)?;
            vertex_at[cell as usize] = vertices.len() as VertexId;
            let depth = region.depth[cell as usize];
            let block = region.block[cell as usize];
            let begins_block = cell == START
                || region
                    .neighbours(cell)
                    .any(|next| region.block[next as usize] < block);
            vertices.push(Vertex {
                cell,
                edges: [NONE; 4],
                depth,
                block,
                begins_block,
            });
        }
        let edges = join(&mut vertices, &vertex_at, &region, meter)?;
        Ok(Self {
            exit: vertex_at[region.exit as usize],
            region,
            vertices,
            edges,
            _memory: memory,
        })
    }

    pub(crate) fn edge(&self, id: EdgeId) -> &Edge {
        &self.edges[id as usize]
    }

    /// The edges at `vertex`, each with its other end.
    pub(crate) fn around(&self, vertex: VertexId) -> impl Iterator<Item = (EdgeId, VertexId)> + '_ {
        let edges = self.vertices[vertex as usize]
            .edges
            .into_iter()
            .filter(|&edge| edge != NONE);
        edges.map(move |edge| (edge, self.edge(edge).other_end(vertex)))
    }

    pub(crate) fn is_terminal(&self, vertex: VertexId) -> bool {
        vertex == START || vertex == self.exit
    }

    pub(crate) fn trail(&self, edges: Vec<EdgeId>) -> Trail {
        Trail {
            steps: edges.iter().map(|&edge| self.edge(edge).steps).sum(),
            edges,
        }
    }

    /// Walks back from the exit, always to a vertex that is shallower by the whole edge.
    pub(crate) fn shortest_trail(&self) -> Trail {
        let depth = |vertex: VertexId| self.vertices[vertex as usize].depth;
        let back = |vertex| {
            self.around(vertex)
                .find(|&(edge, other)| depth(other) + self.edge(edge).steps == depth(vertex))
        };
        let walk = std::iter::successors(back(self.exit), |&(_, vertex)| back(vertex));
        self.trail(walk.map(|(edge, _)| edge).collect())
    }

    /// The moves of `trail`. Edges that are no path give moves that the verifier rejects.
    pub(crate) fn path(&self, trail: &Trail) -> Path {
        let mut is_ahead = vec![false; self.edges.len()];
        for &edge in &trail.edges {
            is_ahead[edge as usize] = true;
        }
        let mut moves = Vec::with_capacity(trail.steps as usize);
        let mut at = START;
        loop {
            let Vertex { cell, edges, .. } = self.vertices[at as usize];
            let is_next = |&edge: &EdgeId| edge != NONE && is_ahead[edge as usize];
            let Some(side) = edges.iter().position(is_next) else {
                return Path::new(self.region.cell(START), moves);
            };
            is_ahead[edges[side] as usize] = false;
            let walk = corridor(&self.region, cell, Direction::ALL[side]);
            moves.extend(walk.map(|step| step.direction));
            at = self.edge(edges[side]).other_end(at);
        }
    }
}

/// Makes an edge of each corridor, and enters it at both of its ends.
fn join(
    vertices: &mut [Vertex],
    vertex_at: &[VertexId],
    region: &Region,
    meter: &mut Meter,
) -> Result<Vec<Edge>, GaveUp> {
    let mut edges = Vec::with_capacity(2 * vertices.len());
    for from in 0..vertices.len() {
        for direction in Direction::ALL {
            // It may have been walked from its other end already.
            if vertices[from].edges[direction as usize] != NONE {
                continue;
            }
            let walk = corridor(region, vertices[from].cell, direction);
            let Some((last, steps)) = walk.zip(1..).last() else {
                continue;
            };
            meter.tick(2 + steps as usize)?;
            let to = vertex_at[last.enters as usize] as usize;
            let id = edges.len() as EdgeId;
            vertices[from].edges[direction as usize] = id;
            vertices[to].edges[last.direction.opposite() as usize] = id;
            edges.push(Edge {
                ends: [from as VertexId, to as VertexId],
                steps,
                // A vertex between two blocks counts with the later, so the edge is in the earlier.
                block: vertices[from].block.min(vertices[to].block),
            });
        }
    }
    Ok(edges)
}

#[derive(Clone, Copy)]
struct Move {
    direction: Direction,
    enters: CellId,
}

/// Each move from `from` along a corridor, up to the next vertex.
fn corridor(
    region: &Region,
    from: CellId,
    direction: Direction,
) -> impl Iterator<Item = Move> + '_ {
    let step = |cell: CellId, direction: Direction| {
        let enters = region.links[cell as usize][direction as usize];
        (enters != NONE).then_some(Move { direction, enters })
    };
    std::iter::successors(step(from, direction), move |&last| {
        let cell = last.enters;
        let mut onward = Direction::ALL
            .into_iter()
            .filter(|&way| way != last.direction.opposite())
            .filter_map(|way| step(cell, way));
        let next = onward.next()?;
        let is_vertex = cell == START || cell == region.exit || onward.next().is_some();
        (!is_vertex).then_some(next)
    })
}
