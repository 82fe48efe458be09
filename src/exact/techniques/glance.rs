//! What the order of the stops and the arrows show at a glance.
//!
//! If two legs must cross, there is no path. And if the [ways](crate::exact::reduce::ways) that are open
//! form no cycle, no walk can meet itself, and the longest is found in one pass down them.

use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::trail::Trail;
use crate::exact::reduce::ways::OpenWays;
use crate::exact::reduce::{START, rims};
use crate::exact::schedule::findings::Shared;
use crate::exact::schedule::technique::{Technique, Turn};

const TICKS_AN_EDGE: usize = 24;

pub(super) struct Glance<'a> {
    pub(super) graph: &'a CorridorGraph,
    pub(super) faces: &'a Faces,
}

impl Technique for Glance<'_> {
    fn advance(&mut self, shared: &Shared, _: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let Self { graph, faces } = *self;
        meter.tick(TICKS_AN_EDGE * graph.edges.len())?;
        if rims::legs_cross(graph, faces) {
            shared.lock().exhaust(0..=u32::MAX);
        } else if let Some(longest) =
            OpenWays::new(graph, faces).and_then(|ways| downhill(graph, &ways))
        {
            let mut findings = shared.lock();
            findings.exhaust(longest.steps + 1..=u32::MAX);
            if longest.steps > 0 && graph.follow(&longest.edges).keeps_the_rules() {
                findings.offer(longest);
            }
        }
        Ok(Turn::Retired)
    }
}

/// The longest walk along `ways` to the exit, whatever it passes; or none of no steps. `None` if they
/// form a cycle.
fn downhill(graph: &CorridorGraph, ways: &OpenWays) -> Option<Trail> {
    let onward = |vertex| {
        graph
            .around(vertex)
            .filter(move |&(edge, _)| ways.is_open(graph, edge, vertex))
    };
    let vertices = 0..graph.vertices.len() as VertexId;
    let mut ways_in = vec![0_u8; vertices.len()];
    for (_, next) in vertices.clone().flat_map(onward) {
        ways_in[next as usize] += 1;
    }
    let mut ready: Vec<VertexId> = vertices
        .filter(|&vertex| ways_in[vertex as usize] == 0)
        .collect();
    // The most steps from the start, and the last edge of those.
    let mut best: Vec<Option<(u32, EdgeId)>> = vec![None; ways_in.len()];
    while let Some(vertex) = ready.pop() {
        let steps = best[vertex as usize]
            .map(|(steps, _)| steps)
            .or((vertex == START).then_some(0));
        for (edge, next) in onward(vertex) {
            let longer = steps.map(|steps| (steps + graph.edge(edge).steps, edge));
            best[next as usize] = best[next as usize].max(longer);
            ways_in[next as usize] -= 1;
            ready.extend((ways_in[next as usize] == 0).then_some(next));
        }
    }
    ways_in.iter().all(|&left| left == 0).then_some(())?;
    let (mut edges, mut vertex) = (Vec::new(), graph.exit);
    while let Some((_, edge)) = best[vertex as usize] {
        edges.push(edge);
        vertex = graph.edge(edge).other_end(vertex);
    }
    Some(graph.trail(edges))
}
