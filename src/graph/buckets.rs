//! The least cost of every node, without a heap.
//!
//! Nodes wait in a ring of buckets, each for a narrow range of costs. If no move is cheaper than a
//! bucket is wide, no node can lower another of its own bucket, so their order there does not matter
//! (E. Dinitz, 1978). If some are, a node that gets cheaper is filed again. The costs are exact either
//! way; only the work differs, and if that grows too large, Dijkstra's search takes over.

use std::hint::select_unpredictable;

use super::dijkstra::{Dijkstra, Flow};
use super::{Graph, Node};
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};

/// The dearest move spans at most so many buckets.
const MOST_BUCKETS: f64 = 1000.0;
const MOST_SCANS_A_NODE: usize = 8;
const TICKS_A_SCAN: usize = 4;

/// What the moves of a graph cost.
#[derive(Clone, Copy)]
pub(crate) struct Prices {
    /// Few moves are cheaper. It is above 0.
    pub(crate) cheapest: f64,
    /// No move is dearer.
    pub(crate) dearest: f64,
}

/// The cost of each node from the nearest of `seeds`; infinite with no way, or over `within`.
pub(crate) fn least_costs(
    graph: &impl Graph,
    prices: Prices,
    seeds: &[Node],
    within: f64,
    meter: &mut Meter,
) -> Result<Vec<f64>, GaveUp> {
    let count = graph.node_count();
    let _memory = meter.budget.reserve(bytes_of::<f64>(count))?;
    // A node is entered only for less than it has, so none is entered beyond the limit.
    let too_dear = within.next_up();
    let mut costs = vec![too_dear; count];
    if !by_buckets(graph, prices, seeds, &mut costs, meter)? {
        by_heap(graph, seeds, too_dear, &mut costs, meter)?;
    }
    if too_dear.is_finite() {
        for cost in &mut costs {
            *cost = select_unpredictable(*cost < too_dear, *cost, f64::INFINITY);
        }
    }
    Ok(costs)
}

/// Says whether it finished.
fn by_buckets(
    graph: &impl Graph,
    prices: Prices,
    seeds: &[Node],
    costs: &mut [f64],
    meter: &mut Meter,
) -> Result<bool, GaveUp> {
    let per_cost = prices.cheapest.max(prices.dearest / MOST_BUCKETS).recip();
    if !per_cost.is_finite() {
        return Ok(false);
    }
    let bucket_of = |cost: f64| (cost * per_cost) as i64 as usize;
    let mut ring = vec![Vec::new(); (bucket_of(prices.dearest) + 3).next_power_of_two()];
    let mask = ring.len() - 1;
    for &seed in seeds {
        costs[seed as usize] = 0.0;
    }
    ring[0].extend_from_slice(seeds);
    let mut waiting = seeds.len();
    let mut scans_left = (costs.len() + waiting).saturating_mul(MOST_SCANS_A_NODE);
    let mut lowered = vec![0; 64];
    let mut current = 0_usize;
    while waiting > 0 {
        while ring[current & mask].is_empty() {
            current = current.wrapping_add(1);
        }
        let bucket = &mut ring[current & mask];
        let Some(left) = scans_left.checked_sub(bucket.len()) else {
            return Ok(false);
        };
        scans_left = left;
        waiting -= bucket.len();
        meter.tick(TICKS_A_SCAN * bucket.len())?;
        let count = scan(graph, bucket, costs, &mut lowered);
        bucket.clear();
        for &node in &lowered[..count] {
            ring[bucket_of(costs[node as usize]) & mask].push(node);
        }
        waiting += count;
    }
    Ok(true)
}

/// Makes every move from `nodes`, lists the nodes that got cheaper in `lowered`, and counts them.
///
/// Whether one gets cheaper cannot be predicted, so each is written, and only then kept.
#[inline(never)]
fn scan(graph: &impl Graph, nodes: &[Node], costs: &mut [f64], lowered: &mut Vec<Node>) -> usize {
    let mut count = 0;
    let mut room = &mut lowered[..];
    for &node in nodes {
        let most = count + graph.most_moves_from(node);
        if room.len() < most {
            lowered.resize(2 * most, 0);
            room = &mut lowered[..];
        }
        let spent = costs[node as usize];
        graph.moves_from(node, |next, more| {
            let (known, cost) = (&mut costs[next as usize], spent + more);
            let is_lower = cost < *known;
            *known = if is_lower { cost } else { *known };
            room[count] = next;
            count += usize::from(is_lower);
        });
    }
    count
}

fn by_heap(
    graph: &impl Graph,
    seeds: &[Node],
    too_dear: f64,
    costs: &mut [f64],
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let _memory = meter.budget.reserve(Dijkstra::bytes(graph))?;
    let seeds = seeds.iter().map(|&seed| (seed, 0.0));
    Dijkstra::new(costs.len()).run(graph, seeds, meter, |node, cost| {
        if cost >= too_dear {
            return Flow::Ends;
        }
        costs[node as usize] = cost;
        Flow::GoesOn
    })
}
