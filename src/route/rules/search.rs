//! A* over (node, progress).
//!
//! The states of one progress are a *layer*. States are expanded in the order of their cost so far
//! plus a [bound](super::bound) that is never too high, so the first that wins is the cheapest. If
//! none is left, every state that a player can reach was tried, and the game cannot be won.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::bound::{Bound, Remainder};
use super::field::Field;
use super::game::{Entry, Game, Progress, START};
use super::graph::{Node, TICKS_A_NODE};
use crate::budget::{Meter, bytes_of};
use crate::{GaveUp, Walk};

/// A cost must be lower by this part to be an improvement, and not just another rounding.
const ROUNDING: f64 = 1e-12;
/// Bounds are compared without these last bits, so that rounding breaks no tie.
const IGNORED_BITS: u32 = 10;
/// What a hasty search weighs the bound by.
const HASTE: f64 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Cheapest,
    /// Any route, found quickly.
    Any,
}

type LayerId = u32;
type VisitId = u32;
const FIRST_VISIT: VisitId = 0;

struct Layer {
    progress: Progress,
    remainder: Remainder,
}

/// One way to reach a state.
#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    layer: LayerId,
    cost: f64,
    parent: VisitId,
    /// Whether a cheaper way to the same state has been found since.
    is_stale: bool,
}

/// Of equal bounds the visit that has come furthest is first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    bound: Reverse<u64>,
    cost: u64,
    visit: VisitId,
}

struct Search<'a> {
    bound: &'a Bound,
    weight: f64,
    layers: Vec<Layer>,
    layer_of: FxHashMap<Progress, LayerId>,
    layer_bytes: u64,
    visits: Vec<Visit>,
    cheapest: FxHashMap<(LayerId, Node), VisitId>,
    open: BinaryHeap<Open>,
}

/// A route that wins `game`, or `None` if there is none.
pub(crate) fn route(
    field: &impl Field,
    game: &Game,
    aim: Aim,
    meter: &mut Meter,
) -> Result<Option<Walk>, GaveUp> {
    let bound = Bound::new(field, game, meter)?;
    let mut search = Search {
        bound: &bound,
        weight: if aim == Aim::Any { HASTE } else { 1.0 },
        layers: Vec::new(),
        layer_of: FxHashMap::default(),
        layer_bytes: 0,
        visits: Vec::new(),
        cheapest: FxHashMap::default(),
        open: BinaryHeap::new(),
    };
    let mut memory = meter.budget.reserve(0)?;
    let first_layer = search.layer(game.at_start());
    search.offer(field.node_of(START), first_layer, 0.0, FIRST_VISIT);

    while let Some(Open { visit, .. }) = search.open.pop() {
        let Visit {
            node,
            layer,
            cost,
            is_stale,
            ..
        } = search.visits[visit as usize];
        if is_stale {
            continue;
        }
        if field
            .place_at(node)
            .is_some_and(|place| game.is_won(&search.layers[layer as usize].progress, place))
        {
            let cells = field.cells_along(&search.nodes_to(visit), meter)?;
            return Ok(Some(Walk::new(game.places[START].cell, cells, cost)));
        }
        let mut moves = 0;
        field.moves_from(node, |next, more| {
            moves += 1;
            let progress = &search.layers[layer as usize].progress;
            let layer = match field
                .place_at(next)
                .map_or(Entry::Unchanged, |place| game.enter(progress, place))
            {
                Entry::Barred => return,
                Entry::Unchanged => layer,
                Entry::Changed(progress) => search.layer(progress),
            };
            search.offer(next, layer, cost + more, visit);
        });
        meter.tick(moves * (TICKS_A_NODE + bound.goal_count()))?;
        memory.resize(search.bytes()?)?;
    }
    Ok(None)
}

impl Search<'_> {
    fn layer(&mut self, progress: Progress) -> LayerId {
        *self
            .layer_of
            .entry(progress)
            .or_insert_with_key(|progress| {
                let remainder = self.bound.remainder(progress);
                // It is held twice, in tables that grow by doubling.
                self.layer_bytes += 3 * progress.bytes() + 2 * remainder.bytes();
                self.layers.push(Layer {
                    progress: progress.clone(),
                    remainder,
                });
                (self.layers.len() - 1) as LayerId
            })
    }

    fn offer(&mut self, node: Node, layer: LayerId, cost: f64, parent: VisitId) {
        let rival = self
            .cheapest
            .get(&(layer, node))
            .map(|&rival| &mut self.visits[rival as usize]);
        // A hasty search gains nothing by going through a state again.
        if rival
            .as_ref()
            .is_some_and(|rival| rival.cost * (1.0 - ROUNDING) <= cost || self.weight > 1.0)
        {
            return;
        }
        let left = self
            .bound
            .cost_left(node, &self.layers[layer as usize].remainder);
        if left.is_infinite() {
            return;
        }
        if let Some(rival) = rival {
            rival.is_stale = true;
        }
        let visit = self.visits.len() as VisitId;
        self.visits.push(Visit {
            node,
            layer,
            cost,
            parent,
            is_stale: false,
        });
        self.cheapest.insert((layer, node), visit);
        let bound = Reverse((cost + self.weight * left).to_bits() >> IGNORED_BITS);
        self.open.push(Open {
            bound,
            cost: cost.to_bits(),
            visit,
        });
    }

    fn nodes_to(&self, mut visit: VisitId) -> Vec<Node> {
        let mut nodes = vec![self.visits[visit as usize].node];
        while visit != FIRST_VISIT {
            visit = self.visits[visit as usize].parent;
            nodes.push(self.visits[visit as usize].node);
        }
        nodes.reverse();
        nodes
    }

    /// With room for the table of states to grow once more.
    fn bytes(&self) -> Result<u64, GaveUp> {
        if self.visits.len() > (VisitId::MAX / 2) as usize {
            return Err(GaveUp::MemoryLimit);
        }
        let table = 3 * bytes_of::<((LayerId, Node), VisitId)>(self.cheapest.capacity());
        Ok(self.layer_bytes
            + table
            + bytes_of::<Visit>(self.visits.capacity())
            + bytes_of::<Open>(self.open.capacity()))
    }
}
