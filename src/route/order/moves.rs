//! The states of the search for an order, and the moves between them.
//!
//! A move goes to the next place where something changes, through any that change nothing:
//!
//! ```text
//!   b . @ . a . A . c     from @ the moves are to a and to b;
//!                         from a they are to b, through @, and to c, through the door
//! ```

use std::collections::BinaryHeap;

use super::network::{FAR, Network, Waiting};
use super::task::{Items, START, Task};

/// Where the walker is, and all that matters of how it got there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// The items, in halves, since a `u128` would be padded.
    held: [u64; 2],
    place: u32,
    stage: u32,
}

impl State {
    pub(super) fn at_start(task: &Task) -> Self {
        let empty_handed = Self {
            held: [0; 2],
            place: START as u32,
            stage: 0,
        };
        empty_handed.arrive(task, START)
    }

    pub(super) fn held(self) -> Items {
        Items::from(self.held[0]) | Items::from(self.held[1]) << u64::BITS
    }

    pub(super) fn place(self) -> usize {
        self.place as usize
    }

    /// The ordered stops done, and one more once a round trip has passed the exit.
    pub(super) fn stage(self) -> usize {
        self.stage as usize
    }

    /// What becomes of this state on stepping onto `place`.
    fn arrive(self, task: &Task, place: usize) -> Self {
        let held = self.held() | task.places[place].gives;
        let mut stage = self.stage();
        while task.stops.get(stage) == Some(&place) {
            stage += 1;
        }
        if task.places[place].is_exit && stage == task.stops.len() && task.is_content_with(held) {
            stage += 1;
        }
        Self {
            held: [held as u64, (held >> u64::BITS) as u64],
            place: place as u32,
            stage: stage as u32,
        }
    }

    /// Whether nothing is left but to walk to where the route ends.
    fn is_done(self, task: &Task) -> bool {
        let last_stage = task.stops.len() + usize::from(task.has_exit && task.round_trip);
        task.is_content_with(self.held()) && self.stage() == last_stage
    }
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) to: State,
    pub(super) steps: u64,
}

/// What can follow a state.
pub(super) struct Expansion<'a> {
    pub(super) moves: &'a [Move],
    /// The steps to the end of the route, or [`FAR`] if something else must be done first.
    pub(super) to_end: u64,
    /// The work that finding these took.
    pub(super) ticks: usize,
}

/// Dijkstra's search over the network, with buffers that are reused from state to state.
pub(super) struct MoveFinder<'a> {
    task: &'a Task<'a>,
    network: &'a Network,
    steps_to: Vec<u64>,
    waiting: BinaryHeap<Waiting>,
    moves: Vec<Move>,
}

impl<'a> MoveFinder<'a> {
    pub(super) fn new(task: &'a Task, network: &'a Network) -> Self {
        Self {
            task,
            network,
            steps_to: vec![FAR; task.places.len()],
            waiting: BinaryHeap::new(),
            moves: Vec::new(),
        }
    }

    pub(super) fn expand(&mut self, state: State) -> Expansion<'_> {
        const PLACES_CLEARED_A_TICK: usize = 8;
        let task = self.task;
        let held = state.held();
        let is_done = state.is_done(task);
        let ends_anywhere = !task.has_exit && !task.round_trip;
        let mut to_end = if is_done && ends_anywhere { 0 } else { FAR };
        let mut ticks = self.steps_to.len() / PLACES_CLEARED_A_TICK;

        self.moves.clear();
        self.steps_to.fill(FAR);
        self.steps_to[state.place()] = 0;
        self.waiting.push(Waiting::new(0, state.place()));
        while let Some(nearest) = self.waiting.pop() {
            let steps = nearest.steps();
            let place = nearest.place();
            if steps > self.steps_to[place] || steps >= to_end {
                continue;
            }
            let next = state.arrive(task, place);
            if next.held != state.held || next.stage != state.stage {
                self.moves.push(Move { to: next, steps });
                continue;
            }
            if is_done && task.ends_at_exit() {
                to_end = to_end.min(steps + self.network.to_exit[place]);
            } else if is_done && place == START {
                to_end = steps;
            }
            ticks += self.network.ticks_at(place);
            for link in &self.network.links[place] {
                let steps = steps + link.steps;
                if steps < self.steps_to[link.to] && task.places[link.to].opens_with(held) {
                    self.steps_to[link.to] = steps;
                    self.waiting.push(Waiting::new(steps, link.to));
                }
            }
        }
        Expansion {
            moves: &self.moves,
            to_end,
            ticks,
        }
    }
}
