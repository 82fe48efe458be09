//! Finds a first path through the stops, for the walker to stretch and shrink.
//!
//! Each leg, from one waypoint to the next, takes its cheapest way, and may share vertices with the
//! others. A vertex that is shared gets dearer, round after round, until the legs that need it
//! least have gone elsewhere (L. McMurchie and C. Ebeling's negotiated congestion, 1995). Keys have
//! no order, so one is drawn for them, and drawn again if the legs do not come apart.
//!
//! What it offers has been followed and keeps the rules. It proves nothing by failing, and never
//! says no.

use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::exact::reduce::graph::{CorridorGraph, EdgeId, VertexId};
use crate::exact::reduce::trail::Trail;
use crate::exact::reduce::{NONE, START};
use crate::exact::schedule::findings::Shared;
use crate::exact::schedule::technique::{Technique, Turn};
use crate::graph::{self, Dijkstra, Flow};
use crate::model::Finish;
use crate::random::Random;

const SHARE: u64 = 2;
/// So many keys lie thick, and the branch and bound is better at passing them all.
const MOST_KEYS: usize = 200;
const ROUNDS_OF_FIRST_ATTEMPT: u64 = 16;
/// One key in so many is put at the second best place in the order.
const KEYS_TO_A_WHIM: usize = 6;
const BYTES_A_VERTEX: usize = 64;

/// What all legs know of one vertex.
#[derive(Clone, Copy, Default)]
struct Traffic {
    /// The legs that pass it now.
    legs: u32,
    /// What its having been shared adds to its price.
    toll: u64,
}

/// What each edge costs one leg, with the other legs where they lie now.
struct LegPrices<'a> {
    graph: &'a CorridorGraph,
    ground: &'a [Traffic],
    goal: VertexId,
    /// An edge that the leg may not use, or [`NONE`].
    taken: EdgeId,
    /// What each leg that passes a vertex adds to its price.
    crowding: u64,
}

impl LegPrices<'_> {
    /// Each edge that the leg may leave `vertex` by, with where it leads and its price.
    fn around(&self, vertex: VertexId) -> impl Iterator<Item = (EdgeId, VertexId, u64)> {
        let graph = self.graph;
        graph.around(vertex).filter_map(move |(by, next)| {
            let is_taken = by == self.taken || next != self.goal && graph.must_pass(next);
            let Traffic { legs, toll } = self.ground[next as usize];
            let price = u64::from(graph.edge(by).steps) + toll + u64::from(legs) * self.crowding;
            (!is_taken && graph.may_leave(vertex, by)).then_some((by, next, price))
        })
    }
}

impl graph::Graph for LegPrices<'_> {
    fn node_count(&self) -> usize {
        self.ground.len()
    }

    fn moves_from(&self, vertex: VertexId, mut visit: impl FnMut(VertexId, f64)) {
        self.around(vertex)
            .for_each(|(_, next, price)| visit(next, price as f64));
    }
}

pub(in crate::exact) struct Weaver<'a> {
    graph: &'a CorridorGraph,
    /// From the start to the end.
    waypoints: Vec<VertexId>,
    /// The edges from each waypoint to the next, each with the vertex that it leads to.
    legs: Vec<Vec<(EdgeId, VertexId)>>,
    ground: Vec<Traffic>,
    search: Dijkstra,
    /// The legs laid since the order was drawn, and how many rounds of them may be.
    laid: u64,
    most_rounds: u64,
    random: Random,
    _memory: Reservation,
}

impl<'a> Weaver<'a> {
    pub(in crate::exact) fn new(
        graph: &'a CorridorGraph,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let vertices = graph.vertices.len();
        let memory = meter
            .budget
            .reserve(bytes_of::<[u8; BYTES_A_VERTEX]>(vertices))?;
        Ok(Self {
            graph,
            waypoints: Vec::new(),
            legs: Vec::new(),
            ground: vec![Traffic::default(); vertices],
            search: Dijkstra::new(vertices),
            laid: 0,
            most_rounds: ROUNDS_OF_FIRST_ATTEMPT,
            random: Random::new(seed),
            _memory: memory,
        })
    }

    fn begin_attempt(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let graph = self.graph;
        self.waypoints = [&[START], &graph.stops[..]].concat();
        if graph.required.is_empty() && graph.finish() != Finish::Exit {
            // The path must leave the start, even with nowhere to go.
            let neighbours: Vec<VertexId> = graph.around(START).map(|(_, next)| next).collect();
            self.waypoints.push(self.random.pick(&neighbours));
        }
        self.waypoints
            .extend((graph.exit != NONE).then_some(graph.exit));
        let mut keys = graph.required.clone();
        keys.retain(|&vertex| graph.role(vertex).stop.is_none());
        self.random.shuffle(&mut keys);
        for key in keys {
            meter.tick(self.waypoints.len())?;
            self.insert(key);
        }
        self.legs = vec![Vec::new(); self.waypoints.len() - 1];
        self.ground.fill(Traffic::default());
        self.laid = 0;
        self.most_rounds += self.most_rounds / 8;
        meter.tick(self.ground.len())
    }

    /// Puts `key` among the waypoints where it makes a short detour, as the crow flies.
    fn insert(&mut self, key: VertexId) {
        let graph = self.graph;
        let cell = |vertex: VertexId| graph.region.cell(graph.vertices[vertex as usize].cell);
        let apart = |one, other| cell(one).manhattan(cell(other));
        let detour = |&place: &usize| {
            let before = self.waypoints[place - 1];
            match self.waypoints.get(place) {
                Some(&after) => apart(before, key) + apart(key, after) - apart(before, after),
                None => apart(before, key),
            }
        };
        let end = self.waypoints.len() + usize::from(graph.exit == NONE);
        let mut places: Vec<usize> = (1..end).collect();
        places.sort_by_cached_key(detour);
        let is_whim = places.len() > 1 && self.random.one_in(KEYS_TO_A_WHIM);
        self.waypoints.insert(places[usize::from(is_whim)], key);
    }

    fn round(&self) -> u64 {
        self.laid / self.legs.len() as u64
    }

    /// Takes up the next leg and lays it again. It says whether the leg has any way at all.
    fn lay_next_leg(&mut self, meter: &mut Meter) -> Result<bool, GaveUp> {
        let leg = (self.laid % self.legs.len() as u64) as usize;
        for (_, vertex) in std::mem::take(&mut self.legs[leg]) {
            self.ground[vertex as usize].legs -= 1;
        }
        self.legs[leg] = self.cheapest_way(leg, meter)?;
        for &(_, vertex) in &self.legs[leg] {
            let ground = &mut self.ground[vertex as usize];
            ground.toll += u64::from(ground.legs) * (1 + ground.toll / 2);
            ground.toll = ground.toll.min(u32::MAX.into());
            ground.legs += 1;
        }
        self.laid += 1;
        Ok(!self.legs[leg].is_empty())
    }

    /// Dijkstra's search, which passes no other waypoint. The way is empty if there is none.
    fn cheapest_way(
        &mut self,
        leg: usize,
        meter: &mut Meter,
    ) -> Result<Vec<(EdgeId, VertexId)>, GaveUp> {
        let graph = self.graph;
        let from = self.waypoints[leg];
        let to = self.waypoints[leg + 1];
        // A loop of two legs could go there and back by one edge, and share no vertex.
        let other_legs_edge = match &self.legs[..] {
            [one, other] if one.len() + other.len() == 1 => [&one[..], other].concat()[0].0,
            _ => NONE,
        };
        let prices = LegPrices {
            graph,
            ground: &self.ground,
            goal: to,
            taken: other_legs_edge,
            crowding: 1 + self.round().pow(2),
        };
        let mut has_arrived = false;
        self.search
            .run(&prices, [(from, 0.0)], meter, |vertex, _| {
                has_arrived = vertex == to;
                if has_arrived {
                    Flow::Ends
                } else {
                    Flow::GoesOn
                }
            })?;
        if !has_arrived {
            return Ok(Vec::new());
        }
        // Two edges may join the same vertices, and the search took the cheaper.
        let mut at = from;
        let hop = |next: VertexId| {
            let edges = prices.around(std::mem::replace(&mut at, next));
            let joining = edges.filter(|&(_, end, _)| end == next);
            Some((joining.min_by_key(|&(.., price)| price)?.0, next))
        };
        let mut way: Vec<_> = self.search.way_to(to).into_iter().filter_map(hop).collect();
        way.reverse();
        Ok(way)
    }

    /// The legs as one path, if they have come apart.
    fn woven(&self, meter: &mut Meter) -> Result<Option<Trail>, GaveUp> {
        let hops = self.legs.iter().flatten();
        meter.tick(self.legs.iter().map(Vec::len).sum())?;
        let is_shared = |&(_, vertex): &(EdgeId, VertexId)| self.ground[vertex as usize].legs > 1;
        if hops.clone().any(is_shared) {
            return Ok(None);
        }
        let edges: Vec<EdgeId> = hops.map(|&(edge, _)| edge).collect();
        let followed = self.graph.follow(&edges);
        let is_path = followed.keeps_the_rules() && followed.hops.len() == edges.len();
        Ok(is_path.then(|| self.graph.trail(edges)))
    }
}

impl Technique for Weaver<'_> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        let keys = self.graph.required.len() - self.graph.stops.len();
        if keys > MOST_KEYS || shared.lock().has_path() {
            return Ok(Turn::Retired);
        }
        while meter.ticks() < until {
            if self.legs.is_empty() || self.round() >= self.most_rounds {
                self.begin_attempt(meter)?;
            }
            if !self.lay_next_leg(meter)? {
                self.legs.clear();
                self.most_rounds = ROUNDS_OF_FIRST_ATTEMPT;
            } else if self.laid.is_multiple_of(self.legs.len() as u64)
                && let Some(trail) = self.woven(meter)?
            {
                shared.lock().offer(trail);
                return Ok(Turn::Retired);
            }
        }
        Ok(Turn::Again { share: SHARE })
    }
}
