//! What lies behind a vertex that a path would have to enter twice.

use super::{NONE, START};
use crate::GaveUp;
use crate::budget::Meter;

/// For each of `count` vertices, the bottleneck that it lies behind, or [`NONE`] if a path from the
/// start to `exit` can use it. `link` gives the neighbour on each of four sides, or [`NONE`].
///
/// This is Hopcroft and Tarjan's search, entering the exit from the start by the imaginary edge. A
/// vertex is in that edge's block if its parent is, and its subtree links to above that parent.
pub(crate) fn behind_bottlenecks(
    count: usize,
    exit: u32,
    link: impl Fn(u32, usize) -> u32,
    meter: &mut Meter,
) -> Result<Vec<u32>, GaveUp> {
    let (mut entered, mut lowest, mut parent) =
        (vec![NONE; count], vec![0; count], vec![START; count]);
    let (mut order, mut tried) = (Vec::with_capacity(count), vec![0_u8; count]);
    (
        entered[START as usize],
        entered[exit as usize],
        lowest[exit as usize],
    ) = (0, 1, 1);
    order.extend([START, exit]);
    let mut at = exit;
    while at != START {
        let here = at as usize;
        let mut child = NONE;
        while child == NONE && tried[here] < 4 {
            let next = link(at, tried[here].into());
            tried[here] += 1;
            match entered.get(next as usize) {
                Some(&NONE) => child = next,
                Some(&time) => lowest[here] = lowest[here].min(time),
                None => {}
            }
        }
        meter.tick(5)?;
        if child == NONE {
            at = parent[here];
            lowest[at as usize] = lowest[at as usize].min(lowest[here]);
        } else {
            let time = order.len() as u32;
            (
                entered[child as usize],
                lowest[child as usize],
                parent[child as usize],
            ) = (time, time, at);
            order.push(child);
            at = child;
        }
    }
    // What the search never met lies behind the start.
    let mut behind = vec![START; count];
    (behind[START as usize], behind[exit as usize]) = (NONE, NONE);
    for id in order.into_iter().skip(2).map(|id| id as usize) {
        let above = parent[id] as usize;
        behind[id] = match behind[above] {
            NONE if lowest[id] < entered[above] => NONE,
            NONE => parent[id],
            bottleneck => bottleneck,
        };
    }
    Ok(behind)
}
