//! Finds the best cycles of a [`network`] by joining ever larger parts of it (dynamic programming
//! along a carving decomposition; for longest paths, K. Fieger and others, 2019).
//!
//! A sweep moves one frontier over the whole maze, and so must cross all its arms at once. Here
//! each arm is dealt with alone, and a part costs only what its own rim does:
//!
//! ```text
//!    ┌───┐ ┌───┐ ┌───┐        ┌─────────┐ ┌───┐        ┌───────────────┐
//!    │ a ╞═╡ b ├─┤ c │   →    │   ab    ├─┤ c │   →    │      abc      │
//!    └───┘ └───┘ └───┘        └─────────┘ └───┘        └───────────────┘
//! ```
//!
//! Each part has a table: for every way in which pieces can pair up the links of its rim, the least
//! cost of all that it leaves out. The [`plan`] says which parts to [`join`].
//!
//! # Why the result is the best
//!
//! What lies outside a part sees only the pairing. So in any solution, the inside of a part can be
//! swapped for the table's entry with the same pairing, at no higher cost. An entry is dropped only
//! if it breaks the rule on cycles, or if it would cost more than the limit even with the cheapest
//! entry of every other part.
//!
//! It serves [`whole`] mazes that are narrow enough, the mender's windows, and the matching's niches.

mod join;
mod network;
mod plan;
pub(in crate::exact) mod whole;

use self::join::{OngoingJoin, PairingCost, table_of_node};
pub(super) use self::network::{Cycles, LinkCost, Network, NodeId};
pub(super) use self::plan::AssemblyPlan;
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};

const PAIRS_AT_ONCE: usize = 1 << 12;
const TICKS_A_PAIR: usize = 8;
const TICKS_TO_SORT_AN_ENTRY: usize = 20;
const TICKS_A_PART: usize = 100;
/// Entries are numbered in 32 bits.
const MOST_ENTRIES: usize = 1 << 30;

pub(super) struct Assembly {
    plan: AssemblyPlan,
    cycles: Cycles,
    links: usize,
    /// For each part so far. Costs are counted from the cheapest of their table.
    tables: Vec<Vec<PairingCost>>,
    /// The limit, less all that has been taken off the tables' costs.
    slack: LinkCost,
    join: Option<OngoingJoin>,
    /// What the plan and the tables take.
    kept_bytes: u64,
    memory: Reservation,
}

impl Assembly {
    /// Sets out to find the cheapest solution, if it costs no more than `limit`.
    fn new(
        network: &Network,
        plan: AssemblyPlan,
        cycles: Cycles,
        limit: LinkCost,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let kept_bytes = plan::BYTES_A_PART * plan.parts.len() as u64;
        let mut assembly = Self {
            memory: meter.budget.reserve(kept_bytes)?,
            tables: Vec::with_capacity(plan.parts.len()),
            plan,
            cycles,
            links: network.links(),
            slack: limit,
            join: None,
            kept_bytes,
        };
        for node in 0..network.nodes.len() {
            meter.tick(TICKS_A_PART)?;
            let rim = &assembly.plan.parts[node].rim;
            assembly.add_table(table_of_node(network, node as NodeId, rim));
        }
        Ok(assembly)
    }

    /// Whether the best solution uses each link, where one is known to keep within `limit`.
    pub(super) fn solve(
        network: &Network,
        plan: AssemblyPlan,
        cycles: Cycles,
        limit: LinkCost,
        meter: &mut Meter,
    ) -> Result<Vec<bool>, GaveUp> {
        let mut assembly = Self::new(network, plan, cycles, limit, meter)?;
        assembly.work(u64::MAX, meter)?;
        assembly.best().ok_or(GaveUp::Defect)
    }

    fn add_table(&mut self, mut entries: Vec<PairingCost>) {
        let least = entries.iter().map(|entry| entry.cost).min().unwrap_or(0);
        for entry in &mut entries {
            entry.cost -= least;
        }
        self.slack -= least;
        self.kept_bytes += bytes_of::<PairingCost>(entries.capacity());
        self.tables.push(entries);
    }

    /// Works until the meter reads about `until`, and says whether all is joined.
    fn work(&mut self, until: u64, meter: &mut Meter) -> Result<bool, GaveUp> {
        while self.tables.len() < self.plan.parts.len() {
            if meter.ticks() >= until {
                return Ok(false);
            }
            let mut join = match self.join.take() {
                Some(join) => join,
                None => self.begin_join(meter)?,
            };
            meter.tick(TICKS_A_PAIR * join.work(PAIRS_AT_ONCE, self.cycles, self.slack))?;
            if join.entries.len() > MOST_ENTRIES {
                return Err(GaveUp::MemoryLimit);
            }
            if join.is_finished() {
                self.add_table(join.entries);
            } else {
                let bytes = OngoingJoin::bytes(join.len(), join.entries.len());
                self.reserve(bytes, meter)?;
                self.join = Some(join);
            }
        }
        Ok(true)
    }

    fn begin_join(&mut self, meter: &mut Meter) -> Result<OngoingJoin, GaveUp> {
        let joint = self.tables.len();
        let halves = self.plan.parts[joint].halves.ok_or(GaveUp::Defect)?;
        let entries: usize = halves
            .iter()
            .map(|&half| self.tables[half as usize].len())
            .sum();
        self.reserve(OngoingJoin::bytes(entries, 0), meter)?;
        meter.tick(TICKS_A_PART + TICKS_TO_SORT_AN_ENTRY * entries)?;
        let parts = &self.plan.parts;
        let halves = halves.map(|half| (&parts[half as usize], &self.tables[half as usize][..]));
        Ok(OngoingJoin::new(
            &parts[joint],
            halves,
            parts[parts.len() - 1].musts,
        ))
    }

    /// Takes at most half of the memory limit, so that the other techniques can go on.
    fn reserve(&mut self, join_bytes: u64, meter: &Meter) -> Result<(), GaveUp> {
        let bytes = self.kept_bytes + join_bytes;
        if bytes > meter.budget.options.memory_limit / 2 {
            return Err(GaveUp::MemoryLimit);
        }
        self.memory.resize(bytes)
    }

    /// Once all is joined, whether the best solution uses each link. `None` if there is none within
    /// the limit.
    fn best(&self) -> Option<Vec<bool>> {
        // The whole has no rim, and so one entry at most.
        self.tables.last()?.first().filter(|_| self.slack >= 0)?;
        let mut is_used = vec![false; self.links];
        let mut chosen = vec![0; self.tables.len()];
        for (id, part) in self.plan.parts.iter().enumerate().rev() {
            let entry = self.tables[id][chosen[id] as usize];
            if let Some(halves) = part.halves {
                for (half, from) in halves.into_iter().zip(entry.from) {
                    chosen[half as usize] = from;
                }
                continue;
            }
            for (slot, &link) in part.rim.links().iter().enumerate() {
                is_used[link as usize] = entry.pairing.partner(slot).is_some();
            }
        }
        Some(is_used)
    }
}
