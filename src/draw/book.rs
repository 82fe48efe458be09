//! A maze as a puzzle book prints it: thin black walls, with an entrance and an exit in the border.

use std::io::{self, Write};

use super::palette::{Colour, INK, PENCIL};
#[cfg(feature = "png")]
use super::raster;
use super::shape::{Font, Plate, Point, Ray, Shape};
use super::svg;
use crate::{Cell, Direction, Maze, Path};

/// These are in pixels.
const CELL: f64 = 40.0;
const WALL_WIDTH: f64 = 4.0;
const LINE_WIDTH: f64 = 10.0;
const MARGIN: f64 = 80.0;
const ARROW_SIZE: f64 = 12.0;
/// From the middle of an end's cell to that of its arrow.
const TO_ARROW: f64 = 42.0;

/// A maze to print and solve with a pencil, or its answer page.
///
/// ```
/// use mazewise::draw::BookPage;
/// use mazewise::generate::{Kind, Recipe};
///
/// let maze = Recipe::new(Kind::Uniform, 1, 2).thin(true).maze(1)?;
/// assert_eq!(BookPage::new(&maze).unwrap().text(), "+ S +---+\n|       |\n+---+ E +\n");
/// # Ok::<(), mazewise::MazeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BookPage<'a> {
    maze: &'a Maze,
    /// The start and the exit, each with the side on which the border is open.
    openings: [(Cell, Direction); 2],
    solution: Option<&'a Path>,
    caption: String,
}

impl<'a> BookPage<'a> {
    /// `None` unless the maze has only thin walls, and no mark but its two ends on the border.
    pub fn new(maze: &'a Maze) -> Option<Self> {
        let grid = maze.grid();
        let exit = maze.exits().next().filter(|&exit| exit != maze.start())?;
        let is_all_floor = grid.floor_count() == (grid.rows() * grid.columns()) as u64;
        (is_all_floor && maze.marks().count() == 1 && maze.costs().is_none()).then_some(())?;
        let opening = |cell: Cell, best: Direction| {
            let side = grid
                .outer_sides(cell)
                .min_by_key(|&side| (side != best, side != best.opposite()))?;
            Some((cell, side))
        };
        Some(Self {
            maze,
            openings: [
                opening(maze.start(), Direction::Up)?,
                opening(exit, Direction::Down)?,
            ],
            solution: None,
            caption: String::new(),
        })
    }

    /// Draws `path`, unless it does not solve the maze.
    #[must_use]
    pub fn solution(mut self, path: &'a Path) -> Self {
        let is_sound = crate::verify::route(self.maze, Default::default(), path).is_ok();
        self.solution = is_sound.then_some(path);
        self
    }

    /// The words under an SVG or PNG picture.
    #[must_use]
    pub fn caption(mut self, caption: &str) -> Self {
        self.caption = caption.into();
        self
    }

    fn is_wall(&self, cell: Cell, side: Direction) -> bool {
        self.maze.grid().step(cell, side).is_none() && !self.openings.contains(&(cell, side))
    }

    /// The maze as a drawing that reads back. A solution is a star in each of its cells.
    pub fn text(&self) -> String {
        let grid = self.maze.grid();
        let mut text = String::new();
        let mut unmarked = grid.clone();
        for cell in self.solution.iter().flat_map(|path| path.cells()) {
            unmarked.set_floor(cell, false);
        }
        let gap = |cell, side| {
            let opening = self
                .openings
                .iter()
                .position(|&opening| opening == (cell, side))?;
            Some(['S', 'E'][opening])
        };
        let star = |cell| if unmarked.is_floor(cell) { "" } else { "*" };
        grid.write_fenced(&mut text, 1, star, gap)
            .expect("a string takes any text");
        text
    }

    /// The size of the page, and all that is on it.
    fn shapes(&self) -> ([usize; 2], Vec<(Shape, Colour)>) {
        let grid = self.maze.grid();
        let extent = [grid.columns(), grid.rows()].map(|cells| cells as f64 * CELL);
        let words = self.caption.chars().count() as f64 * Font::Print.size()[0];
        let width = extent[0].max(words) + 2.0 * MARGIN;
        let left = ((width - extent[0]) / 2.0).round();
        let centre = |cell: Cell| -> Point {
            [
                left + (cell.column as f64 + 0.5) * CELL,
                MARGIN + (cell.row as f64 + 0.5) * CELL,
            ]
        };
        let outward = |(cell, side): (Cell, Direction)| Ray::new(centre(cell), side.into());

        let mut shapes = Vec::new();
        let [entrance, exit] = self.openings.map(outward);
        if let Some(path) = self.solution {
            let [first, last] = [entrance, exit].map(|ray| ray.at(CELL / 2.0, 0.0));
            let points = [first]
                .into_iter()
                .chain(path.cells().map(centre))
                .chain([last])
                .collect();
            shapes.push((
                Shape::Line {
                    points,
                    width: LINE_WIDTH,
                },
                PENCIL,
            ));
        }
        for cell in grid.cells() {
            let is_own = |side| {
                matches!(side, Direction::Right | Direction::Down)
                    || !grid.contains(cell.neighbour(side))
            };
            for side in Direction::ALL
                .into_iter()
                .filter(|&side| is_own(side) && self.is_wall(cell, side))
            {
                let mut wall = Plate::square(
                    outward((cell, side)).at(CELL / 2.0, 0.0),
                    WALL_WIDTH / 2.0,
                    0.0,
                );
                wall.half[usize::from(matches!(side, Direction::Left | Direction::Right))] +=
                    CELL / 2.0;
                shapes.push((wall.into(), INK));
            }
        }
        // Two openings side by side may have nothing else between them.
        for ray in [entrance, exit] {
            for aside in [-CELL / 2.0, CELL / 2.0] {
                let post = Plate::square(ray.at(CELL / 2.0, aside), WALL_WIDTH / 2.0, 0.0);
                shapes.push((post.into(), INK));
            }
        }
        let inward = Ray::through(entrance.at(TO_ARROW, 0.0), entrance.at(0.0, 0.0));
        for (ray, ahead) in [(inward, 0.0), (exit, TO_ARROW)] {
            shapes.push((Shape::arrowhead(ray, ahead, ARROW_SIZE), INK));
        }
        let mut height = extent[1] + 2.0 * MARGIN;
        if !self.caption.is_empty() {
            let (at, text) = (
                [(width - words) / 2.0, height + Font::Print.size()[1] / 2.0],
                self.caption.clone(),
            );
            shapes.push((
                Shape::Text {
                    at,
                    text,
                    font: Font::Print,
                },
                INK,
            ));
            height += MARGIN;
        }
        ([width as usize, height as usize], shapes)
    }

    /// Writes the page as SVG.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let (size, shapes) = self.shapes();
        svg::write_page(size, &shapes, out, |_| Ok(()))
    }

    /// Writes the page as PNG. It needs the feature `png`.
    ///
    /// # Errors
    ///
    /// If writing fails.
    #[cfg(feature = "png")]
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let (size, shapes) = self.shapes();
        raster::write_page(size, &shapes, out, |_, _| ())
    }

    /// Writes the page as JPEG. It needs the feature `images`.
    ///
    /// # Errors
    ///
    /// If writing fails, or a side has more than 65,535 pixels.
    #[cfg(feature = "images")]
    pub fn write_jpeg(&self, out: impl Write) -> io::Result<()> {
        let mut png = Vec::new();
        self.write_png(&mut png)?;
        raster::write_as_jpeg(&png, out)
    }
}
