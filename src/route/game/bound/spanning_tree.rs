//! A lower bound from a spanning tree of the goals (M. Held and R. Karp, "The traveling-salesman
//! problem and minimum spanning trees", 1970).
//!
//! A path through the goals is a spanning tree with a way in and a way out, so it is no shorter
//! than the cheapest of each. A path has two links at every goal. Charging a penalty for each link
//! at a goal, and paying two back, therefore leaves paths as they are and makes other trees dearer.
//! The penalties are tuned once, at the start, and serve for every state.

use std::hint::select_unpredictable;

use super::atlas::{Atlas, GoalSet, members};

/// Penalties are whole numbers of this part of the mean link, rounded to a power of two. Where costs
/// are added exactly, so are they.
const FINENESS: f64 = 256.0;
const PENALTY_ROUNDS: usize = 300;
/// The first change of a penalty, as a share of the mean link.
const FIRST_STRIDE: f64 = 0.25;
/// What is left of that change after each round.
const STRIDE_DECAY: f64 = 0.98;
/// A tree that is this far below the other bounds after so many rounds will not catch them up.
const TRIAL_ROUNDS: usize = 40;
const HOPEFUL_SHARE: f64 = 0.95;
const MOST_GOALS: usize = GoalSet::BITS as usize;

pub(super) struct SpanningTree {
    penalty: Vec<f64>,
    /// For each goal in turn, the cost of its link to each other, with the penalties of both.
    links: Vec<f64>,
}

impl SpanningTree {
    /// The tree, if it is dearer than `other_bounds` with every goal still to come.
    pub(super) fn above(other_bounds: f64, atlas: &Atlas) -> Option<Self> {
        let count = atlas.goal_count();
        let all = (0..count).fold(0, |all: GoalSet, goal| all | 1 << goal);
        let mut tree = Self::with(vec![0.0; count], atlas);
        let mean_link = tree.inside(atlas, all) / count.max(1) as f64;
        let grain = (mean_link / FINENESS).log2().floor().exp2();
        let mut stride = mean_link * FIRST_STRIDE;
        let (mut best_cost, mut best_penalty) = (0.0, tree.penalty.clone());
        for round in 0..PENALTY_ROUNDS.min(count * count) {
            // Each goal's links, beyond the two that it has on a path.
            let mut excess = vec![-2; count];
            let (way_in, first) = tree.gate(all, |goal| atlas.before[goal] - atlas.entry[goal]);
            excess[first] += 1;
            let cost = way_in + tree.grow::<true>(atlas, all, |goal| excess[goal] += 1);
            if cost > best_cost {
                best_cost = cost;
                best_penalty.clone_from(&tree.penalty);
            }
            let is_path = excess.iter().all(|&links| links == 0);
            let is_hopeless = round >= TRIAL_ROUNDS && best_cost < HOPEFUL_SHARE * other_bounds;
            // Goals may all lie on one cell, or have no way between them.
            if is_path || is_hopeless || !grain.is_normal() {
                break;
            }
            for (penalty, excess) in tree.penalty.iter_mut().zip(excess) {
                *penalty += (stride / grain).floor() * grain * f64::from(excess);
            }
            tree = Self::with(tree.penalty, atlas);
            stride *= STRIDE_DECAY;
        }
        (best_cost > other_bounds).then(|| Self::with(best_penalty, atlas))
    }

    fn with(penalty: Vec<f64>, atlas: &Atlas) -> Self {
        let mut links = Vec::with_capacity(penalty.len().pow(2));
        for (goal, own) in penalty.iter().enumerate() {
            let others = atlas.apart(goal).iter().zip(&penalty);
            links.extend(others.map(|(apart, other)| apart + own + other));
        }
        Self { penalty, links }
    }

    /// With [`Self::inside`], no way from here through the goals `left` to the end costs less.
    #[inline]
    pub(super) fn way_in(&self, atlas: &Atlas, left: GoalSet, from_here: &[f64]) -> f64 {
        self.gate(left, |goal| from_here[goal] - atlas.entry[goal])
            .0
    }

    /// The cost of the cheapest tree on `goals`, and of the way out of it.
    pub(super) fn inside(&self, atlas: &Atlas, goals: GoalSet) -> f64 {
        self.grow::<false>(atlas, goals, |_| {})
    }

    /// The cheapest way into or out of the tree, and its goal.
    #[inline]
    fn gate(&self, goals: GoalSet, cost: impl Fn(usize) -> f64) -> (f64, usize) {
        let gates = members(goals).map(|goal| (cost(goal) + self.penalty[goal], goal));
        let cheaper =
            |best: (f64, usize), gate: (f64, usize)| if gate.0 < best.0 { gate } else { best };
        gates.fold((f64::INFINITY, 0), cheaper)
    }

    /// Prim's algorithm. If it `TELLS`, then `link` hears of each end of each link.
    fn grow<const TELLS: bool>(
        &self,
        atlas: &Atlas,
        goals: GoalSet,
        mut link: impl FnMut(usize),
    ) -> f64 {
        if goals == 0 {
            return 0.0;
        }
        // The goals outside the tree, and for each its cheapest link to one inside.
        let mut outside = [0_u8; MOST_GOALS];
        let mut costs = [f64::INFINITY; MOST_GOALS];
        let mut parents = [0_u8; MOST_GOALS];
        let mut count = 0;
        let (mut total, last) = self.gate(goals, |goal| atlas.after[goal]);
        link(last);
        members(goals).for_each(|goal| {
            outside[count] = goal as u8;
            count += 1;
            total += atlas.entry[goal] - 2.0 * self.penalty[goal];
        });
        let mut newest = outside[count - 1];
        for count in (1..count).rev() {
            let links = &self.links[usize::from(newest) * self.penalty.len()..];
            let (mut least, mut cheapest) = (f64::INFINITY, 0);
            for index in 0..count {
                let direct = links[usize::from(outside[index])];
                let is_nearer = direct < costs[index];
                if TELLS {
                    parents[index] = select_unpredictable(is_nearer, newest, parents[index]);
                }
                let cost = if is_nearer { direct } else { costs[index] };
                costs[index] = cost;
                cheapest = select_unpredictable(cost < least, index, cheapest);
                least = if cost < least { cost } else { least };
            }
            total += least;
            newest = outside[cheapest];
            link(newest.into());
            link(parents[cheapest].into());
            outside[cheapest] = outside[count - 1];
            costs[cheapest] = costs[count - 1];
            parents[cheapest] = parents[count - 1];
        }
        total
    }
}
