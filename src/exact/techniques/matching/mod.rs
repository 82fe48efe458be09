//! The best cover of a graph, which bounds its longest path.
//!
//! A *cover* is a set of edges that meets the start and the exit once each, and every other
//! vertex twice or not at all. It is a path, together with any number of *stray* cycles:
//!
//! ```text
//!    S───┐ ┌─┐
//!    ┌───┘ └─┘      a path, and one stray
//!    └───────D
//! ```
//!
//! The longest path is hard to find, but the cover with the most steps is not: it is a perfect
//! matching of least cost between the nodes of the [`gadgets`]. That is solved by J. Edmonds'
//! blossom algorithm (1965), with alternating [`tree`]s, in whole numbers.
//!
//! # The state
//!
//! A [`Matching`] holds what has been decided about each edge, the links matched so far, and a
//! number, its *dual*, for each node and for each of some odd sets of nodes, the [`blossoms`].
//! The duals are kept *feasible*: no blossom's is negative, and no link costs less than the duals
//! of the nodes and blossoms that it leaves. What it costs beyond them is its *slack*.
//!
//! # Why the bound is a proof
//!
//! A perfect matching leaves every node once and every odd set at least once, so it costs at least
//! the sum of any feasible duals. Every path is a cover, or is no longer than one if there are
//! [`niches`], so none has more steps than [`Matching::most_steps`]. This rests on the duals alone,
//! and holds before the matching is perfect. Forcing or banning an edge only removes links, so the
//! duals stay feasible, and solving goes on from where it was.

mod blossoms;
mod gadgets;
mod niches;
mod repricing;
mod root;
mod tolls;
mod tree;
mod uses;

use std::sync::Arc;

use self::blossoms::Blossoms;
pub(in crate::exact) use self::gadgets::Gadgets;
use self::gadgets::{Twin, TwinLink, gadget_of, twin_of, twins};
pub(in crate::exact) use self::niches::Niche;
pub(in crate::exact) use self::root::{AfterRoot, Root};
pub(in crate::exact) use self::tolls::TollKeeper;
pub(in crate::exact) use self::tree::Tree;
use self::tree::{Enough, Growth};
pub(in crate::exact) use self::uses::Use;
use self::uses::Uses;
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};
use crate::exact::reduce::NONE;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId};

/// About what a matching takes for each node, with room for its blossoms.
const BYTES_A_NODE: usize = 60;

/// How [`Matching::solve`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::exact) enum Solving {
    /// The matching is perfect, and its cover has as many steps as the bound.
    Optimal,
    /// No cover has as many steps as asked for.
    TooShort,
    Paused,
}

#[derive(Clone)]
pub(in crate::exact) struct Matching {
    gadgets: Arc<Gadgets>,
    uses: Uses,
    blossoms: Blossoms,
    /// A node of everything that is unmatched, among others that have been matched since.
    exposed: Vec<Twin>,
}

impl Matching {
    /// About what a matching of so many nodes takes.
    pub(in crate::exact) fn bytes(nodes: usize) -> u64 {
        bytes_of::<[u8; BYTES_A_NODE]>(nodes)
    }

    pub(in crate::exact) fn new(graph: &CorridorGraph, gadgets: Arc<Gadgets>) -> Self {
        let nodes = gadgets.nodes() as Twin;
        let mut matching = Self {
            uses: Uses::new(graph, Arc::clone(&gadgets)),
            gadgets,
            blossoms: Blossoms::new(nodes),
            exposed: (0..nodes).rev().collect(),
        };
        matching.match_greedily();
        matching
    }

    /// Saves most of the trees. All duals are still zero, so only links that cost nothing will do.
    fn match_greedily(&mut self) {
        let gadgets = Arc::clone(&self.gadgets);
        let is_single_step = |gadget| gadgets.costs.of_skipping(gadget) == 0;
        let mut edges: Vec<_> = (0..gadgets.edges() as EdgeId)
            .map(|edge| gadgets.of_edge(edge))
            .collect();
        // A corridor is worth more than a single step, so it chooses first.
        edges.sort_by_key(|&gadget| is_single_step(gadget));
        for gadget in edges {
            let links = twins(gadget).map(|twin| self.link_to_unmatched(twin));
            if let [Some(one), Some(other)] = links {
                self.blossoms.join(one);
                self.blossoms.join(other);
            } else if is_single_step(gadget) {
                self.blossoms.join(TwinLink::between_twins(gadget));
            }
        }
        for selector in gadgets.selectors() {
            self.blossoms.join(TwinLink::between_twins(selector));
        }
    }

    fn link_to_unmatched(&self, from: Twin) -> Option<TwinLink> {
        let mut neighbours = self.gadgets.neighbours(from).into_iter();
        let to = neighbours.find(|&to| to != NONE && self.blossoms.mate(to).is_absent())?;
        Some(TwinLink { from, to })
    }

    /// Takes on the state of `other`, reusing this one's memory.
    pub(in crate::exact) fn copy_from(&mut self, other: &Self) {
        self.uses.copy_from(&other.uses);
        self.exposed.clone_from(&other.exposed);
        self.blossoms.copy_from(&other.blossoms);
    }

    /// No cover that keeps to the decisions has more steps than this.
    pub(in crate::exact) fn most_steps(&self) -> i64 {
        // Steps are whole, so the bound is rounded down.
        let costs = self.uses.costs();
        (costs.of_all_steps - self.blossoms.dual_sum()).div_euclid(costs.of_a_cell)
    }

    /// Whether the bound proves that no cover has so many steps.
    pub(in crate::exact) fn falls_short_of(&self, steps: u32) -> bool {
        self.most_steps() < i64::from(steps)
    }

    pub(in crate::exact) fn use_of(&self, edge: EdgeId) -> Use {
        self.uses.of(self.gadgets.of_edge(edge))
    }

    /// Whether the matching cannot see `edge`, which must then never be forced.
    pub(in crate::exact) fn is_in_niche(&self, edge: EdgeId) -> bool {
        self.gadgets.is_in_niche(edge)
    }

    /// How many times `edge` counts in a cut. A cut through a niche could instead take one of its
    /// doors, so if the edges in there count twice, no narrowest cut has one.
    pub(in crate::exact) fn width_of(&self, edge: EdgeId) -> usize {
        match self.use_of(edge) {
            Use::Free => 1 + usize::from(self.is_in_niche(edge)),
            Use::Forced | Use::Banned => 0,
        }
    }

    /// Forces or bans an edge that is free.
    pub(in crate::exact) fn decide(&mut self, edge: EdgeId, decision: Use) {
        let gadget = self.gadgets.of_edge(edge);
        self.uses.set(gadget, decision);
        if decision == Use::Forced {
            let skipping = TwinLink::between_twins(gadget);
            self.blossoms.remove(skipping, &mut self.exposed);
            return;
        }
        for from in twins(gadget) {
            for to in self.gadgets.neighbours(from) {
                if to != NONE {
                    self.blossoms
                        .remove(TwinLink { from, to }, &mut self.exposed);
                }
            }
        }
    }

    /// Works until the matching is perfect, or the bound falls below `steps`.
    pub(in crate::exact) fn solve(
        &mut self,
        steps: u32,
        tree: &mut Tree,
        meter: &mut Meter,
    ) -> Result<Solving, GaveUp> {
        while !self.falls_short_of(steps) {
            let Some(root) = self.next_unmatched() else {
                return Ok(Solving::Optimal);
            };
            let enough = self.enough(steps, u64::MAX);
            if tree.grow(&[root], enough, &self.uses, &mut self.blossoms, meter)?
                == Growth::Unbounded
            {
                break;
            }
        }
        Ok(Solving::TooShort)
    }

    /// As [`Self::solve`], with a tree from everything that is unmatched. That is far quicker where
    /// much is, but keeps the duals whole only if nothing was ever decided or solved alone. It
    /// pauses once the meter reads `until`.
    pub(in crate::exact) fn solve_all_at_once(
        &mut self,
        steps: u32,
        tree: &mut Tree,
        until: u64,
        meter: &mut Meter,
    ) -> Result<Solving, GaveUp> {
        while !self.falls_short_of(steps) {
            let blossoms = &self.blossoms;
            self.exposed
                .retain(|&node| blossoms.mate(blossoms.top(node)).is_absent());
            // A root that was matched may since have been shrunk into another's blossom.
            self.exposed.sort_by_key(|&node| blossoms.top(node));
            self.exposed.dedup_by_key(|node| blossoms.top(*node));
            if self.exposed.is_empty() {
                return Ok(Solving::Optimal);
            }
            if meter.ticks() >= until {
                return Ok(Solving::Paused);
            }
            let enough = self.enough(steps, until);
            if tree.grow(&self.exposed, enough, &self.uses, &mut self.blossoms, meter)?
                == Growth::Unbounded
            {
                break;
            }
        }
        Ok(Solving::TooShort)
    }

    /// Trees may stop once the bound is below `steps`.
    fn enough(&self, steps: u32, ticks: u64) -> Enough {
        let costs = self.uses.costs();
        let most_duals = costs.of_all_steps - i64::from(steps) * costs.of_a_cell;
        let rise = most_duals - self.blossoms.dual_sum();
        Enough { rise, ticks }
    }

    /// A node that is unmatched, or lies in a blossom that is.
    fn next_unmatched(&mut self) -> Option<Twin> {
        while let Some(&node) = self.exposed.last() {
            if self.blossoms.mate(self.blossoms.top(node)).is_absent() {
                return Some(node);
            }
            self.exposed.pop();
        }
        None
    }

    /// Whether each edge is in the cover. The matching must be perfect.
    pub(in crate::exact) fn cover(&self) -> Vec<bool> {
        let mut is_used = vec![true; self.gadgets.edges()];
        self.blossoms.each_matched(|link| {
            let is_skipped = link.to == twin_of(link.from);
            if is_skipped && let Some(edge) = self.gadgets.edge_of(gadget_of(link.from)) {
                is_used[edge as usize] = false;
            }
        });
        for niche in &self.gadgets.niches {
            niche.fill(&mut is_used);
        }
        is_used
    }

    /// Whether the duals are feasible and add up to the bound, which is what proves it.
    #[cfg(test)]
    pub(in crate::exact) fn is_proved(&self) -> bool {
        let mut holds = self.blossoms.recount_duals() == Some(self.blossoms.dual_sum());
        for node in 0..self.gadgets.nodes() as Twin {
            self.uses.each_link(node, |link, cost| {
                holds &= self.blossoms.duals_across(link) <= cost;
            });
        }
        holds
    }
}
