//! Searches for an order whose frontier slips from wall to wall (a beam search, after Y. Inoue and
//! S. Minato, "Acceleration of ZDD construction for subgraph enumeration via path-width
//! optimization", 2016).
//!
//! The part that is passed grows from one vertex. What the rest will cost depends only on the
//! [`FrontCut`] round that part, so of two orders that come to the same cut the cheaper is kept. Each cut
//! leads to one more for each vertex that it touches, and then passes at once whatever does not
//! widen it. Among the cuts with equally many vertices behind them, only the best few go on.
//!
//! Nothing here bears on the answer: any order gives the same.

use std::collections::BTreeMap;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::cut::{Adjacency, ChosenVertex, FrontCut};
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::exact::reduce::NONE;
use crate::exact::reduce::graph::{CorridorGraph, VertexId};

const TICKS_A_VERTEX: usize = 24;
/// The cuts that wait with equally many vertices behind are thinned out at so many times the width.
const CROWDING: usize = 4;

pub(super) struct Beam<'a> {
    terrain: Adjacency<'a>,
    origin: VertexId,
    width: usize,
    /// By the number of vertices behind them.
    waiting: BTreeMap<usize, Vec<FrontCut>>,
    /// Those of all cuts that have gone on.
    choices: Vec<ChosenVertex>,
    memory: Reservation,
}

impl<'a> Beam<'a> {
    pub(super) fn new(
        graph: &'a CorridorGraph,
        origin: VertexId,
        width: usize,
        shares_slots: bool,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        meter.tick(4 * graph.vertices.len())?;
        Ok(Self {
            memory: meter.budget.reserve(Self::bytes(graph, width, 0))?,
            terrain: Adjacency::new(graph, shares_slots),
            origin,
            width,
            waiting: BTreeMap::from([(0, vec![FrontCut::before(origin)])]),
            choices: Vec::new(),
        })
    }

    fn bytes(graph: &CorridorGraph, width: usize, cuts: usize) -> u64 {
        let bytes_a_vertex = bytes_of::<ChosenVertex>(width) + Adjacency::BYTES_A_VERTEX;
        bytes_a_vertex * graph.vertices.len() as u64 + bytes_of::<FrontCut>(cuts)
    }

    /// Lets the cuts that are furthest behind go on. `false` if there are none that can.
    pub(super) fn advance(&mut self, meter: &mut Meter) -> Result<bool, GaveUp> {
        let all = self.terrain.graph.vertices.len();
        let Some(entry) = self.waiting.first_entry().filter(|it| *it.key() < all) else {
            return Ok(false);
        };
        let mut cuts = entry.remove();
        keep_best(&mut cuts, self.width);
        for cut in cuts {
            let earlier = self.choices.len() as u32;
            self.choices.push(cut.choice);
            let mut passed = 0;
            for &vertex in cut.vertices() {
                let Some(mut next) = cut.clone().pass(vertex, &self.terrain, |_| passed += 1)
                else {
                    continue;
                };
                next.choice = ChosenVertex { vertex, earlier };
                let rivals = self.waiting.entry(next.passed).or_default();
                rivals.push(next);
                if rivals.len() >= CROWDING * self.width {
                    keep_best(rivals, self.width);
                }
            }
            meter.tick(TICKS_A_VERTEX * passed)?;
        }
        let waiting = self.waiting.values().map(Vec::capacity).sum();
        meter.tick(self.waiting.len())?;
        self.memory
            .resize(Self::bytes(self.terrain.graph, self.width, waiting))?;
        Ok(true)
    }

    /// The cheapest order that was found, if any is narrow enough.
    pub(super) fn into_order(mut self) -> Option<Vec<VertexId>> {
        let (_, mut finished) = self.waiting.pop_last()?;
        keep_best(&mut finished, 1);
        let mut chosen = Vec::new();
        let mut choice = finished.first()?.choice;
        while choice.earlier != NONE {
            chosen.push(choice.vertex);
            choice = self.choices[choice.earlier as usize];
        }
        let mut order = Vec::new();
        let mut cut = FrontCut::before(self.origin);
        for &vertex in chosen.iter().rev() {
            cut = cut.pass(vertex, &self.terrain, |passed| order.push(passed))?;
        }
        Some(order)
    }
}

/// Keeps at most `width` different cuts, with the best first.
fn keep_best(cuts: &mut Vec<FrontCut>, width: usize) {
    // Positive numbers are in the order of their bits.
    let mut ranking: Vec<(u64, usize)> = (cuts.iter().map(|cut| cut.prospect().to_bits()))
        .zip(0..)
        .collect();
    ranking.sort_unstable();
    let mut seen = FxHashSet::with_capacity_and_hasher(width, FxBuildHasher);
    let ranked = ranking.iter().map(|&(_, place)| &cuts[place]);
    let different = ranked.filter(|cut| seen.insert(cut.signature));
    *cuts = different.take(width).cloned().collect();
}
