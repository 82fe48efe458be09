//! Seeded mazes and contest cases. One seed gives the same maze on every platform, within a version.

mod cases;
mod level;
pub(crate) mod walls;

pub use cases::{case, case_of};
pub use level::maze;
pub use walls::{Kind, grid};
