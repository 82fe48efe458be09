//! A grid-maze solver that answers two questions, and shows why the answer is right:
//!
//! 1. What is the fastest way out, picking up keys on the way? See [`route`].
//! 2. Is there a way out of exactly T steps that never revisits a cell? See [`exact`].
//!
//! A move goes up, down, left or right and takes one step. Every path handed out was first replayed
//! by [`verify`]; [`Answer::Impossible`] is a proof; and a search that gave up says
//! [`Answer::Unknown`].

mod answer;
mod budget;
mod cpu;
pub mod draw;
pub mod exact;
pub mod generate;
mod grid;
mod options;
mod random;
pub mod read;
mod reason;
pub mod route;
#[cfg(test)]
mod testing;

pub use answer::{Answer, GaveUp};
pub use grid::{Cell, Direction, Grid, Letter, Mark, Maze, MazeError, Path, verify};
pub use options::{Options, Progress};
pub use reason::Reason;
