//! Mazes of whole cells, as a spreadsheet or a search visualiser shows them.

use image::{Rgb, RgbImage, imageops};

use super::painter::{BLACK, GREEN, PLAIN, Painting, RED, Shape, WHITE};
use crate::read::{self, Diagnostic, Hints, Units};
use crate::route::Router;
use crate::{Cell, Maze};

const SIDE: u32 = 20;
const OPEN: &str = "S..#......\n.#.#.####.\n.#...#....\n.#####.###\n....#....E";
const SEALED: &str = "S..#......\n.#.#.####.\n.#..##....\n.#####.###\n....#....E";
const WALLED: &str = "#######\n#S#...#\n#.#.#.#\n#...#E#\n#.###.#\n#...#.#\n#######";

pub(super) fn sheet(text: &str, line: Option<u8>, margin: u32) -> RgbImage {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let last_line = u32::from(line.is_some());
    let [width, height] = [rows[0].len(), rows.len()].map(|cells| cells as u32 * SIDE + last_line);
    RgbImage::from_fn(width + 2 * margin, height + 2 * margin, |x, y| {
        let [x, y] = [x, y].map(|at| at.wrapping_sub(margin));
        Rgb(match line {
            _ if x >= width || y >= height => WHITE,
            Some(grey) if x % SIDE == 0 || y % SIDE == 0 => [grey; 3],
            _ => match rows[(y / SIDE) as usize][(x / SIDE) as usize] {
                b'#' => BLACK,
                b'S' => GREEN,
                b'E' => RED,
                _ => WHITE,
            },
        })
    })
}

fn read(image: RgbImage, units: Units) -> Result<Maze, Diagnostic> {
    let mut painting = Painting::new(Shape::Lattice, PLAIN, 0, false);
    painting.image = image;
    read::maze(&painting.bytes()[..], &Hints::default().units(units))?.into_maze()
}

fn steps(maze: &Maze) -> Option<u64> {
    Router::new(maze.grid()).distance(maze.start(), maze.exits().next().unwrap())
}

#[test]
fn lines_between_cells_are_neither_walls_nor_cracks() {
    for text in [OPEN, SEALED, WALLED] {
        let expected = steps(&text.parse().unwrap());
        for line in [0, 100, 128, 187, 212, 235] {
            for margin in [0, 13] {
                let maze = read(sheet(text, Some(line), margin), Units::Squares).unwrap();
                assert_eq!(steps(&maze), expected, "{line} {margin}\n{text}");
            }
        }
    }
}

#[test]
fn lines_that_show_only_between_walls_are_no_cracks() {
    for text in [OPEN, SEALED] {
        let maze = read(sheet(text, Some(255), 0), Units::Squares).unwrap();
        assert_eq!(maze, text.parse().unwrap());
    }
}

#[test]
fn a_field_of_squares_needs_no_outer_wall() {
    for text in [OPEN, SEALED] {
        let maze = read(sheet(text, None, 0), Units::Squares).unwrap();
        assert_eq!(maze.start(), Cell::new(0, 0));
        assert_eq!(steps(&maze), steps(&text.parse().unwrap()));
    }
}

#[test]
fn no_route_leaves_a_field_for_its_margin() {
    let text = "S.#..#.#\n.#..#...\n#..#..#.\n..#..#..\n.#..#..E";
    let maze = read(sheet(text, None, 13), Units::Squares).unwrap();
    assert_eq!((maze.start(), steps(&maze)), (Cell::new(0, 0), None));
}

#[test]
fn thin_walls_on_squared_paper_are_told_by_their_shade() {
    for is_sealed in [false, true] {
        let painting = Painting::new(Shape::Lattice, PLAIN, 1, is_sealed);
        let ruled = |grey: u8| {
            let mut image = painting.image.clone();
            for (x, y, pixel) in image.enumerate_pixels_mut() {
                if (x % SIDE == 10 || y % SIDE == 10) && pixel.0 == WHITE {
                    *pixel = Rgb([grey; 3]);
                }
            }
            read(image, Units::Rooms)
        };
        assert_eq!(steps(&ruled(200).unwrap()), painting.steps);
        assert!(
            ruled(60)
                .unwrap_err()
                .to_string()
                .contains("cannot be told")
        );
    }
}

#[test]
fn ruled_cells_are_cells_at_any_scale() {
    let image = sheet(OPEN, Some(187), 13);
    let [width, height] = [image.width(), image.height()].map(|side| side * 137 / 100);
    let image = imageops::resize(&image, width, height, imageops::Triangle);
    let expected: Maze = OPEN.parse().unwrap();
    for units in [Units::Squares, Units::Rooms] {
        assert_eq!(read(image.clone(), units).unwrap(), expected);
    }
}

#[test]
fn a_border_of_dark_cells_is_the_wall_however_few_cells_are_light() {
    let text = "######\n#S#..#\n#.#.##\n#...##\n#.#.##\n#.#.E#\n######";
    let maze = read(sheet(text, Some(128), 0), Units::Squares).unwrap();
    assert_eq!(maze, text.parse().unwrap());
}
