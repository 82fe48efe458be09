//! The corners that A\* has reached, and the order in which it goes on from them.

use super::landmarks::CornerLandmarks;
use super::lines::CornerApproach;
use super::metric::{ENDLESS, FineLength, Metric, ShortCell};
use super::queue::{EstimateQueue, Ticket};
use super::rough::RoughLength;
use crate::budget::bytes_of;
use crate::cpu::prefetch;
use crate::graph::Node;

/// The ticket of the start, which never waits.
const START: Ticket = Ticket::MAX;

/// What stays the same during one search.
pub(super) struct Bearing<'a> {
    pub(super) landmarks: &'a CornerLandmarks,
    pub(super) goal_distances: &'a [RoughLength],
    pub(super) metric: Metric,
    pub(super) goal: ShortCell,
}

#[derive(Clone, Copy)]
struct CornerLabel {
    spot: ShortCell,
    cost: FineLength,
}

/// A way to a corner.
#[derive(Clone, Copy)]
struct CornerArrival {
    cost: FineLength,
    approach: CornerApproach,
    before: Ticket,
}

/// A place that a way has come to.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    ticket: Ticket,
    pub(super) spot: ShortCell,
    pub(super) cost: FineLength,
}

#[derive(Clone)]
pub(super) struct CornerFront {
    labels: Vec<CornerLabel>,
    /// For each corner that has a cost, a bit for each heading in which it was reached at that cost.
    headings: Vec<u8>,
    arrivals: EstimateQueue<CornerArrival>,
    pub(super) expansions: usize,
}

impl CornerFront {
    pub(super) fn new(spots: &[ShortCell], metric: Metric) -> Self {
        let unreached = |&spot| CornerLabel {
            spot,
            cost: ENDLESS,
        };
        Self {
            labels: spots.iter().map(unreached).collect(),
            headings: vec![0; spots.len()],
            arrivals: EstimateQueue::new(metric),
            expansions: 0,
        }
    }

    pub(super) fn bytes(corners: usize) -> u64 {
        bytes_of::<(CornerLabel, CornerArrival, [FineLength; 2])>(corners)
    }

    /// Forgets the last search. No way of the next will be shorter than `least`.
    #[inline(always)]
    pub(super) fn begin(&mut self, start: ShortCell, least: FineLength) -> Footing {
        for arrival in self.arrivals.clear(least) {
            self.labels[arrival.approach.corner() as usize].cost = ENDLESS;
        }
        self.expansions = 0;
        Footing {
            ticket: START,
            spot: start,
            cost: 0,
        }
    }

    /// The corners of the way to `last`, from that one back.
    pub(super) fn way_back(&self, last: Footing) -> impl Iterator<Item = ShortCell> {
        let arrival = |ticket| (ticket != START).then(|| self.arrivals.get(ticket));
        std::iter::successors(arrival(last.ticket), move |later| arrival(later.before))
            .map(|arrival| self.labels[arrival.approach.corner() as usize].spot)
    }

    /// Files the line from `from`, if it is as good as any known, and new. Says whether it did.
    #[inline(always)]
    pub(super) fn offer(&mut self, aim: &Bearing, from: Footing, approach: CornerApproach) -> bool {
        let corner = approach.corner();
        let label = &mut self.labels[corner as usize];
        let cost = from.cost + aim.metric.between(from.spot, label.spot);
        if cost > label.cost {
            return false;
        }
        let (headings, heading) = (
            &mut self.headings[corner as usize],
            1 << approach.heading() as u8,
        );
        let tied = std::hint::select_unpredictable(cost == label.cost, *headings, 0);
        if tied & heading != 0 {
            return false;
        }
        (label.cost, *headings) = (cost, tied | heading);
        let in_the_open = aim.metric.between(label.spot, aim.goal);
        let rest = in_the_open.max(aim.landmarks.bound(corner, aim.goal_distances));
        let arrival = CornerArrival {
            cost,
            approach,
            before: from.ticket,
        };
        self.arrivals.push(arrival, cost + rest);
        true
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, corner: Node) {
        prefetch(&self.labels[corner as usize]);
    }

    /// The next corner that may beat the `best` way.
    #[inline(always)]
    pub(super) fn pop(&mut self, best: FineLength) -> Option<(Footing, CornerApproach)> {
        loop {
            let ticket = self.arrivals.pop(best)?;
            let arrival = self.arrivals.get(ticket);
            let CornerLabel { spot, cost } = self.labels[arrival.approach.corner() as usize];
            if cost == arrival.cost {
                self.expansions += 1;
                return Some((Footing { ticket, spot, cost }, arrival.approach));
            }
        }
    }
}
