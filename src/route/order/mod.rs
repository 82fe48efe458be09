//! The best order in which to take keys and visit stops: A* over (place, items held, stops done).
//!
//! A move goes to the next place where something changes, through any that change nothing. Now and
//! then a greedy dive finishes the most promising route, which gives an answer to fall back on and
//! a length that no other state needs to reach.

mod estimate;
mod network;
mod obstacle;
mod task;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Router;
use crate::budget::{Budget, Meter};
use crate::{Answer, Cell, GaveUp, Path, Progress};
use estimate::Estimate;
use network::{FAR, Network};
use task::Items;
pub(super) use task::Task;

const EXPANSIONS_BETWEEN_DIVES: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// The items, in halves, since a `u128` would be padded.
    held: [u64; 2],
    place: u32,
    /// The ordered stops done, and one more once a round trip has passed the exit.
    stage: u32,
}

impl State {
    fn held(self) -> Items {
        Items::from(self.held[0]) | Items::from(self.held[1]) << 64
    }
}

struct Node {
    state: State,
    steps: u64,
    parent: u32,
    is_stale: bool,
}

pub(super) fn best(task: &Task, budget: &Budget) -> Answer<Path> {
    let meter = &mut budget.meter();
    let network = match Network::survey(task, meter) {
        Ok(network) if network.is_winnable(task, 0) => network,
        Ok(network) => return Answer::Impossible(obstacle::find(task, &network)),
        Err(cause) => return Answer::gave_up(cause),
    };
    let estimate = match Estimate::new(task, &network, meter) {
        Ok(estimate) => estimate,
        Err(cause) => return Answer::gave_up(cause),
    };
    let (near, waiting, moves) = (vec![FAR; task.places.len()], BinaryHeap::new(), Vec::new());
    let mut search = Search {
        task,
        network: &network,
        estimate,
        best: (FAR, Vec::new()),
        near,
        waiting,
        moves,
    };
    let ending = search.run(meter);
    let path = (search.best.0 < FAR)
        .then(|| walk(task, &search.best.1))
        .flatten();
    match (ending, path) {
        (Ok(()), Some(path)) => Answer::Found(path),
        (ending, best) => Answer::Unknown {
            cause: ending.err().unwrap_or(GaveUp::Defect),
            best,
        },
    }
}

struct Search<'a> {
    task: &'a Task<'a>,
    network: &'a Network,
    estimate: Estimate,
    /// The steps and states of the best whole route so far.
    best: (u64, Vec<State>),
    near: Vec<u64>,
    waiting: BinaryHeap<Reverse<(u64, u32)>>,
    moves: Vec<(State, u64)>,
}

impl Search<'_> {
    fn run(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let first = self.arrive(
            State {
                held: [0; 2],
                place: 0,
                stage: 0,
            },
            0,
        );
        let mut nodes = vec![Node {
            state: first,
            steps: 0,
            parent: 0,
            is_stale: false,
        }];
        let mut node_of = FxHashMap::from_iter([(first, 0)]);
        // Of equal estimates the newest comes first, which is the deepest.
        let mut open = BinaryHeap::from([(Reverse(0), 0_u32)]);
        let (mut memory, mut expansions) = (meter.budget.reserve(0)?, 0_usize);
        while let Some((Reverse(least), index)) = open
            .pop()
            .filter(|&(Reverse(least), _)| least < self.best.0)
        {
            let Node {
                state,
                steps,
                is_stale: false,
                ..
            } = nodes[index as usize]
            else {
                continue;
            };
            let trail = || {
                let indices = std::iter::successors(Some(index), |&at| {
                    (at > 0).then(|| nodes[at as usize].parent)
                });
                let mut states: Vec<State> = indices.map(|at| nodes[at as usize].state).collect();
                states.reverse();
                states
            };
            if expansions.is_multiple_of(EXPANSIONS_BETWEEN_DIVES) {
                self.dive(trail(), steps, meter)?;
                meter.budget.report(Progress {
                    best: Some(self.best.0),
                    bound: Some(least),
                });
            }
            expansions += 1;
            let to_end = self.expand(state, meter)?;
            if steps + to_end < self.best.0 {
                self.best = (steps + to_end, trail());
            }
            // A table that doubles holds its old and its new self for a moment.
            let room = |used: usize, capacity: usize| {
                if used + self.moves.len() > capacity {
                    3 * capacity
                } else {
                    capacity
                }
            };
            let tables = nodes.capacity() * size_of::<Node>()
                + open.capacity() * 16
                + room(node_of.len(), node_of.capacity()) * 38;
            memory.resize(
                (if nodes.len() < 1 << 31 {
                    tables + 2 * self.estimate.bytes()
                } else {
                    usize::MAX
                }) as u64,
            )?;
            for &(next, more) in &self.moves {
                let (steps, entry) = (steps + more, node_of.entry(next));
                if let Entry::Occupied(known) = &entry
                    && nodes[*known.get() as usize].steps <= steps
                {
                    continue;
                }
                let least = steps
                    + self.estimate.steps_left(
                        next.place as usize,
                        next.held(),
                        next.stage as usize,
                    );
                if least < self.best.0 {
                    if let Entry::Occupied(known) = &entry {
                        nodes[*known.get() as usize].is_stale = true;
                    }
                    entry.insert_entry(nodes.len() as u32);
                    open.push((Reverse(least), nodes.len() as u32));
                    nodes.push(Node {
                        state: next,
                        steps,
                        parent: index,
                        is_stale: false,
                    });
                }
            }
        }
        Ok(())
    }

    /// Finishes `trail` by always taking the move with the best estimate.
    fn dive(
        &mut self,
        mut trail: Vec<State>,
        mut steps: u64,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        while let Some(&state) = trail.last() {
            let to_end = self.expand(state, meter)?;
            if steps + to_end < self.best.0 {
                self.best = (steps + to_end, trail.clone());
            }
            // Favouring near moves keeps a dive from leaving goals behind.
            let promise = |&&(next, more): &&(State, u64)| {
                4 * more
                    + 3 * self.estimate.steps_left(
                        next.place as usize,
                        next.held(),
                        next.stage as usize,
                    )
            };
            let Some(&(next, more)) = self.moves.iter().min_by_key(promise) else {
                break;
            };
            trail.push(next);
            steps += more;
        }
        Ok(())
    }

    /// What becomes of `state` on stepping onto `place`.
    fn arrive(&self, state: State, place: usize) -> State {
        let (task, mut stage) = (self.task, state.stage as usize);
        let held = state.held() | task.places[place].gives;
        while task.stops.get(stage) == Some(&place) {
            stage += 1;
        }
        stage += usize::from(
            task.places[place].is_exit && stage == task.stops.len() && task.wanted & !held == 0,
        );
        State {
            held: [held as u64, (held >> 64) as u64],
            place: place as u32,
            stage: stage as u32,
        }
    }

    /// Lists the moves from `state`, and returns the steps to the end if nothing else is left to do.
    fn expand(&mut self, state: State, meter: &mut Meter) -> Result<u64, GaveUp> {
        let (task, held) = (self.task, state.held());
        let last_stage = task.stops.len() + usize::from(task.has_exit && task.round_trip);
        let is_done = task.wanted & !held == 0 && state.stage as usize == last_stage;
        let mut to_end = if is_done && !task.has_exit && !task.round_trip {
            0
        } else {
            FAR
        };
        let mut ticks = self.near.len() / 8;
        self.moves.clear();
        self.near.fill(FAR);
        self.near[state.place as usize] = 0;
        self.waiting.push(Reverse((0, state.place)));
        while let Some(Reverse((steps, place))) = self.waiting.pop() {
            let place = place as usize;
            if steps > self.near[place] || steps >= to_end {
                continue;
            }
            let next = self.arrive(state, place);
            if (next.held, next.stage) != (state.held, state.stage) {
                self.moves.push((next, steps));
                continue;
            }
            if is_done && task.ends_at_exit() {
                to_end = to_end.min(steps + self.network.to_exit[place]);
            } else if is_done && place == 0 {
                to_end = steps;
            }
            ticks += 8 + self.network.links[place].len();
            for &(further, more) in &self.network.links[place] {
                if steps + more < self.near[further] && task.places[further].needs & !held == 0 {
                    self.near[further] = steps + more;
                    self.waiting.push(Reverse((steps + more, further as u32)));
                }
            }
        }
        meter.tick(ticks + self.moves.len() * (16 + self.estimate.ticks()))?;
        Ok(to_end)
    }
}

/// The route through `states`, each leg the shortest past the doors that are open by then.
fn walk(task: &Task, states: &[State]) -> Option<Path> {
    let (mut grid, start, mut moves) = (task.maze.grid().clone(), task.maze.start(), Vec::new());
    let cell = |state: &State| task.places[state.place as usize].cell;
    for (index, state) in states.iter().enumerate() {
        let targets: Vec<Cell> = match states.get(index + 1) {
            Some(next) => vec![cell(next)],
            None if task.round_trip => vec![start],
            None if task.has_exit => task.maze.exits().collect(),
            None => break,
        };
        task.places
            .iter()
            .for_each(|place| grid.set_floor(place.cell, place.needs & !state.held() == 0));
        let targets: Vec<Cell> = targets
            .into_iter()
            .filter(|&target| grid.is_floor(target))
            .collect();
        Router::new(&grid).extend_to_nearest(cell(state), &targets, &mut moves)?;
    }
    Some(Path::new(start, moves))
}
