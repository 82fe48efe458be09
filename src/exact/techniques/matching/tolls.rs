//! The technique that lowers the matching's bound by making strays pay (Lagrangian relaxation, as
//! M. Held and R. Karp used it for tours, 1970).
//!
//! Branching rules out one stray at a time, so its work multiplies with their number. Here they are
//! all dealt with at once. Each gets a *toll*: a cut round it, and one of its vertices as the payer.
//!
//! ```text
//!    S───────D
//!       ┊ ┊        each edge of the cut gains half of the toll,
//!      ┌p──┐       and the payer loses all of it
//!      └───┘
//! ```
//!
//! The matching is then mended. A toll rises while its payer is passed and its cut is not, and falls
//! while the cut is crossed more often than that needs. The steps grow finer as the rounds go by.
//!
//! # Why the bound is a proof
//!
//! Both ends of a path lie outside the cut. So a path that passes the payer crosses the cut at least
//! twice, and earns back what it paid. No path loses by a toll, whatever its amount, and so a bound
//! on the worth of covers under any tolls is a bound on the steps of paths.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::gadgets::GadgetId;
use super::{Matching, Root, Solving, Tree};
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::START;
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::strays::MergedCover;
use crate::exact::schedule::findings::Shared;
use crate::exact::schedule::technique::{Technique, Turn};
use crate::exact::techniques::shares::share_beside_branching;
use crate::model::Finish;

/// Tolls change by a cell at first, then by half of one, and so on.
const FINENESSES: u32 = 7;
const ROUNDS_A_FINENESS: u32 = 8;
/// What one step of a toll adds to an edge of its cut: the least that keeps costs even.
const STEP_OF_AN_EDGE: i64 = 2;
/// A stray with a wider cut can nearly always be joined at no loss.
const WIDEST_CUT: usize = 16;
const PAYERS_COMPARED: usize = 16;

/// The matching, its tree, and about as much for the tolls and a round's tables.
const MATCHINGS: u64 = 3;
const TICKS_AN_EDGE: usize = 20;
const TICKS_AN_ARC: usize = 2;

/// It pays where many strays lie between the path and the bound.
const SHARE: u64 = 24;

struct Toll {
    /// In order. None lies in a niche.
    cut: Vec<EdgeId>,
    payer: GadgetId,
    steps: i64,
}

/// What a solved matching uses.
struct CoverUse {
    edges: Vec<bool>,
    /// By gadget, so a niche counts as one vertex.
    vertices: Vec<bool>,
}

impl Toll {
    /// 1 if the cover pays and earns nothing, and -1 if it earns more than it pays.
    fn pull(&self, traffic: &CoverUse) -> i64 {
        let crossed = self
            .cut
            .iter()
            .filter(|&&edge| traffic.edges[edge as usize]);
        let paid = i64::from(traffic.vertices[self.payer as usize]);
        (paid - crossed.count() as i64 / 2).signum()
    }
}

pub(in crate::exact) struct TollKeeper<'a> {
    graph: &'a CorridorGraph,
    faces: &'a Faces,
    matching: Matching,
    tree: Tree,
    tolls: Vec<Toll>,
    rounds: u32,
    _memory: Reservation,
}

impl<'a> TollKeeper<'a> {
    /// A path with a free end may cross a cut just once.
    pub(in crate::exact) fn suit(graph: &CorridorGraph) -> bool {
        graph.finish() != Finish::Anywhere
    }

    /// `root` must be solved.
    pub(in crate::exact) fn new(
        graph: &'a CorridorGraph,
        faces: &'a Faces,
        root: &Root,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let bytes = Matching::bytes(root.nodes()).saturating_mul(MATCHINGS);
        Ok(Self {
            _memory: meter.budget.reserve(bytes)?,
            graph,
            faces,
            matching: root.matching(),
            tree: Tree::new(root.nodes()),
            tolls: Vec::new(),
            rounds: 0,
        })
    }

    /// Sets the tolls by the cover of the matching, which is solved, and leaves it to be mended.
    fn begin_round(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let traffic = self.charge_new_strays(meter)?;
        if self.rounds.is_multiple_of(ROUNDS_A_FINENESS) {
            self.matching.halve_unit();
            for toll in &mut self.tolls {
                toll.steps *= 2;
            }
        }
        self.rounds += 1;
        let mut changes: BTreeMap<GadgetId, i64> = BTreeMap::new();
        for toll in &mut self.tolls {
            let change = toll.pull(&traffic).max(-toll.steps);
            toll.steps += change;
            *changes.entry(toll.payer).or_default() -= 2 * STEP_OF_AN_EDGE * change;
            for &edge in &toll.cut {
                let gadget = self.matching.gadgets.of_edge(edge);
                *changes.entry(gadget).or_default() += STEP_OF_AN_EDGE * change;
            }
        }
        changes.retain(|_, change| *change != 0);
        self.matching.reprice(changes, meter)
    }

    /// Adds a toll of nothing for each stray that does not pay one yet.
    fn charge_new_strays(&mut self, meter: &mut Meter) -> Result<CoverUse, GaveUp> {
        meter.tick(TICKS_AN_EDGE * self.graph.edges.len())?;
        let gadgets = Arc::clone(&self.matching.gadgets);
        let mut traffic = CoverUse {
            edges: self.matching.cover(),
            vertices: vec![false; self.graph.vertices.len()],
        };
        let parts = MergedCover::merge(self.graph, self.faces, traffic.edges.clone());
        let mut members: BTreeMap<VertexId, Vec<GadgetId>> = BTreeMap::new();
        for (id, edge) in (0..).zip(&self.graph.edges) {
            if !traffic.edges[id as usize] || gadgets.is_in_niche(id) {
                continue;
            }
            for end in edge.ends {
                let gadget = gadgets.of_vertex(end);
                if !std::mem::replace(&mut traffic.vertices[gadget as usize], true) {
                    members.entry(parts.part_of(end)).or_default().push(gadget);
                }
            }
        }

        // The path may be a small part, and then a cut round it would do for every stray.
        let largest = members.iter().max_by_key(|(_, members)| members.len());
        let largest = largest.map_or(START, |(&part, _)| part);
        let paying = self.tolls.iter().filter(|toll| toll.pull(&traffic) > 0);
        let mut charged: FxHashSet<Vec<EdgeId>> = paying.map(|toll| toll.cut.clone()).collect();
        let mut crossings = parts.crossings(|edge| self.matching.width_of(edge));
        for &part in members.keys().filter(|&&part| part != largest) {
            let cut = crossings.narrowest_cut([part, largest], WIDEST_CUT);
            meter.tick(TICKS_AN_ARC * std::mem::take(&mut crossings.work))?;
            let Some(mut cut) = cut else {
                continue;
            };
            if cut.iter().any(|&edge| gadgets.is_in_niche(edge)) {
                return Err(GaveUp::Defect);
            }
            cut.sort_unstable();
            let without_start = if crossings.is_on_near_side(START) {
                largest
            } else {
                part
            };
            if charged.insert(cut.clone())
                && let Some(payer) = self.steadiest(&members[&without_start])
            {
                self.tolls.push(Toll {
                    cut,
                    payer,
                    steps: 0,
                });
            }
        }
        Ok(traffic)
    }

    /// A vertex that the stray cannot easily do without, to shake off its toll.
    fn steadiest(&self, vertices: &[GadgetId]) -> Option<GadgetId> {
        let some = vertices
            .iter()
            .step_by(vertices.len().div_ceil(PAYERS_COMPARED));
        some.copied()
            .max_by_key(|&vertex| self.matching.least_loss_without(vertex))
    }
}

impl Technique for TollKeeper<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        while meter.ticks() < until {
            let Some(wanted) = shared.lock().wanted_beyond_longest() else {
                return Ok(Turn::Retired);
            };
            let solving = self
                .matching
                .solve_all_at_once(wanted, &mut self.tree, until, meter)?;
            #[cfg(test)]
            assert!(self.matching.is_proved());
            let bound = u32::try_from(self.matching.most_steps().max(0)).unwrap_or(u32::MAX);
            shared.lock().exhaust(bound.saturating_add(1)..=u32::MAX);
            match solving {
                Solving::Paused => {}
                Solving::Optimal if self.rounds < FINENESSES * ROUNDS_A_FINENESS => {
                    self.begin_round(meter)?
                }
                Solving::Optimal | Solving::TooShort => return Ok(Turn::Retired),
            }
        }
        let share = share_beside_branching(SHARE, self.graph, shared.lock().gap());
        Ok(Turn::Again { share })
    }
}
