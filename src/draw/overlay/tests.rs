use proptest::prelude::*;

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
            .answer(&answer, Rules::default())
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
        let answer = route::cheapest(&drawn.maze, rules, &Options::default()).unwrap();
        let picture = Picture::new(&drawn.maze).walk_answer(&answer, rules);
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
    let image = r#"<image width="79" height="79" href="data:image/png;base64,iVBOR"#;
    assert!(String::from_utf8(svg).unwrap().contains(image));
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
