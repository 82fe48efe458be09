//! The keys that are no goal of a game, but without which it cannot be won.

use crate::budget::Meter;
use crate::graph::Graph;
use crate::route::game::field::Field;
use crate::route::game::play::{Game, Goal, PlaceId};
use crate::route::game::reach::{Reach, past_the_fewest};
use crate::{GaveUp, Letter};

/// Each goal has a table, so more keys of a letter than this stay one goal.
const MOST_KEYS_APART: usize = 32;

/// On a round trip, a key that only the way back needs is not among them. Where the way out spends
/// all the keys of a letter, each is a goal of its own.
pub(super) fn keys(field: &Field, game: &Game, meter: &mut Meter) -> Result<Vec<Goal>, GaveUp> {
    let is_no_goal = |&letter: &Letter| game.goals.iter().all(|goal| goal.letter != Some(letter));
    let letters = (0..Letter::COUNT).map(Letter::nth).filter(is_no_goal);
    let mut needed = Vec::new();
    for (letter, key) in letters.filter_map(|letter| Some((letter, game.key_goal(letter)?))) {
        meter.tick(field.node_count())?;
        if Reach::of(field, game, Some(letter)).shortfall().is_none() {
            continue;
        }
        let count = key.deeds.len();
        if (2..=MOST_KEYS_APART).contains(&count)
            && fewest_doors(field, game, letter, meter)? >= count
        {
            let each = key.deeds.iter().zip(&key.places);
            needed.extend(each.map(|(&deed, &place)| Goal {
                letter: Some(letter),
                deeds: vec![deed],
                places: vec![place],
            }));
        } else {
            needed.push(key);
        }
    }
    Ok(needed)
}

/// The fewest doors of `letter` on any way to an exit, or 0 if there is no such way.
fn fewest_doors(
    field: &Field,
    game: &Game,
    letter: Letter,
    meter: &mut Meter,
) -> Result<usize, GaveUp> {
    let has_door = |place: PlaceId| {
        let mut doors = game.places[place].doors.iter();
        doors.any(|door| door.letter == letter)
    };
    let exits: Vec<PlaceId> = game.exits().collect();
    let way = past_the_fewest(field, &exits, has_door, meter)?;
    Ok(way
        .into_iter()
        .flatten()
        .filter(|&place| has_door(place))
        .count())
}
