//! The level as a small graph.
//!
//! Each place of the game is a region, under its own number. The other cells form the rest: two
//! share a region if each can be reached from the other past no place.

use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::route::rules::field::{Cells, Field};
use crate::route::rules::game::Game;
use crate::route::rules::graph::{Graph, Node, TICKS_A_NODE};

pub(super) type Region = u32;

const NONE: u32 = u32::MAX;
/// What the stacks of [`number_components`] hold for a node, at most.
const STACK_BYTES_A_NODE: u64 = 40;

#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) to: Region,
    /// Whether a player can always return, and needs no key for that.
    pub(super) has_way_back: bool,
}

pub(super) struct Regions {
    of_node: Vec<Region>,
    /// For each region, in the order of where they lead.
    onward: Vec<Vec<Passage>>,
    back: Vec<Vec<Region>>,
    /// Whether a passage with no way back can be reached from each region, were all doors open.
    leads_one_way: Vec<bool>,
    _memory: Reservation,
}

impl Regions {
    pub(super) fn new(cells: &Cells, game: &Game, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut bytes = bytes_of::<Region>(cells.node_count());
        let mut memory = meter.budget.reserve(bytes)?;
        let mut of_node = vec![NONE; cells.node_count()];
        for place in 0..game.places.len() {
            of_node[cells.node_of(place) as usize] = place as Region;
        }
        let places = game.places.len() as Region;
        let count = number_components(cells, cells.node_of(0), &mut of_node, places, meter)?;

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
        number_components(self, 0, &mut loops, game.places.len() as u32, meter)?;
        for (passages, &own) in self.onward.iter_mut().zip(&loops) {
            for passage in passages {
                passage.has_way_back |= own != NONE && loops[passage.to as usize] == own;
            }
        }
        Ok(())
    }

    fn find_what_leads_one_way(&mut self) {
        let mut waiting: Vec<Region> = (0..self.count() as Region)
            .filter(|&from| self.passages(from).iter().any(|way| !way.has_way_back))
            .collect();
        while let Some(region) = waiting.pop() {
            if !std::mem::replace(&mut self.leads_one_way[region as usize], true) {
                waiting.extend(&self.back[region as usize]);
            }
        }
    }

    pub(super) fn count(&self) -> usize {
        self.onward.len()
    }

    /// `None` for a wall, and for floor that is cut off from the start and is no place.
    pub(super) fn of(&self, node: Node) -> Option<Region> {
        Some(self.of_node[node as usize]).filter(|&region| region != NONE)
    }

    pub(super) fn passages(&self, from: Region) -> &[Passage] {
        &self.onward[from as usize]
    }

    pub(super) fn before(&self, region: Region) -> &[Region] {
        &self.back[region as usize]
    }

    pub(super) fn leads_one_way(&self, region: Region) -> bool {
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

    fn moves_into(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        self.before(node).iter().for_each(|&from| visit(from, 0.0));
    }
}

/// Numbers the strongly connected components from `next` on, by Kosaraju's method, and returns the
/// next free number. Nodes that have a number already are in no component, and those that cannot be
/// reached from `start` get none.
fn number_components(
    graph: &impl Graph,
    start: Node,
    numbers: &mut [u32],
    mut next: u32,
    meter: &mut Meter,
) -> Result<u32, GaveUp> {
    enum Step {
        Enter(Node),
        Leave(Node),
    }
    let _memory = meter
        .budget
        .reserve(STACK_BYTES_A_NODE * graph.node_count() as u64)?;
    let mut is_met = vec![false; graph.node_count()];
    let mut finished = Vec::new();
    // The nodes with a number are passed only once all before them is finished.
    let mut roots = vec![start];
    let mut steps = Vec::new();
    while let Some(step) = steps.pop().or_else(|| roots.pop().map(Step::Enter)) {
        match step {
            Step::Leave(node) => finished.push(node),
            Step::Enter(node) if is_met[node as usize] => {}
            Step::Enter(node) => {
                meter.tick(TICKS_A_NODE)?;
                is_met[node as usize] = true;
                let is_free = |node: Node| numbers[node as usize] == NONE;
                if is_free(node) {
                    steps.push(Step::Leave(node));
                }
                graph.moves_from(node, |to, _| match is_met[to as usize] {
                    true => {}
                    false if is_free(node) && is_free(to) => steps.push(Step::Enter(to)),
                    false => roots.push(to),
                });
            }
        }
    }

    let mut waiting = Vec::new();
    for &root in finished.iter().rev() {
        if numbers[root as usize] != NONE {
            continue;
        }
        numbers[root as usize] = next;
        waiting.push(root);
        while let Some(node) = waiting.pop() {
            meter.tick(TICKS_A_NODE)?;
            graph.moves_into(node, |from, _| {
                if is_met[from as usize] && numbers[from as usize] == NONE {
                    numbers[from as usize] = next;
                    waiting.push(from);
                }
            });
        }
        next += 1;
    }
    Ok(next)
}
