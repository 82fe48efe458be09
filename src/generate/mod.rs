//! Seeded mazes and contest cases. One seed gives the same maze on every platform, within a version.

mod cases;
mod corridors;
mod doors;
mod ends;
mod recipe;
#[cfg(test)]
mod tests;
pub(crate) mod walls;

pub use cases::{case, case_of};
pub use ends::Ends;
pub use recipe::{Recipe, maze};
pub use walls::{Kind, grid};
