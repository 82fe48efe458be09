//! A frontier sweeps over the vertices, keeping every way in which a path can cross it
//! ("plug" dynamic programming, as in D. Knuth's SIMPATH).
//!
//! Two partial paths that use the same frontier edges, joined up in the same way, have the same
//! futures. So one state stands for both, and carries their lengths as bits, or their number. A
//! state is dropped only if it closes a cycle, strands a piece, or has no length left that the
//! remaining cells could bring into range: too few are left, or it needs too many ([`reach`]). The
//! result is therefore complete.
//!
//! The states grow exponentially with the frontier's width, so the order decides the cost.

mod beam;
mod census;
mod cut;
mod directed;
mod layer;
mod order;
mod pass;
mod plan;
mod planner;
mod reach;
mod state;
mod step;
mod window;

pub(in crate::exact) use self::census::{Keeping, census};
use self::directed::Directed;
pub(super) use self::directed::MOST_STOPS;
use self::pass::Pass;
use self::plan::Plan;
use self::planner::Planner;
use self::state::{Frontier, State};
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::graph::CorridorGraph;
use crate::exact::schedule::findings::{SearchGoal, Shared};
use crate::exact::schedule::technique::{Technique, Turn};

/// Planning ends once the best plan would cost less than this many times the planning so far.
const COST_TO_PLANNING: f64 = 6.0;
/// A pass that drops states by their length may cost far less than its plan says. So beyond these
/// ticks, planning only keeps pace with the pass.
const PLANNING_IN_ADVANCE: u64 = 5_000_000;
/// A plan that costs less is likely to finish, and gets a larger share of the work.
const PROMISING_COST: f64 = 1e10;
const PROMISING_SHARE: u64 = 3;
/// A plan that costs less is done before the other techniques are well built.
const TRIFLING_COST: f64 = 1e6;
const SHARE_OF_A_TRIFLE: u64 = 128;
/// The share is so many times larger when the only other way is to list every path.
const FULL_COUNT_FAVOUR: u64 = 4;

/// The sweep with the smallest states that suit `graph`.
pub(super) fn technique<'a>(
    graph: &'a CorridorGraph,
    meter: &mut Meter,
) -> Result<Box<dyn Technique + 'a>, GaveUp> {
    Ok(if is_directed(graph) {
        Box::new(Sweep::<Directed>::new(graph, meter)?)
    } else {
        Box::new(Sweep::<State>::new(graph, meter)?)
    })
}

fn is_directed(graph: &CorridorGraph) -> bool {
    graph.has_arrows || !graph.stops.is_empty()
}

struct Sweep<'a, State> {
    graph: &'a CorridorGraph,
    planner: Planner<'a>,
    /// The cheapest so far, and what is left of its cost.
    plan: Option<Plan>,
    cost: f64,
    pass: Option<Pass<State>>,
    planning_ticks: u64,
    passing_ticks: u64,
    memory: Reservation,
}

impl<'a, State: Frontier> Sweep<'a, State> {
    fn new(graph: &'a CorridorGraph, meter: &mut Meter) -> Result<Self, GaveUp> {
        Ok(Self {
            graph,
            planner: Planner::new(graph, State::SHARES_SLOTS),
            plan: None,
            cost: f64::INFINITY,
            pass: None,
            planning_ticks: 0,
            passing_ticks: 0,
            memory: meter.budget.reserve(Plan::bytes(graph))?,
        })
    }

    /// Whether looking for a better plan would probably save more than it cost.
    fn should_plan(&self, goal: SearchGoal) -> bool {
        let is_cost_known = matches!(goal, SearchGoal::Count { steps: None, .. });
        let is_ahead = self.planning_ticks > PLANNING_IN_ADVANCE + self.passing_ticks;
        self.planner.has_more()
            && self.cost > COST_TO_PLANNING * self.planning_ticks as f64
            && (is_cost_known || !is_ahead)
    }

    /// Plans a little, and begins anew if that is cheaper than going on.
    fn plan(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let before = meter.ticks();
        if let Some(plan) = self.planner.work(meter)? {
            if let Some(old) = &self.plan
                && let Some(pass) = &self.pass
            {
                self.cost = old.cost_after(pass.steps_done());
            }
            if plan.cost() < self.cost {
                self.cost = plan.cost();
                self.plan = Some(plan);
                self.pass = None;
            }
        }
        self.planning_ticks += meter.ticks() - before;
        Ok(())
    }

    fn share(&self, goal: SearchGoal) -> u64 {
        match goal {
            _ if self.cost >= PROMISING_COST => 1,
            _ if self.cost < TRIFLING_COST => SHARE_OF_A_TRIFLE,
            SearchGoal::Count { at_most: None, .. } => PROMISING_SHARE * FULL_COUNT_FAVOUR,
            _ => PROMISING_SHARE,
        }
    }
}

/// How much of the memory the sweep may take. Other techniques need room too, except in a count.
fn memory_allowance(goal: SearchGoal, limit: u64) -> u64 {
    let eighths = if matches!(goal, SearchGoal::Count { .. }) {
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
            if self.plan.is_none() && !self.planner.is_beginning() {
                // Where every simple order is too wide, a better one will hardly be narrow enough.
                return Ok(Turn::Retired);
            }
            let Some(plan) = self.plan.as_ref().filter(|_| !self.should_plan(goal)) else {
                self.plan(meter)?;
                continue;
            };
            let Some(pass) = &mut self.pass else {
                let Some(open) = shared.lock().open() else {
                    break;
                };
                self.pass = Some(Pass::new(plan, goal, open));
                continue;
            };
            if pass.is_finished(plan) {
                pass.report(plan, shared, meter)?;
                return Ok(Turn::Retired);
            }
            pass.make_room(|pass_bytes| {
                let bytes = Plan::bytes(self.graph) + pass_bytes;
                bytes <= allowance && self.memory.resize(bytes).is_ok()
            })?;
            let before = meter.ticks();
            pass.work(plan, meter)?;
            self.passing_ticks += meter.ticks() - before;
        }
        Ok(Turn::Again {
            share: self.share(goal),
        })
    }
}

/// Counts in the given order, however bad. `None` if its frontier is too wide.
#[cfg(test)]
pub(in crate::exact) fn count_in_order(
    graph: &CorridorGraph,
    order: &[u32],
    steps: Option<u32>,
    meter: &mut Meter,
) -> Option<num_bigint::BigUint> {
    fn count<State: Frontier>(
        plan: &Plan,
        steps: Option<u32>,
        meter: &mut Meter,
    ) -> num_bigint::BigUint {
        let goal = SearchGoal::Count {
            steps,
            at_most: None,
        };
        let lengths = steps.map_or(0..=plan.cells, |steps| steps..=steps);
        let mut pass = Pass::<State>::new(plan, goal, lengths);
        while !pass.is_finished(plan) {
            pass.work(plan, meter).unwrap();
        }
        pass.count()
    }
    let is_directed = is_directed(graph);
    let plan = Plan::new(graph, order.iter().copied(), !is_directed, meter).unwrap()?;
    Some(if is_directed {
        count::<Directed>(&plan, steps, meter)
    } else {
        count::<State>(&plan, steps, meter)
    })
}
