//! The two graphs that a game can be searched on.
//!
//! A search visits each node once for each [`Progress`](super::game::Progress). With few of those,
//! the [`Cells`] themselves are the cheaper graph, however many marks there are. With many, it pays
//! to measure once the [`Links`] from each place to the next ones.

use super::game::{Game, PlaceId};
use super::graph::{Dijkstra, Flow, Graph, Node};
use super::moves::Moves;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::{Cell, GaveUp};

/// A graph that has a node for each place of a game.
pub(crate) trait Field: Graph {
    fn node_of(&self, place: PlaceId) -> Node;

    fn place_at(&self, node: Node) -> Option<PlaceId>;

    /// The cells after the first on the way through `nodes`.
    fn cells_along(&self, nodes: &[Node], meter: &mut Meter) -> Result<Vec<Cell>, GaveUp>;
}

pub(crate) struct Cells<'a> {
    pub(crate) moves: &'a Moves,
    nodes: Vec<Node>,
    /// For each node, its place plus one, or 0.
    places: Vec<u32>,
    _memory: Reservation,
}

impl<'a> Cells<'a> {
    pub(crate) fn new(moves: &'a Moves, game: &Game, meter: &Meter) -> Result<Self, GaveUp> {
        let memory = meter.budget.reserve(bytes_of::<u32>(moves.node_count()))?;
        let nodes: Vec<Node> = game
            .places
            .iter()
            .map(|place| moves.node(place.cell))
            .collect();
        let mut places = vec![0; moves.node_count()];
        for (number, &node) in (1..).zip(&nodes) {
            places[node as usize] = number;
        }
        Ok(Self {
            moves,
            nodes,
            places,
            _memory: memory,
        })
    }
}

impl Graph for Cells<'_> {
    fn node_count(&self) -> usize {
        self.moves.node_count()
    }

    #[inline]
    fn moves_from(&self, node: Node, visit: impl FnMut(Node, f64)) {
        self.moves.moves_from(node, visit);
    }

    #[inline]
    fn moves_into(&self, node: Node, visit: impl FnMut(Node, f64)) {
        self.moves.moves_into(node, visit);
    }
}

impl Field for Cells<'_> {
    fn node_of(&self, place: PlaceId) -> Node {
        self.nodes[place]
    }

    #[inline]
    fn place_at(&self, node: Node) -> Option<PlaceId> {
        (self.places[node as usize] as usize).checked_sub(1)
    }

    fn cells_along(&self, nodes: &[Node], _meter: &mut Meter) -> Result<Vec<Cell>, GaveUp> {
        Ok(nodes[1..]
            .iter()
            .filter_map(|&node| self.moves.cell(node))
            .collect())
    }
}

#[derive(Clone, Copy)]
struct Link {
    other: Node,
    cost: f64,
}

/// The places, joined wherever a way leads from one to another past no third.
pub(crate) struct Links<'a> {
    cells: &'a Cells<'a>,
    onward: Vec<Vec<Link>>,
    back: Vec<Vec<Link>>,
    _memory: Reservation,
}

impl<'a> Links<'a> {
    pub(crate) fn survey(cells: &'a Cells, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut bytes = Dijkstra::bytes(cells);
        let mut memory = meter.budget.reserve(bytes)?;
        let mut search = Dijkstra::new(cells);
        let mut onward = vec![Vec::new(); cells.nodes.len()];
        let mut back = onward.clone();
        for (from, links) in onward.iter_mut().enumerate() {
            Self::spread(cells, &mut search, from, meter, |to, cost| {
                links.push(Link {
                    other: to as Node,
                    cost,
                });
                back[to].push(Link {
                    other: from as Node,
                    cost,
                });
                Flow::Stops
            })?;
            // Each link is in two lists, which may have grown to twice their need.
            bytes += 4 * bytes_of::<Link>(links.len());
            memory.resize(bytes)?;
        }
        Ok(Self {
            cells,
            onward,
            back,
            _memory: memory,
        })
    }

    /// Calls `meet` on each place that a way from the place `from` comes to.
    fn spread(
        cells: &Cells,
        search: &mut Dijkstra,
        from: PlaceId,
        meter: &mut Meter,
        mut meet: impl FnMut(PlaceId, f64) -> Flow,
    ) -> Result<(), GaveUp> {
        search.run(
            cells,
            [(cells.node_of(from), 0.0)],
            meter,
            |node, cost| match cells.place_at(node) {
                Some(place) if place != from => meet(place, cost),
                _ => Flow::GoesOn,
            },
        )
    }
}

impl Graph for Links<'_> {
    fn node_count(&self) -> usize {
        self.onward.len()
    }

    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        for link in &self.onward[node as usize] {
            visit(link.other, link.cost);
        }
    }

    fn moves_into(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        for link in &self.back[node as usize] {
            visit(link.other, link.cost);
        }
    }
}

impl Field for Links<'_> {
    fn node_of(&self, place: PlaceId) -> Node {
        place as Node
    }

    fn place_at(&self, node: Node) -> Option<PlaceId> {
        Some(node as PlaceId)
    }

    /// Each link is found again, which is cheaper than keeping the cells of all of them.
    fn cells_along(&self, nodes: &[Node], meter: &mut Meter) -> Result<Vec<Cell>, GaveUp> {
        let mut search = Dijkstra::new(self.cells);
        let mut along = Vec::new();
        for pair in nodes.windows(2) {
            let to = pair[1] as PlaceId;
            Self::spread(
                self.cells,
                &mut search,
                pair[0] as PlaceId,
                meter,
                |place, _| if place == to { Flow::Ends } else { Flow::Stops },
            )?;
            let way = search.way_to(self.cells.node_of(to));
            along.extend(
                way.into_iter()
                    .filter_map(|node| self.cells.moves.cell(node)),
            );
        }
        Ok(along)
    }
}
