//! The marks, each kind with a shape of its own, and the rings round them.

use super::Layout;
use crate::draw::palette::{self, INK, PAPER, PORTAL};
use crate::draw::rings::RingRole;
use crate::draw::shape::{Font, Plate, Point, Ray, Shape};
use crate::draw::{Picture, symbols};
use crate::{Direction, Mark};

/// Half the side of the smallest mark that holds a symbol.
pub(super) const LEAST_HALF: f64 = 9.0;
const LEAST_HALF_FOR_LARGE_SYMBOL: f64 = 13.0;
/// An arrow has no symbol, and a map may have thousands, so it shrinks with its cell.
const LEAST_HALF_OF_ARROW: f64 = 3.0;
const SHARE_OF_CELL: f64 = 0.42;
const OUTLINE: f64 = 1.5;
const RING_WIDTH: f64 = 3.5;

impl Layout {
    pub(super) fn half_of_mark(&self) -> f64 {
        (self.cell as f64 * SHARE_OF_CELL).max(LEAST_HALF)
    }

    pub(super) fn add_marks(&mut self, picture: &Picture) {
        let half = self.half_of_mark();
        let half_of_arrow = (self.cell as f64 * SHARE_OF_CELL).max(LEAST_HALF_OF_ARROW);
        for (cell, mark, symbol) in symbols(picture.maze, picture.ends[1]) {
            let half = if matches!(mark, Mark::Arrow(_)) {
                half_of_arrow
            } else {
                half
            };
            self.add_mark(self.centre(cell), half, mark, &symbol);
        }
        if let Some(start) = picture.start {
            self.add_start(self.centre(start), half, picture.ends[0]);
        }
        for (cell, role) in picture.rings() {
            self.add_ring(self.centre(cell), half * 1.3 + 4.0, role);
        }
    }

    pub(super) fn add_ring(&mut self, centre: Point, half: f64, role: RingRole) {
        let ring = match role {
            RingRole::Cause => Plate::disc(centre, half),
            RingRole::Loss => Plate::square(centre, half, RING_WIDTH),
        };
        self.add(ring.rim(RING_WIDTH), palette::of_ring(role));
    }

    /// A dark disc.
    pub(super) fn add_start(&mut self, centre: Point, half: f64, symbol: char) {
        self.add(Plate::disc(centre, half + 1.0), PAPER);
        self.add(Plate::disc(centre, half), INK);
        self.add(lettering(centre, half, &symbol.to_string()), PAPER);
    }

    /// An exit is a target, a door a square, a portal a thick hoop, and a key or a stop a disc.
    pub(super) fn add_mark(&mut self, centre: Point, half: f64, mark: Mark, symbol: &str) {
        let (outline, outline_width) = match mark {
            Mark::Arrow(way) => return self.add_arrow(centre, half, way),
            Mark::Exit => (INK, half / 4.0),
            Mark::Portal(_) => (PORTAL, half * 0.28),
            _ => (INK, OUTLINE),
        };
        let roundness = if matches!(mark, Mark::Door(_)) {
            0.15
        } else {
            1.0
        };
        let plate = |half: f64| Plate::square(centre, half, half * roundness);
        self.add(plate(half + 1.0), PAPER);
        self.add(plate(half), outline);
        self.add(plate(half - outline_width), palette::of_mark(mark));
        if mark == Mark::Exit {
            self.add(plate(half * 0.45), INK);
        } else {
            self.add(lettering(centre, half, symbol), INK);
        }
    }

    fn add_arrow(&mut self, centre: Point, half: f64, way: Direction) {
        let ray = Ray::new(centre, way.into());
        self.add(Plate::square(centre, half, half * 0.3), PAPER);
        let tail = ray.at(-half * 0.62, 0.0);
        self.add(Shape::stroke(tail, centre, half * 0.36), INK);
        self.add(Shape::arrowhead(ray, half * 0.3, half * 0.56), INK);
    }
}

/// `symbol` in the middle of a mark.
fn lettering(centre: Point, half: f64, symbol: &str) -> Shape {
    let font = if half >= LEAST_HALF_FOR_LARGE_SYMBOL && symbol.len() == 1 {
        Font::LargeBold
    } else {
        Font::SmallBold
    };
    let width = font.size()[0] * symbol.len() as f64;
    Shape::Text {
        at: [centre[0] - width / 2.0, centre[1]],
        text: symbol.into(),
        font,
    }
}
