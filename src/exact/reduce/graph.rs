//! A region with each corridor contracted to one weighted edge.
//!
//! A path that enters a corridor must walk all of it, so the vertices are the junctions, the
//! start and the exit. Two vertices may be joined by several edges.

use super::region::{CellId, NONE, Region, START};
use crate::budget::{Meter, Reservation};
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
        let count = (0..region.len() as CellId).filter(is_vertex).count();
        let memory = meter.budget.reserve(
            (count * (size_of::<Vertex>() + 2 * size_of::<Edge>())
                + region.len() * size_of::<VertexId>()) as u64,
        )?;
        let (mut vertices, mut vertex_at) = (Vec::with_capacity(count), vec![NONE; region.len()]);
        for cell in (0..region.len() as CellId).filter(is_vertex) {
            meter.tick(4)?;
            vertex_at[cell as usize] = vertices.len() as VertexId;
            let (depth, block) = (region.depth[cell as usize], region.block[cell as usize]);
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
        let mut edges = Vec::with_capacity(2 * count);
        for (from, direction) in
            (0..count).flat_map(|from| Direction::ALL.map(|direction| (from, direction)))
        {
            if vertices[from].edges[direction as usize] != NONE {
                continue;
            }
            let walk = corridor(&region, vertices[from].cell, direction).zip(1..);
            let Some(((arrival, end), steps)) = walk.last() else {
                continue;
            };
            meter.tick(2 + steps as usize)?;
            let to = vertex_at[end as usize] as usize;
            vertices[from].edges[direction as usize] = edges.len() as EdgeId;
            vertices[to].edges[arrival.opposite() as usize] = edges.len() as EdgeId;
            edges.push(Edge {
                ends: [from as VertexId, to as VertexId],
                steps,
                block: vertices[from].block.min(vertices[to].block),
            });
        }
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

    pub(crate) fn shortest_trail(&self) -> Trail {
        let depth = |vertex: VertexId| self.vertices[vertex as usize].depth;
        let back = |vertex| {
            self.around(vertex)
                .find(|&(edge, other)| depth(other) + self.edge(edge).steps == depth(vertex))
        };
        self.trail(
            std::iter::successors(back(self.exit), |&(_, vertex)| back(vertex))
                .map(|(edge, _)| edge)
                .collect(),
        )
    }

    /// The moves of `trail`.
    pub(crate) fn path(&self, trail: &Trail) -> Path {
        let mut unwalked = vec![false; self.edges.len()];
        trail
            .edges
            .iter()
            .for_each(|&edge| unwalked[edge as usize] = true);
        let (mut at, mut moves) = (START, Vec::with_capacity(trail.steps as usize));
        loop {
            let Vertex { cell, edges, .. } = self.vertices[at as usize];
            let is_next =
                |&edge: &EdgeId| unwalked.get_mut(edge as usize).is_some_and(std::mem::take);
            let Some(side) = edges.iter().position(is_next) else {
                return Path::new(self.region.cell(START), moves);
            };
            moves.extend(
                corridor(&self.region, cell, Direction::ALL[side]).map(|(direction, _)| direction),
            );
            at = self.edge(edges[side]).other_end(at);
        }
    }
}

/// Each move from `from` along a corridor, with the cell that it enters, up to the next vertex.
fn corridor(
    region: &Region,
    from: CellId,
    direction: Direction,
) -> impl Iterator<Item = (Direction, CellId)> + '_ {
    let step = |cell: CellId, direction: Direction| {
        Some((direction, region.links[cell as usize][direction as usize]))
            .filter(|&(_, next)| next != NONE)
    };
    std::iter::successors(step(from, direction), move |&(arrival, cell)| {
        let mut onward = Direction::ALL
            .into_iter()
            .filter(|&way| way != arrival.opposite())
            .filter_map(|way| step(cell, way));
        onward
            .next()
            .filter(|_| cell != START && cell != region.exit && onward.next().is_none())
    })
}
