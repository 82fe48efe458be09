//! Every kernel, against Dijkstra's search on the moves as they are defined.

use super::*;
use crate::random::Random;
use crate::testing::{any_cell, any_grid};
use crate::{Direction, Letter};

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
    let moves = Moves::new(grid, costs.as_ref(), marks.iter().copied(), rules);
    let mut plain = GeneralSearch::new(moves);
    let mut navigator = Navigator::holding(
        grid.clone(),
        costs,
        marks.to_vec(),
        rules,
        Some(Holding::ALL),
    )
    .unwrap();
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    for query in 0..QUERIES {
        if query == QUERIES / 2 {
            navigator.prepare(random.pick(&[16, 50, 500]));
        }
        let from = any_cell(random, grid);
        let to = any_cell(random, grid);
        let expected = (grid.is_floor(from) && grid.is_floor(to))
            .then(|| plain.search(from, to, &mut budget.meter()).unwrap())
            .flatten();
        let case = || format!("{from} to {to} under {rules:?} on {grid:?}");
        let walk = navigator
            .walk(from, to)
            .unwrap_or_else(|_| panic!("{}", case()));
        for found in [navigator.cost(from, to), walk.map(|walk| walk.cost())] {
            let is_right = match (found, expected) {
                (Some(found), Some(expected)) => (found - expected).abs() <= 1e-10 * expected,
                _ => found == expected,
            };
            assert!(is_right, "{found:?} for {expected:?}: {}", case());
        }
    }
    navigator.kernel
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
            rules = rules.diagonal_cost(random.pick(&[1.0, 1.01, 1.5, 1.99, 2.0]));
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
    let mut navigator = Navigator::new(grid, None, [], Rules::default().diagonal(true)).unwrap();
    let from = Cell::new(0, 0);
    let to = Cell::new(59, 50);
    let expected = navigator.cost(from, to).unwrap();
    for doublings in 0..22 {
        let options = Options::default().memory_limit(1 << doublings);
        assert_eq!(navigator.prepare_within(1000, &options), Ok(()));
        assert!((navigator.cost(from, to).unwrap() - expected).abs() < 1e-9);
    }
    let late = Options::default().time_limit(std::time::Duration::ZERO);
    assert_eq!(
        navigator.prepare_within(1000, &late),
        Err(GaveUp::TimeLimit)
    );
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
            let route = crate::route::cheapest(&priced, Rules::default(), &Options::default());
            let navigator = Navigator::new(maze.grid().clone(), Some(costs), [], Rules::default());
            (route.unwrap(), navigator.unwrap().cost(maze.start(), exit))
        });
        assert_eq!(answers[0], answers[1]);
    }
}
