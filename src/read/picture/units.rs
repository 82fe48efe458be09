//! What a cell of the maze is in the picture: a square of pixels, a room, or a ruled cell.

use super::cells::Tiling;
use super::frame::Frame;
use super::gauge::{Gauge, LEAST_DRAWN_PASSAGE};
use super::mask::Mask;
use super::rooms::Lattice;
use crate::model::greatest_common_divisor;
use crate::{Cell, Grid};

#[derive(Clone, Debug)]
pub(super) enum Placement {
    /// Squares of `side` pixels that tile `frame`.
    Squares {
        frame: Frame,
        side: usize,
    },
    Rooms(Lattice),
    Ruled(Tiling),
}

impl Placement {
    /// Whether a cell is more than a pixel.
    pub(super) fn is_coarse(&self) -> bool {
        !matches!(self, Self::Squares { side: 1, .. })
    }

    /// Whether each cell is all wall or all floor, and a passage is about one wide.
    pub(super) fn is_of_cells(&self, gauge: Gauge) -> bool {
        self.is_coarse() || gauge.passage < LEAST_DRAWN_PASSAGE
    }

    /// The pixels of all its cells.
    pub(super) fn frame(&self) -> Frame {
        match self {
            Self::Squares { frame, .. } => frame.clone(),
            Self::Rooms(lattice) => lattice.cells().frame(),
            Self::Ruled(cells) => cells.frame(),
        }
    }

    /// The grid that has a wall for each cell whose middle is in `walls`.
    pub(super) fn grid(&self, walls: &Mask) -> Grid {
        match self {
            Self::Squares { frame, side } => squares(walls, frame, *side),
            Self::Rooms(lattice) => lattice.cells().grid(walls),
            Self::Ruled(cells) => cells.grid(walls),
        }
    }

    pub(super) fn cell_at(&self, pixel: Cell) -> Cell {
        match self {
            Self::Squares { frame, side } => Cell::new(
                pixel.row.saturating_sub(frame.rows.start) / side,
                pixel.column.saturating_sub(frame.columns.start) / side,
            ),
            Self::Rooms(lattice) => lattice.cells().cell_at(pixel),
            Self::Ruled(cells) => cells.cell_at(pixel),
        }
    }

    /// `cell` must lie in the grid.
    pub(super) fn pixels_of(&self, cell: Cell) -> Frame {
        match self {
            Self::Squares { frame, side } => {
                let span = |first: usize, at: usize| first + at * side..first + (at + 1) * side;
                Frame {
                    rows: span(frame.rows.start, cell.row),
                    columns: span(frame.columns.start, cell.column),
                }
            }
            Self::Rooms(lattice) => lattice.inside(cell),
            Self::Ruled(cells) => cells.pixels_of(cell),
        }
    }
}

/// The side of the largest squares of one shade that tile `frame`.
pub(super) fn square_side(mask: &Mask, frame: &Frame) -> usize {
    let mut side = greatest_common_divisor(frame.rows.len() as u64, frame.columns.len() as u64);
    let mut has_edges = false;
    for row in frame.rows.clone() {
        if side == 1 {
            break;
        }
        if row > frame.rows.start && mask.row(row) == mask.row(row - 1) {
            continue;
        }
        let ends = mask.runs(row).flat_map(|run| [run.start, run.end]);
        let across = ends
            .filter(|end| frame.columns.contains(end))
            .map(|end| end - frame.columns.start);
        for edge in across
            .chain([row - frame.rows.start])
            .filter(|&edge| edge > 0)
        {
            side = greatest_common_divisor(side, edge as u64);
            has_edges = true;
        }
    }
    if has_edges { side as usize } else { 1 }
}

/// One cell for each square of `side` pixels in `frame`.
fn squares(walls: &Mask, frame: &Frame, side: usize) -> Grid {
    if side == 1 {
        return walls.walls_of(frame);
    }
    let mut cells = Mask::new(0, frame.columns.len() / side);
    let columns: Vec<usize> = frame.columns.clone().skip(side / 2).step_by(side).collect();
    for row in frame.rows.clone().skip(side / 2).step_by(side) {
        cells.push_row(&columns, |column| walls.get(Cell::new(row, column)));
    }
    cells.walls_of(&cells.frame())
}
