//! A cell, as the page holds it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Cell {
    row: usize,
    column: usize,
}

impl From<mazewise::Cell> for Cell {
    fn from(mazewise::Cell { row, column }: mazewise::Cell) -> Self {
        Self { row, column }
    }
}

impl From<Cell> for mazewise::Cell {
    fn from(Cell { row, column }: Cell) -> Self {
        Self { row, column }
    }
}

pub(crate) fn cells(cells: impl IntoIterator<Item = mazewise::Cell>) -> Vec<Cell> {
    cells.into_iter().map(Cell::from).collect()
}
