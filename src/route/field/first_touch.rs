//! A field of straight steps at small whole costs, with no comparison of costs at all.
//!
//! Every way into a cell costs the same, so the first neighbour to be reached is the best one to come
//! from. Cells wait in a ring with a bucket for each cost (R. Dial, 1969), and each is filed once.

use std::hint::select_unpredictable;

use crate::GaveUp;
use crate::budget::{Meter, bytes_of};
use crate::graph::Node;
use crate::route::moves::Moves;
use crate::route::ways::{STRAIGHT, Ways};

const BUCKETS: usize = u8::MAX as usize + 1;
const TICKS_A_CELL: usize = 2;

/// As [`super::unrolled::costs`], for `moves` with no diagonals. `tolls` has each cell's cost.
pub(super) fn costs(
    moves: &Moves,
    mut tolls: Vec<u8>,
    toward: bool,
    seeds: &[Node],
    within: f64,
    meter: &mut Meter,
) -> Result<Vec<f64>, GaveUp> {
    let ways = &*moves.ways(toward);
    let _memory = meter.budget.reserve(bytes_of::<[u8; 9]>(ways.len()))?;
    let mut costs = vec![f64::INFINITY; ways.len()];
    let mut ring: [Vec<Node>; BUCKETS] = std::array::from_fn(|_| Vec::new());
    let mut waiting = 0;
    // A way toward the seeds pays a cell's toll for the cells behind it, and not for the cell itself.
    // So it is filed under its cost and its toll together.
    for &seed in seeds {
        let toll = std::mem::take(&mut tolls[seed as usize]);
        if toll > 0 {
            costs[seed as usize] = 0.0;
            ring[if toward { toll.into() } else { 0 }].push(seed);
            waiting += 1;
        }
    }
    let mut touched = Vec::new();
    for price in 0_u64.. {
        let spent = price as f64;
        if waiting == 0 || spent > within {
            break;
        }
        let bucket = &mut ring[price as usize % BUCKETS];
        meter.tick(TICKS_A_CELL * bucket.len())?;
        waiting -= bucket.len();
        let count = touch(ways, &moves.offsets, bucket, &mut tolls, &mut touched);
        bucket.clear();
        waiting += count;
        for &(node, toll) in &touched[..count] {
            let cost = if toward {
                spent
            } else {
                spent + f64::from(toll)
            };
            costs[node as usize] = select_unpredictable(cost <= within, cost, f64::INFINITY);
            ring[usize::from((price as u8).wrapping_add(toll))].push(node);
        }
    }
    Ok(costs)
}

/// Moves the tolls of the neighbours of `nodes` into `touched`, leaving 0, and counts those that had one.
#[inline(never)]
fn touch(
    ways: &[Ways],
    offsets: &[Node],
    nodes: &[Node],
    tolls: &mut [u8],
    touched: &mut Vec<(Node, u8)>,
) -> usize {
    if touched.len() < STRAIGHT * nodes.len() {
        touched.resize(STRAIGHT * nodes.len(), (0, 0));
    }
    let (touched, offsets) = (&mut touched[..], &offsets[..STRAIGHT]);
    let mut count = 0;
    for &node in nodes {
        let ways = ways[node as usize];
        // A way that is shut leads to the cell itself, whose toll is gone.
        let around: [_; STRAIGHT] = std::array::from_fn(|way| {
            let next =
                node.wrapping_add(select_unpredictable(ways >> way & 1 == 1, offsets[way], 0));
            (next, tolls[next as usize])
        });
        for (next, toll) in around {
            tolls[next as usize] = 0;
            touched[count] = (next, toll);
            count += usize::from(toll > 0);
        }
    }
    count
}
