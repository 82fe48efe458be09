//! Breadth-first search.

use std::collections::VecDeque;

use super::{Graph, Node};

/// What lies next to each node: a function from a node to an iterator, or [`Along`] a graph.
pub(crate) trait Around<N> {
    fn each(&self, node: N, visit: impl FnMut(N));
}

impl<N, Others: IntoIterator<Item = N>, F: Fn(N) -> Others> Around<N> for F {
    #[inline]
    fn each(&self, node: N, visit: impl FnMut(N)) {
        self(node).into_iter().for_each(visit);
    }
}

/// The moves of a graph, whatever they cost.
pub(crate) struct Along<'a, G>(pub(crate) &'a G);

impl<G: Graph> Around<Node> for Along<'_, G> {
    #[inline]
    fn each(&self, node: Node, mut visit: impl FnMut(Node)) {
        self.0.moves_from(node, |next, _| visit(next));
    }
}

/// Spreads from `seeds`, nearest first, and returns how many nodes it went on from.
///
/// `claim` hears of each move, from a node to the next, and says whether to go on from there. So the
/// caller keeps the record of what was reached, in whatever form it needs, and puts the seeds in it.
#[inline]
pub(crate) fn flood<N: Copy>(
    seeds: impl IntoIterator<Item = N>,
    around: &impl Around<N>,
    mut claim: impl FnMut(N, N) -> bool,
) -> usize {
    let mut waiting = VecDeque::from_iter(seeds);
    let mut count = 0;
    while let Some(node) = waiting.pop_front() {
        count += 1;
        around.each(node, |next| {
            if claim(node, next) {
                waiting.push_back(next);
            }
        });
    }
    count
}
