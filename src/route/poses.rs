//! Where a player stands, and which way they face.
//!
//! Where turning costs something, each node of the [`Moves`] becomes a *pose* for each heading. A step
//! ends facing its own way, and a jump keeps the heading. Where turning is free, a pose is just a node.

use std::ops::Range;

use super::moves::Moves;
use super::ways::{ALL_WAYS, STRAIGHT};
use crate::graph::{Graph, Node, Prices, Reversible};
use crate::model::Rules;
use crate::verify::Board;
use crate::{Cell, Grid};

pub(crate) struct Poses {
    pub(crate) moves: Moves,
    /// The low bits of a pose, which hold its heading.
    bits: u32,
    /// What it costs to turn from each way to each.
    turns: [[f64; ALL_WAYS]; ALL_WAYS],
    /// The heading before the first move, unless that move is free.
    facing: Option<Node>,
}

impl Poses {
    /// How many there are of each cell.
    pub(super) fn headings(rules: Rules) -> usize {
        match rules.right_angle() {
            None => 1,
            Some(_) if rules.diagonal => ALL_WAYS,
            Some(_) => STRAIGHT,
        }
    }

    pub(super) fn of(board: &Board) -> Self {
        let rules = board.rules();
        Self::new(
            Moves::new(board.grid(), board.costs(), board.marks(), rules),
            rules,
        )
    }

    pub(super) fn new(moves: Moves, rules: Rules) -> Self {
        let eighths = |way: usize| way % STRAIGHT * 2 + way / STRAIGHT;
        let turn = |from, to| {
            let apart = eighths(from).abs_diff(eighths(to));
            apart.min(ALL_WAYS - apart) as f64 / 2.0 * rules.right_angle().unwrap_or(0.0)
        };
        Self {
            moves,
            bits: Self::headings(rules).ilog2(),
            turns: std::array::from_fn(|from| std::array::from_fn(|to| turn(from, to))),
            facing: rules.right_angle().and(rules.facing).map(|way| way as Node),
        }
    }

    /// How many there are on `grid`, but for a few in portals.
    pub(super) fn count(grid: &Grid, rules: Rules) -> usize {
        (grid.rows() * grid.columns()).saturating_mul(Self::headings(rules))
    }

    pub(super) fn has_turns(&self) -> bool {
        self.bits > 0
    }

    /// The poses on `cell`.
    pub(super) fn at(&self, cell: Cell) -> Range<Node> {
        self.of_node(self.moves.node(cell))
    }

    /// Those in which a way from `cell` may begin.
    pub(super) fn starts(&self, cell: Cell) -> Range<Node> {
        let all = self.at(cell);
        let facing = self.facing.map(|heading| all.start + heading);
        facing.map_or(all, |pose| pose..pose + 1)
    }

    #[inline]
    pub(super) fn of_node(&self, node: Node) -> Range<Node> {
        node << self.bits..(node + 1) << self.bits
    }

    /// Its node among the moves.
    #[inline]
    pub(super) fn node(&self, pose: Node) -> Node {
        pose >> self.bits
    }

    #[inline]
    pub(super) fn heading(&self, pose: Node) -> Node {
        pose & ((1 << self.bits) - 1)
    }

    /// `None` between two portals.
    pub(super) fn cell(&self, pose: Node) -> Option<Cell> {
        self.moves.cell(self.node(pose))
    }

    pub(super) fn prices(&self) -> Prices {
        let Prices { cheapest, dearest } = self.moves.prices();
        let dearest = dearest + self.turns[0].into_iter().fold(0.0, f64::max);
        Prices { cheapest, dearest }
    }

    /// Out of line, so that a search without turns is no larger for it.
    #[inline(never)]
    fn turning_from(&self, pose: Node, visit: &mut dyn FnMut(Node, f64)) {
        let (node, heading) = (self.node(pose), self.heading(pose));
        let turns = &self.turns[heading as usize];
        self.moves.steps_from(node, |way, to, cost| {
            visit(to << self.bits | way as Node, cost + turns[way]);
        });
        let jump = |to: Node, cost| visit(to << self.bits | heading, cost);
        self.moves.jumps_from(node, jump);
    }

    #[inline(never)]
    fn turning_into(&self, pose: Node, visit: &mut dyn FnMut(Node, f64)) {
        let (node, heading) = (self.node(pose), self.heading(pose));
        if let Some((from, cost)) = self.moves.step_into(node, heading as usize) {
            for (before, turns) in self.of_node(from).zip(&self.turns) {
                visit(before, cost + turns[heading as usize]);
            }
        }
        let jump = |from: Node, cost| visit(from << self.bits | heading, cost);
        self.moves.jumps_into(node, jump);
    }
}

impl Graph for Poses {
    fn node_count(&self) -> usize {
        self.moves.node_count() << self.bits
    }

    #[inline]
    fn moves_from(&self, pose: Node, mut visit: impl FnMut(Node, f64)) {
        if self.has_turns() {
            self.turning_from(pose, &mut visit);
        } else {
            self.moves.moves_from(pose, visit);
        }
    }
}

impl Reversible for Poses {
    #[inline]
    fn moves_into(&self, pose: Node, mut visit: impl FnMut(Node, f64)) {
        if self.has_turns() {
            self.turning_into(pose, &mut visit);
        } else {
            self.moves.moves_into(pose, visit);
        }
    }
}
