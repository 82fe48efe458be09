//! The cells of a maze as a graph, with the places of a game on them.

use super::play::{Game, PlaceId};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::graph::{Graph, Node, Reversible};
use crate::route::moves::Moves;
use crate::{GaveUp, Maze};

pub(crate) struct Cells {
    pub(crate) moves: Moves,
    /// For each place, its node.
    nodes: Vec<Node>,
    /// For each node, its place plus one, or 0.
    places: Vec<u32>,
    _memory: Reservation,
}

impl Cells {
    pub(crate) fn new(maze: &Maze, game: &Game, meter: &Meter) -> Result<Self, GaveUp> {
        let grid = maze.grid();
        let bytes = Moves::bytes(grid) + bytes_of::<u32>(grid.rows() * grid.columns());
        let memory = meter.budget.reserve(bytes)?;
        let moves = Moves::new(grid, maze.costs(), maze.marks(), game.rules);
        let places = game.places.iter();
        let nodes: Vec<Node> = places.map(|place| moves.node(place.cell)).collect();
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

    pub(crate) fn node_of(&self, place: PlaceId) -> Node {
        self.nodes[place]
    }

    #[inline]
    pub(crate) fn place_at(&self, node: Node) -> Option<PlaceId> {
        (self.places[node as usize] as usize).checked_sub(1)
    }
}

impl Graph for Cells {
    fn node_count(&self) -> usize {
        self.moves.node_count()
    }

    #[inline]
    fn moves_from(&self, node: Node, visit: impl FnMut(Node, f64)) {
        self.moves.moves_from(node, visit);
    }
}

impl Reversible for Cells {
    #[inline]
    fn moves_into(&self, node: Node, visit: impl FnMut(Node, f64)) {
        self.moves.moves_into(node, visit);
    }
}
