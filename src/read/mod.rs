//! From bytes to mazes, queries and contest cases, however the file was saved or pasted.
//!
//! [`Maze`](crate::Maze) implements [`FromStr`](std::str::FromStr) with [`maze`] and no hints.

pub mod contest;
mod decode;
pub(crate) mod diagnostic;
mod maze;
mod queries;
mod text;

pub use diagnostic::{Diagnostic, Place, Remedy};
pub use maze::{Format, Hints, Reading, maze};
pub use queries::Queries;
