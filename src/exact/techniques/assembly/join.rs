//! The table of a part, and how two tables make one.
//!
//! Within a part, cycles lie in pieces that run from slot to slot. An entry of each half fits one of
//! the other if they use the same links of the *seam* between them. Their pieces are then followed
//! to and fro across it:
//!
//! ```text
//!    0 ───┐ ┊ ┌─┐      seam         0 with 2,
//!    1    └───┘ │                   1 and 3 unused,
//!    2 ─────────┘ 3                 and one cycle closed
//!         ┌───┐
//!         └───┘
//! ```

use super::network::{Cycles, LinkCost, LinkId, Network, NodeId};
use super::plan::{MOST_SLOTS, Rim, Subassembly};
use crate::budget::bytes_of;
use crate::model::tile::members;

const SLOT_BITS: usize = 4;
/// A free place in the index.
const FREE: u32 = u32::MAX;

/// Which slots the pieces connect. Each slot holds its partner's number XOR its own, and so zero if
/// it is unused.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pairing(u64);

impl Pairing {
    const EMPTY: Self = Self(0);

    #[inline(always)]
    fn with(self, one: usize, other: usize) -> Self {
        let difference = (one ^ other) as u64;
        Self(self.0 | difference << (SLOT_BITS * one) | difference << (SLOT_BITS * other))
    }

    #[inline(always)]
    pub(super) fn partner(self, slot: usize) -> Option<usize> {
        let difference = (self.0 >> (SLOT_BITS * slot)) as usize % MOST_SLOTS;
        (difference != 0).then_some(slot ^ difference)
    }
}

/// The cheapest way to make one pairing within a part.
#[derive(Clone, Copy)]
pub(super) struct PairingCost {
    pub(super) pairing: Pairing,
    pub(super) cost: LinkCost,
    /// The entries of the two halves that made it.
    pub(super) from: [u32; 2],
}

/// The entries for a node: left out, or passed by any two links. A link's cost is charged at its
/// first end.
pub(super) fn table_of_node(network: &Network, node: NodeId, rim: &Rim) -> Vec<PairingCost> {
    let entry = |pairing: Pairing| {
        let mut cost = match pairing {
            Pairing::EMPTY => network.nodes[node as usize]?,
            _ => 0,
        };
        for (slot, &link) in rim.links().iter().enumerate() {
            let link = &network.links[link as usize];
            if pairing.partner(slot).is_none() {
                cost += link.skipping? * LinkCost::from(link.ends[0] == node);
            }
        }
        let from = [0; 2];
        Some(PairingCost {
            pairing,
            cost,
            from,
        })
    };
    let pairs = (0..rim.links().len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let passes = pairs.map(|[one, other]| Pairing::EMPTY.with(one, other));
    passes.chain([Pairing::EMPTY]).filter_map(entry).collect()
}

/// Where a piece ends: below [`MOST_SLOTS`] a slot of the joint rim, and from there on a link of the seam.
type PieceEnd = u8;

/// An entry, in the terms of the join.
#[derive(Clone, Copy)]
struct Half {
    /// A bit for each link of the seam that it uses.
    seam: u16,
    /// Those of them whose pieces lead to the joint rim.
    outward: u16,
    index: u32,
    cost: LinkCost,
    /// The pieces that do not touch the seam.
    apart: Pairing,
    /// For each link of the seam, the other end of its piece.
    ends: [PieceEnd; MOST_SLOTS],
}

impl Half {
    /// In order of the seam, and then of the cost.
    fn all(entries: &[PairingCost], own: &Rim, joint: &Rim, seam: &[LinkId]) -> Vec<Self> {
        let mut end_at = [0; MOST_SLOTS];
        for (end, link) in end_at.iter_mut().zip(own.links()) {
            let place = |links: &[LinkId]| links.iter().position(|other| other == link);
            *end = place(joint.links()).unwrap_or_else(|| MOST_SLOTS + place(seam).unwrap_or(0));
        }
        let translate = |(index, entry): (u32, &PairingCost)| {
            let mut half = Self {
                seam: 0,
                outward: 0,
                index,
                cost: entry.cost,
                apart: Pairing::EMPTY,
                ends: [0; MOST_SLOTS],
            };
            for (slot, &near) in end_at[..own.links().len()].iter().enumerate() {
                let Some(far) = entry.pairing.partner(slot).map(|partner| end_at[partner]) else {
                    continue;
                };
                if let Some(link) = near.checked_sub(MOST_SLOTS) {
                    half.seam |= 1 << link;
                    half.outward |= u16::from(far < MOST_SLOTS) << link;
                    half.ends[link] = far as PieceEnd;
                } else if far < MOST_SLOTS {
                    half.apart = half.apart.with(near, far);
                }
            }
            half
        };
        let mut halves: Vec<Self> = (0..).zip(entries).map(translate).collect();
        halves.sort_unstable_by_key(|half| (half.seam, half.cost, half.index));
        halves
    }

    fn is_empty(&self) -> bool {
        self.seam == 0 && self.apart == Pairing::EMPTY
    }
}

/// The pairing of two halves together, and the cycles that they close.
#[inline(always)]
fn combine(one: &Half, other: &Half) -> (Pairing, u32) {
    let mut pairing = Pairing(one.apart.0 | other.apart.0);
    let mut unseen = one.seam;
    for [here, there] in [[one, other], [other, one]] {
        while let Some(mut link) = members((unseen & here.outward).into()).next() {
            let first = here.ends[link % MOST_SLOTS];
            let mut sides = [there, here];
            let last = loop {
                unseen &= !(1 << link);
                let end = usize::from(sides[0].ends[link % MOST_SLOTS]);
                if end < MOST_SLOTS {
                    break end;
                }
                link = end % MOST_SLOTS;
                sides.reverse();
            };
            pairing = pairing.with(first.into(), last);
        }
    }
    let mut cycles = 0;
    while let Some(mut link) = members(unseen.into()).next() {
        cycles += 1;
        while unseen >> link & 1 == 1 {
            let across = usize::from(one.ends[link % MOST_SLOTS]) % MOST_SLOTS;
            unseen &= !(1 << link | 1 << across);
            link = usize::from(other.ends[across]) % MOST_SLOTS;
        }
    }
    (pairing, cycles)
}

/// A join that is under way.
pub(super) struct OngoingJoin {
    halves: [Vec<Half>; 2],
    /// For each half and for the two together, whether all that cannot be left out lies there.
    halves_hold_all: [bool; 2],
    holds_all: bool,
    /// The first half's entries that are dealt with, and the second's first that may fit the next.
    done: usize,
    first_fitting: usize,
    pub(super) entries: Vec<PairingCost>,
    /// The places of the entries, by hash, with linear probing. Its size is a power of two.
    index: Vec<u32>,
}

impl OngoingJoin {
    pub(super) fn new(
        joint: &Subassembly,
        halves: [(&Subassembly, &[PairingCost]); 2],
        all_musts: u32,
    ) -> Self {
        let mut seam = halves[0].0.rim.links().to_vec();
        seam.retain(|link| !joint.rim.links().contains(link));
        let expected = halves[0].1.len() + halves[1].1.len();
        Self {
            halves: halves.map(|(part, entries)| Half::all(entries, &part.rim, &joint.rim, &seam)),
            halves_hold_all: halves.map(|(part, _)| part.musts == all_musts),
            holds_all: joint.musts == all_musts,
            done: 0,
            first_fitting: 0,
            entries: Vec::with_capacity(expected),
            index: vec![FREE; (4 * expected + 1).next_power_of_two()],
        }
    }

    /// What a join takes, when its halves have so many entries together and it has `made` some.
    pub(super) fn bytes(halves: usize, made: usize) -> u64 {
        bytes_of::<(Half, PairingCost, [u32; 8])>(halves)
            + bytes_of::<([PairingCost; 2], [u32; 4])>(made)
    }

    pub(super) fn len(&self) -> usize {
        self.halves[0].len() + self.halves[1].len()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.done == self.halves[0].len()
    }

    /// Tries about `wanted` more pairs, keeping none dearer than `most`, and says how many it did.
    pub(super) fn work(&mut self, wanted: usize, cycles: Cycles, most: LinkCost) -> usize {
        let [ones, others] = std::mem::take(&mut self.halves);
        let mut tried = 0;
        while tried < wanted
            && let Some(one) = ones.get(self.done)
        {
            self.done += 1;
            tried += 1;
            let unpassed = others[self.first_fitting..].iter();
            self.first_fitting += unpassed.take_while(|other| other.seam < one.seam).count();
            let fits = |other: &&Half| other.seam == one.seam && one.cost + other.cost <= most;
            for other in others[self.first_fitting..].iter().take_while(fits) {
                tried += 1;
                let (pairing, closed) = combine(one, other);
                let cost = match cycles {
                    Cycles::EachCosting(each) => {
                        one.cost + other.cost + each * LinkCost::from(closed)
                    }
                    Cycles::One if self.may_be_one_cycle([one, other], pairing, closed) => {
                        one.cost + other.cost
                    }
                    Cycles::One => continue,
                };
                if cost <= most {
                    let from = [one.index, other.index];
                    self.keep_if_cheapest(PairingCost {
                        pairing,
                        cost,
                        from,
                    });
                }
            }
        }
        self.halves = [ones, others];
        tried
    }

    /// A lone cycle closes only where it has passed all that it must, and no piece is left over.
    /// From then on it is the entry without pieces, and nothing may be added to it.
    #[inline(always)]
    fn may_be_one_cycle(&self, halves: [&Half; 2], pairing: Pairing, closed: u32) -> bool {
        let is_finished = |side: usize| self.halves_hold_all[side] && halves[side].is_empty();
        match closed {
            0 => pairing == Pairing::EMPTY || !(is_finished(0) || is_finished(1)),
            1 => pairing == Pairing::EMPTY && self.holds_all,
            _ => false,
        }
    }

    #[inline(always)]
    fn keep_if_cheapest(&mut self, entry: PairingCost) {
        let place = self.place(entry.pairing);
        if let Some(rival) = self.entries.get_mut(self.index[place] as usize) {
            if entry.cost < rival.cost {
                *rival = entry;
            }
            return;
        }
        self.index[place] = self.entries.len() as u32;
        self.entries.push(entry);
        if 2 * self.entries.len() >= self.index.len() {
            self.double_index();
        }
    }

    /// Where `pairing` is in the index, or else where it belongs.
    #[inline(always)]
    fn place(&self, pairing: Pairing) -> usize {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (pairing.0 ^ pairing.0 >> 31).wrapping_mul(MIXER);
        let mask = self.index.len() - 1;
        let mut place = (hash >> 32) as usize & mask;
        while let Some(entry) = self.entries.get(self.index[place] as usize)
            && entry.pairing != pairing
        {
            place = (place + 1) & mask;
        }
        place
    }

    #[cold]
    fn double_index(&mut self) {
        self.index = vec![FREE; 2 * self.index.len()];
        for number in 0..self.entries.len() {
            let place = self.place(self.entries[number].pairing);
            self.index[place] = number as u32;
        }
    }
}
