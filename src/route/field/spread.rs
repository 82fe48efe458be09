//! One search from some cells to all the others, and the ways that it found.

use std::cell::OnceCell;
use std::ops::Range;

use super::{Spreading, unrolled};
use crate::budget::Meter;
use crate::graph::{Around, Backward, Graph, Node, flood, least_costs};
use crate::route::poses::Poses;
use crate::{Cell, GaveUp, Path};

const UNREACHED: Node = Node::MAX;

pub(crate) struct Spread<'a> {
    poses: &'a Poses,
    toward: bool,
    seeds: Vec<Node>,
    /// For each pose.
    costs: Vec<f64>,
    /// For each pose, the one before it as the search ran. A seed is its own.
    parents: OnceCell<Vec<Node>>,
}

/// The moves of a graph that lie on cheapest ways.
struct Taut<'a, G>(&'a G, &'a [f64]);

impl<G: Graph> Around<Node> for Taut<'_, G> {
    fn each(&self, node: Node, mut visit: impl FnMut(Node)) {
        let Self(graph, costs) = self;
        graph.moves_from(node, |next, more| {
            if costs[node as usize] + more == costs[next as usize] {
                visit(next);
            }
        });
    }
}

impl<'a> Spread<'a> {
    /// The `cells` must be floor.
    pub(crate) fn new(
        poses: &'a Poses,
        cells: impl Iterator<Item = Cell>,
        Spreading { toward, within }: Spreading,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let seeds = cells.flat_map(|cell| match toward {
            true => poses.at(cell),
            false => poses.starts(cell),
        });
        let seeds: Vec<Node> = seeds.collect();
        let costs = if !poses.has_turns() && !poses.moves.has_portals() {
            unrolled::costs(&poses.moves, toward, &seeds, within, meter)
        } else if toward {
            least_costs(&Backward(poses), poses.prices(), &seeds, within, meter)
        } else {
            least_costs(poses, poses.prices(), &seeds, within, meter)
        }?;
        Ok(Self {
            poses,
            toward,
            seeds,
            costs,
            parents: OnceCell::new(),
        })
    }

    /// The cheapest pose in which a way may have its other end on `cell`.
    #[inline]
    fn best_at(&self, cell: Cell) -> Node {
        let poses: Range<Node> = match self.toward {
            true => self.poses.starts(cell),
            false => self.poses.at(cell),
        };
        let cost = |pose: Node| self.costs[pose as usize];
        let first = poses.start;
        poses.fold(first, |best, pose| match cost(pose) < cost(best) {
            true => pose,
            false => best,
        })
    }

    /// Infinite with no way.
    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> f64 {
        self.costs[self.best_at(cell) as usize]
    }

    /// The cost of each of `cells`, which are all those of the grid.
    pub(crate) fn into_costs(mut self, cells: impl ExactSizeIterator<Item = Cell>) -> Vec<f64> {
        if self.poses.has_turns() {
            return cells.map(|cell| self.cost(cell)).collect();
        }
        self.costs.truncate(cells.len());
        self.costs
    }

    /// A flood makes a tree even where rounding has made some moves seem free.
    fn parents(&self) -> &[Node] {
        self.parents.get_or_init(|| {
            let mut parents = vec![UNREACHED; self.costs.len()];
            for &seed in &self.seeds {
                parents[seed as usize] = seed;
            }
            let claim = |parent: Node, pose: Node| {
                let known = &mut parents[pose as usize];
                let is_new = *known == UNREACHED;
                *known = if is_new { parent } else { *known };
                is_new
            };
            let seeds = self.seeds.iter().copied();
            match self.toward {
                true => flood(seeds, &Taut(&Backward(self.poses), &self.costs), claim),
                false => flood(seeds, &Taut(self.poses, &self.costs), claim),
            };
            parents
        })
    }

    /// The cells from `cell` to the nearest seed. There are none if there is no way.
    pub(crate) fn way_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let parents = self.parents();
        let first = Some(self.best_at(cell)).filter(|&pose| parents[pose as usize] != UNREACHED);
        let parent = |&pose: &Node| Some(parents[pose as usize]).filter(|&parent| parent != pose);
        std::iter::successors(first, parent).filter_map(|pose| self.poses.cell(pose))
    }

    /// A cheapest path between `cell` and the seeds, not yet verified.
    #[cfg_attr(not(feature = "fronts"), allow(dead_code))]
    pub(crate) fn path(&self, cell: Cell) -> Option<Path> {
        let mut cells: Vec<Cell> = self.way_from(cell).collect();
        if !self.toward {
            cells.reverse();
        }
        let (&start, later) = cells.split_first()?;
        Some(Path::through(start, later.iter().copied()).costing(self.cost(cell)))
    }
}
