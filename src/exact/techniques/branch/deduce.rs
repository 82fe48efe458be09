//! Bans the edges that a case's decisions leave no path to use.
//!
//! ```text
//!        ×                    S ─── v ─── D
//!    ━━━ v ━━━                      ×
//!        ×                        ┌─┴─┐          ━━━  forced
//!                                 └───┘           ×   banned here
//!    a full vertex           a bottleneck
//! ```
//!
//! A path has two edges at a vertex, and one at the start or the exit, so a vertex with that many
//! forced has no others. And a path that went behind a bottleneck would have to enter it twice.
//! Both keep every path. The second also lowers the bound, for a stray could lie back there.
//!
//! A path with a free end may go behind a bottleneck and stay there. So only once something is
//! forced there are the other branches of the block tree banned.
//!
//! With arrows, an edge is also banned once its [ways](OpenWays) are both closed.

use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::reduce::NONE;
use crate::exact::reduce::bottlenecks::{BlockTree, behind_bottlenecks};
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::ways::OpenWays;
use crate::exact::techniques::matching::{Matching, Use};
use crate::model::Finish;

const TICKS_A_WAY: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deduced {
    /// There may still be a path.
    Consistent,
    /// An edge is forced that no path can use.
    Contradiction,
}

pub(super) fn deduce(
    graph: &CorridorGraph,
    ways: Option<&OpenWays>,
    case: &mut Matching,
    meter: &mut Meter,
) -> Result<Deduced, GaveUp> {
    // In this order, because the first bans make new bottlenecks.
    ban_at_full_vertices(graph, case);
    if let Some(ways) = ways {
        meter.tick(TICKS_A_WAY * graph.edges.len())?;
        let is = |decision| {
            let case = &*case;
            move |edge| case.use_of(edge) == decision
        };
        let closed = ways.closed_edges(graph, is(Use::Banned), is(Use::Forced));
        if ban(closed, case) == Deduced::Contradiction {
            return Ok(Deduced::Contradiction);
        }
    }
    let usable = usable(graph, case, meter)?;
    let unusable = (0..).zip(usable).filter(|&(_, is_usable)| !is_usable);
    Ok(ban(
        unusable.flat_map(|(vertex, _)| graph.around(vertex).map(|(edge, _)| edge)),
        case,
    ))
}

fn ban_at_full_vertices(graph: &CorridorGraph, case: &mut Matching) {
    let mut forced_at = vec![0_u8; graph.vertices.len()];
    for edge in 0..graph.edges.len() as EdgeId {
        if case.use_of(edge) == Use::Forced {
            for end in graph.edge(edge).ends {
                forced_at[end as usize] += 1;
            }
        }
    }
    for (vertex, forced) in (0..).zip(forced_at) {
        let is_full = match forced {
            0 => false,
            1 => graph.is_terminal(vertex),
            _ => true,
        };
        if !is_full {
            continue;
        }
        for (edge, _) in graph.around(vertex) {
            if case.use_of(edge) == Use::Free {
                case.decide(edge, Use::Banned);
            }
        }
    }
}

/// Whether each vertex can be used by a path that keeps to the case's decisions.
fn usable(graph: &CorridorGraph, case: &Matching, meter: &mut Meter) -> Result<Vec<bool>, GaveUp> {
    let count = graph.vertices.len();
    let neighbour = |vertex: VertexId, side: usize| {
        let edge = graph.vertices[vertex as usize].edges[side];
        if edge == NONE || case.use_of(edge) == Use::Banned {
            NONE
        } else {
            graph.edge(edge).other_end(vertex)
        }
    };
    Ok(match graph.finish() {
        Finish::Exit => {
            let behind = behind_bottlenecks(count, graph.exit, neighbour, meter)?;
            behind
                .iter()
                .map(|&bottleneck| bottleneck == NONE)
                .collect()
        }
        Finish::Start => BlockTree::new(count, neighbour, meter)?.on_loops(),
        Finish::Anywhere => {
            let forced = (0..).zip(&graph.edges);
            let forced = forced.filter(|&(id, _)| case.use_of(id) == Use::Forced);
            let passed = forced.flat_map(|(_, edge)| edge.ends);
            let passed = passed.chain(graph.required.iter().copied());
            BlockTree::new(count, neighbour, meter)?.on_chains_through(passed)
        }
    })
}

fn ban(edges: impl IntoIterator<Item = EdgeId>, case: &mut Matching) -> Deduced {
    for edge in edges {
        match case.use_of(edge) {
            Use::Free => case.decide(edge, Use::Banned),
            Use::Forced => return Deduced::Contradiction,
            Use::Banned => {}
        }
    }
    Deduced::Consistent
}
