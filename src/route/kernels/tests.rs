//! Every kernel, against Dijkstra's search on the moves as they are defined.

use proptest::prelude::*;

use super::leg::detours::Detours;
use super::leg::queue::Queue;
use super::*;
use crate::generate::{Kind, walls::lay_out};
use crate::model::Rules;
use crate::random::Random;
use crate::route::Router;
use crate::testing::{any_cell, any_grid, distances, grid_with_floor, repeatable};
use crate::{Costs, Direction, Letter};

const QUERIES: usize = 30;

fn some_grid(random: &mut Random) -> Grid {
    let longest = random.pick(&[4, 12, 30, 80]);
    let rows = 1 + random.below(longest);
    let columns = 1 + random.below(longest);
    if random.one_in(2) {
        return any_grid(random, rows, columns);
    }
    // Blocks of wall leave long lines of sight.
    let mut grid = Grid::from_fn(rows, columns, |_| true).unwrap();
    for _ in 0..random.below(longest) {
        let first = any_cell(random, &grid);
        let height = 1 + random.below(6);
        let width = 1 + random.below(6);
        for cell in Grid::solid(height, width).cells() {
            grid.set_floor(
                Cell::new(first.row + cell.row, first.column + cell.column),
                false,
            );
        }
    }
    grid
}

/// Returns the kernel that was tested.
fn compare(
    random: &mut Random,
    grid: &Grid,
    costs: Option<Costs>,
    marks: &[(Cell, Mark)],
    rules: Rules,
) -> Kernel {
    let board = Board::new(
        std::borrow::Cow::Borrowed(grid),
        costs,
        marks.to_vec(),
        rules,
    );
    let mut plain = Kernel::general(&board);
    let mut kernel = Kernel::new(&board);
    for query in 0..QUERIES {
        if query == QUERIES / 2 {
            let queries = random.pick(&[16, 50, 500, 20_000]);
            kernel
                .prepare(grid, queries, &Options::unlimited())
                .unwrap();
        }
        let from = any_cell(random, grid);
        let to = any_cell(random, grid);
        if !(grid.is_floor(from) && grid.is_floor(to)) {
            continue;
        }
        let expected = plain.cost(grid, from, to);
        let case = || format!("{from} to {to} under {rules:?} on {grid:?}");
        let path = Meter::unlimited(|meter| kernel.path(grid, from, to, meter));
        let is_sound = |path| board.leg(from, to, path).is_ok();
        assert!(path.iter().all(is_sound), "{}", case());
        for found in [kernel.cost(grid, from, to), path.map(|path| path.cost())] {
            let is_right = match (found, expected) {
                (Some(found), Some(expected)) => (found - expected).abs() <= 1e-10 * expected,
                _ => found == expected,
            };
            assert!(is_right, "{found:?} for {expected:?}: {}", case());
        }
    }
    kernel
}

fn any_rules(random: &mut Random) -> Rules {
    Rules::default()
        .diagonal(!random.one_in(3))
        .corners(random.pick(&[Corners::Never, Corners::Touch, Corners::Squeeze]))
        .diagonal_cost(random.pick(&[0.3, 1.0, 1.4, 2.0, 3.5]))
}

#[test]
fn diagonals_that_cut_no_corner() {
    let random = &mut Random::new(1);
    let mut by_corners = 0;
    let mut by_steps = 0;
    for _ in 0..1000 {
        let mut rules = Rules::default().diagonal(true);
        if random.one_in(2) {
            // With the last three, ways that differ can be all but equally long.
            let lengths = [1.0, 1.01, 1.5, 1.99, 2.0, 1.4, 1.0 + 3e-8, 1.5 - 3e-8];
            rules = rules.diagonal_cost(random.pick(&lengths));
        }
        let grid = some_grid(random);
        match compare(random, &grid, None, &[], rules) {
            Kernel::Corners(_) => by_corners += 1,
            Kernel::Steps(_) => by_steps += 1,
            _ => {}
        }
    }
    assert!(by_corners > 400 && by_steps > 50);
}

#[test]
fn landmarks_along_a_winding_strip_hide_no_way_on_an_island() {
    let is_wall = |Cell { row, column }| match column {
        ..1020 => column % 4 == 1 + 2 * row,
        _ => column == 1020 || (row, column) == (1, 1023),
    };
    // The square on the island keeps the diagonals.
    let grid = Grid::from_fn(2, 1024, |cell| !is_wall(cell)).unwrap();
    let router = Router::with_rules(grid, None, [], Rules::default().diagonal(true), None).unwrap();
    router.prepare_within(20_000, &Options::default()).unwrap();
    let island = Cell::new(1, 1021);
    let across = router.cost(Cell::new(0, 1023), island);
    assert_eq!(across, Some(1.0 + std::f64::consts::SQRT_2));
    assert_eq!(router.cost(Cell::new(0, 0), island), None);
}

#[test]
fn costs_of_every_spread() {
    let random = &mut Random::new(2);
    let mut by_rounding = 0;
    for _ in 0..1000 {
        let grid = some_grid(random);
        let unit = random.pick(&[1.0, 1.0, 0.1, 1e-200, 1e100]);
        let spread = random.pick(&[1, 2, 9, 200, 100_000]);
        let parts = random.pick(&[1, 997]);
        let least = random.pick(&[1.0, 1.0, 1e-4]);
        let cost = |_| match random.below(100) {
            0 => unit * 1e6,
            _ => unit * (least + random.below(spread * parts) as f64 / parts as f64),
        };
        let costs = Some(Costs::from_fn(&grid, cost).unwrap()).filter(|_| !random.one_in(8));
        let rules = any_rules(random);
        let kernel = compare(random, &grid, costs, &[], rules);
        by_rounding += usize::from(matches!(kernel, Kernel::Costs(_)));
    }
    assert!(by_rounding > 400);
}

#[test]
fn doors_arrows_and_portals() {
    let random = &mut Random::new(3);
    for _ in 0..200 {
        let grid = some_grid(random);
        let mark = match random.below(3) {
            0 => Mark::Door(Letter::nth(0)),
            1 => Mark::Arrow(random.pick(&Direction::ALL)),
            _ => Mark::Portal(0),
        };
        let cells = grid.floor_cells().filter(|_| random.one_in(10));
        let marks: Vec<_> = cells.map(|cell| (cell, mark)).collect();
        if marks.len() > 1 {
            let rules = any_rules(random);
            compare(random, &grid, None, &marks, rules);
        }
    }
}

#[test]
fn tables_keep_the_limits_and_the_answers() {
    let grid = Grid::from_fn(60, 60, |cell| cell.row % 4 != 1 || cell.column % 5 != 2).unwrap();
    let least = Kernel::bytes(&grid, Rules::default());
    let rules = Rules::default().diagonal(true);
    let router = Router::with_rules(grid, None, [], rules, None).unwrap();
    let from = Cell::new(0, 0);
    let to = Cell::new(59, 50);
    let expected = router.cost(from, to).unwrap();
    for limit in (0..22).map(|doublings| 1 << doublings) {
        let prepared = router.prepare_within(1000, &Options::default().memory_limit(limit));
        assert_eq!(
            prepared.err(),
            (limit < least).then_some(GaveUp::MemoryLimit)
        );
        assert!((router.cost(from, to).unwrap() - expected).abs() < 1e-9);
    }
    let late = Options::default().time_limit(std::time::Duration::ZERO);
    assert_eq!(router.prepare_within(1000, &late), Err(GaveUp::TimeLimit));
}

#[test]
fn less_memory_means_fewer_tables_and_the_same_distances() {
    let random = &mut Random::new(1);
    for kind in [Kind::Loops, Kind::RandomWalls(25)] {
        let grid = lay_out(kind, 101, 101, random);
        let from = grid.floor_nearest_to(Cell::new(50, 50)).unwrap();
        let floor: Vec<Cell> = grid.floor_cells().collect();
        let expected = distances(&grid, from);
        let least = Detours::bytes(&grid);
        let prepared_in = |limit| {
            let mut kernel = Kernel::Steps(Box::new(StepSearch::new(&grid)));
            let options = Options::default().memory_limit(limit);
            kernel.prepare(&grid, 1 << 20, &options).map(|()| kernel)
        };
        let has_tables =
            |limit| matches!(prepared_in(limit), Ok(Kernel::Steps(search)) if search.has_tables());
        assert_eq!(prepared_in(least - 1).err(), Some(GaveUp::MemoryLimit));
        assert!(!has_tables(least) && has_tables(least << 8));
        for limit in (0..=8).map(|doublings| least << doublings) {
            let mut kernel = prepared_in(limit).unwrap();
            assert!(kernel.clone_bytes(&grid) <= limit);
            for _ in 0..20 {
                let to = random.pick(&floor);
                let steps = expected.get(&to).map(|&steps| steps as f64);
                assert_eq!(kernel.cost(&grid, from, to), steps);
            }
        }
    }
}

#[test]
fn near_cells_of_a_large_grid_are_as_far_apart_as_a_whole_search_says() {
    let random = &mut Random::new(4);
    let grid = lay_out(Kind::RandomWalls(35), 520, 520, random);
    let mut whole = StepSearch::new(&grid);
    for _ in 0..300 {
        let from = any_cell(random, &grid);
        let to = Cell::new(
            from.row.abs_diff(random.below(9)),
            from.column + random.below(9),
        );
        if grid.is_floor(from) && grid.is_floor(to) {
            let expected = whole.path(&grid, from, to).map(|path| path.steps());
            assert_eq!(StepSearch::new(&grid).distance(&grid, from, to), expected);
        }
    }
}

proptest! {
    #![proptest_config(repeatable(400))]

    #[test]
    fn the_queue_agrees_with_plain_search_on_any_grid(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, from) = grid_with_floor(random);
        prop_assume!(!grid.has_thin_walls());
        let expected = distances(&grid, from);
        let floor: Vec<Cell> = grid.floor_cells().collect();
        let mut queue = Queue::new(&grid);
        for _ in 0..5 {
            let targets = [random.pick(&floor), random.pick(&floor)];
            prop_assert_eq!(queue.distances(&grid, from, targets), targets.map(|to| expected.get(&to).copied()));
        }
    }
}

#[test]
fn costs_made_for_another_grid_stay_with_their_cells() {
    let maze: crate::Maze = "S..\n..E".parse().unwrap();
    let exit = Cell::new(1, 2);
    for [rows, columns] in [[3, 2], [2, 2], [1, 3], [4, 5]] {
        let other = Grid::from_fn(rows, columns, |_| true).unwrap();
        let cost = |cell: Cell| (2 + cell.row + 3 * cell.column) as f64;
        let costs = Costs::from_fn(&other, cost).unwrap();
        let meant = Costs::from_fn(maze.grid(), |cell| costs.of(cell)).unwrap();
        let answers = [costs, meant].map(|costs| {
            let priced = maze.clone().with_costs(costs.clone());
            let route = crate::route::shortest(&priced, Rules::default(), &Options::default());
            let router =
                Router::with_rules(maze.grid().clone(), Some(costs), [], Rules::default(), None);
            (route.unwrap(), router.unwrap().cost(maze.start(), exit))
        });
        assert_eq!(answers[0], answers[1]);
    }
}
