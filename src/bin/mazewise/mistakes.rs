//! Mistakes that solutions are known to make, each as the answers that it would give.

use mazewise::read::contest::{Case, Problem, Question};
use mazewise::route::Router;
use mazewise::{Cell, Direction, Grid, Mark, Options, exact};

/// A model gives up on a case after this many moves.
const MOST_MOVES: u32 = 200_000;

pub(crate) struct Mistake {
    /// The name in JSON. Variants of one mistake share it.
    pub(crate) kind: &'static str,
    pub(crate) description: &'static str,
    /// `None` where there is no telling what such a solution prints.
    pub(crate) answer: fn(&Case) -> Option<String>,
}

const SWAPPED: &str = "rows and columns are swapped";
const UNMARKED: &str = "the start is not marked as visited, so a path may return to it";

const OF_KEY: [Mistake; 4] = [
    Mistake {
        kind: "key-ignored",
        description: "the key is ignored: this is the way straight from the start to the exit",
        answer: |case| through(case.maze.grid(), &[case.maze.start(), exit(case)]),
    },
    Mistake {
        kind: "exit-as-wall",
        description: "the exit is taken for a wall until the key is held, but it may be crossed before",
        answer: |case| {
            let (mut grid, [start, key, exit]) = (case.maze.grid().clone(), places(case));
            let rest = Router::new(&grid).distance(key, exit)?;
            grid.set_floor(exit, false);
            Some((Router::new(&grid).distance(start, key)? + rest).to_string())
        },
    },
    Mistake {
        kind: "rows-and-columns-swapped",
        description: SWAPPED,
        answer: |case| {
            through(
                case.maze.grid(),
                &places(case).map(|cell| Cell::new(cell.column, cell.row)),
            )
        },
    },
    Mistake {
        kind: "walls-ignored",
        description: "the walls are ignored",
        answer: |case| {
            Some(
                places(case)
                    .windows(2)
                    .map(|leg| leg[0].manhattan(leg[1]))
                    .sum::<u64>()
                    .to_string(),
            )
        },
    },
];

const OF_EXACT: [Mistake; 7] = [
    Mistake {
        kind: "at-most-t",
        description: "it answers \"in at most T steps\", and the question is \"in exactly T steps\"",
        answer: |case| verdict(shortest(case).is_some_and(|shortest| shortest <= steps(case))),
    },
    Mistake {
        kind: "plain-bfs",
        description: "a plain BFS finds only the shortest path, and the one asked for may be longer",
        answer: |case| verdict(shortest(case) == Some(steps(case))),
    },
    Mistake {
        kind: "cells-revisited",
        description: "it tests only the distance and the parity, as if cells could be entered twice",
        answer: |case| {
            verdict(
                shortest(case)
                    .and_then(|shortest| steps(case).checked_sub(shortest))
                    .is_some_and(|spare| spare % 2 == 0),
            )
        },
    },
    Mistake {
        kind: "start-not-marked",
        description: UNMARKED,
        answer: |case| with_returns(case, 1),
    },
    Mistake {
        kind: "start-not-marked",
        description: UNMARKED,
        answer: |case| with_returns(case, 4),
    },
    // The cells are read into M rows of N.
    Mistake {
        kind: "rows-and-columns-swapped",
        description: SWAPPED,
        answer: |case| {
            let grid = case.maze.grid();
            let (rows, columns) = (grid.rows(), grid.columns());
            let moved = |cell: Cell, from: usize, to: usize| {
                Cell::new(
                    (cell.row * from + cell.column) / to,
                    (cell.row * from + cell.column) % to,
                )
            };
            let reshaped = Grid::from_fn(columns, rows, |cell| {
                grid.is_floor(moved(cell, rows, columns))
            })
            .ok()?;
            decide(
                reshaped,
                [case.maze.start(), exit(case)].map(|cell| moved(cell, columns, rows)),
                steps(case),
            )
        },
    },
    // The test for the edge has them the wrong way round. A YES within the part that it allows stands;
    // what else happens depends on what lies outside the array.
    Mistake {
        kind: "rows-and-columns-swapped",
        description: SWAPPED,
        answer: |case| {
            let (grid, start) = (case.maze.grid(), case.maze.start());
            let side = grid.rows().min(grid.columns());
            let is_allowed = |cell: Cell| {
                cell == start || cell.row.max(cell.column) < side && grid.is_floor(cell)
            };
            let cropped = Grid::from_fn(grid.rows(), grid.columns(), is_allowed).ok()?;
            match cropped.is_floor(exit(case)) {
                true => decide(cropped, [start, exit(case)], steps(case))
                    .filter(|answer| answer == "YES" || grid.rows() == grid.columns()),
                false => verdict(false),
            }
        },
    },
];

pub(crate) fn known(problem: Problem) -> &'static [Mistake] {
    if problem == Problem::Key {
        &OF_KEY
    } else {
        &OF_EXACT
    }
}

fn exit(case: &Case) -> Cell {
    case.maze.exits().next().unwrap_or(case.maze.start())
}

/// The start, the key and the exit. A case without a key has its start in that place.
pub(crate) fn places(case: &Case) -> [Cell; 3] {
    [
        case.maze.start(),
        case.maze
            .cells_marked(Mark::ExitKey)
            .next()
            .unwrap_or(case.maze.start()),
        exit(case),
    ]
}

pub(crate) fn steps(case: &Case) -> u64 {
    if let Question::Exact { steps } = case.question {
        steps
    } else {
        0
    }
}

fn shortest(case: &Case) -> Option<u64> {
    Router::new(case.maze.grid()).distance(case.maze.start(), exit(case))
}

fn verdict(exists: bool) -> Option<String> {
    Some(if exists { "YES" } else { "NO" }.into())
}

fn through(grid: &Grid, places: &[Cell]) -> Option<String> {
    let mut router = Router::new(grid);
    places
        .windows(2)
        .map(|leg| router.distance(leg[0], leg[1]))
        .sum::<Option<u64>>()
        .map(|steps| steps.to_string())
}

fn decide(grid: Grid, [start, door]: [Cell; 2], steps: u64) -> Option<String> {
    verdict(
        exact::exists(
            &Case::exact(grid, start, door, steps).ok()?.maze,
            steps,
            &Options::default(),
        )
        .ok()?
        .decided()
        .ok()?,
    )
}

/// The answer if a path may step onto the start again, up to `returns` times.
fn with_returns(case: &Case, returns: u32) -> Option<String> {
    fn extend(
        open: &mut Grid,
        ends: [Cell; 2],
        (cell, left, returns): (Cell, u64, u32),
        moves: &mut u32,
    ) -> Option<bool> {
        *moves = moves.checked_sub(1)?;
        if cell == ends[1] || cell.manhattan(ends[1]) > left {
            return Some(cell == ends[1] && left == 0);
        }
        open.set_floor(cell, cell == ends[0] && returns > 0);
        let returns = returns.saturating_sub(u32::from(cell == ends[0]));
        for direction in Direction::ALL {
            if let Some(next) = open.step(cell, direction)
                && extend(open, ends, (next, left - 1, returns), moves)?
            {
                return Some(true);
            }
        }
        open.set_floor(cell, true);
        Some(false)
    }
    let (ends, steps) = ([case.maze.start(), exit(case)], steps(case));
    if ends[0].manhattan(ends[1]) % 2 != steps % 2 {
        return verdict(false);
    }
    verdict(extend(
        &mut case.maze.grid().clone(),
        ends,
        (ends[0], steps, returns),
        &mut { MOST_MOVES },
    )?)
}
