//! A maze reduced to its places, joined wherever a way leads from one to another past no third.
//!
//! A door is a place, so a short way through it and a long way round it are both kept. The exits at
//! which nothing else happens are all one node, and ways pass over them: a route ends at the nearest.
//! Where turning costs, any other place has a node for each heading.

use std::ops::Range;

use super::cells::Cells;
use super::play::{Game, PlaceId, START};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::graph::{Dijkstra, Flow, Graph, Node};
use crate::route::kernels::Ripple;
use crate::{GaveUp, Grid};

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) other: Node,
    pub(super) cost: f64,
}

pub(super) struct Links {
    /// For each place.
    pub(super) nodes: Vec<Range<Node>>,
    pub(super) start: Node,
    /// For each node, the first of its places.
    pub(super) places: Vec<PlaceId>,
    pub(super) onward: Vec<Vec<Link>>,
    pub(super) back: Vec<Vec<Link>>,
    /// The node of the bare exits.
    outside: Option<Node>,
    bytes: u64,
    memory: Reservation,
}

impl Links {
    /// The links of a maze of plain steps.
    pub(super) fn by_steps(grid: &Grid, game: &Game, meter: &mut Meter) -> Result<Self, GaveUp> {
        let _memory = meter.budget.reserve(Ripple::bytes(grid))?;
        let mut ripple = Ripple::new(grid, game.places.iter().map(|place| place.cell));
        let mut links = Self::unjoined(game, 1, meter)?;
        links.survey(meter, |links, from, meter, meet| {
            let cell = game.places[links.places[from as usize]].cell;
            ripple.spread(cell, meter, |cell, steps| {
                meet(links.nodes[game.place_at(cell)].start, steps as f64)
            })
        })?;
        Ok(links)
    }

    pub(super) fn by_moves(cells: &Cells, game: &Game, meter: &mut Meter) -> Result<Self, GaveUp> {
        let _memory = meter.budget.reserve(Dijkstra::bytes(cells))?;
        let mut search = Dijkstra::new(cells.node_count());
        let starts = cells.nodes_of(START);
        let mut links = Self::unjoined(game, starts.len() as Node, meter)?;
        if starts.contains(&cells.start()) {
            links.start = cells.start() - starts.start;
        } else {
            links.start = links.add(START, 1).start;
        }
        links.survey(meter, |links, from, meter, meet| {
            let own = links.places[from as usize];
            let seed = match from == links.start {
                true => cells.start(),
                false => cells.node_of(own) + (from - links.nodes[own].start),
            };
            search.run(cells, [(seed, 0.0)], meter, |pose, cost| {
                match cells.place_at(pose) {
                    Some(place) if place != own => meet(links.node_of(cells, place, pose), cost),
                    _ => Flow::GoesOn,
                }
            })
        })?;
        Ok(links)
    }

    /// The node for a `pose` of `cells`, which is on `place`.
    pub(super) fn node_of(&self, cells: &Cells, place: PlaceId, pose: Node) -> Node {
        let nodes = &self.nodes[place];
        (nodes.start + cells.poses.heading(pose)).min(nodes.end - 1)
    }

    /// `spread` searches from a node, and tells of each other that it meets, nearest first.
    fn survey(
        &mut self,
        meter: &mut Meter,
        mut spread: impl FnMut(
            &Self,
            Node,
            &mut Meter,
            &mut dyn FnMut(Node, f64) -> Flow,
        ) -> Result<(), GaveUp>,
    ) -> Result<(), GaveUp> {
        let outside = self.outside;
        for from in (0..self.places.len() as Node).filter(|&from| outside != Some(from)) {
            let mut onward = Vec::new();
            let mut has_met_exit = false;
            spread(self, from, meter, &mut |other, cost| {
                let is_exit = outside == Some(other);
                if !(is_exit && has_met_exit) {
                    onward.push(Link { other, cost });
                }
                has_met_exit |= is_exit;
                if is_exit { Flow::GoesOn } else { Flow::Stops }
            })?;
            // Each link is in two lists, which may have grown to twice their need.
            self.bytes += 4 * bytes_of::<Link>(onward.len()) + 2 * bytes_of::<Vec<Link>>(1);
            self.memory.resize(self.bytes)?;
            for link in &onward {
                let other = from;
                self.back[link.other as usize].push(Link { other, ..*link });
            }
            self.onward[from as usize] = onward;
        }
        Ok(())
    }

    fn unjoined(game: &Game, headings: Node, meter: &Meter) -> Result<Self, GaveUp> {
        let mut links = Self {
            memory: meter.budget.reserve(0)?,
            bytes: 0,
            nodes: Vec::new(),
            start: 0,
            onward: Vec::new(),
            back: Vec::new(),
            places: Vec::new(),
            outside: None,
        };
        for place in 0..game.places.len() {
            let nodes = match (game.is_bare_exit(place), links.outside) {
                (true, Some(outside)) => outside..outside + 1,
                (true, None) => {
                    links.outside = Some(links.places.len() as Node);
                    links.add(place, 1)
                }
                (false, _) => links.add(place, headings),
            };
            links.nodes.push(nodes);
        }
        Ok(links)
    }

    fn add(&mut self, place: PlaceId, count: Node) -> Range<Node> {
        let first = self.places.len() as Node;
        let end = (first + count) as usize;
        self.places.resize(end, place);
        self.onward.resize(end, Vec::new());
        self.back.resize(end, Vec::new());
        first..first + count
    }
}
