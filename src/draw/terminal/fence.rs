//! Thin walls, as lines between the cells.

use super::screen::Screen;
use crate::{Cell, Direction, Grid};

/// From one post to the next.
pub(super) const LINES_A_CELL: usize = 2;
pub(super) const CHARACTERS_A_CELL: usize = 4;

/// By the walls that meet at a post: up, right, down and left are bits 0 to 3.
const POSTS: [char; 16] = [
    ' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼',
];

pub(super) fn draw(grid: &Grid, screen: &mut Screen) {
    let rows = grid.rows();
    let columns = grid.columns();
    let has_wall = |row, column, way| grid.has_thin_wall(Cell::new(row, column), way);
    let goes_right = |row, column| {
        column < columns && (row == 0 || row == rows || has_wall(row, column, Direction::Up))
    };
    let goes_down = |row, column| {
        row < rows && (column == 0 || column == columns || has_wall(row, column, Direction::Left))
    };
    for row in 0..=rows {
        for column in 0..=columns {
            let up = row > 0 && goes_down(row - 1, column);
            let right = goes_right(row, column);
            let down = goes_down(row, column);
            let left = column > 0 && goes_right(row, column - 1);
            let arms = [left, down, right, up].map(usize::from);
            let glyphs = screen.at(LINES_A_CELL * row, CHARACTERS_A_CELL * column);
            glyphs[0].symbol = POSTS[arms.iter().fold(0, |bits, arm| 2 * bits + arm)];
            if right {
                for glyph in &mut glyphs[1..CHARACTERS_A_CELL] {
                    glyph.symbol = '─';
                }
            }
            if down {
                screen.at(LINES_A_CELL * row + 1, CHARACTERS_A_CELL * column)[0].symbol = '│';
            }
        }
    }
}
