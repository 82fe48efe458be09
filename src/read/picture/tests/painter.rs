//! Paints mazes whose answers are known: a block maze, bent into a shape and drawn with a round pen.

use std::f64::consts::TAU;

use image::{ImageFormat, Rgb, RgbImage, imageops};

use crate::generate::{self, Kind};
use crate::route::Router;
use crate::{Cell, Grid};

pub(super) const BLACK: [u8; 3] = [0; 3];
pub(super) const WHITE: [u8; 3] = [255; 3];
pub(super) const RED: [u8; 3] = [230, 20, 20];
pub(super) const GREEN: [u8; 3] = [0, 170, 0];
pub(super) const BLUE: [u8; 3] = [20, 40, 230];

/// Of the block form, which has its rooms on odd rows and columns.
const ROWS: usize = 11;
const COLUMNS: usize = 25;
const HALF_PITCH: f64 = 10.0;
const MARGIN: f64 = 50.0;
pub(super) const FIRST: Cell = Cell::new(1, 3);
pub(super) const LAST: Cell = Cell::new(ROWS - 2, COLUMNS - 4);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Lattice,
    Wobbly,
    /// Rings round a room in the middle, which is the last.
    Round,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) ink: [u8; 3],
    /// The colour of the walls in the right half.
    pub(super) second_ink: Option<[u8; 3]>,
    pub(super) paper: [u8; 3],
    pub(super) pen: f64,
    /// The colours of marks in the first and the last room, in place of openings.
    pub(super) dots: Option<[[u8; 3]; 2]>,
    pub(super) has_box: bool,
    pub(super) scale: f64,
    pub(super) format: ImageFormat,
}

pub(super) const PLAIN: Style = Style {
    ink: BLACK,
    second_ink: None,
    paper: WHITE,
    pen: 3.0,
    dots: None,
    has_box: false,
    scale: 1.0,
    format: ImageFormat::Png,
};

pub(super) struct Painting {
    pub(super) image: RgbImage,
    /// From room to room. `None` if the maze is sealed.
    pub(super) steps: Option<u64>,
    shape: Shape,
    style: Style,
}

impl Painting {
    pub(super) fn new(shape: Shape, style: Style, seed: u64, is_sealed: bool) -> Self {
        let mut blocks = generate::grid(Kind::Perfect, ROWS, COLUMNS, seed).unwrap();
        if is_sealed {
            blocks = sealed(&blocks);
        }
        let [width, height] = if shape == Shape::Round {
            [420, 420]
        } else {
            [340, 200]
        };
        let mut painting = Self {
            image: RgbImage::from_pixel(width, height, Rgb(style.paper)),
            steps: Router::new(&blocks)
                .distance(FIRST, LAST)
                .map(|steps| steps / 2),
            shape,
            style,
        };
        let is_opening = |cell: Cell| {
            style.dots.is_none()
                && (cell == Cell::new(0, FIRST.column) || cell == Cell::new(ROWS - 1, LAST.column))
        };
        for cell in blocks.cells() {
            if (cell.row + cell.column) % 2 == 0 || blocks.is_floor(cell) {
                continue;
            }
            if !is_opening(cell) {
                painting.wall(cell, 0.0);
            } else if shape == Shape::Round && cell.row == 0 {
                // The outermost rooms are four times as long as they are wide.
                painting.wall(cell, 0.4);
            }
        }
        if let Some(colours) = style.dots {
            for (room, colour) in [FIRST, LAST].into_iter().zip(colours) {
                painting.dot(room, 5.0, colour);
            }
        } else if shape == Shape::Round {
            painting.blot([210.0; 2], 6.0, RED);
        }
        if style.has_box {
            painting.outline(10);
        }
        painting
    }

    /// Across and down.
    fn place(&self, row: f64, column: f64) -> [f64; 2] {
        let [across, down] = [column, row].map(|at| MARGIN + at * HALF_PITCH);
        match self.shape {
            Shape::Lattice => [across, down],
            Shape::Wobbly => [
                across + 2.0 * (0.7 * row).sin(),
                down + 2.0 * (0.6 * column).sin(),
            ],
            Shape::Round => {
                let radius = 160.0 - row * HALF_PITCH;
                let angle = TAU * column / (COLUMNS - 1) as f64;
                [210.0 + radius * angle.sin(), 210.0 - radius * angle.cos()]
            }
        }
    }

    /// Leaves the share `gap` of it open, in the middle.
    fn wall(&mut self, cell: Cell, gap: f64) {
        let ink = self.style.second_ink.filter(|_| cell.column > COLUMNS / 2);
        for step in -60..=60 {
            let along = f64::from(step) / 60.0;
            if along.abs() < gap {
                continue;
            }
            let centre = if cell.row.is_multiple_of(2) {
                self.place(cell.row as f64, cell.column as f64 + along)
            } else {
                self.place(cell.row as f64 + along, cell.column as f64)
            };
            self.blot(centre, self.style.pen / 2.0, ink.unwrap_or(self.style.ink));
        }
    }

    pub(super) fn dot(&mut self, room: Cell, radius: f64, colour: [u8; 3]) {
        self.blot(
            self.place(room.row as f64, room.column as f64),
            radius,
            colour,
        );
    }

    fn blot(&mut self, [across, down]: [f64; 2], radius: f64, colour: [u8; 3]) {
        for y in (down - radius) as u32..=(down + radius) as u32 {
            for x in (across - radius) as u32..=(across + radius) as u32 {
                if (f64::from(x) - across).hypot(f64::from(y) - down) <= radius {
                    self.image.put_pixel(x, y, Rgb(colour));
                }
            }
        }
    }

    fn outline(&mut self, inset: u32) {
        let (width, height) = self.image.dimensions();
        for (x, y, pixel) in self.image.enumerate_pixels_mut() {
            let depth = x.min(y).min(width - 1 - x).min(height - 1 - y);
            if (inset..inset + 4).contains(&depth) {
                *pixel = Rgb(self.style.ink);
            }
        }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        let scaled = |side: u32| (f64::from(side) * self.style.scale) as u32;
        let (width, height) = self.image.dimensions();
        let image = imageops::resize(
            &self.image,
            scaled(width),
            scaled(height),
            imageops::Triangle,
        );
        let mut bytes = std::io::Cursor::new(Vec::new());
        if self.style.format == ImageFormat::Png {
            let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
            encoder.set_color(png::ColorType::Rgb);
            encoder
                .write_header()
                .unwrap()
                .write_image_data(&image)
                .unwrap();
        } else {
            image.write_to(&mut bytes, self.style.format).unwrap();
        }
        bytes.into_inner()
    }
}

/// With a wall across the only route, about half way.
fn sealed(blocks: &Grid) -> Grid {
    let router = Router::new(blocks);
    let length = router.distance(FIRST, LAST).unwrap();
    let before = (length / 2) | 1;
    let is_door = |&cell: &Cell| {
        blocks.is_floor(cell)
            && router.distance(FIRST, cell) == Some(before)
            && router.distance(cell, LAST) == Some(length - before)
    };
    let door = blocks.cells().find(is_door).unwrap();
    Grid::from_fn(ROWS, COLUMNS, |cell| blocks.is_floor(cell) && cell != door).unwrap()
}
