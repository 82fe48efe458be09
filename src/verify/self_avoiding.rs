//! Paths that enter no cell twice.

use std::collections::BTreeSet;

use super::replay::{Violation, obeys_arrows, opened_loop, replay};
use crate::grid::{Cell, Mark, Maze, Path};

/// Where a self-avoiding path ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finish {
    /// At the exit.
    #[default]
    Exit,
    /// Anywhere, after one step or more.
    Anywhere,
    /// Back at the start, after four steps or more. That is the only cell entered twice.
    Start,
}

/// Checks that `path` leads from the start to an exit, obeys the arrows, and enters no cell twice.
///
/// # Errors
///
/// The first rule broken.
pub fn self_avoiding(maze: &Maze, path: &Path) -> Result<(), Violation> {
    let end = enters_each_cell_once(maze, path)?;
    obeys_arrows(maze, path)?;
    ends_if(maze.exits().any(|exit| exit == end), end)
}

/// As [`self_avoiding`], for a path that ends as `finish` says. It must also pass the stops in
/// order, and every [`Mark::ExitKey`].
///
/// # Errors
///
/// The first rule broken.
pub fn self_avoiding_to(maze: &Maze, finish: Finish, path: &Path) -> Result<(), Violation> {
    match finish {
        Finish::Exit => self_avoiding(maze, path)?,
        Finish::Anywhere => {
            let end = enters_each_cell_once(maze, path)?;
            obeys_arrows(maze, path)?;
            ends_if(path.steps() > 0, end)?;
        }
        Finish::Start => {
            enters_each_cell_once(maze, &opened_loop(maze.grid(), maze.start(), path)?)?;
            obeys_arrows(maze, path)?;
        }
    }
    does_errands(maze, path)
}

fn ends_if(may_end: bool, end: Cell) -> Result<(), Violation> {
    if may_end {
        Ok(())
    } else {
        Err(Violation::WrongEnd(end))
    }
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
