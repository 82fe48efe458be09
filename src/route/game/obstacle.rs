//! Why a game cannot be won, as a level designer needs to hear it. Each reason names the rule
//! without which it could be.

use super::field::Field;
use super::play::{Game, PlaceId};
use super::reach::{Reach, past_the_fewest, reachable};
use super::search::any_route;
use crate::budget::Meter;
use crate::model::Rules;
use crate::route::walled_off::walled_off;
use crate::verify::{self, Violation};
use crate::{Cell, GaveUp, Letter, Mark, Maze, Reason};

/// The reason for a game that is known to be unwinnable.
pub(crate) fn why_unwinnable(
    maze: &Maze,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Reason, GaveUp> {
    let rules = rules.turning_freely();
    let two_way = maze.with_only(|(_, mark)| !matches!(mark, Mark::Arrow(_)));
    let keeping = rules.spend_keys(false);
    if let Some(reason) = walls_or_locks(maze, &two_way, keeping, meter)? {
        return Ok(reason);
    }
    if rules.spend_keys
        && let Some(path) = any_route(maze, keeping, meter)?
        && let Err(Violation::LockedDoor(door)) = verify::route(maze, rules, &path)
        && let Some((_, Mark::Door(letter))) = maze
            .marks()
            .find(|&(cell, mark)| cell == door && matches!(mark, Mark::Door(_)))
    {
        return Ok(Reason::TooFewKeys { letter, door });
    }
    if let Some(path) = any_route(&two_way, keeping, meter)?
        && let Err(Violation::AgainstArrow(arrow)) = verify::route(maze, keeping, &path)
    {
        return Ok(Reason::OneWay { arrow });
    }
    // A route was found where the search found none, or none where the flood promised one.
    Err(GaveUp::Defect)
}

/// What bars the way in `two_way`, which is `maze` without its arrows. That needs no search, since
/// every move can then be undone.
///
/// From a goal that is out of reach, it follows the way with the fewest locked doors to its first
/// one, and asks the same about that door's key. This ends at a key that is missing or walled off,
/// or comes round to a key already asked about.
fn walls_or_locks(
    maze: &Maze,
    two_way: &Maze,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Option<Reason>, GaveUp> {
    let game = Game::new(two_way, rules);
    let field = Field::new(two_way, &game, meter)?;
    let reach = Reach::of(&field, &game, None);
    let Some(mut goals) = reach.shortfall() else {
        return Ok(None);
    };
    let missing_key = |place: PlaceId| reach.missing_key(&game.places[place]);
    let mut keys: Vec<(Letter, Cell)> = Vec::new();
    let mut sought = None;
    loop {
        let is_locked = |place| missing_key(place).is_some();
        let way = match reach.meets_a_lock() {
            true => past_the_fewest(&field, &goals, is_locked, meter)?,
            false => None,
        };
        let Some(way) = way else {
            let cells: Vec<Cell> = goals.iter().map(|&goal| game.places[goal].cell).collect();
            let mark = goal_mark(maze, &cells);
            return walled_off(maze.start(), &reachable(maze, rules), &cells, mark).map(Some);
        };
        let end = way.last().map(|&end| game.places[end].cell);
        keys.extend(sought.zip(end));
        // A goal that is out of reach, though not walled off, lies behind a locked door.
        let locks = way.iter().map(|&place| (place, missing_key(place)));
        let mut locks = locks.filter_map(|(place, key)| Some((game.places[place].cell, key?)));
        let (door, letter) = locks.next().ok_or(GaveUp::Defect)?;
        if let Some(first) = keys.iter().position(|&(seen, _)| seen == letter) {
            let keys = keys.split_off(first);
            return Ok(Some(Reason::LockedKeys { keys, door }));
        }
        let Some(key) = game.key_goal(letter) else {
            return Ok(Some(Reason::MissingKey { letter, door }));
        };
        sought = Some(letter);
        goals = key.places;
    }
}

/// What makes the first of `cells` worth going to.
fn goal_mark(maze: &Maze, cells: &[Cell]) -> Mark {
    let mut marks = maze.marks();
    marks
        .find(|&(at, mark)| Some(&at) == cells.first() && mark.is_goal())
        .map_or(Mark::Stop, |(_, mark)| mark)
}
