//! A lower bound from a walk round a tree.
//!
//! The goals become the leaves of a tree, rooted at the start, whose distances are never longer
//! than the maze's (Gromov's tree approximation). In a tree the best round trip takes the leaves
//! in the order in which they hang, so the bound is exact in a maze without loops.

use super::atlas::{Atlas, GoalSet};
use crate::route::game::play::{Goal, PlaceId};

/// It holds only the goals that have one place each.
pub(super) struct TreeWalk {
    /// The goals, in the order of a walk round the tree.
    order: Vec<usize>,
    /// For each place.
    goal_at: Vec<Option<u8>>,
    /// How far apart two goals are in the tree.
    apart: Vec<Vec<f64>>,
}

struct Leaf {
    goal: usize,
    /// Twice the depth at which it parts from the leaves that joined the tree before it.
    parting: f64,
}

impl TreeWalk {
    pub(super) fn new(atlas: &Atlas, goals: &[Goal], place_count: usize) -> Self {
        // Two goals part at half this depth, or deeper where a chain of others says so. Taking
        // the goals by the deepest parting keeps each branch together.
        let depth = |goal: usize| atlas.before[goal] - atlas.entry[goal];
        let parting = |one, other| depth(one) + depth(other) - atlas.apart(one)[other];
        let mut waiting: Vec<Leaf> = (0..goals.len())
            .filter(|&goal| goals[goal].places.len() == 1)
            .map(|goal| Leaf { goal, parting: 0.0 })
            .collect();
        let mut joined = Vec::new();
        while let Some(index) = (0..waiting.len())
            .max_by(|&one, &other| waiting[one].parting.total_cmp(&waiting[other].parting))
        {
            let leaf = waiting.swap_remove(index);
            for other in &mut waiting {
                other.parting = other.parting.max(parting(leaf.goal, other.goal));
            }
            joined.push(leaf);
        }

        let mut apart = vec![vec![0.0; goals.len()]; goals.len()];
        let mut goal_at = vec![None; place_count];
        for (index, one) in joined.iter().enumerate() {
            goal_at[goals[one.goal].places[0]] = Some(one.goal as u8);
            let mut shallowest = f64::INFINITY;
            for other in &joined[index + 1..] {
                shallowest = shallowest.min(other.parting);
                let cost = depth(one.goal) + depth(other.goal) - shallowest;
                apart[one.goal][other.goal] = cost;
                apart[other.goal][one.goal] = cost;
            }
        }
        Self {
            order: joined.iter().map(|leaf| leaf.goal).collect(),
            goal_at,
            apart,
        }
    }

    /// A walk from one leaf through the others that ends at the last is a round trip less the way back.
    #[inline]
    pub(super) fn bound(
        &self,
        atlas: &Atlas,
        place: Option<PlaceId>,
        left: GoalSet,
        from_here: &[f64],
    ) -> f64 {
        let among = |goals: GoalSet| {
            let in_order = self.order.iter().copied();
            in_order.filter(move |&goal| goals >> goal & 1 == 1)
        };
        let nearer = |&one: &usize, &other: &usize| from_here[one].total_cmp(&from_here[other]);
        let (first, lead_in) = match place.and_then(|place| self.goal_at[place]) {
            Some(goal) => (usize::from(goal), 0.0),
            // Elsewhere, the walk is no shorter than one that comes here from a goal first.
            None => match among(left).min_by(nearer).filter(|_| atlas.is_symmetric) {
                Some(goal) => (goal, from_here[goal]),
                None => return 0.0,
            },
        };
        let mut leaves = among(left | 1 << first);
        let lowest = leaves.next().unwrap_or(first);
        let (mut round_trip, mut way_out) = (0.0, f64::INFINITY);
        let mut before = lowest;
        for leaf in leaves.chain([lowest]) {
            round_trip += self.apart[before][leaf];
            before = leaf;
            if left >> leaf & 1 == 1 {
                round_trip += atlas.entry[leaf];
                let cost = atlas.after[leaf] - self.apart[first][leaf];
                way_out = if cost < way_out { cost } else { way_out };
            }
        }
        // With no leaf left there is no way out of the tree, and nothing to say.
        if way_out.is_finite() {
            round_trip + way_out - lead_in
        } else {
            0.0
        }
    }
}
