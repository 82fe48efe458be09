//! Self-avoiding paths: from the start to the exit, entering no cell twice.

mod backtrack;
mod bitboard;
mod graph;
mod region;
mod rules;
#[cfg(test)]
mod tests;

use self::backtrack::{Backtrack, Step};
use self::bitboard::Outcome;
use self::graph::Graph;
use self::region::Region;
use crate::budget::Budget;
use crate::route::Router;
use crate::{Answer, Cell, GaveUp, Mark, Maze, MazeError, Options, Path, Reason, verify};

/// A path of exactly `steps` steps, or the reason why there is none.
///
/// # Errors
///
/// If the maze has keys, doors or stops, or other than one exit.
pub fn path(maze: &Maze, steps: u64, options: &Options) -> Result<Answer, MazeError> {
    let exit = only_exit(maze)?;
    let answer = decide(maze, exit, steps, options).unwrap_or_else(Answer::gave_up);
    Ok(answer.checked(|path| path.steps() == steps && verify::self_avoiding(maze, path).is_ok()))
}

/// Whether there is a path of exactly `steps` steps, or why that is undecided. It is faster than
/// [`path`] because it does not look for the plainest reason for a no.
///
/// # Errors
///
/// As [`path`].
pub fn exists(maze: &Maze, steps: u64, options: &Options) -> Result<Result<bool, GaveUp>, MazeError> {
    let exit = only_exit(maze)?;
    let quick = if exit == maze.start() {
        Outcome::Undecided
    } else {
        bitboard::search(maze.grid(), maze.start(), exit, steps)
    };
    Ok(match quick {
        Outcome::NoPath => Ok(false),
        Outcome::Found(path) if path.steps() == steps && verify::self_avoiding(maze, &path).is_ok() => Ok(true),
        _ => match path(maze, steps, options)? {
            Answer::Unknown { cause, .. } => Err(cause),
            decided => Ok(decided.found().is_some()),
        },
    })
}

fn only_exit(maze: &Maze) -> Result<Cell, MazeError> {
    if let Some((cell, mark)) = maze.marks().find(|&(_, mark)| mark != Mark::Exit) {
        return Err(MazeError::NotPlain { what: mark.noun(), cell });
    }
    let mut exits = maze.exits();
    exits.next().filter(|_| exits.next().is_none()).ok_or_else(|| MazeError::NotOneExit { exits: maze.exits().count() })
}

fn decide(maze: &Maze, exit: Cell, steps: u64, options: &Options) -> Result<Answer, GaveUp> {
    let (grid, start, budget) = (maze.grid(), maze.start(), Budget::new(options));
    let Some(shortest) = Router::new(grid).path(start, exit) else {
        return Ok(Answer::Impossible(Reason::unreachable(grid, start, exit, Mark::Exit)));
    };
    if steps == shortest.steps() {
        return Ok(Answer::Found(shortest));
    } else if steps < shortest.steps() {
        return Ok(Answer::Impossible(Reason::TooShort { steps, shortest: shortest.steps() }));
    } else if start == exit {
        return Ok(Answer::Impossible(Reason::TooLong { steps, bound: 0, attained: true }));
    } else if steps % 2 != shortest.steps() % 2 {
        return Ok(Answer::Impossible(Reason::Parity { steps }));
    }
    let meter = &mut budget.meter();
    let region = Region::new(grid, start, exit, u64::MAX, meter)?;
    if let Some(reason) = rules::too_few_cells(&region, steps) {
        return Ok(Answer::Impossible(reason));
    }
    let found: Option<Path> = match bitboard::search_within(grid, start, exit, steps, u32::MAX >> 12) {
        Outcome::Found(path) => Some(path),
        Outcome::NoPath => None,
        Outcome::Undecided => {
            let graph = Graph::new(region, meter)?;
            match Backtrack::new(&graph, steps as u32..=steps as u32, meter)?.advance(u64::MAX, meter)? {
                Step::Found(trail) => Some(graph.path(&trail)),
                Step::Paused | Step::Exhausted => None,
            }
        }
    };
    Ok(found.map_or(Answer::Impossible(Reason::SearchExhausted { steps }), Answer::Found))
}
