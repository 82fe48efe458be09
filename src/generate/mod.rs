//! Seeded mazes. One seed gives the same maze on every platform, within a version.

mod level;
pub(crate) mod walls;

pub use level::maze;
pub use walls::{Kind, grid};
