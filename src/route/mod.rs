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

mod audit;
mod batch;
mod fixed_order;
pub(crate) mod holding;
mod leg;
mod navigator;
mod order;
mod router;
pub(crate) mod rules;
#[cfg(test)]
mod tests;
mod walled_off;
mod waypoints;

pub use crate::verify::{Corners, Rules};
pub use audit::{Audit, Safety, audit};
pub use holding::{BadHolding, Holding};
pub use navigator::Navigator;
#[cfg(feature = "fronts")]
pub use navigator::shared::SharedNavigator;
pub use router::Router;
pub use waypoints::{Waypoint, waypoints, waypoints_of_walk};

use crate::budget::{Budget, Meter};
use crate::{Answer, GaveUp, Maze, MazeError, Options, Path, Walk, verify};

/// The shortest route through `maze` under `rules`.
///
/// The limits of `options` apply where there is an order to choose. A route whose order is fixed
/// takes time and memory in proportion to the grid, and is always finished.
///
/// # Errors
///
/// If the maze has nowhere to go, or over 100 stops and exit keys whose order is free; or if it
/// has costs, diagonals, arrows, portals or spent keys, which [`cheapest`] honours.
pub fn shortest(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer<Path>, MazeError> {
    refuse_other_rules(maze, rules)?;
    let answer = match fixed_order::Legs::of(maze, rules) {
        Some(legs) => legs.path(),
        None if rules::has_many_marks(maze, rules) => {
            let answer = under_any_rules(maze, rules, options)?.map(|walk| walk.to_path());
            match answer {
                Answer::Found(Some(path)) => Answer::Found(path),
                Answer::Found(None) => Answer::gave_up(GaveUp::Defect),
                Answer::Impossible(reason) => Answer::Impossible(reason),
                Answer::Unknown { cause, best } => Answer::Unknown {
                    cause,
                    best: best.flatten(),
                },
            }
        }
        None => order::best(maze, rules, options)?,
    };
    Ok(answer.checked(|path| verify::route(maze, rules, path).is_ok()))
}

/// The cheapest route through `maze` under any `rules`, with its costs, arrows and portals.
///
/// ```
/// use mazewise::route::{self, Rules};
///
/// let maze = "S..\n..E".parse()?;
/// let answer = route::cheapest(&maze, Rules::default().diagonal(true), &Default::default())?;
/// assert_eq!(answer.found().unwrap().cost(), 1.0 + std::f64::consts::SQRT_2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the maze has nowhere to go, over 100 stops and exit keys whose order is free, or a portal
/// with no partner; or if the cost of a diagonal is not above 0.
pub fn cheapest(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer<Walk>, MazeError> {
    if rules::is_plain(maze, rules) {
        return Ok(shortest(maze, rules, options)?.map(|path| Walk::from(&path)));
    }
    Ok(under_any_rules(maze, rules, options)?
        .checked(|walk| verify::walk(maze, rules, walk).is_ok()))
}

fn under_any_rules(
    maze: &Maze,
    rules: Rules,
    options: &Options,
) -> Result<Answer<Walk>, MazeError> {
    rules::check(maze, rules)?;
    let budget = Budget::new(options);
    let meter = &mut budget.meter();
    let answer = match leg_after_leg(maze, rules, meter) {
        Ok(Some(walk)) => Ok(Answer::Found(walk)),
        // The search over all states also says why there is no way.
        Ok(None) => rules::cheapest(maze, rules, meter),
        Err(cause) => Err(cause),
    };
    Ok(answer.unwrap_or_else(Answer::gave_up))
}

/// The cheapest route, if its order is fixed and each leg has one end and a way there.
fn leg_after_leg(maze: &Maze, rules: Rules, meter: &mut Meter) -> Result<Option<Walk>, GaveUp> {
    let Some(targets) = fixed_order::Legs::of(maze, rules).and_then(|legs| legs.targets()) else {
        return Ok(None);
    };
    let _memory = meter.budget.reserve(Navigator::bytes(maze.grid()))?;
    // The maze has passed the same checks already.
    Navigator::new(
        maze.grid().clone(),
        maze.costs().cloned(),
        maze.marks(),
        rules,
    )
    .map_err(|_| GaveUp::Defect)?
    .tour(maze.start(), &targets, meter)
}

/// Whether a maze with no route under `rules` is seen, within `options`, to have one if diagonal
/// moves may squeeze between corners.
#[cfg(feature = "fronts")]
pub(crate) fn needs_squeeze(maze: &Maze, rules: Rules, options: &Options) -> bool {
    if !rules.diagonal || rules.corners == Corners::Squeeze {
        return false;
    }
    let looser = rules.corners(Corners::Squeeze);
    let walk = rules::any_route(maze, looser, &mut Budget::new(options).meter());
    matches!(walk, Ok(Some(walk)) if verify::walk(maze, looser, &walk).is_ok())
}

#[inline]
pub(crate) fn refuse_other_rules(maze: &Maze, rules: Rules) -> Result<(), MazeError> {
    rules::first_rule(maze, rules).map_or(Ok(()), |rule| Err(MazeError::UnsupportedRule { rule }))
}

/// The steps of the [`shortest`] route, which is faster when the route itself is not needed.
///
/// # Errors
///
/// As [`shortest`].
pub fn steps(maze: &Maze, rules: Rules, options: &Options) -> Result<Answer<u64>, MazeError> {
    refuse_other_rules(maze, rules)?;
    match fixed_order::Legs::of(maze, rules).and_then(|legs| legs.steps_through_one_stop()) {
        Some(steps) => Ok(Answer::Found(steps)),
        None => Ok(shortest(maze, rules, options)?.map(|path| path.steps())),
    }
}
