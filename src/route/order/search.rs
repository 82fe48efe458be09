//! A* over (place, items held, stops done).
//!
//! States are expanded in the order of their steps so far plus an estimate that is never too high.
//! Once that sum reaches the length of the best whole route, no state can beat it. Now and then a
//! greedy dive finishes the most promising route, which gives an answer to fall back on and a
//! length that no other state needs to reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::estimate::Estimate;
use super::moves::{Expansion, Move, MoveFinder, State};
use super::network::{FAR, Network};
use super::task::Task;
use crate::budget::{Meter, bytes_of, hash_table_bytes};
use crate::{GaveUp, Progress};

const EXPANSIONS_BETWEEN_DIVES: usize = 2048;
/// The work of looking a move up in the tree and adding it.
const TICKS_A_MOVE: usize = 16;
/// A dive weighs the steps of a move above those estimated after it. Favouring near moves keeps it
/// from leaving goals behind.
const MOVE_WEIGHT: u64 = 4;
const ESTIMATE_WEIGHT: u64 = 3;

/// A whole route, as the states at which something changes.
pub(super) struct Plan {
    pub(super) steps: u64,
    pub(super) states: Vec<State>,
}

pub(super) struct Search<'a> {
    task: &'a Task<'a>,
    start: State,
    finder: MoveFinder<'a>,
    estimate: Estimate,
    /// Its steps are [`FAR`] until there is one.
    best: Plan,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        task: &'a Task,
        network: &'a Network,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        Ok(Self {
            task,
            start: State::at_start(task),
            finder: MoveFinder::new(task, network),
            estimate: Estimate::new(task, network, meter)?,
            best: Plan {
                steps: FAR,
                states: Vec::new(),
            },
        })
    }

    pub(super) fn into_best(self) -> Option<Plan> {
        (self.best.steps < FAR).then_some(self.best)
    }

    /// Searches until the best plan is proved to be the shortest.
    pub(super) fn run(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let mut tree = Tree::new(self.start);
        let mut memory = meter.budget.reserve(0)?;
        let mut expansions = 0_usize;
        while let Some(Open { least, node }) = tree.open.pop()
            && least.0 < self.best.steps
        {
            let Node { state, steps, .. } = *tree.node(node);
            if tree.node(node).is_stale {
                continue;
            }
            if expansions.is_multiple_of(EXPANSIONS_BETWEEN_DIVES) {
                self.dive(tree.trail(node), steps, meter)?;
                let progress = Progress {
                    best: Some(self.best.steps),
                    bound: Some(least.0),
                };
                meter
                    .budget
                    .report(progress, &|| super::walk(self.task, &self.best.states).ok());
            }
            expansions += 1;

            let expansion = self.finder.expand(state);
            meter.tick(ticks(&expansion, &self.estimate))?;
            self.best
                .offer(steps + expansion.to_end, || tree.trail(node));
            memory.resize(tree.bytes_with(expansion.moves.len())? + self.estimate.bytes())?;
            for next in expansion.moves {
                let child = Node {
                    state: next.to,
                    steps: steps + next.steps,
                    parent: node,
                    is_stale: false,
                };
                tree.add_if_promising(child, &mut self.estimate, self.best.steps);
            }
        }
        Ok(())
    }

    /// Finishes `trail`, which has taken `steps`, by always making the move that looks best.
    fn dive(
        &mut self,
        mut trail: Vec<State>,
        mut steps: u64,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        while let Some(&state) = trail.last() {
            let expansion = self.finder.expand(state);
            meter.tick(ticks(&expansion, &self.estimate))?;
            self.best.offer(steps + expansion.to_end, || trail.clone());
            let cost = |next: &&Move| {
                MOVE_WEIGHT * next.steps + ESTIMATE_WEIGHT * self.estimate.steps_left(next.to)
            };
            let Some(next) = expansion.moves.iter().min_by_key(cost) else {
                break;
            };
            trail.push(next.to);
            steps += next.steps;
        }
        Ok(())
    }
}

/// The work of finding the moves of `expansion` and weighing each.
fn ticks(expansion: &Expansion, estimate: &Estimate) -> usize {
    expansion.ticks + expansion.moves.len() * (TICKS_A_MOVE + estimate.ticks())
}

impl Plan {
    /// Gives way to another plan, if that is shorter.
    fn offer(&mut self, steps: u64, states: impl FnOnce() -> Vec<State>) {
        if steps < self.steps {
            self.steps = steps;
            self.states = states();
        }
    }
}

type NodeIndex = u32;
const ROOT: NodeIndex = 0;

/// One way to reach a state.
struct Node {
    state: State,
    steps: u64,
    parent: NodeIndex,
    /// Whether a shorter way to the same state has been found since.
    is_stale: bool,
}

/// A node that waits to be expanded. Of equal bounds the newest comes first, which is the deepest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    /// No route through the node has fewer steps.
    least: Reverse<u64>,
    node: NodeIndex,
}

/// Every way that the search has tried.
struct Tree {
    nodes: Vec<Node>,
    shortest_to: FxHashMap<State, NodeIndex>,
    open: BinaryHeap<Open>,
}

impl Tree {
    fn new(start: State) -> Self {
        Self {
            nodes: vec![Node {
                state: start,
                steps: 0,
                parent: ROOT,
                is_stale: false,
            }],
            shortest_to: FxHashMap::from_iter([(start, ROOT)]),
            open: BinaryHeap::from([Open {
                least: Reverse(0),
                node: ROOT,
            }]),
        }
    }

    fn node(&self, index: NodeIndex) -> &Node {
        &self.nodes[index as usize]
    }

    /// The states from the start to the node at `index`.
    fn trail(&self, mut index: NodeIndex) -> Vec<State> {
        let mut states = vec![self.node(index).state];
        while index != ROOT {
            index = self.node(index).parent;
            states.push(self.node(index).state);
        }
        states.reverse();
        states
    }

    /// Adds `node`, unless its state is known by a way as short, or it cannot beat `best_steps`.
    fn add_if_promising(&mut self, node: Node, estimate: &mut Estimate, best_steps: u64) {
        let entry = self.shortest_to.entry(node.state);
        let rival = match &entry {
            Entry::Occupied(known) => Some(&mut self.nodes[*known.get() as usize]),
            Entry::Vacant(_) => None,
        };
        if rival
            .as_ref()
            .is_some_and(|rival| rival.steps <= node.steps)
        {
            return;
        }
        let least = node.steps + estimate.steps_left(node.state);
        if least >= best_steps {
            return;
        }
        if let Some(rival) = rival {
            rival.is_stale = true;
        }
        let index = self.nodes.len() as NodeIndex;
        entry.insert_entry(index);
        self.nodes.push(node);
        self.open.push(Open {
            least: Reverse(least),
            node: index,
        });
    }

    /// The most bytes that the tree holds while it takes in `more` nodes.
    fn bytes_with(&self, more: usize) -> Result<u64, GaveUp> {
        if NodeIndex::try_from(self.nodes.len() + more).is_err() {
            return Err(GaveUp::MemoryLimit);
        }
        let grown = |used: usize, capacity: usize| {
            if used + more > capacity {
                (used + more).max(2 * capacity)
            } else {
                capacity
            }
        };
        let nodes = grown(self.nodes.len(), self.nodes.capacity());
        let open = grown(self.open.len(), self.open.capacity());
        let old_slots = self.shortest_to.capacity();
        let mut slots = grown(self.shortest_to.len(), old_slots);
        if slots > old_slots {
            // A table that grows holds its old and its new self for a moment.
            slots += old_slots;
        }
        let table = hash_table_bytes::<(State, NodeIndex)>(slots);
        Ok(bytes_of::<Node>(nodes) + bytes_of::<Open>(open) + table)
    }
}
