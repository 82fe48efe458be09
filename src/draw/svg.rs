//! SVG. A run of cells is one short stroke, which keeps a large map small.

use std::io::{self, BufWriter, Write};

use super::Picture;
use super::evidence::Tint;
use super::layout::{Font, Layout, Shape};
use super::palette::{self, Colour, FLOOR, PAPER, RULE, TINT, WALL};
use crate::{Cell, Direction};

pub(super) fn write(picture: &Picture, layout: &Layout, out: impl Write) -> io::Result<()> {
    let (out, [width, height], [left, top]) =
        (&mut BufWriter::new(out), layout.size, layout.origin);
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(
        out,
        r#"font-family="'Noto Sans Mono','DejaVu Sans Mono',Menlo,Consolas,monospace">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
    writeln!(
        out,
        r#"<g transform="translate({left} {top}) scale({})" fill="none" shape-rendering="crispEdges">"#,
        layout.cell
    )?;
    write_cells(picture, layout, out)?;
    writeln!(out, "</g>")?;
    layout
        .shapes
        .iter()
        .try_for_each(|(shape, colour)| write_shape(shape, *colour, out))?;
    writeln!(out, "</svg>")?;
    out.flush()
}

/// In units of a cell.
fn write_cells(picture: &Picture, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let grid = picture.maze.grid();
    let (rows, columns, pixel) = (grid.rows(), grid.columns(), 1.0 / layout.cell as f64);
    writeln!(
        out,
        r#"<rect width="{columns}" height="{rows}" fill="{FLOOR}"/>"#
    )?;
    match &picture.evidence.tint {
        Some((Tint::Cells(cells), _)) => strokes(
            out,
            (TINT, 1.0),
            ('h', 0.5),
            [rows, columns],
            |row, column| cells.is_floor(Cell::new(row, column)),
        )?,
        Some((Tint::Chessboard, _)) => {
            write!(out, r#"<path stroke="{TINT}" stroke-dasharray="1" d=""#)?;
            (0..rows).try_for_each(|row| write!(out, "M{} {row}.5H{columns}", row % 2))?;
            writeln!(out, r#""/>"#)?;
        }
        None => {}
    }
    if layout.is_ruled() {
        strokes(out, (RULE, pixel), ('h', 0.0), [rows, columns], |_, _| true)?;
        strokes(out, (RULE, pixel), ('v', 0.0), [columns, rows], |_, _| true)?;
    }
    for (number, leg) in picture
        .legs
        .iter()
        .enumerate()
        .filter(|_| !layout.has_lines())
    {
        let Cell { row, column } = leg.path.start();
        write!(
            out,
            r#"<path stroke="{}" stroke-width="{}" stroke-linecap="square" d="M{column}.5 {row}.5"#,
            palette::of_leg(number),
            if grid.has_thin_walls() { 0.5 } else { 1.0 }
        )?;
        for run in leg.path.moves().chunk_by(|one, next| one == next) {
            write!(
                out,
                "{}{}",
                ["v-", "h", "v", "h-"][run[0] as usize],
                run.len()
            )?;
        }
        writeln!(out, r#""/>"#)?;
    }
    strokes(
        out,
        (WALL, 1.0),
        ('h', 0.5),
        [rows, columns],
        |row, column| !grid.is_floor(Cell::new(row, column)),
    )?;
    if grid.has_thin_walls() {
        let style = (WALL, layout.thin_wall_width() as f64 * pixel);
        writeln!(out, r#"<g stroke-linecap="square">"#)?;
        strokes(out, style, ('h', 0.0), [rows, columns], |row, column| {
            grid.has_thin_wall(Cell::new(row, column), Direction::Up)
        })?;
        strokes(out, style, ('v', 0.0), [columns, rows], |column, row| {
            grid.has_thin_wall(Cell::new(row, column), Direction::Left)
        })?;
        writeln!(out, "</g>")?;
    }
    Ok(())
}

/// Strokes the runs for which `is_drawn` holds, along each of `lines` in the direction `h` or `v`.
fn strokes(
    out: &mut impl Write,
    (colour, width): (Colour, f64),
    (command, offset): (char, f64),
    [lines, length]: [usize; 2],
    is_drawn: impl Fn(usize, usize) -> bool,
) -> io::Result<()> {
    // Some parsers refuse a very long attribute, so there is one path for a few lines.
    const LINES_A_PATH: usize = 32;
    for first in (0..lines).step_by(LINES_A_PATH) {
        write!(
            out,
            r#"<path stroke="{colour}" stroke-width="{width:.3}" d="M0 0"#
        )?;
        for line in first..lines.min(first + LINES_A_PATH) {
            let (across, mut pen) = (line as f64 + offset, 0);
            while let Some(from) = (pen..length).find(|&at| is_drawn(line, at)) {
                let to = (from..length)
                    .find(|&at| !is_drawn(line, at))
                    .unwrap_or(length);
                match (pen, command) {
                    (0, 'h') => write!(out, "M{from} {across}"),
                    (0, _) => write!(out, "M{across} {from}"),
                    (_, 'h') => write!(out, "m{} 0", from - pen),
                    _ => write!(out, "m0 {}", from - pen),
                }?;
                write!(out, "{command}{}", to - from)?;
                pen = to;
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

pub(super) fn write_shape(shape: &Shape, colour: Colour, out: &mut impl Write) -> io::Result<()> {
    let short = |number: f64| (number * 10.0).round() / 10.0;
    let list = |points: &[[f64; 2]]| {
        points
            .iter()
            .map(|[x, y]| format!("{} {}", short(*x), short(*y)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    match shape {
        Shape::Box {
            centre,
            half,
            radius,
            rim,
        } => {
            let inset = rim.unwrap_or(0.0) / 2.0;
            let [x, y] = [0, 1].map(|axis| short(centre[axis] - half[axis] + inset));
            let ([width, height], radius) = (
                half.map(|half| short(2.0 * (half - inset))),
                short((radius - inset).max(0.0)),
            );
            let paint = rim.map_or(format!(r#"fill="{colour}""#), |rim| {
                format!(r#"fill="none" stroke="{colour}" stroke-width="{rim}""#)
            });
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#
            )
        }
        Shape::Line { points, width } => {
            let ends = r#"stroke-linecap="round" stroke-linejoin="round""#;
            writeln!(
                out,
                r#"<path d="M{}" fill="none" stroke="{colour}" stroke-width="{}" {ends}/>"#,
                list(points),
                short(*width)
            )
        }
        Shape::Triangle(corners) => {
            writeln!(out, r#"<path d="M{}" fill="{colour}"/>"#, list(corners))
        }
        Shape::Text {
            at: [x, y],
            text,
            font,
        } => {
            // A monospaced character is 0.6 of the font's size wide.
            let (size, weight) = (
                font.size()[0] / 0.6,
                if *font == Font::Small {
                    "normal"
                } else {
                    "bold"
                },
            );
            let text = text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            let (x, y, size) = (short(*x), short(y + 0.33 * size), short(size));
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{colour}">{text}</text>"#
            )
        }
    }
}
