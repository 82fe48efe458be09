//! What lies behind a vertex that a path would have to enter twice.
//!
//! This is the search for biconnected blocks of J. Hopcroft and R. Tarjan (1973), for one block
//! only: that of an imaginary edge from the start to the exit, which closes any path into a cycle.
//! The search crosses that edge first. A vertex is then in the block if its parent is, and its
//! subtree links to somewhere above that parent. Otherwise the parent is the subtree's only way in
//! and its only way out, and no path can use both.

use super::{NONE, START};
use crate::GaveUp;
use crate::budget::Meter;

const SIDES: u8 = 4;

/// For each of `count` vertices, the bottleneck that it lies behind, or [`NONE`] if a path from the
/// start to `exit` can use it. `link` gives the neighbour on each of four sides, or [`NONE`].
pub(crate) fn behind_bottlenecks(
    count: usize,
    exit: u32,
    link: impl Fn(u32, usize) -> u32,
    meter: &mut Meter,
) -> Result<Vec<u32>, GaveUp> {
    // When each vertex was entered, and the earliest such time that its subtree links to.
    let mut entered = vec![NONE; count];
    let mut lowest = vec![0; count];
    // These two stand in for a stack, which a long corridor would overflow.
    let mut parent = vec![START; count];
    let mut sides_tried = vec![0_u8; count];

    let mut order = Vec::with_capacity(count);
    order.extend([START, exit]);
    entered[START as usize] = 0;
    entered[exit as usize] = 1;
    lowest[exit as usize] = 1;
    let mut at = exit;
    while at != START {
        let here = at as usize;
        let mut child = NONE;
        while child == NONE && sides_tried[here] < SIDES {
            let next = link(at, sides_tried[here].into());
            sides_tried[here] += 1;
            match entered.get(next as usize) {
                Some(&NONE) => child = next,
                Some(&time) => lowest[here] = lowest[here].min(time),
                // There is no neighbour on this side.
                None => {}
            }
        }
        meter.tick(5)?;
        if child == NONE {
            at = parent[here];
            lowest[at as usize] = lowest[at as usize].min(lowest[here]);
        } else {
            let time = order.len() as u32;
            entered[child as usize] = time;
            lowest[child as usize] = time;
            parent[child as usize] = at;
            order.push(child);
            at = child;
        }
    }

    // What the search never met lies behind the start.
    let mut behind = vec![START; count];
    behind[START as usize] = NONE;
    behind[exit as usize] = NONE;
    // In this order a parent is settled before its children.
    for &id in &order[2..] {
        let id = id as usize;
        let above = parent[id] as usize;
        behind[id] = match behind[above] {
            NONE if lowest[id] < entered[above] => NONE,
            NONE => parent[id],
            bottleneck => bottleneck,
        };
    }
    Ok(behind)
}
