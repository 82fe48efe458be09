//! The grid as the two searches read it: a byte of open ways and a rounded cost for each cell.

use crate::graph::Node;
use crate::model::Rules;
use crate::route::kernels::leg::queue::ByteGrid;
use crate::route::ways::{self, ALL_WAYS};
use crate::{Cell, Costs, Grid};

pub(super) const STRAIGHT_WAYS: usize = ways::STRAIGHT;
/// The rows and columns of each way: up, right, down and left, then the diagonal clockwise from each.
const SHIFTS: [[isize; 2]; ALL_WAYS] = [
    [-1, 0],
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 1],
    [1, 1],
    [1, -1],
    [-1, -1],
];

/// A dearer move is rounded down to this many units.
pub(super) const MOST_UNITS: usize = (1 << 12) - 1;
/// A typical cell costs from this many units to twice as many.
const TYPICAL_UNITS: f64 = 48.0;
/// About so many cells are looked at to find the typical cost.
const SAMPLES: usize = 500;

/// A cell's cost in whole units, plus one. A wall is zero.
pub(super) type Toll = u16;

/// Its cells are numbered with a border of walls. Every move can be made backward too.
pub(super) struct Terrain {
    stride: usize,
    columns: usize,
    costs: Option<Costs>,
    pub(super) diagonal: Option<f64>,
    /// For each cell, a bit for each way that is open.
    pub(super) ways: Vec<u8>,
    /// What each way adds to the number of a cell, wrapping.
    pub(super) offsets: [Node; ALL_WAYS],
    pub(super) tolls: Vec<Toll>,
    /// The cost of one unit.
    pub(super) unit: f64,
}

impl Terrain {
    pub(super) fn new(grid: &Grid, costs: Option<&Costs>, rules: Rules) -> Option<Self> {
        let stride = grid.columns() + 2;
        Node::try_from(stride.checked_mul(grid.rows() + 2)?).ok()?;
        let floor = floor_with_border(grid, stride);
        let offsets = SHIFTS.map(|[rows, columns]| rows * stride as isize + columns);
        let mut terrain = Self {
            stride,
            columns: grid.columns(),
            costs: costs.cloned(),
            diagonal: rules.diagonal.then(|| rules.diagonal_length()),
            ways: with_border(
                ways::of_cells(grid, grid, rules).chunks(grid.columns()),
                stride,
            ),
            offsets: offsets.map(|offset| offset as Node),
            tolls: Vec::new(),
            unit: 1.0,
        };
        terrain.unit = terrain.choose_unit(&floor)?;
        terrain.tolls = terrain.round_costs(&floor);
        Some(terrain)
    }

    pub(super) fn len(&self) -> usize {
        self.ways.len()
    }

    pub(super) fn node(&self, cell: Cell) -> Node {
        ((cell.row + 1) * self.stride + cell.column + 1) as Node
    }

    #[inline]
    pub(super) fn cell(&self, node: Node) -> Cell {
        let stride = self.stride as Node;
        Cell::new((node / stride) as usize - 1, (node % stride) as usize - 1)
    }

    #[inline]
    fn cost(&self, row: usize, column: usize) -> f64 {
        let index = row * self.columns + column;
        self.costs.as_ref().map_or(1.0, |costs| costs.at(index))
    }

    /// What the move from `from` costs, which must be open.
    #[inline]
    pub(super) fn price(&self, from: Cell, way: usize) -> f64 {
        let [rows, columns] = SHIFTS[way];
        let entry = self.cost(
            from.row.wrapping_add_signed(rows),
            from.column.wrapping_add_signed(columns),
        );
        match self.diagonal {
            Some(length) if way >= STRAIGHT_WAYS => entry * length,
            _ => entry,
        }
    }

    /// The cells after `start` on the way to `to`, each of which was `entered_by` some way.
    pub(super) fn trace(
        &self,
        start: Node,
        to: Cell,
        entered_by: impl Fn(Node) -> usize,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        let mut node = self.node(to);
        while node != start {
            cells.push(self.cell(node));
            node = node.wrapping_sub(self.offsets[entered_by(node)]);
        }
        cells.reverse();
        cells
    }

    /// What each cell costs.
    pub(super) fn costs_by_node(&self) -> Vec<f64> {
        let mut costs = vec![0.0; self.len()];
        let rows = costs.chunks_exact_mut(self.stride).skip(1);
        for (row, costs) in rows.take(self.len() / self.stride - 2).enumerate() {
            for (column, cost) in costs[1..=self.columns].iter_mut().enumerate() {
                *cost = self.cost(row, column);
            }
        }
        costs
    }

    /// Whether some move is so dear that rounding cuts it down.
    pub(super) fn is_capped(&self) -> bool {
        let dearest = self.tolls.iter().copied().fold(0, Toll::max);
        f64::from(dearest) * self.diagonal.unwrap_or(1.0).max(1.0) > MOST_UNITS as f64
    }

    /// The least cost, halved or doubled until it suits a typical one. Costs are often multiples of
    /// the least, and then rounding loses nothing.
    fn choose_unit(&self, floor: &[u8]) -> Option<f64> {
        let nodes = (0..floor.len()).filter(|&node| floor[node] != 0);
        let mut sample: Vec<f64> = nodes
            .clone()
            .step_by(nodes.count() / SAMPLES + 1)
            .map(|node| self.cell(node as Node))
            .map(|cell| self.cost(cell.row, cell.column))
            .collect();
        sample.sort_by(f64::total_cmp);
        let coarsest = sample.get(sample.len() / 2)? / TYPICAL_UNITS;
        if !coarsest.is_normal() {
            return None;
        }
        let mut unit = sample[0];
        while unit < coarsest {
            unit *= 2.0;
        }
        while unit > coarsest {
            unit /= 2.0;
        }
        Some(unit)
    }

    fn round_costs(&self, floor: &[u8]) -> Vec<Toll> {
        let mut tolls = vec![0; floor.len()];
        let rows = floor.len() / self.stride - 2;
        for row in 0..rows {
            let first = self.node(Cell::new(row, 0)) as usize;
            let cells = tolls[first..][..self.columns]
                .iter_mut()
                .zip(&floor[first..]);
            for (column, (toll, &is_floor)) in cells.enumerate() {
                let units = (self.cost(row, column) / self.unit).min(MOST_UNITS as f64);
                *toll = (units as Toll + 1) * Toll::from(is_floor);
            }
        }
        tolls
    }
}

/// 1 for floor, and 0 for wall.
fn floor_with_border(grid: &Grid, stride: usize) -> Vec<u8> {
    let bytes = ByteGrid::new(grid);
    let row = |row| &bytes.cells[bytes.index(Cell::new(row, 0))..][..grid.columns()];
    with_border((0..grid.rows()).map(row), stride)
}

fn with_border<'a>(rows: impl ExactSizeIterator<Item = &'a [u8]>, stride: usize) -> Vec<u8> {
    let mut all = vec![0; stride * (rows.len() + 2)];
    for (cells, row) in all.chunks_exact_mut(stride).skip(1).zip(rows) {
        cells[1..=row.len()].copy_from_slice(row);
    }
    all
}
