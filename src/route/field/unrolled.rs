//! Moves without a branch, for a search that does not mind being led back to where it is.

use std::hint::select_unpredictable;

use super::first_touch;
use crate::budget::Meter;
use crate::graph::{Graph, Node, Prices, least_costs};
use crate::model::CostTable;
use crate::random::Random;
use crate::route::moves::Moves;
use crate::route::ways::{ALL_WAYS, STRAIGHT, Ways};
use crate::{Costs, GaveUp};

/// Every cell has all `WAYS` moves, and one that is shut leads to the cell itself.
struct Unrolled<'a, const WAYS: usize, const TOWARD: bool, Entry> {
    ways: &'a [Ways],
    offsets: [Node; ALL_WAYS],
    lengths: [f64; ALL_WAYS],
    /// What it costs to enter a cell.
    entry: Entry,
}

impl<const WAYS: usize, const TOWARD: bool, Entry: Fn(usize) -> f64> Graph
    for Unrolled<'_, WAYS, TOWARD, Entry>
{
    fn node_count(&self) -> usize {
        self.ways.len()
    }

    #[inline(always)]
    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        let ways = self.ways[node as usize];
        for way in 0..WAYS {
            let offset = select_unpredictable(ways >> way & 1 == 1, self.offsets[way], 0);
            let next = node.wrapping_add(offset);
            let entry = (self.entry)(if TOWARD { node } else { next } as usize);
            match way < STRAIGHT {
                true => visit(next, entry),
                false => visit(next, self.lengths[way] * entry),
            }
        }
    }

    #[inline(always)]
    fn most_moves_from(&self, _: Node) -> usize {
        WAYS
    }
}

/// As [`least_costs`], for `moves` without portals, turned round if the ways lead `toward` the seeds.
pub(super) fn costs(
    moves: &Moves,
    toward: bool,
    seeds: &[Node],
    within: f64,
    meter: &mut Meter,
) -> Result<Vec<f64>, GaveUp> {
    macro_rules! search {
        ($count:expr, $toward:expr, $prices:expr, $entry:expr) => {{
            let graph = Unrolled::<$count, $toward, _> {
                ways: &moves.ways(toward),
                offsets: moves.offsets,
                lengths: moves.lengths,
                entry: $entry,
            };
            least_costs(&graph, $prices, seeds, within, meter)
        }};
        ($count:expr, $prices:expr, $entry:expr) => {
            match toward {
                false => search!($count, false, $prices, $entry),
                true => search!($count, true, $prices, $entry),
            }
        };
    }
    let (count, prices) = (moves.node_count(), moves.prices());
    match (moves.costs.as_ref().map(Costs::table), moves.has_diagonals) {
        (None, false) => first_touch::costs(moves, vec![1; count], toward, seeds, within, meter),
        (None, true) => search!(ALL_WAYS, false, prices, |_| 1.0),
        (Some(CostTable::Whole(tolls)), false) => {
            first_touch::costs(moves, tolls.clone(), toward, seeds, within, meter)
        }
        (Some(CostTable::Whole(tolls)), true) => {
            let tolls = &tolls[..count];
            search!(ALL_WAYS, prices, |index: usize| f64::from(tolls[index]))
        }
        (Some(CostTable::Real(bits)), has_diagonals) => {
            let bits = &bits[..count];
            let entry = |index: usize| f64::from_bits(bits[index]);
            let prices = Prices {
                cheapest: prices.cheapest.max(low_cost(bits)),
                ..prices
            };
            match has_diagonals {
                false => search!(STRAIGHT, prices, entry),
                true => search!(ALL_WAYS, prices, entry),
            }
        }
    }
}

/// A cost that few are under. Buckets as narrow as the very least would be nearly all empty.
fn low_cost(bits: &[u64]) -> f64 {
    const SAMPLES: usize = 128;
    const CHEAPER: usize = 4;
    let random = &mut Random::new(0);
    let mut samples: [u64; SAMPLES] = std::array::from_fn(|_| random.pick(bits));
    f64::from_bits(*samples.select_nth_unstable(CHEAPER).1)
}
