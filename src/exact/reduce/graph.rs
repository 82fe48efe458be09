//! A region with each corridor contracted to one weighted edge.
//!
//! A path that enters a corridor must walk all of it, so the vertices are the junctions, the
//! start, the exit, and the cells that have a role. Two vertices may be joined by several edges. A
//! region has no dead ends, so every corridor leads to another vertex, and each path of the region
//! is one [`Trail`](super::trail::Trail). A free end can lie anywhere, so then every cell is a vertex.
//!
//! ```text
//!   S . . .           1       2
//!   # . # .        S ─── a ═══════ D       two edges join a and D,
//!   # D . .                   6            of 2 steps and of 6
//! ```

use super::course::{Errands, Role};
use super::region::{CellId, Region};
use super::{NONE, START};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::model::Finish;
use crate::{Direction, GaveUp};

pub(crate) type VertexId = u32;
pub(crate) type EdgeId = u32;

pub(crate) struct Vertex {
    pub(crate) cell: CellId,
    /// The edge that leaves in each direction, or [`NONE`].
    pub(crate) edges: [EdgeId; 4],
    pub(crate) depth: u32,
    pub(crate) role: Role,
    /// Its place in the chain of blocks that every path to the exit crosses. Without an exit, 0.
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
    /// The place of `end` among its ends.
    pub(crate) fn side_of(&self, end: VertexId) -> usize {
        usize::from(self.ends[1] == end)
    }

    pub(crate) fn other_end(&self, end: VertexId) -> VertexId {
        self.ends[0] ^ self.ends[1] ^ end
    }
}

/// Vertices are numbered in order of depth, so the start is vertex [`START`].
pub(crate) struct CorridorGraph {
    pub(crate) region: Region,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) edges: Vec<Edge>,
    /// Where every path ends: the start for a loop, and [`NONE`] for a free end.
    pub(crate) exit: VertexId,
    /// The vertices that every path must pass, beside the start and the exit.
    pub(crate) required: Vec<VertexId>,
    /// Those of them that are stops, in their order.
    pub(crate) stops: Vec<VertexId>,
    pub(crate) has_arrows: bool,
    _memory: Reservation,
}

impl CorridorGraph {
    pub(crate) fn new(region: Region, meter: &mut Meter) -> Result<Self, GaveUp> {
        let is_vertex =
            |&id: &CellId| region.neighbours(id).count() != 2 || is_landmark(&region, id);
        let cells: Vec<CellId> = region.ids().filter(is_vertex).collect();
        let count = cells.len();
        // A vertex has at most four edges, and shares each.
        let bytes = bytes_of::<Vertex>(count)
            + bytes_of::<[Edge; 2]>(count)
            + bytes_of::<VertexId>(region.len());
        let memory = meter.budget.reserve(bytes)?;
        let mut vertices = Vec::with_capacity(count);
        let mut vertex_at = vec![NONE; region.len()];
        for cell in cells {
            meter.tick(4)?;
            vertex_at[cell as usize] = vertices.len() as VertexId;
            let depth = region.depth[cell as usize];
            let block = match region.finish {
                Finish::Exit => region.block[cell as usize],
                _ => 0,
            };
            let begins_block = cell == START
                || region
                    .neighbours(cell)
                    .any(|next| region.block[next as usize] < block);
            vertices.push(Vertex {
                cell,
                edges: [NONE; 4],
                depth,
                role: region.role(cell),
                block,
                begins_block,
            });
        }
        let edges = join(&mut vertices, &vertex_at, &region, meter)?;
        let role = |vertex: VertexId| vertices[vertex as usize].role;
        let all = 0..vertices.len() as VertexId;
        let required: Vec<VertexId> = all.filter(|&vertex| role(vertex).is_required).collect();
        let mut stops = required.clone();
        stops.retain(|&vertex| role(vertex).stop.is_some());
        stops.sort_by_key(|&vertex| role(vertex).stop);
        Ok(Self {
            exit: vertex_at.get(region.exit as usize).copied().unwrap_or(NONE),
            required,
            stops,
            has_arrows: vertices.iter().any(|vertex| vertex.role.arrow.is_some()),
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

    pub(crate) fn finish(&self) -> Finish {
        self.region.finish
    }

    /// Whether any path from the start to the exit will do.
    pub(crate) fn is_plain(&self) -> bool {
        self.finish() == Finish::Exit && !self.region.has_roles()
    }

    /// Whether the rules are the same whichever way a path is walked.
    pub(crate) fn has_no_direction(&self) -> bool {
        !self.has_arrows && self.stops.len() <= 1
    }

    /// Whether every path has just one edge at `vertex`.
    pub(crate) fn is_terminal(&self, vertex: VertexId) -> bool {
        (vertex == START || vertex == self.exit) && self.exit != START
    }

    /// Whether every path passes `vertex`.
    pub(crate) fn must_pass(&self, vertex: VertexId) -> bool {
        vertex == START || vertex == self.exit || self.role(vertex).is_required
    }

    #[inline]
    pub(crate) fn role(&self, vertex: VertexId) -> Role {
        self.vertices[vertex as usize].role
    }

    /// Whether an arrow points along `edge`.
    pub(crate) fn has_arrow_along(&self, edge: EdgeId) -> bool {
        let points_along = |end| self.role(end).arrow.is_some() && self.may_leave(end, edge);
        self.edge(edge).ends.into_iter().any(points_along)
    }

    /// Whether no arrow forbids leaving `vertex` by `edge`.
    #[inline]
    pub(crate) fn may_leave(&self, vertex: VertexId, edge: EdgeId) -> bool {
        let Vertex { role, edges, .. } = &self.vertices[vertex as usize];
        role.arrow.is_none_or(|way| edges[way as usize] == edge)
    }

    /// All that a path has to do when it sets out.
    pub(crate) fn errands(&self) -> Errands {
        Errands {
            stops_passed: 0,
            required_left: self.required.len() as u32,
        }
    }
}

/// Whether `cell` is a vertex even if it lies in a corridor.
#[inline]
fn is_landmark(region: &Region, cell: CellId) -> bool {
    let suits_the_finish = match region.finish {
        Finish::Exit => cell == region.exit,
        Finish::Anywhere => true,
        // So no edge leads from the start to itself.
        Finish::Start => region.depth[cell as usize] == 1,
    };
    cell == START || suits_the_finish || region.role(cell) != Role::default()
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
            let [one, other] = [from, to].map(|end| region.block[vertices[end].cell as usize]);
            edges.push(Edge {
                ends: [from as VertexId, to as VertexId],
                steps,
                // A cell between blocks counts with the later in a chain, and the earlier in a tree.
                block: match region.finish {
                    Finish::Exit => one.min(other),
                    _ => one.max(other),
                },
            });
        }
    }
    Ok(edges)
}

#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub(super) direction: Direction,
    enters: CellId,
}

/// Each move from `from` along a corridor, up to the next vertex.
pub(super) fn corridor(
    region: &Region,
    from: CellId,
    direction: Direction,
) -> impl Iterator<Item = Stride> + '_ {
    let step = |cell: CellId, direction: Direction| {
        let enters = region.links[cell as usize][direction as usize];
        (enters != NONE).then_some(Stride { direction, enters })
    };
    std::iter::successors(step(from, direction), move |&last| {
        let cell = last.enters;
        let mut onward = Direction::ALL
            .into_iter()
            .filter(|&way| way != last.direction.opposite())
            .filter_map(|way| step(cell, way));
        let next = onward.next()?;
        let is_vertex = onward.next().is_some() || is_landmark(region, cell);
        (!is_vertex).then_some(next)
    })
}
