//! Lower bounds on the steps that are left, with every door taken to be open.
//!
//! The goals are the items wanted and the keys without which the task cannot be done. Three
//! bounds apply, and the largest counts:
//!
//! - the way through the remaining ordered stops to the end;
//! - a walk round a tree whose distances are never longer than the maze's (Gromov's tree
//!   approximation), which is exact in a maze without loops;
//! - a spanning tree of the goals, with a penalty on each that pushes it toward being a path
//!   (M. Held and R. Karp, 1970), which is close in open ground.

use rustc_hash::FxHashMap;

use super::network::{FAR, Network};
use super::task::{Items, LETTERS, Task, members};
use crate::GaveUp;
use crate::budget::{Meter, Reservation};

/// Penalties are in this fraction of a step.
const SCALE: i64 = 64;
const PENALTY_ROUNDS: usize = 300;

pub(super) struct Estimate {
    /// The item of each goal. Sets of goals use the order of this list, not that of the items.
    goals: Vec<usize>,
    /// For each goal, the steps from each place.
    from_place: Vec<Vec<u64>>,
    /// For each number of ordered stops done, the steps from each place to the end. On a round
    /// trip one more follows, for when the exit is behind.
    to_end: Vec<Vec<u64>>,
    /// For each goal, the steps from it to the end.
    after: Vec<i64>,
    walk: TreeWalk,
    span: Option<SpanningTree>,
    _memory: Reservation,
}

impl Estimate {
    pub(super) fn new(task: &Task, network: &Network, meter: &mut Meter) -> Result<Self, GaveUp> {
        let places = &task.places;
        let doors = places.iter().fold(0, |doors, place| doors | place.needs);
        let is_needed = |&item: &usize| {
            task.wanted >> item & 1 == 1 || item < LETTERS && !network.is_winnable(task, 1 << item)
        };
        let goals: Vec<usize> = members((task.wanted | doors) & !places[0].gives)
            .filter(is_needed)
            .collect();
        let memory = meter
            .budget
            .reserve((8 * places.len() * (2 * goals.len() + task.stops.len() + 4)) as u64)?;
        let mut spread = |seed: &dyn Fn(usize) -> u64| {
            network.distances((0..places.len()).map(seed).collect(), meter)
        };
        let only = |holds: bool, steps: u64| if holds { steps } else { FAR };

        let home = spread(&|place| only(place == 0, 0))?;
        let mut to_end = match (task.has_exit, task.round_trip) {
            (true, true) => vec![
                home.clone(),
                spread(&|place| only(places[place].is_exit, home[place]))?,
            ],
            (true, false) => vec![spread(&|place| network.to_exit[place])?],
            (false, true) => vec![home.clone()],
            (false, false) => vec![vec![0; places.len()]],
        };
        let unordered_end = to_end[to_end.len() - 1].clone();
        for &stop in task.stops.iter().rev() {
            let rest = to_end[to_end.len() - 1][stop];
            to_end.push(spread(&|place| only(place == stop, rest))?);
        }
        to_end.reverse();

        let holds =
            |place: usize, item: usize| places[place].gives >> item & 1 == 1 && home[place] < FAR;
        let from_place = goals
            .iter()
            .map(|&item| spread(&|place| only(holds(place, item), 0)))
            .collect::<Result<Vec<_>, _>>()?;
        let holders: Vec<Vec<usize>> = goals
            .iter()
            .map(|&item| {
                (0..places.len())
                    .filter(|&place| holds(place, item))
                    .collect()
            })
            .collect();
        let nearest = |steps: &[u64], goal: usize| {
            holders[goal]
                .iter()
                .map(|&place| steps[place] as i64)
                .min()
                .unwrap_or(0)
        };
        let after: Vec<i64> = (0..goals.len())
            .map(|goal| nearest(&unordered_end, goal))
            .collect();
        let apart: Vec<Vec<i64>> = from_place
            .iter()
            .map(|steps| (0..goals.len()).map(|goal| nearest(steps, goal)).collect())
            .collect();
        let depth: Vec<i64> = from_place.iter().map(|steps| steps[0] as i64).collect();

        let walk = TreeWalk::new(&holders, &apart, &depth);
        let (span, spanning_bound) = SpanningTree::new(apart, &depth, &after);
        let mut estimate = Self {
            goals,
            from_place,
            to_end,
            after,
            walk,
            span: None,
            _memory: memory,
        };
        let is_stronger = spanning_bound > estimate.steps_left(0, places[0].gives, 0) as i64;
        estimate.span = is_stronger.then_some(span);
        Ok(estimate)
    }

    /// The bytes that remembering spanning trees has taken.
    pub(super) fn bytes(&self) -> usize {
        self.span
            .as_ref()
            .map_or(0, |span| span.known.capacity() * 40)
    }

    /// The work of one call of [`Self::steps_left`], at most.
    pub(super) fn ticks(&self) -> usize {
        self.goals.len()
            * if self.span.is_some() {
                self.goals.len() / 4 + 1
            } else {
                1
            }
    }

    pub(super) fn steps_left(&mut self, place: usize, held: Items, stage: usize) -> u64 {
        let left = self
            .goals
            .iter()
            .enumerate()
            .fold(0, |left: Items, (goal, &item)| {
                left | (!held >> item & 1) << goal
            });
        let from_here = |goal: usize| self.from_place[goal][place] as i64;
        let farthest = members(left)
            .map(|goal| from_here(goal) + self.after[goal])
            .max()
            .unwrap_or(0);
        let by_walk = self.walk.bound(place, left, from_here, &self.after);
        let by_span = self
            .span
            .as_mut()
            .filter(|_| left != 0)
            .map_or(0, |span| span.bound(left, from_here, &self.after));
        self.to_end[stage][place].max(farthest.max(by_walk).max(by_span) as u64)
    }
}

/// The goals that have one place each, as leaves of a tree rooted at the start.
struct TreeWalk {
    /// The goals, in the order of a walk round the tree.
    order: Vec<usize>,
    goal_at: FxHashMap<usize, usize>,
    apart: Vec<Vec<i64>>,
}

impl TreeWalk {
    fn new(holders: &[Vec<usize>], apart: &[Vec<i64>], depth: &[i64]) -> Self {
        // Two goals part at twice this depth, or deeper where a chain of others says so. Taking
        // the goals by the deepest parting keeps each branch together.
        let parting = |one: usize, other: usize| depth[one] + depth[other] - apart[one][other];
        let mut waiting: Vec<(i64, usize)> = (0..holders.len())
            .filter(|&goal| holders[goal].len() == 1)
            .map(|goal| (0, goal))
            .collect();
        let mut joined = Vec::new();
        while let Some(index) = (0..waiting.len()).max_by_key(|&index| waiting[index].0) {
            let (at, goal) = waiting.swap_remove(index);
            waiting
                .iter_mut()
                .for_each(|(best, other)| *best = parting(goal, *other).max(*best));
            joined.push((at, goal));
        }
        let mut in_tree = vec![vec![0; holders.len()]; holders.len()];
        for (index, &(_, one)) in joined.iter().enumerate() {
            let mut shallowest = i64::MAX;
            for &(at, other) in &joined[index + 1..] {
                shallowest = shallowest.min(at);
                in_tree[one][other] = depth[one] + depth[other] - shallowest;
                in_tree[other][one] = in_tree[one][other];
            }
        }
        let order: Vec<usize> = joined.into_iter().map(|(_, goal)| goal).collect();
        Self {
            goal_at: order.iter().map(|&goal| (holders[goal][0], goal)).collect(),
            order,
            apart: in_tree,
        }
    }

    /// A walk from one leaf through others that ends at `last` is a round trip less the way back.
    fn bound(
        &self,
        place: usize,
        left: Items,
        from_here: impl Fn(usize) -> i64,
        after: &[i64],
    ) -> i64 {
        let among = |goals: Items| {
            self.order
                .iter()
                .copied()
                .filter(move |goal| goals >> goal & 1 == 1)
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

struct SpanningTree {
    apart: Vec<Vec<i64>>,
    penalty: Vec<i64>,
    /// The bound for each set of goals, all but the way into it.
    known: FxHashMap<Items, i64>,
}

impl SpanningTree {
    /// The penalties that give the best bound at the start, and that bound.
    fn new(apart: Vec<Vec<i64>>, depth: &[i64], after: &[i64]) -> (Self, i64) {
        let count = apart.len();
        let mut tree = Self {
            apart,
            penalty: vec![0; count],
            known: FxHashMap::default(),
        };
        let (all, mut best) = ((1 << count) - 1, (0, tree.penalty.clone()));
        let mut stride = (tree.inside(all, after, |_| {}) / count.max(1) as i64) as f64 / 4.0;
        for _ in 0..PENALTY_ROUNDS.min(count * count) {
            let mut excess = vec![-2; count];
            let (way_in, first) = tree.nearest(all, |goal| depth[goal]);
            excess[first] += 1;
            let bound = way_in + tree.inside(all, after, |goal| excess[goal] += 1);
            if bound > best.0 {
                best = (bound, tree.penalty.clone());
            }
            if excess.iter().all(|&links| links == 0) {
                break;
            }
            tree.penalty
                .iter_mut()
                .zip(excess)
                .for_each(|(penalty, excess)| *penalty += stride as i64 * excess);
            stride *= 0.98;
        }
        tree.penalty = best.1;
        (tree, best.0 / SCALE)
    }

    fn nearest(&self, goals: Items, steps: impl Fn(usize) -> i64) -> (i64, usize) {
        members(goals)
            .map(|goal| (steps(goal) * SCALE + self.penalty[goal], goal))
            .min()
            .unwrap_or((0, 0))
    }

    /// The cheapest tree on `goals` and way out of it. `link` hears of each end of each link.
    fn inside(&self, goals: Items, after: &[i64], mut link: impl FnMut(usize)) -> i64 {
        let mut waiting: Vec<(i64, usize, usize)> =
            members(goals).map(|goal| (i64::MAX, goal, goal)).collect();
        let Some((_, mut newest, _)) = waiting.pop() else {
            return 0;
        };
        let (mut total, last) = self.nearest(goals, |goal| after[goal]);
        link(last);
        while !waiting.is_empty() {
            let (apart, mut cheapest) = (&self.apart[newest], (i64::MAX, 0));
            for (index, (cost, goal, parent)) in waiting.iter_mut().enumerate() {
                let direct = apart[*goal] * SCALE + self.penalty[newest] + self.penalty[*goal];
                (*cost, *parent) = if direct < *cost {
                    (direct, newest)
                } else {
                    (*cost, *parent)
                };
                cheapest = if *cost < cheapest.0 {
                    (*cost, index)
                } else {
                    cheapest
                };
            }
            let (cost, goal, parent) = waiting.swap_remove(cheapest.1);
            [goal, parent].into_iter().for_each(&mut link);
            (total, newest) = (total + cost, goal);
        }
        total
            - members(goals)
                .map(|goal| 2 * self.penalty[goal])
                .sum::<i64>()
    }

    fn bound(&mut self, left: Items, from_here: impl Fn(usize) -> i64, after: &[i64]) -> i64 {
        let inside = self.known.get(&left).copied().unwrap_or_else(|| {
            let inside = self.inside(left, after, |_| {});
            self.known.insert(left, inside);
            inside
        });
        (inside + self.nearest(left, from_here).0 + SCALE - 1) / SCALE
    }
}
