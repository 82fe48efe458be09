//! The exact-length engine on generated mazes. `benches/peers.py` runs it beside other solvers.

use std::time::Duration;

use criterion::Criterion;
use mazewise::exact::{self, Counting, Finish, Paths};
use mazewise::generate::{self, Kind};
use mazewise::{Answer, Cell, Direction, Grid, Mark, Maze, Options};

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200));
    let mut criterion = criterion
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let options = Options::default().time_limit(Duration::from_secs(120));
    for kind in kinds() {
        let mazes: Vec<Maze> = (0..10)
            .map(|seed| generate::maze(kind, 35, 35, 0, seed).unwrap())
            .collect();
        let longest = |maze| {
            exact::longest(maze, &options)
                .unwrap()
                .found()
                .unwrap()
                .path
                .steps()
        };
        let expected: Vec<u64> = mazes.iter().map(longest).collect();
        let mut group = criterion.benchmark_group(format!("ten 35x35 {kind:?}"));
        group.bench_function("longest", |timer| {
            timer.iter(|| assert!(mazes.iter().map(longest).eq(expected.iter().copied())))
        });
        for finish in [Finish::Anywhere, Finish::Start] {
            let longest = |maze| {
                let answer = Paths::new(maze).finish(finish).longest(&options).unwrap();
                assert!(!matches!(answer, Answer::Unknown { .. }));
                answer.found().map(|longest| longest.path.steps())
            };
            let expected: Vec<Option<u64>> = mazes.iter().map(longest).collect();
            group.bench_function(format!("longest, ending {finish:?}"), |timer| {
                timer.iter(|| assert!(mazes.iter().map(longest).eq(expected.iter().copied())))
            });
        }
        for (name, extra) in [("YES at the longest", 0), ("NO just above", 2)] {
            let is_right = |(maze, steps): (&Maze, &u64)| {
                exact::exists(maze, steps + extra, &options)
                    .unwrap()
                    .decided()
                    == Ok(extra == 0)
            };
            group.bench_function(name, |timer| {
                timer.iter(|| assert!(mazes.iter().zip(&expected).all(is_right)))
            });
        }
    }
    large_mazes();
    let hills = hills();
    let hike = || exact::longest(&hills, &options).unwrap().found().unwrap();
    let expected = hike();
    criterion.bench_function("longest in 141x141 corridors with arrows", |timer| {
        timer.iter(|| assert_eq!(hike(), expected))
    });
    let room = generate::maze(Kind::RandomWalls(0), 10, 10, 0, 0).unwrap();
    let loops = Paths::new(&room).finish(Finish::Start);
    criterion.bench_function("count the loops through the open 10x10", |timer| {
        let every_cell = Counting::default().steps(loops.steps_to_cover());
        let count = || loops.count(every_cell, &options).unwrap().found().unwrap();
        timer.iter(|| assert_eq!(count().to_string(), "467260456608"));
    });
    let open = generate::maze(Kind::RandomWalls(0), 13, 13, 0, 0).unwrap();
    criterion.bench_function("count the open 13x13", |timer| {
        let expected = "64528039343270018963357185158482118";
        timer.iter(|| assert_eq!(count(&open, Counting::default(), &options), expected));
    });
    let open = generate::maze(Kind::RandomWalls(0), 16, 16, 0, 0).unwrap();
    criterion.bench_function("count the open 16x16", |timer| {
        // OEIS A007764.
        let expected = "2266745568862672746374567396713098934866324885408319028";
        timer.iter(|| assert_eq!(count(&open, Counting::default(), &options), expected));
    });
    for (side, steps) in [(20, None), (24, None), (20, Some(60)), (28, Some(74))] {
        let mazes: Vec<Maze> = (0..3)
            .map(|seed| generate::maze(Kind::RandomWalls(20), side, side, 0, seed).unwrap())
            .collect();
        let mut name = format!("count three {side}x{side} with walls");
        let mut counting = Counting::default();
        if let Some(steps) = steps {
            name += &format!(", {steps} steps");
            counting = counting.steps(steps);
        }
        let counts = || mazes.iter().map(|maze| count(maze, counting, &options));
        criterion.bench_function(&name, |timer| {
            let expected: Vec<String> = counts().collect();
            timer.iter(|| assert!(counts().eq(expected.iter().cloned())));
        });
    }
}

/// Prints how near `longest` comes in five seconds, on mazes that it may not settle. This is no
/// timing, so it runs only when no filter is given, or `large`.
fn large_mazes() {
    let mut filters = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'));
    if filters.next().is_some_and(|filter| filter != "large") {
        return;
    }
    let options = Options::default().time_limit(Duration::from_secs(5));
    let options = options.threads(1);
    for side in [65, 129, 257] {
        for kind in kinds() {
            let maze = generate::maze(kind, side, side, 0, 1).unwrap();
            let (steps, bound) = match exact::longest(&maze, &options).unwrap() {
                Answer::Found(longest) => (longest.path.steps(), longest.upper_bound),
                Answer::Unknown {
                    best: Some(best), ..
                } => (best.path.steps(), best.upper_bound),
                _ => panic!("a generated maze has a path"),
            };
            let gap = 100.0 * (bound - steps) as f64 / bound as f64;
            println!("longest in {side}x{side} {kind:?}: {steps} of at most {bound}, {gap:.2} %");
        }
    }
}

fn kinds() -> impl Iterator<Item = Kind> {
    let random = [10, 20, 30].map(Kind::RandomWalls);
    random.into_iter().chain([Kind::Rooms, Kind::Loops])
}

fn count(maze: &Maze, counting: Counting, options: &Options) -> String {
    let answer = exact::count(maze, counting, options).unwrap();
    answer.found().unwrap().to_string()
}

/// Corridors between six by six junctions, with an arrow in each that leads down.
fn hills() -> Maze {
    const SIDE: usize = 141;
    const BLOCK: usize = 28;
    let is_floor = |cell: Cell| cell.row.is_multiple_of(BLOCK) || cell.column.is_multiple_of(BLOCK);
    let grid = Grid::from_fn(SIDE, SIDE, is_floor).unwrap();
    let exit = Cell::new(SIDE - 1, SIDE - 1);
    let mut maze = Maze::new(grid.clone(), Cell::new(0, 0)).unwrap();
    maze = maze.with(exit, Mark::Exit).unwrap();
    let is_junction =
        |cell: &Cell| cell.row.is_multiple_of(BLOCK) && cell.column.is_multiple_of(BLOCK);
    for junction in grid.cells().filter(is_junction) {
        if let Some(below) = grid.step(junction, Direction::Down) {
            maze = maze.with(below, Mark::Arrow(Direction::Down)).unwrap();
        }
    }
    maze
}
