//! Lower bounds on the steps that are left, with every door taken to be open.
//!
//! The goals are the items wanted and the keys without which the task cannot be done. Four
//! bounds apply, and the largest counts:
//!
//! - the way through the remaining ordered stops to the end;
//! - the way to the end through the one goal that makes it longest;
//! - a [`tree_walk`], which is exact in a maze without loops;
//! - a [`spanning_tree`], which is close in open ground.

mod spanning_tree;
mod tree_walk;

use super::moves::State;
use super::network::{FAR, Network};
use super::task::{Items, LETTERS, START, Task, contains, members};
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use spanning_tree::SpanningTree;
use tree_walk::TreeWalk;

/// The tables of steps from each place that are held besides those for goals and stops.
const SPARE_TABLES: usize = 4;

pub(super) struct Estimate {
    /// The item of each goal. Sets of goals use the order of this list, not that of the items.
    goals: Vec<usize>,
    /// For each goal, the steps from each place.
    from_place: Vec<Vec<u64>>,
    /// For each [stage](State::stage), the steps from each place to the end.
    to_end: Vec<Vec<u64>>,
    /// For each goal, the steps from it to the end.
    after: Vec<i64>,
    walk: TreeWalk,
    /// It is dear, so it is kept only if it beats the other bounds at the start.
    span: Option<SpanningTree>,
    _memory: Reservation,
}

impl Estimate {
    pub(super) fn new(task: &Task, network: &Network, meter: &mut Meter) -> Result<Self, GaveUp> {
        let goals = goals(task, network);
        let tables = 2 * goals.len() + task.stops.len() + SPARE_TABLES;
        let bytes = bytes_of::<u64>(task.places.len()).saturating_mul(tables as u64);
        let memory = meter.budget.reserve(bytes)?;

        let home = network.distances([(START, 0)], meter)?;
        let to_end = steps_to_end(task, network, &home, meter)?;
        let mut holders: Vec<Vec<usize>> = Vec::new();
        let mut from_place = Vec::new();
        for &item in &goals {
            let mut places: Vec<usize> = task.holders(item).collect();
            places.retain(|&place| home[place] < FAR);
            from_place.push(network.distances(places.iter().map(|&place| (place, 0)), meter)?);
            holders.push(places);
        }

        // A goal with several places is as near as the nearest of them.
        let at_each_goal = |steps: &Vec<u64>| -> Vec<i64> {
            let nearest = |places: &Vec<usize>| places.iter().map(|&place| steps[place]).min();
            holders
                .iter()
                .map(|places| nearest(places).unwrap_or(0) as i64)
                .collect()
        };
        let after = at_each_goal(&to_end[task.stops.len()]);
        let apart: Vec<Vec<i64>> = from_place.iter().map(at_each_goal).collect();
        let depth: Vec<i64> = from_place.iter().map(|steps| steps[START] as i64).collect();

        let walk = TreeWalk::new(&holders, &apart, &depth);
        let span = SpanningTree::new(apart, &depth, &after);
        let mut estimate = Self {
            goals,
            from_place,
            to_end,
            after,
            walk,
            span: None,
            _memory: memory,
        };
        if span.bound_at_start > estimate.bound(START, task.places[START].gives, 0) as i64 {
            estimate.span = Some(span);
        }
        Ok(estimate)
    }

    /// The bytes that grow with the search, and that the search must reserve.
    pub(super) fn bytes(&self) -> u64 {
        self.span.as_ref().map_or(0, SpanningTree::bytes)
    }

    /// The work of one call of [`Self::steps_left`], at most.
    pub(super) fn ticks(&self) -> usize {
        const PAIRS_A_TICK: usize = 4;
        let goals = self.goals.len();
        match self.span {
            Some(_) => goals * (goals / PAIRS_A_TICK + 1),
            None => goals,
        }
    }

    /// No route from `state` to the end has fewer steps.
    pub(super) fn steps_left(&mut self, state: State) -> u64 {
        self.bound(state.place(), state.held(), state.stage())
    }

    fn bound(&mut self, place: usize, held: Items, stage: usize) -> u64 {
        let mut left: Items = 0;
        for (goal, &item) in self.goals.iter().enumerate() {
            left |= Items::from(!contains(held, item)) << goal;
        }
        let from_here = |goal: usize| self.from_place[goal][place] as i64;
        let by_farthest = members(left)
            .map(|goal| from_here(goal) + self.after[goal])
            .max()
            .unwrap_or(0);
        let by_walk = self.walk.bound(place, left, from_here, &self.after);
        let by_span = match &mut self.span {
            Some(span) if left != 0 => span.bound(left, from_here, &self.after),
            _ => 0,
        };
        self.to_end[stage][place].max(by_farthest.max(by_walk).max(by_span) as u64)
    }
}

/// The items that every route must pick up after its start.
fn goals(task: &Task, network: &Network) -> Vec<usize> {
    let doors = task
        .places
        .iter()
        .fold(0, |doors, place| doors | place.needs);
    let is_needed = |&item: &usize| {
        contains(task.wanted, item) || item < LETTERS && !network.is_winnable(task, 1 << item)
    };
    members((task.wanted | doors) & !task.places[START].gives)
        .filter(is_needed)
        .collect()
}

/// For each stage, the steps from each place to the end. `home` has the steps to the start.
fn steps_to_end(
    task: &Task,
    network: &Network,
    home: &[u64],
    meter: &mut Meter,
) -> Result<Vec<Vec<u64>>, GaveUp> {
    // Each stage rests on the next, so they are built from the last to the first.
    let last = if task.round_trip {
        home.to_vec()
    } else if task.has_exit {
        network.distances(network.to_exit.iter().copied().enumerate(), meter)?
    } else {
        vec![0; home.len()]
    };
    let mut stages = vec![last];
    if task.round_trip && task.has_exit {
        let exits = (0..home.len()).filter(|&place| task.places[place].is_exit);
        stages.push(network.distances(exits.map(|exit| (exit, home[exit])), meter)?);
    }
    for &stop in task.stops.iter().rev() {
        let rest = stages[stages.len() - 1][stop];
        stages.push(network.distances([(stop, rest)], meter)?);
    }
    stages.reverse();
    Ok(stages)
}
