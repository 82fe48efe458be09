//! The order in which parts are joined. Every order gives the same answer, at its own cost.
//!
//! It is greedy, as in the contraction of tensor networks: it joins the two neighbours whose table
//! would grow least. Noise makes each attempt differ.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::network::{LinkId, Network};
use crate::GaveUp;
use crate::budget::Meter;
use crate::random::Random;

/// The most links that may leave a part.
pub(super) const MOST_SLOTS: usize = 16;
/// About what a part takes while a plan is made, with its share of the heap.
pub(super) const BYTES_A_PART: u64 = 256;
const TICKS_A_CANDIDATE: usize = 30;

/// About how many times more entries a table has for a link that is free, and one that must be used.
const FREE_GROWTH: f32 = 2.15;
const FIXED_GROWTH: f32 = 1.25;
/// A score is multiplied by a random number from this on, and below twice this.
const LEAST_JITTER: usize = 64;

/// Nodes are the first parts, and each join makes the next.
pub(super) type PartId = u32;

/// The links that leave a part. Their places here are their *slots*.
#[derive(Clone, Copy, Default)]
pub(super) struct Rim {
    links: [LinkId; MOST_SLOTS],
    len: usize,
}

impl Rim {
    pub(super) fn links(&self) -> &[LinkId] {
        &self.links[..self.len]
    }

    fn push(&mut self, link: LinkId) -> Option<()> {
        *self.links.get_mut(self.len)? = link;
        self.len += 1;
        Some(())
    }
}

pub(super) struct Subassembly {
    pub(super) rim: Rim,
    /// The two that it was joined from, unless it is a node.
    pub(super) halves: Option<[PartId; 2]>,
    /// Its nodes that cannot be left out.
    pub(super) musts: u32,
    /// A guess at the entries of its table.
    size: f32,
}

pub(in crate::exact) struct AssemblyPlan {
    /// The last is the whole network.
    pub(super) parts: Vec<Subassembly>,
    /// A guess at the pairs of entries that are tried.
    pub(in crate::exact) pairs: f64,
}

/// Every join that is left would have too wide a rim.
pub(in crate::exact) struct TooWide {
    pub(super) parts_left: usize,
}

struct AssemblyPlanner<'a> {
    network: &'a Network,
    parts: Vec<Subassembly>,
    is_joined: Vec<bool>,
    /// For each link, the parts that now hold its ends.
    holders: Vec<[PartId; 2]>,
    candidates: BinaryHeap<Reverse<(i64, [PartId; 2])>>,
}

impl AssemblyPlan {
    /// `network` must be connected, and no node may have more than [`MOST_SLOTS`] links.
    pub(in crate::exact) fn new(
        network: &Network,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Result<Self, TooWide>, GaveUp> {
        let mut planner = AssemblyPlanner::new(network);
        for node in 0..network.nodes.len() as PartId {
            planner.propose(node, random, meter)?;
        }
        let mut pairs = 0.0;
        while let Some(Reverse((_, halves))) = planner.candidates.pop() {
            if halves.iter().all(|&half| !planner.is_joined[half as usize]) {
                pairs += planner.join(halves);
                planner.propose(planner.parts.len() as PartId - 1, random, meter)?;
            }
        }
        let parts = planner.parts;
        Ok(match 2 * network.nodes.len() - parts.len() {
            1 => Ok(Self { parts, pairs }),
            parts_left => Err(TooWide { parts_left }),
        })
    }
}

impl<'a> AssemblyPlanner<'a> {
    fn new(network: &'a Network) -> Self {
        let mut rims = vec![Rim::default(); network.nodes.len()];
        for (id, link) in (0..).zip(&network.links) {
            for end in link.ends {
                rims[end as usize].push(id).expect("a node has few links");
            }
        }
        let mut planner = Self {
            network,
            parts: Vec::with_capacity(2 * rims.len()),
            is_joined: vec![false; 2 * rims.len()],
            holders: network.links.iter().map(|link| link.ends).collect(),
            candidates: BinaryHeap::new(),
        };
        for (rim, skipping) in rims.into_iter().zip(&network.nodes) {
            planner.parts.push(Subassembly {
                rim,
                halves: None,
                musts: skipping.is_none().into(),
                size: planner.size(&rim),
            });
        }
        planner
    }

    fn size(&self, rim: &Rim) -> f32 {
        let growth = |&link: &LinkId| match self.network.links[link as usize].skipping {
            Some(_) => FREE_GROWTH,
            None => FIXED_GROWTH,
        };
        rim.links().iter().map(growth).product()
    }

    fn across(&self, link: LinkId, from: PartId) -> PartId {
        let [one, other] = self.holders[link as usize];
        one ^ other ^ from
    }

    fn joint_rim(&self, [one, other]: [PartId; 2]) -> Option<Rim> {
        let mut rim = Rim::default();
        for [half, partner] in [[one, other], [other, one]] {
            for &link in self.parts[half as usize].rim.links() {
                if self.across(link, half) != partner {
                    rim.push(link)?;
                }
            }
        }
        Some(rim)
    }

    /// Scores the joins of `part` with its older neighbours.
    fn propose(
        &mut self,
        part: PartId,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let rim = self.parts[part as usize].rim;
        for (slot, &link) in rim.links().iter().enumerate() {
            let other = self.across(link, part);
            let leads_there = |&earlier: &LinkId| self.across(earlier, part) == other;
            if other > part || rim.links()[..slot].iter().any(leads_there) {
                continue;
            }
            meter.tick(TICKS_A_CANDIDATE)?;
            let halves = [part, other];
            if let Some(joint) = self.joint_rim(halves) {
                let sizes = halves.map(|half| self.parts[half as usize].size);
                let growth = self.size(&joint) - sizes[0] - sizes[1];
                let jitter = (LEAST_JITTER + random.below(LEAST_JITTER)) as f32;
                self.candidates
                    .push(Reverse(((growth * jitter) as i64, halves)));
            }
        }
        Ok(())
    }

    /// Returns a guess at the pairs that the join will try.
    fn join(&mut self, halves: [PartId; 2]) -> f64 {
        let rim = self.joint_rim(halves).expect("it was proposed");
        let id = self.parts.len() as PartId;
        for &link in rim.links() {
            for holder in &mut self.holders[link as usize] {
                if halves.contains(holder) {
                    *holder = id;
                }
            }
        }
        for half in halves {
            self.is_joined[half as usize] = true;
        }
        let [one, other] = halves.map(|half| &self.parts[half as usize]);
        // Two entries must agree on which of the links between them are used.
        let between = (one.rim.len + other.rim.len - rim.len) / 2;
        let pairs = f64::from(one.size) * f64::from(other.size) / f64::from(1_u32 << between);
        self.parts.push(Subassembly {
            rim,
            halves: Some(halves),
            musts: one.musts + other.musts,
            size: self.size(&rim),
        });
        pairs
    }
}
