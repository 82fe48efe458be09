//! The course and the width of the line for each leg, in pixels of the picture.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::band;
use super::clearance::Clearance;
use crate::draw::shape::{Point, between, distance};
use crate::draw::stretch::Stretch;
use crate::read::Backdrop;
use crate::{Cell, Grid};

/// The line and its casing take this share of a passage.
const SHARE_OF_PASSAGE: f64 = 0.52;
/// The line fills a passage of this many pixels or fewer, or it would not be seen.
const NARROW_PASSAGE: f64 = 3.0;
/// Round a corner of a smaller cell, the soft edge of a curve would touch the wall.
const SMALLEST_CELL_FOR_CURVES: f64 = 6.0;
const LINKS_IN_CORNER: usize = 8;

/// A point of a line, and half the width of the line there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub(super) at: Point,
    pub(super) radius: f64,
}

pub(super) struct Pen<'a> {
    grid: &'a Grid,
    backdrop: &'a Backdrop,
    walls: OnceCell<Clearance>,
}

impl<'a> Pen<'a> {
    pub(super) fn new(grid: &'a Grid, backdrop: &'a Backdrop) -> Self {
        Self {
            grid,
            backdrop,
            walls: OnceCell::new(),
        }
    }

    pub(super) fn line(&self, stretch: Stretch) -> Vec<Knot> {
        // Tension would shrink a loop.
        let keeps_its_shape = || stretch.start == stretch.end() || runs_beside_itself(stretch);
        if self.backdrop.has_wide_passages(self.grid) && !keeps_its_shape() {
            self.down_the_middle(stretch)
        } else {
            self.through_each_cell(stretch)
        }
    }

    /// The cells of `stretch`, and one beside each diagonal. A line that touched the corner of a
    /// wall would have no room to be moved in.
    fn without_diagonals(&self, stretch: Stretch) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (from, to) in stretch.cells().zip(stretch.cells().skip(1)) {
            cells.push(from);
            if from.manhattan(to) > 1 {
                let sides = [
                    Cell::new(from.row, to.column),
                    Cell::new(to.row, from.column),
                ];
                cells.extend(sides.into_iter().find(|&side| self.grid.is_floor(side)));
            }
        }
        cells.push(stretch.end());
        cells
    }

    fn down_the_middle(&self, stretch: Stretch) -> Vec<Knot> {
        let first = Cell::new(0, 0);
        let side = self.backdrop.side(first) as f64;
        let corner = self.backdrop.pixels(first).map(|span| span.start as f64);
        let passage = self.backdrop.passage() as f64;
        let walls = self.walls.get_or_init(|| Clearance::of(self.grid));
        let cells = self.without_diagonals(stretch);
        let beads = band::centred(cells.into_iter(), walls, passage / side);
        let knot = |bead: &band::Bead| Knot {
            at: [0, 1].map(|axis| corner[axis] + bead.at[axis] * side),
            // A link is a little nearer to a corner than its beads are.
            radius: radius_in(passage).min(0.9 * bead.clearance * side),
        };
        beads.iter().map(knot).collect()
    }

    fn through_each_cell(&self, stretch: Stretch) -> Vec<Knot> {
        let narrowest = stretch.cells().map(|cell| self.backdrop.side(cell)).min();
        let side = narrowest.unwrap_or(1) as f64;
        let centre = |cell| self.backdrop.centre(cell);
        // The centres of unequal cells line up along a row or a column, but not along a diagonal.
        let mut steps = stretch.cells().zip(stretch.cells().skip(1));
        let is_crooked =
            !self.backdrop.has_equal_squares() && steps.any(|(from, to)| from.manhattan(to) > 1);
        let mut corners: Vec<Point> = match is_crooked {
            true => stretch.cells().map(centre).collect(),
            false => stretch.corners().map(centre).collect(),
        };
        if side >= SMALLEST_CELL_FOR_CURVES {
            corners = curved(&corners, side / 2.0);
        }
        let radius = radius_in(side);
        corners.into_iter().map(|at| Knot { at, radius }).collect()
    }
}

fn radius_in(passage: f64) -> f64 {
    (passage * SHARE_OF_PASSAGE).max(passage.min(NARROW_PASSAGE)) / 2.0
}

/// No shortest path does. One that does winds on purpose, to have its length, and is drawn as it is.
fn runs_beside_itself(stretch: Stretch) -> bool {
    let cells: FxHashSet<Cell> = stretch.cells().collect();
    let pairs = cells
        .iter()
        .flat_map(|cell| {
            [
                Cell::new(cell.row + 1, cell.column),
                Cell::new(cell.row, cell.column + 1),
            ]
        })
        .filter(|next| cells.contains(next));
    pairs.count() > stretch.moves.len()
}

/// Each inner corner becomes a curve that begins `reach` before it.
fn curved(corners: &[Point], reach: f64) -> Vec<Point> {
    let mut points = vec![corners[0]];
    for turn in corners.windows(3) {
        let corner = turn[1];
        let [from, to] =
            [turn[0], turn[2]].map(|end| between(corner, end, reach / distance(corner, end)));
        points.extend((0..=LINKS_IN_CORNER).map(|link| {
            let share = link as f64 / LINKS_IN_CORNER as f64;
            between(
                between(from, corner, share),
                between(corner, to, share),
                share,
            )
        }));
    }
    points.extend(corners.last());
    points
}
