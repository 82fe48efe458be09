//! One sweep that counts the paths of every length, or keeps its layers to draw paths from.
//!
//! The paths into a state are those into the states before it, one lot after another. So a number
//! below the total names one path, which is found by going back through the layers and asking each
//! time whose lot the number falls in. A number drawn uniformly gives a path drawn uniformly.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::directed::{Directed, MOST_STOPS};
use super::layer::Layer;
use super::pass::Pass;
use super::plan::Plan;
use super::planner::Planner;
use super::state::{Frontier, State};
use super::step::{EdgeChoice, Step};
use super::{COST_TO_PLANNING, is_directed};
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::graph::CorridorGraph;
use crate::exact::reduce::trail::Trail;

const TICKS_A_STATE: usize = 12;

/// The finished sweep of a graph.
pub(in crate::exact) trait Census {
    /// Each number of steps that a path has, rising, with how many do. It needs lengths to be kept.
    fn by_length(&self) -> Vec<(u32, BigUint)>;

    fn total(&self) -> BigUint;

    /// The paths with these numbers, each below the total. It needs the layers to be kept.
    fn trails(&self, numbers: Vec<BigUint>, meter: &mut Meter) -> Result<Vec<Trail>, GaveUp>;
}

/// What a census keeps.
#[derive(Clone, Copy)]
pub(in crate::exact) enum Keeping {
    Lengths,
    /// For the paths of these steps, or of any.
    Layers {
        steps: Option<u32>,
    },
}

/// `None` if the graph is too wide for a sweep.
pub(in crate::exact) fn census(
    graph: &CorridorGraph,
    keeping: Keeping,
    meter: &mut Meter,
) -> Result<Option<Box<dyn Census>>, GaveUp> {
    match is_directed(graph) {
        true if graph.stops.len() > MOST_STOPS => Ok(None),
        true => Swept::<Directed>::of(graph, keeping, meter),
        false => Swept::<State>::of(graph, keeping, meter),
    }
}

struct Swept<State> {
    plan: Plan,
    pass: Pass<State>,
    /// The cells of the paths that can be drawn, if that is given.
    cells: Option<u32>,
    _memory: Reservation,
}

fn best_plan(
    graph: &CorridorGraph,
    shares_slots: bool,
    meter: &mut Meter,
) -> Result<Option<Plan>, GaveUp> {
    /// A count by length may cost far less than its plan says.
    const MOST_TICKS: u64 = 200_000_000;
    let (mut planner, began) = (Planner::new(graph, shares_slots), meter.ticks());
    let mut best: Option<(f64, Plan)> = None;
    loop {
        let spent = meter.ticks() - began;
        let goes_on = best.as_ref().map_or(planner.is_beginning(), |(cost, _)| {
            planner.has_more() && spent < MOST_TICKS && *cost > COST_TO_PLANNING * spent as f64
        });
        if !goes_on {
            return Ok(best.map(|(_, plan)| plan));
        }
        let plan = planner.work(meter)?.map(|plan| (plan.cost(), plan));
        best = best
            .into_iter()
            .chain(plan)
            .min_by(|one, other| one.0.total_cmp(&other.0));
    }
}

impl<State: Frontier + 'static> Swept<State> {
    fn of(
        graph: &CorridorGraph,
        keeping: Keeping,
        meter: &mut Meter,
    ) -> Result<Option<Box<dyn Census>>, GaveUp> {
        let mut memory = meter.budget.reserve(Plan::bytes(graph))?;
        let Some(plan) = best_plan(graph, State::SHARES_SLOTS, meter)? else {
            return Ok(None);
        };
        let all: RangeInclusive<u32> = 0..=plan.cells;
        let (steps, keeps_layers) = match keeping {
            Keeping::Lengths => (None, false),
            Keeping::Layers { steps } => (steps, true),
        };
        let lengths = steps.map_or(all, |steps| steps..=steps);
        if lengths.start() + plan.cells_over_steps > plan.cells {
            return Ok(None);
        }
        let mut pass = Pass::<State>::counting(
            &plan,
            lengths,
            !keeps_layers || steps.is_some(),
            keeps_layers,
        );
        while !pass.is_finished(&plan) {
            pass.make_room(|bytes| memory.resize(Plan::bytes(graph) + bytes).is_ok())?;
            if keeps_layers && pass.layers().is_none() {
                return Err(GaveUp::MemoryLimit);
            }
            pass.work(&plan, meter)?;
        }
        Ok(Some(Box::new(Self {
            cells: steps.map(|steps| steps + plan.cells_over_steps),
            plan,
            pass,
            _memory: memory,
        })))
    }
}

/// A path that is being followed back.
struct Draw<State> {
    number: BigUint,
    state: State,
    /// The cells that it has in the layers that are left, if it is of a given length.
    cells: Option<u32>,
    trail: Trail,
}

impl<State: Frontier> Census for Swept<State> {
    fn by_length(&self) -> Vec<(u32, BigUint)> {
        let last = self.pass.last_layer();
        let cells = (self.plan.cells_over_steps..=self.plan.cells).filter(|_| last.len() > 0);
        let counts = cells.map(|cells| {
            (
                cells - self.plan.cells_over_steps,
                last.paths(0, Some(cells)),
            )
        });
        counts
            .filter(|(_, count)| *count != BigUint::ZERO)
            .collect()
    }

    fn total(&self) -> BigUint {
        let last = Some(self.pass.last_layer()).filter(|last| last.len() > 0);
        last.map_or(BigUint::ZERO, |last| last.paths(0, self.cells))
    }

    fn trails(&self, numbers: Vec<BigUint>, meter: &mut Meter) -> Result<Vec<Trail>, GaveUp> {
        let draw = |number| Draw {
            number,
            state: State::EMPTY,
            cells: self.cells,
            trail: Trail::default(),
        };
        let mut draws: Vec<Draw<State>> = numbers.into_iter().map(draw).collect();
        let layers = self.pass.layers().ok_or(GaveUp::Defect)?;
        for (layer, step) in layers.iter().zip(&self.plan.steps).rev() {
            let sources = sources(&draws, layer, step, meter)?;
            for draw in &mut draws {
                meter.tick(10 * TICKS_A_STATE)?;
                draw.go_back(&sources[&draw.state.bits()], layer, step)
                    .ok_or(GaveUp::Defect)?;
            }
        }
        Ok(draws.into_iter().map(|draw| draw.trail).collect())
    }
}

/// The states of a layer, by their index, with the moves that take them to one other.
type Sources = Vec<(usize, EdgeChoice)>;

fn sources<State: Frontier>(
    draws: &[Draw<State>],
    layer: &Layer<State>,
    step: &Step,
    meter: &mut Meter,
) -> Result<FxHashMap<u128, Sources>, GaveUp> {
    let mut sources: FxHashMap<_, Sources> = draws
        .iter()
        .map(|draw| (draw.state.bits(), Vec::new()))
        .collect();
    for (index, &before) in layer.states.iter().enumerate() {
        meter.tick(TICKS_A_STATE)?;
        before.each_move(step, |state, choice| {
            if let Some(sources) = sources.get_mut(&state.bits()) {
                sources.push((index, choice));
            }
        });
    }
    Ok(sources)
}

impl<State: Frontier> Draw<State> {
    fn go_back(&mut self, sources: &Sources, layer: &Layer<State>, step: &Step) -> Option<()> {
        for &(index, choice) in sources {
            let cells = match self
                .cells
                .map(|cells| cells.checked_sub(step.cells_taken(choice)))
            {
                Some(None) => continue,
                cells => cells.flatten(),
            };
            let lot = layer.paths(index, cells);
            if self.number < lot {
                (self.state, self.cells) = (layer.states[index], cells);
                self.trail.edges.extend(step.edges_opened(choice));
                return Some(());
            }
            self.number -= lot;
        }
        None
    }
}
