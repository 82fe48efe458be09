//! PNG images: dark is wall, and light or transparent is floor.

use std::io::{Cursor, Read};

use png::{ColorType, Decoder, InterlaceInfo, Transformations};

use crate::grid::{GridBuilder, greatest_common_divisor};
use crate::read::Diagnostic;
use crate::read::{Format, Hints, Reading};
use crate::{Cell, Grid};

pub(super) fn read(mut input: impl Read, hints: &Hints) -> Result<Reading, Diagnostic> {
    hints.refuse_wall(Format::Png)?;
    let mut bytes = Vec::new();
    input
        .read_to_end(&mut bytes)
        .map_err(Diagnostic::unreadable)?;
    let pixels = decode(bytes)?;
    let whole = Frame {
        corner: Cell::new(0, 0),
        rows: pixels.rows(),
        columns: pixels.columns(),
    };
    let frame = walled_part(&pixels).unwrap_or(whole);
    let scale = cell_size(&pixels, frame);
    let grid = match (frame == whole, scale) {
        (true, 1) => pixels,
        _ => Grid::from_fn(frame.rows / scale, frame.columns / scale, |cell| {
            pixels.is_floor(frame.pixel(cell.row * scale, cell.column * scale))
        })?,
    };
    let mut reading = Reading::new(Format::Png, grid);
    reading.explain("dark", "wall");
    reading.explain("light or transparent", "floor");
    reading.explain(format!("{scale}x{scale} pixels"), "one cell");
    if frame != whole {
        reading.explain(
            format!("pixel {}", frame.corner),
            "the first cell, inside a margin",
        );
    }
    if reading.grid.floor_count() == (reading.grid.rows() * reading.grid.columns()) as u64 {
        reading.warnings.push(Diagnostic::new(
            "the image has no pixel darker than mid-grey, so the maze has no walls",
        ));
    } else if scale == 1 {
        reading.warnings.push(Diagnostic::new(
            "the image shows no larger cell size, so each pixel is a cell",
        ));
    }
    Ok(reading)
}

/// One cell a pixel.
fn decode(bytes: Vec<u8>) -> Result<Grid, Diagnostic> {
    let damaged = |error: png::DecodingError| {
        Diagnostic::new(format!("the PNG image is damaged or cut off: {error}"))
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    Grid::check_size(height.into(), width.into())
        .map_err(|error| Diagnostic::new(format!("the PNG image is too large: {error}")))?;
    let (rows, columns) = (height as usize, width as usize);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour, stride) = (reader.output_color_type().0, columns.div_ceil(8));
    let (mut grid, mut floor) = (GridBuilder::new(rows, columns), Vec::new());
    let mut interlaced = Vec::new();
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        match colour {
            ColorType::GrayscaleAlpha => pack(row.data(), &mut floor, |[grey, alpha]| {
                is_light([grey; 3], alpha)
            }),
            ColorType::Rgb => pack(row.data(), &mut floor, |colour| is_light(colour, u8::MAX)),
            ColorType::Rgba => pack(row.data(), &mut floor, |[red, green, blue, alpha]| {
                is_light([red, green, blue], alpha)
            }),
            _ => pack(row.data(), &mut floor, |[grey]| grey >= 128),
        }
        match row.interlace() {
            InterlaceInfo::Adam7(pass) => {
                if interlaced.is_empty() {
                    interlaced = vec![0; rows * stride];
                }
                floor
                    .iter_mut()
                    .for_each(|eight| *eight = eight.reverse_bits());
                png::expand_interlaced_row(&mut interlaced, stride, &floor, pass, 1);
            }
            InterlaceInfo::Null(_) if grid.rows_done() < rows => grid.push_row(&floor),
            InterlaceInfo::Null(_) => {}
        }
    }
    for row in interlaced.chunks_exact_mut(stride) {
        row.iter_mut()
            .for_each(|eight| *eight = eight.reverse_bits());
        grid.push_row(row);
    }
    Ok(grid.finish())
}

/// Whether the colour is light when laid over white.
fn is_light([red, green, blue]: [u8; 3], alpha: u8) -> bool {
    let brightness = (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8;
    (255 - brightness) * u32::from(alpha) < 128 * 255
}

fn pack<const N: usize>(samples: &[u8], floor: &mut Vec<u8>, is_floor: impl Fn([u8; N]) -> bool) {
    let bits = |pixels: &[[u8; N]]| {
        pixels
            .iter()
            .rfold(0, |bits, &pixel| bits << 1 | u8::from(is_floor(pixel)))
    };
    let (eights, rest) = samples.as_chunks::<N>().0.as_chunks::<8>();
    floor.clear();
    floor.extend(
        eights
            .iter()
            .map(|eight| bits(eight))
            .chain((!rest.is_empty()).then(|| bits(rest))),
    );
}

/// A rectangle of pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Frame {
    corner: Cell,
    rows: usize,
    columns: usize,
}

impl Frame {
    fn pixel(self, row: usize, column: usize) -> Cell {
        Cell::new(self.corner.row + row, self.corner.column + column)
    }
}

/// The smallest rectangle round the dark pixels, if they make a border of it. Otherwise the light
/// pixels outside it are floor, and no margin.
fn walled_part(pixels: &Grid) -> Option<Frame> {
    let (rows, columns) = (0..pixels.rows(), 0..pixels.columns());
    let is_dark = |row, column| !pixels.is_floor(Cell::new(row, column));
    let in_row = |&row: &usize| columns.clone().any(|column| is_dark(row, column));
    let in_column = |&column: &usize| rows.clone().any(|row| is_dark(row, column));
    let (top, bottom) = (rows.clone().find(in_row)?, rows.clone().rfind(in_row)?);
    let (left, right) = (
        columns.clone().find(in_column)?,
        columns.clone().rfind(in_column)?,
    );
    let sides = (top..=bottom).flat_map(|row| [is_dark(row, left), is_dark(row, right)]);
    let dark = sides
        .chain((left..=right).flat_map(|column| [is_dark(top, column), is_dark(bottom, column)]))
        .filter(|&dark| dark);
    let frame = Frame {
        corner: Cell::new(top, left),
        rows: bottom - top + 1,
        columns: right - left + 1,
    };
    let has_inside = (top..=bottom).any(|row| (left..=right).any(|column| !is_dark(row, column)));
    (has_inside && 4 * dark.count() >= 3 * 2 * (frame.rows + frame.columns)).then_some(frame)
}

/// The side of the largest squares of one shade that tile the frame.
fn cell_size(pixels: &Grid, frame: Frame) -> usize {
    let mut size = greatest_common_divisor(frame.rows as u64, frame.columns as u64);
    let shade = |row, column| pixels.is_floor(frame.pixel(row, column));
    let mut has_edges = false;
    for (row, column) in
        (0..frame.rows).flat_map(|row| (0..frame.columns).map(move |column| (row, column)))
    {
        if size == 1 {
            break;
        }
        let here = shade(row, column);
        for (edge, before) in [
            (row, shade(row.saturating_sub(1), column)),
            (column, shade(row, column.saturating_sub(1))),
        ] {
            if before != here {
                (size, has_edges) = (greatest_common_divisor(size, edge as u64), true);
            }
        }
    }
    if has_edges { size as usize } else { 1 }
}
