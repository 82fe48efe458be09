//! Seeded mazes. One seed gives the same maze on every platform, within a version.

pub(crate) mod walls;

pub use walls::{Kind, grid};
