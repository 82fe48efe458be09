//! States that also know which way each piece runs, and how many stops lie before its ends.
//!
//! A piece has no direction until it meets an arrow, a stop, or an end of the path. From then on
//! each of its two slots has a [`SlotCrossing`]:
//!
//! ```text
//!          ┌──► 3 ──┐      ┌────┐
//!   ╌╌╌╌╌╌╌│╌╌╌╌╌╌╌╌│╌╌╌╌╌╌│╌╌╌╌│╌╌╌  the frontier, moving down
//!      backward  forward   either way
//!      2 passed  3 passed
//! ```
//!
//! A move of the plain [`State`] is tried with the path running through the vertex each way, and is
//! kept for each way that agrees with the headings and with the vertex. Every path has one
//! direction that keeps the rules, and is met once, with that. The exception is a loop that meets
//! no arrow and no stop: it never gets a heading, and so is met once too.

use super::state::{Frontier, SLOTS, State};
use super::step::Slot;
use super::step::{EdgeChoice, Step, VertexEdge};

/// The most stops that a [`SlotCrossing`] can count.
pub(in crate::exact::techniques) const MOST_STOPS: usize = SlotCrossing::UNKNOWN as usize - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum FlowSense {
    /// Across the frontier the way that it moves.
    Forward = 0b0100_0000,
    Backward = 0b1000_0000,
}

/// How the path crosses at one slot: a [`FlowSense`], and the stops passed before it does.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SlotCrossing(u8);

impl SlotCrossing {
    const EITHER_WAY: Self = Self(Self::UNKNOWN);
    /// In place of a number of stops, while the piece has met none.
    const UNKNOWN: u8 = 0b0011_1111;

    fn new(flow: FlowSense, stops_passed: Option<u8>) -> Self {
        Self(flow as u8 | stops_passed.unwrap_or(Self::UNKNOWN))
    }

    fn allows(self, flow: FlowSense) -> bool {
        self == Self::EITHER_WAY || self.0 & flow as u8 != 0
    }

    fn stops_passed(self) -> Option<u8> {
        Some(self.0 & Self::UNKNOWN).filter(|&stops| stops != Self::UNKNOWN)
    }
}

type Headings = [SlotCrossing; SLOTS as usize];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Directed {
    pieces: State,
    headings: Headings,
}

impl Frontier for Directed {
    const EMPTY: Self = Self {
        pieces: State::EMPTY,
        headings: [SlotCrossing::EITHER_WAY; SLOTS as usize],
    };
    const SHARES_SLOTS: bool = false;

    #[inline]
    fn pieces(self) -> State {
        self.pieces
    }

    #[inline]
    fn bits(self) -> u128 {
        let bytes = self.headings.map(|heading| heading.0);
        let first = bytes
            .first_chunk()
            .map_or(0, |&part| u128::from_le_bytes(part));
        let last = bytes
            .last_chunk()
            .map_or(0, |&part| u128::from_le_bytes(part));
        // The multipliers are odd, and keep equal bits of the three words from cancelling.
        self.pieces.bits() ^ first.wrapping_mul(0x9e37_79b9) ^ last.wrapping_mul(0x85eb_ca6b)
    }

    #[inline]
    fn each_move(self, step: &Step, mut visit: impl FnMut(Self, EdgeChoice)) {
        let mut cleared = self.headings;
        for &slot in step.closing.as_slice() {
            cleared[usize::from(slot)] = SlotCrossing::EITHER_WAY;
        }
        self.pieces.each_move(step, |pieces, choice| {
            let after = Self {
                pieces,
                headings: cleared,
            };
            let [one, other] = self.links(step, choice);
            if !choice.has_vertex() || self.stays_undirected(step, [one, other]) {
                return visit(after, choice);
            }
            for [inward, outward] in [[one, other], [other, one]] {
                if let Some(directed) = self.run_through(step, inward, outward, after) {
                    visit(directed, choice);
                }
            }
        });
    }
}

impl Directed {
    /// The two edges of the path at the vertex.
    fn links(&self, step: &Step, choice: EdgeChoice) -> [VertexEdge; 2] {
        let closing = step.closing.as_slice().iter().copied();
        let arriving = closing.filter(|&slot| self.pieces.is_used(slot));
        let openings = step.opening.as_slice().iter().enumerate();
        let opened = openings.filter(|&(index, _)| choice.has_opening(index));
        let mut links = arriving
            .map(VertexEdge::Closing)
            .chain(opened.map(|(_, opening)| VertexEdge::Opening(opening.slot)));
        [(); 2].map(|()| links.next().unwrap_or(VertexEdge::Absent))
    }

    fn heading(&self, slot: Slot) -> SlotCrossing {
        self.headings[usize::from(slot)]
    }

    fn stays_undirected(&self, step: &Step, links: [VertexEdge; 2]) -> bool {
        let is_undirected = |link| match link {
            VertexEdge::Closing(slot) => self.heading(slot) == SlotCrossing::EITHER_WAY,
            VertexEdge::Opening(_) => true,
            VertexEdge::Absent => false,
        };
        step.signpost.arrow.is_none()
            && step.signpost.stops_passed.is_none()
            && links.into_iter().all(is_undirected)
    }

    /// `after` with the headings of a path that comes in by one link and leaves by the other.
    /// `None` if it cannot run that way.
    fn run_through(
        &self,
        step: &Step,
        inward: VertexEdge,
        outward: VertexEdge,
        mut after: Self,
    ) -> Option<Self> {
        let signpost = step.signpost;
        let on_arrival = match inward {
            VertexEdge::Closing(slot) => self.stops_if_it_flows(slot, FlowSense::Forward)?,
            VertexEdge::Opening(_) => None,
            VertexEdge::Absent => signpost.is_start.then_some(Some(0))?,
        };
        let on_leaving = match outward {
            VertexEdge::Closing(slot) => self.stops_if_it_flows(slot, FlowSense::Backward)?,
            VertexEdge::Opening(_) => None,
            VertexEdge::Absent => (!signpost.is_start).then_some(Some(signpost.all_stops))?,
        };
        if outward != VertexEdge::Absent && signpost.arrow.is_some_and(|arrow| arrow != outward) {
            return None;
        }
        let [before, beyond] = match signpost.stops_passed {
            Some(stops) => stops.map(Some),
            None => [on_arrival.or(on_leaving); 2],
        };
        let agrees = |known: Option<u8>, stops| known.is_none() || known == stops;
        if !agrees(on_arrival, before) || !agrees(on_leaving, beyond) {
            return None;
        }
        if after.pieces != State::EMPTY {
            self.direct_far_end(inward, FlowSense::Backward, before, &mut after.headings);
            self.direct_far_end(outward, FlowSense::Forward, beyond, &mut after.headings);
        }
        Some(after)
    }

    /// The stops passed at `slot`, as far as they are known. `None` if the path runs the other way.
    fn stops_if_it_flows(&self, slot: Slot, flow: FlowSense) -> Option<Option<u8>> {
        let heading = self.heading(slot);
        heading.allows(flow).then(|| heading.stops_passed())
    }

    /// Gives a heading to the slot at which the piece that goes through `link` crosses.
    fn direct_far_end(
        &self,
        link: VertexEdge,
        flow: FlowSense,
        stops: Option<u8>,
        headings: &mut Headings,
    ) {
        match link {
            VertexEdge::Opening(slot) => {
                headings[usize::from(slot)] = SlotCrossing::new(flow, stops)
            }
            VertexEdge::Closing(slot) => {
                if let Some(far) = self.pieces.far_slot(slot) {
                    // A piece with a stop in it knows its own number at each end.
                    let stops = self.heading(far).stops_passed().or(stops);
                    headings[usize::from(far)] = SlotCrossing::new(flow, stops);
                }
            }
            VertexEdge::Absent => {}
        }
    }
}
