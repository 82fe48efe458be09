//! Shortest routes, on which cells may be revisited.

mod detours;
mod legs;
mod queue;
mod router;
#[cfg(test)]
mod tests;

pub use router::Router;

pub use crate::verify::Rules;
use crate::{Answer, Maze, MazeError, Options, Path, verify};

/// The shortest route through `maze` under `rules`.
///
/// # Errors
///
/// If the maze has nowhere to go.
pub fn shortest(maze: &Maze, rules: Rules, _options: &Options) -> Result<Answer<Path>, MazeError> {
    let answer = legs::Legs::of(maze, rules).ok_or(MazeError::NoGoal)?.path();
    Ok(answer.checked(|path| verify::route(maze, rules, path).is_ok()))
}

/// The steps of the [`shortest`] route, which is faster when the route itself is not needed.
///
/// # Errors
///
/// As [`shortest`].
pub fn steps(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer<u64>, MazeError> {
    match legs::Legs::of(maze, rules).and_then(|legs| legs.steps_through_one_stop()) {
        Some(steps) => Ok(Answer::Found(steps)),
        None => Ok(shortest(maze, rules, options)?.map(|path| path.steps())),
    }
}
