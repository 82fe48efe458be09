//! Shortest routes, on which cells may be revisited.
//!
//! ```
//! use mazewise::route::{self, Rules};
//! use mazewise::{Maze, Options};
//!
//! let maze: Maze = "a.@.A.^".parse()?;
//! let path = route::shortest(&maze, Rules::default(), &Options::default())?.found().unwrap();
//! assert_eq!(path.to_string(), "LLRRRRRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod fixed_order;
mod leg;
mod order;
mod router;
#[cfg(test)]
mod tests;
mod walled_off;
mod waypoints;

pub use crate::verify::Rules;
pub use router::Router;
pub use waypoints::{Waypoint, waypoints};

use crate::{Answer, Maze, MazeError, Options, Path, verify};

/// The shortest route through `maze` under `rules`.
///
/// The limits of `options` apply where there is an order to choose. A route whose order is fixed
/// takes time and memory in proportion to the grid, and is always finished.
///
/// # Errors
///
/// If the maze has nowhere to go, or over 100 stops and exit keys whose order is free.
pub fn shortest(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer<Path>, MazeError> {
    let answer = match fixed_order::Legs::of(maze, rules) {
        Some(legs) => legs.path(),
        None => order::best(maze, rules, options)?,
    };
    Ok(answer.checked(|path| verify::route(maze, rules, path).is_ok()))
}

/// The steps of the [`shortest`] route, which is faster when the route itself is not needed.
///
/// # Errors
///
/// As [`shortest`].
pub fn steps(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer<u64>, MazeError> {
    match fixed_order::Legs::of(maze, rules).and_then(|legs| legs.steps_through_one_stop()) {
        Some(steps) => Ok(Answer::Found(steps)),
        None => Ok(shortest(maze, rules, options)?.map(|path| path.steps())),
    }
}
