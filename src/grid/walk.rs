//! A way through a maze by moves of any kind.

use super::{Cell, Path};

/// The cells that a route visits, and what it costs. Unlike a [`Path`], it may move diagonally and
/// jump through portals.
#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    /// Never empty.
    cells: Vec<Cell>,
    cost: f64,
}

impl Walk {
    /// The walk from `start` through `later`, said to cost `cost`. Nothing is checked: see
    /// [`verify::walk`](crate::verify::walk).
    pub fn new(start: Cell, later: impl IntoIterator<Item = Cell>, cost: f64) -> Self {
        Self {
            cells: std::iter::once(start).chain(later).collect(),
            cost,
        }
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.cells[0]
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }

    /// The number of moves, whatever they cost.
    pub fn steps(&self) -> u64 {
        self.cells.len() as u64 - 1
    }

    /// What all its moves cost.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The cells in the order visited, both ends included.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The same as a path, if every move is up, down, left or right.
    pub fn to_path(&self) -> Option<Path> {
        Path::through(&self.cells)
    }
}

/// At a cost of 1 a step.
impl From<&Path> for Walk {
    fn from(path: &Path) -> Self {
        Self {
            cells: path.cells().collect(),
            cost: path.steps() as f64,
        }
    }
}
