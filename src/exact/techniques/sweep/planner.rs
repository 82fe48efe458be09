//! Comes up with one plan after another, at ever greater effort.
//!
//! First each simple [`Advance`] has a turn, as one of them is best on open ground. Then ever wider
//! [`Beam`]s set out from the ends of the path and from the corners of the maze.

use super::beam::Beam;
use super::order::{Advance, Order};
use super::plan::Plan;
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::graph::{CorridorGraph, VertexId};
use crate::exact::reduce::{NONE, START};

/// The fronts whose first vertices are the corners.
const FROM_CORNERS: [Advance; 4] = [
    Advance::Straight(1, 1),
    Advance::Straight(-1, -1),
    Advance::Straight(1, -1),
    Advance::Straight(-1, 1),
];
const NARROWEST_BEAM: usize = 2;
const WIDEST_BEAM: usize = 512;
/// How many times wider the beams are once each origin has had one.
const WIDENING: usize = 4;

pub(super) struct Planner<'a> {
    graph: &'a CorridorGraph,
    shares_slots: bool,
    fronts: &'static [Advance],
    /// Where beams of the present width have yet to set out.
    origins: Vec<VertexId>,
    width: usize,
    beam: Option<Beam<'a>>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(graph: &'a CorridorGraph, shares_slots: bool) -> Self {
        Self {
            graph,
            shares_slots,
            fronts: &Advance::ALL,
            origins: origins(graph),
            width: NARROWEST_BEAM,
            beam: None,
        }
    }

    /// Whether it is still at the plans that take little effort.
    pub(super) fn is_beginning(&self) -> bool {
        self.width == NARROWEST_BEAM
    }

    pub(super) fn has_more(&self) -> bool {
        self.width <= WIDEST_BEAM
    }

    /// Does a little work, which may complete a plan.
    pub(super) fn work(&mut self, meter: &mut Meter) -> Result<Option<Plan>, GaveUp> {
        if let Some(&front) = self.fronts.split_off_first() {
            let order = Order::new(self.graph, front);
            return Plan::new(self.graph, order, self.shares_slots, meter);
        }
        match self.search(meter) {
            // A beam that does not fit the memory is left out.
            Err(GaveUp::MemoryLimit) => {
                self.beam = None;
                Ok(None)
            }
            plan => plan,
        }
    }

    fn search(&mut self, meter: &mut Meter) -> Result<Option<Plan>, GaveUp> {
        let graph = self.graph;
        let Some(beam) = &mut self.beam else {
            match self.origins.pop() {
                Some(origin) => {
                    let beam = Beam::new(graph, origin, self.width, self.shares_slots, meter)?;
                    self.beam = Some(beam);
                }
                None => {
                    self.origins = origins(graph);
                    self.width *= WIDENING;
                }
            }
            return Ok(None);
        };
        if beam.advance(meter)? {
            return Ok(None);
        }
        match self.beam.take().and_then(Beam::into_order) {
            Some(order) => Plan::new(graph, order, self.shares_slots, meter),
            None => Ok(None),
        }
    }
}

/// The ends of the path and the corners of the maze, each once. The start is last.
fn origins(graph: &CorridorGraph) -> Vec<VertexId> {
    let corners = FROM_CORNERS.into_iter().filter_map(|front| {
        (0..graph.vertices.len() as VertexId).min_by_key(|&vertex| front.arrival(graph, vertex))
    });
    let mut origins = Vec::new();
    for vertex in [START, graph.exit].into_iter().chain(corners) {
        if vertex != NONE && !origins.contains(&vertex) {
            origins.insert(0, vertex);
        }
    }
    origins
}
