//! The level as a small graph.
//!
//! Each place of the game is a region, under its own number. The other cells form the rest: two
//! share a region if each can be reached from the other past no place.

use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::graph::components::{self, NONE};
use crate::graph::{Along, Backward, Graph, Node, Reversible, TICKS_A_NODE, flood};
use crate::route::game::{Cells, Game};

pub(super) type RegionId = u32;

#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) to: RegionId,
    /// Whether a player can always return, and needs no key for that.
    pub(super) has_way_back: bool,
}

pub(super) struct Regions {
    of_node: Vec<RegionId>,
    /// For each region, in the order of where they lead.
    onward: Vec<Vec<Passage>>,
    back: Vec<Vec<RegionId>>,
    /// Whether a passage with no way back can be reached from each region, were all doors open.
    leads_one_way: Vec<bool>,
    _memory: Reservation,
}

impl Regions {
    pub(super) fn new(cells: &Cells, game: &Game, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut bytes = bytes_of::<RegionId>(cells.node_count());
        let mut memory = meter.budget.reserve(bytes)?;
        let mut of_node = vec![NONE; cells.node_count()];
        for place in 0..game.places.len() {
            of_node[cells.node_of(place) as usize] = place as RegionId;
        }
        let places = game.places.len() as RegionId;
        let count =
            components::number_strong(cells, cells.node_of(0), &mut of_node, places, meter)?;

        let mut pairs = Vec::new();
        for (node, &from) in (0..).zip(&of_node).filter(|&(_, &from)| from != NONE) {
            meter.tick(TICKS_A_NODE)?;
            cells.moves_from(node, |next, _| {
                let to = of_node[next as usize];
                if to != from && to != NONE {
                    pairs.push((from, to));
                }
            });
        }
        // A region has two lists and a few numbers, and a passage is in `pairs` and in both lists.
        bytes +=
            4 * bytes_of::<Vec<Passage>>(count as usize) + 4 * bytes_of::<Passage>(pairs.len());
        memory.resize(bytes)?;
        pairs.sort_unstable();
        pairs.dedup();
        let mut regions = Self {
            of_node,
            onward: vec![Vec::new(); count as usize],
            back: vec![Vec::new(); count as usize],
            leads_one_way: vec![false; count as usize],
            _memory: memory,
        };
        for &(from, to) in &pairs {
            let has_way_back = pairs.binary_search(&(to, from)).is_ok();
            regions.onward[from as usize].push(Passage { to, has_way_back });
            regions.back[to as usize].push(from);
        }
        regions.find_ways_round(game, meter)?;
        regions.find_what_leads_one_way();
        Ok(regions)
    }

    /// A passage on a loop without doors has a way back too.
    fn find_ways_round(&mut self, game: &Game, meter: &mut Meter) -> Result<(), GaveUp> {
        let mut loops = vec![NONE; self.count()];
        for (number, place) in game.places.iter().enumerate() {
            if !place.doors.is_empty() {
                loops[number] = number as u32;
            }
        }
        components::number_strong(self, 0, &mut loops, game.places.len() as u32, meter)?;
        for (passages, &own) in self.onward.iter_mut().zip(&loops) {
            for passage in passages {
                passage.has_way_back |= own != NONE && loops[passage.to as usize] == own;
            }
        }
        Ok(())
    }

    fn find_what_leads_one_way(&mut self) {
        let is_one_way = |from| self.passages(from).iter().any(|way| !way.has_way_back);
        let regions = 0..self.count() as RegionId;
        let mut leads: Vec<bool> = regions.clone().map(is_one_way).collect();
        let seeds = regions.filter(|&from| is_one_way(from));
        flood(seeds, &Along(&Backward(self)), |_, before| {
            !std::mem::replace(&mut leads[before as usize], true)
        });
        self.leads_one_way = leads;
    }

    pub(super) fn count(&self) -> usize {
        self.onward.len()
    }

    /// `None` for a wall, and for floor that is cut off from the start and is no place.
    pub(super) fn of(&self, node: Node) -> Option<RegionId> {
        Some(self.of_node[node as usize]).filter(|&region| region != NONE)
    }

    pub(super) fn passages(&self, from: RegionId) -> &[Passage] {
        &self.onward[from as usize]
    }

    pub(super) fn before(&self, region: RegionId) -> &[RegionId] {
        &self.back[region as usize]
    }

    pub(super) fn leads_one_way(&self, region: RegionId) -> bool {
        self.leads_one_way[region as usize]
    }
}

impl Graph for Regions {
    fn node_count(&self) -> usize {
        self.count()
    }

    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        self.passages(node)
            .iter()
            .for_each(|way| visit(way.to, 0.0));
    }
}

impl Reversible for Regions {
    fn moves_into(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        self.before(node).iter().for_each(|&from| visit(from, 0.0));
    }
}
