//! The exact-length engine on generated mazes. `benches/peers.py` runs it beside other solvers.

use std::time::Duration;

use criterion::Criterion;
use mazewise::exact::{self, Counting};
use mazewise::generate::{self, Kind};
use mazewise::{Maze, Options};

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200));
    let mut criterion = criterion
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let options = Options::default().time_limit(Duration::from_secs(120));
    for kind in [10, 20, 30]
        .map(Kind::RandomWalls)
        .into_iter()
        .chain([Kind::Rooms, Kind::Loops])
    {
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
    let open = generate::maze(Kind::RandomWalls(0), 13, 13, 0, 0).unwrap();
    criterion.bench_function("count the open 13x13", |timer| {
        let count = || {
            exact::count(&open, Counting::default(), &options)
                .unwrap()
                .found()
                .unwrap()
        };
        timer.iter(|| assert_eq!(count().to_string(), "64528039343270018963357185158482118"));
    });
}
