//! What has been decided about each gadget, and the links that this leaves.
//!
//! A gadget that is forced loses the link between its twins, so it cannot be skipped. One that is
//! banned loses all its other links, so it must be. No decision ever adds a link.

use std::sync::Arc;

use super::gadgets::{GadgetCosts, GadgetId, Gadgets, Twin, TwinLink, gadget_of, twin_of};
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
    /// Those of the gadgets, unless there are tolls.
    costs: Arc<GadgetCosts>,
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
        let costs = Arc::clone(&gadgets.costs);
        Self {
            gadgets,
            costs,
            by_gadget,
        }
    }

    pub(super) fn costs(&self) -> &GadgetCosts {
        &self.costs
    }

    pub(super) fn costs_mut(&mut self) -> &mut GadgetCosts {
        Arc::make_mut(&mut self.costs)
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.costs.clone_from(&other.costs);
        self.by_gadget.clone_from(&other.by_gadget);
    }

    #[inline]
    pub(super) fn of(&self, gadget: GadgetId) -> Use {
        self.by_gadget[gadget as usize]
    }

    pub(super) fn set(&mut self, gadget: GadgetId, decision: Use) {
        self.by_gadget[gadget as usize] = decision;
    }

    pub(super) fn cost_of(&self, link: TwinLink) -> i64 {
        match link.to == twin_of(link.from) {
            true => self.costs.of_skipping(gadget_of(link.from)),
            false => 0,
        }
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
            let cost = self.costs.of_skipping(gadget);
            visit(TwinLink::new(from, twin_of(from)), cost);
        }
    }
}
