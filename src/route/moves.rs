//! What a move is. Every search under the rules of movement gets its moves here, and every faster
//! kernel is tested against this.
//!
//! - A move costs what the cell entered costs; a diagonal one, that times its length.
//! - A diagonal has two ways round it, by the cells at its sides. A way is *clear* if that cell is
//!   floor and no door, and no thin wall crosses it. [`Corners`] says how many must be.
//! - An arrow is left only the way that it points.
//! - Portals of one kind are joined through a *hub*, a node that is no cell. So a kind with a
//!   thousand portals has two thousand moves, and not a million.
//!
//! Doors are floor here. Whether one opens is a matter for the [game](super::game).

use rustc_hash::FxHashMap;

use crate::budget::bytes_of;
use crate::graph::{Graph, Node, Reversible};
use crate::model::{Corners, Rules, is_cost};
use crate::{Cell, Costs, Direction, Grid, Mark, MazeError};

/// A bit for each of the eight ways: the four of [`Direction::ALL`], and then the diagonal that
/// lies clockwise from each.
type Ways = u8;
const STRAIGHT: usize = 4;

#[derive(Clone)]
pub(crate) struct Moves {
    columns: usize,
    /// For each cell in reading order, the ways that it can be left.
    ways: Vec<Ways>,
    /// What each way adds to a node, wrapping round.
    offsets: [Node; 8],
    lengths: [f64; 8],
    costs: Option<Costs>,
    /// The portals of each hub. Hubs are numbered after the cells.
    hubs: Vec<Vec<Node>>,
    /// The hubs that each portal leads to, and those that lead to it.
    hubs_from: FxHashMap<Node, Vec<Node>>,
    hubs_into: FxHashMap<Node, Vec<Node>>,
}

impl Moves {
    pub(crate) fn bytes(grid: &Grid) -> u64 {
        bytes_of::<Ways>(grid.rows() * grid.columns()) + grid.bytes()
    }

    /// Checks what [`Self::new`] relies on: the cost of a diagonal, and a partner for each portal.
    pub(crate) fn check(
        marks: impl Iterator<Item = (Cell, Mark)>,
        rules: Rules,
    ) -> Result<(), MazeError> {
        if !is_cost(rules.diagonal_length()) {
            return Err(MazeError::BadCost { cell: None });
        }
        let mut lone: FxHashMap<Mark, Option<Cell>> = FxHashMap::default();
        for (cell, mark) in marks.filter(|(_, mark)| matches!(mark, Mark::Portal(_))) {
            lone.entry(mark)
                .and_modify(|only| *only = only.filter(|&only| only == cell))
                .or_insert(Some(cell));
        }
        lone.into_values()
            .flatten()
            .min()
            .map_or(Ok(()), |cell| Err(MazeError::LonePortal { cell }))
    }

    /// The marks must lie on the floor.
    pub(crate) fn new(
        grid: &Grid,
        costs: Option<&Costs>,
        marks: impl Iterator<Item = (Cell, Mark)> + Clone,
        rules: Rules,
    ) -> Self {
        let mut clear = grid.clone();
        for (cell, _) in marks
            .clone()
            .filter(|(_, mark)| matches!(mark, Mark::Door(_)))
        {
            clear.set_floor(cell, false);
        }
        let columns = grid.columns() as Node;
        let straight = [columns.wrapping_neg(), 1, columns, Node::MAX];
        let mut moves = Self {
            columns: grid.columns(),
            ways: grid
                .cells()
                .map(|cell| ways_from(cell, grid, &clear, rules))
                .collect(),
            offsets: std::array::from_fn(|way| match way.checked_sub(STRAIGHT) {
                None => straight[way],
                Some(first) => straight[first].wrapping_add(straight[(first + 1) % STRAIGHT]),
            }),
            lengths: std::array::from_fn(|way| {
                if way < STRAIGHT {
                    1.0
                } else {
                    rules.diagonal_length()
                }
            }),
            costs: costs.cloned(),
            hubs: Vec::new(),
            hubs_from: FxHashMap::default(),
            hubs_into: FxHashMap::default(),
        };

        let mut arrows: FxHashMap<Node, Ways> = FxHashMap::default();
        for (cell, mark) in marks.clone() {
            if let Mark::Arrow(way) = mark {
                *arrows.entry(moves.node(cell)).or_default() |= 1 << way as u8;
            }
        }
        for (&node, &allowed) in &arrows {
            moves.ways[node as usize] &= allowed;
        }
        let mut hub_of = FxHashMap::default();
        for (cell, mark) in marks {
            let Mark::Portal(kind) = mark else { continue };
            let portal = moves.node(cell);
            let index = *hub_of.entry(kind).or_insert_with(|| {
                moves.hubs.push(Vec::new());
                moves.hubs.len() - 1
            });
            let hub = (moves.ways.len() + index) as Node;
            moves.hubs[index].push(portal);
            moves.hubs_into.entry(portal).or_default().push(hub);
            if !arrows.contains_key(&portal) {
                moves.hubs_from.entry(portal).or_default().push(hub);
            }
        }
        moves
    }

    pub(crate) fn node(&self, cell: Cell) -> Node {
        (cell.row * self.columns + cell.column) as Node
    }

    /// `None` for a hub.
    pub(crate) fn cell(&self, node: Node) -> Option<Cell> {
        let index = node as usize;
        (index < self.ways.len()).then(|| Cell::new(index / self.columns, index % self.columns))
    }

    #[inline]
    fn entry_cost(&self, node: Node) -> f64 {
        self.costs
            .as_ref()
            .map_or(1.0, |costs| costs.at(node as usize))
    }

    fn portals_of(&self, hub: Node) -> &[Node] {
        &self.hubs[hub as usize - self.ways.len()]
    }

    #[inline]
    fn hubs_in<'a>(&self, table: &'a FxHashMap<Node, Vec<Node>>, node: Node) -> &'a [Node] {
        if self.hubs.is_empty() {
            &[]
        } else {
            table.get(&node).map_or(&[], Vec::as_slice)
        }
    }
}

/// The ways from `cell` that walls allow. `clear` is the floor without the doors.
fn ways_from(cell: Cell, grid: &Grid, clear: &Grid, rules: Rules) -> Ways {
    if !grid.is_floor(cell) {
        return 0;
    }
    let mut ways = 0;
    for (index, first) in Direction::ALL.into_iter().enumerate() {
        ways |= Ways::from(grid.step(cell, first).is_some()) << index;
        let second = Direction::ALL[(index + 1) % STRAIGHT];
        if !rules.diagonal || !grid.is_floor(cell.neighbour(first).neighbour(second)) {
            continue;
        }
        let ways_round = [[first, second], [second, first]];
        let is_unfenced = |[one, other]: [Direction; 2]| {
            !grid.has_thin_wall(cell, one) && !grid.has_thin_wall(cell.neighbour(one), other)
        };
        let is_clear =
            |way: [Direction; 2]| clear.is_floor(cell.neighbour(way[0])) && is_unfenced(way);
        let is_allowed = match rules.corners {
            Corners::Never => ways_round.into_iter().all(is_clear),
            Corners::Touch => ways_round.into_iter().any(is_clear),
            Corners::Squeeze => ways_round.into_iter().any(is_unfenced),
        };
        ways |= Ways::from(is_allowed) << (STRAIGHT + index);
    }
    ways
}

impl Graph for Moves {
    fn node_count(&self) -> usize {
        self.ways.len() + self.hubs.len()
    }

    #[inline]
    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        let Some(&ways) = self.ways.get(node as usize) else {
            return self
                .portals_of(node)
                .iter()
                .for_each(|&portal| visit(portal, self.entry_cost(portal)));
        };
        for way in crate::model::tile::members(ways.into()) {
            let to = node.wrapping_add(self.offsets[way]);
            visit(to, self.lengths[way] * self.entry_cost(to));
        }
        for &hub in self.hubs_in(&self.hubs_from, node) {
            visit(hub, 0.0);
        }
    }
}

impl Reversible for Moves {
    #[inline]
    fn moves_into(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        if node as usize >= self.ways.len() {
            let leads_in = |portal: &&Node| self.hubs_from.contains_key(portal);
            return self
                .portals_of(node)
                .iter()
                .filter(leads_in)
                .for_each(|&portal| visit(portal, 0.0));
        }
        let entry = self.entry_cost(node);
        for (way, offset) in self.offsets.iter().enumerate() {
            // A cell that has a way open has a neighbour there, so no edge of the grid is crossed.
            let from = node.wrapping_sub(*offset);
            if self
                .ways
                .get(from as usize)
                .is_some_and(|ways| ways >> way & 1 == 1)
            {
                visit(from, self.lengths[way] * entry);
            }
        }
        for &hub in self.hubs_in(&self.hubs_into, node) {
            visit(hub, entry);
        }
    }
}
