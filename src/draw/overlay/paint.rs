//! Tints and soft-edged lines, painted on the pixels of a picture.

use std::ops::Range;

use super::Stroke;
use super::line::Knot;
use crate::draw::Picture;
use crate::draw::palette::Colour;
use crate::draw::shape::{between, distance, nearest_share};
use crate::read::{Backdrop, Raster};
use crate::{Cell, Direction};

const TINT_COVER: u8 = 96;

fn blend(pixel: &mut [u8; 3], colour: Colour, cover: u8) {
    for (value, paint) in pixel.iter_mut().zip(colour.0) {
        let mixed = u32::from(*value) * u32::from(!cover) + u32::from(paint) * u32::from(cover);
        *value = (mixed / 255) as u8;
    }
}

/// Tints the cells that the evidence of `picture` names, and the doorways between such rooms.
pub(super) fn tint(raster: &mut Raster, picture: &Picture, backdrop: &Backdrop, colour: Colour) {
    let grid = picture.maze.grid();
    let is_tinted = |cell: Cell| picture.is_tinted(cell) && grid.is_floor(cell);
    let mut fill = |columns: Range<usize>, rows: Range<usize>| {
        for row in rows {
            for pixel in &mut raster.pixels[row * raster.columns..][columns.clone()] {
                blend(pixel, colour, TINT_COVER);
            }
        }
    };
    for cell in grid.cells().filter(|&cell| is_tinted(cell)) {
        let [columns, rows] = backdrop.pixels(cell);
        if grid.has_thin_walls() {
            let joined = |next: Cell, way: Direction| {
                let is_joined = next != cell && is_tinted(next) && !grid.has_thin_wall(cell, way);
                is_joined.then(|| backdrop.pixels(next))
            };
            let above = Cell::new(cell.row.saturating_sub(1), cell.column);
            if let Some([_, above]) = joined(above, Direction::Up) {
                fill(columns.clone(), above.end..rows.start);
            }
            let left = Cell::new(cell.row, cell.column.saturating_sub(1));
            if let Some([left, _]) = joined(left, Direction::Left) {
                fill(left.end..columns.start, rows.clone());
            }
        }
        fill(columns, rows);
    }
}

pub(super) fn strokes(raster: &mut Raster, strokes: &[Stroke]) {
    // Links overlap, and an edge that is blended twice looks ragged. So a stroke is gathered first.
    let mut covers = vec![0_u8; raster.pixels.len()];
    let mut touched = Vec::new();
    let size = [raster.columns, raster.rows()];
    for stroke in strokes {
        for link in stroke.knots.windows(2) {
            let [columns, rows] = [0, 1].map(|axis| {
                let reach = link[0].radius.max(link[1].radius) + 0.5;
                let least = link[0].at[axis].min(link[1].at[axis]) - reach;
                let most = link[0].at[axis].max(link[1].at[axis]) + reach;
                least as usize..size[axis].min(most as usize + 1)
            });
            for row in rows {
                for column in columns.clone() {
                    let index = row * raster.columns + column;
                    if covers[index] == u8::MAX {
                        continue;
                    }
                    let cover = cover(link[0], link[1], Cell::new(row, column));
                    if covers[index] == 0 && cover > 0 {
                        touched.push(index);
                    }
                    covers[index] = covers[index].max(cover);
                }
            }
        }
        for index in touched.drain(..) {
            let cover = std::mem::take(&mut covers[index]);
            blend(&mut raster.pixels[index], stroke.colour, cover);
        }
    }
}

/// How much of `pixel` the link covers.
fn cover(from: Knot, to: Knot, pixel: Cell) -> u8 {
    let point = [pixel.column as f64 + 0.5, pixel.row as f64 + 0.5];
    let share = nearest_share(from.at, to.at, point);
    let radius = from.radius + (to.radius - from.radius) * share;
    let inside_by = radius - distance(point, between(from.at, to.at, share));
    ((inside_by + 0.5) * 255.0) as u8
}
