//! How the techniques for large mazes give way to the branching.

use crate::exact::reduce::graph::CorridorGraph;

/// The share of a technique that asks for `usual`, with `gap` steps between the best path and the
/// bound. Branching does best in a small graph and on the last few steps, and there goes first.
pub(super) fn share_beside_branching(usual: u64, graph: &CorridorGraph, gap: u32) -> u64 {
    const NARROW_GAP: u32 = 32;
    const LESSER_SHARE: u64 = 2;
    if gap <= NARROW_GAP || is_small(graph) {
        LESSER_SHARE
    } else {
        usual
    }
}

pub(super) fn is_small(graph: &CorridorGraph) -> bool {
    graph.vertices.len() <= 1000
}
