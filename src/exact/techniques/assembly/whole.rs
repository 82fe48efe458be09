//! The technique that assembles the whole graph, and so finds its longest path.
//!
//! The cost is the cells left out, so the cheapest cycle through the start and the exit is the
//! longest path, and every greater length is refuted. It sees the cells that must be passed, but
//! no order of stops, no arrow and no free end.

use super::plan::{BYTES_A_PART, TooWide};
use super::{Assembly, AssemblyPlan, Cycles, LinkCost, Network};
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::START;
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::schedule::findings::Shared;
use crate::exact::schedule::technique::{Technique, Turn};
use crate::model::Finish;
use crate::random::Random;

const MOST_PLANS: usize = 300;
/// Planning ends once the best plan has fewer pairs than this many for each tick of planning.
const PAIRS_A_TICK_OF_PLANNING: f64 = 2.0;
/// An attempt that ends with more parts than this is too far off for luck to help.
const MOST_PARTS_LEFT: usize = 8;
/// A plan with fewer pairs is likely to finish, and gets a larger share of the work.
const PROMISING_PAIRS: f64 = 1e9;
const PROMISING_SHARE: u64 = 8;

pub(in crate::exact) struct WholeAssembly<'a> {
    graph: &'a CorridorGraph,
    network: Network,
    random: Random,
    /// The cheapest so far.
    plan: Option<AssemblyPlan>,
    plans_tried: usize,
    planning_ticks: u64,
    share: u64,
    /// It begins when planning ends, and looks for paths of at least so many steps.
    assembly: Option<(Assembly, u32)>,
    _memory: Reservation,
}

impl<'a> WholeAssembly<'a> {
    pub(in crate::exact) fn suits(graph: &CorridorGraph) -> bool {
        graph.has_no_direction() && graph.finish() != Finish::Anywhere
    }

    pub(in crate::exact) fn new(
        graph: &'a CorridorGraph,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        // Two plans, each with two parts for a vertex.
        let memory = meter
            .budget
            .reserve(4 * BYTES_A_PART * graph.vertices.len() as u64)?;
        meter.tick(graph.edges.len())?;
        let mut network = Network::default();
        for vertex in 0..graph.vertices.len() as VertexId {
            network.add_node((!graph.must_pass(vertex)).then_some(1));
        }
        for edge in &graph.edges {
            network.add_link(edge.ends, Some(LinkCost::from(edge.steps) - 1));
        }
        if graph.exit != START {
            network.add_link([START, graph.exit], None);
        }
        Ok(Self {
            graph,
            network,
            random: Random::new(seed),
            plan: None,
            plans_tried: 0,
            planning_ticks: 0,
            share: 1,
            assembly: None,
            _memory: memory,
        })
    }

    /// Makes one more plan, and says whether there is hope of any.
    fn try_another_plan(&mut self, meter: &mut Meter) -> Result<bool, GaveUp> {
        let before = meter.ticks();
        let attempt = AssemblyPlan::new(&self.network, &mut self.random, meter)?;
        self.planning_ticks += meter.ticks() - before;
        self.plans_tried += 1;
        match attempt {
            Ok(plan)
                if self
                    .plan
                    .as_ref()
                    .is_none_or(|best| plan.pairs < best.pairs) =>
            {
                if plan.pairs < PROMISING_PAIRS {
                    self.share = PROMISING_SHARE;
                }
                self.plan = Some(plan);
            }
            Err(TooWide { parts_left }) if self.plan.is_none() => {
                return Ok(parts_left <= MOST_PARTS_LEFT && self.plans_tried < MOST_PLANS);
            }
            _ => {}
        }
        Ok(true)
    }

    /// The best plan, once looking for a better would probably cost more than it saved.
    fn take_good_plan(&mut self) -> Option<AssemblyPlan> {
        let affordable = PAIRS_A_TICK_OF_PLANNING * self.planning_ticks as f64;
        self.plan
            .take_if(|plan| plan.pairs < affordable || self.plans_tried >= MOST_PLANS)
    }

    fn report(&self, assembly: &Assembly, wanted: u32, shared: &Shared) {
        let mut findings = shared.lock();
        let Some(is_used) = assembly.best() else {
            return findings.exhaust(wanted..=u32::MAX);
        };
        let edges = (0..self.graph.edges.len() as EdgeId).filter(|&edge| is_used[edge as usize]);
        let trail = self.graph.trail(edges.collect());
        findings.exhaust(trail.steps + 1..=u32::MAX);
        findings.offer(trail);
    }
}

impl Technique for WholeAssembly<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let Some(wanted) = shared.lock().wanted_beyond_longest() else {
            return Ok(Turn::Retired);
        };
        while self.assembly.is_none() && meter.ticks() < until {
            if !self.try_another_plan(meter)? {
                return Ok(Turn::Retired);
            }
            if let Some(plan) = self.take_good_plan() {
                let region = &self.graph.region;
                let cells = LinkCost::from(wanted + region.cells_over_steps());
                let limit = region.len() as LinkCost - cells;
                let assembly = Assembly::new(&self.network, plan, Cycles::One, limit, meter)?;
                self.assembly = Some((assembly, wanted));
            }
        }
        if let Some((mut assembly, wanted)) = self.assembly.take() {
            if assembly.work(until, meter)? {
                self.report(&assembly, wanted, shared);
                return Ok(Turn::Retired);
            }
            self.assembly = Some((assembly, wanted));
        }
        Ok(Turn::Again { share: self.share })
    }
}
