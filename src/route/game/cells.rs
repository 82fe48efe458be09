//! The cells of a maze as a graph, with the places of a game on them.

use std::ops::Range;

use super::play::{Game, PlaceId, START};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::graph::{Graph, Node, Reversible};
use crate::route::moves::Moves;
use crate::route::poses::Poses;
use crate::{Cell, GaveUp, Maze};

/// Its nodes are the [`Poses`]. Where the first move may go any way for free, one more stands for
/// the start with every heading at once.
pub(crate) struct Cells {
    pub(crate) poses: Poses,
    /// For each place, its node among the moves.
    nodes: Vec<Node>,
    /// For each node of the moves, its place plus one, or 0.
    places: Vec<u32>,
    start: Node,
    /// Whether `start` is that one more node.
    has_origin: bool,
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
        // That of the origin.
        places.push(START as u32 + 1);
        let poses = Poses::new(moves, game.rules);
        let starts = poses.starts(maze.start());
        let has_origin = starts.len() > 1;
        Ok(Self {
            start: match has_origin {
                true => poses.node_count() as Node,
                false => starts.start,
            },
            has_origin,
            poses,
            nodes,
            places,
            _memory: memory,
        })
    }

    pub(crate) fn start(&self) -> Node {
        self.start
    }

    /// The poses on `place`.
    pub(super) fn nodes_of(&self, place: PlaceId) -> Range<Node> {
        self.poses.of_node(self.nodes[place])
    }

    /// The first of those, which is the only one where turning is free.
    pub(crate) fn node_of(&self, place: PlaceId) -> Node {
        self.nodes_of(place).start
    }

    #[inline]
    pub(crate) fn place_at(&self, node: Node) -> Option<PlaceId> {
        (self.places[self.poses.node(node) as usize] as usize).checked_sub(1)
    }

    /// `None` between two portals, and for the origin.
    pub(crate) fn cell(&self, node: Node) -> Option<Cell> {
        self.poses.cell(node)
    }

    #[inline]
    fn is_origin(&self, node: Node) -> bool {
        self.has_origin && node == self.start
    }
}

impl Graph for Cells {
    fn node_count(&self) -> usize {
        self.poses.node_count() + usize::from(self.has_origin)
    }

    #[inline]
    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        let poses = match self.is_origin(node) {
            true => self.nodes_of(START),
            false => node..node + 1,
        };
        poses.for_each(|pose| self.poses.moves_from(pose, &mut visit));
    }
}

impl Reversible for Cells {
    #[inline]
    fn moves_into(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        if self.is_origin(node) {
            return;
        }
        self.poses.moves_into(node, |from, cost| {
            visit(from, cost);
            if self.has_origin && self.poses.node(from) == self.nodes[START] {
                visit(self.start, cost);
            }
        });
    }
}
