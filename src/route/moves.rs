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
//! Turns are priced by the [poses](super::poses). Doors are floor here. Whether one opens is a matter for the [game](super::game).

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::ways::{self, ALL_WAYS, STRAIGHT, Ways, opposite};
use crate::budget::bytes_of;
use crate::graph::{Graph, Node, Prices, Reversible};
use crate::model::tile::members;
use crate::model::{Rules, is_cost};
use crate::{Cell, Costs, Grid, Mark, MazeError};

/// With eight headings each, these can still be numbered.
const MOST_CELLS_WITH_TURNS: usize = 1 << 28;

#[derive(Clone)]
pub(crate) struct Moves {
    columns: usize,
    /// For each cell in reading order, the ways that it can be left.
    ways: Vec<Ways>,
    /// What each way adds to a node, wrapping round.
    pub(super) offsets: [Node; ALL_WAYS],
    pub(super) lengths: [f64; ALL_WAYS],
    pub(super) costs: Option<Costs>,
    pub(super) has_diagonals: bool,
    has_arrows: bool,
    prices: Prices,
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

    /// Checks what [`Self::new`] relies on: the costs in `rules`, and a partner for each portal.
    pub(crate) fn check(
        grid: &Grid,
        marks: impl Iterator<Item = (Cell, Mark)>,
        rules: Rules,
    ) -> Result<(), MazeError> {
        if !is_cost(rules.diagonal_length()) {
            return Err(MazeError::BadCost { cell: None });
        }
        if let Some(cost) = rules.right_angle() {
            if cost != 0.0 && !is_cost(cost) {
                return Err(MazeError::BadTurnCost);
            } else if grid.rows() * grid.columns() > MOST_CELLS_WITH_TURNS {
                return Err(MazeError::TooLargeForTurns);
            }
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
            ways: ways::of_cells(grid, &clear, rules),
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
            has_diagonals: rules.diagonal,
            has_arrows: false,
            prices: Self::prices_of(costs, rules),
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
        moves.has_arrows = !arrows.is_empty();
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

    /// No step or jump costs less than the cheapest, or more than the dearest.
    pub(super) fn prices_of(costs: Option<&Costs>, rules: Rules) -> Prices {
        let [least, most] = costs.map_or([1.0; 2], Costs::range);
        let length = if rules.diagonal {
            rules.diagonal_length()
        } else {
            1.0
        };
        Prices {
            cheapest: least * length.min(1.0),
            dearest: most * length.max(1.0),
        }
    }

    #[inline]
    pub(super) fn prices(&self) -> Prices {
        self.prices
    }

    pub(super) fn has_portals(&self) -> bool {
        !self.hubs.is_empty()
    }

    /// For each cell, the ways that lead from it; or, `backward`, those from which it is entered.
    pub(super) fn ways(&self, backward: bool) -> Cow<'_, [Ways]> {
        if !backward || !self.has_arrows {
            return Cow::Borrowed(&self.ways);
        }
        let mut back = vec![0; self.ways.len()];
        for node in 0..self.ways.len() as Node {
            self.steps_from(node, |way, to, _| back[to as usize] |= 1 << opposite(way));
        }
        Cow::Owned(back)
    }

    /// No way from `node` to `cell` has fewer moves.
    #[inline]
    pub(super) fn steps_apart(&self, node: Node, cell: Cell) -> f64 {
        if self.has_portals() {
            return 0.0;
        }
        let columns = self.columns as Node;
        let down = (node / columns).abs_diff(cell.row as Node);
        let across = (node % columns).abs_diff(cell.column as Node);
        f64::from(match self.has_diagonals {
            true => down.max(across),
            false => down + across,
        })
    }

    /// Calls `visit` with the way, the end and the cost of each move from `node` that is no jump.
    #[inline]
    pub(super) fn steps_from(&self, node: Node, mut visit: impl FnMut(usize, Node, f64)) {
        let ways = self.ways.get(node as usize).map_or(0, |&ways| ways);
        for way in members(ways.into()) {
            let to = node.wrapping_add(self.offsets[way]);
            visit(way, to, self.lengths[way] * self.entry_cost(to));
        }
    }

    /// Where the move into `node` by `way` begins, and its cost, if there is one.
    #[inline]
    pub(super) fn step_into(&self, node: Node, way: usize) -> Option<(Node, f64)> {
        // A cell that has a way open has a neighbour there, so no edge of the grid is crossed.
        let from = node.wrapping_sub(self.offsets[way]);
        let is_open = self.ways.get(from as usize)? >> way & 1 == 1;
        is_open.then(|| (from, self.lengths[way] * self.entry_cost(node)))
    }

    /// The moves from a portal into its hubs, or from a hub to its portals.
    #[inline]
    pub(super) fn jumps_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        if node as usize >= self.ways.len() {
            let portals = self.portals_of(node).iter();
            return portals.for_each(|&portal| visit(portal, self.entry_cost(portal)));
        }
        for &hub in self.hubs_in(&self.hubs_from, node) {
            visit(hub, 0.0);
        }
    }

    #[inline]
    pub(super) fn jumps_into(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        if node as usize >= self.ways.len() {
            let leads_in = |portal: &&Node| self.hubs_from.contains_key(portal);
            let portals = self.portals_of(node).iter().filter(leads_in);
            return portals.for_each(|&portal| visit(portal, 0.0));
        }
        for &hub in self.hubs_in(&self.hubs_into, node) {
            visit(hub, self.entry_cost(node));
        }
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

impl Graph for Moves {
    fn node_count(&self) -> usize {
        self.ways.len() + self.hubs.len()
    }

    #[inline]
    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        self.steps_from(node, |_, to, cost| visit(to, cost));
        self.jumps_from(node, visit);
    }
}

impl Reversible for Moves {
    #[inline]
    fn moves_into(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        let ways = if self.has_diagonals {
            ALL_WAYS
        } else {
            STRAIGHT
        };
        for (from, cost) in (0..ways).filter_map(|way| self.step_into(node, way)) {
            visit(from, cost);
        }
        self.jumps_into(node, visit);
    }
}
