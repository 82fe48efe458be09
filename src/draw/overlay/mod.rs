//! An answer drawn on the picture that its maze was read from.
//!
//! The picture keeps its size, and gains no caption. On it go, in this order: the tint of a reason,
//! a white casing that sets the line off from any paper, the line of each leg, and the marks.

mod band;
mod clearance;
mod line;
mod spots;
#[cfg(test)]
mod tests;
mod tiles;
mod tint;

use std::io::{self, BufWriter, Write};

use rustc_hash::FxHashMap;

use self::line::{Knot, Pen};
pub use self::spots::SpotPicture;
use super::palette::{self, ALERT, Colour, INK, LEGS, PAPER};
use super::shape::{Plate, Shape};
use super::stretch::Hop;
use super::{Picture, raster, svg};
use crate::read::{Backdrop, Raster};
use crate::{Cell, Mark};

/// The share of a line's width that is inside its casing.
const CORE: f64 = 0.74;
/// In pixels. A thinner line has no room for a casing.
const LEAST_CASED_RADIUS: f64 = 2.0;
/// Every second leg is thinner by this, so that one which doubles back hides none.
const THINNER: f64 = 0.6;
/// However narrow the passages, the radius of a mark is this share of the picture's longer side.
const LEAST_MARK: f64 = 0.007;
/// Colours that are nearer than this, in red, green and blue, are taken for each other.
const LEAST_CONTRAST: f64 = 110.0;
/// In one line of SVG, whose points are one attribute: librsvg refuses a long one.
const MOST_POINTS: usize = 512;

struct Stroke {
    knots: Vec<Knot>,
    colour: Colour,
}

pub(super) struct Overlay {
    /// The picture, with its tint.
    raster: Raster,
    strokes: Vec<Stroke>,
    marks: Vec<(Shape, Colour)>,
}

impl Overlay {
    pub(super) fn new(picture: &Picture, backdrop: &Backdrop) -> io::Result<Self> {
        let mut raster = backdrop.raster().map_err(io::Error::other)?;
        let colours = colours_that_show(&raster);
        if picture.tint.is_some() {
            tint::paint(&mut raster, picture, backdrop, colours[0]);
        }
        let longer_side = raster.columns.max(raster.rows()) as f64;
        let radius = (backdrop.passage() as f64 * 0.46).max(longer_side * LEAST_MARK);
        let radius = radius.max(0.7);
        let mut on_top = leaps(picture, backdrop, &colours, radius);
        on_top.extend(marks(picture, backdrop, radius));
        Ok(Self {
            strokes: strokes(picture, backdrop, &colours),
            marks: on_top,
            raster,
        })
    }

    pub(super) fn painted(mut self) -> Raster {
        let lines = self.strokes.iter().flat_map(Stroke::shapes);
        raster::paint_shapes(&mut self.raster, lines.chain(self.marks));
        self.raster
    }

    /// The picture is embedded as PNG, whatever it was: every viewer shows that, and the same way up.
    pub(super) fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let out = &mut BufWriter::new(out);
        let width = self.raster.columns;
        let height = self.raster.rows();
        let size = format!(r#"width="{width}" height="{height}""#);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#
        )?;
        tiles::write(&self.raster, out)?;
        for (shape, colour) in self.strokes.iter().flat_map(Stroke::shapes) {
            svg::write_shape(&shape, colour, out)?;
        }
        for (shape, colour) in &self.marks {
            svg::write_shape(shape, *colour, out)?;
        }
        writeln!(out, "</svg>")?;
        out.flush()
    }
}

impl Stroke {
    /// A line has one width, so there is a new one wherever the passage narrows.
    fn shapes(&self) -> Vec<(Shape, Colour)> {
        let mut shapes = Vec::new();
        for link in self.knots.windows(2) {
            let width = (link[0].radius.min(link[1].radius) * 8.0).floor() / 4.0;
            match shapes.last_mut() {
                Some((
                    Shape::Line {
                        points,
                        width: last,
                    },
                    _,
                )) if *last == width && points.len() < MOST_POINTS => points.push(link[1].at),
                _ => {
                    let points = vec![link[0].at, link[1].at];
                    shapes.push((Shape::Line { points, width }, self.colour));
                }
            }
        }
        shapes
    }
}

/// For each leg, the line of each of its stretches: points across and down, with a radius.
#[cfg(feature = "fronts")]
pub(super) fn lines(picture: &Picture, backdrop: &Backdrop) -> Vec<Vec<Vec<[f64; 3]>>> {
    let pen = Pen::new(picture.maze.grid(), backdrop);
    let point = |Knot { at: [x, y], radius }| [x, y, radius];
    let line = |stretch| pen.line(stretch).into_iter().map(point).collect();
    let legs = picture.legs.iter();
    legs.map(|leg| leg.stretches().map(line).collect())
        .collect()
}

/// The colours for legs, without those that the paper or the walls have. There is at least one.
fn colours_that_show(raster: &Raster) -> Vec<Colour> {
    const SAMPLES: usize = 4096;
    /// A prime, so that the samples keep to no column.
    const STRIDE: u64 = 2_654_435_761;
    const SHADE: u8 = 32;
    let mut counts: FxHashMap<[u8; 3], usize> = FxHashMap::default();
    for sample in 0..SAMPLES as u64 {
        let pixel = raster.pixels[(sample * STRIDE % raster.pixels.len() as u64) as usize];
        *counts
            .entry(pixel.map(|value| value / SHADE * SHADE + SHADE / 2))
            .or_default() += 1;
    }
    counts.retain(|_, count| *count >= SAMPLES / 64);
    let shows = |colour: &Colour| {
        counts.keys().all(|common| {
            let gaps = (0..3).map(|part| f64::from(common[part].abs_diff(colour.0[part])));
            gaps.map(|gap| gap * gap).sum::<f64>() >= LEAST_CONTRAST.powi(2)
        })
    };
    let colours: Vec<Colour> = LEGS.into_iter().filter(shows).collect();
    if colours.is_empty() {
        LEGS.into()
    } else {
        colours
    }
}

fn strokes(picture: &Picture, backdrop: &Backdrop, colours: &[Colour]) -> Vec<Stroke> {
    let pen = Pen::new(picture.maze.grid(), backdrop);
    let mut casings = Vec::new();
    let mut cores = Vec::new();
    let stretches = picture
        .legs
        .iter()
        .enumerate()
        .flat_map(|(number, leg)| leg.stretches().map(move |stretch| (number, stretch)));
    for (number, stretch) in stretches {
        let mut knots = pen.line(stretch);
        if knots.iter().any(|knot| knot.radius >= LEAST_CASED_RADIUS) {
            casings.push(Stroke {
                knots: knots.clone(),
                colour: PAPER,
            });
            let share = if number % 2 == 1 {
                CORE * THINNER
            } else {
                CORE
            };
            for knot in &mut knots {
                knot.radius *= share;
            }
        }
        let colour = colours[number % colours.len()];
        cores.push(Stroke { knots, colour });
    }
    casings.extend(cores);
    casings
}

/// The jumps and the losing move, which go straight from cell to cell, whatever lies between.
fn leaps(
    picture: &Picture,
    backdrop: &Backdrop,
    colours: &[Colour],
    mark_radius: f64,
) -> Vec<(Shape, Colour)> {
    let ends = |leap: Hop| [leap.from, leap.to].map(|cell| backdrop.centre(cell));
    let mut shapes = Vec::new();
    for (leg, &colour) in picture.legs.iter().zip(colours.iter().cycle()) {
        for [from, to] in leg.jumps().map(ends) {
            let dashes = Shape::dashes(from, to, (mark_radius / 3.0).max(1.0), mark_radius * 2.0);
            shapes.extend(dashes.into_iter().map(|dash| (dash, colour)));
        }
    }
    if let Some([from, to]) = picture.losing_move.map(ends) {
        shapes.push((Shape::stroke(from, to, mark_radius), ALERT));
    }
    shapes
}

/// The start is a green disc, an exit a red target, and a stop a white disc.
fn marks(picture: &Picture, backdrop: &Backdrop, radius: f64) -> Vec<(Shape, Colour)> {
    const GREEN: Colour = LEGS[2];
    let mut shapes = Vec::new();
    let mut add = |cell: Cell, radius: f64, rim: Option<f64>, colour: Colour| {
        let disc = Plate::disc(backdrop.centre(cell), radius);
        shapes.push((Plate { rim, ..disc }.into(), colour));
    };
    let marks = picture.maze.marks().map(|(cell, mark)| (cell, Some(mark)));
    for (cell, mark) in marks.chain(picture.start.map(|start| (start, None))) {
        let rings: &[(f64, Colour)] = match mark {
            None => &[(0.84, GREEN)],
            Some(Mark::Exit) => &[(0.84, ALERT), (0.56, PAPER), (0.32, ALERT)],
            Some(_) => &[(0.84, INK), (0.56, PAPER)],
        };
        if radius < LEAST_CASED_RADIUS {
            add(cell, radius, None, rings[0].1);
            continue;
        }
        add(cell, radius, None, PAPER);
        for &(share, colour) in rings {
            add(cell, radius * share, None, colour);
        }
    }
    for (cell, role) in picture.rings() {
        add(
            cell,
            radius * 1.5,
            Some(radius * 0.3),
            palette::of_ring(role),
        );
    }
    shapes
}
