//! Costs, or the distances of a field, as shades of the floor.
//!
//! The scale of costs is logarithmic, so that one very dear cell does not make all others look alike.

use crate::route::DistanceField;
use crate::{Cell, Grid, Maze, words};

/// Shade 0 is for the least cost alone, and this one is for the greatest.
pub(super) const DARKEST: u8 = 15;

#[derive(Clone, Debug)]
pub(super) struct Shading {
    columns: usize,
    /// In reading order.
    pub(super) shades: Vec<u8>,
    /// The words for the legend.
    pub(super) label: String,
}

impl Shading {
    /// `None` if all the floor costs the same.
    pub(super) fn of(maze: &Maze) -> Option<Self> {
        let costs = maze.costs()?;
        let grid = maze.grid();
        let all = || grid.floor_cells().map(|cell| costs.of(cell));
        let least = all().reduce(f64::min)?;
        let most = all().reduce(f64::max)?;
        let span = most.ln() - least.ln();
        if span <= 0.0 {
            return None;
        }
        let shade = |cell| {
            if !grid.is_floor(cell) {
                return 0;
            }
            let share = (costs.of(cell).ln() - least.ln()) / span;
            (share * f64::from(DARKEST)).ceil() as u8
        };
        Some(Self {
            columns: grid.columns(),
            shades: grid.cells().map(shade).collect(),
            label: format!("costs {} to {}", words::cost(least), words::cost(most)),
        })
    }

    /// Shade 0 is for the cells that it does not reach.
    pub(super) fn of_field(field: &DistanceField, grid: &Grid) -> Self {
        let most = field.reached().map(|(_, cost)| cost).fold(0.0, f64::max);
        let shade = |cost: f64| 1 + (cost / most * f64::from(DARKEST - 1)).round() as u8;
        let shades = grid.cells().map(|cell| field.cost(cell).map_or(0, shade));
        Self {
            columns: grid.columns(),
            shades: shades.collect(),
            label: format!("distances 0 to {}", words::cost(most)),
        }
    }

    pub(super) fn at(&self, cell: Cell) -> u8 {
        self.shades[cell.row * self.columns + cell.column]
    }
}
