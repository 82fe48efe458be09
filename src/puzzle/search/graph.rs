//! A puzzle as a graph in which a solution is a cycle through every node.
//!
//! The nodes are the cells of the floor. A line with ends has two more, its *terminals*: one is
//! joined to each cell where it may begin, the other to each where it may end.

use super::lists::Lists;
use super::trail::Literal;
use crate::graph::flood;
use crate::puzzle::plain_faults::end_colours;
use crate::puzzle::{Kind, Puzzle};
use crate::{Cell, Direction};

/// An edge, as seen from one of its nodes.
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    /// Holds if the line uses the edge.
    pub(super) edge: Literal,
    pub(super) to: u32,
}

impl HalfEdge {
    pub(super) const WALL: Self = Self {
        edge: Literal::FALSE,
        to: 0,
    };
}

#[derive(Clone, Copy)]
pub(super) struct LineEdge {
    pub(super) literal: Literal,
    pub(super) nodes: [u32; 2],
}

/// The links at each of `nodes`.
pub(super) fn links_of(nodes: usize, edges: &[LineEdge]) -> Lists<HalfEdge> {
    let both_ways = edges.iter().flat_map(|edge| {
        [0, 1].map(|side| {
            let link = HalfEdge {
                edge: edge.literal,
                to: edge.nodes[1 - side],
            };
            (edge.nodes[side] as usize, link)
        })
    });
    Lists::new(nodes, both_ways)
}

pub(super) struct CellGraph {
    /// The first nodes, in reading order.
    pub(super) cells: Vec<Cell>,
    /// For each cell, its links by [`Direction`].
    pub(super) around: Vec<[HalfEdge; 4]>,
    /// The edge at index `i` is variable `i + 1`. Its dark node comes first.
    pub(super) edges: Vec<LineEdge>,
    pub(super) links: Lists<HalfEdge>,
    /// For each node. Every edge joins a dark node to a light one.
    pub(super) is_dark: Vec<bool>,
    pub(super) terminals: Option<[u32; 2]>,
}

impl CellGraph {
    /// `puzzle` must have no plain fault.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut cells: Vec<Cell> = puzzle.grid.floor_cells().collect();
        cells.sort_unstable();
        let count = cells.len() as u32;
        let mut is_dark: Vec<bool> = cells.iter().copied().map(Cell::is_dark).collect();
        let terminals = (puzzle.kind != Kind::Loop).then_some([count, count + 1]);
        if terminals.is_some() {
            is_dark.extend(end_colours(puzzle).map(|is_dark| !is_dark));
        }
        let mut edges = Vec::new();
        let mut join = |one: u32, other: u32| {
            let literal = Literal::of(edges.len() + 1);
            let nodes = if is_dark[one as usize] {
                [one, other]
            } else {
                [other, one]
            };
            edges.push(LineEdge { literal, nodes });
            literal
        };
        let mut around = vec![[HalfEdge::WALL; 4]; cells.len()];
        for (&cell, node) in cells.iter().zip(0..) {
            for way in [Direction::Right, Direction::Down] {
                if let Some(next) = puzzle.grid.step(cell, way) {
                    let to = cells.partition_point(|&other| other < next) as u32;
                    let edge = join(node, to);
                    around[node as usize][way as usize] = HalfEdge { edge, to };
                    around[to as usize][way.opposite() as usize] = HalfEdge { edge, to: node };
                }
            }
        }
        for (&terminal, end) in terminals.iter().flatten().zip([puzzle.start, puzzle.exit]) {
            for (&cell, node) in cells.iter().zip(0..) {
                let alternates = is_dark[node as usize] != is_dark[terminal as usize];
                if alternates && end.is_none_or(|end| end == cell) {
                    join(node, terminal);
                }
            }
        }
        Self {
            links: links_of(is_dark.len(), &edges),
            cells,
            around,
            edges,
            is_dark,
            terminals,
        }
    }

    pub(super) fn nodes(&self) -> usize {
        self.is_dark.len()
    }

    pub(super) fn node_of(&self, cell: Cell) -> usize {
        self.cells.partition_point(|&other| other < cell)
    }

    /// How many of its edges a solution uses.
    pub(super) fn degree(&self, node: usize) -> usize {
        if node < self.cells.len() { 2 } else { 1 }
    }

    /// The edge that `literal` is about, if it is about one.
    #[inline]
    pub(super) fn edge_of(&self, literal: Literal) -> Option<&LineEdge> {
        self.edges.get(literal.variable().wrapping_sub(1))
    }

    /// For each edge between cells, the two faces that it parts, with a literal that holds if the
    /// line does not use it. First comes the number of faces.
    pub(super) fn dual(&self, puzzle: &Puzzle) -> (usize, Vec<LineEdge>) {
        const UNSEEN: u32 = u32::MAX;
        let grid = &puzzle.grid;
        // A corner has the coordinates of the cell below it and to its right.
        let index = |corner: Cell| corner.row * (grid.columns() + 1) + corner.column;
        let is_wall = |corner: Cell, way| match way {
            Direction::Right | Direction::Left => grid.step(corner, Direction::Up).is_none(),
            Direction::Down | Direction::Up => grid.step(corner, Direction::Left).is_none(),
        };
        let mut faces = vec![UNSEEN; (grid.rows() + 1) * (grid.columns() + 1)];
        let mut count = 0;
        let along_walls = |corner: Cell| {
            Direction::ALL.into_iter().filter_map(move |way| {
                let next = corner.neighbour(way);
                let is_inside = next.row <= grid.rows() && next.column <= grid.columns();
                (is_inside && is_wall(corner.min(next), way)).then_some(next)
            })
        };
        let mut face_of = |first: Cell| {
            if faces[index(first)] == UNSEEN {
                faces[index(first)] = count;
                flood([first], &along_walls, |_, next| {
                    std::mem::replace(&mut faces[index(next)], count) == UNSEEN
                });
                count += 1;
            }
            faces[index(first)]
        };
        let mut edges = Vec::new();
        for (&cell, around) in self.cells.iter().zip(&self.around) {
            for way in [Direction::Right, Direction::Down] {
                let edge = around[way as usize].edge;
                if edge != Literal::FALSE {
                    let corners = [
                        cell.neighbour(way),
                        Cell::new(cell.row + 1, cell.column + 1),
                    ];
                    edges.push(LineEdge {
                        literal: !edge,
                        nodes: corners.map(&mut face_of),
                    });
                }
            }
        }
        (count as usize, edges)
    }
}
