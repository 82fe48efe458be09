//! SVG. A run of cells is one short stroke, which keeps a large map small.

use std::io::{self, BufWriter, Write};

use super::Picture;
use super::layout::Layout;
use super::legs::Leg;
use super::palette::{self, Colour, FLOOR, PAPER, RULE, TINT, WALL};
use super::shading::DARKEST;
use super::shape::{Font, Plate, Point, Shape};
use crate::model::Tint;
use crate::{Cell, Direction, Grid};

const FONTS: &str = "'Noto Sans Mono','DejaVu Sans Mono',Menlo,Consolas,monospace";

pub(super) fn write(picture: &Picture, layout: &Layout, out: impl Write) -> io::Result<()> {
    write_page(layout.size, &layout.shapes, out, |out| {
        let [left, top] = layout.origin;
        let in_cells = format!("translate({left} {top}) scale({})", layout.cell);
        writeln!(
            out,
            r#"<g transform="{in_cells}" fill="none" shape-rendering="crispEdges">"#
        )?;
        write_cells(picture, layout, out)?;
        writeln!(out, "</g>")
    })
}

/// A sheet of paper, what `write_ground` puts on it, and `shapes` over that.
pub(super) fn write_page<W: Write>(
    [width, height]: [usize; 2],
    shapes: &[(Shape, Colour)],
    out: W,
    write_ground: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONTS}">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
    write_ground(out)?;
    for (shape, colour) in shapes {
        write_shape(shape, *colour, out)?;
    }
    writeln!(out, "</svg>")?;
    out.flush()
}

/// In units of a cell.
fn write_cells(picture: &Picture, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let grid = picture.maze.grid();
    let pixel = 1.0 / layout.cell as f64;
    write_floor(picture, out)?;
    if layout.is_ruled() {
        for track in [Track::TopEdges, Track::LeftEdges] {
            Tracer::new(track, RULE, pixel).write(grid, out, |_| true)?;
        }
    }
    if !layout.has_lines() {
        let width = if grid.has_thin_walls() { 0.5 } else { 1.0 };
        for leg in &picture.legs {
            write_leg(leg, width, out)?;
        }
    }
    Tracer::filling(WALL).write(grid, out, |cell| !grid.is_floor(cell))?;
    if grid.has_thin_walls() {
        let width = layout.thin_wall_width() as f64 * pixel;
        writeln!(out, r#"<g stroke-linecap="square">"#)?;
        for (track, way) in [
            (Track::TopEdges, Direction::Up),
            (Track::LeftEdges, Direction::Left),
        ] {
            Tracer::new(track, WALL, width)
                .write(grid, out, |cell| grid.has_thin_wall(cell, way))?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(())
}

fn write_floor(picture: &Picture, out: &mut impl Write) -> io::Result<()> {
    let grid = picture.maze.grid();
    let rows = grid.rows();
    let columns = grid.columns();
    writeln!(
        out,
        r#"<rect width="{columns}" height="{rows}" fill="{FLOOR}"/>"#
    )?;
    match &picture.tint {
        Some((Tint::Cells(cells), _)) => {
            Tracer::filling(TINT).write(grid, out, |cell| cells.is_floor(cell))?;
        }
        Some((Tint::Chessboard, _)) => {
            write!(out, r#"<path stroke="{TINT}" stroke-dasharray="1" d=""#)?;
            for row in 0..rows {
                write!(out, "M{} {row}.5H{columns}", row % 2)?;
            }
            writeln!(out, r#""/>"#)?;
        }
        None => {}
    }
    let Some(shading) = &picture.shading else {
        return Ok(());
    };
    for shade in 1..=DARKEST {
        for is_tinted in [false, true] {
            let has_it = |cell| shading.at(cell) == shade && picture.is_tinted(cell) == is_tinted;
            if grid.cells().any(has_it) {
                Tracer::filling(palette::of_floor(shade, is_tinted)).write(grid, out, has_it)?;
            }
        }
    }
    Ok(())
}

/// A leg whose cells are too small for a line with arrowheads.
fn write_leg(leg: &Leg, width: f64, out: &mut impl Write) -> io::Result<()> {
    let colour = leg.colour;
    write!(
        out,
        r#"<path stroke="{colour}" stroke-width="{width}" stroke-linecap="square" d=""#
    )?;
    for stretch in leg.stretches() {
        write!(out, "M{}.5 {}.5", stretch.start.column, stretch.start.row)?;
        for run in stretch.moves.chunk_by(|one, next| one == next) {
            match run[0].offset().map(|cells| cells * run.len() as isize) {
                [across, 0] => write!(out, "h{across}")?,
                [0, down] => write!(out, "v{down}")?,
                [across, down] => write!(out, "l{across} {down}")?,
            }
        }
    }
    writeln!(out, r#""/>"#)
}

/// The part of its cells that a stroke runs along.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Track {
    Middles,
    TopEdges,
    LeftEdges,
}

struct Tracer {
    track: Track,
    colour: Colour,
    width: f64,
}

impl Tracer {
    fn new(track: Track, colour: Colour, width: f64) -> Self {
        Self {
            track,
            colour,
            width,
        }
    }

    fn filling(colour: Colour) -> Self {
        Self::new(Track::Middles, colour, 1.0)
    }

    /// Strokes each run of cells for which `is_drawn` holds.
    fn write(
        &self,
        grid: &Grid,
        out: &mut impl Write,
        is_drawn: impl Fn(Cell) -> bool,
    ) -> io::Result<()> {
        // Some parsers refuse a very long attribute, so there is one path for a few lines.
        const LINES_A_PATH: usize = 32;
        let Self {
            track,
            colour,
            width,
        } = *self;
        let is_upright = track == Track::LeftEdges;
        let [lines, length] = if is_upright {
            [grid.columns(), grid.rows()]
        } else {
            [grid.rows(), grid.columns()]
        };
        for first in (0..lines).step_by(LINES_A_PATH) {
            write!(
                out,
                r#"<path stroke="{colour}" stroke-width="{width:.3}" d="M0 0"#
            )?;
            for line in first..lines.min(first + LINES_A_PATH) {
                let cell = |at| {
                    if is_upright {
                        Cell::new(at, line)
                    } else {
                        Cell::new(line, at)
                    }
                };
                let mut pen = 0;
                while let Some(from) = (pen..length).find(|&at| is_drawn(cell(at))) {
                    let to = (from..length)
                        .find(|&at| !is_drawn(cell(at)))
                        .unwrap_or(length);
                    let gap = from - pen;
                    let run = to - from;
                    match (track, pen) {
                        (Track::Middles, 0) => write!(out, "M{from} {line}.5h{run}"),
                        (Track::TopEdges, 0) => write!(out, "M{from} {line}h{run}"),
                        (Track::LeftEdges, 0) => write!(out, "M{line} {from}v{run}"),
                        (Track::LeftEdges, _) => write!(out, "m0 {gap}v{run}"),
                        _ => write!(out, "m{gap} 0h{run}"),
                    }?;
                    pen = to;
                }
            }
            writeln!(out, r#""/>"#)?;
        }
        Ok(())
    }
}

pub(super) fn write_shape(shape: &Shape, colour: Colour, out: &mut impl Write) -> io::Result<()> {
    match shape {
        Shape::Plate(plate) => write_plate(plate, colour, out),
        Shape::Line { points, width } => {
            let paint = format!(r#"stroke="{colour}" stroke-width="{}""#, short(*width));
            let ends = r#"stroke-linecap="round" stroke-linejoin="round""#;
            writeln!(
                out,
                r#"<path d="M{}" fill="none" {paint} {ends}/>"#,
                list(points)
            )
        }
        Shape::Triangle(corners) => {
            writeln!(out, r#"<path d="M{}" fill="{colour}"/>"#, list(corners))
        }
        Shape::Text { at, text, font } => write_text(*at, text, *font, colour, out),
    }
}

fn write_plate(plate: &Plate, colour: Colour, out: &mut impl Write) -> io::Result<()> {
    // A stroke lies half on each side of its rectangle.
    let inset = plate.rim.unwrap_or(0.0) / 2.0;
    let [x, y] = [0, 1].map(|axis| short(plate.centre[axis] - plate.half[axis] + inset));
    let [width, height] = plate.half.map(|half| short(2.0 * (half - inset)));
    let radius = short((plate.radius - inset).max(0.0));
    let paint = match plate.rim {
        Some(rim) => format!(r#"fill="none" stroke="{colour}" stroke-width="{rim}""#),
        None => format!(r#"fill="{colour}""#),
    };
    writeln!(
        out,
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#
    )
}

fn write_text(
    at: Point,
    text: &str,
    font: Font,
    colour: Colour,
    out: &mut impl Write,
) -> io::Result<()> {
    // Both are shares of a monospaced font's size.
    const CHARACTER_WIDTH: f64 = 0.6;
    const MIDDLE_TO_BASELINE: f64 = 0.33;
    let size = font.size()[0] / CHARACTER_WIDTH;
    let x = short(at[0]);
    let y = short(at[1] + MIDDLE_TO_BASELINE * size);
    let weight = if font.is_bold() { "bold" } else { "normal" };
    let style = format!(r#"font-size="{}" font-weight="{weight}""#, short(size));
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    writeln!(
        out,
        r#"<text x="{x}" y="{y}" {style} fill="{colour}">{text}</text>"#
    )
}

/// To a tenth of a pixel.
fn short(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

fn list(points: &[Point]) -> String {
    let pair = |&[x, y]: &Point| format!("{} {}", short(x), short(y));
    points.iter().map(pair).collect::<Vec<_>>().join(" ")
}
