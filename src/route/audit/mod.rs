//! Whether a player can get stuck for good.
//!
//! Only two kinds of move cannot be taken back: through an arrow, and into a door that spends a key.
//! So [`regions`] contracts the cells between such places, and an [`area`] is all that a player can
//! roam before the next choice that matters. [`search`] goes through the areas, nearest first, and
//! asks of each whether it can still be won. For the first that cannot, [`way`] finds the moves that
//! lead there, and [`blame`] says what went wrong. [`reach`] lists the marks that no play gets to.

mod area;
mod blame;
mod reach;
mod regions;
mod search;
#[cfg(test)]
mod tests;
mod way;

use web_time::Instant;

use self::area::Surveyor;
use self::regions::Regions;
use self::search::Oracle;
use super::game::{self, Cells, Game};
use super::shortest::shortest;
use crate::budget::{Budget, Meter};
use crate::model::{Audit, Rules, Safety};
use crate::verify::Board;
use crate::{Answer, Cell, GaveUp, Mark, Maze, MazeError, Options, verify};

/// Whether a player of `maze` can get stuck for good. The game ends as soon as it is won.
///
/// ```
/// use mazewise::route::{self, Rules, Safety};
///
/// let maze = ".A@aA^".parse()?;
/// let audit = route::audit(&maze, Rules::default().spend_keys(true), &Default::default())?;
/// let Safety::Losable { way, reason, .. } = audit.safety() else { panic!() };
/// assert_eq!(way.steps(), 3);
/// assert_eq!(
///     reason.to_string(),
///     "spending key a on the door at 1,2 leaves none for the door at 1,5"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`shortest`].
pub fn audit(maze: &Maze, rules: Rules, options: &Options) -> Result<Audit, MazeError> {
    game::check(maze, rules)?;
    // With nothing to spend, skip or warn of, the route tells all, and far more cheaply.
    if maze
        .marks()
        .all(|(_, mark)| matches!(mark, Mark::Exit | Mark::Portal(_)))
    {
        let safety = match shortest(maze, rules, options)? {
            Answer::Found(route) => Safety::Safe { route: Ok(route) },
            Answer::Impossible(reason) => Safety::Unwinnable { reason },
            Answer::Unknown { cause, .. } => Safety::Unknown { cause },
        };
        return Ok(Audit {
            safety,
            unreachable: Vec::new(),
        });
    }
    let began = Instant::now();
    let budget = Budget::new(options);
    let mut unreachable = Vec::new();
    let safety = match examine(maze, rules, &mut unreachable, &mut budget.meter()) {
        Ok(Some(safety)) => safety,
        Ok(None) => {
            let time_left = options.time_limit.saturating_sub(began.elapsed());
            match shortest(maze, rules, &options.clone().time_limit(time_left))? {
                Answer::Found(route) => Safety::Safe { route: Ok(route) },
                Answer::Impossible(_) => Safety::Unknown {
                    cause: GaveUp::Defect,
                },
                Answer::Unknown { cause, .. } => Safety::Safe { route: Err(cause) },
            }
        }
        Err(cause) => Safety::Unknown { cause },
    };
    Ok(Audit {
        safety,
        unreachable,
    })
}

/// What is wrong with the level, or `None` if it is safe.
fn examine(
    maze: &Maze,
    rules: Rules,
    unreachable: &mut Vec<(Cell, Mark)>,
    meter: &mut Meter,
) -> Result<Option<Safety>, GaveUp> {
    let game = Game::new(maze, rules.turning_freely());
    let cells = Cells::new(maze, &game, meter)?;
    let regions = Regions::new(&cells, &game, meter)?;
    *unreachable = reach::unreachable_marks(maze, rules, &cells.poses.moves, &regions, meter);

    let mut oracle = Oracle::new(Surveyor::new(&regions, &game), meter)?;
    if oracle
        .win_from(&area::Situation::first(&game), meter)?
        .is_none()
    {
        drop(oracle);
        let reason = game::why_unwinnable(maze, rules, meter)?;
        return Ok(Some(Safety::Unwinnable { reason }));
    }
    let Some(choices) = search::first_loss(&mut oracle, meter)? else {
        return Ok(None);
    };
    let mut loss = way::play(&cells, &mut oracle.surveyor, &choices, meter)?;
    if rules.right_angle().is_some() {
        let cost = Board::of(maze, rules).price(&loss.way);
        loss.way = loss.way.costing(cost.map_err(|_| GaveUp::Defect)?);
    }
    verify::unfinished_route(maze, rules, &loss.way).map_err(|_| GaveUp::Defect)?;
    let reason = blame::reason(maze, &loss, &mut oracle, meter)?;
    Ok(Some(Safety::Losable {
        way: loss.way,
        reason,
    }))
}
