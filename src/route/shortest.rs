//! The shortest route: leg after leg if its order is fixed, and else by the search of a game.

use super::fixed_order::Itinerary;
use super::game;
use crate::budget::Budget;
use crate::model::Rules;
use crate::{Answer, Maze, MazeError, Options, verify};

/// The shortest route through `maze` under `rules`. Where moves have costs, that is the cheapest.
///
/// A route of plain steps whose order is fixed takes time and memory in proportion to the grid, and
/// is always finished. Any other keeps the limits of `options`, and gives the best so far at one.
///
/// ```
/// use mazewise::route::{self, Rules};
///
/// let maze = "S..\n..E".parse()?;
/// let answer = route::shortest(&maze, Rules::default().diagonal(true), &Default::default())?;
/// assert_eq!(answer.found().unwrap().cost(), 1.0 + std::f64::consts::SQRT_2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the maze has nowhere to go, over 100 stops and exit keys whose order is free, or a portal
/// with no partner; or if a cost in `rules` is out of range.
pub fn shortest(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer, MazeError> {
    let answer = match Itinerary::of(maze, rules) {
        Some(itinerary) if rules.has_plain_steps(maze) => itinerary.by_plain_steps(),
        itinerary => {
            game::check(maze, rules)?;
            let budget = Budget::new(options);
            let meter = &mut budget.meter();
            match itinerary.map_or(Ok(None), |itinerary| itinerary.by_any_moves(meter)) {
                Ok(Some(path)) => Answer::Found(path),
                // The game also says why there is no way.
                Ok(None) => game::answer(maze, rules, meter),
                Err(cause) => Answer::gave_up(cause),
            }
        }
    };
    Ok(answer.checked(|path| verify::route(maze, rules, path).is_ok()))
}

/// The steps of the [`shortest`] route, which is faster when the route itself is not needed.
///
/// # Errors
///
/// As [`shortest`].
pub fn steps(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer<u64>, MazeError> {
    let itinerary = Itinerary::of(maze, rules).filter(|_| rules.has_plain_steps(maze));
    match itinerary.and_then(|itinerary| itinerary.steps_of_few_legs()) {
        Some(steps) => Ok(Answer::Found(steps)),
        None => Ok(shortest(maze, rules, options)?.map(|path| path.steps())),
    }
}

/// Whether a maze with no route under `rules` is seen, within `options`, to have one if diagonal
/// moves may squeeze between corners.
#[cfg(feature = "fronts")]
pub(crate) fn needs_squeeze(maze: &Maze, rules: Rules, options: &Options) -> bool {
    use crate::model::Corners;
    if !rules.diagonal || rules.corners == Corners::Squeeze {
        return false;
    }
    let looser = rules.corners(Corners::Squeeze).turning_freely();
    let route = game::any_route(maze, looser, &mut Budget::new(options).meter());
    matches!(route, Ok(Some(path)) if verify::route(maze, looser, &path).is_ok())
}
