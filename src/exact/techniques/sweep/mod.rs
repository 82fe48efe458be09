//! A frontier sweeps over the vertices, keeping every way in which a path can cross it
//! ("plug" dynamic programming, as in D. Knuth's SIMPATH).
//!
//! Two partial paths that use the same frontier edges, joined up in the same way, have the same
//! futures. So one state stands for both, and carries their lengths as bits, or their number. A
//! state is dropped only if it closes a cycle, strands a piece, or has no length left that the
//! remaining cells could bring into range. The result is therefore complete.
//!
//! The states grow exponentially with the frontier's width, so the order decides the cost.

mod directed;
mod layer;
mod order;
mod pass;
mod plan;
mod state;

use self::directed::Directed;
pub(super) use self::directed::MOST_STOPS;
use self::pass::Pass;
use self::plan::Plan;
use self::state::{Frontier, State};
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::graph::Graph;
use crate::exact::schedule::findings::{Goal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};
use crate::random::Random;

const MOST_PLANS: usize = 2000;
/// Planning ends once the best plan would cost less than this many times the planning so far.
const COST_TO_PLANNING: f64 = 4.0;
/// A plan that costs less is likely to finish, and gets a larger share of the work.
const PROMISING_COST: f64 = 1e10;
const PROMISING_SHARE: u64 = 3;

/// The sweep with the smallest states that suit `graph`.
pub(super) fn technique<'a>(
    graph: &'a Graph,
    seed: u64,
    meter: &mut Meter,
) -> Result<Box<dyn Technique + 'a>, GaveUp> {
    Ok(if graph.has_arrows || !graph.stops.is_empty() {
        Box::new(Sweep::<Directed>::new(graph, seed, meter)?)
    } else {
        Box::new(Sweep::<State>::new(graph, seed, meter)?)
    })
}

struct Sweep<'a, State> {
    graph: &'a Graph,
    random: Random,
    /// The cheapest so far.
    plan: Option<Plan>,
    plans_tried: usize,
    /// It begins when planning ends.
    pass: Option<Pass<State>>,
    memory: Reservation,
}

impl<'a, State> Sweep<'a, State> {
    fn new(graph: &'a Graph, seed: u64, meter: &mut Meter) -> Result<Self, GaveUp> {
        Ok(Self {
            graph,
            random: Random::new(seed),
            plan: None,
            plans_tried: 0,
            pass: None,
            memory: meter.budget.reserve(Plan::bytes(graph))?,
        })
    }

    fn try_another_plan(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let plan = Plan::new(self.graph, self.plans_tried, &mut self.random, meter)?;
        self.plans_tried += 1;
        if let Some(plan) = plan
            && self.plan.as_ref().is_none_or(|best| plan.cost < best.cost)
        {
            self.plan = Some(plan);
        }
        Ok(())
    }

    /// Whether looking for a better plan would probably cost more than it saved.
    fn is_good_enough(&self, plan: &Plan) -> bool {
        let vertices_planned = self.plans_tried as f64 * self.graph.vertices.len() as f64;
        let planning = vertices_planned * plan::TICKS_A_VERTEX as f64;
        plan.cost < COST_TO_PLANNING * planning || self.plans_tried >= MOST_PLANS
    }

    fn share(&self) -> u64 {
        match &self.plan {
            Some(plan) if plan.cost < PROMISING_COST => PROMISING_SHARE,
            _ => 1,
        }
    }
}

/// How much of the memory the sweep may take. Other techniques need room too, except in a count.
fn memory_allowance(goal: Goal, limit: u64) -> u64 {
    let eighths = if matches!(goal, Goal::Count { .. }) {
        8
    } else {
        6
    };
    limit / 8 * eighths
}

impl<State: Frontier> Technique for Sweep<'_, State> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let goal = shared.lock().goal;
        let allowance = memory_allowance(goal, meter.budget.options.memory_limit);
        while meter.ticks() < until {
            if let Some(plan) = &self.plan
                && let Some(pass) = &mut self.pass
            {
                if pass.is_finished(plan) {
                    pass.report(plan, shared, meter)?;
                    return Ok(Turn::Retired);
                }
                pass.make_room(|pass_bytes| {
                    let bytes = Plan::bytes(self.graph) + pass_bytes;
                    bytes <= allowance && self.memory.resize(bytes).is_ok()
                })?;
                pass.work(plan, meter)?;
                continue;
            }
            self.try_another_plan(meter)?;
            match &self.plan {
                Some(plan) if self.is_good_enough(plan) => {
                    let Some(open) = shared.lock().open() else {
                        break;
                    };
                    self.pass = Some(Pass::new(plan, goal, open));
                }
                // Where every even front is too wide, a rough one will hardly do better.
                None if self.plans_tried >= order::EVEN_ATTEMPTS => return Ok(Turn::Retired),
                _ => {}
            }
        }
        Ok(Turn::Again {
            share: self.share(),
        })
    }
}
