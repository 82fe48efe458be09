//! The lines of the legs, their jumps, and the losing move.

use rustc_hash::FxHashMap;

use super::Layout;
use crate::Cell;
use crate::draw::Picture;
use crate::draw::legs::Leg;
use crate::draw::palette::{ALERT, Colour, INK, PAPER};
use crate::draw::shape::{Plate, Point, Ray, Shape, distance};
use crate::draw::stretch::{Hop, Stretch};

const MOST_LANES: usize = 4;
const PIXELS_BETWEEN_ARROWHEADS: usize = 110;
/// In smaller cells, lines are thin.
const SMALLEST_CELL_FOR_BOLD_LINES: usize = 12;
/// What an outline adds to the width of a line.
const CASING: f64 = 2.5;
const DASH_WIDTH: f64 = 2.5;
const DASH_PITCH: f64 = 13.0;

/// How one leg is drawn.
struct LegStyle {
    colour: Colour,
    width: f64,
    /// From the middle of a cell to the leg's lane.
    shift: Point,
    /// Legs take turns, so that their arrowheads do not meet.
    first_arrowhead: usize,
}

impl Layout {
    pub(super) fn add_legs(&mut self, picture: &Picture) {
        if self.has_lines() {
            self.add_lines(picture);
        }
        for leg in &picture.legs {
            for jump in leg.jumps() {
                self.add_jump(self.centre(jump.from), self.centre(jump.to), leg.colour);
            }
        }
        for (cell, colour) in picture.free_ends() {
            let radius = (self.cell as f64 * 0.24).max(3.0);
            self.add(Plate::disc(self.centre(cell), radius), colour);
        }
    }

    fn add_lines(&mut self, picture: &Picture) {
        let lanes = lanes(&picture.legs);
        let lane_count = 1 + lanes.iter().max().unwrap_or(&0);
        let side = self.cell as f64;
        let least_width = if self.cell < SMALLEST_CELL_FOR_BOLD_LINES {
            1.5
        } else {
            3.0
        };
        let share_of_cell = if lane_count == 1 { 0.2 } else { 0.12 };
        let lane_width = side * if lane_count == 2 { 0.34 } else { 0.2 };
        // Lanes lie side by side along a slant that no move has.
        let mut steps = picture.legs.iter().flat_map(|leg| leg.steps());
        let has_diagonals = steps.any(|(_, heading)| heading.is_diagonal());
        let slant = if has_diagonals { [1.3, 0.55] } else { [1.0; 2] };
        for (number, (leg, lane)) in picture.legs.iter().zip(lanes).enumerate() {
            // The first two lanes are the outermost.
            let place = [0, lane_count - 1, 1, 2][lane] as f64 - (lane_count - 1) as f64 / 2.0;
            let pen = LegStyle {
                colour: leg.colour,
                width: (side * share_of_cell).max(least_width),
                shift: slant.map(|part| part * place * lane_width),
                first_arrowhead: 1 + number % 2,
            };
            for stretch in leg.stretches() {
                self.add_stretch(stretch, &pen, picture.shading.is_some());
            }
        }
    }

    /// A casing sets the line off from shaded floor.
    fn add_stretch(&mut self, stretch: Stretch, pen: &LegStyle, is_cased: bool) {
        let in_lane = |centre: Point| [0, 1].map(|axis| centre[axis] + pen.shift[axis]);
        let corners = stretch.corners().map(|cell| in_lane(self.centre(cell)));
        let points: Vec<Point> = corners.collect();
        let width = pen.width;
        if is_cased {
            let points = points.clone();
            let width = width + CASING;
            self.add(Shape::Line { points, width }, PAPER);
        }
        self.add(Shape::Line { points, width }, pen.colour);

        let side = self.cell as f64;
        let size = (width * 1.35).max(side * 0.19).max(3.0);
        let spacing = (PIXELS_BETWEEN_ARROWHEADS / self.cell).max(2);
        let first = pen.first_arrowhead.min(stretch.moves.len() / 2);
        let steps = stretch.cells().zip(stretch.moves);
        for (cell, &heading) in steps.skip(first).step_by(spacing) {
            let ray = Ray::new(in_lane(self.centre(cell)), heading);
            let length = if heading.is_diagonal() {
                side.hypot(side)
            } else {
                side
            };
            self.add(Shape::arrowhead(ray, length / 2.0, size), pen.colour);
        }
    }

    fn add_jump(&mut self, from: Point, to: Point, colour: Colour) {
        const ARROWHEAD: f64 = 6.0;
        let ray = Ray::through(from, to);
        let middle = distance(from, to) / 2.0;
        // The casing shows it against the walls that it crosses.
        for (extra, colour) in [(CASING, PAPER), (0.0, colour)] {
            for dash in Shape::dashes(from, to, DASH_WIDTH + extra, DASH_PITCH) {
                self.add(dash, colour);
            }
            self.add(Shape::arrowhead(ray, middle, ARROWHEAD + extra), colour);
        }
    }

    /// It lies on top of the marks, and stops short of their symbols.
    pub(super) fn add_losing_move(&mut self, picture: &Picture, losing: Hop) {
        let half = self.half_of_mark();
        let from = self.centre(losing.from);
        let to = self.centre(losing.to);
        let tip = distance(from, to) - half * 0.7;
        let tail = if picture.is_marked(losing.from) {
            half * 0.7
        } else {
            0.0
        };
        self.add_bold_arrow(Ray::through(from, to), tail, tip, half * 0.55);
    }

    /// From `tail` to `tip` along `ray`, or from farther back if its head of `size` needs that.
    pub(super) fn add_bold_arrow(&mut self, ray: Ray, tail: f64, tip: f64, size: f64) {
        let head = tip - size;
        let tail = ray.at(tail.min(head - size * 0.7), 0.0);
        let neck = ray.at(head - size * 0.5, 0.0);
        for (extra, colour) in [(CASING, INK), (0.0, ALERT)] {
            self.add(Shape::stroke(tail, neck, size * 0.9 + extra), colour);
            self.add(Shape::arrowhead(ray, head, size + extra), colour);
        }
    }
}

/// Legs that share cells keep to different lanes, so that one which doubles back hides none.
fn lanes(legs: &[Leg]) -> Vec<usize> {
    // For each cell, a bit for each lane that is in use.
    let mut taken: FxHashMap<Cell, u8> = FxHashMap::default();
    let mut lanes = Vec::new();
    for leg in legs {
        let inner = || leg.steps().skip(1).map(|(cell, _)| cell);
        let in_use = inner()
            .filter_map(|cell| taken.get(&cell))
            .fold(0, |all, lanes| all | lanes);
        let lane = in_use.trailing_ones() as usize % MOST_LANES;
        for cell in inner() {
            *taken.entry(cell).or_default() |= 1 << lane;
        }
        lanes.push(lane);
    }
    lanes
}
