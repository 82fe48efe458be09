//! The tint of a reason, painted on the pixels of a picture.

use std::ops::Range;

use crate::draw::Picture;
use crate::draw::palette::Colour;
use crate::read::{Backdrop, Raster};
use crate::{Cell, Direction};

const TINT_COVER: f64 = 0.375;

/// Tints the cells that the evidence of `picture` names, and the doorways between such rooms.
pub(super) fn paint(raster: &mut Raster, picture: &Picture, backdrop: &Backdrop, colour: Colour) {
    let grid = picture.maze.grid();
    let is_tinted = |cell: Cell| picture.is_tinted(cell) && grid.is_floor(cell);
    let mut fill = |columns: Range<usize>, rows: Range<usize>| {
        for row in rows {
            for pixel in &mut raster.pixels[row * raster.columns..][columns.clone()] {
                *pixel = Colour(*pixel).mixed(colour, TINT_COVER).0;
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
