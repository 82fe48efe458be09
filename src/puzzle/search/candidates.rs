//! The labels that each cell of a Zip or a Numbrix may have, before any search.
//!
//! In a Numbrix, a cell's label is its number. In a Zip, it is the last number passed. Between two
//! clues the line meets no other, so it keeps to the cells that both reach without meeting one; in
//! a Numbrix, within the steps that their numbers leave.

use super::graph::CellGraph;
use super::trail::Literal;
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::puzzle::{Kind, Puzzle};

/// All that the search stores for one label, its share of the trail's lists included.
const BYTES_PER_LABEL: u64 = 256;
/// Literals and the places of their causes are counted in 32 bits.
const MOST_LABELS: usize = 1 << 26;
const FAR: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub(super) node: u32,
    pub(super) number: u32,
}

/// The steps from a clue to the cells near it.
struct ClueSteps {
    steps: Vec<u32>,
    reached: Vec<u32>,
}

impl ClueSteps {
    fn new(graph: &CellGraph) -> Self {
        Self {
            steps: vec![FAR; graph.cells.len()],
            reached: Vec::new(),
        }
    }

    fn spread(&mut self, from: u32, most_steps: u32, graph: &CellGraph, is_clue: &[bool]) {
        for node in self.reached.drain(..) {
            self.steps[node as usize] = FAR;
        }
        self.steps[from as usize] = 0;
        self.reached.push(from);
        let mut visited = 0;
        while let Some(&node) = self.reached.get(visited) {
            visited += 1;
            let steps = self.steps[node as usize] + 1;
            for link in &graph.around[node as usize] {
                let next = link.to as usize;
                let is_new = self.steps[next] == FAR && !is_clue[next];
                if link.edge != Literal::FALSE && is_new && steps <= most_steps {
                    self.steps[next] = steps;
                    self.reached.push(link.to);
                }
            }
        }
    }
}

/// Those of one cell come from the lowest up. `memory` is charged for them.
pub(super) fn candidates(
    puzzle: &Puzzle,
    graph: &CellGraph,
    meter: &mut Meter,
    memory: &mut Reservation,
) -> Result<Vec<Candidate>, GaveUp> {
    let mut is_clue = vec![false; graph.cells.len()];
    let mut clues = Vec::new();
    for (cell, number) in puzzle.numbers() {
        let node = graph.node_of(cell);
        is_clue[node] = true;
        clues.push(Candidate {
            node: node as u32,
            number: number as u32,
        });
    }
    let mut found = clues.clone();
    let mut floods = [ClueSteps::new(graph), ClueSteps::new(graph)];
    let is_zip = puzzle.kind == Kind::Zip;
    for gap in 0..=clues.len() {
        let lower = gap.checked_sub(1).map(|index| clues[index]);
        let upper = clues.get(gap).copied();
        if is_zip && (lower.is_none() || upper.is_none()) {
            continue;
        }
        let below = lower.map_or(0, |clue| clue.number);
        let above = upper.map_or(graph.cells.len() as u32 + 1, |clue| clue.number);
        let most_steps = if is_zip { FAR } else { above - below - 1 };
        for (flood, clue) in floods.iter_mut().zip([lower, upper]) {
            if let Some(clue) = clue {
                flood.spread(clue.node, most_steps, graph, &is_clue);
                meter.tick(4 * flood.reached.len())?;
            }
        }
        for &node in &floods[usize::from(lower.is_none())].reached[1..] {
            let [from_lower, from_upper] =
                floods.each_ref().map(|flood| flood.steps[node as usize]);
            let before = found.len();
            if is_zip {
                found.extend((from_upper != FAR).then_some(Candidate {
                    node,
                    number: below,
                }));
            } else {
                // Steps between two cells are all odd or all even.
                let first = match lower {
                    Some(_) => below + from_lower,
                    None => 2 - (above - from_upper) % 2,
                };
                let last = above.saturating_sub(upper.map_or(1, |_| from_upper));
                found.extend(
                    (first..=last)
                        .step_by(2)
                        .map(|number| Candidate { node, number }),
                );
            }
            meter.tick(1 + found.len() - before)?;
            if found.len().ilog2() > before.ilog2() {
                charge(found.len(), memory)?;
            }
        }
    }
    charge(found.len(), memory)?;
    Ok(found)
}

fn charge(labels: usize, memory: &mut Reservation) -> Result<(), GaveUp> {
    if labels > MOST_LABELS {
        return Err(GaveUp::MemoryLimit);
    }
    memory.resize(labels as u64 * BYTES_PER_LABEL)
}
