//! Paths that enter no cell twice.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::replay::{Violation, opened_loop, replay};
use crate::model::{Cell, Direction, Finish, Mark, Maze, Path};

/// Checks that `path` leads from the start to where `finish` says, obeys the arrows, passes the
/// stops in order and every [`Mark::ExitKey`], and enters no cell twice.
///
/// # Errors
///
/// The first rule broken.
pub fn self_avoiding_to(maze: &Maze, finish: Finish, path: &Path) -> Result<(), Violation> {
    let end = match finish {
        Finish::Start => {
            enters_each_cell_once(maze, &opened_loop(maze.grid(), maze.start(), path)?)?
        }
        _ => enters_each_cell_once(maze, path)?,
    };
    obeys_arrows(maze, path)?;
    let may_end = match finish {
        Finish::Exit => maze.exits().any(|exit| exit == end),
        Finish::Anywhere => path.steps() > 0,
        Finish::Start => true,
    };
    if !may_end {
        return Err(Violation::WrongEnd(end));
    }
    does_errands(maze, path)
}

/// As [`self_avoiding_to`], but it may stop anywhere, with anything undone.
pub(crate) fn unfinished_self_avoiding(
    maze: &Maze,
    finish: Finish,
    path: &Path,
) -> Result<(), Violation> {
    let as_loop = (finish == Finish::Start).then(|| opened_loop(maze.grid(), maze.start(), path));
    let opened = as_loop.and_then(Result::ok);
    enters_each_cell_once(maze, opened.as_ref().unwrap_or(path))?;
    obeys_arrows(maze, path)
}

/// Returns the last cell.
#[inline]
fn enters_each_cell_once(maze: &Maze, path: &Path) -> Result<Cell, Violation> {
    let grid = maze.grid();
    // Contest mazes come by the million, and their cells fit a word on the stack.
    let mut small = [0_u64];
    let mut large = Vec::new();
    let entered: &mut [u64] = match (grid.rows() * grid.columns()).div_ceil(64) {
        1 => &mut small,
        words => {
            large.resize(words, 0);
            &mut large
        }
    };
    replay(grid, maze.start(), path, |cell| {
        let index = cell.row * grid.columns() + cell.column;
        let word = &mut entered[index / 64];
        let bit = 1 << (index % 64);
        *word ^= bit;
        if *word & bit == 0 {
            Err(Violation::Revisits(cell))
        } else {
            Ok(())
        }
    })
}

fn does_errands(maze: &Maze, path: &Path) -> Result<(), Violation> {
    let mut stops = maze.cells_marked(Mark::Stop).peekable();
    let mut keys: BTreeSet<Cell> = maze.cells_marked(Mark::ExitKey).collect();
    if stops.peek().is_none() && keys.is_empty() {
        return Ok(());
    }
    for cell in path.cells() {
        while stops.next_if_eq(&cell).is_some() {}
        keys.remove(&cell);
    }
    match stops.chain(keys).next() {
        Some(missed) => Err(Violation::Misses(missed)),
        None => Ok(()),
    }
}

/// Checks that `path` leaves each arrow of `maze` the way that it points.
#[inline]
fn obeys_arrows(maze: &Maze, path: &Path) -> Result<(), Violation> {
    let mut arrows: FxHashMap<Cell, Vec<Direction>> = FxHashMap::default();
    for (cell, mark) in maze.marks() {
        if let Mark::Arrow(way) = mark {
            arrows.entry(cell).or_default().push(way);
        }
    }
    if arrows.is_empty() {
        return Ok(());
    }
    let mut moves = path.cells().zip(path.directions());
    match moves.find(|(cell, way)| arrows.get(cell).is_some_and(|ways| !ways.contains(way))) {
        Some((cell, _)) => Err(Violation::AgainstArrow(cell)),
        None => Ok(()),
    }
}
