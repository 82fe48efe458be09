//! The parts that a graph falls into.

use super::{Along, Backward, Node, Reversible, TICKS_A_NODE, flood};
use crate::GaveUp;
use crate::budget::Meter;

/// The number of a node that is in no component.
pub(crate) const NONE: u32 = u32::MAX;
/// What the stacks of [`number_strong`] hold for a node, at most.
const STACK_BYTES_A_NODE: u64 = 40;

/// Where every move can be undone: the number of each node's component, and the size of each
/// component. They are numbered in the order of their first nodes.
#[cfg(feature = "png")]
pub(crate) fn connected(
    node_count: usize,
    around: &impl super::flood::Around<Node>,
) -> (Vec<u32>, Vec<usize>) {
    let mut numbers = vec![NONE; node_count];
    let mut sizes = Vec::new();
    for first in 0..node_count {
        if numbers[first] != NONE {
            continue;
        }
        let number = sizes.len() as u32;
        numbers[first] = number;
        sizes.push(flood([first as Node], around, |_, next| {
            std::mem::replace(&mut numbers[next as usize], number) == NONE
        }));
    }
    (numbers, sizes)
}

/// Numbers the strongly connected components from `next` on, by Kosaraju's method, and returns the
/// next free number. Nodes that have a number already are in no component, and those that cannot be
/// reached from `start` get none.
pub(crate) fn number_strong(
    graph: &impl Reversible,
    start: Node,
    numbers: &mut [u32],
    mut next: u32,
    meter: &mut Meter,
) -> Result<u32, GaveUp> {
    enum Descending {
        Enter(Node),
        Leave(Node),
    }
    let _memory = meter
        .budget
        .reserve(STACK_BYTES_A_NODE * graph.node_count() as u64)?;
    let mut is_met = vec![false; graph.node_count()];
    let mut finished = Vec::new();
    // The nodes with a number are passed only once all before them is finished.
    let mut roots = vec![start];
    let mut steps = Vec::new();
    while let Some(step) = steps.pop().or_else(|| roots.pop().map(Descending::Enter)) {
        match step {
            Descending::Leave(node) => finished.push(node),
            Descending::Enter(node) if is_met[node as usize] => {}
            Descending::Enter(node) => {
                meter.tick(TICKS_A_NODE)?;
                is_met[node as usize] = true;
                let is_free = |node: Node| numbers[node as usize] == NONE;
                if is_free(node) {
                    steps.push(Descending::Leave(node));
                }
                graph.moves_from(node, |to, _| match is_met[to as usize] {
                    true => {}
                    false if is_free(node) && is_free(to) => steps.push(Descending::Enter(to)),
                    false => roots.push(to),
                });
            }
        }
    }

    for &root in finished.iter().rev() {
        if numbers[root as usize] != NONE {
            continue;
        }
        numbers[root as usize] = next;
        let size = flood([root], &Along(&Backward(graph)), |_, from| {
            let is_new = is_met[from as usize] && numbers[from as usize] == NONE;
            if is_new {
                numbers[from as usize] = next;
            }
            is_new
        });
        meter.tick(TICKS_A_NODE * size)?;
        next += 1;
    }
    Ok(next)
}
