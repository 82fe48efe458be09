//! Painted mazes, read and solved.

use image::{ImageFormat, Rgb, RgbImage, imageops};

use super::painter::{BLACK, BLUE, FIRST, GREEN, LAST, PLAIN, Painting, RED, Shape, Style, WHITE};
use crate::generate::{self, Kind};
use crate::random::Random;
use crate::read::{self, Diagnostic, Hints, Units};
use crate::route::Router;
use crate::{Cell, Maze};

const JPEG: Style = Style {
    format: ImageFormat::Jpeg,
    ..PLAIN
};
const WHITE_ON_BLACK: Style = Style {
    ink: WHITE,
    paper: BLACK,
    ..PLAIN
};
const DOTS: Style = Style {
    dots: Some([GREEN, RED]),
    ..PLAIN
};
const STYLES: [Style; 13] = [
    PLAIN,
    JPEG,
    WHITE_ON_BLACK,
    DOTS,
    Style { pen: 1.5, ..PLAIN },
    Style { pen: 8.0, ..PLAIN },
    Style {
        scale: 0.6,
        ..PLAIN
    },
    Style { scale: 1.4, ..JPEG },
    Style {
        format: ImageFormat::Bmp,
        ink: BLUE,
        paper: [250, 240, 215],
        ..PLAIN
    },
    Style {
        format: ImageFormat::WebP,
        ink: [165; 3],
        ..PLAIN
    },
    Style {
        second_ink: Some(BLUE),
        ..PLAIN
    },
    Style {
        second_ink: Some([175; 3]),
        pen: 5.0,
        ..PLAIN
    },
    Style {
        has_box: true,
        ..PLAIN
    },
];

fn maze(bytes: &[u8], units: Units) -> Result<Maze, Diagnostic> {
    read::maze(bytes, &Hints::default().units(units))?.into_maze()
}

fn steps(maze: &Maze) -> Option<u64> {
    let exit = maze.exits().next().unwrap();
    Router::new(maze.grid()).distance(maze.start(), exit)
}

fn complaint(bytes: &[u8]) -> String {
    maze(bytes, Units::Squares).unwrap_err().to_string()
}

fn lattice(style: Style) -> Painting {
    Painting::new(Shape::Lattice, style, 1, false)
}

fn room(block: Cell) -> Cell {
    Cell::new(block.row / 2, block.column / 2)
}

#[test]
fn each_style_is_solved_and_a_sealed_maze_stays_sealed() {
    for (seed, style) in (0..).zip(STYLES) {
        for shape in [Shape::Lattice, Shape::Wobbly, Shape::Round] {
            for is_sealed in [false, true] {
                let painting = Painting::new(shape, style, seed, is_sealed);
                let bytes = painting.bytes();
                let case = format!("{shape:?} in {style:?}");
                // A pale wall that decides the answer may be asked about.
                let has_pale_walls = style.second_ink == Some([175; 3]);
                if is_sealed
                    && has_pale_walls
                    && let Err(refusal) = maze(&bytes, Units::Pixels)
                {
                    assert!(refusal.message().contains("faint lines"), "{case}");
                    continue;
                }
                let solve = |units| steps(&maze(&bytes, units).expect(&case));
                assert_eq!(solve(Units::Pixels).is_none(), is_sealed, "{case}");
                if shape == Shape::Lattice {
                    assert_eq!(solve(Units::Rooms), painting.steps, "{case}");
                }
            }
        }
    }
}

#[test]
fn colours_say_which_end_is_the_start() {
    for (dots, start) in [
        ([GREEN, RED], FIRST),
        ([RED, GREEN], LAST),
        ([RED, BLUE], FIRST),
        ([BLUE, RED], LAST),
        ([BLUE, BLUE], FIRST),
    ] {
        let bytes = lattice(Style {
            dots: Some(dots),
            ..PLAIN
        })
        .bytes();
        assert_eq!(
            maze(&bytes, Units::Rooms).unwrap().start(),
            room(start),
            "{dots:?}"
        );
    }
}

#[test]
fn a_third_mark_is_an_error() {
    let mut painting = lattice(DOTS);
    painting.dot(Cell::new(5, 11), 5.0, BLUE);
    assert!(complaint(&painting.bytes()).contains("3 places could be the ends"));
}

#[test]
fn an_outline_does_not_shut_a_mark_in() {
    let mut painting = lattice(DOTS);
    painting.dot(FIRST, 6.5, BLACK);
    painting.dot(FIRST, 5.0, GREEN);
    assert!(steps(&maze(&painting.bytes(), Units::Pixels).unwrap()).is_some());
}

#[test]
fn units_place_the_same_opening() {
    let bytes = lattice(PLAIN).bytes();
    let start = |units| maze(&bytes, units).unwrap().start();
    assert_eq!(start(Units::Pixels), Cell::new(49, 80));
    assert_eq!(start(Units::Squares), Cell::new(0, 31));
    assert_eq!(start(Units::Rooms), room(FIRST));
    let round = Painting::new(Shape::Round, PLAIN, 1, false).bytes();
    assert!(
        maze(&round, Units::Rooms)
            .unwrap_err()
            .to_string()
            .contains("no lattice")
    );
}

#[test]
fn a_named_shade_is_the_wall() {
    let bytes = lattice(WHITE_ON_BLACK).bytes();
    let is_floor = |shade| {
        let hints = Hints::default().units(Units::Pixels).wall(shade);
        read::maze(&bytes[..], &hints)
            .unwrap()
            .grid()
            .is_floor(Cell::new(60, 80))
    };
    assert!(is_floor("light"));
    assert!(!is_floor("dark"));
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says() {
    const TURN_RIGHT: &[u8] =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut painting = lattice(JPEG);
    painting.image = imageops::rotate270(&painting.image);
    let bytes = painting.bytes();
    let turned = [&bytes[..2], TURN_RIGHT, &bytes[2..]].concat();
    assert_eq!(maze(&turned, Units::Rooms).unwrap().start(), room(FIRST));
}

#[test]
fn a_cut_jpeg_is_an_error() {
    let bytes = lattice(JPEG).bytes();
    assert!(complaint(&bytes[..bytes.len() * 9 / 10]).contains("cut off"));
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut bytes = lattice(JPEG).bytes();
    let header = bytes
        .windows(2)
        .position(|pair| pair == [0xff, 0xc0])
        .unwrap();
    bytes[header + 5..header + 9].fill(0x3e);
    assert!(complaint(&bytes).contains("the limit is"));
}

#[test]
fn a_blank_page_and_a_wash_of_colours_are_no_mazes() {
    let mut painting = lattice(JPEG);
    painting.image.fill(u8::MAX);
    assert!(complaint(&painting.bytes()).contains("blank"));
    for (x, y, pixel) in painting.image.enumerate_pixels_mut() {
        *pixel = Rgb([x as u8, y as u8, (x + y) as u8]);
    }
    assert!(maze(&painting.bytes(), Units::Pixels).is_err());
}

#[test]
fn a_small_maze_enlarged_with_smoothing_has_the_cells_that_it_had() {
    const SIDE: u32 = 21;
    let blocks = generate::grid(Kind::Perfect, SIDE as usize, SIDE as usize, 1).unwrap();
    let small = RgbImage::from_fn(SIDE, SIDE, |x, y| {
        let is_opening = [(1, 0), (SIDE - 2, SIDE - 1)].contains(&(x, y));
        let is_floor = is_opening || blocks.is_floor(Cell::new(y as usize, x as usize));
        Rgb(if is_floor { WHITE } else { BLACK })
    });
    for scale in [3, 10] {
        let mut painting = lattice(PLAIN);
        painting.image = imageops::resize(&small, scale * SIDE, scale * SIDE, imageops::Triangle);
        let read = maze(&painting.bytes(), Units::Squares).unwrap();
        assert_eq!(read.grid().rows(), SIDE as usize, "{scale}");
        for (x, y, pixel) in small.enumerate_pixels() {
            let cell = Cell::new(y as usize, x as usize);
            assert_eq!(
                read.grid().is_floor(cell),
                pixel[0] >= 128,
                "{scale}: {cell}"
            );
        }
    }
}

#[test]
fn soft_shadows_of_all_sizes_are_no_maze() {
    for seed in 0..8 {
        let random = &mut Random::new(seed);
        let mut noise = |side| {
            let small = RgbImage::from_fn(side, side, |_, _| Rgb([random.below(256) as u8; 3]));
            imageops::resize(&small, 240, 240, imageops::Triangle)
        };
        let [coarse, fine] = [noise(5), noise(80)];
        let mut painting = lattice(PLAIN);
        painting.image = RgbImage::from_fn(240, 240, |x, y| {
            let tone = 2 * i32::from(coarse[(x, y)][0]) + i32::from(fine[(x, y)][0]) - 256;
            Rgb([tone.clamp(0, 255) as u8; 3])
        });
        assert!(maze(&painting.bytes(), Units::Pixels).is_err(), "{seed}");
    }
}
