//! Why one search method is slow and another fast: the textbook methods, run and watched.
//!
//! They keep their own stacks, so a deep search needs no deep call stack.
//!
//! This module is [only for the fronts](crate#the-feature-fronts).

mod lesson;
mod page;
mod pruning;
mod quest;
mod routes;
mod shortest;
#[cfg(test)]
mod tests;
mod trace;

pub use self::lesson::{ExplainError, Lesson};
