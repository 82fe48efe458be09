//! Making and solving puzzles. `benches/puzzle_peers.py` solves them beside CP-SAT.

use std::time::Duration;

use criterion::Criterion;
use mazewise::puzzle::{self, Generated, Kind, Puzzle, Uniqueness};
use mazewise::{Cell, Grid, Options};

const SEEDS: u64 = 5;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let options = Options::default().time_limit(Duration::from_secs(120));
    let solve = |puzzle: &Puzzle| puzzle::solve(puzzle, &options).found().unwrap();
    for kind in [Kind::Fill, Kind::Loop, Kind::Zip, Kind::Numbrix] {
        let make = |side| -> Vec<Generated> {
            let one = |seed| puzzle::generate(kind, side, side, seed, &options).unwrap();
            (0..SEEDS).map(one).collect()
        };
        let mut group = criterion.benchmark_group(format!("five of {kind}"));
        group.bench_function("make 9x9", |timer| {
            let expected = make(9);
            timer.iter(|| assert_eq!(make(9), expected));
        });
        let mut made = None;
        group.bench_function("solve 12x12", |timer| {
            let made = made.get_or_insert_with(|| make(12));
            let is_unique = |one: &Generated| solve(&one.puzzle).uniqueness == Uniqueness::Unique;
            timer.iter(|| assert!(made.iter().all(is_unique)));
        });
    }
    let open = Grid::from_fn(100, 100, |_| true).unwrap();
    let fill = Puzzle::fill(open.clone(), Cell::new(33, 50), None);
    for puzzle in [fill.unwrap(), Puzzle::closed_loop(open).unwrap()] {
        criterion.bench_function(&format!("the open 100x100 {}", puzzle.kind()), |timer| {
            timer.iter(|| assert!(matches!(solve(&puzzle).uniqueness, Uniqueness::Other(_))));
        });
    }
}
