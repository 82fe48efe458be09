//! The line round the part that an order has passed, with a guess at what it costs.
//!
//! A cut knows on which sides its vertices have been reached, so their other neighbours are just
//! those that are not passed. It needs no record of the rest, and is as cheap to copy in a large
//! maze as in a small one.

use super::layer::mix;
use super::plan::{GROWTH, SHARED_GROWTH, least_cost};
use super::state::SLOTS;
use crate::budget::bytes_of;
use crate::exact::reduce::NONE;
use crate::exact::reduce::graph::{CorridorGraph, VertexId};

/// A cut is judged as if its present width were to last for so many more steps.
const FORESIGHT: f64 = 30.0;
/// A vertex is passed at once if that makes at most so many times more states: 1, but for rounding.
const HARMLESS: f64 = 1.001;

/// The vertices that are not passed, but have edges to some that are.
#[derive(Clone)]
pub(super) struct FrontCut {
    vertices: [VertexId; SLOTS as usize],
    /// For each of them, a bit for each side on which it has such an edge.
    sides: [u8; SLOTS as usize],
    len: usize,
    /// The same for equal cuts, and for hardly any others.
    pub(super) signature: u64,
    pub(super) passed: usize,
    terminals_passed: u32,
    /// A guess at its states, and at the ticks to come this far.
    states: f64,
    cost: f64,
    /// How it came about.
    pub(super) choice: ChosenVertex,
}

/// A vertex that was passed by choice.
#[derive(Clone, Copy)]
pub(super) struct ChosenVertex {
    pub(super) vertex: VertexId,
    /// The place of the choice before it, or [`NONE`].
    pub(super) earlier: u32,
}

/// The far end of an edge: a vertex, and the bit of the side on which the edge comes to it.
#[derive(Clone, Copy)]
struct Neighbour {
    vertex: VertexId,
    side: u8,
}

/// What the search asks of the graph, laid out to be quick.
pub(super) struct Adjacency<'a> {
    pub(super) graph: &'a CorridorGraph,
    neighbours: Vec<[Option<Neighbour>; 4]>,
    /// How many times more states a vertex makes, by the set of its sides that are in the cut.
    growth: [f64; 16],
}

impl<'a> Adjacency<'a> {
    pub(super) const BYTES_A_VERTEX: u64 = bytes_of::<Option<Neighbour>>(4);

    pub(super) fn new(graph: &'a CorridorGraph, shares_slots: bool) -> Self {
        let neighbour = |from: VertexId, edge| {
            let vertex = (edge != NONE).then(|| graph.edge(edge).other_end(from))?;
            let edges = graph.vertices[vertex as usize].edges;
            let side = 1 << edges.iter().position(|&other| other == edge)?;
            Some(Neighbour { vertex, side })
        };
        let vertices = (0..).zip(&graph.vertices);
        Self {
            graph,
            neighbours: vertices
                .map(|(id, vertex)| vertex.edges.map(|edge| neighbour(id, edge)))
                .collect(),
            growth: std::array::from_fn(|sides| match sides.count_ones() {
                2.. if shares_slots => SHARED_GROWTH,
                edges => (0..edges).map(|_| GROWTH).product(),
            }),
        }
    }

    /// The neighbours of `vertex` on all but the given sides.
    fn beyond(&self, vertex: VertexId, sides: u8) -> impl Iterator<Item = Neighbour> {
        let neighbours = self.neighbours[vertex as usize].into_iter().enumerate();
        neighbours.filter_map(move |(side, neighbour)| neighbour.filter(|_| sides >> side & 1 == 0))
    }

    fn growth(&self, sides: u8) -> f64 {
        self.growth[usize::from(sides)]
    }
}

impl FrontCut {
    /// Nothing is passed yet, and `origin` is the only vertex that can be.
    pub(super) fn before(origin: VertexId) -> Self {
        Self {
            vertices: [origin; SLOTS as usize],
            sides: [0; SLOTS as usize],
            len: 1,
            signature: 0,
            passed: 0,
            terminals_passed: 0,
            states: 1.0,
            cost: 0.0,
            choice: ChosenVertex {
                vertex: NONE,
                earlier: NONE,
            },
        }
    }

    pub(super) fn vertices(&self) -> &[VertexId] {
        &self.vertices[..self.len]
    }

    fn place(&self, vertex: VertexId) -> Option<usize> {
        self.vertices().iter().position(|&it| it == vertex)
    }

    pub(super) fn prospect(&self) -> f64 {
        self.cost + FORESIGHT * least_cost(self.terminals_passed) * self.states
    }

    /// How many times more states there would be with the vertex at `place` passed.
    fn widening(&self, place: usize, terrain: &Adjacency) -> f64 {
        let mut more = 1.0;
        let mut fewer = terrain.growth(self.sides[place]);
        for next in terrain.beyond(self.vertices[place], self.sides[place]) {
            let sides = self.place(next.vertex).map_or(0, |place| self.sides[place]);
            more *= terrain.growth(sides | next.side);
            fewer *= terrain.growth(sides);
        }
        more / fewer
    }

    /// Passes `vertex`, and then all that do no harm, and tells `note` of each. `None` if the cut
    /// grows too wide.
    pub(super) fn pass(
        mut self,
        vertex: VertexId,
        terrain: &Adjacency,
        mut note: impl FnMut(VertexId),
    ) -> Option<Self> {
        let mut next = self.place(vertex);
        // A bit for each place whose vertex may have become harmless.
        let mut suspects = 0_u32;
        while let Some(place) = next {
            note(self.vertices[place]);
            self.pass_one(place, terrain, &mut suspects)?;
            next = None;
            while suspects != 0 && next.is_none() {
                let place = suspects.trailing_zeros() as usize;
                suspects &= suspects - 1;
                next = (self.widening(place, terrain) <= HARMLESS).then_some(place);
            }
        }
        Some(self)
    }

    fn pass_one(&mut self, place: usize, terrain: &Adjacency, suspects: &mut u32) -> Option<()> {
        let vertex = self.vertices[place];
        let sides = self.sides[place];
        // The last vertex moves into its place.
        self.len -= 1;
        self.vertices[place] = self.vertices[self.len];
        self.sides[place] = self.sides[self.len];
        *suspects |= (*suspects >> self.len & 1) << place;
        *suspects &= !(1 << self.len);
        self.states /= terrain.growth(sides);
        for next in terrain.beyond(vertex, sides) {
            let place = self.place(next.vertex).unwrap_or(self.len);
            if place == self.len {
                *self.vertices.get_mut(place)? = next.vertex;
                self.sides[place] = 0;
                self.len += 1;
            }
            self.states /= terrain.growth(self.sides[place]);
            self.sides[place] |= next.side;
            self.states *= terrain.growth(self.sides[place]);
            *suspects |= 1 << place;
        }
        self.signature ^= mix(u64::from(vertex) + 1);
        self.passed += 1;
        self.terminals_passed += u32::from(terrain.graph.is_terminal(vertex));
        self.cost += least_cost(self.terminals_passed) * self.states;
        Some(())
    }
}
