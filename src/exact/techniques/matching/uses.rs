//! What has been decided about each gadget, and the links that this leaves.
//!
//! A gadget that is forced loses the link between its twins, so it cannot be skipped. One that is
//! banned loses all its other links, so it must be. No decision ever adds a link.

use std::sync::Arc;

use super::gadgets::{GadgetId, Gadgets, Twin, TwinLink, gadget_of, twin_of};
use crate::exact::reduce::NONE;
use crate::exact::reduce::graph::{CorridorGraph, VertexId};

/// What has been decided about an edge or a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exact) enum Use {
    Free,
    Forced,
    Banned,
}

#[derive(Clone)]
pub(super) struct Uses {
    gadgets: Arc<Gadgets>,
    by_gadget: Vec<Use>,
}

impl Uses {
    /// All is free, except for the vertices that every path passes.
    pub(super) fn new(graph: &CorridorGraph, gadgets: Arc<Gadgets>) -> Self {
        let mut by_gadget = vec![Use::Free; gadgets.len()];
        for vertex in 0..graph.vertices.len() as VertexId {
            if graph.must_pass(vertex) {
                by_gadget[vertex as usize] = Use::Forced;
            }
        }
        Self { gadgets, by_gadget }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.by_gadget.clone_from(&other.by_gadget);
    }

    #[inline]
    pub(super) fn of(&self, gadget: GadgetId) -> Use {
        self.by_gadget[gadget as usize]
    }

    pub(super) fn set(&mut self, gadget: GadgetId, decision: Use) {
        self.by_gadget[gadget as usize] = decision;
    }

    /// Calls `visit` on each link that `from` still has, with its cost.
    #[inline(always)]
    pub(super) fn each_link(&self, from: Twin, mut visit: impl FnMut(TwinLink, i64)) {
        let gadget = gadget_of(from);
        let own = self.of(gadget);
        if own != Use::Banned {
            for to in self.gadgets.neighbours(from) {
                if to != NONE && self.of(gadget_of(to)) != Use::Banned {
                    visit(TwinLink { from, to }, 0);
                }
            }
        }
        if own != Use::Forced {
            let cost = self.gadgets.cost_of_skipping(gadget);
            visit(TwinLink::new(from, twin_of(from)), cost);
        }
    }
}
