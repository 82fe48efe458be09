//! Each bound and technique alone against brute force; and beyond its reach, against each other and
//! under symmetry.

mod courses;
mod glance;
mod large;
mod listing;
mod longest;
mod small;
mod sweeps;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use num_bigint::BigUint;

use super::question::{Posed, ask};
use super::reduce::bounds;
use super::reduce::course::Course;
use super::reduce::faces::Faces;
use super::reduce::graph::CorridorGraph;
use super::reduce::period::period;
use super::reduce::region::Region;
use super::reduce::trail::Trail;
use super::schedule::findings::{Findings, LengthStatus, SearchGoal};
use super::techniques::assembly::whole::WholeAssembly;
use super::techniques::bitboard::{self, Attempt};
use super::techniques::branch::Pursuit;
use super::techniques::dense::{UprightRegion, Visiting};
use super::techniques::matching::{Gadgets, Matching, Niche, Solving, TollKeeper, Tree, Use};
use super::techniques::roster::{self, Method};
use super::{Counting, Finish};
use crate::budget::Budget;
use crate::cpu::on_every_back_end;
use crate::generate::{Kind, walls::lay_out};
use crate::random::Random;
use crate::testing::{
    all_mazes, any_cell, any_grid, distances, neighbours, path_counts, small_maze, with_ends,
};
use crate::{
    Answer, Cell, Direction, GaveUp, Grid, Mark, Maze, Options, Path, Reason, exact, verify,
};

/// Each of these alone settles the longest path, a length, and the paths of a length.
const COMPLETE: [Method; 3] = [
    Method::Backtrack,
    Method::Sweep,
    Method::Branch(Pursuit::Listing),
];
/// Each of these alone finds the longest path, and refutes the lengths beyond it.
const BOUNDING: [Method; 3] = [
    Method::Branch(Pursuit::Highest),
    Method::Branch(Pursuit::Better),
    Method::Assembly,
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
fn graph_for(maze: &Maze, most_steps: u64) -> Option<CorridorGraph> {
    distances(maze.grid(), maze.start())
        .get(&exit(maze))
        .filter(|&&steps| steps > 0 && steps <= most_steps)?;
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    let region = Region::new(
        maze.grid(),
        &Course::new(maze, Finish::Exit).unwrap(),
        most_steps,
        &mut budget.meter(),
    )
    .unwrap();
    CorridorGraph::new(region, &mut budget.meter()).ok()
}

fn is_sound(maze: &Maze, path: &Path, steps: u64) -> bool {
    path.steps() == steps && verify::self_avoiding_to(maze, Default::default(), path).is_ok()
}

fn alone(graph: &CorridorGraph, goal: SearchGoal, method: Method, most_ticks: u64) -> Findings {
    together(graph, goal, &[method], most_ticks)
}

fn count_alone(
    graph: &CorridorGraph,
    steps: Option<u32>,
    at_most: Option<u64>,
    method: Method,
) -> BigUint {
    let findings = alone(
        graph,
        SearchGoal::Count { steps, at_most },
        method,
        u64::MAX,
    );
    assert_eq!(findings.open(), None);
    findings.count.unwrap_or_default()
}

fn together(
    graph: &CorridorGraph,
    goal: SearchGoal,
    methods: &[Method],
    most_ticks: u64,
) -> Findings {
    let ending = roster::run(
        graph,
        goal,
        methods,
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

fn open_square(side: usize) -> Maze {
    let grid = Grid::from_fn(side, side, |_| true).unwrap();
    Maze::new(grid, Cell::new(0, 0))
        .unwrap()
        .with(Cell::new(side - 1, side - 1), Mark::Exit)
        .unwrap()
}

/// Runs each technique that only bounds, alone, on a graph whose paths have these `lengths`.
fn check_bounding(
    graph: &CorridorGraph,
    lengths: &[u64],
    is_sound: impl Fn(&Trail) -> bool,
    case: &str,
) {
    let longest = lengths.last().map_or(0, |&steps| steps as u32);
    let is_true = |(steps, status): (u32, _)| match status {
        LengthStatus::Open => steps < longest,
        known => (known == LengthStatus::Possible) == lengths.contains(&steps.into()),
    };
    for method in BOUNDING {
        if method == Method::Assembly && !WholeAssembly::suits(graph) {
            continue;
        }
        for goal in [SearchGoal::Longest, SearchGoal::Lengths] {
            let found = alone(graph, goal, method, u64::MAX);
            assert_eq!(found.longest.steps, longest, "{case}");
            assert!(longest == 0 || is_sound(&found.longest), "{case}");
            assert!(found.statuses().all(is_true), "{case}");
        }
        for steps in longest.saturating_sub(4).max(1)..=longest + 4 {
            let status = alone(graph, SearchGoal::Exactly(steps), method, u64::MAX).status(steps);
            assert!(is_true((steps, status)), "{steps} {case}");
        }
    }
    if TollKeeper::suit(graph) {
        let tolled = alone(graph, SearchGoal::Longest, Method::Tolls, u64::MAX);
        assert!(tolled.ceiling() >= longest, "{case}");
    }
    if graph.has_no_direction() {
        let mended = alone(graph, SearchGoal::Lengths, Method::Mender, 30_000);
        assert!(!mended.has_path() || is_sound(&mended.longest), "{case}");
        assert!(mended.ceiling() >= longest, "{case}");
    }
}
