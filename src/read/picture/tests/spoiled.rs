//! Painted mazes as cameras and screens deliver them, and the refusals of those that stay in doubt.

use image::{Rgb, RgbImage, imageops};

use super::painter::{BLACK, BLUE, FIRST, GREEN, LAST, PLAIN, Painting, RED, Shape, Style, WHITE};
use super::ruled::sheet;
use crate::Cell;
use crate::draw::SpotPicture;
use crate::random::Random;
use crate::read::{self, Diagnostic, Hints, Setting, Units};
use crate::route::Router;

const DOTS: Style = Style {
    dots: Some([GREEN, RED]),
    ..PLAIN
};

pub(super) fn bytes(image: RgbImage) -> Vec<u8> {
    let mut painting = Painting::new(Shape::Lattice, PLAIN, 0, false);
    painting.image = image;
    painting.bytes()
}

pub(super) fn in_pixels() -> Hints {
    Hints::default().units(Units::Pixels)
}

pub(super) fn steps(bytes: &[u8], hints: &Hints) -> Result<Option<u64>, Diagnostic> {
    let maze = read::maze(bytes, hints)?.into_maze()?;
    let exit = maze.exits().next().unwrap();
    Ok(Router::new(maze.grid()).distance(maze.start(), exit))
}

pub(super) fn offered(bytes: &[u8], hints: &Hints) -> Vec<Option<u64>> {
    let refusal = steps(bytes, hints).unwrap_err();
    let follow =
        |settings: &[Setting]| steps(bytes, &settings.iter().fold(hints.clone(), Hints::with));
    refusal
        .offers()
        .iter()
        .map(|offer| follow(&offer.settings).unwrap())
        .collect()
}

/// A spoiled maze has about the route of the clean one, and a sealed one has none or is refused.
#[track_caller]
fn assert_harmless(style: Style, spoil: impl Fn(&mut RgbImage)) {
    for (seed, is_sealed) in [(1, false), (2, false), (3, true)] {
        let mut painting = Painting::new(Shape::Lattice, style, seed, is_sealed);
        let clean = steps(&painting.bytes(), &in_pixels()).unwrap();
        spoil(&mut painting.image);
        match (clean, steps(&painting.bytes(), &in_pixels())) {
            (Some(clean), Ok(Some(found))) => assert!(
                12 * clean.abs_diff(found) <= clean,
                "{seed}: {found} for {clean}"
            ),
            (None, Ok(None) | Err(_)) => {}
            other => panic!("{seed}: {other:?}"),
        }
    }
}

pub(super) fn repaint(image: &mut RgbImage, mut colour: impl FnMut(u32, u32, [u8; 3]) -> [u8; 3]) {
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        pixel.0 = colour(x, y, pixel.0);
    }
}

#[test]
fn a_shadow_is_no_wall() {
    assert_harmless(PLAIN, |image| {
        repaint(image, |x, _, colour| {
            colour.map(|value| (u32::from(value) * (480 - x) / 480) as u8)
        });
    });
}

#[test]
fn grain_is_no_wall() {
    let dull = Style {
        ink: [110; 3],
        paper: [200; 3],
        pen: 5.0,
        ..PLAIN
    };
    assert_harmless(dull, |image| {
        let mut random = Random::new(1);
        repaint(image, |_, _, [grey, ..]| {
            [grey - 30 + (0..3).map(|_| random.below(21) as u8).sum::<u8>(); 3]
        });
    });
}

#[test]
fn faint_and_coloured_walls_are_walls() {
    for ink in [[205; 3], [240, 220, 0], BLUE] {
        assert_harmless(PLAIN, |image| {
            repaint(image, |x, y, colour| {
                match (55..286).contains(&x) && (55..146).contains(&y) {
                    true if colour == BLACK => ink,
                    _ => colour,
                }
            });
        });
    }
}

#[test]
fn a_desk_is_no_part_of_the_maze() {
    assert_harmless(PLAIN, |image| {
        let mut desk = RgbImage::from_pixel(600, 420, Rgb([40, 35, 45]));
        imageops::replace(&mut desk, image, 120, 100);
        repaint(&mut desk, |x, _, colour| {
            colour.map(|value| (u32::from(value) * (2400 - x) / 2400) as u8)
        });
        *image = desk;
    });
}

#[test]
fn a_dark_edge_does_not_close_the_openings() {
    assert_harmless(Style { pen: 8.0, ..PLAIN }, |image| {
        *image = imageops::crop_imm(image, 46, 46, 249, 109).to_image();
        repaint(
            image,
            |_, y, colour| if y % 108 == 0 { BLACK } else { colour },
        );
    });
}

#[test]
fn a_sliver_of_colour_is_no_end() {
    assert_harmless(PLAIN, |image| {
        repaint(image, |x, y, colour| {
            if y == 52 && (150..165).contains(&x) {
                BLUE
            } else {
                colour
            }
        });
    });
}

#[test]
fn a_dull_mark_and_a_white_one_are_ends() {
    let dull = Style {
        dots: Some([[52, 105, 87], RED]),
        ..PLAIN
    };
    let white = Style {
        dots: Some([GREEN, WHITE]),
        ink: [220, 110, 20],
        paper: BLACK,
        ..PLAIN
    };
    for style in [dull, white] {
        let painting = Painting::new(Shape::Lattice, style, 1, false);
        let hints = Hints::default().units(Units::Rooms);
        assert_eq!(
            steps(&painting.bytes(), &hints),
            Ok(painting.steps),
            "{style:?}"
        );
    }
}

#[test]
fn an_arrow_says_which_opening_is_the_start() {
    let mut painting = Painting::new(Shape::Lattice, PLAIN, 1, false);
    // It points up, into the lower opening.
    let middle = 50 + 10 * LAST.column as u32;
    repaint(&mut painting.image, |x, y, colour| {
        let is_head = (158..170).contains(&y) && 3 * x.abs_diff(middle) <= 2 * (y - 158);
        let is_shaft = (170..185).contains(&y) && x.abs_diff(middle) <= 1;
        if is_head || is_shaft { BLACK } else { colour }
    });
    let reading = read::maze(&painting.bytes()[..], &Hints::default().units(Units::Rooms));
    let start = reading.unwrap().into_maze().unwrap().start();
    assert_eq!(start, Cell::new(LAST.row / 2, LAST.column / 2));
}

#[test]
fn marks_that_touch_are_two_ends() {
    for text in [
        "#.##...\n#..#.#.\n.SE..#.\n..#..#.\n.#..##.",
        "#.##...\n#S.#.#.\n..E..#.\n..#..#.\n.#..##.",
    ] {
        let maze: crate::Maze = text.parse().unwrap();
        let expected =
            Router::new(maze.grid()).distance(maze.start(), maze.exits().next().unwrap());
        assert_eq!(
            steps(&bytes(sheet(text, None, 7)), &Hints::default()),
            Ok(expected),
            "{text}"
        );
    }
}

#[test]
fn a_blank_row_is_floor_where_the_other_margins_are_narrower() {
    let text = ".......\n...#...\n##.#...\n...#.##\nS..#..E";
    assert_eq!(
        steps(&bytes(sheet(text, None, 7)), &Hints::default()),
        Ok(Some(14))
    );
}

#[test]
fn a_third_tone_that_decides_the_route_is_asked_about() {
    let map = bytes(RgbImage::from_fn(60, 40, |x, y| {
        let is_unexplored = (26..35).contains(&x) && (3..12).contains(&y);
        let is_wall = x % 59 == 0 || y % 39 == 0 || x == 30 && y < 30;
        Rgb([if is_unexplored {
            205
        } else if is_wall {
            0
        } else {
            254
        }; 3])
    }));
    let hints = in_pixels().from(Cell::new(7, 9)).to(Cell::new(7, 49));
    assert_eq!(offered(&map, &hints), [Some(86), Some(40)]);
}

#[test]
fn each_likely_pair_of_ends_is_offered_and_numbered() {
    let mut painting = Painting::new(Shape::Lattice, DOTS, 1, false);
    let expected = steps(&painting.bytes(), &in_pixels()).unwrap();
    painting.dot(Cell::new(5, 11), 5.0, BLUE);
    let bytes = painting.bytes();
    assert_eq!(offered(&bytes, &in_pixels())[0], expected);
    let refusal = steps(&bytes, &in_pixels()).unwrap_err();
    let mut svg = Vec::new();
    SpotPicture::new(refusal.spots().unwrap())
        .write_svg(&mut svg)
        .unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains(">3</text>") && !svg.contains(">4</text>"));
}

#[test]
fn an_end_in_a_wall_moves_to_the_floor_beside_it() {
    let bytes = Painting::new(Shape::Lattice, DOTS, 1, false).bytes();
    let in_wall = Cell::new(51, 50 + 10 * FIRST.column);
    let reading = read::maze(&bytes[..], &in_pixels().from(in_wall)).unwrap();
    assert!(
        reading.warnings()[0]
            .message()
            .contains("just off the floor")
    );
    let start = reading.into_maze().unwrap().start();
    assert!((1..=3).contains(&start.manhattan(in_wall)), "{start}");
}

#[test]
fn an_end_in_a_viewers_pixels_is_offered_those_units() {
    let painting = Painting::new(Shape::Lattice, PLAIN, 1, false);
    let hints = Hints::default()
        .from(Cell::new(60, 80))
        .to(Cell::new(140, 260));
    let refusal = steps(&painting.bytes(), &hints).unwrap_err();
    assert_eq!(refusal.offers()[0].settings, [Setting::Pixels]);
}

#[test]
fn walls_that_change_their_colour_are_no_marks() {
    assert_harmless(Style { pen: 5.0, ..PLAIN }, |image| {
        repaint(image, |x, y, colour| match (x + y) * 255 / 540 {
            share if colour == BLACK => [share as u8, 40, 255 - share as u8],
            _ => colour,
        });
    });
}
