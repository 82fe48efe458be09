//! A maze reduced to its places, joined wherever a way leads from one to another past no third.
//!
//! A door is a place, so a short way through it and a long way round it are both kept. The exits at
//! which nothing else happens are all one node, and ways pass over them: a route ends at the nearest.

use super::cells::Cells;
use super::play::{Game, PlaceId};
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
    pub(super) nodes: Vec<Node>,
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
        Self::survey(game, meter, |from, meter, meet| {
            ripple.spread(game.places[from].cell, meter, |cell, steps| {
                meet(game.place_at(cell), steps as f64)
            })
        })
    }

    pub(super) fn by_moves(cells: &Cells, game: &Game, meter: &mut Meter) -> Result<Self, GaveUp> {
        let _memory = meter.budget.reserve(Dijkstra::bytes(cells))?;
        let mut search = Dijkstra::new(cells.node_count());
        Self::survey(game, meter, |from, meter, meet| {
            let seed = (cells.node_of(from), 0.0);
            search.run(cells, [seed], meter, |node, cost| {
                match cells.place_at(node) {
                    Some(place) if place != from => meet(place, cost),
                    _ => Flow::GoesOn,
                }
            })
        })
    }

    /// `spread` searches from a place, and tells of each other that it meets, nearest first.
    fn survey(
        game: &Game,
        meter: &mut Meter,
        mut spread: impl FnMut(
            PlaceId,
            &mut Meter,
            &mut dyn FnMut(PlaceId, f64) -> Flow,
        ) -> Result<(), GaveUp>,
    ) -> Result<Self, GaveUp> {
        let mut links = Self::unjoined(game, meter)?;
        for from in 0..links.places.len() {
            if links.outside == Some(from as Node) {
                continue;
            }
            let mut onward = Vec::new();
            let mut has_met_exit = false;
            spread(links.places[from], meter, &mut |place, cost| {
                let other = links.nodes[place];
                let is_exit = links.outside == Some(other);
                if !(is_exit && has_met_exit) {
                    onward.push(Link { other, cost });
                }
                has_met_exit |= is_exit;
                if is_exit { Flow::GoesOn } else { Flow::Stops }
            })?;
            // Each link is in two lists, which may have grown to twice their need.
            links.bytes += 4 * bytes_of::<Link>(onward.len());
            links.memory.resize(links.bytes)?;
            for link in &onward {
                let other = from as Node;
                links.back[link.other as usize].push(Link { other, ..*link });
            }
            links.onward[from] = onward;
        }
        Ok(links)
    }

    fn unjoined(game: &Game, meter: &Meter) -> Result<Self, GaveUp> {
        let mut places = Vec::new();
        let mut outside = None;
        let node_of = |place: PlaceId| {
            let mut add = || {
                places.push(place);
                (places.len() - 1) as Node
            };
            match game.is_bare_exit(place) {
                true => *outside.get_or_insert_with(add),
                false => add(),
            }
        };
        let nodes = (0..game.places.len()).map(node_of).collect();
        let bytes = 2 * bytes_of::<Vec<Link>>(places.len());
        Ok(Self {
            memory: meter.budget.reserve(bytes)?,
            bytes,
            nodes,
            onward: vec![Vec::new(); places.len()],
            back: vec![Vec::new(); places.len()],
            places,
            outside,
        })
    }
}
