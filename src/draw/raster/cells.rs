//! The cells and thin walls, a row of pixels at a time.

use crate::draw::Picture;
use crate::draw::layout::Layout;
use crate::draw::palette::{Colour, RULE, WALL};
use crate::{Cell, Direction, Grid};

pub(super) struct CellPainter<'a> {
    picture: &'a Picture<'a>,
    layout: &'a Layout,
    /// Each colour of leg with its cells, where those are too small for lines.
    legs: Vec<(Colour, Grid)>,
}

impl<'a> CellPainter<'a> {
    pub(super) fn new(picture: &'a Picture, layout: &'a Layout) -> Self {
        let grid = picture.maze.grid();
        let mut legs: Vec<(Colour, Grid)> = Vec::new();
        for leg in picture.legs.iter().filter(|_| !layout.has_lines()) {
            let known = legs.iter().position(|&(colour, _)| colour == leg.colour);
            let index = known.unwrap_or_else(|| {
                legs.push((leg.colour, Grid::solid(grid.rows(), grid.columns())));
                legs.len() - 1
            });
            for cell in leg.path.cells() {
                legs[index].1.set_floor(cell, true);
            }
        }
        Self {
            picture,
            layout,
            legs,
        }
    }

    /// Paints row `y` of the picture.
    pub(super) fn paint(&self, y: usize, pixels: &mut [[u8; 3]]) {
        let grid = self.picture.maze.grid();
        let side = self.layout.cell;
        let [left, top] = self.layout.origin;
        let Some(y) = y.checked_sub(top).filter(|&y| y / side < grid.rows()) else {
            return;
        };
        let ruled_pixels = if y % side == 0 { side } else { 1 };
        let squares = pixels[left..].chunks_exact_mut(side);
        for (column, square) in squares.take(grid.columns()).enumerate() {
            let colour = self.colour(Cell::new(y / side, column));
            square.fill(colour.0);
            if self.layout.is_ruled() && colour != WALL {
                square[..ruled_pixels].fill(RULE.0);
            }
        }
        if grid.has_thin_walls() {
            self.paint_thin_walls(y, pixels);
        }
    }

    fn colour(&self, cell: Cell) -> Colour {
        match self.legs.iter().rfind(|(_, cells)| cells.is_floor(cell)) {
            Some(&(colour, _)) => colour,
            None => self.picture.ground(cell),
        }
    }

    /// A wall straddles the top or left edge of its cell, and overhangs its ends as much. `y` is
    /// counted from the top of the maze.
    fn paint_thin_walls(&self, y: usize, pixels: &mut [[u8; 3]]) {
        let grid = self.picture.maze.grid();
        let side = self.layout.cell;
        let width = self.layout.thin_wall_width();
        let left = self.layout.origin[0] - width / 2;
        let lower_row = (y + width / 2) / side;
        let upper_row = y.saturating_sub(width.div_ceil(2)) / side;
        let is_between_rows = (y + width / 2) % side < width;
        for column in 0..grid.columns() {
            let has_wall = |row, way| grid.has_thin_wall(Cell::new(row, column), way);
            let length = if is_between_rows && has_wall(lower_row, Direction::Up) {
                side + width
            } else if has_wall(lower_row, Direction::Left) || has_wall(upper_row, Direction::Left) {
                width
            } else {
                continue;
            };
            pixels[left + column * side..][..length].fill(WALL.0);
        }
    }
}
