//! Moves without a branch, for a search that does not mind being led back to where it is.

use std::hint::select_unpredictable;

use crate::GaveUp;
use crate::budget::Meter;
use crate::graph::{Graph, Node, least_costs};
use crate::model::CostTable;
use crate::route::moves::Moves;
use crate::route::ways::{ALL_WAYS, STRAIGHT, Ways};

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
    let ways = &*moves.ways(toward);
    let (offsets, lengths) = (moves.offsets, moves.lengths);
    macro_rules! search {
        ($count:expr, $toward:expr, $entry:expr) => {{
            let entry = $entry;
            let graph = Unrolled::<$count, $toward, _> {
                ways,
                offsets,
                lengths,
                entry,
            };
            least_costs(&graph, moves.prices(), seeds, within, meter)
        }};
        ($entry:expr) => {
            match (moves.has_diagonals, toward) {
                (false, false) => search!(STRAIGHT, false, $entry),
                (false, true) => search!(STRAIGHT, true, $entry),
                (true, false) => search!(ALL_WAYS, false, $entry),
                (true, true) => search!(ALL_WAYS, true, $entry),
            }
        };
    }
    match moves.costs.as_ref().map(|costs| costs.table()) {
        None if moves.has_diagonals => search!(ALL_WAYS, false, |_| 1.0),
        None => search!(STRAIGHT, false, |_| 1.0),
        Some(CostTable::Whole(costs)) => {
            let costs = &costs[..ways.len()];
            search!(|index: usize| f64::from(costs[index]))
        }
        Some(CostTable::Real(bits)) => {
            let bits = &bits[..ways.len()];
            search!(|index: usize| f64::from_bits(bits[index]))
        }
    }
}
