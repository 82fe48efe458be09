//! Shortest routes on generated mazes, beside the `pathfinding` crate.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::Criterion;
use mazewise::generate::{self, Kind};
use mazewise::read::{self, Hints, Units};
use mazewise::route::{self, Router, Rules};
use mazewise::{Cell, Costs, Direction, Grid, Letter, Mark, Maze, Options};
use pathfinding::prelude::{astar, bfs, bfs_reach};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

const KINDS: [Kind; 5] = [
    Kind::RandomWalls(10),
    Kind::RandomWalls(35),
    Kind::Rooms,
    Kind::Perfect,
    Kind::Loops,
];

fn around(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> + use<'_> {
    Direction::ALL
        .into_iter()
        .filter_map(move |way| grid.step(cell, way))
}

fn pick(cells: &[Cell], random: &mut Pcg64Mcg) -> Cell {
    cells[random.next_u32() as usize % cells.len()]
}

fn floor(grid: &Grid) -> Vec<Cell> {
    grid.cells().filter(|&cell| grid.is_floor(cell)).collect()
}

fn steps(maze: &Maze, rules: Rules) -> u64 {
    route::shortest(maze, rules, &Options::default())
        .unwrap()
        .found()
        .unwrap()
        .steps()
}

fn queries(criterion: &mut Criterion, random: &mut Pcg64Mcg) {
    for kind in KINDS {
        let grid = generate::grid(kind, 511, 511, 1).unwrap();
        let floor = floor(&grid);
        let pairs: Vec<_> = (0..500)
            .map(|_| (pick(&floor, random), pick(&floor, random)))
            .collect();
        let ours = || {
            let router = Router::new(&grid);
            router
                .prepare_within(pairs.len(), &Options::default())
                .unwrap();
            pairs
                .iter()
                .map(|&(from, to)| router.distance(from, to))
                .collect::<Vec<_>>()
        };
        let theirs = |&(from, to): &(Cell, Cell)| {
            let next = |&cell: &Cell| around(&grid, cell).map(|next| (next, 1));
            astar(&from, next, |cell| cell.manhattan(to), |&cell| cell == to)
                .map(|(_, steps)| steps)
        };
        let (expected, mut group) = (
            ours(),
            criterion.benchmark_group(format!("511x511 {kind:?}")),
        );
        group.bench_function("mazewise, 500 queries", |timer| {
            timer.iter(|| assert_eq!(ours(), expected))
        });
        group.bench_function("pathfinding, 50 queries", |timer| {
            timer.iter(|| {
                assert!(
                    pairs[..50]
                        .iter()
                        .map(theirs)
                        .eq(expected[..50].iter().copied())
                )
            });
        });
    }
}

/// The whole batch at once, beside a search for each query.
fn large_batches(criterion: &mut Criterion, random: &mut Pcg64Mcg) {
    const QUERIES: usize = 100_000;
    const SEARCHED: usize = 5000;
    for kind in KINDS {
        let grid = generate::grid(kind, 511, 511, 1).unwrap();
        let floor = floor(&grid);
        let pairs: Vec<_> = (0..QUERIES)
            .map(|_| (pick(&floor, random), pick(&floor, random)))
            .collect();
        let one_by_one = || -> Vec<f64> {
            let router = Router::new(&grid);
            router
                .prepare_within(SEARCHED, &Options::default())
                .unwrap();
            let steps = pairs[..SEARCHED]
                .iter()
                .map(|&(from, to)| router.distance(from, to));
            steps
                .map(|steps| steps.map_or(f64::INFINITY, |steps| steps as f64))
                .collect()
        };
        let at_once = || {
            let options = Options::default().threads(1);
            Router::new(&grid).costs(&pairs, &options)
        };
        let expected = LazyCell::new(one_by_one);
        let mut group = criterion.benchmark_group(format!("511x511 {kind:?}, a large batch"));
        group.bench_function(format!("{QUERIES} at once"), |timer| {
            let expected = &*expected;
            timer.iter(|| assert!(at_once().unwrap().starts_with(expected)))
        });
        group.bench_function(format!("{SEARCHED} one by one"), |timer| {
            let expected = &*expected;
            timer.iter(|| assert!(one_by_one() == *expected))
        });
    }
}

/// Where `pathfinding` wins: a new router sets up for the whole grid, and A* only for what it meets.
fn one_short_query(criterion: &mut Criterion) {
    let (grid, from, to) = (
        Grid::from_fn(2048, 2048, |_| true).unwrap(),
        Cell::new(9, 9),
        Cell::new(14, 14),
    );
    let next = |&cell: &Cell| around(&grid, cell).map(|next| (next, 1));
    let mut group = criterion.benchmark_group("2048x2048, one query of 10 steps");
    group.bench_function("mazewise", |timer| {
        timer.iter(|| assert_eq!(Router::new(&grid).distance(from, to), Some(10)))
    });
    group.bench_function("pathfinding", |timer| {
        timer.iter(|| {
            assert_eq!(
                astar(&from, next, |cell| cell.manhattan(to), |&cell| cell == to)
                    .unwrap()
                    .1,
                10
            )
        });
    });
}

/// Doors anywhere, and each key somewhere that the keys before it give access to.
fn vault(kind: Kind, keys: usize, random: &mut Pcg64Mcg) -> Maze {
    let grid = generate::grid(kind, 81, 81, random.next_u64()).unwrap();
    let (start, floor) = (Cell::new(41, 41), floor(&grid));
    let doors: Vec<Cell> = std::iter::repeat_with(|| pick(&floor, random))
        .filter(|&door| door != start)
        .take(keys)
        .collect();
    let mut maze = Maze::new(grid.clone(), start).unwrap();
    for (index, letter) in ('a'..='z').take(keys).filter_map(Letter::new).enumerate() {
        let open: Vec<Cell> = bfs_reach(start, |&cell| {
            around(&grid, cell).filter(|next| !doors[index..].contains(next))
        })
        .collect();
        maze = maze
            .with(pick(&open, random), Mark::Key(letter))
            .unwrap()
            .with(doors[index], Mark::Door(letter))
            .unwrap();
    }
    maze
}

fn collect_plainly(maze: &Maze) -> u64 {
    let bits = |cell, mark: fn(Letter) -> Mark| {
        let letters = maze.marks().filter(move |&(at, _)| at == cell).filter_map(
            move |(_, here)| match here {
                Mark::Key(letter) | Mark::Door(letter) if here == mark(letter) => {
                    Some(1_u32 << letter.index())
                }
                _ => None,
            },
        );
        letters.sum::<u32>()
    };
    let marks: Vec<_> = maze
        .grid()
        .cells()
        .map(|cell| (bits(cell, Mark::Key), bits(cell, Mark::Door)))
        .collect();
    let (at, all) = (
        |cell: Cell| marks[cell.row * 81 + cell.column],
        marks.iter().map(|mark| mark.0).sum::<u32>(),
    );
    let next = |&(cell, held): &(Cell, u32)| {
        around(maze.grid(), cell)
            .filter(move |&next| at(next).1 & !held == 0)
            .map(move |next| (next, held | at(next).0))
    };
    bfs(&(maze.start(), at(maze.start()).0), next, |&(_, held)| {
        held == all
    })
    .unwrap()
    .len() as u64
        - 1
}

fn orders(criterion: &mut Criterion, random: &mut Pcg64Mcg) {
    let mut ten = |name: String, rules, make: &mut dyn FnMut() -> Maze| {
        let mazes: Vec<Maze> = (0..10).map(|_| make()).collect();
        let (solve, mut expected) = (
            || {
                mazes
                    .iter()
                    .map(|maze| steps(maze, rules))
                    .collect::<Vec<_>>()
            },
            None,
        );
        criterion.bench_function(&name, |timer| {
            let expected = expected.get_or_insert_with(solve);
            timer.iter(|| assert_eq!(solve(), *expected));
        });
    };
    for kind in [Kind::Perfect, Kind::Loops] {
        ten(
            format!("ten 81x81 {kind:?}, 26 keys"),
            Rules::default(),
            &mut || vault(kind, 26, random),
        );
    }
    for kind in [Kind::RandomWalls(0), Kind::Loops] {
        ten(
            format!("ten 201x201 {kind:?}, 20 stops in any order"),
            Rules::default().any_order(true),
            &mut || {
                let maze = generate::maze(kind, 201, 201, 0, random.next_u64()).unwrap();
                let floor = floor(maze.grid());
                (0..20).fold(maze, |maze, _| {
                    maze.with(pick(&floor, random), Mark::Stop).unwrap()
                })
            },
        );
    }
    let room = Grid::from_fn(20, 20, |_| true).unwrap();
    let cells = floor(&room);
    for (name, diagonal, spread) in [
        ("plain", false, 1),
        ("diagonals", true, 1),
        ("costs", false, 4),
    ] {
        // The mazes of the other benchmarks stay as they are.
        let random = &mut Pcg64Mcg::seed_from_u64(3);
        let rules = Rules::default().diagonal(diagonal);
        ten(
            format!("ten open 20x20, 40 to collect, {name}"),
            rules,
            &mut || {
                let mut maze = Maze::new(room.clone(), pick(&cells, random)).unwrap();
                for mark in [Mark::ExitKey; 40].into_iter().chain([Mark::Exit]) {
                    maze = maze.with(pick(&cells, random), mark).unwrap();
                }
                let costs = Costs::from_fn(&room, |_| f64::from(1 + random.next_u32() % spread));
                if spread > 1 {
                    maze.with_costs(costs.unwrap())
                } else {
                    maze
                }
            },
        );
    }
    let small = vault(Kind::Perfect, 12, random);
    let (expected, mut group) = (
        steps(&small, Rules::default()),
        criterion.benchmark_group("81x81, 12 keys"),
    );
    group.bench_function("mazewise", |timer| {
        timer.iter(|| assert_eq!(steps(&small, Rules::default()), expected))
    });
    group.bench_function("pathfinding", |timer| {
        timer.iter(|| assert_eq!(collect_plainly(&small), expected))
    });
}

fn pictures(criterion: &mut Criterion) {
    for side in [1501, 4743, 15_001] {
        let mut prepared = None;
        criterion.bench_function(&format!("read and solve a {side}x{side} PNG"), |timer| {
            let (bytes, hints, expected) = prepared.get_or_insert_with(|| {
                let maze = generate::maze(Kind::Perfect, side, side, 0, 1).unwrap();
                let hints = Hints::default()
                    .from(maze.start())
                    .to(maze.exits().next().unwrap());
                (png(maze.grid()), hints, steps(&maze, Rules::default()))
            });
            let read = || read::maze(&bytes[..], hints).unwrap().into_maze().unwrap();
            timer.iter(|| assert_eq!(steps(&read(), Rules::default()), *expected));
        });
    }
}

/// Thin walls round 99x99 rooms, with two openings and a margin.
fn jpeg(criterion: &mut Criterion) {
    const SIDE: u32 = 2000;
    const BLOCKS: usize = 199;
    const PITCH: u32 = 20;
    const WALL: u32 = 3;
    const MARGIN: u32 = 8;

    let grid = generate::grid(Kind::Perfect, BLOCKS, BLOCKS, 1).unwrap();
    let openings = [Cell::new(0, 1), Cell::new(BLOCKS - 1, BLOCKS - 2)];
    let block = |pixel: u32| {
        let at = pixel.wrapping_sub(MARGIN);
        (at / PITCH * 2 + u32::from(at % PITCH >= WALL)) as usize
    };
    let picture = image::RgbImage::from_fn(SIDE, SIDE, |x, y| {
        let cell = Cell::new(block(y), block(x));
        let is_wall = grid.contains(cell) && !grid.is_floor(cell) && !openings.contains(&cell);
        image::Rgb([if is_wall { 0 } else { u8::MAX }; 3])
    });
    let mut file = std::io::Cursor::new(Vec::new());
    picture
        .write_to(&mut file, image::ImageFormat::Jpeg)
        .unwrap();
    let solve = |units| {
        let reading = read::maze(&file.get_ref()[..], &Hints::default().units(units)).unwrap();
        steps(&reading.into_maze().unwrap(), Rules::default())
    };
    let blocks = Router::new(&grid).distance(Cell::new(1, 1), Cell::new(BLOCKS - 2, BLOCKS - 2));
    assert_eq!(Some(2 * solve(Units::Rooms)), blocks);
    let expected = solve(Units::Squares);
    criterion.bench_function("read and solve a 2000x2000 JPEG", |timer| {
        timer.iter(|| assert_eq!(solve(Units::Squares), expected))
    });
}

fn png(grid: &Grid) -> Vec<u8> {
    let (mut bytes, stride) = (Vec::new(), grid.columns().div_ceil(8));
    let mut pixels = vec![0; grid.rows() * stride];
    grid.cells().for_each(|cell| {
        pixels[cell.row * stride + cell.column / 8] |=
            u8::from(grid.is_floor(cell)) << (7 - cell.column % 8)
    });
    let mut encoder = png::Encoder::new(&mut bytes, grid.columns() as u32, grid.rows() as u32);
    encoder.set_depth(png::BitDepth::One);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    bytes
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200));
    let mut criterion = criterion
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    queries(&mut criterion, &mut Pcg64Mcg::seed_from_u64(1));
    large_batches(&mut criterion, &mut Pcg64Mcg::seed_from_u64(1));
    one_short_query(&mut criterion);
    orders(&mut criterion, &mut Pcg64Mcg::seed_from_u64(2));
    pictures(&mut criterion);
    jpeg(&mut criterion);
}
