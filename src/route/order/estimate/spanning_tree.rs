//! A lower bound from a spanning tree of the goals (M. Held and R. Karp, "The traveling-salesman
//! problem and minimum spanning trees", 1970).
//!
//! A path through the goals is a spanning tree with a way in and a way out, so it is no shorter
//! than the cheapest of each. A path has two links at every goal. Charging a penalty for each link
//! at a goal, and paying two back, therefore leaves paths as they are and makes other trees dearer.
//! The penalties are tuned once, at the start, and serve for every state.

use rustc_hash::FxHashMap;

use crate::budget::hash_table_bytes;
use crate::route::order::task::{Items, members};

/// Costs and penalties are in this fraction of a step.
const SCALE: i64 = 64;
const PENALTY_ROUNDS: usize = 300;
/// The first change of a penalty, as a share of the mean link.
const FIRST_STRIDE: f64 = 0.25;
/// What is left of that change after each round.
const STRIDE_DECAY: f64 = 0.98;

pub(super) struct SpanningTree {
    apart: Vec<Vec<i64>>,
    penalty: Vec<i64>,
    /// The cost for each set of goals, all but the way into it.
    known: FxHashMap<Items, i64>,
    /// The bound with every goal still to come, in steps.
    pub(super) bound_at_start: i64,
}

/// A way into or out of the tree.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gate {
    cost: i64,
    goal: usize,
}

/// A goal that is not in the tree yet, with its cheapest link to one that is.
struct Outsider {
    goal: usize,
    cost: i64,
    parent: usize,
}

impl SpanningTree {
    /// For each goal: its steps to every other, from the start, and to the end.
    pub(super) fn new(apart: Vec<Vec<i64>>, depth: &[i64], after: &[i64]) -> Self {
        let count = apart.len();
        let all: Items = (1 << count) - 1;
        let mut tree = Self {
            apart,
            penalty: vec![0; count],
            known: FxHashMap::default(),
            bound_at_start: 0,
        };
        let mut best_cost = 0;
        let mut best_penalty = tree.penalty.clone();
        let mean_link = tree.inside(all, after, |_| {}) / count.max(1) as i64;
        let mut stride = mean_link as f64 * FIRST_STRIDE;
        for _ in 0..PENALTY_ROUNDS.min(count * count) {
            // Each goal's links, beyond the two that it has on a path.
            let mut excess = vec![-2; count];
            let way_in = tree.cheapest_gate(all, |goal| depth[goal]);
            excess[way_in.goal] += 1;
            let cost = way_in.cost + tree.inside(all, after, |goal| excess[goal] += 1);
            if cost > best_cost {
                best_cost = cost;
                best_penalty.clone_from(&tree.penalty);
            }
            let is_path = excess.iter().all(|&links| links == 0);
            if is_path {
                break;
            }
            for (penalty, excess) in tree.penalty.iter_mut().zip(excess) {
                *penalty += stride as i64 * excess;
            }
            stride *= STRIDE_DECAY;
        }
        tree.penalty = best_penalty;
        tree.bound_at_start = best_cost / SCALE;
        tree
    }

    /// The bytes of the remembered costs, with room for their table to double.
    pub(super) fn bytes(&self) -> u64 {
        hash_table_bytes::<(Items, i64)>(2 * self.known.capacity())
    }

    /// No way from here through the goals `left` to the end has fewer steps.
    pub(super) fn bound(
        &mut self,
        left: Items,
        from_here: impl Fn(usize) -> i64,
        after: &[i64],
    ) -> i64 {
        let inside = self.known.get(&left).copied().unwrap_or_else(|| {
            let inside = self.inside(left, after, |_| {});
            self.known.insert(left, inside);
            inside
        });
        (inside + self.cheapest_gate(left, from_here).cost + SCALE - 1) / SCALE
    }

    fn cheapest_gate(&self, goals: Items, steps: impl Fn(usize) -> i64) -> Gate {
        let gate = |goal| Gate {
            cost: steps(goal) * SCALE + self.penalty[goal],
            goal,
        };
        members(goals).map(gate).min().unwrap_or_default()
    }

    /// The cost of the cheapest tree on `goals`, by Prim's algorithm, and of the way out of it.
    /// `link` hears of each end of each link.
    fn inside(&self, goals: Items, after: &[i64], mut link: impl FnMut(usize)) -> i64 {
        let mut outside = Vec::with_capacity(goals.count_ones() as usize);
        outside.extend(members(goals).map(|goal| Outsider {
            goal,
            cost: i64::MAX,
            parent: goal,
        }));
        let Some(root) = outside.pop() else {
            return 0;
        };
        let way_out = self.cheapest_gate(goals, |goal| after[goal]);
        link(way_out.goal);
        let mut total = way_out.cost;
        let mut newest = root.goal;
        while !outside.is_empty() {
            let apart = &self.apart[newest];
            let own_penalty = self.penalty[newest];
            let mut cheapest = 0;
            let mut least_cost = i64::MAX;
            for (index, other) in outside.iter_mut().enumerate() {
                let direct = apart[other.goal] * SCALE + own_penalty + self.penalty[other.goal];
                other.parent = if direct < other.cost {
                    newest
                } else {
                    other.parent
                };
                other.cost = other.cost.min(direct);
                if other.cost < least_cost {
                    least_cost = other.cost;
                    cheapest = index;
                }
            }
            let joined = outside.swap_remove(cheapest);
            link(joined.goal);
            link(joined.parent);
            total += joined.cost;
            newest = joined.goal;
        }
        let paid_back: i64 = members(goals).map(|goal| 2 * self.penalty[goal]).sum();
        total - paid_back
    }
}
