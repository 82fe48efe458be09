//! Each bound and technique alone against brute force; and beyond its reach, against each other and
//! under symmetry.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Counting;
use super::reduce::bounds;
use super::reduce::graph::Graph;
use super::reduce::region::Region;
use super::schedule::findings::{Findings, Goal, LengthStatus};
use super::techniques::bitboard::{self, Attempt};
use super::techniques::branch::Aim;
use super::techniques::dense::{Field, Visiting};
use super::techniques::matching::{Gadgets, Matching, Solving, Tree, Use};
use super::techniques::roster::{self, Method};
use crate::budget::Budget;
use crate::cpu::on_every_back_end;
use crate::generate::{Kind, walls::lay_out};
use crate::random::Random;
use crate::testing::{
    all_mazes, any_cell, any_grid, distances, path_counts, small_maze, with_ends,
};
use crate::{Answer, Cell, Direction, GaveUp, Grid, Mark, Maze, Options, Reason, verify};

const COMPLETE: [Method; 4] = [
    Method::Backtrack,
    Method::Sweep,
    Method::Branch(Aim::Highest),
    Method::Branch(Aim::Better),
];

fn exit(maze: &Maze) -> Cell {
    maze.exits().next().unwrap()
}

/// `MAZEWISE_ROUNDS=50 cargo test` makes the seeded tests fifty times as long.
fn seeds(count: u64) -> impl Iterator<Item = Random> {
    (0..count * std::env::var("MAZEWISE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap()))
        .map(Random::new)
}

fn small_mazes(count: u64) -> impl Iterator<Item = Maze> {
    all_mazes(3, 3)
        .chain(all_mazes(2, 4))
        .chain(seeds(count).map(|mut random| small_maze(&mut random)))
}

/// `None` if there is no way out, or nothing to it.
fn graph_for(maze: &Maze, most_steps: u64) -> Option<Graph> {
    distances(maze.grid(), maze.start())
        .get(&exit(maze))
        .filter(|&&steps| steps > 0 && steps <= most_steps)?;
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    let region = Region::new(
        maze.grid(),
        maze.start(),
        exit(maze),
        most_steps,
        &mut budget.meter(),
    )
    .unwrap();
    Graph::new(region, &mut budget.meter()).ok()
}

fn alone(graph: &Graph, goal: Goal, method: Method, most_ticks: u64) -> Findings {
    let ending = roster::run(
        graph,
        goal,
        &[method],
        most_ticks,
        &Budget::new(&Options::unlimited()),
    )
    .unwrap();
    assert_ne!(ending.gave_up, Some(GaveUp::Defect));
    ending.findings
}

fn possible(findings: &Findings) -> Vec<u64> {
    findings
        .statuses()
        .filter(|&(_, status)| status == LengthStatus::Possible)
        .map(|(steps, _)| steps.into())
        .collect()
}

fn check_reason(maze: &Maze, counts: &BTreeMap<u64, u64>, reason: &Reason) {
    let shortest = counts.keys().next().copied();
    let longest = counts.keys().last().copied();
    let holds = match reason {
        Reason::Unreachable { .. } => counts.is_empty(),
        Reason::TooShort {
            shortest: claimed, ..
        } => shortest == Some(*claimed),
        Reason::Parity { steps } => counts.keys().all(|length| length % 2 != steps % 2),
        Reason::TooFewCells { cells, .. } => {
            distances(maze.grid(), maze.start()).len() as u64 == *cells
        }
        Reason::Bottleneck { cells, .. } => longest < Some(*cells),
        Reason::ColourCount {
            steps,
            needed,
            usable,
            ..
        } => longest < Some(*steps) && needed > usable,
        Reason::TooLong {
            bound, attained, ..
        } => longest == Some(*bound) || !attained && longest < Some(*bound),
        Reason::Period {
            shortest, period, ..
        } => counts
            .keys()
            .all(|length| (length - shortest) % period == 0),
        Reason::Gap { nearby, .. } => counts
            .range(nearby[0]..=nearby[nearby.len() - 1])
            .map(|(steps, _)| steps)
            .eq(nearby),
        // Mazes this small always get a plainer reason.
        _ => false,
    };
    assert!(holds, "{reason} in {maze:?}");
}

#[test]
fn every_question_is_answered_like_brute_force() {
    let options = Options::unlimited();
    for maze in small_mazes(150) {
        let counts = path_counts(&maze);
        let count = |counting| {
            super::count(&maze, counting, &options)
                .unwrap()
                .found()
                .map_or(0, |count| count.to_u128().unwrap() as u64)
        };
        for steps in 0..=maze.grid().floor_count() + 1 {
            let expected = counts.get(&steps).copied().unwrap_or(0);
            let answer = super::path(&maze, steps, &options).unwrap();
            answer
                .reason()
                .inspect(|reason| check_reason(&maze, &counts, reason));
            assert_eq!(
                (answer.reason().is_some(), answer.found().is_some()),
                (expected == 0, expected > 0),
                "{maze:?} {steps}"
            );
            assert_eq!(
                super::exists(&maze, steps, &options).unwrap().decided(),
                Ok(expected > 0),
                "{maze:?} {steps}"
            );
            let counting = Counting::default().steps(steps);
            assert_eq!(
                [counting, counting.at_most(3)].map(count),
                [expected, expected.min(3)],
                "{maze:?} {steps}"
            );
        }
        let total: u64 = counts.values().sum();
        assert_eq!(
            [Counting::default(), Counting::default().at_most(9)].map(count),
            [total, total.min(9)],
            "{maze:?}"
        );
        let longest = super::longest(&maze, &options).unwrap().found();
        assert_eq!(
            longest.map(|longest| longest.path.steps()),
            counts.keys().last().copied(),
            "{maze:?}"
        );
        let lengths = super::lengths(&maze, &options).unwrap().found();
        assert!(
            lengths
                .iter()
                .flat_map(|lengths| lengths.possible())
                .eq(counts.keys().copied()),
            "{maze:?}"
        );
    }
}

#[test]
fn the_bounds_and_the_bitboard_refute_no_length_that_exists() {
    for maze in small_mazes(1000) {
        let counts = path_counts(&maze);
        for steps in 1..=maze.grid().floor_count() {
            match bitboard::search_within(maze.grid(), maze.start(), exit(&maze), steps, u32::MAX) {
                Attempt::Found(path) => assert!(super::is_sound(&maze, &path, steps)),
                Attempt::NoPath => assert!(!counts.contains_key(&steps), "{maze:?} {steps}"),
                Attempt::Undecided => {}
            }
            let Some(graph) = graph_for(&maze, steps).filter(|_| counts.contains_key(&steps))
            else {
                continue;
            };
            assert_eq!(
                bounds::too_few_cells(&graph.region, steps),
                None,
                "{maze:?}"
            );
            assert!(
                steps as u32 <= bounds::colour_ceiling(&graph.region),
                "{maze:?} {steps}"
            );
            assert!(
                (steps as u32 - graph.region.shortest()).is_multiple_of(bounds::period(&graph)),
                "{maze:?} {steps}"
            );
        }
    }
}

#[test]
fn each_technique_alone_agrees_with_brute_force() {
    for maze in small_mazes(300) {
        let (Some(graph), counts) = (graph_for(&maze, u64::MAX), path_counts(&maze)) else {
            continue;
        };
        let walked = alone(&graph, Goal::Lengths, Method::Walker, 20_000);
        assert!(
            possible(&walked)
                .iter()
                .all(|steps| counts.contains_key(steps)),
            "{maze:?}"
        );
        assert!(super::is_sound(
            &maze,
            &graph.path(&walked.longest),
            walked.longest.steps.into()
        ));
        for method in COMPLETE {
            let longest = alone(&graph, Goal::Longest, method, u64::MAX);
            assert!(
                super::is_sound(
                    &maze,
                    &graph.path(&longest.longest),
                    *counts.keys().last().unwrap()
                ),
                "{maze:?}"
            );
            assert_eq!(longest.open(), None, "{maze:?}");
            for steps in (graph.region.shortest()..graph.region.len() as u32).step_by(2) {
                let expected = counts.get(&steps.into()).copied().unwrap_or(0);
                let found = alone(&graph, Goal::Exactly(steps), method, u64::MAX);
                assert_eq!(
                    (found.open(), found.witness.is_some()),
                    (None, expected > 0),
                    "{maze:?} {steps}"
                );
                assert!(found.witness.is_none_or(|trail| super::is_sound(
                    &maze,
                    &graph.path(&trail),
                    steps.into()
                )));
                if counts
                    .range(u64::from(steps)..)
                    .map(|(_, paths)| paths)
                    .sum::<u64>()
                    < 100
                {
                    let counted = alone(
                        &graph,
                        Goal::Count {
                            steps: Some(steps),
                            at_most: Some(1000),
                        },
                        method,
                        u64::MAX,
                    );
                    assert_eq!(
                        (counted.open(), counted.count.unwrap_or_default()),
                        (None, expected.into()),
                        "{maze:?} {steps}"
                    );
                }
            }
        }
        for method in [Method::Backtrack, Method::Sweep] {
            assert!(
                possible(&alone(&graph, Goal::Lengths, method, u64::MAX))
                    .iter()
                    .eq(counts.keys()),
                "{maze:?}"
            );
            let counted = alone(
                &graph,
                Goal::Count {
                    steps: None,
                    at_most: None,
                },
                method,
                u64::MAX,
            );
            assert_eq!(
                counted.count,
                Some(counts.values().sum::<u64>().into()),
                "{maze:?}"
            );
        }
    }
}

fn medium_maze(random: &mut Random) -> Maze {
    let rows = random.between(6, 9);
    let columns = random.between(6, 22);
    let grid = if random.one_in(3) {
        lay_out(Kind::Loops, 2 * rows + 1, columns + 8, random)
    } else {
        any_grid(random, rows, columns)
    };
    with_ends(random, grid)
}

#[test]
fn the_matching_proves_its_bound_after_any_decisions() {
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    for mut random in seeds(300) {
        let Some(graph) = graph_for(&medium_maze(&mut random), u64::MAX) else {
            continue;
        };
        let gadgets = Gadgets::new(&graph);
        let mut matching = Matching::new(&graph, &gadgets);
        let mut tree = Tree::new(gadgets.nodes());
        for _ in 0..30 {
            let solving = matching
                .solve(0, &mut tree, u64::MAX, &mut budget.meter())
                .unwrap();
            assert!(matching.is_proved());
            if solving != Solving::Optimal {
                break;
            }
            let cover = matching.cover();
            let mut steps = 0;
            for (edge, &is_used) in (0..).zip(&cover) {
                assert_ne!(
                    matching.use_of(edge),
                    if is_used { Use::Banned } else { Use::Forced }
                );
                steps += i64::from(is_used) * i64::from(graph.edge(edge).steps);
            }
            assert_eq!(steps, matching.most_steps());
            for vertex in 0..graph.vertices.len() as u32 {
                let degree = graph
                    .around(vertex)
                    .filter(|&(edge, _)| cover[edge as usize])
                    .count();
                assert!(if graph.is_terminal(vertex) {
                    degree == 1
                } else {
                    degree == 0 || degree == 2
                });
            }
            let edge = random.below(cover.len()) as u32;
            if matching.use_of(edge) == Use::Free {
                matching.decide(edge, random.pick(&[Use::Forced, Use::Banned]));
            }
        }
    }
}

/// The maze mirrored, with rows for columns, and with its ends swapped.
fn turned(maze: &Maze) -> Maze {
    let old = maze.grid();
    let last = maze.grid().rows() - 1;
    let new_place = |cell: Cell| Cell::new(cell.column, last - cell.row);
    let mut grid = Grid::from_fn(old.columns(), old.rows(), |cell| {
        old.is_floor(Cell::new(last - cell.column, cell.row))
    })
    .unwrap();
    for (cell, side) in old
        .cells()
        .flat_map(|cell| (0..4).map(move |side| (cell, side)))
    {
        if old.is_floor(cell.neighbour(Direction::ALL[side]))
            && old.step(cell, Direction::ALL[side]).is_none()
        {
            grid.add_thin_wall(new_place(cell), Direction::ALL[(side + 1) % 4]);
        }
    }
    Maze::new(grid, new_place(exit(maze)))
        .unwrap()
        .with(new_place(maze.start()), Mark::Exit)
        .unwrap()
}

fn mirrored(maze: &Maze) -> Option<Maze> {
    let old = Some(maze.grid()).filter(|grid| !grid.has_thin_walls())?;
    let flip = |cell: Cell| Cell::new(cell.row, old.columns() - 1 - cell.column);
    let grid = Grid::from_fn(old.rows(), old.columns(), |cell| old.is_floor(flip(cell))).ok()?;
    Maze::new(grid, flip(maze.start()))
        .ok()?
        .with(flip(exit(maze)), Mark::Exit)
        .ok()
}

#[test]
fn beyond_brute_force_the_techniques_agree_under_symmetry() {
    for mut random in seeds(60) {
        let maze = medium_maze(&mut random);
        let Some(graph) = graph_for(&maze, u64::MAX) else {
            continue;
        };
        let lengths = possible(&alone(&graph, Goal::Lengths, Method::Sweep, u64::MAX));
        let count = alone(
            &graph,
            Goal::Count {
                steps: None,
                at_most: None,
            },
            Method::Sweep,
            u64::MAX,
        )
        .count
        .unwrap();
        for (other, threads) in [turned(&maze)]
            .into_iter()
            .chain(mirrored(&maze))
            .zip([1, 3])
        {
            let graph = graph_for(&other, u64::MAX).unwrap();
            let options = Options::unlimited().threads(threads);
            for aim in [Aim::Highest, Aim::Better] {
                let found = alone(&graph, Goal::Longest, Method::Branch(aim), 3_000_000);
                assert!(
                    (found.longest.steps..=found.ceiling())
                        .contains(&(*lengths.last().unwrap() as u32)),
                    "{other:?}"
                );
            }
            assert!(
                super::lengths(&other, &options)
                    .unwrap()
                    .found()
                    .unwrap()
                    .possible()
                    .eq(lengths.iter().copied()),
                "{other:?}"
            );
            assert_eq!(
                super::count(&other, Counting::default(), &options)
                    .unwrap()
                    .found()
                    .unwrap()
                    .to_string(),
                count.to_string()
            );
            let steps = lengths[0] + 2 * random.below(graph.region.len() / 2) as u64;
            assert_eq!(
                super::exists(&other, steps, &options).unwrap().decided(),
                Ok(lengths.contains(&steps)),
                "{other:?} {steps}"
            );
        }
    }
}

#[test]
fn the_dense_count_agrees_with_the_sweep() {
    let options = Options::unlimited();
    let mut compared = 0;
    for mut random in seeds(150) {
        let columns = random.between(4, 7);
        let rows = columns + random.pick(&[0, 1, 2, 9, 50]);
        let mut grid = lay_out(
            Kind::RandomWalls(random.pick(&[0, 3])),
            rows,
            columns,
            &mut random,
        );
        grid.add_thin_wall(any_cell(&mut random, &grid), random.pick(&Direction::ALL));
        let [start, end] = [0, rows - 1].map(|row| Cell::new(row, random.below(columns)));
        let Ok(maze) = Maze::new(grid, start).and_then(|maze| maze.with(end, Mark::Exit)) else {
            continue;
        };
        let Some(graph) = graph_for(
            &if random.one_in(2) {
                turned(&maze)
            } else {
                maze
            },
            u64::MAX,
        ) else {
            continue;
        };
        for (steps, visiting) in [
            (None, Visiting::AnyCells),
            (Some(graph.region.len() as u32 - 1), Visiting::EveryCell),
        ] {
            let Some(field) = Field::of(&graph.region, visiting) else {
                continue;
            };
            let expected = alone(
                &graph,
                Goal::Count {
                    steps,
                    at_most: None,
                },
                Method::Sweep,
                u64::MAX,
            )
            .count;
            let expected = Ok(expected.unwrap_or_default());
            on_every_back_end(|| {
                assert_eq!(field.count(&mut Budget::new(&options).meter()), expected)
            });
            compared += 1;
        }
    }
    assert!(compared > 150);
}

fn open_square(side: usize) -> Maze {
    let grid = Grid::from_fn(side, side, |_| true).unwrap();
    Maze::new(grid, Cell::new(0, 0))
        .unwrap()
        .with(Cell::new(side - 1, side - 1), Mark::Exit)
        .unwrap()
}

#[test]
fn corner_to_corner_counts_are_the_published_ones() {
    let count = |side, counting| {
        super::count(&open_square(side), counting, &Options::unlimited())
            .unwrap()
            .found()
            .unwrap()
            .to_string()
    };
    // OEIS A007764.
    for (side, paths) in [
        (1, "1"),
        (3, "12"),
        (5, "8512"),
        (8, "789360053252"),
        (10, "41044208702632496804"),
    ] {
        on_every_back_end(|| assert_eq!(count(side, Counting::default()), paths));
    }
    // OEIS A001184.
    for (side, paths) in [(3, "2"), (5, "104"), (7, "111712"), (9, "2688307514")] {
        let every_cell = Counting::default().steps((side * side) as u64 - 1);
        on_every_back_end(|| assert_eq!(count(side, every_cell), paths));
    }
    assert_eq!(
        count(31, Counting::default().steps(60)),
        "118264581564861424"
    );
    assert_eq!(count(31, Counting::default().steps(960).at_most(3)), "3");
}

#[test]
fn a_cancelled_search_gives_what_it_has() {
    let maze = crate::generate::maze(Kind::RandomWalls(20), 90, 90, 0, 1).unwrap();
    let flag = Arc::new(AtomicBool::new(false));
    let options = Options::unlimited()
        .cancel_on(Arc::clone(&flag))
        .on_progress(move |progress| {
            flag.store(
                progress.best > Some(2000),
                std::sync::atomic::Ordering::Relaxed,
            );
        });
    let Answer::Unknown {
        cause: GaveUp::Cancelled,
        best: Some(best),
    } = super::longest(&maze, &options).unwrap()
    else {
        panic!()
    };
    assert!(
        verify::self_avoiding(&maze, &best.path).is_ok()
            && (2001..best.upper_bound).contains(&best.path.steps())
    );
}
