//! The directions in which a path may walk each edge.
//!
//! An arrow, the start, the exit and the [`rims`] each close some edges one way. A path that enters a
//! vertex leaves it by another edge, and those two are all its forced ones. So closed ways spread along
//! corridors and forced edges, and to the other edges of an arrow whose own is closed. A forced
//! edge that is left with one way may close others round its face.

use super::START;
use super::faces::Faces;
use super::graph::{CorridorGraph, EdgeId, VertexId};
use super::rims::{self, OneEndedRim};
use crate::model::Finish;

pub(crate) struct OpenWays {
    ways: EdgeWays,
    rims: Vec<OneEndedRim>,
}

/// For each edge and each of its ends, whether a path may walk it away from there.
struct EdgeWays(Vec<[bool; 2]>);

impl OpenWays {
    /// `None` unless paths end at the exit, and an arrow makes their direction matter.
    pub(crate) fn new(graph: &CorridorGraph, faces: &Faces) -> Option<Self> {
        (graph.has_arrows && graph.finish() == Finish::Exit).then_some(())?;
        let edges = (0..).zip(&graph.edges).map(|(id, edge)| {
            let is_open = |from| {
                graph.may_leave(from, id) && from != graph.exit && edge.other_end(from) != START
            };
            edge.ends.map(is_open)
        });
        let mut ways = EdgeWays(edges.collect());
        for (edge, from) in rims::wrong_ways(graph, faces) {
            ways.0[edge as usize][graph.edge(edge).side_of(from)] = false;
        }
        ways.spread(graph, |_| false);
        let rims = rims::with_one_end(graph, faces);
        Some(Self { ways, rims })
    }

    pub(crate) fn is_open(&self, graph: &CorridorGraph, edge: EdgeId, from: VertexId) -> bool {
        self.ways.0[edge as usize][graph.edge(edge).side_of(from)]
    }

    /// The edges that, once forced one way, close others round a face.
    pub(crate) fn edges_on_rims(&self) -> impl Iterator<Item = EdgeId> {
        self.rims.iter().flatten().map(|&(edge, _)| edge)
    }

    /// The edges that no path can walk which has all that are forced, and none that is banned.
    pub(crate) fn closed_edges(
        &self,
        graph: &CorridorGraph,
        is_banned: impl Fn(EdgeId) -> bool,
        is_forced: impl Fn(EdgeId) -> bool,
    ) -> Vec<EdgeId> {
        let ways = (0..)
            .zip(&self.ways.0)
            .map(|(edge, open)| open.map(|is_open| is_open && !is_banned(edge)));
        let mut ways = EdgeWays(ways.collect());
        ways.spread(graph, &is_forced);
        while (self.rims.iter()).any(|rim| ways.close_round(rim, graph, &is_forced)) {
            ways.spread(graph, &is_forced);
        }
        let closed = (0..).zip(ways.0).filter(|(_, open)| *open == [false; 2]);
        closed.map(|(edge, _)| edge).collect()
    }
}

impl EdgeWays {
    /// Closes the way back before an edge that is walked onward, and the way onward after one that is
    /// walked back. Says whether any was open.
    fn close_round(
        &mut self,
        rim: &OneEndedRim,
        graph: &CorridorGraph,
        is_forced: impl Fn(EdgeId) -> bool,
    ) -> bool {
        let onward = |&(edge, from): &(EdgeId, VertexId)| (edge, graph.edge(edge).side_of(from));
        let back = rim.iter().map(onward).map(|(edge, side)| (edge, 1 - side));
        self.close_after_first_ruled_out(back.rev(), &is_forced)
            | self.close_after_first_ruled_out(rim.iter().map(onward), &is_forced)
    }

    /// Closes all of `ways` after the first whose edge must be walked the other way.
    fn close_after_first_ruled_out(
        &mut self,
        ways: impl Iterator<Item = (EdgeId, usize)>,
        is_forced: impl Fn(EdgeId) -> bool,
    ) -> bool {
        let (mut is_after, mut was_open) = (false, false);
        for (edge, side) in ways {
            let is_open = &mut self.0[edge as usize][side];
            was_open |= is_after && std::mem::take(is_open);
            is_after |= !*is_open && is_forced(edge);
        }
        was_open
    }

    fn spread(&mut self, graph: &CorridorGraph, is_forced: impl Fn(EdgeId) -> bool) {
        let mut unchecked: Vec<VertexId> = (0..graph.vertices.len() as VertexId).collect();
        while let Some(vertex) = unchecked.pop() {
            if !graph.is_terminal(vertex) {
                self.close_at(vertex, graph, &is_forced, &mut unchecked);
            }
        }
    }

    /// Closes the ways in and out that are part of no passage through `vertex`.
    fn close_at(
        &mut self,
        vertex: VertexId,
        graph: &CorridorGraph,
        is_forced: impl Fn(EdgeId) -> bool,
        unchecked: &mut Vec<VertexId>,
    ) {
        // Each is a set of the vertex's edges.
        let (mut inward, mut outward, mut forced) = (0_u8, 0_u8, 0_u8);
        for (bit, (edge, _)) in graph.around(vertex).enumerate() {
            let (open, own) = (self.0[edge as usize], graph.edge(edge).side_of(vertex));
            outward |= u8::from(open[own]) << bit;
            inward |= u8::from(open[1 - own]) << bit;
            forced |= u8::from(is_forced(edge)) << bit;
        }
        for (bit, (edge, other)) in graph.around(vertex).enumerate() {
            let partners = match forced & !(1 << bit) {
                0 => !(1 << bit),
                others => others,
            };
            let (open, own) = (&mut self.0[edge as usize], graph.edge(edge).side_of(vertex));
            let before = *open;
            open[own] &= inward & partners != 0;
            open[1 - own] &= outward & partners != 0;
            if *open != before {
                unchecked.extend([vertex, other]);
            }
        }
    }
}
