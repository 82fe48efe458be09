//! By how much the lengths of paths go up.
//!
//! Give each junction any *height*. Walking a corridor from `u` to `v` then has the *slack*
//! `height(u) + steps - height(v)`, and a path's length is its slacks plus what it climbs from end
//! to end. A corridor is walked whole. So if the slacks of all corridors that a path could walk, in
//! both directions, share a factor, then all lengths differ by multiples of that. Parity is the case
//! of factor 2; corridors drawn on every other row and column give 4.
//!
//! - For a path **to the exit**, the height is the distance from the start. No such path moves into
//!   the first cell of a block from within it, or back from its last.
//! - A **loop** climbs nothing. The start may lie within a corridor, so the heights are measured
//!   from a junction.
//! - A **free end** need not walk a corridor whole, and has no period.

use super::NONE;
use super::graph::{CorridorGraph, EdgeId, VertexId};
use crate::graph::flood;
use crate::model::Finish;
use crate::model::greatest_common_divisor;

/// Edges in a row, through vertices that are there only for their role.
struct Corridor {
    first: EdgeId,
    last: EdgeId,
    to: VertexId,
    steps: u32,
}

/// Every length is the region's fewest steps plus a multiple of this. It is 0 if there is only one.
pub(crate) fn period(graph: &CorridorGraph) -> u32 {
    match graph.finish() {
        Finish::Exit => to_the_exit(graph),
        Finish::Anywhere => 1,
        Finish::Start => of_loops(graph),
    }
}

fn is_junction(graph: &CorridorGraph, vertex: VertexId) -> bool {
    graph.is_terminal(vertex) || graph.around(vertex).count() != 2
}

fn junctions(graph: &CorridorGraph) -> impl Iterator<Item = VertexId> + '_ {
    (0..graph.vertices.len() as VertexId).filter(|&vertex| is_junction(graph, vertex))
}

fn corridors(graph: &CorridorGraph, from: VertexId) -> impl Iterator<Item = Corridor> + '_ {
    graph.around(from).map(|(first, to)| {
        let mut corridor = Corridor {
            first,
            last: first,
            to,
            steps: graph.edge(first).steps,
        };
        while !is_junction(graph, corridor.to)
            && let Some((edge, to)) = graph.around(corridor.to).find(|way| way.0 != corridor.last)
        {
            corridor.last = edge;
            corridor.to = to;
            corridor.steps += graph.edge(edge).steps;
        }
        corridor
    })
}

fn to_the_exit(graph: &CorridorGraph) -> u32 {
    let mut period = 0;
    for junction in junctions(graph) {
        let from = &graph.vertices[junction as usize];
        for corridor in corridors(graph, junction) {
            let to = &graph.vertices[corridor.to as usize];
            let leaves_last = from.block > graph.edge(corridor.first).block;
            let enters_first = to.begins_block && to.block == graph.edge(corridor.last).block;
            if !leaves_last && !enters_first {
                let slack = from.depth + corridor.steps - to.depth;
                period = greatest_common_divisor(period, slack.into());
            }
        }
    }
    period as u32
}

fn of_loops(graph: &CorridorGraph) -> u32 {
    let Some(first) = junctions(graph).next() else {
        // The one loop is even.
        return 2;
    };
    // The lengths are counted from here, so it too must be a multiple.
    let mut period = graph.region.fewest_steps().into();
    let mut heights = vec![NONE; graph.vertices.len()];
    heights[first as usize] = 0;
    // A corridor is met as the junction that it leads to, and its steps.
    let around = |(from, _)| corridors(graph, from).map(|Corridor { to, steps, .. }| (to, steps));
    flood([(first, 0)], &around, |(from, _), (to, steps)| {
        let arrival = heights[from as usize] + steps;
        let is_new = heights[to as usize] == NONE;
        if is_new {
            heights[to as usize] = arrival;
        }
        let slack = arrival.abs_diff(heights[to as usize]);
        period = greatest_common_divisor(period, slack.into());
        is_new
    });
    period as u32
}
