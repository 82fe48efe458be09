//! A lower bound from a walk round a tree.
//!
//! The goals become the leaves of a tree, rooted at the start, whose distances are never longer
//! than the maze's (Gromov's tree approximation). In a tree the best round trip takes the leaves
//! in the order in which they hang, so the bound is exact in a maze without loops.

use rustc_hash::FxHashMap;

use crate::route::order::task::{Items, contains};

/// It holds only the goals that have one place each.
pub(super) struct TreeWalk {
    /// The goals, in the order of a walk round the tree.
    order: Vec<usize>,
    goal_at: FxHashMap<usize, usize>,
    /// The steps between two goals, in the tree.
    apart: Vec<Vec<i64>>,
}

struct Leaf {
    goal: usize,
    /// Twice the depth at which it parts from the leaves that joined the tree before it.
    parting: i64,
}

impl TreeWalk {
    /// For each goal: its places, its steps to every other, and its steps from the start.
    pub(super) fn new(holders: &[Vec<usize>], apart: &[Vec<i64>], depth: &[i64]) -> Self {
        // Two goals part at half this depth, or deeper where a chain of others says so. Taking
        // the goals by the deepest parting keeps each branch together.
        let parting = |one: usize, other: usize| depth[one] + depth[other] - apart[one][other];
        let mut waiting: Vec<Leaf> = (0..holders.len())
            .filter(|&goal| holders[goal].len() == 1)
            .map(|goal| Leaf { goal, parting: 0 })
            .collect();
        let mut joined = Vec::new();
        while let Some(index) = (0..waiting.len()).max_by_key(|&index| waiting[index].parting) {
            let leaf = waiting.swap_remove(index);
            for other in &mut waiting {
                other.parting = other.parting.max(parting(leaf.goal, other.goal));
            }
            joined.push(leaf);
        }

        let mut in_tree = vec![vec![0; holders.len()]; holders.len()];
        for (index, one) in joined.iter().enumerate() {
            let mut shallowest = i64::MAX;
            for other in &joined[index + 1..] {
                shallowest = shallowest.min(other.parting);
                let steps = depth[one.goal] + depth[other.goal] - shallowest;
                in_tree[one.goal][other.goal] = steps;
                in_tree[other.goal][one.goal] = steps;
            }
        }
        let order: Vec<usize> = joined.iter().map(|leaf| leaf.goal).collect();
        Self {
            goal_at: order.iter().map(|&goal| (holders[goal][0], goal)).collect(),
            order,
            apart: in_tree,
        }
    }

    /// A walk from one leaf through others that ends at `last` is a round trip less the way back.
    pub(super) fn bound(
        &self,
        place: usize,
        left: Items,
        from_here: impl Fn(usize) -> i64,
        after: &[i64],
    ) -> i64 {
        let among = |goals: Items| {
            let in_order = self.order.iter().copied();
            in_order.filter(move |&goal| contains(goals, goal))
        };
        let (first, lead_in) = match self.goal_at.get(&place) {
            Some(&goal) => (goal, 0),
            // Elsewhere, the walk is no shorter than one that comes here from a goal first.
            None => match among(left).min_by_key(|&goal| from_here(goal)) {
                Some(goal) => (goal, from_here(goal)),
                None => return 0,
            },
        };
        let leaves = among(left | 1 << first);
        let round_trip: i64 = leaves
            .clone()
            .zip(leaves.cycle().skip(1))
            .map(|(one, next)| self.apart[one][next])
            .sum();
        among(left)
            .map(|last| round_trip - self.apart[first][last] + after[last] - lead_in)
            .min()
            .unwrap_or(0)
    }
}
