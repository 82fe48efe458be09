use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::clearance::Clearance;
use super::*;
use crate::generate::{self, Kind};
use crate::read::{self, Hints, Units};
use crate::route::{self, Corners, Rules};
use crate::{Direction, Grid, Maze, Options, Path};

const BLACK: [u8; 3] = [0; 3];

/// A maze with loops, drawn with lines `wall` pixels thick, and read back in `units`.
struct Drawn {
    original: Raster,
    maze: Maze,
    backdrop: Backdrop,
}

impl Drawn {
    fn new(wall: usize, passage: usize, units: Units, seed: u64) -> Self {
        const SIDE: usize = 15;
        let plan = generate::grid(Kind::Loops, SIDE, SIDE, seed).unwrap();
        let pitch = wall + passage;
        let columns = SIDE / 2 * pitch + wall;
        let index = |pixel: usize| pixel / pitch * 2 + usize::from(pixel % pitch >= wall);
        let openings = [Cell::new(0, 1), Cell::new(SIDE - 1, SIDE - 2)];
        let pixels = (0..columns * columns).map(|at| {
            let cell = Cell::new(index(at / columns), index(at % columns));
            let is_floor = plan.is_floor(cell) || openings.contains(&cell);
            if is_floor { PAPER.0 } else { BLACK }
        });
        let original = Raster {
            columns,
            pixels: pixels.collect(),
        };
        Self::of(original, units)
    }

    /// Ruled cells of `pitch` pixels across and down, which need be neither whole nor equal.
    fn ruled(plan: &Grid, pitch: [f64; 2], margin: usize) -> Self {
        let counts = [plan.columns(), plan.rows()];
        let [columns, rows] = [0, 1].map(|axis| (counts[axis] as f64 * pitch[axis]) as usize);
        let openings = [Cell::new(0, 1), Cell::new(counts[1] - 1, counts[0] - 2)];
        let colour = |x: usize, y: usize| {
            let cell_at = |x, y| {
                Cell::new(
                    (y as f64 / pitch[1]) as usize,
                    (x as f64 / pitch[0]) as usize,
                )
            };
            let cell = cell_at(x, y);
            if cell != cell_at(x + 1, y + 1) {
                [215; 3]
            } else if plan.is_floor(cell) || openings.contains(&cell) {
                PAPER.0
            } else {
                BLACK
            }
        };
        let mut original = Raster {
            columns: columns + 2 * margin,
            pixels: vec![PAPER.0; (columns + 2 * margin) * (rows + 2 * margin)],
        };
        for (y, x) in (0..rows).flat_map(|y| (0..columns).map(move |x| (y, x))) {
            original.pixels[(y + margin) * original.columns + x + margin] = colour(x, y);
        }
        Self::of(original, Units::Squares)
    }

    fn of(original: Raster, units: Units) -> Self {
        let mut png = Vec::new();
        raster::write_whole(&original, &mut png).unwrap();
        let reading = read::maze(&png[..], &Hints::default().units(units)).unwrap();
        Self {
            original,
            backdrop: reading.backdrop().unwrap().clone(),
            maze: reading.into_maze().unwrap(),
        }
    }

    fn picture(&self) -> Picture<'_> {
        let answer = route::shortest(&self.maze, Rules::default(), &Options::default()).unwrap();
        Picture::new(&self.maze)
            .explained(&answer, Rules::default())
            .on(&self.backdrop)
    }

    fn overlay(&self) -> Overlay {
        Overlay::new(&self.picture(), &self.backdrop).unwrap()
    }
}

#[test]
fn the_line_touches_no_wall() {
    for (seed, [wall, passage]) in
        (0..).zip([[1, 1], [1, 2], [1, 3], [2, 7], [4, 4], [9, 9], [3, 22]])
    {
        let rooms = (passage > 2 * wall + 1).then_some(Units::Rooms);
        for units in [Units::Squares, Units::Pixels].into_iter().chain(rooms) {
            let drawn = Drawn::new(wall, passage, units, seed);
            let mut overlay = drawn.overlay();
            overlay.marks.clear();
            let painted = overlay.painted();
            let pairs = drawn.original.pixels.iter().zip(&painted.pixels);
            let changed: Vec<_> = pairs.filter(|(old, new)| old != new).collect();
            assert!(changed.len() >= painted.columns);
            assert!(
                changed.iter().all(|(old, _)| **old != BLACK),
                "{wall}, {passage}, {units:?}"
            );
        }
    }
}

#[test]
fn a_line_with_diagonals_touches_no_wall() {
    for (seed, corners) in (0..).zip([Corners::Never, Corners::Touch]) {
        let drawn = Drawn::new(3, 22, Units::Pixels, seed);
        let rules = Rules::default().diagonal(true).corners(corners);
        let answer = route::shortest(&drawn.maze, rules, &Options::default()).unwrap();
        let picture = Picture::new(&drawn.maze).explained(&answer, rules);
        let mut overlay = Overlay::new(&picture, &drawn.backdrop).unwrap();
        overlay.marks.clear();
        let painted = overlay.painted();
        let pairs = drawn.original.pixels.iter().zip(&painted.pixels);
        let changed: Vec<_> = pairs.filter(|(old, new)| old != new).collect();
        assert!(changed.len() >= painted.columns);
        assert!(changed.iter().all(|(old, _)| **old != BLACK));
    }
}

#[test]
fn the_line_keeps_to_the_middle() {
    const PASSAGE: usize = 21;
    for seed in 0..4 {
        let drawn = Drawn::new(2, PASSAGE, Units::Pixels, seed);
        let walls = Clearance::of(drawn.maze.grid());
        let knots = &drawn.overlay().strokes[0].knots;
        let ends = [knots[0].at, knots[knots.len() - 1].at];
        let is_inner = |knot: &&Knot| {
            ends.iter()
                .all(|&end| crate::draw::shape::distance(end, knot.at) > PASSAGE as f64)
        };
        let least = knots
            .iter()
            .filter(is_inner)
            .map(|knot| walls.at(knot.at))
            .reduce(f64::min)
            .unwrap();
        assert!(least > 0.4 * PASSAGE as f64, "{least}");
    }
}

#[test]
fn the_line_passes_a_speck_on_the_side_that_the_path_does() {
    // There is far more room below the speck.
    let speck = Cell::new(3, 30);
    let grid = Grid::from_fn(30, 60, |cell| cell != speck).unwrap();
    let path = Path::new(Cell::new(1, 0), vec![Direction::Right; 59]);
    let beads = band::centred(path.cells(), &Clearance::of(&grid), 30.0);
    let beside = beads.iter().find(|bead| bead.at[0] >= 30.5).unwrap();
    assert!(beside.at[1] < 3.0, "{:?}", beside.at);
}

#[test]
fn a_leg_takes_no_colour_that_the_picture_has() {
    let raster = Raster {
        columns: 3,
        pixels: vec![PAPER.0, PAPER.0, [10, 100, 200]],
    };
    assert_eq!(colours_that_show(&raster)[0], ALERT);
}

#[test]
fn files_keep_the_size_of_the_picture() {
    let drawn = Drawn::new(2, 9, Units::Squares, 1);
    let mut png = Vec::new();
    drawn.picture().write_png(&mut png).unwrap();
    let reader = png::Decoder::new(io::Cursor::new(png)).read_info().unwrap();
    assert_eq!(reader.info().size(), (79, 79));
    let mut svg = Vec::new();
    drawn.picture().write_svg(&mut svg).unwrap();
    let image = r#"<image x="0" y="0" width="79" height="79" href="data:image/png;base64,iVBOR"#;
    assert!(String::from_utf8(svg).unwrap().contains(image));
}

#[test]
fn the_tiles_of_a_large_scan_are_short_and_make_up_the_picture() {
    const COLUMNS: usize = 2100;
    let mut state = 1_u64;
    let noise = std::iter::repeat_with(|| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        [40, 48, 56].map(|shift| (state >> shift) as u8)
    });
    let scan = Raster {
        columns: COLUMNS,
        pixels: noise.take(COLUMNS * 1300).collect(),
    };
    let mut svg = Vec::new();
    tiles::write(&scan, &mut svg).unwrap();
    assert!(svg.len() > 10_000_000);
    let mut shown = vec![BLACK; scan.pixels.len()];
    for image in String::from_utf8(svg).unwrap().lines() {
        assert!(image.len() < 7_000_000);
        assert!(image.len() - image.trim_end().len() > 4500);
        let values: Vec<&str> = image.split('"').skip(1).step_by(2).collect();
        let [x, y, width] = [0, 1, 2].map(|at| values[at].parse::<usize>().unwrap());
        let png = BASE64_STANDARD
            .decode(values[4].split_once(',').unwrap().1)
            .unwrap();
        let mut reader = png::Decoder::new(io::Cursor::new(png)).read_info().unwrap();
        for row in y..y + values[3].parse::<usize>().unwrap() {
            let samples = reader.next_row().unwrap().unwrap().data();
            shown[row * COLUMNS + x..][..width].copy_from_slice(samples.as_chunks().0);
        }
    }
    assert!(shown == scan.pixels);
}

#[test]
fn a_long_line_is_written_in_pieces() {
    let knot = |at| Knot {
        at: [at as f64, 0.0],
        radius: 1.0,
    };
    let stroke = Stroke {
        knots: (0..=MOST_POINTS).map(knot).collect(),
        colour: INK,
    };
    let [_, (Shape::Line { points, .. }, _)] = &stroke.shapes()[..] else {
        panic!("there should be two lines");
    };
    assert_eq!(
        points[..],
        [MOST_POINTS - 1, MOST_POINTS].map(|at| knot(at).at)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn on_unequal_cells_the_line_joins_the_ends_and_touches_no_wall(
        seed in 0..1000_u64,
        across in 11.0..20.0_f64,
        down in 11.0..20.0_f64,
        margin in prop::sample::select(&[0, 9][..]),
        is_diagonal: bool,
    ) {
        let plan = generate::grid(Kind::Loops, 13, 17, seed).unwrap();
        let drawn = Drawn::ruled(&plan, [across, down], margin);
        let rules = Rules::default().diagonal(is_diagonal).corners(Corners::Never);
        let answer = route::shortest(&drawn.maze, rules, &Options::default()).unwrap();
        let picture = Picture::new(&drawn.maze).explained(&answer, rules);
        let mut overlay = Overlay::new(&picture, &drawn.backdrop).unwrap();
        overlay.marks.clear();
        let painted = overlay.painted();
        let mut pairs = drawn.original.pixels.iter().zip(&painted.pixels);
        prop_assert!(pairs.all(|(old, new)| old == new || *old != BLACK));
        for [column, row] in [[1.5, 0.5], [15.5, 12.5]] {
            let [x, y] = [column * across, row * down].map(|at| margin + at as usize);
            prop_assert_ne!(painted.pixels[y * painted.columns + x], PAPER.0);
        }
    }
}

proptest! {
    #[test]
    fn clearance_is_the_distance_to_the_nearest_wall(
        floor in prop::collection::vec(prop::bool::weighted(0.9), 12 * 9),
        x in 0.0..12.0_f64,
        y in 0.0..9.0_f64,
    ) {
        let grid = Grid::from_fn(9, 12, |cell| floor[cell.row * 12 + cell.column]).unwrap();
        let gap = |at: f64, index: usize| ((at - index as f64 - 0.5).abs() - 0.5).max(0.0);
        let walls = grid.cells().filter(|&cell| !grid.is_floor(cell));
        let gaps = walls.map(|cell| gap(x, cell.column).hypot(gap(y, cell.row)));
        let nearest = gaps.chain([x, y, 12.0 - x, 9.0 - y]).reduce(f64::min).unwrap();
        prop_assert!((Clearance::of(&grid).at([x, y]) - nearest).abs() < 1e-9);
    }
}
