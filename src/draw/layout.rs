//! Where everything goes in an SVG or PNG picture, in pixels.
//!
//! The cells are left to each format, which has its own compact way to draw them. All that lies on
//! top is a list of shapes, the same for both.

use rustc_hash::FxHashMap;

use super::evidence::Tint;
use super::palette::{self, ALERT, Colour, INK, PAPER, TINT, WALL};
use super::{Leg, Picture, symbols};
use crate::{Cell, Direction, Mark};

const MARGIN: usize = 24;
const LEAST_WIDTH: usize = 560;
/// A maze is drawn about this large, unless its cells would be too small or too large.
const USUAL_SIDE: usize = 1400;
const LARGEST_CELL: usize = 36;
/// In smaller cells a path is drawn by colouring them.
const SMALLEST_CELL_FOR_LINES: usize = 5;
const MOST_LANES: usize = 4;
const LINE_HEIGHT: f64 = 24.0;
const LEGS_IN_LEGEND: usize = 8;

pub(super) type Point = [f64; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Font {
    Small,
    SmallBold,
    LargeBold,
}

impl Font {
    /// The width and height of a character.
    pub(super) fn size(self) -> Point {
        if self == Self::LargeBold {
            [11.0, 24.0]
        } else {
            [7.0, 16.0]
        }
    }
}

pub(super) enum Shape {
    /// A rectangle with round corners, which makes discs too. With a `rim`, only a band that wide.
    Box {
        centre: Point,
        half: Point,
        radius: f64,
        rim: Option<f64>,
    },
    /// Level and upright strokes with round ends.
    Line {
        points: Vec<Point>,
        width: f64,
    },
    Triangle([Point; 3]),
    /// Text from the middle of its left edge.
    Text {
        at: Point,
        text: String,
        font: Font,
    },
}

pub(super) struct Layout {
    pub(super) size: [usize; 2],
    /// The top left corner of the maze, and the side of a cell.
    pub(super) origin: [usize; 2],
    pub(super) cell: usize,
    /// In the order of painting.
    pub(super) shapes: Vec<(Shape, Colour)>,
}

impl Layout {
    pub(super) fn new(picture: &Picture) -> Self {
        let grid = picture.maze.grid();
        let cell = (USUAL_SIDE / grid.rows().max(grid.columns()))
            .clamp(if grid.has_thin_walls() { 3 } else { 1 }, LARGEST_CELL);
        let width = LEAST_WIDTH.max(grid.columns() * cell + 2 * MARGIN);
        let mut layout = Self {
            size: [width, 0],
            origin: [(width - grid.columns() * cell) / 2, 0],
            cell,
            shapes: Vec::new(),
        };
        let mut y = MARGIN as f64;
        for (words, font, most_lines) in [
            (&picture.title, Font::LargeBold, 2),
            (&picture.caption, Font::Small, 12),
        ] {
            for text in wrap(
                words,
                (width.min(USUAL_SIDE) - 2 * MARGIN) / font.size()[0] as usize,
            )
            .into_iter()
            .take(most_lines)
            {
                layout.shapes.push((
                    Shape::Text {
                        at: [MARGIN as f64, y + font.size()[1] / 2.0],
                        text,
                        font,
                    },
                    INK,
                ));
                y += font.size()[1] + 4.0;
            }
        }
        layout.origin[1] = y as usize + if layout.shapes.is_empty() { 0 } else { 10 };
        let half = [grid.columns(), grid.rows()].map(|cells| (cells * cell) as f64 / 2.0);
        let centre = [0, 1].map(|axis| layout.origin[axis] as f64 + half[axis]);
        layout.shapes.push((
            Shape::Box {
                centre,
                half: half.map(|half| half + 2.0),
                radius: 0.0,
                rim: Some(2.0),
            },
            WALL,
        ));
        if layout.has_lines() {
            layout.add_legs(picture);
        }
        layout.add_marks(picture);
        layout.size[1] =
            layout.add_legend(picture, centre[1] + half[1] + LINE_HEIGHT + 4.0) as usize + MARGIN;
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

    /// Legs that share cells keep to different lanes, so that one which doubles back hides none.
    fn add_legs(&mut self, picture: &Picture) {
        let mut taken: FxHashMap<Cell, u8> = FxHashMap::default();
        let free_lane = |leg: &Leg| {
            let inner = || {
                leg.path
                    .cells()
                    .skip(1)
                    .take(leg.path.moves().len().saturating_sub(1))
            };
            let lane = inner()
                .filter_map(|cell| taken.get(&cell))
                .fold(0, |all, lanes| all | lanes)
                .trailing_ones() as usize
                % MOST_LANES;
            inner().for_each(|cell| *taken.entry(cell).or_default() |= 1 << lane);
            lane
        };
        let lane_of: Vec<usize> = picture.legs.iter().map(free_lane).collect();
        let (lanes, side) = (1 + lane_of.iter().max().unwrap_or(&0), self.cell as f64);
        let width = (side * if lanes == 1 { 0.2 } else { 0.12 }).max(if self.cell < 12 {
            1.5
        } else {
            3.0
        });
        for (number, leg) in picture.legs.iter().enumerate() {
            let lane = [0, lanes - 1, 1, 2][lane_of[number]] as f64;
            let shift =
                (lane - (lanes - 1) as f64 / 2.0) * side * if lanes == 2 { 0.34 } else { 0.2 };
            let (moves, mut points, mut arrows) = (leg.path.moves(), Vec::new(), Vec::new());
            let spacing = (110 / self.cell).max(2);
            for (index, cell) in leg.path.cells().enumerate() {
                let (point, way) = (
                    self.centre(cell).map(|along| along + shift),
                    moves.get(index).copied(),
                );
                points.extend((index == 0 || way != Some(moves[index - 1])).then_some(point));
                let has_arrow = index % spacing == (moves.len() / 2).min(1 + number % 2);
                arrows.extend(way.filter(|_| has_arrow).map(|way| {
                    arrow(
                        point,
                        way,
                        side / 2.0,
                        (width * 1.35).max(side * 0.19).max(3.0),
                    )
                }));
            }
            self.shapes.extend(
                [Shape::Line { points, width }]
                    .into_iter()
                    .chain(arrows)
                    .map(|shape| (shape, palette::of_leg(number))),
            );
        }
    }

    fn add_marks(&mut self, picture: &Picture) {
        let half = (self.cell as f64 * 0.42).max(9.0);
        for (cell, mark, symbol) in symbols(picture.maze, picture.ends[1]) {
            self.add_mark(self.centre(cell), half, Some(mark), &symbol);
        }
        self.add_mark(
            self.centre(picture.maze.start()),
            half,
            None,
            &picture.ends[0].to_string(),
        );
        for &cell in picture.evidence.ringed.iter().flat_map(|(cells, _)| cells) {
            self.add_ring(self.centre(cell), half * 1.3 + 4.0);
        }
    }

    fn add_ring(&mut self, centre: Point, radius: f64) {
        self.shapes.push((
            Shape::Box {
                centre,
                half: [radius; 2],
                radius,
                rim: Some(3.5),
            },
            ALERT,
        ));
    }

    /// The start, which is `None`, is a dark disc; an exit is a target, a door a square, all else a disc.
    fn add_mark(&mut self, centre: Point, half: f64, mark: Option<Mark>, symbol: &str) {
        let roundness = if matches!(mark, Some(Mark::Door(_))) {
            0.15
        } else {
            1.0
        };
        let plate = |half: f64| Shape::Box {
            centre,
            half: [half; 2],
            radius: half * roundness,
            rim: None,
        };
        self.shapes
            .extend([(plate(half + 1.0), PAPER), (plate(half), INK)]);
        self.shapes.extend(mark.map(|mark| {
            (
                plate(half - if mark == Mark::Exit { half / 4.0 } else { 1.5 }),
                palette::of_mark(mark),
            )
        }));
        if mark == Some(Mark::Exit) {
            return self.shapes.push((plate(half * 0.45), INK));
        }
        let font = if half >= 13.0 && symbol.len() == 1 {
            Font::LargeBold
        } else {
            Font::SmallBold
        };
        let at = [
            centre[0] - font.size()[0] * symbol.len() as f64 / 2.0,
            centre[1],
        ];
        self.shapes.push((
            Shape::Text {
                at,
                text: symbol.into(),
                font,
            },
            if mark.is_some() { INK } else { PAPER },
        ));
    }

    /// Lays the legend out in lines from `y`, and returns where it ends.
    fn add_legend(&mut self, picture: &Picture, mut y: f64) -> f64 {
        let (right, mut x) = (
            (self.size[0].min(USUAL_SIDE) - MARGIN) as f64,
            MARGIN as f64,
        );
        let mut entry = |layout: &mut Self, label: &str| {
            let width = 28.0 + label.len() as f64 * Font::Small.size()[0];
            if x + width > right {
                (x, y) = (MARGIN as f64, y + LINE_HEIGHT);
            }
            layout.shapes.push((
                Shape::Text {
                    at: [x + 28.0, y],
                    text: label.into(),
                    font: Font::Small,
                },
                INK,
            ));
            x += width + 16.0;
            [x - width - 5.0, y]
        };
        let centre = entry(self, "start");
        self.add_mark(centre, 9.0, None, &picture.ends[0].to_string());
        let mut kinds: Vec<(Cell, Mark, String)> = symbols(picture.maze, picture.ends[1]).collect();
        kinds.sort_by_key(|&(_, mark, _)| mark);
        kinds.dedup_by_key(|(_, mark, _)| mark.noun());
        for (_, mark, symbol) in kinds {
            let centre = entry(self, mark.noun());
            self.add_mark(centre, 9.0, Some(mark), &symbol);
        }
        if let Some((tint, label)) = &picture.evidence.tint {
            let radius = if matches!(tint, Tint::Chessboard) {
                0.0
            } else {
                2.0
            };
            let centre = entry(self, label);
            self.shapes.push((
                Shape::Box {
                    centre,
                    half: [8.0; 2],
                    radius,
                    rim: None,
                },
                TINT,
            ));
        }
        if let Some((_, label)) = picture.evidence.ringed {
            let centre = entry(self, label);
            self.add_ring(centre, 9.0);
        }
        for (number, leg) in picture.legs.iter().enumerate().take(LEGS_IN_LEGEND) {
            let is_last_shown = number + 1 == LEGS_IN_LEGEND && picture.legs.len() > LEGS_IN_LEGEND;
            let [x, y] = entry(
                self,
                if is_last_shown {
                    "and so on"
                } else {
                    &leg.label
                },
            );
            let line = Shape::Line {
                points: vec![[x - 9.0, y], [x + 4.0, y]],
                width: 3.5,
            };
            self.shapes.extend(
                [line, arrow([x, y], Direction::Right, 6.0, 5.5)]
                    .map(|shape| (shape, palette::of_leg(number))),
            );
        }
        y + 8.0
    }
}

/// An arrowhead `ahead` of `from`.
fn arrow(from: Point, way: Direction, ahead: f64, size: f64) -> Shape {
    let [dx, dy] = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]][way as usize];
    let at = |forward: f64, aside: f64| {
        [
            from[0] + dx * (ahead + forward) - dy * aside,
            from[1] + dy * (ahead + forward) + dx * aside,
        ]
    };
    Shape::Triangle([at(size, 0.0), at(-size * 0.7, size), at(-size * 0.7, -size)])
}

/// Lines of at most `width` characters. Control characters become spaces.
fn wrap(text: &str, width: usize) -> Vec<String> {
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
