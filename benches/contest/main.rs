//! Both contest problems, parsed and solved apart, beside textbook versions.

mod textbook;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use mazewise::generate::{self, Kind};
use mazewise::read::contest::{Case, Problem, Question, Reader};
use mazewise::route::{self, Rules};
use mazewise::{Cell, Grid, Options, exact};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

fn any_floor(grid: &Grid, random: &mut Pcg64Mcg) -> Cell {
    let cells: Vec<Cell> = grid.cells().filter(|&cell| grid.is_floor(cell)).collect();
    cells[random.next_u32() as usize % cells.len()]
}

fn solve_key(case: &Case) -> Option<u64> {
    route::steps(&case.maze, Rules::default(), &Options::default())
        .unwrap()
        .found()
}

fn solve_exact(case: &Case) -> bool {
    let Question::Exact { steps } = case.question else {
        unreachable!()
    };
    exact::exists(&case.maze, steps, &Options::default())
        .unwrap()
        .decided()
        .unwrap()
}

fn key_cases(random: &mut Pcg64Mcg) -> Vec<Case> {
    let kinds = [0, 10, 20, 30, 35]
        .map(Kind::RandomWalls)
        .into_iter()
        .cycle()
        .take(8)
        .chain([Kind::Perfect, Kind::Loops]);
    let cases = kinds.cycle().map(|kind| {
        let grid = generate::grid(kind, 100, 100, random.next_u64()).unwrap();
        let [start, key, exit] = [(); 3].map(|()| any_floor(&grid, random));
        Case::key(grid, start, key, exit).unwrap()
    });
    cases
        .filter(|case| solve_key(case).is_some())
        .take(200)
        .collect()
}

fn exact_cases(random: &mut Pcg64Mcg) -> Vec<Case> {
    let cases = [0, 5, 10, 20, 30].into_iter().cycle().filter_map(|walls| {
        let grid = generate::grid(Kind::RandomWalls(walls), 6, 6, random.next_u64()).unwrap();
        let [start, door] = [(); 2].map(|()| any_floor(&grid, random));
        Case::exact(grid, start, door, 1 + random.next_u64() % 49)
            .ok()
            .filter(|_| start != door)
    });
    cases.take(1000).collect()
}

/// Its parser and its solver.
type Textbook<T> = (fn(&str) -> Vec<textbook::Case>, fn(&textbook::Case) -> T);

fn compare<T: PartialEq + std::fmt::Debug>(
    criterion: &mut Criterion,
    (problem, cases): (Problem, Vec<Case>),
    solve: fn(&Case) -> T,
    (parse_plainly, solve_plainly): Textbook<T>,
) {
    let text = problem.file(&cases);
    let (plain_cases, answers) = (
        parse_plainly(&text),
        cases.iter().map(solve).collect::<Vec<_>>(),
    );
    let mut group = criterion.benchmark_group(format!("{problem:?} x{}", cases.len()));
    group.bench_function("parse/mazewise", |timer| {
        timer.iter(|| {
            assert!(
                Reader::new(black_box(text.as_bytes()))
                    .map(Result::unwrap)
                    .zip(&cases)
                    .all(|(read, case)| read == *case)
            )
        });
    });
    group.bench_function("parse/textbook", |timer| {
        timer.iter(|| assert_eq!(parse_plainly(black_box(&text)).len(), cases.len()))
    });
    group.bench_function("solve/mazewise", |timer| {
        timer.iter(|| assert_eq!(cases.iter().map(solve).collect::<Vec<_>>(), answers))
    });
    group.bench_function("solve/textbook", |timer| {
        timer.iter(|| {
            assert_eq!(
                plain_cases.iter().map(solve_plainly).collect::<Vec<_>>(),
                answers
            )
        });
    });
}

/// Climbs toward the slowest 6x6 case by changing one thing at a time, from many beginnings.
fn slowest_contest_case(random: &mut Pcg64Mcg) -> Case {
    let time = |case: &Case| {
        let once = |_| {
            let began = Instant::now();
            black_box(solve_exact(case));
            began.elapsed()
        };
        (0..3).map(once).min().unwrap()
    };
    let climb = |mut case: Case| {
        let mut longest = time(&case);
        for _ in 0..400 {
            let (mut grid, mut ends) = (
                case.maze.grid().clone(),
                [case.maze.start(), case.maze.exits().next().unwrap()],
            );
            let Question::Exact { mut steps } = case.question else {
                unreachable!()
            };
            let cell = Cell::new(
                random.next_u32() as usize % 6,
                random.next_u32() as usize % 6,
            );
            match random.next_u32() as usize % 5 {
                end @ (0 | 1) => ends[end] = cell,
                2 => {}
                _ => grid.set_floor(cell, !grid.is_floor(cell)),
            }
            steps = (steps + random.next_u64() % 7).saturating_sub(3);
            let changed = Case::exact(grid, ends[0], ends[1], steps)
                .ok()
                .map(|changed| (time(&changed), changed));
            if let Some(slower) = changed.filter(|(took, _)| *took > longest) {
                (longest, case) = slower;
            }
        }
        (longest, case)
    };
    let beginnings = exact_cases(&mut Pcg64Mcg::seed_from_u64(2));
    beginnings
        .into_iter()
        .map(climb)
        .max_by_key(|(took, _)| *took)
        .unwrap()
        .1
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    compare(
        &mut criterion,
        (Problem::Key, key_cases(random)),
        solve_key,
        (textbook::parse_key, textbook::solve_key),
    );
    compare(
        &mut criterion,
        (Problem::Exact, exact_cases(random)),
        solve_exact,
        (textbook::parse_exact, textbook::solve_exact),
    );

    let mut slowest = None;
    criterion.bench_function("slowest 6x6 case found", |timer| {
        let (case, expected) = slowest.get_or_insert_with(|| {
            let case = slowest_contest_case(random);
            println!("\n{case}");
            let expected = textbook::solve_exact(
                &textbook::parse_exact(&Problem::Exact.file(std::slice::from_ref(&case)))[0],
            );
            (case, expected)
        });
        timer.iter(|| assert_eq!(solve_exact(black_box(case)), *expected));
    });
}
