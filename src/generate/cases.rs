//! Contest cases that aim at where solutions go wrong.

use std::time::Duration;

use super::walls::{Kind, lay_out};
use crate::graph::tiles;
use crate::random::Random;
use crate::read::contest::{Case, Problem};
use crate::route::Router;
use crate::{Cell, Direction, Grid, MazeError, Options, exact};

/// The contest's largest T.
const MOST_STEPS: u64 = 49;
/// Up to this many cells, T is chosen from the lengths that the maze really has.
const MOST_CELLS_SURVEYED: usize = 64;

/// A case of `problem` with this many rows and columns. It keeps the contest's guarantees, and its
/// bounds if the size does. About half of the exact-time cases are YES.
///
/// ```
/// use mazewise::{generate, read::contest::Problem};
///
/// let case = generate::case(Problem::Exact, 4, 6, 1)?;
/// assert!(Problem::Exact.file(&[case]).starts_with("4 6 "));
/// # Ok::<(), mazewise::MazeError>(())
/// ```
///
/// # Errors
///
/// If the size is not one that a [`Grid`] can have or leaves no room for the marks, or a key maze
/// would not be square.
pub fn case(problem: Problem, rows: usize, columns: usize, seed: u64) -> Result<Case, MazeError> {
    Grid::check_size(rows as u64, columns as u64)?;
    let random = &mut Random::new(seed);
    match problem {
        Problem::Key if rows != columns => Err(MazeError::NotSquare { rows, columns }),
        Problem::Key if rows > 1 => key_case(rows, random),
        Problem::Exact if rows * columns > 1 => exact_case(rows, columns, random),
        _ => Err(MazeError::NoRoom { keys: 0 }),
    }
}

/// One corridor that winds through the whole grid.
fn serpentine(rows: usize, columns: usize, random: &mut Random) -> Result<Grid, MazeError> {
    let is_upright = random.one_in(2);
    Grid::from_fn(rows, columns, |cell| {
        let (line, along, length) = if is_upright {
            (cell.column, cell.row, rows)
        } else {
            (cell.row, cell.column, columns)
        };
        line % 2 == 0 || along == if line % 4 == 1 { length - 1 } else { 0 }
    })
}

fn floor_plan(rows: usize, columns: usize, random: &mut Random) -> Result<Grid, MazeError> {
    let kind = match random.below(12) {
        0 => return serpentine(rows, columns, random),
        1 | 2 => random.pick(&[Kind::Perfect, Kind::Loops, Kind::Rooms]),
        _ => Kind::RandomWalls(random.pick(&[0, 0, 8, 12, 16, 20, 25, 30, 35])),
    };
    Ok(lay_out(kind, rows, columns, random))
}

/// Takes a cell from `free`, often the first or last, or one of the last row or column.
fn take_place(free: &mut Grid, random: &mut Random) -> Option<Cell> {
    let any = free
        .floor_cells()
        .nth(random.below(free.floor_count() as usize));
    let rows = free.rows();
    let columns = free.columns();
    let cell = match random.below(8) {
        0 => free.floor_cells().min(),
        1 => free.floor_cells().max(),
        2 => any.and_then(|any| free.floor_nearest_to(Cell::new(rows - 1, any.column))),
        3 => any.and_then(|any| free.floor_nearest_to(Cell::new(any.row, columns - 1))),
        _ => any,
    }?;
    free.set_floor(cell, false);
    Some(cell)
}

fn key_case(side: usize, random: &mut Random) -> Result<Case, MazeError> {
    loop {
        let grid = floor_plan(side, side, random)?;
        let mut free = tiles::largest_part(&grid);
        let [Some(start), Some(key), Some(mut exit)] =
            [(); 3].map(|()| take_place(&mut free, random))
        else {
            continue;
        };
        // Now and then the exit lies on the way to the key, to be passed too early.
        if random.one_in(4) {
            let way: Vec<Cell> = Router::new(&grid)
                .path(start, key)
                .iter()
                .flat_map(|path| path.cells())
                .collect();
            if way.len() > 2 {
                exit = random.pick(&way[1..way.len() - 1]);
            }
        }
        return Case::key(grid, start, key, exit);
    }
}

fn exact_case(rows: usize, columns: usize, random: &mut Random) -> Result<Case, MazeError> {
    let wants_yes = random.one_in(2);
    let is_sealed = random.one_in(14);
    loop {
        let mut grid = floor_plan(rows, columns, random)?;
        let mut free = tiles::largest_part(&grid);
        let [Some(start), Some(door)] = [(); 2].map(|()| take_place(&mut free, random)) else {
            continue;
        };
        let Some(shortest) = Router::new(&grid).distance(start, door) else {
            continue;
        };
        let cells = grid.floor_count();
        if !wants_yes && is_sealed && shortest > 1 {
            for way in Direction::ALL {
                grid.set_floor(door.neighbour(way), false);
            }
            let steps = shortest + 2 * random.below((cells - shortest) as usize / 2) as u64;
            return Case::exact(grid, start, door, steps);
        }
        let maze = Case::exact(grid, start, door, 0)?.maze;
        let lengths: Vec<u64> = match rows * columns {
            ..=MOST_CELLS_SURVEYED => {
                exact::lengths(&maze, &Options::default().time_limit(Duration::MAX))?
                    .best()
                    .iter()
                    .flat_map(|all| all.possible())
                    .collect()
            }
            _ => vec![
                shortest,
                shortest + 2 * random.below((cells - shortest) as usize / 3) as u64,
            ],
        };
        let beyond = if rows.max(columns) < 7 {
            MOST_STEPS
        } else {
            2 * cells
        };
        let steps = if wants_yes {
            length_that_exists(&lengths, random)
        } else {
            near_miss(&lengths, cells..=beyond, random)
        };
        return Case::exact(maze.grid().clone(), start, door, steps);
    }
}

fn length_that_exists(lengths: &[u64], random: &mut Random) -> u64 {
    match random.below(6) {
        0 => lengths[0],
        1 | 2 => lengths[lengths.len() - 1],
        3 => lengths[1.min(lengths.len() - 1)],
        _ => random.pick(lengths),
    }
}

/// A length that is not among `lengths`, and seldom one that parity or the size would refute.
fn near_miss(lengths: &[u64], beyond: std::ops::RangeInclusive<u64>, random: &mut Random) -> u64 {
    let shortest = lengths[0];
    let longest = lengths[lengths.len() - 1];
    let gaps: Vec<u64> = (shortest..longest)
        .step_by(2)
        .filter(|steps| lengths.binary_search(steps).is_err())
        .collect();
    match random.below(16) {
        0 | 1 => random.pick(lengths) + 1,
        2 => *beyond.end(),
        3 => random.between(*beyond.start() as usize, *beyond.end() as usize) as u64,
        4 if shortest > 2 => shortest - 2,
        5.. if !gaps.is_empty() && !random.one_in(4) => random.pick(&gaps),
        _ => longest + 2,
    }
}
