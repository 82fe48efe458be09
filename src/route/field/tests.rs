//! Fields, and all else that a router answers without its usual kernel, against plain searches.

use pathfinding::prelude::dijkstra_all;

use crate::random::Random;
use crate::route::game::tests::{PlainGame, UNITS, any_level, any_turns, assert_same};
use crate::route::window::path_nearby;
use crate::route::{Corners, Holding, Router, Rules, Spreading};
use crate::testing::{any_cell, any_grid};
use crate::verify::Board;
use crate::{Cell, Costs, Direction, GaveUp, Grid, Mark, Maze, MazeError, Options};

fn router(maze: &Maze, rules: Rules) -> Router {
    let (grid, costs) = (maze.grid().clone(), maze.costs().cloned());
    Router::with_rules(grid, costs, maze.marks(), rules, Some(Holding::ALL)).unwrap()
}

fn plain_cost(game: &PlainGame, from: Cell) -> impl Fn(Cell) -> Option<f64> {
    let next = |&(cell, heading): &_| {
        let moves = game.turning(cell, heading).into_iter();
        moves.map(|(to, heading, cost)| ((to, heading), (cost * UNITS).round() as u64))
    };
    let all = dijkstra_all(&(from, game.first_heading()), next);
    move |to| {
        let there = all.iter().filter(|((cell, _), _)| *cell == to);
        let units = there.map(|(_, &(_, units))| units).min();
        Some(if to == from { 0 } else { units? } as f64 / UNITS)
    }
}

#[test]
fn a_field_has_the_costs_of_plain_search_either_way() {
    let options = &Options::default();
    for seed in 0..500 {
        let random = &mut Random::new(seed);
        let Some(level) = any_level(random) else {
            continue;
        };
        let &(ref maze, rules) = &level;
        let (router, game) = (router(maze, rules), PlainGame::new(maze, rules));
        let floor: Vec<Cell> = maze.grid().floor_cells().collect();
        let ends = [random.pick(&floor), random.pick(&floor)];
        let from_ends = ends.map(|end| plain_cost(&game, end));
        let within = random.pick(&[f64::INFINITY, 0.0, 3.005]);
        let [away, toward] = [false, true].map(|toward| {
            let spreading = Spreading::default().toward(toward).within(within);
            router.field(&ends, spreading, options).unwrap()
        });
        let least = |costs: [Option<f64>; 2]| {
            let least = costs.into_iter().flatten().reduce(f64::min);
            least.filter(|&cost| cost <= within + 1e-9)
        };
        for &cell in &floor {
            let onward = from_ends.each_ref().map(|cost| cost(cell));
            assert_same(away.cost(cell), least(onward), &level);
            assert_same(router.cost(ends[0], cell), onward[0], &level);
            let back = ends.map(plain_cost(&game, cell));
            assert_same(toward.cost(cell), least(back), &level);
        }
        assert_eq!(
            away.reached().count(),
            away.into_vec()
                .iter()
                .filter(|cost| cost.is_finite())
                .count()
        );
    }
}

/// A maze of some size, with costs of any spread and perhaps a few arrows.
fn terrain(random: &mut Random) -> (Maze, Rules) {
    let grid = loop {
        let (rows, columns) = (random.between(30, 50), random.between(30, 70));
        let grid = any_grid(random, rows, columns);
        if grid.floor_count() > 0 {
            break grid;
        }
    };
    let floor: Vec<Cell> = grid.floor_cells().collect();
    let mut maze = Maze::new(grid, floor[0]).unwrap();
    let spreads = [
        &[1.0][..],
        &[1.0, 2.0, 9.0],
        &[0.7, 1.3, 300.0],
        &[1e-20, 1.0, 2.5, 1e9],
    ];
    let spread = random.pick(&spreads);
    if spread.len() > 1 {
        let costs = Costs::from_fn(maze.grid(), |_| random.pick(spread)).unwrap();
        maze = maze.with_costs(costs);
    }
    for _ in 0..random.pick(&[0, 20]) {
        let arrow = Mark::Arrow(random.pick(&Direction::ALL));
        maze = maze.with(random.pick(&floor), arrow).unwrap();
    }
    let rules = Rules::default()
        .diagonal(random.one_in(2))
        .diagonal_cost(random.pick(&[0.5, 1.5]))
        .corners(random.pick(&[Corners::Never, Corners::Squeeze]));
    (maze, any_turns(random, rules))
}

fn assert_near(found: f64, expected: f64, seed: u64) {
    let is_near = found == expected || (found - expected).abs() <= 1e-9 * expected.min(found);
    assert!(is_near, "{found} for {expected}, seed {seed}");
}

#[test]
fn a_window_changes_no_answer() {
    let options = &Options::default();
    let mut settled = 0;
    for seed in 0..80 {
        let random = &mut Random::new(seed);
        let (maze, rules) = terrain(random);
        let (router, grid) = (router(&maze, rules), maze.grid());
        let from = grid.floor_nearest_to(any_cell(random, grid)).unwrap();
        let spreading = Spreading::default().toward(random.one_in(2));
        let field = |spreading| router.field(&[from], spreading, options).unwrap();
        let mut expected = field(spreading).into_vec();
        expected
            .iter_mut()
            .filter(|cost| **cost > 4.0)
            .for_each(|cost| *cost = f64::INFINITY);
        assert_eq!(field(spreading.within(4.0)).into_vec(), expected, "{seed}");

        let (board, away) = (Board::of(&maze, rules), field(Spreading::default()));
        for to in grid.floor_cells().filter(|to| to.manhattan(from) == 3) {
            if let Some(path) = path_nearby(&board, from, to, |cells| cells < 900) {
                assert_eq!(board.leg(from, to, &path), Ok(()));
                assert_near(path.cost(), away.cost(to).unwrap(), seed);
                settled += 1;
            }
        }
    }
    assert!(settled > 100, "{settled}");
}

#[test]
fn a_batch_with_shared_ends_gets_the_costs_of_single_queries() {
    for seed in 0..25 {
        let random = &mut Random::new(seed);
        let (maze, rules) = terrain(random);
        let (router, grid) = (router(&maze, rules), maze.grid());
        let hub = grid.floor_nearest_to(any_cell(random, grid)).unwrap();
        let pair = |index| match (index % 9, any_cell(random, grid)) {
            (0, other) => (other, Cell::new(other.row, 0)),
            (1..5, other) => (hub, other),
            (_, other) => (other, hub),
        };
        let pairs: Vec<_> = (0..2700).map(pair).collect();
        let budget = Options::unlimited();
        let shared = router.by_fields(
            &pairs,
            0.5,
            &crate::budget::Budget::new(&budget),
            |_, _, _| (),
        );
        assert!(!shared.is_empty(), "{seed}");
        let costs = router.costs(&pairs, &budget).unwrap();
        for (&(from, to), cost) in pairs.iter().zip(costs).take(30) {
            assert_near(cost, router.cost(from, to).unwrap_or(f64::INFINITY), seed);
        }
    }
}

#[test]
fn a_flow_leads_every_cell_home_at_the_cost_of_its_field() {
    let options = &Options::default();
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let level = match seed % 10 {
            0 => Some(terrain(random)),
            _ => any_level(random),
        };
        let Some((maze, rules)) = level else { continue };
        let home = [maze.start()];
        if rules.right_angle().is_some() {
            let refusal = router(&maze, rules).flow(&home, options);
            assert_eq!(refusal, Err(MazeError::FlowWithTurns));
            continue;
        }
        let (router, grid) = (router(&maze, rules), maze.grid());
        let field = router.field(&home, Spreading::default().toward(true), options);
        let (field, board) = (field.unwrap(), Board::of(&maze, rules));
        let flow = router.flow(&home, options).unwrap().found().unwrap();
        let next = |cell: Cell| flow[cell.row * grid.columns() + cell.column];
        for cell in grid.cells() {
            let Some(cost) = field.cost(cell).filter(|_| cell != home[0]) else {
                assert_eq!(next(cell), cell);
                continue;
            };
            let step = board.cost_of_move(cell, next(cell)).unwrap();
            assert_near(step + field.cost(next(cell)).unwrap(), cost, seed);
            let way = std::iter::successors(Some(cell), |&cell| Some(next(cell)));
            assert!(way.take(flow.len()).any(|cell| cell == home[0]), "{seed}");
        }
    }
}

#[test]
fn a_limited_field_needs_no_memory_for_the_grid() {
    let grid = Grid::from_fn(600, 600, |_| true).unwrap();
    let costs = Costs::from_fn(&grid, |cell| (1 + cell.column % 3) as f64).unwrap();
    let router = Router::with_rules(grid, Some(costs), [], Rules::default(), None).unwrap();
    let (middle, small) = (
        [Cell::new(300, 300)],
        Options::default().memory_limit(64 << 10),
    );
    let near = router.field(&middle, Spreading::default().within(2.0), &small);
    assert_eq!(near.unwrap().reached().count(), 6);
    let whole = router.field(&middle, Spreading::default(), &small);
    assert_eq!(whole.err(), Some(GaveUp::MemoryLimit));
}
