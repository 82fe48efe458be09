//! One pass of the frontier over all the vertices, which can be paused anywhere.
//!
//! Each step makes the next layer from every move of every state in the current one. After the
//! last step only the finished state can be left, and it carries the answer. A state has a length
//! only if a state of the layer before gave it, so with the layers kept, a path of that length can
//! be followed back to the beginning.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::layer::{Layer, Payload, StateIndex, ValueLayout};
use super::plan::Plan;
use super::reach::Outlook;
use super::state::Frontier;
use super::step::{EdgeChoice, Step};
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};
use crate::exact::reduce::trail::Trail;
use crate::exact::schedule::findings::{SearchGoal, Shared};

/// The most states, and about the most ticks, between looks at the meter and the memory.
const STATES_AT_ONCE: usize = 256;
const TICKS_AT_ONCE: usize = 1 << 16;
/// What a state costs, what each word of its value adds, and what a table beyond the cache adds.
const TICKS_A_STATE: usize = 12;
const TICKS_A_WORD: usize = 2;
const TICKS_A_CACHE_MISS: usize = 24;
const LARGEST_CACHED_TABLE: usize = 1 << 18;
/// What it costs to work out the cells that a state still needs.
const TICKS_A_BOUND: usize = 24;

/// The layers before the current one.
struct History<State> {
    layers: Vec<Layer<State>>,
    bytes: u64,
}

pub(super) struct Pass<State> {
    /// The cells that a path must have.
    cells: RangeInclusive<u32>,
    tally: Payload,
    /// It is kept while a path is wanted and there is room.
    history: Option<History<State>>,
    reach: Option<Outlook>,
    /// What that takes, or 0 if it is of no use. It is made only once there is room.
    reach_bytes: u64,
    steps_done: usize,
    /// The states of the current layer whose moves are in the next.
    states_done: usize,
    current: Layer<State>,
    next: Layer<State>,
    /// Finds the states of the next layer.
    table: StateIndex,
}

impl<State: Frontier> Pass<State> {
    pub(super) fn new(plan: &Plan, goal: SearchGoal, lengths: RangeInclusive<u32>) -> Self {
        match goal {
            SearchGoal::Count { steps, .. } => {
                Self::counting(plan, lengths, steps.is_some(), false)
            }
            SearchGoal::Longest => Self::carrying(Payload::MostCells, plan, lengths, true),
            SearchGoal::Exactly(_) => Self::carrying(Payload::Lengths, plan, lengths, true),
            SearchGoal::Lengths => Self::carrying(Payload::Lengths, plan, lengths, false),
        }
    }

    pub(super) fn counting(
        plan: &Plan,
        lengths: RangeInclusive<u32>,
        by_length: bool,
        keeps_layers: bool,
    ) -> Self {
        let stride_bits = u32::from(!plan.has_free_end());
        let tally = if by_length {
            Payload::PathsByLength { stride_bits }
        } else {
            Payload::Paths
        };
        Self::carrying(tally, plan, lengths, keeps_layers)
    }

    fn carrying(
        tally: Payload,
        plan: &Plan,
        lengths: RangeInclusive<u32>,
        keeps_layers: bool,
    ) -> Self {
        // A path through every cell takes all that are left, however few it needs.
        let is_cover = lengths.end() + plan.cells_over_steps >= plan.cells;
        let needs_reach =
            matches!(tally, Payload::PathsByLength { .. }) && !plan.has_free_end() && !is_cover;
        let mut pass = Self {
            cells: lengths.start() + plan.cells_over_steps..=lengths.end() + plan.cells_over_steps,
            tally,
            history: keeps_layers.then(|| History {
                layers: Vec::new(),
                bytes: 0,
            }),
            reach: None,
            reach_bytes: if needs_reach { Outlook::bytes(plan) } else { 0 },
            steps_done: 0,
            states_done: 0,
            current: Layer::first(tally),
            next: Layer::first(tally),
            table: StateIndex::new(),
        };
        pass.begin_step(plan);
        pass
    }

    pub(super) fn steps_done(&self) -> usize {
        self.steps_done
    }

    /// Those before the current one, if they are kept.
    pub(super) fn layers(&self) -> Option<&[Layer<State>]> {
        Some(&self.history.as_ref()?.layers)
    }

    pub(super) fn last_layer(&self) -> &Layer<State> {
        &self.current
    }

    pub(super) fn is_finished(&self, plan: &Plan) -> bool {
        self.steps_done == plan.steps.len()
    }

    /// Asks `reserve` for the bytes that it needs, and does without the history if it must: the
    /// lengths are still worth having, and another technique may find the path.
    pub(super) fn make_room(&mut self, mut reserve: impl FnMut(u64) -> bool) -> Result<(), GaveUp> {
        // The table is counted as if it had just been doubled.
        let table_bytes = 2 * bytes_of::<u32>(self.table.capacity());
        let working = self.current.bytes() + self.next.bytes() + table_bytes + self.reach_bytes;
        if let Some(history) = &self.history
            && reserve(working + history.bytes + self.current.bytes())
        {
            return Ok(());
        }
        self.history = None;
        if reserve(working) {
            Ok(())
        } else {
            Err(GaveUp::MemoryLimit)
        }
    }

    fn begin_step(&mut self, plan: &Plan) {
        let Some(step) = plan.steps.get(self.steps_done) else {
            return;
        };
        // A piece with fewer cells would fall short even if it took every cell that is left.
        let cells_left = plan.cells - step.cells_so_far;
        let least = self.cells.start().saturating_sub(cells_left);
        let most = step.cells_so_far.min(*self.cells.end());
        let shape = ValueLayout::after(&self.current, self.tally, least..=most);
        self.next.reset(shape, self.current.len(), &mut self.table);
    }

    /// Makes the moves of a few more states.
    pub(super) fn work(&mut self, plan: &Plan, meter: &mut Meter) -> Result<(), GaveUp> {
        if self.reach.is_none() && self.reach_bytes > 0 {
            self.reach = Some(Outlook::new(plan, meter)?);
        }
        let step = &plan.steps[self.steps_done];
        let mut ticks_each = TICKS_A_STATE;
        if self.table.len() > LARGEST_CACHED_TABLE {
            ticks_each += TICKS_A_CACHE_MISS;
        }
        if self.reach.is_some() {
            ticks_each += TICKS_A_BOUND;
        }
        let end = self.current.len().min(self.states_done + STATES_AT_ONCE);
        let mut ticks = 8;
        while self.states_done < end && ticks < TICKS_AT_ONCE {
            let index = self.states_done;
            self.states_done += 1;
            ticks += ticks_each + TICKS_A_WORD * self.current.words(index);
            if !self.can_finish(index) {
                continue;
            }
            self.current.states[index].each_move(step, |state, choice| {
                let cells = step.cells_taken(choice);
                self.next
                    .add(state, &self.current, index, cells, &mut self.table);
            });
        }
        meter.tick(ticks)?;
        if self.states_done == self.current.len() {
            self.end_step(plan);
        }
        Ok(())
    }

    /// Drops the partial paths to the state at `index` that are too long to finish in time, and
    /// tells whether any are left.
    #[inline(always)]
    fn can_finish(&mut self, index: usize) -> bool {
        let Some(reach) = &self.reach else {
            return true;
        };
        let needed = reach.cells_needed(self.current.states[index].pieces(), self.steps_done);
        let most = self.cells.end().checked_sub(needed);
        most.is_some_and(|most| self.current.trim(index, most))
    }

    fn end_step(&mut self, plan: &Plan) {
        if let Some(history) = &mut self.history {
            history.bytes += self.current.bytes();
            history.layers.push(self.current.clone());
        }
        std::mem::swap(&mut self.current, &mut self.next);
        self.steps_done += 1;
        self.states_done = 0;
        self.begin_step(plan);
    }

    /// The paths that a finished count has found.
    pub(super) fn count(&self) -> BigUint {
        self.current.count()
    }

    /// Tells `shared` what the finished pass has found.
    pub(super) fn report(
        &self,
        plan: &Plan,
        shared: &Shared,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        if self.tally.is_count() {
            shared.lock().count = Some(self.count());
            return Ok(());
        }
        // The last layer holds the finished state, or nothing.
        let is_possible = |&cells: &u32| self.current.len() > 0 && self.current.has_cells(0, cells);
        let possible: Vec<u32> = self.cells.clone().filter(is_possible).collect();
        let steps = |cells: u32| cells - plan.cells_over_steps;
        let mut findings = shared.lock();
        for &cells in &possible {
            findings.allow(steps(cells));
        }
        let unknown_up_to = possible.last().filter(|_| self.tally == Payload::MostCells);
        let least = *unknown_up_to.unwrap_or(self.cells.start());
        findings.exhaust(steps(least)..=steps(*self.cells.end()));
        drop(findings);
        if let Some(&cells) = possible.last()
            && let Some(history) = &self.history
        {
            let trail = history.trace(plan, cells, meter)?;
            shared.lock().offer(trail);
        }
        Ok(())
    }
}

impl<State: Frontier> History<State> {
    /// Follows the layers back from the finished state, for a path of `cells` cells.
    fn trace(&self, plan: &Plan, mut cells: u32, meter: &mut Meter) -> Result<Trail, GaveUp> {
        let mut trail = Trail {
            steps: cells - plan.cells_over_steps,
            ..Trail::default()
        };
        let mut state = State::EMPTY;
        for (layer, step) in self.layers.iter().zip(&plan.steps).rev() {
            let (before, choice) = move_into(state, cells, layer, step, meter)?;
            trail.edges.extend(step.edges_opened(choice));
            cells -= step.cells_taken(choice);
            state = before;
        }
        Ok(trail)
    }
}

/// A state of `layer`, and its move, which lead to `target` with `cells` cells.
fn move_into<State: Frontier>(
    target: State,
    cells: u32,
    layer: &Layer<State>,
    step: &Step,
    meter: &mut Meter,
) -> Result<(State, EdgeChoice), GaveUp> {
    for (index, &before) in layer.states.iter().enumerate() {
        meter.tick(4)?;
        let mut found = None;
        before.each_move(step, |state, choice| {
            if state == target
                && let Some(earlier) = cells.checked_sub(step.cells_taken(choice))
                && layer.has_cells(index, earlier)
            {
                found = Some(choice);
            }
        });
        if let Some(choice) = found {
            return Ok((before, choice));
        }
    }
    // Some move put that length there.
    Err(GaveUp::Defect)
}
