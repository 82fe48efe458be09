//! Shapes as pixels. A piece knows how far any point lies outside it, which gives it a soft edge
//! and lets a row skip the pixels that it cannot touch.

use std::borrow::Borrow;
use std::ops::Range;

use super::glyph::{Covers, Glyphs};
use crate::draw::palette::Colour;
use crate::draw::shape::{Font, Plate, Point, Shape, between, distance, nearest_share};

/// A part of a shape, with the pixels that it may touch.
pub(super) struct Piece {
    form: Figure,
    colour: Colour,
    /// Its shape's place in the order of painting.
    pub(super) depth: usize,
    pub(super) rows: Range<usize>,
    columns: Range<usize>,
}

enum Figure {
    Plate(Plate),
    Link {
        ends: [Point; 2],
        radius: f64,
    },
    Triangle([Point; 3]),
    Glyph {
        corner: [usize; 2],
        size: [usize; 2],
        covers: Covers,
    },
}

impl Piece {
    pub(super) fn all<S: Borrow<(Shape, Colour)>>(
        shapes: impl IntoIterator<Item = S>,
    ) -> impl Iterator<Item = Self> {
        let mut glyphs = Glyphs::default();
        shapes
            .into_iter()
            .enumerate()
            .flat_map(move |(depth, shape)| {
                let &(ref shape, colour) = shape.borrow();
                Figure::of(shape, &mut glyphs)
                    .into_iter()
                    .map(move |form| Self {
                        columns: form.span(0),
                        rows: form.span(1),
                        form,
                        colour,
                        depth,
                    })
            })
    }
}

/// Paints pieces on a block of pixels. The links of a line overlap, and an edge that is blended twice
/// looks ragged. So all that is painted in one colour is gathered first.
pub(super) struct Brush {
    columns: usize,
    colour: Colour,
    /// How much of each pixel is covered, out of 255.
    covers: Vec<u8>,
    touched: Vec<usize>,
}

impl Brush {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        Self {
            columns,
            colour: Colour([0; 3]),
            covers: vec![0; rows * columns],
            touched: Vec::new(),
        }
    }

    /// Paints row `y` of `piece` on row `row` of `pixels`, where it shows once the brush is lifted.
    pub(super) fn paint(&mut self, piece: &Piece, y: usize, row: usize, pixels: &mut [[u8; 3]]) {
        if piece.colour != self.colour {
            self.lift(pixels);
            self.colour = piece.colour;
        }
        let mut x = piece.columns.start;
        while x < piece.columns.end.min(self.columns) {
            let index = row * self.columns + x;
            let known = &mut self.covers[index];
            if *known == u8::MAX {
                x += 1;
                continue;
            }
            let outside_by = piece.form.outside_by(x, y);
            let cover = ((0.5 - outside_by) * 255.0 + 0.5) as u8;
            if *known == 0 && cover > 0 {
                self.touched.push(index);
            }
            *known = cover.max(*known);
            x += (outside_by as usize).max(1);
        }
    }

    pub(super) fn lift(&mut self, pixels: &mut [[u8; 3]]) {
        for index in self.touched.drain(..) {
            let cover = f64::from(std::mem::take(&mut self.covers[index])) / 255.0;
            pixels[index] = Colour(pixels[index]).mixed(self.colour, cover).0;
        }
    }
}

impl Figure {
    fn of(shape: &Shape, glyphs: &mut Glyphs) -> Vec<Self> {
        match shape {
            Shape::Plate(plate) => vec![Self::Plate(*plate)],
            Shape::Line { points, width } => {
                let link = |ends: &[Point]| Self::Link {
                    ends: [ends[0], ends[1]],
                    radius: width / 2.0,
                };
                points.windows(2).map(link).collect()
            }
            Shape::Triangle(corners) => vec![Self::Triangle(*corners)],
            Shape::Text { at, text, font } => Self::glyphs(*at, text, *font, glyphs),
        }
    }

    fn glyphs(at: Point, text: &str, font: Font, glyphs: &mut Glyphs) -> Vec<Self> {
        let size = font.size().map(|pixels| pixels as usize);
        let left = at[0].round() as usize;
        let top = (at[1] as usize).saturating_sub(size[1] / 2);
        let glyph = |(index, symbol)| Self::Glyph {
            corner: [left + index * size[0], top],
            size,
            covers: glyphs.covers(symbol, font),
        };
        text.chars().enumerate().map(glyph).collect()
    }

    /// The pixels that it may touch, across for `axis` 0 and down for 1.
    fn span(&self, axis: usize) -> Range<usize> {
        let around = |points: &[Point], reach: f64| {
            let places = points.iter().map(|point| point[axis]);
            let least = places.clone().fold(f64::INFINITY, f64::min);
            let most = places.fold(0.0, f64::max);
            (least - reach - 1.0) as usize..(most + reach + 2.0) as usize
        };
        match self {
            Self::Plate(plate) => around(&[plate.centre], plate.half[axis]),
            Self::Link { ends, radius } => around(ends, *radius),
            Self::Triangle(corners) => around(corners, 1.0),
            Self::Glyph { corner, size, .. } => corner[axis]..corner[axis] + size[axis],
        }
    }

    /// How far the middle of a pixel lies outside it, or below 0 inside. It never says too much.
    fn outside_by(&self, x: usize, y: usize) -> f64 {
        let point = [x as f64 + 0.5, y as f64 + 0.5];
        match *self {
            Self::Plate(plate) => outside_plate_by(plate, point),
            Self::Link {
                ends: [from, to],
                radius,
            } => distance(point, between(from, to, nearest_share(from, to, point))) - radius,
            Self::Triangle([first, second, third]) => {
                let beyond = |from: Point, to: Point| {
                    let [across, down] = [0, 1].map(|axis| to[axis] - from[axis]);
                    (down * (point[0] - from[0]) - across * (point[1] - from[1]))
                        / across.hypot(down)
                };
                beyond(first, second)
                    .max(beyond(second, third))
                    .max(beyond(third, first))
            }
            Self::Glyph {
                corner,
                size,
                ref covers,
            } => {
                let cover = covers[(y - corner[1]) * size[0] + x - corner[0]];
                0.5 - f64::from(cover) / 255.0
            }
        }
    }
}

fn outside_plate_by(plate: Plate, point: Point) -> f64 {
    // From the smaller rectangle on which the centres of the round corners lie.
    let [across, down] = [0, 1]
        .map(|axis| (point[axis] - plate.centre[axis]).abs() - plate.half[axis] + plate.radius);
    let outside = distance([0.0; 2], [across.max(0.0), down.max(0.0)]);
    let inside = across.max(down).min(0.0);
    let filled = outside + inside - plate.radius;
    plate.rim.map_or(filled, |rim| filled.max(-filled - rim))
}
