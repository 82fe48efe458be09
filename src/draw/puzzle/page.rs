//! Where everything goes on a puzzle's page, in pixels. It is large, so that a PNG prints sharply.

use super::{JoinedPairs, PuzzlePicture, numbering, steps};
use crate::draw::layout::wrap;
use crate::draw::palette::{ALERT, Colour, GRID_LINE, INK, PAPER, PENCIL, TINT};
use crate::draw::shape::{Font, Plate, Point, Shape};
use crate::puzzle::{Kind, Puzzle};
use crate::{Cell, Direction, Grid, Path};

const MARGIN: f64 = 64.0;
/// Room for the longest rule on one line.
const LEAST_WIDTH: f64 = 800.0;
const LEAST_CELL: f64 = 100.0;
/// On both sides of the longest number together.
const ROOM_BESIDE_NUMBER: f64 = 44.0;
const GAP: f64 = 28.0;
const GRID_LINE_WIDTH: f64 = 2.0;
const FRAME_WIDTH: f64 = 6.0;
const THIN_WALL_WIDTH: f64 = 12.0;
const RING_WIDTH: f64 = 4.0;
const MOST_LINES_OF_TEXT: usize = 4;
/// These are shares of a cell.
const LINE_WIDTH: f64 = 0.2;
const RING_RADIUS: f64 = 0.4;

pub(super) struct PuzzlePage {
    pub(super) size: [usize; 2],
    pub(super) shapes: Vec<(Shape, Colour)>,
    /// The top left corner of the grid.
    origin: Point,
    cell: f64,
    /// Of the text, and so of the page between its margins.
    width: f64,
}

fn rule(puzzle: &Puzzle) -> String {
    let last = puzzle.numbers().last().map_or(0, |(_, number)| number);
    let cells = puzzle.grid().floor_count();
    match puzzle.kind() {
        Kind::Fill if puzzle.exit().is_some() => {
            "Draw one line from S to E through every white cell once.".into()
        }
        Kind::Fill => "Draw one line from S through every white cell once.".into(),
        Kind::Loop => "Draw one closed loop through every white cell once.".into(),
        Kind::Zip => format!("Join 1 to {last} in order, passing through every cell once."),
        Kind::Numbrix => format!("Fill in 1 to {cells}, each beside the next. No diagonals."),
    }
}

impl PuzzlePage {
    pub(super) fn new(picture: &PuzzlePicture) -> Self {
        let puzzle = picture.puzzle;
        let grid = puzzle.grid();
        let highest = match puzzle.kind() {
            Kind::Numbrix => grid.floor_count(),
            _ => puzzle.numbers().len() as u64,
        };
        let longest = highest.to_string().len() as f64 * Font::HugeBold.size()[0];
        let cell = LEAST_CELL.max(longest + ROOM_BESIDE_NUMBER);
        let extent = [grid.columns(), grid.rows()].map(|cells| cells as f64 * cell);
        let width = extent[0].max(LEAST_WIDTH);
        let mut page = Self {
            size: [0; 2],
            shapes: Vec::new(),
            origin: [0.0; 2],
            cell,
            width,
        };
        let under_title = page.add_text(&picture.title, Font::HugeBold, MARGIN - GAP);
        let under_rule = page.add_text(&rule(puzzle), Font::Print, under_title);
        page.origin = [MARGIN + (width - extent[0]) / 2.0, under_rule + GAP];
        page.add_grid(grid, extent);
        page.add_answer(picture);
        page.add_thin_walls(grid);
        page.add_clues(picture);
        for &at_fault in &picture.at_fault {
            let frame = bar(page.centre(at_fault), [(cell + FRAME_WIDTH) / 2.0; 2]);
            page.add(frame.rim(THIN_WALL_WIDTH), ALERT);
        }
        let under_grid = page.origin[1] + extent[1] + GAP;
        let bottom = page.add_text(&picture.caption, Font::Print, under_grid);
        page.size = [width + 2.0 * MARGIN, bottom + MARGIN - GAP].map(|pixels| pixels as usize);
        page
    }

    fn add(&mut self, shape: impl Into<Shape>, colour: Colour) {
        self.shapes.push((shape.into(), colour));
    }

    /// A place in the grid, counted in cells from its corner.
    fn point(&self, across: f64, down: f64) -> Point {
        [
            self.origin[0] + across * self.cell,
            self.origin[1] + down * self.cell,
        ]
    }

    fn centre(&self, cell: Cell) -> Point {
        self.point(cell.column as f64 + 0.5, cell.row as f64 + 0.5)
    }

    fn add_label(&mut self, centre: Point, text: String, font: Font) {
        let width = text.chars().count() as f64 * font.size()[0];
        let at = [centre[0] - width / 2.0, centre[1]];
        self.add(Shape::Text { at, text, font }, INK);
    }

    /// Writes centred lines from `top` down, and returns where they end.
    fn add_text(&mut self, words: &str, font: Font, mut top: f64) -> f64 {
        let [width, height] = font.size();
        for line in wrap(words, (self.width / width) as usize)
            .into_iter()
            .take(MOST_LINES_OF_TEXT)
        {
            self.add_label([MARGIN + self.width / 2.0, top + height / 2.0], line, font);
            top += height;
        }
        top
    }

    fn add_grid(&mut self, grid: &Grid, extent: Point) {
        let middle = [0, 1].map(|axis| self.origin[axis] + extent[axis] / 2.0);
        for (axis, cells) in [grid.columns(), grid.rows()].into_iter().enumerate() {
            for index in 1..cells {
                let mut line = bar(middle, extent.map(|length| length / 2.0));
                line.centre[axis] = self.origin[axis] + index as f64 * self.cell;
                line.half[axis] = GRID_LINE_WIDTH / 2.0;
                self.add(line, GRID_LINE);
            }
        }
        for cell in grid.cells().filter(|&cell| !grid.is_floor(cell)) {
            let half = (self.cell + GRID_LINE_WIDTH) / 2.0;
            self.add(bar(self.centre(cell), [half; 2]), INK);
        }
        let outside = extent.map(|length| (length + FRAME_WIDTH) / 2.0);
        self.add(bar(middle, outside).rim(FRAME_WIDTH), INK);
    }

    fn add_thin_walls(&mut self, grid: &Grid) {
        for cell in grid.cells() {
            let row = cell.row as f64;
            let column = cell.column as f64;
            let corner = self.point(column + 1.0, row + 1.0);
            for (side, end) in [
                (Direction::Right, self.point(column + 1.0, row)),
                (Direction::Down, self.point(column, row + 1.0)),
            ] {
                if grid.has_thin_wall(cell, side) {
                    self.add(Shape::stroke(end, corner, THIN_WALL_WIDTH), INK);
                }
            }
        }
    }

    fn add_answer(&mut self, picture: &PuzzlePicture) {
        let Some(path) = picture.solution else {
            return;
        };
        let width = LINE_WIDTH * self.cell;
        let points = path.cells().map(|cell| self.centre(cell)).collect();
        // Under numbers it is faint, so that they stay easy to read.
        let is_numbered = picture.puzzle.kind() == Kind::Numbrix;
        self.add(
            Shape::Line { points, width },
            if is_numbered { TINT } else { PENCIL },
        );
        if picture.puzzle.kind() == Kind::Fill {
            self.add(Plate::disc(self.centre(path.end()), width), PENCIL);
        }
        if let Some(other) = picture.other {
            self.add_other(path, other);
        }
        if is_numbered {
            self.add_numbers(picture.puzzle, path);
        }
    }

    /// The links of `other` that `path` lacks.
    fn add_other(&mut self, path: &Path, other: &Path) {
        let links = JoinedPairs::of(path);
        let width = LINE_WIDTH * self.cell / 3.0;
        for ends in steps(other).filter(|&ends| !links.has(ends)) {
            let [from, to] = ends.map(|cell| self.centre(cell));
            for dash in Shape::dashes(from, to, width, 3.0 * width) {
                self.add(dash, ALERT);
            }
        }
    }

    fn add_numbers(&mut self, puzzle: &Puzzle, path: &Path) {
        let clues = puzzle.clues();
        let mut numbers = numbering(path);
        for cell in path.cells() {
            let text = numbers.remove(&cell).unwrap_or_default();
            if !clues.contains_key(&cell) {
                self.add_label(self.centre(cell), text, Font::Huge);
            }
        }
    }

    /// A ring keeps a line off a clue, and sets it apart from numbers that were filled in.
    fn add_clues(&mut self, picture: &PuzzlePicture) {
        let puzzle = picture.puzzle;
        let mut clues: Vec<(Cell, String)> = puzzle.clues().into_iter().collect();
        clues.sort_unstable();
        for (cell, text) in clues {
            let centre = self.centre(cell);
            if puzzle.kind() != Kind::Numbrix || picture.solution.is_some() {
                let disc = Plate::disc(centre, RING_RADIUS * self.cell);
                self.add(disc, PAPER);
                self.add(disc.rim(RING_WIDTH), INK);
            }
            self.add_label(centre, text, Font::HugeBold);
        }
    }
}

fn bar(centre: Point, half: Point) -> Plate {
    Plate {
        centre,
        half,
        radius: 0.0,
        rim: None,
    }
}
