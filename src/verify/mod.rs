//! Replays a path against the rules. Every path that a solver hands out has passed here.
//! The verifier does its own stepping and keeps its own accounts: all that it shares with the
//! solvers is the maze, of which it reads the stored cells, thin walls and marks.
//!
//! ```
//! use mazewise::Direction::{Down, Right};
//! use mazewise::{Cell, Grid, Mark, Maze, Path, verify};
//!
//! let maze = Maze::new(Grid::from_fn(2, 2, |_| true)?, Cell::new(0, 0))?.with(Cell::new(1, 1), Mark::Exit)?;
//! assert!(verify::route(&maze, Default::default(), &Path::new(maze.start(), vec![Down, Right])).is_ok());
//! assert!(verify::route(&maze, Default::default(), &Path::new(maze.start(), vec![Down, Down])).is_err());
//! # Ok::<(), mazewise::MazeError>(())
//! ```

mod board;
mod headings;
mod puzzle;
mod replay;
mod route;
mod self_avoiding;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub(crate) use puzzle::{closed_loop, fill, numbrix, zip};
pub use replay::Violation;
pub use route::route;
pub(crate) use route::unfinished_route;
pub use self_avoiding::self_avoiding_to;
pub(crate) use self_avoiding::unfinished_self_avoiding;

use crate::model::{Cell, Grid, Path};
use replay::replay;

/// Checks that `path` leads over the floor by plain steps from `from` to `to`.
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
