//! The cost from each cell to the goal, in whole units, by R. Dial's buckets (1969).
//!
//! A move is priced by the cell that it enters, so going backward, a cell offers one price to all
//! four of its neighbours, and another to its diagonal ones. The buckets hold these offers, not the
//! cells that get them. Offers are made in order of price, so the first that a cell gets is its
//! best: nothing is compared, and the only state that is read is one small number a cell.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::terrain::{MOST_UNITS, STRAIGHT_WAYS, Terrain, Toll};
use crate::GaveUp;
use crate::budget::Meter;
use crate::graph::Node;

/// No offer is further ahead than the dearest move, so the buckets can go round.
const BUCKETS: usize = MOST_UNITS + 1;
const TICKS_AN_OFFER: usize = 4;

/// The cells that will offer each price, at that price modulo [`BUCKETS`].
#[derive(Clone)]
struct PriceRing(Box<[Vec<Node>; BUCKETS]>);

impl PriceRing {
    fn new() -> Self {
        let buckets = vec![Vec::new(); BUCKETS].try_into();
        Self(buckets.expect("there are so many buckets"))
    }

    #[inline]
    fn at(&mut self, price: u64) -> &mut Vec<Node> {
        &mut self.0[price as usize % BUCKETS]
    }
}

/// A cell that has just got its first offer.
#[derive(Clone, Copy, Default)]
struct Arrival {
    node: Node,
    toll: Toll,
}

#[derive(Clone)]
pub(super) struct RoughSearch {
    /// The terrain's tolls, with zero for each cell that is reached.
    unreached: Vec<Toll>,
    /// The units from each cell that is reached to the goal.
    units_left: Vec<u32>,
    /// No cell outside these is reached.
    span: Range<usize>,
    /// The price of the offers being made. No cell that is unreached is nearer.
    price: u64,
    straight: PriceRing,
    diagonal: PriceRing,
    offers_left: usize,
    arrivals: Vec<Arrival>,
}

impl RoughSearch {
    pub(super) fn new(terrain: &Terrain) -> Self {
        Self {
            unreached: terrain.tolls.clone(),
            units_left: vec![0; terrain.len()],
            span: 0..0,
            price: 0,
            straight: PriceRing::new(),
            diagonal: PriceRing::new(),
            offers_left: 0,
            arrivals: Vec::new(),
        }
    }

    /// No way from this floor cell to the goal costs fewer units.
    #[inline]
    pub(super) fn units_left(&self, node: Node) -> u32 {
        if self.unreached[node as usize] == 0 {
            self.units_left[node as usize]
        } else {
            capped(self.price)
        }
    }

    /// Spreads from `goal` until it reaches `start`, and says whether it did.
    pub(super) fn spread(
        &mut self,
        terrain: &Terrain,
        goal: Node,
        start: Node,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        self.begin_at(terrain, goal);
        while self.unreached[start as usize] != 0 {
            if self.offers_left == 0 {
                return Ok(false);
            }
            self.advance(terrain, meter)?;
        }
        Ok(true)
    }

    /// The units from every cell to `goal`. Cells that have no way there all get the same.
    pub(super) fn survey(
        &mut self,
        terrain: &Terrain,
        goal: Node,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, GaveUp> {
        self.units_left = vec![0; terrain.len()];
        self.begin_at(terrain, goal);
        while self.offers_left > 0 {
            self.advance(terrain, meter)?;
        }
        Ok(std::mem::replace(
            &mut self.units_left,
            vec![0; terrain.len()],
        ))
    }

    /// Makes the cheapest offers that are left.
    #[inline(always)]
    fn advance(&mut self, terrain: &Terrain, meter: &mut Meter) -> Result<(), GaveUp> {
        // A move may round down to nothing, so a bucket is left only when it stays empty.
        while self.straight.at(self.price).is_empty() && self.diagonal.at(self.price).is_empty() {
            self.price += 1;
        }
        let arrivals = self.make_offers(terrain);
        self.file(terrain, arrivals);
        meter.tick(TICKS_AN_OFFER * (arrivals + 1))
    }

    fn begin_at(&mut self, terrain: &Terrain, goal: Node) {
        self.unreached[self.span.clone()].copy_from_slice(&terrain.tolls[self.span.clone()]);
        while self.offers_left > 0 {
            self.offers_left -= self.straight.at(self.price).drain(..).len();
            self.offers_left -= self.diagonal.at(self.price).drain(..).len();
            self.price += 1;
        }
        self.price = 0;
        self.span = goal as usize..goal as usize;
        let toll = std::mem::take(&mut self.unreached[goal as usize]);
        self.arrivals.clear();
        self.arrivals.push(Arrival { node: goal, toll });
        self.file(terrain, 1);
    }

    /// Empties the buckets of the current price, and returns how many arrivals that gave.
    fn make_offers(&mut self, terrain: &Terrain) -> usize {
        let straight = self.straight.at(self.price);
        let diagonal = self.diagonal.at(self.price);
        let offers = straight.len() + diagonal.len();
        self.offers_left -= offers;
        if self.arrivals.len() < STRAIGHT_WAYS * offers {
            self.arrivals
                .resize(STRAIGHT_WAYS * offers, Arrival::default());
        }
        let unreached = &mut self.unreached[..];
        let arrivals = &mut self.arrivals[..];
        let [up, right, down, left, diagonals @ ..] = terrain.offsets;
        let sides = [up, right, down, left];
        let mut count = 0;
        for node in straight.drain(..) {
            let nodes = sides.map(|offset| node.wrapping_add(offset));
            count += offer(nodes, unreached, &mut arrivals[count..]);
        }
        for node in diagonal.drain(..) {
            let ways = terrain.ways[node as usize] >> STRAIGHT_WAYS;
            // A shut way leads back to the cell itself, which is reached already.
            let nodes = std::array::from_fn(|way| {
                let is_open = ways >> way & 1 == 1;
                node.wrapping_add(select_unpredictable(is_open, diagonals[way], 0))
            });
            count += offer(nodes, unreached, &mut arrivals[count..]);
        }
        count
    }

    /// Gives the first `count` arrivals the current price, and files their own offers.
    #[inline(always)]
    fn file(&mut self, terrain: &Terrain, count: usize) {
        let arrivals = &self.arrivals[..count];
        let price = self.price;
        let mut span = self.span.clone();
        let units_left = &mut self.units_left[..];
        let straight = &mut self.straight;
        for &Arrival { node, toll } in arrivals {
            units_left[node as usize] = capped(price);
            span = span.start.min(node as usize)..span.end.max(node as usize + 1);
            straight.at(price + u64::from(toll - 1)).push(node);
        }
        self.span = span;
        self.offers_left += count;
        if let Some(length) = terrain.diagonal {
            for &Arrival { node, toll } in arrivals {
                let units = (f64::from(toll - 1) * length).min(MOST_UNITS as f64);
                self.diagonal.at(price + units as u64).push(node);
            }
            self.offers_left += count;
        }
    }
}

/// Marks `nodes` as reached, lists those that are new in `arrivals`, and returns how many those are.
///
/// Whether a cell is new cannot be predicted, so each is written, and only a new one is kept. All are
/// read before any is written, which lets their cache misses overlap.
#[inline(always)]
fn offer(nodes: [Node; STRAIGHT_WAYS], unreached: &mut [Toll], arrivals: &mut [Arrival]) -> usize {
    let arrivals = &mut arrivals[..STRAIGHT_WAYS];
    let tolls = nodes.map(|node| unreached[node as usize]);
    let mut count = 0;
    for (node, toll) in nodes.into_iter().zip(tolls) {
        unreached[node as usize] = 0;
        arrivals[count] = Arrival { node, toll };
        count += usize::from(toll != 0);
    }
    count
}

/// A bound that is cut down is still a bound.
#[inline]
fn capped(units: u64) -> u32 {
    u32::try_from(units).unwrap_or(u32::MAX)
}
