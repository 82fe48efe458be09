//! A frontier sweeps over the vertices, keeping every way in which a path can cross it
//! ("plug" dynamic programming, as in D. Knuth's SIMPATH).
//!
//! Two partial paths that use the same frontier edges, joined up in the same way, have the same
//! futures. So one state stands for both, and carries their lengths as bits, or their number. A
//! state is dropped only if it closes a cycle, strands a piece, or has no length left that the
//! remaining cells could bring into range. The result is therefore complete.
//!
//! The states grow exponentially with the frontier's width, so the order decides the cost.

mod layer;
mod order;
mod state;

use std::ops::RangeInclusive;

use self::layer::{Layer, Shape, Tally};
use self::order::Plan;
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::graph::{Graph, Trail};
use crate::exact::schedule::findings::{Goal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};
use crate::random::Random;

/// States worked on between looks at the meter and the memory.
const STATES_AT_ONCE: usize = 256;

pub(crate) struct Sweep<'a> {
    graph: &'a Graph,
    random: Random,
    plan: Option<Plan>,
    plans_tried: usize,
    run: Option<Run>,
    memory: Reservation,
}

/// One pass over the vertices.
struct Run {
    /// The cells that a path must have.
    cells: RangeInclusive<u32>,
    tally: Tally,
    /// The layers before the current one, while a path is wanted and there is room for them.
    history: Option<Vec<Layer>>,
    history_bytes: usize,
    step: usize,
    done: usize,
    current: Layer,
    next: Layer,
    table: Vec<u32>,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(graph: &'a Graph, seed: u64, meter: &mut Meter) -> Result<Self, GaveUp> {
        let memory = meter.budget.reserve(Plan::bytes(graph) as u64)?;
        Ok(Self {
            graph,
            random: Random::new(seed),
            plan: None,
            plans_tried: 0,
            run: None,
            memory,
        })
    }

    /// Tries one more order, and says whether the best so far is worth running.
    fn look_for_plan(&mut self, meter: &mut Meter) -> Result<bool, GaveUp> {
        let plan = Plan::new(self.graph, self.plans_tried, &mut self.random, meter)?;
        self.plans_tried += 1;
        self.plan = self
            .plan
            .take()
            .into_iter()
            .chain(plan)
            .min_by(|one, other| one.cost.total_cmp(&other.cost));
        let spent =
            (self.plans_tried * self.graph.vertices.len()) as f64 * order::TICKS_A_VERTEX as f64;
        Ok(self
            .plan
            .as_ref()
            .is_some_and(|plan| plan.cost < 4.0 * spent || self.plans_tried >= order::MOST_TRIES))
    }
}

impl Run {
    fn new(plan: &Plan, goal: Goal, lengths: RangeInclusive<u32>) -> Self {
        let tally = match goal {
            Goal::Count { steps: None, .. } => Tally::Paths,
            Goal::Count { .. } => Tally::PathsByLength,
            _ => Tally::Lengths,
        };
        let history = matches!(goal, Goal::Exactly(_) | Goal::Longest).then(Vec::new);
        let (cells, current) = (lengths.start() + 1..=lengths.end() + 1, Layer::first(tally));
        let next = Layer::first(tally);
        let mut run = Self {
            cells,
            tally,
            history,
            history_bytes: 0,
            step: 0,
            done: 0,
            current,
            next,
            table: Vec::new(),
        };
        run.begin_step(plan);
        run
    }

    fn begin_step(&mut self, plan: &Plan) {
        let Some(step) = plan.steps.get(self.step) else {
            return;
        };
        let least = self
            .cells
            .start()
            .saturating_sub(plan.cells - step.cells_so_far);
        let shape = Shape::after(
            &self.current,
            self.tally,
            least..=step.cells_so_far.min(*self.cells.end()),
        );
        self.next.reset(shape, self.current.len(), &mut self.table);
    }

    fn work(&mut self, plan: &Plan, meter: &mut Meter) -> Result<(), GaveUp> {
        let (step, end) = (
            &plan.steps[self.step],
            self.current.len().min(self.done + STATES_AT_ONCE),
        );
        let per_state =
            12 + 2 * self.next.shape.words + if self.table.len() > 1 << 18 { 24 } else { 0 };
        let end = end.min(self.done + 1 + (1 << 16) / per_state);
        for index in self.done..end {
            step.each_move(self.current.states[index], |state, choice| {
                self.next.add(
                    state,
                    (&self.current, index),
                    step.cells_taken(choice),
                    &mut self.table,
                );
            });
        }
        meter.tick(8 + (end - self.done) * per_state)?;
        self.done = end;
        if end == self.current.len() {
            std::mem::swap(&mut self.current, &mut self.next);
            if let Some(history) = &mut self.history {
                self.history_bytes += self.next.bytes();
                history.push(self.next.clone());
            }
            (self.step, self.done) = (self.step + 1, 0);
            self.begin_step(plan);
        }
        Ok(())
    }

    /// Follows the history back from the finished state, for a path of `cells` cells.
    fn trace(
        &self,
        plan: &Plan,
        mut cells: u32,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, GaveUp> {
        let (Some(history), mut target, mut edges) = (&self.history, 0, Vec::new()) else {
            return Ok(None);
        };
        for (layer, step) in history.iter().zip(&plan.steps).rev() {
            let mut found = None;
            for (index, &before) in layer.states.iter().enumerate() {
                meter.tick(4)?;
                step.each_move(before, |state, choice| {
                    let earlier = cells.checked_sub(step.cells_taken(choice));
                    if state == target
                        && earlier.is_some_and(|earlier| layer.has_cells(index, earlier))
                    {
                        found = Some((before, choice));
                    }
                });
                if found.is_some() {
                    break;
                }
            }
            let (before, choice) = found.ok_or(GaveUp::Defect)?;
            (target, cells) = (before, cells - step.cells_taken(choice));
            edges.extend(step.edges_opened(choice));
        }
        Ok(Some(edges))
    }

    fn report(&self, plan: &Plan, shared: &Shared, meter: &mut Meter) -> Result<(), GaveUp> {
        if self.tally != Tally::Lengths {
            shared.lock().count = Some(self.current.count());
            return Ok(());
        }
        let possible: Vec<u32> = self
            .cells
            .clone()
            .filter(|&cells| self.current.len() > 0 && self.current.has_cells(0, cells))
            .collect();
        let mut findings = shared.lock();
        possible.iter().for_each(|&cells| findings.allow(cells - 1));
        findings.exhaust(self.cells.start() - 1..=self.cells.end() - 1);
        drop(findings);
        if let Some(&cells) = possible.last()
            && let Some(edges) = self.trace(plan, cells, meter)?
        {
            shared.lock().offer(Trail {
                edges,
                steps: cells - 1,
            });
        }
        Ok(())
    }
}

impl Technique for Sweep<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let goal = shared.lock().goal;
        // Other techniques need room too, except in a count.
        let most_bytes = meter.budget.options.memory_limit / 8
            * if matches!(goal, Goal::Count { .. }) {
                8
            } else {
                6
            };
        while meter.ticks() < until {
            let Some((plan, run)) = self.plan.as_ref().zip(self.run.as_mut()) else {
                if self.look_for_plan(meter)? {
                    let Some(open) = shared.lock().open() else {
                        break;
                    };
                    self.run = self.plan.as_ref().map(|plan| Run::new(plan, goal, open));
                } else if self.plan.is_none() && self.plans_tried >= order::FIXED_TRIES {
                    return Ok(Turn::Retired);
                }
                continue;
            };
            if run.step == plan.steps.len() {
                run.report(plan, shared, meter)?;
                return Ok(Turn::Retired);
            }
            // The table is counted as if it had just been doubled.
            let working = Plan::bytes(self.graph)
                + run.current.bytes()
                + run.next.bytes()
                + 8 * run.table.capacity();
            let mut fits = |bytes: usize| {
                bytes as u64 <= most_bytes && self.memory.resize(bytes as u64).is_ok()
            };
            if run.history.is_some() && !fits(working + run.history_bytes + run.current.bytes()) {
                run.history = None;
            }
            if run.history.is_none() && !fits(working) {
                return Err(GaveUp::MemoryLimit);
            }
            run.work(plan, meter)?;
        }
        Ok(Turn::Again {
            share: if self.plan.as_ref().is_some_and(|plan| plan.cost < 1e10) {
                3
            } else {
                1
            },
        })
    }
}
