//! How far the duals of the trees have changed, and what stops them next.
//!
//! The change is counted by a clock, and written to the duals only when a tree is felled. A queue
//! holds the time at which each link will have no slack left, and each odd blossom no dual.

use std::cmp::Reverse;

use super::{Enough, Growth, Side, TICKS_TO_RAISE_A_NODE, Tree, TreeLabel};
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::techniques::matching::blossoms::Blossoms;
use crate::exact::techniques::matching::gadgets::{Twin, TwinLink};
use crate::exact::techniques::matching::uses::Uses;

const TICKS_AN_EVENT: usize = 10;
/// Each layer that is peeled off a blossom takes a walk over all of it. Beyond this size it is
/// quicker to open them all at once, and grow the tree again.
const MOST_NODES_TO_PEEL: usize = 500;

/// By how much an even member's dual would have risen since the trees began.
pub(super) type Time = i64;

/// What stops the duals from changing further.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Event {
    /// A link from an even node has no slack left.
    Tight(TwinLink),
    /// An odd blossom has no dual left.
    Spent(Twin),
}

impl Tree {
    /// Grows the trees and moves the clock by turns.
    pub(super) fn search(
        &mut self,
        enough: Enough,
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<Growth, GaveUp> {
        let mut rise = 0;
        loop {
            self.scan(uses, blossoms, meter)?;
            if self.standing == 0 {
                return Ok(Growth::Augmented);
            }
            let Some(next) = self.time_of_next_event(uses, blossoms, meter)? else {
                return Ok(Growth::Unbounded);
            };
            rise += (next - self.now) * self.standing as i64;
            self.now = next;
            if rise > enough.rise || rise > 0 && meter.ticks() >= enough.ticks {
                return Ok(Growth::Raised);
            }
            while let Some(&Reverse((time, event))) = self.events.peek()
                && time == next
                && self.standing > 0
            {
                self.events.pop();
                match event {
                    _ if self.time_of(event, uses, blossoms) != Some(next) => {
                        self.untimed.push(event)
                    }
                    Event::Tight(link) => drop(self.take(link, uses, blossoms, meter)?),
                    Event::Spent(blossom) => self.split(blossom, uses, blossoms, meter)?,
                }
            }
        }
    }

    /// How long until a link from an even node has no slack. `None` if it is of no use to the tree.
    #[inline(always)]
    pub(super) fn wait(&mut self, link: TwinLink, cost: i64, blossoms: &Blossoms) -> Option<Time> {
        let there = self.top(blossoms, link.to);
        let slack = blossoms.slack(link, cost) - self.rise_of(link.from);
        let side = self.labels[there as usize].side;
        match side {
            Side::Outside => Some(slack),
            // Both ends rise. Costs are even, the trees' links have no slack, and all roots have
            // risen alike, so this is whole.
            Side::Even if there != self.top(blossoms, link.from) => {
                Some((slack - self.rise_of(link.to)) / 2)
            }
            Side::Even | Side::Odd => None,
        }
    }

    #[inline(always)]
    fn rise_of(&self, even_node: Twin) -> i64 {
        self.now - self.rising_since[even_node as usize]
    }

    /// `None` if the trees have changed so that it will not come about.
    fn time_of(&mut self, event: Event, uses: &Uses, blossoms: &Blossoms) -> Option<Time> {
        match event {
            Event::Tight(link) if self.is_even(blossoms, link.from) => {
                Some(self.now + self.wait(link, uses.cost_of(link), blossoms)?)
            }
            Event::Tight(_) => None,
            Event::Spent(blossom) => {
                let label = self.labels[blossom as usize];
                let is_falling = label.side == Side::Odd && label.is_top();
                is_falling.then_some(label.joined + blossoms.dual(blossom)?)
            }
        }
    }

    /// How far the clock can go with the duals still feasible. `None` if without end.
    fn time_of_next_event(
        &mut self,
        uses: &Uses,
        blossoms: &Blossoms,
        meter: &mut Meter,
    ) -> Result<Option<Time>, GaveUp> {
        meter.tick(TICKS_AN_EVENT * self.untimed.len())?;
        while let Some(event) = self.untimed.pop() {
            if let Some(time) = self.time_of(event, uses, blossoms) {
                self.events.push(Reverse((time, event)));
            }
        }
        Ok(self.events.peek().map(|&Reverse((time, _))| time))
    }

    /// Opens an odd blossom that is spent. One way round its cycle stays in the tree.
    fn split(
        &mut self,
        blossom: Twin,
        uses: &Uses,
        blossoms: &mut Blossoms,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let TreeLabel { joined, tree, .. } = self.labels[blossom as usize];
        // What was spent when it joined is an inner layer, and may have thousands more inside.
        if joined == self.now && blossoms.nodes(blossom).nth(MOST_NODES_TO_PEEL).is_some() {
            self.uproot(&[tree], uses, blossoms, meter)?;
            let root = blossoms.top(self.trunks[tree as usize].root);
            self.add_even(blossoms, root, tree);
            return Ok(());
        }
        let label = std::mem::replace(&mut self.labels[blossom as usize], TreeLabel::OUTSIDE);
        meter.tick(2 * TICKS_TO_RAISE_A_NODE * blossoms.raise(blossom, label.change(self.now)))?;
        let mut cycle = blossoms.split(blossom);
        // Turn the cycle so that the way in is an even number of links from the first member.
        let entered = blossoms.top(label.inward.from);
        let mut last = cycle
            .iter()
            .position(|member| member.id == entered)
            .ok_or(GaveUp::Defect)?;
        if last % 2 == 1 {
            let links: Vec<_> = cycle
                .iter()
                .rev()
                .map(|member| member.link.reversed())
                .collect();
            cycle[1..].reverse();
            for (member, link) in cycle.iter_mut().zip(links) {
                member.link = link;
            }
            last = cycle.len() - last;
        }
        cycle[last].link = label.inward;
        for (place, member) in cycle[..=last].iter().enumerate() {
            match place % 2 {
                0 => self.add_odd(blossoms, member.id, member.link, label.tree),
                _ => self.add_even(blossoms, member.id, label.tree),
            }
        }
        let mut freed = Vec::new();
        for member in &cycle[last + 1..] {
            freed.extend(blossoms.nodes(member.id));
            blossoms.open_if_spent(member.id, blossoms.mate(member.id).from);
        }
        self.make_way(&freed, uses, blossoms, meter)
    }
}
