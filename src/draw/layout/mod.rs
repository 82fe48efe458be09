//! Where everything goes in an SVG or PNG picture, in pixels.
//!
//! The cells are left to each format, which has its own compact way to draw them. All that lies on
//! top is a list of shapes, the same for both: the heading, then [`legs`], [`marks`] and [`legend`].

mod legend;
mod legs;
mod marks;

use super::Picture;
use super::palette::{Colour, INK, WALL};
use super::shape::{Font, Plate, Point, Shape};
use crate::Cell;

const MARGIN: usize = 24;
const LEAST_WIDTH: usize = 560;
/// A maze is drawn about this large, unless its cells would be too small or too large.
const USUAL_SIDE: usize = 1400;
const LARGEST_CELL: usize = 36;
const SMALLEST_CELL_WITH_THIN_WALLS: usize = 3;
/// In smaller cells a path is drawn by colouring them.
const SMALLEST_CELL_FOR_LINES: usize = 5;
const FRAME_WIDTH: f64 = 2.0;
const MOST_TITLE_LINES: usize = 2;
const MOST_CAPTION_LINES: usize = 12;
const GAP_UNDER_LINE: f64 = 4.0;
const GAP_UNDER_HEADING: usize = 10;

pub(super) struct Layout {
    pub(super) size: [usize; 2],
    /// The top left corner of the maze.
    pub(super) origin: [usize; 2],
    /// The side of a cell.
    pub(super) cell: usize,
    /// In the order of painting.
    pub(super) shapes: Vec<(Shape, Colour)>,
}

impl Layout {
    pub(super) fn new(picture: &Picture) -> Self {
        let grid = picture.maze.grid();
        let smallest = if grid.has_thin_walls() {
            SMALLEST_CELL_WITH_THIN_WALLS
        } else {
            1
        };
        let cell = (USUAL_SIDE / grid.rows().max(grid.columns())).clamp(smallest, LARGEST_CELL);
        let maze_size = [grid.columns() * cell, grid.rows() * cell];
        let width = LEAST_WIDTH.max(maze_size[0] + 2 * MARGIN);
        let mut layout = Self {
            size: [width, 0],
            origin: [(width - maze_size[0]) / 2, MARGIN],
            cell,
            shapes: Vec::new(),
        };
        layout.add_heading(&picture.title, Font::LargeBold, MOST_TITLE_LINES);
        layout.add_heading(&picture.caption, Font::Small, MOST_CAPTION_LINES);
        if !layout.shapes.is_empty() {
            layout.origin[1] += GAP_UNDER_HEADING;
        }
        layout.add_frame(maze_size);
        layout.add_legs(picture);
        layout.add_marks(picture);
        if let Some(losing) = picture.losing_move {
            layout.add_losing_move(picture, losing);
        }
        let bottom = layout.origin[1] + maze_size[1];
        layout.size[1] = layout.add_legend(picture, bottom as f64) as usize + MARGIN;
        layout
    }

    pub(super) fn has_lines(&self) -> bool {
        self.cell >= SMALLEST_CELL_FOR_LINES
    }

    /// Whether lines are drawn between the cells.
    pub(super) fn is_ruled(&self) -> bool {
        self.cell >= 2 * SMALLEST_CELL_FOR_LINES
    }

    pub(super) fn thin_wall_width(&self) -> usize {
        (self.cell / 9).max(1)
    }

    fn centre(&self, cell: Cell) -> Point {
        let along = |axis: usize, index: usize| {
            self.origin[axis] as f64 + (index as f64 + 0.5) * self.cell as f64
        };
        [along(0, cell.column), along(1, cell.row)]
    }

    /// Where lines of text end.
    fn right_margin(&self) -> usize {
        self.size[0].min(USUAL_SIDE) - MARGIN
    }

    fn add(&mut self, shape: impl Into<Shape>, colour: Colour) {
        self.shapes.push((shape.into(), colour));
    }

    /// Writes `words` above the maze, which moves down to make room.
    fn add_heading(&mut self, words: &str, font: Font, most_lines: usize) {
        let [width, height] = font.size();
        let characters = (self.right_margin() - MARGIN) / width as usize;
        for text in wrap(words, characters).into_iter().take(most_lines) {
            let at = [MARGIN as f64, self.origin[1] as f64 + height / 2.0];
            self.add(Shape::Text { at, text, font }, INK);
            self.origin[1] += (height + GAP_UNDER_LINE) as usize;
        }
    }

    fn add_frame(&mut self, maze_size: [usize; 2]) {
        let half = maze_size.map(|pixels| pixels as f64 / 2.0);
        let frame = Plate {
            centre: [0, 1].map(|axis| self.origin[axis] as f64 + half[axis]),
            half: half.map(|half| half + FRAME_WIDTH),
            radius: 0.0,
            rim: Some(FRAME_WIDTH),
        };
        self.add(frame, WALL);
    }
}

/// Lines of at most `width` characters. Control characters become spaces.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split(|symbol: char| {
        symbol.is_whitespace() || symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}')
    }) {
        for part in word.chars().collect::<Vec<char>>().chunks(width) {
            match lines
                .last_mut()
                .filter(|line| line.len() + part.len() < width)
            {
                Some(line) => line.extend([' '].iter().chain(part)),
                None => lines.push(part.to_vec()),
            }
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}
