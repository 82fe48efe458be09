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
use super::rules::field::Cells;
use super::rules::game::Game;
use super::rules::moves::Moves;
use super::{Rules, rules};
use crate::budget::{Budget, Meter};
use crate::{Answer, Cell, GaveUp, Mark, Maze, MazeError, Options, Reason, Walk, verify};

/// What [`audit`] found out about a level.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Audit {
    safety: Safety,
    unreachable: Vec<(Cell, Mark)>,
}

impl Audit {
    /// Whether the level can be won, and whether it can be lost.
    pub fn safety(&self) -> &Safety {
        &self.safety
    }

    /// Keys and stops that no play reaches, and doors that none opens, in reading order.
    ///
    /// Each one is proved. Where there are too many ways to play to try them all, the list may lack
    /// a mark that is out of reach only because keys run out or the game ends first.
    pub fn unreachable(&self) -> &[(Cell, Mark)] {
        &self.unreachable
    }
}

/// Whether a level can be won, and whether it can be lost.
#[derive(Clone, Debug, PartialEq)]
pub enum Safety {
    /// Whatever the player does, the level can still be won.
    #[non_exhaustive]
    Safe {
        /// The [`cheapest`](super::cheapest) route, unless a limit came before it was found.
        route: Result<Walk, GaveUp>,
    },
    /// It can be won, but some moves make that impossible.
    #[non_exhaustive]
    Losable {
        /// A short way from the start. The level can be won before its last move, and not after.
        way: Walk,
        /// What that move does.
        reason: Reason,
    },
    /// It cannot be won.
    #[non_exhaustive]
    Unwinnable {
        /// What bars the way.
        reason: Reason,
    },
    /// The search stopped before it could tell.
    #[non_exhaustive]
    Unknown {
        /// Why it stopped.
        cause: GaveUp,
    },
}

impl Safety {
    /// A name for programs, such as `losable`, which stays the same in later versions.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Safe { .. } => "safe",
            Self::Losable { .. } => "losable",
            Self::Unwinnable { .. } => "unwinnable",
            Self::Unknown { .. } => "unknown",
        }
    }
}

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
/// As [`cheapest`](super::cheapest).
pub fn audit(maze: &Maze, rules: Rules, options: &Options) -> Result<Audit, MazeError> {
    rules::check(maze, rules)?;
    // With nothing to spend, skip or warn of, the route tells all, and far more cheaply.
    if maze
        .marks()
        .all(|(_, mark)| matches!(mark, Mark::Exit | Mark::Portal(_)))
    {
        let safety = match super::cheapest(maze, rules, options)? {
            Answer::Found(walk) => Safety::Safe { route: Ok(walk) },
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
            match super::cheapest(maze, rules, &options.clone().time_limit(time_left))? {
                Answer::Found(walk) => Safety::Safe { route: Ok(walk) },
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
    let _memory = meter.budget.reserve(Moves::bytes(maze.grid()))?;
    let moves = Moves::new(maze.grid(), maze.costs(), maze.marks(), rules);
    let game = Game::new(maze, rules);
    let cells = Cells::new(&moves, &game, meter)?;
    let regions = Regions::new(&cells, &game, meter)?;
    *unreachable = reach::unreachable_marks(maze, rules, &moves, &regions, meter);

    let mut oracle = Oracle::new(Surveyor::new(&regions, &game), meter)?;
    if oracle
        .win_from(&area::State::first(&game), meter)?
        .is_none()
    {
        drop(oracle);
        let reason = rules::why_unwinnable(maze, rules, meter)?;
        return Ok(Some(Safety::Unwinnable { reason }));
    }
    let Some(choices) = search::first_loss(&mut oracle, meter)? else {
        return Ok(None);
    };
    let loss = way::play(&cells, &mut oracle.surveyor, &choices, meter)?;
    verify::unfinished_walk(maze, rules, &loss.way).map_err(|_| GaveUp::Defect)?;
    let reason = blame::reason(maze, &loss, &mut oracle, meter)?;
    Ok(Some(Safety::Losable {
        way: loss.way,
        reason,
    }))
}
