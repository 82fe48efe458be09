//! Slow, plain answers for the tests to compare with, and small mazes to ask about.

use std::collections::{BTreeMap, HashMap, VecDeque};

use crate::generate::{Kind, walls::lay_out};
use crate::random::Random;
use crate::{Cell, Direction, Grid, Mark, Maze};

pub(crate) fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
    Direction::ALL
        .into_iter()
        .filter_map(move |direction| grid.step(cell, direction))
}

pub(crate) fn distances(grid: &Grid, from: Cell) -> HashMap<Cell, u64> {
    let mut steps = HashMap::from([(from, 0)]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        for next in neighbours(grid, cell) {
            if !steps.contains_key(&next) {
                steps.insert(next, steps[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

/// How many self-avoiding paths there are of each length.
pub(crate) fn path_counts(maze: &Maze) -> BTreeMap<u64, u64> {
    fn extend(
        open: &mut Grid,
        cell: Cell,
        exit: Cell,
        steps: u64,
        counts: &mut BTreeMap<u64, u64>,
    ) {
        if cell == exit {
            *counts.entry(steps).or_default() += 1;
            return;
        }
        open.set_floor(cell, false);
        for direction in Direction::ALL {
            if let Some(next) = open.step(cell, direction) {
                extend(open, next, exit, steps + 1, counts);
            }
        }
        open.set_floor(cell, true);
    }
    let mut counts = BTreeMap::new();
    extend(
        &mut maze.grid().clone(),
        maze.start(),
        maze.exits().next().unwrap(),
        0,
        &mut counts,
    );
    counts
}

/// A grid of any kind, thin walls included.
pub(crate) fn any_grid(random: &mut Random, rows: usize, columns: usize) -> Grid {
    let walls = [0, 10, 20, 30, 40].map(Kind::RandomWalls);
    let kind = if random.one_in(3) {
        random.pick(&[Kind::Rooms, Kind::Perfect, Kind::Loops, Kind::Loops])
    } else {
        random.pick(&walls)
    };
    let mut grid = lay_out(kind, rows, columns, random);
    if random.one_in(8) {
        for _ in 0..rows * columns / 3 {
            grid.add_thin_wall(any_cell(random, &grid), random.pick(&Direction::ALL));
        }
    }
    grid
}

pub(crate) fn any_cell(random: &mut Random, grid: &Grid) -> Cell {
    Cell::new(random.below(grid.rows()), random.below(grid.columns()))
}

/// A maze on `grid` with a start and an exit anywhere, made floor if they were not.
pub(crate) fn with_ends(random: &mut Random, mut grid: Grid) -> Maze {
    let [start, exit] = [(); 2].map(|()| any_cell(random, &grid));
    grid.set_floor(start, true);
    grid.set_floor(exit, true);
    Maze::new(grid, start)
        .unwrap()
        .with(exit, Mark::Exit)
        .unwrap()
}

/// A maze whose paths [`path_counts`] can list in a millisecond or so.
pub(crate) fn small_maze(random: &mut Random) -> Maze {
    let grid = match random.below(4) {
        0 => lay_out(
            Kind::Loops,
            random.between(5, 13),
            random.between(5, 13),
            random,
        ),
        1 => lay_out(
            Kind::RandomWalls(30),
            random.between(5, 7),
            random.between(5, 9),
            random,
        ),
        _ => {
            let rows = random.between(1, 9);
            let columns = random.between(1, 26 / rows.max(2));
            any_grid(random, rows, columns)
        }
    };
    with_ends(random, grid)
}

/// Every maze of this size: each set of walls, with each start and each later exit.
pub(crate) fn all_mazes(rows: usize, columns: usize) -> impl Iterator<Item = Maze> {
    (0..1_u32 << (rows * columns)).flat_map(move |floor| {
        let grid = Grid::from_fn(rows, columns, |cell| {
            floor >> (cell.row * columns + cell.column) & 1 == 1
        })
        .unwrap();
        let cells: Vec<Cell> = grid.floor_cells().collect();
        let pairs = (0..cells.len())
            .flat_map(|first| (first + 1..cells.len()).map(move |second| (first, second)));
        let mazes = pairs.map(|(first, second)| {
            Maze::new(grid.clone(), cells[first])
                .unwrap()
                .with(cells[second], Mark::Exit)
                .unwrap()
        });
        mazes.collect::<Vec<_>>()
    })
}

/// A fixed seed and no files written, so that every run of a property test is the same.
pub(crate) fn repeatable(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// A grid of any kind, and a floor cell of it.
pub(crate) fn grid_with_floor(random: &mut Random) -> (Grid, Cell) {
    let rows = random.between(1, 70);
    let columns = random.between(1, 70);
    let mut grid = any_grid(random, rows, columns);
    let from = any_cell(random, &grid);
    grid.set_floor(from, true);
    (grid, from)
}
