//! What the losing move did. Each claim is checked against all that can still be reached after it.

use super::area::Manner;
use super::reach;
use super::search::Oracle;
use super::way::Loss;
use crate::budget::Meter;
use crate::route::game::{Deeds, Door, Game, MarkedPlace, PlaceId};
use crate::{Cell, GaveUp, Letter, Mark, Maze, Reason};

pub(super) fn reason(
    maze: &Maze,
    loss: &Loss,
    oracle: &mut Oracle,
    meter: &mut Meter,
) -> Result<Reason, GaveUp> {
    // The way was planned on areas; this holds its real last move to the promise.
    let (Some(win), None) = (
        oracle.win_from(&loss.before, meter)?,
        oracle.win_from(&loss.after, meter)?,
    ) else {
        return Err(GaveUp::Defect);
    };
    let surveyor = &mut oracle.surveyor;
    let after = loss.after.clone();
    let is_entered = reach::entered(surveyor, after, Manner::TakesAll, meter, |_, _| false)?
        .ok_or(GaveUp::Defect)?;
    let game = surveyor.game;
    let is_faced = |&(id, _): &(PlaceId, &MarkedPlace)| {
        let before = surveyor.regions.before(id as u32);
        !is_entered[id] && before.iter().any(|&from| is_entered[from as usize])
    };
    // The doors that the player can walk up to, and will never have a key for.
    let shut: Vec<(Cell, Door)> = (game.places.iter().enumerate())
        .filter(is_faced)
        .filter_map(|(_, place)| match place.doors[..] {
            [door] => Some((place.cell, door)),
            _ => None,
        })
        .collect();

    let cell = loss.way.end();
    let is_arrow = |(at, mark)| at == cell && matches!(mark, Mark::Arrow(_));
    if maze.marks().any(is_arrow) && !is_entered[loss.before.region as usize] {
        let lacking: Vec<Letter> = shut.iter().map(|(_, door)| door.letter).collect();
        return Ok(Reason::NoWayBack {
            arrow: cell,
            left_behind: left_behind(maze, game, &loss.after.deeds, &is_entered, &lacking),
        });
    }
    let is_open_in =
        |door: &Door, deeds: &Deeds| door.opening.is_some_and(|deed| deeds.has_done(deed));
    let opened = game
        .places
        .get(loss.after.region as usize)
        .and_then(|place| {
            let is_new =
                |door: &&Door| door.opening.is_some() && !is_open_in(door, &loss.before.deeds);
            place.doors.iter().find(is_new)
        });
    Ok(match opened {
        Some(&Door { letter, .. }) => Reason::WastedKey {
            letter,
            door: cell,
            needed_at: shut
                .iter()
                .find(|(_, door)| door.letter == letter && is_open_in(door, &win))
                .map(|&(cell, _)| cell),
        },
        None => Reason::LosingMove { cell },
    })
}

/// A part of the task that is out of reach for good, or else a key that a door ahead is `lacking`.
fn left_behind(
    maze: &Maze,
    game: &Game,
    deeds: &Deeds,
    is_entered: &[bool],
    lacking: &[Letter],
) -> Option<(Cell, Mark)> {
    let is_lost = |place: &PlaceId| !is_entered[*place];
    if let Some(stop) = game.stops.iter().skip(deeds.stage).copied().find(is_lost) {
        return Some((game.places[stop].cell, Mark::Stop));
    }
    let untaken_key = |id: PlaceId, is_wanted: &dyn Fn(Letter) -> bool| {
        let place = &game.places[id];
        let mut keys = place.keys.iter();
        keys.find(|&&(letter, deed)| is_wanted(letter) && !deeds.has_done(deed))
            .map(|&(letter, _)| (place.cell, Mark::Key(letter)))
    };
    let mut goals = game.goals.iter();
    if let Some(goal) = goals.find(|goal| !goal.is_met(deeds) && goal.places.iter().all(is_lost)) {
        let place = goal.places[0];
        let cell = game.places[place].cell;
        return untaken_key(place, &|_| true).or_else(|| {
            maze.marks()
                .find(|&(at, mark)| at == cell && matches!(mark, Mark::Stop | Mark::ExitKey))
        });
    }
    (0..game.places.len())
        .filter(is_lost)
        .find_map(|place| untaken_key(place, &|letter| lacking.contains(&letter)))
}
