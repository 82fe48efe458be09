//! The way between two ends of a picture, under any walls that it may have.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::gauge::Gauge;
use super::mask::Mask;
use super::survey::View;
use super::units::Placement;
use crate::route::Router;
use crate::{Cell, Grid};

/// Specks and ragged edges change a length by less than this part of it.
const SAME_LENGTH: u64 = 40;

pub(super) struct Trial<'a> {
    pub(super) view: &'a View,
    pub(super) placement: &'a Placement,
    /// In pixels.
    pub(super) ends: [Cell; 2],
    /// By threshold. Most are asked for several times.
    known_walls: RefCell<FxHashMap<u8, Mask>>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(view: &'a View, placement: &'a Placement, ends: [Cell; 2]) -> Self {
        Self {
            view,
            placement,
            ends,
            known_walls: RefCell::default(),
        }
    }

    pub(super) fn gauge(&self) -> Gauge {
        self.view.survey.enclosure.gauge
    }

    pub(super) fn is_of_cells(&self) -> bool {
        self.placement.is_of_cells(self.gauge())
    }

    pub(super) fn walls(&self, threshold: u8) -> Mask {
        let View { drawing, survey } = self.view;
        let mut known = self.known_walls.borrow_mut();
        known
            .entry(threshold)
            .or_insert_with(|| survey.walls(drawing, threshold))
            .clone()
    }

    /// The grid, and the ends on its floor if that is near.
    fn grid(&self, walls: &Mask) -> Option<(Grid, [Cell; 2])> {
        let reach = if self.is_of_cells() {
            0
        } else {
            self.gauge().passage / 2
        };
        let [start, exit] = self
            .ends
            .map(|end| Some(self.placement.cell_at(walls.nearest_clear(end, reach)?)));
        let grid = self.placement.grid(walls);
        let ends = [start?, exit?];
        ends.iter()
            .all(|&end| grid.contains(end))
            .then_some((grid, ends))
    }

    pub(super) fn length(&self, walls: &Mask) -> Option<u64> {
        let (grid, [start, exit]) = self.grid(walls)?;
        Router::new(&grid).distance(start, exit)
    }

    /// A pixel of each cell on the route.
    pub(super) fn route(&self, walls: &Mask) -> Option<Vec<Cell>> {
        let (grid, [start, exit]) = self.grid(walls)?;
        let path = Router::new(&grid).path(start, exit)?;
        let pixel_of = |cell| self.placement.pixels_of(cell).centre();
        Some(path.cells().map(pixel_of).collect())
    }

    /// Whether two lengths are those of one route.
    pub(super) fn is_same(&self, longer: Option<u64>, shorter: u64) -> bool {
        let slack = if self.is_of_cells() {
            0
        } else {
            shorter / SAME_LENGTH + self.gauge().passage as u64 / 2
        };
        longer.is_some_and(|longer| longer <= shorter + slack)
    }
}
