//! A region seen as a rectangle, to be crossed from its first row to its last.
//!
//! Turning a maze over its diagonal, or walking its paths backward, changes no count. So the region
//! is laid whichever way is narrower, and its upper end serves as the start. Walls need no special
//! care: a cell just lacks the ways that they block.

use std::ops::RangeInclusive;

use crate::exact::reduce::region::{CellId, Region};
use crate::exact::reduce::{NONE, START};
use crate::{Cell, Direction};

/// Narrower regions are quick anyway, and wider ones outgrow any memory. At this width the words
/// can still be numbered in 32 bits.
const WIDTHS: RangeInclusive<usize> = 4..=20;
/// With less floor than this, so many states never occur that the sweep is faster.
const LEAST_FLOOR_PERCENT: u64 = 95;

/// Which paths are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visiting {
    AnyCells,
    EveryCell,
}

/// What a path may do at one cell.
#[derive(Clone, Copy)]
pub(super) struct Permits {
    pub(super) right: bool,
    pub(super) down: bool,
    pub(super) may_skip: bool,
}

#[derive(Clone, Copy)]
enum Turning {
    Upright,
    /// Rows for columns.
    Transposed,
}

impl Turning {
    fn cell(self, region: &Region, id: CellId) -> Cell {
        let cell = region.cell(id);
        match self {
            Self::Upright => cell,
            Self::Transposed => Cell::new(cell.column, cell.row),
        }
    }

    /// The directions in the maze that are right and down in the field.
    fn right_and_down(self) -> [Direction; 2] {
        match self {
            Self::Upright => [Direction::Right, Direction::Down],
            Self::Transposed => [Direction::Down, Direction::Right],
        }
    }
}

/// A region turned so that one end is in its first row and the other in its last.
pub(crate) struct UprightRegion {
    pub(super) width: usize,
    /// Row by row. `None` is a wall.
    pub(super) cells: Vec<Option<Permits>>,
    /// The columns at which a path comes in from above, and goes out below.
    pub(super) entry: usize,
    pub(super) exit: usize,
}

impl UprightRegion {
    /// `None` if the region is not open ground with its ends on opposite sides.
    pub(crate) fn of(region: &Region, visiting: Visiting) -> Option<Self> {
        [Turning::Upright, Turning::Transposed]
            .into_iter()
            .filter_map(|orientation| Self::lay(region, orientation, visiting))
            .min_by_key(|field| field.width)
    }

    fn lay(region: &Region, orientation: Turning, visiting: Visiting) -> Option<Self> {
        let at = |id| orientation.cell(region, id);
        let top = region.ids().map(|id| at(id).row).min()?;
        let bottom = region.ids().map(|id| at(id).row).max()?;
        let left = region.ids().map(|id| at(id).column).min()?;
        let right = region.ids().map(|id| at(id).column).max()?;
        let width = right - left + 1;
        let height = bottom - top + 1;
        let mut ends = [at(START), at(region.exit)];
        ends.sort_by_key(|end| end.row);
        let [upper, lower] = ends;

        // Across a field much wider than it is high, the sweep would go the other way.
        let is_narrow = WIDTHS.contains(&width) && width <= height + 1;
        let area = width as u64 * height as u64;
        let is_open = || 100 * region.len() as u64 >= LEAST_FLOOR_PERCENT * area;
        let is_crossed = upper.row == top && lower.row == bottom;
        if !(is_narrow && is_open() && is_crossed) {
            return None;
        }

        let mut cells = vec![None; width * height];
        for id in region.ids() {
            let cell = at(id);
            let is_linked = |way: Direction| region.links[id as usize][way as usize] != NONE;
            let [right, down] = orientation.right_and_down().map(is_linked);
            cells[(cell.row - top) * width + cell.column - left] = Some(Permits {
                right,
                // The path leaves the field below its lower end.
                down: down || cell == lower,
                may_skip: visiting == Visiting::AnyCells,
            });
        }
        Some(Self {
            width,
            cells,
            entry: upper.column - left,
            exit: lower.column - left,
        })
    }
}
