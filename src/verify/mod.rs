//! Replays a path against the rules. Every path that a solver hands out has passed here.
//! The verifier does its own stepping and keeps its own accounts: all that it shares with the
//! solvers is the maze, of which it reads the stored cells, thin walls and marks.
//!
//! ```
//! use mazewise::Direction::{Down, Right};
//! use mazewise::{Cell, Grid, Mark, Maze, Path, verify};
//!
//! let maze = Maze::new(Grid::from_fn(2, 2, |_| true)?, Cell::new(0, 0))?.with(Cell::new(1, 1), Mark::Exit)?;
//! assert!(verify::self_avoiding(&maze, &Path::new(maze.start(), vec![Down, Right])).is_ok());
//! assert!(verify::self_avoiding(&maze, &Path::new(maze.start(), vec![Down, Down])).is_err());
//! # Ok::<(), mazewise::MazeError>(())
//! ```

mod puzzle;
mod replay;
mod route;
mod rules;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use puzzle::{closed_loop, fill, numbrix, zip};
pub use replay::Violation;
pub use route::route;
pub use rules::{Corners, Rules};
pub use walk::walk;
pub(crate) use walk::{Board, unfinished_walk};

use crate::grid::{Cell, Grid, Maze, Path};
use replay::{obeys_arrows, replay};

/// Checks that `path` leads over the floor from `from` to `to`.
///
/// # Errors
///
/// The first rule broken.
pub fn leg(grid: &Grid, from: Cell, to: Cell, path: &Path) -> Result<(), Violation> {
    let end = replay(grid, from, path, |_| Ok(()))?;
    if end == to {
        Ok(())
    } else {
        Err(Violation::WrongEnd(end))
    }
}

/// Checks that `path` leads from the start to an exit and enters no cell twice.
///
/// # Errors
///
/// The first rule broken.
pub fn self_avoiding(maze: &Maze, path: &Path) -> Result<(), Violation> {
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
    let end = replay(grid, maze.start(), path, |cell| {
        let index = cell.row * grid.columns() + cell.column;
        let word = &mut entered[index / 64];
        let bit = 1 << (index % 64);
        *word ^= bit;
        if *word & bit == 0 {
            Err(Violation::Revisits(cell))
        } else {
            Ok(())
        }
    })?;
    obeys_arrows(maze, path)?;
    if maze.exits().any(|exit| exit == end) {
        Ok(())
    } else {
        Err(Violation::WrongEnd(end))
    }
}
