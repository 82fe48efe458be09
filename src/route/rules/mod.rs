//! Routes under the rules of movement: costs, diagonals, arrows, portals and spent keys.
//!
//! [`moves`] says what a move is, and [`game`] what the marks do. [`search`] finds the cheapest way
//! to win, on one of the graphs of [`field`]; if there is none, [`obstacle`] says why.

mod bound;
pub(crate) mod field;
pub(crate) mod game;
pub(crate) mod graph;
pub(crate) mod moves;
mod obstacle;
pub(crate) mod search;
#[cfg(test)]
pub(crate) mod tests;

use self::field::{Cells, Links};
use self::game::Game;
use self::moves::Moves;
pub(crate) use self::obstacle::reachable;
use self::search::Aim;
use crate::budget::Meter;
use crate::verify::Rules;
use crate::{Answer, GaveUp, Mark, Maze, MazeError, Reason, Walk};

/// Surveying a place costs about as much as searching this part of a layer.
const PLACES_A_LAYER: u64 = 8;
/// With fewer places than this, links are quickly surveyed whatever the maze.
const MANY_PLACES: u64 = 32;
/// The most states, over all layers, for which the cells are searched.
const MOST_CELL_STATES: u64 = 1 << 25;

/// The first thing about `maze` and `rules` that makes a move other than a plain step.
pub(crate) fn first_rule(maze: &Maze, rules: Rules) -> Option<&'static str> {
    let of_mark = |(_, mark)| match mark {
        Mark::Arrow(_) => Some("arrows"),
        Mark::Portal(_) => Some("portals"),
        _ => None,
    };
    let switches = [
        (maze.costs().is_some(), "costs"),
        (rules.diagonal, "diagonals"),
        (rules.spend_keys, "spent keys"),
    ];
    switches
        .into_iter()
        .find_map(|(is_on, name)| is_on.then_some(name))
        .or_else(|| maze.marks().find_map(of_mark))
}

pub(crate) fn is_plain(maze: &Maze, rules: Rules) -> bool {
    first_rule(maze, rules).is_none()
}

/// Whether the maze has so many marks, and so few sets of keys, that one flood for each set is
/// cheaper than a graph between the marks.
pub(super) fn has_many_marks(maze: &Maze, rules: Rules) -> bool {
    maze.marks().count() as u64 > MANY_PLACES
        && suits_cells(maze, &Game::new(maze, rules), MANY_PLACES)
}

fn suits_cells(maze: &Maze, game: &Game, spare_places: u64) -> bool {
    let layers = game.most_layers();
    let has_few_layers = layers
        .saturating_mul(PLACES_A_LAYER)
        .saturating_add(spare_places)
        <= game.places.len() as u64;
    has_few_layers && layers.saturating_mul(maze.grid().floor_count()) <= MOST_CELL_STATES
}

/// Checks that there is a game to play.
pub(crate) fn check(maze: &Maze, rules: Rules) -> Result<(), MazeError> {
    Moves::check(maze.marks(), rules)?;
    super::order::check(maze, rules)
}

/// The cheapest route, not yet verified. The maze must have passed [`check`].
pub(crate) fn cheapest(
    maze: &Maze,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Answer<Walk>, GaveUp> {
    let _memory = meter.budget.reserve(Moves::bytes(maze.grid()))?;
    if let Some(reason) = obstacle::walls_or_locks(maze, rules, meter)? {
        return Ok(Answer::Impossible(reason));
    }
    match search(maze, rules, Aim::Cheapest, meter)? {
        Some(walk) => Ok(Answer::Found(walk)),
        None => obstacle::spending_or_arrows(maze, rules, meter).map(Answer::Impossible),
    }
}

/// Some route, found quickly and not yet verified. The maze must have passed [`check`].
#[cfg(feature = "fronts")]
pub(super) fn any_route(
    maze: &Maze,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Option<Walk>, GaveUp> {
    let _memory = meter.budget.reserve(Moves::bytes(maze.grid()))?;
    match obstacle::walls_or_locks(maze, rules, meter)? {
        Some(_) => Ok(None),
        None => search(maze, rules, Aim::Any, meter),
    }
}

/// The reason that [`cheapest`](super::cheapest) gives for a game that is known to be unwinnable.
pub(crate) fn why_unwinnable(
    maze: &Maze,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Reason, GaveUp> {
    if is_plain(maze, rules) {
        return match super::shortest(maze, rules, meter.budget.options) {
            Ok(Answer::Impossible(reason)) => Ok(reason),
            Ok(Answer::Unknown { cause, .. }) => Err(cause),
            _ => Err(GaveUp::Defect),
        };
    }
    match obstacle::walls_or_locks(maze, rules, meter)? {
        Some(reason) => Ok(reason),
        None => obstacle::spending_or_arrows(maze, rules, meter),
    }
}

fn search(maze: &Maze, rules: Rules, aim: Aim, meter: &mut Meter) -> Result<Option<Walk>, GaveUp> {
    let moves = Moves::new(maze.grid(), maze.costs(), maze.marks(), rules);
    let game = Game::new(maze, rules);
    let cells = Cells::new(&moves, &game, meter)?;
    // With spent keys, few of the layers that thousands of marks allow are ever met.
    let is_survey_too_dear = rules.spend_keys && game.places.len() as u64 > MANY_PLACES.pow(2) / 2;
    if game.most_layers() == 1 || suits_cells(maze, &game, 0) || is_survey_too_dear {
        search::route(&cells, &game, aim, meter)
    } else {
        search::route(&Links::survey(&cells, meter)?, &game, aim, meter)
    }
}
