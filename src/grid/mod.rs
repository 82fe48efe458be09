//! What a maze is: a grid of floor and walls, the marks on it, and paths through it.

mod builder;
mod cell;
mod costs;
mod error;
mod flood;
mod maze;
pub(crate) mod numbering;
mod path;
mod text;
pub(crate) mod tile;
mod tiled;
mod walk;

pub(crate) use builder::GridBuilder;
pub use cell::{Cell, Direction};
pub use costs::Costs;
pub(crate) use costs::is_cost;
pub use error::MazeError;
#[cfg(feature = "fronts")]
pub(crate) use flood::{Patch, flood_tiles};
pub use maze::{Letter, Mark, Maze};
pub use path::Path;
pub use tiled::Grid;
pub use walk::Walk;

pub(crate) fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 {
        one
    } else {
        greatest_common_divisor(other, one % other)
    }
}
